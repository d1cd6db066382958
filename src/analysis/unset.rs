//! Variables that are read before they have a value, and the likely reason.

use super::SyntaxSubject;
use super::scopes::{Callee, RESULT};
use super::usage::{Origin, Read, Usage, Uses, Variable};
use crate::diagnostic::phrases::{BelongsTo, Related};
use crate::diagnostic::{Finding, Problem, closest, resembles};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Edit, Span, fold};
use crate::syntax::ast::{Arithmetic, BinaryOp, Expr, ExprKind, Name, StatementKind};

/// Names that a misspelt one is compared with.
const MOST_CANDIDATES: usize = 300;

pub(super) fn check(subject: SyntaxSubject, usage: &Usage) -> Vec<Finding> {
    let mut doomed: Vec<&Read> = usage
        .0
        .iter()
        .filter_map(|(variable, uses)| doomed_read(subject, *variable, uses))
        .collect();
    doomed.sort_by_key(|read| read.name.span);
    let mut findings: Vec<Finding> = doomed
        .into_iter()
        .take(2 * DIAGNOSTICS_SHOWN)
        .map(|read| explain(subject, usage, read))
        .collect();

    let mut unused: Vec<(&Variable, &Name)> = usage
        .0
        .iter()
        .filter_map(|(variable, uses)| Some((variable, only_mention(uses)?)))
        .collect();
    unused.sort_by_key(|(_, name)| name.span);
    for (variable, name) in unused.into_iter().take(2 * DIAGNOSTICS_SHOWN) {
        let is_known = |finding: &Finding| {
            finding.span == Some(name.span)
                || finding.related.iter().any(|related| related.0 == name.span)
        };
        let is_meant = |finding: &Finding| matches!(&finding.problem, Problem::UnusedLookalike { meant, .. } if *meant == name.written);
        if let Variable::Local { routine, .. } = *variable
            && !findings.iter().any(|finding| is_known(finding) || is_meant(finding))
        {
            findings.extend(stray_spelling(subject, usage, routine, name));
        }
    }
    findings
}

/// The report for a variable that turned out to have no value where `span` reads it.
pub(crate) fn explain_unset(subject: SyntaxSubject, span: Span) -> Finding {
    let usage = Usage::of(subject);
    match usage.0.values().flat_map(|uses| &uses.reads).find(|read| read.name.span == span) {
        Some(read) => explain(subject, &usage, read),
        None => {
            Problem::UnsetVariable { name: subject.sources.slice(span).to_owned() }.warning(span)
        }
    }
}

fn first_value(uses: &Uses) -> Option<usize> {
    uses.writes
        .iter()
        .filter(|write| !matches!(write.origin, Origin::Accumulated(..)))
        .map(|write| write.from)
        .min()
}

/// The first read that no assignment can come before.
fn doomed_read<'u, 't>(
    subject: SyntaxSubject,
    variable: Variable,
    uses: &'u Uses<'t>,
) -> Option<&'u Read<'t>> {
    let first_value = first_value(uses);
    match variable {
        // With no main block, the values come from a program that we can't see.
        Variable::Public(_) => {
            uses.reads.first().filter(|_| first_value.is_none() && !subject.tree.main.is_empty())
        }
        Variable::Local { .. } => {
            uses.reads.iter().find(|read| first_value.is_none_or(|from| from > read.horizon))
        }
    }
}

/// The name, if it is given a value once and is never mentioned again.
fn only_mention<'t>(uses: &Uses<'t>) -> Option<&'t Name> {
    match uses.writes[..] {
        [write]
            if uses.reads.is_empty()
                && write.name.key != RESULT
                && write.name.span.len() < write.name.key.len() + 8 =>
        {
            Some(write.name)
        }
        _ => None,
    }
}

/// The other variables that `routine` sees, each with a name by which it gets a value.
fn neighbours<'u, 't>(
    subject: SyntaxSubject,
    usage: &'u Usage<'t>,
    routine: usize,
    key: &str,
) -> Vec<(&'t Name, &'u Uses<'t>)> {
    let locals = (0..subject.scopes.routines[routine].variables.len())
        .map(|slot| Variable::Local { routine, slot });
    let visible =
        locals.chain((0..subject.scopes.publics.len()).map(Variable::Public)).take(MOST_CANDIDATES);
    let named = visible
        .filter_map(|variable| usage.0.get(&variable))
        .filter_map(|uses| Some((uses.writes.first()?.name, uses)));
    named.filter(|(name, _)| name.key != key).collect()
}

