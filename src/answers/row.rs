//! A line of a hand-in, with what has been found out about it.

use super::heading::Label;
use crate::document::Line;
use crate::source::clip;
use crate::syntax::Glance;
use crate::syntax::line::LineKind;
use crate::syntax::token::{Kind, Word};

pub(super) struct Row {
    pub line: Line,
    /// Among the document's lines, from 1.
    pub number: usize,
    pub glance: Glance,
    pub shape: Shape,
    /// The question that it would start, were it outside any program.
    pub heading: Option<Label>,
    /// It is a statement's text.
    pub is_given: bool,
    /// Its words are all names that the code uses, as in a call or a list of public variables.
    pub has_only_code_names: bool,
    /// It may be code, and yet may be the rest of the comment above it.
    pub may_be_comment: bool,
    /// What was done to it, for the reports.
    pub notes: Vec<String>,
    /// One of those was a guess.
    pub is_guessed: bool,
    /// A text in it was wrapped, and may have lost or gained a space.
    pub has_wrapped_text: bool,
}

/// What a line is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Blank,
    Comment,
    /// What a page added: a header, a footer, a number, or a line for the end of a comment.
    Furniture,
    Prose,
    /// Code if it is among code: `total = 10` may also be what a run printed.
    Faint,
    /// Code with a mistake.
    Broken,
    Code,
    /// The rest of the statement above.
    Continuation,
}

/// What a line does to the blocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Nesting {
    None,
    Open,
    Else,
    Close,
    /// `função` or `procedimento`.
    Header,
    Program,
    Begin,
    Publics,
}

impl Row {
    /// Its shape is the one that it has by itself.
    pub fn new(line: Line, number: usize) -> Self {
        let glance = Glance::at(&line.text);
        let shape = super::shape::alone(&line.text, &glance);
        Self {
            line,
            number,
            glance,
            shape,
            heading: None,
            is_given: false,
            has_only_code_names: false,
            may_be_comment: false,
            notes: Vec::new(),
            is_guessed: false,
            has_wrapped_text: false,
        }
    }

    pub fn text(&self) -> &str {
        &self.line.text
    }

    /// For a note.
    pub fn quoted(&self) -> String {
        format!("«{}»", clip(self.text().trim(), 50))
    }

    pub fn rewrite(&mut self, text: String) {
        self.glance = Glance::at(&text);
        self.shape = super::shape::alone(&text, &self.glance);
        self.line.text = text;
    }

    pub fn is_mended(&self) -> bool {
        !self.notes.is_empty()
    }

    pub fn indent(&self) -> usize {
        self.text().len() - self.text().trim_start().len()
    }

    /// Whether it is code wherever it stands.
    pub fn is_solid(&self) -> bool {
        matches!(self.shape, Shape::Code | Shape::Broken)
    }

    pub fn is_code(&self) -> bool {
        self.is_solid() || matches!(self.shape, Shape::Faint | Shape::Continuation)
    }

    /// Whether it is neither code nor text.
    pub fn is_filler(&self) -> bool {
        matches!(self.shape, Shape::Blank | Shape::Comment | Shape::Furniture)
    }

    pub fn has(&self, is_wanted: impl Fn(Kind) -> bool) -> bool {
        self.glance.tokens.iter().any(|token| is_wanted(token.0))
    }

    pub fn is_capitalised(&self) -> bool {
        self.text().trim_start().starts_with(char::is_uppercase)
    }

    /// Whether it has what no sentence does.
    pub fn has_signs_of_code(&self) -> bool {
        let assigns =
            matches!(self.glance.after_target(), Some((Kind::Arrow | Kind::ColonEquals, _)));
        let has_operand = matches!(
            self.glance.tokens[..],
            [_, (Kind::Text | Kind::UnclosedText | Kind::OpenParen, _), ..]
                | [_, _, (Kind::OpenParen | Kind::OpenBracket, _), ..]
        );
        assigns
            || has_operand
            || matches!(self.glance.tokens.last(), Some((Kind::Word(Word::Then | Word::Do), _)))
    }

    pub fn prints(&self) -> bool {
        self.is_code() && self.has(Kind::prints)
    }

    pub fn reads(&self) -> bool {
        self.is_code() && self.has(|kind| kind == Kind::Word(Word::Read))
    }

    pub fn nesting(&self) -> Nesting {
        let is_trusted = self.is_solid() || (self.shape == Shape::Faint && self.glance.parses);
        match &self.glance.kind {
            LineKind::End(..) if self.shape == Shape::Faint => Nesting::Close,
            _ if !is_trusted => Nesting::None,
            LineKind::Header(_) => Nesting::Header,
            LineKind::Program(_) => Nesting::Program,
            LineKind::Begin => Nesting::Begin,
            LineKind::Publics(_) => Nesting::Publics,
            kind if kind.is_else() => Nesting::Else,
            kind if kind.is_closer() => Nesting::Close,
            kind if kind.opens().is_some() => Nesting::Open,
            _ => Nesting::None,
        }
    }
}

impl Nesting {
    /// Whether a line starts a subprogram, a main block or the public variables, given the code above it.
    pub fn starts_unit(self, above: Self) -> bool {
        match self {
            Self::Header | Self::Program | Self::Publics => true,
            Self::Begin => !matches!(above, Self::Header | Self::Program | Self::Open | Self::Else),
            _ => false,
        }
    }

    /// How many blocks are open after the line.
    pub fn depth_after(self, above: Self, depth: usize) -> usize {
        match self {
            Self::Publics => 0,
            _ if self.starts_unit(above) => 1,
            Self::Open => depth + 1,
            Self::Close => depth.saturating_sub(1),
            _ => depth,
        }
    }
}
