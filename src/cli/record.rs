//! `peteqs gravar`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::terminal::Terminal;
use super::{CommandResult, Status, console, disk, run};
use crate::check::Recorder;

#[derive(clap::Args)]
pub(super) struct RecordArguments {
    #[command(flatten)]
    program: run::RunArguments,
    /// Onde gravar o caso; sem esta opção, ele é mostrado no fim
    #[arg(long, aliases = ["saída", "output"], value_name = "ARQUIVO")]
    saida: Option<PathBuf>,
}

pub(super) fn execute(
    RecordArguments { program: run::RunArguments { file, run }, saida }: &RecordArguments,
) -> CommandResult {
    if let Some(output) = saida {
        disk::protect(&[file], output)?;
    }
    let Some(program) = run::open(file, &run.options())? else { return Ok(Status::ProgramFault) };
    let mut recorder = Recorder::new(match saida {
        Some(_) => Terminal::new(run)?,
        None => Terminal::writing_to(Box::new(io::stderr()), io::stderr().is_terminal(), run)?,
    });
    let ending = program.run_on(&mut recorder, &program.options);
    let is_complete = ending.fault.is_none();
    let (terminal, transcript) = recorder.finish();
    let status = terminal.finish(&program, ending)?;
    match saida {
        _ if !is_complete => console::say("O programa não chegou ao fim, e nada foi gravado.\n"),
        Some(path) => console::save(path, transcript.as_bytes())?,
        None => console::write(&transcript)?,
    }
    Ok(if is_complete { status } else { status.max(Status::ProgramFault) })
}
