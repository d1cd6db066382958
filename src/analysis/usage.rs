//! Where each variable is read and where it gets its values.
//!
//! There is no flow analysis: the order of the text stands in for the order of the run. A write can
//! come before a read if it is above it, or if the read may be skipped in a loop's first round:
//!
//! ```text
//! para i ← 1 até 3 faça
//!     se i > 1 então
//!         imprima anterior      this read's horizon is the end of the loop,
//!     fim se
//!     anterior ← i              so this write counts
//! próximo i
//! ```

use std::collections::HashSet;
use std::ops::Index;

use la_arena::ArenaMap;

use crate::source::Span;
use crate::tree::{
    ExprId, ExprKind, Mention, PlaceId, StatementId, StatementKind, Tree, VariableId,
};

/// The reads and writes of every variable.
pub(super) struct Usage<'t>(ArenaMap<VariableId, Uses<'t>>);

#[derive(Debug, Default)]
pub(super) struct Uses<'t> {
    pub writes: Vec<Write<'t>>,
    pub reads: Vec<Read>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Write<'t> {
    pub name: &'t Mention,
    pub origin: Origin,
    /// The point of the text from which the variable has this value.
    pub from: Span,
}

/// Where a written value comes from.
#[derive(Debug, Clone, Copy)]
pub(super) enum Origin {
    Parameter,
    Typed,
    Assigned(ExprId),
    Accumulated(Accumulation),
    /// A `para`.
    Counted {
        start: ExprId,
    },
    /// A `saída`, a cell, or a line with a syntax error.
    Other,
}

/// An assignment that needs the variable's own old value, as `soma ← soma + x` does.
#[derive(Debug, Clone, Copy)]
pub(super) struct Accumulation {
    pub statement: StatementId,
    pub value: ExprId,
    /// The outermost loop around it.
    pub outer_loop: Option<StatementId>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Read {
    pub place: PlaceId,
    pub statement: StatementId,
    /// Writes up to this point of the text may run before the first time that this read does.
    pub horizon: Span,
}

impl<'t> Usage<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let unused = tree.variables().map(|(variable, _)| (variable, Uses::default()));
        let mut walker = UsageWalker { tree, usage: Self(unused.collect()) };
        let from_the_start = Span::default();
        for public in &tree.public_list {
            if public.is_vector {
                walker.write(&public.name, Origin::Other, from_the_start);
            }
        }
        for (_, routine) in tree.routines() {
            for parameter in routine.parameters() {
                walker.write(&parameter.name, Origin::Parameter, from_the_start);
            }
            for &statement in &routine.body {
                walker.statement(statement, Surroundings::default());
            }
        }
        walker.usage
    }

    pub fn iter(&self) -> impl Iterator<Item = (VariableId, &Uses<'t>)> {
        self.0.iter()
    }
}

impl<'t> Index<VariableId> for Usage<'t> {
    type Output = Uses<'t>;

    fn index(&self, variable: VariableId) -> &Uses<'t> {
        &self.0[variable]
    }
}

impl Uses<'_> {
    /// The earliest point at which the variable gets a value that doesn't need an older one.
    pub fn first_value(&self) -> Option<Span> {
        let fresh =
            self.writes.iter().filter(|write| !matches!(write.origin, Origin::Accumulated(_)));
        fresh.map(|write| write.from).min()
    }

    pub fn first_accumulation(&self) -> Option<Accumulation> {
        self.writes.iter().find_map(|write| match write.origin {
            Origin::Accumulated(accumulation) => Some(accumulation),
            _ => None,
        })
    }

    pub fn is_parameter(&self) -> bool {
        self.writes.iter().any(|write| matches!(write.origin, Origin::Parameter))
    }
}

/// What is around the point that the walk has reached.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    outer_loop: Option<OuterLoop>,
    /// This point may be skipped in that loop's first round.
    is_conditional: bool,
}

#[derive(Clone, Copy)]
struct OuterLoop {
    statement: StatementId,
    end: Span,
}

struct UsageWalker<'t> {
    tree: &'t Tree,
    usage: Usage<'t>,
}

impl<'t> UsageWalker<'t> {
    fn write(&mut self, name: &'t Mention, origin: Origin, from: Span) {
        self.usage.0[name.variable].writes.push(Write { name, origin, from });
    }

