//! The link that a teacher makes for an exercise.

use serde::Serialize;

use super::{Link, SharedExercise};
use crate::exercise::{Exercise, FEWEST_CASES, Question, Task};
use crate::portuguese::count;

/// Longer links are cut by some e-mail and messaging programs.
const COMFORTABLE_LENGTH: usize = 8_000;
const TOO_LONG: &str = "o link é longo e pode ser cortado por e-mail ou mensagem. Publique-o numa página, ou oculte alguns casos.";

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExerciseLink {
    pub fragment: String,
    /// What the teacher should know before sending it.
    pub warnings: Vec<String>,
}

impl ExerciseLink {
    /// `assignment` is the title of the one that lists the question, if any does.
    pub fn of(question: Question, assignment: Option<&str>) -> Result<Self, &'static str> {
        let title = assignment.map(|assignment| format!("{assignment}: {}", question.name));
        let mut exercise = question.exercise;
        exercise.title = exercise.settings.title.clone().or(title).unwrap_or(exercise.title);
        let mut warnings = Vec::from_iter(few_cases(&exercise));
        let fragment = Link::Exercise(Box::new(SharedExercise::of(exercise))).fragment()?;
        if fragment.len() > COMFORTABLE_LENGTH {
            warnings.push(TOO_LONG.to_owned());
        }
        Ok(Self { fragment, warnings })
    }
}

/// The editor has only the link's cases to go on, where the command also has the pool.
fn few_cases(exercise: &Exercise) -> Option<String> {
    let Task::Program(trial) = &exercise.task else {
        return Some(
            "a resposta desta questão não é um programa, e o link só leva o enunciado.".to_owned(),
        );
    };
    let visible = exercise.cases.iter().filter(|case| !case.settings.is_hidden).count();
    if visible >= FEWEST_CASES || trial.has_every_run(visible) {
        return None;
    }
    Some(format!(
        "o link leva só {}, e com poucos casos o editor pode aprovar um programa errado. Crie mais com `peteqs gerar` ou `peteqs gravar`.",
        count(visible, "caso", "casos")
    ))
}
