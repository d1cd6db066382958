//! Reals in decimal: how they print and how they round.

use std::fmt::Write;

/// Appends `x` as C's `%.10g` would, or as `%.10f` where that needs an exponent; always with a point.
pub(super) fn push_real(out: &mut String, x: f64) {
    let start = out.len();
    // Writing to a `String` can't fail.
    write!(out, "{x:.9e}").ok();
    let exponent: i32 =
        out[start..].rsplit('e').next().and_then(|digits| digits.parse().ok()).unwrap_or(0);
    out.truncate(start);
    let decimals = if (-4..10).contains(&exponent) { (9 - exponent) as usize } else { 10 };
    write!(out, "{x:.decimals$}").ok();
    if decimals == 0 {
        out.push('.');
    }
    out.truncate(out.trim_end_matches('0').len());
    if out.ends_with('.') {
        out.push('0');
    }
}

/// A number such as `-2.675` with exactly `decimals` decimals, halves going away from zero.
///
/// This works on the digits that people see: in binary, 2.675 is a little less and would round down.
pub(super) fn round(number: &str, decimals: usize) -> String {
    let magnitude = number.trim_start_matches('-');
    let (whole, fraction) = magnitude.split_once('.').unwrap_or((magnitude, ""));
    let kept = fraction.bytes().chain(std::iter::repeat(b'0')).take(decimals);
    let mut digits: Vec<u8> = std::iter::once(b'0').chain(whole.bytes()).chain(kept).collect();
    if fraction.as_bytes().get(decimals).is_some_and(|&next| next >= b'5') {
        for digit in digits.iter_mut().rev() {
            *digit = if *digit == b'9' { b'0' } else { *digit + 1 };
            if *digit != b'0' {
                break;
            }
        }
    }
    let is_negative = number.starts_with('-') && digits.iter().any(|&digit| digit != b'0');
    let mut rounded: String =
        digits[usize::from(digits[0] == b'0')..].iter().copied().map(char::from).collect();
    if decimals > 0 {
        rounded.insert(rounded.len() - decimals, '.');
    }
    if is_negative { format!("-{rounded}") } else { rounded }
}
