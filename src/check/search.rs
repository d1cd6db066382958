//! Looks for draws that make a program produce a case, by running it again and again.
//!
//! The search is depth-first over the draws. Each run stops at its first mismatch, and a replay skips
//! the comparison of what an earlier run already matched.

use std::cell::Cell;
use std::rc::Rc;

use super::case::{Form, Roll};
use super::comparer::{Comparer, Miss};
use super::draws::{DrawGuess, DrawPlace, alternatives, probes};
use super::expected::Expected;
use super::patience::Limit;
use super::readers::AnyReader;
use super::runaway::{self, Explanation};
use super::tried::{TakenInput, TriedRun};
use super::wanted::Wants;
use crate::limits::{CASE_OUTPUT_BYTES, CASE_STEPS, SEARCH_RUNS, SEARCH_STEPS};
use crate::program::{Options, Program};
use crate::runtime::{Cause, Draw, EndlessLoop, Fault, Host, Printed, Stop};
use crate::tree::{Site, VariableId};

/// Starting a run costs about this many steps.
const STEPS_PER_RUN: u64 = 20;
/// How many runs like its first a slow program is given.
const SLOW_RUNS: u64 = 300;

/// Only this many draws keep the comparison as it stood.
const MOST_SNAPSHOTS: usize = 1_000;
/// A run that draws more than this isn't searched, only guessed at.
const MOST_CHOICES: usize = 200_000;

/// A pool's run may cost this many runs like its first, and this many steps in any case.
const POOL_RUNS: u64 = 150;
const POOL_STEPS: u64 = 20_000;

/// How hard draws are looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// For a stored case, on which a grade depends.
    Full,
    /// For one of hundreds of runs, which may be skipped.
    Brief,
}

/// The program's options, with a limit on steps in any case, and no time for an endless loop.
pub(crate) fn checking_options(program: &Program) -> Options {
    let max_steps = Some(program.options.max_steps.unwrap_or(CASE_STEPS));
    Options { max_steps, stops_endless_loops: true, ..program.options.clone() }
}

/// The same, with this limit.
pub(super) fn options_within(program: &Program, steps: u64) -> Options {
    Options { max_steps: Some(steps), ..checking_options(program) }
}

/// One draw on the path that is being searched.
struct DrawChoice<'e> {
    roll: Roll,
    /// Whether any run that made this draw has looked at its value.
    seen: Rc<Cell<bool>>,
    /// The comparison as it stood just before this draw.
    snapshot: Option<Box<Comparer<'e>>>,
    /// How far into the case's text the run had got.
    offset: usize,
    /// The values still to try, once the first has failed.
    others: Option<Box<dyn Iterator<Item = i64>>>,
}

pub(super) enum SearchResult<'e> {
    Found(TriedRun<'e>),
    /// No draws reproduce the case. This run matched furthest.
    Exhausted(TriedRun<'e>),
    /// Likewise, but some draws were never tried.
    GaveUp(TriedRun<'e>),
}

impl<'e> SearchResult<'e> {
    pub fn run(&self) -> &TriedRun<'e> {
        let (Self::Found(run) | Self::Exhausted(run) | Self::GaveUp(run)) = self;
        run
    }
}

/// What giving one draw another value can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    None,
    /// It changes only output that isn't compared; or the budget ran out before we knew.
    OnOutput,
    OnVerdict,
}

/// A run with one draw changed.
struct Probe {
    passes: bool,
    output: String,
}

