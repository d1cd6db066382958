//! A page's glyphs as rows of text, in reading order.
//!
//! That is from top to bottom, except for what stands side by side: columns and a table's cells
//! come in the order in which they were drawn. Distances are in ems.

use hayro_interpret::kurbo::{Affine, Point};

use super::glyphs::Glyph;
use crate::document::PICTURE;
use crate::document::symbols::combining;

/// How far from the baseline a glyph of the same row may be, as the `ª` of `1ª` is.
const BASELINE_TOLERANCE: f64 = 0.55;
/// A wider gap is a space.
const LETTER_GAP: f64 = 0.15;
/// A larger step down starts another block.
const BLOCK_GAP: f64 = 3.0;
/// A list's marker has no more glyphs than this, and is no further from its item.
const MARKER_GLYPHS: usize = 12;
const MARKER_GAP: f64 = 2.0;
const MOST_SPACES: f64 = 40.0;
/// With more blocks side by side than this, a page is a chart and has no order.
const MOST_BLOCKS: usize = 200;

/// Measures are in points.
#[derive(Debug)]
pub(super) struct Row {
    /// Without the spaces around it.
    pub text: String,
    pub baseline: f64,
    pub left: f64,
    pub right: f64,
    pub first_word_width: f64,
    pub font_size: f64,
    /// Rows that were drawn one below the other have the same.
    pub block: usize,
}

/// Glyphs that were drawn one after the other on a baseline.
struct Stretch {
    glyphs: Vec<Glyph>,
    /// Its turn to be drawn.
    turn: usize,
    baseline: f64,
    size: f64,
    left: f64,
    right: f64,
}

pub(super) fn of(glyphs: Vec<Glyph>) -> Vec<Row> {
    let mut stretches = united(stretches(upright(glyphs)));
    stretches.sort_by_key(|stretch| stretch.turn);
    let mut blocks: Vec<Vec<Row>> = Vec::new();
    for mut row in stretches.into_iter().filter_map(Stretch::into_row) {
        let is_below = blocks.last().and_then(|block| block.last()).is_some_and(|last| {
            (0.0..BLOCK_GAP * last.font_size).contains(&(row.baseline - last.baseline))
        });
        if !is_below {
            blocks.push(Vec::new());
        }
        row.block = blocks.len() - 1;
        blocks[row.block].push(row);
    }
    in_reading_order(blocks)
}

/// Turns the page so that most of its text is level, and leaves out the rest, such as a watermark.
fn upright(mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let eighth = |glyph: &Glyph| {
        (glyph.direction.atan2() / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0) as u8
    };
    let count = |turn: u8| glyphs.iter().filter(|glyph| eighth(glyph) == turn).count();
    let usual = [6, 4, 2, 0].into_iter().max_by_key(|&turn| count(turn)).unwrap_or(0);
    glyphs.retain(|glyph| eighth(glyph) == usual || glyph.text.starts_with(PICTURE));
    let rotation = Affine::rotate(-f64::from(usual) * std::f64::consts::FRAC_PI_4);
    glyphs.iter_mut().for_each(|glyph| glyph.origin = rotation * glyph.origin);
    glyphs
}

fn stretches(glyphs: Vec<Glyph>) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for glyph in glyphs {
        let (Point { x, y }, size) = (glyph.origin, glyph.direction.length());
        let (turn, right) = (stretches.len(), x + glyph.width);
        let new = Stretch { glyphs: vec![glyph], turn, baseline: y, size, left: x, right };
        match stretches.last_mut() {
            Some(last) if last.is_level_with(&new) => last.take_in(new),
            _ => stretches.push(new),
        }
    }
    stretches
}

/// Puts back in its row what was drawn out of turn, as markers and symbols often are.
fn united(mut stretches: Vec<Stretch>) -> Vec<Stretch> {
    stretches.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    for level in stretches.chunk_by_mut(Stretch::is_level_with) {
        level.sort_by(|a, b| a.left.total_cmp(&b.left));
    }
    let mut united: Vec<Stretch> = Vec::new();
    for stretch in stretches {
        match united.last_mut() {
            Some(last) if last.is_level_with(&stretch) && last.is_next_to(&stretch) => {
                last.take_in(stretch)
            }
            _ => united.push(stretch),
        }
    }
    united
}

impl Stretch {
    fn is_level_with(&self, other: &Self) -> bool {
        (self.baseline - other.baseline).abs() < BASELINE_TOLERANCE * self.size.max(other.size)
    }

    fn is_next_to(&self, later: &Self) -> bool {
        let has_marker = self.glyphs.len().min(later.glyphs.len()) <= MARKER_GLYPHS;
        later.left - self.right < self.size * if has_marker { MARKER_GAP } else { 3.0 * LETTER_GAP }
    }

    fn take_in(&mut self, other: Self) {
        if other.glyphs.len() > self.glyphs.len() {
            (self.turn, self.baseline, self.size) = (other.turn, other.baseline, other.size);
        }
        (self.left, self.right) = (self.left.min(other.left), self.right.max(other.right));
        self.glyphs.extend(other.glyphs);
    }

