//! A program that may be an answer, and how it does on each question that it is tried on.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::hand_in::ReadFile;
use super::marks::Marks;
use crate::answers::{Excerpt, Found, Label};
use crate::check::{CaseError, Verdict};
use crate::exercise::{Assignment, Exercise};
use crate::source::fold;

pub(super) struct Candidate<'h> {
    pub file: &'h ReadFile,
    pub found: &'h Found,
    pub label: Option<Label>,
    assignment: &'h Assignment,
    /// For each question, its best reading. Running is the costly part, so it is done once, and only if needed.
    tried: Vec<OnceCell<Attempt>>,
}

/// A text from a hand-in, and how it did.
#[derive(Clone)]
pub(crate) struct Attempt {
    /// The path that reports show, and the name that the student knows.
    pub file: String,
    pub file_name: String,
    pub excerpt: Excerpt,
    pub marks: Marks,
}

impl Attempt {
    /// `number` is the one that picks it from its file.
    pub(super) fn of(
        file: &ReadFile,
        excerpt: &Excerpt,
        number: usize,
        exercise: &Exercise,
    ) -> Result<Self, CaseError> {
        let marks = Marks::of(exercise, excerpt.source(&file.shown, number))?;
        Ok(Self::marked(file, excerpt, marks))
    }

    pub(super) fn marked(file: &ReadFile, excerpt: &Excerpt, marks: Marks) -> Self {
        Self {
            file: file.shown.clone(),
            file_name: file.name.clone(),
            excerpt: excerpt.clone(),
            marks,
        }
    }

    /// `ad1.pdf, página 2`.
    pub fn place(&self) -> String {
        self.excerpt.place_in(&self.file_name)
    }
}

impl<'h> Candidate<'h> {
    pub fn new(file: &'h ReadFile, found: &'h Found, assignment: &'h Assignment) -> Self {
        let tried = vec![OnceCell::new(); assignment.questions.len()];
        Self { file, found, label: file.label_of(found), assignment, tried }
    }

    /// On the question with this index.
    pub fn attempt(&self, question: usize) -> Result<&Attempt, CaseError> {
        if let Some(attempt) = self.tried[question].get() {
            return Ok(attempt);
        }
        let mut best = self.attempt_with(&self.found.excerpt, question)?;
        for excerpt in &self.found.equals {
            let other = self.attempt_with(excerpt, question)?;
            if other.marks.rank() >= best.marks.rank() {
                best = other;
            }
        }
        Ok(self.tried[question].get_or_init(|| best))
    }

    fn attempt_with(&self, excerpt: &Excerpt, question: usize) -> Result<Attempt, CaseError> {
        let numbered = self.file.contents.numbered();
        let number = numbered
            .iter()
            .find(|(_, found)| std::ptr::eq(*found, self.found))
            .map(|&(number, _)| number);
        let number = number.or(self.found.label.map(|label| label.number)).unwrap_or(1);
        Attempt::of(self.file, excerpt, number, &self.assignment.questions[question].exercise)
    }

    /// A reading that does better, and that only a person could accept.
    pub fn better_reading(&self, question: usize) -> Result<Option<Attempt>, CaseError> {
        let own = &self.attempt(question)?.marks;
        if own.verdict == Verdict::Approved {
            return Ok(None);
        }
        for excerpt in &self.found.doubtful {
            let other = self.attempt_with(excerpt, question)?;
            if other.marks.highest > own.highest {
                return Ok(Some(other));
            }
        }
        // The prose is the student's own. If the program is wrong without it too, there is nothing to ask.
        let other =
            self.found.without_prose.as_ref().map(|excerpt| self.attempt_with(excerpt, question));
        Ok(other.transpose()?.filter(|other| other.marks.verdict != Verdict::Failed))
    }

    /// Whether some reading of it gets anything of this question right.
    pub fn fits(&self, question: usize) -> Result<bool, CaseError> {
        Ok(self.attempt(question)?.marks.fits() || self.better_reading(question)?.is_some())
    }

    pub fn is_right(&self, question: usize) -> Result<bool, CaseError> {
        Ok(self.attempt(question)?.marks.verdict == Verdict::Approved)
    }

    /// Whether most of the lines of the two are the same.
    pub fn resembles(&self, other: &Self) -> bool {
        let lines = |candidate: &Self| -> HashSet<String> {
            let lines = candidate
                .found
                .excerpt
                .text
                .lines()
                .map(|line| fold(line).replace(char::is_whitespace, ""));
            // Shorter lines, such as `fim se`, are in every program.
            lines.filter(|line| line.len() > 9 && !line.starts_with("fim")).collect()
        };
        let (own, others) = (lines(self), lines(other));
        2 * own.intersection(&others).count() > own.len().max(others.len())
    }
}
