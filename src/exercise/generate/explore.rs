//! Searches the solution's runs, keeping the shortest that reaches each goal.
//!
//! It starts with random runs, goes on with small variations of the best ones, and at the end tries
//! each of those with stretches of its choices left out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::goals::Target;
use super::plan::{self, Choice, Plan, Run};
use super::player::{Played, Player, SolutionFacts, below};
use crate::check::essence;
use crate::diagnostic::phrases::LineName;
use crate::exercise::Settings;
use crate::limits::CASE_STEPS;
use crate::program::{Options, Program};
use crate::runtime::Fault;
use crate::source::clip;
use crate::tree::ExprId;

const MOST_RUNS: usize = 40_000;
/// Steps for the search, and as many again for shortening what it finds.
const MOST_STEPS: u64 = 7_000_000;
/// Ordinary runs kept besides the best ones, to try on planted mistakes.
const SPARE_RUNS: usize = 300;
/// With up to this many different last lines, such as who won, every goal is sought with each.
const FEW_LAST_LINES: usize = 4;
/// How many choices in a row are left out to shorten a run.
const STRETCHES: [usize; 6] = [32, 8, 5, 4, 2, 1];

/// What the search found.
pub(super) struct Explored {
    /// The runs worth keeping, cheapest first.
    pub runs: Vec<Run>,
    /// The comparisons that were seen between numbers.
    pub orderable: HashSet<ExprId>,
    /// How the solution first failed on inputs that the exercise allows.
    pub first_failure: Option<String>,
}

pub(super) fn explore(solution: &Program, settings: &Settings) -> Explored {
    // Students' answers need room to be slower than the solution.
    let max_steps = Some(settings.options.max_steps.unwrap_or(CASE_STEPS) / 10 + 1);
    let mut explorer = Explorer {
        solution,
        settings,
        options: Options { max_steps, ..solution.options.clone() },
        facts: SolutionFacts::new(&solution.tree, settings),
        random: ChaCha8Rng::seed_from_u64(1),
        steps: 0,
        best: BTreeMap::new(),
        spare: Vec::new(),
        last_lines: Vec::new(),
        orderable: HashSet::new(),
        first_failure: None,
    };
    explorer.search();
    Explored {
        runs: explorer.runs(),
        orderable: explorer.orderable,
        first_failure: explorer.first_failure,
    }
}

struct Explorer<'x> {
    solution: &'x Program,
    settings: &'x Settings,
    options: Options,
    facts: SolutionFacts<'x>,
    random: ChaCha8Rng,
    /// Spent so far.
    steps: u64,
    /// The cheapest run to each target.
    best: BTreeMap<Target, Rc<Run>>,
    spare: Vec<Rc<Run>>,
    /// The different last lines so far, up to one more than `FEW_LAST_LINES`.
    last_lines: Vec<String>,
    orderable: HashSet<ExprId>,
    first_failure: Option<String>,
}

