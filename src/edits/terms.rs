//! Edits that add a term to a calculation, or swap two values.

use super::Frequency::{Occasional, Rare, Remote, Usual};
use super::operators::as_operand;
use super::outline::Role;
use super::variables::variables_for;
use super::{Constants, EditKind, Frequency, Proposals};
use crate::builtins::Builtin;
use crate::tree::Arithmetic::{Add, Divide, Multiply, Subtract};
use crate::tree::{
    Arithmetic, BinaryOp, Callee, Change, ExprId, ExprKind, PlaceId, StatementId, StatementKind,
    Term, VariableId,
};

/// In a list of up to this many items any two may be swapped, and in a longer one only neighbours.
const SHORT_LIST: usize = 7;

pub(super) fn propose(all: &mut Proposals, borrowed: &Constants) {
    let tree = all.tree;
    for &statement in &all.outline.statements {
        let variables = variables_for(all, statement);
        for expr in tree.exprs_in_statement(statement) {
            match tree[expr].kind {
                ExprKind::Vector(ref items) => swap_items(all, items),
                ExprKind::Call(call) if tree[call].callee == Callee::Builtin(Builtin::Randint) => {
                    shift(all, &tree[call].arguments, EditKind::DrawRange)
                }
                ExprKind::Call(call) => swap_items(all, &tree[call].arguments),
                _ => {}
            }
            off_by_one(all, expr);
            borrow_constant(all, expr, borrowed);
            missing_term(all, expr, &variables);
        }
        match tree[statement].kind {
            StatementKind::Print { ref items, .. } => swap_items(all, items),
            StatementKind::Call(call) => swap_items(all, &tree[call].arguments),
            StatementKind::For { ref range, .. } => {
                shift(all, &[range.start, range.end], EditKind::LoopBound);
                swap_items(all, &[range.start, range.end]);
            }
            StatementKind::If { .. } => borrow_in_every_case(all, statement, borrowed),
            StatementKind::Assign { target, value } => accumulate(all, target, value),
            _ => {}
        }
    }
}

/// Whether it is a calculation, or may be one, that no other arithmetic is around.
fn is_whole_calculation(all: &Proposals, expr: ExprId) -> bool {
    let is_arithmetic = |own: ExprId| {
        all.tree.as_binary(own).is_some_and(|own| matches!(own.op, BinaryOp::Arithmetic(_)))
    };
    let is_value = matches!(all.tree[expr].kind, ExprKind::Place(_) | ExprKind::Call(_));
    (is_value || is_arithmetic(expr)) && !all.outline.site(expr).parent.is_some_and(is_arithmetic)
}

fn off_by_one(all: &mut Proposals, expr: ExprId) {
    let (kind, frequency) = match all.outline.site(expr).role {
        _ if !is_whole_calculation(all, expr) => return,
        Role::LoopBound => (EditKind::LoopBound, Usual),
        Role::Index => (EditKind::Position, Occasional),
        _ => (EditKind::MissingTerm, Rare),
    };
    // `n - 1` becomes `n` or `n - 2` by other edits.
    let last =
        all.tree.as_binary(expr).filter(|own| own.op.symbol() == "+" || own.op.symbol() == "-");
    if last.is_some_and(|last| matches!(all.tree[last.right].kind, ExprKind::Integer(_))) {
        return;
    }
    for op in [Subtract, Add] {
        let term = Term::Written(expr).calculated(op, Term::integer(1));
        all.at_expr(expr, kind, frequency, Change::Replace(expr, term));
    }
}

/// A range that is counted from 0 where it should be from 1, or the other way round.
fn shift(all: &mut Proposals, bounds: &[ExprId], kind: EditKind) {
    let tree = all.tree;
    for (step, op, opposite) in [(1, Add, Subtract), (-1, Subtract, Add)] {
        let shifted = |&bound: &ExprId| {
            let term = match &tree[bound].kind {
                ExprKind::Integer(number) => Term::Integer(number + step),
                ExprKind::Binary(last)
                    if last.op == BinaryOp::Arithmetic(opposite)
                        && all.file.slice(tree[last.right].span) == "1" =>
                {
                    Term::Written(last.left)
                }
                _ => Term::Written(bound).calculated(op, Term::integer(1)),
            };
            (bound, Change::Replace(bound, term))
        };
        all.at_exprs(kind, Occasional, bounds.iter().map(shifted).collect());
    }
}

/// One of the solution's numbers in place of a variable, or one of its operations after a value.
fn borrow_constant(all: &mut Proposals, expr: ExprId, borrowed: &Constants) {
    let (tree, role) = (all.tree, all.outline.site(expr).role);
    let is_variable = matches!(tree[expr].kind, ExprKind::Place(_));
    if is_variable {
        let is_bound = role == Role::LoopBound;
        let numbers = borrowed.numbers().filter(|_| is_bound).chain([0, 1].map(Term::integer));
        let (kind, frequency) = match is_bound {
            true => (EditKind::LoopBound, Rare),
            false if is_added_up(all, expr) => (EditKind::Variable, Rare),
            false => (EditKind::Variable, Remote),
        };
        numbers
            .for_each(|number| all.at_expr(expr, kind, frequency, Change::Replace(expr, number)));
    }
    if role != Role::Index && (is_variable || is_whole_calculation(all, expr)) {
        for (op, number) in borrowed.operations() {
            let term = followed_by(all, expr, op, number);
            all.at_expr(expr, EditKind::MissingTerm, Remote, Change::Replace(expr, term));
        }
    }
}

