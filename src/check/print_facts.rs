//! What a program's text says about the things that it prints.

use std::collections::{HashMap, HashSet};

use super::scan::is_ignored;
use crate::builtins::Builtin;
use crate::tree::{
    Arithmetic, BinaryOp, Callee, ExprId, ExprKind, StatementId, StatementKind, Tree, VariableId,
};

/// Whether a program may show a real with fewer decimals than it has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rounding {
    #[default]
    Never,
    /// It calls `arredonda` or `formata`.
    ToNearest,
    /// It calls `trunca`.
    MayCut,
}

pub(super) struct PrintFacts<'t> {
    pub tree: &'t Tree,
    pub rounding: Rounding,
    /// The statements inside a `se`.
    conditional: HashSet<StatementId>,
    /// For each `imprima`, the counters of the `para` loops around it, up to the nearest `se`.
    counters: HashMap<StatementId, Vec<VariableId>>,
    /// The variables that only a `leia` gives values to.
    only_read: HashSet<VariableId>,
    /// The `'1'` of `s ← s + '1'`, which is a part of a result and not wording.
    gathered: HashSet<ExprId>,
}

impl<'t> PrintFacts<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let (conditional, counters, only_read, gathered) = Default::default();
        let mut facts =
            Self { tree, rounding: Rounding::Never, conditional, counters, only_read, gathered };
        let mut assigned = HashSet::new();
        for id in tree.all_statements() {
            facts.note_surroundings(id);
            let names = tree.assigned_by(id).into_iter().map(|name| name.variable);
            match tree[id].kind {
                StatementKind::Read { .. } => facts.only_read.extend(names),
                _ => assigned.extend(names),
            }
            facts.gathered.extend(gathered_character(tree, id));
            for call in tree.calls_in_statement(id) {
                assigned
                    .extend(tree.outputs_of(call).iter().map(|&place| tree[place].name.variable));
                facts.rounding = facts.rounding.max(match tree[call].callee {
                    Callee::Builtin(Builtin::Round | Builtin::Format) => Rounding::ToNearest,
                    Callee::Builtin(Builtin::Truncate) => Rounding::MayCut,
                    _ => Rounding::Never,
                });
            }
        }
        facts.only_read.retain(|variable| !assigned.contains(variable));
        facts
    }

    /// Hands down to the statements directly inside this one what surrounds them.
    fn note_surroundings(&mut self, id: StatementId) {
        let statement = &self.tree[id];
        let is_decision = matches!(statement.kind, StatementKind::If { .. });
        let mut counters = self.counters.get(&id).cloned().unwrap_or_default();
        match &statement.kind {
            StatementKind::For { range, .. } => counters.push(range.counter.variable),
            StatementKind::If { .. } => counters.clear(),
            _ => {}
        }
        for &inner in statement.blocks().into_iter().flatten() {
            if is_decision || self.conditional.contains(&id) {
                self.conditional.insert(inner);
            }
            if !counters.is_empty() {
                self.counters.insert(inner, counters.clone());
            }
        }
    }

    pub fn is_conditional(&self, statement: StatementId) -> bool {
        self.conditional.contains(&statement)
    }

    pub fn is_in_main_routine(&self, statement: StatementId) -> bool {
        self.tree[statement].routine == self.tree.main
    }

    pub fn is_literal(&self, expr: ExprId) -> bool {
        matches!(self.tree[expr].kind, ExprKind::Text(_))
    }

    pub fn is_gathered(&self, expr: ExprId) -> bool {
        self.gathered.contains(&expr)
    }

    /// The variable that `expr` is, or is a cell of.
    pub fn variable_of(&self, expr: ExprId) -> Option<VariableId> {
        self.tree.as_place(expr).map(|place| self.tree[place].name.variable)
    }

    pub fn shows_only_input(&self, expr: ExprId) -> bool {
        self.variable_of(expr).is_some_and(|variable| self.only_read.contains(&variable))
    }

    /// Whether `expr` is the counter of a `para` that prints it in every round.
    pub fn shows_counter(&self, expr: ExprId, statement: StatementId) -> bool {
        let counters = self.counters.get(&statement).map_or(&[][..], Vec::as_slice);
        let place = self.tree.as_variable(expr);
        place.is_some_and(|place| counters.contains(&self.tree[place].name.variable))
    }
}

fn gathered_character(tree: &Tree, statement: StatementId) -> Option<ExprId> {
    let StatementKind::Assign { target, value } = tree[statement].kind else { return None };
    let operands = match tree[tree.without_parentheses(value)].kind {
        ExprKind::Binary(sum) if sum.op == BinaryOp::Arithmetic(Arithmetic::Add) => {
            [sum.left, sum.right]
        }
        ExprKind::Call(call) if tree[call].callee == Callee::Builtin(Builtin::Concat) => {
            tree[call].arguments[..].try_into().ok()?
        }
        _ => return None,
    };
    let is_target = |expr| {
        tree.as_place(expr)
            .is_some_and(|place| tree[place].name.variable == tree[target].name.variable)
    };
    let is_character = |&expr: &ExprId| match &tree[expr].kind {
        ExprKind::Text(text) => text.parse().is_ok_and(|c: char| !is_ignored(c) && c != '-'),
        _ => false,
    };
    if operands.into_iter().any(is_target) { operands.into_iter().find(is_character) } else { None }
}
