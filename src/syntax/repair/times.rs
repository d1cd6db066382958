//! `repita 3 vezes`, as block languages for children have it.

use super::FailedLine;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span, fold};
use crate::syntax::token::{Kind, Token, Word};

const VERBS: [&str; 4] = ["repita", "repetir", "repete", "faca"];
const COUNTERS: [&str; 5] = ["i", "j", "k", "vez", "volta"];

pub(super) fn counted_loop(line: &FailedLine) -> Vec<Finding> {
    let is_any = |at: usize, words: &[&str]| words.contains(&fold(line.written(at)).as_str());
    let mut end = line.tokens.len();
    while end > 1 && (line.is(end - 1, Word::Do) || line.kind(end - 1) == Some(Kind::Colon)) {
        end -= 1;
    }
    let start = if is_any(1, &["por"]) { 2 } else { 1 };
    let says_times = end > start + 1 && is_any(end - 1, &["vezes", "vez", "x"]);
    let is_just_a_number = end == 2 && line.kind(1) == Some(Kind::Integer);
    if !is_any(0, &VERBS) || !(says_times || is_just_a_number) {
        return Vec::new();
    }
    let times = line.span(start).to(line.span(if says_times { end - 2 } else { 1 })).of(line.text);
    // The fixes of two such loops, one inside the other, are applied one at a time, so they won't clash.
    let counter =
        COUNTERS.into_iter().find(|name| !line.vocabulary.knows(name)).unwrap_or("repetição");
    let header = [
        Word::For.spelling(),
        counter,
        line.arrow,
        "1",
        Word::To.spelling(),
        times,
        Word::Do.spelling(),
    ];
    let fix = Edit::replace(line.whole(), header.join(" "));
    vec![Problem::RepeatTimes { counter }.error(line.whole()).fixed_by([fix])]
}

/// `fim repita`, however it is joined.
pub(in crate::syntax) fn ends_counted_loop(text: &str, tokens: &[Token]) -> bool {
    let written = |&(_, span): &(Kind, Span)| fold(span.of(text)).replace(['_', '-', ';'], "");
    tokens.len() <= 4 && {
        let joined: String = tokens.iter().map(written).collect();
        joined.strip_prefix("fim").is_some_and(|verb| VERBS.contains(&verb))
    }
}
