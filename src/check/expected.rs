//! A case under some rules: the sequence of things that a run must produce.

use std::ops::Range;

use super::case::{Case, CaseError, Form, line_around};
use super::number::length_at_start;
use super::scan::{self, Found, Sign, essence, is_ignored, looks_like_prompt, plainly};
use super::{Mode, Rules};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Item {
    Char(char),
    Number(Box<Number>),
    Word(usize),
    Input,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Number {
    pub sign: Sign,
    pub digits: String,
    /// For the 7 of `7,5`: `7.5`, which stands for this item and the next.
    pub with_decimal_comma: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) struct Atom {
    pub item: Item,
    /// Where it is in the case's text.
    pub range: Range<usize>,
    pub in_prompt: bool,
    /// How many lines are typed before it, if the case tells.
    pub reads_before: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Expected {
    pub case: Case,
    pub(super) rules: Rules,
    pub(super) atoms: Vec<Atom>,
    /// The essences of the rules' words and lines.
    pub(super) words: Vec<String>,
    lines: Vec<String>,
    /// The whole numbers of the transcript, typed ones included, by offset: the likeliest draws.
    pub(super) integers: Vec<(usize, i64)>,
}

impl Expected {
    pub fn new(case: Case, rules: &Rules) -> Self {
        let essences = |texts: &[String]| {
            texts.iter().map(|text| essence(text)).filter(|text| !text.is_empty()).collect()
        };
        let integers_of = |text: &str, at: Option<usize>| -> Vec<(usize, i64)> {
            let signed = |range: Range<usize>| {
                let magnitude: i64 = text[range.clone()].split('.').next()?.parse().ok()?;
                Some((
                    at.unwrap_or(range.start),
                    if text[..range.start].ends_with('-') { -magnitude } else { magnitude },
                ))
            };
            scan::numbers_in(text).filter_map(signed).collect()
        };
        let mut integers = integers_of(&case.text, None);
        integers
            .extend(case.typed.iter().flat_map(|typed| integers_of(&typed.line, Some(typed.at))));
        integers.sort_by_key(|&(at, _)| at);

        let (words, lines) = (essences(&rules.words), essences(&rules.lines));
        let mut expected =
            Self { case, rules: rules.clone(), atoms: Vec::new(), words, lines, integers };
        expected.atoms = expected.atomise();
        expected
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
        let advice = match self.rules.mode {
            _ if self.filters_lines() => {
                "Nenhuma linha com algo a comparar contém os textos de `linhas`."
            }
            Mode::Values => {
                "Em `valores` só contam os números e as `palavras` que estão fora das perguntas."
            }
            _ => "O programa esperado não imprime nada.",
        };
        let refusal = || {
            CaseError::at(
                &self.case.name,
                1,
                format!("não há nada para comparar, e qualquer programa passaria. {advice}"),
            )
        };
        self.has_something_to_compare().then_some(()).ok_or_else(refusal)
    }

    /// The part of the text that looks like the question for each typed line.
    fn prompts(&self) -> Vec<Range<usize>> {
        let text = &self.case.text;
        let typed = self.case.typed.iter().filter(|_| self.case.form == Form::Marked);
        let starts = [0].into_iter().chain(typed.clone().map(|typed| typed.at + 1));
        let prompt = |(start, at): (usize, usize)| {
            let before = text[start..at].trim_end();
            let line = start + line_around(before, before.len()).start..start + before.len();
            looks_like_prompt(&text[line.clone()], !text[line.end..at].contains('\n'))
                .then_some(line)
        };
        starts.zip(typed.map(|typed| typed.at)).filter_map(prompt).collect()
    }

    fn atomise(&self) -> Vec<Atom> {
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
                    Mode::Exact => exact_items(line, is_read_here, &mut add),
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

        let prompts = self.prompts();
        let atom = |(item, range): (Item, Range<usize>)| Atom {
            in_prompt: item != Item::Input
                && prompts
                    .get(prompts.partition_point(|prompt| prompt.end <= range.start))
                    .is_some_and(|prompt| prompt.contains(&range.start)),
            reads_before: (self.case.form == Form::Marked)
                .then(|| typed.partition_point(|typed| typed.at < range.start)),
            item,
            range,
        };
        items.into_iter().map(atom).collect()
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

fn number_at(line: &str, range: &Range<usize>, sign: Sign) -> Item {
    let digits = &line[range.clone()];
    let decimals = line[range.end..].strip_prefix(',').map(|rest| &rest[..length_at_start(rest)]);
    let is_whole = |part: &&str| !part.is_empty() && !part.contains('.');
    // `1.250,50` has a point for its thousands.
    let is_whole_part = digits
        .split_once('.')
        .is_none_or(|(thousands, units)| thousands.len() <= 3 && units.len() == 3);
    let with_decimal_comma = decimals
        .filter(is_whole)
        .filter(|_| is_whole_part)
        .map(|decimals| format!("{}.{decimals}", digits.replace('.', "")));
    Item::Number(Box::new(Number { sign, digits: digits.to_owned(), with_decimal_comma }))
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
            range.end += line[at..]
                .chars()
                .take_while(|&next| unicode_normalization::char::is_combining_mark(next))
                .map(char::len_utf8)
                .sum::<usize>();
            plainly(c, |c| add(Item::Char(c), range.clone()));
        }
    }
}

fn exact_items(line: &str, is_read_here: bool, add: &mut impl FnMut(Item, Range<usize>)) {
    let kept = if is_read_here { line } else { line.trim_end_matches(is_trailing_space) };
    // Composing accents moves the offsets, but only within the line.
    let mut offsets =
        kept.char_indices().map(|(at, _)| at).chain(std::iter::repeat(kept.len())).peekable();
    for c in exact_chars(kept) {
        let start = offsets.next().unwrap_or_default();
        add(Item::Char(c), start..offsets.peek().copied().unwrap_or(start));
    }
    if !is_read_here {
        add(Item::Char('\n'), line.len()..line.len());
    }
}

pub(super) fn is_trailing_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r')
}

/// Accents are compared apart from their letters, so that it doesn't matter how either side wrote them.
pub(super) fn exact_chars(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(unicode_normalization::UnicodeNormalization::nfd)
}
