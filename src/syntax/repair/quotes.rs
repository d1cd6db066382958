//! Guesses about quotes.

use super::FailedLine;
use crate::diagnostic::{Finding, Problem};
use crate::source::Edit;
use crate::syntax::lexer::QUOTES;
use crate::syntax::lines::after_target;
use crate::syntax::token::Kind;

pub(super) fn are_unbalanced(line: &FailedLine) -> bool {
    line.tokens.iter().any(|token| token.0 == Kind::UnclosedText)
}

/// Tries the missing quote wherever a text could end or begin.
pub(super) fn unbalanced(line: &FailedLine) -> Vec<Finding> {
    let start = line.whole().start();
    let written = line.whole().of(line.text).trim_end();
    let quotes: Vec<(usize, char)> =
        written.char_indices().filter(|(_, c)| QUOTES.contains(c)).collect();
    let quote_span = |&(at, quote): &(usize, char)| line.whole().part(at..at + quote.len_utf8());

    let close_at = |at: usize| {
        let opener = quotes.iter().rfind(|quote| quote.0 < at)?;
        let closer = match opener.1 {
            '‘' => '’',
            '“' => '”',
            same => same,
        };
        Some(
            Problem::UnclosedText
                .error(quote_span(opener))
                .fixed_by([Edit::replace(line.whole().part(at..at), closer)]),
        )
    };
    let open_at = |at: usize| {
        let closer = quotes.iter().find(|quote| quote.0 >= at)?;
        let fix = Edit::replace(line.whole().part(at..at), closer.1);
        Some(
            Problem::UnopenedText
                .error(line.whole().part(at..at).to(quote_span(closer)))
                .fixed_by([fix]),
        )
    };
    let places = |pattern: &'static str| written.match_indices(pattern).map(|(at, _)| at);

    let labels = places(",").filter(|&at| written[..at].ends_with([' ', ':', '=']));
    let ends = [" então", " entao", " faça", " faca"]
        .into_iter()
        .flat_map(places)
        .chain(places(")").filter(|_| written.contains('(')));
    let closers = labels.chain(ends).chain([written.len()]).chain(places(",")).filter_map(close_at);
    let may_precede_text = |at: &usize| {
        *at == 0
            || line.kind(*at).is_some_and(|kind| {
                kind.opens() || kind.is_operator() || matches!(kind, Kind::Comma | Kind::Arrow)
            })
    };
    let openers = (0..line.tokens.len())
        .filter(may_precede_text)
        .filter_map(|at| open_at(line.span(at + 1).start() - start));

    let apostrophe = (0..line.tokens.len()).find(|&at| {
        line.kind(at) == Some(Kind::Text)
            && line.touches_next(at)
            && line.kind(at + 1).is_some_and(Kind::is_word)
            && line.written(at).trim_end_matches('\'').ends_with(char::is_alphabetic)
    });
    let requoted = apostrophe.zip(quotes.first().zip(quotes.last())).map(|(at, (first, last))| {
        let fix = [first, last].map(|quote| Edit::replace(quote_span(quote), '"'));
        Problem::QuoteInsideText.error(line.span(at)).fixed_by(fix)
    });
    requoted.into_iter().chain(closers).chain(openers).collect()
}

/// Prose where a text should be.
pub(super) fn missing(line: &FailedLine) -> Vec<Finding> {
    let written = line.whole().of(line.text);
    if line.written(line.previous()) == "''" && written.matches("''").count() == 2 {
        let problem = Problem::WrongSymbol { written: "''".into(), meant: "\"" };
        return vec![
            problem
                .error(line.span(line.previous()))
                .fixed_by([Edit::replace(line.whole(), written.replace("''", "\""))]),
        ];
    }
    let first_item = match after_target(line.tokens) {
        _ if line.prints() => 1,
        Some(at) if line.kind(at) == Some(Kind::Arrow) => at + 1,
        _ => return Vec::new(),
    };
    let wrapped = line.kind(first_item) == Some(Kind::OpenParen)
        && line.tokens.last().is_some_and(|last| last.0.closes());
    let (first_item, end) =
        (first_item + usize::from(wrapped), line.tokens.len() - usize::from(wrapped));

    // The prose is the run of items, around the stop, that aren't texts or the program's own values.
    let mut items = Vec::new();
    let mut start = first_item;
    for at in first_item..=end {
        if at == end || line.kind(at) == Some(Kind::Comma) {
            items.push(start..at);
            start = at + 1;
        }
    }
    let is_prose = |item: &std::ops::Range<usize>| {
        let is_word = |at: usize| line.kind(at).is_some_and(Kind::is_word);
        let is_label = item.len() > 1
            && is_word(item.start)
            && matches!(line.written(item.end - 1), ":" | "=" | "?" | "!");
        let is_foreign = |at: usize| {
            line.is_unknown_word(at)
                && !line.kind(at + 1).is_some_and(Kind::opens)
                && !(at > 0
                    && line.touches_next(at - 1)
                    && line.kind(at - 1).is_some_and(Kind::is_number))
        };
        let is_decoration = item.len() > 2
            && item.clone().all(|at| line.kind(at).is_some_and(|kind| kind.is_operator()));
        (is_decoration || (is_word(item.start) && (is_label || item.clone().any(is_foreign))))
            && item.clone().all(|at| !matches!(line.kind(at), Some(Kind::Text | Kind::Arrow)))
    };
    let Some(broken) =
        items.iter().position(|item| line.stop <= item.end).filter(|&at| is_prose(&items[at]))
    else {
        return Vec::new();
    };
    let first = items[..broken]
        .iter()
        .rev()
        .take_while(|item| is_prose(item))
        .last()
        .unwrap_or(&items[broken]);
    let last =
        items[broken..].iter().take_while(|item| is_prose(item)).last().unwrap_or(&items[broken]);
    let has_operator = (first.start..last.end)
        .any(|at| line.kind(at).is_some_and(|kind| kind.is_operator() && !kind.is_word()));
    if has_operator && !line.prints() {
        return Vec::new();
    }
    let prose = line.span(first.start).to(line.span(last.end - 1));
    vec![
        Problem::TextWithoutQuotes
            .error(prose)
            .fixed_by([Edit::before(prose, "'"), Edit::after(prose, "'")]),
    ]
}
