//! One edit of an answer's text, and why it was tried.

use std::rc::Rc;

use super::{RepairStep, diff, wording};
use crate::diagnostic::Diagnostic;
use crate::edits::EditKind;
use crate::source::{Edit, Source, Span, apply_edits, clip};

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
    Catalogue(EditKind),
    /// It is a fix that comes with this message.
    Fix(Diagnostic),
    /// It is a guess at an error that has no fix, or none that works.
    Guess(Diagnostic),
}

impl Mend {
    pub fn text(&self) -> String {
        apply_edits(self.source.text(), self.source.whole(), &self.edits)
    }

    /// `original` is the answer before any edit.
    pub fn as_step(&self, original: &str) -> RepairStep {
        let (source, edited) = (&self.source, self.text());
        let (first_line, before, after) = diff::changed_lines(source.text(), &edited);
        let in_original = |line| diff::line_in_original(original, source.text(), line);
        RepairStep {
            line: in_original(first_line),
            before,
            after,
            summary: wording::summary(self),
            focus_line: in_original(source.line_number(self.focus)),
            focus_code: clip(source.slice(source.line_of(self.focus)).trim(), CODE_WIDTH),
            question: wording::question(self),
        }
    }
}
