//! `peteqs link`.

use std::path::PathBuf;

use super::disk::Disk;
use super::{CommandResult, Failure, Status, console};
use crate::check::Form;
use crate::exercise::Exercise;
use crate::link::{Flags, Link, SharedCase, SharedExercise};
use crate::program::Options;

/// Longer links are cut by some e-mail and messaging programs.
const COMFORTABLE_LENGTH: usize = 8_000;

#[derive(clap::Args)]
pub(super) struct LinkArguments {
    /// A pasta do exercício
    #[arg(value_name = "PASTA")]
    folder: PathBuf,
    /// O endereço em que peteqs.html foi publicado
    #[arg(long, value_name = "URL")]
    base: String,
}

pub(super) fn execute(LinkArguments { folder, base }: &LinkArguments) -> CommandResult {
    let exercise = visible_part(Exercise::new(Disk::default().open_exercise(folder)?)?);
    let fragment = Link::Exercise(exercise).fragment().map_err(|why| Failure(why.into()))?;
    console::write(&format!(
        "{}#{fragment}\n",
        base.split('#').next().unwrap_or_default().trim().replace(' ', "%20")
    ))?;
    if fragment.len() > COMFORTABLE_LENGTH {
        console::warn(
            "o link é longo e pode ser cortado por e-mail ou mensagem. Publique-o numa página, ou oculte alguns casos.",
        );
    }
    Ok(Status::Success)
}

fn visible_part(
    Exercise { title, settings, statement, main, cases, .. }: Exercise,
) -> SharedExercise {
    let (hidden, visible): (Vec<_>, Vec<_>) =
        cases.into_iter().partition(|case| case.settings.is_hidden);
    let shared = visible.into_iter().map(|graded| {
        let case = graded.expected.case;
        let input = (case.form == Form::Pair)
            .then(|| case.typed.iter().map(|typed| format!("{}\n", typed.line)).collect());
        let transcript = if input.is_some() { case.text.clone() } else { case.to_transcript() };
        // A pair has no place for the draws that the solution made.
        let knows_draws = case.draws.is_some_and(|draws| input.is_none() || draws.is_empty());
        SharedCase {
            name: graded.name,
            transcript,
            input,
            knows_draws,
            needed_draws: case.needed_draws,
            hint: graded.settings.hint,
        }
    });
    let (rules, Options { strict, values_on_line, break_lines, max_steps }) =
        (settings.rules, settings.options);
    SharedExercise {
        title,
        statement,
        mode: rules.mode.name().to_owned(),
        words: rules.words,
        lines: rules.lines,
        tolerance: rules.tolerance,
        flags: Flags { strict, values_on_line, break_lines, max_steps },
        main: main.map(|main| main.text().to_owned()),
        cases: shared.collect(),
        hidden_cases: hidden.len(),
    }
}
