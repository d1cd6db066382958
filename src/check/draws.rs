//! Which values the search tries for a draw, and in what order.
//!
//! A wide range can't be tried whole, but the right value is usually in sight: it is the recorded one,
//! or a number that the transcript shows.

use std::collections::HashSet;

use super::case::Roll;
use super::expected::Expected;

/// Up to this many values are all tried: first those among the next few numbers shown, then the rest.
const NARROW: u64 = 32;
const NEXT_FEW: usize = 8;
const MOST_HINTS: usize = 2_000;
const DRAWS_IN_TURN: usize = 256;

/// A way to pick each new draw's first value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DrawGuess<'g> {
    /// The recorded value, at the same place in the program's range.
    Recorded,
    /// The same from the other end, for `7 - randint(1, 6)`.
    Mirrored,
    /// The numbers that the transcript shows next, plus this.
    Upcoming(i64),
    /// These values where they are in range, and otherwise the recorded ones.
    Given(&'g [Roll]),
}

/// Where a run is when it draws.
#[derive(Debug, Clone, Copy)]
pub(super) struct DrawPlace {
    /// How many draws the run made before this one.
    pub number: usize,
    /// How far into the case's text it has got.
    pub offset: usize,
    /// How many of those draws were made at this same offset.
    pub earlier_here: usize,
}

impl DrawGuess<'_> {
    pub fn value(self, expected: &Expected, place: DrawPlace, low: i64, high: i64) -> i64 {
        let recorded = expected.case.draws.as_ref().and_then(|draws| draws.get(place.number));
        let distance = recorded.map(|roll| roll.value.abs_diff(roll.low));
        let shift = match (self, distance.filter(|&distance| distance <= high.abs_diff(low))) {
            (Self::Recorded, Some(distance)) => return low.wrapping_add_unsigned(distance),
            (Self::Mirrored, Some(distance)) => return high.wrapping_sub_unsigned(distance),
            (Self::Given(rolls), _) => {
                let given = rolls.get(place.number).map(|roll| roll.value);
                let given = given.filter(|value| (low..=high).contains(value));
                return given.unwrap_or_else(|| Self::Recorded.value(expected, place, low, high));
            }
            (Self::Upcoming(shift), _) => shift,
            (Self::Recorded | Self::Mirrored, None) => 0,
        };
        let (_, upcoming) = expected.integers_around(place.offset);
        let shown = upcoming.iter().take(MOST_HINTS).map(|&(_, n)| n.saturating_add(shift));
        if place.earlier_here < MOST_HINTS
            && let Some(value) = shown.filter(|n| (low..=high).contains(n)).nth(place.earlier_here)
        {
            return value;
        }
        unguided_draw(place.number, low, high)
    }
}

/// The value for a draw that nothing suggests one for. At first they go round the range, so that a
/// loop that draws until the value is new soon ends. Later they are scattered as fair ones are, so
/// that a loop that still doesn't end is the program's fault.
pub(super) fn unguided_draw(number: usize, low: i64, high: i64) -> i64 {
    let turn = if number < DRAWS_IN_TURN { number as u64 } else { scattered(number as u64) };
    low.wrapping_add_unsigned(turn % high.abs_diff(low).saturating_add(1))
}

/// SplitMix64's output for this position.
fn scattered(position: u64) -> u64 {
    let mut bits = position.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The values of a draw other than its first, the likeliest first.
pub(super) fn alternatives(
    expected: &Expected,
    roll: Roll,
    offset: usize,
) -> Box<dyn Iterator<Item = i64>> {
    let Roll { low, high, value: first } = roll;
    if roll.width() <= NARROW {
        let (_, upcoming) = expected.integers_around(offset);
        let mut values: Vec<i64> = (low..=high).filter(|&value| value != first).collect();
        values.sort_by_key(|&value| !upcoming.iter().take(NEXT_FEW).any(|&(_, n)| n == value));
        return Box::new(values.into_iter());
    }
    let mut hints = Vec::new();
    for recorded in expected.case.draws.iter().flatten().take(MOST_HINTS / 8) {
        let distance = recorded.value.abs_diff(recorded.low);
        hints.extend([
            low.saturating_add_unsigned(distance),
            high.saturating_sub_unsigned(distance),
        ]);
    }
    let (before, after) = expected.integers_around(offset);
    let nearest_first = after.iter().chain(before.iter().rev());
    let shown: Vec<i64> = nearest_first.map(|&(_, n)| n).take(MOST_HINTS / 8).collect();
    hints.extend(&shown);
    for n in shown {
        let mirrored = low.saturating_add(high).saturating_sub(n);
        hints.extend([n.saturating_sub(1), n.saturating_add(1), n.saturating_neg(), mirrored]);
    }
    let mut tried = HashSet::from([first]);
    hints.retain(|value| (low..=high).contains(value) && tried.insert(*value));
    Box::new(hints.into_iter().chain((low..=high).filter(move |value| !tried.contains(value))))
}

/// Other values that would show whether a draw matters: its neighbours, and a spread over its range.
pub(super) fn probes(roll: Roll) -> Vec<i64> {
    let Roll { low, high, value } = roll;
    let mut probes = vec![value.saturating_sub(1).max(low), value.saturating_add(1).min(high)];
    for part in 0..=NARROW {
        let distance = u128::from(roll.width()) * u128::from(part) / u128::from(NARROW);
        probes.push(low.wrapping_add_unsigned(distance as u64));
    }
    let mut tried = HashSet::from([value]);
    probes.retain(|probe| tried.insert(*probe));
    probes
}
