//! The command line: arguments, the terminal and files. Each command has its own file.

mod answer;
mod arguments;
mod boxed_table;
mod console;
mod destination;
mod disk;
mod examples;
mod explain;
mod flowchart;
mod format;
mod generate;
mod grade;
mod interrupt;
mod keyboard;
mod link;
mod lint;
mod menu;
mod new;
mod record;
mod run;
mod terminal;
mod threads;
mod trace;
mod usage;
mod vpl;
mod wildcards;

use std::process::ExitCode;

use arguments::Command;

use crate::files::Failure;

/// How a command that could do its job ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    /// The program has an error, or was not approved.
    ProgramFault = 1,
    /// The command was used wrongly.
    CallFault = 2,
    Interrupted = 130,
}

/// A `Failure` is a mistake in the call, or a file that can't be used.
type CommandResult = Result<Status, Failure>;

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

fn dispatch() -> CommandResult {
    let mut words = Vec::from_iter(std::env::args_os());
    if words.split_first().is_some_and(|(_, arguments)| menu::is_wanted_for(arguments)) {
        words.insert(1, "--menu".into());
    }
    let Some(command) = usage::parse(words)? else {
        return Ok(Status::Success);
    };
    match command {
        Command::Executar(arguments) => run::execute(&arguments),
        Command::Exemplos(arguments) => examples::execute(&arguments),
        Command::Verificar(arguments) => lint::execute(&arguments),
        Command::Explicar(arguments) => explain::execute(&arguments),
        Command::Corrigir(arguments) => grade::execute(&arguments),
        Command::Gravar(arguments) => record::execute(&arguments),
        Command::Mesa(arguments) => trace::execute(&arguments),
        Command::Fluxograma(arguments) => flowchart::execute(&arguments),
        Command::Formatar(arguments) => format::execute(&arguments),
        Command::Link(arguments) => link::execute(&arguments),
        Command::Novo(arguments) => new::execute(&arguments),
        Command::Gerar(arguments) => generate::execute(&arguments),
        Command::Vpl(arguments) => vpl::execute(&arguments),
        Command::Menu(arguments) => menu::execute(&arguments),
    }
}
