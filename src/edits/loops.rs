//! Edits to how a loop moves on and ends.

use super::Frequency::{Occasional, Rare, Remote};
use super::conditions::opposite;
use super::{Constants, EditKind, Proposals, TreeEdit};
use crate::tree::Arithmetic::{Add, Subtract};
use crate::tree::{
    Change, Counting, ExprId, Gap, LineId, NewLine, StatementId, StatementKind, Term, Tree,
    VariableId,
};

/// How many of the variables in a loop's condition may be given a step.
const MOST_STEPPED: usize = 8;

pub(super) fn propose(all: &mut Proposals, borrowed: &Constants) {
    let tree = all.tree;
    for &statement in &all.outline.statements {
        match &tree[statement].kind {
            StatementKind::If { .. } => add_exit(all, statement),
            StatementKind::While { condition, body }
            | StatementKind::Repeat { until: condition, body, .. } => {
                add_step(all, statement, *condition, body, borrowed);
                let change = Change::TestAtOtherEnd(statement, opposite(tree, *condition));
                // A `repita` that fails at once never gets to its own line.
                let lines = body
                    .first()
                    .into_iter()
                    .chain([&statement])
                    .copied()
                    .map(LineId::first_of)
                    .collect();
                let (kind, focus) = (EditKind::FirstRound, tree[statement].span);
                all.add(TreeEdit { kind, frequency: Rare, changes: vec![change], lines, focus });
            }
            StatementKind::For { range, .. } if range.step.is_none() => {
                count_down(all, statement, range)
            }
            _ => {}
        }
        if tree[statement].is_loop() && prints_without_ending(tree, statement) {
            let change = Change::Insert(NewLine::EndLine, Gap::After(statement));
            all.at_statement(statement, EditKind::LineEnd, Rare, change);
        }
    }
}

/// With its bounds as they are, or the other way round.
fn count_down(
    all: &mut Proposals,
    statement: StatementId,
    &Counting { start, end, .. }: &Counting,
) {
    all.at_statement(statement, EditKind::LoopBound, Rare, Change::CountDown(statement));
    let changes = [
        Change::Replace(start, Term::Written(end)),
        Change::Replace(end, Term::Written(start)),
        Change::CountDown(statement),
    ];
    all.at_exprs(EditKind::LoopBound, Rare, changes.map(|change| (start, change)).to_vec());
}

/// For each variable of a loop's condition that the loop doesn't change in every round.
fn add_step(
    all: &mut Proposals,
    holder: StatementId,
    condition: ExprId,
    body: &[StatementId],
    borrowed: &Constants,
) {
    let tree = all.tree;
    let Some(&last) = body.last() else { return };
    let changed = body.iter().flat_map(|&own| tree.assigned_by(own));
    let mut changed: Vec<VariableId> = changed.map(|name| name.variable).collect();
    for place in tree.places_in_expr(condition).into_iter().take(MOST_STEPPED) {
        let variable = tree[place].name.variable;
        if changed.contains(&variable) || all.outline.is_vector(variable) {
            continue;
        }
        changed.push(variable);
        let counted = |op| {
            NewLine::Assign(variable, Term::Variable(variable).calculated(op, Term::integer(1)))
        };
        for line in [counted(Add), NewLine::Read(variable), counted(Subtract)] {
            let change = Change::Insert(line, Gap::After(last));
            all.at_statement(holder, EditKind::LoopStep, Occasional, change);
        }
        for (op, number) in borrowed.operations() {
            let line = NewLine::Assign(variable, Term::Variable(variable).calculated(op, number));
            all.at_statement(
                holder,
                EditKind::LoopStep,
                Rare,
                Change::Insert(line, Gap::After(last)),
            );
        }
    }
}

fn add_exit(all: &mut Proposals, decision: StatementId) {
    let tree = all.tree;
    if all.outline.ancestors(decision).any(|own| tree[own].is_loop()) {
        for &last in tree[decision].blocks().into_iter().filter_map(|block| block.last()) {
            let change = Change::Insert(NewLine::Break, Gap::After(last));
            all.at_statement(decision, EditKind::EarlyExit, Remote, change);
        }
    }
}

fn prints_without_ending(tree: &Tree, holder: StatementId) -> bool {
    let mut body = tree[holder].blocks().into_iter().flatten();
    body.any(|&own| matches!(tree[own].kind, StatementKind::Print { ends_line: false, .. }))
}
