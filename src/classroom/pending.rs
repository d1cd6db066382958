//! The open grades, as a file of decisions for the teacher to fill in.

use super::decisions::{FORMAT, fingerprint_text};
use super::gradebook::{Graded, distinct_names};
use super::spreadsheet::{inert_cell, spreadsheet};
use crate::exercise::Assignment;
use crate::portuguese::decimal;

const HEADING: [&str; 10] = [
    "aluno",
    "questao",
    "nota",
    "comentario",
    "id_moodle",
    "impressao",
    "valor",
    "motivo",
    "arquivo",
    "formato",
];

pub(crate) fn pending(class: &[Graded], assignment: &Assignment) -> Vec<u8> {
    let mut rows = vec![HEADING.map(str::to_owned).to_vec()];
    for (graded, name) in class.iter().zip(distinct_names(class)) {
        let name = graded.name_in_decisions(&name);
        for (question, answer) in graded.open_answers(assignment) {
            let file = answer.versions.first().map(|first| first.excerpt.place_in(&first.file));
            rows.push(vec![
                inert_cell(name),
                if assignment.is_listed { inert_cell(&question.name) } else { String::new() },
                String::new(),
                String::new(),
                graded.student.moodle_id.map(|id| id.to_string()).unwrap_or_default(),
                fingerprint_text(answer.fingerprint),
                decimal(question.worth),
                inert_cell(&answer.reason(question)),
                inert_cell(file.as_ref().unwrap_or(&graded.file)),
                FORMAT.to_owned(),
            ]);
        }
    }
    spreadsheet(rows, b';')
}
