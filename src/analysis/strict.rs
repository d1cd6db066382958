//! What we accept beyond the course's exams, which `--estrito` refuses.

use super::Subject;
use crate::builtins::Provenance;
use crate::diagnostic::phrases::Extension;
use crate::diagnostic::{Finding, Problem};
use crate::source::Span;
use crate::tree::{Arithmetic, BinaryOp, Callee, ExprKind, Place, StatementId, StatementKind};

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for statement in subject.tree.all_statements() {
        for (what, span) in extensions_in(subject, statement) {
            findings.push(Problem::Extension { what }.error(span));
        }
    }
    findings
}

fn extensions_in(subject: Subject, id: StatementId) -> Vec<(Extension, Span)> {
    let tree = subject.tree;
    let statement = &tree[id];
    let word = |word| Extension::Word { word };
    let mut found = Vec::new();
    match &statement.kind {
        StatementKind::For { range, .. } if let Some(step) = range.step => {
            found.push((word("passo"), tree[step].span));
        }
        StatementKind::Repeat { .. } => found.push((word("repita"), statement.span)),
        StatementKind::Break => found.push((word("interrompa"), statement.span)),
        StatementKind::Return(_) => found.push((word("retorne"), statement.span)),
        _ => {}
    }
    // The course can read `v[i][j]`, but has no comma between indexes and can't assign to it.
    for &target in statement.targets() {
        if tree[target].indexes.len() > 1 {
            found.push((Extension::Matrices, tree[target].span));
        }
    }
    for expr in tree.exprs_in_statement(id) {
        match tree[expr].kind {
            ExprKind::Place(place) if has_comma_between_indexes(subject, &tree[place]) => {
                found.push((Extension::Matrices, tree[place].span));
            }
            ExprKind::Binary(binary)
                if let BinaryOp::Arithmetic(Arithmetic::Power | Arithmetic::Div) = binary.op =>
            {
                found.push((word(binary.op.symbol()), binary.op_span));
            }
            _ => {}
        }
    }
    for call in tree.calls_in_statement(id) {
        if let Callee::Builtin(builtin) = tree[call].callee
            && builtin.signature().provenance == Provenance::Ours
        {
            found.push((Extension::Function { name: builtin.name() }, tree[call].name.span));
        }
    }
    found
}

fn has_comma_between_indexes(subject: Subject, place: &Place) -> bool {
    place.indexes.windows(2).any(|pair| {
        let between = subject.tree[pair[0]].span.gap_to(subject.tree[pair[1]].span);
        subject.text(between).contains(',')
    })
}
