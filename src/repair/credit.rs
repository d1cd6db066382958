//! Tells a slip from a program that the edits themselves made into an answer.
//!
//! In a short exercise, a few edits turn almost anything into the solution. So the edits must be small
//! beside both the answer and the solution, and the more of the solution one brings in, the larger it
//! counts. The smaller of the two programs decides, so that padding an answer gains nothing.

use super::mend::{Mend, Motive};
use super::search::Repaired;
use crate::edits::{EditKind, Frequency};
use crate::program::Program;
use crate::tree::{ExprKind, StatementKind, Tree};

/// With fewer parts than this, any edit that isn't free is most of a program.
const FEWEST_PARTS: usize = 3;

/// How much of the work a repair does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Share {
    Slip,
    /// Too much for credit, though the student did attempt the calculation.
    Much,
    TheWholeWork,
}

/// What an edit does to the student's work. Its value is how many parts a program needs for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// It leaves every operation as the student chose it, or follows from the text alone.
    Free = 0,
    /// It adjusts or rearranges what is there.
    Adjusts = 2,
    Replaces = 3,
    Adds = 5,
}

pub(super) fn weigh(found: &Repaired, solution: Option<&Program>) -> Share {
    let reaches: Vec<Reach> =
        found.mends.iter().map(reach).filter(|&own| own != Reach::Free).collect();
    let added = reaches.iter().filter(|&&own| own == Reach::Adds).count();
    let own_parts = parts_of(&found.program.tree).saturating_sub(2 * added);
    let parts = match solution {
        Some(solution) => own_parts.min(parts_of(&solution.tree)),
        // A few transcripts can be matched by tuning any program that is large enough.
        None if found.had_a_pass => own_parts,
        None => 0,
    };
    let needed: usize = reaches.iter().map(|&own| own as usize).sum();
    match reaches[..] {
        [] => Share::Slip,
        _ if parts >= needed.max(FEWEST_PARTS) => Share::Slip,
        [only] if own_parts > 0 && only != Reach::Adds => Share::Much,
        _ => Share::TheWholeWork,
    }
}

fn reach(mend: &Mend) -> Reach {
    use EditKind::*;
    let Motive::Catalogue(kind, frequency) = mend.motive else { return Reach::Free };
    match (kind, frequency) {
        (Boundary | LineEnd | Parentheses | RealDivision | WholeDivision | Spelling, _) => {
            Reach::Free
        }
        (MissingTerm | MissingRead, Frequency::Remote) | (MissingCondition, _) => Reach::Adds,
        (Operator | Constant | Wording | Accumulation | MissingTerm | LoopStep, _) => {
            Reach::Replaces
        }
        _ => Reach::Adjusts,
    }
}

/// The operators, numbers, calls, cases and loops of a program's own file. Names and wording are free.
fn parts_of(tree: &Tree) -> usize {
    let mut parts = 0;
    for id in tree.all_statements().into_iter().filter(|&id| tree[id].span.is_in_own_file()) {
        parts += tree[id].blocks().into_iter().filter(|block| !block.is_empty()).count();
        parts += usize::from(matches!(tree[id].kind, StatementKind::Call(_)));
        let is_free = |kind: &ExprKind| {
            matches!(kind, ExprKind::Place(_) | ExprKind::Text(_) | ExprKind::Parenthesised(_))
        };
        parts += tree
            .exprs_in_statement(id)
            .into_iter()
            .filter(|&own| !is_free(&tree[own].kind))
            .count();
    }
    parts
}
