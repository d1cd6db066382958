//! The quoted numbers and characters of a solution that are results all the same.
//!
//! `'Nota 1: '` is wording. `'Quadrante 1'` beside `'Quadrante 2'` is not, nor is the `'Fatorial: 1'`
//! of a special case.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::labels::shape_of;
use super::results::Scanned;
use super::shown::{Channel, Shown, Spot, Standing};
use crate::check::print_facts::PrintFacts;

/// Lines with more numbers than this are lists, whose shape says nothing.
const MOST_NUMBERS_IN_SHAPE: usize = 8;

/// A line without its numbers, and a position among them.
type Blank = (String, usize);

/// What fills one blank.
#[derive(Default)]
struct Fillings {
    has_computed_result: bool,
    /// Each quoted number, with its text and the runs that have it.
    quoted: HashMap<Spot, (String, BTreeSet<usize>)>,
}

/// `is_result` tells the results that are known so far.
pub(super) fn quoted_results(
    facts: &PrintFacts,
    runs: &[Scanned],
    is_result: impl Fn(&Shown) -> bool,
) -> HashSet<Spot> {
    let mut found = HashSet::new();
    let mut blanks: HashMap<Blank, Fillings> = HashMap::new();
    let all = || runs.iter().flat_map(|run| &run.shown);
    let has_texts = all().any(|shown| shown.channel() == Channel::Chars && is_result(shown));
    for (run, Scanned { screen, shown }) in runs.iter().enumerate() {
        let has_numbers =
            shown.iter().any(|shown| shown.channel() == Channel::Numbers && is_result(shown));
        let mut rest = &shown[..];
        for line in screen.lines() {
            let on_line;
            (on_line, rest) =
                rest.split_at(rest.partition_point(|shown| shown.range.start < line.end));
            let is_number = |shown: &&Shown| {
                shown.channel() == Channel::Numbers
                    && shown.standing != Standing::Spelt
                    && !shown.is_in_prompt
            };
            let numbers: Vec<&Shown> = on_line.iter().filter(is_number).collect();
            let shape = shape_of(line.as_str());
            for (position, number) in numbers.iter().enumerate().rev() {
                let piece = screen.piece_at(number.range.start);
                let leads_list = numbers.get(position + 1).is_some_and(|next| {
                    (is_result(next) || found.contains(&next.spot))
                        && screen.text[number.range.end..next.range.start.max(number.range.end)]
                            .chars()
                            .all(|c| matches!(c, ' ' | ',' | ';'))
                });
                let is_bare = !screen.text[piece.range.clone()].contains(char::is_alphabetic);
                let is_alone =
                    is_bare && line.quotes().all(|quote| !quote.contains(char::is_alphabetic));
                let is_special_case = facts.is_conditional(piece.statement)
                    && (is_bare || (!has_numbers && !on_line.iter().any(&is_result)));
                if number.standing == Standing::Stated
                    && (leads_list || is_alone || is_special_case)
                {
                    found.insert(number.spot);
                }
                if numbers.len() <= MOST_NUMBERS_IN_SHAPE {
                    let fillings = blanks.entry((shape.clone(), position)).or_default();
                    if number.standing == Standing::Firm {
                        fillings.has_computed_result |= is_result(number);
                    } else {
                        let text = &screen.text[number.range.clone()];
                        fillings
                            .quoted
                            .entry(number.spot)
                            .or_insert_with(|| (text.to_owned(), BTreeSet::new()))
                            .1
                            .insert(run);
                    }
                }
            }
            // The `'*'` that stands in for some of a text's letters.
            for symbol in on_line.iter().filter(|shown| {
                has_texts
                    && shown.channel() == Channel::Chars
                    && shown.standing == Standing::Passing
            }) {
                let piece = screen.piece_at(symbol.range.start);
                let is_whole_print = piece.range == symbol.range
                    && facts.tree.outer_exprs(piece.statement).len() == 1;
                if is_whole_print
                    && facts.is_conditional(piece.statement)
                    && &screen.text[symbol.range.clone()] != "-"
                {
                    found.insert(symbol.spot);
                }
            }
        }
    }

    for Fillings { has_computed_result, quoted } in blanks.values() {
        for (spot, (text, own_runs)) in quoted {
            let is_alternative = |(other, other_runs): &(String, BTreeSet<usize>)| {
                other != text && other_runs.is_disjoint(own_runs)
            };
            if *has_computed_result || quoted.values().any(is_alternative) {
                found.insert(*spot);
            }
        }
    }
    found
}

pub(super) fn all_quoted_numbers(runs: &[Scanned]) -> HashSet<Spot> {
    let shown = runs.iter().flat_map(|run| &run.shown);
    let numbers = shown.filter(|shown| {
        shown.is_number() && shown.standing != Standing::Spelt && !shown.is_in_prompt
    });
    numbers.map(|shown| shown.spot).collect()
}
