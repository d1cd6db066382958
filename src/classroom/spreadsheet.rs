//! CSV files as Excel and Moodle write and read them.

use crate::limits::{CLASS_BYTES, MIB};
use crate::source::{binary_kind, decode, fold};

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A table, however it was saved.
pub(crate) struct Sheet {
    pub delimiter: char,
    pub heading: Vec<String>,
    /// None is blank.
    pub rows: Vec<SheetRow>,
}

pub(crate) struct SheetRow {
    /// The line of the file on which it starts.
    pub line: u64,
    /// As many as the heading has.
    pub cells: Vec<String>,
}

impl Sheet {
    /// The heading is the first row with one of the `key` titles, which a message calls `key_title`.
    pub fn parse(bytes: &[u8], key: &[&str], key_title: &str) -> Result<Self, String> {
        if let Some(kind) = binary_kind(bytes) {
            return Err(format!("é {kind}, e não um CSV"));
        }
        if bytes.len() > CLASS_BYTES {
            return Err(format!("passa de {} MiB", CLASS_BYTES / MIB));
        }
        let (text, _) = decode(bytes);
        let mut readings =
            b",;\t".iter().map(|&delimiter| (delimiter, rows_from_heading(&text, delimiter, key)));
        let (delimiter, mut rows) = readings
            .find(|(_, rows)| !rows.is_empty())
            .ok_or(format!("não tem a coluna `{key_title}`"))?;
        let heading = rows.remove(0).cells;
        for SheetRow { line, cells } in &mut rows {
            if cells.iter().skip(heading.len()).any(|cell| !cell.is_empty()) {
                return Err(format!("tem mais colunas que o cabeçalho na linha {line}"));
            }
            cells.resize(heading.len(), String::new());
        }
        rows.retain(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
        Ok(Self { delimiter: delimiter.into(), heading, rows })
    }

    /// The first with one of these titles, which are folded.
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        column_in(&self.heading, titles)
    }
}

fn column_in(heading: &[String], titles: &[&str]) -> Option<usize> {
    heading.iter().position(|title| titles.contains(&fold(title.trim()).as_str()))
}

/// Whatever was typed above the heading is left out.
fn rows_from_heading(text: &str, delimiter: u8, key: &[&str]) -> Vec<SheetRow> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
    for record in reader.into_records().flatten() {
        // The reader's own count is one short after a CRLF.
        let position = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[position..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        let cells: Vec<String> = record.iter().map(str::to_owned).collect();
        if !rows.is_empty() || column_in(&cells, key).is_some() {
            rows.push(SheetRow { line, cells });
        }
    }
    rows
}

/// `text` as a spreadsheet cell that can't be taken for a formula.
pub(crate) fn inert_cell(text: &str) -> String {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.to_owned() }
}

/// A cell's text, without the spaces around it or what [`inert_cell`] added.
pub(super) fn typed_cell(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

/// Rows as UTF-8 with a BOM, which is how both Excel and Moodle know the encoding.
pub(crate) fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>, delimiter: u8) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        // Writing to memory can't fail.
        writer.write_record(row).ok();
    }
    writer.into_inner().unwrap_or_default()
}
