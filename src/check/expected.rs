//! A case under some rules: the sequence of things that a run must produce.
//!
//! In `texto`, `Média: 7.5` is the atoms `m`, `e`, `d`, `i`, `a` and the number 7.5. In `valores` it is
//! only the number.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::case::{Case, CaseError, Form, line_around};
use super::number::length_at_start;
use super::scan::{self, Found, Sign, essence, is_ignored, looks_like_prompt, plainly};
use super::{Mode, Rules};

/// One thing to be matched.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Item {
    Char(char),
    Number(Box<Number>),
    /// The listed word with this index.
    Word(usize),
    /// A line is read here.
    Input,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Number {
    pub sign: Sign,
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
    /// It is in what looks like the question before a `leia`.
    pub in_prompt: bool,
    /// How many lines are typed before it, if the case tells.
    pub reads_before: Option<usize>,
}

/// An offset in the case's text, and the whole number there.
type ShownInteger = (usize, i64);

/// A case, prepared once for all the runs that are compared with it.
#[derive(Debug)]
pub(crate) struct Expected {
    pub case: Case,
    pub(super) rules: Rules,
    pub(super) atoms: Vec<Atom>,
    /// The essences of the rules' words and lines.
    pub(super) words: Vec<String>,
    lines: Vec<String>,
    /// The whole numbers of the transcript, typed ones included, by offset: the likeliest draws.
    integers: Vec<ShownInteger>,
}

impl Expected {
    pub fn new(case: Case, rules: &Rules) -> Self {
        let essences = |texts: &[String]| {
            texts.iter().map(|text| essence(text)).filter(|text| !text.is_empty()).collect()
        };
        let mut integers = integers_in(&case.text);
        for typed in &case.typed {
            integers.extend(integers_in(&typed.line).into_iter().map(|(_, n)| (typed.at, n)));
        }
        integers.sort_by_key(|&(at, _)| at);

        let (words, lines) = (essences(&rules.words), essences(&rules.lines));
        let mut expected =
            Self { case, rules: rules.clone(), atoms: Vec::new(), words, lines, integers };
        expected.atoms = expected.atoms();
        expected
    }

    /// The transcript's whole numbers before `offset`, and those from there on.
    pub(super) fn integers_around(&self, offset: usize) -> (&[ShownInteger], &[ShownInteger]) {
        self.integers.split_at(self.integers.partition_point(|&(at, _)| at < offset))
    }

    pub(super) fn filters_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Whether `linhas` keeps this line. `scratch` saves an allocation.
    pub(crate) fn keeps(&self, line: &str, scratch: &mut String) -> bool {
        if self.lines.is_empty() {
            return true;
        }
        scratch.clear();
        scan::push_essence(line, scratch);
        self.lines.iter().any(|wanted| scratch.contains(wanted.as_str()))
    }

    /// Whether the places where input is read are compared too.
    pub(super) fn compares_reads(&self) -> bool {
        self.case.form == Form::Marked && self.rules.mode != Mode::Values && !self.filters_lines()
    }

    /// The first atom from this one on that a run can't skip.
    pub(super) fn next_compared(&self, first: usize) -> Option<&Atom> {
        self.atoms[first..].iter().find(|atom| !self.is_skipped(atom))
    }

    fn is_skipped(&self, atom: &Atom) -> bool {
        atom.in_prompt && self.rules.mode == Mode::Values
    }

    pub fn has_something_to_compare(&self) -> bool {
        self.atoms.iter().any(|atom| atom.item != Item::Input && !self.is_skipped(atom))
    }

    pub fn require_something_to_compare(&self) -> Result<(), CaseError> {
        if self.has_something_to_compare() {
            return Ok(());
        }
        let advice = match self.rules.mode {
            _ if self.filters_lines() => {
                "Nenhuma linha com algo a comparar contém os textos de `linhas`."
            }
            Mode::Values => {
                "Em `valores` só contam os números e as `palavras` que estão fora das perguntas."
            }
            _ => "O programa esperado não imprime nada.",
        };
        let message = format!("não há nada para comparar, e qualquer programa passaria. {advice}");
        Err(CaseError::at(&self.case.name, 1, message))
    }

    /// The part of the text that looks like the question for each typed line.
    fn prompts(&self) -> Vec<Range<usize>> {
        let text = &self.case.text;
        let mut prompts = Vec::new();
        if self.case.form != Form::Marked {
            return prompts;
        }
        let mut start = 0;
        for typed in &self.case.typed {
            let before = text[start..typed.at].trim_end();
            let last_line = start + line_around(before, before.len()).start..start + before.len();
            let is_typed_on_same_line = !text[last_line.end..typed.at].contains('\n');
            if looks_like_prompt(&text[last_line.clone()], is_typed_on_same_line) {
                prompts.push(last_line);
            }
            start = typed.at + 1;
        }
        prompts
    }

