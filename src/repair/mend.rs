//! One edit of an answer's text, and why it was tried.

use std::rc::Rc;

use super::{RepairStep, diff, wording};
use crate::diagnostic::Diagnostic;
use crate::edits::{EditKind, Frequency};
use crate::source::{Edit, Source, Span, apply_edits, clip, unix_lines};

const CODE_WIDTH: usize = 100;

#[derive(Clone)]
pub(super) struct Mend {
    /// What it is made on.
    pub source: Rc<Source>,
    pub edits: Vec<Edit>,
    pub focus: Span,
    pub motive: Motive,
}

#[derive(Clone)]
pub(super) enum Motive {
    Catalogue(EditKind, Frequency),
    /// It is a fix that comes with this message.
    Fix(Diagnostic),
    /// It is a guess at an error that has no fix, or none that works.
    Guess(Diagnostic),
}

impl Mend {
    pub fn text(&self) -> String {
        apply_edits(self.source.text(), self.source.whole(), &self.edits)
    }

    /// Whether it changes something that the mend before it wrote.
    fn rewrites(&self, previous: &Mend) -> bool {
        let (old, new) = (previous.source.text().as_bytes(), self.source.text().as_bytes());
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
        let end = new.len() - ends.take_while(|(a, b)| a == b).count();
        let overlaps = |span: Span| span.start().max(start) < span.end().min(end);
        previous.edits.len() == 1 && self.edits.iter().any(|edit| overlaps(edit.span))
    }

    fn as_step(&self, original: &str, is_rewrite: bool) -> RepairStep {
        let (source, edited) = (&self.source, self.text());
        let (first_line, before, after) = diff::changed_lines(source.text(), &edited);
        let in_original = |line| diff::line_in_original(original, source.text(), line);
        let lines = unix_lines(original);
        let last_line = lines.lines().count().max(1);
        let focus_line = in_original(source.line_number(self.focus)).min(last_line);
        let written = lines.lines().nth(focus_line - 1).unwrap_or_default().trim();
        RepairStep {
            line: in_original(first_line),
            before,
            after,
            summary: wording::summary(self, is_rewrite),
            focus_line,
            focus_code: clip(written, CODE_WIDTH),
            question: wording::question(self, written),
        }
    }
}

/// Each mend, and whether it rewrites the one before it.
fn with_rewrites(mends: &[Mend]) -> impl Iterator<Item = (&Mend, bool)> {
    let rewrites = mends.windows(2).map(|pair| pair[1].rewrites(&pair[0]));
    mends.iter().zip(std::iter::once(false).chain(rewrites))
}

/// `original` is the answer before any of them.
pub(super) fn steps(mends: &[Mend], original: &str) -> Vec<RepairStep> {
    with_rewrites(mends).map(|(mend, is_rewrite)| mend.as_step(original, is_rewrite)).collect()
}

/// How unlike a beginner's mistakes these are. It is 0 for the usual ones.
pub(super) fn oddness(mends: &[Mend]) -> u8 {
    let oddness = |(mend, is_rewrite): (&Mend, bool)| match mend.motive {
        _ if is_rewrite => Frequency::Remote as u8 + 1,
        Motive::Catalogue(_, frequency) => frequency as u8,
        Motive::Fix(_) => 0,
        Motive::Guess(_) => 1,
    };
    with_rewrites(mends).map(oddness).sum()
}
