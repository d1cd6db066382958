//! Picks the hundreds of runs that every answer is tried on.
//!
//! A small domain is taken whole. Otherwise several times as many runs are played, in every style, and
//! the pool takes in turn from four queues: an even share of each outcome, the runs on a boundary,
//! those with a landmark such as 0 or 100, and the rest as they came. All of it is seeded, so it is the
//! same for every answer and on every machine.

use std::collections::{BTreeMap, HashMap};

use super::runs::Sampler;
use super::runs::goals::Goal;
use super::runs::plan::{self, Plan, Run};

/// How many runs are played for each that is kept, and at least.
const CANDIDATES_PER_RUN: usize = 8;
const FEWEST_CANDIDATES: usize = 2_000;
/// Where every run is kept, these only decide which come first.
const SMALL_DOMAIN_CANDIDATES: usize = 60;
/// A domain of up to this many runs is searched whole for rare outcomes, as far as these steps go.
const SEARCHED_WHOLE: usize = 12_000;
const WHOLE_STEPS: u64 = 8_000_000;
const SEARCH_STEPS: u64 = 1_000_000;
/// What a pool of the usual size may cost the solution. An answer may cost some ten times as much.
const USUAL_SIZE: usize = 300;
const POOL_STEPS: u64 = 2_000_000;
/// Each run of a program that draws may be a search.
const DRAWING_POOL_STEPS: u64 = 25_000;
/// A printed byte costs about this many steps to check.
const STEPS_PER_BYTE: u64 = 4;
/// With up to this many outcomes, each goal is sought with each.
const FEW_OUTCOMES: usize = 8;

/// Up to `size` different runs. Any first few of them are as varied as can be.
pub(super) fn sample(sampler: &mut Sampler, size: usize) -> Vec<Run> {
    let mut candidates = Candidates::default();
    let whole = sampler.play_all(size, WHOLE_STEPS);
    // A small domain needs the styles too: its runs are listed from the lowest up, and `gerar` stores the first few.
    let rounds = match whole {
        Ok(_) => SMALL_DOMAIN_CANDIDATES,
        Err(_) => (size * CANDIDATES_PER_RUN).max(FEWEST_CANDIDATES),
    };
    candidates.search(sampler, rounds);
    for run in sampler.play_landmarks(size, SEARCH_STEPS) {
        let at = candidates.add(run);
        candidates.landmarks.push(at);
    }
    let (Ok(listed) | Err(listed)) =
        whole.or_else(|_| sampler.play_all(SEARCHED_WHOLE, WHOLE_STEPS));
    listed.into_iter().for_each(|run| _ = candidates.add(run));
    candidates.select(size)
}

#[derive(Default)]
struct Candidates {
    runs: Vec<Run>,
    /// The index of the run with these values.
    known: HashMap<Vec<i64>, usize>,
    /// The indexes of the runs that were played for one input's value.
    landmarks: Vec<usize>,
    /// The indexes of the runs with each wording.
    outcomes: BTreeMap<u32, Vec<usize>>,
}

impl Candidates {
    /// Gives its index, or that of the same run if it was played before.
    fn add(&mut self, run: Run) -> usize {
        let values = run.choices.iter().map(|choice| choice.value).collect();
        *self.known.entry(values).or_insert_with(|| {
            self.outcomes.entry(run.wording).or_default().push(self.runs.len());
            self.runs.push(run);
            self.runs.len() - 1
        })
    }

    /// Plays new runs, and later on also variations of those with a rare outcome.
    fn search(&mut self, sampler: &mut Sampler, rounds: usize) {
        let last_step = sampler.steps + SEARCH_STEPS;
        for round in 0..rounds {
            // A solution with long runs gets a few more of them than the budget would allow.
            if sampler.steps > last_step
                && (round > USUAL_SIZE || sampler.steps > last_step + 8 * SEARCH_STEPS)
            {
                break;
            }
            let mut plan = Plan::new();
            if round > rounds / 2 && round % 2 == 0 && self.outcomes.len() > 1 {
                let mut any = || self.outcomes.values().nth(sampler.below(self.outcomes.len()));
                let rarer = [any(), any()].into_iter().flatten().min_by_key(|runs| runs.len());
                if let Some(runs) = rarer {
                    let parent = runs[sampler.below(runs.len())];
                    plan = sampler.variation(&self.runs[parent].choices);
                }
            }
            if let Some(run) = sampler.play(plan) {
                self.add(run);
            }
        }
    }

    fn select(self, size: usize) -> Vec<Run> {
        let draws = self.runs.iter().any(|run| !plan::draws(&run.choices).is_empty());
        let usual_steps = if draws { DRAWING_POOL_STEPS } else { POOL_STEPS };
        let mut steps_left = usual_steps * size.div_ceil(USUAL_SIZE) as u64;
        let cost = |run: &Run| {
            if draws { run.steps } else { run.steps + STEPS_PER_BYTE * run.bytes as u64 }
        };

        let mut queues = [
            self.by_outcome().into_iter(),
            self.on_boundaries().into_iter(),
            self.landmarks.clone().into_iter(),
            Vec::from_iter(0..self.runs.len()).into_iter(),
        ];
        let (mut chosen, mut is_chosen) = (Vec::new(), vec![false; self.runs.len()]);
        while chosen.len() < size && queues.iter().any(|queue| queue.len() > 0) {
            for queue in &mut queues {
                // No one run may take much of what is left, once there are a few.
                let is_affordable =
                    |at: usize| chosen.len() < 3 || cost(&self.runs[at]) <= steps_left / 10;
                if let Some(at) = queue.find(|&at| !is_chosen[at] && is_affordable(at)) {
                    steps_left = steps_left.saturating_sub(cost(&self.runs[at]));
                    is_chosen[at] = true;
                    chosen.push(at);
                }
            }
        }
        chosen.into_iter().take(size).map(|at| self.runs[at].clone()).collect()
    }

    /// Each outcome's first run, then each one's second, and so on.
    fn by_outcome(&self) -> Vec<usize> {
        let mut ranked: Vec<(usize, usize)> =
            self.outcomes.values().flat_map(|runs| runs.iter().copied().enumerate()).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, at)| at).collect()
    }

    /// The first run to reach each goal, then the second, and so on, so that a rare goal has all its runs.
    fn on_boundaries(&self) -> Vec<usize> {
        let mut reached: HashMap<(Goal, u32), usize> = HashMap::new();
        let has_few_outcomes = self.outcomes.len() <= FEW_OUTCOMES;
        let mut ranked = Vec::new();
        for (at, run) in self.runs.iter().enumerate() {
            let mut rank = usize::MAX;
            for &goal in &run.goals {
                let count = reached
                    .entry((goal, if has_few_outcomes { run.wording } else { 0 }))
                    .or_default();
                *count += 1;
                rank = rank.min(*count);
            }
            ranked.push((rank, at));
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, at)| at).collect()
    }
}
