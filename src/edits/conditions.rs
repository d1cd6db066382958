//! Edits to how comparisons are put together: `e`, `ou`, `não`, and a case that was left out.

use std::collections::HashSet;

use super::Frequency::{Occasional, Rare, Remote, Usual};
use super::operators::as_operand;
use super::outline::Role;
use super::{Constants, EditKind, Frequency, Proposals};
use crate::builtins::Builtin;
use crate::tree::{
    Binary, BinaryOp, Change, Comparison, ExprId, ExprKind, PlaceId, StatementKind, Term, Tree,
    UnaryOp,
};

/// How many of the values in a condition a new comparison may be about.
const MOST_SIDES: usize = 4;

struct NewComparison(ExprId, Comparison, Term, Frequency);

pub(super) fn propose(all: &mut Proposals, borrowed: &Constants) {
    for &expr in &all.outline.exprs {
        if let Some(binary) = all.tree.as_binary(expr).filter(|own| own.op.is_logical()) {
            connect_otherwise(all, expr, binary);
        }
        negate(all, expr);
        let site = all.outline.site(expr);
        if site.role == Role::Condition && site.parent.is_none() && all.rarest >= Rare {
            add_comparison(all, expr, borrowed);
            add_exception(all, expr, borrowed);
            guard_position(all, expr);
        }
    }
    connect_all_otherwise(all);
}

fn connect_otherwise(all: &mut Proposals, expr: ExprId, binary: Binary) {
    let other = other_connective(binary.op);
    all.at_expr(expr, EditKind::Connective, Usual, Change::Operator(expr, other));
    for kept in [binary.left, binary.right] {
        let change = Change::Replace(expr, Term::Written(kept));
        all.at_expr(expr, EditKind::SpareCondition, Rare, change);
    }
}

/// Every `e` for `ou`, or every `ou` for `e`, in the conditions of a line or of a statement that have just that one.
fn connect_all_otherwise(all: &mut Proposals) {
    let (tree, outline) = (all.tree, all.outline);
    let connective =
        |&own: &ExprId| Some((own, tree.as_binary(own).filter(|own| own.op.is_logical())?.op));
    let connectives: Vec<(ExprId, BinaryOp)> =
        outline.exprs.iter().filter_map(connective).collect();
    let line_of = |&(expr, _): &(ExprId, BinaryOp)| outline.site(expr).line;
    let by_line = connectives.chunk_by(|a, b| line_of(a) == line_of(b));
    let by_statement = connectives.chunk_by(|a, b| line_of(a).statement == line_of(b).statement);
    let mut groups: Vec<&[(ExprId, BinaryOp)]> =
        by_line.chain(by_statement).chain([&connectives[..]]).collect();
    groups.retain(|group| group.len() > 1 && group.iter().all(|own| own.1 == group[0].1));
    groups.sort_by_key(|group| (group[0].0, group.len()));
    groups.dedup();
    for group in groups {
        let changes =
            group.iter().map(|&(expr, op)| (expr, Change::Operator(expr, other_connective(op))));
        all.at_exprs(EditKind::Connective, Occasional, changes.collect());
    }
}

fn other_connective(op: BinaryOp) -> BinaryOp {
    if op == BinaryOp::And { BinaryOp::Or } else { BinaryOp::And }
}

/// `enquanto v[i] < x` first asks whether `i` is still in the vector.
fn guard_position(all: &mut Proposals, condition: ExprId) {
    let (tree, statement) = (all.tree, all.outline.site(condition).line.statement);
    let mut places = tree.places_in_expr(condition).into_iter().map(|place| &tree[place]);
    let Some(cell) = places.find(|place| place.indexes.len() == 1) else { return };
    if !matches!(tree[statement].kind, StatementKind::While { .. }) {
        return;
    }
    let length = Term::Call(Builtin::Length, Box::new(Term::Variable(cell.name.variable)));
    for (comparison, limit) in
        [(Comparison::LessOrEqual, length), (Comparison::GreaterOrEqual, Term::integer(1))]
    {
        let guard = Term::Written(cell.indexes[0]).then(BinaryOp::Comparison(comparison), limit);
        let guarded = guard.parenthesised().then(BinaryOp::And, as_operand(tree, condition));
        all.at_expr(
            condition,
            EditKind::MissingCondition,
            Rare,
            Change::Replace(condition, guarded),
        );
    }
}

/// For a whole condition that is no comparison, a flag beside an `e` or an `ou`, and one that is to flip.
fn negate(all: &mut Proposals, expr: ExprId) {
    let (tree, site) = (all.tree, all.outline.site(expr));
    let is_whole = site.role == Role::Condition && site.parent.is_none();
    let parent = site.parent.and_then(|parent| tree.as_binary(parent));
    let is_assigned = |place: PlaceId| {
        let assigned = tree.assigned_by(site.line.statement);
        assigned.iter().any(|name| name.variable == tree[place].name.variable)
    };
    let negatable = match tree[tree.without_parentheses(expr)].kind {
        ExprKind::Place(place) if site.parent.is_none() && is_assigned(place) => true,
        ExprKind::Place(_) | ExprKind::Call(_) => {
            is_whole || parent.is_some_and(|parent| parent.op.is_logical())
        }
        ExprKind::Binary(binary) => is_whole && binary.op.is_logical(),
        _ => false,
    };
    if negatable {
        let change = Change::Replace(expr, Term::Not(Box::new(as_operand(tree, expr))));
        all.at_expr(expr, EditKind::Negation, Rare, change);
    }
}

