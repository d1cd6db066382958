//! The documents of `tests/handins`, whole and damaged.

use std::collections::HashMap;
use std::fs;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::assignments::submissions;
use crate::support::*;

const CLASS: &str = "tests/handins/class";

fn assignment() -> Desk {
    let mut desk = Desk::new().with("ad/trabalho.toml", read("tests/handins/ad/trabalho.toml"));
    for question in ["q1", "q2", "q3"] {
        for file in ["exercicio.toml", "enunciado.md", "gabarito.peteqs"] {
            let path = format!("ad/{question}/{file}");
            desk = desk.with(&path, read(format!("tests/handins/{path}")));
        }
    }
    desk.run("gerar ad").expect(0, &[]);
    desk
}

/// Each answer's label, with what it got. A copy's name is its original's, a `~` and anything.
fn outcomes(run: &Run) -> Vec<(String, &'static str, Value)> {
    let labels = read("tests/handins/labels.csv");
    let labels: HashMap<&str, &str> =
        labels.lines().filter_map(|row| row.split_once(';')).collect();
    let mut outcomes = Vec::new();
    for submission in submissions(run) {
        let name = submission["aluno"].as_str().unwrap();
        let own = labels[name.split('~').next().unwrap()].split(';');
        for (label, question) in own.zip(submission["questoes"].as_array().unwrap()) {
            let got = match question["veredito"].as_str().unwrap() {
                "conferir" => "open",
                "aprovado" => "right",
                _ if question["ausente"] == true => "missing",
                _ => "wrong",
            };
            assert!(got == label || got == "open", "{name}: {label}, but {question}");
            outcomes.push((label.to_owned(), got, question.clone()));
        }
    }
    outcomes
}

#[test]
fn no_verdict_is_wrong_and_few_are_left_open() {
    let desk = assignment();
    let mut command = desk.command("corrigir --com ad --json");
    command.arg(root().join(CLASS));
    let outcomes = outcomes(&finish(command, b""));
    let readable: Vec<_> = outcomes
        .iter()
        .filter(|(label, ..)| !matches!(label.as_str(), "unreadable" | "versions"))
        .collect();
    let open = readable.iter().filter(|(_, got, _)| *got == "open").count();
    let figure = format!("{} readable answers: {open} left open", readable.len());
    assert!(
        20 * open <= readable.len() && read("docs/architecture.md").contains(&figure),
        "{figure}"
    );
    for (label, _, question) in &outcomes {
        assert!(
            label != "versions" || question["versoes"].as_array().unwrap().len() == 2,
            "{question}"
        );
        let is_pdf = question["arquivo"].as_str().is_some_and(|file| file.ends_with(".pdf"));
        assert!(!is_pdf || label == "unreadable" || question["pagina"].is_u64(), "{question}");
    }
}

#[test]
fn a_damaged_document_gets_its_row_and_no_wrong_verdict() {
    let (mut desk, mut random, mut copies) = (assignment(), ChaCha8Rng::seed_from_u64(14), 0);
    for extension in ["pdf", "docx", "odt", "rtf"] {
        for path in files_in(CLASS, extension) {
            let (name, whole) =
                (path.file_stem().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
            for copy in 0..8 {
                let (mut bytes, at) = (whole.clone(), random.random_range(8..whole.len() - 40));
                match copy {
                    0..3 => bytes.truncate(at),
                    3..5 => bytes[at..at + 32].fill(0),
                    // An RTF has no checksum, so a changed letter is only another program.
                    _ if extension == "rtf" => drop(bytes.splice(at..at, *b" {")),
                    _ => bytes[at] ^= 1 << random.random_range(0..8),
                }
                desk = desk.with(&format!("t/{name}~{copy}.{extension}"), bytes);
                copies += 1;
            }
        }
    }
    let run = desk.run("corrigir t --com ad --json");
    assert_eq!((outcomes(&run).len(), run.stderr.as_str()), (3 * copies, ""));
}

#[test]
fn a_student_runs_and_checks_a_document() {
    let copy = |name: &str| fs::read(root().join(CLASS).join(name)).unwrap();
    let desk = Desk::new()
        .with("ad.pdf", copy("04-wrapped-comments.pdf"))
        .with("foto.pdf", copy("15-picture-only.pdf"))
        .with("ad.doc", copy("29-old-word.doc"));
    let run =
        desk.run("ad.pdf --questao 1 -e 60 -e 50").expect(0, &["página 1", "«se houve erro»"]);
    assert_eq!(run.stdout, "60\n50\nliberado\n");
    desk.run("verificar ad.pdf")
        .expect(0, &["questão 1: nenhum problema", "questão 3: nenhum problema"]);
    desk.run("foto.pdf").expect(1, &["P101", "só tem imagens"]);
    desk.run("verificar ad.doc").expect(1, &["P101", "formato antigo"]);
}
