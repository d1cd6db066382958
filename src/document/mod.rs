//! A handed-in file as lines of text, each with its origin.
//!
//! The readers know their format and nothing of programs. What only the page can tell, such as that
//! a line may be the rest of the one above, is recorded in the [`Line`] for others to weigh.
//!
//! A file is read whole or not at all: a part of a damaged one could pass for a wrong answer.

mod docx;
mod flow;
mod numbering;
mod odt;
mod pdf;
mod rtf;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod samples;
mod symbols;
#[cfg(test)]
mod tests;
mod xml;

use std::fmt;
use std::panic::catch_unwind;

use crate::limits::{
    DOCUMENT_BYTES, DOCUMENT_MARKUP_BYTES, DOCUMENT_PAGES, DOCUMENT_UNPACKED_BYTES, MIB,
    SOURCE_BYTES,
};
use crate::source::{BinaryKind, binary_kind, decode, unix_lines};

/// Stands in a line for a picture, a drawing or a formula.
pub(crate) const PICTURE: char = '\u{fffc}';
/// Stands for a character that its font doesn't identify.
pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// A file's text, in reading order.
#[derive(Debug)]
pub(crate) struct Document {
    pub format: Format,
    pub lines: Vec<Line>,
}

/// What a document's lines went through before they reached us.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// Nothing: they are as the student typed them.
    Plain,
    /// A word processor's automatic corrections.
    WordProcessor,
    /// Those, and then being laid out on pages.
    Pdf,
}

/// A line of a text file or a PDF, or a word processor's paragraph.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Line {
    pub text: String,
    /// From 1. A word processor's file has only the page breaks that it recorded.
    pub page: Option<usize>,
    pub wrap: Wrap,
    pub place: Place,
}

/// Whether a line may be the rest of the one above, which had no room for its first word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wrap {
    #[default]
    No,
    /// If the two are in something narrower than the page, such as a table's cell.
    Possible,
    /// The one above reaches the page's margin.
    Likely,
}

/// Where a line stands on its page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    #[default]
    Body,
    /// Among the first or the last.
    Edge,
    /// There, and apart from the rest, as a header or a footer is.
    Margin,
    /// There, and on another page too, with at most its numbers changed.
    Repeated,
}

/// Why a file gives no text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unreadable {
    /// A kind of file that holds no text, or that we don't read.
    Kind(BinaryKind),
    OldWord,
    Corrupt,
    Password,
    OnlyPictures,
    Empty,
    /// The file, with its limit in bytes.
    TooLarge(usize),
    TooLargeUnpacked,
    TooMuchText,
    TooManyPages,
}

/// Whether a file that starts so is of a kind that [`read`] takes, other than plain text.
pub(crate) fn may_be_document(start: &[u8]) -> bool {
    use BinaryKind::{LibreOffice, Pdf, Rtf, Word, Zip};
    matches!(binary_kind(start), Some(Pdf | Word | LibreOffice | Rtf | Zip))
}

/// The kind of file is told by its contents, as students' extensions can't be trusted.
pub(crate) fn read(bytes: &[u8]) -> Result<Document, Unreadable> {
    let document = match binary_kind(bytes) {
        None if bytes.len() > SOURCE_BYTES => return Err(Unreadable::TooLarge(SOURCE_BYTES)),
        None => Document::plain(&decode(bytes).0),
        Some(kind) if !may_be_document(bytes) => return Err(Unreadable::Kind(kind)),
        Some(_) if bytes.len() > DOCUMENT_BYTES => {
            return Err(Unreadable::TooLarge(DOCUMENT_BYTES));
        }
        Some(kind) => {
            catch_unwind(|| read_formatted(kind, bytes)).unwrap_or(Err(Unreadable::Corrupt))?
        }
    };
    let characters = || document.lines.iter().flat_map(|line| line.text.chars());
    if characters().any(|c| !c.is_whitespace() && c != PICTURE && c != UNKNOWN) {
        Ok(document)
    } else if characters().any(|c| !c.is_whitespace()) {
        Err(Unreadable::OnlyPictures)
    } else {
        Err(Unreadable::Empty)
    }
}

fn read_formatted(kind: BinaryKind, bytes: &[u8]) -> Result<Document, Unreadable> {
    let (format, mut lines) = match kind {
        BinaryKind::Pdf => (Format::Pdf, pdf::read(bytes)?),
        BinaryKind::Rtf => (Format::WordProcessor, rtf::read(bytes)?),
        _ if !bytes.starts_with(b"PK") => return Err(Unreadable::OldWord),
        _ => {
            let mut package = xml::Package::open(bytes)?;
            let lines = match docx::body_part(&package) {
                Some(part) => docx::read(&mut package, &part)?,
                None if package.has(odt::BODY) => odt::read(&mut package)?,
                None if kind == BinaryKind::Zip => {
                    return Err(Unreadable::Kind(BinaryKind::Archive));
                }
                None => return Err(Unreadable::Corrupt),
            };
            (Format::WordProcessor, lines)
        }
    };
    for line in &mut lines {
        line.text = symbols::plain(&line.text);
    }
    Ok(Document { format, lines })
}

impl Document {
    pub fn plain(text: &str) -> Self {
        let line = |text: &str| Line { text: text.to_owned(), ..Line::default() };
        Self { format: Format::Plain, lines: unix_lines(text).split('\n').map(line).collect() }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(BinaryKind::Other | BinaryKind::Archive) => {
                f.write_str("o arquivo não é um texto, nem um PDF, DOCX, ODT ou RTF")
            }
            Self::Kind(kind) => write!(f, "o arquivo é {kind}, e não um programa em texto"),
            Self::OldWord => f.write_str(
                "o arquivo está no formato antigo do Word (.doc) ou tem senha, e o peteqs não o lê",
            ),
            Self::Corrupt => f.write_str("o documento está corrompido ou incompleto"),
            Self::Password => f.write_str("o documento tem senha"),
            Self::OnlyPictures => {
                f.write_str("o documento só tem imagens, sem nenhum texto que se possa ler")
            }
            Self::Empty => f.write_str("o arquivo está vazio"),
            Self::TooLarge(limit) => write!(f, "o arquivo passa de {} MiB", limit / MIB),
            Self::TooLargeUnpacked => write!(
                f,
                "o documento passa do limite de {} MiB descompactados",
                DOCUMENT_UNPACKED_BYTES / MIB
            ),
            Self::TooMuchText => write!(
                f,
                "o documento passa do limite de {} MiB de texto, ou de {} MiB com a formatação",
                SOURCE_BYTES / MIB,
                DOCUMENT_MARKUP_BYTES / MIB
            ),
            Self::TooManyPages => write!(f, "o documento passa de {DOCUMENT_PAGES} páginas"),
        }
    }
}
