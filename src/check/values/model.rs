//! The run that a case expects, with its results marked.

use std::ops::Range;

use la_arena::{Idx, RawIdx};

use super::incidental::is_same;
use super::labels::shape_of;
use super::scanner::{Glue, Scanner};
use super::shown::{Channel, Shown, Standing};
use crate::check::case::{Case, Form};
use crate::check::print_facts::Rounding;
use crate::check::scan::is_letter;
use crate::check::screen::{Piece, Screen, Slot, fingerprint};
use crate::runtime::Origin;

#[derive(Debug, Clone)]
pub(crate) struct Model {
    pub screen: Screen,
    /// In order, and apart.
    pub results: Vec<Range<usize>>,
    /// Those of the results that the teacher may not mean to ask for.
    pub doubtful: Vec<Range<usize>>,
    pub rounding: Rounding,
}

/// Which of a model's results are asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    Every,
    /// Not the doubtful ones. An answer that has only the others is left to a person.
    Essential,
}

impl Model {
    pub(super) fn new(screen: Screen, results: &[Shown], rounding: Rounding) -> Self {
        Self { screen, results: merged_ranges(results), doubtful: Vec::new(), rounding }
    }

    pub(super) fn doubting(self, doubtful: Vec<&Shown>) -> Self {
        Self { doubtful: merged_ranges(doubtful), ..self }
    }

    /// A transcript is all quoted text. Its results are its numbers and listed words, outside the questions.
    pub(super) fn of_transcript(case: &Case, scanner: &Scanner) -> Self {
        let screen = screen_of(case);
        let prompts = case.prompts();
        let is_result = |shown: &Shown| {
            let nearest =
                prompts.get(prompts.partition_point(|prompt| prompt.end <= shown.range.start));
            let counts = match shown.channel() {
                Channel::Numbers => shown.standing != Standing::Spelt,
                Channel::Words => shown.standing == Standing::Firm,
                Channel::Chars => false,
            };
            counts && !nearest.is_some_and(|prompt| prompt.contains(&shown.range.start))
        };
        let results: Vec<Shown> =
            scanner.scan(&screen, Glue::Joined).into_iter().filter(is_result).collect();
        // It may repeat an input, or stand in a label as the 1 of `Aluno 1:`.
        let is_doubtful = |shown: &&Shown| {
            let rest_of_line =
                case.text[shown.range.end..].chars().take(60).take_while(|&c| c != '\n');
            let is_in_label = rest_of_line
                .take_while(|&c| is_letter(c) || matches!(c, ' ' | ':' | ')'))
                .any(|c| c == ':');
            let mut typed = case.typed.iter().take(20);
            shown.is_number()
                && (is_in_label
                    || typed
                        .any(|typed| is_same(typed.line.trim(), &case.text[shown.range.clone()])))
        };
        let doubtful: Vec<&Shown> = results.iter().filter(is_doubtful).collect();
        let is_all = doubtful.len() == results.len();
        Self::new(screen, &results, Rounding::Never).doubting(if is_all {
            Vec::new()
        } else {
            doubtful
        })
    }

    /// Whether some result stands within this text, where it is first printed.
    pub fn has_result_in(&self, text: &str) -> bool {
        self.screen
            .text
            .find(text)
            .is_some_and(|start| self.has_result_at(&(start..start + text.len())))
    }

    pub(super) fn has_result_at(&self, range: &Range<usize>) -> bool {
        overlaps(&self.results, range)
    }

    pub(super) fn asks_for(&self, shown: &Shown, pick: Pick) -> bool {
        self.has_result_at(&shown.range)
            && (pick == Pick::Every || !overlaps(&self.doubtful, &shown.range))
    }
}

fn overlaps(ranges: &[Range<usize>], range: &Range<usize>) -> bool {
    let nearest = ranges.get(ranges.partition_point(|other| other.end <= range.start));
    nearest.is_some_and(|other| other.start < range.end)
}

fn merged_ranges<'s>(shown: impl IntoIterator<Item = &'s Shown>) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for Shown { range, .. } in shown {
        match ranges.last_mut() {
            Some(last) if last.end >= range.start => last.end = last.end.max(range.end),
            _ => ranges.push(range.clone()),
        }
    }
    ranges
}

/// An id for what no program wrote.
pub(crate) fn stand_in_id<T>(number: u32) -> Idx<T> {
    Idx::from_raw(RawIdx::from_u32(number))
}

/// Each line is a piece, and lines with the same words are from the same slot.
fn screen_of(case: &Case) -> Screen {
    let mut screen = Screen { text: case.text.clone(), ..Screen::default() };
    if case.form == Form::Marked {
        screen.typed.clone_from(&case.typed);
    }
    let mut start = 0;
    for line in case.text.split('\n') {
        if !line.is_empty() {
            screen.pieces.push(Piece {
                range: start..start + line.len(),
                origin: Origin::Quoted,
                slot: Slot { expr: stand_in_id(0), context: fingerprint(shape_of(line)) },
                statement: stand_in_id(0),
                starts_print: true,
                is_from_main_block: false,
            });
        }
        start += line.len() + 1;
    }
    screen
}