/// The `x` of `soma + x`, which a counter has 1 for.
fn is_added_up(all: &Proposals, expr: ExprId) -> bool {
    let parent = all.outline.site(expr).parent.and_then(|parent| all.tree.as_binary(parent));
    parent.is_some_and(|sum| sum.op == BinaryOp::Arithmetic(Add) && sum.right == expr)
}

/// The operation applies to the whole of `expr`.
fn followed_by(all: &Proposals, expr: ExprId, op: Arithmetic, number: Term) -> Term {
    let whole = match op {
        Add | Subtract => Term::Written(expr),
        _ => as_operand(all.tree, expr),
    };
    whole.calculated(op, number)
}

/// One of the solution's operations, left out of what each case of a `se` stores or prints.
fn borrow_in_every_case(all: &mut Proposals, decision: StatementId, borrowed: &Constants) {
    let tree = all.tree;
    if all.rarest < Remote || all.outline.ancestors(decision).any(|own| !tree[own].is_loop()) {
        return;
    }
    let result = |statement: StatementId| match &tree[statement].kind {
        &StatementKind::Assign { target, value } => Some((Some(tree[target].name.variable), value)),
        StatementKind::Print { items, .. } => {
            Some((None, *items.iter().rfind(|&&own| is_whole_calculation(all, own))?))
        }
        _ => None,
    };
    let mut results: Vec<(Option<VariableId>, ExprId)> =
        tree.statements_in(&[decision]).into_iter().filter_map(result).collect();
    results.retain(|&(_, value)| is_whole_calculation(all, value));
    results.sort_by_key(|&(variable, _)| variable);
    for same in results.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
        for (op, number) in borrowed.operations() {
            let change = |&(_, own): &(_, ExprId)| {
                (own, Change::Replace(own, followed_by(all, own, op, number.clone())))
            };
            all.at_exprs(EditKind::MissingTerm, Remote, same.iter().map(change).collect());
        }
    }
}

fn missing_term(all: &mut Proposals, expr: ExprId, variables: &[(VariableId, Frequency)]) {
    let role = all.outline.site(expr).role;
    if all.rarest < Remote || !is_whole_calculation(all, expr) || role == Role::Index {
        return;
    }
    let mut through = |builtin, kind| {
        all.at_expr(
            expr,
            kind,
            Remote,
            Change::Replace(expr, Term::Call(builtin, Box::new(Term::Written(expr)))),
        );
    };
    through(Builtin::Abs, EditKind::MissingTerm);
    if role != Role::Printed {
        through(Builtin::LowerCase, EditKind::LetterCase);
    }
    if role == Role::Condition {
        return;
    }
    let last = all.tree.as_binary(expr).map_or(expr, |own| own.right);
    let last = all.tree.as_variable(last).map(|place| all.tree[place].name.variable);
    for &(variable, _) in variables.iter().filter(|&&(own, _)| !all.outline.is_vector(own)) {
        // Nobody forgets the end of `x / x` or of `x - x`.
        let ops = [Add, Subtract, Multiply, Divide].into_iter();
        for op in ops.filter(|op| last != Some(variable) || matches!(op, Add | Multiply)) {
            let term = Term::Written(expr).calculated(op, Term::Variable(variable));
            all.at_expr(expr, EditKind::MissingTerm, Remote, Change::Replace(expr, term));
        }
    }
}

fn accumulate(all: &mut Proposals, target: PlaceId, value: ExprId) {
    let (tree, statement) = (all.tree, all.outline.site(value).line.statement);
    let is_target = |&place: &PlaceId| tree[place].name.variable == tree[target].name.variable;
    if all.outline.ancestors(statement).next().is_none()
        || tree.places_in_expr(value).iter().any(is_target)
    {
        return;
    }
    let is_condition = tree.as_comparison(tree.without_parentheses(value)).is_some();
    let ops = match is_condition {
        true => [BinaryOp::And, BinaryOp::Or],
        false => [BinaryOp::Arithmetic(Add), BinaryOp::Arithmetic(Multiply)],
    };
    for (op, frequency) in ops.into_iter().zip([Occasional, Rare]) {
        let added = match op {
            BinaryOp::Arithmetic(Add) => Term::Written(value),
            _ => as_operand(tree, value),
        };
        let change = Change::Replace(value, Term::Place(target).then(op, added));
        all.at_expr(value, EditKind::Accumulation, frequency, change);
    }
}

fn swap_items(all: &mut Proposals, items: &[ExprId]) {
    let is_text = |item: ExprId| matches!(all.tree[item].kind, ExprKind::Text(_));
    let reach = if items.len() <= SHORT_LIST { SHORT_LIST } else { 2 };
    let mut pairs = Vec::new();
    for (at, &one) in items.iter().enumerate() {
        let others = items[at + 1..].iter().take(reach);
        pairs.extend(
            others.filter(|&&other| is_text(other) == is_text(one)).map(|&other| (one, other)),
        );
    }
    for (one, other) in pairs {
        let frequency = if is_text(one) { Rare } else { Occasional };
        trade_places(all, one, other, frequency);
    }
}

/// Each of the two is a whole item.
pub(super) fn trade_places(all: &mut Proposals, one: ExprId, other: ExprId, frequency: Frequency) {
    if all.file.slice(all.tree[one].span) != all.file.slice(all.tree[other].span) {
        let change = |from: ExprId, to: ExprId| (from, Change::Replace(from, Term::Written(to)));
        all.at_exprs(EditKind::ItemOrder, frequency, vec![change(one, other), change(other, one)]);
    }
}
