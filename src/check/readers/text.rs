//! `texto`: all the text and where input is read, but not spaces, case, accents or common punctuation.
//!
//! `Média: 7.5` is the atoms `m`, `e`, `d`, `i`, `a` and the number 7.5.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::{AnyReader, Leniency, Messages, Reader};
use crate::check::case::Form;
use crate::check::expected::{Atom, Expected, Item, Number};
use crate::check::matcher::{Matcher, State};
use crate::check::number::{agrees, could_become, length_at_start, with_decimal_comma};
use crate::check::scan::{is_ignored, plainly};
use crate::check::screen::{Screen, Stretch};
use crate::runtime::Origin;

pub(super) fn atoms(expected: &Expected) -> Vec<Atom> {
    let prompts = expected.case.prompts();
    let mut atoms = Vec::new();
    for line in expected.lines() {
        if line.is_kept {
            push_atoms(expected, line.text, line.start, &mut atoms);
        }
        if line.ends_in_read && expected.compares_reads() {
            atoms.push(line.input_atom());
        }
    }
    for atom in atoms.iter_mut().filter(|atom| atom.item != Item::Input) {
        let start = atom.range.start;
        let nearest = prompts.get(prompts.partition_point(|prompt| prompt.end <= start));
        if nearest.is_some_and(|prompt| prompt.contains(&start)) {
            atom.asks_for = Some(expected.case.typed.partition_point(|typed| typed.at < start));
        }
    }
    atoms
}

/// The last character that is not a space, which tells whether an `=` after it is mere punctuation.
#[derive(Clone, Copy, Default)]
struct LastMark {
    mark: char,
    is_adjacent: bool,
}

impl LastMark {
    fn of(text: &str) -> Self {
        let mark = text.trim_end_matches(' ').chars().next_back().unwrap_or_default();
        Self { mark, is_adjacent: !text.ends_with(' ') }
    }

    fn then(self, c: char) -> Self {
        if c == ' ' {
            Self { is_adjacent: false, ..self }
        } else {
            Self { mark: c, is_adjacent: true }
        }
    }

    fn makes_operator(self, expected: &Expected) -> bool {
        match self.mark {
            '<' | '>' | '!' => self.is_adjacent,
            '0'..='9' => expected.compares_equals,
            _ => false,
        }
    }
}

fn push_atoms(expected: &Expected, line: &str, start: usize, atoms: &mut Vec<Atom>) {
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        let first = at;
        at += length_at_start(&line[at..]).max(c.len_utf8());
        if c.is_ascii_digit() {
            let digits = line[first..at].to_owned();
            let with_decimal_comma = with_decimal_comma(&digits, &line[at..]);
            let number = Item::Number(Box::new(Number { digits, with_decimal_comma }));
            atoms.push(Atom::new(number, start + first..start + at));
        } else if !is_ignored(c)
            || (c == '=' && LastMark::of(&line[..first]).makes_operator(expected))
        {
            // A letter's range includes its accents, so that none is left over to be taken as typed.
            let end = line.len() - line[at..].trim_start_matches(is_combining_mark).len();
            plainly(c, |c| atoms.push(Atom::new(Item::Char(c), start + first..start + end)));
        }
    }
}

#[derive(Clone)]
pub(super) struct TextReader<'e> {
    way: Way<'e>,
    matcher: Matcher,
    /// The digits and points printed since any other character.
    digits: String,
    /// An `imprima` ended after the last of `digits`.
    is_after_boundary: bool,
    last: LastMark,
    /// Quoted text that is none of these may be skipped.
    messages: Option<&'e Messages>,
}

/// What a step of the matcher needs to know.
#[derive(Clone, Copy)]
struct Way<'e> {
    expected: &'e Expected,
    skips_prompts: bool,
    /// How many lines the run has read.
    reads: usize,
}

impl<'e> Way<'e> {
    /// The atoms that could be matched next from `at`: that one, and those of a question that is skipped.
    fn candidates(self, at: usize) -> impl Iterator<Item = (usize, &'e Atom)> {
        let atoms = &self.expected.atoms;
        let may_skip = move |atom: &Atom| self.skips_prompts && atom.asks_for == Some(self.reads);
        let is_reachable = move |&next: &usize| next == at || may_skip(&atoms[next - 1]);
        (at..atoms.len()).take_while(is_reachable).map(move |next| (next, &atoms[next]))
    }

