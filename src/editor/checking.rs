//! Checking in the editor, with the command's own verdicts and reports.

use super::NoAnswer;
use super::protocol::{CaseCard, PageScript};
use crate::check::{Case, CaseError, Mode, Report, Rules, Verdict, checking_options};
use crate::link::SharedExercise;
use crate::program::{Program, Script};

const SAMPLE: &str = "execução colada";

/// A pasted run, and how it is to be compared.
pub(super) fn sample(
    transcript: &str,
    mode: &str,
    words: Vec<String>,
) -> Result<(Case, Rules), NoAnswer> {
    let rules = Rules { mode: Mode::named(mode)?, words, ..Rules::default() };
    if transcript.trim().is_empty() {
        return Err("falta colar o exemplo de execução do enunciado.".into());
    }
    Ok((Case::from_transcript(SAMPLE, transcript).map_err(in_sample)?, rules))
}

pub(super) fn in_sample(error: CaseError) -> NoAnswer {
    NoAnswer::Message(error.0.replacen(&format!("{SAMPLE}:"), "no exemplo, linha ", 1))
}

pub(super) fn pasted(
    program: &Program,
    (case, rules): (Case, Rules),
) -> Result<CaseCard, NoAnswer> {
    let report = program.check(&case, &rules).map_err(in_sample)?;
    let mut card = card(SAMPLE, &report, None);
    if let (Verdict::Approved, Some(script)) = (report.verdict(), &card.script) {
        card.untested_lines = untested_lines(program, script);
    }
    Ok(card)
}

pub(super) fn exercise(
    program: &Program,
    exercise: &SharedExercise,
) -> Result<Vec<CaseCard>, NoAnswer> {
    if exercise.cases.is_empty() {
        return Err(
            "este link não traz casos de teste; a resposta só é conferida na correção.".into()
        );
    }
    let exam = exercise.exam()?;
    let sitting = exam.sit(program)?;
    let reports: Vec<Report> = (0..exam.len()).map(|case| sitting.report(case)).collect();
    let mut cards = Vec::new();
    for (case, report) in exercise.cases.iter().zip(&reports) {
        cards.push(card(&case.name, report, case.hint.clone()));
    }
    for (name, breach) in exercise.requirements().breaches(program, &reports) {
        cards.push(CaseCard { script: None, ..card(&name, &breach, None) });
    }
    Ok(cards)
}

fn card(name: &str, report: &Report, hint: Option<String>) -> CaseCard {
    let verdict = report.verdict().into();
    let script =
        PageScript { input: report.inputs().to_vec(), seed: 0, draws: report.draws().to_vec() };
    let (name, report) = (name.to_owned(), report.to_string());
    CaseCard { name, verdict, report, hint, script: Some(script), untested_lines: Vec::new() }
}

fn untested_lines(program: &Program, script: &PageScript) -> Vec<usize> {
    let tree = &program.tree;
    let script = Script { draws: Some(script.draws.clone()), ..Script::typing(&script.input) };
    let run = program.lines_run(&script, &checking_options(program));
    let all = tree.all_statements().into_iter().flat_map(|statement| tree.lines_of(statement));
    let untested = all.filter(|line| !run.contains(line));
    let mut numbers: Vec<usize> =
        untested.map(|line| program.sources.line_number(tree.span_of_line(line))).collect();
    numbers.sort_unstable();
    numbers
}
