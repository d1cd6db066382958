//! `--copias`, on the class of `tests/copies`.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use crate::sections;
use crate::support::*;

/// For each question and student, whose answer it really is.
type Authors = HashMap<(String, String), String>;

fn class() -> (Desk, Authors) {
    let (mut desk, mut authors, mut listing) = (Desk::new(), Authors::new(), String::new());
    for question in ["q1", "q2", "q3"] {
        listing += &format!("[[questoes]]\npasta = \"{question}\"\n");
        for (heading, text) in sections::of(&read(format!("tests/copies/{question}.txt"))) {
            let words: Vec<&str> = heading.split([' ', ':']).collect();
            if words[0].contains('.') {
                desk = desk.with(&format!("ad/{question}/{heading}"), text);
            } else {
                desk = desk.with(&format!("t/{}/{question}.txt", words[0]), text);
                let author = words.get(2).unwrap_or(&words[0]);
                authors.insert((question.into(), words[0].into()), author.to_string());
            }
        }
    }
    let desk = desk.with("ad/trabalho.toml", listing);
    desk.run("gerar ad").expect(0, &[]);
    (desk, authors)
}

fn report(run: Run) -> Value {
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

#[test]
fn disguised_copies_are_found_and_no_grade_changes() {
    let (desk, authors) = class();
    let with_copies = report(desk.run("corrigir t --com ad --json --copias"));
    let plain = report(desk.run("corrigir t --com ad --json"));
    assert_eq!((&plain["entregas"], plain.get("copias")), (&with_copies["entregas"], None));

    let (mut found, mut coincidences) = (HashSet::new(), HashSet::new());
    for pair in with_copies["copias"].as_array().unwrap() {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let [first, second] =
            [0, 1].map(|side| (text(&pair["questao"]), text(&pair["alunos"][side])));
        assert!((0.4..=1.0).contains(&pair["semelhanca"].as_f64().unwrap()), "{pair}");
        if authors[&first] != authors[&second] {
            coincidences
                .insert((first.0.clone(), BTreeSet::from([&authors[&first], &authors[&second]])));
        } else if authors[&second] == first.1 {
            found.insert(second);
        }
    }
    let copies = authors.iter().filter(|((_, student), author)| student != *author).count();
    let figure = format!("| {} of {copies} | {} |", found.len(), coincidences.len());
    assert!(100 * found.len() >= 95 * copies && coincidences.len() <= 1, "{figure}");
    assert!(read("docs/architecture.md").contains(&figure), "{figure}");
}

const GIVEN: &str = "função maior(entradas: a, b)\ninício\nse a > b então\nresultado ← a\nsenão\nresultado ← b\nfim se\nfim\nfunção distância(entradas: a, b)\ninício\nd ← a - b\nse d < 0 então\nd ← 0 - d\nfim se\nresultado ← d\nfim\n";
const ODD: &str = "leia x\nleia y\nv[1] ← x\nv[2] ← y\nm ← v[1] - 1\npara k ← 2 até 1 passo -1 faça\nse não (v[k] <= m) então\nm ← v[k] * 1\nfim se\npróximo k\nimprimaln '<b>O maiorzão é ', m";

#[test]
fn what_the_statement_supplies_and_what_is_short_say_nothing() {
    let renamed = ODD.replace("v[", "lista[").replace("leia x\n", "LEIA x // o primeiro\n\n");
    let desk = exercise(
        "comparacao = \"valores\"\n[entradas]\na = \"1..9\"\nb = \"1..9\"",
        &format!("{GIVEN}leia a, b\nimprimaln maior(a, b)"),
    )
    .with(
        "e/enunciado.md",
        format!("Mostre o maior de dois números. Pode usar:\n\n```\n{GIVEN}```\n"),
    )
    .with("t/ana.txt", format!("{GIVEN}início\nleia p\nleia q\nr ← maior(p, q)\nimprimaln r\nfim"))
    .with(
        "t/bia.txt",
        format!("{GIVEN}início\nleia n1\nleia n2\nm ← maior(n1, n2)\nimprimaln m\nfim"),
    )
    .with("t/caio.txt", ODD)
    .with("t/davi.txt", renamed)
    .with("t/eva.png", b"\x89PNG")
    .with("t/ivo.png", b"\x89PNG")
    .generated();
    let run = desk.run("corrigir t --com e --copias --html h").expect(1, &[]);
    insta::assert_snapshot!(run.stdout.split_once("Respostas parecidas").unwrap().1);
    assert!(
        desk.read("h").contains("<h3>caio e davi: 100%") && !desk.read("h").contains("<b>O maior")
    );
    desk.run("corrigir t/ana.txt --com e --copias")
        .expect(0, &["Não achei respostas mais parecidas"]);
}
