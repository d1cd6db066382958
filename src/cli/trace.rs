//! `peteqs mesa`.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::arguments::natural;
use super::destination::ResultFile;
use super::terminal::{Destination, Terminal};
use super::{CommandResult, Failure, Status, boxed_table, console, run};
use crate::classroom::spreadsheet::{inert_cell, spreadsheet};
use crate::diagnostic::closest;
use crate::portuguese::count;
use crate::program::Program;
use crate::source::{fold, printable};
use crate::tree::StatementKind;
use crate::view::trace::{DEFAULT_ROWS, Table, Tracer};

const MOST_ROWS: u64 = 100_000;

#[derive(clap::Args)]
pub(super) struct TraceArguments {
    #[command(flatten)]
    program: run::RunArguments,
    /// Mostra só estas variáveis, como em a,b
    #[arg(long, aliases = ["variáveis", "variables"], value_name = "LISTA", value_delimiter = ',')]
    variaveis: Vec<String>,
    /// tabela (o padrão), markdown ou csv
    #[arg(long, alias = "format", value_name = "FORMATO", value_parser = ["tabela", "markdown", "csv"])]
    formato: Option<String>,
    /// Corta a tabela depois de N linhas (o padrão é 200)
    #[arg(long, alias = "max-rows", value_name = "N", value_parser = row_count, allow_negative_numbers = true)]
    max_linhas: Option<usize>,
    #[command(flatten)]
    saida: ResultFile,
}

fn row_count(text: &str) -> Result<usize, &'static str> {
    match natural(text) {
        Ok(rows @ 1..=MOST_ROWS) => Ok(rows as usize),
        _ => Err("use um número de 1 a 100000"),
    }
}

pub(super) fn execute(arguments: &TraceArguments) -> CommandResult {
    let saida = &arguments.saida;
    saida.check(&arguments.program.inputs())?;
    let Some(program) = arguments.program.open()? else { return Ok(Status::ProgramFault) };
    let only: Vec<String> = arguments.variaveis.iter().map(|name| name.trim().to_owned()).collect();
    for name in &only {
        require_variable(&program, name)?;
    }

    // Someone who is typing needs to see the questions; the table shows them again.
    let tree = &program.tree;
    let reads = tree
        .all_statements()
        .into_iter()
        .any(|statement| matches!(tree[statement].kind, StatementKind::Read { .. }));
    let destination = if reads && io::stdin().is_terminal() {
        Destination::Questions
    } else {
        Destination::Nowhere
    };
    let terminal = Terminal::new(&program, destination, &arguments.program.run)?;
    let mut tracer = Tracer::new(terminal, &program, arguments.max_linhas.unwrap_or(DEFAULT_ROWS));
    let ending = program.observe_on(&mut tracer, &program.options);
    let table = tracer.table(&only, &ending);
    tracer.host.end_line();

    let note = match tracer.endless_ahead() {
        Some(endless) => format!("{endless}\n"),
        None => format!(
            "A execução continua, mas a tabela foi cortada em {}. Para ver mais, use --max-linhas N.\n",
            count(table.rows.len(), "linha", "linhas")
        ),
    };
    let note = if table.is_cut { note.as_str() } else { "" };
    let named_format = saida.path.as_deref().and_then(format_named_by);
    match arguments.formato.as_deref().or(named_format) {
        Some("csv") => {
            saida.write(&String::from_utf8_lossy(&csv(&table)))?;
            console::say(note);
        }
        Some("markdown") => {
            saida.write(&table.markdown())?;
            console::say(note);
        }
        _ => {
            let width = if saida.path.is_some() {
                boxed_table::DEFAULT_WIDTH
            } else {
                boxed_table::screen_width()
            };
            saida.write(&(boxed_table::draw(table, width) + note))?;
        }
    }
    tracer.host.finish(ending)
}

fn format_named_by(path: &Path) -> Option<&'static str> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "csv" => Some("csv"),
        "md" => Some("markdown"),
        _ => None,
    }
}

fn require_variable(program: &Program, name: &str) -> Result<(), Failure> {
    let known: Vec<&str> =
        program.tree.variables().map(|(_, variable)| variable.name.written.as_str()).collect();
    if known.iter().any(|known| fold(known) == fold(name)) {
        return Ok(());
    }
    let advice = match closest(name, known) {
        Some(meant) => format!(" Você quis dizer `{meant}`?"),
        None => String::new(),
    };
    Err(Failure(format!("o programa não tem a variável `{}`.{advice}", printable(name))))
}

/// Numbers get a decimal comma, for Excel in Portuguese.
fn csv(table: &Table) -> Vec<u8> {
    let cell = |(column, text): (usize, &String)| match text.parse::<f64>() {
        Ok(x) if x.is_finite() && table.variables.contains(&column) => text.replace('.', ","),
        _ => inert_cell(text),
    };
    let rows = std::iter::once(&table.heading).chain(&table.rows);
    spreadsheet(rows.map(|row| row.iter().enumerate().map(cell).collect()), b';')
}
