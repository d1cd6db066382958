//! Expressions that parse but can't mean what their author wanted.

use std::collections::HashMap;

use super::SyntaxSubject;
use super::usage::{Origin, Usage, Variable};
use crate::diagnostic::{Category, Finding, Problem};
use crate::source::{Edit, Span, spells_number};
use crate::syntax::ast::{
    Arithmetic, Binary, BinaryOp, Comparison, Expr, ExprKind, Statement, StatementKind, UnaryOp,
    walk,
};
use crate::syntax::lexer::unquoted;
use crate::syntax::missing_parentheses;

/// What is certain about a value before the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Known {
    Number,
    Text,
    /// A number or a text, as it was typed.
    Typed,
}

pub(super) fn check(subject: SyntaxSubject, usage: &Usage) -> Vec<Finding> {
    let mut checker = Checker { subject, routine: 0, variables: HashMap::new() };
    let certain = usage.0.iter().filter_map(|(variable, uses)| {
        let mut kinds = uses.writes.iter().map(|write| match write.origin {
            Origin::Typed => Some(Known::Typed),
            Origin::Assigned(value) | Origin::Accumulated(value, _) => checker.known(value),
            Origin::Parameter | Origin::Other => None,
        });
        let first = kinds.next()??;
        kinds.all(|kind| kind == Some(first)).then_some((*variable, first))
    });
    checker.variables = certain.collect();

    let mut findings = Vec::new();
    for (routine, (_, body)) in subject.tree.routines().enumerate() {
        checker.routine = routine;
        walk(body, &mut |statement| {
            for expr in statement.expressions() {
                let mut mistake = None;
                expr.walk(&mut |part| {
                    mistake = mistake.take().or_else(|| checker.mistake(part, statement))
                });
                // The other mistakes' corrections bring their own parentheses.
                let is_covered = mistake
                    .as_ref()
                    .is_some_and(|finding| finding.category() == Category::Condition);
                findings.extend(
                    mistake.into_iter().chain(missing_parentheses(expr).filter(|_| !is_covered)),
                );
            }
        });
    }
    findings
}

struct Checker<'c> {
    subject: SyntaxSubject<'c>,
    routine: usize,
    variables: HashMap<Variable, Known>,
}

