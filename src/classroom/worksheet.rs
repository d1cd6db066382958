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
    rows: Vec<Vec<String>>,
    identifier: usize,
    grade: usize,
    name: Option<usize>,
    top_grade: usize,
    feedback: Option<usize>,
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

impl Worksheet {
    /// Takes the sheet as Moodle wrote it, or as Excel saved it again.
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, Failure> {
        let refuse = |why: String| {
            Failure(format!(
                "`{}` {why}. Use o CSV de \"Baixar planilha de notas\", na tarefa do Moodle.",
                files::shown(path)
            ))
        };
        let bytes = files.read(path, CLASS_BYTES)?;
        if let Some(kind) = binary_kind(&bytes) {
            return Err(refuse(format!("é {kind}")));
        } else if bytes.len() > CLASS_BYTES {
            return Err(refuse(format!("passa de {} MiB", CLASS_BYTES / MIB)));
        }
        let text = decode(&bytes).0;
        let with_delimiter = |&delimiter: &u8| {
            let reader = csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            // Moodle needs the heading first, so whatever was typed above it is left out.
            let records = reader
                .into_records()
                .flatten()
                .map(|record| record.iter().map(str::to_owned).collect::<Vec<_>>());
            let mut rows = records.skip_while(|row| column(row, IDENTIFIER).is_none());
            Some((rows.next()?, rows.collect::<Vec<_>>()))
        };
        let (heading, rows) = b",;\t"
            .iter()
            .find_map(with_delimiter)
            .ok_or_else(|| refuse("não tem a coluna `Identificador`".into()))?;
        let required = |names, title: &str| {
            column(&heading, names).ok_or_else(|| refuse(format!("não tem a coluna `{title}`")))
        };
        let (identifier, grade, top_grade) = (
            required(IDENTIFIER, "Identificador")?,
            required(GRADE, "Nota")?,
            required(TOP_GRADE, "Nota máxima")?,
        );
        if let Some(at) =
            rows.iter().position(|row| row.iter().skip(heading.len()).any(|cell| !cell.is_empty()))
        {
            return Err(refuse(format!(
                "tem mais colunas que o cabeçalho na linha do {}º aluno",
                at + 1
            )));
        }
        Ok(Self {
            name: column(&heading, NAME),
            feedback: column(&heading, FEEDBACK),
            heading,
            rows,
            identifier,
            grade,
            top_grade,
        })
    }

    /// The sheet in the form that Moodle imports by default, and what the teacher should know about it.
    pub fn fill(mut self, class: &[Graded], exercise: &Exercise) -> (Vec<u8>, Vec<String>) {
        self.rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        self.rows.iter_mut().for_each(|row| row.resize(self.heading.len(), String::new()));
        let mut notes = Vec::from_iter(self.feedback.is_none().then(|| {
            "a planilha não tem a coluna de comentários; só as notas foram preenchidas.".to_owned()
        }));

        // A submission that Moodle didn't name is matched by the student's name.
        let mut rows_by_key: HashMap<Result<u64, String>, Vec<usize>> = HashMap::new();
        for (at, row) in self.rows.iter().enumerate() {
            let id = row[self.identifier]
                .chars()
                .filter(char::is_ascii_digit)
                .collect::<String>()
                .parse()
                .ok();
            let keys =
                id.map(Ok).into_iter().chain(self.name.map(|name| Err(fold(row[name].trim()))));
            keys.for_each(|key| rows_by_key.entry(key).or_default().push(at));
        }
        let mut claims: Vec<Vec<&Graded>> = vec![Vec::new(); self.rows.len()];
        for (graded, name) in class.iter().zip(distinct_names(class)) {
            match rows_by_key
                .get(&graded.submission.moodle_id.ok_or_else(|| fold(&graded.submission.student)))
                .map(Vec::as_slice)
            {
                Some(&[only]) => claims[only].push(graded),
                Some(_) => notes.push(format!(
                    "{name} aparece mais de uma vez na planilha; a nota não foi preenchida."
                )),
                None => notes.push(format!("{name} está nas entregas, mas não na planilha.")),
            }
        }

        let is_english = fold(&self.heading[self.identifier]).contains("identifier");
        for (row, claims) in self.rows.iter_mut().zip(claims) {
            let who = printable(&row[self.name.unwrap_or(self.identifier)]);
            match (&claims[..], number(&row[self.top_grade])) {
                ([], _) => notes.push(format!(
                    "{who} está na planilha, mas não nas entregas; a linha ficou como estava."
                )),
                ([graded], Some(top)) => {
                    let uses_point = !row[self.top_grade].contains(',')
                        && (is_english || row[self.top_grade].contains('.'));
                    // Moodle reads any text in this column as 0, and skips a blank.
                    let scaled = |grade: f64| {
                        format!("{:.2}", top * grade / exercise.settings.top_grade)
                            .replace('.', if uses_point { "." } else { "," })
                    };
                    row[self.grade] = graded.grade().map(scaled).unwrap_or_default();
                    if let Some(column) = self.feedback {
                        row[column] = format!(
                            "<pre>{}</pre>",
                            html_escape::encode_text(feedback(graded, exercise).trim_end())
                        );
                    }
                }
                ([_], None) => notes.push(format!(
                    "a nota máxima de {who} não é um número; a linha ficou como estava."
                )),
                _ => {
                    notes.push(format!("{who} tem mais de uma entrega; a linha ficou como estava."))
                }
            }
        }
        (spreadsheet([self.heading].into_iter().chain(self.rows), b','), notes)
    }
}
