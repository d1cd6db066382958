//! `peteqs mesa`.

use std::io::{self, IsTerminal};

use unicode_width::UnicodeWidthStr;

use super::arguments::natural;
use super::terminal::Terminal;
use super::{CommandResult, Failure, Status, console, run};
use crate::classroom::spreadsheet::{inert_cell, spreadsheet};
use crate::diagnostic::closest;
use crate::portuguese::count;
use crate::program::Program;
use crate::source::{fold, printable};
use crate::tree::StatementKind;
use crate::view::trace::{DEFAULT_ROWS, Table, Tracer};
use crate::view::wrap;

/// When the output is no terminal and `COLUMNS` doesn't say.
const DEFAULT_WIDTH: usize = 160;
const MOST_ROWS: u64 = 100_000;
const NARROWEST_COMMAND: usize = 18;
const NARROWEST_COLUMN: usize = 7;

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
}

fn row_count(text: &str) -> Result<usize, &'static str> {
    natural(text)
        .ok()
        .filter(|rows| (1..=MOST_ROWS).contains(rows))
        .map(|rows| rows as usize)
        .ok_or("use um número de 1 a 100000")
}

pub(super) fn execute(arguments: &TraceArguments) -> CommandResult {
    let run::RunArguments { file, run } = &arguments.program;
    let Some(program) = run::open(file, &run.options())? else { return Ok(Status::ProgramFault) };
    let only: Vec<String> = arguments.variaveis.iter().map(|name| name.trim().to_owned()).collect();
    only.iter().try_for_each(|name| require_variable(&program, name))?;

    // Someone who is typing needs to see the questions; the table shows them again.
    let tree = &program.tree;
    let reads = tree
        .all_statements()
        .into_iter()
        .any(|statement| matches!(tree[statement].kind, StatementKind::Read { .. }));
    let is_live = reads && io::stdin().is_terminal();
    let terminal = Terminal::writing_to(
        if is_live { Box::new(io::stderr()) } else { Box::new(io::sink()) },
        is_live,
        run,
    )?;
    let mut tracer = Tracer::new(terminal, &program, arguments.max_linhas.unwrap_or(DEFAULT_ROWS));
    let ending = program.observe_on(&mut tracer, &program.options);
    let table = tracer.table(&only);
    tracer.host.end_line();

    let note = format!(
        "A execução continua, mas a tabela foi cortada em {}. Para ver mais, use --max-linhas N.\n",
        count(table.rows.len(), "linha", "linhas")
    );
    let note = if table.is_cut { note.as_str() } else { "" };
    match arguments.formato.as_deref() {
        Some("csv") => {
            console::write(&String::from_utf8_lossy(&csv(&table)))?;
            console::say(note);
        }
        Some("markdown") => console::write(&format!(
            "{}{}{note}",
            table.markdown(),
            if table.is_cut { "\n" } else { "" }
        ))?,
        _ => console::write(&(boxed(table, screen_width()) + note))?,
    }
    tracer.host.finish(&program, ending)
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

fn screen_width() -> usize {
    let measured =
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok())
        .or(measured)
        .unwrap_or(DEFAULT_WIDTH)
}

fn csv(table: &Table) -> Vec<u8> {
    let cell = |(column, text): (usize, &String)| match text.parse::<f64>() {
        Ok(x) if x.is_finite() && table.variables.contains(&column) => text.replace('.', ","),
        _ => inert_cell(text),
    };
    spreadsheet(
        [&table.heading]
            .into_iter()
            .chain(&table.rows)
            .map(|row| row.iter().enumerate().map(cell).collect()),
        b';',
    )
}

/// Narrows the widest columns until the table fits, if it can.
fn column_widths(table: &Table, screen: usize) -> (Vec<usize>, bool) {
    let widest = |column: usize| {
        table.rows.iter().chain([&table.heading]).map(|row| row[column].width()).max().unwrap_or(0)
    };
    let mut widths: Vec<usize> = (0..table.heading.len()).map(widest).collect();
    let slack = |(column, &width): (usize, &usize)| {
        (
            width.saturating_sub(if column == 1 { NARROWEST_COMMAND } else { NARROWEST_COLUMN }),
            column,
        )
    };
    for _ in screen..widths.iter().sum::<usize>() + 3 * widths.len() + 1 {
        match widths.iter().enumerate().map(slack).max() {
            Some((1.., column)) => widths[column] -= 1,
            _ => return (widths, false),
        }
    }
    (widths, true)
}

/// For a screen that can't take a column for each variable.
fn with_variables_together(mut table: Table) -> Table {
    let names: Vec<String> =
        table.heading.splice(table.variables.clone(), ["Variáveis".to_owned()]).collect();
    for row in &mut table.rows {
        let changed =
            names.iter().zip(&row[table.variables.clone()]).filter(|(_, value)| !value.is_empty());
        let together =
            changed.map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join("; ");
        row.splice(table.variables.clone(), [together]);
    }
    table
}

fn boxed(mut table: Table, screen: usize) -> String {
    if table.variables.len() > 1 && !column_widths(&table, screen).1 {
        table = with_variables_together(table);
    }
    let widths = column_widths(&table, screen).0;
    let rule = |left: &str, middle: &str, right: &str| {
        format!(
            "{left}{}{right}\n",
            widths.iter().map(|width| "─".repeat(width + 2)).collect::<Vec<_>>().join(middle)
        )
    };
    let row = |cells: &Vec<String>| {
        let wrapped: Vec<Vec<String>> =
            cells.iter().zip(&widths).map(|(cell, &width)| wrap(cell, width)).collect();
        let line = |at: usize| {
            let padded = wrapped.iter().zip(&widths).enumerate().map(|(column, (lines, width))| {
                let text = lines.get(at).map_or("", String::as_str);
                let padding = " ".repeat(width.saturating_sub(text.width()));
                if column == 0 {
                    format!("│ {padding}{text} ")
                } else {
                    format!("│ {text}{padding} ")
                }
            });
            padded.collect::<String>() + "│\n"
        };
        (0..wrapped.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<String>()
    };
    [
        rule("┌", "┬", "┐"),
        row(&table.heading),
        rule("├", "┼", "┤"),
        table.rows.iter().map(row).collect(),
        rule("└", "┴", "┘"),
    ]
    .concat()
}
