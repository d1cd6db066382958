//! Routines, and the variables that they see.
//!
//! PETEQS has no declarations. A name that is neither a parameter nor public is a variable of the
//! routine that mentions it.

use std::collections::HashMap;

use super::{Block, Mention, RoutineId, VariableId};
use crate::diagnostic::phrases::StandIn;
use crate::source::Span;
use crate::syntax::ast::{Landmarks, Name};

/// The variable whose value a function gives back.
pub(crate) const RESULT: &str = "resultado";

/// A function, a procedure or the main block.
#[derive(Debug, Clone, Default)]
pub(crate) struct Routine {
    /// Nothing for the main block.
    pub signature: Option<Signature>,
    /// A function's `resultado`. Other routines have none.
    pub result: Option<VariableId>,
    /// Its parameters in order, then its other variables as they first appear.
    pub scope: Scope,
    pub body: Block,
    pub landmarks: Landmarks,
}

/// What a subprogram's header says.
#[derive(Debug, Clone)]
pub(crate) struct Signature {
    pub name: Name,
    pub inputs: Vec<Parameter>,
    pub outputs: Vec<Parameter>,
    /// The header had a syntax error, so its parameters are only a guess.
    pub is_broken: bool,
    /// The whole header.
    pub span: Span,
}

/// A name in a header, or in the list of public variables.
#[derive(Debug, Clone)]
pub(crate) struct Parameter {
    pub name: Mention,
    /// Written as `v[]`.
    pub is_vector: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Variable {
    /// As it is first written, and where.
    pub name: Name,
    pub owner: Owner,
    /// Its position in its scope, which is where a run keeps its value.
    pub slot: usize,
}

/// The scope that a variable is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Public,
    Routine(RoutineId),
}

/// The variables of one routine, or the public ones.
#[derive(Debug, Clone, Default)]
pub(crate) struct Scope {
    /// By slot.
    pub variables: Vec<VariableId>,
    by_key: HashMap<String, VariableId>,
}

impl Routine {
    pub fn is_function(&self) -> bool {
        self.result.is_some()
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match &self.signature {
            Some(signature) => signature.name.written.clone(),
            None => StandIn::MainBlock.to_string(),
        }
    }

    /// The `entradas`, then the `saídas`.
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.signature
            .iter()
            .flat_map(|signature| signature.inputs.iter().chain(&signature.outputs))
    }
}

impl Scope {
    pub(super) fn find(&self, key: &str) -> Option<VariableId> {
        self.by_key.get(key).copied()
    }

    /// From now on, `key` means this variable.
    pub(super) fn add(&mut self, key: String, variable: VariableId) {
        self.by_key.insert(key, variable);
        self.variables.push(variable);
    }
}
