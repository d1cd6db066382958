//! Checking in the editor, with the command's own verdicts and reports.

use super::NoAnswer;
use super::protocol::{CaseCard, PageScript, VerdictWord};
use crate::check::{Case, Mode, Report, Rules, Verdict, checking_options};
use crate::link::SharedExercise;
use crate::program::{Program, Script};

pub(super) fn pasted(
    program: &Program,
    transcript: &str,
    mode: &str,
    words: Vec<String>,
) -> Result<CaseCard, NoAnswer> {
    const NAME: &str = "execução colada";
    let rules = Rules { mode: Mode::named(mode)?, words, ..Rules::default() };
    if transcript.trim().is_empty() {
        return Err("falta colar o exemplo de execução do enunciado.".into());
    }
    let checked =
        Case::from_transcript(NAME, transcript).and_then(|case| program.check(&case, &rules));
    let report = checked.map_err(|error| {
        NoAnswer::Message(error.0.replacen(&format!("{NAME}:"), "no exemplo, linha ", 1))
    })?;
    let mut card = card(NAME, &report, None);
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
    let verdict = match report.verdict() {
        Verdict::Approved => VerdictWord::Aprovado,
        Verdict::Review => VerdictWord::Conferir,
        Verdict::Failed => VerdictWord::Reprovado,
    };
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
