//! What a student is told in Moodle: each question's grade, and the one thing to look at in it.

use std::ops::RangeInclusive;

use super::gradebook::{Answer, Decision, Graded, IGNORES_INPUT, rounded};
use crate::check::Verdict;
use crate::exercise::{Assignment, Question};
use crate::portuguese::decimal;
use crate::source::{clip, printable};

const LINE_WIDTH: usize = 300;

/// Turns our grades into Moodle's.
pub(crate) struct Scale {
    lowest: f64,
    highest: f64,
    /// Moodle's points for each of ours.
    factor: f64,
}

impl Scale {
    pub fn new(grades: RangeInclusive<f64>, assignment: &Assignment) -> Self {
        let (lowest, highest) = grades.into_inner();
        Self { lowest, highest, factor: (highest - lowest) / assignment.top_grade() }
    }

    pub fn total(&self, grade: f64) -> f64 {
        self.lowest + self.factor * grade
    }

    fn total_line(&self, grade: Option<f64>) -> String {
        match grade {
            Some(grade) => format!(
                "Nota: {} de {}.",
                decimal(rounded(self.total(grade))),
                decimal(self.highest)
            ),
            None => "Nota: em aberto, até o professor conferir.".to_owned(),
        }
    }
}

pub(super) fn for_student(graded: &Graded, assignment: &Assignment, scale: &Scale) -> String {
    let mut lines = vec![scale.total_line(graded.grade().value())];
    // The questions' grades would not add up to it.
    if graded.is_decided() {
        lines.push("Esta nota foi dada pelo professor.".to_owned());
    }
    lines.extend(comment_of(graded.decision.as_ref()));
    for (question, answer) in graded.by_question(assignment) {
        let (caption, worth) =
            (printable(&question.caption()), decimal(scale.factor * question.worth));
        let mut advice = if graded.is_decided() { Vec::new() } else { advice(question, answer) };
        advice.extend(comment_of(answer.decision.as_ref()));
        match answer.grade().value() {
            _ if !assignment.is_listed || (graded.is_decided() && advice.is_empty()) => {}
            _ if graded.is_decided() => lines.push(format!("{caption}:")),
            Some(grade) => {
                lines.push(format!("{caption}: {} de {worth}.", decimal(scale.factor * grade)))
            }
            None => lines.push(format!("{caption}: em aberto; vale {worth}.")),
        }
        let indent = if assignment.is_listed { "  " } else { "" };
        lines.extend(advice.iter().map(|line| format!("{indent}{line}")));
    }
    lines.join("\n")
}

/// For a student who has a grade from the teacher and no submission.
pub(super) fn of_decision(decision: &Decision, scale: &Scale) -> String {
    [vec![scale.total_line(decision.grade)], comment_of(Some(decision))].concat().join("\n")
}

fn comment_of(decision: Option<&Decision>) -> Vec<String> {
    let comment = decision.map_or("", |decision| &decision.comment);
    let leads = std::iter::once("Professor: ").chain(std::iter::repeat(""));
    leads.zip(comment.lines()).map(|(lead, line)| format!("{lead}{}", printable(line))).collect()
}

fn advice(question: &Question, answer: &Answer) -> Vec<String> {
    let Some((case, result)) =
        answer.marks.first_problem(&question.exercise).filter(|_| !answer.is_decided())
    else {
        return Vec::new();
    };
    let reason = if answer.marks.ignores_input {
        format!("o programa {IGNORES_INPUT}")
    } else {
        result.reason.clone()
    };
    let lead = if answer.is_missing || result.verdict != Verdict::Failed {
        "Motivo"
    } else {
        "O que rever"
    };
    let mut lines = vec![format!("{lead}: {}.", reason.trim_end_matches('.'))];
    lines.extend(result.brief.iter().cloned());
    if answer.marks.obstacle().is_none() {
        lines.extend(case.settings.hint.iter().map(|hint| format!("Dica: {hint}")));
    }
    lines.iter().map(|line| printable(&clip(line, LINE_WIDTH))).collect()
}

/// Comments and a grade for Moodle VPL. An open grade gets no grade line.
pub(crate) fn vpl(graded: &Graded, assignment: &Assignment, scale: &Scale) -> String {
    let mut text = String::new();
    for line in for_student(graded, assignment, scale).lines() {
        // `>` makes VPL show a comment as it is. Breaking up VPL's markers is a second guard: no student text starts a line anyway.
        let line = line.replace(":=>>", ":= >>").replace("<|--", "< |--").replace("--|>", "--| >");
        text += &format!("Comment :=>>>{line}\n");
    }
    if let Some(grade) = graded.grade().value() {
        text += &format!("Grade :=>>{}\n", rounded(scale.total(grade)));
    }
    text
}
