//! The encodings in which students save their files, told apart without being declared.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::code_page::CodePage;
use super::mended;

/// How many bytes are looked at to tell UTF-16 that has no byte order mark.
const SNIFFED_BYTES: usize = 4_096;

/// How a file was saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8(Bom),
    Utf16Le(Bom),
    Utf16Be(Bom),
    Legacy(CodePage),
    /// In any of those, after its accents were garbled. It is written back as UTF-8.
    Garbled,
}

/// Whether a file starts with a byte order mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bom {
    Present,
    Absent,
}

/// Decodes as UTF-16 if it looks so, else as UTF-8 if that is marked or valid, else in a code page.
pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding) {
    let encoding = match bytes {
        [0xEF, 0xBB, 0xBF, ..] => Encoding::Utf8(Bom::Present),
        _ if let Some(utf16) = utf16_of(bytes) => utf16,
        _ if str::from_utf8(bytes).is_ok() => Encoding::Utf8(Bom::Absent),
        _ => Encoding::Legacy(CodePage::likeliest(bytes)),
    };
    let text = match encoding {
        Encoding::Utf8(_) | Encoding::Garbled => UTF_8.decode_with_bom_removal(bytes).0,
        Encoding::Utf16Le(_) => UTF_16LE.decode_with_bom_removal(bytes).0,
        Encoding::Utf16Be(_) => UTF_16BE.decode_with_bom_removal(bytes).0,
        Encoding::Legacy(page) => page.decode(bytes).into(),
    };
    match mended(&text) {
        Some(original) => (original, Encoding::Garbled),
        None => (text.into_owned(), encoding),
    }
}

/// A file's name, which in a zip made on Windows is in a code page.
pub(crate) fn decode_name(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(name) => name.to_owned(),
        Err(_) => CodePage::likeliest(bytes).decode(bytes),
    }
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
            Self::Legacy(page) => text.chars().map(|c| page.byte_of(c)).collect::<Option<_>>()?,
            Self::Garbled => text.into(),
        })
    }

    /// Whether `text` holds all that there was in the `bytes` that it was decoded from.
    pub fn is_lossless(self, text: &str, bytes: &[u8]) -> bool {
        match self {
            Self::Garbled => !text.contains(char::REPLACEMENT_CHARACTER),
            _ => self.encode(text).is_some_and(|encoded| encoded == bytes),
        }
    }
}
