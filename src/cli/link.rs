//! `peteqs link`.

use std::path::PathBuf;

use super::disk::Disk;
use super::{CommandResult, Failure, Status, console};
use crate::exercise::Exercise;
use crate::link::{Link, SharedExercise};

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
    let exercise = Exercise::new(Disk::default().open_exercise(folder)?)?;
    let link = Link::Exercise(SharedExercise::of(exercise));
    let fragment = link.fragment().map_err(|why| Failure(why.into()))?;
    let address = base.split('#').next().unwrap_or_default().trim().replace(' ', "%20");
    console::write(&format!("{address}#{fragment}\n"))?;
    if fragment.len() > COMFORTABLE_LENGTH {
        console::warn(
            "o link é longo e pode ser cortado por e-mail ou mensagem. Publique-o numa página, ou oculte alguns casos.",
        );
    }
    Ok(Status::Success)
}
