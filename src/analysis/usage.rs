//! Where each variable is read and where it gets its values.

use std::collections::{HashMap, HashSet};

use super::SyntaxSubject;
use super::scopes::{Callee, Slot, own_targets};
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, Call, Expr, ExprKind, Name, Statement, StatementKind};

/// A variable of the whole program: a public one, or a local and its routine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Variable {
    Local { routine: usize, slot: usize },
    Public(usize),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Origin<'t> {
    Parameter,
    Typed,
    Assigned(&'t Expr),
    /// An assignment that needs the variable's own old value, and the statement before which a first one belongs.
    Accumulated(&'t Expr, Span),
    /// A `para`, a `saída`, a cell, or a line with a syntax error.
    Other,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Write<'t> {
    pub name: &'t Name,
    pub origin: Origin<'t>,
    /// The offset from which the variable has this value.
    pub from: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Read<'t> {
    pub name: &'t Name,
    pub statement: &'t Statement,
    pub routine: usize,
    /// Writes up to this offset may run before the first time that this read does.
    pub horizon: usize,
}

#[derive(Debug, Default)]
pub(super) struct Uses<'t> {
    pub writes: Vec<Write<'t>>,
    pub reads: Vec<Read<'t>>,
}

#[derive(Default)]
pub(super) struct Usage<'t>(pub HashMap<Variable, Uses<'t>>);

impl<'t> SyntaxSubject<'t> {
    pub(super) fn variable(&self, routine: usize, key: &str) -> Option<Variable> {
        Some(match self.scopes.find(routine, key)? {
            Slot::Local(slot) => Variable::Local { routine, slot },
            Slot::Public(slot) => Variable::Public(slot),
        })
    }

    /// The arguments that a call may assign to. When the call is itself wrong, that is any of them.
    pub(super) fn outputs_of<'c>(&self, call: &'c Call) -> &'c [Expr] {
        match self.scopes.callee(&call.name) {
            Some(Callee::Builtin(_)) => &[],
            Some(Callee::Subprogram(at)) => {
                let signature = &self.tree.subprograms[at].signature;
                let fits =
                    !signature.is_broken && signature.parameters().count() == call.arguments.len();
                &call.arguments[if fits { signature.inputs.len() } else { 0 }..]
            }
            None => &call.arguments,
        }
    }

    /// Every variable that the statement itself may change.
    pub(super) fn targets<'s>(&self, statement: &'s Statement) -> Vec<&'s Name> {
        let outputs = statement.calls().into_iter().flat_map(|call| self.outputs_of(call));
        own_targets(statement)
            .into_iter()
            .chain(outputs.filter_map(|output| Some(&output.as_place()?.name)))
            .collect()
    }
}

/// Where in a routine the walk is.
#[derive(Clone, Copy)]
struct Context {
    routine: usize,
    /// The outermost loop around this point: its first line, and the offset of its end.
    outer_loop: Option<(Span, usize)>,
    /// This point may be skipped in that loop's first round.
    is_conditional: bool,
}

impl<'t> Usage<'t> {
    pub fn of(subject: SyntaxSubject<'t>) -> Self {
        let mut walker = Walker { subject, usage: Self::default() };
        let main = subject.tree.subprograms.len();
        for public in subject.tree.publics.iter().filter(|public| public.is_vector) {
            walker.write(main, &public.name, Origin::Other, 0);
        }
        for (routine, (subprogram, body)) in subject.tree.routines().enumerate() {
            for parameter in
                subprogram.iter().flat_map(|subprogram| subprogram.signature.parameters())
            {
                walker.write(routine, &parameter.name, Origin::Parameter, 0);
            }
            body.iter().for_each(|statement| {
                walker.statement(
                    statement,
                    Context { routine, outer_loop: None, is_conditional: false },
                )
            });
        }
        walker.usage
    }

    pub fn of_name(&self, subject: SyntaxSubject, routine: usize, key: &str) -> Option<&Uses<'t>> {
        self.0.get(&subject.variable(routine, key)?)
    }
}

