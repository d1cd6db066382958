//! Plays one observed run of the solution, and notes the goals that it reaches.
//!
//! It follows a plan where the plan fits, and otherwise chooses in the run's style.

use std::collections::{BTreeSet, HashMap, HashSet};

use rand_chacha::ChaCha8Rng;

use super::goals::{self, Gap, Goal, RangeEnd};
use super::plan::{Choice, ChoiceKind, Plan};
use super::sampler::Budget;
use super::styles::{Bounds, Picker, ROTATION, Style, below};
use crate::builtins::Builtin;
use crate::check::{are_apart_by_rounding, fingerprint};
use crate::exercise::Settings;
use crate::exercise::domain::{Domain, Order};
use crate::runtime::{Draw, Event, Host, Origin, Printed, Stop, Value, Variables};
use crate::source::fold;
use crate::tree::{ExprId, ExprKind, LineId, Tree, VariableId};
use crate::value_type::ValueType;

/// What stays the same from one run to the next.
pub(super) struct SolutionFacts<'s> {
    settings: &'s Settings,
    /// The entry of `[entradas]` that each variable reads from.
    input_of: HashMap<VariableId, usize>,
    /// The variables that stand as indexes in a condition, and that condition's line.
    index_variables: HashMap<ExprId, LineId>,
    /// The numbers in its text, each once.
    constants: Vec<f64>,
    /// For each input that is read until a certain value comes, those values. It is learnt from runs.
    pub closers: Vec<Option<Vec<i64>>>,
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
        let mut constants = Vec::new();
        for expr in tree
            .all_statements()
            .into_iter()
            .flat_map(|statement| tree.exprs_in_statement(statement))
        {
            match &tree[expr].kind {
                ExprKind::Integer(n) => constants.extend(i32::try_from(n).map(f64::from)),
                ExprKind::Real(x) => constants.push(*x),
                _ => {}
            }
        }
        constants.sort_by(f64::total_cmp);
        constants.dedup();
        // Every program has these, and other styles try them.
        constants.retain(|&constant| constant != 0.0 && constant != 1.0);
        let closers = vec![Some(Vec::new()); settings.inputs.len()];
        Self {
            settings,
            input_of,
            index_variables: goals::index_variables(tree),
            constants,
            closers,
        }
    }

    /// The values of each input that must all be tried, the likeliest to show a mistake first.
    pub fn landmarks(&self) -> Vec<(usize, i64)> {
        let mut ranked = Vec::new();
        for input in 0..self.settings.inputs.len() {
            let ((low, high), scale) = (self.domain(input).bounds(), self.domain(input).scale());
            let constants =
                self.constants.iter().map(|constant| libm::round(constant * scale as f64) as i64);
            let powers = (0..19).filter_map(|exponent| 10_i64.pow(exponent).checked_mul(scale));
            let marks: Vec<i64> =
                [0, low, high].into_iter().chain(constants).chain(powers).collect();
            let signed = marks.iter().flat_map(|&mark| [mark, mark.saturating_neg()]);
            let near =
                signed.clone().flat_map(|mark| [mark.saturating_sub(1), mark.saturating_add(1)]);
            let mut seen = HashSet::new();
            let values = signed
                .chain(near)
                .filter(|value| (low..=high).contains(value) && seen.insert(*value));
            ranked.extend(values.enumerate().map(|(rank, value)| (rank, input, value)));
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, input, value)| (input, value)).collect()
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
    /// Stands for the quoted texts and the logical values that it printed, which tell outcomes apart.
    pub wording: BTreeSet<u32>,
    /// The comparisons that were seen between numbers.
    pub orderable: Vec<ExprId>,
    /// A decision hung on how reals round, which a right answer may do otherwise.
    pub is_fragile: bool,
    /// The budget that stopped it.
    pub outgrew: Option<Budget>,
}

