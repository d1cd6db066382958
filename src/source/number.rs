//! Recognises a number as people type it: `7`, `-7`, `7.5` or `7,5`.

/// A typed number, before it becomes a value.
pub(crate) enum SpeltNumber {
    /// An optional `-`, then digits.
    Integer(String),
    Real(f64),
}

/// The number that `text` holds, if it holds nothing else.
pub(crate) fn spelt_number(text: &str) -> Option<SpeltNumber> {
    let text = text.trim();
    let (sign, unsigned) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
    if is_digits(unsigned) {
        return Some(SpeltNumber::Integer(format!("{sign}{unsigned}")));
    }
    let with_point = match unsigned.split_once(',') {
        Some((whole, rest))
            if is_digits(whole) && rest.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            format!("{sign}{whole}.{rest}")
        }
        // Rust would also take `inf` and `nan`.
        None if unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            format!("{sign}{unsigned}")
        }
        _ => return None,
    };
    with_point.parse().ok().filter(|x: &f64| x.is_finite()).map(SpeltNumber::Real)
}

pub(crate) fn spells_number(text: &str) -> bool {
    spelt_number(text).is_some()
}
