//! Where the parts of a text came from, for a host that asks.
//!
//! `'Média: ' + texto(m)` is one value to the program. To the checker it is a label and a result,
//! so each join leaves a seam where an operand starts.

use super::fault::Attempt;
use super::host::{Origin, Writer};
use super::ledger::{self, Charge};

/// Past this many, a text's parts count as one. Seams take no steps, so a text that keeps doubling
/// would otherwise fill the memory long before a step limit stopped it.
const MOST_SEAMS: usize = 100_000;

/// The start of one operand in a joined text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seam {
    /// In characters.
    pub start: usize,
    pub writer: Writer,
    pub origin: Origin,
}

/// The seams of a buffer, in order. Texts that share the buffer each own a prefix of them.
#[derive(Debug, Default)]
pub(super) struct Seams(Vec<Seam>);

impl Seams {
    /// Those of the text made of the first `length` characters.
    pub fn within(&self, length: usize) -> &[Seam] {
        // Mostly the text is the whole buffer.
        if self.0.last().is_none_or(|last| last.start < length) {
            return &self.0;
        }
        &self.0[..self.0.partition_point(|seam| seam.start < length)]
    }

    /// Adds an operand's seams, moved to where it now starts. They take memory, but no steps.
    pub fn append(&mut self, seams: &[Seam], start: usize, charge: &mut Charge) -> Attempt<()> {
        let seams = &seams[..seams.len().min(MOST_SEAMS.saturating_sub(self.0.len()))];
        let (work, length) = (ledger::take_work(), self.0.len() + seams.len());
        let reserved = charge.reserve(&mut self.0, length);
        ledger::forget_work();
        ledger::work(work);
        reserved?;
        self.0.extend(seams.iter().map(|&seam| Seam { start: start + seam.start, ..seam }));
        Ok(())
    }
}
