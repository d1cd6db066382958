//! Applies the fixes that the catalogue calls certain.

use crate::analysis::{Strictness, analyse};
use crate::diagnostic::Problem;
use crate::source::{Edit, Source, Span, apply_edits, edited_span};

/// Fixes that touch each other wait for a later round.
const MOST_ROUNDS: usize = 8;

/// The text with the certain fixes that `wanted` chooses, and how many they were.
pub(crate) fn apply_certain_fixes(
    source: &Source,
    wanted: impl Fn(&Problem) -> bool,
) -> (String, usize) {
    let mut text = source.text().to_owned();
    let mut fixed = 0;
    for _ in 0..MOST_ROUNDS {
        let mut current = Source::new(source.name(), text.clone());
        if source.arrow() == "<-" {
            current = current.with_ascii_arrow();
        }
        let analysis = analyse(current.into(), Strictness::Lenient);

        let mut edits: Vec<&Edit> = Vec::new();
        let mut last_edited: Option<Span> = None;
        for finding in analysis.diagnostics.iter().map(|diagnostic| &diagnostic.finding) {
            if finding.has_certain_fix()
                && wanted(&finding.problem)
                && let Some(edited) = edited_span(&finding.fix)
                && last_edited.is_none_or(|last| edited.start() > last.end())
            {
                last_edited = Some(edited);
                edits.extend(&finding.fix);
                fixed += 1;
            }
        }
        if edits.is_empty() {
            break;
        }
        text = apply_edits(&text, Span::covering(&text), edits);
    }
    (text, fixed)
}
