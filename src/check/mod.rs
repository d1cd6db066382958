//! Checking a program against transcripts.
//!
//! Two promises rank above all else: a right program is never failed for a difference that the teacher
//! wouldn't care about, and a wrong one is never approved. When we can't tell, the verdict says so.
//!
//! A transcript is read into a [`Case`] (`marks`), and under some [`Rules`] it becomes the atoms that a
//! run must produce (`expected`). `search` runs the program with different draws while `comparer` follows
//! each run through those atoms, and `judge` turns the result into a [`Report`].

mod case;
mod command;
mod comparer;
mod draws;
mod expected;
mod failure;
mod judge;
mod marks;
mod matcher;
mod number;
mod record;
mod report;
mod scan;
mod search;

pub(crate) use case::Form;
pub use case::{Case, CaseError};
pub(crate) use expected::Expected;
pub(crate) use record::Recorder;
pub use report::Report;
pub(crate) use scan::essence;

use crate::program::Program;
use crate::source::fold;

/// What must agree between a run and a transcript.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// `texto`: all the text and where input is read, but not spaces, case, accents or common punctuation.
    #[default]
    Text,
    /// `valores`: the numbers and the listed words, in order. Prompts are skipped.
    Values,
    /// `exato`: every character, but for line endings and trailing white space.
    Exact,
}

impl Mode {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Text => "texto",
            Self::Values => "valores",
            Self::Exact => "exato",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, &'static str> {
        let mut modes = [Self::Text, Self::Values, Self::Exact].into_iter();
        modes.find(|mode| mode.name() == fold(name)).ok_or("use texto, valores ou exato")
    }
}

/// A text for `palavras` or `linhas`. One with nothing to compare would match every line.
pub(crate) fn comparable(text: &str) -> Result<String, &'static str> {
    if essence(text).is_empty() {
        Err("cada texto precisa ter algo além de espaços e pontuação")
    } else {
        Ok(text.to_owned())
    }
}

/// How runs are compared. Start from `Rules::default()` and set what you need.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// What must agree.
    pub mode: Mode,
    /// The words that count in [`Mode::Values`].
    pub words: Vec<String>,
    /// If any, only the lines that contain one of these texts are compared.
    pub lines: Vec<String>,
    /// The relative difference allowed between reals.
    pub tolerance: f64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { mode: Mode::default(), words: Vec::new(), lines: Vec::new(), tolerance: 1e-6 }
    }
}

/// Ordered so that a submission's verdict is the greatest of its cases'.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// `aprovado`.
    Approved,
    /// `conferir`: we can't tell, and a person should look.
    Review,
    /// `reprovado`.
    Failed,
}

impl Verdict {
    /// The Portuguese word, as the command and its JSON give it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Approved => "aprovado",
            Self::Review => "conferir",
            Self::Failed => "reprovado",
        }
    }
}

impl Program {
    /// Finds out whether some sequence of draws makes this program produce the case.
    ///
    /// Each run may take [`Options::max_steps`](crate::Options::max_steps), or ten million if that isn't set.
    ///
    /// # Errors
    /// If the case can't be used under these rules: nothing in it would be compared, or it needs marks.
    pub fn check(&self, case: &Case, rules: &Rules) -> Result<Report, CaseError> {
        let expected = Expected::new(case.clone(), rules);
        expected.require_something_to_compare()?;
        expected.judge(self)
    }
}
