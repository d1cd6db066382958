//! One small reader for each mode. It takes a run's output as it comes, and moves a
//! [`Matcher`](super::matcher::Matcher) through what the case expects.
//!
//! Each of the modes that compare text also says how a transcript becomes its atoms, so that both
//! sides of a comparison are in one file.

mod drawing;
mod exact;
mod extra_text;
mod text;

pub(super) use extra_text::Messages;

use super::Mode;
use super::expected::{Atom, Expected};
use super::screen::{Screen, Stretch};

pub(super) type AnyReader<'e> = Box<dyn Reader<'e> + 'e>;

pub(super) trait Reader<'e> {
    fn copy(&self) -> AnyReader<'e>;

    /// Whether output must wait for the end of its line.
    fn needs_whole_lines(&self) -> bool {
        false
    }

    /// Whether the program's questions and the case's are left out, and so may differ.
    fn skips_prompts(&self) -> bool {
        false
    }

    /// Where the part of `pending` starts that is left out if a `leia` comes next.
    fn prompt_start(&self, _pending: &Screen) -> Option<usize> {
        None
    }

    /// Fails with the offset at which the output stops fitting.
    fn take(&mut self, output: Stretch) -> Result<(), usize>;

    /// Nothing more of this line will come. Gives whether the run still fits.
    fn pause(&mut self) -> bool {
        true
    }

    /// A line is typed. Gives whether the run still fits.
    fn read(&mut self) -> bool {
        true
    }

    /// In a plain case, where the text went on after a typed line.
    fn resume_at(&mut self, _atom: usize) {}

    /// How many of the expected things were matched, at best.
    fn furthest(&self) -> usize;

    /// Where in the case's text the last of them ends.
    fn offset(&self) -> usize;

    fn is_complete(&self) -> bool;
}

/// What may differ from the case, for a second look at a run that failed.
#[derive(Debug, Clone, Copy)]
pub(super) enum Leniency<'e> {
    None,
    /// The questions before each `leia`.
    Prompts,
    /// Those, and quoted text that is none of these messages.
    ExtraText(&'e Messages),
}

/// The reader for a mode that compares text. That of `valores` also needs a choice of slots.
pub(super) fn of_text<'e>(expected: &'e Expected, leniency: Leniency<'e>) -> AnyReader<'e> {
    match expected.rules.mode {
        Mode::Text | Mode::Values => Box::new(text::TextReader::new(expected, leniency)),
        Mode::Exact => Box::new(exact::ExactReader::new(expected)),
        Mode::Drawing => Box::new(drawing::DrawingReader::new(expected, leniency)),
    }
}

/// What the reader of [`of_text`] must find.
pub(super) fn atoms(expected: &Expected) -> Vec<Atom> {
    match expected.rules.mode {
        Mode::Text => text::atoms(expected),
        Mode::Exact => exact::atoms(expected),
        Mode::Drawing => drawing::atoms(expected),
        Mode::Values => Vec::new(),
    }
}
