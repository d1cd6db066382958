//! The grades as text: for a student, the terminal, Excel and Moodle VPL.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use super::Graded;
use super::mistakes::{self, Mistake};
use super::spreadsheet::{inert_cell, spreadsheet};
use crate::check::Verdict;
use crate::exercise::{Exercise, GradedCase};
use crate::portuguese::{count, decimal};
use crate::source::{clip, printable};

/// How many of a class's common mistakes the terminal lists.
const MISTAKES_SHOWN: usize = 5;
const IGNORES_INPUT: &str = "dá sempre o mesmo resultado, seja qual for a entrada";

/// To two decimals.
pub(super) fn rounded(grade: f64) -> f64 {
    (grade * 100.0).round() / 100.0
}

/// `7,5`, or `de 5 a 10` while the grade is open.
pub(super) fn grade_text(graded: &Graded) -> String {
    match graded.grade() {
        Some(grade) => decimal(grade),
        None => format!("de {} a {}", decimal(graded.lowest), decimal(graded.highest)),
    }
}

fn approved_cases(graded: &Graded, exercise: &Exercise) -> usize {
    graded.results(exercise).filter(|(_, result)| result.verdict == Verdict::Approved).count()
}

fn first_reason(graded: &Graded, exercise: &Exercise) -> String {
    match graded.first_problem(exercise) {
        None => String::new(),
        Some(_) if graded.ignores_input => IGNORES_INPUT.to_owned(),
        Some((_, result)) if graded.obstacle().is_some() => printable(&result.reason),
        Some((case, result)) => printable(&format!("{}: {}", case.name, result.symptom)),
    }
}

/// All that one student is told.
pub(crate) fn feedback(graded: &Graded, exercise: &Exercise) -> String {
    let body = match graded.obstacle() {
        Some(obstacle) => format!(
            "{}{}: {}.",
            obstacle.details,
            obstacle.verdict.word(),
            printable(&obstacle.reason)
        ),
        None => case_by_case(graded, exercise),
    };
    let approved = approved_cases(graded, exercise);
    let total = count(graded.results(exercise).count(), "caso", "casos");
    let open = if graded.grade().is_none() { "em aberto, " } else { "" };
    let (grade, top) = (grade_text(graded), decimal(exercise.settings.top_grade));
    format!(
        "{}\n\nResultado: {} ({approved} de {total}). Nota: {open}{grade} (máximo: {top}).\n",
        body.trim_end(),
        graded.verdict.word()
    )
}

/// The smallest case that went wrong comes first and in full. The others get a line each.
fn case_by_case(graded: &Graded, exercise: &Exercise) -> String {
    let hint_of = |case: &GradedCase| {
        case.settings
            .hint
            .as_ref()
            .map(|hint| format!("  Dica: {}\n", printable(hint)))
            .unwrap_or_default()
    };
    let lead = graded.first_problem(exercise).filter(|(_, result)| !result.details.is_empty());
    let mut text = String::new();
    if let Some((case, result)) = lead {
        text += &format!("Caso {}: {}{}\n", printable(&case.name), result.details, hint_of(case));
    }
    let mut last_symptom = lead.map(|(_, result)| &result.symptom);
    for (case, result) in graded.results(exercise) {
        if lead.is_some_and(|(lead, _)| std::ptr::eq(lead, case)) {
            continue;
        }
        text += &format!("Caso {}: ", printable(&case.name));
        if result.verdict == Verdict::Approved {
            text += if result.details.is_empty() { "aprovado\n" } else { &result.details };
        } else if last_symptom.replace(&result.symptom) == Some(&result.symptom) {
            text += &format!("{}, pelo mesmo motivo.\n{}", result.verdict.word(), hint_of(case));
        } else {
            text += &format!(
                "{}: {}.\n{}",
                result.verdict.word(),
                printable(&result.symptom),
                hint_of(case)
            );
        }
    }
    if graded.ignores_input {
        text += &format!("\nO programa {IGNORES_INPUT}. Os casos em que ele acerta não contam.\n");
    }
    text
}

