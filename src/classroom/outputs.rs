//! A class's grades as a table, for the terminal and for Excel.

use unicode_width::UnicodeWidthStr;

use super::gradebook::{Graded, distinct_names};
use super::mistakes::{self, Mistake};
use super::repairs::{self, SharedEdit};
use super::spreadsheet::{inert_cell, spreadsheet};
use crate::check::Verdict;
use crate::exercise::{Assignment, Question};
use crate::portuguese::{count, decimal};
use crate::source::{clip, printable};

/// How many of a question's common mistakes the terminal lists.
const MISTAKES_SHOWN: usize = 5;
const REPAIRS_SHOWN: usize = 10;
const REASON_WIDTH: usize = 150;

/// One sentence that counts the class. Every grade that is open is one to look at.
pub(super) fn totals(class: &[Graded]) -> String {
    let with = |verdict| class.iter().filter(|graded| graded.shown_verdict() == verdict).count();
    format!(
        "{}: {}, {} e {} para conferir.",
        count(class.len(), "entrega", "entregas"),
        count(with(Verdict::Approved), "aprovada", "aprovadas"),
        count(with(Verdict::Failed), "reprovada", "reprovadas"),
        with(Verdict::Review)
    )
}

/// For the terminal.
pub(crate) fn table(class: &[Graded], assignment: &Assignment) -> String {
    let questions = &assignment.questions;
    let mut heading = ["Aluno", "Veredito", "Nota"].map(str::to_owned).to_vec();
    match assignment.is_listed {
        true => heading.extend(questions.iter().map(|question| printable(&question.name))),
        false => heading.push("Casos".to_owned()),
    }
    let mut rows = vec![[heading, vec!["Motivo".to_owned()]].concat()];
    for (graded, name) in class.iter().zip(distinct_names(class)) {
        let mut row =
            vec![clip(&name, 60), graded.shown_verdict().word().to_owned(), graded.grade().text()];
        for (question, answer) in graded.by_question(assignment) {
            let (marks, exercise) = (&answer.marks, &question.exercise);
            row.push(match answer.grade().value() {
                _ if !assignment.is_listed => format!(
                    "{}/{}",
                    marks.approved_cases(exercise),
                    marks.results(exercise).count()
                ),
                Some(_) if answer.is_missing && !answer.is_decided() => "falta".to_owned(),
                Some(grade) => decimal(grade),
                None => "?".to_owned(),
            });
        }
        row.push(clip(&graded.reason(assignment), REASON_WIDTH));
        rows.push(row);
    }
    let parts = [
        aligned(&rows),
        repairs::listing(class, assignment),
        common_mistakes(class, assignment),
        common_repairs(class, assignment),
        open_grades(class, assignment),
        totals(class) + "\n",
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            line += cell;
            line += &" ".repeat(width + 2 - cell.width());
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

fn common_mistakes(class: &[Graded], assignment: &Assignment) -> String {
    let mut text = String::new();
    for (at, question) in assignment.questions.iter().enumerate() {
        let name = in_question(assignment, question);
        let mut common = mistakes::of(class, assignment, at);
        common.retain(|mistake| mistake.members.len() > 1);
        common.truncate(MISTAKES_SHOWN);
        for Mistake { case, symptom, failed_cases, members } in &common {
            let alike =
                common.iter().filter(|other| other.case == *case && other.symptom == *symptom);
            let place = if case.is_empty() {
                String::new()
            } else if alike.count() > 1 && *failed_cases > 1 {
                format!(" (caso {} e mais {})", printable(case), failed_cases - 1)
            } else {
                format!(" (caso {})", printable(case))
            };
            text += &format!(
                "  {} alunos{name}: {}{place}\n",
                members.len(),
                clip(symptom, REASON_WIDTH)
            );
        }
    }
    if text.is_empty() { text } else { format!("Em comum:\n{text}") }
}

fn in_question(assignment: &Assignment, question: &Question) -> String {
    if assignment.is_listed { format!(" em {}", printable(&question.name)) } else { String::new() }
}

fn common_repairs(class: &[Graded], assignment: &Assignment) -> String {
    let mut text = String::new();
    for (at, question) in assignment.questions.iter().enumerate() {
        let name = in_question(assignment, question);
        for SharedEdit { summary, members } in
            repairs::shared_edits(class, at).into_iter().take(REPAIRS_SHOWN)
        {
            text += &format!(
                "  {}{name}: {}\n",
                count(members.len(), "aluno", "alunos"),
                printable(summary)
            );
        }
    }
    if text.is_empty() { text } else { format!("Consertos mais comuns:\n{text}") }
}

/// Every grade that waits for the teacher, with the reason. Empty if there is none.
pub(crate) fn open_grades(class: &[Graded], assignment: &Assignment) -> String {
    let mut text = String::new();
    for (graded, name) in class.iter().zip(distinct_names(class)) {
        for (question, answer) in graded.open_answers(assignment) {
            let place = if assignment.is_listed {
                format!(", {}", printable(&question.name))
            } else {
                String::new()
            };
            text +=
                &format!("  {name}{place}: {}\n", clip(&answer.reason(question), 2 * REASON_WIDTH));
        }
    }
    match class.iter().filter(|graded| graded.grade().is_open).count() {
        0 => text,
        open => format!(
            "{} (para decidir, use --pendentes e --decisoes):\n{text}",
            count(open, "nota em aberto", "notas em aberto")
        ),
    }
}

/// For Excel in Portuguese, which wants `;` between cells.
pub(crate) fn csv(class: &[Graded], assignment: &Assignment) -> Vec<u8> {
    let titles = [
        "Aluno",
        "Arquivo",
        "Veredito",
        "Nota",
        "Nota mínima possível",
        "Nota máxima possível",
        "Motivo",
    ];
    let mut heading = titles.map(str::to_owned).to_vec();
    for question in &assignment.questions {
        if assignment.is_listed {
            let parts = ["nota", "veredito", "motivo", "origem"];
            heading.extend(parts.map(|part| inert_cell(&format!("{}: {part}", question.name))));
        } else {
            heading.extend(question.exercise.cases.iter().map(|case| inert_cell(&case.name)));
        }
    }
    // They come last, so that the other columns are where they always are.
    let has_repairs =
        class.iter().flat_map(|graded| &graded.answers).any(|own| own.are_repairs_revealed);
    for question in assignment.questions.iter().filter(|_| has_repairs) {
        let title = format!("{}: conserto", question.name);
        heading.push(if assignment.is_listed { inert_cell(&title) } else { "Conserto".to_owned() });
    }
    let mut rows = vec![heading];
    for graded in class {
        let grade = graded.grade();
        let mut row = vec![
            inert_cell(&graded.student.name),
            inert_cell(&graded.file),
            graded.verdict().word().to_owned(),
            grade.value().map(decimal).unwrap_or_default(),
            decimal(grade.lowest),
            decimal(grade.highest),
            inert_cell(&graded.reason(assignment)),
        ];
        for (question, answer) in graded.by_question(assignment) {
            if assignment.is_listed {
                row.extend([
                    answer.grade().value().map(decimal).unwrap_or_default(),
                    answer.verdict().word().to_owned(),
                    inert_cell(&answer.reason(question)),
                    answer
                        .versions
                        .first()
                        .map(|first| inert_cell(&first.place()))
                        .unwrap_or_default(),
                ]);
            } else {
                let cases = 0..question.exercise.cases.len();
                row.extend(cases.map(|case| answer.marks.result(case).verdict.word().to_owned()));
            }
        }
        for answer in graded.answers.iter().filter(|_| has_repairs) {
            row.push(inert_cell(&answer.repair().map(repairs::in_brief).unwrap_or_default()));
        }
        rows.push(row);
    }
    spreadsheet(rows, b';')
}
