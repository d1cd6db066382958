//! Expressions that parse but can't mean what their author wanted.
//!
//! Each outermost expression gets at most one such warning, for the first part that deserves one.

use super::Subject;
use super::known::{KnownKind, KnownKinds};
use crate::diagnostic::{Category, Finding, Problem};
use crate::source::{Edit, Span, spells_number};
use crate::syntax::lexer::unquoted;
use crate::tree::{Binary, BinaryOp, Comparison, ExprId, ExprKind, StatementKind, Tree, UnaryOp};

/// The most alternatives of `x = 1 ou 2 ou 3 …` that one fix completes.
const MOST_ALTERNATIVES: usize = 50;

pub(super) fn check(subject: Subject, known: &KnownKinds) -> Vec<Finding> {
    let tree = subject.tree;
    let checker = ExprChecker { subject, tree, known };
    let mut findings = Vec::new();
    for statement in tree.all_statements() {
        if let StatementKind::Print { items, .. } = &tree[statement].kind {
            findings.extend(decimal_commas(subject, items));
        }
        for expr in tree.outer_exprs(statement) {
            let mistake =
                tree.expr_and_descendants(expr).into_iter().find_map(|part| checker.mistake(part));
            // The fix of a misread condition brings its own parentheses.
            let is_covered =
                mistake.as_ref().is_some_and(|found| found.category() == Category::Condition);
            findings.extend(mistake);
            if !is_covered {
                findings.extend(missing_parentheses(tree, expr));
            }
        }
    }
    findings
}

struct ExprChecker<'c> {
    subject: Subject<'c>,
    tree: &'c Tree,
    known: &'c KnownKinds<'c>,
}

impl ExprChecker<'_> {
    fn span(&self, expr: ExprId) -> Span {
        self.tree[expr].span
    }

    /// Whether the expression is certainly a number or a text, and so no condition.
    fn is_value(&self, expr: ExprId) -> bool {
        self.known.of(expr).is_some()
    }

    fn mistake(&self, expr: ExprId) -> Option<Finding> {
        let binary = self.tree.as_binary(expr)?;
        match binary.op {
            BinaryOp::Comparison(comparison) if comparison.is_equality() => self
                .chained(comparison, binary)
                .or_else(|| self.typed_against_text(binary.left, binary.right))
                .or_else(|| self.typed_against_text(binary.right, binary.left)),
            BinaryOp::Comparison(comparison) => self.chained(comparison, binary),
            BinaryOp::And | BinaryOp::Or => self.bare_alternative(binary),
            BinaryOp::Arithmetic(_) => None,
        }
    }

    /// `1 < x < 10`.
    fn chained(&self, comparison: Comparison, outer: Binary) -> Option<Finding> {
        let (_, inner) = self.tree.as_comparison(outer.left)?;
        // `1 < x = achou` compares two logicals, and may be meant.
        if comparison.is_equality() && !self.is_value(outer.right) {
            return None;
        }
        let whole = self.span(outer.left).to(self.span(outer.right));
        let middle = self.span(inner.right);
        let repeated = Edit::after(middle, format!(") e ({}", self.subject.text(middle)));
        let fix = [Edit::before(whole, "("), repeated, Edit::after(whole, ")")];
        Some(Problem::ChainedComparison.warning(whole).fixed_by(fix))
    }

    /// `x = 1 ou 2`.
    fn bare_alternative(&self, whole: Binary) -> Option<Finding> {
        let problem = Problem::BareAlternative { operator: whole.op.symbol() };
        let (first_side, values) = self.trailing_values(whole);
        if let Some(&first_value) = values.last()
            && !self.is_value(first_side)
        {
            Some(problem.warning(first_value).fixed_by(self.repeat_comparison(first_side, &values)))
        } else if self.is_value(whole.left) {
            Some(problem.warning(self.span(whole.left)))
        } else {
            None
        }
    }

    /// Takes `x = 1 ou 2 ou 3` apart from the right: `x = 1`, and the spans of `3` and `2`.
    fn trailing_values(&self, whole: Binary) -> (ExprId, Vec<Span>) {
        let mut values = Vec::new();
        let mut current = whole;
        loop {
            if self.is_value(current.right) {
                values.push(self.span(current.right));
            }
            let goes_on = !values.is_empty() && values.len() < MOST_ALTERNATIVES;
            match self.tree.as_binary(self.tree.without_parentheses(current.left)) {
                Some(inner) if inner.op == whole.op && goes_on => current = inner,
                _ => return (current.left, values),
            }
        }
    }

    /// Puts `(x = ` and `)` around each value, if `model` is such a comparison.
    fn repeat_comparison(&self, model: ExprId, values: &[Span]) -> Vec<Edit> {
        let mut fix = Vec::new();
        let bare_model = self.tree.without_parentheses(model);
        let Some((_, comparison)) = self.tree.as_comparison(bare_model) else { return fix };
        let start =
            format!("({} ", self.subject.text(self.span(comparison.left).to(comparison.op_span)));
        for &value in values {
            fix.extend(Edit::around(value, &start, ")"));
        }
        if bare_model == model {
            fix.extend(Edit::around(self.span(model), "(", ")"));
        }
        fix
    }

    /// `leia x`, then `x = '1'`.
    fn typed_against_text(&self, variable: ExprId, literal: ExprId) -> Option<Finding> {
        let ExprKind::Text(text) = &self.tree[literal].kind else { return None };
        let name = &self.tree[self.tree.as_variable(variable)?].name;
        if !spells_number(text) || self.known.of(variable) != Some(KnownKind::Typed) {
            return None;
        }
        let span = self.span(literal);
        let fix = Edit::replace(span, unquoted(self.subject.text(span)).replace(',', "."));
        Some(
            Problem::TypedComparedWithText { name: name.written.clone() }
                .warning(span)
                .fixed_by([fix]),
        )
    }
}

