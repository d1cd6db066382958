//! Functions with a path that leaves `resultado` unset.
//!
//! Beginners write `se n > 0 … fim se` and then `se n <= 0 … fim se`, which covers every case with no
//! `senão`. So the warning comes only where some path plainly gives no result.

use super::Subject;
use crate::diagnostic::{Finding, Problem, resembles};
use crate::source::{Edit, name_key};
use crate::tree::{
    Block, Comparison, ExprId, RESULT, Routine, Signature, StatementId, StatementKind,
};

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (id, signature) in subject.tree.subprograms() {
        let routine = &subject.tree[id];
        let result_is_parameter =
            routine.parameters().any(|parameter| Some(parameter.name.variable) == routine.result);
        if routine.is_function()
            && !signature.is_broken
            && !result_is_parameter
            && !answers(subject, &routine.body)
        {
            findings.push(missing_result(subject, routine, signature));
        }
    }
    findings
}

fn missing_result(subject: Subject, function: &Routine, signature: &Signature) -> Finding {
    let tree = subject.tree;
    // Pascal and VisuAlg return what is assigned to the function's name.
    let mut renames = Vec::new();
    for statement in tree.statements_in(&function.body) {
        if let StatementKind::Assign { target, .. } = tree[statement].kind
            && subject.key(&tree[target].name) == signature.name.key
        {
            renames.push(Edit::replace(tree[target].name.span, RESULT));
        }
    }
    let name = signature.name.written.clone();
    match renames.first() {
        Some(first) => Problem::ResultInOwnName { name }.warning(first.span).fixed_by(renames),
        None => Problem::MissingResult { name }.warning(signature.span),
    }
}

fn sets_result(subject: Subject, statement: StatementId) -> bool {
    // A broken line, or a misspelt `resultado`, has its own message.
    matches!(
        subject.tree[statement].kind,
        StatementKind::Return(Some(_)) | StatementKind::Broken(_)
    ) || subject.changed_by(statement).into_iter().any(|name| resembles(subject.key(name), RESULT))
}

/// False only if some path through `block` plainly gives no result.
fn answers(subject: Subject, block: &Block) -> bool {
    let tree = subject.tree;
    // The conditions under which the `se` statements so far do answer.
    let mut answered: Vec<ExprId> = Vec::new();
    for &statement in block {
        if sets_result(subject, statement) {
            return true;
        }
        match &tree[statement].kind {
            StatementKind::Return(None) => return false,
            StatementKind::If { branches, otherwise } => {
                let answering: Vec<ExprId> = branches
                    .iter()
                    .filter(|branch| answers(subject, &branch.body))
                    .map(|branch| branch.condition)
                    .collect();
                let all_answer = answering.len() == branches.len();
                // With an earlier `se` that answers, the two may well cover every case.
                let completes_earlier = !otherwise.is_empty() && !answered.is_empty();
                if all_answer || completes_earlier {
                    if answers(subject, otherwise) {
                        return true;
                    }
                    answered.extend(answering);
                }
            }
            StatementKind::For { body, .. } if answers(subject, body) => return true,
            // Such a loop may well go on until it has an answer.
            StatementKind::While { body, .. } | StatementKind::Repeat { body, .. }
                if tree
                    .statements_in(body)
                    .into_iter()
                    .any(|inner| sets_result(subject, inner)) =>
            {
                return true;
            }
            _ => {}
        }
    }
    answered.len() > 1 && !leave_a_gap(subject, &answered)
}

/// Whether the conditions all compare the same two things, and miss one of less, equal and greater.
fn leave_a_gap(subject: Subject, conditions: &[ExprId]) -> bool {
    use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};

    let tree = subject.tree;
    let spelling = |side: ExprId| {
        name_key(subject.text(tree[side].span)).split_whitespace().collect::<String>()
    };
    let mut sides = None;
    let (mut covers_less, mut covers_equal, mut covers_greater) = (false, false, false);
    for &condition in conditions {
        let Some((comparison, binary)) = tree.as_comparison(tree.without_parentheses(condition))
        else {
            return false;
        };
        let these = (spelling(binary.left), spelling(binary.right));
        if *sides.get_or_insert_with(|| these.clone()) != these {
            return false;
        }
        covers_less |= matches!(comparison, Less | LessOrEqual | NotEqual);
        covers_equal |= matches!(comparison, Equal | LessOrEqual | GreaterOrEqual);
        covers_greater |= matches!(comparison, Greater | GreaterOrEqual | NotEqual);
    }
    // `n = 0` and `n > 0` cover every natural number, which may be all that the function takes.
    let starts_at_bottom = sides.is_some_and(|(_, right)| right == "0" || right == "1");
    !(covers_equal && covers_greater && (covers_less || starts_at_bottom))
}
