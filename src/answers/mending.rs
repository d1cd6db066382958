//! Undoes what a word processor or a page did to single lines.

use super::row::{Row, Shape};
use super::{heading, wording};
use crate::document::{Document, Format, PICTURE, Place, UNKNOWN};
use crate::source::{Edit, Span, apply_edits, clip};
use crate::syntax::Glance;
use crate::syntax::token::Kind;

/// Fewer numbered lines than this are headings or a list.
const FEWEST_NUMBERED: usize = 3;

pub(super) fn rows_of(document: &Document) -> Vec<Row> {
    let lines = document.lines.iter().cloned().zip(1..);
    let mut rows: Vec<Row> = lines.map(|(line, number)| Row::new(line, number)).collect();
    rows.iter_mut().for_each(mark_furniture);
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

fn mark_furniture(row: &mut Row) {
    let is_heading = || {
        let heading = heading::of_line(row.text());
        let is_page_number =
            wording::words(row.text()).len() == 1 && !row.text().contains([')', '.']);
        heading.is_some_and(|label| label.is_explicit || !is_page_number)
    };
    let is_sure = match (row.shape, row.line.place) {
        (Shape::Prose, _) if wording::numbers_page(row.text()) && !is_heading() => true,
        (Shape::Prose | Shape::Faint, Place::Margin | Place::Repeated)
            if !row.glance.parses || row.shape == Shape::Prose =>
        {
            if is_heading() || wording::announces_answer(row.text()) {
                return;
            }
            row.line.place == Place::Repeated || !row.text().contains(char::is_alphabetic)
        }
        _ => return,
    };
    // A picture that is on one page only is no logo.
    if !is_sure && row.shape == Shape::Faint
        || row.text().contains(PICTURE) && row.line.place != Place::Repeated
    {
        return;
    }
    let what = if is_sure { "é" } else { "parece ser" };
    let text = clip(row.text().trim(), 50);
    row.notes.push(format!("«{text}» ficou de fora, pois {what} cabeçalho ou rodapé"));
    (row.shape, row.is_guessed) = (Shape::Furniture, !is_sure);
}

/// A line's number, and the rest of the line.
fn numbered(text: &str) -> Option<(usize, &str)> {
    let start = text.trim_start();
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = start[..start.len() - rest.len()].parse().ok()?;
    Some((number, rest.strip_prefix(['.', ')', ':', '|']).unwrap_or(rest)))
}

/// A listing with a number on each line, typed or automatic.
fn drop_line_numbers(rows: &mut [Row]) {
    let mut listings: Vec<Vec<(usize, usize)>> = Vec::new();
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.shape != Shape::Furniture) {
        let Some((number, _)) = numbered(row.text()) else { continue };
        // A wrapped line or a page's foot may come between two.
        match listings.last_mut() {
            Some(listing)
                if listing.last().is_some_and(|&(last, its)| {
                    Some(number) == its.checked_add(1)
                        && rows[last + 1..at].iter().filter(|row| !row.is_filler()).count()
                            <= usize::from(rows[at - 1].line.wrap != crate::document::Wrap::No)
                }) =>
            {
                listing.push((at, number))
            }
            _ => listings.push(vec![(at, number)]),
        }
    }
    for listing in listings.iter().filter(|listing| listing.len() >= FEWEST_NUMBERED) {
        let rest = |row: &Row| numbered(row.text()).map_or("", |(_, rest)| rest).to_owned();
        let is_code = |text: String| super::shape::alone(&text, &Glance::at(&text)) == Shape::Code;
        if 2 * listing.iter().filter(|&&(at, _)| is_code(rest(&rows[at]))).count() >= listing.len()
        {
            for &(at, _) in listing {
                let text = rest(&rows[at]);
                rows[at].rewrite(text);
                rows[at].notes.push("os números das linhas ficaram de fora".to_owned());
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
    let mut is_guess = false;
    for &(kind, span) in &row.glance.tokens {
        let is_arrows_place = row.glance.after_target() == Some((kind, span));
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
    let glance = Glance::at(&mended);
    // A statement's bullets may hold sentences that parse.
    let is_plain_code = glance.tokens.len() > 1
        || glance.kind.is_closer()
        || row.has(|kind| matches!(kind, Kind::Word(_)));
    if glance.parses && is_plain_code {
        if is_guess {
            row.notes.push(format!(
                "o símbolo ilegível de «{}» foi lido como ←",
                clip(mended.trim(), 50)
            ));
            row.is_guessed = true;
        }
        row.rewrite(mended);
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
            is_set_apart
                && is_lead(lead)
                && super::shape::alone(code, &Glance::at(code)) == Shape::Code
        })?;
    let mut lead =
        Row::new(crate::document::Line { text: lead.to_owned(), ..row.line.clone() }, row.number);
    lead.shape = Shape::Prose;
    row.rewrite(code.to_owned());
    Some(lead)
}
