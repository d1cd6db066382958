//! A mean or a percentage that `/` between integers cuts short, as in `média ← (a + b) / 2`.
//!
//! Dropping the fraction is just what splitting digits or halving an interval needs. So a warning takes
//! a sign that a fraction was wanted, in a name, a label or the calculation's shape, and none that it wasn't.

mod reals;
mod roles;
mod shapes;

use self::reals::Reals;
use self::roles::{Roles, label_of, named, variables_in};
use super::Subject;
use super::expressions::decimal_commas;
use crate::builtins::Builtin;
use crate::diagnostic::phrases::Quotient;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, fold};
use crate::tree::{
    Arithmetic, Binary, BinaryOp, Callee, ExprId, ExprKind, Mention, StatementId, StatementKind,
    Tree,
};

/// A calculation of more bytes is left alone, as each of its parts is walked again.
const LONGEST: usize = 300;
const MIDPOINT_WORDS: [&str; 3] = ["meio", "metade", "centro"];

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let tree = subject.tree;
    let checker = Checker { subject, tree, reals: Reals::of(tree), roles: Roles::of(subject) };
    tree.all_statements().into_iter().filter_map(|id| checker.statement(id)).collect()
}

struct Checker<'c> {
    subject: Subject<'c>,
    tree: &'c Tree,
    reals: Reals<'c>,
    roles: Roles,
}

impl Checker<'_> {
    fn statement(&self, id: StatementId) -> Option<Finding> {
        let tree = self.tree;
        let routine = &tree[tree[id].routine];
        match &tree[id].kind {
            StatementKind::Assign { target, value }
                if Some(tree[*target].name.variable) != routine.result =>
            {
                self.assignment(&tree[*target].name, *value)
            }
            StatementKind::Assign { value, .. } | StatementKind::Return(Some(value)) => {
                self.calculation(*value, named(&routine.name()), false)
            }
            // In `imprima x / 2,0` the comma is the mistake, and has its own warning.
            StatementKind::Print { items, .. }
                if decimal_commas(self.subject, items).is_empty() =>
            {
                (0..items.len())
                    .find_map(|at| self.calculation(items[at], label_of(tree, items, at), true))
            }
            // `se (a + b) / 2 >= 7.5`.
            StatementKind::If { branches, .. } => branches.iter().find_map(|branch| {
                let (_, sides) = tree.as_comparison(tree.without_parentheses(branch.condition))?;
                self.reals
                    .may_be_real(sides.right)
                    .then(|| self.calculation(sides.left, None, true))?
            }),
            _ => None,
        }
    }

    fn assignment(&self, name: &Mention, value: ExprId) -> Option<Finding> {
        let (roles, variable) = (&self.roles, name.variable);
        // In a search by halves, the value becomes one of the next bounds.
        let narrows = || {
            variables_in(self.tree, &[value])
                .into_iter()
                .any(|bound| roles.feeds.contains(&(variable, bound)))
        };
        let is_midpoint = MIDPOINT_WORDS.iter().any(|word| fold(&name.written).contains(word));
        if roles.whole.contains(&variable) || is_midpoint || narrows() {
            return None;
        }
        let called = named(&name.written).or_else(|| roles.labelled.get(&variable).cloned());
        self.calculation(value, called, !roles.used_further.contains(&variable))
    }

    /// `called` is what the program calls the value. A mean's shape alone counts only if it `is_only_shown`.
    fn calculation(
        &self,
        value: ExprId,
        called: Option<Quotient>,
        is_only_shown: bool,
    ) -> Option<Finding> {
        let tree = self.tree;
        if !is_short(tree, value) {
            return None;
        }
        if called == Some(Quotient::Mean)
            && let Some(division) = shapes::mean_without_parentheses(tree, value)
        {
            let sum = tree[value].span.to(tree[division.left].span);
            let as_real = self.as_real(division).filter(|_| !self.reals.may_be_real(value));
            let fix = Edit::around(sum, "(", ")").into_iter().chain(as_real);
            return Some(Problem::MeanWithoutParentheses.warning(tree[value].span).fixed_by(fix));
        }
        divisions(tree, value).into_iter().find_map(|(part, division, factor)| {
            let is_mean = is_only_shown && shapes::is_mean(tree, &self.roles, division);
            let is_percentage = shapes::is_percentage(tree, division, factor);
            let by_shape =
                is_percentage.then_some(Quotient::Percentage).or(is_mean.then_some(Quotient::Mean));
            let problem = Problem::IntegerQuotient { what: called.clone().or(by_shape)? };
            let loses_nothing = self.reals.may_be_real(part)
                || shapes::is_exact(tree, division)
                || self.roles.has_remainder(self.subject, division);
            (!loses_nothing)
                .then(|| problem.warning(tree[part].span).fixed_by(self.as_real(division)))
        })
    }

    /// `2.0` for `2`, or else `1.0 *` in front.
    fn as_real(&self, division: Binary) -> Option<Edit> {
        let tree = self.tree;
        if let ExprKind::Integer(_) = tree[division.right].kind {
            return Some(Edit::after(tree[division.right].span, ".0"));
        }
        let parts = tree.expr_and_descendants(division.left);
        let mut operations = parts.into_iter().filter_map(|part| tree.as_binary(part));
        let needs_integers =
            operations.any(|inner| is(inner, Arithmetic::Mod) || is(inner, Arithmetic::Div));
        (!needs_integers).then(|| Edit::before(tree[division.left].span, "1.0 * "))
    }
}

/// The divisions whose fractions would show in the value, each with what it is multiplied by.
fn divisions(tree: &Tree, value: ExprId) -> Vec<(ExprId, Binary, Option<ExprId>)> {
    use Builtin::{Format, Round, ToText};
    let (mut found, mut pending) = (Vec::new(), vec![(value, None)]);
    while let Some((part, factor)) = pending.pop() {
        let part = tree.without_parentheses(part);
        match tree[part].kind {
            ExprKind::Call(call)
                if let Callee::Builtin(Format | Round | ToText) = tree[call].callee =>
            {
                pending.extend(tree[call].arguments.first().map(|&shown| (shown, None)));
            }
            ExprKind::Binary(binary @ Binary { op: BinaryOp::Arithmetic(op), left, right, .. }) => {
                match op {
                    Arithmetic::Multiply => {
                        pending.extend([(right, Some(left)), (left, Some(right))])
                    }
                    Arithmetic::Add | Arithmetic::Subtract => {
                        pending.extend([(right, None), (left, None)])
                    }
                    Arithmetic::Divide => {
                        found.push((part, binary, factor));
                        pending.push((left, None));
                    }
                    Arithmetic::Div | Arithmetic::Mod | Arithmetic::Power => {}
                }
            }
            _ => {}
        }
    }
    found
}

fn is(binary: Binary, op: Arithmetic) -> bool {
    binary.op == BinaryOp::Arithmetic(op)
}

fn is_short(tree: &Tree, expr: ExprId) -> bool {
    tree[expr].span.len() <= LONGEST
}
