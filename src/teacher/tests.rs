//! The page's requests, made natively.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use serde_json::{Value, json};

use super::Desk;
use crate::classroom::packed::{Unpacked, zipped};
use crate::files::MemoryFiles;

const DOUBLE: &str = "leia n\nimprimaln 2 * n";
const SQUARE: &str = "leia n\nimprimaln n * n";

impl Desk {
    fn send(&mut self, request: Value, bytes: impl Into<Vec<u8>>) -> Result<Value, String> {
        let reply = self.reply_to(&request.to_string(), bytes.into(), false);
        let mut reply: Value = serde_json::from_str(&reply).unwrap();
        match reply["message"].as_str() {
            Some(message) => Err(message.to_owned()),
            None => Ok(reply["answer"].take()),
        }
    }

    fn ask(&mut self, request: Value) -> Value {
        self.send(request, []).unwrap()
    }

    fn add(&mut self, files: &[(&str, &str)]) {
        for (path, text) in files {
            self.send(json!({"op": "add_file", "path": path}), *text).unwrap();
        }
    }

    fn saved(&mut self, draft: &Value) -> MemoryFiles {
        self.ask(json!({"op": "save", "draft": draft}));
        Unpacked::of_zip(Path::new("z"), Cursor::new(self.take_attachment())).unwrap().files
    }
}

fn opened(files: &[(&str, &str)]) -> Result<Value, String> {
    let mut desk = Desk::default();
    desk.add(files);
    desk.send(json!({"op": "open"}), [])
}

/// A desk on which these hand-ins have been graded.
fn graded(exercise: &[(&str, &str)], hand_ins: &[(&str, &[u8])]) -> Desk {
    let mut desk = Desk::default();
    desk.ask(json!({"op": "load", "draft": opened(exercise).unwrap()}));
    for (path, bytes) in hand_ins {
        desk.send(json!({"op": "add_file", "path": path}), *bytes).unwrap();
    }
    let sources = Vec::from_iter(hand_ins.iter().map(|(path, _)| path));
    for student in 0..desk.ask(json!({"op": "gather", "sources": sources})).as_u64().unwrap() {
        desk.ask(json!({"op": "submission", "student": student}));
        for request in
            [json!({"op": "grade", "task": "verdicts"}), json!({"op": "enter", "student": student})]
        {
            let bytes = desk.take_attachment();
            desk.send(request, bytes).unwrap();
        }
    }
    desk
}

const EXERCISE: &[(&str, &str)] = &[
    ("e/exercicio.toml", "[casos.b]\noculto = true"),
    ("e/casos/a.txt", "{{2}}\n4"),
    ("e/casos/b.txt", "{{37}}\n74"),
];

#[test]
fn a_folder_that_is_opened_and_saved_keeps_every_file() {
    let files = [
        (
            "ad/trabalho.toml",
            "formato = 1\ntitulo = \"AD \\\"1\\\"\"\n\n[[questoes]]\npasta = \"q2\"\nvalor = 2.5\n",
        ),
        ("ad/LEIAME.txt", "Para os tutores."),
        (
            "ad/q2/exercicio.toml",
            "# Um comentário.\nprincipal = \"p.peteqs\"\n[entradas]\nnúmero = [1, 2]\n",
        ),
        ("ad/q2/gabarito.peteqs", "isto ainda não é um programa"),
        ("ad/q2/p.peteqs", "leia número"),
        ("ad/q2/figura.png", "\0PNG"),
        ("ad/q2/casos/x.in", ""),
        ("ad/q2/casos/x.out", "3\n"),
        ("ad/q2/casos/notas.md", "Rascunho."),
    ];
    let expected = files.iter().map(|&(path, text)| (Path::new("z").join(path), text.into()));
    assert_eq!(Desk::default().saved(&opened(&files).unwrap()), expected.collect::<MemoryFiles>());
}

