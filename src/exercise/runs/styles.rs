//! The ways in which a run's inputs are picked.
//!
//! Uniform inputs rarely tie, rarely are zero, and almost never have one digit. Those are where
//! beginners' programs go wrong, so each run takes one style and keeps to it.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// A style gets this many tries at a value that is in range.
const TRIES: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Uniform,
    /// Of one digit, or near the end of the range that is nearest to zero.
    Small,
    /// 0, ±1, the ends of the range and powers of ten, each ±1.
    Edges,
    /// The solution's constants, their multiples and their sums, each ±1.
    Constants,
    /// As likely to have one digit as six.
    Magnitudes,
    Negative,
    /// Repeated or mirrored digits, and zeros among them.
    Digits,
    /// Equal to an earlier value, or one apart.
    Ties,
    AllEqual,
    /// A multiple or divisor of an earlier value, or a square.
    Multiples,
    /// Brings the sum or the mean to one of the solution's constants.
    Balanced,
    /// All from one quarter of the range.
    Low,
    High,
    /// Each value in a style of its own.
    Mixed,
}

/// Runs take these in turn.
pub(super) const ROTATION: [Style; 19] = {
    use Style::*;
    [
        Ties, Edges, Small, Constants, Digits, Magnitudes, Negative, Mixed, Multiples, Ties,
        Balanced, Small, Constants, Uniform, AllEqual, Mixed, Low, Edges, High,
    ]
};

/// The values that a choice may take. They are whole numbers, of which `scale` make 1.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bounds {
    pub low: i64,
    pub high: i64,
    pub scale: i64,
    /// Values with no reason to be finer are multiples of this.
    pub grain: i64,
}

/// What a style may look at.
pub(super) struct Picker<'p> {
    pub random: &'p mut ChaCha8Rng,
    pub bounds: Bounds,
    /// The numbers in the solution's text.
    pub constants: &'p [f64],
    /// The run's earlier values, of this input or of any.
    pub earlier: &'p [f64],
}

/// A number below `limit`. It is drawn as a `u32`, whose results don't depend on the platform.
pub(super) fn below(random: &mut ChaCha8Rng, limit: usize) -> usize {
    random.random_range(0..limit.max(1) as u32) as usize
}