/// How a run makes the choices that its plan leaves open.
#[derive(Debug, Clone, Copy)]
pub(super) enum Manner {
    InStyle(Style),
    /// The input with this index takes this value once, and the rest is in the style.
    Around {
        input: usize,
        value: i64,
        style: Style,
    },
    /// Each is the first of its range.
    Lowest,
}

pub(super) struct Player<'p> {
    facts: &'p SolutionFacts<'p>,
    random: &'p mut ChaCha8Rng,
    plan: Plan,
    manner: Manner,
    /// The style of each input, and then that of the draws.
    styles: Vec<Style>,
    /// Reals are typed as multiples of one over this; or with all their decimals, if it is 0.
    parts: i64,
    /// A list that a value ends is ended after this many.
    length: usize,
    played: Played,
    /// The values chosen so far: all of them, and those of each input and of the draws.
    values: Vec<f64>,
    values_of: Vec<Vec<f64>>,
    /// The index variables of the conditions being decided, with their values.
    indexes: Vec<(ExprId, i64)>,
    /// The line that started last.
    line: Option<LineId>,
}

impl<'p> Player<'p> {
    pub fn new(
        facts: &'p SolutionFacts<'p>,
        random: &'p mut ChaCha8Rng,
        plan: Plan,
        manner: Manner,
    ) -> Self {
        let kinds = facts.settings.inputs.len() + 1;
        let usual = match manner {
            Manner::InStyle(style) | Manner::Around { style, .. } => style,
            Manner::Lowest => Style::Uniform,
        };
        // A count and the values that it counts are worth trying in different styles.
        let style =
            |_| if below(random, 4) == 0 { ROTATION[below(random, ROTATION.len())] } else { usual };
        Self {
            facts,
            plan,
            manner,
            styles: (0..kinds).map(style).collect(),
            parts: [1, 1, 2, 0, 0][below(random, 5)],
            length: [1, 2, 2, 3, 3, 4, 5, 8, 12, 30][below(random, 10)],
            random,
            played: Played::default(),
            values: Vec::new(),
            values_of: vec![Vec::new(); kinds],
            indexes: Vec::new(),
            line: None,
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
        if position == Budget::CHOICES {
            self.played.outgrew = Some(Budget::Choices);
            return Err(Stop::Enough);
        }
        let own = if let ChoiceKind::Input(input) = kind { input } else { self.styles.len() - 1 };
        let value = match (self.plan.get(position), self.manner) {
            (Some(Some(planned)), _)
                if planned.kind == kind && (low..=high).contains(&planned.value) =>
            {
                planned.value
            }
            (_, Manner::Lowest) => low,
            (_, Manner::Around { input, value, style })
                if input == own && (low..=high).contains(&value) =>
            {
                self.manner = Manner::InStyle(style);
                value
            }
            (_, Manner::InStyle(_) | Manner::Around { .. }) => {
                let grain = scale.checked_div(self.parts).unwrap_or(1).max(1);
                self.by_chance(own, Bounds { low, high, scale, grain })
            }
        };
        self.played.choices.push(Choice { kind, value, highest: high });
        self.values.push(value as f64 / scale as f64);
        self.values_of[own].push(value as f64 / scale as f64);
        Ok(value)
    }

    /// `own` is the index of the input, or that of the draws.
    fn by_chance(&mut self, own: usize, bounds: Bounds) -> i64 {
        let count = self.values_of[own].len();
        if count >= self.length
            && let Some(Some(closers)) = self.facts.closers.get(own)
            && let Some(&closer) = closers.get(below(self.random, closers.len()))
            && (bounds.low..=bounds.high).contains(&closer)
        {
            return closer;
        }
        let is_input = own < self.facts.closers.len();
        let is_list = is_input && matches!(self.facts.domain(own), Domain::List(_));
        let style = match self.styles[own] {
            // One style may never give the value that ends a loop.
            _ if count > 4 * self.length + 20 && (is_input || below(self.random, 50) == 0) => {
                Style::Mixed
            }
            style @ (Style::Ties | Style::AllEqual) => style,
            _ if is_list => Style::Uniform,
            style => style,
        };
        let is_apart =
            is_list || (count > 0 && (style == Style::AllEqual || below(self.random, 4) > 0));
        let earlier = if is_apart { &self.values_of[own] } else { &self.values };
        Picker { random: self.random, bounds, constants: &self.facts.constants, earlier }
            .pick(style)
    }

    fn compared(&mut self, comparison: ExprId, left: &Value, right: &Value) {
        let is_new =
            self.played.goals.insert(Goal::Sides { comparison, gap: Gap::between(left, right) });
        if is_new && left.is_number() && right.is_number() {
            self.played.orderable.push(comparison);
        }
        let has_real =
            left.value_type() == ValueType::Real || right.value_type() == ValueType::Real;
        // Two inputs, or an input and a constant, are as equal in any program.
        let is_equal_by_luck = has_real
            && left.equals(right)
            && self.has_inexact_input()
            && !left.to_real().is_some_and(|side| self.values.contains(&side));
        self.played.is_fragile |= is_equal_by_luck || are_apart_by_rounding(left, right);
    }

    /// Whether a typed real is one that binary can't hold exactly.
    fn has_inexact_input(&self) -> bool {
        self.values.iter().any(|value| (4.0 * value).fract() != 0.0)
    }

    /// A value that is computed in another way may fall on the other side of a half.
    fn rounded(&mut self, builtin: Builtin, arguments: &[Value]) {
        let (Some(x), decimals) =
            (arguments[0].to_real(), arguments.get(1).and_then(Value::to_real))
        else {
            return;
        };
        if arguments[0].value_type() != ValueType::Real || self.values.contains(&x) {
            return;
        }
        let scaled = x.abs() * libm::pow(10.0, decimals.unwrap_or(0.0));
        let to_turn = if builtin == Builtin::Truncate {
            scaled - libm::round(scaled)
        } else {
            scaled.fract() - 0.5
        };
        let is_exact =
            (4.0 * x).fract() == 0.0 && (builtin == Builtin::Truncate || !self.has_inexact_input());
        self.played.is_fragile |= to_turn.abs() < 1e-6 && !is_exact;
    }
}

impl Host for Player<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        for piece in printed.pieces {
            let text = &printed.text[piece.range.clone()];
            if piece.origin == Origin::Quoted || matches!(text, "verdadeiro" | "falso") {
                self.played.wording.insert(fingerprint(text));
            }
        }
        self.played.output += printed.text;
        if self.played.output.len() <= Budget::OUTPUT_BYTES {
            return Ok(());
        }
        self.played.outgrew = Some(Budget::Output);
        Err(Stop::Enough)
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        let &input = self.facts.input_of.get(&variable).ok_or(Stop::Enough)?;
        let domain = self.facts.domain(input);
        let (low, high) = domain.bounds();
        let earlier =
            || self.played.choices.iter().rfind(|choice| choice.kind == ChoiceKind::Input(input));
        let bounds = match domain {
            Domain::Range { order: Some(Order::Ascending), .. } => {
                (earlier().map_or(low, |last| last.value), high)
            }
            Domain::Range { order: Some(Order::Descending), .. } => {
                (low, earlier().map_or(high, |last| last.value))
            }
            _ => (low, high),
        };
        let value = self.choose(ChoiceKind::Input(input), bounds, domain.scale())?;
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

    fn wants_operands(&self) -> bool {
        true
    }

    fn observe(&mut self, event: Event, _: &Variables) -> Result<(), Stop> {
        let index_variables = &self.facts.index_variables;
        match event {
            Event::Line(line) => {
                self.line = Some(line);
                self.played.goals.insert(Goal::Line(line));
            }
            Event::Compared { expr, left, right } => self.compared(expr, left, right),
            Event::Builtin {
                builtin: builtin @ (Builtin::Round | Builtin::Format | Builtin::Truncate),
                arguments,
                ..
            } => self.rounded(builtin, arguments),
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
