//! `peteqs gravar`.

use std::path::PathBuf;

use super::terminal::{Destination, Terminal};
use super::{CommandResult, Status, console, destination, run};
use crate::check::Recorder;

#[derive(clap::Args)]
pub(super) struct RecordArguments {
    #[command(flatten)]
    program: run::RunArguments,
    /// Onde gravar o caso; sem esta opção, ele é mostrado no fim
    #[arg(long, aliases = ["saída", "output"], value_name = "ARQUIVO")]
    saida: Option<PathBuf>,
}

pub(super) fn execute(RecordArguments { program, saida }: &RecordArguments) -> CommandResult {
    let run = &program.run;
    if let Some(output) = saida {
        destination::check_single(output, &program.inputs())?;
    }
    let Some(program) = program.open()? else { return Ok(Status::ProgramFault) };
    let screen = if saida.is_some() { Destination::Stdout } else { Destination::Stderr };
    let mut recorder = Recorder::new(Terminal::writing_to(screen, run)?);
    let ending = program.run_on(&mut recorder, &program.options);
    let is_complete = ending.fault.is_none();
    let (terminal, transcript) = recorder.finish();
    let status = terminal.finish(&program, ending)?;
    if !is_complete {
        console::say("O programa não chegou ao fim, e nada foi gravado.\n");
        return Ok(status.max(Status::ProgramFault));
    }
    match saida {
        Some(path) => console::save(path, transcript.as_bytes())?,
        None => console::write(&transcript)?,
    }
    Ok(status)
}
