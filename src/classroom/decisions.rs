//! The teacher's decisions, read from a spreadsheet.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::gradebook::{Decision, Graded, distinct_names, rounded};
use super::spreadsheet::{Sheet, inert_cell, spreadsheet, typed_cell};
use crate::diagnostic::closest;
use crate::exercise::Assignment;
use crate::files::{self, Failure, Files};
use crate::limits::CLASS_BYTES;
use crate::portuguese::{decimal, list};
use crate::source::{SpeltNumber, clip, fold, printable, spells_number, spelt_number};

pub(super) const FORMAT: &str = "1";
const WRITTEN_COLUMNS: [&str; 8] =
    ["aluno", "questao", "nota", "comentario", "id_moodle", "impressao", "texto", "formato"];

/// What one or more files of decisions say.
#[derive(Default)]
pub(crate) struct Decisions {
    pub rows: Vec<DecisionRow>,
}

pub(crate) struct DecisionRow {
    /// The file and the line, for messages.
    pub place: String,
    pub student: String,
    pub moodle_id: Option<u64>,
    /// Its index. Nothing for the whole grade.
    pub question: Option<usize>,
    pub fingerprint: String,
    pub decision: Decision,
    /// The text that the teacher graded, where that is a version or a corrected reading. It is only a record.
    pub text: String,
}

/// A whole grade for someone who has no submission, and may still have a row in the worksheet.
pub(crate) struct Unclaimed {
    pub student: String,
    pub moodle_id: Option<u64>,
    pub decision: Decision,
}

/// The letter keeps Excel from taking it for a number.
pub(crate) fn fingerprint_text(fingerprint: u32) -> String {
    format!("r{fingerprint:08x}")
}

/// The sheet, if these bytes are a file of decisions.
pub(super) fn sheet_in(bytes: &[u8]) -> Result<Sheet, String> {
    let sheet = Sheet::parse(bytes, &["aluno"], "aluno")?;
    match ["questao", "nota"].into_iter().find(|name| sheet.column(&[name]).is_none()) {
        Some(name) => Err(format!("não tem a coluna `{name}`")),
        None => Ok(sheet),
    }
}

/// Whether the teacher has typed anything into this file of decisions.
pub(super) fn has_work(sheet: &Sheet) -> bool {
    let columns = [sheet.column(&["nota"]), sheet.column(&["comentario"])];
    sheet
        .rows
        .iter()
        .any(|row| columns.iter().flatten().any(|&column| !row.cells[column].trim().is_empty()))
}

impl Decisions {
    pub fn read(
        &mut self,
        files: &dyn Files,
        path: &Path,
        assignment: &Assignment,
    ) -> Result<(), Failure> {
        let name = files::shown(path);
        let sheet = sheet_in(&files.read(path, CLASS_BYTES)?).map_err(|why| {
            Failure(format!("`{name}` {why}. As decisões ficam num CSV com as colunas aluno;questao;nota;comentario, como o de --pendentes."))
        })?;
        for row in &sheet.rows {
            let place = format!("{name}:{}", row.line);
            let cell = |names: &[&str]| {
                sheet.column(names).map_or("", |column| typed_cell(&row.cells[column]))
            };
            match DecisionRow::new(place.clone(), &cell, sheet.delimiter, assignment) {
                Ok(row) if row.decision == Decision::default() => {}
                Ok(row) => self.rows.push(row),
                Err(why) => return Err(Failure(printable(&format!("{place}: {why}.")))),
            }
        }
        Ok(())
    }

    /// The file that [`Self::read`] reads back.
    pub fn to_file(&self, assignment: &Assignment) -> Vec<u8> {
        let mut rows = vec![WRITTEN_COLUMNS.map(str::to_owned).to_vec()];
        for DecisionRow { student, moodle_id, question, fingerprint, decision, text, .. } in
            &self.rows
        {
            let question = question.filter(|_| assignment.is_listed);
            let unlike_row = |line: &str| {
                if looks_like_row(line, ';') { line.replace(';', "; ") } else { line.to_owned() }
            };
            let comment: Vec<String> = decision.comment.lines().map(unlike_row).collect();
            rows.push(vec![
                inert_cell(student),
                inert_cell(question.map_or("", |at| &assignment.questions[at].name)),
                decision.grade.map(|grade| grade.to_string().replace('.', ",")).unwrap_or_default(),
                inert_cell(&comment.join("\n")),
                moodle_id.map(|id| id.to_string()).unwrap_or_default(),
                fingerprint.clone(),
                inert_cell(text),
                FORMAT.to_owned(),
            ]);
        }
        spreadsheet(rows, b';')
    }

