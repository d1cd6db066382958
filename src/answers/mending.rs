//! Undoes what a word processor or a page did to single lines.

use std::collections::HashSet;

use super::row::{Nesting, Row, Shape};
use super::units::names_in;
use super::{heading, shape, wording};
use crate::document::{Document, Format, Line, PICTURE, Place, UNKNOWN, Wrap};
use crate::source::{Edit, Span, apply_edits, name_key};
use crate::syntax::Glance;
use crate::syntax::token::{Kind, Token};

/// Fewer numbered lines than this are headings or a list.
const FEWEST_NUMBERED: usize = 3;

pub(super) fn rows_of(document: &Document) -> Vec<Row> {
    let lines = document.lines.iter().cloned().zip(1..);
    let mut rows: Vec<Row> = lines.map(|(line, number)| Row::new(line, number)).collect();
    mark_code_names(&mut rows);
    rows.iter_mut().for_each(mark_furniture);
    mark_running_titles(&mut rows);
    drop_line_numbers(&mut rows);
    let mut mended = Vec::new();
    for mut row in rows {
        if document.format != Format::Plain && row.shape != Shape::Furniture {
            undo_corrections(&mut row);
        }
        mended.extend(split_off_lead(&mut row));
        mended.push(row);
    }
    mended
}

/// Alone, `extrato` or `saldo, total` looks like prose, and could be taken for a footer or the end of a comment.
fn mark_code_names(rows: &mut [Row]) {
    let used: HashSet<String> =
        rows.iter().filter(|row| row.is_solid()).flat_map(names_in).collect();
    for row in rows.iter_mut().filter(|row| row.shape == Shape::Prose) {
        let is_code = |&(kind, span): &Token| match kind {
            Kind::Comma | Kind::OpenBracket | Kind::CloseBracket => true,
            _ => kind == Kind::Name && used.contains(&name_key(span.of(row.text()))),
        };
        row.has_only_code_names = row.glance.tokens.iter().all(is_code);
    }
}

fn mark_furniture(row: &mut Row) {
    let (text, place) = (row.text(), row.line.place);
    let ends_comment = text.contains('}') || text.contains("*/");
    let is_prose = row.shape == Shape::Prose && !row.has_only_code_names && !ends_comment;
    let is_sure = match place {
        _ if is_prose && wording::numbers_page(text) => true,
        Place::Repeated if is_prose || (row.shape == Shape::Faint && !row.glance.parses) => true,
        // A picture that is on one page only is no logo.
        Place::Margin if is_prose && !text.contains(PICTURE) => !text.contains(char::is_alphabetic),
        _ => return,
    };
    // Each question may start a page.
    let is_page_number = wording::words(text).len() == 1 && !text.contains([')', '.']);
    let is_heading =
        heading::of_line(text).is_some_and(|label| label.is_explicit || !is_page_number);
    if is_heading || wording::announces_answer(text) {
        return;
    }
    leave_out(row, is_sure);
}

/// A header such as `Programa AD1` or `Leia atentamente` parses, but does nothing where it stands.
fn mark_running_titles(rows: &mut [Row]) {
    let is_repeated = |row: &Row| row.line.place == Place::Repeated;
    let used: HashSet<String> =
        rows.iter().filter(|row| !is_repeated(row)).flat_map(names_in).collect();
    for at in 0..rows.len() {
        let row = &rows[at];
        if !(is_repeated(row) && row.is_solid() && row.is_capitalised()) || row.has_signs_of_code()
        {
            continue;
        }
        let next = rows[at + 1..].iter().find(|next| !next.is_filler());
        let is_idle = match row.nesting() {
            Nesting::Header | Nesting::Program => {
                next.is_none_or(|next| next.nesting() != Nesting::Begin)
            }
            Nesting::None => names_in(row).all(|name| !used.contains(&name)),
            _ => false,
        };
        if is_idle && names_in(row).next().is_some() {
            leave_out(&mut rows[at], false);
        }
    }
}

fn leave_out(row: &mut Row, is_sure: bool) {
    let what = if is_sure { "é" } else { "parece ser" };
    row.notes.push(format!("{} ficou de fora, pois {what} cabeçalho ou rodapé", row.quoted()));
    (row.shape, row.is_guessed) = (Shape::Furniture, !is_sure);
}

