//! Looks for draws that make a program produce a case, by running it again and again.
//!
//! The search is depth-first over the draws. Each run stops at its first mismatch, and a replay skips
//! the comparison of what an earlier run already matched.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::case::Roll;
use super::comparer::{Comparer, Miss};
use super::expected::Expected;
use crate::limits::{CASE_OUTPUT_BYTES, CASE_STEPS, SEARCH_RUNS, SEARCH_STEPS};
use crate::program::{Options, Program};
use crate::runtime::{Cause, Draw, Host, Printed, Stop};
use crate::tree::VariableId;

/// Starting a run costs about this many steps.
const STEPS_PER_RUN: u64 = 20;
const SLOW_RUNS: u64 = 300;
/// Up to this many values are simply tried in order.
const NARROW: u64 = 32;
const MOST_HINTS: usize = 2_000;
const MOST_SNAPSHOTS: usize = 1_000;
/// A run that draws more than this isn't searched, only guessed at.
const MOST_CHOICES: usize = 200_000;

/// A way to pick each new draw's first value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum DrawGuess {
    /// The recorded value, at the same place in the program's range.
    Recorded,
    /// The same from the other end, for `7 - randint(1, 6)`.
    Mirrored,
    /// The numbers that the transcript shows next, plus this.
    Upcoming(i64),
}

struct DrawChoice<'e> {
    roll: Roll,
    /// Whether any run that made this draw has looked at its value.
    seen: Rc<Cell<bool>>,
    /// The comparison as it stood just before this draw.
    snapshot: Option<Comparer<'e>>,
    offset: usize,
    others: Option<Box<dyn Iterator<Item = i64> + 'e>>,
}

/// What one run did.
#[derive(Debug, Clone)]
pub(super) struct TriedRun<'e> {
    pub miss: Option<Miss>,
    /// The first atom that it didn't match.
    pub furthest: usize,
    pub rolls: Vec<Roll>,

    pub inputs: Vec<TakenInput<'e>>,
}

/// A line that a run read.
#[derive(Debug, Clone)]
pub(super) struct TakenInput<'e> {
    pub line: &'e str,
    /// In a plain case, where in its text the line was found.
    found_at: Option<Range<usize>>,
}

impl TriedRun<'_> {
    /// The parts of a plain case that were taken as typed.
    pub fn taken_as_typed(&self) -> Vec<Range<usize>> {
        self.inputs.iter().filter_map(|input| input.found_at.clone()).collect()
    }
}

pub(super) enum SearchResult<'e> {
    Found(TriedRun<'e>),
    /// With the run that matched furthest.
    Exhausted(TriedRun<'e>),
    GaveUp(TriedRun<'e>),
}

/// What giving one draw another value can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    None,
    /// It changes only output that isn't compared; or the budget ran out before we knew.
    OnOutput,
    OnVerdict,
}

pub(super) struct Search<'e> {
    /// All that the last run printed, if that is being kept.
    output: Option<String>,
    program: &'e Program,
    expected: &'e Expected,
    pub options: Options,
    skips_prompts: bool,
    budget: u64,
    is_incomplete: bool,
    /// Draws past this many get only their first value for now, or a loop that draws until it likes
    /// the value would lead the search down for ever. `was_cut` says that this happened.
    depth: usize,
    was_cut: bool,
    path: Vec<DrawChoice<'e>>,
    inputs: Vec<TakenInput<'e>>,
}

impl<'e> Search<'e> {
    pub fn new(program: &'e Program, expected: &'e Expected, skips_prompts: bool) -> Self {
        let steps = program.options.max_steps.unwrap_or(CASE_STEPS);
        let options = Options { max_steps: Some(steps), ..program.options.clone() };
        let budget = steps.saturating_mul(SEARCH_RUNS).clamp(SEARCH_STEPS / 5, SEARCH_STEPS);
        Self {
            program,
            expected,
            options,
            skips_prompts,
            budget,
            is_incomplete: false,
            output: None,
            depth: 0,
            was_cut: false,
            path: Vec::new(),
            inputs: Vec::new(),
        }
    }

