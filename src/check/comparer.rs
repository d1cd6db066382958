//! Compares a run with a case as it happens, so that a wrong run stops at its first difference.

use std::ops::Range;

use super::Mode;
use super::case::Form;
use super::expected::{Expected, Item, exact_chars, is_trailing_space};
use super::matcher::Matcher;
use super::number::length_at_start;
use super::scan::{self, Found, Sign, is_ignored, looks_like_prompt, plainly};
use crate::runtime::{Origin, Printed};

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
    /// A run-time error, or the step limit.
    Fault,
    /// The program reads, and the case doesn't show what was typed in a way that these rules can use.
    NeedsMarks,
}

/// Output that can't be judged until more is known: whether a read follows it, or how its line ends.
#[derive(Debug, Clone, Default)]
struct Pending {
    text: String,
    quoted: Vec<Range<usize>>,
    /// Where each `imprima` starts.
    cuts: Vec<usize>,
    /// Where a question starts, if that is what the last `imprima` was.
    prompt: Option<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Comparer<'e> {
    expected: &'e Expected,
    pub matcher: Matcher<'e>,
    pending: Pending,
    /// In `valores`: any line with words that a read follows may be a prompt, however it was printed.
    doubts_whole_lines: bool,
    /// In `exato`: white space that only counts if something follows it.
    blanks: String,
    /// How many bytes were printed.
    pub printed: usize,
    /// In a plain case: where in its text the last typed line ended.
    typed_until: usize,
    scratch: String,
}

impl<'e> Comparer<'e> {
    pub fn new(expected: &'e Expected, skips_prompts: bool) -> Self {
        let (pending, blanks, scratch) = Default::default();
        Self {
            expected,
            matcher: Matcher::new(expected, skips_prompts),
            pending,
            doubts_whole_lines: skips_prompts && expected.rules.mode == Mode::Values,
            blanks,
            printed: 0,
            typed_until: 0,
            scratch,
        }
    }

    pub fn is_cheap_to_copy(&self) -> bool {
        self.pending.text.len() + self.blanks.len() < 500
    }

    /// How far into the case's text the run has got.
    pub fn offset(&self) -> usize {
        let last_matched =
            self.matcher.furthest.checked_sub(1).map(|at| self.expected.atoms[at].range.end);
        last_matched.unwrap_or(0).max(self.typed_until)
    }

    fn needs_whole_lines(&self) -> bool {
        self.expected.filters_lines() || self.expected.rules.mode == Mode::Values
    }

    pub fn print(&mut self, printed: &Printed) -> Result<(), Miss> {
        let start = self.pending.text.len();
        self.printed += printed.text.len();
        if !self.needs_whole_lines() && !self.matcher.skips_prompts {
            return self.feed(printed.text, self.printed - printed.text.len());
        }
        self.pending.text += printed.text;
        self.pending
            .quoted
            .extend(quoted(printed).map(|range| start + range.start..start + range.end));
        self.pending.cuts.push(start);
        let was_held = self.pending.prompt.is_some();
        self.pending.prompt = self
            .matcher
            .skips_prompts
            .then(|| prompt_start(printed))
            .flatten()
            .map(|at| start + at);

        if self.doubts_whole_lines && self.is_cheap_to_copy() {
            let text = self.pending.text.trim_end();
            self.pending.prompt = Some(text.rfind('\n').map_or(0, |at| at + 1))
                .filter(|&at| looks_like_prompt(&text[at..], true));
        }

        let decided = self.pending.prompt.unwrap_or(self.pending.text.len());
        match self.needs_whole_lines() {
            true if was_held || printed.text.contains('\n') => {
                self.flush(self.pending.text[..decided].rfind('\n').map_or(0, |at| at + 1))
            }
            true => Ok(()),
            false => self.flush(decided),
        }
    }

