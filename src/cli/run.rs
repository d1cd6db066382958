//! `peteqs executar`.

use std::path::{Path, PathBuf};

use super::arguments::RunOptions;
use super::terminal::Terminal;
use super::{CommandResult, Failure, Status, console, disk};
use crate::files;
use crate::program::{Options, Program, compile};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct RunArguments {
    /// O programa
    #[arg(value_name = "ARQUIVO")]
    pub file: PathBuf,
    #[command(flatten)]
    pub run: RunOptions,
}

pub(super) fn execute(arguments: &RunArguments) -> CommandResult {
    play(open(&arguments.file, &arguments.run.options())?, &arguments.run)
}

/// Compiles a file and shows its diagnostics. Nothing if it can't run.
pub(super) fn open(path: &Path, options: &Options) -> Result<Option<Program>, Failure> {
    Ok(prepare(&files::shown(path), &disk::read_program(path)?, options))
}

pub(super) fn prepare(name: &str, contents: &[u8], options: &Options) -> Option<Program> {
    match compile(name, contents, options) {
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
