//! The ways in which two spellings count as the same.

use std::borrow::Cow;
use std::sync::LazyLock;

use unicode_normalization::char::{decompose_canonical, decompose_compatible, is_combining_mark};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// `text` with each letter and its accents as one character.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// What identifies a name: case is dropped and accents are kept.
pub(crate) fn name_key(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut plain = String::new();
    for c in word.chars() {
        match c {
            // Only ligatures are taken apart: the compatibility form of `nº` would be `no`.
            'ﬀ'..='ﬆ' => decompose_compatible(c, |part| plain.push(part)),
            '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {}
            _ => plain.push(c),
        }
    }
    plain.to_lowercase().nfc().collect()
}

/// `text` without case or accents.
pub(crate) fn fold(text: &str) -> String {
    name_key(text).chars().filter_map(fold_char).collect()
}

/// The lower-case letter under `c`'s accents; nothing if `c` is itself an accent.
#[inline]
pub(crate) fn fold_char(c: char) -> Option<char> {
    // Checking folds all that a program prints, and Portuguese needs nothing past Latin-1.
    static LATIN_1: LazyLock<[Option<char>; 256]> =
        LazyLock::new(|| std::array::from_fn(|code| fold_any(char::from(code as u8))));
    match u8::try_from(c) {
        Ok(..0x80) => Some(c.to_ascii_lowercase()),
        Ok(code) => LATIN_1[usize::from(code)],
        Err(_) => fold_any(c),
    }
}

fn fold_any(c: char) -> Option<char> {
    if !c.is_alphabetic() {
        // `≠` decomposes into `=` and a stroke, and must not fold to it.
        return if is_combining_mark(c) { None } else { Some(c) };
    }
    let (mut base, mut rest_is_accents) = (None, true);
    decompose_canonical(c, |part| match base {
        None => base = Some(part),
        Some(_) => rest_is_accents &= is_combining_mark(part),
    });
    let letter = match base {
        Some(base) if rest_is_accents => base,
        _ => c,
    };
    letter.to_lowercase().next()
}
