//! Finds the computed values that say nothing new: those that repeat an input or number the rounds.
//!
//! One run can't tell, since the largest of three inputs is also an input. Many runs can.

use std::collections::{BTreeMap, HashMap};

use crate::check::print_facts::PrintFacts;
use crate::check::screen::{Piece, Screen, Slot};
use crate::runtime::Origin;
use crate::source::spells_number;
use crate::tree::VariableId;

/// It takes this many runs to trust what a slot does in all of them.
pub(super) const CONVINCING_RUNS: usize = 5;
/// Only this many of a run's first inputs are known by their position.
const POSITIONS_TRIED: usize = 32;

/// Which inputs a slot repeats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Echo {
    /// The one at this position.
    Nth(usize),
    /// All that were read into this variable, in order, perhaps but for the one that ends the list.
    All(VariableId),
    /// Each time, the last that was read into it.
    Latest(VariableId),
}

/// One time that a slot printed.
#[derive(Clone, Copy)]
pub(super) struct Appearance<'s> {
    pub run: usize,
    pub piece: &'s Piece,
    pub text: &'s str,
}

#[derive(Clone, Copy)]
struct Input<'s> {
    text: &'s str,
    /// Its offset on the screen.
    at: usize,
}

#[derive(Default)]
struct Inputs<'s> {
    all: Vec<Input<'s>>,
    by_variable: BTreeMap<VariableId, Vec<Input<'s>>>,
}

/// What each computed slot of a program printed, over many runs.
pub(super) struct Survey<'s> {
    facts: &'s PrintFacts<'s>,
    inputs: Vec<Inputs<'s>>,
    pub slots: BTreeMap<Slot, Vec<Appearance<'s>>>,
    /// For each slot that repeats inputs, the ways to describe which, the narrowest first.
    pub echoes: BTreeMap<Slot, Vec<Echo>>,
}

impl<'s> Survey<'s> {
    pub fn of(facts: &'s PrintFacts, screens: &[&'s Screen]) -> Self {
        let mut slots: BTreeMap<Slot, Vec<Appearance>> = BTreeMap::new();
        for (run, screen) in screens.iter().enumerate() {
            for piece in screen.pieces.iter().filter(|piece| piece.origin == Origin::Computed) {
                let text = &screen.text[piece.range.clone()];
                slots.entry(piece.slot).or_default().push(Appearance { run, piece, text });
            }
        }
        let inputs = screens.iter().map(|screen| Inputs::of(screen)).collect();
        let mut survey = Self { facts, inputs, slots, echoes: BTreeMap::new() };
        survey.find_echoes();
        survey
    }

    fn find_echoes(&mut self) {
        let mut echoes = BTreeMap::new();
        // A slot in a rare branch is believed if others that show its variable are.
        let mut evidence: HashMap<Option<VariableId>, usize> = HashMap::new();
        for (&slot, appearances) in &self.slots {
            let inputs = &self.inputs[appearances[0].run];
            let positions = (0..inputs.all.len().min(POSITIONS_TRIED)).map(Echo::Nth);
            let variables = || inputs.by_variable.keys().copied();
            let candidates =
                positions.chain(variables().map(Echo::All)).chain(variables().map(Echo::Latest));
            let holds = |&echo: &Echo| {
                by_run(appearances)
                    .all(|of_run| self.inputs[of_run[0].run].are_repeated(echo, of_run))
            };
            let found: Vec<Echo> = candidates.filter(holds).collect();
            if !found.is_empty() {
                *evidence.entry(self.facts.variable_of(slot.expr)).or_default() +=
                    by_run(appearances).count();
                echoes.insert(slot, found);
            }
        }
        echoes.retain(|slot, _| {
            let runs = match self.facts.variable_of(slot.expr) {
                None => by_run(&self.slots[slot]).count(),
                variable => evidence[&variable],
            };
            runs >= CONVINCING_RUNS || self.facts.shows_only_input(slot.expr)
        });
        self.echoes = echoes;
    }

    /// The runs in which all the inputs that `echo` describes are shown again.
    pub fn runs_repeating(&self, echo: Echo) -> Vec<bool> {
        let mut counts = vec![0; self.inputs.len()];
        for (slot, _) in self.echoes.iter().filter(|(_, echoes)| echoes.contains(&echo)) {
            self.slots[slot].iter().for_each(|appearance| counts[appearance.run] += 1);
        }
        let needed = |inputs: &Inputs| match echo {
            Echo::Latest(variable) => inputs.of_variable(variable).len().saturating_sub(1).max(1),
            Echo::Nth(_) | Echo::All(_) => 1,
        };
        counts
            .into_iter()
            .zip(&self.inputs)
            .map(|(count, inputs)| count >= needed(inputs))
            .collect()
    }

    pub fn runs_with(&self, slot: Slot) -> usize {
        by_run(&self.slots[&slot]).count()
    }

    pub fn input_count(&self, run: usize) -> usize {
        self.inputs[run].all.len()
    }

    /// If a slot counts one by one, all the times that its counter is shown.
    pub fn counting(&self, slot: Slot) -> Option<Vec<Appearance<'s>>> {
        let own = &self.slots[&slot];
        if self.facts.shows_counter(slot.expr, own[0].piece.statement) || self.counts_up(own) {
            return Some(own.clone());
        }
        // `i, ' é par'` and `i, ' é ímpar'` only count together.
        let variable = self.facts.variable_of(slot.expr)?;
        let is_sibling = |(other, shown): &(&Slot, &Vec<Appearance>)| {
            self.facts.variable_of(other.expr) == Some(variable)
                && self.facts.is_conditional(shown[0].piece.statement)
        };
        let mut together: Vec<Appearance> =
            self.slots.iter().filter(is_sibling).flat_map(|(_, shown)| shown).copied().collect();
        together.sort_by_key(|appearance| (appearance.run, appearance.piece.range.start));
        let is_among = self.facts.is_conditional(own[0].piece.statement);
        if is_among && self.counts_up(&together) { Some(together) } else { None }
    }

    fn counts_up(&self, appearances: &[Appearance]) -> bool {
        let is_convincing = by_run(appearances).count() >= CONVINCING_RUNS;
        let mut has_counted = false;
        for of_run in by_run(appearances) {
            let numbers: Option<Vec<i64>> =
                of_run.iter().map(|shown| shown.text.parse().ok()).collect();
            let Some(numbers) = numbers else { return false };
            let first = numbers[0];
            let steps = || {
                numbers
                    .windows(2)
                    .map(|pair| (pair[0].checked_add(1) == Some(pair[1]), pair[1] == first))
            };
            // It may start again, as an inner loop's does, but it never stands still.
            if !(is_convincing || matches!(first, 0 | 1))
                || !steps().all(|(goes_on, restarts)| goes_on || restarts)
                || (numbers.len() > 2 && numbers[1] == first)
            {
                return false;
            }
            has_counted |= steps().any(|(goes_on, _)| goes_on);
        }
        has_counted
    }
}

