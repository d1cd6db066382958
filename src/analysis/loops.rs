//! Loops that never end or never start, and ways out that have nothing to leave.

use num_traits::ToPrimitive;

use super::Subject;
use super::scopes::{Callee, Slot};
use crate::diagnostic::{Finding, Problem};

use crate::syntax::ast::{
    Block, Counting, Expr, ExprKind, Name, Statement, StatementKind, UnaryOp, walk,
};

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (routine, (subprogram, body)) in subject.tree.routines().enumerate() {
        let is_function = subprogram.is_some_and(|subprogram| subprogram.signature.is_function);
        findings.extend(
            breaks(body).into_iter().map(|stray| Problem::BreakOutsideLoop.error(stray.span)),
        );
        walk(body, &mut |statement| {
            findings.extend(match &statement.kind {
                StatementKind::While { condition, body }
                | StatementKind::Repeat { until: condition, body, .. } => {
                    unchanging(subject, routine, condition, body)
                }
                StatementKind::For { range, .. } => backwards(range),
                StatementKind::Return(Some(_)) if !is_function => {
                    Some(Problem::ReturnValueOutsideFunction.error(statement.span))
                }
                _ => None,
            });
        });
    }
    findings
}

/// The `interrompa` statements of a block that no loop inside it takes.
fn breaks(block: &Block) -> Vec<&Statement> {
    let inside = |statement| match statement {
        &Statement { kind: StatementKind::Break, .. } => vec![statement],
        _ if statement.is_loop() => Vec::new(),
        _ => statement.blocks().into_iter().flat_map(breaks).collect(),
    };
    block.iter().flat_map(inside).collect()
}

fn unchanging(subject: Subject, routine: usize, condition: &Expr, body: &Block) -> Option<Finding> {
    let is_pure = |name: &Name| matches!(subject.scopes.callee(name), Some(Callee::Builtin(builtin)) if builtin.is_pure());
    let mut names: Vec<&Name> = Vec::new();
    let mut may_end = !breaks(body).is_empty();
    condition.walk(&mut |part| match &part.kind {
        ExprKind::Place(place) if names.len() == 20 => {
            may_end |= names.iter().all(|name| name.key != place.name.key)
        }
        ExprKind::Place(place) if names.iter().all(|name| name.key != place.name.key) => {
            names.push(&place.name)
        }
        ExprKind::Call(call) => may_end |= !is_pure(&call.name),
        _ => {}
    });
    let has_public =
        names.iter().any(|name| matches!(subject.scopes.slot(routine, &name.key), Slot::Public(_)));
    walk(body, &mut |statement| {
        // A look-alike name is a typo, which has its own message.
        let is_watched = |target: &&Name| {
            names.iter().any(|name| {
                name.key == target.key
                    || (name.key.len() > 3 && crate::diagnostic::resembles(&name.key, &target.key))
            })
        };
        may_end = may_end
            || matches!(statement.kind, StatementKind::Return(_) | StatementKind::Broken(_))
            || subject.targets(statement).iter().any(is_watched)
            || (has_public && statement.calls().iter().any(|call| !is_pure(&call.name)));
    });
    let listed = names.iter().map(|name| name.written.clone()).collect();
    (!may_end && !names.is_empty())
        .then(|| Problem::UnchangingLoop { names: listed }.warning(condition.span))
}

fn constant(expr: &Expr) -> Option<f64> {
    match &expr.without_parentheses().kind {
        ExprKind::Integer(n) => n.to_f64(),
        ExprKind::Real(x) => Some(*x),
        ExprKind::Text(text) => text.parse::<char>().ok().map(|c| u32::from(c).into()),
        ExprKind::Unary(UnaryOp::Minus, operand) => constant(operand).map(|x| -x),
        _ => None,
    }
}

fn backwards(range: &Counting) -> Option<Finding> {
    let step = range.step.as_ref().map_or(Some(1.0), constant)?;
    let distance = constant(&range.end)? - constant(&range.start)?;
    (distance * step < 0.0)
        .then(|| Problem::BackwardsLoop.warning(range.start.span.to(range.end.span)))
}
