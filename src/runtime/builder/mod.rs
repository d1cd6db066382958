//! Turns the resolved tree into the nodes that run.
//!
//! The only choices made here are which node suits each part of the program, and which shortcut goes
//! in front of it. What names mean and whether calls fit come from the tree, and which vectors may
//! be moved comes from the analysis.

mod call;
mod expression;
mod fuse;
mod shortcut;
mod statement;

use std::collections::HashMap;

use super::joining::{Joining, joining_sums};
use super::machine::Slot;
use super::nodes::call::RoutineNode;
use super::nodes::control::{BlockNode, StatementNode};
use super::nodes::place::StartEmpty;
use crate::analysis::Sharing;
use crate::limits::NESTING;
use crate::tree::{ExprId, PlaceId, RoutineId, Site, Tree, VariableId};

/// Native stack that one level of nodes may take, with much to spare.
const BYTES_PER_LEVEL: usize = if cfg!(debug_assertions) { 4_096 } else { 512 };

/// Which of a program's two trees of nodes this is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CodeKind {
    Fast,
    /// Takes the same steps, and reports each [`Event`](super::Event) to the host.
    Observed,
}

/// A program ready to run any number of times, on any thread.
pub(crate) struct Code {
    /// In the order of the tree's routines.
    routines: Vec<RoutineNode>,
    pub(super) main: RoutineId,
    pub(super) public_count: usize,
    pub(super) joining_sums: HashMap<ExprId, Joining>,
    /// Native stack that is enough for any one routine.
    pub(super) stack_margin: usize,
}

impl Code {
    pub(crate) fn build(tree: &Tree, kind: CodeKind) -> Self {
        let mut builder = Builder {
            tree,
            sharing: Sharing::of(tree),
            is_observed: kind == CodeKind::Observed,
            routine: tree.main,
            depth: 0,
            deepest: 0,
            texts: 0,
            last_use: None,
            shortcut_room: 0,
        };
        let routines = tree.routines().map(|(routine, _)| builder.routine(routine)).collect();
        // Printing, comparing and dropping nested vectors recurse too.
        let stack_margin = (builder.deepest + NESTING + 100) * BYTES_PER_LEVEL;
        Self {
            routines,
            main: tree.main,
            public_count: tree.publics.variables.len(),
            joining_sums: joining_sums(tree),
            stack_margin,
        }
    }

    #[inline(always)]
    pub(super) fn routine(&self, routine: RoutineId) -> &RoutineNode {
        &self.routines[routine.into_raw().into_u32() as usize]
    }
}

struct Builder<'b> {
    tree: &'b Tree,
    sharing: Sharing,
    is_observed: bool,
    /// The routine being built.
    routine: RoutineId,
    /// How many nodes stand above the one being built.
    depth: usize,
    /// The most that `depth` has been.
    deepest: usize,
    /// How many quoted texts have been numbered.
    texts: usize,
    /// The one read of the variable that the current assignment replaces.
    last_use: Option<PlaceId>,
    /// How tall a shortcut may be. It is 0 where none is wanted.
    shortcut_room: usize,
}

impl Builder<'_> {
    fn routine(&mut self, id: RoutineId) -> RoutineNode {
        self.routine = id;
        let tree = self.tree;
        let routine = &tree[id];
        let may_be_unset = match &routine.signature {
            Some(signature) => &signature.outputs,
            None => &tree.public_list,
        };
        let mut statements = Vec::new();
        for parameter in may_be_unset.iter().filter(|parameter| parameter.is_vector) {
            let site = Site::Variable(parameter.name.variable);
            let node = Box::new(StartEmpty { slot: self.slot(parameter.name.variable), site });
            statements.push(StatementNode { node, weight: 0, site });
        }
        let body = match routine.signature {
            Some(_) => self.repeated(|builder| builder.block(&routine.body)),
            None => self.block(&routine.body),
        };
        statements.extend(body.0);
        RoutineNode {
            name: routine.name(),
            body: BlockNode(statements.into()).into(),
            slots: routine.scope.variables.len(),
            result: routine.result.map(|result| tree[result].slot),
        }
    }

    fn slot(&self, variable: VariableId) -> Slot {
        Slot::of(&self.tree[variable])
    }

    /// Builds what may run many times. Only there is a shortcut worth building.
    fn repeated<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.with_shortcut_room(if self.is_observed { 0 } else { shortcut::TALLEST }, build)
    }

    /// Builds the node that goes behind `shortcut`. If there is one, the node's parts need none.
    fn behind<S, T>(&mut self, shortcut: &Option<S>, build: impl FnOnce(&mut Self) -> T) -> T {
        self.with_shortcut_room(if shortcut.is_some() { 0 } else { self.shortcut_room }, build)
    }

    fn with_shortcut_room<T>(&mut self, room: usize, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer_room = std::mem::replace(&mut self.shortcut_room, room);
        let node = build(self);
        self.shortcut_room = outer_room;
        node
    }

    /// Builds a node that costs one more level of native stack.
    fn nested<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let node = build(self);
        self.depth -= 1;
        node
    }
}