/// The slots that only repeat what was typed.
pub(in crate::check) fn echoing_slots(facts: &PrintFacts, screens: &[&Screen]) -> Vec<Slot> {
    Survey::of(facts, screens).echoes.into_keys().collect()
}

pub(super) fn by_run<'a, 's>(
    appearances: &'a [Appearance<'s>],
) -> impl Iterator<Item = &'a [Appearance<'s>]> {
    appearances.chunk_by(|a, b| a.run == b.run)
}

impl<'s> Inputs<'s> {
    fn of(screen: &'s Screen) -> Self {
        let mut inputs = Self::default();
        for (typed, &variable) in screen.typed.iter().zip(&screen.read_into) {
            let line = typed.line.trim();
            let is_several = line.contains(' ') && line.split_whitespace().all(spells_number);
            for text in line
                .splitn(if is_several { usize::MAX } else { 1 }, ' ')
                .filter(|text| !text.is_empty())
            {
                let input = Input { text, at: typed.at };
                inputs.all.push(input);
                inputs.by_variable.entry(variable).or_default().push(input);
            }
        }
        inputs
    }

    fn of_variable(&self, variable: VariableId) -> &[Input<'s>] {
        self.by_variable.get(&variable).map_or(&[], Vec::as_slice)
    }

    /// Whether `echo` describes all that a slot showed in this run.
    fn are_repeated(&self, echo: Echo, shown: &[Appearance]) -> bool {
        let repeats = |input: Option<&Input>, shown: &Appearance| {
            input.is_some_and(|input| {
                input.at < shown.piece.range.start && is_same(input.text, shown.text)
            })
        };
        match echo {
            Echo::Nth(position) => shown.iter().all(|shown| repeats(self.all.get(position), shown)),
            Echo::Latest(variable) => shown.iter().all(|shown| {
                let inputs = self.of_variable(variable);
                repeats(
                    inputs[..inputs.partition_point(|input| input.at < shown.piece.range.start)]
                        .last(),
                    shown,
                )
            }),
            Echo::All(variable) => {
                let mut inputs = self.of_variable(variable).iter();
                let mut cells = shown.iter().flat_map(|shown| match shown.text.strip_prefix('[') {
                    Some(cells) => cells
                        .split([',', '[', ']'])
                        .map(str::trim)
                        .filter(|cell| !cell.is_empty())
                        .collect(),
                    None => vec![shown.text],
                });
                cells.all(|cell| inputs.next().is_some_and(|input| is_same(input.text, cell)))
                    && inputs.len() <= 1
            }
        }
    }
}

/// `7` is typed, and `7.00` shown.
pub(super) fn is_same(typed: &str, shown: &str) -> bool {
    let value = |text: &str| {
        if spells_number(text) { text.replace(',', ".").parse::<f64>().ok() } else { None }
    };
    typed == shown || value(typed).is_some_and(|typed| Some(typed) == value(shown))
}
