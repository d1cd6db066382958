//! A run of the solution, known by the choices that made it: what was typed and what was drawn.

use super::goals::Goal;
use crate::exercise::Settings;

/// What a choice is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::exercise) enum ChoiceKind {
    /// The entry of `[entradas]` with this index.
    Input(usize),
    Draw {
        low: i64,
        high: i64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::exercise) struct Choice {
    pub kind: ChoiceKind,
    /// For an input, in its domain's units.
    pub value: i64,
    /// The most that it could have been.
    pub highest: i64,
}

/// The choices to try in a run, in order. `None` leaves one to chance.
pub(in crate::exercise) type Plan = Vec<Option<Choice>>;

/// A run that is fit to be a case.
#[derive(Debug, Clone)]
pub(in crate::exercise) struct Run {
    pub choices: Vec<Choice>,
    /// What it reached.
    pub goals: Vec<Goal>,
    pub last_line: String,
    /// The same for runs that print the same quoted texts, which is to say for one outcome.
    pub wording: u32,
    /// How much there is to read in it.
    pub cost: u64,
    pub steps: u64,
    /// How many bytes it prints.
    pub bytes: usize,
}

/// The plan that repeats these choices.
pub(in crate::exercise) fn of(choices: &[Choice]) -> Plan {
    choices.iter().copied().map(Some).collect()
}

/// The lines that these choices type.
pub(in crate::exercise) fn inputs(choices: &[Choice], settings: &Settings) -> Vec<String> {
    let mut lines = Vec::new();
    for choice in choices {
        if let ChoiceKind::Input(input) = choice.kind {
            lines.push(settings.inputs[input].domain.spell(choice.value));
        }
    }
    lines
}

pub(in crate::exercise) fn draws(choices: &[Choice]) -> Vec<i64> {
    let drawn = choices.iter().filter(|choice| matches!(choice.kind, ChoiceKind::Draw { .. }));
    drawn.map(|choice| choice.value).collect()
}
