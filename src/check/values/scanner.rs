//! Picks out of a screen everything that could be a result. The solution's screens and the answer's go
//! through the same code.

use std::collections::HashMap;
use std::ops::Range;

use super::numeral::Numeral;
use super::shown::{Channel, Datum, Shown, Spot, Standing};
use super::words::WordList;
use crate::check::Rules;
use crate::check::expected::LineFilter;
use crate::check::number::{length_at_start, with_decimal_comma};
use crate::check::print_facts::Rounding;
use crate::check::scan::{has_minus, is_ignored, is_letter};
use crate::check::screen::{Piece, Screen, Stretch};
use crate::runtime::Origin;
use crate::source::fold;

/// Ways of saying a small count.
const SPELT_NUMBERS: &[(&str, &str)] = &[
    ("nenhum", "0"),
    ("nenhuma", "0"),
    ("zero", "0"),
    ("ninguem", "0"),
    ("ninguém", "0"),
    ("um", "1"),
    ("uma", "1"),
    ("dois", "2"),
    ("duas", "2"),
];

/// What to make of digits that touch: `imprima 3` and `imprima 2`, or `7,5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Glue {
    Apart,
    Joined,
}

/// What a scan looks for.
#[derive(Debug, Clone)]
pub(super) struct Scanner {
    pub words: WordList,
    /// The texts that the solution computes, by their folded form. An answer may quote them.
    pub texts: HashMap<String, String>,
    filter: LineFilter,
}

impl Scanner {
    pub fn of(rules: &Rules) -> Self {
        Self {
            words: WordList::of(&rules.words),
            texts: HashMap::new(),
            filter: LineFilter::of(rules),
        }
    }

    pub fn keeps(&self, line: Stretch) -> bool {
        self.filter.keeps(line.as_str(), &mut String::new())
    }

    /// In the order of the screen.
    pub fn scan(&self, screen: &Screen, glue: Glue) -> Vec<Shown> {
        let mut found = Vec::new();
        for line in screen.lines().filter(|line| self.keeps(*line)) {
            self.scan_line(line, glue, &mut found);
        }
        for prompt in screen.prompts() {
            let first = found.partition_point(|shown| shown.range.start < prompt.start);
            for shown in
                found[first..].iter_mut().take_while(|shown| shown.range.start < prompt.end)
            {
                // `Nota inválida! Digite outra: ` says something before it asks.
                let rest = screen.text[shown.range.end.min(prompt.end)..prompt.end]
                    .trim_end()
                    .trim_end_matches(['.', '!']);
                shown.is_in_prompt = shown.word().is_none() || !rest.contains(['.', '!']);
            }
        }
        found
    }

    pub fn scan_line(&self, line: Stretch, glue: Glue, found: &mut Vec<Shown>) {
        let first = found.len();
        let mut scan =
            LineScan { scanner: self, line, glue, found, words: Vec::new(), last_char: None };
        scan.words();
        let mut parts = line.parts().peekable();
        while let Some((piece, mut range)) = parts.next() {
            let (mut lead, mut last) = (piece, (piece, range.clone()));
            while let Some(next) = parts.next_if(|next| scan.belong_together(&last, next)) {
                // A computed part gives the whole its slot.
                lead = if lead.origin == Origin::Quoted { next.0 } else { lead };
                range.end = next.1.end;
                last = next;
            }
            match lead.origin {
                Origin::Computed => scan.computed(lead, range),
                Origin::Quoted => scan.quoted(lead, range),
            }
        }
        found[first..].sort_by_key(|shown| shown.range.start);
    }
}

/// Gives each computed real the decimals that its slot never goes past.
pub(super) fn note_rounding<'s>(rounding: Rounding, shown: impl Iterator<Item = &'s mut Shown>) {
    if rounding == Rounding::Never {
        return;
    }
    let mut numbers: HashMap<Spot, Vec<&mut Numeral>> = HashMap::new();
    for shown in shown.filter(|shown| shown.origin == Origin::Computed) {
        if let Datum::Number(numeral) = &mut shown.datum {
            numbers.entry(shown.spot).or_default().push(numeral);
        }
    }
    for of_slot in numbers.into_values() {
        let decimals = of_slot.iter().map(|numeral| numeral.decimals).max().unwrap_or(0);
        of_slot.into_iter().for_each(|numeral| numeral.round_to(rounding, decimals));
    }
}

struct LineScan<'s> {
    scanner: &'s Scanner,
    line: Stretch<'s>,
    glue: Glue,
    found: &'s mut Vec<Shown>,
    /// Where the listed words are. Nothing else is looked for there.
    words: Vec<Range<usize>>,
    /// Where the last computed character ended, and how many computed spaces have followed it.
    last_char: Option<(usize, usize)>,
}

