//! Guesses what was typed in a run that was pasted with no marks.

use std::ops::Range;

use super::case::{Case, Form, line_around};
use super::scan::{essence, is_ignored, is_sentence};
use super::wanted::Wanted;
use crate::source::spells_number;

/// A longer line is taken whole, or one of many numbers would take quadratic time.
const LONGEST_LINE: usize = 2_000;
/// What ends a question.
const QUESTION_MARKS: [char; 3] = ['?', ':', '>'];
/// Words that make a question of a line with no `?` or `:`. Any other may be a typed name or address.
const ASKING_WORDS: [&str; 12] = [
    "digite",
    "informe",
    "entre",
    "insira",
    "introduza",
    "escreva",
    "forneca",
    "escolha",
    "diga",
    "qual",
    "quantos",
    "quantas",
];

/// What was typed at `offset`: the rest of its line, or else the next line with anything on it.
pub(super) fn typed_after(text: &str, offset: usize) -> Option<Range<usize>> {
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

/// The same for a program that has not printed the run's question, which is passed over. Nothing if
/// what comes next is no answer, but something that the program should have printed.
pub(super) fn answer_after(text: &str, offset: usize, wanted: Wanted) -> Option<Range<usize>> {
    let rest = typed_after(text, offset)?;
    let line_start = line_around(text, rest.start).start;
    let line = &text[line_start..rest.end];
    if line.len() > LONGEST_LINE {
        return Some(rest);
    }
    let question = question_length(line).or_else(|| instruction_length(line));
    let answer = typed_after(text, rest.start.max(line_start + question.unwrap_or(0)))?;
    let is_whole_line = text[line_start..rest.start].chars().all(is_ignored);
    match wanted {
        Wanted::Number => final_number(text, &answer).or_else(|| match question {
            Some(_) => Some(answer),
            // `Primeiro número`, with the number below.
            None => typed_after(text, rest.end)
                .filter(|below| !text[below.clone()].contains(char::is_alphabetic))
                .and_then(|below| final_number(text, &below)),
        }),
        Wanted::Word | Wanted::Anything if question.is_some() || is_whole_line => {
            let cursor = text[answer.clone()].strip_prefix("> ");
            typed_after(text, answer.end - cursor.map_or(answer.len(), str::len))
        }
        Wanted::Word | Wanted::Anything => None,
    }
}

/// Whether what was taken as typed holds more than the answer. After a question, any words may be one.
pub(super) fn holds_question(text: &str, typed: &Range<usize>, wanted: Wanted) -> bool {
    let taken = &text[typed.clone()];
    let asks = || question_length(taken).or_else(|| instruction_length(taken)).is_some();
    (wanted == Wanted::Number || (!follows_question(text, typed) && asks()))
        && answer_after(text, typed.start, wanted).is_some_and(|answer| answer != *typed)
}

/// Whether it is safe to tell the user that this was typed.
pub(super) fn is_likely_answer(text: &str, typed: &Range<usize>) -> bool {
    spells_number(&text[typed.clone()]) || follows_question(text, typed)
}

pub(super) fn follows_question(text: &str, typed: &Range<usize>) -> bool {
    text[..typed.start].trim_end().ends_with(QUESTION_MARKS)
}

pub(super) fn is_last_item(text: &str, typed: &Range<usize>) -> bool {
    text[typed.end..].chars().all(is_ignored)
}

/// The first of the numbers that end `part`: the 7 of `R$ 7`, of `> 7` and of `7 8`.
fn final_number(text: &str, part: &Range<usize>) -> Option<Range<usize>> {
    let numbers = text[part.clone()].trim_start_matches(['>', '$']);
    let numbers = numbers[length_before_numbers(numbers)..].trim_start();
    let start = part.end - numbers.len();
    Some(start..start + without_separator(numbers.split_whitespace().next()?).len())
}

fn length_before_numbers(line: &str) -> usize {
    let mut before = line;
    while let Some(last) =
        before.split_whitespace().next_back().filter(|word| spells_number(without_separator(word)))
    {
        before = before.trim_end().strip_suffix(last).unwrap_or_default();
    }
    before.trim_end().len()
}

fn without_separator(word: &str) -> &str {
    word.trim_end_matches([',', ';'])
}

/// Up to the last of those marks after some word. The colon of `10:30` ends nothing.
fn question_length(line: &str) -> Option<usize> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_in_time =
        |at: usize| line[..at].ends_with(is_digit) && line[at + 1..].starts_with(is_digit);
    let (end, _) = line.rmatch_indices(QUESTION_MARKS).find(|&(at, _)| !is_in_time(at))?;
    line[..end].contains(char::is_alphabetic).then_some(end + 1)
}

/// Of the `n =` in `n = 4`, the `Digite n` in `Digite n 4`, and the whole of `Digite o seu nome`.
fn instruction_length(line: &str) -> Option<usize> {
    let question = &line[..length_before_numbers(line)];
    let asks = question.ends_with(['=', '>'])
        || question.split_whitespace().any(|word| ASKING_WORDS.contains(&essence(word).as_str()));
    asks.then_some(question.len())
}

/// A plain case, with what follows each question taken as typed.
pub(super) fn with_guessed_marks(case: &Case) -> Case {
    let mut typed = Vec::new();
    let (mut start, mut awaits_answer) = (0, false);
    for line in case.text.split_inclusive('\n') {
        let question_end = line.rfind(['?', ':']).filter(|&end| is_sentence(&line[..end]));
        let answer_start = match question_end {
            Some(end) => Some(end + 1),
            None if awaits_answer => Some(0),
            None => None,
        };
        if let Some(at) = answer_start {
            let answer = line[at..].trim();
            awaits_answer = answer.is_empty();
            if !awaits_answer {
                let first = start + line.len() - line[at..].trim_start().len();
                typed.push(first..first + answer.len());
            }
        }
        start += line.len();
    }
    if typed.is_empty() || case.form != Form::Plain { case.clone() } else { case.marked_at(&typed) }
}
