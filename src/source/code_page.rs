//! Windows' encodings of one byte per character, and which of them a text is likelier to be in.

use std::sync::LazyLock;

use encoding_rs::WINDOWS_1252;
use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850};

const SMALL_LETTERS: &str = "áàâãçéêíóôõúü";
const CAPITALS: &str = "ÁÀÂÃÇÉÊÍÓÔÕÚÜ";
/// Words whose bytes in CP850 spell something just as possible in Windows-1252.
const TIE_BREAKERS: [&str; 6] = ["JOÃO", "Últim", "Únic", "Útil", "Úrsula", "Ótim"];

/// What the bytes above ASCII mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CodePage {
    /// What Notepad and Excel call ANSI.
    Windows1252,
    /// The terminal's, on a Brazilian Windows.
    Cp850,
    /// The terminal's, on an American one.
    Cp437,
}

impl CodePage {
    /// The one in which `bytes` look most like Portuguese. `José` in one is `JosÚ` in the other.
    pub(super) fn likeliest(bytes: &[u8]) -> Self {
        if likeness(&Self::Cp850.decode(bytes)) > likeness(&Self::Windows1252.decode(bytes)) {
            Self::Cp850
        } else {
            Self::Windows1252
        }
    }

    fn upper_half(self) -> &'static [char] {
        static ANSI: LazyLock<Vec<char>> = LazyLock::new(|| {
            let bytes = Vec::from_iter(0x80..=0xFF);
            WINDOWS_1252.decode_without_bom_handling(&bytes).0.chars().collect()
        });
        match self {
            Self::Windows1252 => &ANSI,
            Self::Cp850 => &DECODING_TABLE_CP850,
            Self::Cp437 => &DECODING_TABLE_CP437,
        }
    }

    pub(super) fn decode(self, bytes: &[u8]) -> String {
        let upper_half = self.upper_half();
        let character = |&byte: &u8| match byte.checked_sub(0x80) {
            Some(index) => upper_half[usize::from(index)],
            None => char::from(byte),
        };
        bytes.iter().map(character).collect()
    }

    pub(super) fn byte_of(self, c: char) -> Option<u8> {
        if c.is_ascii() {
            return Some(c as u8);
        }
        let index = self.upper_half().iter().position(|&own| own == c)?;
        Some(0x80 + index as u8)
    }
}

pub(super) fn is_portuguese_letter(c: char) -> bool {
    SMALL_LETTERS.contains(c) || CAPITALS.contains(c)
}

/// Higher for a text whose accents and signs stand where Portuguese puts them.
fn likeness(text: &str) -> usize {
    let mut score = TIE_BREAKERS.iter().map(|word| text.matches(word).count()).sum();
    for (at, c) in text.char_indices().filter(|(_, c)| !c.is_ascii()) {
        let mut earlier = text[..at].chars().rev();
        let before = [earlier.next(), earlier.next()].map(|c| c.unwrap_or(' '));
        let after = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        score += if is_portuguese_letter(c) {
            letter_score(before, c, after)
        } else {
            sign_score(before[0], c, after)
        };
    }
    score
}

/// `before` is nearest first.
fn letter_score(before: [char; 2], letter: char, after: char) -> usize {
    let [previous, further] = before;
    if (letter.is_uppercase() && previous.is_lowercase())
        || [previous, after].contains(&letter)
        || previous.is_ascii_digit()
        || after.is_ascii_digit()
    {
        return 0;
    }
    if !previous.is_alphabetic() && !after.is_alphabetic() {
        return 2;
    }
    let is_in_place = match letter {
        'à' | 'À' if previous.is_alphabetic() => return 0,
        'à' | 'À' => "sqSQ".contains(after),
        'ç' | 'Ç' => {
            let follows_syllable = "aeiouAEIOU".contains(previous)
                || ("lnrpLNRP".contains(previous) && further.is_alphabetic());
            follows_syllable && after.is_alphabetic()
        }
        'ã' | 'Ã' | 'õ' | 'Õ' | 'ü' | 'Ü' => previous.is_alphabetic(),
        // `“oi”` starts with `ô` in CP850.
        'ô' if !previous.is_alphabetic() => "nm".contains(after),
        _ => true,
    };
    if is_in_place { 4 } else { 1 }
}

fn sign_score(before: char, sign: char, after: char) -> usize {
    let is_drawing = |c: char| ('─'..='▓').contains(&c);
    match sign {
        'º' | 'ª' | '°' if before.is_ascii_digit() || "nN".contains(before) => 4,
        '“' | '”' | '‘' | '’' | '–' | '—' | '€' => 2,
        '…' => 1,
        '²' | '³' if before.is_ascii_alphanumeric() => 4,
        _ if is_drawing(sign) && (is_drawing(before) || is_drawing(after)) => 4,
        '\u{a0}' if !before.is_alphabetic() || after.is_ascii_digit() => 2,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: &str = "João|José|JOSÉ|JOÃO|NÃO|não|SÃO PAULO|MARÇO|AÇO|PREÇO|maçã|MAÇÃ|ímpar|é|É|\
        ônibus|último|Último|Água|água|Ângela|Índio|Érica|Ótimo|época|às 3|à vista|está|avô|avó|você|\
        Conceição|Cícero|Lúcia|Mônica|põe|opção|ã|ç|í|ú|õ|4 m²|1º|2ª|nº 5|30°|Fé|Luís|André Luís|Inês|órgão";

    #[test]
    fn a_word_alone_is_enough_to_tell() {
        let signs = ["“oi”", "espere…", "10€", "€ 5", "R$\u{a0}10", "a – b", "d’água"];
        for (page, words) in [
            (
                CodePage::Cp850,
                WORDS.split('|').chain(["╔════╗ ║ início ║ ╚════╝", "┌──┬──┐"]).collect::<Vec<_>>(),
            ),
            (CodePage::Windows1252, WORDS.split('|').chain(signs).collect()),
        ] {
            let reread = |word: &str| {
                let bytes: Vec<u8> = word.chars().map(|c| page.byte_of(c).unwrap()).collect();
                CodePage::likeliest(&bytes).decode(&bytes)
            };
            let misread = Vec::from_iter(words.into_iter().filter(|word| reread(word) != *word));
            assert_eq!(misread, [""; 0], "{page:?}");
        }
    }
}
