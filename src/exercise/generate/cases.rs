//! Chooses the cases among the runs that were found.
//!
//! First come a few short runs that together reach every target. Then runs that expose a planted
//! mistake which those let through, and last some of the pool's to make up the number.

use std::collections::HashSet;

use super::explore::Scored;
use super::mutants;
use crate::check::{Case, Exam, Examiner, Expected, Mode, Rules, Verdict};
use crate::exercise::runs::goals::Target;
use crate::exercise::runs::plan::Run;
use crate::program::{Options, Program};

/// A case that is no longer than this is short, whatever the others are.
const SHORT_CASE_BYTES: usize = 400;

/// A run, recorded as a case.
pub(super) struct Candidate {
    pub run: Run,
    pub expected: Expected,
}

impl Candidate {
    fn length(&self) -> usize {
        let Case { text, typed, draws, .. } = &self.expected.case;
        text.len() + 6 * typed.len() + 20 * draws.as_ref().map_or(0, Vec::len)
    }
}

/// How many cases to write.
#[derive(Debug, Clone, Copy)]
pub(super) struct Quota {
    /// Where so many exist.
    pub fewest: usize,
    pub most: usize,
}

pub(super) struct Selection {
    pub cases: Vec<Candidate>,
    /// How many mistakes were planted.
    pub planted: usize,
    /// A description of each that no case exposes.
    pub survivors: Vec<String>,
}

pub(super) struct Selector<'s> {
    pub solution: &'s Program,
    pub rules: &'s Rules,
    pub examiner: &'s Examiner,
    pub quota: Quota,
}

impl Selector<'_> {
    /// `covering` reach every target between them, and `spare` are the pool's runs.
    pub fn select(&self, covering: Vec<(Run, Case)>, spare: Vec<(Run, Case)>) -> Selection {
        let mut scripts = HashSet::new();
        let mut candidates = |runs: Vec<(Run, Case)>| {
            let is_new = |(run, _): &(Run, Case)| {
                scripts.insert(run.choices.iter().map(|choice| choice.value).collect::<Vec<_>>())
            };
            let (runs, cases): (Vec<Run>, Vec<Case>) = runs.into_iter().filter(is_new).unzip();
            let expected = self.examiner.expect(self.solution, cases);
            runs.into_iter()
                .zip(expected)
                .map(|(run, expected)| Candidate { run, expected })
                .collect::<Vec<_>>()
        };
        let mut cases = candidates(covering);
        cases.truncate(self.quota.most);
        let mut spare = candidates(spare);
        let mut selection = Selection { cases, planted: 0, survivors: Vec::new() };
        self.expose_mistakes(&mut selection, &mut spare);
        self.fill_up(&mut selection.cases, spare);
        selection
    }

    pub fn exam(&self, cases: &[Candidate]) -> Exam {
        Exam::new(cases.iter().map(|case| case.expected.clone()).collect(), self.rules)
    }

    /// Takes the shortest spare run that exposes each planted mistake.
    fn expose_mistakes(&self, selection: &mut Selection, spare: &mut Vec<Candidate>) {
        let Selection { cases, planted, survivors } = selection;
        let longest = cases.iter().chain(&*spare).map(|case| case.run.steps).max().unwrap_or(0);
        let options =
            Options { max_steps: Some(4 * longest + 1_000), ..self.solution.options.clone() };
        let exams = |cases: &[Candidate], spare: &[Candidate]| {
            let mut by_length: Vec<usize> = (0..spare.len()).collect();
            by_length.sort_by_key(|&at| spare[at].length());
            let stored = self.exam(cases);
            (
                stored.with_pool(by_length.iter().map(|&at| spare[at].expected.clone())),
                stored,
                by_length,
            )
        };
        let (mut wider, mut stored, mut by_length) = exams(cases, spare);
        let mutants = mutants::of(self.solution);
        *planted = mutants.iter().filter(|mutant| !mutant.may_be_harmless()).count();
        for mutant in mutants {
            let program = self.solution.changed(&mutant.0.changes, &options);
            let Some(sitting) = stored
                .sit(&program)
                .ok()
                .filter(|sitting| sitting.worst_verdict() == Verdict::Approved)
            else {
                continue;
            };
            let wide = sitting.go_on_to(&wider);
            let exposing =
                (stored.len()..wider.len()).find(|&case| wide.verdict(case) != Verdict::Approved);
            match exposing.filter(|_| cases.len() < self.quota.most) {
                Some(case) => {
                    cases.push(spare.remove(by_length[case - stored.len()]));
                    (wider, stored, by_length) = exams(cases, spare);
                }
                None if mutant.may_be_harmless() => {}
                // To leave out a question or a title is no mistake there.
                None if self.rules.mode == Mode::Values
                    && mutant.drops_wording(&self.solution.tree) =>
                {
                    *planted -= 1
                }
                None => survivors.push(mutant.describe(self.solution)),
            }
        }
    }

    /// Adds spare runs in their order: first short ones with an output of their own, then any short ones.
    fn fill_up(&self, cases: &mut Vec<Candidate>, spare: Vec<Candidate>) {
        let longest = cases.iter().map(Candidate::length).max().unwrap_or(0);
        let short = (longest + longest / 4).clamp(SHORT_CASE_BYTES, 10 * SHORT_CASE_BYTES);
        let mut outputs: HashSet<String> =
            cases.iter().map(|case| case.expected.case.text.clone()).collect();
        let mut ranked: Vec<((usize, bool), Candidate)> = Vec::new();
        for case in spare {
            let is_repeat = !outputs.insert(case.expected.case.text.clone());
            ranked.push(((case.length().max(short), is_repeat), case));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let wanted = self.quota.fewest.saturating_sub(cases.len());
        cases.extend(ranked.into_iter().take(wanted).map(|(_, case)| case));
    }
}

/// A few short runs that together reach all that `runs` do, the most useful first.
pub(super) fn cover(runs: &[Scored]) -> Vec<&Run> {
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
    chosen.into_iter().map(|at| &runs[at].run).collect()
}

/// The run that reaches the most new targets for its length; the first, among equals.
fn most_useful(runs: &[Scored], covered: &HashSet<Target>) -> Option<usize> {
    let (mut best, mut best_worth) = (None, 0);
    for (position, Scored { run, targets }) in runs.iter().enumerate() {
        let new_targets = targets.iter().filter(|target| !covered.contains(target)).count();
        let worth = new_targets as u64 * 1_000_000 / (run.cost + 100);
        if worth > best_worth {
            (best, best_worth) = (Some(position), worth);
        }
    }
    best
}
