//! Where a missing closer could go.
//!
//! Without indentation, a `fim se` that was left out fits after any of several lines, and each
//! place gives a program that runs. Only the student knows which one they meant.

use std::ops::Range;

use super::{BlockMatcher, opens_main};
use crate::syntax::line::{BlockKind, Line, LineKind};

/// Each place is tried on all the lines around it, so the time is quadratic in this.
const MOST_LINES: usize = 300;

/// A place where a closer makes the blocks match.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The line that the closer goes before.
    pub before: usize,
    /// The line whose block it closes.
    pub opener: usize,
}

/// What is asked of the other blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    Closed,
    /// They have messages of their own.
    MayStayOpen,
}

impl BlockMatcher<'_> {
    /// In the order of the text, each giving a different program. `noticed` is the line by which the
    /// block of `opener` had to end.
    pub(super) fn places_to_close(&self, opener: usize, noticed: usize) -> Vec<Place> {
        let kind = self.kind_of(opener);
        // Another block of its kind may be the open one. Other mistakes nearby keep us from telling.
        let mut places = self.places_within(self.routine_around(opener), kind, Rest::Closed);
        if places.is_empty() {
            places = self.places_within(opener..noticed, kind, Rest::MayStayOpen);
            places.retain(|place| place.opener == opener);
        }
        places.dedup_by_key(|place| self.past_closers(place.before, kind));
        let leaves_block_empty = |place: &Place| {
            let above = &self.lines[place.before - 1].kind;
            above.opens().is_some() || above.is_else() || matches!(above, LineKind::Begin)
        };
        if !places.iter().all(leaves_block_empty) {
            places.retain(|place| !leaves_block_empty(place));
        }
        places
    }

    /// A closer gives the same program on either side of another like it.
    pub(super) fn past_closers(&self, from: usize, kind: BlockKind) -> usize {
        let is_alike =
            |line: &&Line| matches!(line.kind, LineKind::End(Some(own), _) if own == kind);
        from + self.lines[from..].iter().take_while(is_alike).count()
    }

    fn routine_around(&self, at: usize) -> Range<usize> {
        let starts_routine = |&at: &usize| {
            matches!(self.lines[at].kind, LineKind::Header(_)) || opens_main(self.lines, at)
        };
        let start = (0..=at).rev().take(MOST_LINES).find(starts_routine);
        let end = (at + 1..self.lines.len()).take(MOST_LINES).find(starts_routine);
        start.unwrap_or(0)..end.unwrap_or(self.lines.len())
    }

    fn places_within(&self, lines: Range<usize>, kind: BlockKind, rest: Rest) -> Vec<Place> {
        let (mut open, mut places) = (Vec::new(), Vec::new());
        if lines.len() > MOST_LINES {
            return places;
        }
        for at in lines.clone() {
            if !self.follow(&mut open, at) {
                break;
            }
            if let Some((&(opener, _), outer)) = open.split_last()
                && self.kind_of(opener) == kind
            {
                let mut outer = outer.to_vec();
                if (at + 1..lines.end).all(|at| self.follow(&mut outer, at))
                    && (outer.is_empty() || rest == Rest::MayStayOpen)
                {
                    places.push(Place { before: at + 1, opener });
                }
            }
        }
        places
    }

    /// Takes a line at its word, unless it doesn't fit. `open` has each open block's first line and
    /// whether it has had its `senão`.
    fn follow(&self, open: &mut Vec<(usize, bool)>, at: usize) -> bool {
        match &self.lines[at].kind {
            line if line.is_else() => match open.last_mut() {
                Some((opener, has_else @ false)) => {
                    *has_else = matches!(line, LineKind::Else);
                    self.kind_of(*opener) == BlockKind::If
                }
                _ => false,
            },
            line if line.is_closer() => {
                open.pop().is_some_and(|(opener, _)| self.closes(line, opener))
            }
            _ if opens_main(self.lines, at) => {
                open.push((at, false));
                true
            }
            LineKind::Begin => !open.is_empty(),
            LineKind::Program(_) | LineKind::Publics(_) | LineKind::Names(_) => true,
            line => {
                open.extend(line.opens().map(|_| (at, false)));
                !open.is_empty() || !self.has_begin
            }
        }
    }

    fn closes(&self, closer: &LineKind, opener: usize) -> bool {
        match (closer, &self.lines[opener].kind) {
            (LineKind::End(_, Some(name)), LineKind::For(range)) => name.key == range.counter.key,
            (LineKind::End(Some(kind), _), _) => *kind == self.kind_of(opener),
            _ => {
                matches!(closer, LineKind::Until(_)) == (self.kind_of(opener) == BlockKind::Repeat)
            }
        }
    }
}
