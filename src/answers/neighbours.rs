//! Corrects each row's shape by the rows around it, and finds the headings.

use std::collections::HashSet;

use super::passages::Nest;
use super::row::{Nesting, Row, Shape};
use super::shape::SENTENCE_WORDS;
use super::{Statements, heading, wording};
use crate::document::{Place, Wrap};
use crate::source::{fold, name_key};
use crate::syntax::ast::StatementForm;
use crate::syntax::line::LineKind;
use crate::syntax::token::Kind;

/// How far the end of a `{ … }` comment is looked for.
const LONGEST_COMMENT: usize = 200;

pub(super) fn settle(rows: &mut [Row], statements: &Statements) {
    mark_long_comments(rows);
    let mut declared: HashSet<String> = statements.subprograms().iter().cloned().collect();
    for row in rows.iter().filter(|row| row.is_solid()) {
        if let LineKind::Header(signature) = &row.glance.kind {
            declared.insert(signature.name.key.clone());
        }
    }
    let (mut open, mut nest) = (OpenStatement::default(), Nest::default());
    for at in 0..rows.len() {
        let (above, below) = (&rows[..at], &rows[at + 1..]);
        let row = &rows[at];
        if !row.is_filler() {
            let calls_declared = row.glance.parses
                && declared.contains(&name_key(row.glance.tokens[0].1.of(row.text())))
                && matches!(row.glance.kind, LineKind::Simple(StatementForm::Call(_)));
            rows[at].shape = if open.goes_on_in(row) {
                Shape::Continuation
            } else if calls_declared {
                Shape::Code
            } else if is_title(row, below) || is_in_paragraph(row, above) || is_afterword(row, nest)
            {
                Shape::Prose
            } else {
                row.shape
            };
        }
        open.pass(&rows[at]);
        nest.pass(&rows[at]);
    }
    mark_headings(rows, statements);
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
            Shape::Prose | Shape::Furniture => continue,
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
        let is_names = !row
            .has(|kind| !kind.is_name() && kind != Kind::Comma && !kind.opens() && !kind.closes());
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

/// `Programa principal` and `Função auxiliar` parse, and may still be only titles.
fn is_title(row: &Row, below: &[Row]) -> bool {
    if !matches!(row.nesting(), Nesting::Header | Nesting::Program) || row.has(Kind::opens) {
        return false;
    }
    let says_main = wording::words(row.text()).get(1).is_none_or(|name| name == "principal");
    match below.iter().find(|next| !next.is_filler()).map(Row::nesting) {
        Some(Nesting::Begin) => false,
        Some(Nesting::Program) => true,
        Some(Nesting::Header) => row.nesting() == Nesting::Header || says_main,
        _ => row.nesting() == Nesting::Program && says_main,
    }
}

/// `Fim da questão` closes nothing, and once a block has ended it takes more than looks to be code.
fn is_afterword(row: &Row, nest: Nest) -> bool {
    let closes_nothing = nest.depth == 0 && row.nesting() == Nesting::Close;
    row.shape == Shape::Faint && !row.glance.parses && (nest.has_ended() || closes_nothing)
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

fn mark_headings(rows: &mut [Row], statements: &Statements) {
    let mut current = None;
    for at in 0..rows.len() {
        let row = &rows[at];
        let is_wrapped = at > 0
            && row.line.wrap == Wrap::Likely
            && rows[at - 1].shape == Shape::Prose
            && !wording::ends_sentence(rows[at - 1].text())
            && row.text().trim_start().starts_with(char::is_lowercase);
        let is_text = matches!(row.shape, Shape::Prose | Shape::Comment)
            || (row.shape == Shape::Faint && !row.has(|kind| kind == Kind::Equal))
            || (row.shape == Shape::Broken && row.glance.tokens.is_empty());
        let Some(label) = heading::of_line(row.text()).filter(|_| is_text && !is_wrapped) else {
            continue;
        };
        let is_step = row.shape == Shape::Comment && wording::words(row.text()).len() > 1;
        if !label.is_explicit
            && (is_step || statements.list(row.text()) || row.shape == Shape::Faint)
        {
            continue;
        }
        let row = &mut rows[at];
        if row.shape == Shape::Faint {
            row.shape = Shape::Prose;
        }
        if !label.is_explicit || current.replace(label.number) != Some(label.number) {
            row.heading = Some(label);
        } else if row.shape == Shape::Prose
            && (row.line.place > Place::Body || fold(row.text()).contains("continua"))
        {
            row.notes
                .push(format!("«{}» ficou de fora, pois só repete o título", row.text().trim()));
            row.shape = Shape::Furniture;
        }
    }
}