#[test]
fn changed_settings_are_written_so_that_they_read_back() {
    let mut draft = opened(&[("e/exercicio.toml", "desconto_por_conserto = 1")]).unwrap();
    draft["title"] = json!("Aspas \"\"\" e = \\ linha\nnova");
    let question = &mut draft["questions"][0];
    question["worth"] = json!(2.5);
    question["provided"] = json!("função f()");
    question["settings"]["entradas"] = json!({"n": "0.0..1.5", "ação": ["S", "'n'"]});
    question["settings"]["casos"] = json!({"meu exemplo": {"dica": "a = b\n[c]", "oculto": true}});
    let saved = Desk::default().saved(&draft);
    insta::assert_snapshot!(String::from_utf8_lossy(&saved[Path::new("z/e/exercicio.toml")]));

    let mut desk = Desk::default();
    desk.send(json!({"op": "add_file", "path": "e.zip"}), zipped(&saved).unwrap()).unwrap();
    let reopened = desk.ask(json!({"op": "open"}));
    let [before, after] = [&draft, &reopened].map(|own| &own["questions"][0]["settings"]["casos"]);
    assert_eq!((&reopened["title"], before), (&draft["title"], after));
}

#[test]
fn what_is_no_assignment_is_refused_with_the_reason() {
    for (path, text, why) in [
        ("a.zip", "PK", "não é um zip válido"),
        ("turma/ana.txt", DOUBLE, "não tem um trabalho"),
        ("e/exercicio.toml", "titulo = “x”", "e/exercicio.toml:1: não entendi"),
        ("e/exercicio.toml", "gabarito = \"../g.peteqs\"", "não encontrei `g.peteqs`"),
    ] {
        assert!(opened(&[(path, text)]).unwrap_err().contains(why), "{why}");
    }
}

#[test]
fn a_games_example_gets_the_cases_of_its_folder() {
    let mut desk = Desk::default();
    let examples = desk.ask(json!({"op": "examples"}));
    let preview = desk.ask(json!({"op": "preview", "draft": examples[2], "question": 0}));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs/exercicios/bolinhas/casos");
    let generated = preview["generated"].as_array().unwrap();
    assert_eq!(
        (generated.len(), &preview["refusal"]),
        (fs::read_dir(&folder).unwrap().count(), &Value::Null)
    );
    for case in generated {
        assert_eq!(
            case["text"],
            fs::read_to_string(folder.join(case["name"].as_str().unwrap())).unwrap()
        );
    }
    assert!(desk.saved(&examples[1]).contains_key(Path::new("z/jogo-de-dados/gabarito.peteqs")));
}

#[test]
fn the_teacher_sees_a_hidden_case_and_the_student_does_not() {
    let mut desk = graded(EXERCISE, &[("ana.txt", SQUARE.as_bytes())]);
    let versions = desk.ask(json!({"op": "examine", "student": 0, "question": 0}));
    assert_eq!(versions[0]["runs"][0]["expected"], "37\n74");
    let feedback = desk.ask(json!({"op": "feedback"})).to_string();
    assert!(feedback.contains("caso oculto") && !feedback.contains("37"), "{feedback}");
}

#[test]
fn decisions_read_back_as_they_were_written() {
    let mut desk =
        graded(EXERCISE, &[("=ana.txt", SQUARE.as_bytes()), ("bia.txt", DOUBLE.as_bytes())]);
    let decision = |student: &str, grade: f64, comment: &str| {
        let owner = json!({"student": student, "moodleId": null});
        json!({"owner": owner, "question": 0, "grade": grade, "comment": comment, "fingerprint": "r1", "text": DOUBLE})
    };
    let decisions =
        json!([decision("=ana", 7.25, "=Teste \"isto\":\n1,2,3"), decision("bia", 0.0, "")]);
    desk.ask(json!({"op": "write_decisions", "decisions": decisions}));
    let file = desk.take_attachment();
    assert_eq!(desk.send(json!({"op": "read_decisions", "name": "d.csv"}), file), Ok(decisions));

    let decisions =
        json!([decision("=ana", 11.0, ""), decision("bia", 3.0, ""), decision("caio", 1.0, "")]);
    let overview = desk.ask(json!({"op": "decide", "decisions": decisions}));
    let totals = [0, 1].map(|student| &overview["students"][student]["total"]["grade"]["text"]);
    assert_eq!(totals, ["5", "3"]);
    assert_eq!([0, 1].map(|at| &overview["unused"][at]["decision"]), [0, 2]);
}

