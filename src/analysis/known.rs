//! What is certain about values before the run.
//!
//! Literals and arithmetic tell their own kind. A variable has one if all its writes plainly agree.

use std::collections::HashMap;

use super::usage::{Origin, Usage, Uses, Write};
use crate::builtins::Builtin;
use crate::tree::{Arithmetic, BinaryOp, Callee, ExprId, ExprKind, Tree, UnaryOp, VariableId};

/// How many variables a kind may be handed through. A limit only loses a warning.
const ROUNDS: usize = 4;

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

impl KnownKind {
    /// The kind of `left + right`, if it has a value.
    pub fn of_sum(left: Option<Self>, right: Option<Self>) -> Option<Self> {
        [Self::Text, Self::Number]
            .into_iter()
            .find(|&kind| left == Some(kind) || right == Some(kind))
    }
}

impl<'t> KnownKinds<'t> {
    pub fn new(tree: &'t Tree, usage: &Usage) -> Self {
        let mut known = Self { tree, variables: HashMap::new() };
        for _ in 0..ROUNDS {
            let before = known.variables.len();
            for (variable, uses) in usage.iter() {
                known.infer(variable, uses);
            }
            if known.variables.len() == before {
                break;
            }
        }
        known
    }

    /// Supposes the kind of the first write that has one, as `soma ← soma + x` needs, and checks the rest.
    fn infer(&mut self, variable: VariableId, uses: &Uses) {
        if !self.variables.contains_key(&variable)
            && let Some(kind) = uses.writes.iter().find_map(|write| self.of_write(write))
        {
            self.variables.insert(variable, kind);
            if uses.writes.iter().any(|write| self.of_write(write) != Some(kind)) {
                self.variables.remove(&variable);
            }
        }
    }

    fn of_write(&self, write: &Write) -> Option<KnownKind> {
        match write.origin {
            Origin::Typed => Some(KnownKind::Typed),
            Origin::Assigned(value) => self.of(value),
            Origin::Accumulated(accumulation) => self.of(accumulation.value),
            Origin::Counted { start } => self.of(start).filter(|&kind| kind != KnownKind::Typed),
            Origin::Parameter | Origin::Other => None,
        }
    }

    pub fn of(&self, mut expr: ExprId) -> Option<KnownKind> {
        // A long sum is followed in a loop, as a browser's stack is too small to recurse on it.
        let mut terms = Vec::new();
        while let Some(sum) = self.tree.as_binary(self.tree.without_parentheses(expr))
            && sum.op == BinaryOp::Arithmetic(Arithmetic::Add)
        {
            terms.push(self.of(sum.right));
            expr = sum.left;
        }
        terms.into_iter().fold(self.of_term(expr), KnownKind::of_sum)
    }

    fn of_term(&self, expr: ExprId) -> Option<KnownKind> {
        let tree = self.tree;
        match tree[tree.without_parentheses(expr)].kind {
            ExprKind::Integer(_)
            | ExprKind::Real(_)
            | ExprKind::Unary(UnaryOp::Minus | UnaryOp::Plus, _) => Some(KnownKind::Number),
            ExprKind::Text(_) => Some(KnownKind::Text),
            ExprKind::Binary(binary) => {
                matches!(binary.op, BinaryOp::Arithmetic(_)).then_some(KnownKind::Number)
            }
            ExprKind::Place(place) if tree[place].indexes.is_empty() => {
                self.variables.get(&tree[place].name.variable).copied()
            }
            ExprKind::Call(call) => match tree[call].callee {
                Callee::Builtin(builtin) => Some(of_builtin(builtin)),
                Callee::Subprogram(_) | Callee::Unknown => None,
            },
            _ => None,
        }
    }
}

fn of_builtin(builtin: Builtin) -> KnownKind {
    use Builtin::*;
    match builtin {
        Chr | ChrInFull | CharAt | Substring | Concat | Format | UpperCase | LowerCase | ToText
        | TypeOf => KnownKind::Text,
        Length | Ord | OrdInFull | Find | Abs | Randint | SquareRoot | Truncate | Round | Sine
        | Cosine | Logarithm | Exponential | ToNumber => KnownKind::Number,
    }
}
