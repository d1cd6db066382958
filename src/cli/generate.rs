//! `peteqs gerar`.

use std::fs;
use std::path::{Path, PathBuf};

use super::disk::{self, Disk};
use super::{CommandResult, Failure, Status, console};
use crate::exercise::{Exercise, Generated, is_generated};
use crate::files::{self, Files};
use crate::portuguese::count;
use crate::source::printable;

const ITEMS_SHOWN: usize = 60;

#[derive(clap::Args)]
pub(super) struct GenerateArguments {
    /// A pasta do exercício
    #[arg(value_name = "PASTA")]
    folder: PathBuf,
}

pub(super) fn execute(arguments: &GenerateArguments) -> CommandResult {
    let disk = Disk::default();
    let folder = disk.open_exercise(&arguments.folder)?;
    let generated = folder.generate()?;
    save(&disk, &folder.cases, &generated)?;
    console::write(&summary(&generated, &folder.cases))?;
    for warning in &generated.warnings {
        console::warn(warning);
    }
    // Grading would stop at this, so the teacher had better hear of it now.
    if let Err(failure) = Exercise::new(folder) {
        console::warn_at_length(&failure.0);
    }
    Ok(Status::Success)
}

/// Writes the new cases, and only then removes generated ones that are left over.
fn save(disk: &Disk, folder: &Path, generated: &Generated) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| disk::cannot("criar", folder, &error))?;
    let mut written = Vec::new();
    for (name, transcript) in generated.files() {
        disk::replace(&folder.join(&name), transcript.as_bytes())?;
        written.push(name);
    }
    for path in disk.entries(folder)? {
        let name = files::name_of(&path);
        if name.strip_suffix(".txt").is_some_and(is_generated) && !written.contains(&name) {
            fs::remove_file(&path).map_err(|error| disk::cannot("apagar", &path, &error))?;
        }
    }
    Ok(())
}

fn summary(generated: &Generated, folder: &Path) -> String {
    let Generated { transcripts, unreached, planted, survivors, .. } = generated;
    let cases = count(transcripts.len(), "caso gravado", "casos gravados");
    let mut text = format!("{cases} em {}.\n\n", files::shown(folder));
    if unreached.is_empty() {
        text +=
            "Os casos passam por todos os comandos e por todas as fronteiras das comparações.\n";
    } else {
        text += "O que os casos não alcançam (pode ser impossível, ou pedir faixas maiores em [entradas]):\n";
        text += &indented_list(unreached);
    }
    let exposed = planted - survivors.len();
    text += &format!("\nErros plantados no gabarito: {planted}. Os casos pegam {exposed}.\n");
    if !survivors.is_empty() {
        text += "Passam despercebidos (podem não mudar nada do que é comparado):\n";
        text += &indented_list(survivors);
    }
    text
}

fn indented_list(items: &[String]) -> String {
    let mut text = String::new();
    for item in items.iter().take(ITEMS_SHOWN) {
        text += &format!("  {}\n", printable(item));
    }
    if items.len() > ITEMS_SHOWN {
        text += &format!("  e mais {}\n", items.len() - ITEMS_SHOWN);
    }
    text
}
