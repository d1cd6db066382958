//! Something on a screen that could be a result: a number, a listed word or a character of a computed text.

use std::cmp::Ordering;
use std::ops::Range;

use super::numeral::Numeral;
use super::words::Word;
use crate::check::screen::{Screen, Slot};
use crate::runtime::Origin;
use crate::source::clip;

#[derive(Debug, Clone)]
pub(in crate::check) enum Datum {
    Number(Numeral),
    Word(Word),
    /// With how many computed spaces part it from the one before, if nothing else does.
    Char(char, Option<usize>),
    /// Wording that may stand for a listed word.
    Message,
}

/// Each kind of result is in its own order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::check) enum Channel {
    Numbers,
    Words,
    Chars,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Numbers, Self::Words, Self::Chars];
}

/// How much something looks like a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// A computed value, or a listed word.
    Firm,
    /// A quoted number that stands where a value would: `'Total: 0'`.
    Stated,
    /// Part of the wording, which counts only if it is needed: `'de 1 a 6'`.
    Passing,
    /// `nenhum` for zero, `um` for one.
    Spelt,
}

/// A slot, or one of the things in a quoted text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Spot {
    pub slot: Slot,
    pub nth: usize,
    pub channel: Channel,
}

#[derive(Debug, Clone)]
pub(in crate::check) struct Shown {
    pub datum: Datum,
    /// In the screen's text.
    pub range: Range<usize>,
    /// The number or word that it is, or is a character of.
    pub(super) whole: Range<usize>,
    pub(super) spot: Spot,
    pub(super) standing: Standing,
    pub(super) origin: Origin,
    pub(super) is_in_prompt: bool,
    pub(super) is_from_main_block: bool,
}

impl Shown {
    pub fn channel(&self) -> Channel {
        self.spot.channel
    }

    pub(super) fn word(&self) -> Option<Word> {
        if let Datum::Word(word) = self.datum { Some(word) } else { None }
    }

    /// Whether anyone would take it for a result.
    pub(super) fn is_plain_result(&self) -> bool {
        self.standing == Standing::Firm && !self.is_in_prompt
    }

    /// Whether, if it is no result, someone might take it for one.
    pub(super) fn could_mislead(&self) -> bool {
        matches!(self.standing, Standing::Firm | Standing::Stated) && !self.is_in_prompt
    }

    pub(super) fn number(&self) -> Option<f64> {
        if let Datum::Number(numeral) = &self.datum { Some(numeral.value) } else { None }
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.datum, Datum::Number(_))
    }

    pub(super) fn is_whole_number(&self) -> bool {
        matches!(&self.datum, Datum::Number(numeral) if numeral.decimals == 0)
    }

    pub(super) fn is_zero(&self) -> bool {
        self.number() == Some(0.0)
    }

    /// As a report quotes it.
    pub(super) fn spelling(&self, screen: &Screen) -> String {
        clip(&screen.text[self.whole.clone()], 60)
    }

    /// An order in which two equal sets of one channel come out alike.
    pub(super) fn by_value(&self, other: &Self, screen: &Screen) -> Ordering {
        match (&self.datum, &other.datum) {
            (Datum::Number(a), Datum::Number(b)) => (a.value + 0.0).total_cmp(&(b.value + 0.0)),
            (Datum::Char(..), Datum::Char(..)) => {
                screen.text[self.whole.clone()].cmp(&screen.text[other.whole.clone()])
            }
            _ => self.word().cmp(&other.word()),
        }
    }

    /// Whether `printed` says the same as this.
    pub fn is_given_by(&self, printed: &Self, tolerance: f64) -> bool {
        match (&self.datum, &printed.datum) {
            (Datum::Number(wanted), Datum::Number(number)) => wanted.is_given_by(number, tolerance),
            (Datum::Word(wanted), Datum::Word(word)) => wanted == word,
            (Datum::Char(wanted, spaces), Datum::Char(c, printed_spaces)) => {
                wanted == c && spaces.zip(*printed_spaces).is_none_or(|(a, b)| a == b)
            }
            _ => false,
        }
    }
}
