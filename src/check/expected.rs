//! A case under some rules, prepared once for all the runs that are compared with it.

use std::ops::Range;

use super::case::{Case, Form};
use super::scan::{self, essence};
use super::{Mode, Rules, readers, unmarked};

/// One thing to be matched.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Item {
    Char(char),
    Number(Box<Number>),
    /// A line is read here.
    Input,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Number {
    pub digits: String,
    /// For the 7 of `7,5`: `7.5`, which stands for this item and the next.
    pub with_decimal_comma: Option<String>,
}

/// An item, and its place in the case.
#[derive(Debug, Clone)]
pub(super) struct Atom {
    pub item: Item,
    /// Where it is in the case's text.
    pub range: Range<usize>,
    /// It is in what looks like the question for the typed line with this index.
    pub asks_for: Option<usize>,
}

impl Atom {
    pub fn new(item: Item, range: Range<usize>) -> Self {
        Self { item, range, asks_for: None }
    }
}

/// One line of a case's text.
pub(super) struct CaseLine<'c> {
    /// Without its ending.
    pub text: &'c str,
    pub start: usize,
    /// `linhas` and `ignorar` leave it in.
    pub is_kept: bool,
    /// Its ending is the Enter of a typed line.
    pub ends_in_read: bool,
}

impl CaseLine<'_> {
    pub fn input_atom(&self) -> Atom {
        let end = self.start + self.text.len();
        Atom::new(Item::Input, end..end + 1)
    }
}

/// The lines that `linhas` and `ignorar` leave in, by the essences of their texts.
#[derive(Debug, Clone)]
pub(super) struct LineFilter {
    wanted: Vec<String>,
    ignored: Vec<String>,
}

impl LineFilter {
    pub fn of(rules: &Rules) -> Self {
        let essences = |texts: &[String]| {
            texts.iter().map(|text| essence(text)).filter(|text| !text.is_empty()).collect()
        };
        Self { wanted: essences(&rules.lines), ignored: essences(&rules.ignored) }
    }

    fn keeps_all(&self) -> bool {
        self.wanted.is_empty() && self.ignored.is_empty()
    }

    /// `scratch` saves an allocation.
    pub fn keeps(&self, line: &str, scratch: &mut String) -> bool {
        if self.keeps_all() {
            return true;
        }
        scratch.clear();
        scan::push_essence(line, scratch);
        let has_any = |texts: &[String]| texts.iter().any(|text| scratch.contains(text.as_str()));
        (self.wanted.is_empty() || has_any(&self.wanted)) && !has_any(&self.ignored)
    }
}

/// An offset in the case's text, and the whole number there.
type ShownInteger = (usize, i64);

#[derive(Debug, Clone)]
pub(crate) struct Expected {
    pub case: Case,
    pub(super) rules: Rules,
    /// What a run must produce, in the modes that compare text.
    pub(super) atoms: Vec<Atom>,
    /// An `=` after a number is no mere punctuation, as other cases have `<` or `>` there.
    pub(super) compares_equals: bool,
    filter: LineFilter,
    /// For a plain case of which only some lines count, the same with all of them.
    unfiltered: Option<Box<Expected>>,
    /// The whole numbers of the transcript, typed ones included, by offset: the likeliest draws.
    integers: Vec<ShownInteger>,
}

impl Expected {
    pub fn new(mut case: Case, rules: &Rules) -> Self {
        if rules.mode == Mode::Drawing {
            case = unmarked::with_guessed_marks(&case);
        }
        let mut integers = integers_in(&case.text);
        for typed in &case.typed {
            integers.extend(integers_in(&typed.line).into_iter().map(|(_, n)| (typed.at, n)));
        }
        integers.sort_by_key(|&(at, _)| at);

        let filter = LineFilter::of(rules);
        let mut unfiltered = None;
        if case.form == Form::Plain && !filter.keeps_all() {
            let all_lines = Rules { lines: Vec::new(), ignored: Vec::new(), ..rules.clone() };
            unfiltered = Some(Box::new(Self::new(case.clone(), &all_lines)));
        }
        let mut expected = Self {
            case,
            rules: rules.clone(),
            atoms: Vec::new(),
            compares_equals: false,
            filter,
            unfiltered,
            integers,
        };
        expected.atoms = readers::atoms(&expected);
        expected
    }

    /// The transcript's whole numbers before `offset`, and those from there on.
    pub(super) fn integers_around(&self, offset: usize) -> (&[ShownInteger], &[ShownInteger]) {
        self.integers.split_at(self.integers.partition_point(|&(at, _)| at < offset))
    }

    /// Whether it shows how two numbers compare, as in `3 < 5`.
    pub(super) fn has_inequality(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        self.case.text.match_indices(['<', '>']).any(|(at, _)| {
            self.case.text[..at].trim_end_matches(' ').ends_with(is_digit)
                && self.case.text[at + 1..].trim_start_matches([' ', '-']).starts_with(is_digit)
        })
    }

    pub(super) fn compare_equals(&mut self) {
        self.compares_equals = true;
        self.atoms = readers::atoms(self);
    }

    pub(super) fn unfiltered(&self) -> Option<&Self> {
        self.unfiltered.as_deref()
    }

    pub(super) fn filters_lines(&self) -> bool {
        !self.filter.keeps_all()
    }

    /// Whether `linhas` and `ignorar` leave this line in. `scratch` saves an allocation.
    pub(crate) fn keeps(&self, line: &str, scratch: &mut String) -> bool {
        self.filter.keeps(line, scratch)
    }

    /// Whether the places where input is read are compared too, by a reader that does so.
    pub(super) fn compares_reads(&self) -> bool {
        self.case.form == Form::Marked && !self.filters_lines()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = CaseLine<'_>> {
        let (mut next, mut scratch) = (0, String::new());
        self.case.text.split('\n').map(move |text| {
            let (start, end) = (next, next + text.len());
            next = end + 1;
            let ends_in_read = self.case.form == Form::Marked
                && self.case.typed.binary_search_by_key(&end, |typed| typed.at).is_ok();
            CaseLine { text, start, is_kept: self.keeps(text, &mut scratch), ends_in_read }
        })
    }

    /// Where in the case's text the first `atoms` end.
    pub(super) fn offset_after(&self, atoms: usize) -> usize {
        atoms.checked_sub(1).map_or(0, |last| self.atoms[last].range.end)
    }
}

/// The whole part of each number in `text`, with its sign.
fn integers_in(text: &str) -> Vec<ShownInteger> {
    let mut integers = Vec::new();
    for range in scan::numbers_in(text) {
        let whole = text[range.clone()].split('.').next().unwrap_or_default();
        if let Ok(magnitude) = whole.parse::<i64>() {
            let is_negative = text[..range.start].ends_with('-');
            integers.push((range.start, if is_negative { -magnitude } else { magnitude }));
        }
    }
    integers
}
