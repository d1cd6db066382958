//! Draws a trace table with box characters, as narrow as the screen needs.

use std::io;

use unicode_width::UnicodeWidthStr;

use crate::view::trace::Table;
use crate::view::wrap;

/// When the output is no terminal and `COLUMNS` doesn't say.
pub(super) const DEFAULT_WIDTH: usize = 160;
const LINE_COLUMN: usize = 0;
const COMMAND_COLUMN: usize = 1;
const NARROWEST_COMMAND: usize = 18;
const NARROWEST_COLUMN: usize = 7;

pub(super) fn draw(mut table: Table, screen: usize) -> String {
    let mut widths = column_widths(&table, screen);
    if total_width(&widths) > screen && table.variables.len() > 1 {
        put_variables_together(&mut table);
        widths = column_widths(&table, screen);
    }
    let mut text = rule(&widths, ["┌", "┬", "┐"]);
    text += &row(&widths, &table.heading);
    text += &rule(&widths, ["├", "┼", "┤"]);
    for cells in &table.rows {
        text += &row(&widths, cells);
    }
    text + &rule(&widths, ["└", "┴", "┘"])
}

pub(super) fn screen_width() -> usize {
    if let Ok(columns) = std::env::var("COLUMNS")
        && let Ok(columns) = columns.parse()
    {
        return columns;
    }
    terminal_size::terminal_size_of(io::stdout())
        .map_or(DEFAULT_WIDTH, |(width, _)| usize::from(width.0))
}

/// With the bars and the spaces beside them.
fn total_width(widths: &[usize]) -> usize {
    widths.iter().sum::<usize>() + 3 * widths.len() + 1
}

/// Narrows the widest columns until the table fits, if it can.
fn column_widths(table: &Table, screen: usize) -> Vec<usize> {
    let mut widths = vec![0; table.heading.len()];
    for cells in table.rows.iter().chain([&table.heading]) {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.width().max(*width);
        }
    }
    for _ in screen..total_width(&widths) {
        let slack = |&column: &usize| {
            let narrowest =
                if column == COMMAND_COLUMN { NARROWEST_COMMAND } else { NARROWEST_COLUMN };
            widths[column].saturating_sub(narrowest)
        };
        match (0..widths.len()).max_by_key(slack) {
            Some(loosest) if slack(&loosest) > 0 => widths[loosest] -= 1,
            _ => break,
        }
    }
    widths
}

/// For a screen that can't take a column for each variable.
fn put_variables_together(table: &mut Table) {
    let names: Vec<String> =
        table.heading.splice(table.variables.clone(), ["Variáveis".to_owned()]).collect();
    for cells in &mut table.rows {
        let mut changes = Vec::new();
        for (name, value) in names.iter().zip(&cells[table.variables.clone()]) {
            if !value.is_empty() {
                changes.push(format!("{name}: {value}"));
            }
        }
        cells.splice(table.variables.clone(), [changes.join("; ")]);
    }
}

fn rule(widths: &[usize], [left, middle, right]: [&str; 3]) -> String {
    let dashes: Vec<String> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
    format!("{left}{}{right}\n", dashes.join(middle))
}

/// As many lines as its tallest cell needs.
fn row(widths: &[usize], cells: &[String]) -> String {
    let wrapped: Vec<Vec<String>> =
        cells.iter().zip(widths).map(|(cell, &width)| wrap(cell, width)).collect();
    let mut text = String::new();
    for line in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
        for (column, cell_lines) in wrapped.iter().enumerate() {
            let part = cell_lines.get(line).map_or("", String::as_str);
            let padding = " ".repeat(widths[column].saturating_sub(part.width()));
            text += &if column == LINE_COLUMN {
                format!("│ {padding}{part} ")
            } else {
                format!("│ {part}{padding} ")
            };
        }
        text += "│\n";
    }
    text
}
