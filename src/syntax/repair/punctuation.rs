//! Guesses about commas, brackets and operators.

use super::FailedLine;
use crate::diagnostic::{Finding, Problem};
use crate::source::Edit;
use crate::syntax::token::{Kind, Token, Word};

pub(super) fn decimal_comma(line: &FailedLine) -> Vec<Finding> {
    let (before, comma, after) = (line.previous(), line.stop, line.stop + 1);
    let is_decimal = line.kind(before).is_some_and(Kind::is_number)
        && [comma, after].map(|at| line.kind(at)) == [Kind::Comma, Kind::Integer].map(Some)
        && line.touches_next(before)
        && line.touches_next(comma);
    let number = line.span(before).to(line.span(after));
    // In `1.000,50` the point only separates thousands.
    let with_point = number.of(line.text).replace('.', "").replace(',', ".");
    let guess = Problem::DecimalComma.error(number).fixed_by([Edit::replace(number, with_point)]);
    is_decimal.then_some(guess).into_iter().collect()
}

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

fn pair(kind: Kind) -> (char, char) {
    if matches!(kind, Kind::OpenParen | Kind::CloseParen) { ('(', ')') } else { ('[', ']') }
}

/// The bracket at fault, if the brackets don't match.
pub(super) fn unmatched_bracket(line: &FailedLine) -> Option<Finding> {
    let stop = line.kind(line.stop);
    match open_brackets(line, line.stop).pop() {
        None => Some(
            Problem::StrayBracket { closer: pair(stop.filter(|kind| kind.closes())?).1 }
                .error(line.span(line.stop)),
        ),
        Some((kind, span)) => {
            let (opener, closer) = pair(kind);
            let is_wrong_closer =
                stop.is_some_and(|stop| stop.closes() && pair(stop) != pair(kind));
            let stays_open = !open_brackets(line, line.tokens.len()).is_empty();
            (is_wrong_closer || stays_open)
                .then(|| Problem::UnclosedBracket { opener, closer }.error(span))
        }
    }
}

pub(super) fn brackets(line: &FailedLine) -> Vec<Finding> {
    let Some(finding) = unmatched_bracket(line) else { return Vec::new() };
    let (before, stop) = (line.span(line.previous()), line.span(line.stop));
    let fixes = match finding.problem {
        Problem::UnclosedBracket { closer, .. } => {
            // In `(a > 1 e (b < 2)`, the closer belongs before the `e`.
            let joins = |&at: &usize| {
                (line.is(at, Word::And) || line.is(at, Word::Or))
                    && line.kind(at + 1) == Some(Kind::OpenParen)
            };
            let inside = |&at: &usize| {
                finding.span.is_some_and(|opener| line.span(at) > opener)
                    && !line.tokens[at - 1].0.closes()
            };
            let early = (1..line.stop)
                .filter(joins)
                .find(inside)
                .map(|at| Edit::after(line.span(at - 1), closer));
            let replaced =
                line.kind(line.stop).is_some_and(Kind::closes).then(|| Edit::replace(stop, closer));
            let all: String =
                open_brackets(line, line.stop).iter().rev().map(|token| pair(token.0).1).collect();
            [early, replaced, Some(Edit::after(before, closer)), Some(Edit::after(before, all))]
                .into_iter()
                .flatten()
                .collect()
        }
        _ => vec![Edit::delete(stop)],
    };
    fixes.into_iter().map(|fix| finding.clone().fixed_by([fix])).collect()
}

/// Two values side by side.
pub(super) fn separators(line: &FailedLine) -> Vec<Finding> {
    let (before, stop) = (line.span(line.previous()), line.span(line.stop));
    let comma = Problem::MissingComma.error(stop).fixed_by([Edit::after(before, ",")]);
    let operator = |operator: &'static str| {
        Problem::MissingOperator { operator }
            .error(stop)
            .fixed_by([Edit::replace(before.gap_to(stop), format!(" {operator} "))])
    };
    let (Some(left), Some(right)) = (line.kind(line.previous()), line.kind(line.stop)) else {
        return Vec::new();
    };
    if right == Kind::Newline {
        let joined = Edit::replace(before.gap_to(line.span(line.stop + 1)), " ");
        return vec![comma, Problem::BrokenLine.error(stop).fixed_by([joined])];
    }
    if right == Kind::Semicolon || left == Kind::Semicolon {
        let semicolon = if left == Kind::Semicolon { before } else { stop };
        return vec![
            Problem::MissingComma.error(semicolon).fixed_by([Edit::replace(semicolon, ",")]),
        ];
    }
    if line.is(line.stop, Word::And) {
        return vec![
            Problem::MissingComma
                .error(stop)
                .fixed_by([Edit::replace(before.end_point().to(stop), ",")]),
        ];
    }
    let has_text = left == Kind::Text || right == Kind::Text;
    let in_condition =
        [Word::If, Word::Else, Word::While, Word::To].into_iter().any(|word| line.is(0, word));
    match () {
        () if line.is(0, Word::For) && !line.touches_next(line.previous()) => vec![comma],
        () if has_text && in_condition => vec![comma, operator("=")],
        () if has_text => vec![
            Finding { fix: vec![Edit::replace(before.gap_to(stop), ", ")], ..comma },
            operator("+"),
        ],
        () if line.touches_next(line.previous()) => vec![operator("*"), comma],
        () if in_condition && left.closes() && right.opens() => vec![operator("e")],
        // No operator makes sense of words that the program never defines.
        () if line.is_unknown_word(line.stop) => vec![comma],
        () => vec![comma, operator(if in_condition { "=" } else { "*" })],
    }
}

/// A symbol or keyword that the line is better without.
pub(super) fn extra(line: &FailedLine) -> Vec<Finding> {
    let is_removable = |&at: &usize| match line.kind(at) {
        Some(Kind::Comma | Kind::Colon | Kind::Semicolon) => true,
        Some(Kind::Unknown) => line.written(at) == ".",
        Some(Kind::Word(Word::Then | Word::Do | Word::Begin)) => at == line.stop && at > 0,
        Some(kind) => {
            kind.is_operator() && at == line.stop && line.kind(line.previous()) == Some(kind)
        }
        None => false,
    };
    let guess = |at: usize| {
        Problem::ExtraWord { word: line.quoted(at) }
            .error(line.span(at))
            .fixed_by([Edit::delete(line.span(at))])
    };
    let mut guesses: Vec<Finding> =
        [line.stop, line.previous()].into_iter().filter(is_removable).map(guess).collect();
    let last = line.tokens.len() - 1;
    let opens_with_then =
        [Word::If, Word::While, Word::For].into_iter().any(|word| line.is(0, word));
    if opens_with_then && line.kind(last) == Some(Kind::Colon) && line.stop == last {
        let meant = if line.is(0, Word::If) { "então" } else { "faça" };
        let fix = Edit::replace(line.span(last), format!(" {meant}"));
        guesses
            .insert(0, Problem::MissingWord { word: meant }.error(line.span(last)).fixed_by([fix]));
    }
    guesses
}
