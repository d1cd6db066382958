//! How often a repair is found. The rates are those in `docs/architecture.md`.

use std::collections::BTreeMap;

use peteqs::{Script, compile};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::support::*;
use crate::{answers, sections, slips};

/// One in so many of the slips is tried.
const STRIDE: usize = 7;

type Programs = Vec<(String, String)>;

/// Each failed program's name, and its repair if it has one. Every repair is graded again.
fn repairs(
    mut desk: Desk,
    exercise: &str,
    programs: &Programs,
) -> (Desk, BTreeMap<String, Option<String>>) {
    for (name, text) in programs {
        desk = desk.with(&format!("turma/{name}.peteqs"), text);
    }
    let run = desk.run(&format!("corrigir turma --com {exercise} --json --consertos"));
    let report: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let mut found = BTreeMap::new();
    for entry in report["entregas"].as_array().unwrap() {
        let (name, repair) =
            (entry["aluno"].as_str().unwrap(), entry["conserto"]["programa"].as_str());
        if entry["veredito"] == "reprovado" {
            found.insert(name.to_owned(), repair.map(str::to_owned));
            desk = repair
                .into_iter()
                .fold(desk, |desk, text| desk.with(&format!("novas/{name}.peteqs"), text));
        }
    }
    if found.values().any(Option::is_some) {
        desk.run(&format!("corrigir novas --com {exercise}")).expect(0, &[]);
    }
    (desk, found)
}

/// Each exercise of `tests/verdicts`, as `e`, with its answers that are due this verdict.
fn exercises(verdict: &str) -> impl Iterator<Item = (Desk, Programs)> {
    files_in("tests/verdicts", "txt").into_iter().map(move |path| {
        let (file, mut desk, mut programs) = (read(&path), Desk::new(), Vec::new());
        for (heading, text) in sections::of(&file) {
            match sections::verdict_of(heading) {
                None => desk = desk.with(&format!("e/{heading}"), text),
                Some(due) if due == verdict => programs.push((heading.replace('/', "-"), text)),
                Some(_) => {}
            }
        }
        (desk.generated(), programs)
    })
}

fn is_written_answer(desk: &Desk) -> bool {
    desk.read("e/exercicio.toml").contains("escrita")
}

fn assert_documented(what: &str, found: &[bool], least_percent: usize) {
    let repaired = found.iter().filter(|&&is_found| is_found).count();
    let row = format!("| {what} | {} | {repaired} |", found.len());
    assert!(100 * repaired >= least_percent * found.len(), "{row}");
    assert!(read("docs/architecture.md").contains(&row), "the docs should say: {row}");
}

#[test]
fn most_wrong_games_get_a_repair() {
    let mut found = Vec::new();
    for name in ["bolinhas", "dados", "media", "velha"] {
        let exercise = root().join("programs/exercicios").join(name);
        let (_, repairs) = repairs(Desk::new(), exercise.to_str().unwrap(), &answers::wrong(name));
        found.extend(repairs.values().map(Option::is_some));
    }
    assert_documented("Wrong answers to the bundled exercises, in `tests/answers`", &found, 75);
}

#[test]
fn most_wrong_answers_get_a_repair() {
    let mut found = Vec::new();
    for (desk, wrong) in exercises("reprovado") {
        if !wrong.is_empty() && !is_written_answer(&desk) {
            found.extend(repairs(desk, "e", &wrong).1.values().map(Option::is_some));
        }
    }
    assert_documented("Wrong programs in `tests/verdicts`", &found, 75);
}

/// All that a program prints on the inputs of the exercise's cases.
fn behaviour(desk: &Desk, text: &str) -> Option<Vec<String>> {
    let program = compile("p", text, &step_limited(1_000_000)).ok()?;
    let output = |path| {
        let case = read(path);
        let typed = case.split("{{").skip(1).filter_map(|rest| rest.split("}}").next());
        program.run(&Script::typing(typed.filter(|line| !line.starts_with('#')))).output
    };
    Some(files_in(desk.path("e/casos").to_str().unwrap(), "txt").into_iter().map(output).collect())
}

#[test]
fn a_program_with_one_slip_of_syntax_gets_its_behaviour_back() {
    let (mut random, mut restored) = (ChaCha8Rng::seed_from_u64(2026), Vec::new());
    for (desk, right) in exercises("aprovado") {
        if is_written_answer(&desk)
            || desk.path("e/teste.peteqs").exists()
            || desk.path("e/min.peteqs").exists()
        {
            continue;
        }
        let (mut broken, mut originals) = (Programs::new(), BTreeMap::new());
        for (number, (_, text)) in right.iter().enumerate() {
            // Without indentation, only the runs can tell where a closer goes.
            let lines = text.lines().map(|line| if number % 2 == 0 { line } else { line.trim() });
            let lines: Vec<&str> = lines.collect();
            for slip in slips::of(&lines, &mut random).into_iter().skip(number).step_by(STRIDE) {
                let name = format!("{}{}", slip.kind, broken.len());
                originals.insert(name.clone(), (text, slip.new_text.clone()));
                broken.push((name, slip.made_in(&lines)));
            }
        }
        if broken.is_empty() {
            continue;
        }
        let (desk, repairs) = repairs(desk, "e", &broken);
        for (name, repair) in repairs {
            let (original, slip) = &originals[&name];
            let is_same = |text: &String| behaviour(&desk, text) == behaviour(&desk, original);
            restored.push(repair.as_ref().is_some_and(is_same));
            if restored.last() == Some(&false) {
                let new_lines = repair.iter().flat_map(|text| text.lines());
                let differing: Vec<&str> =
                    new_lines.filter(|line| !original.contains(line.trim())).collect();
                println!("{name}: {:?} gave {:?}", slip.trim(), repair.as_ref().map(|_| differing));
            }
        }
    }
    assert_documented("Right ones of those, each with one seeded slip of syntax", &restored, 95);
}
