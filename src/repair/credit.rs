//! Tells a slip from a program that the edits themselves made into an answer.
//!
//! In a short exercise, a few edits turn almost anything into the solution. So each edit that brings
//! in something of the solution must be small beside both the answer and the solution. The smaller
//! of the two counts, so that padding an answer gains nothing.

use super::mend::{Mend, Motive};
use super::search::{MOST_EDITS, Repaired};
use crate::edits::EditKind;
use crate::program::Program;
use crate::tree::{ExprKind, StatementKind, Tree};

/// How many parts a program must have, for each number of such edits.
const PARTS_NEEDED: [usize; MOST_EDITS + 1] = [0, 3, 8, 12];

/// How much of the work a repair does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Share {
    Slip,
    /// Too much for credit, though the student did attempt the calculation.
    Much,
    TheWholeWork,
}

pub(super) fn weigh(found: &Repaired, solution: Option<&Program>) -> Share {
    let weighty = found.mends.iter().filter(|mend| brings_in_work(mend)).count();
    let added = found.mends.iter().filter(|mend| adds_parts(mend)).count();
    let own_parts = parts_of(&found.program.tree).saturating_sub(2 * added);
    let parts = match solution {
        Some(solution) => own_parts.min(parts_of(&solution.tree)),
        // A few transcripts can be matched by tuning any program that is large enough.
        None if found.had_a_pass => own_parts,
        None => 0,
    };
    match weighty {
        _ if parts >= PARTS_NEEDED[weighty] => Share::Slip,
        1 if own_parts > 0 => Share::Much,
        _ => Share::TheWholeWork,
    }
}

/// The others leave every operation as the student chose it, or follow from the text alone.
fn brings_in_work(mend: &Mend) -> bool {
    use EditKind::{Boundary, LineEnd, Parentheses, RealDivision, WholeDivision};
    match mend.motive {
        Motive::Catalogue(kind) => {
            !matches!(kind, Boundary | LineEnd | Parentheses | RealDivision | WholeDivision)
        }
        Motive::Fix(_) | Motive::Guess(_) => false,
    }
}

fn adds_parts(mend: &Mend) -> bool {
    matches!(
        mend.motive,
        Motive::Catalogue(
            EditKind::MissingTerm | EditKind::MissingCondition | EditKind::Accumulation
        )
    )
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