impl Picker<'_> {
    pub fn pick(&mut self, style: Style) -> i64 {
        let Bounds { low, high, .. } = self.bounds;
        for _ in 0..TRIES {
            if let Some(value) = self.try_pick(style).filter(|value| (low..=high).contains(value)) {
                return value;
            }
        }
        let any = self.random.random_range(low..=high);
        Some(self.coarse(any)).filter(|value| (low..=high).contains(value)).unwrap_or(any)
    }

    fn try_pick(&mut self, style: Style) -> Option<i64> {
        let Bounds { low, high, scale, .. } = self.bounds;
        let quarter = (high.abs_diff(low) / 4) as i64;
        match style {
            Style::Uniform => self.between(low, high),
            Style::Small => {
                let (centre, reach) =
                    (0.clamp(low, high), scale.saturating_mul(self.one_of(&[3, 9, 9, 30])));
                self.between(centre.saturating_sub(reach), centre.saturating_add(reach))
            }
            Style::Edges => self.edge(),
            Style::Constants => self.near_constants(),
            Style::Magnitudes => {
                let size = self.magnitude()?;
                let value = self.random.random_range(
                    size..=size
                        .saturating_mul(10)
                        .saturating_sub(1)
                        .min(low.abs().max(high.abs()))
                        .max(size),
                );
                Some(self.signed(self.coarse(value)))
            }
            Style::Negative if low < 0 => {
                let floor = self.magnitude()?.saturating_mul(-9);
                self.between(floor, -1).filter(|&value| value < 0)
            }
            Style::Negative | Style::Low => self.between(low, low + quarter),
            Style::High => self.between(high - quarter, high),
            Style::Digits => self.with_digit_pattern(),
            Style::Ties if self.earlier.len() < 2 && self.chance(3) => self.fresh(),
            Style::Ties if self.chance(4) => self.fresh(),
            Style::Ties => match self.earlier_value() {
                Some(value) if self.chance(3) => Some(self.nudged(value)),
                None => self.fresh(),
                same => same,
            },
            Style::AllEqual => {
                self.earlier.last().map(|&last| self.units(last)).or_else(|| self.fresh())
            }
            Style::Multiples => self.multiple(),
            Style::Balanced => self.balancing(),
            Style::Mixed => {
                let other = self.one_of(&ROTATION);
                self.try_pick(if other == Style::Mixed { Style::Uniform } else { other })
            }
        }
    }

    fn chance(&mut self, one_in: usize) -> bool {
        below(self.random, one_in) == 0
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[below(self.random, items.len())]
    }

    fn units(&self, value: f64) -> i64 {
        libm::round(value * self.bounds.scale as f64) as i64
    }

    fn coarse(&self, value: i64) -> i64 {
        value - value % self.bounds.grain
    }

    fn between(&mut self, low: i64, high: i64) -> Option<i64> {
        let (low, high) = (low.max(self.bounds.low), high.min(self.bounds.high));
        let value = if low <= high { self.random.random_range(low..=high) } else { return None };
        Some(self.coarse(value))
    }

    /// A value that owes nothing to the earlier ones.
    fn fresh(&mut self) -> Option<i64> {
        let style = self.one_of(&[
            Style::Uniform,
            Style::Small,
            Style::Small,
            Style::Magnitudes,
            Style::Negative,
        ]);
        self.try_pick(style)
    }

    fn earlier_value(&mut self) -> Option<i64> {
        let recent = &self.earlier[self.earlier.len().saturating_sub(8)..];
        recent.choose(self.random).map(|&value| self.units(value))
    }

    fn signed(&mut self, value: i64) -> i64 {
        if self.bounds.high < 0 || (self.bounds.low < 0 && self.chance(3)) {
            value.saturating_neg()
        } else {
            value
        }
    }

    /// One above or below, in the last decimal or in the units.
    fn nudged(&mut self, value: i64) -> i64 {
        let scale = self.bounds.scale;
        value.saturating_add(self.one_of(&[-1, 1, -1, 1, -scale, scale]))
    }

    fn perhaps_nudged(&mut self, value: i64) -> i64 {
        if self.chance(2) { self.nudged(value) } else { value }
    }

    /// A power of ten, from 1 to the largest that the range reaches.
    fn magnitude(&mut self) -> Option<i64> {
        let Bounds { low, high, scale, .. } = self.bounds;
        let exponent =
            |value: i64| (value.unsigned_abs() / scale as u64).checked_ilog10().unwrap_or(0);
        let (least, most) = (exponent(0.clamp(low, high)), exponent(low).max(exponent(high)));
        10_i64.checked_pow(self.random.random_range(least..=most))?.checked_mul(scale)
    }

    fn edge(&mut self) -> Option<i64> {
        let value = match below(self.random, 6) {
            0 | 1 => 0,
            2 => self.bounds.low,
            3 => self.bounds.high,
            _ => self.magnitude().map(|power| self.signed(power))?,
        };
        Some(self.perhaps_nudged(value))
    }

    fn near_constants(&mut self) -> Option<i64> {
        let mut sum = 0_i64;
        for _ in 0..self.one_of(&[1, 1, 1, 2, 2, 3]) {
            let constant =
                self.constants.choose(self.random).map(|&constant| self.units(constant))?;
            let most = self.bounds.high.checked_div(constant).unwrap_or(1).max(1);
            let times = match below(self.random, 4) {
                0 | 1 => 1,
                2 => self.random.random_range(1..=most.min(12)),
                _ => self.random.random_range(1..=most),
            };
            sum = sum.checked_add(constant.checked_mul(times)?)?;
        }
        let value = self.signed(sum);
        Some(self.perhaps_nudged(value))
    }

    fn with_digit_pattern(&mut self) -> Option<i64> {
        let length = (self.magnitude()? / self.bounds.scale).ilog10() as usize + 1;
        let (usual, other) = (1 + below(self.random, 9) as i64, below(self.random, 10) as i64);
        let alphabet: &[i64] = match below(self.random, 5) {
            0 => &[usual],
            1 => &[usual, 0],
            2 => &[usual, other],
            _ => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
        };
        let mut digits: Vec<i64> = (0..length).map(|_| self.one_of(alphabet)).collect();
        digits[0] = usual;
        if alphabet.len() > 2 || self.chance(3) {
            (0..length / 2).for_each(|at| digits[length - 1 - at] = digits[at]);
            // All but a palindrome.
            if self.chance(3) {
                digits[below(self.random, length)] = other;
            }
        }
        let value = digits
            .into_iter()
            .try_fold(0_i64, |value, digit| value.checked_mul(10)?.checked_add(digit))?;
        Some(self.signed(value.checked_mul(self.bounds.scale)?))
    }

    fn multiple(&mut self) -> Option<i64> {
        const PRIMES: [i64; 11] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31];
        let factor = 2 + below(self.random, 8) as i64;
        match self.earlier_value() {
            Some(value) if self.chance(2) => value.checked_mul(factor),
            Some(value) if value % factor == 0 => Some(value / factor),
            Some(_) => self.try_pick(Style::Small),
            None => {
                let (one, other) = (self.one_of(&PRIMES), self.one_of(&PRIMES));
                let value = self.one_of(&[
                    one * one,
                    one * other,
                    one * factor * 2,
                    factor * factor,
                    1 << (factor + one % 5),
                ]);
                value.checked_mul(self.bounds.scale)
            }
        }
    }

    fn balancing(&mut self) -> Option<i64> {
        let Some(&last) = self.earlier.last() else { return self.fresh() };
        let (sum, count) = (self.earlier.iter().sum::<f64>(), self.earlier.len() as f64);
        let constant = self.constants.choose(self.random).copied().unwrap_or(0.0);
        let value = self.one_of(&[
            constant - sum,
            constant * (count + 1.0) - sum,
            constant * (count + 1.0) - sum,
            sum,
            sum / count,
            (sum - 2.0 * last).abs(),
            -last,
        ]);
        Some(if self.chance(3) { self.nudged(self.units(value)) } else { self.units(value) })
    }
}
