//! Searches the solution's runs, keeping the shortest that reaches each goal.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::goals::{self, Gap, Goal};
use crate::check::essence;
use crate::exercise::Settings;
use crate::exercise::domain::{Domain, Order};
use crate::limits::{CASE_OUTPUT_BYTES, CASE_STEPS};
use crate::program::{Options, Program};
use crate::runtime::{Draw, Event, Host, Printed, Stop, Value, Variables};
use crate::source::{Span, clip, fold};
use crate::tree::VariableId;

const MOST_RUNS: usize = 40_000;
const MOST_STEPS: u64 = 7_000_000;
const MOST_CHOICES: usize = 2_500;
/// Ordinary runs kept besides the best ones, to try on planted mistakes.
const SPARE_RUNS: usize = 300;
/// With up to this many different last lines, such as who won, every goal is sought with each.
const FEW_ENDINGS: usize = 4;

/// What a choice is for: an entry of `[entradas]`, or a draw in a range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ChoiceKind {
    Input(usize),
    Draw(i64, i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Choice {
    kind: ChoiceKind,
    value: i64,
}

#[derive(Debug, Clone)]
pub(super) struct Run {
    choices: Vec<Choice>,
    /// Each with the number of the run's ending.
    pub goals: Vec<(Goal, usize)>,
    /// How much there is to read in it.
    pub cost: u64,
    pub steps: u64,
}

impl Run {
    pub fn inputs(&self, settings: &Settings) -> Vec<String> {
        let typed = |choice: &Choice| {
            if let ChoiceKind::Input(at) = choice.kind {
                Some(settings.inputs[at].1.spell(choice.value))
            } else {
                None
            }
        };
        self.choices.iter().filter_map(typed).collect()
    }

    pub fn draws(&self) -> Vec<i64> {
        self.choices
            .iter()
            .filter(|choice| matches!(choice.kind, ChoiceKind::Draw(..)))
            .map(|choice| choice.value)
            .collect()
    }
}

pub(super) struct Explorer<'x> {
    solution: &'x Program,
    settings: &'x Settings,
    random: ChaCha8Rng,
    steps: u64,
    index_variables: HashSet<Span>,
    best: BTreeMap<(Goal, usize), Rc<Run>>,
    spare: Vec<Rc<Run>>,
    endings: Vec<String>,
    pub orderable: HashSet<Span>,
    /// How the solution first failed on inputs that the exercise allows.
    pub first_failure: Option<String>,
}

impl<'x> Explorer<'x> {
    pub fn new(solution: &'x Program, settings: &'x Settings) -> Self {
        let (best, spare, endings, orderable, first_failure) = Default::default();
        let (random, index_variables) =
            (ChaCha8Rng::seed_from_u64(1), goals::index_variables(solution));
        Self {
            solution,
            settings,
            random,
            steps: 0,
            index_variables,
            best,
            spare,
            endings,
            orderable,
            first_failure,
        }
    }

    pub fn explore(&mut self) {
        for round in 0..MOST_RUNS {
            let plan =
                if round < SPARE_RUNS || round % 8 == 0 { Vec::new() } else { self.variation() };
            if let Some(run) = self.consider(plan) {
                if run.choices.is_empty() {
                    return;
                }
                self.spare.extend((self.spare.len() < SPARE_RUNS).then_some(run));
            }
            // A solution with long runs gets a few more of them than the budget would allow.
            if self.steps > MOST_STEPS && (round > SPARE_RUNS || self.steps > 3 * MOST_STEPS) {
                break;
            }
        }
        self.shorten();
    }

