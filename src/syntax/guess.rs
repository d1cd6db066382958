//! What a line with a syntax error most likely opens or closes, so that the blocks around it still match.
//!
//! Its first word tells, or else its last: `sse x > 0 então` is still a `se`.

use super::ast::{
    CountingSyntax, ExprForm, ExprSyntax, Name, ParameterSyntax, SignatureSyntax, StatementForm,
};
use super::expression::name_at;
use super::grammar::{block_named, is_joined_closer};
use super::line::{BlockKind, LineKind};
use super::token::{Kind, Token, Word};
use crate::diagnostic::resembles;
use crate::source::Span;

/// Everything in the result is placed at `span`, as `text` may be a corrected copy of the line.
pub(super) fn broken_line(text: &str, tokens: &[Token], span: Span) -> LineKind {
    let words = tokens.iter().filter(|token| token.0.is_word());
    let names = words.map(|token| Name { span, ..name_at(text, token.1) }).collect();
    let line = LineGuesser { tokens, names, span };
    let is_assignment = line.kind(1) == Some(Kind::Arrow) && !line.has(Word::To);
    let kind = line.by_first_word().or_else(|| line.by_misspelt_word());
    if !is_assignment && let Some(kind) = kind.or_else(|| line.by_last_word()) {
        return kind;
    }
    LineKind::Simple(StatementForm::Broken(line.names))
}

struct LineGuesser<'t> {
    tokens: &'t [Token],
    /// Every word on the line, keywords included.
    names: Vec<Name>,
    span: Span,
}

impl LineGuesser<'_> {
    fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.0)
    }

    fn has(&self, word: Word) -> bool {
        self.tokens.iter().any(|token| token.0 == Kind::Word(word))
    }

    fn by_first_word(&self) -> Option<LineKind> {
        let first @ Kind::Word(word) = self.kind(0)? else { return None };
        Some(match word {
            Word::If => LineKind::If(self.hole()),
            Word::Else if self.tokens.len() > 2 => LineKind::ElseIf(self.hole()),
            Word::Else => LineKind::Else,
            Word::While => LineKind::While(self.hole()),
            Word::For => self.counting(),
            Word::Repeat => LineKind::Repeat,
            Word::To => LineKind::Until(self.hole()),
            Word::Next => LineKind::End(Some(BlockKind::For), None),
            Word::End => LineKind::End(self.kind(1).and_then(block_named), None),
            _ if is_joined_closer(first) => LineKind::End(block_named(first), None),
            Word::Begin => LineKind::Begin,
            Word::Program => LineKind::Program(None),
            Word::Variables if self.has(Word::Public) => {
                LineKind::Publics(as_parameters(&self.names))
            }
            Word::Function | Word::Procedure => self.header(word),
            _ => return None,
        })
    }

    /// `fnção dobro(n)`.
    fn by_misspelt_word(&self) -> Option<LineKind> {
        let start = [0, 1, 2].map(|at| self.kind(at));
        let is_meant = |word: &Word| resembles(&self.names[0].written, word.spelling());
        if start != [Kind::Name, Kind::Name, Kind::OpenParen].map(Some) {
            return None;
        }
        [Word::Function, Word::Procedure].into_iter().find(is_meant).map(|word| self.header(word))
    }

    fn header(&self, keyword: Word) -> LineKind {
        LineKind::Header(SignatureSyntax {
            name: self.second_name(),
            is_function: keyword == Word::Function,
            inputs: as_parameters(&self.names[1..]),
            outputs: Vec::new(),
            is_broken: true,
        })
    }

    fn by_last_word(&self) -> Option<LineKind> {
        match self.tokens.last()?.0 {
            Kind::Word(Word::Then) => Some(LineKind::If(self.hole())),
            Kind::Word(Word::Do) if self.has(Word::To) => Some(self.counting()),
            Kind::Word(Word::Do) => Some(LineKind::While(self.hole())),
            _ => None,
        }
    }

    fn hole(&self) -> ExprSyntax {
        ExprSyntax { kind: ExprForm::Broken, span: self.span }
    }

    /// The name after the keyword. It is empty if there is none.
    fn second_name(&self) -> Name {
        let nameless = || Name { key: String::new(), written: String::new(), span: self.span };
        self.names.get(1).cloned().unwrap_or_else(nameless)
    }

    fn counting(&self) -> LineKind {
        let (counter, start, end) = (self.second_name(), self.hole(), self.hole());
        LineKind::For(Box::new(CountingSyntax { counter, start, end, step: None }))
    }
}

pub(super) fn as_parameters(names: &[Name]) -> Vec<ParameterSyntax> {
    names.iter().map(|name| ParameterSyntax { name: name.clone(), is_vector: false }).collect()
}
