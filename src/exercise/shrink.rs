//! Makes a failing input as small as it can be while it still fails, so that a student can follow it
//! by hand.

use std::collections::HashSet;

use super::Settings;
use super::runs::plan::{Choice, ChoiceKind};

/// How many smaller inputs are tried.
pub(super) const MOST_TRIES: usize = 100;
/// Only the first choices of a run are made smaller one by one.
const CHOICES_TRIED: usize = 30;

/// `try_smaller` gives the choices of the run that these lead to, if that is smaller and fails too.
pub(super) fn shrink(
    mut choices: Vec<Choice>,
    settings: &Settings,
    tries: usize,
    mut try_smaller: impl FnMut(&[Choice]) -> Option<Vec<Choice>>,
) {
    let mut tried: HashSet<Vec<i64>> = HashSet::new();
    'smaller: loop {
        for candidate in shorter(&choices).into_iter().chain(simpler(&choices, settings)) {
            if tried.len() == tries {
                return;
            }
            if tried.insert(candidate.iter().map(|choice| choice.value).collect())
                && let Some(smaller) = try_smaller(&candidate)
            {
                choices = smaller;
                continue 'smaller;
            }
        }
        return;
    }
}

/// With some choices left out, and with the count that may come before them less by as many.
fn shorter(choices: &[Choice]) -> Vec<Vec<Choice>> {
    let mut all = Vec::new();
    let is_repeated =
        |choice: &Choice| choices.iter().filter(|other| other.kind == choice.kind).nth(1).is_some();
    let Some(first) = choices.iter().take(CHOICES_TRIED).position(is_repeated) else { return all };
    let mut lengths = vec![(choices.len() - first) / 2, (choices.len() - first) / 4, 1];
    lengths.dedup();
    for length in lengths.into_iter().filter(|&length| length > 0) {
        for start in (first..=choices.len() - length).step_by(length).take(CHOICES_TRIED) {
            let mut fewer = [&choices[..start], &choices[start + length..]].concat();
            let counted =
                choices.iter().filter(|choice| choice.kind == choices[start].kind).count() as i64;
            if let Some(count) = fewer[..first].iter_mut().find(|choice| choice.value == counted) {
                count.value -= length as i64;
            }
            all.push(fewer);
        }
    }
    all
}

/// With a value nearer to zero, or rounder. Equal values change together, as the tie may be the fault.
fn simpler(choices: &[Choice], settings: &Settings) -> Vec<Vec<Choice>> {
    let mut all = Vec::new();
    for (at, choice) in choices.iter().enumerate().take(CHOICES_TRIED) {
        let ChoiceKind::Input(input) = choice.kind else { continue };
        let domain = &settings.inputs[input].domain;
        let ((low, high), scale, value) = (domain.bounds(), domain.scale(), choice.value);
        let goal = 0.clamp(low, high);
        let whole = |value: i64| value - value % scale;
        let step = (goal - value).signum();
        let mut values = vec![
            goal,
            goal - step * scale,
            whole(value / 10),
            whole(goal / 2 + value / 2),
            whole(value),
            value + step * scale,
        ];
        values.retain(|&other| {
            (low..=high).contains(&other) && other.abs_diff(goal) < value.abs_diff(goal)
        });
        for other in values {
            let changed = |(position, choice): (usize, &Choice)| {
                let is_twin = choice.value == value && matches!(choice.kind, ChoiceKind::Input(_));
                if position == at || (is_twin && position > at) {
                    Choice { value: other, ..*choice }
                } else {
                    *choice
                }
            };
            all.push(choices.iter().enumerate().map(changed).collect());
        }
    }
    all
}
