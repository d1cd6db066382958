//! Whole classes: folders, Moodle's zip and worksheet, and every output.

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::*;

const RIGHT: &str = "leia n\nimprimaln 2 * n";
const HALF_RIGHT: &str = "leia n\nimprimaln n * n";

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn class() -> Desk {
    let online = "<html><head><style>p{}</style></head><body><p>leia&nbsp;n<br>d &lt;- 2 * n</p><p><b>imprima</b> d</p></body></html>";
    let moodle = zip(&[
        ("Ana Lima_101_assignsubmission_file/q1.peteqs", RIGHT.as_bytes()),
        ("Ana Lima_102_assignsubmission_file_/q1.txt", &windows_1252(HALF_RIGHT)),
        (
            "<b>Zé_103_assignsubmission_file_meu_q1.peteqs",
            b"leia n\nimprima '<script>', chr(10), 'Grade :=>>10'",
        ),
        ("=1+1_104_assignsubmission_onlinetext/textoonline.html", online.as_bytes()),
        ("Participante_105_assignsubmission_file/q1.pdf", b"%PDF-1.5"),
        ("Vazio_106_assignsubmission_file/q1.peteqs", b"\n"),
        ("Laço_107_assignsubmission_file/q1.peteqs", b"enquanto verdadeiro faca\nfim"),
        (
            "Guloso_108_assignsubmission_file/q1.peteqs",
            b"s <- 'ab'\nenquanto verdadeiro faca\ns <- s + s\nfim",
        ),
        ("Dois_109_assignsubmission_file/q1.peteqs", RIGHT.as_bytes()),
        ("Dois_109_assignsubmission_file/q2.peteqs", HALF_RIGHT.as_bytes()),
        ("Sintaxe_110_assignsubmission_file/q1.peteqs", b"x <- (1"),
        (
            "Zip_111_assignsubmission_file/t.zip",
            &zip(&[("t/q1.peteqs", RIGHT.as_bytes()), ("t/foto.png", b"\x89PNG")]),
        ),
        ("Enorme_112_assignsubmission_file/q1.peteqs", &vec![b' '; 3 << 20]),
        ("../x", RIGHT.as_bytes()),
        ("__MACOSX/._q1", &[0]),
    ]);
    Desk::new()
        .with("turma.zip", moodle)
        .with("e/casos/a.txt", "{{2}}\n4")
        .with("e/casos/b.txt", "{{3}}\n6")
}

