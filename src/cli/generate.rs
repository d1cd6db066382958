//! `peteqs gerar`.

use std::fs;
use std::path::{Path, PathBuf};

use super::arguments::count_up_to;
use super::disk::{self, Disk};
use super::{CommandResult, Failure, Status, console, wildcards};
use crate::exercise::{AnswerKind, Exercise, ExerciseFolder, Generated, MOST_CASES, is_generated};
use crate::files::{self, Files};
use crate::portuguese::count;
use crate::source::printable;

const ITEMS_SHOWN: usize = 60;

#[derive(clap::Args)]
pub(super) struct GenerateArguments {
    /// A pasta do exercício ou do trabalho
    #[arg(value_name = "PASTA", value_parser = wildcards::single())]
    folder: PathBuf,
    /// Quantos casos gravar; sem esta opção, os necessários, e pelo menos 12
    #[arg(long, alias = "cases", value_name = "N", value_parser = case_count, allow_negative_numbers = true)]
    casos: Option<usize>,
}

fn case_count(text: &str) -> Result<usize, String> {
    count_up_to(MOST_CASES, text)
}

pub(super) fn execute(arguments: &GenerateArguments) -> CommandResult {
    if disk::is_zip(&arguments.folder) {
        return Err(Failure(format!(
            "`{}` é um zip, e os casos são gravados numa pasta. Descompacte-o antes.",
            files::shown(&arguments.folder)
        )));
    }
    let disk = Disk::default();
    let assignment = disk.open_assignment(&arguments.folder)?;
    for (at, question) in assignment.questions.into_iter().enumerate() {
        if assignment.is_listed {
            console::write(&format!("{}{}\n", if at > 0 { "\n" } else { "" }, question.banner()))?;
        }
        write_cases(&disk, question.exercise, arguments.casos)?;
    }
    Ok(Status::Success)
}

fn write_cases(disk: &Disk, folder: ExerciseFolder, wanted: Option<usize>) -> Result<(), Failure> {
    if folder.settings.kind != AnswerKind::Program {
        Exercise::new(folder)?;
        return console::write(
            "A resposta desta questão não é um programa, e não precisa de casos.\n",
        );
    }
    let generated = folder.generate(wanted)?;
    save(disk, &folder.cases, &generated)?;
    console::write(&summary(&generated, &folder.cases))?;
    if wanted.is_some_and(|asked| asked > generated.transcripts.len()) {
        console::warn(
            "não achei mais execuções diferentes do que essas. Para ter outras, aumente as faixas em [entradas].",
        );
    }
    for warning in &generated.warnings {
        console::warn(warning);
    }
    // Grading would stop at this, so the teacher had better hear of it now.
    if let Err(failure) = Exercise::new(folder) {
        console::warn_at_length(&failure.0);
    }
    Ok(())
}

/// Writes the new cases, and only then removes generated ones that are left over.
pub(super) fn save(disk: &Disk, folder: &Path, generated: &Generated) -> Result<(), Failure> {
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
    let Generated { transcripts, results, unreached, planted, survivors, .. } = generated;
    let cases = count(transcripts.len(), "caso gravado", "casos gravados");
    let mut text = format!("{cases} em {}.\n\n", files::shown(folder));
    if let Some(listed) = results {
        text += "Resultados que serão comparados (para tirar algum, use `ignorar`):\n";
        text += &indented_list(&listed.results);
        if !listed.asides.is_empty() {
            text += "Não são resultados:\n";
            text += &indented_list(&listed.asides);
        }
        text.push('\n');
    }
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
