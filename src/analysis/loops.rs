//! Loops that never end or never start, and ways out that have nothing to leave.

use num_traits::ToPrimitive;

use super::Subject;
use crate::diagnostic::{Finding, Problem, resembles};
use crate::tree::{
    Block, CallId, Callee, Counting, ExprId, ExprKind, Mention, Owner, StatementId, StatementKind,
    Tree, UnaryOp,
};

/// A condition with more variables than this is left alone.
const MOST_WATCHED: usize = 20;

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let tree = subject.tree;
    let mut findings = Vec::new();
    for (_, routine) in tree.routines() {
        for stray in breaks_out_of(tree, &routine.body) {
            findings.push(Problem::BreakOutsideLoop.error(tree[stray].span));
        }
        for statement in tree.statements_in(&routine.body) {
            match &tree[statement].kind {
                StatementKind::While { condition, body }
                | StatementKind::Repeat { until: condition, body, .. } => {
                    findings.extend(unchanging(subject, *condition, body));
                }
                StatementKind::For { range, body } => {
                    findings.extend(backwards(tree, range));
                    findings.extend(reused_counter(tree, &range.counter, body));
                }
                StatementKind::Return(Some(_)) if !routine.is_function() => {
                    findings.push(Problem::ReturnValueOutsideFunction.error(tree[statement].span));
                }
                _ => {}
            }
        }
    }
    findings
}

/// The warning for the first `para` inside `body` that counts with the same variable.
fn reused_counter(tree: &Tree, outer: &Mention, body: &Block) -> Option<Finding> {
    let statements = tree.statements_in(body);
    let mut used = statements.iter().flat_map(|&statement| tree.places_in_statement(statement));
    // Loops that only repeat do their job with any counter.
    used.find(|&place| tree[place].name.variable == outer.variable)?;
    statements.into_iter().find_map(|statement| match &tree[statement].kind {
        StatementKind::For { range: Counting { counter, .. }, .. }
            if counter.variable == outer.variable =>
        {
            Some(Problem::ReusedCounter { name: counter.written.clone() }.warning(counter.span))
        }
        _ => None,
    })
}

/// The `interrompa` statements of a block that no loop inside it takes.
fn breaks_out_of(tree: &Tree, block: &Block) -> Vec<StatementId> {
    let mut breaks = Vec::new();
    for &id in block {
        let statement = &tree[id];
        if let StatementKind::Break = statement.kind {
            breaks.push(id);
        } else if !statement.is_loop() {
            for inner in statement.blocks() {
                breaks.extend(breaks_out_of(tree, inner));
            }
        }
    }
    breaks
}

/// The warning for a loop whose body can neither change its condition nor leave it.
fn unchanging(subject: Subject, condition: ExprId, body: &Block) -> Option<Finding> {
    let tree = subject.tree;
    let watched = watched_variables(tree, condition)?;
    if watched.is_empty() || !breaks_out_of(tree, body).is_empty() {
        return None;
    }
    if tree
        .statements_in(body)
        .into_iter()
        .any(|statement| may_end_loop(subject, statement, &watched))
    {
        return None;
    }
    let names = watched.iter().map(|name| name.written.clone()).collect();
    Some(Problem::UnchangingLoop { names }.warning(tree[condition].span))
}

/// The variables that decide a condition, each once. Nothing if something else may decide it too.
fn watched_variables(tree: &Tree, condition: ExprId) -> Option<Vec<&Mention>> {
    let mut watched: Vec<&Mention> = Vec::new();
    for part in tree.expr_and_descendants(condition) {
        match tree[part].kind {
            ExprKind::Call(call) if !is_pure(tree, call) => return None,
            ExprKind::Place(place) => {
                let name = &tree[place].name;
                if watched.iter().all(|known| known.variable != name.variable) {
                    watched.push(name);
                }
            }
            _ => {}
        }
        if watched.len() > MOST_WATCHED {
            return None;
        }
    }
    Some(watched)
}

fn may_end_loop(subject: Subject, statement: StatementId, watched: &[&Mention]) -> bool {
    let tree = subject.tree;
    if let StatementKind::Return(_) | StatementKind::Broken(_) = tree[statement].kind {
        return true;
    }
    for target in subject.changed_by(statement) {
        for name in watched {
            // A look-alike name is a typo, which has its own message.
            let is_typo =
                subject.key(name).len() > 3 && resembles(subject.key(name), subject.key(target));
            if name.variable == target.variable || is_typo {
                return true;
            }
        }
    }
    let watches_public = watched.iter().any(|name| tree[name.variable].owner == Owner::Public);
    watches_public
        && tree.calls_in_statement(statement).into_iter().any(|call| !is_pure(tree, call))
}

pub(super) fn is_pure(tree: &Tree, call: CallId) -> bool {
    matches!(tree[call].callee, Callee::Builtin(builtin) if builtin.is_pure())
}

/// `para i ← 10 até 1`.
fn backwards(tree: &Tree, range: &Counting) -> Option<Finding> {
    let step = match range.step {
        Some(step) => constant(tree, step)?,
        None => 1.0,
    };
    let distance = constant(tree, range.end)? - constant(tree, range.start)?;
    if distance * step < 0.0 {
        Some(Problem::BackwardsLoop.warning(tree[range.start].span.to(tree[range.end].span)))
    } else {
        None
    }
}

/// The value of a literal bound. A character counts by its code.
fn constant(tree: &Tree, expr: ExprId) -> Option<f64> {
    match &tree[tree.without_parentheses(expr)].kind {
        ExprKind::Integer(n) => n.to_f64(),
        ExprKind::Real(x) => Some(*x),
        ExprKind::Text(text) => text.parse::<char>().ok().map(|c| u32::from(c).into()),
        ExprKind::Unary(UnaryOp::Minus, operand) => constant(tree, *operand).map(|x| -x),
        _ => None,
    }
}
