//! Plays one observed run of the solution, and notes the goals that it reaches.
//!
//! It follows a plan where the plan fits, and otherwise chooses at random, favouring the values at
//! which programs go wrong: the ends of a range, small numbers, and numbers just seen.

use std::collections::{HashMap, HashSet};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::goals::{self, Gap, Goal, RangeEnd};
use super::plan::{Choice, ChoiceKind, Plan};
use crate::exercise::Settings;
use crate::exercise::domain::{Domain, Order};
use crate::limits::CASE_OUTPUT_BYTES;
use crate::runtime::{Draw, Event, Host, Printed, Stop, Value, Variables};
use crate::source::fold;
use crate::tree::{ExprId, LineId, Tree, VariableId};
use crate::value_type::ValueType;

/// A run that makes more choices than this is too long to be a case.
const MOST_CHOICES: usize = 2_500;
/// How many of the latest numbers may be picked again.
const RECENT_NUMBERS: usize = 8;
/// Reals closer than this may be equal in one right program and not in another.
const ROUNDING_ERROR: f64 = 1e-9;

/// What stays the same from one run to the next.
pub(super) struct SolutionFacts<'s> {
    settings: &'s Settings,
    /// The entry of `[entradas]` that each variable reads from.
    input_of: HashMap<VariableId, usize>,
    /// The variables that stand as indexes in a condition, and that condition's line.
    index_variables: HashMap<ExprId, LineId>,
}

impl<'s> SolutionFacts<'s> {
    pub fn new(tree: &Tree, settings: &'s Settings) -> Self {
        let mut input_of = HashMap::new();
        for (id, variable) in tree.variables() {
            let name = fold(&variable.name.key);
            if let Some(input) =
                settings.inputs.iter().position(|input| input.variable.value == name)
            {
                input_of.insert(id, input);
            }
        }
        Self { settings, input_of, index_variables: goals::index_variables(tree) }
    }

    fn domain(&self, input: usize) -> &'s Domain {
        &self.settings.inputs[input].domain
    }
}

/// What one run did.
#[derive(Default)]
pub(super) struct Played {
    pub choices: Vec<Choice>,
    pub goals: HashSet<Goal>,
    pub output: String,
    /// The comparisons that were seen between numbers.
    pub orderable: Vec<ExprId>,
    /// A decision hung on how reals round, which a right answer may do otherwise.
    pub is_fragile: bool,
}

pub(super) struct Player<'p> {
    facts: &'p SolutionFacts<'p>,
    random: &'p mut ChaCha8Rng,
    plan: Plan,
    played: Played,
    /// Numbers chosen or compared so far. Picking one again is how sides come out equal.
    numbers: Vec<f64>,
    /// The index variables of the conditions being decided, with their values.
    indexes: Vec<(ExprId, i64)>,
    /// The line that started last.
    line: Option<LineId>,
    /// Each input's last value, for those that must come in order.
    previous: HashMap<usize, i64>,
}

impl<'p> Player<'p> {
    pub fn new(facts: &'p SolutionFacts<'p>, random: &'p mut ChaCha8Rng, plan: Plan) -> Self {
        Self {
            facts,
            random,
            plan,
            played: Played::default(),
            numbers: Vec::new(),
            indexes: Vec::new(),
            line: None,
            previous: HashMap::new(),
        }
    }

    pub fn finish(mut self) -> Played {
        for input in 0..self.facts.settings.inputs.len() {
            self.note_if_one_sided(input);
        }
        self.played
    }

    fn note_if_one_sided(&mut self, input: usize) {
        let (low, high) = self.facts.domain(input).bounds();
        let own =
            self.played.choices.iter().filter(|choice| choice.kind == ChoiceKind::Input(input));
        let values: Vec<i64> = own.map(|choice| choice.value).collect();
        let quarter = high.abs_diff(low) / 4;
        for (end, bound) in [(RangeEnd::Low, low), (RangeEnd::High, high)] {
            if values.len() > 1 && values.iter().all(|value| value.abs_diff(bound) <= quarter) {
                self.played.goals.insert(Goal::OneSided { input, end });
            }
        }
    }

