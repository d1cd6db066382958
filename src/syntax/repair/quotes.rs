//! Guesses about quotes.

use super::Scene;
use crate::diagnostic::{Finding, Problem};
use crate::source::Edit;
use crate::syntax::lexer::QUOTES;
use crate::syntax::lines::after_target;
use crate::syntax::token::Kind;

pub(super) fn are_unbalanced(scene: &Scene) -> bool {
    scene.tokens.iter().any(|token| token.0 == Kind::UnclosedText)
}

/// Tries the missing quote wherever a text could end or begin.
pub(super) fn unbalanced(scene: &Scene) -> Vec<Finding> {
    let start = scene.line().start();
    let line = scene.line().of(scene.text).trim_end();
    let quotes: Vec<(usize, char)> =
        line.char_indices().filter(|(_, c)| QUOTES.contains(c)).collect();
    let quote_span = |&(at, quote): &(usize, char)| scene.line().part(at..at + quote.len_utf8());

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
                .fixed_by([Edit::replace(scene.line().part(at..at), closer)]),
        )
    };
    let open_at = |at: usize| {
        let closer = quotes.iter().find(|quote| quote.0 >= at)?;
        let fix = Edit::replace(scene.line().part(at..at), closer.1);
        Some(
            Problem::UnopenedText
                .error(scene.line().part(at..at).to(quote_span(closer)))
                .fixed_by([fix]),
        )
    };
    let places = |pattern: &'static str| line.match_indices(pattern).map(|(at, _)| at);

    let labels = places(",").filter(|&at| line[..at].ends_with([' ', ':', '=']));
    let ends = [" então", " entao", " faça", " faca"]
        .into_iter()
        .flat_map(places)
        .chain(places(")").filter(|_| line.contains('(')));
    let closers = labels.chain(ends).chain([line.len()]).chain(places(",")).filter_map(close_at);
    let may_precede_text = |at: &usize| {
        *at == 0
            || scene.kind(*at).is_some_and(|kind| {
                kind.opens() || kind.is_operator() || matches!(kind, Kind::Comma | Kind::Arrow)
            })
    };
    let openers = (0..scene.tokens.len())
        .filter(may_precede_text)
        .filter_map(|at| open_at(scene.span(at + 1).start() - start));

    let apostrophe = (0..scene.tokens.len()).find(|&at| {
        scene.kind(at) == Some(Kind::Text)
            && scene.touches_next(at)
            && scene.kind(at + 1).is_some_and(Kind::is_word)
            && scene.written(at).trim_end_matches('\'').ends_with(char::is_alphabetic)
    });
    let requoted = apostrophe.zip(quotes.first().zip(quotes.last())).map(|(at, (first, last))| {
        let fix = [first, last].map(|quote| Edit::replace(quote_span(quote), '"'));
        Problem::QuoteInsideText.error(scene.span(at)).fixed_by(fix)
    });
    requoted.into_iter().chain(closers).chain(openers).collect()
}

/// Prose where a text should be.
pub(super) fn missing(scene: &Scene) -> Vec<Finding> {
    let line = scene.line().of(scene.text);
    if scene.written(scene.previous()) == "''" && line.matches("''").count() == 2 {
        let problem = Problem::WrongSymbol { written: "''".into(), meant: "\"" };
        return vec![
            problem
                .error(scene.span(scene.previous()))
                .fixed_by([Edit::replace(scene.line(), line.replace("''", "\""))]),
        ];
    }
    let first_item = match after_target(scene.tokens) {
        _ if scene.prints() => 1,
        Some(at) if scene.kind(at) == Some(Kind::Arrow) => at + 1,
        _ => return Vec::new(),
    };
    let wrapped = scene.kind(first_item) == Some(Kind::OpenParen)
        && scene.tokens.last().is_some_and(|last| last.0.closes());
    let (first_item, end) =
        (first_item + usize::from(wrapped), scene.tokens.len() - usize::from(wrapped));

    // The prose is the run of items, around the stop, that aren't texts or the program's own values.
    let mut items = Vec::new();
    let mut start = first_item;
    for at in first_item..=end {
        if at == end || scene.kind(at) == Some(Kind::Comma) {
            items.push(start..at);
            start = at + 1;
        }
    }
    let is_prose = |item: &std::ops::Range<usize>| {
        let is_word = |at: usize| scene.kind(at).is_some_and(Kind::is_word);
        let is_label = item.len() > 1
            && is_word(item.start)
            && matches!(scene.written(item.end - 1), ":" | "=" | "?" | "!");
        let is_foreign = |at: usize| {
            scene.is_unknown_word(at)
                && !scene.kind(at + 1).is_some_and(Kind::opens)
                && !(at > 0
                    && scene.touches_next(at - 1)
                    && scene.kind(at - 1).is_some_and(Kind::is_number))
        };
        let is_decoration = item.len() > 2
            && item.clone().all(|at| scene.kind(at).is_some_and(|kind| kind.is_operator()));
        (is_decoration || (is_word(item.start) && (is_label || item.clone().any(is_foreign))))
            && item.clone().all(|at| !matches!(scene.kind(at), Some(Kind::Text | Kind::Arrow)))
    };
    let Some(broken) =
        items.iter().position(|item| scene.stop <= item.end).filter(|&at| is_prose(&items[at]))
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
        .any(|at| scene.kind(at).is_some_and(|kind| kind.is_operator() && !kind.is_word()));
    if has_operator && !scene.prints() {
        return Vec::new();
    }
    let prose = scene.span(first.start).to(scene.span(last.end - 1));
    vec![
        Problem::TextWithoutQuotes
            .error(prose)
            .fixed_by([Edit::before(prose, "'"), Edit::after(prose, "'")]),
    ]
}
