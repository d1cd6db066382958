//! Guesses what was typed in a run that was pasted with no marks.

use std::ops::Range;

use super::case::{Case, Form, line_around};
use super::scan::{essence, is_ignored, is_sentence};
use crate::source::spells_number;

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

/// The same for a program that has not printed the run's question, which is passed over.
pub(super) fn answer_after(text: &str, offset: usize) -> Option<Range<usize>> {
    let rest = typed_after(text, offset)?;
    let line_start = line_around(text, rest.start).start;
    let line = &text[line_start..rest.end];
    let question = question_length(line).or_else(|| unpunctuated_question_length(line));
    typed_after(text, rest.start.max(line_start + question.unwrap_or(0)))
}

/// Whether what was taken as typed starts with a question. After one, anything may be an answer.
pub(super) fn is_question(text: &str, typed: &Range<usize>) -> bool {
    !text[..typed.start].trim_end().ends_with(['?', ':'])
        && answer_after(text, typed.start).is_some_and(|answer| answer != *typed)
}

/// Up to the last `?` or `:` after some word. The colon of `10:30` ends nothing.
fn question_length(line: &str) -> Option<usize> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_in_time =
        |at: usize| line[..at].ends_with(is_digit) && line[at + 1..].starts_with(is_digit);
    let (end, _) = line.rmatch_indices(['?', ':']).find(|&(at, _)| !is_in_time(at))?;
    line[..end].contains(char::is_alphabetic).then_some(end + 1)
}

/// Of the `n =` in `n = 4`, the `Digite n` in `Digite n 4`, and the whole of `Digite o seu nome`.
fn unpunctuated_question_length(line: &str) -> Option<usize> {
    let mut question = line;
    while let Some((before, last)) = question.rsplit_once(' ')
        && spells_number(last)
    {
        question = before.trim_end();
    }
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
