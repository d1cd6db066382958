//! Indexes that are certainly below 1, as in `s[0]`, or `v[i]` under `para i ← 0`.
//!
//! This follows each routine with the integers that it knows, and each loop through its first round.
//! A value that holds only in that round is forgotten wherever the round might not go, so
//! `se i > 0 então … v[i]` stays quiet.

use std::collections::{HashMap, HashSet};

use num_traits::ToPrimitive;

use super::Subject;
use crate::builtins::Builtin;
use crate::diagnostic::phrases::Related;
use crate::diagnostic::{Finding, Problem};
use crate::source::Span;
use crate::tree::{
    Arithmetic, BinaryOp, Block, Callee, Counting, ExprId, ExprKind, Owner, StatementId,
    StatementKind, UnaryOp, VariableId,
};

/// What is known is copied at each block.
const MOST_KNOWN: usize = 32;
/// Deeper blocks, and expressions of more bytes, are left alone: each level walks all that is inside it.
const DEEPEST: usize = 10;
const LONGEST: usize = 300;

/// A variable's value at some point.
#[derive(Clone, Copy)]
struct Certain {
    value: i64,
    /// Other rounds of a loop may get here with another.
    in_one_round: bool,
    /// The line that gave it.
    origin: Span,
}

type Known = HashMap<VariableId, Certain>;

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let mut walker = Walker { subject, depth: 0, findings: Vec::new(), blamed: HashSet::new() };
    for (_, routine) in subject.tree.routines() {
        walker.block(&routine.body, &mut Known::new());
    }
    walker.findings
}

struct Walker<'s> {
    subject: Subject<'s>,
    /// How many blocks are around the statement being followed.
    depth: usize,
    findings: Vec<Finding>,
    /// A wrong starting value gets one warning, however many cells it reaches.
    blamed: HashSet<Span>,
}