pub(super) struct Search<'p, 'e> {
    /// All that the last run printed, if that is being kept.
    output: Option<String>,
    program: &'p Program,
    expected: &'e Expected,
    limit: Limit,
    /// Where the first run to meet a limit was. Those after it get the short one.
    ran_away_at: Option<Site>,
    /// The first that never ended.
    hang: Option<Box<TriedRun<'e>>>,
    /// Known only for a plain case, where it guides the guesses at what was typed.
    wants: Wants,
    /// As it is before any output.
    reader: AnyReader<'e>,
    effort: Effort,
    /// The steps of all the runs so far, and of the last.
    pub spent: u64,
    last_steps: u64,
    last_cost: u64,
    last_limit: u64,
    last_explanation: Option<Rc<Explanation>>,
    /// How many runs there have been, and how many bytes they printed.
    pub runs: u64,
    pub printed: u64,
    /// The steps that are left.
    budget: u64,
    /// Some draws were too many to be searched.
    is_incomplete: bool,
    /// Draws past this many get only their first value for now, or a loop that draws until it likes
    /// the value would lead the search down for ever. `was_cut` says that this happened.
    depth: usize,
    was_cut: bool,
    path: Vec<DrawChoice<'e>>,
    inputs: Vec<TakenInput<'e>>,
}

impl<'p, 'e> Search<'p, 'e> {
    pub fn new(
        program: &'p Program,
        expected: &'e Expected,
        reader: AnyReader<'e>,
        effort: Effort,
        limit: Limit,
    ) -> Self {
        let budget = limit.steps.saturating_mul(SEARCH_RUNS).clamp(SEARCH_STEPS / 5, SEARCH_STEPS);
        Self {
            program,
            expected,
            limit,
            ran_away_at: None,
            hang: None,
            wants: if expected.case.form == Form::Plain {
                Wants::of(&program.tree)
            } else {
                Wants::default()
            },
            reader,
            effort,
            spent: 0,
            last_steps: 0,
            last_cost: 0,
            last_limit: 0,
            last_explanation: None,
            runs: 0,
            printed: 0,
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
        let mut result = self.search();
        if let SearchResult::Exhausted(run) | SearchResult::GaveUp(run) = &mut result {
            run.ran_away_at = self.ran_away_at;
        }
        match result {
            // With these inputs and fair draws it doesn't end, which is wrong whatever other draws may do.
            SearchResult::GaveUp(run) if run.never_ends() => SearchResult::Exhausted(run),
            SearchResult::Found(run) => {
                SearchResult::Found(TriedRun { hang: self.hang.take(), ..run })
            }
            result => result,
        }
    }

    fn search(&mut self) -> SearchResult<'e> {
        let mut best = self.first_run();
        if let Some(found) = self.try_whole_guesses(&best) {
            return SearchResult::Found(found);
        }
        loop {
            match best.miss {
                None => return SearchResult::Found(best),
                Some(Miss::NeedsMarks) => return SearchResult::Exhausted(best),
                Some(_) => {}
            }
            self.depth = self.depth.max(best.rolls.len() + 2);
            if !self.backtrack() {
                if self.was_cut {
                    (self.depth, self.was_cut) = (2 * self.depth, false);
                } else if self.is_incomplete {
                    return SearchResult::GaveUp(best);
                } else {
                    return SearchResult::Exhausted(best);
                }
            }
            if self.budget == 0 {
                return SearchResult::GaveUp(best);
            }
            let (miss, furthest) = self.replay(DrawGuess::Recorded);
            if matches!(miss, None | Some(Miss::NeedsMarks)) || furthest > best.furthest {
                best = self.tried_run(miss, furthest);
            }
        }
    }

