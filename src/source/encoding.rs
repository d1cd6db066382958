//! The encodings in which students save their files, told apart without being declared.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file was saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// Decodes by the byte order mark, else as UTF-8 if that is valid, else as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding) {
    let (codec, encoding) = match bytes {
        [0xEF, 0xBB, 0xBF, ..] => (UTF_8, Encoding::Utf8WithBom),
        [0xFF, 0xFE, ..] => (UTF_16LE, Encoding::Utf16Le),
        [0xFE, 0xFF, ..] => (UTF_16BE, Encoding::Utf16Be),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, Encoding::Utf8),
        _ => (WINDOWS_1252, Encoding::Windows1252),
    };
    (codec.decode_with_bom_removal(bytes).0.into_owned(), encoding)
}

impl Encoding {
    /// The bytes of `text`, unless this encoding lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => Some(text.as_bytes().to_vec()),
            Self::Utf8WithBom => Some(format!("\u{feff}{text}").into_bytes()),
            Self::Utf16Le => Some(utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Some(utf16().flat_map(u16::to_be_bytes).collect()),
            Self::Windows1252 => {
                let (bytes, _, lossy) = WINDOWS_1252.encode(text);
                if lossy { None } else { Some(bytes.into_owned()) }
            }
        }
    }
}
