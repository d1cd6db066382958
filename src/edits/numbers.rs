//! Edits to numbers and logical values.

use std::collections::BTreeMap;

use super::Frequency::{Occasional, Rare, Remote, Usual};
use super::constants::Literal;
use super::outline::Role;
use super::{Constants, EditKind, Frequency, Proposals};
use crate::tree::{
    Arithmetic, BinaryOp, Change, Comparison, ExprId, ExprKind, StatementKind, Term,
};

pub(super) fn propose(all: &mut Proposals, own: &Constants, borrowed: &Constants) {
    let (tree, outline) = (all.tree, all.outline);
    let mut repeated: BTreeMap<u64, Vec<(ExprId, Literal)>> = BTreeMap::new();
    for &expr in &outline.exprs {
        let is_signed =
            outline.site(expr).parent.is_some_and(|own| Literal::of(tree, own).is_some());
        if let Some(written) = Literal::of(tree, expr).filter(|_| !is_signed) {
            let kind = kind_at(all, expr);
            for (other, frequency) in other_numbers(written, own, borrowed) {
                if !is_idle(all, expr, other) {
                    all.at_expr(expr, kind, frequency, Change::Replace(expr, other.term()));
                }
            }
            whole_for_real(all, expr, written);
            real_divisor(all, expr, written, borrowed);
            close_gap(all, expr, written, &[own, borrowed]);
            repeated.entry(written.value().to_bits()).or_default().push((expr, written));
        } else if let ExprKind::Logical(truth) = tree[expr].kind {
            let change = Change::Replace(expr, Term::Logical(!truth));
            all.at_expr(expr, kind_at(all, expr), Usual, change);
        }
    }
    for same in repeated.values().filter(|same| same.len() > 1) {
        change_everywhere(all, same, own, borrowed);
    }
}

/// Nobody writes `n - 0`, `n * 1` or `n - -1`. Other edits drop the term or change its sign.
fn is_idle(all: &Proposals, expr: ExprId, number: Literal) -> bool {
    let parent = all.outline.site(expr).parent.and_then(|parent| all.tree.as_binary(parent));
    match parent.map(|parent| (parent.op, parent.right == expr)) {
        Some((BinaryOp::Arithmetic(Arithmetic::Add | Arithmetic::Subtract), true)) => {
            number.value() <= 0.0
        }
        Some((BinaryOp::Arithmetic(Arithmetic::Subtract), false)) => false,
        Some((BinaryOp::Arithmetic(op), is_right)) => {
            number.value() == 0.0
                || (number == Literal::Integer(1) && (is_right || op == Arithmetic::Multiply))
        }
        _ => false,
    }
}

/// What a value at this place is about.
pub(super) fn kind_at(all: &Proposals, expr: ExprId) -> EditKind {
    let (tree, site) = (all.tree, all.outline.site(expr));
    let statement = site.line.statement;
    match (site.role, &tree[statement].kind) {
        (Role::LoopBound, _) => EditKind::LoopBound,
        (Role::Index, _) => EditKind::Position,
        (Role::DrawBound, _) => EditKind::DrawRange,
        (_, &StatementKind::Assign { value, .. })
            if value == expr && super::starts::is_start(all, statement) =>
        {
            EditKind::StartValue
        }
        _ => EditKind::Constant,
    }
}

