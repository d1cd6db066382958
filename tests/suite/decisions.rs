//! The teacher's last word, and outputs that destroy nothing.

use crate::assignments::*;
use crate::support::*;

fn class() -> Desk {
    assignment()
        .with("t/Ana_7_assignsubmission_file/ad.txt", format!("{DOUBLE}\n\n{SUM}"))
        .with("t/Ana_8_assignsubmission_file/q1.txt", SQUARE)
        .with("t/Ana_8_assignsubmission_file/q2.png", b"\x89PNG")
        .with("t/João.doc", b"\xD0\xCF\x11\xE0")
}

fn totals(run: &Run) -> Vec<Option<f64>> {
    submissions(run).iter().map(|submission| submission["nota"].as_f64()).collect()
}

#[test]
fn every_open_grade_is_counted_listed_and_written_for_the_teacher_to_fill() {
    let desk = class();
    let table = desk.run("corrigir t --com ad --pendentes p.csv").expect(1, &[]).stdout;
    let pending = desk.read("p.csv");
    insta::assert_snapshot!(format!(
        "{table}\n{}",
        pending.replace('\u{feff}', "(BOM)").replace('\\', "/")
    ));

    let filled = pending
        .replace("Ana;q2;;", "Ana;q2;4,5;\"Boa; só a foto ficou ruim\"")
        .replace("q1;;", "q1;4;")
        .replace("q2;;", "q2;6;");
    let desk = desk.with("p.csv", windows_1252(&filled.replace(['\u{feff}', '\r'], "")));
    let run = desk.run("corrigir t --com ad --decisoes p.csv --json --csv n.csv --html n.html");
    assert_eq!(totals(&run), [Some(10.0), Some(6.5), Some(10.0)]);
    assert_eq!(submissions(&run)[2]["veredito"], "aprovado");
    assert!(
        !run.stderr.contains("Aviso")
            && desk.read("n.csv").contains(";6,5;")
            && desk.read("n.html").contains("a foto ficou ruim")
    );

    let desk = desk.with("t/Ana_8_assignsubmission_file/q2.txt", "leia a, b\nimprimaln a - b");
    let run = desk
        .run("corrigir t --com ad --decisoes p.csv --json")
        .expect(1, &["p.csv:2: a resposta de Ana (8) em q2 mudou"]);
    assert_eq!(totals(&run)[1], Some(6.5));
    desk.run("corrigir t --com ad --pendentes p.csv").expect(2, &["tem decisões suas"]);
}

#[test]
fn a_decision_names_a_student_and_a_question_as_a_person_would() {
    let decide = |rows: &str| {
        class()
            .with("d.csv", format!("Aluno;Questão;Nota;Comentário\n{rows}"))
            .run("corrigir t --com ad --decisoes d.csv --json")
    };
    assert_eq!(
        totals(&decide("joao ;;7,5;\nAna (7);Questão 1;0;\nAna (8);2;1.5;")),
        [Some(6.0), Some(3.5), Some(7.5)]
    );
    assert_eq!(totals(&decide("João;q1;;só um comentário"))[2], None);
    decide("Jão;;5;").expect(1, &["d.csv:2: não há entrega de `Jão`. Você quis dizer `João`?"]);
    decide("Ana;;5;").expect(2, &["`Ana (7)` ou `Ana (8)`"]);
    decide("João;q1;5;").expect(2, &["d.csv:2", "de 0 a 4"]);
    decide("João;;7;\"Boa\nAna (7);;8;").expect(2, &["d.csv:2", "aspas"]);
    decide("João;;dez;").expect(2, &["`dez`"]);
    decide("João;q3;1;").expect(2, &["q1 ou q2"]);
    decide("João;;1;\nJoão;;2;").expect(2, &["d.csv:2 e d.csv:3"]);
}

#[test]
fn another_picture_is_another_answer() {
    let fingerprint = |picture: &str| {
        let rtf = format!("{{\\rtf1 Questao 1\\par {{\\pict {picture}}}\\par}}");
        let run = assignment()
            .with("a.rtf", rtf)
            .run("corrigir a.rtf --com ad --json")
            .expect(1, &["uma imagem"]);
        submissions(&run)[0]["questoes"][0]["impressao"].clone()
    };
    assert_ne!(fingerprint("00"), fingerprint("ff"));
}

#[test]
fn a_decision_never_goes_to_someone_else() {
    let sheet = "Identificador,Nome completo,Nota,Nota máxima\nParticipante1,João,,10\nParticipante2,João,,10\n";
    let desk = class().with("d.csv", "aluno;questao;nota;id_moodle\nEva;;2;7").with("p.csv", sheet);
    let run = desk
        .run("corrigir t --com ad --decisoes d.csv --json")
        .expect(1, &["`Eva` com o id_moodle 7"]);
    assert_eq!(totals(&run)[0], Some(10.0));
    let desk = desk.with("d.csv", b"aluno;questao;nota\nJo\xC6o;;2");
    desk.run("corrigir t --com ad --decisoes d.csv --moodle p.csv --saida s.csv")
        .expect(2, &["mais de um aluno com o nome `João`"]);
}

#[test]
fn an_output_never_replaces_a_program() {
    let desk = class()
        .with("ana.peteqs", "x")
        .with("bia.peteqs", DOUBLE)
        .with("sem_nome", SUM)
        .with("ad.pdf", "%PDF")
        .with("diario.csv", "Aluno;Faltas\nAna;2");
    for option in ["--csv", "--html", "--pendentes"] {
        for file in ["ana.peteqs", "sem_nome", "ad.pdf", "diario.csv", "t/João.doc"] {
            desk.run(&format!("corrigir {option} {file} bia.peteqs t --com ad"))
                .expect(2, &["seria perdido"]);
        }
    }
    desk.run("fluxograma bia.peteqs --saida ana.peteqs").expect(2, &["seria perdido"]);
    desk.run("gravar bia.peteqs --saida sem_nome").expect(2, &["seria perdido"]);
    assert_eq!((desk.read("ana.peteqs"), desk.read("sem_nome")), ("x".into(), SUM.into()));
}

#[test]
fn outputs_are_checked_before_grading() {
    for output in ["nada/n.csv", "ad", "nova/"] {
        let desk = class();
        let run = desk
            .run(&format!("corrigir t --com ad --html h.html --csv {output}"))
            .expect(2, &["não consegui gravar"]);
        assert!(run.stdout.is_empty() && !desk.path("h.html").exists());
    }
}

#[test]
fn earlier_reports_in_the_class_folder_are_no_students() {
    let desk = class()
        .with("t/p.csv", "Identificador,Nota,Nota máxima\nParticipante7,,10\n")
        .with("t/r.json", "");
    let command = "corrigir t --com ad --json --html t/h.html --csv t/n.csv --pendentes t/d.csv --moodle t/p.csv --saida t/s.csv";
    let first = desk.run(command).expect(1, &[]);
    let desk = desk.with("t/r.json", &first.stdout);
    assert_eq!(
        (submissions(&first).len(), desk.run(command).expect(1, &[]).stdout),
        (3, first.stdout)
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_file_behind() {
    use std::io::Read;

    // The table is larger than a pipe, so the command waits between checking its output and writing it.
    let desk = (0..2_000).fold(class(), |desk, number| desk.with(&format!("t/{number}.txt"), ""));
    std::fs::create_dir(desk.path("out")).unwrap();
    let mut child = desk.command("corrigir t --com ad --csv out/n.csv").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(std::fs::read_dir(desk.path("out")).unwrap().count(), 0);
}
