//! Which quoted text may be only decoration, such as a title or a goodbye.
//!
//! One of the exercise's own messages never is: a program that lacks a `senão` prints both outcomes,
//! and is wrong.

use std::collections::HashSet;

use crate::check::expected::Expected;
use crate::check::scan::essence;

/// How many cases, and how many bytes of each, are enough to know an exercise's messages.
const CASES_READ: usize = 40;
const BYTES_READ: usize = 4_000;
const NEGATIONS: [&str; 3] = ["nao", "nem", "nunca"];

/// What an exercise's cases print.
#[derive(Debug, Default)]
pub(in crate::check) struct Messages {
    /// The essence of each case's lines.
    texts: Vec<String>,
    lines: HashSet<String>,
    /// The words that some cases have and others lack.
    telling_words: HashSet<String>,
}

impl Messages {
    pub fn of<'e>(cases: impl IntoIterator<Item = &'e Expected>) -> Self {
        let mut messages = Self::default();
        let mut vocabularies: Vec<HashSet<String>> = Vec::new();
        for expected in cases.into_iter().take(CASES_READ) {
            let text = &expected.case.text;
            let text = &text[..text.floor_char_boundary(BYTES_READ)];
            messages.lines.extend(text.lines().map(essence));
            messages.texts.push(essence(text));
            vocabularies.push(text.split_whitespace().map(essence).collect());
        }
        for word in vocabularies.iter().flatten() {
            // The shortest words are articles, or too common to tell anything.
            let is_long = word.chars().filter(|c| c.is_alphabetic()).count() > 2;
            if is_long && !vocabularies.iter().all(|vocabulary| vocabulary.contains(word)) {
                messages.telling_words.insert(word.clone());
            }
        }
        messages
    }

    /// Whether all of a quoted text may be left out.
    pub fn may_skip(&self, quote: &str) -> bool {
        let quote = essence(quote);
        if NEGATIONS.contains(&quote.as_str()) || self.lines.contains(&quote) {
            return false;
        }
        let cases = self.texts.iter().filter(|text| text.contains(&quote)).count();
        let is_fixed_label = || {
            cases == self.texts.len()
                && quote.contains(char::is_alphabetic)
                && !self.texts.iter().any(|text| text.contains(&quote.repeat(2)))
        };
        cases == 0 || is_fixed_label()
    }

    /// Whether one word of a quoted text may be left out, while others count.
    pub fn may_skip_word(&self, word: &str) -> bool {
        let word = essence(word);
        let is_content = !word.contains(char::is_alphabetic)
            && self.texts.iter().any(|text| text.contains(&word));
        !is_content && !NEGATIONS.contains(&word.as_str()) && !self.telling_words.contains(&word)
    }
}