fn other_numbers(
    written: Literal,
    own: &Constants,
    borrowed: &Constants,
) -> Vec<(Literal, Frequency)> {
    let mut others = vec![(written.plus(1), Usual)];
    others
        .push((written.plus(-1), if let Literal::Real(_) = written { Occasional } else { Usual }));
    // One that the solution has and the answer lacks is likely to be the one that is missing.
    let lacking = borrowed.numbers.iter().filter(|&&number| !own.has(number));
    others.extend(lacking.map(|&number| (number, Occasional)));
    let known = borrowed.numbers.iter().chain(&own.numbers).copied();
    let usual = [0, 1, 2].map(Literal::Integer);
    others.extend(known.chain(usual).map(|number| (number, Rare)));
    if let Literal::Integer(number) = written {
        let near = [number.saturating_add(2), number.saturating_sub(2), number.saturating_neg()];
        others.extend(near.map(|number| (Literal::Integer(number), Remote)));
    }
    let mut values = vec![written.value()];
    others.retain(|(other, _)| {
        let is_new = !values.contains(&other.value());
        values.push(other.value());
        is_new
    });
    others.into_iter().map(|(other, frequency)| (other.in_place_of(written), frequency)).collect()
}

/// Writing `2` for `2.0` makes a division whole.
fn whole_for_real(all: &mut Proposals, expr: ExprId, written: Literal) {
    if let Literal::Real(number) = written
        && number.abs() < 1e15
    {
        let kind = if number.fract() == 0.0 { EditKind::WholeDivision } else { EditKind::Constant };
        all.at_expr(expr, kind, Usual, Change::Replace(expr, Term::integer(number as i64)));
    }
}

/// `/ 2` for the solution's `/ 5.0` is one wrong number.
fn real_divisor(all: &mut Proposals, expr: ExprId, written: Literal, borrowed: &Constants) {
    let parent = all.outline.site(expr).parent.and_then(|parent| all.tree.as_binary(parent));
    let division = BinaryOp::Arithmetic(Arithmetic::Divide);
    if let Literal::Integer(_) = written
        && parent.is_some_and(|parent| parent.op == division && parent.right == expr)
    {
        for (op, divisor) in borrowed.operations() {
            if op == Arithmetic::Divide
                && matches!(divisor, Term::Real(own) if own != written.value())
            {
                all.at_expr(expr, EditKind::Constant, Rare, Change::Replace(expr, divisor));
            }
        }
    }
}

/// `x <= 24.9` for `x < 25`, which leaves out what lies between.
fn close_gap(all: &mut Proposals, expr: ExprId, written: Literal, known: &[&Constants]) {
    let Some(parent) = all.outline.site(expr).parent else { return };
    let (strict, direction) = match all.tree.as_comparison(parent) {
        Some((Comparison::LessOrEqual, sides)) if sides.right == expr => (Comparison::Less, 1.0),
        Some((Comparison::GreaterOrEqual, sides)) if sides.right == expr => {
            (Comparison::Greater, -1.0)
        }
        _ => return,
    };
    let is_next = |other: &&Literal| {
        let gap = direction * (other.value() - written.value());
        gap > 0.0 && gap <= 1.0
    };
    if let Some(next) = known.iter().flat_map(|constants| &constants.numbers).find(is_next) {
        let changes = [
            Change::Operator(parent, BinaryOp::Comparison(strict)),
            Change::Replace(expr, next.term()),
        ];
        all.at_exprs(
            EditKind::RangeGap,
            Occasional,
            changes.map(|change| (parent, change)).to_vec(),
        );
    }
}

/// One wrong number in all its places, as with a year of 360 days.
fn change_everywhere(
    all: &mut Proposals,
    same: &[(ExprId, Literal)],
    own: &Constants,
    borrowed: &Constants,
) {
    let (first, written) = same[0];
    let is_one_kind = same.iter().all(|&(expr, _)| kind_at(all, expr) == kind_at(all, first));
    let kind = if is_one_kind { kind_at(all, first) } else { EditKind::Constant };
    for (other, frequency) in other_numbers(written, own, borrowed) {
        let is_usable =
            other.value() >= 0.0 && same.iter().all(|&(expr, _)| !is_idle(all, expr, other));
        if frequency <= Occasional && is_usable {
            let change = |&(expr, own): &(ExprId, Literal)| {
                (expr, Change::Replace(expr, other.in_place_of(own).term()))
            };
            all.at_exprs(kind, Rare, same.iter().map(change).collect());
        }
    }
}
