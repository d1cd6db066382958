//! Subprograms that are missing, doubled or called wrongly.
//!
//! The tree says whether a call fits. This adds what helps a student to mend it: the header that it
//! doesn't fit, or the name that they probably meant.

use std::collections::HashSet;

use super::Subject;
use crate::builtins::Builtin;
use crate::diagnostic::phrases::{Related, Remark};
use crate::diagnostic::{Finding, Problem, closest};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Edit, fold};
use crate::tree::{Call, Callee, ExprId, ExprKind, Misfit, RoutineId};

/// Subprograms that a misspelt name is compared with.
const MOST_CANDIDATES: usize = 500;

/// What other languages call our built-in functions.
const SYNONYMS: &[(Builtin, &[&str])] = &[
    (Builtin::SquareRoot, &["sqrt", "raizq", "raizquadrada"]),
    (Builtin::Length, &["len", "length", "compr", "comprimento", "strlen"]),
    (Builtin::Randint, &["rand", "random", "randi", "aleatorio", "sorteia", "sorteio"]),
    (Builtin::Truncate, &["int", "inteiro", "trunc", "floor"]),
    (Builtin::Round, &["round"]),
    (Builtin::ToText, &["str"]),
    (Builtin::Sine, &["sin", "seno"]),
];

pub(super) fn check(subject: Subject) -> Vec<Finding> {
    let tree = subject.tree;
    let mut findings = duplicates(subject);
    let mut called_by_others = HashSet::new();
    // One message serves for all the calls to an unknown name, so only the first is kept.
    let mut unknown_keys = HashSet::new();
    let mut unknown_calls = Vec::new();
    for statement in tree.all_statements() {
        let caller = tree[statement].routine;
        for id in tree.calls_in_statement(statement) {
            let call = &tree[id];
            if let Callee::Subprogram(callee) = call.callee
                && callee != caller
            {
                called_by_others.insert(callee);
            }
            if call.callee == Callee::Unknown {
                if unknown_keys.insert(&call.name.key) {
                    unknown_calls.push((caller, call));
                }
            } else if let Some(misfit) = tree.misfit(id) {
                findings.push(misuse(subject, call, misfit));
            }
        }
    }
    unknown_calls.sort_by_key(|(_, call)| call.span);
    for (caller, call) in unknown_calls.into_iter().take(2 * DIAGNOSTICS_SHOWN) {
        findings.push(unknown_name(subject, caller, call, &called_by_others));
    }
    findings
}

fn duplicates(Subject { tree, .. }: Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (routine, signature) in tree.subprograms() {
        let name = &signature.name;
        // A broken header may have no name at all.
        if !name.key.is_empty()
            && let Some(first) = tree.subprogram_named(&name.key)
            && first != routine
            && let Some(first) = &tree[first].signature
        {
            let problem = Problem::DuplicateSubprogram { name: name.written.clone() };
            findings
                .push(problem.error(name.span).related(first.name.span, Related::FirstDefinition));
        }
    }
    findings
}

fn misuse(subject: Subject, call: &Call, Misfit { problem, site }: Misfit) -> Finding {
    let span = subject.tree.span_of(site);
    let mut finding = match problem {
        Problem::WrongArgumentCount { .. } if has_decimal_comma(subject, &call.arguments) => {
            problem.error(span).noting(Remark::CommaSeparatesValues)
        }
        Problem::WrongArgumentCount { .. } => problem.error(span),
        // These stop only a run that reaches them.
        _ => problem.warning(span),
    };
    if let Callee::Subprogram(routine) = call.callee
        && let Some(signature) = &subject.tree[routine].signature
    {
        finding =
            finding.related(signature.span, Related::Header { name: call.name.written.clone() });
    }
    finding
}

/// `f(7,5)`.
fn has_decimal_comma(subject: Subject, arguments: &[ExprId]) -> bool {
    arguments.windows(2).any(|pair| {
        let (first, second) = (&subject.tree[pair[0]], &subject.tree[pair[1]]);
        matches!((&first.kind, &second.kind), (ExprKind::Integer(_), ExprKind::Integer(_)))
            && subject.text(first.span.gap_to(second.span)) == ","
    })
}

fn unknown_name(
    subject: Subject,
    caller: RoutineId,
    call: &Call,
    called_by_others: &HashSet<RoutineId>,
) -> Finding {
    let (name, span) = (call.name.written.clone(), call.name.span);
    if subject.tree.variable_named(caller, &call.name.key).is_some() {
        return Problem::VariableCalled { name }.error(call.span);
    }
    let Some(meant) = likely_meant(subject, &name) else {
        let is_lone_word = call.span == span && subject.starts_line(span);
        let problem =
            if is_lone_word { Problem::NotACommand } else { Problem::UnknownSubprogram { name } };
        return problem.error(span);
    };

    let misspelt_call = Problem::MisspeltSubprogram { name: name.clone(), meant: meant.to_owned() }
        .error(span)
        .fixed_by([Edit::replace(span, meant)]);
    let mut candidates = subject.tree.subprograms().take(MOST_CANDIDATES);
    let Some((routine, signature)) =
        candidates.find(|(_, signature)| signature.name.written == meant)
    else {
        return misspelt_call;
    };
    let header = signature.name.span;
    if !called_by_others.contains(&routine) && subject.is_rarer(meant, &name) {
        Problem::MisspeltHeader { name: meant.to_owned(), meant: name.clone() }
            .error(header)
            .related(span, Related::CalledHere)
            .fixed_by([Edit::replace(header, name)])
    } else {
        misspelt_call.related(header, Related::OtherSpelling { name: meant.to_owned() })
    }
}

fn likely_meant<'s>(subject: Subject<'s>, written: &str) -> Option<&'s str> {
    let folded = fold(written);
    if let Some((builtin, _)) =
        SYNONYMS.iter().find(|(_, others)| others.contains(&folded.as_str()))
    {
        return Some(builtin.name());
    }
    let subprograms = subject.tree.subprograms().take(MOST_CANDIDATES);
    let own = subprograms.map(|(_, signature)| signature.name.written.as_str());
    closest(written, own.chain(Builtin::ALL.iter().map(|builtin| builtin.name())))
}