    pub fn run(&mut self) -> SearchResult<'e> {
        let full_budget = self.budget;
        let (miss, furthest) = self.replay(DrawGuess::Recorded);
        let mut best = self.attempt(miss, furthest);
        // A program that works hard still gets a few hundred runs. One that never ends gets no more of those.
        let most = self.options.max_steps.unwrap_or(CASE_STEPS).saturating_mul(SEARCH_RUNS);
        let earned = if miss == Some(Miss::Fault) {
            0
        } else {
            (full_budget - self.budget).saturating_mul(SLOW_RUNS)
        };
        self.budget = full_budget.max(earned.min(most));
        // Many draws before any output are beyond a search, so whole guesses are tried first.
        if miss.is_some()
            && (self.path.len() > 3 || self.path.iter().any(|choice| choice.roll.width() > NARROW))
            && miss != Some(Miss::Fault)
        {
            for guess in [DrawGuess::Mirrored, DrawGuess::Upcoming(0), DrawGuess::Upcoming(-1)] {
                let mut trial = Self::new(self.program, self.expected, self.skips_prompts);
                if let (None, furthest) = trial.replay(guess) {
                    return SearchResult::Found(trial.attempt(None, furthest));
                }
            }
        }
        while best.miss.is_some_and(|miss| miss != Miss::NeedsMarks) {
            self.depth = self.depth.max(best.rolls.len() + 2);
            if !self.backtrack() {
                if !std::mem::take(&mut self.was_cut) {
                    return if self.is_incomplete {
                        SearchResult::GaveUp(best)
                    } else {
                        SearchResult::Exhausted(best)
                    };
                }
                self.depth *= 2;
            }
            if self.budget == 0 {
                return SearchResult::GaveUp(best);
            }
            let (miss, furthest) = self.replay(DrawGuess::Recorded);
            if matches!(miss, None | Some(Miss::NeedsMarks)) || furthest > best.furthest {
                best = self.attempt(miss, furthest);
            }
        }
        if best.miss.is_none() { SearchResult::Found(best) } else { SearchResult::Exhausted(best) }
    }

    fn attempt(&self, miss: Option<Miss>, furthest: usize) -> TriedRun<'e> {
        TriedRun {
            miss,
            furthest,
            rolls: self.path.iter().map(|choice| choice.roll).collect(),
            inputs: self.inputs.clone(),
        }
    }

    /// Changes the last draw that has values left to try, and forgets those after it.
    fn backtrack(&mut self) -> bool {
        self.was_cut |= self.path.iter().skip(self.depth).any(|choice| choice.seen.get());
        self.path.truncate(self.depth);
        while let Some(choice) = self.path.last_mut() {
            // If no run looked at it, no other value could have done better.
            if choice.seen.get() {
                let others = choice
                    .others
                    .get_or_insert_with(|| alternatives(self.expected, choice.roll, choice.offset));
                if let Some(value) = others.next() {
                    choice.roll.value = value;
                    return true;
                }
            }
            self.path.pop();
        }
        false
    }

    /// Runs with the draws of the path, extending it as needed. Gives the miss and the furthest atom.
    fn replay(&mut self, guess: DrawGuess) -> (Option<Miss>, usize) {
        let resumed = self
            .path
            .iter()
            .enumerate()
            .take(MOST_SNAPSHOTS)
            .rev()
            .find_map(|(at, choice)| Some((at + 1, choice.snapshot.clone()?)));
        let (skipped_draws, comparer) =
            resumed.unwrap_or_else(|| (0, Comparer::new(self.expected, self.skips_prompts)));
        self.inputs.truncate(comparer.matcher.reads);
        let (program, options) = (self.program, self.options.clone());
        let mut host = Replay {
            search: self,
            comparer,
            guess,
            skipped_draws,
            draws: 0,
            reads: 0,
            since_progress: (0, 0),
            miss: None,
        };
        let ending = program.run_on(&mut host, &options);

        let miss = match ending.fault {
            Some(fault) if fault.cause == Cause::Host => host.miss,
            Some(_) => Some(Miss::Fault),
            None => host.comparer.finish().err().or(ending.left_input.then_some(Miss::LeftInput)),
        };
        let (furthest, compared) = (host.comparer.matcher.furthest, host.comparer.printed as u64);
        self.budget = self.budget.saturating_sub(ending.steps + STEPS_PER_RUN + compared / 16);
        (miss, furthest)
    }

    /// What another value for the draw `at` of a passing run could change.
    pub fn effect_of(&mut self, rolls: &[Roll], at: usize) -> Effect {
        if self.budget == 0 {
            return Effect::OnOutput;
        }
        let Roll { low, high, value } = rolls[at];
        let spread = (0..=NARROW).map(|part| {
            low.wrapping_add_unsigned(
                (u128::from(rolls[at].width()) * u128::from(part) / u128::from(NARROW)) as u64,
            )
        });
        let mut others: Vec<i64> =
            [value.saturating_sub(1).max(low), value.saturating_add(1).min(high)]
                .into_iter()
                .chain(spread)
                .collect();
        let mut tried = HashSet::from([value]);
        others.retain(|other| tried.insert(*other));
        let (_, original) = self.replay_with(rolls, at, value);
        let mut effect = Effect::None;
        for other in others {
            match self.replay_with(rolls, at, other) {
                (false, _) => return Effect::OnVerdict,
                (true, output) if output != original => effect = Effect::OnOutput,
                _ => {}
            }
        }
        effect
    }

    /// Whether the run passes with one draw changed, and all that it prints.
    fn replay_with(&mut self, rolls: &[Roll], at: usize, value: i64) -> (bool, Option<String>) {
        let choice = |&roll: &Roll| DrawChoice {
            roll,
            seen: Rc::default(),
            snapshot: None,
            offset: 0,
            others: None,
        };
        self.path = rolls.iter().map(choice).collect();
        self.path[at].roll.value = value;
        self.output = Some(String::new());
        (self.replay(DrawGuess::Recorded).0.is_none(), self.output.take())
    }
}