/// The condition that holds when this one doesn't.
pub(super) fn opposite(tree: &Tree, condition: ExprId) -> Term {
    let inner = tree.without_parentheses(condition);
    let Some((comparison, sides)) = tree.as_comparison(inner) else {
        return match tree[inner].kind {
            ExprKind::Unary(UnaryOp::Not, operand) => Term::Written(operand),
            _ => Term::Not(Box::new(as_operand(tree, condition))),
        };
    };
    let other = match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::GreaterOrEqual,
        Comparison::GreaterOrEqual => Comparison::Less,
        Comparison::Greater => Comparison::LessOrEqual,
        Comparison::LessOrEqual => Comparison::Greater,
    };
    Term::Written(sides.left).then(BinaryOp::Comparison(other), Term::Written(sides.right))
}

/// One more like those that the condition has: `(c = 's')` gains `ou (c = 'S')`.
fn add_comparison(all: &mut Proposals, whole: ExprId, borrowed: &Constants) {
    let tree = all.tree;
    let condition = match tree[whole].kind {
        ExprKind::Parenthesised(inner) if tree.as_comparison(inner).is_none() => inner,
        _ => whole,
    };
    let parts = tree.expr_and_descendants(condition).into_iter();
    let models: Vec<(Comparison, Binary)> =
        parts.filter_map(|own| tree.as_comparison(own)).collect();
    let added =
        [with_other_constants(all, &models, borrowed), with_other_variables(all, whole, &models)];
    let own_op = tree.as_binary(condition).map(|own| own.op).filter(|op| op.is_logical());
    for NewComparison(left, comparison, right, frequency) in added.into_iter().flatten() {
        let usual = if comparison == Comparison::Equal { BinaryOp::Or } else { BinaryOp::And };
        let kept =
            if own_op.is_some() { Term::Written(condition) } else { as_operand(tree, condition) };
        let new = Term::Written(left).then(BinaryOp::Comparison(comparison), right).parenthesised();
        let change = Change::Replace(condition, kept.then(own_op.unwrap_or(usual), new));
        all.at_expr(condition, EditKind::MissingCondition, frequency, change);
    }
}

/// Beside `ano mod 4 = 0`, the same test with another of the solution's numbers.
fn add_exception(all: &mut Proposals, condition: ExprId, borrowed: &Constants) {
    let tree = all.tree;
    let model = tree.expr_and_descendants(condition).into_iter().find_map(|own| {
        let (_, sides) = tree.as_comparison(own)?;
        Some((tree.as_binary(tree.without_parentheses(sides.left))?, sides.right))
    });
    let Some((calculation, wanted)) = model else { return };
    let is_alike = |&(op, _): &(_, Term)| BinaryOp::Arithmetic(op) == calculation.op;
    for (op, number) in borrowed.operations().filter(is_alike) {
        let tested = as_operand(tree, calculation.left).calculated(op, number);
        for (connective, comparison) in
            [(BinaryOp::Or, Comparison::Equal), (BinaryOp::And, Comparison::NotEqual)]
        {
            let new = tested.clone().then(BinaryOp::Comparison(comparison), Term::Written(wanted));
            let whole = as_operand(tree, condition).then(connective, new.parenthesised());
            all.at_expr(
                condition,
                EditKind::MissingCondition,
                Rare,
                Change::Replace(condition, whole),
            );
        }
    }
}

/// Each of these expressions whose text is not an earlier one's.
fn distinct(all: &Proposals, exprs: impl Iterator<Item = ExprId>) -> Vec<ExprId> {
    let mut texts = HashSet::new();
    exprs
        .filter(|&expr| texts.insert(all.file.slice(all.tree[expr].span)))
        .take(MOST_SIDES)
        .collect()
}

fn with_other_constants(
    all: &Proposals,
    models: &[(Comparison, Binary)],
    borrowed: &Constants,
) -> Vec<NewComparison> {
    let (tree, mut added) = (all.tree, Vec::new());
    let lefts = distinct(all, models.iter().map(|(_, model)| model.left));
    for &(comparison, Binary { left, right, .. }) in models.iter().take(3 * MOST_SIDES) {
        if let ExprKind::Text(text) = &tree[right].kind {
            let cases = [text.to_uppercase(), text.to_lowercase()].into_iter();
            let other_case = cases.filter(|other| other != text).map(Term::Text);
            added.extend(other_case.map(|other| NewComparison(left, comparison, other, Rare)));
        }
        if lefts.contains(&left) {
            let others = borrowed.like(tree, right).into_iter();
            added.extend(others.map(|other| NewComparison(left, comparison, other, Remote)));
        }
    }
    added
}

/// Where variables are compared with each other, a pair of them that is not.
fn with_other_variables(
    all: &Proposals,
    condition: ExprId,
    models: &[(Comparison, Binary)],
) -> Vec<NewComparison> {
    let tree = all.tree;
    let are_variables = |(_, model): &&(Comparison, Binary)| {
        tree.as_place(model.left).and(tree.as_place(model.right)).is_some()
    };
    let Some(&(comparison, _)) = models.iter().find(are_variables) else { return Vec::new() };
    let sides =
        models.iter().filter(are_variables).flat_map(|(_, model)| [model.left, model.right]);
    let routine = tree[all.outline.site(condition).line.statement].routine;
    let mut added = Vec::new();
    for left in distinct(all, sides) {
        let others = tree.variables_seen_by(routine).filter(|&own| !all.outline.is_vector(own));
        let others = others.take(2 * MOST_SIDES).map(Term::Variable);
        added.extend(others.map(|other| NewComparison(left, comparison, other, Remote)));
    }
    added
}
