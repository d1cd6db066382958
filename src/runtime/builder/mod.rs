//! Turns a syntax tree with no errors into the tree of nodes that runs.

mod call;
mod expression;
mod statement;

use std::collections::HashMap;

use super::nodes::call::RoutineNode;
use super::nodes::control::{BlockNode, StatementNode};
use super::nodes::place::StartEmpty;
use crate::analysis::{Scopes, Slot};
use crate::syntax::ast::{self, Name, Parameter, Tree};

/// Native stack that one level of nodes may take, with much to spare.
const BYTES_PER_LEVEL: usize = if cfg!(debug_assertions) { 4_096 } else { 512 };

/// A program ready to run any number of times, on any thread.
pub(crate) struct Code {
    /// The subprograms, then the main block.
    pub(super) routines: Vec<RoutineNode>,
    pub(super) public_count: usize,
    /// Native stack that is enough for any one routine.
    pub(super) stack_margin: usize,
}

impl Code {
    pub(crate) fn build(tree: &Tree, scopes: &Scopes, observed: bool) -> Self {
        let mut builder = Builder {
            tree,
            scopes,
            observed,
            routine: 0,
            depth: 0,
            deepest: 0,
            texts: 0,
            last_use: None,
            users_of_public: HashMap::new(),
        };
        let routines = tree
            .routines()
            .enumerate()
            .map(|(at, (subprogram, body))| builder.routine(at, subprogram, body))
            .collect();
        // Printing, comparing and dropping nested vectors recurse too.
        let stack_margin = (builder.deepest + crate::limits::NESTING + 100) * BYTES_PER_LEVEL;
        Self { routines, public_count: scopes.publics.len(), stack_margin }
    }
}

struct Builder<'b> {
    tree: &'b Tree,
    scopes: &'b Scopes,
    observed: bool,
    routine: usize,
    /// How many nodes stand above the one being built, and the most so far.
    depth: usize,
    deepest: usize,
    texts: usize,
    /// The one mention of the variable that the current assignment replaces.
    last_use: Option<crate::source::Span>,
    /// For each public variable asked about, which routines can reach it.
    users_of_public: HashMap<usize, Vec<bool>>,
}

impl Builder<'_> {
    fn routine(
        &mut self,
        at: usize,
        subprogram: Option<&ast::Subprogram>,
        body: &ast::Block,
    ) -> RoutineNode {
        self.routine = at;
        let may_be_unset =
            subprogram.map_or(&self.tree.publics, |subprogram| &subprogram.signature.outputs);
        let start_empty = |Parameter { name, .. }: &Parameter| StatementNode {
            node: Box::new(StartEmpty(self.slot(name), name.span)),
            weight: 0,
            span: name.span,
        };
        let mut statements: Vec<StatementNode> =
            may_be_unset.iter().filter(|marked| marked.is_vector).map(start_empty).collect();
        statements.extend(self.block(body).0);
        let scope = &self.scopes.routines[at];
        RoutineNode {
            name: subprogram
                .map(|subprogram| subprogram.signature.name.written.clone())
                .unwrap_or_default(),
            header: subprogram.map(|subprogram| subprogram.header).unwrap_or_default(),
            body: BlockNode(statements.into()),
            slots: scope.variables.len(),
            result: scope.result,
        }
    }

    fn slot(&self, name: &Name) -> Slot {
        self.scopes.slot(self.routine, &name.key)
    }

    fn nested<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let node = build(self);
        self.depth -= 1;
        node
    }
}