    /// Tries each best run without each stretch of its choices.
    fn shorten(&mut self) {
        let last_step = self.steps + MOST_STEPS;
        let mut goals: Vec<(Goal, usize)> = self.best.keys().copied().collect();
        goals.sort_by_key(|goal| std::cmp::Reverse(self.best[goal].cost));
        let mut shortest: Vec<Rc<Run>> = Vec::new();
        for goal in goals {
            for length in [32, 8, 5, 4, 2, 1] {
                let mut at = 0;
                while let run = Rc::clone(&self.best[&goal])
                    && at + length <= run.choices.len()
                    && self.steps < last_step
                    && !shortest.iter().any(|done| Rc::ptr_eq(done, &run))
                {
                    self.consider(
                        run.choices[..at]
                            .iter()
                            .chain(&run.choices[at + length..])
                            .copied()
                            .map(Some)
                            .collect(),
                    );
                    at += if Rc::ptr_eq(&run, &self.best[&goal]) { length.div_ceil(4) } else { 0 };
                }
            }
            shortest.push(Rc::clone(&self.best[&goal]));
        }
    }

    /// Plays a plan, and keeps the run for each goal to which it is the shortest way yet.
    fn consider(&mut self, plan: Vec<Option<Choice>>) -> Option<Rc<Run>> {
        let (run, steps) = self.attempt(plan);
        self.steps += steps;
        let run = Rc::new(run?);
        for &goal in &run.goals {
            let best = self.best.entry(goal).or_insert_with(|| Rc::clone(&run));
            if run.cost < best.cost {
                *best = Rc::clone(&run);
            }
        }
        Some(run)
    }

    /// The runs worth keeping, cheapest first.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<&Rc<Run>> = self.best.values().chain(&self.spare).collect();
        runs.sort_by_cached_key(|run| {
            (run.cost, run.choices.iter().map(|choice| choice.value).collect::<Vec<_>>())
        });
        runs.dedup_by(|a, b| a.choices == b.choices);
        let ending = |ending: usize| if self.endings.len() > FEW_ENDINGS { 0 } else { ending };
        runs.into_iter()
            .map(|run| Run {
                goals: run.goals.iter().map(|goal| (goal.0, ending(goal.1))).collect(),
                ..Run::clone(run)
            })
            .collect()
    }

    /// The choices of a good run, changed a little. `None` leaves a choice to chance.
    fn variation(&mut self) -> Vec<Option<Choice>> {
        let parent = self.best.values().nth(below(&mut self.random, self.best.len()));
        let mut plan: Vec<Option<Choice>> =
            parent.iter().flat_map(|run| &run.choices).copied().map(Some).collect();
        for _ in 0..=below(&mut self.random, 2) {
            let at = below(&mut self.random, plan.len());
            let end = plan.len().min(at + 1 + below(&mut self.random, 6));
            match self.random.random_range(0..8_u32) {
                _ if plan.is_empty() => {}
                0 => plan.truncate(at),
                1..=3 => drop(plan.drain(at..end)),
                4 => plan[at..end].fill(None),
                5 => plan[at].iter_mut().for_each(|choice| {
                    choice.value =
                        choice.value.saturating_add(if self.random.random() { 1 } else { -1 })
                }),
                _ => plan[at] = None,
            }
        }
        plan
    }

    /// The run, if it is fit to be a case, and the steps that it took.
    fn attempt(&mut self, plan: Vec<Option<Choice>>) -> (Option<Run>, u64) {
        let (solution, settings) = (self.solution, self.settings);
        // Students' answers need room to be slower than the solution.
        let options = Options {
            max_steps: Some(settings.options.max_steps.unwrap_or(CASE_STEPS) / 10 + 1),
            ..solution.options.clone()
        };
        let (choices, goals, output, numbers, indexes, line, previous) = Default::default();
        let mut player = Player {
            explorer: self,
            plan,
            choices,
            goals,
            output,
            numbers,
            indexes,
            line,
            previous,
            is_fragile: false,
        };
        let ending = solution.observe_on(&mut player, &options);
        player.note_one_sided_inputs();
        let Player { choices, goals, output, is_fragile, .. } = player;

        let mut run = Run { choices, goals: Vec::new(), cost: 0, steps: ending.steps };
        if let Some(fault) = ending.fault {
            if self.first_failure.is_none()
                && let Some(error) = solution.explain(&fault, &options)
            {
                let inputs = clip(&run.inputs(settings).join(", "), 80);
                self.first_failure = Some(format!(
                    "com as entradas {inputs}, o gabarito para na linha {}: {}. Execuções assim ficaram de fora.",
                    error.line(),
                    error.message()
                ));
            }
            return (None, ending.steps);
        }
        let is_avoided = !settings.avoided.is_empty()
            && Some(essence(&output)).is_some_and(|output| {
                settings.avoided.iter().any(|text| output.contains(&essence(text)))
            });
        if is_fragile || is_avoided {
            return (None, ending.steps);
        }
        let ending_number = self.ending_number(output.lines().next_back().unwrap_or_default());
        run.goals = goals.into_iter().map(|goal| (goal, ending_number)).collect();
        run.goals.sort_unstable();
        run.cost = 10 * run.choices.len() as u64
            + output.len() as u64 / 40
            + run.inputs(settings).concat().len() as u64;
        (Some(run), ending.steps + output.len() as u64 / 16)
    }

    fn ending_number(&mut self, last_line: &str) -> usize {
        let known = self.endings.iter().position(|ending| ending == last_line);
        if known.is_none() && self.endings.len() <= FEW_ENDINGS {
            self.endings.push(last_line.to_owned());
        }
        if self.endings.len() > FEW_ENDINGS { 0 } else { known.unwrap_or(self.endings.len() - 1) }
    }
}

