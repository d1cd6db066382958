//! Compares a run with a case as it happens, so that a wrong run stops at its first difference.
//!
//! What counts is up to the mode's reader. This holds back the output that the reader can't judge
//! yet, leaves out the lines that the rules do, and answers each `leia`.

use std::ops::Range;

use super::case::{Form, line_around};
use super::expected::{Expected, Item};
use super::readers::AnyReader;
use super::screen::Screen;
use super::unmarked::{answer_after, typed_after};
use super::wanted::Wanted;
use crate::runtime::{Cause, Fault, Printed};
use crate::tree::Tree;

/// How a run departs from a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Miss {
    /// At this offset of the output.
    Printed(usize),
    EndedEarly,
    ReadTooSoon,
    ReadTooMuch,
    LeftInput,
    TooMuchOutput,
    OutOfSteps,
    /// It is in a loop that has been proved never to end.
    Endless,
    /// Any other run-time error.
    Fault,
    /// The program reads, and the case doesn't show what was typed in a way that these rules can use.
    NeedsMarks,
}

impl Miss {
    /// Whether the interpreter stopped the run.
    pub fn is_error(self) -> bool {
        matches!(self, Self::OutOfSteps | Self::Endless | Self::Fault)
    }

    /// Nothing if the host stopped the run.
    pub fn of(fault: &Fault) -> Option<Self> {
        match fault.cause {
            Cause::Host => None,
            Cause::OutOfSteps => Some(Self::OutOfSteps),
            Cause::Endless(_) => Some(Self::Endless),
            _ => Some(Self::Fault),
        }
    }
}

pub(super) struct Comparer<'e> {
    expected: &'e Expected,
    reader: AnyReader<'e>,
    /// Output that waits for more to be known: whether a read follows it, or how its line ends.
    pending: Screen,
    /// How many bytes were printed.
    pub printed: usize,
    /// How many lines were read.
    pub reads: usize,
    /// In a plain case: where in its text the last typed line ended.
    typed_until: usize,
    /// How many things were matched by the last output that matched any, and the offset of its last byte.
    last_match: (usize, usize),
    scratch: String,
}

impl Clone for Comparer<'_> {
    fn clone(&self) -> Self {
        let (reader, pending) = (self.reader.copy(), self.pending.clone());
        Self { reader, pending, scratch: String::new(), ..*self }
    }
}

impl<'e> Comparer<'e> {
    pub fn new(expected: &'e Expected, reader: AnyReader<'e>) -> Self {
        let (pending, last_match, scratch) = Default::default();
        Self {
            expected,
            reader,
            pending,
            printed: 0,
            reads: 0,
            typed_until: 0,
            last_match,
            scratch,
        }
    }

    pub fn is_cheap_to_copy(&self) -> bool {
        self.pending.text.len() < 500
    }

    /// How many of the expected things the run has matched.
    pub fn furthest(&self) -> usize {
        self.reader.furthest()
    }

    /// How far into the case's text the run has got.
    pub fn offset(&self) -> usize {
        self.reader.offset().max(self.typed_until)
    }

    fn needs_whole_lines(&self) -> bool {
        self.expected.filters_lines() || self.reader.needs_whole_lines()
    }

    pub fn print(&mut self, printed: &Printed, tree: &Tree) -> Result<(), Miss> {
        self.printed += printed.text.len();
        self.pending.print(printed, tree);
        if self.needs_whole_lines() && !printed.text.contains('\n') {
            return Ok(());
        }
        let mut decided = self.before_prompt();
        if self.needs_whole_lines() {
            decided = self.pending.text[..decided].rfind('\n').map_or(0, |at| at + 1);
        }
        self.judge(decided)
    }

    /// How much of the pending output counts even if a `leia` comes next.
    fn before_prompt(&self) -> usize {
        let is_short = self.is_cheap_to_copy() || !self.pending.text.ends_with("\n\n");
        let prompt = if is_short { self.reader.prompt_start(&self.pending) } else { None };
        prompt.unwrap_or(self.pending.text.len())
    }

