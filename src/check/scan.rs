//! Reading text as the comparison modes see it. Both sides go through the same functions.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::number::length_at_start;
use super::screen::Answered;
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
        '≥' => ['>', '='].into_iter().for_each(emit),
        '≤' => ['<', '='].into_iter().for_each(emit),
        '≠' => ['<', '>'].into_iter().for_each(emit),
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
    out.reserve(text.len());
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            out.push(c.to_ascii_lowercase());
        } else if !is_ignored(c) {
            plainly(c, |plain| out.push(plain));
        }
    }
}

/// What is left of `text` for comparing: `Média: 7` gives `media7`.
pub(crate) fn essence(text: &str) -> String {
    let mut out = String::new();
    push_essence(text, &mut out);
    out
}

/// Whether this last line before an input looks like a question.
pub(super) fn looks_like_prompt(line: &str, answered: Answered) -> bool {
    line.contains(|c: char| c.is_alphabetic() || c == '?')
        && (answered == Answered::OnSameLine || line.trim_end().ends_with(['?', ':']))
}

/// Whether it has a word. Figures may be made of letters, but not of words.
pub(super) fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| {
        let mut letters = word.chars();
        letters.next().is_some_and(|first| letters.any(|other| other != first))
    };
    line.split(|c: char| !c.is_alphabetic()).any(|word| is_word(&word))
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_combining_mark(c)
}

/// Whether a minus comes before the number at this offset, and is not a dash as in `3-2`.
pub(super) fn has_minus(line: &str, at: usize) -> bool {
    let Some(before) = line[..at].strip_suffix(['-', '–', '−']) else { return false };
    before.chars().next_back().is_none_or(|c| matches!(c, '(' | '$') || (is_ignored(c) && c != ']'))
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