    /// One run and no search. It starts with these draws, and has the program's own ranges for them.
    pub fn run_once(&mut self, rolls: &[Roll]) -> TriedRun<'e> {
        let (miss, furthest) = self.replay(DrawGuess::Given(rolls));
        self.tried_run(miss, furthest)
    }

    /// So that a search may start afresh.
    pub fn forget_draws(&mut self) {
        self.path.clear();
    }

    /// The first run is free, and sets the budget for the others.
    fn first_run(&mut self) -> TriedRun<'e> {
        let full_budget = self.budget;
        let (miss, furthest) = self.replay(DrawGuess::Recorded);
        let cost = full_budget - self.budget;
        self.budget = full_budget;
        // A program that works hard still gets a few hundred runs. One that never ends gets one more of those.
        if self.ran_away_at.is_some() {
            self.budget = self.limit.steps;
        } else if self.effort == Effort::Brief {
            self.budget = cost.saturating_mul(POOL_RUNS).clamp(POOL_STEPS, full_budget);
        } else if !miss.is_some_and(Miss::is_error) {
            let most = self.limit.steps.saturating_mul(SEARCH_RUNS);
            self.budget = full_budget.max(cost.saturating_mul(SLOW_RUNS).min(most));
        }
        self.tried_run(miss, furthest)
    }

    /// A program mostly departs from the recorded draws in one way throughout, which a few runs can
    /// find. Many draws before any output are beyond a search anyway.
    fn try_whole_guesses(&self, first: &TriedRun) -> Option<TriedRun<'e>> {
        if first.rolls.is_empty()
            || first.miss.is_none_or(Miss::is_error)
            || self.ran_away_at.is_some()
        {
            return None;
        }
        let limit = self.limit.like(first);
        for guess in [DrawGuess::Mirrored, DrawGuess::Upcoming(0), DrawGuess::Upcoming(-1)] {
            let mut trial =
                Self::new(self.program, self.expected, self.reader.copy(), self.effort, limit);
            if let (None, furthest) = trial.replay(guess) {
                return Some(trial.tried_run(None, furthest));
            }
        }
        None
    }

    fn tried_run(&self, miss: Option<Miss>, furthest: usize) -> TriedRun<'e> {
        let has_run_away = self.ran_away_at.is_some() && miss.is_some_and(Miss::is_error);
        let most = if has_run_away { runaway::draws_kept(&self.expected.case) } else { usize::MAX };
        TriedRun {
            miss,
            furthest,
            rolls: self.path.iter().take(most).map(|choice| choice.roll).collect(),
            inputs: self.inputs.clone(),
            steps: self.last_steps,
            cost: self.last_cost,
            limit: self.last_limit,
            explanation: self.last_explanation.clone(),
            ran_away_at: None,
            hang: None,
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
        let (skipped_draws, comparer) = self.latest_snapshot();
        self.inputs.truncate(comparer.reads);
        let (program, options) = (self.program, options_within(self.program, self.limit.steps));
        let mut host = Replay {
            search: self,
            comparer,
            guess,
            skipped_draws,
            draws: 0,
            reads: 0,
            last_draw: None,
            miss: None,
        };
        let ending = program.run_on(&mut host, &options);

        let miss = match &ending.fault {
            Some(fault) => Miss::of(fault).or(host.miss),
            None => match host.comparer.finish() {
                Err(miss) => Some(miss),
                Ok(()) if ending.left_input => Some(Miss::LeftInput),
                Ok(()) => None,
            },
        };
        let miss = miss.map(|miss| host.comparer.first_sign_of(miss));
        let (furthest, compared) = (host.comparer.furthest(), host.comparer.printed as u64);
        let work = if self.ran_away_at.is_some() { ending.cost } else { ending.steps };
        let cost = work + STEPS_PER_RUN + compared / 16;
        (self.budget, self.spent) = (self.budget.saturating_sub(cost), self.spent + cost);
        (self.runs, self.printed) = (self.runs + 1, self.printed + compared);
        (self.last_steps, self.last_cost) = (ending.steps, ending.cost);
        self.last_limit = self.limit.steps;
        self.last_explanation = Explanation::of_long_run(program, &ending, self.limit);
        if let Some(fault) = &ending.fault {
            self.learn_from(fault, miss);
            if self.hang.is_none() && (miss == Some(Miss::Endless) || self.ran_away_at.is_some()) {
                let run =
                    TriedRun { ran_away_at: self.ran_away_at, ..self.tried_run(miss, furthest) };
                self.hang = Some(Box::new(run));
            }
        }
        (miss, furthest)
    }

    /// Keeps a program that never ends from being run again and again.
    fn learn_from(&mut self, fault: &Fault, miss: Option<Miss>) {
        if let Cause::Endless(EndlessLoop { earlier_draws: Some(earlier), .. }) = fault.cause {
            // No other value for the later ones would end the loop.
            self.path.iter().skip(earlier).for_each(|choice| choice.seen.set(false));
        } else if let Some(place) = runaway::place_of(fault, miss) {
            self.limit = self.limit.shortened();
            self.budget = self.budget.saturating_sub(self.limit.steps);
            self.ran_away_at.get_or_insert(place);
        }
    }

    /// The comparison as far on as it was kept, and how many draws had been made by then.
    fn latest_snapshot(&self) -> (usize, Comparer<'e>) {
        for (at, choice) in self.path.iter().enumerate().take(MOST_SNAPSHOTS).rev() {
            if let Some(snapshot) = &choice.snapshot {
                return (at + 1, Comparer::clone(snapshot));
            }
        }
        (0, Comparer::new(self.expected, self.reader.copy()))
    }

    pub fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// What another value for the draw `at` of a passing run could change.
    pub fn effect_of(&mut self, rolls: &[Roll], at: usize) -> Effect {
        if self.budget == 0 {
            return Effect::OnOutput;
        }
        let original = self.replay_with(rolls, at, rolls[at].value).output;
        let mut effect = Effect::None;
        for other in probes(rolls[at]) {
            let probe = self.replay_with(rolls, at, other);
            if !probe.passes {
                return Effect::OnVerdict;
            }
            if probe.output != original {
                effect = Effect::OnOutput;
            }
        }
        effect
    }

    /// Runs with one draw changed.
    fn replay_with(&mut self, rolls: &[Roll], at: usize, value: i64) -> Probe {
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
        let (miss, _) = self.replay(DrawGuess::Recorded);
        Probe { passes: miss.is_none(), output: self.output.take().unwrap_or_default() }
    }
}

