//! Checking a program against transcripts.
//!
//! Two promises rank above all else: a right program is never failed for a difference that the teacher
//! wouldn't care about, and a wrong one is never approved. When we can't tell, the verdict says so.
//!
//! A transcript is read into a [`Case`] (`marks`, `example`), and the cases of an exercise make an
//! [`Exam`], which a program sits as a whole.
//!
//! - In the modes that compare text, each case stands alone (`by_text`). `search` runs the program
//!   with different draws, while `comparer` and the mode's reader follow each run through the case.
//! - In `valores`, the program is watched on all the cases, and `values` marks them together (`by_values`).
//!
//! Either way each case gets an `outcome`, which `luck` may put in doubt and a [`Report`] words.

mod by_text;
mod by_values;
mod case;
mod command;
mod comparer;
mod difference;
mod draws;
mod exam;
mod example;
mod expected;
mod failure;
mod impossible;
mod luck;
mod marks;
mod matcher;
mod number;
mod outcome;
mod patience;
mod print_facts;
mod readers;
mod record;
mod rehearsal;
mod report;
mod rounding;
mod runaway;
mod sameness;
mod scan;
mod screen;
mod search;
mod solution;
mod tried;
mod unmarked;
mod values;
mod wanted;
mod watch;
mod written;

pub use case::{Case, CaseError};
pub(crate) use case::{Form, Typed};
pub(crate) use exam::{Exam, Sitting};
pub(crate) use expected::Expected;
pub(crate) use print_facts::Rounding;
pub(crate) use record::Recorder;
pub(crate) use rehearsal::{Fate, Rehearsal, Take};
pub(crate) use report::Replay;
pub use report::Report;
pub(crate) use rounding::are_apart_by_rounding;
pub(crate) use scan::essence;
pub(crate) use screen::{Piece, Screen, Slot, fingerprint};
pub(crate) use search::checking_options;
pub(crate) use solution::{Examiner, resolve};
pub(crate) use values::{Aside, Decisions, Model, stand_in_id};
pub(crate) use written::WrittenKey;

use crate::program::Program;
use crate::source::fold;

/// What must agree between a run and a transcript.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// `texto`: all the text and where input is read, but not spaces, case, accents or common punctuation.
    #[default]
    Text,
    /// `valores`: the results, whatever the wording around them.
    Values,
    /// `exato`: every character, but for line endings and trailing white space.
    Exact,
    /// `desenho`: likewise, but for questions, typed lines and blank lines around the figure.
    Drawing,
}

impl Mode {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Text => "texto",
            Self::Values => "valores",
            Self::Exact => "exato",
            Self::Drawing => "desenho",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, &'static str> {
        let mut modes = [Self::Text, Self::Values, Self::Exact, Self::Drawing].into_iter();
        modes.find(|mode| mode.name() == fold(name)).ok_or("use texto, valores, exato ou desenho")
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
    /// The lines that contain one of these texts are not compared.
    pub(crate) ignored: Vec<String>,
    pub(crate) order: ResultOrder,
}

/// Whether the order of the results matters in [`Mode::Values`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ResultOrder {
    /// The solution's, unless labels tell the results apart.
    #[default]
    Fixed,
    /// `ordem = "livre"`: they are a set.
    Free,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            words: Vec::new(),
            lines: Vec::new(),
            tolerance: 1e-6,
            ignored: Vec::new(),
            order: ResultOrder::Fixed,
        }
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
        let exam = Exam::new(vec![Expected::new(case.clone(), rules)], rules);
        exam.require_something_to_compare()?;
        Ok(exam.sit(self)?.report(0))
    }
}
