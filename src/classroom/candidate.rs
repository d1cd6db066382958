//! A program that may be an answer, and how it does on each question that it is tried on.

use std::cell::{Cell, OnceCell};
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::hand_in::ReadFile;
use super::marks::Marks;
use crate::answers::{Excerpt, Found, Label};
use crate::check::{CaseError, Verdict};
use crate::exercise::{Assignment, Exercise};
use crate::repair::Repair;
use crate::source::fold;

pub(super) struct Candidate<'h> {
    pub file: &'h ReadFile,
    pub found: &'h Found,
    pub label: Option<Label>,
    bench: &'h Bench<'h>,
    /// For each question, its best reading. Running is the costly part, so it is done once, and only if needed.
    tried: Vec<OnceCell<Attempt>>,
    bettered: Vec<OnceCell<Option<Attempt>>>,
}

/// Where one hand-in's programs are tried. Many endless ones, each on every question, could hold up a class.
pub(super) struct Bench<'b> {
    assignment: &'b Assignment,
    costly_attempts: Cell<usize>,
}

impl<'b> Bench<'b> {
    pub fn new(assignment: &'b Assignment) -> Self {
        Self { assignment, costly_attempts: Cell::new(0) }
    }

    /// From then on nothing is run, and so no failure can be trusted.
    pub fn is_spent(&self) -> bool {
        self.costly_attempts.get() > 2 * self.assignment.questions.len() + 1
    }
}

/// A text from a hand-in, and how it did.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// The path that reports show, and the name that the student knows.
    pub file: String,
    pub file_name: String,
    pub excerpt: Excerpt,
    pub marks: Marks,
    /// Nothing if none was found, or none was sought.
    pub repair: Option<Repair>,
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
            repair: None,
        }
    }

    /// `ad1.pdf, página 2`.
    pub fn place(&self) -> String {
        self.excerpt.place_in(&self.file_name)
    }
}

impl<'h> Candidate<'h> {
    pub fn new(file: &'h ReadFile, found: &'h Found, bench: &'h Bench<'h>) -> Self {
        let questions = bench.assignment.questions.len();
        let (tried, bettered) =
            (vec![OnceCell::new(); questions], vec![OnceCell::new(); questions]);
        Self { file, found, label: file.label_of(found), bench, tried, bettered }
    }

    pub fn parts(&self) -> Vec<Self> {
        self.found.parts.iter().map(|part| Self::new(self.file, part, self.bench)).collect()
    }

    /// On the question with this index.
    pub fn attempt(&self, question: usize) -> Result<&Attempt, CaseError> {
        if let Some(attempt) = self.tried[question].get() {
            return Ok(attempt);
        }
        let mut best = self.attempt_with(&self.found.excerpt, question)?;
        for excerpt in &self.found.equals {
            let other = self.attempt_with(excerpt, question)?;
            if other.marks.fits() && other.marks.rank() >= best.marks.rank() {
                best = other;
            }
        }
        Ok(self.tried[question].get_or_init(|| best))
    }

    fn attempt_with(&self, excerpt: &Excerpt, question: usize) -> Result<Attempt, CaseError> {
        let (exercise, costly) =
            (&self.bench.assignment.questions[question].exercise, &self.bench.costly_attempts);
        if self.bench.is_spent() {
            let marks =
                Marks::without_running(exercise, Verdict::Failed, "não foi executado".to_owned());
            return Ok(Attempt::marked(self.file, excerpt, marks));
        }
        let numbered = self.file.contents.numbered();
        let number = numbered
            .iter()
            .find(|(_, found)| std::ptr::eq(*found, self.found))
            .map(|&(number, _)| number);
        let number = number.or(self.found.label.map(|label| label.number)).unwrap_or(1);
        let attempt = Attempt::of(self.file, excerpt, number, exercise)?;
        costly.set(costly.get() + usize::from(attempt.marks.was_costly()));
        Ok(attempt)
    }

    /// A reading that does better, and that only a person could accept.
    pub fn better_reading(&self, question: usize) -> Result<Option<&Attempt>, CaseError> {
        if let Some(better) = self.bettered[question].get() {
            return Ok(better.as_ref());
        }
        let better = self.try_other_readings(question)?;
        Ok(self.bettered[question].get_or_init(|| better).as_ref())
    }

    fn try_other_readings(&self, question: usize) -> Result<Option<Attempt>, CaseError> {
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