    fn atoms(&self) -> Vec<Atom> {
        let prompts = self.prompts();
        let mut atoms = Vec::new();
        for (item, range) in self.items() {
            let nearest = prompts.get(prompts.partition_point(|prompt| prompt.end <= range.start));
            let in_prompt =
                item != Item::Input && nearest.is_some_and(|prompt| prompt.contains(&range.start));
            let reads_before = match self.case.form {
                Form::Marked => {
                    Some(self.case.typed.partition_point(|typed| typed.at < range.start))
                }
                Form::Plain | Form::Pair => None,
            };
            atoms.push(Atom { item, range, in_prompt, reads_before });
        }
        atoms
    }

    fn items(&self) -> Vec<(Item, Range<usize>)> {
        let (text, typed) = (&self.case.text, &self.case.typed);
        let mut items: Vec<(Item, Range<usize>)> = Vec::new();
        let (mut start, mut scratch) = (0, String::new());
        for line in text.split('\n') {
            let end = start + line.len();
            let is_read_here =
                self.compares_reads() && typed.binary_search_by_key(&end, |typed| typed.at).is_ok();
            if self.keeps(line, &mut scratch) {
                let mut add = |item, range: Range<usize>| {
                    items.push((item, start + range.start..start + range.end))
                };
                match self.rules.mode {
                    Mode::Text => text_items(line, &mut add),
                    Mode::Values => self.value_items(line, &mut add),
                    // What is typed follows the spaces, so there they count.
                    Mode::Exact if is_read_here => exact_items(line, &mut add),
                    Mode::Exact => {
                        exact_items(line.trim_end_matches(is_trailing_space), &mut add);
                        add(Item::Char('\n'), line.len()..line.len());
                    }
                }
            }
            start = end + 1;
            if is_read_here {
                items.push((Item::Input, end..start));
            }
        }
        while items.last().is_some_and(|last| last.0 == Item::Char('\n')) {
            items.pop();
        }

        items
    }

    fn value_items(&self, line: &str, add: &mut impl FnMut(Item, Range<usize>)) {
        for (found, range) in scan::values_in(line, &self.words, &[]) {
            match found {
                Found::Word(word, _) => add(Item::Word(word), range),
                Found::Digits(sign) => {
                    for (at, part) in scan::numbers_in(&line[range.clone()]).enumerate() {
                        let part = range.start + part.start..range.start + part.end;
                        add(number_at(line, &part, if at == 0 { sign } else { Sign::Plus }), part);
                    }
                }
            }
        }
    }

    /// In a plain case: what was typed at `offset`, which is the rest of its line or else the next line with anything on it.
    pub(super) fn typed_after(&self, offset: usize) -> Option<Range<usize>> {
        let text = &self.case.text;
        let begins_number = |at: usize| {
            text[at..].starts_with('.')
                && text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
                && !text[..at].ends_with('.')
        };
        let (skipped, _) = text[offset..]
            .char_indices()
            .find(|&(at, c)| !is_ignored(c) || begins_number(offset + at))?;
        let start = offset + skipped;
        Some(start..start + text[start..line_around(text, start).end].trim_end().len())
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

fn number_at(line: &str, range: &Range<usize>, sign: Sign) -> Item {
    let digits = &line[range.clone()];
    let with_decimal_comma = with_decimal_comma(digits, &line[range.end..]);
    Item::Number(Box::new(Number { sign, digits: digits.to_owned(), with_decimal_comma }))
}

/// `7.5`, for the digits `7` followed by `,5`.
fn with_decimal_comma(digits: &str, rest: &str) -> Option<String> {
    let rest = rest.strip_prefix(',')?;
    let decimals = &rest[..length_at_start(rest)];
    // `1.250,50` has a point for its thousands.
    let is_whole = digits
        .split_once('.')
        .is_none_or(|(thousands, units)| thousands.len() <= 3 && units.len() == 3);
    if !is_whole || decimals.is_empty() || decimals.contains('.') {
        return None;
    }
    Some(format!("{}.{decimals}", digits.replace('.', "")))
}

fn text_items(line: &str, add: &mut impl FnMut(Item, Range<usize>)) {
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        let mut range = at..at + length_at_start(&line[at..]).max(c.len_utf8());
        at = range.end;
        if c.is_ascii_digit() {
            add(number_at(line, &range, Sign::Plus), range);
        } else if !is_ignored(c) {
            // A letter's range includes its accents, so that none is left over to be taken as typed.
            range.end = line.len() - line[at..].trim_start_matches(is_combining_mark).len();
            plainly(c, |c| add(Item::Char(c), range.clone()));
        }
    }
}

fn exact_items(text: &str, add: &mut impl FnMut(Item, Range<usize>)) {
    // Taking accents apart moves the offsets, but only within the line.
    let mut offsets = text.char_indices().map(|(at, _)| at).skip(1);
    let mut start = 0;
    for c in exact_chars(text) {
        let end = offsets.next().unwrap_or(text.len());
        add(Item::Char(c), start..end);
        start = end;
    }
}

pub(super) fn is_trailing_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r')
}

/// Accents are compared apart from their letters, so that it doesn't matter how either side wrote them.
pub(super) fn exact_chars(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(UnicodeNormalization::nfd)
}