#[test]
fn an_original_comes_back_whole_from_a_zip_in_a_zip() {
    let photo = [b"\x89PNG".as_slice(), &[7; 40_000]].concat();
    let inner =
        zipped(&[("a.svg".into(), b"<svg/>".to_vec()), ("foto.png".into(), photo.clone())].into());
    let outer = zipped(&[("Ana_7_assignsubmission_file/ad.zip".into(), inner.unwrap())].into());
    let mut desk = graded(EXERCISE, &[("turma.zip", &outer.unwrap())]);
    assert_eq!(desk.ask(json!({"op": "original", "student": 0, "file": 0})), Value::Null);
    assert_eq!(desk.ask(json!({"op": "original", "student": 0, "file": 1})), "image/png");
    assert_eq!(desk.take_attachment(), photo);
}

#[test]
fn answers_with_one_doubt_or_one_mistake_are_kin() {
    let hand_ins = [
        SQUARE,
        "leia x\nimprimaln x ^ 2",
        "leia n\nimprimaln n",
        DOUBLE,
        "imprima 'N? '\nleia n\nimprimaln 2 * n",
        "imprima 'Diga: '\nleia k\nimprimaln k + k",
    ];
    let names = ["a", "b", "c", "d", "e", "f"];
    let mut desk =
        graded(EXERCISE, &Vec::from_iter(names.into_iter().zip(hand_ins.map(str::as_bytes))));
    let overview = desk.ask(json!({"op": "decide", "decisions": []}));
    let [a, b, c, d, e, f] =
        [0, 1, 2, 3, 4, 5].map(|at| overview["students"][at]["answers"][0]["kinship"].as_u64());
    assert!(a == b && e == f && d.is_none(), "{overview}");
    assert!(a != c && a != e && a.is_some() && e.is_some(), "{overview}");
}

#[test]
fn a_decision_outlasts_its_students_repairs_and_one_that_no_longer_fits_spoils_no_file() {
    let mut desk = graded(EXERCISE, &[("ana.txt", SQUARE.as_bytes())]);
    let owner = json!({"student": "ana", "moodleId": null});
    let decision = |grade: f64| json!([{"owner": owner, "question": 0, "grade": grade, "comment": "Veja.", "fingerprint": "", "text": ""}]);
    desk.ask(json!({"op": "decide", "decisions": decision(7.5)}));
    desk.ask(json!({"op": "submission", "student": 0}));
    for request in [
        json!({"op": "grade", "task": "verdicts"}),
        json!({"op": "grade", "task": "repairs"}),
        json!({"op": "enter", "student": 0}),
    ] {
        let bytes = desk.take_attachment();
        desk.send(request, bytes).unwrap();
    }
    desk.ask(json!({"op": "output", "output": "spreadsheet"}));
    assert!(String::from_utf8(desk.take_attachment()).unwrap().contains("reprovado;7,5;"));

    desk.ask(json!({"op": "write_decisions", "decisions": decision(11.0)}));
    let file = desk.take_attachment();
    let read = desk.send(json!({"op": "read_decisions", "name": "d.csv"}), file).unwrap();
    assert_eq!((&read[0]["grade"], &read[0]["comment"]), (&Value::Null, &json!("Veja.")));
}

