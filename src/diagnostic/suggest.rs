//! Guesses which word was meant.

use crate::source::fold;

/// How many edits apart two words are, ignoring case and accents, if few enough to be a typo.
fn typo_distance(written: &str, meant: &str) -> Option<usize> {
    let length = written.chars().count().max(meant.chars().count());
    let allowed = match length {
        0..=1 | 60.. => 0,
        2..=5 => 1,
        _ => 2,
    };
    if length > 200 || written.len().abs_diff(meant.len()) > 6 {
        return None;
    }
    let distance = strsim::osa_distance(&fold(written), &fold(meant));
    if distance <= allowed { Some(distance) } else { None }
}

/// Whether one could be a typo of the other.
pub(crate) fn resembles(written: &str, meant: &str) -> bool {
    typo_distance(written, meant).is_some()
}

/// The candidate that `written` is most likely a typo of; the first, among equals.
pub(crate) fn closest<'c>(
    written: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Option<&'c str> {
    let scored =
        candidates.into_iter().filter_map(|meant| Some((typo_distance(written, meant)?, meant)));
    scored.min_by_key(|&(distance, _)| distance).map(|(_, meant)| meant)
}
