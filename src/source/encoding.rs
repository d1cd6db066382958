//! The encodings in which students save their files, told apart without being declared.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use oem_cp::code_table::DECODING_TABLE_CP850;

/// How many bytes are looked at to tell UTF-16 that has no byte order mark.
const SNIFFED_BYTES: usize = 4_096;

/// How a file was saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8(Bom),
    Utf16Le(Bom),
    Utf16Be(Bom),
    Windows1252,
}

/// Whether a file starts with a byte order mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bom {
    Present,
    Absent,
}

/// Decodes as UTF-16 if it looks so, else as UTF-8 if that is marked or valid, else as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding) {
    let encoding = match bytes {
        [0xEF, 0xBB, 0xBF, ..] => Encoding::Utf8(Bom::Present),
        _ if let Some(utf16) = utf16_of(bytes) => utf16,
        _ if str::from_utf8(bytes).is_ok() => Encoding::Utf8(Bom::Absent),
        _ => Encoding::Windows1252,
    };
    let codec = match encoding {
        Encoding::Utf8(_) => UTF_8,
        Encoding::Utf16Le(_) => UTF_16LE,
        Encoding::Utf16Be(_) => UTF_16BE,
        Encoding::Windows1252 => WINDOWS_1252,
    };
    (codec.decode_with_bom_removal(bytes).0.into_owned(), encoding)
}

/// For file names and spreadsheets, which Windows may also write in its old code page, CP850.
pub(crate) fn decode_maybe_cp850(bytes: &[u8]) -> String {
    if let Ok(name) = str::from_utf8(bytes) {
        return name.to_owned();
    }
    let readings = [
        oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP850),
        WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    ];
    // `José` in one is `JosÚ` in the other, and `Cícero` is `CÝcero`.
    let likeness = |name: &String| {
        let is_likely = |&(before, c): &(char, char)| {
            let is_in_word = before.is_alphabetic() && "âãçêíóôõúü".contains(c);
            is_in_word
                || "áàéªº“”".contains(c)
                || ("ÁÀÂÃÇÉÊÍÓÔÕÚ".contains(c) && !before.is_lowercase())
        };
        [' '].into_iter().chain(name.chars()).zip(name.chars()).filter(is_likely).count()
    };
    readings.into_iter().max_by_key(likeness).unwrap_or_default()
}

/// The kind of UTF-16 that a file is in, if any. Its start is enough to tell.
pub(crate) fn utf16_of(bytes: &[u8]) -> Option<Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] => Some(Encoding::Utf16Le(Bom::Present)),
        [0xFE, 0xFF, ..] => Some(Encoding::Utf16Be(Bom::Present)),
        _ if is_latin_text(bytes, u16::from_le_bytes) => Some(Encoding::Utf16Le(Bom::Absent)),
        _ if is_latin_text(bytes, u16::from_be_bytes) => Some(Encoding::Utf16Be(Bom::Absent)),
        _ => None,
    }
}

/// Whether pairs of bytes, read so, are mostly Latin-1 and hold no control character that a text wouldn't.
fn is_latin_text(bytes: &[u8], read_pair: fn([u8; 2]) -> u16) -> bool {
    let (pairs, _) = bytes[..bytes.len().min(SNIFFED_BYTES)].as_chunks();
    let mut latin = 0;
    for &pair in pairs {
        match read_pair(pair) {
            0x09..=0x0D | 0x20..=0xFF => latin += 1,
            0x00..0x20 => return false,
            _ => {}
        }
    }
    2 * latin > pairs.len()
}

impl Encoding {
    /// The bytes of `text`, unless this encoding lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let marked =
            |bom| if bom == Bom::Present { format!("\u{feff}{text}") } else { text.into() };
        Some(match self {
            Self::Utf8(bom) => marked(bom).into_bytes(),
            Self::Utf16Le(bom) => marked(bom).encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be(bom) => marked(bom).encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Windows1252 => match WINDOWS_1252.encode(text) {
                (bytes, _, false) => bytes.into_owned(),
                (_, _, true) => return None,
            },
        })
    }
}
