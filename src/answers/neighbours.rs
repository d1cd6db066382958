//! Corrects each row's shape by the rows around it, and finds the headings.

use std::collections::HashSet;

use super::row::{Nesting, Row, Shape};
use super::shape::SENTENCE_WORDS;
use super::{Label, Statements, heading, remarks, wording};
use crate::document::{Place, Wrap};
use crate::source::{fold, name_key};
use crate::syntax::ast::{Name, SignatureSyntax, StatementForm};
use crate::syntax::line::LineKind;
use crate::syntax::token::{Kind, Word};

/// How far the end of a `{ … }` comment is looked for.
const LONGEST_COMMENT: usize = 200;

pub(super) fn settle(rows: &mut [Row], statements: &Statements) {
    mark_long_comments(rows);
    mark_bare_headers(rows);
    let mut declared: HashSet<String> = statements.subprograms().iter().cloned().collect();
    for row in rows.iter().filter(|row| row.is_solid()) {
        if let LineKind::Header(signature) = &row.glance.kind {
            declared.insert(signature.name.key.clone());
        }
    }
    let mut open = OpenStatement::default();
    for at in 0..rows.len() {
        let (above, row) = (&rows[..at], &rows[at]);
        if !row.is_filler() {
            let calls_declared = row.glance.parses
                && declared.contains(&name_key(row.glance.tokens[0].1.of(row.text())))
                && matches!(row.glance.kind, LineKind::Simple(StatementForm::Call(_)));
            rows[at].shape = if open.goes_on_in(row) {
                Shape::Continuation
            } else if calls_declared {
                Shape::Code
            } else if is_in_paragraph(row, above) {
                Shape::Prose
            } else {
                row.shape
            };
        }
        let row = &mut rows[at];
        if row.may_be_comment && row.shape == Shape::Prose {
            row.notes.push(format!("{} foi lido como o resto do comentário acima", row.quoted()));
            (row.shape, row.may_be_comment) = (Shape::Furniture, false);
        }
        open.pass(row);
    }
    mark_headings(rows, statements);
    remarks::demote(rows);
}

/// The lines of a `{ … }` or `/* … */` comment after its first.
fn mark_long_comments(rows: &mut [Row]) {
    let mut at = 0;
    while let Some(row) = rows.get(at) {
        at += 1;
        let Some((Kind::UnclosedComment, span)) = row.glance.comment else { continue };
        let (opener, closer) =
            if span.of(row.text()).starts_with('{') { ("{", "}") } else { ("/*", "*/") };
        let shape = match row.shape {
            Shape::Comment => Shape::Comment,
            Shape::Prose if !row.has_only_code_names => continue,
            Shape::Furniture => continue,
            _ => Shape::Continuation,
        };
        let mut later = rows[at..].iter().take(LONGEST_COMMENT);
        let end = later.position(|row| row.text().contains(closer) || row.text().contains(opener));
        let Some(end) = end.filter(|end| !rows[at + end].text().contains(opener)) else {
            // A comment that is never closed is the program's mistake.
            rows[at - 1].shape = Shape::Broken;
            continue;
        };
        for row in rows[at..=at + end].iter_mut().filter(|row| row.shape != Shape::Furniture) {
            let has_code_after =
                row.text().split_once(closer).is_some_and(|(_, code)| !code.trim().is_empty());
            row.shape = if has_code_after { Shape::Continuation } else { shape };
        }
        at += end + 1;
    }
}

/// A statement that the next line may go on with.
#[derive(Default)]
struct OpenStatement {
    brackets: isize,
    /// It ends in a comma or an operator.
    is_hanging: bool,
    lists_publics: bool,
}

impl OpenStatement {
    fn goes_on_in(&self, row: &Row) -> bool {
        let is_own_statement = row.shape == Shape::Code || row.has(|kind| kind == Kind::Arrow);
        let kinds: Vec<Kind> = row.glance.tokens.iter().map(|token| token.0).collect();
        let is_name = |item: &[Kind]| {
            matches!(item, [] | [_] | [_, Kind::OpenBracket, ..])
                && item.first().is_none_or(|first| first.is_name())
        };
        let is_names =
            row.has_only_code_names || kinds.split(|&kind| kind == Kind::Comma).all(is_name);
        row.shape == Shape::Continuation
            || !is_own_statement
                && heading::of_line(row.text()).is_none_or(|label| !label.is_explicit)
                && (self.is_hanging
                    || (self.brackets > 0 && row.glance.open_brackets() < 0)
                    || (self.lists_publics && is_names))
    }

