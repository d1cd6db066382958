//! `peteqs link`.

use std::path::PathBuf;

use super::destination::ResultFile;
use super::disk::Disk;
use super::{CommandResult, Failure, Status, console, wildcards};
use crate::link::ExerciseLink;
use crate::source::printable;

#[derive(clap::Args)]
pub(super) struct LinkArguments {
    /// A pasta ou o zip do exercício, ou de um trabalho, que tem um link por questão
    #[arg(value_name = "PASTA", value_parser = wildcards::single())]
    folder: PathBuf,
    /// O endereço em que peteqs.html foi publicado
    #[arg(long, value_name = "URL")]
    base: String,
    #[command(flatten)]
    saida: ResultFile,
}

pub(super) fn execute(LinkArguments { folder, base, saida }: &LinkArguments) -> CommandResult {
    let disk = Disk::default();
    let assignment = disk.open_assignment(folder)?.ready()?;
    saida.check(&disk.take_inputs())?;
    let address = base.split('#').next().unwrap_or_default().trim().replace(' ', "%20");
    if address.contains("/mod/resource/view.php") {
        console::warn(
            "o Moodle pode mostrar o editor numa moldura, que perde o exercício. Nas configurações do arquivo, mude Exibir para Abrir, ou use o endereço que tem pluginfile.php.",
        );
    }
    let title = Some(assignment.title.as_str()).filter(|_| assignment.is_listed);
    let mut links = String::new();
    let made = assignment.questions.into_iter().try_for_each(|question| {
        let lead = if assignment.is_listed {
            format!("{}: ", printable(&question.caption()))
        } else {
            String::new()
        };
        let ExerciseLink { fragment, warnings } =
            ExerciseLink::of(question, title).map_err(|why| Failure(format!("{lead}{why}")))?;
        links += &format!("{lead}{address}#{fragment}\n");
        warnings.iter().for_each(|warning| console::warn(&format!("{lead}{warning}")));
        Ok(())
    });
    // The links before a question that has none are still of use.
    if !links.is_empty() {
        saida.write(&links)?;
    }
    made.map(|()| Status::Success)
}
