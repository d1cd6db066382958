//! The grades as text: for the terminal, JSON, Excel and Moodle VPL.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::spreadsheet::{inert_cell, spreadsheet};
use super::{Exercise, Graded};
use crate::check::Verdict;
use crate::portuguese::{count, decimal};
use crate::source::{clip, printable};

/// Failures that a student sees in full. The rest get one line each.
const FULL_REPORTS: usize = 2;

fn rounded(grade: f64) -> f64 {
    (grade * 100.0).round() / 100.0
}

/// `7,5`, or `de 5 a 10` while the grade is open.
pub(super) fn grade_text(graded: &Graded) -> String {
    graded.grade().map_or_else(
        || format!("de {} a {}", decimal(graded.bounds.0), decimal(graded.bounds.1)),
        decimal,
    )
}

pub(super) fn approved_cases(graded: &Graded, exercise: &Exercise) -> usize {
    graded.results(exercise).filter(|(_, result)| result.verdict == Verdict::Approved).count()
}

fn first_reason(graded: &Graded, exercise: &Exercise) -> String {
    let reason = graded.first_problem(exercise).map(|(case, result)| match graded.obstacle {
        Some(_) => result.reason.clone(),
        None => format!("{}: {}", case.name, result.symptom),
    });
    printable(&reason.unwrap_or_default())
}

/// All that one student is told.
pub(crate) fn feedback(graded: &Graded, exercise: &Exercise) -> String {
    let mut text = String::new();
    if let Some(obstacle) = &graded.obstacle {
        text += &format!(
            "{}{}: {}.\n",
            obstacle.details,
            obstacle.verdict.word(),
            printable(&obstacle.reason)
        );
    }
    let mut shown_in_full = 0;
    for (case, result) in graded.results(exercise).filter(|_| graded.obstacle.is_none()) {
        let is_problem = result.verdict != Verdict::Approved;
        shown_in_full += usize::from(is_problem && !result.details.is_empty());
        text += &format!("Caso {}: ", printable(&case.name));
        let is_full = !result.details.is_empty() && (!is_problem || shown_in_full <= FULL_REPORTS);
        text += &match (is_full, is_problem) {
            (true, _) => result.details.clone(),
            (false, true) => {
                format!("{}: {}.\n", result.verdict.word(), printable(&result.symptom))
            }
            (false, false) => "aprovado\n".to_owned(),
        };
        text.extend(
            case.settings
                .hint
                .iter()
                .filter(|_| is_problem)
                .map(|hint| format!("  Dica: {}\n", printable(hint))),
        );
        text += if is_full && is_problem { "\n" } else { "" };
    }
    let (approved, total) =
        (approved_cases(graded, exercise), count(exercise.cases.len(), "caso", "casos"));
    let (grade, top) = (grade_text(graded), decimal(exercise.settings.top_grade));
    let open = if graded.grade().is_none() { "em aberto, " } else { "" };
    format!(
        "{}\n\nResultado: {} ({approved} de {total}). Nota: {open}{grade} (máximo: {top}).\n",
        text.trim_end(),
        graded.verdict.word()
    )
}

pub(crate) fn totals(class: &[Graded]) -> String {
    let with = |verdict| class.iter().filter(|graded| graded.verdict == verdict).count();
    let (approved, failed) = (
        count(with(Verdict::Approved), "aprovada", "aprovadas"),
        count(with(Verdict::Failed), "reprovada", "reprovadas"),
    );
    format!(
        "{}: {approved}, {failed} e {} para conferir.",
        count(class.len(), "entrega", "entregas"),
        with(Verdict::Review)
    )
}

/// Each student's name, with what tells them apart where two share one.
pub(super) fn distinct_names(class: &[Graded]) -> Vec<String> {
    let namesakes = class.chunk_by(|a, b| a.submission.student == b.submission.student);
    let names = namesakes.flat_map(|same| {
        same.iter().map(|Graded { submission, .. }| match submission.moodle_id {
            _ if same.len() == 1 => submission.student.clone(),
            Some(id) => format!("{} ({id})", submission.student),
            None => format!("{} ({})", submission.student, submission.file),
        })
    });
    names.map(|name| printable(&name)).collect()
}

