//! `peteqs link`.

use std::path::PathBuf;

use super::disk::Disk;
use super::{CommandResult, Failure, Status, console};
use crate::exercise::{Exercise, FEWEST_CASES, Task};
use crate::link::{Link, SharedExercise};
use crate::portuguese::count;
use crate::source::printable;

/// Longer links are cut by some e-mail and messaging programs.
const COMFORTABLE_LENGTH: usize = 8_000;

#[derive(clap::Args)]
pub(super) struct LinkArguments {
    /// A pasta ou o zip do exercício, ou de um trabalho, que tem um link por questão
    #[arg(value_name = "PASTA")]
    folder: PathBuf,
    /// O endereço em que peteqs.html foi publicado
    #[arg(long, value_name = "URL")]
    base: String,
}

pub(super) fn execute(LinkArguments { folder, base }: &LinkArguments) -> CommandResult {
    let assignment = Disk::default().open_assignment(folder)?.ready()?;
    let address = base.split('#').next().unwrap_or_default().trim().replace(' ', "%20");
    for question in assignment.questions {
        let lead = if assignment.is_listed {
            format!("{}: ", printable(&question.caption()))
        } else {
            String::new()
        };
        let warning = few_cases(&question.exercise);
        let link = Link::Exercise(Box::new(SharedExercise::of(question.exercise)));
        let fragment = link.fragment().map_err(|why| Failure(format!("{lead}{why}")))?;
        console::write(&format!("{lead}{address}#{fragment}\n"))?;
        if let Some(warning) = warning {
            console::warn(&format!("{lead}{warning}"));
        }
        if fragment.len() > COMFORTABLE_LENGTH {
            console::warn(&format!(
                "{lead}o link é longo e pode ser cortado por e-mail ou mensagem. Publique-o numa página, ou oculte alguns casos."
            ));
        }
    }
    Ok(Status::Success)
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
