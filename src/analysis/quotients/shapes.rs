//! Calculations that look like a mean or a percentage, whatever they are called.

use super::is;
use super::roles::Roles;
use crate::source::fold;
use crate::tree::{Arithmetic, Binary, ExprId, ExprKind, Tree};

/// The value of a number written in the program.
pub(super) fn literal(tree: &Tree, expr: ExprId) -> Option<f64> {
    match &tree[tree.without_parentheses(expr)].kind {
        ExprKind::Integer(number) => num_traits::ToPrimitive::to_f64(number),
        ExprKind::Real(number) => Some(*number),
        _ => None,
    }
}

fn factors(tree: &Tree, expr: ExprId) -> Option<[ExprId; 2]> {
    let product = tree.as_binary(tree.without_parentheses(expr))?;
    is(product, Arithmetic::Multiply).then_some([product.left, product.right])
}

/// `p * 100 / 4`.
pub(super) fn is_exact(tree: &Tree, division: Binary) -> bool {
    let parts = factors(tree, division.left).unwrap_or([division.left; 2]);
    let mut known = parts.into_iter().filter_map(|part| literal(tree, part));
    literal(tree, division.right).is_some_and(|divisor| known.any(|part| part % divisor == 0.0))
}

/// `a / b * 100`, `100 * a / b`, `x * taxa / 100` or `x * (10 / 100)`. `factor` multiplies the quotient.
pub(super) fn is_percentage(tree: &Tree, division: Binary, factor: Option<ExprId>) -> bool {
    let factors = factors(tree, division.left);
    match literal(tree, division.right) {
        Some(100.0) => {
            let is_small = literal(tree, division.left).is_some_and(|rate| rate < 100.0);
            is_small
                || factors.is_some()
                || factor.is_some_and(|factor| literal(tree, factor).is_none())
        }
        Some(_) => false,
        None => factors
            .into_iter()
            .flatten()
            .chain(factor)
            .any(|part| literal(tree, part) == Some(100.0)),
    }
}

/// `(a + b + c) / 3`, `(2 * a + 3 * b) / 5`, or a total over a count.
pub(super) fn is_mean(tree: &Tree, roles: &Roles, division: Binary) -> bool {
    if let Some(total) = tree.as_variable(division.left) {
        let name = &tree[total].name;
        let is_total =
            fold(&name.written).starts_with("soma") || roles.totals.contains(&name.variable);
        return is_total && tree.as_variable(division.right).is_some();
    }
    let sum = tree.as_chain(tree.without_parentheses(division.left));
    sum.filter(|sum| sum.links.iter().all(|link| link.adds))
        .is_some_and(|sum| is_total_weight(tree, sum.terms(), division.right))
}

/// The division in `a + b / 2`, if it would make a mean of the whole sum.
pub(super) fn mean_without_parentheses(tree: &Tree, value: ExprId) -> Option<Binary> {
    let sum = tree.as_chain(value).filter(|sum| sum.links.iter().all(|link| link.adds))?;
    let division =
        tree.as_binary(sum.links.last()?.term).filter(|&last| is(last, Arithmetic::Divide))?;
    let terms = sum.terms().take(sum.links.len()).chain([division.left]);
    is_total_weight(tree, terms, division.right).then_some(division)
}

fn is_total_weight(tree: &Tree, terms: impl Iterator<Item = ExprId>, divisor: ExprId) -> bool {
    let weight = |term: ExprId| match factors(tree, term) {
        Some([a, b]) => {
            tree.as_place(a).and(literal(tree, b)).or(tree.as_place(b).and(literal(tree, a)))
        }
        None => tree.as_place(term).map(|_| 1.0),
    };
    terms
        .map(weight)
        .sum::<Option<f64>>()
        .is_some_and(|total| Some(total) == literal(tree, divisor))
}
