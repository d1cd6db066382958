//! Plays the solution again and again, and keeps the runs that are fair to check an answer with.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plan::{self, Choice, ChoiceKind, Plan, Run};
use super::player::{Manner, Played, Player, SolutionFacts};
use super::styles::{ROTATION, Style, below};
use crate::check::{Case, Rules, Verdict, checking_options, essence};
use crate::diagnostic::phrases::LineName;
use crate::exercise::Settings;
use crate::limits::CASE_OUTPUT_BYTES;
use crate::portuguese::thousands;
use crate::program::{Options, Program, Script};
use crate::runtime::{Cause, Fault};
use crate::source::clip;
use crate::tree::ExprId;

/// Students' answers may take this many times the solution's steps.
const ROOM_FOR_ANSWERS: u64 = 10;
/// How many of the values that end a list are remembered.
const CLOSERS_KEPT: usize = 16;

/// A bound on one run of the solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::exercise) enum Budget {
    Choices,
    Output,
    Steps(u64),
}

impl Budget {
    pub const CHOICES: usize = 2_500;
    pub const OUTPUT_BYTES: usize = CASE_OUTPUT_BYTES / 4;
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Choices => write!(f, "{} sorteios e leituras", thousands(Self::CHOICES as u64)),
            Self::Output => write!(f, "{} KiB impressos", Self::OUTPUT_BYTES / 1024),
            Self::Steps(steps) => {
                write!(f, "{} passos (um décimo de `max_passos`)", thousands(*steps))
            }
        }
    }
}

pub(in crate::exercise) struct Sampler<'s> {
    solution: &'s Program,
    settings: &'s Settings,
    options: Options,
    facts: SolutionFacts<'s>,
    random: ChaCha8Rng,
    /// How many runs were played.
    pub played: usize,
    /// Their steps.
    pub steps: u64,
    /// The comparisons that were seen between numbers.
    pub orderable: HashSet<ExprId>,
    /// The budgets that some run outgrew.
    pub outgrown: BTreeSet<Budget>,
    /// How the solution first failed on inputs that the exercise allows.
    pub first_failure: Option<String>,
}

impl<'s> Sampler<'s> {
    pub fn new(solution: &'s Program, settings: &'s Settings) -> Self {
        let options = checking_options(solution);
        Self {
            solution,
            settings,
            options: Options {
                max_steps: options.max_steps.map(|steps| steps.div_ceil(ROOM_FOR_ANSWERS)),
                ..options
            },
            facts: SolutionFacts::new(&solution.tree, settings),
            random: ChaCha8Rng::seed_from_u64(1),
            played: 0,
            steps: 0,
            orderable: HashSet::new(),
            outgrown: BTreeSet::new(),
            first_failure: None,
        }
    }

