//! A run of the solution, known by the choices that made it: what was typed and what was drawn.

use super::goals::Target;
use crate::exercise::Settings;

/// What a choice is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ChoiceKind {
    /// The entry of `[entradas]` with this index.
    Input(usize),
    Draw {
        low: i64,
        high: i64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Choice {
    pub kind: ChoiceKind,
    /// For an input, in its domain's units.
    pub value: i64,
}

/// The choices to try in a run, in order. `None` leaves one to chance.
pub(super) type Plan = Vec<Option<Choice>>;

/// A run that is fit to be a case.
#[derive(Debug, Clone)]
pub(super) struct Run {
    pub choices: Vec<Choice>,
    /// What it reached.
    pub targets: Vec<Target>,
    /// How much there is to read in it.
    pub cost: u64,
    pub steps: u64,
}

/// The lines that these choices type.
pub(super) fn inputs(choices: &[Choice], settings: &Settings) -> Vec<String> {
    let mut lines = Vec::new();
    for choice in choices {
        if let ChoiceKind::Input(input) = choice.kind {
            lines.push(settings.inputs[input].domain.spell(choice.value));
        }
    }
    lines
}

pub(super) fn draws(choices: &[Choice]) -> Vec<i64> {
    let drawn = choices.iter().filter(|choice| matches!(choice.kind, ChoiceKind::Draw { .. }));
    drawn.map(|choice| choice.value).collect()
}
