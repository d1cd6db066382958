//! hayro unpacks and allocates whatever a file asks for, so each part is measured before it gets there.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Read;

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use hayro_interpret::hayro_syntax::Filter;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Object, Stream};

use crate::document::Unreadable;
use crate::limits::{DOCUMENT_MARKUP_BYTES, DOCUMENT_UNPACKED_BYTES};

const MOST_STREAMS: usize = 20_000;
/// A stream in a rare encoding can't be measured, so it must be too small to do harm.
const UNMEASURED_BYTES: usize = 256 * 1024;
/// The entries that lead from a font to its streams and widths.
const FONT_PARTS: &[&str] = &[
    "DescendantFonts",
    "FontDescriptor",
    "FontFile",
    "FontFile2",
    "FontFile3",
    "ToUnicode",
    "Encoding",
    "CIDToGIDMap",
];
/// What hayro keeps for each character that a font gives a width.
const BYTES_PER_WIDTH: usize = 16;
/// What it costs to start on a stream, however short.
const BYTES_PER_STREAM: usize = 256;

/// Opening a file unpacks its index, so this looks for streams in the bytes themselves.
pub(super) fn check_whole_file(bytes: &[u8]) -> Result<(), Unreadable> {
    let mut left = DOCUMENT_UNPACKED_BYTES;
    let starts = (0..bytes.len())
        .filter(|&at| bytes[at..].starts_with(b"stream") && !bytes[..at].ends_with(b"end"));
    for (count, start) in starts.enumerate() {
        if count == MOST_STREAMS {
            return Err(Unreadable::TooLargeUnpacked);
        }
        let data = &bytes[start + b"stream".len()..];
        let data = data.strip_prefix(b"\r").unwrap_or(data);
        let mut data = Cow::Borrowed(data.strip_prefix(b"\n").unwrap_or(data));
        // A stream may be packed several times over.
        while !data.is_empty() {
            let (mut unpacked, _) = unpack(ZlibDecoder::new(&*data), left);
            if unpacked.is_empty() {
                (unpacked, _) = unpack(DeflateDecoder::new(&*data), left);
            }
            left = left.checked_sub(unpacked.len()).ok_or(Unreadable::TooLargeUnpacked)?;
            data = Cow::Owned(unpacked);
        }
    }
    Ok(())
}

/// Up to one byte more than `limit`, and whether it ended well.
fn unpack(decoder: impl Read, limit: usize) -> (Vec<u8>, bool) {
    let mut unpacked = Vec::new();
    let is_sound = decoder.take(limit as u64 + 1).read_to_end(&mut unpacked).is_ok();
    (unpacked, is_sound)
}

/// What is left of a document's limits.
pub(super) struct Allowance {
    commands: usize,
    fonts: usize,
    /// Where each font that was measured is in memory.
    known_fonts: HashSet<*const u8>,
}

impl Allowance {
    pub fn new() -> Self {
        Self {
            commands: DOCUMENT_MARKUP_BYTES,
            fonts: DOCUMENT_UNPACKED_BYTES,
            known_fonts: HashSet::new(),
        }
    }

    /// A stream of drawing commands. It is paid for each time, as streams may call each other.
    pub fn commands(&mut self, stream: &Stream) -> Result<Vec<u8>, Unreadable> {
        let commands = decoded(stream, self.commands)?;
        let cost = commands.len().max(stream.raw_data().len()) + BYTES_PER_STREAM;
        self.commands = self.commands.checked_sub(cost).ok_or(Unreadable::TooMuchText)?;
        Ok(commands)
    }

    pub fn font(&mut self, font: &Dict) -> Result<(), Unreadable> {
        if !self.known_fonts.insert(font.data().as_ptr()) {
            return Ok(());
        }
        let ranges = ["W", "W2"].into_iter().filter_map(|key| font.get::<Array>(key));
        let widths = ranges.map(|ranges| widths_in(&ranges));
        let widths = widths.fold(font.get("FirstChar").unwrap_or(0), usize::saturating_add);
        self.spend_on_font(widths.saturating_mul(BYTES_PER_WIDTH))?;
        for key in FONT_PARTS.iter().filter(|key| font.contains_key(key)) {
            let part = match font.get::<Object>(key) {
                Some(Object::Array(fonts)) => fonts.iter::<Object>().next(),
                part => part,
            };
            match part.ok_or(Unreadable::Corrupt)? {
                Object::Stream(stream) => {
                    self.spend_on_font(decoded(&stream, self.fonts)?.len())?
                }
                // No sound font has so many parts that they could use up the stack.
                Object::Dict(part) if self.known_fonts.len() < 2_000 => self.font(&part)?,
                Object::Name(_) => {}
                _ => return Err(Unreadable::Corrupt),
            }
        }
        Ok(())
    }

    fn spend_on_font(&mut self, bytes: usize) -> Result<(), Unreadable> {
        self.fonts = self.fonts.checked_sub(bytes).ok_or(Unreadable::TooLargeUnpacked)?;
        Ok(())
    }
}

/// At least the characters in a list of `first [widths]` and `first last width`.
fn widths_in(ranges: &Array) -> usize {
    let (mut widths, mut previous) = (0_usize, None);
    for item in ranges.iter::<Object>() {
        let Object::Number(number) = item else {
            previous = None;
            continue;
        };
        let number = number.as_f64();
        widths = widths.saturating_add(previous.map_or(0, |first: f64| (number - first) as usize));
        previous = Some(number);
    }
    widths
}

/// Unlike hayro, this refuses a stream whose checksum is wrong. It may pass `limit`, but not by much.
fn decoded(stream: &Stream, limit: usize) -> Result<Vec<u8>, Unreadable> {
    let raw = stream.raw_data();
    match stream.filters()[..] {
        [] if stream
            .dict()
            .get::<Object>("Filter")
            .is_some_and(|own| own.into_name().is_some()) =>
        {
            return Err(Unreadable::Corrupt);
        }
        [] => {}
        [Filter::FlateDecode] => match unpack(ZlibDecoder::new(&*raw), limit) {
            (_, false) if !raw.is_empty() => return Err(Unreadable::Corrupt),
            (data, _) if data.len() > limit || !stream.dict().contains_key("DecodeParms") => {
                return Ok(data);
            }
            _ => {}
        },
        [_] | [Filter::Ascii85Decode | Filter::AsciiHexDecode, _]
            if raw.len() <= UNMEASURED_BYTES => {}
        _ => return Err(Unreadable::TooLargeUnpacked),
    }
    stream.decoded_data().map(Cow::into_owned).map_err(|_| Unreadable::Corrupt)
}
