//! The solution's run as a link stores it: enough to tell its results from its wording, and nothing
//! of its text.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::check::{Model, Piece, Rounding, Screen, Slot, Typed, stand_in_id};
use crate::runtime::Origin;

/// Flags of a piece.
const IS_COMPUTED: usize = 1;
const STARTS_PRINT: usize = 2;
const IS_FROM_MAIN_BLOCK: usize = 4;

const ROUNDINGS: [Rounding; 3] = [Rounding::Never, Rounding::ToNearest, Rounding::MayCut];

/// Offsets are in bytes of `text`.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SharedModel {
    text: String,
    /// Where each line of the case is typed.
    reads: Vec<usize>,
    /// Each piece's start, end, slot and flags.
    pieces: Vec<[usize; 4]>,
    /// Each result's start and end.
    results: Vec<[usize; 2]>,
    /// Likewise for those that are doubtful.
    doubtful: Vec<[usize; 2]>,
    /// An index of `ROUNDINGS`.
    rounding: usize,
}

impl SharedModel {
    /// `slots` numbers the slots in the order that the link's cases show them.
    pub fn of(
        Model { screen, results, doubtful, rounding }: &Model,
        slots: &mut HashMap<Slot, usize>,
    ) -> Self {
        let mut pieces = Vec::new();
        for piece in &screen.pieces {
            let flags = [
                (piece.origin == Origin::Computed, IS_COMPUTED),
                (piece.starts_print, STARTS_PRINT),
                (piece.is_from_main_block, IS_FROM_MAIN_BLOCK),
            ];
            let (next, flags) = (
                slots.len(),
                flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum(),
            );
            pieces.push([
                piece.range.start,
                piece.range.end,
                *slots.entry(piece.slot).or_insert(next),
                flags,
            ]);
        }
        Self {
            text: screen.text.clone(),
            reads: screen.typed.iter().map(|typed| typed.at).collect(),
            pieces,
            results: results.iter().map(|range| [range.start, range.end]).collect(),
            doubtful: doubtful.iter().map(|range| [range.start, range.end]).collect(),
            rounding: ROUNDINGS.iter().position(|known| known == rounding).unwrap_or(0),
        }
    }

    /// `typed` are the case's lines. Nothing if the offsets make no sense, as in a link that was tampered with.
    pub fn model(&self, typed: &[Typed]) -> Option<Model> {
        let mut screen = Screen { text: self.text.clone(), ..Screen::default() };
        let mut covered = 0;
        for &[start, end, slot, flags] in &self.pieces {
            let is_after_last = self.text.get(covered..start)?.bytes().all(|byte| byte == b'\n');
            if !is_after_last || self.text.get(start..end)?.is_empty() {
                return None;
            }
            covered = end;
            screen.pieces.push(Piece {
                range: start..end,
                origin: if flags & IS_COMPUTED != 0 { Origin::Computed } else { Origin::Quoted },
                slot: Slot { expr: stand_in_id(slot.try_into().ok()?), context: 0 },
                statement: stand_in_id(0),
                starts_print: flags & STARTS_PRINT != 0,
                is_from_main_block: flags & IS_FROM_MAIN_BLOCK != 0,
            });
        }
        let are_enters = self.reads.iter().all(|&at| self.text.as_bytes().get(at) == Some(&b'\n'));
        if !self.text[covered..].bytes().all(|byte| byte == b'\n')
            || !are_enters
            || !self.reads.is_sorted_by(|a, b| a < b)
        {
            return None;
        }
        screen.typed = self
            .reads
            .iter()
            .zip(typed)
            .map(|(&at, typed)| Typed { at, line: typed.line.clone() })
            .collect();
        let [results, doubtful] = [&self.results, &self.doubtful]
            .map(|ranges| ranges.iter().map(|&[start, end]| start..end).collect());
        Some(Model { screen, results, doubtful, rounding: *ROUNDINGS.get(self.rounding)? })
    }
}
