//! Text to tokens. It never fails: what makes no sense becomes a token that no grammar rule accepts.

use logos::{Lexer, Logos};

use super::token::{Kind, Token, Word};
use crate::source::Span;

pub(super) const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

/// Every token of `text` in `within`, comments included.
pub(crate) fn tokenize(text: &str, within: Span) -> Vec<Token> {
    let tokens = Kind::lexer(within.of(text)).spanned();
    tokens
        .map(|(kind, range)| {
            let span = within.part(range);
            let kind = match kind {
                Ok(Kind::Name) => Word::spelt(span.of(text)).map_or(Kind::Name, Kind::Word),
                Ok(kind) => kind,
                Err(()) => Kind::Unknown,
            };
            (kind, span)
        })
        .collect()
}

/// What is between a text's quotes.
pub(crate) fn unquoted(literal: &str) -> &str {
    let mut inside = literal.chars();
    inside.next();
    inside.next_back();
    inside.as_str()
}

/// The quote that ends a text that starts with `opener`.
pub(super) fn closer_of(opener: char) -> char {
    match opener {
        '‘' => '’',
        '“' => '”',
        same => same,
    }
}

/// A text ends at its own closer. Only when the line has none does another quote close it.
pub(super) fn text(lexer: &mut Lexer<'_, Kind>) -> Kind {
    let closer = closer_of(lexer.slice().chars().next().unwrap_or('\''));
    let rest = lexer.remainder();
    // A line of many texts that lack their own closer would take quadratic time, so the far look is bounded.
    let mut other_quote = None;
    for (at, c) in rest.char_indices() {
        if c == closer {
            lexer.bump(at + c.len_utf8());
            return Kind::Text;
        }
        if matches!(c, '\r' | '\n')
            || other_quote.is_some_and(|end| !closer.is_ascii() && at > end + 2_000)
        {
            break;
        }
        if other_quote.is_none() && QUOTES.contains(&c) {
            other_quote = Some(at + c.len_utf8());
        }
    }
    lexer.bump(other_quote.or_else(|| rest.find(['\r', '\n'])).unwrap_or(rest.len()));
    if other_quote.is_some() { Kind::Text } else { Kind::UnclosedText }
}

pub(super) fn brace_comment(lexer: &mut Lexer<'_, Kind>) -> Kind {
    comment_until(lexer, "}")
}

pub(super) fn block_comment(lexer: &mut Lexer<'_, Kind>) -> Kind {
    comment_until(lexer, "*/")
}

fn comment_until(lexer: &mut Lexer<'_, Kind>, closer: &str) -> Kind {
    let end = lexer.remainder().find(closer);
    lexer.bump(end.map_or(lexer.remainder().len(), |at| at + closer.len()));
    if end.is_some() { Kind::Comment } else { Kind::UnclosedComment }
}