    /// A value from `low` to `high`, of which `scale` make 1.
    fn choose(
        &mut self,
        kind: ChoiceKind,
        (low, high): (i64, i64),
        scale: i64,
    ) -> Result<i64, Stop> {
        let position = self.played.choices.len();
        if position == MOST_CHOICES {
            return Err(Stop::Enough);
        }
        let any = self.random.random_range(low..=high);
        let recent = self.numbers.iter().rev().nth(below(self.random, RECENT_NUMBERS));
        let recent = recent.map(|number| libm::round(number * scale as f64) as i64);
        let by_chance = match (self.random.random_range(0..12_u32), recent) {
            (0, _) => low,
            (1, _) => high,
            (2, _) => low.saturating_add(self.random.random_range(0..5_i64) * scale),
            (3 | 4, Some(recent)) => recent,
            (5, Some(recent)) => recent.saturating_add(self.random.random_range(-1..=1_i64)),
            (6..=8, _) => any - any % scale,
            _ => any,
        };
        let wanted = match self.plan.get(position) {
            Some(Some(planned)) if planned.kind == kind => planned.value,
            _ => by_chance,
        };
        let value = if (low..=high).contains(&wanted) { wanted } else { any };
        self.played.choices.push(Choice { kind, value });
        self.numbers.push(value as f64 / scale as f64);
        Ok(value)
    }

    fn compared(&mut self, comparison: ExprId, left: &Value, right: &Value) {
        let is_new =
            self.played.goals.insert(Goal::Sides { comparison, gap: Gap::between(left, right) });
        if is_new && let (Some(left), Some(right)) = (left.to_real(), right.to_real()) {
            self.played.orderable.push(comparison);
            self.numbers.extend([left, right]);
        }
        let has_real =
            left.value_type() == ValueType::Real || right.value_type() == ValueType::Real;
        if has_real
            && goals::distance(left, right).is_some_and(|distance| distance.abs() < ROUNDING_ERROR)
        {
            self.played.is_fragile |= !left.equals(right) || self.is_equal_by_luck(left);
        }
    }

    /// Whether `side` was computed from typed reals that binary can't hold exactly.
    fn is_equal_by_luck(&self, side: &Value) -> bool {
        let (mut was_typed, mut has_inexact_input) = (false, false);
        for choice in &self.played.choices {
            if let ChoiceKind::Input(input) = choice.kind {
                let scale = self.facts.domain(input).scale();
                was_typed |= side.to_real() == Some(choice.value as f64 / scale as f64);
                has_inexact_input |= 2 * choice.value % scale != 0;
            }
        }
        has_inexact_input && !(was_typed && self.numbers.len() > 2)
    }
}

/// A number below `limit`. It is drawn as a `u32`, whose results don't depend on the platform.
pub(super) fn below(random: &mut ChaCha8Rng, limit: usize) -> usize {
    random.random_range(0..limit.max(1) as u32) as usize
}

impl Host for Player<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.played.output += printed.text;
        if self.played.output.len() > CASE_OUTPUT_BYTES / 4 { Err(Stop::Enough) } else { Ok(()) }
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        let &input = self.facts.input_of.get(&variable).ok_or(Stop::Enough)?;
        let domain = self.facts.domain(input);
        let (low, high) = domain.bounds();
        let bounds = match (domain, self.previous.get(&input)) {
            (Domain::Range { order: Some(Order::Ascending), .. }, Some(&previous)) => {
                (previous, high)
            }
            (Domain::Range { order: Some(Order::Descending), .. }, Some(&previous)) => {
                (low, previous)
            }
            _ => (low, high),
        };
        let value = self.choose(ChoiceKind::Input(input), bounds, domain.scale())?;
        self.previous.insert(input, value);
        if value == low || value == high || matches!(domain, Domain::List(_)) {
            self.played.goals.insert(Goal::Input { input, value });
        }
        Ok(domain.spell(value))
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let value = self.choose(ChoiceKind::Draw { low, high }, (low, high), 1)?;
        if let Some(line) = self.line
            && (value == low || value == high)
        {
            let end = if value == high { RangeEnd::High } else { RangeEnd::Low };
            self.played.goals.insert(Goal::Draw { line, end });
        }
        Ok(value.into())
    }

    fn observe(&mut self, event: Event, _: &Variables) -> Result<(), Stop> {
        let index_variables = &self.facts.index_variables;
        match event {
            Event::Line(line) => {
                self.line = Some(line);
                self.played.goals.insert(Goal::Line(line));
            }
            Event::Compared { expr, left, right } => self.compared(expr, left, right),
            Event::Value(expr, &Value::Int(value @ 1..=4))
                if index_variables.contains_key(&expr) =>
            {
                self.indexes.push((expr, value));
            }
            Event::Tested { line, holds } => {
                for (index, value) in
                    self.indexes.extract_if(.., |(index, _)| index_variables[index] == line)
                {
                    self.played.goals.insert(Goal::Index { index, value, holds });
                }
            }
            _ => {}
        }
        Ok(())
    }
}
