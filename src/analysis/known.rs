//! What is certain about values before the run.
//!
//! Literals and arithmetic tell their own kind. A variable has one if all its writes plainly agree.

use std::collections::HashMap;

use super::usage::{Origin, Usage, Write};
use crate::tree::{Arithmetic, BinaryOp, ExprId, ExprKind, Tree, UnaryOp, VariableId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum KnownKind {
    Number,
    Text,
    /// A number or a text, as it was typed.
    Typed,
}

pub(super) struct KnownKinds<'t> {
    tree: &'t Tree,
    variables: HashMap<VariableId, KnownKind>,
}

impl<'t> KnownKinds<'t> {
    pub fn new(tree: &'t Tree, usage: &Usage) -> Self {
        // One variable's kind is never inferred from another's, so the order doesn't matter.
        let without_variables = Self { tree, variables: HashMap::new() };
        let mut variables = HashMap::new();
        for (variable, uses) in usage.iter() {
            let mut kinds = uses.writes.iter().map(|write| without_variables.of_write(write));
            if let Some(Some(first)) = kinds.next()
                && kinds.all(|kind| kind == Some(first))
            {
                variables.insert(variable, first);
            }
        }
        Self { tree, variables }
    }

    fn of_write(&self, write: &Write) -> Option<KnownKind> {
        match write.origin {
            Origin::Typed => Some(KnownKind::Typed),
            Origin::Assigned(value) => self.of(value),
            Origin::Accumulated(accumulation) => self.of(accumulation.value),
            Origin::Parameter | Origin::Other => None,
        }
    }

    pub fn of(&self, expr: ExprId) -> Option<KnownKind> {
        let tree = self.tree;
        match tree[tree.without_parentheses(expr)].kind {
            ExprKind::Integer(_)
            | ExprKind::Real(_)
            | ExprKind::Unary(UnaryOp::Minus | UnaryOp::Plus, _) => Some(KnownKind::Number),
            ExprKind::Text(_) => Some(KnownKind::Text),
            ExprKind::Binary(binary) => match binary.op {
                // Looking only to the right keeps a long sum from being walked again at each term.
                BinaryOp::Arithmetic(Arithmetic::Add) => {
                    self.of(binary.right).filter(|&kind| kind != KnownKind::Typed)
                }
                BinaryOp::Arithmetic(_) => Some(KnownKind::Number),
                _ => None,
            },
            ExprKind::Place(place) if tree[place].indexes.is_empty() => {
                self.variables.get(&tree[place].name.variable).copied()
            }
            _ => None,
        }
    }
}
