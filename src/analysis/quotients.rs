//! A mean or a percentage that `/` between integers cuts short, as in `média ← (a + b) / 2`.
//!
//! Dropping the fraction is just what splitting digits or halving an interval needs. So a warning takes
//! a sign that a fraction was wanted, in a name, a label or the calculation's shape, and none that it wasn't.

use std::collections::HashSet;

use super::Subject;
use super::expressions::decimal_commas;
use super::reals::Reals;
use crate::builtins::Builtin;
use crate::diagnostic::phrases::Quotient;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, fold};
use crate::tree::{
    Arithmetic, Binary, BinaryOp, Callee, ExprId, ExprKind, StatementId, StatementKind, Tree,
    VariableId,
};

/// A calculation of more bytes is left alone, as each of its parts is walked again.
const LONGEST: usize = 300;
const PERCENTAGE_WORDS: [&str; 4] = ["percent", "porcent", "perc_", "pct"];

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let checker = Checker {
        subject,
        tree: subject.tree,
        reals: Reals::of(subject.tree),
        whole: WholeNumbers::of(subject),
    };
    subject.tree.all_statements().into_iter().filter_map(|id| checker.statement(id)).collect()
}

/// Signs that the program works with whole numbers on purpose.
#[derive(Default)]
struct WholeNumbers {
    /// Variables used as indexes, as bounds of a `para`, or with `mod`.
    counters: HashSet<VariableId>,
    /// Those that are calculated with or handed on, and not just shown.
    used_further: HashSet<VariableId>,
    /// Each `x mod y`, as the folded texts of its sides.
    remainders: HashSet<(String, String)>,
}

impl WholeNumbers {
    fn of(subject: Subject) -> Self {
        let tree = subject.tree;
        let variables_in = |expr: ExprId| {
            tree.places_in_expr(expr).into_iter().map(|place| tree[place].name.variable)
        };
        let mut signs = Self::default();
        for id in tree.all_statements() {
            let mut whole: Vec<ExprId> = Vec::new();
            for place in tree.places_in_statement(id).iter().chain(tree[id].targets()) {
                whole.extend(&tree[*place].indexes);
            }
            for binary in
                tree.exprs_in_statement(id).into_iter().filter_map(|expr| tree.as_binary(expr))
            {
                let sides = [binary.left, binary.right];
                if is(binary, Arithmetic::Mod) && sides.iter().all(|&side| is_short(tree, side)) {
                    whole
                        .extend(sides.into_iter().filter(|&side| tree.as_variable(side).is_some()));
                    signs.remainders.insert(sides_of(subject, binary));
                }
            }
            match tree[id].kind {
                StatementKind::For { .. } => whole.extend(tree.outer_exprs(id)),
                StatementKind::Assign { .. } | StatementKind::Call(_) => {
                    signs
                        .used_further
                        .extend(tree.outer_exprs(id).into_iter().flat_map(variables_in));
                }
                _ => {}
            }
            signs.counters.extend(whole.into_iter().flat_map(variables_in));
        }
        signs
    }
}

struct Checker<'c> {
    subject: Subject<'c>,
    tree: &'c Tree,
    reals: Reals<'c>,
    whole: WholeNumbers,
}

