//! What we accept beyond the course's exams, which `--estrito` refuses.

use super::Subject;
use super::scopes::Callee;
use crate::diagnostic::phrases::Extension;
use crate::diagnostic::{Finding, Problem};
use crate::source::Span;
use crate::syntax::ast::{Arithmetic, BinaryOp, ExprKind, Place, StatementKind};

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut refuse =
        |what: Extension, span: Span| findings.push(Problem::Extension { what }.error(span));
    // The course can read `v[i][j]`, but has no comma between indexes and can't assign to it.
    let has_comma = |place: &Place| {
        place
            .indexes
            .windows(2)
            .any(|pair| subject.sources.slice(pair[0].span.gap_to(pair[1].span)).contains(','))
    };
    subject.tree.walk(&mut |statement| {
        match &statement.kind {
            StatementKind::For { range, .. } => range
                .step
                .iter()
                .for_each(|step| refuse(Extension::Word { word: "passo" }, step.span)),
            StatementKind::Repeat { .. } => {
                refuse(Extension::Word { word: "repita" }, statement.span)
            }
            StatementKind::Break => refuse(Extension::Word { word: "interrompa" }, statement.span),
            StatementKind::Return(_) => refuse(Extension::Word { word: "retorne" }, statement.span),
            StatementKind::Assign { target, .. } if target.indexes.len() > 1 => {
                refuse(Extension::Matrices, target.span)
            }
            StatementKind::Read { targets, .. } => {
                targets
                    .iter()
                    .filter(|target| target.indexes.len() > 1)
                    .for_each(|target| refuse(Extension::Matrices, target.span));
            }
            _ => {}
        }
        statement.walk_expressions(&mut |expr| match &expr.kind {
            ExprKind::Place(place) if has_comma(place) => refuse(Extension::Matrices, place.span),
            ExprKind::Binary(binary)
                if let BinaryOp::Arithmetic(op @ (Arithmetic::Power | Arithmetic::Div)) =
                    binary.op =>
            {
                refuse(Extension::Word { word: op.symbol() }, binary.op_span);
            }
            _ => {}
        });
        for call in statement.calls() {
            if let Some(Callee::Builtin(builtin)) = subject.scopes.callee(&call.name)
                && builtin.signature().provenance == crate::builtins::Provenance::Ours
            {
                refuse(Extension::Function { name: builtin.name() }, call.name.span);
            }
        }
    });
    findings
}
