//! `peteqs gerar`.

use std::fs;
use std::path::{Path, PathBuf};

use super::{CommandResult, Failure, Status, console, disk};
use crate::exercise::ExerciseFolder;
use crate::exercise::generate::{Generated, generate};
use crate::files;
use crate::portuguese::count;
use crate::source::printable;

const ITEMS_SHOWN: usize = 60;

#[derive(clap::Args)]
pub(super) struct GenerateArguments {
    /// A pasta do exercício
    #[arg(value_name = "PASTA")]
    folder: PathBuf,
}

fn is_generated(stem: &str) -> bool {
    stem.strip_prefix("gerado-")
        .is_some_and(|number| number.len() == 2 && number.bytes().all(|c| c.is_ascii_digit()))
}

pub(super) fn execute(arguments: &GenerateArguments) -> CommandResult {
    let mut folder = ExerciseFolder::open(&arguments.folder)?;
    let no_solution = || {
        Failure(format!(
            "`{}` não tem um gabarito.peteqs. Para criar um exercício, use `peteqs novo`.",
            files::shown(&arguments.folder)
        ))
    };
    let solution = folder.compile_solution()?.ok_or_else(no_solution)?;
    let own_cases = folder.read_cases(|name| !is_generated(name))?;
    let is_hidden = |name: &str| {
        folder.settings.cases.iter().any(|(key, case)| key.value == name && case.is_hidden)
    };
    let visible =
        own_cases.iter().filter(|(name, _)| !is_hidden(name)).map(|(_, case)| case.text.as_str());
    let told: String = visible.chain([folder.statement.as_str()]).collect();

    let generated = generate(&solution, &folder.settings, &told)?;
    save(&folder.cases, &generated.transcripts)?;
    console::write(&summary(&generated, &folder.cases))?;
    generated.warnings.iter().for_each(|warning| console::warn(warning));
    // Grading would stop at this, so the teacher had better hear of it now.
    if let Err(failure) = folder.into_exercise() {
        console::warn_at_length(&failure.0);
    }
    Ok(Status::Success)
}

/// Writes the new cases, and only then removes generated ones that are left over.
fn save(folder: &Path, transcripts: &[String]) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| disk::cannot("criar", folder, &error))?;
    let paths: Vec<PathBuf> = (1..=transcripts.len())
        .map(|number| folder.join(format!("gerado-{number:02}.txt")))
        .collect();
    paths
        .iter()
        .zip(transcripts)
        .try_for_each(|(path, transcript)| disk::replace(path, transcript.as_bytes()))?;
    let is_stale = |path: &PathBuf| {
        files::name_of(path).strip_suffix(".txt").is_some_and(is_generated) && !paths.contains(path)
    };
    disk::entries(folder)?.into_iter().filter(is_stale).try_for_each(|path| {
        fs::remove_file(&path).map_err(|error| disk::cannot("apagar", &path, &error))
    })
}

fn summary(generated: &Generated, folder: &Path) -> String {
    let section = |title: &str, items: &[String]| {
        let lines: String =
            items.iter().take(ITEMS_SHOWN).map(|item| format!("  {}\n", printable(item))).collect();
        let more = if items.len() > ITEMS_SHOWN {
            format!("  e mais {}\n", items.len() - ITEMS_SHOWN)
        } else {
            String::new()
        };
        if items.is_empty() { String::new() } else { format!("{title}\n{lines}{more}") }
    };
    let cases = count(generated.transcripts.len(), "caso gravado", "casos gravados");
    let reach = match section(
        "O que os casos não alcançam (pode ser impossível, ou pedir faixas maiores em [entradas]):",
        &generated.unreached,
    ) {
        unreached if unreached.is_empty() => {
            "Os casos passam por todos os comandos e por todas as fronteiras das comparações.\n"
                .to_owned()
        }
        unreached => unreached,
    };
    let (planted, exposed) = (generated.planted, generated.planted - generated.survivors.len());
    let survivors = section(
        "Passam despercebidos (podem não mudar nada do que é comparado):",
        &generated.survivors,
    );
    format!(
        "{cases} em {}.\n\n{reach}\nErros plantados no gabarito: {planted}. Os casos pegam {exposed}.\n{survivors}",
        files::shown(folder)
    )
}