impl Checker<'_> {
    fn statement(&self, id: StatementId) -> Option<Finding> {
        let tree = self.tree;
        let routine = &tree[tree[id].routine];
        match &tree[id].kind {
            StatementKind::Assign { target, value }
                if Some(tree[*target].name.variable) != routine.result =>
            {
                let name = &tree[*target].name;
                let is_midpoint = ["meio", "metade", "centro"]
                    .iter()
                    .any(|word| fold(&name.written).contains(word));
                let is_only_shown = !self.whole.used_further.contains(&name.variable);
                if self.whole.counters.contains(&name.variable) || is_midpoint {
                    return None;
                }
                self.calculation(*value, named(&name.written), is_only_shown)
            }
            StatementKind::Assign { value, .. } | StatementKind::Return(Some(value)) => {
                self.calculation(*value, named(&routine.name()), false)
            }
            // In `imprima x / 2,0` the comma is the mistake, and has its own warning.
            StatementKind::Print { items, .. }
                if decimal_commas(self.subject, items).is_empty() =>
            {
                (0..items.len()).find_map(|at| {
                    let label = |at: usize| match &tree[*items.get(at)?].kind {
                        ExprKind::Text(text) => Some(text),
                        _ => None,
                    };
                    let before = at
                        .checked_sub(1)
                        .and_then(label)
                        .and_then(|text| text.split(|c: char| !c.is_alphabetic()).find_map(named));
                    let after = label(at + 1)
                        .filter(|text| text.trim_start().starts_with('%'))
                        .map(|_| Quotient::Percentage);
                    self.calculation(items[at], before.or(after), true)
                })
            }
            _ => None,
        }
    }

    /// `called` is what the program calls the value. A mean's shape alone counts only if it `is_only_shown`.
    fn calculation(
        &self,
        value: ExprId,
        called: Option<Quotient>,
        is_only_shown: bool,
    ) -> Option<Finding> {
        let tree = self.tree;
        let mut pending = vec![(value, None)];
        while let Some((part, factor)) = pending.pop().filter(|_| is_short(tree, value)) {
            let part = tree.without_parentheses(part);
            match tree[part].kind {
                ExprKind::Call(call)
                    if matches!(
                        tree[call].callee,
                        Callee::Builtin(Builtin::Format | Builtin::Round | Builtin::ToText)
                    ) =>
                {
                    pending.extend(tree[call].arguments.first().map(|&shown| (shown, None)));
                }
                ExprKind::Binary(binary) if is(binary, Arithmetic::Multiply) => {
                    pending.extend([
                        (binary.right, Some(binary.left)),
                        (binary.left, Some(binary.right)),
                    ]);
                }
                ExprKind::Binary(binary)
                    if is(binary, Arithmetic::Add) || is(binary, Arithmetic::Subtract) =>
                {
                    pending.extend([(binary.right, None), (binary.left, None)]);
                }
                ExprKind::Binary(binary) if is(binary, Arithmetic::Divide) => {
                    let by_shape = || {
                        let is_mean = is_only_shown && self.has_shape_of_mean(binary);
                        self.has_shape_of_percentage(binary, factor)
                            .then_some(Quotient::Percentage)
                            .or(is_mean.then_some(Quotient::Mean))
                    };
                    let has_remainder =
                        self.whole.remainders.contains(&sides_of(self.subject, binary));
                    if !self.reals.may_be_real(part)
                        && !has_remainder
                        && let Some(what) = called.clone().or_else(by_shape)
                    {
                        return Some(
                            Problem::IntegerQuotient { what }
                                .warning(tree[part].span)
                                .fixed_by(self.as_real(binary)),
                        );
                    }
                    pending.push((binary.left, None));
                }
                _ => {}
            }
        }
        None
    }

    fn literal(&self, expr: ExprId) -> Option<&str> {
        let expr = &self.tree[self.tree.without_parentheses(expr)];
        matches!(expr.kind, ExprKind::Integer(_)).then(|| self.subject.text(expr.span))
    }

    fn factors(&self, expr: ExprId) -> Option<[ExprId; 2]> {
        let product = self.tree.as_binary(self.tree.without_parentheses(expr))?;
        is(product, Arithmetic::Multiply).then_some([product.left, product.right])
    }

    /// `a / b * 100`, `100 * a / b`, `x * taxa / 100` or `x * (10 / 100)`. `factor` multiplies the quotient.
    fn has_shape_of_percentage(&self, division: Binary, factor: Option<ExprId>) -> bool {
        let is_hundred = |expr: ExprId| self.literal(expr) == Some("100");
        let factors = self.factors(division.left);
        match self.literal(division.right) {
            Some("100") => {
                let is_small = self.literal(division.left).is_some_and(|digits| digits.len() < 3);
                is_small
                    || factors.is_some()
                    || factor.is_some_and(|factor| self.literal(factor).is_none())
            }
            Some(_) => false,
            None => factors.into_iter().flatten().chain(factor).any(is_hundred),
        }
    }

    /// `(a + b + c) / 3`, or `soma / n`.
    fn has_shape_of_mean(&self, division: Binary) -> bool {
        let tree = self.tree;
        if let Some(total) = tree.as_variable(division.left) {
            return fold(&tree[total].name.written).starts_with("soma")
                && tree.as_variable(division.right).is_some();
        }
        let Some(sum) = tree.as_chain(tree.without_parentheses(division.left)) else {
            return false;
        };
        let is_data = |term: ExprId| tree.as_place(term).is_some();
        sum.links.iter().all(|link| link.adds)
            && sum.terms().all(is_data)
            && self.literal(division.right) == Some(&sum.terms().count().to_string())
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

fn is(binary: Binary, op: Arithmetic) -> bool {
    binary.op == BinaryOp::Arithmetic(op)
}

fn is_short(tree: &Tree, expr: ExprId) -> bool {
    tree[expr].span.len() <= LONGEST
}

fn sides_of(subject: Subject, binary: Binary) -> (String, String) {
    let text = |side: ExprId| fold(subject.text(subject.tree[side].span)).replace(' ', "");
    (text(binary.left), text(binary.right))
}

/// What a name or a word says that its value is: `médiaFinal`, `salárioMédio`, `percentual`.
fn named(word: &str) -> Option<Quotient> {
    let word = fold(word);
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_mean = (word.starts_with("media") && !word.starts_with("median"))
        || (word.ends_with("media") && !word.ends_with("comedia"))
        || word.contains("_media")
        || (word.ends_with("medio") && word.len() > "medio".len() && !word.starts_with("ponto"));
    let is_percentage =
        PERCENTAGE_WORDS.iter().any(|start| word.starts_with(start)) || word == "perc";
    is_mean.then_some(Quotient::Mean).or(is_percentage.then_some(Quotient::Percentage))
}
