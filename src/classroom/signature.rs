//! The last line of our comments in Moodle, by which a later grading knows what it may replace.
//!
//! It is visible text, as Moodle may strip the markup of a comment that it gives back.

use super::moodle::text_of_html;
use crate::check::fingerprint;
use crate::exercise::Assignment;

/// The `1` is the version of this format.
const LEAD: &str = "Correção automática: peteqs 1-";

/// What a comment's last line vouches for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Signature {
    /// Tells one assignment's comments from another's.
    assignment: u16,
    /// In hundredths. Nothing while the grade is open.
    pub grade: Option<u64>,
    /// The teacher's decisions went into it.
    pub has_decisions: bool,
}

/// Of the letters and digits, which markup, Excel and Moodle leave alone.
fn checksum(text: &str) -> u16 {
    fingerprint(text.chars().filter(char::is_ascii_alphanumeric).collect::<String>()) as u16
}

pub(super) fn hundredths(grade: f64) -> u64 {
    (grade * 100.0).round() as u64
}

impl Signature {
    pub fn new(assignment: &Assignment, grade: Option<f64>, has_decisions: bool) -> Self {
        let names = assignment.questions.iter().map(|question| question.name.as_str());
        let identity: String = names.chain([assignment.title.as_str()]).collect();
        Self { assignment: checksum(&identity), grade: grade.map(hundredths), has_decisions }
    }

    pub fn is_for(self, assignment: &Assignment) -> bool {
        self.assignment == Self::new(assignment, None, false).assignment
    }

    pub fn sign(self, comment: &str) -> String {
        let grade = self.grade.map(|grade| format!("{grade:x}")).unwrap_or_default();
        let mark = if self.has_decisions { "p" } else { "" };
        format!("{comment}\n{LEAD}{:04x}{:04x}{grade}{mark}.", self.assignment, checksum(comment))
    }

    /// Nothing if the comment isn't ours, or has been edited since.
    pub fn of(cell: &str) -> Option<Self> {
        [text_of_html(cell), cell.to_owned()].iter().find_map(|text| {
            let (comment, code) = text.rsplit_once(LEAD)?;
            let code = code.trim_end().strip_suffix('.')?;
            let (has_decisions, code) = (code.ends_with('p'), code.trim_end_matches('p'));
            let number = |range| u16::from_str_radix(code.get(range)?, 16).ok();
            let signature = Self {
                assignment: number(0..4)?,
                grade: u64::from_str_radix(code.get(8..)?, 16).ok(),
                has_decisions,
            };
            (number(4..8)? == checksum(comment)).then_some(signature)
        })
    }
}
