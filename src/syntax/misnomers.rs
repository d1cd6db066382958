//! Names that can't be: `1nota`, `nota final`, `próximo`.
//!
//! Each use of one fails in its own way, and none of those messages names the cause. So once a line
//! shows what was meant as a name, every use of it is read as one, and it gets a single message.

use std::collections::HashSet;

use super::lines::{Vocabulary, logical_lines, span_of};
use super::token::{Kind, Token, Word};
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span, clip, name_key};

/// Each is looked for at every token.
const MOST_MISNOMERS: usize = 20;
const MOST_PARTS: usize = 8;

/// One such name.
struct Misnomer {
    /// The keys of its tokens.
    parts: Vec<String>,
    /// Where it first gets a value, or is declared.
    introduced: Vec<Token>,
    uses: Vec<Span>,
}

/// The tokens with each use of such a name as one name, and a finding for each. `findings` are those
/// of a plain reading, which knows best whether `nota final` is a name at all.
pub(super) fn read_as_names(
    text: &str,
    tokens: &[Token],
    findings: &[Finding],
) -> (Vec<Token>, Vec<Finding>) {
    let mut misnomers = introduced_in(text, &logical_lines(text, tokens), findings);
    let mut merged: Vec<Token> = Vec::new();
    let mut rest = tokens;
    while let Some(&first) = rest.first() {
        let used = misnomers.iter_mut().find(|name| name.is_used(text, merged.last(), rest));
        let length = used.as_ref().map_or(1, |name| name.parts.len());
        let span = span_of(&rest[..length]);
        merged.push(if used.is_some() { (Kind::Name, span) } else { first });
        used.into_iter().for_each(|name| name.uses.push(span));
        rest = &rest[length..];
    }
    let vocabulary = Vocabulary::of(text, &logical_lines(text, &merged));
    let used = misnomers.iter().filter(|name| !name.uses.is_empty());
    (merged, used.map(|name| name.finding(text, &vocabulary)).collect())
}

/// The longest first.
fn introduced_in(text: &str, lines: &[Vec<Token>], findings: &[Finding]) -> Vec<Misnomer> {
    let is_bad_name = |finding: &&Finding| matches!(finding.problem, Problem::BadName);
    let spaced: HashSet<Span> =
        findings.iter().filter(is_bad_name).filter_map(|found| found.span).collect();
    let mut misnomers: Vec<Misnomer> = Vec::new();
    for name in lines.iter().flat_map(|line| meant_as_names(line)) {
        let is_invalid = match name {
            [(Kind::Word(word), _)] => word.is_reserved(),
            [] | [_] => false,
            _ => name.len() <= MOST_PARTS && (is_one_word(name) || spaced.contains(&span_of(name))),
        };
        if is_invalid && misnomers.len() < MOST_MISNOMERS {
            let parts: Vec<String> = name.iter().map(|token| name_key(token.1.of(text))).collect();
            if misnomers.iter().all(|known| known.parts != parts) {
                misnomers.push(Misnomer { parts, introduced: name.to_vec(), uses: Vec::new() });
            }
        }
    }
    misnomers.sort_by_key(|name| std::cmp::Reverse(name.parts.len()));
    misnomers
}

/// What stands where a line gives a value to a name, or declares one.
fn meant_as_names(line: &[Token]) -> Vec<&[Token]> {
    use Kind::{
        Arrow, CloseBracket, CloseParen, Colon, ColonEquals, Comma, Equal, OpenBracket, OpenParen,
        Semicolon,
    };
    let assigns = |token: &Token| matches!(token.0, Arrow | ColonEquals | Equal | OpenBracket);
    let target =
        |from: usize| line[from..].iter().position(assigns).map(|end| &line[from..from + end]);
    match (line[0].0, line.get(1).map(|token| token.0)) {
        (Kind::Word(Word::Next), Some(Equal | OpenBracket)) | (Kind::Word(_), Some(Arrow)) => {
            vec![&line[..1]]
        }
        (Kind::Word(Word::Read | Word::Function | Word::Procedure), _) => {
            let separates = |token: &Token| {
                matches!(token.0, Comma | Colon | Semicolon | OpenParen | CloseParen)
            };
            let is_label = |token: &Token| token.0 == Kind::Word(Word::Outputs);
            let ends_name =
                |token: &Token| matches!(token.0, OpenBracket | CloseBracket) || is_label(token);
            line[1..].split(separates).filter_map(|item| item.split(ends_name).next()).collect()
        }
        (Kind::Word(Word::For), _) => Vec::from_iter(target(1)),
        (first, _) if first.starts_statement() => Vec::new(),
        _ => Vec::from_iter(target(0)),
    }
}