/// Drawn as a `u32`, whose results don't depend on the platform.
fn below(random: &mut ChaCha8Rng, limit: usize) -> usize {
    random.random_range(0..limit.max(1) as u32) as usize
}

/// Plays one run: by the plan where it fits, and otherwise by chance.
struct Player<'p, 'x> {
    explorer: &'p mut Explorer<'x>,
    plan: Vec<Option<Choice>>,
    choices: Vec<Choice>,
    goals: HashSet<Goal>,
    output: String,
    /// Numbers chosen or compared lately. Picking one again is how sides come out equal.
    numbers: Vec<f64>,
    /// The index variables of the conditions being decided.
    indexes: Vec<(Span, i64)>,
    line: Span,
    /// For each ordered input, its last value.
    previous: HashMap<usize, i64>,
    /// A decision hung on how reals round, which a right answer may do otherwise.
    is_fragile: bool,
}

impl Player<'_, '_> {
    fn choose(
        &mut self,
        kind: ChoiceKind,
        (low, high): (i64, i64),
        scale: i64,
    ) -> Result<i64, Stop> {
        if self.choices.len() == MOST_CHOICES {
            return Err(Stop::Enough);
        }
        let planned = self
            .plan
            .get(self.choices.len())
            .copied()
            .flatten()
            .filter(|choice| choice.kind == kind);
        let random = &mut self.explorer.random;
        let any = random.random_range(low..=high);
        let recent = self
            .numbers
            .iter()
            .rev()
            .nth(below(random, 8))
            .map(|number| libm::round(number * scale as f64) as i64);
        let wanted = planned.map(|choice| choice.value).or(match random.random_range(0..12_u32) {
            0 => Some(low),
            1 => Some(high),
            2 => Some(low.saturating_add(random.random_range(0..5_i64) * scale)),
            3 | 4 => recent,
            5 => recent.map(|number| number.saturating_add(random.random_range(-1..=1_i64))),
            6..=8 => Some(any - any % scale),
            _ => None,
        });
        let value = wanted.filter(|value| (low..=high).contains(value)).unwrap_or(any);
        self.choices.push(Choice { kind, value });
        self.numbers.push(value as f64 / scale as f64);
        Ok(value)
    }