/// The host of one run of the search.
struct Replay<'s, 'p, 'e> {
    search: &'s mut Search<'p, 'e>,
    comparer: Comparer<'e>,
    guess: DrawGuess<'s>,
    /// Until this many draws are made, the run repeats what the comparer has already seen.
    skipped_draws: usize,
    draws: usize,
    reads: usize,
    /// Where the run was at its last new draw.
    last_draw: Option<DrawPlace>,
    miss: Option<Miss>,
}

impl Replay<'_, '_, '_> {
    fn stop(&mut self, miss: Miss) -> Stop {
        self.miss = Some(miss);
        Stop::Enough
    }

    fn first_value(&mut self, low: i64, high: i64) -> i64 {
        let offset = self.comparer.offset();
        let earlier_here = match self.last_draw {
            Some(last) if last.offset == offset => last.earlier_here + 1,
            _ => 0,
        };
        let place = DrawPlace { number: self.draws, offset, earlier_here };
        self.last_draw = Some(place);
        self.guess.value(self.search.expected, place, low, high)
    }
}

impl Host for Replay<'_, '_, '_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        if let Some(output) = &mut self.search.output {
            *output += printed.text;
        }
        if self.draws < self.skipped_draws {
            return Ok(());
        }
        let most = CASE_OUTPUT_BYTES.max(self.search.expected.case.text.len());
        if self.comparer.printed + printed.text.len() > most {
            return Err(self.stop(Miss::TooMuchOutput));
        }
        self.comparer.print(printed, &self.search.program.tree).map_err(|miss| self.stop(miss))
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        if self.reads == self.search.inputs.len() {
            let wanted = self.search.wants.in_variable(variable);
            let (line, found_at) = self.comparer.read(wanted).map_err(|miss| self.stop(miss))?;
            self.search.inputs.push(TakenInput { line, found_at, wanted });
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
            let is_worth_keeping = at < MOST_SNAPSHOTS && self.comparer.is_cheap_to_copy();
            let snapshot =
                if is_worth_keeping { Some(Box::new(self.comparer.clone())) } else { None };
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
        // A watched value is slow to compute with, and once it has been seen there is no more to learn.
        let seen = if choice.seen.get() { None } else { Some(Rc::clone(&choice.seen)) };
        Ok(Draw { value: choice.roll.value.clamp(low, high), seen })
    }

    fn wants_operands(&self) -> bool {
        true
    }
}