impl Explorer<'_> {
    fn search(&mut self) {
        for round in 0..MOST_RUNS {
            let is_random = round < SPARE_RUNS || round % 8 == 0;
            let plan = if is_random { Plan::new() } else { self.variation() };
            if let Some(run) = self.consider(plan) {
                // A solution that neither reads nor draws has only this run.
                if run.choices.is_empty() {
                    return;
                }
                if self.spare.len() < SPARE_RUNS {
                    self.spare.push(run);
                }
            }
            // A solution with long runs gets a few more of them than the budget would allow.
            if self.steps > MOST_STEPS && (round > SPARE_RUNS || self.steps > 3 * MOST_STEPS) {
                break;
            }
        }
        self.shorten();
    }

    /// Tries each best run without each stretch of its choices, the longest runs first.
    fn shorten(&mut self) {
        let last_step = self.steps + MOST_STEPS;
        let mut targets: Vec<Target> = self.best.keys().copied().collect();
        targets.sort_by_key(|target| Reverse(self.best[target].cost));
        let mut shortest: Vec<Rc<Run>> = Vec::new();
        for target in targets {
            for length in STRETCHES {
                let mut start = 0;
                loop {
                    let run = Rc::clone(&self.best[&target]);
                    let is_done = shortest.iter().any(|done| Rc::ptr_eq(done, &run));
                    if is_done || start + length > run.choices.len() || self.steps >= last_step {
                        break;
                    }
                    let mut plan = plan_of(&run.choices);
                    plan.drain(start..start + length);
                    self.consider(plan);
                    if Rc::ptr_eq(&run, &self.best[&target]) {
                        start += length.div_ceil(4);
                    }
                }
            }
            shortest.push(Rc::clone(&self.best[&target]));
        }
    }

    /// Plays a plan, and keeps the run for each target to which it is the shortest way yet.
    fn consider(&mut self, plan: Plan) -> Option<Rc<Run>> {
        let run = Rc::new(self.play(plan)?);
        for &target in &run.targets {
            let best = self.best.entry(target).or_insert_with(|| Rc::clone(&run));
            if run.cost < best.cost {
                *best = Rc::clone(&run);
            }
        }
        Some(run)
    }

    fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let mut kept: Vec<&Rc<Run>> = self.best.values().chain(&self.spare).collect();
        kept.sort_by_cached_key(|run| {
            (run.cost, run.choices.iter().map(|choice| choice.value).collect::<Vec<_>>())
        });
        kept.dedup_by(|a, b| a.choices == b.choices);
        for run in kept {
            let mut run = Run::clone(run);
            // Early runs were numbered before the last lines turned out to be many.
            if self.has_many_last_lines() {
                for target in &mut run.targets {
                    target.last_line = 0;
                }
            }
            runs.push(run);
        }
        runs
    }

    /// The choices of a good run, changed a little.
    fn variation(&mut self) -> Plan {
        let random = &mut self.random;
        let parent = self.best.values().nth(below(random, self.best.len()));
        let mut plan = parent.map_or(Plan::new(), |run| plan_of(&run.choices));
        for _ in 0..=below(random, 2) {
            let start = below(random, plan.len());
            let end = plan.len().min(start + 1 + below(random, 6));
            match random.random_range(0..8_u32) {
                _ if plan.is_empty() => {}
                0 => plan.truncate(start),
                1..=3 => drop(plan.drain(start..end)),
                4 => plan[start..end].fill(None),
                5 => {
                    if let Some(choice) = &mut plan[start] {
                        choice.value =
                            choice.value.saturating_add(if random.random() { 1 } else { -1 });
                    }
                }
                _ => plan[start] = None,
            }
        }
        plan
    }

    /// The run, if it is fit to be a case.
    fn play(&mut self, plan: Plan) -> Option<Run> {
        let mut player = Player::new(&self.facts, &mut self.random, plan);
        let ending = self.solution.observe_on(&mut player, &self.options);
        let Played { choices, goals, output, orderable, is_fragile } = player.finish();
        self.steps += ending.steps;
        self.orderable.extend(orderable);
        if let Some(fault) = ending.fault {
            self.note_failure(&fault, &choices);
            return None;
        }
        if is_fragile || self.is_avoided(&output) {
            return None;
        }
        self.steps += output.len() as u64 / 16;

        let last_line_number =
            self.last_line_number(output.lines().next_back().unwrap_or_default());
        let tree = &self.solution.tree;
        let targets =
            goals.into_iter().map(|goal| Target::new(tree, goal, last_line_number)).collect();
        let typed_bytes = plan::inputs(&choices, self.settings).concat().len();
        let cost = (10 * choices.len() + output.len() / 40 + typed_bytes) as u64;
        Some(Run { choices, targets, cost, steps: ending.steps })
    }

    fn note_failure(&mut self, fault: &Fault, choices: &[Choice]) {
        if self.first_failure.is_none()
            && let Some(error) = self.solution.explain(fault, &self.options)
        {
            let inputs = clip(&plan::inputs(choices, self.settings).join(", "), 80);
            self.first_failure = Some(format!(
                "com as entradas {inputs}, o gabarito para na {}: {}. Execuções assim ficaram de fora.",
                LineName::of(&error.sources, error.span()),
                error.message()
            ));
        }
    }

    fn is_avoided(&self, output: &str) -> bool {
        if self.settings.avoided.is_empty() {
            return false;
        }
        let output = essence(output);
        self.settings.avoided.iter().any(|text| output.contains(&essence(text)))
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

fn plan_of(choices: &[Choice]) -> Plan {
    choices.iter().copied().map(Some).collect()
}
