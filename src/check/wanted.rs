//! What a program seems to want from each `leia`, by what it does with the variable.

use std::collections::HashMap;

use crate::tree::{Arithmetic, BinaryOp, ExprId, ExprKind, StatementKind, Tree, VariableId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Wanted {
    /// It calculates with it, counts up to it, or compares it with a number.
    Number,
    /// It compares it with a quoted word.
    Word,
    #[default]
    Anything,
}

#[derive(Default)]
pub(super) struct Wants(HashMap<VariableId, Wanted>);

impl Wants {
    pub fn of(tree: &Tree) -> Self {
        let mut uses: Vec<(ExprId, Wanted)> = Vec::new();
        for chain in tree.all_chains().iter().filter(|chain| !tree.holds_quoted_text(chain)) {
            // `s[i] + t` may well join texts.
            let terms = chain.terms().filter(|&term| tree.as_variable(term).is_some());
            uses.extend(terms.map(|term| (term, Wanted::Number)));
        }
        for statement in tree.all_statements() {
            if let StatementKind::For { range, .. } = &tree[statement].kind {
                uses.extend([range.start, range.end].map(|bound| (bound, Wanted::Number)));
            }
            let exprs = tree.exprs_in_statement(statement).into_iter();
            for binary in exprs.filter_map(|expr| tree.as_binary(expr)) {
                let sides = [(binary.left, binary.right), (binary.right, binary.left)];
                uses.extend(
                    sides.map(|(side, other)| (side, beside(binary.op, &tree[other].kind))),
                );
            }
        }
        let telling = uses.into_iter().filter(|&(_, wanted)| wanted != Wanted::Anything);
        let variable = |expr: ExprId| tree.as_place(expr).map(|place| tree[place].name.variable);
        Self(telling.filter_map(|(expr, wanted)| Some((variable(expr)?, wanted))).collect())
    }

    pub fn in_variable(&self, variable: VariableId) -> Wanted {
        self.0.get(&variable).copied().unwrap_or_default()
    }
}

/// What an operand must be, given its operator and the other operand.
fn beside(op: BinaryOp, other: &ExprKind) -> Wanted {
    match (op, other) {
        (BinaryOp::Arithmetic(op), _) if op != Arithmetic::Add => Wanted::Number,
        (BinaryOp::Comparison(_), ExprKind::Integer(_) | ExprKind::Real(_)) => Wanted::Number,
        (BinaryOp::Comparison(_), ExprKind::Text(text)) if text.contains(char::is_alphabetic) => {
            Wanted::Word
        }
        _ => Wanted::Anything,
    }
}
