//! The command line that shows a student the very run that failed.

use super::case::Roll;
use super::tried::TakenInput;
use crate::program::Options;
use crate::shell::CommandLine;
use crate::source::{FrontEnd, Sources};

/// Nobody would copy a command of more bytes than this.
const LONGEST_COMMAND: usize = 2_000;

/// The command under the line that offers it.
pub(super) fn replay_command(
    sources: &Sources,
    options: &Options,
    inputs: &[TakenInput],
    rolls: &[Roll],
) -> Option<String> {
    // An answer under a teacher's main block has no one file to run.
    if sources.main_block().is_some() || sources.front_end() == FrontEnd::Page {
        return None;
    }
    let mut command = CommandLine::of([sources.own.name()]);
    if let Some(number) = sources.own.question {
        command.option("--questao", number);
    }
    for input in inputs {
        command.option("-e", input.line);
    }
    if !rolls.is_empty() {
        let values: Vec<String> =
            rolls.iter().take(LONGEST_COMMAND).map(|roll| roll.value.to_string()).collect();
        command.option("--sorteios", values.join(","));
    }
    if let Some(provided) = sources.provided() {
        command.option("--fornecido", provided.name());
    }
    command.extend(options.as_arguments());
    let (caveat, command) = (command.caveat(), command.to_string());
    if command.len() >= LONGEST_COMMAND {
        return None;
    }
    Some(format!("  Para repetir esta execução{caveat}:\n    {command}"))
}
