//! Checking in the editor, with the command's own verdicts and reports.

use serde_json::{Value as Json, json};

use super::NoAnswer;
use crate::check::{Case, CaseError, Expected, Mode, Report, Rules};
use crate::link::{SharedCase, SharedExercise};
use crate::program::Program;

impl From<CaseError> for NoAnswer {
    fn from(error: CaseError) -> Self {
        Self::Message(error.0)
    }
}

fn result(name: &str, report: &Report, hint: Option<&str>) -> Json {
    json!({ "name": name, "verdict": report.verdict().word(), "report": report.to_string(), "hint": hint })
}

pub(super) fn pasted(
    program: &Program,
    transcript: &str,
    mode: &str,
    words: Vec<String>,
) -> Result<Json, NoAnswer> {
    const NAME: &str = "execução colada";
    let rules = Rules { mode: Mode::named(mode)?, words, ..Rules::default() };
    Ok(json!([result(
        NAME,
        &program.check(&Case::from_transcript(NAME, transcript)?, &rules)?,
        None
    )]))
}

pub(super) fn exercise(program: &Program, exercise: SharedExercise) -> Result<Json, NoAnswer> {
    let rules = exercise.rules()?;
    exercise
        .cases
        .iter()
        .map(|case| {
            Ok(result(&case.name, &case.expected(&rules)?.judge(program)?, case.hint.as_deref()))
        })
        .collect()
}
