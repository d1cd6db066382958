//! A printed number, and when it is the one that was expected.

use crate::check::print_facts::Rounding;

/// A real holds a whole number of up to this many digits exactly.
const EXACT_DIGITS: usize = 15;
/// Reals print with ten digits, so one with more decimals than this was not rounded by the program.
const MOST_ROUNDED_DECIMALS: u8 = 6;
/// What is lost when a real is printed, relative to its value.
const PRINTING_ERROR: f64 = 2e-9;

#[derive(Debug, Clone)]
pub(in crate::check) struct Numeral {
    pub value: f64,
    /// How many digits follow its point. An integer has none.
    pub decimals: u8,
    /// A `%` follows it.
    pub is_percentage: bool,
    /// The digits of an integer that `value` can't hold.
    long_digits: Option<Box<str>>,
    /// It stands for a value that was rounded in this way, to this many decimals.
    rounded: Option<(Rounding, u8)>,
}

impl Numeral {
    /// `digits` has at most one point.
    pub fn new(digits: &str) -> Self {
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let whole = whole.trim_start_matches('0');
        let is_long = whole.len() > EXACT_DIGITS && fraction.is_empty();
        Self {
            value: digits.parse().unwrap_or_default(),
            decimals: fraction.len().try_into().unwrap_or(u8::MAX),
            long_digits: if is_long { Some(whole.into()) } else { None },
            is_percentage: false,
            rounded: None,
        }
    }

    pub fn negated(self) -> Self {
        Self { value: -self.value, ..self }
    }

    /// Notes that whatever printed it never shows more than these decimals.
    pub fn round_to(&mut self, rounding: Rounding, decimals: u8) {
        if rounding != Rounding::Never && (1..=MOST_ROUNDED_DECIMALS).contains(&decimals) {
            self.rounded = Some((rounding, decimals));
        }
    }

    /// The least and the greatest value that it may stand for.
    fn bounds(&self) -> (f64, f64) {
        let Some((rounding, decimals)) = self.rounded else { return (self.value, self.value) };
        let half_unit = 0.5 * libm::pow(10.0, -f64::from(decimals));
        let (mut below, mut above) = (half_unit, half_unit);
        if rounding == Rounding::MayCut {
            *(if self.value.is_sign_negative() { &mut below } else { &mut above }) *= 1.999_999;
        }
        (self.value - below, self.value + above)
    }

    /// Whether `printed` is this number: by value, within the tolerance, or as far as either was rounded.
    pub fn is_given_by(&self, printed: &Self, tolerance: f64) -> bool {
        if printed.is_percentage && !self.is_percentage && self.decimals > 0 {
            let rounded = printed.rounded.map(|(rounding, decimals)| (rounding, decimals + 2));
            let fraction = Self {
                value: printed.value / 100.0,
                decimals: 2,
                is_percentage: false,
                long_digits: None,
                rounded,
            };
            if self.is_given_by(&fraction, tolerance) {
                return true;
            }
        }
        if self.decimals == 0 && printed.decimals == 0 {
            return self.value == printed.value && self.long_digits == printed.long_digits;
        }
        let (difference, size) = ((self.value - printed.value).abs(), self.value.abs());
        // Whole numbers have no tolerance, however they are written: 1000001 is not 1000000.
        if self.value.fract() == 0.0 && printed.value.fract() == 0.0 {
            return difference == 0.0 || (size > 1e9 && difference <= PRINTING_ERROR * size);
        }
        let is_near_zero = self.value * printed.value == 0.0 && difference <= tolerance.min(1e-6);
        if difference <= tolerance * size || is_near_zero {
            return true;
        }
        let decimals = |numeral: &Self| numeral.rounded.map(|(_, decimals)| decimals);
        let ((low, high), (printed_low, printed_high)) = (self.bounds(), printed.bounds());
        let overlap = high.min(printed_high) - low.max(printed_low);
        if decimals(self) == decimals(printed) {
            // Neighbours only touch, unless one was cut and the other rounded.
            self.rounded != printed.rounded && overlap > (high - low) / 4.0
        } else {
            overlap >= -tolerance.max(PRINTING_ERROR) * size
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Numeral, Rounding};

    fn rounded(digits: &str, rounding: Rounding) -> Numeral {
        let mut numeral = Numeral::new(digits);
        numeral.round_to(rounding, numeral.decimals);
        numeral
    }

    #[test]
    fn a_rounded_number_stands_for_those_that_round_to_it() {
        use Rounding::{MayCut, Never, ToNearest};
        let table = [
            (("6.666666667", Never), ("6.7", ToNearest), true),
            (("6.666666667", Never), ("6.7", Never), false),
            (("6.666666667", Never), ("6.66", ToNearest), false),
            (("6.666666667", Never), ("6.66", MayCut), true),
            (("6.666666667", Never), ("7", ToNearest), false),
            (("7.25", Never), ("7.3", ToNearest), true),
            (("7.5", Never), ("7.00", ToNearest), false),
            (("7.45", ToNearest), ("7.4", ToNearest), true),
            (("7.45", ToNearest), ("7.44", ToNearest), false),
            (("0.79", ToNearest), ("0.78", MayCut), true),
            (("0.79", ToNearest), ("0.80", MayCut), false),
            (("15", Never), ("15.0", Never), true),
            (("1000000.0", Never), ("1000001", Never), false),
            (("2432902008176640000", Never), ("2432902008176640001", Never), false),
        ];
        for (wanted, printed, agrees) in table {
            let (a, b) = (rounded(wanted.0, wanted.1), rounded(printed.0, printed.1));
            assert_eq!(a.is_given_by(&b, 1e-6), agrees, "{wanted:?} {printed:?}");
        }
    }
}
