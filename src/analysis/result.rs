//! Functions with a path that leaves `resultado` unset.

use super::Subject;
use super::scopes::RESULT;
use crate::diagnostic::{Finding, Problem, resembles};
use crate::source::{Edit, Span, name_key};
use crate::syntax::ast::{
    BinaryOp, Block, Comparison, Expr, Statement, StatementKind, Subprogram, walk,
};

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let functions =
        subject.tree.subprograms.iter().filter(|subprogram| subprogram.signature.is_function);
    let incomplete = functions.filter(|function| {
        let signature = &function.signature;
        !signature.is_broken
            && signature.parameters().all(|parameter| parameter.name.key != RESULT)
            && !answers(subject, &function.body)
    });
    incomplete.map(missing_result).collect()
}

fn missing_result(function: &Subprogram) -> Finding {
    let name = &function.signature.name;
    // Pascal and VisuAlg return what is assigned to the function's name.
    let mut own_name = Vec::new();
    walk(&function.body, &mut |statement| match &statement.kind {
        StatementKind::Assign { target, .. } if target.name.key == name.key => {
            own_name.push(target.name.span)
        }
        _ => {}
    });
    match own_name.first() {
        Some(&first) => Problem::ResultInOwnName { name: name.written.clone() }
            .warning(first)
            .fixed_by(own_name.iter().map(|&span| Edit::replace(span, RESULT))),
        None => Problem::MissingResult { name: name.written.clone() }.warning(function.header),
    }
}

fn sets_result(subject: Subject, statement: &Statement) -> bool {
    // A misspelt `resultado` has its own message.
    matches!(statement.kind, StatementKind::Return(Some(_)) | StatementKind::Broken(_))
        || subject.targets(statement).iter().any(|name| resembles(&name.key, RESULT))
}

/// False only if some path through `block` plainly gives no result.
fn answers(subject: Subject, block: &Block) -> bool {
    // The conditions under which the `se` statements so far do answer.
    let mut answered: Vec<&Expr> = Vec::new();
    for statement in block {
        let is_answered = match &statement.kind {
            _ if sets_result(subject, statement) => true,
            StatementKind::Return(None) => return false,
            StatementKind::If { branches, otherwise } => {
                let answering: Vec<&Expr> = branches
                    .iter()
                    .filter(|branch| answers(subject, &branch.body))
                    .map(|branch| &branch.condition)
                    .collect();
                let all_answer = answering.len() == branches.len();
                match answers(subject, otherwise) {
                    true if all_answer => return true,
                    // With an earlier `se` that answers, the two may well cover every case.
                    true if !answered.is_empty() => return true,
                    false if all_answer || !otherwise.is_empty() && !answered.is_empty() => {
                        answered.extend(answering)
                    }
                    _ => {}
                }
                false
            }
            StatementKind::For { body, .. } => answers(subject, body),
            // Such a loop may well go on until it has an answer.
            StatementKind::While { body, .. } | StatementKind::Repeat { body, .. } => {
                let mut found = false;
                walk(body, &mut |inner| found |= sets_result(subject, inner));
                found
            }
            _ => false,
        };
        if is_answered {
            return true;
        }
    }
    answered.len() > 1 && !leave_a_gap(subject, &answered)
}

/// Whether the conditions all compare the same two things, and miss one of less, equal and greater.
fn leave_a_gap(subject: Subject, conditions: &[&Expr]) -> bool {
    let spelling =
        |span: Span| name_key(subject.sources.slice(span)).split_whitespace().collect::<String>();
    let mut sides = None;
    let mut covered = [false; 3];
    for condition in conditions {
        let Some(binary) = condition.without_parentheses().as_bare_comparison() else {
            return false;
        };
        let these = (spelling(binary.left.span), spelling(binary.right.span));
        let BinaryOp::Comparison(comparison) = binary.op else { return false };
        if *sides.get_or_insert_with(|| these.clone()) != these {
            return false;
        }
        use Comparison::*;
        covered[0] |= matches!(comparison, Less | LessOrEqual | NotEqual);
        covered[1] |= matches!(comparison, Equal | LessOrEqual | GreaterOrEqual);
        covered[2] |= matches!(comparison, Greater | GreaterOrEqual | NotEqual);
    }
    // `n = 0` and `n > 0` cover every natural number, which may be all that the function takes.
    !(covered[1]
        && covered[2]
        && (covered[0] || sides.is_some_and(|(_, right)| right == "0" || right == "1")))
}
