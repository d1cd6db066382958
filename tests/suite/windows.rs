//! What Windows' shells do to arguments, pipes and files, as far as any system can show it.

use oem_cp::code_table::{DECODING_TABLE_CP850, ENCODING_TABLE_CP850};

use crate::support::*;

const DOUBLE: &str = "leia n\nimprimaln 2 * n\n";

fn cp850(text: &str) -> Vec<u8> {
    oem_cp::encode_string_checked(&text.replace('\n', "\r\n"), &ENCODING_TABLE_CP850).unwrap()
}

/// What PowerShell 5's `>` makes of our output.
fn redirected(text: &str) -> Vec<u8> {
    let read = oem_cp::decode_string_complete_table(text.as_bytes(), &DECODING_TABLE_CP850);
    utf16(&read.replace('\n', "\r\n"))
}

#[test]
fn wildcards_are_expanded_in_paths_and_nowhere_else() {
    let desk = Desk::new()
        .with("a.peteqs", DOUBLE)
        .with("B.PETEQS", "leia n\nimprimaln n\n")
        .with(".oculto.peteqs", "(")
        .with("turma/ana/q1.txt", DOUBLE)
        .with("turma/bia/q2.txt", "(")
        .with("caso.txt", "{{3}}\n6");
    let run = desk.run("verificar *.peteqs turma/*/q1.???");
    let listed = ["B.PETEQS", "a.peteqs", "turma/ana/q1.txt"];
    assert_eq!(
        run.stderr,
        listed.map(|name| format!("{name}: nenhum problema encontrado.\n")).concat()
    );
    assert_eq!(grades(&desk.run("corrigir *.peteqs --com c*.txt --json")).len(), 2);
    desk.run("formatar --conferir *.peteqs").expect(0, &[]);
    assert_eq!(desk.run("b* -e *").stdout, "*\n*\n");
    desk.run("*.peteqs").expect(2, &["corresponde a 2 arquivos"]);
    desk.run("verificar *.alg").expect(2, &["Nenhum arquivo tem um nome assim"]);
}

#[test]
fn a_terminals_code_page_is_read_in_pipes_and_programs() {
    let source = "leia nome\nse nome = 'João' então\nimprima 'Olá, '\nfim se\nimprima nome";
    for program in [source.as_bytes().to_vec(), cp850(source)] {
        let desk = Desk::new().with("p", program);
        assert_eq!(desk.typing(cp850("João\n"), "p").stdout, "Olá, João");
        assert_eq!(desk.typing(windows_1252("João\n"), "p").stdout, "Olá, João");
    }
}

#[test]
fn a_program_that_powershell_garbled_runs_with_a_warning_and_can_be_mended() {
    for path in bundled() {
        let desk = Desk::new().with("p", redirected(&read(&path)));
        desk.run("verificar p").expect(0, &["PowerShell", "peteqs verificar p --consertar"]);
        desk.run("verificar p --consertar").expect(0, &["acentos consertados"]);
        assert_eq!(desk.read("p"), read(&path).replace('\n', "\r\n"));
    }
    let source = "início\n    x ← 'ação'\n    imprimaln x\nfim\n";
    let desk = Desk::new().with("p", redirected(source)).with("caso", redirected("ação\n"));
    assert_eq!(desk.run("p").expect(0, &["in├¡cio"]).stdout, "ação\n");
    desk.run("corrigir p --com caso --comparacao exato").expect(0, &[]);
    desk.run("formatar p").expect(0, &["Gravado"]);
    assert_eq!(desk.run("p").stderr, "");
}

#[test]
fn every_result_can_be_written_without_the_shell_and_written_again() {
    let desk = Desk::new()
        .with("p", "n<-4\nimprimaln 'é ',n")
        .with("turma/ana", DOUBLE)
        .with("turma/bia", "leia n\nimprimaln n")
        .with("e/casos/a.txt", "{{3}}\n6");
    let calls = [
        "p",
        "exemplos",
        "exemplos ola",
        "mesa p",
        "mesa p --formato csv",
        "mesa p --formato markdown",
        "fluxograma p",
        "gravar p",
        "verificar p --json",
        "link e --base https://example.org",
        "corrigir turma --com e",
        "corrigir turma --com e --json",
        "corrigir turma/bia --com e",
        "corrigir turma/bia --com e --dica 2",
        "corrigir turma/bia --com e --vpl",
    ];
    for (number, call) in calls.iter().enumerate() {
        let shown = desk.run(call);
        for _ in 0..2 {
            desk.run(&format!("{call} --saida {number}.txt")).expect(shown.status, &["Gravado"]);
            assert_eq!(desk.read(&format!("{number}.txt")), shown.stdout, "{call}");
        }
    }
    desk.run("exemplos dados --fonte --saida d.peteqs").expect(0, &[]);
    assert_eq!(desk.read("d.peteqs"), read("programs/dados.peteqs"));
    desk.run("formatar p --saida f").expect(0, &[]);
    assert_eq!(
        [desk.read("f"), desk.read("p")],
        ["n ← 4\nimprimaln 'é ', n\n", "n<-4\nimprimaln 'é ',n"]
    );
    desk.run("mesa p --saida m.CSV").expect(0, &[]);
    assert_eq!(desk.read("m.CSV"), desk.run("mesa p --formato csv").stdout);
}

#[test]
fn no_result_replaces_a_program_or_what_its_command_reads() {
    let desk = Desk::new().with("p", DOUBLE).with("meu", DOUBLE).with("e/casos/a.txt", "{{3}}\n6");
    for call in [
        "p -e 1",
        "exemplos dados --fonte",
        "mesa p",
        "formatar p",
        "verificar p --json",
        "corrigir p --com e",
    ] {
        for output in ["p", "meu"] {
            desk.run(&format!("{call} --saida {output}")).expect(2, &["seria perdido"]);
            assert_eq!(desk.read(output), DOUBLE);
        }
    }
    desk.run("link e --base x --saida e/casos/a.txt").expect(2, &["seria perdido"]);
    let desk = desk.with("exercicio.toml", "execucoes = 0");
    desk.run("p -e 1 --saida exercicio.toml").expect(2, &["seria perdido"]);
    desk.run("corrigir p --com e --saida notas.csv").expect(2, &["--moodle", "--csv"]);
}

#[test]
fn an_empty_line_can_be_given_without_the_quotes_that_powershell_drops() {
    assert_eq!(Desk::new().with("p", "leia x, y").run("p -e= -e 1").stdout, "\n1\n");
}

#[test]
fn an_exercise_may_name_its_files_with_backslashes() {
    let desk = Desk::new()
        .with("e/exercicio.toml", "gabarito = 'meus\\dobro.peteqs'\n[entradas]\nn = '1..99'")
        .with("e/meus/dobro.peteqs", DOUBLE);
    desk.generated().grade(DOUBLE).expect(0, &[]);
}
