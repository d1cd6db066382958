//! Searches the solution's runs, keeping the shortest that reaches each goal.
//!
//! It starts from the pool's runs, goes on with small variations of the best ones, and at the end
//! tries each of those with stretches of its choices left out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::exercise::runs::Sampler;
use crate::exercise::runs::goals::Target;
use crate::exercise::runs::plan::{self, Plan, Run};
use crate::tree::Tree;

const MOST_RUNS: usize = 40_000;
/// Steps for the search, and as many again for shortening what it finds.
const MOST_STEPS: u64 = 7_000_000;
/// With up to this many different last lines, such as who won, every goal is sought with each.
const FEW_LAST_LINES: usize = 4;
/// How many choices in a row are left out to shorten a run.
const STRETCHES: [usize; 6] = [32, 8, 5, 4, 2, 1];

/// A run, and what it reached.
#[derive(Clone)]
pub(super) struct Scored {
    pub run: Run,
    pub targets: Vec<Target>,
}

/// The cheapest run to each target, the cheapest first.
pub(super) fn explore<'r>(
    tree: &Tree,
    sampler: &mut Sampler,
    start: impl Iterator<Item = &'r Run>,
) -> Vec<Scored> {
    let mut explorer = Explorer { tree, sampler, best: BTreeMap::new(), last_lines: Vec::new() };
    start.for_each(|run| explorer.consider(run.clone()));
    // A solution that neither reads nor draws has only one run.
    if explorer.best.values().all(|scored| !scored.run.choices.is_empty()) {
        explorer.search();
        explorer.shorten();
    }
    explorer.runs()
}

struct Explorer<'x, 's> {
    tree: &'x Tree,
    sampler: &'x mut Sampler<'s>,
    best: BTreeMap<Target, Rc<Scored>>,
    /// The different last lines so far, up to one more than `FEW_LAST_LINES`.
    last_lines: Vec<String>,
}

impl Explorer<'_, '_> {
    fn search(&mut self) {
        let last_step = self.sampler.steps + MOST_STEPS;
        for round in 0..MOST_RUNS {
            let parent = self.best.values().nth(self.sampler.below(self.best.len()));
            let plan = match parent {
                Some(parent) if round % 8 != 0 => self.sampler.variation(&parent.run.choices),
                _ => Plan::new(),
            };
            self.play(plan);
            if self.sampler.steps > last_step {
                break;
            }
        }
    }

    /// Tries each best run without each stretch of its choices, the longest runs first.
    fn shorten(&mut self) {
        let last_step = self.sampler.steps + MOST_STEPS;
        let mut targets: Vec<Target> = self.best.keys().copied().collect();
        targets.sort_by_key(|target| Reverse(self.best[target].run.cost));
        let mut shortest: Vec<Rc<Scored>> = Vec::new();
        for target in targets {
            for length in STRETCHES {
                let mut start = 0;
                loop {
                    let best = Rc::clone(&self.best[&target]);
                    let is_done = shortest.iter().any(|done| Rc::ptr_eq(done, &best));
                    if is_done
                        || start + length > best.run.choices.len()
                        || self.sampler.steps >= last_step
                    {
                        break;
                    }
                    let mut plan = plan::of(&best.run.choices);
                    plan.drain(start..start + length);
                    self.play(plan);
                    if Rc::ptr_eq(&best, &self.best[&target]) {
                        start += length.div_ceil(4);
                    }
                }
            }
            shortest.push(Rc::clone(&self.best[&target]));
        }
    }

    fn play(&mut self, plan: Plan) {
        if let Some(run) = self.sampler.play(plan) {
            self.consider(run);
        }
    }

    /// Keeps the run for each target to which it is the shortest way yet.
    fn consider(&mut self, run: Run) {
        let last_line = self.last_line_number(&run.last_line);
        let targets =
            run.goals.iter().map(|&goal| Target::new(self.tree, goal, last_line)).collect();
        let scored = Rc::new(Scored { run, targets });
        for &target in &scored.targets {
            let best = self.best.entry(target).or_insert_with(|| Rc::clone(&scored));
            if scored.run.cost < best.run.cost {
                *best = Rc::clone(&scored);
            }
        }
    }

    fn runs(&self) -> Vec<Scored> {
        let mut kept: Vec<&Rc<Scored>> = self.best.values().collect();
        kept.sort_by_cached_key(|scored| {
            (
                scored.run.cost,
                scored.run.choices.iter().map(|choice| choice.value).collect::<Vec<_>>(),
            )
        });
        kept.dedup_by(|a, b| a.run.choices == b.run.choices);
        let mut runs: Vec<Scored> = kept.into_iter().map(|scored| Scored::clone(scored)).collect();
        // Early runs were numbered before the last lines turned out to be many.
        if self.has_many_last_lines() {
            runs.iter_mut()
                .flat_map(|scored| &mut scored.targets)
                .for_each(|target| target.last_line = 0);
        }
        runs
    }

    fn has_many_last_lines(&self) -> bool {
        self.last_lines.len() > FEW_LAST_LINES
    }

    /// Once there are many last lines, all count as the first.
    fn last_line_number(&mut self, last_line: &str) -> usize {
        if !self.has_many_last_lines() && !self.last_lines.iter().any(|known| known == last_line) {
            self.last_lines.push(last_line.to_owned());
        }
        if self.has_many_last_lines() {
            return 0;
        }
        self.last_lines.iter().position(|known| known == last_line).unwrap_or(0)
    }
}
