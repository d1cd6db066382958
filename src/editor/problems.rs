//! Diagnostics for the page, with our byte offsets turned into JavaScript's.

use super::protocol::{FixChoice, ProblemCard, TextEdit, TextRange};
use crate::diagnostic::{Diagnostic, most_important};
use crate::source::{Edit, Span};

/// For each byte of a text, and for its end, the offset in UTF-16.
pub(super) struct Utf16Offsets(Vec<u32>);

impl Utf16Offsets {
    pub fn of(text: &str) -> Self {
        let mut offsets = Vec::with_capacity(text.len() + 1);
        let mut offset = 0;
        for c in text.chars() {
            offsets.extend(std::iter::repeat_n(offset, c.len_utf8()));
            offset += c.len_utf16() as u32;
        }
        offsets.push(offset);
        Self(offsets)
    }

    pub fn range(&self, span: Span) -> TextRange {
        let at = |byte: usize| self.0[byte.min(self.0.len() - 1)];
        TextRange(at(span.start()), at(span.end()))
    }
}

/// The most important of one program's diagnostics.
pub(super) fn cards(diagnostics: &[Diagnostic]) -> Vec<ProblemCard> {
    let Some(first) = diagnostics.first() else { return Vec::new() };
    let offsets = Utf16Offsets::of(first.sources.own.text());
    most_important(diagnostics).into_iter().map(|diagnostic| card(diagnostic, &offsets)).collect()
}

fn card(diagnostic: &Diagnostic, offsets: &Utf16Offsets) -> ProblemCard {
    let finding = &diagnostic.finding;
    let wording = finding.problem.wording_in_page();
    let mut card = ProblemCard {
        code: diagnostic.code(),
        is_error: finding.is_error(),
        message: wording.message,
        label: wording.label,
        help: wording.help,
        notes: finding.notes.iter().map(ToString::to_string).collect(),
        line: None,
        range: TextRange(0, 0),
        fixes: Vec::new(),
        confidence: match finding.fix[..] {
            _ if finding.has_certain_fix() => FixChoice::Certain,
            [] => FixChoice::Open,
            _ => FixChoice::Likeliest,
        },
    };
    // An exercise's main block is not in the editor.
    if let Some(span) = finding.span
        && span.is_in_own_file()
    {
        card.line = Some(diagnostic.line());
        card.range = offsets.range(span);
        let in_page =
            |edit: &Edit| TextEdit { range: offsets.range(edit.span), insert: edit.text.clone() };
        card.fixes = finding.fixes().map(|fix| fix.iter().map(in_page).collect()).collect();
    }
    card
}
