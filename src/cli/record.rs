//! `peteqs gravar`.

use super::destination::ResultFile;
use super::terminal::{Destination, Terminal};
use super::{CommandResult, Status, console, run};
use crate::check::Recorder;

#[derive(clap::Args)]
pub(super) struct RecordArguments {
    #[command(flatten)]
    program: run::RunArguments,
    #[command(flatten)]
    saida: ResultFile,
}

pub(super) fn execute(RecordArguments { program, saida }: &RecordArguments) -> CommandResult {
    let run = &program.run;
    saida.check(&program.inputs())?;
    let Some(program) = program.open()? else { return Ok(Status::ProgramFault) };
    let screen = if saida.path.is_some() { Destination::Stdout } else { Destination::Stderr };
    let mut recorder = Recorder::new(Terminal::new(&program, screen, run)?);
    let ending = program.run_on(&mut recorder, &program.options);
    let is_complete = ending.fault.is_none();
    let (terminal, transcript) = recorder.finish();
    let status = terminal.finish(ending)?;
    if !is_complete {
        console::say("O programa não chegou ao fim, e nada foi gravado.\n");
        return Ok(status.max(Status::ProgramFault));
    }
    saida.write(&transcript)?;
    Ok(status)
}