    /// Whether the state's unfinished number is the start of one that is expected.
    fn may_go_on(self, state: State, digits: &str) -> bool {
        let Some(printed) = state.open.map(|start| &digits[start..]) else { return false };
        self.candidates(state.at).any(|(_, atom)| {
            let Item::Number(number) = &atom.item else { return false };
            let mut spellings = std::iter::once(&number.digits).chain(&number.with_decimal_comma);
            spellings.any(|digits| could_become(printed, digits))
        })
    }

    /// Adds the states that follow if the unfinished number ends here.
    fn close(self, state: State, digits: &str, next: &mut Vec<State>) {
        let Some(start) = state.open else { return next.push(state) };
        let printed = digits[start..].trim_end_matches('.');
        let fits = |wanted: &str| agrees(wanted, printed, self.expected.rules.tolerance);
        for (at, atom) in self.candidates(state.at) {
            let Item::Number(number) = &atom.item else { continue };
            if fits(&number.digits) {
                next.push(State::at(at + 1));
            }
            // `7,5` is two atoms.
            if number.with_decimal_comma.as_deref().is_some_and(fits) {
                next.push(State::at(at + 2));
            }
        }
    }
}

impl<'e> TextReader<'e> {
    pub fn new(expected: &'e Expected, leniency: Leniency<'e>) -> Self {
        // An example shows no questions, so those of a program can't be compared.
        let skips_prompts =
            !matches!(leniency, Leniency::None) || expected.case.form == Form::Example;
        Self {
            way: Way { expected, skips_prompts, reads: 0 },
            matcher: Matcher::default(),
            digits: String::new(),
            is_after_boundary: false,
            last: LastMark::default(),
            messages: if let Leniency::ExtraText(known) = leniency { Some(known) } else { None },
        }
    }

    fn take_text(&mut self, text: &str, range: Range<usize>) -> Result<(), usize> {
        for (at, c) in text[range.clone()].char_indices() {
            let rest = || &text[range.start + at + c.len_utf8()..range.end];
            match c {
                'a'..='z' => self.take_item(&Item::Char(c)),
                '0'..='9' | '.' => self.take_numeric(c),
                // A real that comes out as `-0.0` is zero.
                '-' if rest().starts_with("0.0") && length_at_start(rest()) == 3 => {
                    self.optionally(|reader| reader.take_item(&Item::Char('-')));
                }
                '=' if self.last.makes_operator(self.way.expected) => {
                    self.take_item(&Item::Char(c))
                }
                _ if is_ignored(c) => self.end_number(),
                _ => plainly(c, |c| self.take_item(&Item::Char(c))),
            }
            self.last = self.last.then(c);
            if !self.matcher.is_alive() {
                return Err(range.start + at);
            }
        }
        Ok(())
    }

    /// Takes a quoted text of which the whole, or some words, may be decoration.
    fn take_quote(&mut self, quote: &str, messages: &Messages) {
        let take_words = |reader: &mut Self| {
            for word in quote.split_inclusive(char::is_whitespace) {
                let take = |reader: &mut Self| _ = reader.take_text(word, 0..word.len());
                if messages.may_skip_word(word) { reader.optionally(take) } else { take(reader) }
            }
        };
        if messages.may_skip(quote) { self.optionally(take_words) } else { take_words(self) }
    }

    /// Takes output that may count or be skipped.
    fn optionally(&mut self, take: impl FnOnce(&mut Self)) {
        self.end_number();
        let before = self.matcher.clone();
        take(self);
        self.end_number();
        self.matcher.or_as(before);
    }

    /// Takes anything but a number.
    #[inline(always)]
    fn take_item(&mut self, item: &Item) {
        self.end_number();
        let atoms = &self.way.expected.atoms;
        if self.way.skips_prompts {
            self.take_item_past_prompts(item);
        } else {
            self.matcher.take(|at| atoms.get(at).is_some_and(|atom| atom.item == *item));
        }
    }

    #[inline(never)]
    fn take_item_past_prompts(&mut self, item: &Item) {
        self.matcher.advance(|state, next| {
            let matching = self.way.candidates(state.at).filter(|(_, atom)| atom.item == *item);
            next.extend(matching.map(|(at, _)| State::at(at + 1)));
        });
    }

