//! Variables that exist only because a name was misspelt, as `somma` does in `somma ← 0`.
//!
//! With no declarations, a typo makes a new variable. It gives itself away by being written once,
//! never read, and close in spelling to one that is in use.

use super::Subject;
use super::usage::{Usage, Uses};
use crate::diagnostic::{Finding, Problem, closest, resembles};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Edit, fold};
use crate::tree::{Mention, Owner, RESULT, RoutineId, VariableId};

/// Names that a misspelt one is compared with.
pub(super) const MOST_CANDIDATES: usize = 300;

/// A warning for each such variable that the `earlier` findings don't speak of.
pub(super) fn check(subject: Subject, usage: &Usage, earlier: &[Finding]) -> Vec<Finding> {
    let mut suspects: Vec<&Mention> =
        usage.iter().filter_map(|(variable, _)| only_mention(subject, usage, variable)).collect();
    suspects.sort_by_key(|name| name.span);
    let mut findings = Vec::new();
    for name in suspects.into_iter().take(2 * DIAGNOSTICS_SHOWN) {
        if let Owner::Routine(routine) = subject.tree[name.variable].owner
            && !earlier.iter().chain(&findings).any(|finding| speaks_of(finding, name))
            && let Some(meant) = likely_meant(subject, usage, routine, name)
        {
            findings.push(warning(name, meant));
        }
    }
    findings
}

pub(super) fn warning(typo: &Mention, meant: &str) -> Finding {
    let problem = Problem::UnusedLookalike { name: typo.written.clone(), meant: meant.to_owned() };
    problem.warning(typo.span).fixed_by([Edit::replace(typo.span, meant)])
}

fn speaks_of(finding: &Finding, name: &Mention) -> bool {
    finding.span == Some(name.span)
        || finding.related.iter().any(|(span, _)| *span == name.span)
        || matches!(&finding.problem, Problem::UnusedLookalike { meant, .. } if *meant == name.written)
}

/// The variable's name, if it is given a value once and is never mentioned again.
pub(super) fn only_mention<'t>(
    subject: Subject,
    usage: &Usage<'t>,
    variable: VariableId,
) -> Option<&'t Mention> {
    let uses = &usage[variable];
    let [write] = uses.writes[..] else { return None };
    let key = subject.key(write.name);
    // A name on a line with a syntax error has the whole line as its span, which is longer than a
    // name could be written. On a very short line, the warning still points close enough.
    let is_on_broken_line = write.name.span.len() >= key.len() + 8;
    if !uses.reads.is_empty() || key == RESULT || is_on_broken_line {
        return None;
    }
    Some(write.name)
}

/// The other variables that `routine` sees, each as it is written where it first gets a value.
pub(super) fn neighbours<'t>(
    subject: Subject,
    usage: &Usage<'t>,
    routine: RoutineId,
    name: &Mention,
) -> Vec<&'t Mention> {
    let mut neighbours = Vec::new();
    for variable in subject.tree.variables_seen_by(routine).take(MOST_CANDIDATES) {
        if let Some(write) = usage[variable].writes.first()
            && subject.key(write.name) != subject.key(name)
        {
            neighbours.push(write.name);
        }
    }
    neighbours
}

/// `nota1` and `nota2`, or `ladoA` and `ladoB`, are meant to differ.
pub(super) fn are_siblings(a: &str, b: &str) -> bool {
    fn without_digits(name: &str) -> &str {
        name.trim_end_matches(|c: char| c.is_ascii_digit())
    }
    fn without_last_letter(name: &str) -> Option<&str> {
        name.strip_suffix(|_| true)
    }
    without_digits(a) == without_digits(b)
        || (without_last_letter(a) == without_last_letter(b) && fold(a) != fold(b))
}

/// The variable in use that `name` looks like a typo of.
fn likely_meant<'t>(
    subject: Subject,
    usage: &Usage<'t>,
    routine: RoutineId,
    name: &Mention,
) -> Option<&'t str> {
    let key = subject.key(name);
    let mut candidates = Vec::new();
    for other in neighbours(subject, usage, routine, name) {
        let other_is_the_typo = || {
            resembles(subject.key(other), key) && subject.is_rarer(&other.written, &name.written)
        };
        if is_in_use(&usage[other.variable], &usage[name.variable]) && !other_is_the_typo() {
            candidates.push(other.written.as_str());
        }
    }
    if subject.tree[routine].is_function() {
        candidates.push(RESULT);
    }
    candidates.retain(|other| could_be_typo(key, other));
    closest(&name.written, candidates)
}

/// A parameter and a local that look alike are one name too, as a `saída` is never read.
fn is_in_use(candidate: &Uses, suspect: &Uses) -> bool {
    !candidate.reads.is_empty() || candidate.is_parameter() != suspect.is_parameter()
}

/// Short names are all alike, so among those only a difference in accents counts.
fn could_be_typo(key: &str, other: &str) -> bool {
    fold(other) == fold(key) || (key.len() > 3 && !are_siblings(key, &other.to_lowercase()))
}
