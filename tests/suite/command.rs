//! The real binary: streams, statuses and files.

use std::io::{Read, Write};

use crate::support::*;

#[test]
fn help_and_usage_errors_are_portuguese() {
    let desk = Desk::new().with("prova.peteqs.txt", "").with("pasta/p", "");
    let calls = [
        "",
        "executar --help",
        "--version",
        "executar",
        "p --sement 1",
        "p --semente x",
        "p --semente",
        "p --semente -1",
        "p --sorteios 1,a",
        "p --semente 1 --sorteios 1",
        "p --eco --eco",
        "p --eco=1",
        "p q",
        "verifcar p",
        "prova.peteqs",
        "nada",
        "pasta",
        "dados.peteqs",
        "exemplos",
        "exemplos dado",
        "exemplos --fonte",
        "explicar P999",
        "explain 205",
    ];
    let transcript = calls.map(|call| {
        let run = desk.run(call);
        format!("$ peteqs {call}\n{}{}[{}]\n", run.stdout, run.stderr, run.status)
    });
    insta::assert_snapshot!(transcript.join("\n").replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}

#[test]
fn output_so_far_survives_an_error() {
    let run = Desk::new()
        .with("p", "imprima 'antes'\nimprima 1 / 0")
        .run("p")
        .expect(1, &["P705", "p:2:9"]);
    assert_eq!(run.stdout, "antes");
}

#[test]
fn a_prompt_arrives_before_the_program_waits() {
    let desk = Desk::new().with("p", "imprima 'n? '\nleia n\nimprima n + 1");
    let mut child = desk.command("p").spawn().unwrap();
    let mut prompt = [0; 3];
    child.stdout.as_mut().unwrap().read_exact(&mut prompt).unwrap();
    child.stdin.take().unwrap().write_all(b"1\n").unwrap();
    assert_eq!((&prompt, child.wait_with_output().unwrap().stdout), (b"n? ", b"2".to_vec()));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new().with("p", "enquanto verdadeiro faça\nimprimaln 'oi'\nfim enquanto");
    let mut child = desk.command("p").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn given_inputs_come_before_piped_ones() {
    let desk = Desk::new().with("p", "leia a, b\nimprima a + b");
    assert_eq!(desk.typing("5\n", "run -e -2 p").stdout, "-2\n3");
}

#[test]
fn every_bundled_program_is_an_example_and_has_no_warning() {
    for path in bundled() {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert_eq!(Desk::new().run(&format!("exemplos {name} --fonte")).stdout, read(&path));
        assert!(program(&read(&path)).warnings().is_empty(), "{name}");
    }
}

#[test]
fn the_lessons_run() {
    let lessons = [
        ("ola", ""),
        ("media", "7 8"),
        ("decisao", "17"),
        ("tabuada", "7"),
        ("adivinha --sorteios 30", "50 20 30"),
        ("vetor", "5 7,5 9 6"),
        ("texto", "arara"),
        ("subprogramas", ""),
        ("recursao", "25"),
    ];
    let runs = lessons.map(|(name, input)| {
        Desk::new()
            .typing(input.replace(' ', "\n"), &format!("exemplos {name} --eco"))
            .expect(0, &[])
            .stdout
    });
    insta::assert_snapshot!(runs.join("\n"));
}

#[test]
fn fixing_changes_only_the_slips_and_keeps_the_encoding() {
    let before = "// é  assim\nx   = 7;  /* sete */\nenquanto x>1 && x%2==1\n\tescreva(x)\n\tx := leia('não? ')\nfimenquanto";
    let after = "// é  assim\nx   <- 7  { sete }\nenquanto (x>1) e (x mod 2=1) faça\n\timprima(x)\n\timprima 'não? '\n\tleia x\nfimenquanto";
    let desk = Desk::new().with("p", windows_1252(before));
    let output = desk.typing("2", "p").stdout;
    desk.run("verificar p").expect(0, &["0 erros"]);
    desk.run("verificar --estrito p").expect(1, &["0 avisos"]);
    desk.run("verificar --consertar --estrito p").expect(0, &["nenhum problema"]);
    assert_eq!(std::fs::read(desk.path("p")).unwrap(), windows_1252(after));
    assert_eq!(desk.typing("2", "p").stdout, output);
}

#[test]
fn lint_reports_every_file_as_json() {
    let desk = Desk::new().with("a", "x = 1").with("b", "imprma 'é'");
    desk.run("lint a falta b").expect(2, &["a: 0 erros e 1 aviso", "não encontrei", "b: 1 erro"]);
    insta::assert_snapshot!(desk.run("verificar --json a b").expect(1, &[]).stdout);
}
