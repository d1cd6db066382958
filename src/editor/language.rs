//! What the editor needs to know about the text as it is typed: its words and its indentation.

use super::problems::Utf16Offsets;
use super::protocol::{
    BuiltinEntry, ExampleEntry, Highlight, Library, LineShape, TextRange, TokenClass,
};
use crate::builtins::Builtin;
use crate::diagnostic::lesson;
use crate::examples::{self, Example};
use crate::source::{FrontEnd, Span};
use crate::syntax::lexer::tokenize;
use crate::syntax::line::LineKind;
use crate::syntax::line_alone;
use crate::syntax::token::{Kind, Word};

/// Words too short to be worth completing.
const NOT_OFFERED: [Word; 2] = [Word::And, Word::Or];

pub(super) fn library() -> Library {
    let builtin = |builtin: &Builtin| {
        let signature = builtin.signature();
        BuiltinEntry { name: signature.name, form: signature.form(), summary: signature.summary }
    };
    let example = |example: &Example| ExampleEntry {
        name: example.name,
        summary: example.summary(),
        text: example.text,
    };
    let offered = Word::ALL.iter().filter(|word| !word.is_slip() && !NOT_OFFERED.contains(word));
    Library {
        keywords: offered.map(|word| word.spelling()).collect(),
        builtins: Builtin::ALL.iter().map(builtin).collect(),
        examples: examples::ALL.iter().map(example).collect(),
        lessons: lesson::all(FrontEnd::Page).collect(),
    }
}

/// A token and what is around it.
struct Neighbourhood {
    before: Kind,
    kind: Kind,
    after: Kind,
    /// The token before ends a value, so an operator may stand here.
    follows_value: bool,
}

/// Each token that has a class. It only lexes, as it runs on every keystroke.
pub(super) fn highlight(text: &str) -> Vec<Highlight> {
    let tokens = tokenize(text, Span::covering(text));
    let offsets = Utf16Offsets::of(text);
    let mut highlights = Vec::new();
    let (mut before, mut follows_value) = (Kind::Newline, false);
    for (at, &(kind, span)) in tokens.iter().enumerate() {
        let after = tokens.get(at + 1).map_or(Kind::Newline, |&(next, _)| next);
        let token = Neighbourhood { before, kind, after, follows_value };
        if let Some(class) = token.class() {
            let TextRange(from, to) = offsets.range(span);
            highlights.push(Highlight(from, to, class));
        }
        follows_value =
            kind.is_literal() || kind.closes() || (kind.is_word() && !token.is_keyword());
        before = kind;
    }
    highlights
}

impl Neighbourhood {
    /// Words that aren't reserved are keywords only where a name couldn't stand.
    fn is_keyword(&self) -> bool {
        let Kind::Word(word) = self.kind else { return false };
        match word {
            _ if word.is_reserved() => true,
            Word::And | Word::Div | Word::Step | Word::From => self.follows_value,
            Word::Inputs | Word::Outputs => self.after == Kind::Colon,
            Word::Public | Word::Program
                if matches!(self.before, Kind::Word(Word::Variables | Word::End)) =>
            {
                true
            }
            _ => {
                self.before == Kind::Newline
                    && !matches!(self.after, Kind::Arrow | Kind::Equal | Kind::OpenBracket)
            }
        }
    }

    fn class(&self) -> Option<TokenClass> {
        Some(match self.kind {
            _ if self.is_keyword() => TokenClass::Keyword,
            Kind::Comment | Kind::UnclosedComment => TokenClass::Comment,
            Kind::Text | Kind::UnclosedText => TokenClass::Text,
            Kind::Integer | Kind::Real => TokenClass::Number,
            Kind::Name if self.after == Kind::OpenParen => TokenClass::Call,
            Kind::Name | Kind::Word(_) => TokenClass::Name,
            _ => return None,
        })
    }
}

pub(super) fn shape(line: &str) -> LineShape {
    let unmoved = LineShape { top: false, closes: false, opens: false };
    match line_alone(line) {
        LineKind::Begin | LineKind::Publics(_) => LineShape { top: true, opens: true, ..unmoved },
        LineKind::Header(_) | LineKind::Program(_) => LineShape { top: true, ..unmoved },
        LineKind::Else | LineKind::ElseIf(_) => LineShape { closes: true, opens: true, ..unmoved },
        LineKind::End(..) | LineKind::Until(_) => LineShape { closes: true, ..unmoved },
        other => LineShape { opens: other.opens().is_some(), ..unmoved },
    }
}
