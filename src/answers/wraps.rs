//! Puts together again the lines that a page was too narrow for.

use super::heading;
use super::row::{Nesting, Row, Shape};
use crate::document::Wrap;
use crate::syntax::Glance;
use crate::syntax::token::{Kind, Word};

/// How many lines of the page one statement may take.
const MOST_PIECES: usize = 6;

pub(super) fn rejoined(rows: Vec<Row>) -> Vec<Row> {
    let mut joined = Vec::new();
    // Reversed, so that the next one is the last.
    let mut ahead: Vec<Row> = rows.into_iter().rev().collect();
    while let Some(mut row) = ahead.pop() {
        if row.shape != Shape::Furniture {
            finish_statement(&mut row, &mut ahead);
            finish_comment(&mut row, &mut ahead);
        }
        joined.push(row);
    }
    joined
}

/// The indexes of the rows that come next, past a page's foot and head. A blank line ends them.
fn following(row: &Row, ahead: &[Row]) -> Vec<usize> {
    let mut found = Vec::new();
    let (mut page, mut is_apart) = (row.line.page, false);
    for (at, next) in ahead.iter().enumerate().rev().take(5 * MOST_PIECES) {
        match next.shape {
            Shape::Furniture => {}
            Shape::Blank => is_apart = true,
            _ if is_apart && next.line.page == page => break,
            _ => {
                (page, is_apart) = (next.line.page, false);
                found.push(at);
            }
        }
    }
    found
}

fn join(above: &str, below: &str) -> String {
    let mut end = above.chars().rev();
    let is_in_word = end.next() == Some('-') && end.next().is_some_and(char::is_alphabetic);
    let is_in_text =
        Glance::at(above).tokens.last().is_some_and(|last| last.0 == Kind::UnclosedText);
    [above, if is_in_word && is_in_text { "" } else { " " }, below.trim_start()].concat()
}

/// Whether the statement can't end where the line does.
fn is_unfinished(glance: &Glance) -> bool {
    let last = glance.tokens.last().map(|last| last.0);
    glance.open_brackets() > 0
        || last.is_some_and(|last| {
            last.is_operator() || matches!(last, Kind::UnclosedText | Kind::Comma | Kind::Arrow)
        })
}

fn starts_midway(row: &Row) -> bool {
    row.glance.tokens.first().is_some_and(|&(first, _)| {
        first.is_operator() || matches!(first, Kind::Comma | Kind::Word(Word::Then | Word::Do))
    })
}

/// Whether `next` may be the rest of a statement that has got as far as `so_far`.
fn may_go_on(so_far: &Glance, next: &Row) -> bool {
    let stands_alone = next.shape == Shape::Code || next.is_filler();
    let shows_break = is_unfinished(so_far) || starts_midway(next);
    !(so_far.parses && stands_alone) && (shows_break || next.line.wrap == Wrap::Likely)
}

/// The line with the fewest of these rows that make it parse, and how many they are.
fn completed<'r>(row: &Row, rest: impl Iterator<Item = &'r Row>) -> Option<(String, usize)> {
    let (mut text, mut so_far) = (row.text().to_owned(), None);
    for (taken, next) in (1..=MOST_PIECES).zip(rest) {
        if !may_go_on(so_far.as_ref().unwrap_or(&row.glance), next) {
            break;
        }
        text = join(&text, next.text());
        if so_far.insert(Glance::at(&text)).parses {
            return Some((text, taken));
        }
    }
    None
}

/// The rest of a line that parses may be wrapped again.
fn finish_statement(row: &mut Row, ahead: &mut Vec<Row>) {
    for _ in 0..MOST_PIECES {
        let starts_as_code = row.has(|kind| kind == Kind::Arrow) || row.is_code();
        if !starts_as_code || row.glance.comment.is_some() {
            return;
        }
        let pieces = following(row, ahead);
        let Some((text, taken)) = completed(row, pieces.iter().map(|&at| &ahead[at])) else {
            return;
        };
        row.has_wrapped_text |= row.has(|kind| kind == Kind::UnclosedText) || taken > 1;
        pieces[..taken].iter().for_each(|&at| drop(ahead.remove(at)));
        row.notes.push(format!("{} continuava na linha de baixo", row.quoted()));
        row.rewrite(text);
    }
}

/// A `//` comment goes on at the left margin, where its rest can look like code.
fn finish_comment(row: &mut Row, ahead: &mut Vec<Row>) {
    let Some((_, comment)) = row.glance.comment else { return };
    if !comment.of(row.text()).starts_with(['#']) && !comment.of(row.text()).starts_with("//") {
        return;
    }
    for _ in 0..MOST_PIECES {
        let pieces = following(row, ahead);
        let Some(&at) = pieces.first() else { return };
        let (next, after) = (&ahead[at], pieces.get(1).map(|&after| &ahead[after]));
        let is_heading = heading::of_line(next.text()).is_some_and(|label| label.is_explicit);
        if next.line.wrap == Wrap::No || next.is_filler() || is_heading {
            return;
        }
        let is_outdented = next.indent() < row.indent()
            && after.is_some_and(|after| after.indent() > next.indent())
            && (next.indent() == 0 || !next.glance.parses);
        let may_outdent =
            next.glance.parses && !matches!(next.nesting(), Nesting::None | Nesting::Open);
        let has_signs = next.has(|kind| matches!(kind, Kind::Arrow | Kind::Text | Kind::OpenParen));
        let is_prose = next.shape == Shape::Prose && !next.has_only_code_names;
        let is_rest = is_prose || (is_outdented && !may_outdent);
        if !is_rest && (has_signs || next.indent() > row.indent()) {
            return;
        } else if !is_rest
            && (next.glance.parses || next.has_only_code_names || next.line.wrap != Wrap::Likely)
        {
            ahead[at].may_be_comment = true;
            return;
        }
        let rest = ahead.remove(at);
        row.notes.push(format!("{} foi lido como o resto do comentário acima", rest.quoted()));
        row.rewrite(format!("{} {}", row.text(), rest.text().trim_start()));
    }
}
