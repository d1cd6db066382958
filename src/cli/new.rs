//! `peteqs novo`.

use std::fs;
use std::path::PathBuf;

use super::disk::Disk;
use super::{CommandResult, Failure, Status, console, disk, generate};
use crate::files::{self, Files};
use crate::portuguese::count;

const FILES: [(&str, &str); 4] = [
    ("exercicio.toml", include_str!("../../programs/exercicios/media/exercicio.toml")),
    ("enunciado.md", include_str!("../../programs/exercicios/media/enunciado.md")),
    ("gabarito.peteqs", include_str!("../../programs/exercicios/media/gabarito.peteqs")),
    ("casos/exemplo.txt", include_str!("../../programs/exercicios/media/casos/exemplo.txt")),
];

#[derive(clap::Args)]
pub(super) struct NewArguments {
    /// A pasta a criar
    #[arg(value_name = "PASTA")]
    folder: PathBuf,
}

pub(super) fn execute(NewArguments { folder }: &NewArguments) -> CommandResult {
    let name = files::shown(folder);
    if folder.exists() && !(folder.is_dir() && Disk::default().entries(folder)?.is_empty()) {
        return Err(Failure(format!(
            "`{name}` já existe e não é uma pasta vazia. Escolha outro nome."
        )));
    }
    fs::create_dir_all(folder.join("casos"))
        .map_err(|error| disk::cannot("criar", folder, &error))?;
    for (file, text) in FILES {
        console::save(&folder.join(file), text.as_bytes())?;
    }
    let disk = Disk::default();
    let exercise = disk.open_exercise(folder)?;
    let generated = exercise.generate(None)?;
    generate::save(&disk, &exercise.cases, &generated)?;
    let cases = count(generated.transcripts.len(), "caso", "casos");
    console::say(&format!("Gerei {cases} em {}.\n", files::shown(&exercise.cases)));
    console::say(&format!(
        "\nTroque o enunciado, o gabarito e casos/exemplo.txt pelos seus, ajuste exercicio.toml e depois use:\n  peteqs gerar {name}\n"
    ));
    Ok(Status::Success)
}
