//! Guesses about quotes: one that is missing, one too many, or none at all.

use std::ops::Range;

use super::FailedLine;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span};
use crate::syntax::lexer::{QUOTES, closer_of};
use crate::syntax::lines::{after_target, span_of};
use crate::syntax::token::Kind;

/// Accents and foreign marks that get typed for quotes.
const FALSE_QUOTES: [char; 13] = ['¨', '´', '`', '˝', '«', '»', '‹', '›', '„', '‚', '′', '″', '＂'];

/// A quotation mark in the line.
struct Quote {
    mark: char,
    span: Span,
}

/// The message for a line with a false quote outside its texts. It has no fix yet.
pub(super) fn false_quote(line: &FailedLine) -> Option<Finding> {
    let &first = false_quotes(line).first()?;
    Some(Problem::FalseQuote { written: first.of(line.text).to_owned() }.error(first))
}

/// `¨Olá¨`, `´´Olá´´` or `"Olá¨`, with either kind of real quote.
pub(super) fn requoted(line: &FailedLine) -> Vec<Finding> {
    let Some(finding) = false_quote(line) else { return Vec::new() };
    let marks = false_quotes(line);
    let written = line.whole().of(line.text);
    let likely = if written.contains(['"', '¨']) { ['"', '\''] } else { ['\'', '"'] };
    let with = |quote: char| {
        finding.clone().fixed_by(marks.iter().map(|&mark| Edit::replace(mark, quote)))
    };
    likely.map(with).into()
}

/// Marks in a row count as one.
fn false_quotes(line: &FailedLine) -> Vec<Span> {
    let mut marks: Vec<Span> = Vec::new();
    for &(kind, token) in line.tokens {
        if !matches!(kind, Kind::Unknown | Kind::UnclosedText) {
            continue;
        }
        for (at, mark) in token.of(line.text).match_indices(FALSE_QUOTES) {
            let span = token.part(at..at + mark.len());
            match marks.last_mut() {
                Some(last) if last.end() == span.start() => *last = last.to(span),
                _ => marks.push(span),
            }
        }
    }
    marks
}

pub(super) fn are_unbalanced(line: &FailedLine) -> bool {
    line.find(Kind::UnclosedText).is_some()
}

/// Tries the missing quote wherever a text could end or begin.
pub(super) fn unbalanced(line: &FailedLine) -> Vec<Finding> {
    let whole = line.whole();
    let written = whole.of(line.text).trim_end();
    let mut quotes = Vec::new();
    for (at, mark) in written.char_indices().filter(|(_, c)| QUOTES.contains(c)) {
        quotes.push(Quote { mark, span: whole.part(at..at + mark.len_utf8()) });
    }

    let mut guesses = Vec::from_iter(apostrophe(line, &quotes));
    // The space that ends `imprima 'Nota: ` is the text's.
    let last_space = usize::from(line.text[whole.start() + written.len()..].starts_with(' '));
    for offset in likely_ends(written) {
        let offset = if offset == written.len() { offset + last_space } else { offset };
        let end = whole.part(offset..offset);
        if let Some(opener) = quotes.iter().rfind(|quote| quote.span.start() < end.start()) {
            let fix = Edit::replace(end, closer_of(opener.mark));
            guesses.push(Problem::UnclosedText.error(opener.span).fixed_by([fix]));
        }
    }
    for start in likely_starts(line) {
        if let Some(closer) = quotes.iter().find(|quote| quote.span.start() >= start.start()) {
            let fix = Edit::replace(start, closer.mark);
            guesses.push(Problem::UnopenedText.error(start.to(closer.span)).fixed_by([fix]));
        }
    }
    guesses
}

/// Where a text may have been meant to start, the likeliest first.
fn likely_starts(line: &FailedLine) -> Vec<Span> {
    let may_precede_text = |&at: &usize| {
        let kind = line.tokens[at].0;
        at == 0 || kind.opens() || kind.is_operator() || matches!(kind, Kind::Comma | Kind::Arrow)
    };
    let mut before: Vec<usize> = (0..line.tokens.len()).filter(may_precede_text).collect();
    // In `imprima n, é par'`, the variable is an item of its own.
    let starts_with_item = |at: usize| {
        at + 2 < line.tokens.len()
            && line.vocabulary.knows(line.written(at + 1))
            && matches!(line.tokens[at + 2].0, Kind::Comma | Kind::OpenBracket)
    };
    let spaces = |at: usize| line.span(at).gap_to(line.span(at + 1));
    before.sort_by_key(|&at| (spaces(at).len() < 2, starts_with_item(at)));
    // A second space is the text's.
    let start = |at: usize| match spaces(at).of(line.text).starts_with("  ") {
        true => spaces(at).part(1..1),
        false => line.span(at + 1).start_point(),
    };
    before.into_iter().map(start).collect()
}

