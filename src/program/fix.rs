//! Applies the fixes that can't change what a program does.

use super::{Options, Program, diagnostics_of};
use crate::diagnostic::Problem;
use crate::source::{Edit, Source, apply_edits};

/// Fixes that touch each other wait for a later round.
const MOST_ROUNDS: usize = 8;

/// The text with the slips that `wanted` chooses fixed, and how many they were.
pub(crate) fn apply_safe_fixes(
    source: &Source,
    wanted: impl Fn(&Problem) -> bool,
) -> (String, usize) {
    let (mut text, mut fixed) = (source.text().to_owned(), 0);
    for _ in 0..MOST_ROUNDS {
        let current = Source::new(source.name(), text.clone());
        let current = if source.arrow() == "<-" { current.with_ascii_arrow() } else { current };
        let whole = current.whole();
        let compiled = Program::new(current, &Options::default());

        let mut edits: Vec<&Edit> = Vec::new();
        let mut edited_until = None;
        for slip in diagnostics_of(&compiled).iter().map(|diagnostic| &diagnostic.finding) {
            let start = slip.fix.iter().map(|edit| edit.span.start()).min();
            if slip.has_certain_fix() && wanted(&slip.problem) && start > edited_until {
                edited_until = slip.fix.iter().map(|edit| edit.span.end()).max();
                edits.extend(&slip.fix);
                fixed += 1;
            }
        }
        if edits.is_empty() {
            break;
        }
        text = apply_edits(&text, whole, edits);
    }
    (text, fixed)
}
