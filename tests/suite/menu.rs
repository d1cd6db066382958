//! The menu that a double click opens. `.ci/release` tries the double click itself.

use std::io::{Read, Write};

use crate::support::*;

/// Types each reply only once its question has come, as the menu and its children share the input.
fn converse(desk: &Desk, arguments: &str, turns: &[(&str, &str)]) -> Run {
    let mut child = desk.command(arguments).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut screen = Vec::new();
    for (question, reply) in turns {
        let start = screen.len();
        while !screen[start..].ends_with(question.as_bytes()) {
            let mut byte = [0];
            let read = output.read_exact(&mut byte);
            assert!(read.is_ok(), "no {question:?} in {}", String::from_utf8_lossy(&screen));
            screen.extend(byte);
        }
        writeln!(input, "{reply}").unwrap();
    }
    drop(input);
    output.read_to_end(&mut screen).unwrap();
    let ending = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: ending.status.code().unwrap(), stdout: text(screen), stderr: text(ending.stderr) }
}

const MENU: &str = "Digite um número e aperte Enter: ";
const PAUSE: &str = "só aperte Enter para sair: ";

#[test]
fn it_plays_a_game_runs_a_dropped_file_and_outlasts_mistakes() {
    let desk = Desk::new().with("meu q1.txt", "imprimaln 6 * 7");
    let turns = [
        (MENU, "2"),
        ("? ", "0"),
        ("voltar ao menu. ", ""),
        (MENU, "9"),
        (MENU, "1"),
        (MENU, "\"meu q1.txt\""),
        ("Enter para voltar: ", ""),
        (MENU, "0"),
    ];
    converse(&desk, "menu", &turns).expect(0, &["de 0 a 6", "Extrair tudo", "\n42\n"]);
}

#[test]
fn a_file_runs_and_waits_and_its_error_can_be_explained() {
    let desk = Desk::new().with("p", "imprima 'n? '\nleia n\nimprimaln 84 / n");
    let turns =
        [("n? ", "2"), (PAUSE, "D"), ("n? ", "0"), (PAUSE, "peteqs explicar p705"), (PAUSE, "")];
    converse(&desk, "menu p", &turns).expect(1, &["42\n", "digite o código", "Certo:"]);
}

#[test]
fn several_files_or_answers_are_offered() {
    let desk = Desk::new().with("ad", "Questão 1\nimprimaln 'um'\n\nQuestão 3\nimprimaln 'três'");
    let turns = [(PAUSE, "2"), ("1 ou 3? ", "2"), ("1 ou 3? ", "3"), ("voltar: ", ""), (PAUSE, "")];
    converse(&desk.with("p", "("), "menu p ad", &turns).expect(0, &["2  ad\n", "três\n"]);
}

#[test]
fn a_program_named_like_a_new_command_still_runs() {
    for name in ["menu", "vpl"] {
        assert_eq!(Desk::new().with(name, "imprima 1").run(name).stdout, "1");
    }
}
