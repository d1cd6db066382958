//! Which variables can have a say in whether a loop ends.
//!
//! They are those in its conditions, and those that these are computed from. If they all come back
//! to earlier values, the loop goes the same way again, whatever a sum or a count does meanwhile.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::loops::is_pure;
use crate::tree::{Callee, Owner, StatementId, Tree, VariableId};

/// What a loop does with variables.
#[derive(Debug)]
pub(crate) struct Steering {
    /// Those in its own condition.
    pub tested: IndexSet<VariableId>,
    /// Those, and then all the others that have a say.
    pub steering: IndexSet<VariableId>,
    /// Those that it may change, with a say or not.
    pub changed: IndexSet<VariableId>,
    /// Those that more than one of its statements change.
    pub rewritten: HashSet<VariableId>,
    /// A draw may have a say too.
    pub is_left_to_chance: bool,
}

impl Steering {
    pub fn of(tree: &Tree, looping: StatementId) -> Self {
        let statements = tree.statements_in(&[looping]);
        let mut changers: IndexMap<VariableId, Vec<StatementId>> = IndexMap::new();
        // A subprogram is taken to read and change every public variable, and to draw.
        let mut callers = Vec::new();
        for &statement in &statements {
            let calls = tree.calls_in_statement(statement);
            let outputs = calls.iter().flat_map(|&call| tree.outputs_of(call));
            for name in tree
                .assigned_by(statement)
                .into_iter()
                .chain(outputs.map(|output| &tree[output].name))
            {
                changers.entry(name.variable).or_default().push(statement);
            }
            if calls_subprogram(tree, statement) {
                callers.push(statement);
            }
        }
        let publics = &tree.publics.variables;
        let mut changed: IndexSet<VariableId> = changers.keys().copied().collect();
        changed.extend(publics.iter().filter(|_| !callers.is_empty()));

        let rewritten =
            changers.iter().filter(|(_, by)| by.len() > 1).map(|(&variable, _)| variable);

        let mut found = Self {
            tested: read_by(tree, looping).collect(),
            steering: IndexSet::new(),
            changed,
            rewritten: rewritten.collect(),
            is_left_to_chance: false,
        };
        let mut pending: Vec<StatementId> =
            statements.into_iter().rev().filter(|&id| !tree[id].is_simple()).collect();
        let (mut visited, mut unseen_publics) = (HashSet::new(), &publics[..]);
        while let Some(statement) = pending.pop() {
            if !visited.insert(statement) {
                continue;
            }
            found.is_left_to_chance |=
                tree.calls_in_statement(statement).into_iter().any(|call| !is_pure(tree, call));
            let through_calls = if calls_subprogram(tree, statement) {
                std::mem::take(&mut unseen_publics)
            } else {
                &[]
            };
            for variable in read_by(tree, statement).chain(through_calls.iter().copied()) {
                found.steering.insert(variable);
                pending.extend(changers.swap_remove(&variable).into_iter().flatten());
                if tree[variable].owner == Owner::Public {
                    pending.append(&mut callers);
                }
            }
        }
        found
    }
}

/// With a cell's assignment, the vector counts as read, since its other cells stay.
fn read_by(tree: &Tree, statement: StatementId) -> impl Iterator<Item = VariableId> {
    tree.mentions_in_statement(statement).into_iter().map(|name| name.variable)
}

fn calls_subprogram(tree: &Tree, statement: StatementId) -> bool {
    let mut calls = tree.calls_in_statement(statement).into_iter();
    calls.any(|call| matches!(tree[call].callee, Callee::Subprogram(_)))
}