    /// Takes a digit or a point.
    fn take_numeric(&mut self, c: char) {
        if c == '.' && self.digits.is_empty() {
            return;
        }
        let (way, digits) = (self.way, &mut self.digits);
        self.matcher.advance(|state, next| match state.open {
            None if c != '.' => next.push(State { open: Some(digits.len()), ..state }),
            Some(start) if c == '.' && digits[start..].contains('.') => {
                way.close(state, digits, next)
            }
            _ => next.push(state),
        });
        digits.push(c);
        // Only a number that the case spells that way may span two `imprima`: three zeros are not `0 0`.
        if std::mem::take(&mut self.is_after_boundary) && c != '.' {
            self.matcher.advance(|state, next| {
                if state.open == Some(digits.len() - 1) || way.may_go_on(state, digits) {
                    next.push(state);
                }
            });
        }
    }

    #[inline]
    fn end_number(&mut self) {
        if !self.digits.is_empty() {
            self.matcher.advance(|state, next| self.way.close(state, &self.digits, next));
            self.digits.clear();
        }
    }

    /// An `imprima` ended. A number may end here, or go on in the next one.
    fn end_print(&mut self) {
        if self.digits.is_empty() {
            return;
        }
        self.matcher.advance(|state, next| {
            self.way.close(state, &self.digits, next);
            if self.way.may_go_on(state, &self.digits) {
                next.push(state);
            }
        });
        self.is_after_boundary = true;
    }

    fn unless_dead(&self, offset: usize) -> Result<(), usize> {
        if self.matcher.is_alive() { Ok(()) } else { Err(offset) }
    }
}

impl<'e> Reader<'e> for TextReader<'e> {
    fn copy(&self) -> AnyReader<'e> {
        Box::new(self.clone())
    }

    fn skips_prompts(&self) -> bool {
        self.way.skips_prompts
    }

    fn prompt_start(&self, pending: &Screen) -> Option<usize> {
        if !self.way.skips_prompts {
            return None;
        }
        let last = pending.last_print(0..pending.text.len())?;
        let is_instruction = self.way.expected.case.form == Form::Example
            && last.pieces.iter().all(|piece| piece.origin == Origin::Quoted)
            && self.way.reads < self.way.expected.case.typed.len()
            && self.matcher.furthest == 0
            && last.as_str().trim().contains(' ');
        if last.asks() || is_instruction { Some(last.start) } else { None }
    }

    fn take(&mut self, output: Stretch) -> Result<(), usize> {
        let mut taken = output.start;
        for (piece, range) in output.parts() {
            self.take_text(output.text, taken..range.start)?;
            if piece.starts_print {
                self.end_print();
                self.unless_dead(range.start.saturating_sub(1))?;
            }
            taken = range.end;
            let text = &output.text[range.clone()];
            let is_wording = text.contains(|c: char| !is_ignored(c) && !c.is_ascii_digit());
            match self.messages {
                Some(messages) if piece.origin == Origin::Quoted && is_wording => {
                    self.take_quote(text, messages);
                    self.unless_dead(range.start)?;
                }
                _ => self.take_text(output.text, range)?,
            }
        }
        self.take_text(output.text, taken..output.end)?;
        self.end_print();
        self.unless_dead(output.end.saturating_sub(1))
    }

    fn pause(&mut self) -> bool {
        self.end_number();
        self.last = LastMark::default();
        self.matcher.is_alive()
    }

    fn read(&mut self) -> bool {
        let way = self.way;
        if way.expected.compares_reads() {
            self.take_item(&Item::Input);
        } else if way.skips_prompts {
            // What is left of this question can no longer be matched.
            self.matcher.advance(|state, next| {
                let atoms = way.expected.atoms[state.at..].iter();
                let left =
                    atoms.take_while(|atom| atom.asks_for.is_some_and(|read| read <= way.reads));
                next.push(State { at: state.at + left.count(), ..state });
            });
        }
        self.way.reads += 1;
        self.matcher.is_alive()
    }

    fn resume_at(&mut self, atom: usize) {
        self.matcher.jump_to(atom);
    }

    fn furthest(&self) -> usize {
        self.matcher.furthest
    }

    fn offset(&self) -> usize {
        self.way.expected.offset_after(self.matcher.furthest)
    }

    fn is_complete(&self) -> bool {
        let Way { expected, skips_prompts, .. } = self.way;
        let is_skipped = |atom: &Atom| skips_prompts && atom.asks_for.is_some();
        self.matcher.positions().any(|at| expected.atoms[at..].iter().all(is_skipped))
    }
}