impl LineScan<'_> {
    fn add(
        &mut self,
        datum: Datum,
        range: Range<usize>,
        piece: &Piece,
        nth: usize,
        standing: Standing,
    ) {
        let channel = match datum {
            Datum::Number(_) => Channel::Numbers,
            Datum::Word(_) | Datum::Message => Channel::Words,
            Datum::Char(..) => Channel::Chars,
        };
        self.found.push(Shown {
            datum,
            whole: range.clone(),
            range,
            spot: Spot {
                slot: piece.slot,
                channel,
                nth: if piece.origin == Origin::Quoted { nth } else { 0 },
            },
            standing,
            origin: piece.origin,
            is_in_prompt: false,
            is_from_main_block: piece.is_from_main_block,
        });
    }

    fn words(&mut self) {
        let line = self.line;
        if self.scanner.words.listed().next().is_none() {
            return;
        }
        let cuts: Vec<usize> = line.parts().map(|(_, range)| range.start - line.start).collect();
        let mut last: Option<(usize, usize)> = None;
        for mention in self.scanner.words.find(line.as_str(), &cuts) {
            let Some(piece) =
                cuts.partition_point(|&cut| cut <= mention.range.start).checked_sub(1)
            else {
                continue;
            };
            let nth = last.filter(|&(same, _)| same == piece).map_or(0, |(_, nth)| nth + 1);
            last = Some((piece, nth));
            let range = line.start + mention.range.start..line.start + mention.range.end;
            let standing = if mention.is_doubtful { Standing::Passing } else { Standing::Firm };
            self.add(Datum::Word(mention.word), range.clone(), &line.pieces[piece], nth, standing);
            if !mention.is_doubtful {
                self.words.push(range);
            }
        }
    }

    fn is_in_word(&self, offset: usize) -> bool {
        let nearest = self.words.get(self.words.partition_point(|word| word.end <= offset));
        nearest.is_some_and(|word| word.contains(&offset))
    }

    /// Whether two pieces that touch are read as one.
    fn belong_together(
        &self,
        left: &(&Piece, Range<usize>),
        right: &(&Piece, Range<usize>),
    ) -> bool {
        let text = self.line.text;
        let (before, after) = (&text[..left.1.end], &text[right.1.start..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let marks: &[char] = if self.glue == Glue::Joined { &['.', ','] } else { &['.'] };
        let is_in_number = (before.ends_with(is_digit)
            && after.strip_prefix(marks).unwrap_or(after).starts_with(is_digit))
            || (before.strip_suffix(marks).is_some_and(|before| before.ends_with(is_digit))
                && after.starts_with(is_digit));
        let is_numeric = |(piece, range): &(&Piece, Range<usize>)| {
            piece.origin == Origin::Computed
                || text[range.clone()].chars().all(|c| is_digit(c) || marks.contains(&c))
        };
        let is_computed = left.0.origin == Origin::Computed && right.0.origin == Origin::Computed;
        let goes_on = is_in_number && is_numeric(left) && is_numeric(right);
        match self.glue {
            Glue::Joined => goes_on || is_computed,
            // The `'0'` that pads a number, or the `'.'` inside one.
            Glue::Apart => goes_on && !is_computed && !right.0.starts_print,
        }
    }

    /// The number that starts at `at`, and its range with any sign.
    fn number_at(&self, at: usize, end: usize) -> (Numeral, Range<usize>) {
        let text = &self.line.text[..end];
        let mut last = at + length_at_start(&text[at..]);
        let mut numeral = Numeral::new(&text[at..last]);
        if self.glue == Glue::Joined
            && let Some(digits) = with_decimal_comma(&text[at..last], &text[last..])
        {
            let after = last + 1 + length_at_start(&text[last + 1..]);
            let is_comma_between = |before: &str, after: &str| {
                before.ends_with(|c: char| c.is_ascii_digit())
                    && after
                        .strip_prefix(',')
                        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            };
            let is_list = is_comma_between(&text[..after], &text[after..])
                || text[..at]
                    .strip_suffix(',')
                    .is_some_and(|before| is_comma_between(before, &text[before.len()..]));
            if !is_list {
                (numeral, last) = (Numeral::new(&digits), after);
            }
        }
        numeral.is_percentage = self.line.text[last..].trim_start_matches(' ').starts_with('%');
        let line = self.line.as_str();
        // A computed minus is a sign wherever it stands.
        let is_own_minus = text[..at].ends_with('-')
            && self
                .line
                .pieces
                .binary_search_by_key(&(at - 1), |piece| piece.range.start)
                .is_ok_and(|piece| {
                    self.line.pieces[piece].origin == Origin::Computed
                        && self.line.pieces[piece].range.end > at
                });
        if is_own_minus || has_minus(line, at - self.line.start) {
            (numeral.negated(), text.floor_char_boundary(at - 1)..last)
        } else {
            (numeral, at..last)
        }
    }

    fn computed(&mut self, piece: &Piece, range: Range<usize>) {
        let text = self.line.text;
        let value = &text[range.clone()];
        let is_vector = value.starts_with('[') && value.ends_with(']');
        let is_separator = |c: char| matches!(c, ' ' | ',' | '[' | ']');
        let is_numbers = value.contains(|c: char| c.is_ascii_digit())
            && value
                .chars()
                .all(|c| c.is_ascii_digit() || is_separator(c) || matches!(c, '.' | '-' | '\n'));
        let (mut at, mut word_start) = (range.start, self.found.len());
        while let Some(c) = text[at..range.end].chars().next() {
            let next = at + c.len_utf8();
            let starts_number = c.is_ascii_digit()
                && (is_numbers || (is_vector && !text[..at].ends_with(char::is_alphanumeric)));
            let is_sign =
                c == '-' && text[next..range.end].starts_with(|c: char| c.is_ascii_digit());
            if self.is_in_word(at) {
                at = next;
            } else if starts_number {
                let (numeral, place) = self.number_at(at, range.end);
                at = place.end;
                self.add(Datum::Number(numeral), place, piece, 0, Standing::Firm);
                word_start = self.found.len();
            } else if is_numbers || (is_vector && (is_separator(c) || is_sign)) {
                self.end_word(&mut word_start);
                at = next;
            } else {
                let spaces = self.last_char.filter(|&(end, _)| end == at).map(|(_, spaces)| spaces);
                if c.is_whitespace() {
                    self.end_word(&mut word_start);
                    self.last_char = spaces.map(|spaces| (next, spaces + 1));
                } else {
                    self.add(Datum::Char(c, spaces), at..next, piece, 0, Standing::Firm);
                    self.last_char = Some((next, 0));
                }
                at = next;
            }
        }
        self.end_word(&mut word_start);
    }

    /// Makes one word of the characters found from `start` on.
    fn end_word(&mut self, start: &mut usize) {
        if let [first, .., last] = &self.found[*start..] {
            let whole = first.range.start..last.range.end;
            self.found[*start..].iter_mut().for_each(|shown| shown.whole = whole.clone());
        }
        *start = self.found.len();
    }

    fn quoted(&mut self, piece: &Piece, range: Range<usize>) {
        let text = self.line.text;
        let quote = &text[range.clone()];
        let is_in_list = |c: char| {
            c.is_ascii_digit()
                || c.is_whitespace()
                || matches!(c, ',' | '.' | '-' | ';' | '[' | ']' | '{' | '}')
        };
        // Where the numbers start that make up all the rest of the quote, after a `:` or nothing.
        let lead = quote.trim_end_matches(is_in_list);
        let is_announced = lead.trim_end_matches(['R', '$', ' ']).ends_with([':', '=']);
        let stated_from =
            if lead.is_empty() || is_announced { range.start + lead.len() } else { range.end };
        let (mut at, mut nth) = (range.start, 0);
        while let Some(c) = text[at..range.end].chars().next() {
            let start = at;
            at += c.len_utf8();
            if self.is_in_word(start) && !is_letter(c) {
                continue;
            } else if c.is_ascii_digit() {
                let (numeral, place) = self.number_at(start, range.end);
                at = place.end;
                // `1. ` and `1 - ` number what follows.
                let is_marker =
                    lead.is_empty() && nth == 0 && matches!(text[at..range.end].trim(), "." | "-");
                let standing = if start >= stated_from && !is_marker {
                    Standing::Stated
                } else {
                    Standing::Passing
                };
                self.add(Datum::Number(numeral), place, piece, nth, standing);
            } else if quote.trim().len() == c.len_utf8()
                && !is_ignored(c)
                && !self.is_in_word(start)
            {
                self.add(Datum::Char(c, None), start..at, piece, nth, Standing::Passing);
            } else if is_letter(c) {
                at = text[at..range.end]
                    .find(|c| !is_letter(c))
                    .map_or(range.end, |length| at + length);
                self.quoted_word(piece, start..at, nth);
            } else {
                continue;
            }
            nth += 1;
        }
    }

    fn quoted_word(&mut self, piece: &Piece, range: Range<usize>, nth: usize) {
        let word = &self.line.text[range.clone()];
        if let Some((_, digits)) =
            SPELT_NUMBERS.iter().find(|(spelt, _)| spelt.eq_ignore_ascii_case(word))
        {
            self.add(
                Datum::Number(Numeral::new(digits)),
                range.clone(),
                piece,
                nth,
                Standing::Spelt,
            );
        }
        if self.scanner.texts.is_empty() || self.is_in_word(range.start) {
            return;
        }
        let Some(known) = self.scanner.texts.get(&fold(word)) else { return };
        // Of a single letter, the case may be the very result.
        for c in if word.chars().nth(1).is_none() { word.chars() } else { known.chars() } {
            self.add(Datum::Char(c, None), range.clone(), piece, nth, Standing::Passing);
        }
    }
}