pub(crate) fn table(class: &[Graded], exercise: &Exercise) -> String {
    let row = |(graded, name): (&Graded, String)| {
        let cases = format!("{}/{}", approved_cases(graded, exercise), exercise.cases.len());
        [
            clip(&name, 60),
            graded.verdict.word().to_owned(),
            grade_text(graded),
            cases,
            clip(&first_reason(graded, exercise), 150),
        ]
    };
    let heading = ["Aluno", "Veredito", "Nota", "Casos", "Motivo"].map(str::to_owned);
    let rows: Vec<[String; 5]> =
        [heading].into_iter().chain(class.iter().zip(distinct_names(class)).map(row)).collect();
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; 5]| {
        let cells: String = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())))
            .collect();
        format!("{}\n", cells.trim_end())
    };
    format!("{}\n{}\n", rows.iter().map(line).collect::<String>(), totals(class))
}

pub(crate) fn json(class: &[Graded], exercise: &Exercise) -> String {
    let submission = |graded: &Graded| {
        let case = |(case, result): (&crate::exercise::GradedCase, &super::grading::CaseResult)| {
            let reason = Some(&result.reason).filter(|reason| !reason.is_empty());
            json!({ "nome": case.name, "veredito": result.verdict.word(), "motivo": reason, "linha": result.line })
        };
        let entry = json!({
            "aluno": graded.submission.student,
            "arquivo": graded.submission.file,
            "id_moodle": graded.submission.moodle_id,
            "veredito": graded.verdict.word(),
            "nota": graded.grade().map(rounded),
            "nota_entre": [rounded(graded.bounds.0), rounded(graded.bounds.1)],
            "casos": graded.results(exercise).map(case).collect::<Vec<_>>(),
        });
        entry.to_string()
    };
    // One submission a line, so that a large class is never all in memory as a tree.
    let entries: Vec<String> = class.iter().map(submission).collect();
    format!(
        "{{\"formato\":1,\"nota_maxima\":{},\"entregas\":[\n{}\n]}}\n",
        json!(exercise.settings.top_grade),
        entries.join(",\n")
    )
}

pub(crate) fn csv(class: &[Graded], exercise: &Exercise) -> Vec<u8> {
    let text = inert_cell;
    let heading = [
        "Aluno",
        "Arquivo",
        "Veredito",
        "Nota",
        "Nota mínima possível",
        "Nota máxima possível",
        "Motivo",
    ]
    .map(str::to_owned);
    let heading =
        heading.into_iter().chain(exercise.cases.iter().map(|case| text(&case.name))).collect();
    let row = |graded: &Graded| {
        let (student, file, verdict) = (
            text(&graded.submission.student),
            text(&graded.submission.file),
            graded.verdict.word().to_owned(),
        );
        let grade = graded.grade().map(decimal).unwrap_or_default();
        let cells = [
            student,
            file,
            verdict,
            grade,
            decimal(graded.bounds.0),
            decimal(graded.bounds.1),
            text(&first_reason(graded, exercise)),
        ];
        cells
            .into_iter()
            .chain(graded.results(exercise).map(|(_, result)| result.verdict.word().to_owned()))
            .collect()
    };
    spreadsheet([heading].into_iter().chain(class.iter().map(row)), b';')
}

/// `range` is VPL's lowest and highest grade. An open grade gets no grade line.
pub(crate) fn vpl(graded: &Graded, exercise: &Exercise, (lowest, highest): (f64, f64)) -> String {
    // `>` makes VPL show a comment as it is. Breaking up VPL's markers is a second guard: no student text starts a line anyway.
    let comment = |line: &str| {
        format!(
            "Comment :=>>>{}\n",
            printable(line)
                .replace(":=>>", ":= >>")
                .replace("<|--", "< |--")
                .replace("--|>", "--| >")
        )
    };
    let grade = graded
        .grade()
        .map(|grade| rounded(lowest + (highest - lowest) * grade / exercise.settings.top_grade));
    feedback(graded, exercise)
        .lines()
        .map(comment)
        .chain(grade.map(|grade| format!("Grade :=>>{grade}\n")))
        .collect()
}
