//! Bytes to text, and positions in that text.
//!
//! A file is decoded once (`encoding`) and then kept as it was saved, so that a fix changes nothing
//! else in it. Accents are composed, and case is folded, only where a name or a text is read (`fold`).

mod code_page;
mod display;
mod encoding;
mod file;
mod fold;
mod foreign;
mod garbled;
mod number;
mod span;

pub(crate) use display::{clip, printable, printable_char};
pub(crate) use encoding::{Encoding, decode, decode_name, utf16_of};
pub(crate) use file::{FrontEnd, Source, Sources, TeacherFiles, unix_lines};
pub(crate) use fold::{composed, fold, fold_char, name_key};
pub(crate) use foreign::{BinaryKind, binary_kind, other_language};
pub(crate) use garbled::mended;
pub(crate) use number::{SpeltNumber, spells_number, spelt_number};
pub(crate) use span::{Edit, FileId, Span, apply_edits, edited_span};
