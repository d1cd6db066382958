//! `exato`: every character, but for the white space that ends a line or the output.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{AnyReader, Reader};
use crate::check::case::Form;
use crate::check::expected::{Atom, Expected, Item};
use crate::check::matcher::Matcher;
use crate::check::screen::{Screen, Stretch};

pub(super) fn atoms(expected: &Expected) -> Vec<Atom> {
    let mut atoms = Vec::new();
    for line in expected.lines() {
        // What is typed follows the spaces, so there they count.
        let is_read_here = line.ends_in_read && expected.compares_reads();
        if line.is_kept && is_read_here {
            push_chars(line.text, line.start, &mut atoms);
        } else if line.is_kept {
            push_line(line.text, line.start, &mut atoms);
        }
        if is_read_here {
            atoms.push(line.input_atom());
        }
    }
    while atoms.pop_if(|last| last.item == Item::Char('\n')).is_some() {}
    atoms
}

/// A line that starts at this offset of the case's text, and its ending.
pub(super) fn push_line(line: &str, start: usize, atoms: &mut Vec<Atom>) {
    push_chars(line.trim_end_matches(is_trailing_space), start, atoms);
    atoms.push(Atom::new(Item::Char('\n'), start + line.len()..start + line.len()));
}

fn push_chars(text: &str, start: usize, atoms: &mut Vec<Atom>) {
    for (at, c) in text.char_indices() {
        let range: Range<usize> = start + at..start + at + c.len_utf8();
        atoms.extend(c.nfd().map(|part| Atom::new(Item::Char(part), range.clone())));
    }
}

pub(super) fn is_trailing_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r')
}

/// Accents are compared apart from their letters, so that it doesn't matter how either side wrote them.
pub(super) fn take_char(c: char, atoms: &[Atom], matcher: &mut Matcher) {
    for part in c.nfd() {
        matcher.take(|at| atoms.get(at).is_some_and(|atom| atom.item == Item::Char(part)));
    }
}

#[derive(Clone)]
pub(super) struct ExactReader<'e> {
    expected: &'e Expected,
    matcher: Matcher,
    /// White space that only counts if something follows it.
    blanks: String,
}

impl<'e> ExactReader<'e> {
    pub fn new(expected: &'e Expected) -> Self {
        Self { expected, matcher: Matcher::default(), blanks: String::new() }
    }

    fn take_blanks(&mut self) {
        for blank in self.blanks.drain(..) {
            take_char(blank, &self.expected.atoms, &mut self.matcher);
        }
    }

    fn end_line(&mut self) {
        self.blanks.truncate(self.blanks.trim_end_matches(is_trailing_space).len());
        self.blanks.push('\n');
    }
}

impl<'e> Reader<'e> for ExactReader<'e> {
    fn copy(&self) -> AnyReader<'e> {
        Box::new(self.clone())
    }

    fn prompt_start(&self, pending: &Screen) -> Option<usize> {
        let last = pending.last_print(0..pending.text.len())?;
        if self.expected.case.form == Form::Example && last.asks() {
            Some(last.start)
        } else {
            None
        }
    }

    fn take(&mut self, output: Stretch) -> Result<(), usize> {
        for (at, c) in output.as_str().char_indices() {
            if c == '\n' {
                self.end_line();
            } else if is_trailing_space(c) {
                self.blanks.push(c);
            } else {
                self.take_blanks();
                take_char(c, &self.expected.atoms, &mut self.matcher);
            }
            if !self.matcher.is_alive() {
                return Err(output.start + at);
            }
        }
        // A line that was picked out ends here, even if it is by the Enter of a typed one.
        if self.expected.filters_lines() && !output.as_str().ends_with('\n') {
            self.end_line();
        }
        Ok(())
    }

    fn read(&mut self) -> bool {
        if self.expected.compares_reads() {
            self.take_blanks();
            let atoms = &self.expected.atoms;
            self.matcher.take(|at| atoms.get(at).is_some_and(|atom| atom.item == Item::Input));
        }
        self.matcher.is_alive()
    }

    fn resume_at(&mut self, atom: usize) {
        self.blanks.clear();
        self.matcher.jump_to(atom);
    }

    fn furthest(&self) -> usize {
        self.matcher.furthest
    }

    fn offset(&self) -> usize {
        self.expected.offset_after(self.matcher.furthest)
    }

    fn is_complete(&self) -> bool {
        self.matcher.positions().any(|at| at == self.expected.atoms.len())
    }
}
