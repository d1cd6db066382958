//! Moodle's names, and what may be written in its worksheet.

use crate::assignments::*;
use crate::classes::zip;
use crate::support::*;

const HEADING: &str = "Identificador,Nome completo,Grupo,Nota,Nota máxima,Nota pode ser alterada,Comentários de feedback\n";
const FILL: &str = "corrigir t --com ad --moodle p.csv --saida s.csv";

/// Each row's grade and comment.
fn cells(sheet: &str) -> Vec<(String, String)> {
    let rows = csv::Reader::from_reader(sheet.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| (row[3].to_owned(), row[6].to_owned())).collect()
}

fn grades_in(sheet: &str) -> Vec<String> {
    cells(sheet).into_iter().map(|(grade, _)| grade).collect()
}

/// Each row is an id, a name, a group, a grade, whether it may change, and a comment.
fn sheet(rows: &[(u32, &str, &str, &str, &str, &str)]) -> String {
    let row = |(id, name, group, grade, may_change, comment): &_| {
        format!(
            "Participante{id},{name},{group},\"{grade}\",\"100,00\",{may_change},\"{comment}\"\n"
        )
    };
    HEADING.to_owned() + &rows.iter().map(row).collect::<String>()
}

#[test]
fn a_groups_grade_goes_to_its_members() {
    let rows = sheet(&[
        (11, "Ana", "Grupo A", "", "Sim", ""),
        (13, "Bia", "Grupo A", "", "Sim", ""),
        (12, "Caio", "Grupo_B: noite", "", "Sim", ""),
        (14, "Davi", "Grupo padrão", "", "Sim", ""),
    ]);
    let fill = |folders: &[(&str, &str)]| {
        let add = |desk: Desk, (folder, text): &(&str, &str)| {
            desk.with(&format!("t/{folder}_assignsubmission_file/r.txt"), text)
        };
        let desk = folders.iter().fold(assignment(), add).with("p.csv", &rows);
        desk.run(FILL).expect(1, &["marque \"Permitir a atualização dos registros"]);
        grades_in(&desk.read("s.csv"))
    };
    assert_eq!(
        fill(&[("Grupo A_12", DOUBLE), ("Grupo B noite_11", SUM), ("Grupo padrão", SQUARE)]),
        ["40,00", "40,00", "60,00", "20,00"]
    );
    assert_eq!(
        fill(&[("Grupo A-Ana_11", DOUBLE), ("Grupo B noite-Caio_12", SUM)]),
        ["40,00", "", "60,00", ""]
    );
    assert_eq!(fill(&[("Grupo que mudou de nome_12", DOUBLE)]), ["", "", "", ""]);
}

fn class() -> Desk {
    let add = |desk: Desk, (id, name)| {
        desk.with(&format!("t/{name}_{id}_assignsubmission_file/r.txt"), DOUBLE)
    };
    (1..).zip(["Ana", "Bia", "Caio", "Davi"]).fold(assignment(), add)
}

#[test]
fn outside_groups_moodles_number_counts_for_more_than_a_name() {
    let desk = class().with("p.csv", sheet(&[(1, "Outro Nome", "", "", "Sim", "")]));
    desk.run(FILL).expect(1, &["Ana tem outro nome na planilha"]);
    assert_eq!(grades_in(&desk.read("s.csv")), ["40,00"]);
}

#[test]
fn only_our_own_grades_and_comments_are_replaced() {
    let rows = [
        (1, "Ana", "", "", "Sim", ""),
        (2, "Bia", "", "9,50", "Sim", ""),
        (3, "Caio", "", "", "Sim", "Bom"),
        (4, "Davi", "", "", "Não", ""),
    ];
    let desk = class().with("p.csv", sheet(&rows));
    desk.run(FILL).expect(
        1,
        &["Bia já tem a nota 9,50", "Caio já tem um comentário", "alterar a nota de Davi"],
    );
    let first = desk.read("s.csv");
    assert_eq!(
        (grades_in(&first), &*cells(&first)[2].1),
        (["40,00", "9,50", "40,00", ""].map(String::from).to_vec(), "Bom")
    );
    desk.run(&format!("{FILL} --sobrescrever"));
    assert_eq!(grades_in(&desk.read("s.csv")), ["40,00", "40,00", "40,00", ""]);

    // Moodle gives our comment back, with or without its markup.
    let desk = desk.with("t/Ana_1_assignsubmission_file/r.txt", SUM);
    let regraded = |desk: Desk, sheet: String, command: &str| {
        std::fs::remove_file(desk.path("s.csv")).unwrap();
        let desk = desk.with("p.csv", sheet);
        desk.run(command);
        (grades_in(&desk.read("s.csv")).remove(0), desk)
    };
    let mut desk = desk;
    for (sheet, command, expected) in [
        (first.clone(), FILL, "60,00"),
        (first.replace("<pre>", "").replace("</pre>", ""), FILL, "60,00"),
        (first.replacen("\"40,00\"", "\"45,00\"", 1), FILL, "45,00"),
        (first.replacen("Nota: 40", "Revisei. Nota: 40", 1), FILL, "40,00"),
        (first.clone(), &FILL.replace("com ad", "com ad/q2"), "40,00"),
    ] {
        let grade;
        (grade, desk) = regraded(desk, sheet, command);
        assert_eq!(grade, expected, "{command}");
    }
}

