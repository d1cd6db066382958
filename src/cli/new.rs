//! `peteqs novo`.

use std::fs;
use std::path::{Path, PathBuf};

use super::arguments::count_up_to;
use super::disk::Disk;
use super::{CommandResult, Failure, Status, console, disk, generate};
use crate::examples;
use crate::exercise::{ASSIGNMENT_SETTINGS, ExerciseFolder, MOST_QUESTIONS};
use crate::files::{self, Files};
use crate::portuguese::count;
use crate::shell::CommandLine;

#[derive(clap::Args)]
pub(super) struct NewArguments {
    /// A pasta a criar
    #[arg(value_name = "PASTA")]
    folder: PathBuf,
    /// Cria um trabalho com N questões, em vez de um exercício só
    #[arg(long, aliases = ["questões", "questions"], value_name = "N", value_parser = question_count, allow_negative_numbers = true)]
    questoes: Option<usize>,
}

fn question_count(text: &str) -> Result<usize, String> {
    count_up_to(MOST_QUESTIONS, text)
}

pub(super) fn execute(NewArguments { folder, questoes }: &NewArguments) -> CommandResult {
    let name = files::shown(folder);
    if folder.exists() && !(folder.is_dir() && Disk::default().entries(folder)?.is_empty()) {
        return Err(Failure(format!(
            "`{name}` já existe e não é uma pasta vazia. Escolha outro nome."
        )));
    }
    let generate = CommandLine::of(["gerar", &name]);
    let Some(questions) = *questoes else {
        write_exercise(folder, console::save)?;
        console::say(&format!(
            "\nTroque o enunciado, o gabarito e casos/exemplo.txt pelos seus, ajuste exercicio.toml e depois use:\n  {generate}\n"
        ));
        return Ok(Status::Success);
    };
    for number in 1..=questions {
        write_exercise(&folder.join(format!("q{number}")), disk::replace)?;
    }
    console::save(&folder.join(ASSIGNMENT_SETTINGS), listing(folder, questions).as_bytes())?;
    console::say(&format!(
        "\nCada questão começa como o mesmo exercício de exemplo. Em cada pasta, troque o enunciado, o gabarito e casos/exemplo.txt\npelos seus e ajuste exercicio.toml. Dê o valor de cada uma em {ASSIGNMENT_SETTINGS}, e depois use:\n  {generate}\n"
    ));
    Ok(Status::Success)
}

fn write_exercise(
    folder: &Path,
    save: fn(&Path, &[u8]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    fs::create_dir_all(folder.join("casos"))
        .map_err(|error| disk::cannot("criar", folder, &error))?;
    for &(file, text) in examples::FIRST_EXERCISE {
        save(&folder.join(file), text.as_bytes())?;
    }
    let disk = Disk::default();
    let exercise = ExerciseFolder::open(&disk, folder)?;
    let generated = exercise.generate(None)?;
    generate::save(&disk, &exercise.cases, &generated)?;
    let cases = count(generated.transcripts.len(), "caso", "casos");
    console::say(&format!("Gerei {cases} em {}.\n", files::shown(&exercise.cases)));
    Ok(())
}

/// The questions share ten points as evenly as whole numbers allow.
fn listing(folder: &Path, questions: usize) -> String {
    let title = files::name_of(folder).replace(|c: char| c.is_control() || "\"\\".contains(c), " ");
    let mut text = format!("formato = 1\ntitulo = \"{title}\"\n");
    for number in 1..=questions {
        let worth = ((10 + number - 1) / questions).max(1);
        text += &format!("\n[[questoes]]\npasta = \"q{number}\"\nvalor = {worth}\n");
    }
    text
}