impl Walker<'_> {
    fn block(&mut self, block: &Block, known: &mut Known) {
        if self.depth == DEEPEST {
            return known.clear();
        }
        self.depth += 1;
        for &statement in block {
            self.statement(statement, known);
        }
        self.depth -= 1;
    }

    fn statement(&mut self, id: StatementId, known: &mut Known) {
        let tree = self.subject.tree;
        let statement = &tree[id];
        let inner = tree.statements_in(&[id]);
        let changed = self.changed_by(&inner, known);
        if self.calls_subprogram(id) {
            known.retain(|variable, _| !changed.contains(variable));
        }
        let first_round = |known: &Known| {
            let mut known = known.clone();
            known.iter_mut().for_each(|(id, value)| value.in_one_round |= changed.contains(id));
            known
        };

        let leaves = |&id: &StatementId| {
            matches!(tree[id].kind, StatementKind::Break | StatementKind::Return(_))
        };
        let may_leave = inner.iter().any(leaves);

        let mut assigned = None;
        match &statement.kind {
            StatementKind::If { branches, otherwise } => {
                let mut inside = self.past_guard(known, &tree.outer_exprs(id));
                for (position, branch) in branches.iter().enumerate() {
                    self.expr(branch.condition, if position == 0 { known } else { &inside });
                    self.block(&branch.body, &mut inside.clone());
                }
                self.block(otherwise, &mut inside);
            }
            StatementKind::While { condition, body } => {
                self.expr(*condition, known);
                let mut inside = match self.truth(*condition, known) {
                    Some(true) => first_round(known),
                    Some(false) => Known::new(),
                    None => first_round(&steady(known)),
                };
                self.block(body, &mut inside);
            }
            StatementKind::Repeat { body, until, .. } => {
                let mut inside = first_round(known);
                self.block(body, &mut inside);
                self.expr(*until, &inside);
            }
            StatementKind::For { range, body } => {
                tree.outer_exprs(id).into_iter().for_each(|bound| self.expr(bound, known));
                let mut inside = first_round(&self.on_entering(range, statement.span, known));
                // Counting down, it is the last round that has the lowest index.
                if range.step.and_then(|step| self.value(step, known)) == Some(-1)
                    && !may_leave
                    && let Some(last) = self.certain(range.end, statement.span, &steady(&inside))
                    && self.value(range.start, known).is_none_or(|start| start > last.value)
                {
                    inside = steady(&inside);
                    inside.insert(range.counter.variable, Certain { in_one_round: true, ..last });
                }
                self.block(body, &mut inside);
            }
            kind => {
                tree.outer_exprs(id).into_iter().for_each(|expr| self.expr(expr, known));
                // In `leia i, v[i]`, only the first target sees the old values.
                for (position, &target) in statement.targets().iter().enumerate() {
                    self.indexes(
                        &tree[target].indexes,
                        &if position == 0 { known.clone() } else { Known::new() },
                    );
                }
                if let StatementKind::Assign { target, value } = *kind
                    && tree[target].indexes.is_empty()
                {
                    let value = self.certain(value, statement.span, known);
                    assigned = value.map(|value| (tree[target].name.variable, value));
                }
            }
        }

        known.retain(|variable, _| !may_leave && !changed.contains(variable));
        known.extend(assigned.filter(|_| known.len() < MOST_KNOWN));
    }

    fn calls_subprogram(&self, statement: StatementId) -> bool {
        let tree = self.subject.tree;
        let mut calls = tree.calls_in_statement(statement).into_iter();
        calls.any(|call| !matches!(tree[call].callee, Callee::Builtin(_)))
    }

    /// A subprogram may change any public variable.
    fn changed_by(&self, statements: &[StatementId], known: &Known) -> HashSet<VariableId> {
        let tree = self.subject.tree;
        let names = statements.iter().flat_map(|&statement| self.subject.changed_by(statement));
        let mut changed: HashSet<VariableId> = names.map(|name| name.variable).collect();
        if statements.iter().any(|&statement| self.calls_subprogram(statement)) {
            changed.extend(known.keys().filter(|&&variable| tree[variable].owner == Owner::Public));
        }
        changed
    }

    /// What is known inside a block that runs only if these conditions say so.
    fn past_guard(&self, known: &Known, conditions: &[ExprId]) -> Known {
        let tree = self.subject.tree;
        let mut inside = steady(known);
        for place in conditions.iter().flat_map(|&condition| tree.places_in_expr(condition)) {
            inside.remove(&tree[place].name.variable);
        }
        inside
    }

    fn on_entering(&self, range: &Counting, header: Span, known: &Known) -> Known {
        let tree = self.subject.tree;
        let value = |expr: ExprId| self.value(expr, known);
        let step = range.step.map_or(Some(1), value);
        let mut bounds =
            [range.start, range.end].into_iter().flat_map(|bound| tree.places_in_expr(bound));
        let depends_on_round = bounds.any(|place| {
            !tree[place].indexes.is_empty()
                || known.get(&tree[place].name.variable).is_some_and(|bound| bound.in_one_round)
        });
        let mut inside = match (value(range.start), value(range.end), step) {
            (Some(start), Some(end), Some(step))
                if (end.cmp(&start) as i64) * step.signum() < 0 =>
            {
                return Known::new();
            }
            (Some(_), Some(_), Some(_)) => known.clone(),
            _ if depends_on_round => steady(known),
            _ => known.clone(),
        };
        let start = self.certain(range.start, header, &inside);
        inside.remove(&range.counter.variable);
        inside.extend(start.map(|start| (range.counter.variable, start)));
        inside
    }

    fn expr(&mut self, expr: ExprId, known: &Known) {
        let tree = self.subject.tree;
        if tree[expr].span.len() > LONGEST {
            return;
        }
        match &tree[expr].kind {
            ExprKind::Binary(binary) if binary.op.is_logical() => {
                self.expr(binary.left, known);
                let guarded = match self.truth(binary.left, known) {
                    Some(holds) if holds == (binary.op == BinaryOp::And) => known,
                    Some(_) => &Known::new(),
                    None => &steady(known),
                };
                return self.expr(binary.right, guarded);
            }
            ExprKind::Place(place) => self.indexes(&tree[*place].indexes, known),
            ExprKind::Call(call)
                if let Callee::Builtin(Builtin::CharAt | Builtin::Substring) =
                    tree[*call].callee =>
            {
                self.indexes(tree[*call].arguments.get(1..2).unwrap_or_default(), known);
            }
            _ => {}
        }
        for child in tree.child_exprs(expr) {
            self.expr(child, known);
        }
    }

    fn indexes(&mut self, indexes: &[ExprId], known: &Known) {
        let tree = self.subject.tree;
        for &index in indexes {
            let Some(value) = self.value(index, known).filter(|&value| value < 1) else { continue };
            let problem = Problem::IndexWillBeBelowOne { index: value };
            let mut finding = problem.warning(tree[index].span);
            if let Some(&first) = tree.places_in_expr(index).first() {
                let name = &tree[first].name;
                let Certain { value, origin, .. } = known[&name.variable];
                if !self.blamed.insert(origin) {
                    continue;
                }
                finding = finding
                    .related(origin, Related::GetsValue { name: name.written.clone(), value });
            }
            self.findings.push(finding);
        }
    }

    fn certain(&self, expr: ExprId, origin: Span, known: &Known) -> Option<Certain> {
        let tree = self.subject.tree;
        let value = self.value(expr, known)?;
        let mut used =
            tree.places_in_expr(expr).into_iter().map(|place| known[&tree[place].name.variable]);
        Some(Certain { value, in_one_round: used.any(|used| used.in_one_round), origin })
    }

    fn value(&self, expr: ExprId, known: &Known) -> Option<i64> {
        let tree = self.subject.tree;
        match &tree[tree.without_parentheses(expr)].kind {
            _ if tree[expr].span.len() > LONGEST => None,
            ExprKind::Integer(number) => number.to_i64(),
            ExprKind::Unary(UnaryOp::Minus, operand) => self.value(*operand, known)?.checked_neg(),
            ExprKind::Place(place) if tree[*place].indexes.is_empty() => {
                known.get(&tree[*place].name.variable).map(|certain| certain.value)
            }
            ExprKind::Binary(binary) => {
                let calculate = match binary.op {
                    BinaryOp::Arithmetic(Arithmetic::Add) => i64::checked_add,
                    BinaryOp::Arithmetic(Arithmetic::Subtract) => i64::checked_sub,
                    BinaryOp::Arithmetic(Arithmetic::Multiply) => i64::checked_mul,
                    _ => return None,
                };
                calculate(self.value(binary.left, known)?, self.value(binary.right, known)?)
            }
            _ => None,
        }
    }

    fn truth(&self, condition: ExprId, known: &Known) -> Option<bool> {
        let tree = self.subject.tree;
        let bare = Some(tree.without_parentheses(condition))
            .filter(|&bare| tree[bare].span.len() <= LONGEST)?;
        if let ExprKind::Unary(UnaryOp::Not, operand) = tree[bare].kind {
            return self.truth(operand, known).map(|truth| !truth);
        }
        let binary = tree.as_binary(bare)?;
        if let BinaryOp::Comparison(comparison) = binary.op {
            return Some(
                comparison
                    .holds(self.value(binary.left, known)?.cmp(&self.value(binary.right, known)?)),
            );
        }
        let decisive = Some(binary.op == BinaryOp::Or).filter(|_| binary.op.is_logical())?;
        match [binary.left, binary.right].map(|side| self.truth(side, known)) {
            sides if sides.contains(&Some(decisive)) => Some(decisive),
            [left, right] => left.and(right),
        }
    }
}

/// What holds in every round of the loops under way.
fn steady(known: &Known) -> Known {
    known.iter().filter(|(_, value)| !value.in_one_round).map(|(&id, &value)| (id, value)).collect()
}