    /// Judges the first `length` bytes of the pending output, and forgets them.
    fn flush(&mut self, length: usize) -> Result<(), Miss> {
        let mut pending = std::mem::take(&mut self.pending);
        let base = self.printed - pending.text.len();
        let mut start = 0;
        for line in pending.text[..length].split_inclusive('\n') {
            let range = start..start + line.len();
            start = range.end;
            if !self.expected.keeps(line, &mut self.scratch) {
                continue;
            }
            let cuts = &pending.cuts[pending.cuts.partition_point(|&cut| cut <= range.start)
                ..pending.cuts.partition_point(|&cut| cut < range.end)];
            if self.expected.rules.mode == Mode::Values {
                self.feed_values(&pending, range, cuts, base)?;
                continue;
            }
            let ends = cuts.iter().copied().chain([range.end]);
            for (from, to) in [range.start].into_iter().chain(cuts.iter().copied()).zip(ends) {
                if pending.prompt.is_none_or(|prompt| from < prompt) {
                    self.feed(&pending.text[from..to], base + from)?;
                }
            }
            if self.expected.filters_lines() && !line.ends_with('\n') {
                self.feed("\n", base + range.end - 1)?;
            }
        }
        pending.text.drain(..length);
        pending.quoted.retain(|range| range.end > length);
        pending
            .quoted
            .iter_mut()
            .for_each(|range| *range = range.start.saturating_sub(length)..range.end - length);
        pending.cuts.retain(|&cut| cut >= length);
        pending.cuts.iter_mut().for_each(|cut| *cut -= length);
        pending.prompt = pending
            .prompt
            .and_then(|prompt| prompt.checked_sub(length))
            .filter(|_| !pending.text.is_empty());
        self.pending = pending;
        Ok(())
    }

    /// Takes what one `imprima` printed, from the offset `base` of the output.
    fn feed(&mut self, text: &str, base: usize) -> Result<(), Miss> {
        for (at, c) in text.char_indices() {
            match c {
                _ if self.expected.rules.mode == Mode::Exact => self.feed_exact(c),
                '0'..='9' | '.' => self.matcher.numeric(c),
                // A real that comes out as `-0.0` is zero.
                '-' if text[at + 1..].starts_with("0.0")
                    && length_at_start(&text[at + 1..]) == 3 =>
                {
                    self.matcher.end_number();
                    self.matcher.optionally(|matcher| matcher.item(&Item::Char('-')));
                }
                _ if is_ignored(c) => self.matcher.end_number(),
                _ => {
                    self.matcher.end_number();
                    plainly(c, |c| self.matcher.item(&Item::Char(c)));
                }
            }
            if !self.matcher.is_alive() {
                return Err(Miss::Printed(base + at));
            }
        }
        self.matcher.boundary();
        self.unless_dead((base + text.len()).saturating_sub(1))
    }

    fn feed_exact(&mut self, c: char) {
        if c == '\n' {
            self.blanks.truncate(self.blanks.trim_end_matches(is_trailing_space).len());
        }
        if c == '\n' || is_trailing_space(c) {
            return self.blanks.push(c);
        }
        self.feed_blanks();
        exact_chars(c.encode_utf8(&mut [0; 4])).for_each(|c| self.matcher.item(&Item::Char(c)));
    }

    fn feed_blanks(&mut self) {
        self.blanks.drain(..).for_each(|blank| self.matcher.item(&Item::Char(blank)));
    }

    fn feed_values(
        &mut self,
        pending: &Pending,
        range: Range<usize>,
        cuts: &[usize],
        base: usize,
    ) -> Result<(), Miss> {
        let line = &pending.text[range.clone()];
        let cuts: Vec<usize> = cuts.iter().map(|cut| cut - range.start).collect();
        let is_quoted = |at: usize| {
            let quote = pending
                .quoted
                .get(pending.quoted.partition_point(|quote| quote.end <= range.start + at));
            quote.is_some_and(|quote| quote.start <= range.start + at)
        };
        let in_prompt = |at: usize| pending.prompt.is_some_and(|prompt| range.start + at >= prompt);
        let found = scan::values_in(line, &self.expected.words, &cuts);
        let has_word = found
            .iter()
            .any(|(what, part)| matches!(what, Found::Word(..)) && !in_prompt(part.start));

        for (what, part) in found {
            let take = |matcher: &mut Matcher| match what {
                Found::Word(word, _) => matcher.item(&Item::Word(word)),
                Found::Digits(sign) => {
                    matcher.is_negative = sign == Sign::Minus
                        || matches!(sign, Sign::Unclear(minus) if !is_quoted(minus));
                    for (at, c) in line[part.clone()].char_indices() {
                        if cuts.binary_search(&(part.start + at)).is_ok() {
                            matcher.boundary();
                        }
                        matcher.numeric(c);
                    }
                    matcher.end_number();
                }
            };
            let is_whole_line = || {
                line[..part.start]
                    .chars()
                    .chain(line[part.end..].chars())
                    .all(|c| is_ignored(c) || c == '-')
            };
            let is_wording = part.clone().all(is_quoted);
            match what {
                _ if in_prompt(part.start) && (is_wording || matches!(what, Found::Word(..))) => {}
                // A result may share an `imprima` with the next question, but must not pass for a later one.
                _ if in_prompt(part.end - 1) => self.matcher.optionally(|matcher| {
                    matcher.in_step = true;
                    take(matcher);
                    matcher.in_step = false;
                }),
                Found::Word(_, true) => self.matcher.optionally(take),
                Found::Digits(_) if is_wording && !has_word && !is_whole_line() => {
                    self.matcher.optionally(take)
                }
                _ => take(&mut self.matcher),
            }
            self.unless_dead(base + range.start + part.start)?;
        }
        Ok(())
    }

