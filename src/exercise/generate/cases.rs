//! Chooses the cases among the runs that the search found.
//!
//! First come a few short runs that together reach every target. Then runs that expose a planted
//! mistake which those let through, and last some ordinary runs to make up the number.

use std::collections::HashSet;

use super::goals::Target;
use super::mutants;
use super::plan::{self, Run};
use crate::check::{Case, Expected, Rules, Verdict};
use crate::exercise::Settings;
use crate::program::{Options, Program, Script};

/// Answers go wrong in ways that the solution's structure doesn't suggest, so ordinary runs fill the set up to this.
const FEWEST_CASES: usize = 12;
const MOST_CASES: usize = 99;
/// Steps that trying spare runs on the planted mistakes may take, in all.
const EXPOSING_STEPS: u64 = 60_000_000;

/// A run, recorded as a case.
pub(super) struct Candidate {
    pub transcript: String,
    pub expected: Expected,
    steps: u64,
}

pub(super) struct Selection {
    pub cases: Vec<Candidate>,
    /// How many mistakes were planted.
    pub planted: usize,
    /// A description of each that no case exposes.
    pub survivors: Vec<String>,
}

pub(super) fn select(solution: &Program, settings: &Settings, runs: &[Run]) -> Selection {
    let record = |run: usize| Candidate::of(solution, settings, &runs[run]);
    let chosen = cover(runs);
    let cases = chosen.iter().filter_map(|&run| record(run)).take(MOST_CASES).collect();
    let mut spare =
        (0..runs.len()).filter(|run| !chosen.contains(run)).filter_map(record).collect();

    let mut selection = Selection { cases, planted: 0, survivors: Vec::new() };
    selection.expose_mistakes(solution, &mut spare);
    selection.fill_up(spare);
    selection
}

impl Selection {
    /// Takes the spare runs that expose a planted mistake.
    fn expose_mistakes(&mut self, solution: &Program, spare: &mut Vec<Candidate>) {
        let longest = self.cases.iter().chain(&*spare).map(|case| case.steps).max().unwrap_or(0);
        let options = Options { max_steps: Some(4 * longest + 1_000), ..solution.options.clone() };
        let mutants = mutants::of(solution);
        self.planted = mutants.len();
        let budget = EXPOSING_STEPS / mutants.len().max(1) as u64;
        for mutant in mutants {
            let program = solution.changed(&mutant.change, &options);
            if self.cases.iter().any(|case| case.exposes(&program)) {
                continue;
            }
            if self.cases.len() < MOST_CASES
                && let Some(found) = first_to_expose(spare, &program, budget)
            {
                self.cases.push(spare.remove(found));
            } else {
                self.survivors.push(mutant.describe(solution));
            }
        }
    }

    /// Adds spare runs, spread over those that are not much longer than the cases so far.
    fn fill_up(&mut self, mut spare: Vec<Candidate>) {
        let longest = self.cases.iter().map(|case| case.transcript.len()).max().unwrap_or(0);
        let mut outputs: HashSet<String> =
            self.cases.iter().map(|case| case.expected.case.text.clone()).collect();
        spare.retain(|run| {
            run.transcript.len() <= longest + longest / 4
                && outputs.insert(run.expected.case.text.clone())
        });
        let wanted = FEWEST_CASES.saturating_sub(self.cases.len());
        let stride = (spare.len() / wanted.max(1)).max(1);
        self.cases.extend(spare.into_iter().rev().step_by(stride).take(wanted));
    }
}

fn first_to_expose(candidates: &[Candidate], program: &Program, budget: u64) -> Option<usize> {
    let mut spent = 0;
    for (position, candidate) in candidates.iter().enumerate() {
        spent += candidate.steps + candidate.transcript.len() as u64 / 2;
        if spent > budget {
            break;
        }
        if candidate.exposes(program) {
            return Some(position);
        }
    }
    None
}

impl Candidate {
    fn of(solution: &Program, settings: &Settings, run: &Run) -> Option<Self> {
        let record = |input: Vec<String>| {
            let script =
                Script { input, draws: Some(plan::draws(&run.choices)), ..Script::default() };
            let transcript = solution.record(&script).ok()?;
            let mut case = Case::from_transcript("gerado", &transcript).ok()?;
            case.draws.get_or_insert_default();
            Some(Self {
                transcript,
                expected: Expected::new(case, &settings.rules),
                steps: run.steps,
            })
        };
        let precise_input = plan::inputs(&run.choices, settings);
        // People type `7` for 7.0, and that is what exposes a division of integers. The solution must agree, though.
        let casual_input: Vec<String> =
            precise_input.iter().map(|line| as_people_type(line)).collect();
        let is_different = casual_input != precise_input;
        let precise = record(precise_input)?;
        if is_different && precise.holds_when_typing(solution, &casual_input) {
            record(casual_input)
        } else {
            Some(precise)
        }
    }

    /// Whether the solution prints the same text when these lines are typed instead.
    fn holds_when_typing(&self, solution: &Program, input: &[String]) -> bool {
        let mut case = self.expected.case.clone();
        for (typed, line) in case.typed.iter_mut().zip(input) {
            typed.line.clone_from(line);
        }
        solution
            .check(&case, &Rules::default())
            .is_ok_and(|report| report.verdict() == Verdict::Approved)
    }

    fn exposes(&self, mutant: &Program) -> bool {
        self.expected.judge(mutant).is_ok_and(|report| report.verdict() != Verdict::Approved)
    }
}

/// `7` for `7.0`.
fn as_people_type(line: &str) -> String {
    match line.split_once('.') {
        Some((whole, decimals))
            if whole.parse::<i64>().is_ok() && decimals.bytes().all(|digit| digit == b'0') =>
        {
            whole.to_owned()
        }
        _ => line.to_owned(),
    }
}

/// The indexes of a few short runs that together reach all that `runs` do.
fn cover(runs: &[Run]) -> Vec<usize> {
    let mut covered = HashSet::new();
    let mut chosen = Vec::new();
    while let Some(next) = most_useful(runs, &covered) {
        covered.extend(&runs[next].targets);
        chosen.push(next);
    }
    // An early pick may be covered by the later ones.
    for pick in chosen.clone() {
        let others = chosen.iter().filter(|&&other| other != pick);
        let reached_by_others: HashSet<&Target> =
            others.flat_map(|&other| &runs[other].targets).collect();
        if runs[pick].targets.iter().all(|target| reached_by_others.contains(target)) {
            chosen.retain(|&other| other != pick);
        }
    }
    chosen
}

/// The run that reaches the most new targets for its length; the first, among equals.
fn most_useful(runs: &[Run], covered: &HashSet<Target>) -> Option<usize> {
    let (mut best, mut best_worth) = (None, 0);
    for (position, run) in runs.iter().enumerate() {
        let new_targets = run.targets.iter().filter(|target| !covered.contains(target)).count();
        let worth = new_targets as u64 * 1_000_000 / (run.cost + 100);
        if worth > best_worth {
            (best, best_worth) = (Some(position), worth);
        }
    }
    best
}
