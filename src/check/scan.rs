//! Reading text as the comparison modes see it. Both sides go through the same functions.

use std::ops::Range;

use unicode_normalization::char::decompose_compatible;

use super::number::length_at_start;
use crate::source::fold_char;

/// White space, common punctuation and invisible characters, which only `exato` compares.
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
        _ => {
            if let Some(folded) = fold_char(c) {
                emit(folded);
            }
        }
    }
}

/// Appends the characters of `text` that `texto` compares.
pub(super) fn push_essence(text: &str, out: &mut String) {
    for c in text.chars().filter(|&c| !is_ignored(c)) {
        plainly(c, |plain| out.push(plain));
    }
}

/// What is left of `text` for comparing: `Média: 7` gives `media7`.
pub(crate) fn essence(text: &str) -> String {
    let mut out = String::new();
    push_essence(text, &mut out);
    out
}

/// Whether this last line before an input looks like a question. It `is_open` if the answer is
/// typed on the same line.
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
        let starts_clear = !line[..at].ends_with(is_letter);
        let start = at;
        if (starts_clear || cuts.binary_search(&at).is_ok())
            && let Some(word) = word_at(line, at, words, cuts)
        {
            at = word.end;
            found.push((Found::Word(word.index, !(starts_clear && word.ends_clear)), start..at));
        } else if c.is_ascii_digit() {
            at = line.len()
                - line[at..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').len();
            found.push((Found::Digits(sign_before(line, start)), start..at));
        } else {
            at += c.len_utf8();
        }
    }
    found
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c)
}

fn sign_before(line: &str, at: usize) -> Sign {
    let Some(before) = line[..at].strip_suffix(['-', '–', '−']) else { return Sign::Plus };
    let stands_apart =
        before.chars().next_back().is_none_or(|c| c == '(' || (is_ignored(c) && c != ']'));
    if stands_apart { Sign::Minus } else { Sign::Unclear(before.len()) }
}

/// A listed word, as found in a line.
struct WordMatch {
    /// Among the listed words.
    index: usize,
    end: usize,
    /// No letter follows it.
    ends_clear: bool,
}

/// The longest listed word that starts at `start`.
fn word_at(line: &str, start: usize, words: &[String], cuts: &[usize]) -> Option<WordMatch> {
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
        if may_count && let Some(index) = words.iter().position(|word| *word == read) {
            longest = Some(WordMatch { index, end, ends_clear });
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
