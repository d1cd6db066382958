//! Reading text as the comparison modes see it. Both sides go through the same functions.

use std::ops::Range;

use unicode_normalization::char::decompose_compatible;

use super::number::length_at_start;
use crate::source::fold_char;

#[inline]
pub(super) fn is_ignored(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '.' | ',' | ':' | ';' | '!' | '?' | '=' | '[' | ']' | '…' | '\u{ad}' | '\u{200b}'
                ..='\u{200d}' | '\u{2060}' | '\u{feff}'
        )
}

/// Passes on `c` without case or accent, and without what a word processor does to dashes, quotes and `fi`.
#[inline]
pub(super) fn plainly(c: char, mut emit: impl FnMut(char)) {
    match c {
        _ if c.is_ascii() => emit(c.to_ascii_lowercase()),
        '–' | '—' | '−' | '‐' | '‑' => emit('-'),
        '‘' | '’' => emit('\''),
        '“' | '”' => emit('"'),
        'ﬀ'..='ﬆ' => decompose_compatible(c, emit),
        _ => fold_char(c).into_iter().for_each(emit),
    }
}

/// Appends the characters of `text` that `texto` compares.
pub(super) fn push_essence(text: &str, out: &mut String) {
    text.chars().filter(|&c| !is_ignored(c)).for_each(|c| plainly(c, |c| out.push(c)));
}

pub(crate) fn essence(text: &str) -> String {
    let mut out = String::new();
    push_essence(text, &mut out);
    out
}

/// Whether this last line before an input looks like a question.
pub(super) fn looks_like_prompt(line: &str, is_open: bool) -> bool {
    line.contains(|c: char| c.is_alphabetic() || c == '?')
        && (is_open || line.trim_end().ends_with(['?', ':']))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
    /// A `-` that may be a dash, as in `3-2`, and its offset.
    Unclear(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    /// The range holds digits and points: one number, unless an `imprima` ends inside it.
    Digits(Sign),
    /// The index of a listed word, and whether it only stands alone because an `imprima` ends beside it.
    Word(usize, bool),
}

/// The numbers and listed words of one line. `words` are essences, and `cuts` the offsets where an `imprima` starts.
pub(super) fn values_in(
    line: &str,
    words: &[String],
    cuts: &[usize],
) -> Vec<(Found, Range<usize>)> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        let before = line[..at].chars().next_back();
        let is_clear = !before.is_some_and(is_letter);
        let word = (is_clear || cuts.binary_search(&at).is_ok())
            .then(|| word_at(line, at, words, cuts))
            .flatten();
        let (what, end) = match word {
            Some((word, end, ends_clear)) => {
                (Some(Found::Word(word, !(is_clear && ends_clear))), end)
            }
            None if c.is_ascii_digit() => {
                let length = line[at..]
                    .find(|c: char| !c.is_ascii_digit() && c != '.')
                    .unwrap_or(line.len() - at);
                (Some(Found::Digits(sign_before(line, at))), at + length)
            }
            None => (None, at + c.len_utf8()),
        };
        found.extend(what.map(|what| (what, at..end)));
        at = end;
    }
    found
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c)
}

fn sign_before(line: &str, at: usize) -> Sign {
    match line[..at].strip_suffix(['-', '–', '−']) {
        None => Sign::Plus,
        Some(before)
            if before
                .chars()
                .next_back()
                .is_none_or(|c| c == '(' || (is_ignored(c) && c != ']')) =>
        {
            Sign::Minus
        }
        Some(before) => Sign::Unclear(before.len()),
    }
}

/// The longest listed word that starts at `start`, where it ends, and whether no letter follows.
fn word_at(
    line: &str,
    start: usize,
    words: &[String],
    cuts: &[usize],
) -> Option<(usize, usize, bool)> {
    if words.is_empty() || line[start..].starts_with(is_ignored) {
        return None;
    }
    let starts_clear = !line[..start].ends_with(is_letter);
    let (mut read, mut longest) = (String::new(), None);
    for (offset, c) in line[start..].char_indices().filter(|(_, c)| !is_ignored(*c)) {
        plainly(c, |c| read.push(c));
        if !words.iter().any(|word| word.starts_with(&read)) {
            break;
        }
        let end = start + offset + c.len_utf8();
        let ends_clear = !line[end..].starts_with(|next: char| {
            is_letter(next) || (next.is_ascii_digit() && c.is_ascii_digit())
        });
        // A word that only a cut sets apart may be skipped, and must not take a number with it.
        let may_count = (starts_clear && ends_clear)
            || ((ends_clear || cuts.binary_search(&end).is_ok())
                && !read.contains(|c: char| c.is_ascii_digit()));
        if let Some(word) = words.iter().position(|word| *word == read).filter(|_| may_count) {
            longest = Some((word, end, ends_clear));
        }
    }
    longest
}

/// Each number in `text`, by its range.
pub(super) fn numbers_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c: char| c.is_ascii_digit())?;
        at = start + length_at_start(&text[start..]);
        Some(start..at)
    })
}
