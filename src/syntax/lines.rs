//! Groups tokens into logical lines, and settles what only a whole line can tell.

use std::collections::HashSet;

use super::token::{Kind, Token, Word};
use crate::diagnostic::phrases::Nestable;
use crate::diagnostic::{Finding, Problem};
use crate::limits::{NESTING, OPERATORS};
use crate::source::{Span, name_key};

/// The statements' tokens, with no comments and no empty lines. A line break that is not allowed
/// inside brackets stays in its line as a token, where the grammar rejects it.
pub(super) fn logical_lines(text: &str, tokens: &[Token]) -> Vec<Vec<Token>> {
    let code: Vec<Token> =
        tokens.iter().copied().filter(|token| token.0 != Kind::Comment).collect();
    let mut lines: Vec<Vec<Token>> = Vec::new();
    // How many brackets the last line has left open.
    let mut depth = 0;
    for physical in code.split(|token| token.0 == Kind::Newline).filter(|line| !line.is_empty()) {
        if let Some(line) = lines.last_mut()
            && let Some(line_break) = line_break_before(text, line, depth, physical)
        {
            if line_break == LineBreak::Forbidden {
                line.push((Kind::Newline, span_of(line).end_point()));
            }
            line.extend(physical);
        } else {
            depth = 0;
            lines.push(physical.to_vec());
        }
        depth += net_depth(physical);
    }
    lines.into_iter().map(|line| split_arrows(text, line)).collect()
}

/// A line break in the middle of a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineBreak {
    Allowed,
    Forbidden,
}

/// Nothing if `next` starts a statement of its own. `line` has `depth` brackets open.
fn line_break_before(
    text: &str,
    line: &[Token],
    depth: isize,
    next: &[Token],
) -> Option<LineBreak> {
    if starts_statement(text, next) {
        return None;
    }
    let (last, first) = (line.last()?.0, next[0].0);
    if depth <= 0 {
        return if spills_over(text, line, last, next) { Some(LineBreak::Forbidden) } else { None };
    }
    if last.opens() || last == Kind::Comma || last.is_operator() || first.closes() {
        return Some(LineBreak::Allowed);
    }
    let is_still_in_brackets = net_depth(next) < 0 || next.last()?.0 == Kind::Comma;
    if !is_still_in_brackets {
        None
    } else if first == Kind::Word(Word::Outputs) || last == Kind::Colon {
        // A header's `saídas:` reads well on a line of its own.
        Some(LineBreak::Allowed)
    } else {
        Some(LineBreak::Forbidden)
    }
}

/// Whether `next` is plainly the rest of `line`, although no bracket allows the break.
fn spills_over(text: &str, line: &[Token], last: Kind, next: &[Token]) -> bool {
    let is_list = last == Kind::Comma && line[0].0.starts_statement();
    (is_list || (last.is_operator() && !last.is_name()))
        && indent_before(text, next[0].1) > indent_before(text, line[0].1)
}

/// The width of the white space just before `span`.
pub(super) fn indent_before(text: &str, span: Span) -> usize {
    let blanks = text[..span.start()]
        .chars()
        .rev()
        .take_while(|&c| c.is_whitespace() && !matches!(c, '\r' | '\n'));
    blanks.take(4 * NESTING).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

pub(super) fn span_of(line: &[Token]) -> Span {
    match (line.first(), line.last()) {
        (Some(first), Some(last)) => first.1.to(last.1),
        _ => Span::default(),
    }
}

/// How many more brackets these tokens open than they close.
pub(super) fn net_depth(tokens: &[Token]) -> isize {
    tokens.iter().map(|(kind, _)| isize::from(kind.opens()) - isize::from(kind.closes())).sum()
}

/// Whether these tokens can only be the start of a statement.
pub(super) fn starts_statement(text: &str, line: &[Token]) -> bool {
    let is_plain_arrow =
        |&(kind, span): &Token| kind == Kind::Arrow && !could_be_less_minus(text, span);
    line[0].0.starts_statement()
        || line.iter().any(is_plain_arrow)
        || matches!(
            line,
            [(Kind::Word(Word::End), _), (Kind::Word(Word::If | Word::While | Word::For), _)]
        )
}

/// In `name[…]* ← value`, the position of the `←` (or of whatever stands there).
pub(super) fn after_target(line: &[Token]) -> Option<usize> {
    let start = usize::from(line.first()?.0 == Kind::Word(Word::For));
    line.get(start).filter(|token| token.0.is_name())?;
    let mut depth = 0;
    for at in start + 1..line.len() {
        if depth == 0 && line[at].0 != Kind::OpenBracket {
            return Some(at);
        }
        depth += net_depth(&line[at..=at]);
    }
    None
}

fn could_be_less_minus(text: &str, arrow: Span) -> bool {
    arrow.of(text).starts_with('<') && !text[arrow.end()..].starts_with(char::is_whitespace)
}

/// Inside an expression, `x<-1` is `x < -1`.
fn split_arrows(text: &str, line: Vec<Token>) -> Vec<Token> {
    let assignment = after_target(&line);
    let mut split = Vec::with_capacity(line.len());
    for (at, (kind, span)) in line.into_iter().enumerate() {
        if kind == Kind::Arrow && Some(at) != assignment && could_be_less_minus(text, span) {
            split.extend([(Kind::Less, span.part(0..1)), (Kind::Minus, span.part(1..span.len()))]);
        } else {
            split.push((kind, span));
        }
    }
    split
}

/// The keys of the names that a program introduces, found without parsing it.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub subprograms: HashSet<String>,
    pub variables: HashSet<String>,
}

