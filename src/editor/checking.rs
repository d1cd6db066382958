//! Checking in the editor, with the command's own verdicts and reports.

use super::NoAnswer;
use super::protocol::{CaseCard, VerdictWord};
use crate::check::{Case, Mode, Report, Rules, Verdict};
use crate::link::SharedExercise;
use crate::program::Program;

pub(super) fn pasted(
    program: &Program,
    transcript: &str,
    mode: &str,
    words: Vec<String>,
) -> Result<CaseCard, NoAnswer> {
    const NAME: &str = "execução colada";
    let rules = Rules { mode: Mode::named(mode)?, words, ..Rules::default() };
    let report = program.check(&Case::from_transcript(NAME, transcript)?, &rules)?;
    Ok(card(NAME, &report, None))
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
        cards.push(card(&name, &breach, None));
    }
    Ok(cards)
}

fn card(name: &str, report: &Report, hint: Option<String>) -> CaseCard {
    let verdict = match report.verdict() {
        Verdict::Approved => VerdictWord::Aprovado,
        Verdict::Review => VerdictWord::Conferir,
        Verdict::Failed => VerdictWord::Reprovado,
    };
    CaseCard { name: name.to_owned(), verdict, report: report.to_string(), hint }
}
