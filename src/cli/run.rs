//! `peteqs executar`.

use std::path::PathBuf;

use super::answer::QuestionChoice;
use super::arguments::{Provided, RunOptions};
use super::destination::ResultFile;
use super::terminal::{Destination, Terminal};
use super::{CommandResult, Failure, Status, console, wildcards};
use crate::diagnostic::Diagnostic;
use crate::program::Program;
use crate::source::Sources;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct RunArguments {
    /// O programa: um texto, ou um documento PDF, DOCX, ODT ou RTF
    #[arg(value_name = "ARQUIVO", value_parser = wildcards::single())]
    pub file: PathBuf,
    #[command(flatten)]
    question: QuestionChoice,
    #[command(flatten)]
    pub run: RunOptions,
    #[command(flatten)]
    provided: Provided,
}

#[derive(clap::Args)]
pub(super) struct ExecuteArguments {
    #[command(flatten)]
    program: RunArguments,
    #[command(flatten)]
    saida: ResultFile,
}

impl RunArguments {
    /// Compiles the file and shows its diagnostics. Nothing if it can't run.
    pub fn open(&self) -> Result<Option<Program>, Failure> {
        let (source, teachers) = (self.question.open(&self.file)?, self.provided.files()?);
        let compile =
            |source| Program::compile(Sources::new(source, &teachers), &self.run.options());
        Ok(reported(source.and_then(compile)))
    }

    /// The files that are read.
    pub fn inputs(&self) -> Vec<&PathBuf> {
        std::iter::once(&self.file).chain(&self.provided.fornecido).collect()
    }
}

pub(super) fn execute(ExecuteArguments { program, saida }: &ExecuteArguments) -> CommandResult {
    saida.check(&program.inputs())?;
    play(program.open()?, &program.run, saida)
}

/// Shows the warnings, or else the errors.
pub(super) fn reported(compiled: Result<Program, Vec<Diagnostic>>) -> Option<Program> {
    match compiled {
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

/// The run is shown even if it is also saved, as someone may have to answer it.
pub(super) fn play(
    program: Option<Program>,
    options: &RunOptions,
    saida: &ResultFile,
) -> CommandResult {
    let Some(program) = program else { return Ok(Status::ProgramFault) };
    if program.tree[program.tree.main].body.is_empty() {
        let advice = match program.tree.subprograms().next() {
            Some(_) => "Para experimentar um subprograma, acrescente um comando que o chame.",
            None => "O arquivo foi salvo?",
        };
        console::say(&format!(
            "Não há o que executar: o programa principal não tem nenhum comando. {advice}\n"
        ));
    }
    let mut terminal = Terminal::new(&program, Destination::Stdout, options)?;
    if saida.path.is_some() {
        terminal.copy = Some(String::new());
    }
    let ending = program.run_on(&mut terminal, &program.options);
    let copy = terminal.copy.take();
    let status = terminal.finish(ending)?;
    copy.map_or(Ok(()), |text| saida.write(&text))?;
    Ok(status)
}
