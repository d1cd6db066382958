//! UTF-8 that was read in a code page and saved again, as PowerShell 5's `>` does: `in├¡cio`.
//!
//! The file may have been edited since, so each garbled character is mended on its own.

use super::code_page::{CodePage, is_portuguese_letter};

/// Garbled, none of these can be anything else. `ó` and `ô` could be a drawing's `├│` and `├┤`.
const UNMISTAKABLE: &str = "áâãçéêíõú←";

/// The text as it was written. Nothing unless it is plainly garbled.
pub(super) fn mended(text: &str) -> Option<String> {
    if text.is_ascii() {
        return None;
    }
    let readings = [CodePage::Cp850, CodePage::Cp437, CodePage::Windows1252].map(|page| {
        // Every accented letter starts with this byte.
        let is_suspect =
            [&[0xC3], "←".as_bytes()].iter().any(|bytes| text.contains(&page.decode(bytes)));
        if is_suspect { mended_from(page, text) } else { None }
    });
    // The two of the terminal agree on some letters. The right one mends more.
    readings.into_iter().flatten().min_by_key(|reading| reading.chars().count())
}

fn mended_from(page: CodePage, text: &str) -> Option<String> {
    let (mut mended, mut rest, mut is_garbled) = (String::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let Some((original, after)) = original_at(page, rest) else {
            mended.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let is_in_word = mended.ends_with(is_letter)
            && (after.starts_with(is_letter) || mended.ends_with(char::is_lowercase));
        is_garbled |=
            UNMISTAKABLE.contains(original) || (is_in_word && is_portuguese_letter(original));
        // It was the first file's byte order mark.
        if original != '\u{feff}' {
            mended.push(original);
        }
        rest = after;
    }
    if is_garbled { Some(mended) } else { None }
}

/// The character whose bytes `text` starts with, if it is one that our users write, and what follows.
fn original_at(page: CodePage, text: &str) -> Option<(char, &str)> {
    let mut rest = text.chars();
    let mut bytes = [page.byte_of(rest.next()?)?, 0, 0, 0];
    let length = match bytes[0] {
        0xC2 | 0xC3 | 0xCC => 2,
        0xE2 | 0xEF => 3,
        0xF0 => 4,
        _ => return None,
    };
    for byte in &mut bytes[1..length] {
        *byte = page.byte_of(rest.next()?)?;
    }
    Some((str::from_utf8(&bytes[..length]).ok()?.chars().next()?, rest.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_code_page_garbled_is_mended_beside_what_was_typed_later() {
        for text in ["início", "x ← 1", "SENÃO", "avó", "imprima 'ação – “┌─┐” 🎲'"]
        {
            for page in [CodePage::Cp850, CodePage::Cp437, CodePage::Windows1252] {
                let edited = format!("{} // já é", page.decode(text.as_bytes()));
                assert_eq!(mended(&edited), Some(format!("{text} // já é")), "{page:?}");
            }
        }
    }

    #[test]
    fn drawings_and_capitals_are_not_garbled() {
        for text in ["'┌┬┐' '├┤' '├│' '─┤'", "“MAÇÃ” e “IRMÃ”", "NÃO\u{a0}É IRMÃ\u{a0}", "Ôba"]
        {
            assert_eq!(mended(text), None, "{text}");
        }
    }
}
