//! Edits to the brackets of a vector or a text: those that are missing, and what belongs inside them.

use super::Frequency::{Occasional, Rare};
use super::{EditKind, Proposals, TreeEdit};
use crate::tree::Arithmetic::{Add, Subtract};
use crate::tree::{
    BinaryOp, Change, ExprId, ExprKind, LineId, NewLine, StatementId, StatementKind, Term,
    VariableId,
};

/// How many of a statement's variables may gain a position.
const MOST_INDEXED: usize = 7;

pub(super) fn propose(all: &mut Proposals) {
    for &statement in &all.outline.statements {
        index_by_counter(all, statement);
        copy_backwards(all, statement);
    }
    for &expr in &all.outline.exprs {
        step_inside_brackets(all, expr);
    }
}

/// In a `para`, a whole text or vector where the item in turn is meant.
fn index_by_counter(all: &mut Proposals, statement: StatementId) {
    let tree = all.tree;
    let range = all.outline.ancestors(statement).find_map(|outer| match &tree[outer].kind {
        StatementKind::For { range, .. } => Some(range),
        _ => None,
    });
    let Some(range) = range.filter(|_| all.rarest >= Rare) else { return };
    let measured = tree.places_in_expr(range.end);
    let has_items = |variable: VariableId| {
        all.outline.is_vector(variable)
            || measured.iter().any(|&place| tree[place].name.variable == variable)
    };
    let mut wholes =
        [tree.places_in_statement(statement), tree[statement].targets().to_vec()].concat();
    wholes.retain(|&own| tree[own].indexes.is_empty() && has_items(tree[own].name.variable));
    wholes.sort_by_key(|&own| tree[own].name.variable);
    let by_variable = wholes.chunk_by(|&a, &b| tree[a].name.variable == tree[b].name.variable);
    for same in by_variable.take(MOST_INDEXED) {
        let indexed = |&own| Change::Index(own, Term::Variable(range.counter.variable));
        all.add(TreeEdit {
            kind: EditKind::MissingPosition,
            frequency: Rare,
            changes: same.iter().map(indexed).collect(),
            lines: tree.lines_of(statement).collect(),
            focus: tree[same[0]].span,
        });
    }
}

/// `v[i] ← menor` for `menor ← v[i]`, or the other way round.
fn copy_backwards(all: &mut Proposals, statement: StatementId) {
    let tree = all.tree;
    let StatementKind::Assign { target, value } = tree[statement].kind else { return };
    let Some(source) = tree.as_place(value) else { return };
    let (to, from) = (tree[target].name.variable, tree[source].name.variable);
    let changes = match (&tree[target].indexes[..], &tree[source].indexes[..]) {
        ([_, ..], []) => {
            vec![Change::Rewrite(statement, NewLine::Assign(from, Term::Place(target)))]
        }
        ([], &[index]) => vec![
            Change::Rename(target, from),
            Change::Index(target, Term::Written(index)),
            Change::Replace(value, Term::Variable(to)),
        ],
        _ => return,
    };
    let (lines, focus) = (vec![LineId::first_of(statement)], tree[statement].span);
    all.add(TreeEdit { kind: EditKind::ItemOrder, frequency: Occasional, changes, lines, focus });
}

/// `v[i] - 1` for `v[i - 1]`, all along one run of operators.
fn step_inside_brackets(all: &mut Proposals, run: ExprId) {
    let tree = all.tree;
    let is_operator =
        |own: ExprId| matches!(tree[own].kind, ExprKind::Unary(..) | ExprKind::Binary(_));
    let has_sign = |&own: &ExprId| matches!(tree[own].kind, ExprKind::Unary(..));
    if tree.as_binary(run).is_none()
        || all.outline.site(run).parent.is_some_and(is_operator)
        || tree.expr_and_descendants(run).iter().any(has_sign)
    {
        return;
    }
    let operands = tree.operands_in_run(run);
    let (mut rest, mut terms) = (&operands[..], Vec::new());
    while let [(first, after), later @ ..] = rest {
        if let Some(cell) = tree.as_place(*first)
            && let [index] = tree[cell].indexes[..]
            && let Some(BinaryOp::Arithmetic(op @ (Add | Subtract))) = *after
            && let [(step, after), later @ ..] = later
            && matches!(tree[*step].kind, ExprKind::Integer(_))
        {
            let index = Term::Written(index).calculated(op, Term::Written(*step));
            terms.push((Term::Cell(tree[cell].name.variable, Box::new(index)), *after));
            rest = later;
        } else {
            terms.push((Term::Written(*first), *after));
            rest = later;
        }
    }
    if terms.len() < operands.len() && operands.len() <= super::operators::MOST_OPERANDS {
        let joined = terms.into_iter().reduce(|(left, op), (right, after)| match op {
            Some(op) => (left.then(op, right), after),
            None => (left, None),
        });
        if let Some((term, _)) = joined {
            all.at_expr(run, EditKind::Position, Rare, Change::Replace(run, term));
        }
    }
}
