//! Moodle's grading worksheet: we fill in grades and feedback, and keep all else.
//!
//! A grade or a comment is replaced only if its [`Signature`] shows that we wrote it.

use std::collections::HashMap;
use std::path::Path;

use super::decisions::Unclaimed;
use super::feedback;
use super::gradebook::{Graded, distinct_names, rounded};
use super::roster::Roster;
use super::signature::{Signature, hundredths};
use super::spreadsheet::{Sheet, spreadsheet};
use crate::exercise::Assignment;
use crate::files::{self, Failure, Files};
use crate::limits::CLASS_BYTES;
use crate::portuguese::decimal;
use crate::source::{fold, printable};

/// Each column's heading in Portuguese and in English, folded.
const IDENTIFIER: &[&str] = &["identificador", "identifier"];
const NAME: &[&str] = &["nome completo", "full name"];
const GROUP: &[&str] = &["grupo", "group"];
const GRADE: &[&str] = &["nota", "grade"];
const TOP_GRADE: &[&str] = &["nota maxima", "maximum grade"];
const SCALE: &[&str] = &["escala", "scale"];
const MAY_CHANGE: &[&str] = &["nota pode ser alterada", "grade can be changed"];
const FEEDBACK: &[&str] = &["comentarios de feedback", "feedback comments"];

const TO_ADD_UP: &str = "Para somar várias questões, corrija-as juntas, com um trabalho.toml.";
const DOWNLOAD: &str = "Use o CSV de \"Baixar planilha de notas\", na tarefa do Moodle";
/// In Portuguese, Moodle can't read the dates that it wrote, and takes every grade it has for a newer one.
pub(crate) const HOW_TO_UPLOAD: &str = "Ao enviar a planilha ao Moodle, marque \"Permitir a atualização dos registros que foram modificados mais recentemente no Moodle do que na planilha\". Sem isso, o Moodle em português pula quem já tem um registro de nota.";

pub(crate) struct Worksheet {
    sheet: Sheet,
    columns: Columns,
}

/// The indexes of the columns that we use.
struct Columns {
    identifier: usize,
    name: Option<usize>,
    group: Option<usize>,
    grade: usize,
    top_grade: usize,
    may_change: Option<usize>,
    feedback: Option<usize>,
}

/// What to do with a grade or a comment that someone else wrote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OthersWork {
    Keep,
    Overwrite,
}

/// What a row is to get.
#[derive(Clone, Copy)]
enum Entry<'e> {
    Graded(&'e Graded),
    Decided(&'e Unclaimed),
}

pub(super) fn is_worksheet(bytes: &[u8]) -> bool {
    Sheet::parse(bytes, IDENTIFIER, "").is_ok_and(|sheet| sheet.column(GRADE).is_some())
}

/// `100,00`, `100.00` or `1.000,00`.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.trim().rsplit_once([',', '.']).unwrap_or((text.trim(), "0"));
    let number = format!("{}.{fraction}", whole.replace([',', '.'], "")).parse().ok();
    number.filter(|x: &f64| x.is_finite() && !text.trim().is_empty())
}

impl Worksheet {
    /// Takes the sheet as Moodle wrote it, or as Excel saved it again.
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, Failure> {
        Self::parse(&files.read(path, CLASS_BYTES)?)
            .map_err(|why| Failure(format!("`{}` {why}.", files::shown(path))))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let sheet = Sheet::parse(bytes, IDENTIFIER, "Identificador")
            .map_err(|why| format!("{why}. {DOWNLOAD}"))?;
        if sheet.column(SCALE).is_some() && sheet.column(TOP_GRADE).is_none() {
            return Err("tem a coluna `Escala` no lugar de `Nota máxima`: a tarefa é avaliada por uma escala de conceitos, e o peteqs só dá notas em números. Nas configurações da tarefa, mude o tipo de nota para pontos e baixe a planilha de novo".to_owned());
        }
        let required = |titles, title: &str| {
            sheet.column(titles).ok_or(format!("não tem a coluna `{title}`. {DOWNLOAD}"))
        };
        let columns = Columns {
            identifier: required(IDENTIFIER, "Identificador")?,
            name: sheet.column(NAME),
            group: sheet.column(GROUP),
            grade: required(GRADE, "Nota")?,
            top_grade: required(TOP_GRADE, "Nota máxima")?,
            may_change: sheet.column(MAY_CHANGE),
            feedback: sheet.column(FEEDBACK),
        };
        Ok(Self { sheet, columns })
    }

    fn cell(&self, row: usize, column: Option<usize>) -> &str {
        column.map_or("", |column| self.sheet.rows[row].cells[column].trim())
    }

    fn grade(&self, row: usize) -> &str {
        self.cell(row, Some(self.columns.grade))
    }

    fn comment(&self, row: usize) -> &str {
        self.cell(row, self.columns.feedback)
    }

