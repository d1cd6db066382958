//! The nearest right program: the fewest small edits that make a failed answer pass.
//!
//! ```text
//! a text that doesn't compile → syntax → a program → survey → edits, each on a few runs → a trial
//! ```
//!
//! `search` tries edits on the tree, and parses only those that show promise. Whatever it gives has
//! been graded from its text like any answer. `credit` says whether that was a slip, and `hints`
//! tells a student of it a little at a time. All work is counted in steps.

mod credit;
mod diff;
mod guesses;
mod hints;
mod mend;
mod probes;
mod search;
mod secrets;
mod survey;
mod syntax;
mod wording;

pub(crate) use diff::{DiffLine, LineChange};
pub(crate) use hints::Hint;

use serde::{Deserialize, Serialize};

use self::secrets::CaseWords;
use crate::check::Rehearsal;
use crate::edits::Constants;
use crate::exercise::{Exercise, Settings, Task, Trial};
use crate::limits::with_deep_stack;
use crate::program::{Options, Program};
use crate::source::{Source, Sources, TeacherFiles};

/// A longer answer is no beginner's, and each try on it would cost too much.
const LONGEST_ANSWER: usize = 30_000;

/// Looks for repairs to the answers to one exercise.
pub(crate) struct RepairFinder<'r> {
    trial: &'r Trial,
    settings: &'r Settings,
    teachers: &'r TeacherFiles,
    /// The solution's and the statement's. None comes from a hidden case.
    constants: Constants,
    case_words: CaseWords,
    /// What a run is allowed in the search, where many an edit makes a loop endless.
    run_steps: u64,
}

/// A text that is approved, and how it came from the answer.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Repair {
    /// In the order in which they apply. There is at least one.
    pub steps: Vec<RepairStep>,
    pub original: String,
    pub repaired: String,
    /// The stored cases whose failure says nothing of the first edit, which the hints are about.
    pub untouched_cases: Vec<usize>,
    /// The student did the work, and the edits only put it right.
    pub is_slip: bool,
    /// Its edits can be shown without solving the exercise for the student, or telling of a hidden case.
    may_be_shown: bool,
    /// It was tried on a few cases only, with no solution to give more.
    is_guess: bool,
}

/// One edit of a repair.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct RepairStep {
    /// Where `before` starts, or where `after` goes, in the student's own numbering.
    pub line: usize,
    /// The whole lines that it changes, as the steps before it left them, and what they become.
    pub before: String,
    pub after: String,
    /// For a teacher, and the same for students who made the same mistake.
    pub summary: String,
    /// The line to look at, and its code.
    pub focus_line: usize,
    focus_code: String,
    /// For a student. Nothing if an error message has said it all.
    question: Option<String>,
}

impl<'r> RepairFinder<'r> {
    /// Nothing if its answers are not programs.
    pub fn of(exercise: &'r Exercise) -> Option<Self> {
        let Task::Program(trial) = &exercise.task else { return None };
        let is_hidden =
            |at: usize| exercise.cases.get(at).is_some_and(|own| own.settings.is_hidden);
        Some(Self::new(
            trial,
            &exercise.settings,
            &exercise.teachers,
            &exercise.statement,
            is_hidden,
        ))
    }

    pub fn new(
        trial: &'r Trial,
        settings: &'r Settings,
        teachers: &'r TeacherFiles,
        statement: &str,
        is_hidden: impl Fn(usize) -> bool,
    ) -> Self {
        let mut constants = Constants::default();
        trial
            .solution()
            .into_iter()
            .for_each(|solution| constants.add_from_program(&solution.tree));
        constants.add_from_prose(statement);
        constants.words.clone_from(&settings.rules.words);
        let case_words = CaseWords::of(&trial.stored, statement, is_hidden);
        constants.spellings.clone_from(&case_words.public);
        Self {
            trial,
            settings,
            teachers,
            constants,
            case_words,
            run_steps: survey::usual_steps(trial),
        }
    }

    /// `answer` is one that failed.
    pub fn repair(&self, answer: &Source) -> Option<Repair> {
        if answer.text().trim_start().len() > LONGEST_ANSWER {
            return None;
        }
        let found = with_deep_stack(|| search::find(self, answer))?;
        let (original, repaired) = (answer.text(), found.program.sources.own.text());
        let share = credit::weigh(&found, self.trial.solution());
        Some(Repair {
            steps: mend::steps(&found.mends, original),
            original: original.to_owned(),
            repaired: repaired.to_owned(),
            untouched_cases: self.untouched_cases(answer, &found),
            is_slip: share == credit::Share::Slip,
            may_be_shown: share != credit::Share::TheWholeWork
                && !self.case_words.are_given_away(original, repaired),
            is_guess: !self.trial.is_thorough(),
        })
    }

    /// Those that the first edit leaves as they were, if the answer runs at all.
    fn untouched_cases(&self, answer: &Source, found: &search::Repaired) -> Vec<usize> {
        let options = Options { max_steps: Some(self.run_steps), ..self.settings.options.clone() };
        let compile = |source| Program::compile(Sources::new(source, self.teachers), &options);
        let edited = answer.with_text(found.mends[0].text());
        let (Ok(original), Ok(edited)) = (compile(answer.clone()), compile(edited)) else {
            return Vec::new();
        };
        let exam = &self.trial.stored;
        let (mut before, mut after) =
            (Rehearsal::new(exam, &original), Rehearsal::new(exam, &edited));
        let is_same = |&case: &usize| {
            before.take(case, None).fingerprint == after.take(case, None).fingerprint
        };
        (0..exam.len()).filter(|_| exam.len() == exam.run_count()).filter(is_same).collect()
    }
}