/// The value for a draw that nothing suggests one for. It varies with the draw's number, so that a
/// loop that draws until the value is new comes to an end.
pub(super) fn unguided_draw(number: usize, low: i64, high: i64) -> i64 {
    low.wrapping_add_unsigned(number as u64 % high.abs_diff(low).saturating_add(1))
}

/// The values of a draw other than its first, the likeliest first.
fn alternatives<'e>(
    expected: &'e Expected,
    Roll { low, high, value: first }: Roll,
    offset: usize,
) -> Box<dyn Iterator<Item = i64> + 'e> {
    if high.abs_diff(low) <= NARROW {
        return Box::new((low..=high).filter(move |&value| value != first));
    }
    let recorded = expected.case.draws.iter().flatten().flat_map(|roll| {
        let distance = roll.value.abs_diff(roll.low);
        [low.saturating_add_unsigned(distance), high.saturating_sub_unsigned(distance)]
    });
    let (before, after) =
        expected.integers.split_at(expected.integers.partition_point(|&(at, _)| at < offset));
    let shown = || after.iter().chain(before.iter().rev()).map(|&(_, n)| n).take(MOST_HINTS / 8);
    let near = |n: i64| {
        [
            n.saturating_sub(1),
            n.saturating_add(1),
            n.saturating_neg(),
            low.saturating_add(high).saturating_sub(n),
        ]
    };
    let mut tried = HashSet::from([first]);
    let hints = recorded.take(MOST_HINTS / 4).chain(shown()).chain(shown().flat_map(near));
    let hints: Vec<i64> =
        hints.filter(|value| (low..=high).contains(value) && tried.insert(*value)).collect();
    Box::new(hints.into_iter().chain((low..=high).filter(move |value| !tried.contains(value))))
}

