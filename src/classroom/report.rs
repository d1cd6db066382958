//! All that is known of one submission, for whoever ran the command.

use super::candidate::Attempt;
use super::gradebook::{Answer, Decision, Graded, IGNORES_INPUT};
use super::marks::Marks;
use super::repairs::{self, NO_REPAIR};
use crate::check::Verdict;
use crate::exercise::{Assignment, Exercise, GradedCase, Question};
use crate::portuguese::{count, decimal};
use crate::source::{clip, printable};

pub(super) const LINES_SHOWN: usize = 600;
const LINE_WIDTH: usize = 300;

pub(crate) fn report(graded: &Graded, assignment: &Assignment) -> String {
    let mut text = String::new();
    for (question, answer) in graded.by_question(assignment) {
        if assignment.is_listed {
            text += &format!("{}\n", question.banner());
        }
        for version in &answer.versions {
            if !version.excerpt.is_whole_file || answer.versions.len() > 1 {
                text += &as_read(version);
            } else if assignment.is_listed {
                text += &format!("Em {}.\n\n", printable(&version.place()));
            }
            if answer.is_in_doubt() && !version.excerpt.text.is_empty() {
                text += &format!("{}\n\n", version_findings(version, question, assignment));
                let repair = version.repair.as_ref().filter(|_| answer.are_repairs_revealed);
                text.extend(repair.map(|repair| repairs::as_text(repair) + "\n"));
            }
        }
        text += &findings_on(assignment, question, answer);
        if answer.are_repairs_revealed && answer.has_failed_program(question) {
            text += &answer.repair().map_or(format!("{NO_REPAIR}\n"), repairs::as_text);
            text.push('\n');
        }
        text += &outcome(question, answer);
        text += if assignment.is_listed { "\n" } else { "" };
    }
    if assignment.is_listed {
        let (grade, top) = (graded.grade(), decimal(assignment.top_grade()));
        let open = if grade.is_open { "em aberto, " } else { "" };
        text += &decided(graded.decision.as_ref());
        text += &format!(
            "Total: {}. Nota: {open}{} (máximo: {top}).\n",
            graded.shown_verdict().word(),
            grade.text()
        );
    }
    text
}

/// A line of an answer, fit to be shown.
pub(super) fn shown_line(line: &str) -> String {
    printable(&clip(&line.replace('\t', "    "), LINE_WIDTH))
}

fn as_read(version: &Attempt) -> String {
    let mut text = format!("Lido de {}:\n", printable(&version.place()));
    for (number, line) in version.excerpt.numbered_lines().take(LINES_SHOWN) {
        text += format!("  {number:>3} │ {}", shown_line(line)).trim_end();
        text.push('\n');
    }
    for note in &version.excerpt.notes {
        text += &format!("  Na leitura: {}.\n", printable(note));
    }
    text + "\n"
}

/// What the cases showed, and the grade.
pub(super) fn conclusion(assignment: &Assignment, question: &Question, answer: &Answer) -> String {
    findings_on(assignment, question, answer) + &outcome(question, answer)
}

fn findings_on(assignment: &Assignment, question: &Question, answer: &Answer) -> String {
    let findings = findings(&answer.marks, &question.exercise, assignment);
    if findings.is_empty() { findings } else { format!("{}\n\n", findings.trim_end()) }
}

fn outcome(question: &Question, answer: &Answer) -> String {
    let (exercise, grade) = (&question.exercise, answer.grade());
    let total = count(answer.marks.results(exercise).count(), "caso", "casos");
    let open = if grade.is_open { "em aberto, " } else { "" };
    format!(
        "{}{}Resultado: {} ({} de {total}). Nota: {open}{} (máximo: {}).\n",
        answer.credit_sum(question, 1.0).map(|sum| sum + "\n").unwrap_or_default(),
        decided(answer.decision.as_ref()),
        answer.verdict().word(),
        answer.marks.approved_cases(exercise),
        grade.text(),
        decimal(question.worth)
    )
}

pub(super) fn decided(decision: Option<&Decision>) -> String {
    let Some(Decision { grade, comment }) = decision else { return String::new() };
    let grade = grade.map(|grade| format!("Nota dada pelo professor: {}.\n", decimal(grade)));
    let comment = if comment.is_empty() {
        String::new()
    } else {
        format!("Comentário do professor: {}\n", printable(comment))
    };
    grade.unwrap_or_default() + &comment
}

/// How one version did, when we can't tell whether it is the answer.
pub(super) fn version_findings(
    version: &Attempt,
    question: &Question,
    assignment: &Assignment,
) -> String {
    match version.marks.verdict {
        Verdict::Approved => "Este texto passa em todos os casos.".to_owned(),
        _ => findings(&version.marks, &question.exercise, assignment).trim_end().to_owned(),
    }
}

fn findings(marks: &Marks, exercise: &Exercise, assignment: &Assignment) -> String {
    match marks.obstacle() {
        Some(obstacle) => {
            format!(
                "{}{}: {}.",
                obstacle.details,
                obstacle.verdict.word(),
                printable(&obstacle.reason)
            )
        }
        None => case_by_case(marks, exercise, assignment),
    }
}

/// The smallest case that went wrong comes first and in full. The others get a line each, but for
/// those that pass in an assignment, whose report is long enough.
fn case_by_case(marks: &Marks, exercise: &Exercise, assignment: &Assignment) -> String {
    let hint_of = |case: &GradedCase| {
        case.settings
            .hint
            .as_ref()
            .map(|hint| format!("  Dica: {}\n", printable(hint)))
            .unwrap_or_default()
    };
    let lead = marks.first_problem(exercise).filter(|(_, result)| !result.details.is_empty());
    let mut text = String::new();
    if let Some((case, result)) = lead {
        text += &format!("Caso {}: {}{}\n", printable(&case.name), result.details, hint_of(case));
    }
    let mut last_symptom = lead.map(|(_, result)| &result.symptom);
    for (case, result) in marks.results(exercise) {
        let is_spared = result.verdict == Verdict::Approved && assignment.is_listed;
        if is_spared || lead.is_some_and(|(lead, _)| std::ptr::eq(lead, case)) {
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
    if marks.ignores_input {
        text += &format!("\nO programa {IGNORES_INPUT}. Os casos em que ele acerta não contam.\n");
    }
    text
}
