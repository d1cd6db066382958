//! PDF, which has no lines: only glyphs at positions.
//!
//! `glyphs` has hayro place a page's glyphs, within what `allowance` lets it unpack. `rows` makes
//! lines of them in reading order, and `layout` tells what their positions mean.

mod allowance;
mod glyphs;
mod layout;
mod rows;

use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};

use super::{Line, Unreadable};
use crate::limits::DOCUMENT_PAGES;

/// How far from the end of a file its last mark may be.
const TRAILER_BYTES: usize = 2_048;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Line>, Unreadable> {
    // A file that was cut short often opens, with less text.
    let tail = &bytes[bytes.len().saturating_sub(TRAILER_BYTES)..];
    if !tail.windows(5).any(|mark| mark == b"%%EOF") {
        return Err(Unreadable::Corrupt);
    }
    allowance::check_whole_file(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unreadable::Password,
        LoadPdfError::Invalid => Unreadable::Corrupt,
    })?;
    if pdf.pages().len() > DOCUMENT_PAGES {
        return Err(Unreadable::TooManyPages);
    }
    if declared_pages(&pdf) != Some(pdf.pages().len()) {
        return Err(Unreadable::Corrupt);
    }
    let mut reader = glyphs::Reader::new(&pdf);
    let mut pages = Vec::new();
    for page in pdf.pages().iter() {
        let (width, height) = page.render_dimensions();
        let rows = rows::of(reader.page(page)?);
        pages.push(layout::Page { width: width.into(), height: height.into(), rows });
    }
    Ok(layout::lines(&pages))
}

fn declared_pages(pdf: &Pdf) -> Option<usize> {
    let root: Dict = pdf.xref().get(pdf.xref().root_id())?;
    root.get::<Dict>("Pages")?.get("Count")
}