    /// A name that two of these students have says nothing, even if only one of them handed in.
    pub fn require_ids_among<'n>(
        &self,
        enrolled: impl Iterator<Item = &'n str>,
    ) -> Result<(), Failure> {
        let mut seen = HashSet::new();
        let shared: HashSet<String> =
            enrolled.map(key).filter(|name| !seen.insert(name.clone())).collect();
        match self
            .rows
            .iter()
            .find(|row| row.moodle_id.is_none() && shared.contains(&key(&row.student)))
        {
            Some(DecisionRow { place, student, .. }) => Err(Failure(printable(&format!(
                "{place}: a planilha tem mais de um aluno com o nome `{student}`. Ponha o número do `Identificador` dele na coluna id_moodle."
            )))),
            None => Ok(()),
        }
    }

    /// Gives the class its decisions, and `warnings` what the teacher should know about them.
    pub fn apply(
        self,
        class: &mut [Graded],
        assignment: &Assignment,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Unclaimed>, Failure> {
        let (names, mut unclaimed) = (distinct_names(class), Vec::new());
        let mut places: HashMap<(usize, Option<usize>), String> = HashMap::new();
        for row in self.rows {
            let Some(position) = row.position_in(class, &names)? else {
                warnings.push(row.not_found(&names));
                if row.question.is_none() {
                    unclaimed.push(Unclaimed {
                        student: row.student,
                        moodle_id: row.moodle_id,
                        decision: row.decision,
                    });
                }
                continue;
            };
            let graded = &mut class[position];
            let (fingerprint, decision) = match row.question {
                Some(question) => {
                    (graded.answers[question].fingerprint, &mut graded.answers[question].decision)
                }
                None => (graded.fingerprint(), &mut graded.decision),
            };
            if let Some(earlier) = places.insert((position, row.question), row.place.clone())
                && decision.as_ref() != Some(&row.decision)
            {
                return Err(Failure(format!(
                    "{earlier} e {} decidem a mesma nota de {}. Apague uma das duas linhas.",
                    row.place, names[position]
                )));
            }
            *decision = Some(row.decision);
            if !row.fingerprint.is_empty() && row.fingerprint != fingerprint_text(fingerprint) {
                let question = row
                    .question
                    .filter(|_| assignment.is_listed)
                    .map(|at| format!(" em {}", assignment.questions[at].name));
                warnings.push(format!(
                    "{}: a resposta de {}{} mudou depois desta decisão, que continua valendo. Confira-a.",
                    row.place, names[position], question.unwrap_or_default()
                ));
            }
        }
        Ok(unclaimed)
    }
}

