//! Guesses about brackets that don't match.

use std::ops::Range;

use super::FailedLine;
use crate::builtins::Builtin;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span};
use crate::syntax::lines::net_depth;
use crate::syntax::token::{Kind, Token, Word};

/// The brackets that are still open before the token `until`, innermost last.
fn open_brackets(line: &FailedLine, until: usize) -> Vec<Token> {
    let mut open = Vec::new();
    for &token in line.tokens.iter().take(until) {
        if token.0.opens() {
            open.push(token);
        } else if token.0.closes() {
            open.pop();
        }
    }
    open
}

/// The opener and the closer of this bracket's kind.
fn pair(kind: Kind) -> (char, char) {
    if matches!(kind, Kind::OpenParen | Kind::CloseParen) { ('(', ')') } else { ('[', ']') }
}

/// The bracket at fault, if the brackets don't match.
pub(super) fn unmatched(line: &FailedLine) -> Option<Finding> {
    let closer_at_stop = line.kind(line.stop).filter(|kind| kind.closes());
    let Some((kind, span)) = open_brackets(line, line.stop).pop() else {
        let (_, closer) = pair(closer_at_stop?);
        return Some(Problem::StrayBracket { closer }.error(line.span(line.stop)));
    };
    let (opener, closer) = pair(kind);
    let is_wrong_closer = closer_at_stop.is_some_and(|found| pair(found) != pair(kind));
    let stays_open = !open_brackets(line, line.tokens.len()).is_empty();
    if is_wrong_closer || stays_open {
        Some(Problem::UnclosedBracket { opener, closer }.error(span))
    } else {
        None
    }
}

pub(super) fn guesses(line: &FailedLine) -> Vec<Finding> {
    let Some(finding) = unmatched(line) else { return Vec::new() };
    let fixes = match (&finding.problem, finding.span) {
        (&Problem::UnclosedBracket { closer, .. }, Some(opener)) => {
            places_to_close(line, opener, closer)
        }
        _ => vec![Edit::delete(line.span(line.stop))],
    };
    fixes.into_iter().map(|fix| finding.clone().fixed_by([fix])).collect()
}

/// `raiz a + b)`, which stops long before its closer.
pub(super) fn unopened_call(line: &FailedLine) -> Vec<Finding> {
    let name = line.previous();
    let is_callable = line.is_subprogram(name) || Builtin::named(line.written(name)).is_some();
    let closes_nothing = |&at: &usize| net_depth(&line.tokens[..=at]) < 0;
    let stray = (line.stop..line.tokens.len()).find(closes_nothing).filter(|_| is_callable);
    let fix = Edit::replace(line.span(name).gap_to(line.span(line.stop)), "(");
    Vec::from_iter(
        stray.map(|at| Problem::StrayBracket { closer: ')' }.error(line.span(at)).fixed_by([fix])),
    )
}

/// The likeliest first.
fn places_to_close(line: &FailedLine, opener: Span, closer: char) -> Vec<Edit> {
    let mut fixes = Vec::new();
    // In `(a > 1 e (b < 2)`, the closer belongs before the `e`.
    let starts_second_condition = |&at: &usize| {
        line.span(at) > opener
            && line.joins(at)
            && line.kind(at + 1) == Some(Kind::OpenParen)
            && !line.tokens[at - 1].0.closes()
    };
    if let Some(at) = (1..line.stop).find(starts_second_condition) {
        fixes.push(Edit::after(line.span(at - 1), closer));
    }
    if line.kind(line.stop).is_some_and(Kind::closes) {
        fixes.push(Edit::replace(line.span(line.stop), closer));
    }
    let before = line.span(line.previous());
    let all_closers: String =
        open_brackets(line, line.stop).iter().rev().map(|token| pair(token.0).1).collect();
    fixes.extend([Edit::after(before, closer), Edit::after(before, all_closers)]);
    fixes
}

/// Every place where the missing bracket would hold a part of a calculation. Some won't parse.
pub(super) fn other_places(line: &FailedLine) -> Vec<Vec<Edit>> {
    let open = open_brackets(line, line.stop);
    match (open.split_last(), line.kind(line.stop)) {
        (Some((&(kind, _), outer)), _) => {
            let rest: String = outer.iter().rev().map(|token| pair(token.0).1).collect();
            let last = line.span(line.previous());
            let ends = (1..line.stop).filter(|&at| may_close_before(line, at));
            let closing_before = |at: usize| {
                let mut fix = vec![Edit::after(line.span(at - 1), pair(kind).1)];
                fix.extend((!rest.is_empty()).then(|| Edit::after(last, &rest)));
                fix
            };
            let at_end = Edit::after(last, format!("{}{rest}", pair(kind).1));
            ends.map(closing_before).chain([vec![at_end]]).collect()
        }
        (None, Some(Kind::CloseParen)) => (1..line.stop)
            .filter(|&at| may_open_at(line, at))
            .map(|at| vec![Edit::before(line.span(at), "(")])
            .collect(),
        (None, _) => Vec::new(),
    }
}

fn may_close_before(line: &FailedLine, at: usize) -> bool {
    let Some(opener) = (0..at).rfind(|&from| net_depth(&line.tokens[from..at]) > 0) else {
        return false;
    };
    // After a name, the bracket holds arguments or indexes, and one value is enough.
    let groups = opener == 0 || !line.tokens[opener - 1].0.is_name() || line.joins(opener - 1);
    let separates =
        line.tokens[at].0.is_operator() || (!groups && line.tokens[at].0 == Kind::Comma);
    separates && is_sensible_group(line, opener + 1..at, at, groups)
}

fn may_open_at(line: &FailedLine, at: usize) -> bool {
    let follows_value = line.tokens[at - 1].0.is_name() && !line.joins(at - 1);
    !follows_value && is_sensible_group(line, at..line.stop, line.stop + 1, true)
}

/// Nobody groups a lone value, or calculates with a condition. `next` is the token after the closer.
fn is_sensible_group(line: &FailedLine, inside: Range<usize>, next: usize, groups: bool) -> bool {
    let first = inside.start;
    let outermost = inside.filter(|&at| at > first && net_depth(&line.tokens[first..at]) == 0);
    let operators: Vec<usize> = outermost.filter(|&at| line.tokens[at].0.is_operator()).collect();
    let joins = |at: usize| line.joins(at) || line.is(at, Word::Not);
    let is_condition = operators.iter().any(|&at| line.tokens[at].0.is_comparison() || joins(at));
    let is_calculated_with = |at: usize| line.kind(at).is_some_and(Kind::is_operator) && !joins(at);
    let is_misused = is_condition && (is_calculated_with(next) || is_calculated_with(first - 1));
    !is_misused && (!groups || !operators.is_empty())
}
