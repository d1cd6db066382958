//! `repita 3 vezes`, as block languages for children have it.

use super::FailedLine;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span, fold};
use crate::syntax::token::{Kind, Token, Word};

const VERBS: [&str; 4] = ["repita", "repetir", "repete", "faca"];
const COUNTERS: [&str; 5] = ["i", "j", "k", "vez", "volta"];

pub(super) fn counted_loop(line: &FailedLine) -> Vec<Finding> {
    let is_any = |at: usize, words: &[&str]| words.contains(&fold(line.written(at)).as_str());
    let start = if is_any(1, &["por"]) { 2 } else { 1 };
    let says_times = (start + 1..line.tokens.len()).find(|&at| is_any(at, &["vezes", "vez"]));
    let is_ending = |at: usize| line.is(at, Word::Do) || line.kind(at) == Some(Kind::Colon);
    let Some(last) =
        (1..line.tokens.len()).rfind(|&at| !is_ending(at)).filter(|_| is_any(0, &VERBS))
    else {
        return Vec::new();
    };
    // The count's last token, and the header's.
    let (count_end, mut end) = match says_times {
        Some(word) => (word - 1, word),
        None if last > start && is_any(last, &["x"]) => (last - 1, last),
        None if last == 1 && line.kind(1) == Some(Kind::Integer) => (1, 1),
        None => return Vec::new(),
    };
    while is_ending(end + 1) {
        end += 1;
    }
    let times = line.span(start).to(line.span(count_end)).of(line.text);
    // It may be inside other such loops, whose fixes take the first names.
    let earlier = line.text[..line.whole().start()].matches("vezes").take(COUNTERS.len()).count();
    let mut free = COUNTERS.into_iter().filter(|name| !line.vocabulary.knows(name));
    let counter = free.clone().nth(earlier).or(free.next_back()).unwrap_or("repetição");
    let header = [
        Word::For.spelling(),
        counter,
        line.arrow,
        "1",
        Word::To.spelling(),
        times,
        Word::Do.spelling(),
    ];
    let fix = Edit::replace(line.span(0).to(line.span(end)), header.join(" "));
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