    /// The comment's signature, if the grade is still the one that it vouches for.
    fn signature(&self, row: usize) -> Option<Signature> {
        let grade = number(self.grade(row)).map(hundredths);
        Signature::of(self.comment(row))
            .filter(|signature| self.grade(row).is_empty() || signature.grade == grade)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.sheet.rows.len())
            .map(|row| self.cell(row, self.columns.name))
            .filter(|name| !name.is_empty())
    }

    fn identifier(&self, row: usize) -> &str {
        self.cell(row, Some(self.columns.identifier))
    }

    fn is_blank(&self, row: usize) -> bool {
        self.grade(row).is_empty() && self.comment(row).is_empty()
    }

    /// Takes in the teacher's own work from the sheet that this one is about to replace. Fails,
    /// with the row's identifier, if some of it has no row here.
    pub fn inherit(
        &mut self,
        earlier: &Self,
        assignment: &Assignment,
        notes: &mut Vec<String>,
    ) -> Result<(), String> {
        let (Some(feedback), Some(_)) = (self.columns.feedback, earlier.columns.feedback) else {
            return Ok(());
        };
        let rows: HashMap<String, usize> =
            (0..self.sheet.rows.len()).map(|row| (self.identifier(row).to_owned(), row)).collect();
        let mut is_for_another = false;
        for old in (0..earlier.sheet.rows.len()).filter(|&old| !earlier.is_blank(old)) {
            let (signature, comment) = (earlier.signature(old), earlier.comment(old));
            is_for_another |= signature.is_some_and(|signature| !signature.is_for(assignment));
            // The first release signed nothing, and ended each comment with its result.
            if signature.is_some()
                || (comment.starts_with("<pre>") && comment.ends_with(").</pre>"))
            {
                continue;
            }
            let &row = rows
                .get(earlier.identifier(old))
                .ok_or_else(|| printable(earlier.identifier(old)))?;
            if self.signature(row).is_some() || self.is_blank(row) {
                let cells = &mut self.sheet.rows[row].cells;
                (cells[self.columns.grade], cells[feedback]) =
                    (earlier.grade(old).to_owned(), comment.to_owned());
            }
        }
        if is_for_another {
            notes.push(format!("a planilha de saída tinha as notas de outro exercício, que foram substituídas. {TO_ADD_UP}"));
        }
        Ok(())
    }

    /// The sheet in the form that Moodle imports by default. `notes` gets what the teacher should know about it.
    pub fn fill(
        mut self,
        class: &[Graded],
        unclaimed: &[Unclaimed],
        assignment: &Assignment,
        others_work: OthersWork,
        notes: &mut Vec<String>,
    ) -> Vec<u8> {
        if self.columns.feedback.is_none() {
            notes.push(
                "a planilha não tem a coluna de comentários; só as notas foram preenchidas."
                    .to_owned(),
            );
        }
        for (row, entries) in self.entries_by_row(class, unclaimed, notes).into_iter().enumerate() {
            let name = self.cell(row, self.columns.name);
            let who = printable(if name.is_empty() { self.identifier(row) } else { name });
            let is_locked =
                matches!(fold(self.cell(row, self.columns.may_change)).as_str(), "nao" | "no");
            let top = number(self.cell(row, Some(self.columns.top_grade))).filter(|&top| top > 0.0);
            let why_not = match (&entries[..], top) {
                ([], _) => format!("{who} está na planilha, mas não nas entregas"),
                ([_], _) if is_locked => format!("o Moodle não deixa alterar a nota de {who}"),
                (&[entry], Some(top)) => {
                    notes.extend(
                        self.fill_row(row, entry, top, assignment, others_work)
                            .map(|note| format!("{who} {note}")),
                    );
                    continue;
                }
                ([_], None) => format!("a nota máxima de {who} não é um número"),
                _ => format!("{who} tem mais de uma entrega"),
            };
            notes.push(format!("{why_not}; a linha ficou como estava."));
        }
        // PHP reads `\"` as a quote that doesn't end its cell, and the rest of the file is then lost.
        let guard = |cell: String| {
            let is_dangerous = cell.contains("\\\"") || cell.ends_with('\\');
            if is_dangerous { cell.replace('\\', "&#92;") } else { cell }
        };
        let rows = [self.sheet.heading]
            .into_iter()
            .chain(self.sheet.rows.into_iter().map(|row| row.cells));
        spreadsheet(rows.map(|cells| cells.into_iter().map(guard).collect()), b',')
    }

    /// For each row, what is its student's. A submission with no row gets a note.
    fn entries_by_row<'e>(
        &self,
        class: &'e [Graded],
        unclaimed: &'e [Unclaimed],
        notes: &mut Vec<String>,
    ) -> Vec<Vec<Entry<'e>>> {
        let Columns { identifier, name, group, .. } = self.columns;
        let rows = (0..self.sheet.rows.len())
            .map(|row| [Some(identifier), name, group].map(|column| self.cell(row, column)));
        let roster = Roster::new(rows);
        let mut entries = vec![Vec::new(); self.sheet.rows.len()];
        for (graded, name) in class.iter().zip(distinct_names(class)) {
            match roster.rows_of(&graded.student.name, graded.student.moodle_id) {
                Ok(rows) => {
                    rows.into_iter().for_each(|row| entries[row].push(Entry::Graded(graded)))
                }
                Err(_)
                    if let Some(row) =
                        roster.row_by_id_alone(&graded.student.name, graded.student.moodle_id) =>
                {
                    notes.push(format!(
                        "{name} tem outro nome na planilha, `{}`; valeu o número do Moodle.",
                        self.cell(row, self.columns.name)
                    ));
                    entries[row].push(Entry::Graded(graded));
                }
                Err(why) => notes.push(format!("{name} {why}.")),
            }
        }
        for decided in unclaimed.iter().filter(|decided| decided.decision.grade.is_some()) {
            let rows = roster.rows_of(&decided.student, decided.moodle_id).unwrap_or_default();
            if rows.is_empty() {
                notes.push(format!(
                    "a decisão sobre {} não achou a sua linha na planilha, e não foi usada.",
                    decided.student
                ));
            }
            for row in rows {
                entries[row] = vec![Entry::Decided(decided)];
                notes.push(format!(
                    "a nota de {} na planilha vem só das decisões.",
                    decided.student
                ));
            }
        }
        entries
    }

    /// `top` is the row's own top grade, to which ours is scaled. Gives the end of a note, if one is due.
    fn fill_row(
        &mut self,
        row: usize,
        entry: Entry,
        top: f64,
        assignment: &Assignment,
        others_work: OthersWork,
    ) -> Option<String> {
        let scale = feedback::Scale::new(0.0..=top, assignment);
        let (grade, comment) = match entry {
            Entry::Graded(graded) => {
                (graded.grade().value(), feedback::for_student(graded, assignment, &scale))
            }
            Entry::Decided(Unclaimed { decision, .. }) => {
                (decision.grade, feedback::of_decision(decision, &scale))
            }
        };
        let grade = grade.map(|grade| rounded(scale.total(grade)));
        let signature = self.signature(row);
        let is_own = signature.is_some_and(|signature| signature.is_for(assignment));
        let overwrites = others_work == OthersWork::Overwrite && grade.is_some();
        let has_decisions = !matches!(entry, Entry::Graded(graded) if !graded.has_decisions());
        if is_own && signature.is_some_and(|old| old.has_decisions) && !has_decisions && !overwrites
        {
            return Some("tem na planilha uma decisão sua, que foi mantida e não está em --decisoes. Para desfazê-la, use --sobrescrever.".to_owned());
        }
        let (old_grade, has_comment) = (self.grade(row).to_owned(), !self.comment(row).is_empty());
        if !old_grade.is_empty() && !is_own && !overwrites {
            let advice = if signature.is_some() {
                format!(" Ela veio de outro exercício. {TO_ADD_UP}")
            } else {
                String::new()
            };
            return match grade {
                Some(grade) if number(&old_grade).map(hundredths) == Some(hundredths(grade)) => {
                    None
                }
                Some(grade) => Some(format!(
                    "já tem a nota {old_grade}, que foi mantida; a desta correção é {}. Para trocá-la, use --sobrescrever.{advice}",
                    decimal(grade)
                )),
                None => Some(format!(
                    "já tem a nota {old_grade}, que foi mantida; a desta correção está em aberto.{advice}"
                )),
            };
        }
        self.sheet.rows[row].cells[self.columns.grade] = self.written(row, grade);
        if has_comment && !is_own && !overwrites {
            return Some(
                "já tem um comentário, que foi mantido. Para trocá-lo, use --sobrescrever."
                    .to_owned(),
            );
        }
        if let Some(column) = self.columns.feedback {
            let signed = Signature::new(assignment, grade, has_decisions).sign(&comment);
            self.sheet.rows[row].cells[column] =
                format!("<pre>{}</pre>", html_escape::encode_text(&signed).replace('\\', "&#92;"));
        }
        let is_reopened = grade.is_none() && !old_grade.is_empty();
        is_reopened.then(|| format!("tinha a nota {old_grade}, que agora está em aberto. O Moodle não apaga uma nota por vir em branco."))
    }

    /// Moodle reads any text in the grade's column as 0, and skips a blank.
    fn written(&self, row: usize, grade: Option<f64>) -> String {
        let is_english = fold(&self.sheet.heading[self.columns.identifier]).contains("identifier");
        let top = self.cell(row, Some(self.columns.top_grade));
        let uses_point = !top.contains(',') && (is_english || top.contains('.'));
        let text = grade.map(|grade| format!("{grade:.2}")).unwrap_or_default();
        if uses_point { text } else { text.replace('.', ",") }
    }
}