/// One slip for all the comparisons in `expr` that stand beside `e`, `ou` or `não` without parentheses.
fn missing_parentheses(tree: &Tree, expr: ExprId) -> Option<Finding> {
    let mut bare = Vec::new();
    for part in tree.expr_and_descendants(expr) {
        let is_logical = match tree[part].kind {
            ExprKind::Binary(binary) => binary.op.is_logical(),
            ExprKind::Unary(op, _) => op == UnaryOp::Not,
            _ => false,
        };
        for side in tree.child_exprs(part) {
            if is_logical && tree.as_comparison(side).is_some() {
                bare.push(tree[side].span);
            }
        }
    }
    let whole = bare.iter().min()?.to(*bare.iter().max()?);
    let fix = bare.into_iter().flat_map(|span| Edit::around(span, "(", ")"));
    Some(Problem::MissingParentheses.warning(whole).fixed_by(fix))
}

/// `imprima x / 2,0`, which has two items. In `imprima 1,2,3` they are a list.
pub(super) fn decimal_commas(subject: Subject, items: &[ExprId]) -> Vec<Finding> {
    let tree = subject.tree;
    let integer_where = |item: ExprId, edge: fn(Span) -> Span| {
        let parts = tree.expr_and_descendants(item).into_iter().map(|part| &tree[part]);
        let mut integers = parts.filter(|part| matches!(part.kind, ExprKind::Integer(_)));
        integers.find(|part| edge(part.span) == edge(tree[item].span)).map(|part| part.span)
    };
    let split_number = |pair: &[ExprId]| {
        let whole = integer_where(pair[0], Span::end_point)?;
        let fraction = integer_where(pair[1], Span::start_point)?;
        (subject.text(whole.gap_to(fraction)) == ",").then_some((whole, fraction))
    };
    let splits: Vec<(Span, Span)> = items.windows(2).filter_map(split_number).collect();
    let lone = splits.chunk_by(|a, b| a.1 == b.0).filter(|run| run.len() == 1).flatten();
    lone.map(|&(whole, fraction)| {
        let fix = Edit::replace(whole.gap_to(fraction), ".");
        Problem::DecimalComma.warning(whole.to(fraction)).fixed_by([fix])
    })
    .collect()
}