/// One sentence that counts the class by verdict.
pub(super) fn totals(class: &[Graded]) -> String {
    let with = |verdict| class.iter().filter(|graded| graded.verdict == verdict).count();
    format!(
        "{}: {}, {} e {} para conferir.",
        count(class.len(), "entrega", "entregas"),
        count(with(Verdict::Approved), "aprovada", "aprovadas"),
        count(with(Verdict::Failed), "reprovada", "reprovadas"),
        with(Verdict::Review)
    )
}

/// Each student's name, with what tells them apart where two share one.
pub(super) fn distinct_names(class: &[Graded]) -> Vec<String> {
    let mut names = Vec::new();
    for namesakes in class.chunk_by(|a, b| a.submission.student == b.submission.student) {
        for Graded { submission, .. } in namesakes {
            names.push(printable(&match submission.moodle_id {
                _ if namesakes.len() == 1 => submission.student.clone(),
                Some(id) => format!("{} ({id})", submission.student),
                None => format!("{} ({})", submission.student, submission.file),
            }));
        }
    }
    names
}

/// For the terminal.
pub(crate) fn table(class: &[Graded], exercise: &Exercise) -> String {
    let mut rows = vec![["Aluno", "Veredito", "Nota", "Casos", "Motivo"].map(str::to_owned)];
    for (graded, name) in class.iter().zip(distinct_names(class)) {
        rows.push([
            clip(&name, 60),
            graded.verdict.word().to_owned(),
            grade_text(graded),
            format!("{}/{}", approved_cases(graded, exercise), graded.results(exercise).count()),
            clip(&first_reason(graded, exercise), 150),
        ]);
    }
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));

    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(widths) {
            line += cell;
            line += &" ".repeat(width + 2 - cell.width());
        }
        text += line.trim_end();
        text.push('\n');
    }
    let common =
        mistakes::of(class, exercise).into_iter().filter(|mistake| mistake.members.len() > 1);
    for (at, Mistake { case, symptom, members }) in common.take(MISTAKES_SHOWN).enumerate() {
        let place =
            if case.is_empty() { String::new() } else { format!(" (caso {})", printable(case)) };
        text += if at == 0 { "\nEm comum:\n" } else { "" };
        text += &format!("  {} alunos: {}{place}\n", members.len(), clip(&symptom, 150));
    }
    format!("{text}\n{}\n", totals(class))
}

/// For Excel in Portuguese, which wants `;` between cells.
pub(crate) fn csv(class: &[Graded], exercise: &Exercise) -> Vec<u8> {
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
    heading.extend(exercise.cases.iter().map(|case| inert_cell(&case.name)));
    let mut rows = vec![heading];
    for graded in class {
        let mut row = vec![
            inert_cell(&graded.submission.student),
            inert_cell(&graded.submission.file),
            graded.verdict.word().to_owned(),
            graded.grade().map(decimal).unwrap_or_default(),
            decimal(graded.lowest),
            decimal(graded.highest),
            inert_cell(&first_reason(graded, exercise)),
        ];
        row.extend(
            (0..exercise.cases.len()).map(|case| graded.result(case).verdict.word().to_owned()),
        );
        rows.push(row);
    }
    spreadsheet(rows, b';')
}

/// `scale` is VPL's lowest and highest grade. An open grade gets no grade line.
pub(crate) fn vpl(graded: &Graded, exercise: &Exercise, scale: RangeInclusive<f64>) -> String {
    let mut text = String::new();
    for line in feedback(graded, exercise).lines() {
        // `>` makes VPL show a comment as it is. Breaking up VPL's markers is a second guard: no student text starts a line anyway.
        let line = printable(line)
            .replace(":=>>", ":= >>")
            .replace("<|--", "< |--")
            .replace("--|>", "--| >");
        text += &format!("Comment :=>>>{line}\n");
    }
    if let Some(grade) = graded.grade() {
        let (lowest, highest) = scale.into_inner();
        let scaled = lowest + (highest - lowest) * grade / exercise.settings.top_grade;
        text += &format!("Grade :=>>{}\n", rounded(scaled));
    }
    text
}
