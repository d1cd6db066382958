//! A text added to a number, as in `imprima 'Total: ' + n`, and the way to mend it.

use super::Subject;
use super::known::{KnownKind, KnownKinds};
use crate::diagnostic::phrases::Described;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, clip};
use crate::tree::{Arithmetic, BinaryOp, ExprId, ExprKind, StatementId, StatementKind, Tree};
use crate::value_type::ValueType;

/// The outermost expression around a `+`, and its statement.
#[derive(Clone, Copy)]
pub(super) struct Enclosing {
    pub statement: StatementId,
    pub outermost: ExprId,
}

/// The warning for a `+` whose sides are known to be a text and a number.
pub(super) fn text_plus_number(
    subject: Subject,
    known: &KnownKinds,
    enclosing: Enclosing,
    sum: ExprId,
) -> Option<Finding> {
    let tree = subject.tree;
    let sides = tree.as_binary(sum)?;
    let number = match (known.of(sides.left)?, known.of(sides.right)?) {
        (KnownKind::Text, KnownKind::Number) => sides.right,
        (KnownKind::Number, KnownKind::Text) => sides.left,
        _ => return None,
    };
    let preview = format!("`{}`", clip(subject.text(tree[number].span), 30));
    let problem =
        Problem::TextPlusNumber { other: Described { value_type: ValueType::Integer, preview } };
    Some(problem.warning(tree[sum].span).fixed_by(fix(tree, enclosing, sum)))
}

/// The fix for a `+` that turned out to have a text and a number.
pub(crate) fn text_plus_number_fix(tree: &Tree, sum: ExprId) -> Vec<Edit> {
    for statement in tree.all_statements() {
        for outermost in tree.outer_exprs(statement) {
            if tree.expr_and_descendants(outermost).contains(&sum) {
                return fix(tree, Enclosing { statement, outermost }, sum);
            }
        }
    }
    Vec::new()
}

/// In an `imprima`, commas in place of each `+` beside a text. Elsewhere, `texto(…)` around the number.
fn fix(tree: &Tree, Enclosing { statement, outermost }: Enclosing, sum: ExprId) -> Vec<Edit> {
    let is_quoted = |expr: ExprId| matches!(tree[expr].kind, ExprKind::Text(_));
    let is_print = matches!(tree[statement].kind, StatementKind::Print { .. });
    let mut edits = Vec::new();
    let mut chain = outermost;
    // `a + b + c` is `(a + b) + c`, so this goes from the last `+` to the first.
    while let Some(plus) = tree.as_binary(chain)
        && plus.op == BinaryOp::Arithmetic(Arithmetic::Add)
    {
        let term_before = tree.as_binary(plus.left).map_or(plus.left, |left| left.right);
        let (text_before, text_after) = (is_quoted(term_before), is_quoted(plus.right));
        let (left, right) = (tree[plus.left].span, tree[plus.right].span);
        if is_print && (text_before || text_after || chain == sum) {
            edits.push(Edit::replace(left.gap_to(right), ", "));
        } else if chain == sum && text_before != text_after {
            let number = if text_before { right } else { left };
            edits.extend(Edit::around(number, "texto(", ")"));
        }
        chain = plus.left;
    }
    edits
}
