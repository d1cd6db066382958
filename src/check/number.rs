//! When a printed number agrees with an expected one.

/// Digits with at most one point among them, and no sign.
#[derive(Debug, Clone, Copy)]
struct Decimal<'d> {
    whole: &'d str,
    fraction: &'d str,
}

impl<'d> Decimal<'d> {
    fn of(digits: &'d str) -> Self {
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        Self { whole: whole.trim_start_matches('0'), fraction }
    }

    fn significant_fraction(self) -> &'d str {
        self.fraction.trim_end_matches('0')
    }
}

/// By value, within the tolerance, or by all the decimals that `expected` shows if it shows two or more.
pub(super) fn agrees(expected: &str, printed: &str, tolerance: f64) -> bool {
    let (wanted, got) = (Decimal::of(expected), Decimal::of(printed));
    if wanted.whole == got.whole && wanted.significant_fraction() == got.significant_fraction() {
        return true;
    }
    // Whole numbers have no tolerance, however they are written: 1000001 is not 1000000.
    if wanted.significant_fraction().is_empty() && got.significant_fraction().is_empty() {
        return false;
    }
    let decimals = wanted.fraction.len();
    if decimals >= 2 && wanted.whole == got.whole && got.fraction.starts_with(wanted.fraction) {
        return true;
    }
    let (Ok(wanted_value), Ok(got_value)) = (expected.parse::<f64>(), printed.parse::<f64>())
    else {
        return false;
    };
    let difference = (wanted_value - got_value).abs();
    let half_unit = 0.5 * libm::pow(10.0, -(decimals as f64)) * (1.0 + 1e-9);
    difference.is_finite()
        && (difference <= tolerance * wanted_value || (decimals >= 2 && difference <= half_unit))
}

/// Whether more digits, from another `imprima`, could turn `printed` into `expected`.
pub(super) fn could_become(printed: &str, expected: &str) -> bool {
    if printed.contains('.') {
        Decimal::of(printed).whole == Decimal::of(expected).whole
            && printed.len() < expected.len() + 20
    } else {
        expected.starts_with(printed)
    }
}

/// The length of the number that `text` starts with.
pub(super) fn length_at_start(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        Some(fraction @ 1..) if whole > 0 => whole + 1 + fraction,
        _ => whole,
    }
}

/// `7.5`, for the digits `7` followed by `,5`.
pub(super) fn with_decimal_comma(digits: &str, rest: &str) -> Option<String> {
    let rest = rest.strip_prefix(',')?;
    let decimals = &rest[..length_at_start(rest)];
    // `1.250,50` has a point for its thousands.
    let is_whole = digits
        .split_once('.')
        .is_none_or(|(thousands, units)| thousands.len() <= 3 && units.len() == 3);
    if !is_whole || decimals.is_empty() || decimals.contains('.') {
        return None;
    }
    Some(format!("{}.{decimals}", digits.replace('.', "")))
}

#[cfg(test)]
mod tests {
    use super::agrees;

    #[test]
    fn numbers_agree_by_value_or_by_the_decimals_shown() {
        let same = [
            ("15", "15.0"),
            ("007", "7"),
            ("3.33", "3.333333333"),
            ("6.67", "6.666666667"),
            ("6.66", "6.666666667"),
            ("2", "1.9999999"),
        ];
        let different = [
            ("164", "4"),
            ("1000000", "1000001"),
            ("1000000.0", "1000001"),
            ("3.3", "3.333"),
            ("3.333333", "3.33"),
            ("6.65", "6.666"),
        ];
        assert!(same.iter().all(|(expected, printed)| agrees(expected, printed, 1e-6)));
        assert!(!different.iter().any(|(expected, printed)| agrees(expected, printed, 1e-6)));
    }
}