    /// Nothing if it has only spaces.
    fn into_row(self) -> Option<Row> {
        let mut glyphs = with_accents_on_letters(self.glyphs);
        glyphs.sort_by(|a, b| a.origin.x.total_cmp(&b.origin.x));
        // Bold type and Word's arrow may be drawn twice.
        glyphs.dedup_by(|b, a| a.text == b.text && b.origin.x - a.origin.x < a.width / 3.0);
        let is_ink = |glyph: &Glyph| !glyph.text.trim().is_empty();
        let glyphs = &glyphs[glyphs.iter().position(is_ink)?..=glyphs.iter().rposition(is_ink)?];

        let space = glyphs.iter().find(|glyph| !is_ink(glyph) && glyph.width > 0.0);
        let space = space.map_or(0.5 * self.size, |space| space.width);
        let (left, mut text, mut first_word_width) = (glyphs[0].origin.x, String::new(), None);
        let (mut right, mut follows_ink) = (left, true);
        for glyph in glyphs {
            let gap = glyph.origin.x - right;
            // Beside a space, a gap is the stretching of a justified line.
            let is_gap = follows_ink && is_ink(glyph) && gap > LETTER_GAP * self.size;
            if is_gap {
                text += &" ".repeat((gap / space).round().clamp(1.0, MOST_SPACES) as usize);
            }
            if is_gap || !is_ink(glyph) {
                first_word_width.get_or_insert(right - left);
            }
            text += if is_ink(glyph) { &glyph.text } else { " " };
            (right, follows_ink) = (right.max(glyph.origin.x + glyph.width), is_ink(glyph));
        }
        let first_word_width = first_word_width.unwrap_or(right - left);
        let (baseline, font_size) = (self.baseline, self.size);
        Some(Row { text, baseline, left, right, first_word_width, font_size, block: 0 })
    }
}

/// TeX draws an accent and then its letter, at the same place.
fn with_accents_on_letters(glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let accent_on = |accent: &Glyph, letter: &Glyph| {
        let middle = accent.origin.x + accent.width / 2.0 - letter.origin.x;
        let is_over = (0.0..letter.width).contains(&middle);
        let mark = combining(&accent.text).filter(|_| is_over)?;
        Some(format!("{}{mark}", letter.text.replace('ı', "i")))
    };
    let mut joined: Vec<Glyph> = Vec::new();
    for glyph in glyphs {
        match joined.last_mut() {
            Some(last) if let Some(text) = accent_on(last, &glyph) => {
                *last = Glyph { text, ..glyph }
            }
            Some(last) if let Some(text) = accent_on(&glyph, last) => last.text = text,
            _ => joined.push(glyph),
        }
    }
    joined
}

fn top(block: &[Row]) -> f64 {
    block[0].baseline - block[0].font_size / 2.0
}

fn bottom(block: &[Row]) -> f64 {
    block[block.len() - 1].baseline
}

/// Whether two blocks are in the same place, at the heights that both have.
fn overlap(a: &[Row], b: &[Row]) -> bool {
    let span = |block: &[Row], other: &[Row]| {
        let level = block.iter().filter(|row| {
            (top(other)..bottom(other) + row.font_size / 2.0).contains(&row.baseline)
        });
        level.fold((f64::MAX, f64::MIN), |(left, right), row| {
            (left.min(row.left), right.max(row.right))
        })
    };
    let (own, others) = (span(a, b), span(b, a));
    // One that lies between two rows of the other is a part of it.
    let is_between =
        top(a).max(top(b)) < bottom(a).min(bottom(b)) && (own.0 > own.1 || others.0 > others.1);
    is_between || own.0.max(others.0) < own.1.min(others.1)
}

/// Whether a block goes on with a band's column: it was drawn before the next one, which is to its right.
fn is_in_column(block: &[Row], band: &[Vec<Row>]) -> bool {
    let right = block.iter().map(|row| row.right).fold(f64::MIN, f64::max);
    let is_next_column = |other: &Vec<Row>| {
        other[0].block > block[0].block && other.iter().all(|row| row.left > right)
    };
    band.len() <= MOST_BLOCKS
        && band.iter().any(|other| other[0].block < block[0].block)
        && band.iter().any(is_next_column)
}

fn in_reading_order(mut blocks: Vec<Vec<Row>>) -> Vec<Row> {
    blocks.sort_by(|a, b| top(a).total_cmp(&top(b)));
    let mut ordered = Vec::new();
    let mut blocks = blocks.into_iter().peekable();
    while let Some(first) = blocks.next() {
        // A band of the page that no horizontal cut can divide.
        let (mut end, mut band) = (bottom(&first), vec![first]);
        while let Some(next) =
            blocks.next_if(|block| top(block) < end || is_in_column(block, &band))
        {
            end = end.max(bottom(&next));
            band.push(next);
        }
        let is_side_by_side = band.len() <= MOST_BLOCKS
            && (0..band.len()).all(|at| !band[..at].iter().any(|own| overlap(own, &band[at])));
        let mut rows: Vec<Row> = band.into_iter().flatten().collect();
        if is_side_by_side {
            rows.sort_by_key(|row| row.block);
        } else {
            rows.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
        }
        ordered.extend(rows);
    }
    ordered
}