#[test]
fn a_grade_typed_into_the_filled_sheet_survives_the_next_grading() {
    let desk = class().with("p.csv", sheet(&[(1, "Ana", "", "", "Sim", "")]));
    desk.run(FILL);
    let edited = desk.read("s.csv").replace("\"40,00\"", "\"55,00\"");
    let desk = desk.with("s.csv", edited);
    desk.run(FILL).expect(1, &["Ana já tem a nota 55,00"]);
    assert_eq!(grades_in(&desk.read("s.csv")), ["55,00"]);
    desk.with("p.csv", sheet(&[(2, "Bia", "", "", "Sim", "")]))
        .run(FILL)
        .expect(2, &["Participante1"]);
}

#[test]
fn a_decision_in_the_sheet_is_kept_when_its_file_is_forgotten() {
    let desk = class()
        .with("p.csv", sheet(&[(1, "Ana", "", "", "Sim", "")]))
        .with("d.csv", "aluno;questao;nota\nAna;;8");
    desk.run(&format!("{FILL} --decisoes d.csv"));
    desk.run("corrigir t --com ad --moodle s.csv --saida n.csv")
        .expect(1, &["Ana tem na planilha uma decisão sua"]);
    assert_eq!(grades_in(&desk.read("n.csv")), ["80,00"]);
}

#[test]
fn an_online_text_has_its_numbering_and_not_what_is_struck_out() {
    let html = "<ol start=\"2\"><li>Soma</li></ol><p>leia a, b</p><p><s>imprimaln <s>a</s> * b</s></p><p>imprimaln a - b</p>";
    let desk = assignment().with("t/Ana_1_assignsubmission_onlinetext/onlinetext.html", html);
    let question = &submissions(&desk.run("corrigir t --com ad --json"))[0]["questoes"][1];
    assert_eq!(question["texto"], "leia a, b\nimprimaln a - b");
}

#[test]
fn feedback_is_short_on_the_sheets_scale_and_safe_for_php() {
    let desk = assignment()
        .with(
            "t/Ana_1_assignsubmission_file/r.txt",
            format!("1)\n{SQUARE}\n2)\nleia a, b\nimprimaln \"<b>\\\", a"),
        )
        .with("d.csv", "aluno;questao;nota;comentario\nAna;q1;;Quase!\nBia;;7;Entregou em papel")
        .with(
            "p.csv",
            sheet(&[
                (1, "Ana", "", "", "Sim", ""),
                (2, "Bia", "", "", "Sim", ""),
                (3, "Caio", "", "1", "Sim", "c:\\"),
            ]),
        );
    desk.run(&format!("{FILL} --decisoes d.csv"));
    let filled = desk.read("s.csv");
    assert!(!filled.contains('\\'));
    let mut command = desk.command("corrigir t --com ad --vpl");
    command.env("VPL_GRADEMAX", "50");
    insta::assert_snapshot!(format!(
        "{}\n{}",
        filled.replace('\u{feff}', "(BOM)"),
        finish(command, b"").stdout
    ));
}

#[test]
fn a_sheet_with_a_scale_is_refused_for_that() {
    class()
        .with("p.csv", "Identificador,Nota,Escala\nParticipante1,,\"Ruim\nBom\"\n")
        .run(FILL)
        .expect(2, &["`Escala` no lugar de `Nota máxima`"]);
}

#[test]
fn names_in_old_code_pages_are_read_and_kept_apart() {
    let mut archive =
        zip(&["Jo#o.txt", "Jos$.txt", "Jos%.txt"].map(|name| (name, DOUBLE.as_bytes())));
    for (stand_in, byte) in [(&b"Jo#"[..], 0xC6), (b"Jos$", 0xE9), (b"Jos%", 0xE1)] {
        while let Some(at) = archive.windows(stand_in.len()).position(|name| name == stand_in) {
            archive[at + stand_in.len() - 1] = byte;
        }
    }
    let names = grades(&assignment().with("t.zip", archive).run("corrigir t.zip --com ad --json"));
    assert_eq!(names.into_keys().collect::<Vec<_>>(), ["Josá", "José", "João"]);
}

#[test]
fn a_students_zip_may_hold_a_photo_a_repository_or_only_a_hidden_file() {
    let noise = (0..5 << 20).scan(1_u32, |state, _| {
        *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Some((*state >> 24) as u8)
    });
    let photo: Vec<u8> = [0xFF, 0xD8, 0xFF].into_iter().chain(noise).collect();
    let objects: Vec<String> = (0..900).map(|number| format!(".git/objects/{number}")).collect();
    let mut repository: Vec<(&str, &[u8])> =
        objects.iter().map(|name| (name.as_str(), &b"x"[..])).collect();
    repository.push(("q1.peteqs", DOUBLE.as_bytes()));
    let class = zip(&[
        (
            "Ana_1_assignsubmission_file/a.zip",
            &zip(&[("q1.txt", DOUBLE.as_bytes()), ("foto.jpg", &photo)]),
        ),
        ("Bia_2_assignsubmission_file/a.zip", &zip(&repository)),
        ("Caio_3_assignsubmission_file/a.zip", &zip(&[(".q1.peteqs", DOUBLE.as_bytes())])),
        ("Davi_4_assignsubmission_file/.q1.peteqs", DOUBLE.as_bytes()),
        ("Eva_5_assignsubmission_file/.DS_Store", b"x"),
    ]);
    let class =
        submissions(&assignment().with("t.zip", class).run("corrigir t.zip --com ad/q1 --json"));
    assert_eq!(class.iter().map(marks).collect::<Vec<_>>(), ["10", "10", "10", "10", "?"]);
}