    /// A number below `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        below(&mut self.random, limit)
    }

    /// The run, if it is fit to be a case. What the plan leaves open is chosen in the next style.
    pub fn play(&mut self, plan: Plan) -> Option<Run> {
        self.play_as(plan, Manner::InStyle(self.next_style())).ok()
    }

    fn next_style(&self) -> Style {
        ROTATION[self.played % ROTATION.len()]
    }

    /// Up to `most` runs, each with one input at 0, an end of its range, a constant or a power of ten, or beside one.
    pub fn play_landmarks(&mut self, most: usize, steps: u64) -> Vec<Run> {
        let (mut runs, last_step) = (Vec::new(), self.steps + steps);
        for (input, value) in self.facts.landmarks().into_iter().take(most) {
            let style = self.next_style();
            runs.extend(self.play_as(Plan::new(), Manner::Around { input, value, style }));
            if self.steps > last_step {
                break;
            }
        }
        runs
    }

    /// Every run that there is, if they are no more than `most`. If they take more than `steps`, the
    /// error has the lowest ones.
    pub fn play_all(&mut self, most: usize, steps: u64) -> Result<Vec<Run>, Vec<Run>> {
        let (mut runs, mut plan, last_step) = (Vec::new(), Plan::new(), self.steps + steps);
        for _ in 0..most {
            let mut choices = match self.play_as(plan, Manner::Lowest) {
                Ok(run) => runs.push_mut(run).choices.clone(),
                Err(choices) => choices,
            };
            let left = choices
                .iter()
                .map(|choice| choice.highest.abs_diff(choice.value) as f64 + 1.0)
                .product::<f64>();
            if left > most as f64 {
                break;
            } else if self.steps > last_step {
                return Err(runs);
            }
            // As an odometer turns.
            while choices.pop_if(|last| last.value == last.highest).is_some() {}
            match choices.last_mut() {
                Some(last) => last.value += 1,
                None => return Ok(runs),
            }
            plan = plan::of(&choices);
        }
        Err(Vec::new())
    }

    /// A run that is unfit gives the choices that it made.
    fn play_as(&mut self, plan: Plan, manner: Manner) -> Result<Run, Vec<Choice>> {
        let mut player = Player::new(&self.facts, &mut self.random, plan, manner);
        let ending = self.solution.observe_on(&mut player, &self.options);
        let Played { choices, goals, output, wording, orderable, is_fragile, outgrew } =
            player.finish();
        self.played += 1;
        self.steps += ending.steps + output.len() as u64 / 16;
        self.orderable.extend(orderable);
        self.outgrown.extend(outgrew);
        if let Some(fault) = ending.fault {
            self.note_failure(&fault, &choices);
            return Err(choices);
        }
        self.learn_closers(&choices);
        if is_fragile || self.is_avoided(&output) {
            return Err(choices);
        }
        let typed_bytes = plan::inputs(&choices, self.settings).concat().len();
        Ok(Run {
            cost: (10 * choices.len() + output.len() / 40 + typed_bytes) as u64,
            choices,
            goals: goals.into_iter().collect(),
            last_line: clip(output.lines().next_back().unwrap_or_default(), 200),
            wording: wording
                .into_iter()
                .fold(0, |hash, text| hash.wrapping_mul(31).wrapping_add(text)),
            steps: ending.steps,
            bytes: output.len(),
        })
    }

    /// An input's last value ends its list, unless it is ever seen not to.
    fn learn_closers(&mut self, choices: &[Choice]) {
        for (input, known) in self.facts.closers.iter_mut().enumerate() {
            let mut values = choices
                .iter()
                .filter(|choice| choice.kind == ChoiceKind::Input(input))
                .map(|choice| choice.value);
            let (Some(closers), Some(last)) = (known.as_mut(), values.next_back()) else {
                continue;
            };
            if closers.len() < CLOSERS_KEPT && !closers.contains(&last) {
                closers.push(last);
            }
            if values.any(|value| value == last || closers.contains(&value)) {
                *known = None;
            }
        }
    }

    /// The choices of a run, changed a little.
    pub fn variation(&mut self, choices: &[Choice]) -> Plan {
        let (random, mut plan) = (&mut self.random, plan::of(choices));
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

    fn note_failure(&mut self, fault: &Fault, choices: &[Choice]) {
        if fault.cause == Cause::OutOfSteps {
            self.outgrown.extend(self.options.max_steps.map(Budget::Steps));
        } else if self.first_failure.is_none()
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

    /// A run as a case. People type `7` for 7.0, and that is what exposes a division of integers, so
    /// the case does too if the solution prints the same either way.
    pub fn case_of(&self, choices: &[Choice]) -> Option<Case> {
        let record = |input| {
            let script = Script { input, draws: Some(plan::draws(choices)), ..Script::default() };
            self.solution.recorded_case("gerado", &script)
        };
        let precise_input = plan::inputs(choices, self.settings);
        let casual_input: Vec<String> =
            precise_input.iter().map(|line| as_people_type(line)).collect();
        if casual_input == precise_input {
            return record(precise_input);
        }
        let precise = record(precise_input)?;
        let mut retyped = precise.clone();
        for (typed, line) in retyped.typed.iter_mut().zip(&casual_input) {
            typed.line.clone_from(line);
        }
        match self.solution.check(&retyped, &Rules::default()) {
            Ok(report) if report.verdict() == Verdict::Approved => record(casual_input),
            _ => Some(precise),
        }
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
