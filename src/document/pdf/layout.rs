//! What the positions of a document's rows say: indentation, blank lines, wraps, headers and footers.

use std::collections::HashMap;

use super::rows::Row;
use crate::document::{Line, PICTURE, Place, Wrap};

/// How many rows at each end of a page may be its header or footer.
const EDGE_ROWS: usize = 4;
/// The same for one that is on no other page.
const OWN_ROWS: usize = 2;
/// The share of a page's height, at each end, in which only a header or a footer stands.
const MARGIN_SHARE: f64 = 0.07;
/// Text has at least this share of a page's width to run to; in a cell or a column, the second.
const PAGE_REACH: f64 = 0.78;
const CELL_WIDTH: f64 = 0.2;
/// A step down of this many usual ones leaves a blank line.
const BLANK_STEP: f64 = 1.5;
const DEEPEST_INDENT: f64 = 80.0;

pub(super) struct Page {
    pub width: f64,
    pub height: f64,
    pub rows: Vec<Row>,
}

pub(super) fn lines(pages: &[Page]) -> Vec<Line> {
    let usual_step = usual_step(pages);
    let places = places(pages, usual_step);
    let body = pages.iter().zip(&places).flat_map(|(page, places)| page.rows.iter().zip(places));
    let body = body.filter(|(row, place)| **place < Place::Margin && !row.text.contains(PICTURE));
    let (left, right) = body.fold((f64::MAX, 0.0_f64), |(left, right), (row, _)| {
        (left.min(row.left), right.max(row.right))
    });

    let mut lines = Vec::new();
    // The last row of the body, and its page.
    let mut last_of_body: Option<(&Row, usize)> = None;
    for (number, (page, places)) in (1..).zip(pages.iter().zip(places)) {
        let margin = right.max(PAGE_REACH * page.width);
        let mut reach_of_blocks: HashMap<usize, f64> = HashMap::new();
        for row in &page.rows {
            let reach =
                reach_of_blocks.entry(row.block).or_insert(row.left + CELL_WIDTH * page.width);
            *reach = reach.max(row.right);
        }
        for (at, (row, place)) in page.rows.iter().zip(places).enumerate() {
            let above = at.checked_sub(1).map(|above| &page.rows[above]);
            let is_apart = above.is_some_and(|above| is_apart(above, row, usual_step));
            if is_apart {
                lines.push(Line { page: Some(number), ..Line::default() });
            }
            let wrap = match (last_of_body, above) {
                (Some((last, earlier)), _) if earlier < number => wrap(last, row, margin, None),
                (_, Some(above)) if !is_apart => {
                    wrap(above, row, margin, reach_of_blocks.get(&above.block))
                }
                _ => Wrap::No,
            };
            let indent =
                ((row.left - left) / (0.6 * row.font_size)).round().clamp(0.0, DEEPEST_INDENT);
            let text = " ".repeat(indent as usize) + &row.text;
            lines.push(Line { text, page: Some(number), wrap, place });
            if place < Place::Margin {
                last_of_body = Some((row, number));
            }
        }
    }
    lines
}

/// `margin` is how far any row may run, and `reach` how far those of this block do.
fn wrap(above: &Row, row: &Row, margin: f64, reach: Option<&f64>) -> Wrap {
    // The space before the word, with some slack for rounding.
    let needed = above.right + 0.7 * above.font_size + row.first_word_width;
    if needed > margin {
        Wrap::Likely
    } else if reach.is_some_and(|&reach| needed > reach) {
        Wrap::Possible
    } else {
        Wrap::No
    }
}

/// From one baseline to the next, in ems.
fn step(above: &Row, row: &Row) -> f64 {
    (row.baseline - above.baseline) / above.font_size.max(row.font_size)
}

fn is_apart(above: &Row, row: &Row, usual_step: f64) -> bool {
    !(0.0..BLANK_STEP * usual_step).contains(&step(above, row))
}

fn usual_step(pages: &[Page]) -> f64 {
    let pairs = pages.iter().flat_map(|page| page.rows.windows(2));
    let mut steps: Vec<f64> = pairs.map(|pair| step(&pair[0], &pair[1])).collect();
    steps.retain(|&step| step > 0.5);
    steps.sort_by(f64::total_cmp);
    steps.get(steps.len() / 2).map_or(1.2, |median| median.min(2.2))
}

/// The place of each row of each page.
fn places(pages: &[Page], usual_step: f64) -> Vec<Vec<Place>> {
    let words = |row: &Row| row.text.replace(|c: char| c.is_ascii_digit() || c == ' ', "");
    let mut edges: HashMap<String, Vec<(usize, f64)>> = HashMap::new();
    for (number, page) in pages.iter().enumerate() {
        for at in page.edges().into_iter().flatten() {
            edges.entry(words(&page.rows[at])).or_default().push((number, page.rows[at].baseline));
        }
    }
    let mut all = Vec::new();
    for (number, page) in pages.iter().enumerate() {
        let is_repeated = |row: &Row| {
            let is_again = |&(other, baseline): &(usize, f64)| {
                other != number && (baseline - row.baseline).abs() < 2.0
            };
            edges.get(&words(row)).is_some_and(|seen| seen.iter().any(is_again))
        };
        let mut places = vec![Place::Body; page.rows.len()];
        for edge in page.edges() {
            // Beside a header that repeats, the rest is the body.
            let has_own = edge.first().is_some_and(|&outermost| is_repeated(&page.rows[outermost]));
            for (depth, &at) in edge.iter().enumerate() {
                let place = match &page.rows[at] {
                    row if is_repeated(row) => Place::Repeated,
                    _ if page.is_in_margin(
                        &edge,
                        depth,
                        if has_own { None } else { Some(usual_step) },
                    ) =>
                    {
                        Place::Margin
                    }
                    _ if has_own || depth >= OWN_ROWS => Place::Body,
                    _ => Place::Edge,
                };
                places[at] = places[at].max(place);
            }
        }
        all.push(places);
    }
    all
}

impl Page {
    /// The indexes of its first rows and of its last, each from the outside in.
    fn edges(&self) -> [Vec<usize>; 2] {
        let all = 0..self.rows.len();
        [all.clone().take(EDGE_ROWS).collect(), all.rev().take(EDGE_ROWS).collect()]
    }

    /// Whether the row at this depth of an edge is where no body is or, given the usual step, near there and set apart.
    fn is_in_margin(&self, edge: &[usize], depth: usize, usual_step: Option<f64>) -> bool {
        let share = self.rows[edge[depth]].baseline / self.height;
        let is_within = |margin: f64| !(margin..1.0 - margin).contains(&share);
        let has_gap = |step: f64| {
            let mut pairs = edge.windows(2).take(OWN_ROWS).skip(depth);
            pairs.any(|two| {
                is_apart(&self.rows[two[0].min(two[1])], &self.rows[two[0].max(two[1])], step)
            })
        };
        is_within(MARGIN_SHARE)
            || (is_within(2.0 * MARGIN_SHARE) && usual_step.is_some_and(has_gap))
    }
}