/// A line's number, and the rest of the line.
fn numbered(text: &str) -> Option<(usize, &str)> {
    let start = text.trim_start();
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = start[..start.len() - rest.len()].parse().ok()?;
    Some((number, rest.strip_prefix(['.', ')', ':', '|']).unwrap_or(rest)))
}

/// A listing with a number for each line: typed, automatic, or in a table's column.
fn drop_line_numbers(rows: &mut [Row]) {
    // Each has the indexes of its numbers.
    let mut listings: Vec<Vec<usize>> = Vec::new();
    let mut last: Option<(usize, usize, &str)> = None;
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.shape != Shape::Furniture) {
        let Some((number, rest)) = numbered(row.text()) else { continue };
        let goes_on = last.is_some_and(|(above, its, its_rest)| {
            let between = rows[above + 1..at]
                .iter()
                .filter(|row| !row.is_filler() && row.line.wrap == Wrap::No);
            Some(number) == its.checked_add(1)
                && between.count() <= usize::from(its_rest.trim().is_empty())
        });
        match listings.last_mut() {
            Some(listing) if goes_on => listing.push(at),
            _ => listings.push(vec![at]),
        }
        last = Some((at, number, rest));
    }
    let rest = |row: &Row| numbered(row.text()).map_or("", |(_, rest)| rest).to_owned();
    for listing in listings.iter().filter(|listing| listing.len() >= FEWEST_NUMBERED) {
        let has_code = |&&at: &&usize| match rest(&rows[at]).trim() {
            "" => rows.get(at + 1).is_some_and(|next| next.shape == Shape::Code),
            text => shape::alone(text, &Glance::at(text)) == Shape::Code,
        };
        if 2 * listing.iter().filter(has_code).count() < listing.len() {
            continue;
        }
        for &at in listing {
            let row = &mut rows[at];
            row.rewrite(rest(row));
            row.notes.push("os números das linhas ficaram de fora".to_owned());
            if row.shape == Shape::Blank {
                row.shape = Shape::Furniture;
            }
        }
    }
}

/// Word turns `leia(c)` into `leia©`, and an arrow may have lost its font.
fn undo_corrections(row: &mut Row) {
    let text = row.text();
    if row.glance.parses {
        return;
    }
    let mut edits = Vec::new();
    let (after_target, mut is_guess) = (row.glance.after_target(), false);
    for &(kind, span) in &row.glance.tokens {
        let is_arrows_place = after_target == Some((kind, span));
        let typed = match span.of(text) {
            "©" => "(c)",
            "®" => "(r)",
            "€" => "(e)",
            "½" => "1/2",
            "¼" => "1/4",
            "¾" => "3/4",
            "•" if span == row.glance.tokens[0].1 => " ",
            "¬" | "ß" | "⇐" if is_arrows_place => "←",
            lost if is_arrows_place && lost.starts_with([UNKNOWN, PICTURE]) => {
                is_guess = true;
                "←"
            }
            _ => continue,
        };
        edits.push(Edit::replace(span, typed));
    }
    if edits.is_empty() {
        return;
    }
    let mended = apply_edits(text, Span::covering(text), &edits);
    if Glance::at(&mended).parses {
        row.rewrite(mended);
        if is_guess {
            row.notes.push(format!("o símbolo ilegível de {} foi lido como ←", row.quoted()));
            row.is_guessed = true;
        }
    }
}

/// In `1) leia n` or `Resposta: início`, the text before the code becomes a row of its own.
fn split_off_lead(row: &mut Row) -> Option<Row> {
    let text = row.text();
    let is_lead = |lead: &str| heading::of_line(lead).is_some() || wording::announces_answer(lead);
    if row.glance.parses || row.is_filler() || row.glance.tokens.is_empty() {
        return None;
    }
    let starts = row.glance.tokens.iter().skip(1).take(12).filter(|token| token.0.is_word());
    let (lead, code) =
        starts.map(|token| text.split_at(token.1.start())).find(|(lead, code)| {
            let is_set_apart =
                lead.ends_with("  ") || !lead.trim_end().ends_with(char::is_alphabetic);
            is_set_apart && is_lead(lead) && shape::alone(code, &Glance::at(code)) == Shape::Code
        })?;
    let mut lead = Row::new(Line { text: lead.to_owned(), ..row.line.clone() }, row.number);
    lead.shape = Shape::Prose;
    row.rewrite(code.to_owned());
    Some(lead)
}