impl Checker<'_> {
    fn known(&self, expr: &Expr) -> Option<Known> {
        match &expr.without_parentheses().kind {
            ExprKind::Integer(_)
            | ExprKind::Real(_)
            | ExprKind::Unary(UnaryOp::Minus | UnaryOp::Plus, _) => Some(Known::Number),
            ExprKind::Text(_) => Some(Known::Text),
            // Looking only to the right keeps a long sum from being walked again at each term.
            ExprKind::Binary(binary) if binary.op == BinaryOp::Arithmetic(Arithmetic::Add) => {
                self.known(&binary.right).filter(|&kind| kind != Known::Typed)
            }
            ExprKind::Binary(binary) if matches!(binary.op, BinaryOp::Arithmetic(_)) => {
                Some(Known::Number)
            }
            ExprKind::Place(place) => {
                let kind = self
                    .variables
                    .get(&self.subject.variable(self.routine, &place.name.key)?)
                    .copied();
                kind.filter(|_| place.indexes.is_empty())
            }
            _ => None,
        }
    }

    fn text(&self, span: Span) -> &str {
        self.subject.sources.slice(span)
    }

    fn mistake(&self, expr: &Expr, statement: &Statement) -> Option<Finding> {
        let ExprKind::Binary(binary) = &expr.kind else { return None };
        match binary.op {
            BinaryOp::Comparison(comparison) => self
                .chained(comparison, binary)
                .or_else(|| self.typed_against_text(comparison, binary)),
            BinaryOp::And | BinaryOp::Or => self.bare_alternative(binary),
            BinaryOp::Arithmetic(Arithmetic::Add) => {
                let number = match (self.known(&binary.left)?, self.known(&binary.right)?) {
                    (Known::Text, Known::Number) => &binary.right,
                    (Known::Number, Known::Text) => &binary.left,
                    _ => return None,
                };
                let problem = Problem::TextPlusNumber {
                    other: crate::diagnostic::phrases::Described {
                        value_type: crate::value_type::ValueType::Integer,
                        preview: format!("`{}`", crate::source::clip(self.text(number.span), 30)),
                    },
                };
                Some(
                    problem.warning(expr.span).fixed_by(text_plus_number_fix(statement, expr.span)),
                )
            }
            BinaryOp::Arithmetic(_) => None,
        }
    }

    /// `1 < x < 10`.
    fn chained(&self, comparison: Comparison, outer: &Binary) -> Option<Finding> {
        let inner = outer.left.as_bare_comparison()?;
        if comparison.is_equality() && self.known(&outer.right).is_none() {
            return None;
        }
        let span = outer.left.span.to(outer.right.span);
        let middle = format!(") e ({}", self.text(inner.right.span));
        let fix = [
            Edit::before(span, "("),
            Edit::after(inner.right.span, middle),
            Edit::after(span, ")"),
        ];
        Some(Problem::ChainedComparison.warning(span).fixed_by(fix))
    }

    /// `x = 1 ou 2`.
    fn bare_alternative(&self, binary: &Binary) -> Option<Finding> {
        let is_value = |expr: &Expr| self.known(expr).is_some();
        let mut first = binary;
        let mut values = Vec::new();
        // In `x = 1 ou 2 ou 3` the comparison is at the bottom of the left side.
        let model = loop {
            values.extend(Some(&first.right).filter(|value| is_value(value)));
            match &first.left.without_parentheses().kind {
                ExprKind::Binary(inner)
                    if inner.op == binary.op && values.len() < 50 && !values.is_empty() =>
                {
                    first = inner
                }
                _ => break first.left.without_parentheses().as_bare_comparison(),
            }
        };
        let operator = if binary.op == BinaryOp::And { "e" } else { "ou" };
        let Some(first_value) = values.last().filter(|_| !is_value(&first.left)) else {
            return is_value(&binary.left)
                .then(|| Problem::BareAlternative { operator }.warning(binary.left.span));
        };
        let finding = Problem::BareAlternative { operator }.warning(first_value.span);
        let Some(model) = model else { return Some(finding) };
        let start = format!("({} ", self.text(model.left.span.to(model.op_span)));
        let repeated = values
            .iter()
            .flat_map(|value| [Edit::before(value.span, &start), Edit::after(value.span, ")")]);
        let bare = first
            .left
            .as_bare_comparison()
            .map(|_| [Edit::before(first.left.span, "("), Edit::after(first.left.span, ")")]);
        Some(finding.fixed_by(repeated.chain(bare.into_iter().flatten())))
    }

    /// `leia x`, then `x = '1'`.
    fn typed_against_text(&self, comparison: Comparison, binary: &Binary) -> Option<Finding> {
        [(&binary.left, &binary.right), (&binary.right, &binary.left)].into_iter().find_map(
            |(variable, literal)| {
                let is_digits =
                    matches!(&literal.kind, ExprKind::Text(text) if spells_number(text));
                let name = variable.as_variable().filter(|_| {
                    is_digits
                        && comparison.is_equality()
                        && self.known(variable) == Some(Known::Typed)
                })?;
                let fix = Edit::replace(
                    literal.span,
                    unquoted(self.text(literal.span)).replace(',', "."),
                );
                Some(
                    Problem::TypedComparedWithText { name: name.written.clone() }
                        .warning(literal.span)
                        .fixed_by([fix]),
                )
            },
        )
    }
}

/// For a sum of a text and a number that is an item of `imprima`: commas in place of the `+` beside texts.
pub(crate) fn text_plus_number_fix(statement: &Statement, sum: Span) -> Vec<Edit> {
    let is_quoted = |expr: &Expr| matches!(expr.kind, ExprKind::Text(_));
    let is_print = matches!(statement.kind, StatementKind::Print { .. });
    let Some(mut expr) = statement.expressions().into_iter().find(|expr| expr.span.contains(sum))
    else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    while let ExprKind::Binary(binary) = &expr.kind
        && binary.op == BinaryOp::Arithmetic(Arithmetic::Add)
    {
        let before = binary
            .left
            .children()
            .last()
            .filter(|_| matches!(binary.left.kind, ExprKind::Binary(_)))
            .unwrap_or(&binary.left);
        if is_print && (is_quoted(before) || is_quoted(&binary.right) || expr.span == sum) {
            edits.push(Edit::replace(binary.left.span.gap_to(binary.right.span), ", "));
        } else if expr.span == sum && is_quoted(before) != is_quoted(&binary.right) {
            let number = if is_quoted(before) { binary.right.span } else { binary.left.span };
            edits.extend([Edit::before(number, "texto("), Edit::after(number, ")")]);
        }
        expr = &binary.left;
    }
    edits
}
