//! What the editor needs to know about the text: its words, its indentation and its problems.

use serde_json::{Value as Json, json};

use crate::builtins::Builtin;
use crate::diagnostic::{Diagnostic, lesson, most_important};
use crate::source::Span;
use crate::syntax::lexer::tokenize;
use crate::syntax::line::LineKind;
use crate::syntax::line_alone;
use crate::syntax::token::{Kind, Word};

/// Turns our byte offsets into JavaScript's.
pub(super) struct Utf16(Vec<u32>);

impl Utf16 {
    pub fn of(text: &str) -> Self {
        let mut offsets = Vec::with_capacity(text.len() + 1);
        let end = text.chars().fold(0, |at, c| {
            offsets.extend(std::iter::repeat_n(at, c.len_utf8()));
            at + c.len_utf16() as u32
        });
        offsets.push(end);
        Self(offsets)
    }

    fn range(&self, span: Span) -> [u32; 2] {
        [span.start(), span.end()].map(|offset| self.0[offset.min(self.0.len() - 1)])
    }
}

pub(super) fn library() -> Json {
    let worth_offering = |word: &&Word| {
        !matches!(word, Word::From | Word::Write | Word::WriteLine | Word::And | Word::Or)
    };
    json!({
        "keywords": Word::ALL.iter().filter(worth_offering).map(|word| word.spelling()).collect::<Vec<_>>(),
        "builtins": Builtin::ALL.iter().map(|builtin| builtin.signature()).map(|builtin| json!({ "name": builtin.name, "form": builtin.form(), "summary": builtin.summary })).collect::<Vec<_>>(),
        "examples": crate::examples::ALL.iter().map(|example| json!({ "name": example.name, "summary": example.summary(), "text": example.text })).collect::<Vec<_>>(),
        "lessons": lesson::all().map(|lesson| json!({ "code": lesson.code, "title": lesson.title, "body": lesson.body })).collect::<Vec<_>>(),
    })
}

/// `[from, to, class]` for each token that has a class. It only lexes, as it runs on every keystroke.
pub(super) fn highlight(text: &str) -> Json {
    let (tokens, offsets) = (tokenize(text, Span::covering(text)), Utf16::of(text));
    let kind_at =
        |at: Option<usize>| at.and_then(|at| tokens.get(at)).map_or(Kind::Newline, |token| token.0);
    let mut previous_is_value = false;
    let classified = tokens.iter().enumerate().filter_map(|(at, &(kind, span))| {
        let (before, after) = (kind_at(at.checked_sub(1)), kind_at(Some(at + 1)));
        // Words that aren't reserved are keywords only where a name couldn't stand.
        let is_keyword = match kind {
            Kind::Word(word) if word.is_reserved() => true,
            Kind::Word(Word::And | Word::Div | Word::Step | Word::From) => previous_is_value,
            Kind::Word(Word::Inputs | Word::Outputs) => after == Kind::Colon,
            Kind::Word(Word::Public | Word::Program)
                if before == Kind::Word(Word::Variables) || before == Kind::Word(Word::End) =>
            {
                true
            }
            Kind::Word(_) => {
                before == Kind::Newline
                    && !matches!(after, Kind::Arrow | Kind::Equal | Kind::OpenBracket)
            }
            _ => false,
        };
        let is_literal =
            kind.is_number() || matches!(kind, Kind::Text | Kind::Word(Word::True | Word::False));
        previous_is_value = is_literal || kind.closes() || (kind.is_word() && !is_keyword);
        let class = match kind {
            _ if is_keyword => "keyword",
            Kind::Comment | Kind::UnclosedComment => "comment",
            Kind::Text | Kind::UnclosedText => "text",
            Kind::Integer | Kind::Real => "number",
            Kind::Name if after == Kind::OpenParen => "call",
            _ if kind.is_word() => "name",
            _ => return None,
        };
        let [from, to] = offsets.range(span);
        Some(json!([from, to, class]))
    });
    classified.collect()
}

/// How a line moves the indentation: its own, and that of the next.
pub(super) fn shape(line: &str) -> Json {
    let kind = line_alone(line);
    let is_top = matches!(
        kind,
        LineKind::Begin | LineKind::Header(_) | LineKind::Program(_) | LineKind::Publics(_)
    );
    let continues = matches!(kind, LineKind::Else | LineKind::ElseIf(_));
    let closes = continues || matches!(kind, LineKind::End(..) | LineKind::Until(_));
    let opens = continues
        || matches!(kind, LineKind::Begin | LineKind::Publics(_))
        || kind.opens().is_some_and(|block| !block.is_routine());
    json!({ "top": is_top, "closes": closes, "opens": opens })
}

pub(super) fn problems(diagnostics: &[Diagnostic]) -> Json {
    let offsets = diagnostics.first().map(|first| Utf16::of(first.sources.own.text()));
    most_important(diagnostics)
        .into_iter()
        .zip(offsets.iter().cycle())
        .map(|(diagnostic, offsets)| problem(diagnostic, offsets))
        .collect()
}

pub(super) fn problem(diagnostic: &Diagnostic, offsets: &Utf16) -> Json {
    let (finding, wording) = (&diagnostic.finding, diagnostic.finding.problem.wording());
    // An exercise's main block is not in the editor.
    let is_visible = diagnostic.span().is_in_own_file();
    let edit = |edit: &crate::source::Edit| json!({ "range": offsets.range(edit.span), "insert": edit.text });
    json!({
        "code": diagnostic.code(),
        "isError": finding.is_error(),
        "message": wording.message,
        "label": wording.label,
        "help": wording.help,
        "notes": finding.notes.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "line": finding.span.filter(|_| is_visible).map(|_| diagnostic.line()),
        "range": offsets.range(if is_visible { diagnostic.span() } else { Span::default() }),
        "fix": finding.fix.iter().filter(|_| is_visible).map(edit).collect::<Vec<_>>(),
    })
}