    fn statement(&mut self, id: StatementId, around: Surroundings) {
        let tree = self.tree;
        let statement = &tree[id];
        // A block inside a loop may be skipped in its first round. The outermost loop's own body is not.
        let mut inside = Surroundings { is_conditional: around.outer_loop.is_some(), ..around };
        if statement.is_loop() && around.outer_loop.is_none() {
            inside.outer_loop = Some(OuterLoop { statement: id, end: end_of(tree, id) });
        }

        let mut outputs = HashSet::new();
        for output in tree.calls_in_statement(id).into_iter().flat_map(|call| tree.outputs_of(call))
        {
            self.write(&tree[output].name, Origin::Other, tree[output].span.end_point());
            outputs.insert(output);
        }
        for (position, expr) in tree.outer_exprs(id).into_iter().enumerate() {
            let surroundings = match statement.kind {
                // A `senão se` is tested only if the conditions above it fail.
                StatementKind::If { .. } if position > 0 => inside,
                // An outermost loop's condition is tested in every round, and so is inside it.
                StatementKind::While { .. } if around.outer_loop.is_none() => inside,
                // An `até` comes after its body.
                StatementKind::Repeat { .. } => inside,
                _ => around,
            };
            self.reads(expr, id, &outputs, surroundings);
        }
        self.assignments(id, around);
        for &inner in statement.blocks().into_iter().flatten() {
            self.statement(inner, inside);
        }
    }

    fn assignments(&mut self, statement: StatementId, around: Surroundings) {
        let tree = self.tree;
        let line_end = tree[statement].span.end_point();
        for name in tree.assigned_by(statement) {
            match tree[statement].kind {
                StatementKind::Assign { value, .. } if always_reads(tree, value, name.variable) => {
                    let outer_loop = around.outer_loop.map(|outer| outer.statement);
                    let accumulation = Accumulation { statement, value, outer_loop };
                    self.write(name, Origin::Accumulated(accumulation), line_end);
                }
                StatementKind::Assign { target, value } if tree[target].indexes.is_empty() => {
                    self.write(name, Origin::Assigned(value), line_end);
                }
                StatementKind::Read { .. } => {
                    self.write(name, Origin::Typed, name.span.end_point())
                }
                StatementKind::For { ref range, .. } => {
                    self.write(name, Origin::Counted { start: range.start }, line_end);
                }
                _ => self.write(name, Origin::Other, line_end),
            }
        }
    }

    /// Notes every variable in `expr` as read, apart from the statement's `outputs`.
    fn reads(
        &mut self,
        expr: ExprId,
        statement: StatementId,
        outputs: &HashSet<PlaceId>,
        mut around: Surroundings,
    ) {
        let tree = self.tree;
        if let ExprKind::Place(place) = tree[expr].kind
            && !outputs.contains(&place)
        {
            let horizon = match around.outer_loop {
                Some(outer) if around.is_conditional => outer.end,
                _ => tree[place].span.start_point(),
            };
            self.usage.0[tree[place].name.variable].reads.push(Read { place, statement, horizon });
        }
        for child in tree.child_exprs(expr) {
            self.reads(child, statement, outputs, around);
            around.is_conditional |= short_circuits(tree, expr);
        }
    }
}

fn short_circuits(tree: &Tree, expr: ExprId) -> bool {
    tree.as_binary(expr).is_some_and(|binary| binary.op.is_logical())
}

fn always_reads(tree: &Tree, expr: ExprId, variable: VariableId) -> bool {
    match tree[expr].kind {
        ExprKind::Place(place) if tree[place].name.variable == variable => true,
        ExprKind::Binary(binary) if binary.op.is_logical() => {
            always_reads(tree, binary.left, variable)
        }
        _ => tree.child_exprs(expr).any(|child| always_reads(tree, child, variable)),
    }
}

/// The end of the last line inside a statement, not counting its closer.
fn end_of(tree: &Tree, id: StatementId) -> Span {
    let statement = &tree[id];
    let last_own_line = match &statement.kind {
        StatementKind::Repeat { until_line, .. } => *until_line,
        StatementKind::If { branches, .. } if let Some(last) = branches.last() => last.line,
        _ => statement.span,
    };
    match statement.blocks().into_iter().flatten().next_back() {
        Some(&last_inner) => end_of(tree, last_inner).max(last_own_line.end_point()),
        None => last_own_line.end_point(),
    }
}
