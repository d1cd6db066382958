//! What a student is told in Moodle: each question's grade, and the one thing to look at in it.

use std::ops::RangeInclusive;

use super::gradebook::{Answer, Decision, Graded, rounded};
use super::hints;
use crate::check::Verdict;
use crate::exercise::{Assignment, Question};
use crate::portuguese::{decimal, sentence};
use crate::repair::Hint;
use crate::source::printable;

/// Where a comment has the hints that follow the first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LaterHints {
    UnderEachQuestion,
    Elsewhere,
}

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

pub(crate) fn for_student(graded: &Graded, assignment: &Assignment, scale: &Scale) -> String {
    comment(graded, assignment, scale, LaterHints::UnderEachQuestion)
}

fn comment(graded: &Graded, assignment: &Assignment, scale: &Scale, later: LaterHints) -> String {
    let mut lines = vec![scale.total_line(graded.grade().value())];
    // The questions' grades would not add up to it.
    if graded.is_decided() {
        lines.push("Esta nota foi dada pelo professor.".to_owned());
    }
    lines.extend(comment_of(graded.decision.as_ref()));
    if assignment.is_listed && scale.lowest != 0.0 && !graded.is_decided() {
        lines.push(format!("As questões se somam à nota mínima, que é {}.", decimal(scale.lowest)));
    }
    for (question, answer) in graded.by_question(assignment) {
        let (caption, worth) =
            (printable(&question.caption()), decimal(scale.factor * question.worth));
        let mut advice =
            if graded.is_decided() { Vec::new() } else { advice(question, answer, scale, later) };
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

fn advice(question: &Question, answer: &Answer, scale: &Scale, later: LaterHints) -> Vec<String> {
    let Some(first) = hints::first(question, answer) else { return Vec::new() };
    let is_wrong = !answer.is_missing && answer.marks.verdict == Verdict::Failed;
    let mut lines = Vec::from_iter(answer.credit_sum(question, scale.factor));
    lines.extend(hints::lines(if is_wrong { "O que rever: " } else { "Motivo: " }, &first, ""));
    if later == LaterHints::UnderEachQuestion {
        for (number, hint) in (1..).zip(hints::later(question, answer)) {
            lines.extend(hints::lines(&format!("Dica {number}: "), &hint, ""));
        }
    }
    lines
}

/// Comments and a grade for Moodle VPL. An open grade gets no grade line, and VPL then erases the earlier one.
pub(crate) fn vpl(graded: &Graded, assignment: &Assignment, scale: &Scale) -> String {
    // `>` makes VPL show a comment as it is. Breaking up VPL's markers is a second guard: no student text starts a line anyway.
    let verbatim = |line: &str| {
        let line = line.replace(":=>>", ":= >>").replace("<|--", "< |--").replace("--|>", "--| >");
        format!("Comment :=>>>{line}\n")
    };
    let comment = comment(graded, assignment, scale, LaterHints::Elsewhere);
    let mut text: String = comment.lines().map(verbatim).collect();
    if graded.grade().value().is_none() {
        text += &verbatim(
            "Enquanto o professor não conferir, você fica sem nota nesta atividade, mesmo que já tivesse uma.",
        );
    }
    // VPL folds what follows a title, which starts with `-`, so each hint is opened on its own.
    for (position, (question, answer)) in (1..).zip(graded.by_question(assignment)) {
        let place = if assignment.is_listed {
            format!(" da questão {}", question.number.unwrap_or(position))
        } else {
            String::new()
        };
        let later = if graded.is_decided() { Vec::new() } else { hints::later(question, answer) };
        for (number, hint) in (1..).zip(later) {
            text += &format!("Comment :=>>-Dica {number}{place}\n");
            let hint = Hint { text: sentence(&hint.text), ..hint };
            text.extend(hints::lines("", &hint, "").iter().map(|line| verbatim(line)));
        }
    }
    if let Some(grade) = graded.grade().value() {
        text += &format!("Grade :=>>{}\n", rounded(scale.total(grade)));
    }
    text
}
