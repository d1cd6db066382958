//! Small mistakes to plant in the solution, from the same edits that repair an answer.
//!
//! Cases that tell every such mutant from the solution are likely to catch students' slips too.

use crate::edits::{self, Constants, EditKind, Frequency, TreeEdit};
use crate::program::Program;
use crate::source::{apply_edits, clip, edited_span};
use crate::tree::{Change, ExprKind, StatementKind, Tree};

const MOST_MUTANTS: usize = 400;
/// Besides those, this many that may well be harmless.
const MOST_DOUBTFUL: usize = 100;
/// Building a mutant costs by the size of the solution, so this many bytes are built in all.
const MOST_BYTES_BUILT: usize = 20_000_000;
/// How much of the program a description quotes.
const QUOTED_LENGTH: usize = 50;

pub(super) struct Mutant(pub TreeEdit);

impl Mutant {
    /// Whether it is of a kind that a right program may well have, such as two lines in another
    /// order. A run that exposes it is worth keeping, but its survival says nothing.
    pub fn may_be_harmless(&self) -> bool {
        let is_local = match self.0.changes[..] {
            [Change::Operator(..) | Change::Remove(_)] => true,
            [Change::Replace(_, ref term)] => term.is_constant(),
            _ => false,
        };
        !is_local || self.0.frequency > Frequency::Usual || self.0.kind == EditKind::RealDivision
    }

    /// Whether it drops an `imprima` that has only quoted text.
    pub fn drops_wording(&self, tree: &Tree) -> bool {
        let [Change::Remove(statement)] = self.0.changes[..] else { return false };
        let StatementKind::Print { items, .. } = &tree[statement].kind else { return false };
        items.iter().all(|&item| matches!(tree[item].kind, ExprKind::Text(_)))
    }

    /// ``linha 3: `n > 0` em vez de `n >= 0` ``.
    pub fn describe(&self, solution: &Program) -> String {
        let (tree, file, focus) = (&solution.tree, &solution.sources.own, self.0.focus);
        let edits = self.0.in_text(tree, file);
        if self.0.kind == EditKind::SpareStatement {
            let dropped = clip(file.slice(focus), QUOTED_LENGTH);
            return format!("linha {}: sem `{dropped}`", file.line_number(focus));
        }
        let mut outer =
            tree.outer_exprs(self.0.lines[0].statement).into_iter().map(|own| tree[own].span);
        let context = outer.find(|span| span.contains(focus) && span.len() < QUOTED_LENGTH);
        let context = context.unwrap_or(focus);
        format!(
            "linha {}: `{}` em vez de `{}`",
            file.line_number(edited_span(&edits).unwrap_or(focus)),
            clip(&apply_edits(file.text(), context, &edits), QUOTED_LENGTH),
            clip(file.slice(context), QUOTED_LENGTH)
        )
    }
}

/// The mutants of the solution's own file. If there are too many, an even sample of them.
pub(super) fn of(solution: &Program) -> Vec<Mutant> {
    let mut all = edits::propose(solution, &Constants::default(), Frequency::Occasional);
    all.sort_by_key(|edit| edit.focus);
    let (doubtful, telling) = all.into_iter().map(Mutant).partition(Mutant::may_be_harmless);
    let affordable = (MOST_BYTES_BUILT / (solution.sources.own.text().len() + 1)).max(1);
    let sample = |mutants: Vec<Mutant>, most: usize| {
        let stride = mutants.len().div_ceil(most.min(affordable)).max(1);
        mutants.into_iter().step_by(stride)
    };
    sample(telling, MOST_MUTANTS).chain(sample(doubtful, MOST_DOUBTFUL)).collect()
}