    fn unless_dead(&self, offset: usize) -> Result<(), Miss> {
        if self.matcher.is_alive() { Ok(()) } else { Err(Miss::Printed(offset)) }
    }

    /// The line that is typed now. For a plain case, also where it was found.
    pub fn read(&mut self) -> Result<(&'e str, Option<Range<usize>>), Miss> {
        let expected = self.expected;
        // A judge's input isn't echoed, so its Enter doesn't end the line.
        if expected.case.form != Form::Pair || expected.rules.mode == Mode::Values {
            self.flush(self.pending.text.len())?;
            self.matcher.end_number();
            self.unless_dead(self.printed.saturating_sub(1))?;
        }
        let answer = match expected.case.form {
            Form::Plain if self.needs_whole_lines() => return Err(Miss::NeedsMarks),
            Form::Plain => {
                self.take_as_typed().map(|range| (&expected.case.text[range.clone()], Some(range)))
            }
            _ => {
                expected.case.typed.get(self.matcher.reads).map(|typed| (typed.line.as_str(), None))
            }
        };
        let answer = answer.ok_or(Miss::ReadTooMuch)?;
        if expected.compares_reads() {
            self.feed_blanks();
            self.matcher.item(&Item::Input);
        }
        self.matcher.reads += 1;
        if self.matcher.is_alive() { Ok(answer) } else { Err(Miss::ReadTooSoon) }
    }

    fn take_as_typed(&mut self) -> Option<Range<usize>> {
        let atoms = &self.expected.atoms;
        let matched =
            self.matcher.position()?.checked_sub(1).map_or(0, |last| atoms[last].range.end);
        let typed = self.expected.typed_after(matched.max(self.typed_until))?;
        self.typed_until = super::case::line_around(&self.expected.case.text, typed.start).end;
        self.blanks.clear();
        self.matcher.jump_to(atoms.partition_point(|atom| atom.range.start <= self.typed_until));
        Some(typed)
    }

    /// The program has ended.
    pub fn finish(&mut self) -> Result<(), Miss> {
        self.pending.prompt = None;
        self.flush(self.pending.text.len())?;
        self.matcher.end_number();
        self.unless_dead(self.printed.saturating_sub(1))?;
        let case = &self.expected.case;
        // A judge's file often ends in blank lines that nobody is meant to read.
        let has_unread = case.typed[self.matcher.reads.min(case.typed.len())..]
            .iter()
            .any(|typed| case.form != Form::Pair || !typed.line.trim().is_empty());
        let next = self.expected.atoms.get(self.matcher.furthest);
        match self.matcher.is_complete() {
            true if has_unread => Err(Miss::LeftInput),
            true => Ok(()),
            false if next.is_some_and(|atom| atom.item == Item::Input) => Err(Miss::LeftInput),
            false => Err(Miss::EndedEarly),
        }
    }
}

/// If this `imprima` would be a prompt were a `leia` to follow, where its last line starts.
pub(super) fn prompt_start(printed: &Printed) -> Option<usize> {
    let text = printed.text;
    let start = text.trim_end().rfind('\n').map_or(0, |at| at + 1);
    let quotes = quoted(printed)
        .filter(|quote| quote.end > start)
        .map(|quote| &text[quote.start.max(start)..quote.end]);
    let has_quoted_words = quotes.into_iter().any(|quote| looks_like_prompt(quote, true));
    (has_quoted_words && looks_like_prompt(&text[start..], !text[start..].contains('\n')))
        .then_some(start)
}

fn quoted<'p>(printed: &Printed<'p>) -> impl Iterator<Item = &'p Range<usize>> {
    printed.pieces.iter().filter(|piece| piece.origin == Origin::Quoted).map(|piece| &piece.range)
}
