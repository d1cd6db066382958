//! UTF-8 that was read in a code page and saved again, as PowerShell 5's `>` does: `in├¡cio`.
//!
//! The file may have been edited since, so each garbled character is mended on its own.

use super::code_page::{CodePage, is_portuguese_letter};

/// How geometry's `Â = 30` starts when it is copied from a page.
const ANGLE_AND_SPACE: &str = "Â\u{a0}";

/// How surely a run of characters that could be one garbled character is one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// It is as likely a drawing's `├┤`, or the end of `“IRMÃ”`.
    None,
    /// Enough if the text has no accent that is whole. `├Área` could be `õrea`.
    Weak,
    /// The arrow, or a letter inside a word.
    Strong,
}

/// The text as it was written. Nothing unless it is plainly garbled.
pub(crate) fn mended(text: &str) -> Option<String> {
    if text.is_ascii() {
        return None;
    }
    let pages = [CodePage::Cp850, CodePage::Cp437, CodePage::Windows1252];
    // The two of the terminal agree on some letters. The right one mends more.
    let readings = pages.into_iter().filter_map(|page| mended_from(page, text));
    readings.min_by_key(|reading| reading.chars().count())
}

fn mended_from(page: CodePage, text: &str) -> Option<String> {
    let (mut mended, mut rest) = (String::new(), text);
    let (mut evidence, mut needed) = (Evidence::None, Evidence::Weak);
    while let Some(at) = rest.find(|c: char| !c.is_ascii()) {
        mended += &rest[..at];
        rest = &rest[at..];
        if let Some((original, after)) = original_at(page, rest) {
            let garbled = &rest[..rest.len() - after.len()];
            evidence = evidence.max(evidence_of(original, [&mended, garbled, after]));
            // It was the first file's byte order mark.
            if original != '\u{feff}' {
                mended.push(original);
            }
            rest = after;
        } else {
            let (whole, after) = rest.split_at(rest.ceil_char_boundary(1));
            mended += whole;
            (rest, needed) = (after, Evidence::Strong);
        }
    }
    if evidence >= needed { Some(mended + rest) } else { None }
}

fn evidence_of(original: char, [before, garbled, after]: [&str; 3]) -> Evidence {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let (follows_letter, precedes_letter) =
        (before.ends_with(is_letter), after.starts_with(is_letter));
    let ends_capitals = before.ends_with(char::is_uppercase) && !precedes_letter;
    if garbled.chars().all(|c| ('─'..='┼').contains(&c)) {
        if follows_letter || precedes_letter { Evidence::Weak } else { Evidence::None }
    } else if garbled == ANGLE_AND_SPACE
        || (garbled.starts_with('Ã') && ends_word_in_capitals(original, before, precedes_letter))
    {
        Evidence::None
    } else if original == '←'
        || (is_portuguese_letter(original) && follows_letter && !ends_capitals)
    {
        Evidence::Strong
    } else {
        Evidence::Weak
    }
}

/// Whether an `Ã` and a sign are likelier the end of `MANHÃ` or `LÃ` than a garbled `original`.
fn ends_word_in_capitals(original: char, before: &str, precedes_letter: bool) -> bool {
    let capitals = before.chars().rev().take(2).take_while(|c| c.is_uppercase()).count();
    match original {
        _ if capitals == 0 => false,
        // `à` only starts words.
        _ if original == 'à' || !is_portuguese_letter(original) => true,
        _ if original.is_lowercase() => capitals > 1,
        _ => !precedes_letter && original != 'É',
    }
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
    let original = str::from_utf8(&bytes[..length]).ok()?.chars().next()?;
    (!original.is_control()).then_some((original, rest.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGES: [CodePage; 3] = [CodePage::Cp850, CodePage::Cp437, CodePage::Windows1252];

    #[test]
    fn any_accent_or_sign_is_mended() {
        for text in "avó|Área: 4 m²|É PAR|AÇÃO|JOSÉ|Ótimo|às|1º|25°C|“oi”|┌─┐|🎲".split('|')
        {
            for page in PAGES {
                assert_eq!(
                    mended(&page.decode(text.as_bytes())).as_deref(),
                    Some(text),
                    "{page:?}"
                );
            }
        }
    }

    #[test]
    fn a_program_is_mended_beside_what_was_typed_later() {
        for text in ["início", "x ← 1", "SENÃO", "imprima 'ação – “┌─┐” 🎲 avó'"]
        {
            for page in PAGES {
                let edited = format!("{} // já é", page.decode(text.as_bytes()));
                assert_eq!(mended(&edited), Some(format!("{text} // já é")), "{page:?}");
            }
        }
    }

    #[test]
    fn drawings_and_capitals_are_not_garbled() {
        let texts = "'├┤' '├│'|┌┬┐ o├┤o|├Área─┤|├útil ou não|“MAÇÃ” e “IRMÃ”|IRMÃ…|NÃO\u{a0}É IRMÃ\u{a0}|Ôba";
        for text in texts.split('|') {
            assert_eq!(mended(text), None, "{text}");
        }
    }

    #[test]
    fn nothing_is_mended_into_a_control_character() {
        for page in PAGES {
            for byte in 0x80..=0x9F {
                let text = format!("{}B", page.decode(&[0xC2, byte]));
                assert_eq!(mended_from(page, &text), None, "{text}");
            }
        }
        for text in ["Â–B", "Â—reto", "Â…", "Â’", "Â•B"] {
            assert_eq!(mended(text), None, "{text}");
        }
    }

    #[test]
    fn a_word_that_ends_in_a_capital_tilde_may_have_any_sign_after_it() {
        for word in ["MANHÃ", "IRMÃ", "LÃ"] {
            for sign in "\u{a0}—–…°»".chars() {
                for text in [format!("{word}{sign}"), format!("{word}{sign}OU")] {
                    assert_eq!(mended(&text), None, "{text}");
                }
            }
        }
        for text in ["AMANHÃ´S", "Â\u{a0}= 30"] {
            assert_eq!(mended(text), None, "{text}");
        }
        for (garbled, text) in [("NÃ£o", "Não"), ("JÃ¡", "Já"), ("NÃƒO", "NÃO")] {
            assert_eq!(mended(garbled).as_deref(), Some(text));
        }
    }
}