    fn note_one_sided_inputs(&mut self) {
        for (at, (_, domain)) in self.explorer.settings.inputs.iter().enumerate() {
            let (low, high) = domain.bounds();
            let values = || {
                self.choices
                    .iter()
                    .filter(|choice| choice.kind == ChoiceKind::Input(at))
                    .map(|choice| choice.value)
            };
            for (end, is_top) in [(low, false), (high, true)] {
                let is_one_sided = values().count() > 1
                    && values().all(|value| value.abs_diff(end) <= high.abs_diff(low) / 4);
                self.goals.extend(is_one_sided.then_some(Goal::OneSided(at, is_top)));
            }
        }
    }

    fn compared(&mut self, operator: Span, left: &Value, right: &Value) {
        if self.goals.insert(Goal::Sides(operator, Gap::between(left, right)))
            && left.is_number()
            && right.is_number()
        {
            self.explorer.orderable.insert(operator);
            self.numbers.extend([left, right].into_iter().filter_map(Value::to_real));
        }
        let is_real = |value: &Value| matches!(value.plain(), Value::Real(_));
        if (is_real(left) || is_real(right))
            && goals::distance(left, right).is_some_and(|distance| distance.abs() < 1e-9)
        {
            let inputs = &self.explorer.settings.inputs;
            let is_inexact = |choice: &Choice| matches!(choice.kind, ChoiceKind::Input(at) if 2 * choice.value % inputs[at].1.scale() != 0);
            let was_typed = self.numbers.len() > 2 && self.choices.iter().any(|choice| {
                matches!(choice.kind, ChoiceKind::Input(at) if left.to_real() == Some(choice.value as f64 / inputs[at].1.scale() as f64))
            });
            self.is_fragile |=
                !left.equals(right) || (!was_typed && self.choices.iter().any(is_inexact));
        }
    }
}

impl Host for Player<'_, '_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.output += printed.text;
        if self.output.len() > CASE_OUTPUT_BYTES / 4 { Err(Stop::Enough) } else { Ok(()) }
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        let (variable, inputs) =
            (fold(&self.explorer.solution.tree[variable].name.key), &self.explorer.settings.inputs);
        let at = inputs.iter().position(|input| input.0.value == variable).ok_or(Stop::Enough)?;
        let domain = &inputs[at].1;
        let (low, high) = domain.bounds();
        let bounds = match (domain, self.previous.get(&at)) {
            (Domain::Range { order: Some(Order::Ascending), .. }, Some(&previous)) => {
                (previous, high)
            }
            (Domain::Range { order: Some(Order::Descending), .. }, Some(&previous)) => {
                (low, previous)
            }
            _ => (low, high),
        };
        let value = self.choose(ChoiceKind::Input(at), bounds, domain.scale())?;
        self.previous.insert(at, value);
        self.goals.extend(
            (value == low || value == high || matches!(domain, Domain::List(_)))
                .then_some(Goal::Input(at, value)),
        );
        Ok(domain.spell(value))
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let value = self.choose(ChoiceKind::Draw(low, high), (low, high), 1)?;
        self.goals.extend(
            (value == low || value == high).then_some(Goal::Draw(self.line, value == high)),
        );
        Ok(value.into())
    }

    fn observe(&mut self, event: Event, _: &Variables) -> Result<(), Stop> {
        let tree = &self.explorer.solution.tree;
        match event {
            Event::Line(line) => {
                let line = tree.span_of_line(line);
                self.line = line;
                self.goals.insert(Goal::Line(line));
            }
            Event::Compared { expr, left, right } if let Some(binary) = tree.as_binary(expr) => {
                self.compared(binary.op_span, left, right)
            }
            Event::Value(expr, &Value::Int(index @ 1..=4))
                if self.explorer.index_variables.contains(&tree[expr].span) =>
            {
                self.indexes.push((tree[expr].span, index))
            }
            Event::Tested { line, holds } => {
                let line = tree.span_of_line(line);
                let own = self.indexes.extract_if(.., |index| line.contains(index.0));
                self.goals.extend(own.map(|(span, index)| Goal::Index(span, index, holds)));
            }
            _ => {}
        }
        Ok(())
    }
}
