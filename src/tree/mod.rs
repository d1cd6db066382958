//! The resolved tree: the one form of a program that every later layer reads.
//!
//! `lower` builds it once from the syntax tree, and turns each name into the id of the variable or
//! routine that it means. Nodes live in arenas and refer to each other by typed ids, so `tree[id]`
//! finds any of them at once, and an id is all that a run needs to report:
//!
//! ```text
//! soma ← soma + 1     StatementKind::Assign { target: PlaceId, value: ExprId }
//!                       ExprKind::Binary { op: +, left: ExprId, right: ExprId }
//!                       both places hold the same VariableId
//! ```
//!
//! The tree holds only what the text says. Whatever follows from that, such as whether a call fits
//! its subprogram, is worked out when asked, so that a changed copy can't be out of date.

mod calls;
mod chains;
mod change;
mod lower;
mod nodes;
mod routine;
mod site;
mod walk;

use std::collections::HashMap;
use std::ops::Index;

use la_arena::{Arena, Idx};

pub(crate) use calls::Misfit;
pub(crate) use chains::Chain;
pub(crate) use change::{Change, Gap, NewLine, Term};
pub(crate) use nodes::{
    Binary, Block, Branch, Call, CallRole, Callee, Counting, Expr, ExprKind, Mention, Place,
    Statement, StatementKind,
};
pub(crate) use routine::{Owner, Parameter, RESULT, Routine, Scope, Signature, Variable};
pub(crate) use site::{LineId, Site};

use crate::syntax::ast::Name;
pub(crate) use crate::syntax::operator::{Arithmetic, BinaryOp, Comparison, UnaryOp};

pub(crate) type RoutineId = Idx<Routine>;
pub(crate) type VariableId = Idx<Variable>;
pub(crate) type StatementId = Idx<Statement>;
pub(crate) type ExprId = Idx<Expr>;
pub(crate) type PlaceId = Idx<Place>;
pub(crate) type CallId = Idx<Call>;

/// A whole program, with or without errors.
#[derive(Debug, Clone)]
pub(crate) struct Tree {
    /// The name after `programa`.
    pub title: Option<Name>,
    pub main: RoutineId,
    /// The list after `variáveis públicas`, as written.
    pub public_list: Vec<Parameter>,
    /// The variables of that list, each once.
    pub publics: Scope,
    /// By their names' keys. Of two with one name, this has the first.
    subprograms: HashMap<String, RoutineId>,
    /// The subprograms, then the main block.
    routines: Arena<Routine>,
    variables: Arena<Variable>,
    statements: Arena<Statement>,
    exprs: Arena<Expr>,
    places: Arena<Place>,
    calls: Arena<Call>,
}

macro_rules! index_by_id {
    ($($arena:ident: $node:ty),+) => {$(
        impl Index<Idx<$node>> for Tree {
            type Output = $node;

            fn index(&self, id: Idx<$node>) -> &$node {
                &self.$arena[id]
            }
        }
    )+};
}

index_by_id!(
    routines: Routine, variables: Variable, statements: Statement, exprs: Expr, places: Place, calls: Call
);

impl Tree {
    /// The subprograms in the order written, then the main block.
    pub fn routines(&self) -> impl Iterator<Item = (RoutineId, &Routine)> {
        self.routines.iter()
    }

    pub fn subprograms(&self) -> impl Iterator<Item = (RoutineId, &Signature)> {
        self.routines().filter_map(|(id, routine)| Some((id, routine.signature.as_ref()?)))
    }

    /// Every variable of every scope.
    pub fn variables(&self) -> impl Iterator<Item = (VariableId, &Variable)> {
        self.variables.iter()
    }

    /// The routine's own variables, then the public ones.
    pub fn variables_seen_by(&self, routine: RoutineId) -> impl Iterator<Item = VariableId> {
        self[routine].scope.variables.iter().chain(&self.publics.variables).copied()
    }

    /// The variable that a name with this key means inside `routine`.
    pub fn variable_named(&self, routine: RoutineId, key: &str) -> Option<VariableId> {
        self[routine].scope.find(key).or_else(|| self.publics.find(key))
    }

    pub fn subprogram_named(&self, key: &str) -> Option<RoutineId> {
        self.subprograms.get(key).copied()
    }
}