impl Vocabulary {
    pub fn of(text: &str, lines: &[Vec<Token>]) -> Self {
        let mut vocabulary = Self::default();
        let key = |token: &Token| name_key(token.1.of(text));
        let statements =
            lines.iter().flat_map(|line| line.split(|token| token.0 == Kind::Semicolon));
        for line in statements.filter(|statement| !statement.is_empty()) {
            let assigned = match (line[0].0, after_target(line)) {
                (Kind::Word(Word::Function | Word::Procedure), _) => {
                    vocabulary.subprograms.extend(line.get(1).map(key));
                    line.get(2..).unwrap_or_default()
                }
                (Kind::Word(Word::Read), _) => &line[1..],
                // A keyword used as a variable is a mistake, but a consistent one.
                (Kind::Word(_), _) if line.get(1).is_some_and(|next| next.0 == Kind::Arrow) => {
                    vocabulary.variables.insert(key(&line[0]));
                    &[]
                }
                (_, Some(at))
                    if matches!(line[at].0, Kind::Arrow | Kind::Equal | Kind::ColonEquals) =>
                {
                    &line[..at]
                }
                _ => &[],
            };
            vocabulary.variables.extend(assigned.iter().filter(|token| token.0.is_name()).map(key));
        }
        vocabulary
    }

    pub fn knows(&self, word: &str) -> bool {
        let key = name_key(word);
        self.variables.contains(&key) || self.subprograms.contains(&key)
    }
}

/// A subprogram that the program declares wins over any of our words at the start of a line.
pub(super) fn prefer_declared(text: &str, line: &mut [Token], declared: &HashSet<String>) {
    let is_call = matches!(line, [_] | [_, (Kind::OpenParen | Kind::Semicolon, _), ..]);
    if let [(kind @ Kind::Word(_), span), ..] = line
        && is_call
        && kind.is_name()
        && !matches!(kind, Kind::Word(Word::Begin | Word::End))
        && declared.contains(&name_key(span.of(text)))
    {
        *kind = Kind::Name;
    }
}

/// Refuses a line that would make a tree too deep to walk.
pub(super) fn past_limits(line: &[Token]) -> Option<Finding> {
    /// Operators in the item being read, and in the largest earlier item, of one bracket's list.
    #[derive(Default)]
    struct Tally {
        current: usize,
        largest: usize,
    }
    let mut tally = Tally::default();
    let mut outer = Vec::new();
    for &(kind, span) in line {
        if kind.opens() {
            outer.push(std::mem::take(&mut tally));
        } else if kind.closes() {
            let inside = tally.current.max(tally.largest);
            tally = outer.pop().unwrap_or_default();
            tally.current += inside + usize::from(kind == Kind::CloseBracket);
        } else if kind == Kind::Comma {
            tally = Tally { current: 0, largest: tally.current.max(tally.largest) };
        } else if kind.is_operator() {
            tally.current += 1;
        }
        if outer.len() > NESTING {
            return Some(Problem::NestedTooDeeply { what: Nestable::Brackets }.error(span));
        }
        if tally.current + outer.iter().map(|open: &Tally| open.current).sum::<usize>() > OPERATORS
        {
            return Some(Problem::TooManyOperators.error(span));
        }
    }
    None
}
