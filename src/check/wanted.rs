//! What a program seems to want from each `leia`, by what it does with the variable.

use std::collections::HashMap;

use crate::tree::{ExprId, ExprKind, StatementKind, Tree, VariableId};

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
        let (mut numbers, mut words) = (tree.numeric_operands(), Vec::new());
        for chain in tree.all_chains().iter().filter(|chain| !tree.holds_quoted_text(chain)) {
            // `s[i] + t` may well join texts.
            numbers.extend(chain.terms().filter(|&term| tree.as_variable(term).is_some()));
        }
        let is_word = |side: &ExprId| matches!(&tree[*side].kind, ExprKind::Text(text) if text.contains(char::is_alphabetic));
        for statement in tree.all_statements() {
            if let StatementKind::For { range, .. } = &tree[statement].kind {
                numbers.extend([range.start, range.end]);
            }
            let exprs = tree.exprs_in_statement(statement).into_iter();
            let compared = exprs
                .filter_map(|expr| tree.as_comparison(expr))
                .map(|(_, sides)| [sides.left, sides.right]);
            words.extend(compared.filter(|sides| sides.iter().any(is_word)).flatten());
        }
        let mut wants = HashMap::new();
        for (exprs, wanted) in [(numbers, Wanted::Number), (words, Wanted::Word)] {
            let places = exprs.into_iter().filter_map(|expr| tree.as_place(expr));
            wants.extend(places.map(|place| (tree[place].name.variable, wanted)));
        }
        Self(wants)
    }

    pub fn in_variable(&self, variable: VariableId) -> Wanted {
        self.0.get(&variable).copied().unwrap_or_default()
    }
}