/// The offsets at which a text may have been meant to end, the likeliest first.
fn likely_ends(line: &str) -> Vec<usize> {
    let places = |pattern: &'static str| line.match_indices(pattern).map(|(at, _)| at);
    // `'Total: , soma`.
    let mut ends: Vec<usize> =
        places(",").filter(|&at| line[..at].ends_with([' ', ':', '='])).collect();
    for last_word in [" então", " entao", " faça", " faca"] {
        ends.extend(places(last_word));
    }
    if line.contains('(') {
        ends.extend(places(")"));
    }
    ends.push(line.len());
    ends.extend(places(","));
    ends
}

/// `'copo d'água'`.
fn apostrophe(line: &FailedLine, quotes: &[Quote]) -> Option<Finding> {
    let cut_short = (0..line.tokens.len()).find(|&at| {
        line.kind(at) == Some(Kind::Text)
            && line.touches_next(at)
            && line.kind(at + 1).is_some_and(Kind::is_word)
            && line.written(at).trim_end_matches('\'').ends_with(char::is_alphabetic)
    })?;
    let fix = [quotes.first()?, quotes.last()?].map(|quote| Edit::replace(quote.span, '"'));
    Some(Problem::QuoteInsideText.error(line.span(cut_short)).fixed_by(fix))
}

/// Prose where a text should be.
pub(super) fn missing(line: &FailedLine) -> Vec<Finding> {
    Vec::from_iter(doubled_apostrophes(line).or_else(|| unquoted_prose(line)))
}

/// `''Olá''`.
fn doubled_apostrophes(line: &FailedLine) -> Option<Finding> {
    let written = line.whole().of(line.text);
    if line.written(line.previous()) != "''" || written.matches("''").count() != 2 {
        return None;
    }
    let fix = Edit::replace(line.whole(), written.replace("''", "\""));
    let problem = Problem::WrongSymbol { written: "''".into(), meant: "\"" };
    Some(problem.error(line.span(line.previous())).fixed_by([fix]))
}

/// The prose is the run of items, around the stop, that aren't texts or the program's own values.
fn unquoted_prose(line: &FailedLine) -> Option<Finding> {
    let items = items(line)?;
    let broken = items.iter().position(|item| line.stop <= item.end)?;
    if !is_prose(line, &items[broken]) {
        return None;
    }
    let (mut first, mut last) = (broken, broken);
    while first > 0 && is_prose(line, &items[first - 1]) {
        first -= 1;
    }
    while last + 1 < items.len() && is_prose(line, &items[last + 1]) {
        last += 1;
    }
    let prose = &line.tokens[items[first].start..items[last].end];
    // After an arrow, that is more likely a calculation.
    if !line.prints() && prose.iter().any(|(kind, _)| kind.is_operator() && !kind.is_word()) {
        return None;
    }
    let span = span_of(prose);
    Some(Problem::TextWithoutQuotes.error(span).fixed_by(Edit::around(span, "'", "'")))
}

/// The tokens of each comma-separated item after an `imprima` or an arrow.
fn items(line: &FailedLine) -> Option<Vec<Range<usize>>> {
    let mut start = match after_target(line.tokens) {
        _ if line.prints() => 1,
        Some(at) if line.kind(at) == Some(Kind::Arrow) => at + 1,
        _ => return None,
    };
    let mut end = line.tokens.len();
    if line.kind(start) == Some(Kind::OpenParen) && line.tokens[end - 1].0.closes() {
        (start, end) = (start + 1, end - 1);
    }
    let mut items = Vec::new();
    let mut item_start = start;
    for at in start..=end {
        if at == end || line.kind(at) == Some(Kind::Comma) {
            items.push(item_start..at);
            item_start = at + 1;
        }
    }
    Some(items)
}

fn is_prose(line: &FailedLine, item: &Range<usize>) -> bool {
    let tokens = &line.tokens[item.clone()];
    if tokens.is_empty() || tokens.iter().any(|(kind, _)| matches!(kind, Kind::Text | Kind::Arrow))
    {
        return false;
    }
    let is_decoration = tokens.len() > 2 && tokens.iter().all(|(kind, _)| kind.is_operator());
    let is_label = tokens.len() > 1 && matches!(line.written(item.end - 1), ":" | "=" | "?" | "!");
    let has_foreign_word = item.clone().any(|at| is_foreign_word(line, at));
    is_decoration || (tokens[0].0.is_word() && (is_label || has_foreign_word))
}

/// An unknown word that is no `e`, and is neither called or indexed, nor stuck to a number as in `2x`.
fn is_foreign_word(line: &FailedLine, at: usize) -> bool {
    let follows_number = at > 0 && line.touches_next(at - 1) && line.tokens[at - 1].0.is_number();
    line.is_unknown_word(at)
        && !line.joins(at)
        && !line.kind(at + 1).is_some_and(Kind::opens)
        && !follows_number
}