struct Replay<'s, 'e> {
    search: &'s mut Search<'e>,
    comparer: Comparer<'e>,
    guess: DrawGuess,
    /// Until this many draws are made, the run repeats what the comparer has already seen.
    skipped_draws: usize,
    draws: usize,
    reads: usize,
    /// The offset in the case at the last draw, and how many draws were made there.
    since_progress: (usize, usize),
    miss: Option<Miss>,
}

impl Replay<'_, '_> {
    fn stop(&mut self, miss: Miss) -> Stop {
        self.miss = Some(miss);
        Stop::Enough
    }

    fn first_value(&mut self, low: i64, high: i64) -> i64 {
        let (expected, offset) = (self.search.expected, self.comparer.offset());
        let earlier_here = if self.since_progress.0 == offset { self.since_progress.1 } else { 0 };
        self.since_progress = (offset, earlier_here + 1);

        let recorded = expected.case.draws.as_ref().and_then(|draws| draws.get(self.draws));
        let distance = recorded
            .map(|roll| roll.value.abs_diff(roll.low))
            .filter(|&distance| distance <= high.abs_diff(low));
        let shift = match (self.guess, distance) {
            (DrawGuess::Recorded, Some(distance)) => return low.wrapping_add_unsigned(distance),
            (DrawGuess::Mirrored, Some(distance)) => return high.wrapping_sub_unsigned(distance),
            (DrawGuess::Upcoming(shift), _) => shift,
            _ => 0,
        };
        let upcoming = expected.integers
            [expected.integers.partition_point(|&(at, _)| at < offset)..]
            .iter()
            .take(MOST_HINTS);
        let mut fitting =
            upcoming.map(|&(_, n)| n.saturating_add(shift)).filter(|n| (low..=high).contains(n));

        (earlier_here < MOST_HINTS)
            .then(|| fitting.nth(earlier_here))
            .flatten()
            .unwrap_or_else(|| unguided_draw(self.draws, low, high))
    }
}

impl Host for Replay<'_, '_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        if let Some(output) = &mut self.search.output {
            *output += printed.text;
        }
        if self.draws < self.skipped_draws {
            return Ok(());
        }
        if self.comparer.printed + printed.text.len()
            > CASE_OUTPUT_BYTES.max(self.search.expected.case.text.len())
        {
            return Err(self.stop(Miss::TooMuchOutput));
        }
        self.comparer.print(printed).map_err(|miss| self.stop(miss))
    }

    fn read(&mut self, _variable: VariableId) -> Result<String, Stop> {
        if self.reads == self.search.inputs.len() {
            let (line, found_at) = self.comparer.read().map_err(|miss| self.stop(miss))?;
            self.search.inputs.push(TakenInput { line, found_at });
        }
        self.reads += 1;
        Ok(self.search.inputs[self.reads - 1].line.to_owned())
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let at = self.draws;
        if at >= self.search.path.len() {
            let value = self.first_value(low, high);
            if at >= MOST_CHOICES {
                (self.search.is_incomplete, self.draws) = (true, at + 1);
                return Ok(value.into());
            }
            let snapshot = (at < MOST_SNAPSHOTS && self.comparer.is_cheap_to_copy())
                .then(|| self.comparer.clone());
            let (roll, offset) = (Roll { low, high, value }, self.comparer.offset());
            self.search.path.push(DrawChoice {
                roll,
                seen: Rc::default(),
                snapshot,
                offset,
                others: None,
            });
        }
        self.draws += 1;
        let choice = &self.search.path[at];
        Ok(Draw { value: choice.roll.value.clamp(low, high), seen: Some(Rc::clone(&choice.seen)) })
    }
}
