//! Edits to what a variable holds before the loop or the `se` that changes it.

use super::Frequency::{Occasional, Rare, Usual};
use super::operators::as_operand;
use super::{EditKind, Frequency, Proposals, TreeEdit};
use crate::tree::{
    BinaryOp, Change, Comparison, ExprId, ExprKind, Gap, LineId, NewLine, PlaceId, StatementId,
    StatementKind, Term, Tree, VariableId,
};

/// How many statements ahead a start value's loop may be.
const REACH: usize = 12;
/// How many of the variables that a block changes may be given a start.
const MOST_STARTED: usize = 8;

pub(super) fn propose(all: &mut Proposals) {
    let tree = all.tree;
    for &statement in &all.outline.statements {
        if !tree[statement].is_simple() && all.outline.ancestors(statement).nth(3).is_none() {
            add_starts(all, statement);
        }
        match &tree[statement].kind {
            StatementKind::Assign { .. } => start_from_first_read(all, statement),
            StatementKind::If { .. } => take_first_value(all, statement),
            _ => {}
        }
    }
}

/// The whole variable that an assignment gives a value to, and that value.
fn assignment(tree: &Tree, statement: StatementId) -> Option<(VariableId, ExprId)> {
    match tree[statement].kind {
        StatementKind::Assign { target, value } if tree[target].indexes.is_empty() => {
            Some((tree[target].name.variable, value))
        }
        _ => None,
    }
}

fn assignments_in(tree: &Tree, holder: StatementId) -> Vec<(VariableId, ExprId)> {
    tree.statements_in(&[holder]).into_iter().filter_map(|own| assignment(tree, own)).collect()
}

/// Whether it gives a value to a variable that a block after it changes.
pub(super) fn is_start(all: &Proposals, statement: StatementId) -> bool {
    let tree = all.tree;
    let Some((variable, _)) = assignment(tree, statement) else { return false };
    let holders = all.outline.siblings(statement).1.iter().take(REACH);
    let mut changed =
        holders.filter(|&&own| !tree[own].is_simple()).flat_map(|&own| assignments_in(tree, own));
    changed.any(|(own, _)| own == variable)
}

/// For each variable that the statement changes inside and that has no start just before it.
fn add_starts(all: &mut Proposals, holder: StatementId) {
    let tree = all.tree;
    let before = all.outline.siblings(holder).0.iter().rev().take(REACH);
    let before = before.take_while(|&&own| tree[own].is_simple());
    let mut started: Vec<VariableId> =
        before.flat_map(|&own| tree.assigned_by(own)).map(|name| name.variable).collect();
    let frequency = if tree[holder].is_loop() { Occasional } else { Rare };
    for (variable, value) in assignments_in(tree, holder).into_iter().take(MOST_STARTED) {
        let is_variable = |place: PlaceId| tree[place].name.variable == variable;
        let starts = match tree[tree.without_parentheses(value)].kind {
            ExprKind::Logical(truth) => vec![Term::Logical(!truth)],
            ExprKind::Text(_) => vec![Term::Text(String::new())],
            ExprKind::Place(_) => vec![Term::Written(value), Term::integer(0), Term::integer(1)],
            _ if tree.places_in_expr(value).into_iter().any(is_variable) => {
                vec![Term::integer(0), Term::integer(1), Term::Text(String::new())]
            }
            _ => vec![Term::integer(0)],
        };
        if !started.contains(&variable) {
            started.push(variable);
            for start in starts {
                let change = Change::Insert(NewLine::Assign(variable, start), Gap::Before(holder));
                // A hint is to show a line that has the variable.
                let (lines, focus) = (vec![LineId::first_of(holder)], tree[value].span);
                let kind = EditKind::StartValue;
                all.add(TreeEdit { kind, frequency, changes: vec![change], lines, focus });
            }
        }
    }
}

/// `maior ← 0` before the first `leia x` becomes `maior ← x` after it.
fn start_from_first_read(all: &mut Proposals, statement: StatementId) {
    let tree = all.tree;
    let Some((started, value)) = assignment(tree, statement) else { return };
    if !tree.places_in_expr(value).is_empty() || !is_start(all, statement) {
        return;
    }
    for &later in all.outline.siblings(statement).1.iter().take(REACH) {
        let reads = tree.statements_in(&[later]).into_iter();
        let reads = reads.filter(|&own| matches!(tree[own].kind, StatementKind::Read { .. }));
        let Some(&target) = reads.flat_map(|own| tree[own].targets()).next() else { continue };
        let variable = tree[target].name.variable;
        let first = match tree[target].indexes.len() {
            0 if tree[later].is_simple() => Term::Variable(variable),
            1 => Term::Cell(variable, Box::new(Term::integer(1))),
            _ => continue,
        };
        let line = Change::Insert(NewLine::Assign(started, first), Gap::After(later));
        all.add(TreeEdit {
            kind: EditKind::StartValue,
            frequency: Occasional,
            changes: vec![Change::Remove(statement), line],
            lines: vec![LineId::first_of(statement)],
            focus: tree[value].span,
        });
    }
}

/// In a loop, `se x > maior` also takes the first round's value, whatever `maior` started as.
fn take_first_value(all: &mut Proposals, decision: StatementId) {
    let tree = all.tree;
    let line = LineId::first_of(decision);
    let Some(condition) = tree.condition_of(line) else { return };
    let Some(holder) = all.outline.ancestors(decision).find(|&own| tree[own].is_loop()) else {
        return;
    };
    let compared = tree.places_in_expr(condition);
    let is_compared =
        |variable| compared.iter().any(|&place| tree[place].name.variable == variable);
    if !assignments_in(tree, decision).into_iter().any(|(variable, _)| is_compared(variable)) {
        return;
    }
    let mut firsts: Vec<(VariableId, Term, Frequency)> = Vec::new();
    if let StatementKind::For { range, .. } = &tree[holder].kind {
        firsts.push((range.counter.variable, Term::Written(range.start), Usual));
    }
    let counters = assignments_in(tree, holder).into_iter().filter(|&(_, value)| {
        tree.as_binary(value)
            .is_some_and(|sum| matches!(tree[sum.right].kind, ExprKind::Integer(_)))
    });
    for (counter, _) in counters.take(2) {
        firsts.extend([0, 1].map(|first| (counter, Term::integer(first), Occasional)));
    }
    for (counter, first, frequency) in firsts {
        let is_first = Term::Variable(counter).then(BinaryOp::Comparison(Comparison::Equal), first);
        let either = is_first.parenthesised().then(BinaryOp::Or, as_operand(tree, condition));
        all.at_expr(condition, EditKind::StartValue, frequency, Change::Replace(condition, either));
    }
}