struct Walker<'t> {
    subject: SyntaxSubject<'t>,
    usage: Usage<'t>,
}

impl<'t> Walker<'t> {
    fn uses(&mut self, routine: usize, name: &Name) -> Option<&mut Uses<'t>> {
        Some(self.usage.0.entry(self.subject.variable(routine, &name.key)?).or_default())
    }

    fn write(&mut self, routine: usize, name: &'t Name, origin: Origin<'t>, from: usize) {
        self.uses(routine, name)
            .into_iter()
            .for_each(|uses| uses.writes.push(Write { name, origin, from }));
    }

    fn statement(&mut self, statement: &'t Statement, around: Context) {
        let mut inside = Context { is_conditional: around.outer_loop.is_some(), ..around };
        if statement.is_loop() {
            inside.outer_loop.get_or_insert_with(|| (statement.span, end_of(statement)));
        }
        let outputs = statement.calls().into_iter().flat_map(|call| self.subject.outputs_of(call));
        let outputs: Vec<_> = outputs.filter_map(Expr::as_place).collect();
        let not_read: HashSet<Span> = outputs.iter().map(|place| place.span).collect();
        outputs.iter().for_each(|place| {
            self.write(around.routine, &place.name, Origin::Other, place.span.end())
        });

        for (at, expr) in statement.expressions().into_iter().enumerate() {
            let context = match statement.kind {
                StatementKind::If { .. } if at > 0 => inside,
                StatementKind::While { .. } | StatementKind::Repeat { .. }
                    if !inside.is_conditional =>
                {
                    inside
                }
                StatementKind::Repeat { .. } => inside,
                _ => around,
            };
            self.reads(expr, statement, &not_read, context);
        }
        for name in own_targets(statement) {
            let (origin, from) = match &statement.kind {
                StatementKind::Assign { value, .. } if always_reads(value, name) => (
                    Origin::Accumulated(
                        value,
                        around.outer_loop.map_or(statement.span, |outer| outer.0),
                    ),
                    statement.span.end(),
                ),
                StatementKind::Assign { target, value } if target.indexes.is_empty() => {
                    (Origin::Assigned(value), statement.span.end())
                }
                StatementKind::Read { .. } => (Origin::Typed, name.span.end()),
                _ => (Origin::Other, statement.span.end()),
            };
            self.write(around.routine, name, origin, from);
        }
        statement.blocks().into_iter().flatten().for_each(|inner| self.statement(inner, inside));
    }

    fn reads(
        &mut self,
        expr: &'t Expr,
        statement: &'t Statement,
        not_read: &HashSet<Span>,
        mut context: Context,
    ) {
        if let ExprKind::Place(place) = &expr.kind
            && !not_read.contains(&place.span)
        {
            let loop_end =
                context.outer_loop.filter(|_| context.is_conditional).map(|outer| outer.1);
            let read = Read {
                name: &place.name,
                statement,
                routine: context.routine,
                horizon: loop_end.unwrap_or(place.span.start()),
            };
            self.uses(context.routine, &place.name)
                .into_iter()
                .for_each(|uses| uses.reads.push(read));
        }
        for child in expr.children() {
            self.reads(child, statement, not_read, context);
            context.is_conditional |= short_circuits(expr);
        }
    }
}

fn short_circuits(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Binary(binary) if matches!(binary.op, BinaryOp::And | BinaryOp::Or))
}

fn always_reads(expr: &Expr, name: &Name) -> bool {
    let evaluated = if short_circuits(expr) { 1 } else { usize::MAX };
    matches!(&expr.kind, ExprKind::Place(place) if place.name.key == name.key)
        || expr.children().take(evaluated).any(|child| always_reads(child, name))
}

fn end_of(statement: &Statement) -> usize {
    let last_line = match &statement.kind {
        StatementKind::Repeat { until_line, .. } => *until_line,
        StatementKind::If { branches, .. } => branches[branches.len() - 1].line,
        _ => statement.span,
    };
    statement
        .blocks()
        .into_iter()
        .filter_map(|block| block.last())
        .next_back()
        .map_or(0, end_of)
        .max(last_line.end())
}
