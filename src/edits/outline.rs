//! Where each statement and expression of a program's own file stands, which the tree doesn't store.

use std::collections::{HashMap, HashSet};

use crate::builtins::Builtin;
use crate::tree::{
    Block, Callee, ExprId, ExprKind, LineId, StatementId, StatementKind, Tree, VariableId,
};

pub(super) struct Outline {
    /// In the order of the tree's walks, as are `exprs`.
    pub statements: Vec<StatementId>,
    pub exprs: Vec<ExprId>,
    /// Those that are not empty.
    pub blocks: Vec<Block>,
    seats: HashMap<StatementId, Seat>,
    sites: HashMap<ExprId, ExprSite>,
    /// The variables that are indexed somewhere, or declared with `[]`.
    vectors: HashSet<VariableId>,
    /// Those that only a `para` gives values to.
    counters: HashSet<VariableId>,
}

#[derive(Clone, Copy)]
struct Seat {
    /// An index of `blocks`, and a position in that block.
    block: usize,
    position: usize,
    parent: Option<StatementId>,
}

#[derive(Clone, Copy)]
pub(super) struct ExprSite {
    pub line: LineId,
    pub parent: Option<ExprId>,
    pub role: Role,
}

/// What an expression is, or is a part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Condition,
    LoopBound,
    Index,
    DrawBound,
    /// An item of an `imprima`.
    Printed,
    Value,
}

impl Outline {
    pub fn of(tree: &Tree) -> Self {
        let (statements, exprs, blocks, seats, sites, vectors, counters) = Default::default();
        let mut outline = Self { statements, exprs, blocks, seats, sites, vectors, counters };
        let parameters = tree.routines().flat_map(|(_, routine)| routine.parameters());
        let declared = parameters.chain(&tree.public_list).filter(|parameter| parameter.is_vector);
        outline.vectors.extend(declared.map(|parameter| parameter.name.variable));
        for (_, routine) in tree.routines() {
            if routine.body.first().is_some_and(|&first| tree[first].span.is_in_own_file()) {
                outline.add_block(tree, &routine.body, None);
            }
        }
        outline.counters = mere_counters(tree, &outline.statements);
        outline
    }

    fn add_block(&mut self, tree: &Tree, statements: &Block, parent: Option<StatementId>) {
        if statements.is_empty() {
            return;
        }
        let block = self.blocks.len();
        self.blocks.push(statements.clone());
        for (position, &statement) in statements.iter().enumerate() {
            self.statements.push(statement);
            self.seats.insert(statement, Seat { block, position, parent });
            self.add_exprs_of(tree, statement);
            for inner in tree[statement].blocks() {
                self.add_block(tree, inner, Some(statement));
            }
        }
    }

    fn add_exprs_of(&mut self, tree: &Tree, statement: StatementId) {
        let targets = tree[statement].targets();
        for (at, expr) in tree.outer_exprs(statement).into_iter().enumerate() {
            let (branch, role) = match tree[statement].kind {
                StatementKind::If { .. } => (at, Role::Condition),
                StatementKind::While { .. } | StatementKind::Repeat { .. } => (0, Role::Condition),
                StatementKind::For { .. } => (0, Role::LoopBound),
                StatementKind::Print { .. } => (0, Role::Printed),
                _ if targets.iter().any(|&own| tree[own].indexes.contains(&expr)) => {
                    (0, Role::Index)
                }
                _ => (0, Role::Value),
            };
            let line = LineId { statement, branch };
            self.add_expr(tree, expr, ExprSite { line, parent: None, role });
        }
        let places = tree.places_in_statement(statement).into_iter().chain(targets.to_vec());
        let cells = places.filter(|&place| !tree[place].indexes.is_empty());
        self.vectors.extend(cells.map(|cell| tree[cell].name.variable));
    }

    fn add_expr(&mut self, tree: &Tree, expr: ExprId, site: ExprSite) {
        self.exprs.push(expr);
        self.sites.insert(expr, site);
        let role = match tree[expr].kind {
            ExprKind::Place(_) => Role::Index,
            ExprKind::Call(call) if tree[call].callee == Callee::Builtin(Builtin::Randint) => {
                Role::DrawBound
            }
            _ => site.role,
        };
        for child in tree.child_exprs(expr) {
            self.add_expr(tree, child, ExprSite { parent: Some(expr), role, ..site });
        }
    }

    pub fn site(&self, expr: ExprId) -> ExprSite {
        self.sites[&expr]
    }

    pub fn is_vector(&self, variable: VariableId) -> bool {
        self.vectors.contains(&variable)
    }

    /// Whether it only counts the rounds of loops that the statement is not in.
    pub fn is_spent_counter(&self, tree: &Tree, variable: VariableId, at: StatementId) -> bool {
        let counts = |own: StatementId| counter_of(tree, own) == Some(variable);
        self.counters.contains(&variable) && !self.ancestors(at).any(counts)
    }

    /// The statements of its block that come before it, and those that come after.
    pub fn siblings(&self, statement: StatementId) -> (&[StatementId], &[StatementId]) {
        let Seat { block, position, .. } = self.seats[&statement];
        (&self.blocks[block][..position], &self.blocks[block][position + 1..])
    }

    /// The statements that it is inside, the innermost first.
    pub fn ancestors(&self, statement: StatementId) -> impl Iterator<Item = StatementId> {
        std::iter::successors(self.seats[&statement].parent, |inner| self.seats[inner].parent)
    }
}

fn counter_of(tree: &Tree, statement: StatementId) -> Option<VariableId> {
    match &tree[statement].kind {
        StatementKind::For { range, .. } => Some(range.counter.variable),
        _ => None,
    }
}

fn mere_counters(tree: &Tree, statements: &[StatementId]) -> HashSet<VariableId> {
    let mut counters: HashSet<VariableId> =
        statements.iter().filter_map(|&own| counter_of(tree, own)).collect();
    for &target in statements.iter().flat_map(|&own| tree[own].targets()) {
        counters.remove(&tree[target].name.variable);
    }
    counters
}
