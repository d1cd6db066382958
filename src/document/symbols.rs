//! The characters that fonts and typesetters put in place of those that were typed.

use unicode_normalization::UnicodeNormalization;

use super::UNKNOWN;

/// Where Windows puts the characters of fonts such as Symbol and Wingdings.
const SYMBOL_FONTS: u32 = 0xF000;

/// Whether this font draws symbols at the codes of letters.
pub(super) fn is_symbol_font(name: &str) -> bool {
    let name = name.trim_matches('\'').to_lowercase();
    name == "symbol" || name.starts_with("wingdings")
}

/// The character that has this code in such a font.
pub(super) fn in_symbol_font(code: u32) -> char {
    let code = if (0xA0..=0xFF).contains(&code) { SYMBOL_FONTS + code } else { code };
    char::from_u32(code).unwrap_or(UNKNOWN)
}

/// A line with each character in the form that a keyboard or the language has.
pub(super) fn plain(line: &str) -> String {
    let mut text = String::new();
    for c in line.trim_end().chars() {
        match c {
            '\u{f0ac}' | '\u{f0df}' | '\u{f0e7}' | '⬅' | '🡐' | '🡠' | '🡨' | '🠔' => {
                text.push('←')
            }
            '\u{f0a3}' | '⩽' => text.push('≤'),
            '\u{f0b3}' | '⩾' => text.push('≥'),
            '\u{f0b9}' => text.push('≠'),
            '\u{f0b4}' => text.push('×'),
            '\u{f0b8}' => text.push('÷'),
            '\u{f0b7}' | '\u{f0a7}' => text.push('•'),
            '\u{f020}'..='\u{f03f}' | '\u{f05b}' | '\u{f05d}' => text.push(char::from(c as u8)),
            // Ligatures, and the italic letters of formulas.
            'ﬀ'..='ﬆ' | 'ℎ' | '\u{1d400}'..='\u{1d7ff}' => {
                text.extend([c].into_iter().nfkc())
            }
            '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\n' | '\r' => text.push(' '),
            '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            '\u{e000}'..='\u{f8ff}' => text.push(UNKNOWN),
            _ if c.is_control() && c != '\t' => text.push(UNKNOWN),
            _ => text.push(c),
        }
    }
    text.nfc().collect()
}

/// The combining form of an accent that TeX draws apart from its letter.
pub(super) fn combining(accent: &str) -> Option<char> {
    Some(match accent {
        "´" => '\u{301}',
        "`" => '\u{300}',
        "ˆ" | "^" => '\u{302}',
        "˜" | "~" => '\u{303}',
        "¨" => '\u{308}',
        "¸" => '\u{327}',
        _ => return None,
    })
}
