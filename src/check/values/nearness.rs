//! How many of a run's results an answer shows at all, wherever they are.

use super::key::Key;
use super::scanner::{Glue, note_rounding};
use super::shown::Shown;
use crate::check::print_facts::PrintFacts;
use crate::check::screen::Screen;

/// A result is looked for among this many of the values that no other has taken.
const REACH: usize = 200;

impl Key {
    /// From 0 to 1, in the reading that gives most. An answer that passes has them all.
    pub(in crate::check) fn share_shown(
        &self,
        case: usize,
        screen: &Screen,
        facts: &PrintFacts,
    ) -> f32 {
        let mut best: f32 = 0.0;
        for glue in [Glue::Apart, Glue::Joined] {
            let mut shown = self.scanner.scan(screen, glue);
            note_rounding(facts.rounding, shown.iter_mut());
            for reading in &self.readings {
                let (wanted, mut spare) =
                    (&reading.cases[case], Vec::from_iter(shown.iter().rev()));
                let mut found = 0;
                let has_fewer = shown.len() < wanted.len();
                for wanted in wanted {
                    let gives = |own: &&Shown| wanted.shown.is_given_by(own, self.tolerance);
                    if let Some(from_end) = spare.iter().rev().take(REACH).position(gives) {
                        spare.remove(spare.len() - 1 - from_end);
                        found += 1;
                    } else if has_fewer && wanted.shown.is_zero() {
                        // `0 notas de 50` may go unsaid.
                        found += 1;
                    }
                }
                if found == wanted.len() {
                    return 1.0;
                }
                best = best.max(found as f32 / wanted.len() as f32);
            }
        }
        best
    }
}