/// `1nota`, `nota-final`, `valorR$`. With an `=` after it, `n-1` is more likely half of a comparison.
fn is_one_word(tokens: &[Token]) -> bool {
    let is_part = |&(kind, _): &Token| {
        kind.is_word()
            || kind.is_number()
            || matches!(kind, Kind::Minus | Kind::Unknown | Kind::Percent)
    };
    let ends_in_calculation =
        matches!(tokens, [.., (Kind::Minus, _), (Kind::Integer, _)] | [.., (Kind::Minus, _)]);
    tokens.iter().all(is_part)
        && tokens.iter().any(|token| token.0.is_word())
        && tokens.windows(2).all(|pair| pair[0].1.end() == pair[1].1.start())
        && !ends_in_calculation
}

impl Misnomer {
    /// Whether `rest` starts with it.
    fn is_used(&self, text: &str, before: Option<&Token>, rest: &[Token]) -> bool {
        let is_same = |(own, other): (&Token, &Token)| own.0 == other.0;
        let is_spelt = |(part, token): (&String, &Token)| name_key(token.1.of(text)) == *part;
        let kind = |token: Option<&Token>| token.map_or(Kind::Newline, |token| token.0);
        match self.introduced[..] {
            [(keyword, _)] => {
                rest[0].0 == keyword && stands_as_name(kind(before), kind(rest.get(1)))
            }
            _ => {
                rest.len() >= self.parts.len()
                    && self.introduced.iter().zip(rest).all(is_same)
                    && self.parts.iter().zip(rest).all(is_spelt)
            }
        }
    }

    fn finding(&self, text: &str, vocabulary: &Vocabulary) -> Finding {
        let span = span_of(&self.introduced);
        let mut meant = valid_name(text, &self.introduced);
        if vocabulary.knows(&meant) {
            meant += "_2";
        }
        let problem = match self.introduced[..] {
            [_] => Problem::ReservedName { word: clip(&span.of(text).to_lowercase(), 40) },
            _ => Problem::BadName,
        };
        problem.error(span).fixed_by(self.uses.iter().map(|&used| Edit::replace(used, &meant)))
    }
}

/// Whether a keyword between these two is where a value or a variable goes.
fn stands_as_name(before: Kind, after: Kind) -> bool {
    if before == Kind::Newline {
        return matches!(after, Kind::Arrow | Kind::ColonEquals | Kind::Equal | Kind::OpenBracket);
    }
    // These may be names too, but seldom beside a keyword that is one.
    let connects = |kind: Kind| {
        use Word::{And, Div, From, Outputs, Return, Step, Write, WriteLine};
        matches!(kind, Kind::Word(And | Div | From | Outputs | Return | Step | Write | WriteLine))
    };
    let is_value = |kind: Kind| kind.is_literal() || (kind.is_name() && !connects(kind));
    !is_value(before) && !before.closes() && !is_value(after)
}

/// Its words joined by `_`, then its digits. A keyword gets a 1.
pub(super) fn valid_name(text: &str, parts: &[Token]) -> String {
    let written = |wanted: fn(Kind) -> bool| {
        parts.iter().filter(move |token| wanted(token.0)).map(|token| token.1.of(text))
    };
    let words: Vec<&str> =
        written(Kind::is_word).map(|word| word.trim_start_matches(['º', 'ª', '_'])).collect();
    let name = words.join("_") + &written(|kind| kind == Kind::Integer).collect::<String>();
    let is_keyword = Word::spelt(&name).is_some_and(Word::is_reserved);
    match name.trim_matches('_') {
        _ if is_keyword => name + "1",
        name if name.starts_with(char::is_alphabetic) => name.to_owned(),
        name => format!("n{name}"),
    }
}