#[test]
fn a_generated_case_stays_hidden_while_it_comes_and_goes() {
    let settings =
        "[entradas]\nn = \"1..9\"\n[casos.gerado-02]\noculto = true\n[casos.gerado-50]\npeso = 2";
    let mut draft =
        opened(&[("e/exercicio.toml", settings), ("e/gabarito.peteqs", DOUBLE)]).unwrap();
    let mut desk = Desk::default();
    let mut preview = desk.ask(json!({"op": "preview", "draft": draft, "question": 0}));
    assert_eq!(preview["refusal"], Value::Null);
    draft["questions"][0]["cases"] = preview["generated"].take();
    let saved = desk.saved(&draft).remove(Path::new("z/e/exercicio.toml")).unwrap();
    let saved = String::from_utf8(saved).unwrap();
    assert!(
        saved.contains("[casos.gerado-02]\noculto = true") && !saved.contains("peso"),
        "{saved}"
    );
}

#[test]
fn of_two_hand_ins_from_one_student_the_later_counts() {
    let zip =
        |text: &str| zipped(&[("Ana_7_assignsubmission_file/a.txt".into(), text.into())].into());
    let (wrong, right) = (zip(SQUARE).unwrap(), zip(DOUBLE).unwrap());
    for (hand_ins, grade) in [
        ([("b.zip", &*wrong), ("a.zip", &right)], "10"),
        ([("a.zip", &right), ("b.zip", &wrong)], "5"),
    ] {
        let overview = graded(EXERCISE, &hand_ins).ask(json!({"op": "decide", "decisions": []}));
        assert_eq!(overview["students"].as_array().unwrap().len(), 1);
        assert_eq!(overview["students"][0]["total"]["grade"]["text"], grade);
        assert!(overview["warnings"][0].as_str().unwrap().contains(hand_ins[1].0));
    }
}

#[test]
fn a_class_is_not_taken_for_an_assignment_because_a_student_sent_its_settings() {
    let zip = |paths: &[&str]| {
        zipped(&paths.iter().map(|path| (path.into(), DOUBLE.into())).collect()).unwrap()
    };
    let students_in = |paths: &[&str]| {
        let mut desk = Desk::default();
        desk.ask(json!({"op": "load", "draft": opened(EXERCISE).unwrap()}));
        desk.send(json!({"op": "add_file", "path": "t.zip"}), zip(paths)).unwrap();
        desk.send(json!({"op": "gather", "sources": ["t.zip"]}), [])
    };
    assert_eq!(students_in(&["ana/exercicio.toml", "ana/a.txt", "bia/a.txt"]), Ok(json!(2)));
    assert_eq!(students_in(&["Ana_7_assignsubmission_file/exercicio.toml"]), Ok(json!(1)));
    for assignment in [["exercicio.toml", "casos/a.txt"], ["e/trabalho.toml", "__MACOSX/e/._a"]] {
        assert!(students_in(&assignment).unwrap_err().contains("é um trabalho"));
    }
}

#[test]
fn a_decision_needs_an_id_where_the_worksheet_has_namesakes() {
    let zip = zipped(&[("Ana_7_assignsubmission_file/a.txt".into(), SQUARE.into())].into());
    let mut desk = graded(EXERCISE, &[("t.zip", &zip.unwrap())]);
    let worksheet = "Identificador,Nome completo,Nota,Nota máxima\nParticipante 7,Ana,,10\nParticipante 8,Ana,,10";
    let enrolled = desk.send(json!({"op": "enrolled"}), worksheet).unwrap();
    let mut read = |id: &str| {
        let request = json!({"op": "read_decisions", "name": "d.csv", "enrolled": enrolled});
        desk.send(request, format!("aluno;questao;nota;comentario;id_moodle\nAna;;9;;{id}"))
    };
    assert!(read("").unwrap_err().contains("mais de um aluno com o nome `Ana`"));
    assert_eq!(read("7").unwrap()[0]["owner"]["moodleId"], 7);
}