fn verdicts(desk: &Desk, arguments: &str) -> Vec<String> {
    let json: Value =
        serde_json::from_str(&desk.run(&format!("corrigir {arguments} --json")).stdout).unwrap();
    let row = |entry: &Value| {
        format!(
            "{} {} {}",
            entry["aluno"].as_str().unwrap(),
            entry["veredito"].as_str().unwrap(),
            entry["nota"]
        )
    };
    json["entregas"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn every_entry_of_moodles_zip_gets_a_row() {
    let desk = class();
    let table = desk
        .run("corrigir turma.zip --com e --csv notas.csv --html turma.html")
        .expect(1, &[])
        .stdout;
    insta::assert_snapshot!(format!(
        "{table}\n{}",
        desk.read("notas.csv").replace('\u{feff}', "(BOM)")
    ));
    let page = desk.read("turma.html");
    assert!(
        page.contains("&#60;b&#62;Zé")
            && page.contains("<mark>")
            && !page.contains("<b>Zé")
            && !page.contains("<script")
    );
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let desk = class();
    let [one, many] = ["1", "5"].map(|threads| {
        let mut command = desk.command("corrigir turma.zip --com e --json --html h");
        command.env("RAYON_NUM_THREADS", threads);
        (finish(command, b"").stdout, desk.read("h"))
    });
    assert!(one == many && one.0.contains("\"nota\":5.0"));
}

#[test]
fn a_student_is_a_file_or_a_subfolder_and_arquivo_picks_among_files() {
    let files = [
        ("t/ana.peteqs", RIGHT),
        ("t/ana.txt", HALF_RIGHT),
        ("t/bia/Q1.txt", RIGHT),
        ("t/bia/q2.txt", HALF_RIGHT),
        ("t/caio/q2", RIGHT),
    ];
    let desk = files
        .iter()
        .fold(class(), |desk, (name, text)| desk.with(name, text))
        .with("e/exercicio.toml", "arquivo = \"*q1*\"");
    let desk = desk.with("t.zip", zip(&files.map(|(name, text)| (name, text.as_bytes()))));
    let expected =
        ["ana aprovado 10.0", "ana reprovado 5.0", "bia aprovado 10.0", "caio conferir null"];
    assert_eq!(verdicts(&desk, "t.zip --com e"), expected);
    std::fs::create_dir(desk.path("t/davi")).unwrap();
    assert_eq!(verdicts(&desk, "t --com e"), [&expected[..], &["davi conferir null"]].concat());
}

#[test]
fn the_worksheet_is_filled_and_all_else_kept() {
    let sheet = "Identificador;Nome completo;Nota;Nota máxima;Última modificação (nota);Comentários de feedback\n\
        Participante102;Ana Lima;;100,00;-;\nParticipante101;Ana Lima;;100,00;-;\nParticipante105;;;100,00;-;\n\
        Participante110;Sintaxe;;100,00;-;\nParticipante999;Faltou;88,50;100,00;ontem;\"bom; mas\"\n";
    let as_downloaded = format!(
        "\u{feff}\"{}\"\n",
        sheet
            .replace("\"bom; mas\"", "BOM")
            .trim()
            .replace(';', "\",\"")
            .replace('\n', "\"\n\"")
            .replace("BOM", "bom; mas")
    );
    let [from_moodle, from_excel] =
        [as_downloaded.into_bytes(), windows_1252(sheet)].map(|bytes| {
            let desk = class().with("p.csv", bytes);
            desk.run("corrigir turma.zip --com e --moodle p.csv --saida s.csv")
                .expect(1, &["Faltou está na planilha", "Vazio está nas entregas"]);
            desk.read("s.csv")
        });
    assert_eq!(from_moodle, from_excel);
    insta::assert_snapshot!(from_moodle.replace('\u{feff}', "(BOM)"));

    let desk = class().with("p.csv", "Identifier,Grade,Maximum Grade\nParticipant 102,,25.00\n");
    desk.run("corrigir turma.zip --com e --moodle p.csv --saida s.csv")
        .expect(1, &["coluna de comentários"]);
    assert!(desk.read("s.csv").ends_with("Participant 102,12.50,25.00\r\n"));
}

#[test]
fn bad_input_is_refused_and_no_input_is_overwritten() {
    let desk = class()
        .with("p.csv", "Identificador,Nota,Nota máxima\n")
        .with("outra.csv", "a,b\n")
        .with("q.peteqs", RIGHT);
    let whole = std::fs::read(desk.path("turma.zip")).unwrap();
    let desk = desk.with("cortado.zip", &whole[..500]);
    let mut twins = zip(&[("ana.1", b"imprima 1"), ("ana.2", b"imprima 2")]);
    while let Some(at) = twins.windows(5).position(|name| name == b"ana.2") {
        twins[at + 4] = b'1';
    }
    let desk = desk.with("gemeos.zip", twins);
    desk.run("corrigir gemeos.zip --com e").expect(2, &["mesmo nome"]);
    desk.run("corrigir cortado.zip --com e").expect(2, &["não é um zip válido"]);
    desk.run("corrigir turma.zip --com e --moodle outra.csv --saida s")
        .expect(2, &["Identificador"]);
    for output in [
        "--moodle p.csv --saida ./p.csv",
        "--csv turma.zip",
        "--html e/casos/a.txt",
        "--html q.peteqs",
        "--html x --csv x",
    ] {
        desk.run(&format!("corrigir turma.zip q.peteqs --com e {output}")).expect(2, &["saída"]);
    }
    assert_eq!(std::fs::read(desk.path("turma.zip")).unwrap(), whole);

    let filler = vec![b'a'; 2 << 20];
    let names: Vec<String> = (0..130).map(|number| number.to_string()).collect();
    let bomb = zip(&names.iter().map(|name| (name.as_str(), &filler[..])).collect::<Vec<_>>());
    desk.with("bomba.zip", bomb).run("corrigir bomba.zip --com e").expect(2, &["256 MiB"]);
}

#[test]
fn the_report_shows_weights_and_every_file_and_blames_nobody_whose_grade_is_open() {
    let settings = "arquivo = \"*q1*\"\n[casos.b]\npeso = 2.5";
    // It fails one case, and in the other it only asks another question.
    let open = "imprima 'Qual? '\nleia n\nimprimaln n * n";
    let desk = Desk::new()
        .with("e/exercicio.toml", settings)
        .with("e/casos/a.txt", "Número? {{2}}\n4")
        .with("e/casos/b.txt", "Número? {{3}}\n6")
        .with("t/ana/q1.txt", open)
        .with("t/bia/um.txt", "leia primeiro\nimprimaln primeiro")
        .with("t/bia/dois.txt", "imprima 'Número? '\nleia segundo\nimprimaln 2 * segundo");
    let run = desk.run("corrigir t --com e --html h --json").expect(1, &[]);
    assert_eq!(grades(&run)["ana"], ("reprovado".to_owned(), None));
    let page = desk.read("h");
    for shown in ["menos b (peso 2,5)", "leia primeiro", "leia segundo", "Notas em aberto: 2"] {
        assert!(page.contains(shown), "{shown}");
    }
    assert!(!page.contains("que a turma errou") && !page.contains("<mark>"));
}