    fn pass(&mut self, row: &Row) {
        let last = row.glance.tokens.last().map(|last| last.0);
        let is_hanging = last.is_some_and(|last| {
            last == Kind::Comma || last.opens() || (last.is_operator() && !last.is_word())
        });
        *self = match row.shape {
            Shape::Comment | Shape::Furniture => return,
            Shape::Blank => Self { lists_publics: self.lists_publics, ..Self::default() },
            Shape::Prose => Self::default(),
            Shape::Continuation => {
                Self { brackets: self.brackets + row.glance.open_brackets(), is_hanging, ..*self }
            }
            _ => Self {
                brackets: row.glance.open_brackets(),
                is_hanging: is_hanging && row.is_solid(),
                lists_publics: row.nesting() == Nesting::Publics,
            },
        };
    }
}

/// A statement's line, or a wrapped paragraph's, may start with any word.
fn is_in_paragraph(row: &Row, above: &[Row]) -> bool {
    let Some(above) = above.last() else { return false };
    let is_wrapped = row.line.wrap == Wrap::Likely || (row.is_given && above.is_given);
    let goes_on =
        above.shape == Shape::Prose && !wording::ends_sentence(above.text()) && is_wrapped;
    match row.shape {
        Shape::Faint if !row.glance.parses => row.is_given || goes_on,
        Shape::Broken => goes_on && above.glance.tokens.len() > 2 * SENTENCE_WORDS,
        _ => false,
    }
}

/// The label that a row has if it is outside any program.
fn heading_at(rows: &[Row], at: usize, statements: &Statements) -> Option<Label> {
    let row = &rows[at];
    let is_text = match row.shape {
        Shape::Prose | Shape::Comment => true,
        Shape::Faint => !row.has(|kind| kind == Kind::Equal),
        // A comment that is never closed.
        Shape::Broken => row.glance.tokens.is_empty(),
        _ => false,
    };
    let ends_sentence_above = rows[..at].last().is_some_and(|above| {
        let is_long =
            row.line.wrap == Wrap::Likely || above.glance.tokens.len() > 2 * SENTENCE_WORDS;
        let is_open = above.shape == Shape::Prose && !wording::ends_sentence(above.text());
        is_long && is_open && row.text().trim_start().starts_with(char::is_lowercase)
    });
    if !is_text || ends_sentence_above {
        return None;
    }
    let is_step = || row.shape == Shape::Comment && wording::words(row.text()).len() > 1;
    let is_item = || row.shape == Shape::Faint || is_step() || statements.list(row.text());
    heading::of_line(row.text()).filter(|label| label.is_explicit || !is_item())
}

/// A heading that repeats the last one starts nothing.
fn mark_headings(rows: &mut [Row], statements: &Statements) {
    let mut current = None;
    for at in 0..rows.len() {
        let Some(label) = heading_at(rows, at, statements) else { continue };
        let row = &mut rows[at];
        if row.shape == Shape::Faint {
            row.shape = Shape::Prose;
        }
        let heads_page = row.line.place > Place::Body || fold(row.text()).contains("continua");
        if !label.is_explicit || current.replace(label.number) != Some(label.number) {
            row.heading = Some(label);
        } else if row.shape == Shape::Prose && heads_page {
            row.notes.push(format!("{} ficou de fora, pois só repete o título", row.quoted()));
            row.shape = Shape::Furniture;
        }
    }
}

/// `dobro(entradas: n)` above an `início` is a header without its first word, and no call.
fn mark_bare_headers(rows: &mut [Row]) {
    for at in 1..rows.len() {
        let (is_begin, row) = (rows[at].nesting() == Nesting::Begin, &mut rows[at - 1]);
        if let [(Kind::Name, span), (Kind::OpenParen, _), (Kind::Word(label), _), ..] =
            row.glance.tokens[..]
            && matches!(label, Word::Inputs | Word::Outputs)
            && is_begin
        {
            let written = span.of(row.text()).to_owned();
            let name = Name { key: name_key(&written), written, span };
            let (inputs, outputs) = Default::default();
            let signature =
                SignatureSyntax { name, is_function: true, inputs, outputs, is_broken: true };
            (row.glance.kind, row.shape) = (LineKind::Header(signature), Shape::Broken);
        }
    }
}