impl DecisionRow {
    fn new<'c>(
        place: String,
        cell: &dyn Fn(&[&str]) -> &'c str,
        delimiter: char,
        assignment: &Assignment,
    ) -> Result<Self, String> {
        // A spreadsheet may have made it `1,00`.
        let format = cell(&["formato"]).replace(',', ".");
        if !format.is_empty() && format.parse::<f64>() != FORMAT.parse() {
            return Err(format!(
                "esta versão do peteqs só conhece o formato {FORMAT}. Atualize o peteqs"
            ));
        }
        // A quote that is never closed takes in the rows below it.
        if [cell(&["comentario"]), cell(&["aluno"])]
            .iter()
            .any(|text| text.lines().skip(1).any(|line| looks_like_row(line, delimiter)))
        {
            return Err(
                "parece haver aspas que não foram fechadas, e as linhas de baixo virariam parte desta. Se elas são mesmo do comentário, ponha nelas um espaço depois de cada separador".to_owned(),
            );
        }
        let question = question_named(cell(&["questao"]), assignment)?;
        let top = question.map_or(assignment.top_grade(), |at| assignment.questions[at].worth);
        let grade = match cell(&["nota"]) {
            "" => None,
            text => {
                let grade = spelt_number(text).and_then(|number| match number {
                    SpeltNumber::Integer(digits) => digits.parse().ok(),
                    SpeltNumber::Real(grade) => Some(grade),
                });
                let grade =
                    grade.filter(|&grade: &f64| grade >= 0.0 && rounded(grade) <= rounded(top));
                let refusal = || {
                    format!(
                        "a nota `{}` não serve: use um número de 0 a {}",
                        clip(text, 30),
                        decimal(top)
                    )
                };
                Some(grade.ok_or_else(refusal)?.abs().min(top))
            }
        };
        let id = cell(&["id_moodle", "id moodle", "id", "identificador"])
            .trim_start_matches(|c: char| !c.is_ascii_digit());
        let decision = Decision { grade, comment: cell(&["comentario"]).to_owned() };
        let (student, moodle_id) = (cell(&["aluno"]).to_owned(), id.parse().ok());
        if student.is_empty() && moodle_id.is_none() && decision != Decision::default() {
            return Err("falta o nome do aluno".to_owned());
        }
        let (fingerprint, text) =
            (cell(&["impressao"]).to_lowercase(), cell(&["texto"]).to_owned());
        // A lone exercise's one question is its whole grade.
        let question = if assignment.is_listed { question } else { Some(0) };
        Ok(Self { place, student, moodle_id, question, fingerprint, decision, text })
    }

    fn not_found(&self, names: &[String]) -> String {
        let id = self.moodle_id.map(|id| format!(" com o id_moodle {id}")).unwrap_or_default();
        let meant = closest(&self.student, names.iter().map(String::as_str))
            .filter(|meant| key(meant) != key(&self.student));
        let advice = meant.map(|meant| format!(" Você quis dizer `{meant}`?")).unwrap_or_default();
        format!("{}: não há entrega de `{}`{id}.{advice}", self.place, self.student)
    }

    /// The id tells namesakes apart, and finds a name whose accents were garbled. Alone it isn't
    /// trusted: a row may have been copied from another student's, or have a group's number.
    pub fn position_in(
        &self,
        class: &[Graded],
        names: &[String],
    ) -> Result<Option<usize>, Failure> {
        let wanted = key(&self.student);
        let is_named =
            |at: &usize| key(&names[*at]) == wanted || key(&class[*at].student.name) == wanted;
        let mut found: Vec<usize> = (0..class.len()).filter(is_named).collect();
        if self.moodle_id.is_some() {
            let unaccented =
                |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_lowercase();
            let has_id = |at: &usize| class[*at].student.moodle_id == self.moodle_id;
            let is_alike = |at: &usize| {
                wanted.is_empty()
                    || unaccented(&class[*at].student.name) == unaccented(&self.student)
            };
            if let Some(&named) = found.first().filter(|_| !found.iter().any(has_id))
                && let Some(other) = (0..class.len()).find(has_id)
            {
                let message = format!(
                    "{}: o nome é de `{}`, mas o id_moodle é de `{}`.",
                    self.place, names[named], names[other]
                );
                return Err(Failure(message));
            }
            found.retain(|at| has_id(at) || class[*at].student.moodle_id.is_none());
            if found.is_empty() {
                found.extend((0..class.len()).find(|at| has_id(at) && is_alike(at)));
            }
        }
        if found.len() > 1 && found.iter().any(|&at| names[at] == self.student) {
            found.retain(|&at| names[at] == self.student);
        }
        if found.len() > 1 {
            let options = list(found.iter().map(|&at| format!("`{}`", names[at])), "ou");
            return Err(Failure(format!(
                "{}: há mais de um aluno com esse nome. Escreva {options}.",
                self.place
            )));
        }
        Ok(found.pop())
    }
}

fn looks_like_row(line: &str, delimiter: char) -> bool {
    let grade = line.split(delimiter).nth(2).filter(|_| !line.contains(&format!("{delimiter} ")));
    grade.is_some_and(|grade| grade.is_empty() || spells_number(grade))
}

fn key(name: &str) -> String {
    fold(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// By its name or its number.
fn question_named(text: &str, assignment: &Assignment) -> Result<Option<usize>, String> {
    let questions = &assignment.questions;
    let number = crate::answers::label_in_name(text).map(|(label, _)| label.number);
    let by_number: Vec<usize> = (0..questions.len())
        .filter(|&at| number.is_some() && questions[at].number.or(Some(1)) == number)
        .collect();
    match (questions.iter().position(|question| fold(&question.name) == fold(text)), &by_number[..])
    {
        _ if text.is_empty() => Ok(None),
        (Some(at), _) | (None, &[at]) => Ok(Some(at)),
        _ => Err(format!(
            "não existe a questão `{}`. Use {}, ou deixe em branco para a nota inteira",
            clip(text, 30),
            list(questions.iter().map(|question| &question.name), "ou")
        )),
    }
}
