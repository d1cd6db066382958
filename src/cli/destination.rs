//! Makes sure, before any work is done, that an output can be written and that nothing is lost by it.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Failure, console, disk};
use crate::classroom::has_answers_extension;
use crate::classroom::own_reports::{self, ReportKind};
use crate::files::{name_of, read_all, shown};
use crate::limits::SOURCE_BYTES;

// PowerShell 5's `>` garbles UTF-8, so every result can be written without it.
#[derive(clap::Args)]
pub(super) struct ResultFile {
    /// Grava o resultado neste arquivo
    #[arg(id = "saida", long = "saida", aliases = ["saída", "output"], value_name = "ARQUIVO")]
    pub path: Option<PathBuf>,
}

impl ResultFile {
    /// For the one output of a command that reads only `inputs`.
    pub fn check(&self, inputs: &[impl AsRef<Path>]) -> Result<(), Failure> {
        self.path.as_ref().map_or(Ok(()), |path| check(path, Output::Other, inputs, &inputs[..0]))
    }

    /// To the file, or else to stdout.
    pub fn write(&self, text: &str) -> Result<(), Failure> {
        match &self.path {
            Some(path) => console::save(path, text.as_bytes()),
            None => console::write(text),
        }
    }
}

/// What an output holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    /// Grades, which replace only an earlier report.
    Report,
    Worksheet,
    /// Any other result, which replaces anything but an answer.
    Other,
}

/// `inputs` are the files that the command is about. `others` were only looked at, and may be earlier reports.
pub(super) fn check(
    path: &Path,
    output: Output,
    inputs: &[impl AsRef<Path>],
    others: &[impl AsRef<Path>],
) -> Result<(), Failure> {
    let refuse = |why: &str| {
        Err(Failure(format!("`{}` {why}. Escolha outro nome para a saída.", shown(path))))
    };
    let is_file = path.is_file();
    let old = if is_file {
        fs::File::open(path).and_then(|file| read_all(file, SOURCE_BYTES)).unwrap_or_default()
    } else {
        Vec::new()
    };
    let (kind, name) = (own_reports::kind_of(&old), name_of(path));
    let is_earlier_report = kind.is_some() || (old.is_empty() && !has_answers_extension(&name));
    if is_among(path, inputs) || (!is_earlier_report && is_among(path, others)) {
        return refuse("é um dos arquivos lidos por este comando, e seria perdido");
    } else if kind == Some(ReportKind::Decisions) {
        return refuse("tem decisões suas, que seriam perdidas");
    }
    let is_grades = output != Output::Other;
    let is_program = name.to_lowercase().ends_with(".peteqs") && (is_file || is_grades);
    let is_answer = (is_grades && has_answers_extension(&name) && !old.is_empty())
        || own_reports::may_be_hand_in(&old);
    // A single line is only a placeholder.
    let is_someones_work = is_grades && old.trim_ascii().contains(&b'\n');
    match kind {
        None if is_program && !is_file => return refuse("é nome de programa"),
        None if is_program || is_answer => {
            return refuse("parece ser um programa ou a entrega de um aluno, e seria perdido");
        }
        None if is_someones_work || (is_file && name.ends_with(".toml")) => {
            return refuse("já existe e não é um relatório do peteqs, e seria perdido");
        }
        Some(ReportKind::Worksheet) if output != Output::Worksheet => {
            return refuse("é uma planilha do Moodle, que seria perdida");
        }
        _ => {}
    }
    disk::try_writing(path)
}

fn is_among(path: &Path, files: &[impl AsRef<Path>]) -> bool {
    let Ok(target) = fs::canonicalize(path) else { return false };
    files.iter().any(|file| fs::canonicalize(file).is_ok_and(|file| file == target))
}

/// No two outputs may be one file, which need not exist yet.
pub(super) fn check_distinct(paths: &[&Path]) -> Result<(), Failure> {
    let place = |path: &Path| {
        let in_folder =
            || Some(fs::canonicalize(disk::folder_of(path)).ok()?.join(path.file_name()?));
        fs::canonicalize(path).ok().or_else(in_folder)
    };
    for (at, path) in paths.iter().enumerate() {
        if paths[..at].iter().any(|earlier| place(earlier) == place(path)) {
            return Err(Failure(format!(
                "duas saídas iriam para `{}`. Dê um nome a cada uma.",
                shown(path)
            )));
        }
    }
    Ok(())
}
