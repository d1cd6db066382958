//! Groups rows into passages: stretches of code with nothing between that could end a program.
//!
//! Prose inside a block is part of the passage. It is the student's mistake, or a remark without its
//! `//`, and only a person can say which.

use std::ops::Range;

use super::row::{Nesting, Row, Shape};
use super::wording;

/// The indexes of its rows. The first and the last are code.
pub(super) type Passage = Range<usize>;

/// More lines of prose than this are no misplaced command.
const LONGEST_STRAY: usize = 2;

pub(super) fn of(rows: &[Row]) -> Vec<Passage> {
    let closes_later = closes_later(rows);
    let mut passages: Vec<Passage> = Vec::new();
    let mut nest = Nest::default();
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.is_code()) {
        let goes_on = |passage: &Passage| {
            let gap = &rows[passage.end..at];
            if gap.iter().any(is_firm_heading) {
                return false;
            }
            let is_in_block = nest.depth > 0 && closes_later[at];
            let awaits_begin = matches!(nest.above, Nesting::Header | Nesting::Program)
                && row.nesting() == Nesting::Begin;
            let is_unbroken = gap.iter().all(|row| row.is_filler() && row.heading.is_none());
            let is_among_statements = !nest.has_ended() && !row.nesting().starts_unit(nest.above);
            is_unbroken
                || awaits_begin
                || (is_in_block && is_among_statements)
                || (is_among_statements && row.is_solid() && is_stray(gap))
        };
        match passages.last_mut() {
            Some(passage) if goes_on(passage) => passage.end = at + 1,
            _ => {
                passages.push(at..at + 1);
                nest = Nest::default();
            }
        }
        nest.pass(row);
    }
    passages.into_iter().filter_map(|passage| trimmed(rows, passage)).collect()
}

/// Where some code stands among the blocks.
#[derive(Debug, Clone, Copy)]
pub(super) struct Nest {
    pub depth: usize,
    /// Of the last row.
    pub above: Nesting,
    /// It is in a subprogram or a main block with `início`, or has just closed one.
    is_framed: bool,
}

impl Default for Nest {
    fn default() -> Self {
        Self { depth: 0, above: Nesting::None, is_framed: false }
    }
}

impl Nest {
    pub fn pass(&mut self, row: &Row) {
        if !row.is_code() || row.shape == Shape::Continuation {
            return;
        }
        let nesting = row.nesting();
        self.is_framed = nesting.starts_unit(self.above) || (self.is_framed && self.depth > 0);
        (self.depth, self.above) = (nesting.depth_after(self.above, self.depth), nesting);
    }

    /// Whether the last row closed a subprogram or a main block.
    pub fn has_ended(&self) -> bool {
        self.is_framed && self.depth == 0
    }
}

fn is_firm_heading(row: &Row) -> bool {
    row.shape == Shape::Prose && row.heading.is_some_and(|label| label.is_explicit)
}

/// For each row, whether the code from it on closes a block that was opened before it.
pub(super) fn closes_later(rows: &[Row]) -> Vec<bool> {
    let mut starts_unit = Vec::new();
    let mut nest = Nest::default();
    for row in rows {
        starts_unit.push(row.nesting().starts_unit(nest.above));
        nest.pass(row);
    }
    let mut closes = vec![false; rows.len()];
    let mut closers = 0_usize;
    for (at, row) in rows.iter().enumerate().rev() {
        closers = match row.nesting() {
            _ if starts_unit[at] || is_firm_heading(row) => 0,
            Nesting::Close => closers + 1,
            Nesting::Else => closers.max(1),
            Nesting::Open => closers.saturating_sub(1),
            _ => closers,
        };
        closes[at] = closers > 0;
    }
    closes
}

/// Whether this prose stands among statements as one of them would.
fn is_stray(gap: &[Row]) -> bool {
    let is_command = |row: &Row| {
        row.heading.is_none()
            && !row.is_given
            && row.text().contains(char::is_alphabetic)
            && !wording::ends_sentence(row.text())
            && !wording::announces_answer(row.text())
    };
    let prose: Vec<&Row> = gap.iter().filter(|row| row.shape == Shape::Prose).collect();
    gap.iter().all(|row| row.shape != Shape::Blank && row.heading.is_none())
        && prose.len() <= LONGEST_STRAY
        && prose.into_iter().all(is_command)
}

/// Without the faint rows at its ends that are no part of it. Nothing if it has only such rows.
fn trimmed(rows: &[Row], passage: Passage) -> Option<Passage> {
    let first = passage.clone().find(|&at| rows[at].is_solid())?;
    let last = passage.clone().rfind(|&at| rows[at].is_solid())?;

    let mut start = first;
    if !rows[first].nesting().starts_unit(Nesting::None) {
        for at in (passage.start..first).rev().filter(|&at| !rows[at].is_filler()) {
            let is_touching = rows[at..start].iter().all(|row| row.shape != Shape::Blank);
            let is_statement = rows[at].glance.parses && rows[at].nesting() == Nesting::None;
            if !rows[at].is_code() || !(is_touching || is_statement) {
                break;
            }
            start = at;
        }
    }

    let (mut end, mut nest) = (last + 1, Nest::default());
    rows[start..end].iter().for_each(|row| nest.pass(row));
    let last_closer = (end..passage.end).rfind(|&at| rows[at].nesting() == Nesting::Close);
    for at in (end..passage.end).filter(|&at| !rows[at].is_filler()) {
        let row = &rows[at];
        let is_touching = rows[end..at].iter().all(|row| row.shape != Shape::Blank);
        let is_closer = row.glance.parses && row.nesting() == Nesting::Close;
        let is_in_block = nest.depth > 0 && last_closer.is_some_and(|closer| at <= closer);
        let goes_on = !nest.has_ended() && row.is_code() && row.nesting() != Nesting::Close;
        if !(is_in_block
            || row.shape == Shape::Continuation
            || (is_closer && is_touching)
            || (goes_on && is_touching))
        {
            break;
        }
        nest.pass(row);
        end = at + 1;
    }
    Some(start..end)
}
