//! One line, read without the rest of its file.

use super::grammar::{Grammar, LineContext};
use super::guess::broken_line;
use super::lexer::tokenize;
use super::line::LineKind;
use super::lines::{after_target, logical_lines, net_depth, past_limits};
use super::token::{Kind, Token};
use crate::source::Span;

/// What the grammar makes of a line.
pub(crate) struct Glance {
    /// Without the comments.
    pub tokens: Vec<Token>,
    /// The comment that ends the line, closed or not.
    pub comment: Option<Token>,
    /// For a line that doesn't parse, this is the best guess.
    pub kind: LineKind,
    pub parses: bool,
}

impl Glance {
    pub fn at(text: &str) -> Self {
        let mut all = tokenize(text, Span::covering(text));
        let comment = all.pop_if(|last| matches!(last.0, Kind::Comment | Kind::UnclosedComment));
        let tokens = logical_lines(text, &all).into_iter().next().unwrap_or_default();
        let (kind, parses) = if tokens.is_empty() || past_limits(&tokens).is_some() {
            (broken_line(text, &tokens, Span::default()), false)
        } else {
            let reading = Grammar::new(text).read(&tokens, LineContext::Statements);
            (reading.kind, reading.stop.is_none())
        };
        Self { tokens, comment, kind, parses }
    }

    /// In `name[…] ← value` or `para name ← value`, the token that stands where the arrow does.
    pub fn after_target(&self) -> Option<Token> {
        after_target(&self.tokens).map(|at| self.tokens[at])
    }

    /// How many more brackets it opens than it closes.
    pub fn open_brackets(&self) -> isize {
        net_depth(&self.tokens)
    }
}

/// What one line opens or closes.
pub(crate) fn line_alone(text: &str) -> LineKind {
    Glance::at(text).kind
}
