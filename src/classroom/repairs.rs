//! What a repair means for an answer's grade, and how a teacher is shown the class's repairs.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::candidate::Attempt;
use super::gradebook::{Answer, Graded, distinct_names};
use super::report::shown_line;
use crate::check::Verdict;
use crate::exercise::{Assignment, Question, Task};
use crate::portuguese::{count, decimal};
use crate::repair::{DiffLine, Repair, RepairFinder};
use crate::source::printable;

/// How many of an answer's versions get a search each.
const MOST_VERSIONS: usize = 2;

pub(super) const NO_REPAIR: &str = "Não achei um conserto de até três mudanças.";

/// For which failed answers a repair is sought.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seeking {
    /// Only where the exercise has `desconto_por_conserto`.
    ForCredit,
    Always,
}

/// The sum behind a grade, in the question's own points.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Credit {
    pub edits: usize,
    pub per_edit: f64,
    /// The question's worth, less the edits.
    pub grade: f64,
}

/// The students whose repairs have one edit in common.
pub(super) struct SharedEdit<'s> {
    pub summary: &'s str,
    /// Their positions in the class.
    pub members: Vec<usize>,
}

impl Answer {
    pub(super) fn seek_repairs(
        &mut self,
        finder: &RepairFinder,
        question: &Question,
        seeking: Seeking,
    ) {
        if self.is_in_doubt() && seeking == Seeking::ForCredit {
            return;
        }
        let failed = self.versions.iter_mut().filter(|own| own.marks.verdict == Verdict::Failed);
        for version in failed.take(MOST_VERSIONS) {
            version.repair = finder.repair(&version.excerpt.source(&version.file, 1));
        }
        self.weigh_repair(question);
    }

    /// Whether [`Seeking::Always`] would search where [`Seeking::ForCredit`] didn't.
    pub fn awaits_repairs(&self, question: &Question) -> bool {
        let was_sought =
            question.exercise.settings.repair_discount.is_some() && !self.is_in_doubt();
        !was_sought && self.versions.iter().any(|own| own.marks.verdict == Verdict::Failed)
    }

    /// What the answer would be, were this version its only one.
    pub fn of_version(question: &Question, version: &Attempt) -> Self {
        let mut answer = Self::sure(question, version.clone());
        answer.weigh_repair(question);
        answer
    }

    fn weigh_repair(&mut self, question: &Question) {
        let settings = &question.exercise.settings;
        let slip = self.repair().filter(|repair| repair.is_slip);
        self.credit = slip.zip(settings.repair_discount).map(|(repair, discount)| {
            let (edits, per_edit) =
                (repair.steps.len(), discount * question.worth / settings.top_grade);
            Credit { edits, per_edit, grade: (question.worth - edits as f64 * per_edit).max(0.0) }
        });
    }

    /// Whether it is of the kind that a repair is sought for.
    pub fn has_failed_program(&self, question: &Question) -> bool {
        let is_program = matches!(question.exercise.task, Task::Program(_));
        is_program && !self.is_missing && self.marks.verdict == Verdict::Failed
    }

    /// That of the text that was graded. An answer in doubt has none, though its versions may.
    pub fn repair(&self) -> Option<&Repair> {
        self.versions.first().filter(|_| !self.is_in_doubt())?.repair.as_ref()
    }

    /// For the outputs that only a teacher reads: those that were asked for, and those behind a grade.
    pub(super) fn shows_repairs_to_teacher(&self) -> bool {
        self.are_repairs_revealed || self.credit.is_some()
    }

    /// How the repair bears on the grade, if the exercise gives credit for one.
    pub fn credit_sum(&self, question: &Question, factor: f64) -> Option<String> {
        question.exercise.settings.repair_discount.filter(|_| !self.is_decided())?;
        let Some(Credit { edits, per_edit, grade }) = self.credit else {
            let why = "O programa passaria com algumas mudanças, mas elas seriam boa parte da solução e por isso não contam para a nota.";
            return self.repair().map(|_| why.to_owned());
        };
        let points = |value: f64| decimal(factor * value);
        let by_cases = self.grade_by_cases();
        let lowest = points(by_cases.lowest);
        let by_cases = match by_cases.is_open {
            true => format!("de {lowest} a {}", points(by_cases.highest)),
            false => lowest,
        };
        Some(format!(
            "Nota pelos casos: {by_cases}. Pelo conserto, com {}: {} − {edits} × {} {} {}. Vale a maior.",
            count(edits, "mudança", "mudanças"),
            points(question.worth),
            points(per_edit),
            if edits as f64 * per_edit > question.worth { "fica em" } else { "=" },
            points(grade),
        ))
    }
}

/// In the question with this index, the most common first.
pub(super) fn shared_edits(class: &[Graded], question: usize) -> Vec<SharedEdit<'_>> {
    let mut groups: Vec<SharedEdit> = Vec::new();
    for (position, answer) in class.iter().map(|graded| &graded.answers[question]).enumerate() {
        let is_shown = answer.shows_repairs_to_teacher() && !answer.grade().is_open;
        let repair = answer.repair().filter(|_| is_shown);
        for step in repair.iter().flat_map(|repair| &repair.steps) {
            match groups.iter_mut().find(|group| group.summary == step.summary) {
                Some(group) if group.members.last() == Some(&position) => {}
                Some(group) => group.members.push(position),
                None => groups.push(SharedEdit { summary: &step.summary, members: vec![position] }),
            }
        }
    }
    groups.sort_by_key(|group| Reverse(group.members.len()));
    groups
}

/// ``linha 4: `>` deveria ser `>=` ``, for each edit, in the diff's order.
pub(crate) fn in_brief(repair: &Repair) -> String {
    let mut steps = Vec::from_iter(&repair.steps);
    steps.sort_by_key(|step| step.focus_line);
    let steps = steps.iter().map(|step| format!("linha {}: {}", step.focus_line, step.summary));
    printable(&steps.collect::<Vec<_>>().join("; "))
}

/// As a terminal or a comment shows it.
pub(super) fn diff_line(DiffLine { change, number, text }: &DiffLine) -> String {
    let number = number.map(|number| number.to_string()).unwrap_or_default();
    format!("{} {number:>3} │ {}", change.sign(), shown_line(text)).trim_end().to_owned()
}

pub(super) fn as_text(repair: &Repair) -> String {
    let lines: String =
        repair.diff().iter().map(|line| format!("  {}\n", diff_line(line))).collect();
    format!("Conserto ({}):\n{lines}", in_brief(repair))
}

/// Every repair that was asked for, under its student's name.
pub(super) fn listing(class: &[Graded], assignment: &Assignment) -> String {
    let mut parts = Vec::new();
    for (graded, name) in class.iter().zip(distinct_names(class)) {
        for (question, answer) in graded.by_question(assignment) {
            let place =
                if assignment.is_listed { format!(", {}", question.name) } else { String::new() };
            let repair = answer.repair().filter(|_| answer.are_repairs_revealed);
            let Some(repair) = repair else { continue };
            let sum = answer.credit_sum(question, 1.0).map(|sum| sum + "\n").unwrap_or_default();
            parts.push(format!("{name}{}. {}{sum}", printable(&place), as_text(repair)));
        }
    }
    parts.join("\n")
}