    /// Gives the reader the first `length` bytes of the pending output, and forgets them.
    fn judge(&mut self, length: usize) -> Result<(), Miss> {
        let base = self.printed - self.pending.text.len();
        for line in self.pending.lines_until(length) {
            if self.expected.keeps(line.as_str(), &mut self.scratch) {
                self.reader.take(line).map_err(|offset| Miss::Printed(base + offset))?;
                if self.reader.furthest() > self.last_match.0 {
                    self.last_match = (self.reader.furthest(), base + line.end - 1);
                }
            }
        }
        self.pending.forget(length);
        Ok(())
    }

    fn pause(&mut self) -> Result<(), Miss> {
        if self.reader.pause() {
            Ok(())
        } else {
            Err(Miss::Printed(self.printed.saturating_sub(1)))
        }
    }

    /// The line that is typed now. For a plain case, also where it was found.
    pub fn read(&mut self, wanted: Wanted) -> Result<(&'e str, Option<Range<usize>>), Miss> {
        let case = &self.expected.case;
        // A judge's input isn't echoed, so its Enter doesn't end the line.
        if case.form != Form::Pair || self.reader.needs_whole_lines() {
            self.judge(self.before_prompt())?;
            self.pending.forget(self.pending.text.len());
            self.pause()?;
        }
        let answer = match case.form {
            Form::Plain if self.needs_whole_lines() => return Err(Miss::NeedsMarks),
            Form::Plain => {
                self.take_as_typed(wanted).map(|range| (&case.text[range.clone()], Some(range)))
            }
            _ => case.typed.get(self.reads).map(|typed| (typed.line.as_str(), None)),
        };
        let answer = answer.ok_or(Miss::ReadTooMuch)?;
        self.reads += 1;
        if self.reader.read() { Ok(answer) } else { Err(Miss::ReadTooSoon) }
    }

    fn take_as_typed(&mut self, wanted: Wanted) -> Option<Range<usize>> {
        let (text, offset) = (&self.expected.case.text, self.offset());
        let typed = if self.reader.skips_prompts() {
            answer_after(text, offset, wanted)?
        } else {
            typed_after(text, offset)?
        };
        // The line may hold the next answer too.
        let line_end = line_around(text, typed.start).end;
        self.typed_until =
            if text[typed.end..line_end].trim().is_empty() { line_end } else { typed.end };
        let atoms = &self.expected.atoms;
        self.reader.resume_at(atoms.partition_point(|atom| atom.range.start <= self.typed_until));
        Some(typed)
    }

    /// A 7 passes for the start of `7,5`, and is missed only at whatever comes next. The fault is the 7's.
    pub fn first_sign_of(&self, miss: Miss) -> Miss {
        let (matched, offset) = self.last_match;
        let last = matched.checked_sub(1).and_then(|last| self.expected.atoms.get(last));
        let lacks_decimals = match last.map(|atom| &atom.item) {
            Some(Item::Number(number)) => number.with_decimal_comma.is_some(),
            _ => false,
        };
        let is_next = matches!(miss, Miss::Printed(_) | Miss::EndedEarly | Miss::ReadTooSoon);
        if lacks_decimals && is_next && matched == self.furthest() {
            Miss::Printed(offset)
        } else {
            miss
        }
    }

    /// The program has ended.
    pub fn finish(&mut self) -> Result<(), Miss> {
        self.judge(self.pending.text.len())?;
        self.pause()?;
        let next = self.expected.atoms.get(self.furthest());
        match self.reader.is_complete() {
            true if self.expected.case.has_unread(self.reads) => Err(Miss::LeftInput),
            true => Ok(()),
            false if next.is_some_and(|atom| atom.item == Item::Input) => Err(Miss::LeftInput),
            false => Err(Miss::EndedEarly),
        }
    }
}
