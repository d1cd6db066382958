//! The command line: arguments, the terminal and files. Each command has its own file.

mod arguments;
mod console;
mod examples;
mod explain;
mod files;
mod keyboard;
mod lint;
mod run;
mod terminal;
mod usage;

use std::process::ExitCode;

use arguments::Command;

/// How a command that could do its job ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    ProgramFault = 1,
    CallFault = 2,
    Interrupted = 130,
}

/// A mistake in the call, or a file that can't be used: the message, ready to show.
#[derive(Debug)]
pub(crate) struct Failure(pub String);

type Outcome = Result<Status, Failure>;

impl Failure {
    fn report(&self) -> Status {
        console::say(&format!("{} {}\n", console::paint_error("Erro:"), self.0));
        Status::CallFault
    }
}

/// Runs the `peteqs` command. This is the binary's entry point, and no part of the library's API.
pub fn main() -> ExitCode {
    // Windows gives the main thread only 1 MiB of stack.
    let status =
        crate::limits::with_deep_stack(dispatch).unwrap_or_else(|failure| failure.report());
    ExitCode::from(status as u8)
}

fn dispatch() -> Outcome {
    let Some(command) = usage::parse(std::env::args_os().collect())? else {
        return Ok(Status::Success);
    };
    match command {
        Command::Executar(arguments) => run::execute(&arguments),
        Command::Exemplos(arguments) => examples::execute(&arguments),
        Command::Verificar(arguments) => lint::execute(&arguments),
        Command::Explicar(arguments) => explain::execute(&arguments),
    }
}
