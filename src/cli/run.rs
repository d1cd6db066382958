//! `peteqs executar`.

use std::path::PathBuf;

use super::arguments::{Provided, RunOptions};
use super::terminal::Terminal;
use super::{CommandResult, Failure, Status, console, disk};
use crate::files;
use crate::program::{Options, Program, compile_answer};
use crate::source::TeacherFiles;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct RunArguments {
    /// O programa
    #[arg(value_name = "ARQUIVO")]
    pub file: PathBuf,
    #[command(flatten)]
    pub run: RunOptions,
    #[command(flatten)]
    provided: Provided,
}

impl RunArguments {
    /// Compiles the file and shows its diagnostics. Nothing if it can't run.
    pub fn open(&self) -> Result<Option<Program>, Failure> {
        let (contents, teachers) = (disk::read_program(&self.file)?, self.provided.files()?);
        Ok(prepare(&files::shown(&self.file), &contents, &teachers, &self.run.options()))
    }

    /// The files that are read.
    pub fn inputs(&self) -> Vec<&PathBuf> {
        std::iter::once(&self.file).chain(&self.provided.fornecido).collect()
    }
}

pub(super) fn execute(arguments: &RunArguments) -> CommandResult {
    play(arguments.open()?, &arguments.run)
}

pub(super) fn prepare(
    name: &str,
    contents: &[u8],
    teachers: &TeacherFiles,
    options: &Options,
) -> Option<Program> {
    match compile_answer(name, contents, teachers, options) {
        Ok(program) => {
            console::report(program.warnings());
            Some(program)
        }
        Err(diagnostics) => {
            console::report(&diagnostics);
            None
        }
    }
}

pub(super) fn play(program: Option<Program>, options: &RunOptions) -> CommandResult {
    let Some(program) = program else { return Ok(Status::ProgramFault) };
    if program.tree[program.tree.main].body.is_empty() {
        console::say(
            "Não há o que executar: o programa principal não tem nenhum comando. O arquivo foi salvo?\n",
        );
    }
    let mut terminal = Terminal::new(options)?;
    let ending = program.run_on(&mut terminal, &program.options);
    terminal.finish(&program, ending)
}