/// `nota1` and `nota2`, or `ladoA` and `ladoB`, are meant to differ.
fn are_siblings(a: &str, b: &str) -> bool {
    let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let but_last = |name: &str| name.char_indices().last().map(|(at, _)| name[..at].to_owned());
    stem(a) == stem(b) || (but_last(a) == but_last(b) && fold(a) != fold(b))
}

/// A variable that is only ever assigned, and looks like a typo of one that is in use.
fn stray_spelling(
    subject: SyntaxSubject,
    usage: &Usage,
    routine: usize,
    name: &Name,
) -> Option<Finding> {
    let is_parameter =
        |uses: &Uses| uses.writes.iter().any(|write| matches!(write.origin, Origin::Parameter));
    let own = usage.of_name(subject, routine, &name.key)?;
    let in_use = neighbours(subject, usage, routine, &name.key);
    let in_use = in_use.iter().filter(|(other, uses)| {
        let is_in_use = !uses.reads.is_empty() || is_parameter(uses) != is_parameter(own);
        is_in_use
            && !(resembles(&other.key, &name.key)
                && subject.is_rarer(&other.written, &name.written))
    });
    let result = subject.scopes.routines[routine].result.map(|_| RESULT);
    let candidates = in_use.map(|(other, _)| other.written.as_str()).chain(result);
    let is_typo = |other: &&str| {
        fold(other) == fold(&name.key)
            || (name.key.len() > 3 && !are_siblings(&name.key, &other.to_lowercase()))
    };
    Some(lookalike(name, closest(&name.written, candidates.filter(is_typo))?))
}

fn lookalike(name: &Name, meant: &str) -> Finding {
    let problem = Problem::UnusedLookalike { name: name.written.clone(), meant: meant.to_owned() };
    problem.warning(name.span).fixed_by([Edit::replace(name.span, meant)])
}

fn explain(subject: SyntaxSubject, usage: &Usage, read: &Read) -> Finding {
    let (name, span) = (read.name.written.clone(), read.name.span);
    let empty = Uses::default();
    let uses = usage.of_name(subject, read.routine, &read.name.key).unwrap_or(&empty);
    let accumulation = uses.writes.iter().find_map(|write| match write.origin {
        Origin::Accumulated(value, before) => Some((value, before, write)),
        _ => None,
    });
    let has_value = first_value(uses).is_some();
    let neighbours = neighbours(subject, usage, read.routine, &read.name.key);

    let stray = neighbours
        .iter()
        .filter_map(|(_, uses)| only_mention(uses))
        .find(|other| resembles(&other.key, &read.name.key));
    if let Some(stray) = stray.filter(|stray| {
        subject.is_rarer(&stray.written, &name) && !are_siblings(&stray.key, &read.name.key)
    }) {
        return lookalike(stray, &name).related(span, Related::LeftWithoutValue { name });
    }
    let is_in_loop =
        accumulation.is_some_and(|(_, before, write)| !before.contains(write.name.span));
    if let Some(finding) = other_scope(subject, usage, read).filter(|_| !has_value && !is_in_loop) {
        return finding;
    }
    if let Some((value, before, write)) =
        accumulation.filter(|(value, ..)| !has_value || value.span.contains(span))
    {
        let start = start_value(value, write.name);
        let (source, key) = (subject.sources.file(span), subject.sources.slice(span));
        let line = format!(
            "{key} {} {start}{}{}",
            source.arrow(),
            source.line_ending(),
            source.indentation(before)
        );
        let is_local =
            matches!(subject.variable(read.routine, &read.name.key), Some(Variable::Local { .. }));
        return Problem::NeedsStartValue { name, start }
            .warning(span)
            .fixed_by(is_local.then(|| Edit::before(before, line)));
    }
    if let Some(write) = uses.writes.first() {
        let label = if (write.name.span.file(), write.from) > (span.file(), span.start()) {
            Related::LaterAssignment
        } else {
            Related::SkippedAssignment
        };
        return Problem::UnsetVariable { name }.warning(span).related(write.name.span, label);
    }
    never_assigned(subject, read, neighbours.iter().map(|(other, _)| *other).collect())
}

