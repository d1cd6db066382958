//! Subprograms that are missing, doubled or called wrongly.

use std::collections::HashMap;

use super::Subject;
use super::scopes::Callee;
use crate::builtins::Builtin;
use crate::diagnostic::phrases::{Arity, Related, Remark};
use crate::diagnostic::{Finding, Problem, closest};
use crate::limits::DIAGNOSTICS_SHOWN;

use crate::source::Edit;
use crate::syntax::ast::{Call, ExprKind, Signature, StatementKind, walk};

/// What other languages call our built-in functions.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("raiz", &["sqrt", "raizq", "raizquadrada"]),
    ("tamanho", &["len", "length", "compr", "comprimento", "strlen"]),
    ("randint", &["rand", "random", "randi", "aleatorio", "sorteia", "sorteio"]),
    ("trunca", &["int", "inteiro", "trunc", "floor"]),
    ("arredonda", &["round"]),
    ("texto", &["str"]),
    ("sen", &["sin", "seno"]),
];

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (at, subprogram) in subject.tree.subprograms.iter().enumerate() {
        let name = &subprogram.signature.name;
        if let Some(Callee::Subprogram(first)) = subject.scopes.callee(name)
            && first != at
            && !name.key.is_empty()
        {
            let problem = Problem::DuplicateSubprogram { name: name.written.clone() };
            findings.push(problem.error(name.span).related(
                subject.tree.subprograms[first].signature.name.span,
                Related::FirstDefinition,
            ));
        }
    }

    let mut unknown: HashMap<&str, Vec<(usize, &Call)>> = HashMap::new();
    for (routine, (_, body)) in subject.tree.routines().enumerate() {
        walk(body, &mut |statement| {
            for call in statement.calls() {
                let is_statement =
                    matches!(&statement.kind, StatementKind::Call(own) if own.span == call.span);
                match subject.scopes.callee(&call.name) {
                    Some(callee) => findings.extend(misuse(subject, call, callee, is_statement)),
                    None => unknown.entry(&call.name.key).or_default().push((routine, call)),
                }
            }
        });
    }
    let mut unknown: Vec<_> = unknown.into_values().collect();
    unknown.sort_by_key(|calls| calls[0].1.span);
    findings.extend(
        unknown.iter().take(2 * DIAGNOSTICS_SHOWN).map(|calls| unknown_name(subject, calls)),
    );
    findings
}

/// One message for all the calls to one unknown name.
fn unknown_name(subject: Subject, calls: &[(usize, &Call)]) -> Finding {
    let (routine, call) = calls[0];
    let (name, span) = (call.name.written.clone(), call.name.span);
    if subject.scopes.find(routine, &call.name.key).is_some() {
        return Problem::VariableCalled { name }.error(call.span);
    }
    let declared =
        || subject.tree.subprograms.iter().map(|subprogram| &subprogram.signature.name).take(500);
    let candidates = declared()
        .map(|name| name.written.as_str())
        .chain(Builtin::ALL.iter().map(|builtin| builtin.name()));
    let folded = crate::source::fold(&name);
    let synonym =
        SYNONYMS.iter().find(|(_, others)| others.contains(&folded.as_str())).map(|entry| entry.0);
    let Some(meant) = synonym.or_else(|| closest(&name, candidates)) else {
        return if call.span == span {
            Problem::NotACommand.error(span)
        } else {
            Problem::UnknownSubprogram { name }.error(span)
        };
    };
    let finding = Problem::MisspeltSubprogram { name: name.clone(), meant: meant.to_owned() }
        .error(span)
        .fixed_by([Edit::replace(span, meant)]);
    match declared().enumerate().find(|(_, declared)| declared.written == meant) {
        Some((at, declared)) if !subject.scopes.is_called(at) && subject.is_rarer(meant, &name) => {
            let problem = Problem::MisspeltHeader { name: meant.to_owned(), meant: name.clone() };
            problem
                .error(declared.span)
                .related(span, Related::CalledHere)
                .fixed_by([Edit::replace(declared.span, name)])
        }
        Some((_, declared)) => {
            finding.related(declared.span, Related::OtherSpelling { name: meant.to_owned() })
        }
        None => finding,
    }
}

fn misuse(subject: Subject, call: &Call, callee: Callee, is_statement: bool) -> Option<Finding> {
    let (name, given) = (call.name.written.clone(), call.arguments.len());
    let wrong_count = |wanted: Arity, form: String| {
        let mut finding = Problem::WrongArgumentCount { name: name.clone(), wanted, given, form }
            .error(call.span);
        let is_decimal = |pair: &[crate::syntax::ast::Expr]| {
            pair.iter().all(|part| matches!(part.kind, ExprKind::Integer(_)))
                && subject.sources.slice(pair[0].span.gap_to(pair[1].span)) == ","
        };
        if call.arguments.windows(2).any(is_decimal) {
            finding = finding.noting(Remark::CommaSeparatesValues);
        }
        finding
    };
    let subprogram = match callee {
        Callee::Subprogram(at) => &subject.tree.subprograms[at],
        Callee::Builtin(builtin) => {
            let builtin = builtin.signature();
            let counts = builtin.argument_counts();
            let most = *counts.end();
            let wanted = if *counts.start() < most {
                Arity::Either { fewest: *counts.start(), most }
            } else {
                Arity::Exactly { values: most }
            };
            return (!counts.contains(&given)).then(|| wrong_count(wanted, builtin.form()));
        }
    };
    let signature = &subprogram.signature;
    let declared_here = |finding: Finding| {
        finding.related(subprogram.header, Related::Header { name: name.clone() })
    };
    let wanted = signature.parameters().count();
    if signature.is_broken {
        None
    } else if wanted != given {
        Some(declared_here(wrong_count(Arity::Exactly { values: wanted }, form(signature))))
    } else if !signature.is_function && !is_statement {
        Some(declared_here(Problem::ProcedureAsValue { name: name.clone() }.warning(call.span)))
    } else {
        let mut outputs = signature.outputs.iter().zip(&call.arguments[signature.inputs.len()..]);
        let (parameter, argument) = outputs.find(|(_, argument)| argument.as_place().is_none())?;
        Some(declared_here(
            Problem::OutputNotVariable { parameter: parameter.name.written.clone() }
                .warning(argument.span),
        ))
    }
}

fn form(signature: &Signature) -> String {
    let parameters: Vec<&str> =
        signature.parameters().take(12).map(|parameter| parameter.name.written.as_str()).collect();
    format!("{}({})", signature.name.written, parameters.join(", "))
}
