//! What it costs to look for each wrong answer's repair.

use std::fs;
use std::path::Path;

use crate::measure::{PETEQS, in_project, measure, write};
use crate::{answers, sections};

struct Timing {
    /// With `--consertos`, less the time without it.
    search: f64,
    grading: f64,
    is_repaired: bool,
}

pub fn report() {
    let (folder, mut timings) = (tempfile::tempdir().expect("a temporary folder"), Vec::new());
    let answer = folder.path().join("resposta.peteqs");
    for game in ["bolinhas", "dados", "media", "velha"] {
        // `novo`'s exercise gives credit, and so would search in both runs.
        let exercise = if game == "media" { "tests/data/v1" } else { "programs/exercicios" };
        for (_, text) in answers::wrong(game) {
            write(&answer, &text);
            timings.extend(time(&answer, &in_project(exercise).join(game)));
        }
    }
    for (number, entry) in
        fs::read_dir(in_project("tests/verdicts")).expect("the exercises").enumerate()
    {
        let file = fs::read_to_string(entry.expect("an exercise").path()).expect("an exercise");
        let (all, exercise) = (sections::of(&file), folder.path().join(number.to_string()));
        for (name, text) in all.iter().filter(|(name, _)| sections::verdict_of(name).is_none()) {
            write(&exercise.join(name), text);
        }
        measure(1, &[&PETEQS, &"gerar", &exercise]);
        for (_, text) in
            all.iter().filter(|(name, _)| sections::verdict_of(name) == Some("reprovado"))
        {
            write(&answer, text);
            timings.extend(time(&answer, &exercise));
        }
    }

    timings.sort_by(|a, b| a.search.total_cmp(&b.search));
    println!(
        "| Answers | Count | Median, s | Slowest, s | Time / grading without it |\n|---|--:|--:|--:|--:|"
    );
    for (name, outcome) in
        [("All", None), ("Repaired", Some(true)), ("With no repair", Some(false))]
    {
        let own: Vec<&Timing> =
            timings.iter().filter(|own| outcome.is_none_or(|is| is == own.is_repaired)).collect();
        let total = |part: fn(&Timing) -> f64| own.iter().map(|timing| part(timing)).sum::<f64>();
        let (median, slowest) = (own[own.len() / 2].search, own[own.len() - 1].search);
        let ratio = 1.0 + total(|own| own.search) / total(|own| own.grading);
        println!("| {name} | {} | {median:.2} | {slowest:.2} | {ratio:.1} |", own.len());
    }
}

/// Nothing unless the answer fails.
fn time(answer: &Path, exercise: &Path) -> Option<Timing> {
    let plain = measure(1, &[&PETEQS, &"corrigir", &answer, &"--com", &exercise]);
    let searched =
        measure(1, &[&PETEQS, &"corrigir", &answer, &"--com", &exercise, &"--consertos"]);
    let report = String::from_utf8_lossy(&searched.stdout);
    report.contains("Resultado: reprovado").then(|| Timing {
        search: (searched.seconds - plain.seconds).max(0.0),
        grading: plain.seconds,
        is_repaired: report.contains("\nConserto ("),
    })
}
