//! Moodle's grading worksheet: we fill in grades and feedback, and keep all else.

use std::collections::HashMap;
use std::path::Path;

use super::Graded;
use super::outputs::{distinct_names, feedback};
use super::spreadsheet::spreadsheet;
use crate::exercise::Exercise;
use crate::files::{self, Failure, Files};
use crate::limits::{CLASS_BYTES, MIB};
use crate::source::{binary_kind, decode, fold, printable};

/// Each column's heading in Portuguese and in English, folded.
const IDENTIFIER: &[&str] = &["identificador", "identifier"];
const NAME: &[&str] = &["nome completo", "full name"];
const GRADE: &[&str] = &["nota", "grade"];
const TOP_GRADE: &[&str] = &["nota maxima", "maximum grade"];
const FEEDBACK: &[&str] = &["comentarios de feedback", "feedback comments"];

pub(crate) struct Worksheet {
    heading: Vec<String>,
    /// None is blank, and each is as long as the heading.
    rows: Vec<Vec<String>>,
    columns: Columns,
}

/// The indexes of the columns that we use.
struct Columns {
    identifier: usize,
    name: Option<usize>,
    grade: usize,
    top_grade: usize,
    feedback: Option<usize>,
}

/// How a submission finds its row.
#[derive(PartialEq, Eq, Hash)]
enum RowKey {
    MoodleId(u64),
    /// Folded. It serves for a submission that Moodle didn't name.
    Name(String),
}

fn column(heading: &[String], names: &[&str]) -> Option<usize> {
    heading.iter().position(|title| names.contains(&fold(title.trim()).as_str()))
}

/// `100,00`, `100.00` or `1.000,00`.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.trim().rsplit_once([',', '.']).unwrap_or((text.trim(), "0"));
    format!("{}.{fraction}", whole.replace([',', '.'], ""))
        .parse()
        .ok()
        .filter(|x: &f64| x.is_finite() && *x > 0.0)
}

/// The rows from the heading on. Moodle needs the heading first, so whatever was typed above it is left out.
fn rows_from_heading(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.into_records().flatten() {
        let row: Vec<String> = record.iter().map(str::to_owned).collect();
        if !rows.is_empty() || column(&row, IDENTIFIER).is_some() {
            rows.push(row);
        }
    }
    rows
}

impl Worksheet {
    /// Takes the sheet as Moodle wrote it, or as Excel saved it again.
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, Failure> {
        Self::parse(&files.read(path, CLASS_BYTES)?).map_err(|why| {
            Failure(format!(
                "`{}` {why}. Use o CSV de \"Baixar planilha de notas\", na tarefa do Moodle.",
                files::shown(path)
            ))
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        if let Some(kind) = binary_kind(bytes) {
            return Err(format!("é {kind}"));
        }
        if bytes.len() > CLASS_BYTES {
            return Err(format!("passa de {} MiB", CLASS_BYTES / MIB));
        }
        let (text, _) = decode(bytes);
        let mut readings = b",;\t".iter().map(|&delimiter| rows_from_heading(&text, delimiter));
        let mut rows =
            readings.find(|rows| !rows.is_empty()).ok_or("não tem a coluna `Identificador`")?;
        let heading = rows.remove(0);
        let required = |names, title: &str| {
            column(&heading, names).ok_or(format!("não tem a coluna `{title}`"))
        };
        let columns = Columns {
            identifier: required(IDENTIFIER, "Identificador")?,
            name: column(&heading, NAME),
            grade: required(GRADE, "Nota")?,
            top_grade: required(TOP_GRADE, "Nota máxima")?,
            feedback: column(&heading, FEEDBACK),
        };
        for (number, row) in (1..).zip(&mut rows) {
            if row.iter().skip(heading.len()).any(|cell| !cell.is_empty()) {
                return Err(format!(
                    "tem mais colunas que o cabeçalho na linha do {number}º aluno"
                ));
            }
            row.resize(heading.len(), String::new());
        }
        rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        Ok(Self { heading, rows, columns })
    }

    /// The sheet in the form that Moodle imports by default, and what the teacher should know about it.
    pub fn fill(mut self, class: &[Graded], exercise: &Exercise) -> (Vec<u8>, Vec<String>) {
        let mut notes = Vec::new();
        if self.columns.feedback.is_none() {
            notes.push(
                "a planilha não tem a coluna de comentários; só as notas foram preenchidas."
                    .to_owned(),
            );
        }
        let claims = self.submissions_by_row(class, &mut notes);
        for (row, claims) in claims.into_iter().enumerate() {
            let who =
                printable(&self.rows[row][self.columns.name.unwrap_or(self.columns.identifier)]);
            let why_not = match (&claims[..], number(&self.rows[row][self.columns.top_grade])) {
                ([graded], Some(top)) => {
                    self.fill_row(row, top, graded, exercise);
                    continue;
                }
                ([_], None) => format!("a nota máxima de {who} não é um número"),
                ([], _) => format!("{who} está na planilha, mas não nas entregas"),
                _ => format!("{who} tem mais de uma entrega"),
            };
            notes.push(format!("{why_not}; a linha ficou como estava."));
        }
        self.rows.insert(0, self.heading);
        (spreadsheet(self.rows, b','), notes)
    }

    /// For each row, the submissions that are its student's. Those with no one row get a note.
    fn submissions_by_row<'g>(
        &self,
        class: &'g [Graded],
        notes: &mut Vec<String>,
    ) -> Vec<Vec<&'g Graded>> {
        let mut rows_by_key: HashMap<RowKey, Vec<usize>> = HashMap::new();
        for (at, row) in self.rows.iter().enumerate() {
            let digits: String =
                row[self.columns.identifier].chars().filter(char::is_ascii_digit).collect();
            if let Ok(id) = digits.parse() {
                rows_by_key.entry(RowKey::MoodleId(id)).or_default().push(at);
            }
            if let Some(name) = self.columns.name {
                rows_by_key.entry(RowKey::Name(fold(row[name].trim()))).or_default().push(at);
            }
        }
        let mut claims = vec![Vec::new(); self.rows.len()];
        for (graded, name) in class.iter().zip(distinct_names(class)) {
            let key = match graded.submission.moodle_id {
                Some(id) => RowKey::MoodleId(id),
                None => RowKey::Name(fold(&graded.submission.student)),
            };
            match rows_by_key.get(&key).map(Vec::as_slice) {
                Some(&[only]) => claims[only].push(graded),
                Some(_) => notes.push(format!(
                    "{name} aparece mais de uma vez na planilha; a nota não foi preenchida."
                )),
                None => notes.push(format!("{name} está nas entregas, mas não na planilha.")),
            }
        }
        claims
    }

    /// `top` is the row's own top grade, to which ours is scaled.
    fn fill_row(&mut self, row: usize, top: f64, graded: &Graded, exercise: &Exercise) {
        let (row, columns) = (&mut self.rows[row], &self.columns);
        let is_english = fold(&self.heading[columns.identifier]).contains("identifier");
        let written_top = &row[columns.top_grade];
        let uses_point = !written_top.contains(',') && (is_english || written_top.contains('.'));
        row[columns.grade] = match graded.grade() {
            Some(grade) => {
                let scaled = format!("{:.2}", top * grade / exercise.settings.top_grade);
                if uses_point { scaled } else { scaled.replace('.', ",") }
            }
            // Moodle reads any text in this column as 0, and skips a blank.
            None => String::new(),
        };
        if let Some(column) = columns.feedback {
            let text = feedback(graded, exercise);
            row[column] = format!("<pre>{}</pre>", html_escape::encode_text(text.trim_end()));
        }
    }
}