fn never_assigned(subject: SyntaxSubject, read: &Read, neighbours: Vec<&Name>) -> Finding {
    let (name, span) = (read.name.written.clone(), read.name.span);
    let publics = subject
        .tree
        .publics
        .iter()
        .map(|public| &public.name)
        .take(MOST_CANDIDATES)
        .filter(|public| public.key != read.name.key);
    let neighbours: Vec<&Name> = neighbours.into_iter().chain(publics).collect();
    let candidates =
        neighbours.iter().map(|other| other.written.as_str()).chain(["verdadeiro", "falso"]);
    let english = [("true", "verdadeiro"), ("false", "falso")]
        .into_iter()
        .find(|pair| pair.0 == read.name.key)
        .map(|pair| pair.1);
    if matches!(subject.scopes.callee(read.name), Some(Callee::Subprogram(at)) if subject.tree.subprograms[at].signature.is_function)
    {
        return Problem::FunctionWithoutCall { name }.warning(span);
    }
    if let Some(meant) = english.or_else(|| closest(&name, candidates)) {
        let finding = Problem::MisspeltVariable { name, meant: meant.to_owned() }
            .warning(span)
            .fixed_by([Edit::replace(span, meant)]);
        return match neighbours.iter().find(|other| other.written == meant) {
            Some(other) => {
                finding.related(other.span, Related::OtherSpelling { name: meant.to_owned() })
            }
            None => finding,
        };
    }
    // `nmod2` is one name.
    if let Some((left, right)) = read.name.key.split_once("mod").filter(|(left, right)| {
        !right.is_empty() && neighbours.iter().any(|other| other.key == *left)
    }) {
        return Problem::MissingSpace { written: name }
            .warning(span)
            .fixed_by([Edit::replace(span, format!("{left} mod {right}"))]);
    }
    let is_printed_alone = matches!(&read.statement.kind, StatementKind::Print { items, .. }
        if items.iter().any(|item| item.span == span) && (items.len() == 1 || name.starts_with(char::is_uppercase)));
    if is_printed_alone
        && name.chars().count() > 1
        && (name.starts_with(char::is_uppercase) || neighbours.is_empty())
    {
        return Problem::TextWithoutQuotes
            .warning(span)
            .fixed_by([Edit::before(span, "'"), Edit::after(span, "'")]);
    }
    Problem::UnsetVariable { name }.warning(span)
}

/// The same name has a value in the main block or, seen from there, in a subprogram.
fn other_scope(subject: SyntaxSubject, usage: &Usage, read: &Read) -> Option<Finding> {
    let main = subject.tree.subprograms.len();
    let owners = if read.routine == main { 0..main.min(MOST_CANDIDATES) } else { main..main + 1 };
    owners.into_iter().find_map(|owner| {
        let variable @ Variable::Local { .. } = subject.variable(owner, &read.name.key)? else {
            return None;
        };
        let write = usage.0.get(&variable)?.writes.first()?;
        let owner = match subject.tree.subprograms.get(owner) {
            Some(subprogram) => {
                BelongsTo::Subprogram { name: subprogram.signature.name.written.clone() }
            }
            None => BelongsTo::Main,
        };
        let problem = Problem::OtherScope { name: read.name.written.clone(), owner };
        Some(problem.warning(read.name.span).related(write.name.span, Related::Namesake))
    })
}

fn start_value(value: &Expr, name: &Name) -> &'static str {
    let (mut is_vector, mut has_text) = (false, false);
    value.walk(&mut |part| match &part.kind {
        ExprKind::Place(place) => {
            is_vector |= place.name.key == name.key && !place.indexes.is_empty()
        }
        ExprKind::Text(_) => has_text = true,
        _ => {}
    });
    match &value.without_parentheses().kind {
        _ if is_vector => "[]",
        ExprKind::Binary(binary) if binary.op == BinaryOp::And => "verdadeiro",
        ExprKind::Binary(binary) if binary.op == BinaryOp::Or => "falso",
        ExprKind::Binary(binary) if binary.op == BinaryOp::Arithmetic(Arithmetic::Multiply) => "1",
        _ if has_text => "''",
        _ => "0",
    }
}
