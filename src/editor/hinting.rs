//! Hints in the editor, which has only the cases that the student can see.

use super::NoAnswer;
use super::checking::{in_sample, sample};
use super::protocol::{Document, HintCard, HintGoal};
use crate::check::{Exam, Expected, Report, Verdict};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Settings, Trial};
use crate::repair::{Hint, Repair, RepairFinder};

/// None if nothing fails.
pub(super) fn hints(document: &Document, goal: HintGoal) -> Result<Vec<HintCard>, NoAnswer> {
    let mut settings = Settings { options: document.flags.into(), ..Settings::empty("") };
    let (exam, statement) = match goal {
        HintGoal::Sample { transcript, mode, words } => {
            let (case, rules) = sample(&transcript, &mode, words)?;
            let exam = Exam::new(vec![Expected::new(case, &rules)], &rules);
            exam.require_something_to_compare().map_err(in_sample)?;
            (exam, String::new())
        }
        HintGoal::Exercise { exercise } => {
            settings.requirements = exercise.requirements();
            settings.shows_repair = exercise.shows_repair;
            (exercise.exam()?, exercise.statement)
        }
    };
    settings.rules = exam.rules().clone();
    let (trial, teachers) = (Trial::of_transcripts(exam), document.teachers());
    let seek = || {
        RepairFinder::new(&trial, &settings, &teachers, &statement, |_| false)
            .repair(&document.source().ok()?)
    };
    let compiled = document.compile();
    let compiles = compiled.is_ok();
    let (first, repair) = match compiled {
        Err(problems) => (about_error(&problems), seek().filter(|_| trial.stored.len() > 0)),
        Ok(program) => {
            let assessment = trial.assess(&program, &settings)?;
            let reports: Vec<Report> = assessment
                .stored
                .into_iter()
                .chain(assessment.extra.into_iter().map(|(_, report)| report))
                .collect();
            let repair = if reports.iter().any(|report| report.verdict() == Verdict::Failed) {
                seek()
            } else {
                None
            };
            (about_failure(&reports, repair.as_ref()), repair)
        }
    };
    let Some(first) = first else { return Ok(Vec::new()) };
    let later = repair
        .as_ref()
        .map_or_else(|| vec![Hint::of_no_repair(compiles)], |repair| repair.hints(&settings));
    let card = |Hint { text, details, line, diff }| {
        let repaired =
            repair.as_ref().filter(|_| !diff.is_empty()).map(|repair| repair.repaired.clone());
        HintCard { text, details, line, repaired }
    };
    Ok(std::iter::once(first).chain(later).map(card).collect())
}

fn about_error(problems: &[Diagnostic]) -> Option<Hint> {
    let error = problems.iter().find(|problem| problem.is_error())?;
    Some(Hint { details: error.in_brief(), ..Hint::saying(format!("{}.", error.message())) })
}

/// The failure with the least to read, of those that the repair bears on.
fn about_failure(reports: &[Report], repair: Option<&Repair>) -> Option<Hint> {
    let is_untouched =
        |case: usize| repair.is_some_and(|repair| repair.untouched_cases.contains(&case));
    let failed =
        reports.iter().enumerate().filter(|(_, report)| report.verdict() == Verdict::Failed);
    let (_, report) = failed.min_by_key(|&(case, report)| {
        (report.failure.is_none(), is_untouched(case), report.inputs().concat().len())
    })?;
    Some(Hint { details: report.in_brief(), ..Hint::saying(format!("{}.", report.reason())) })
}
