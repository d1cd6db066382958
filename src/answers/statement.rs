//! Recognises the teacher's own text, which students paste above their answers.

use super::row::{Row, Shape};
use crate::source::Span;
use crate::source::{fold, name_key};
use crate::syntax::lexer::tokenize;
use crate::syntax::token::{Kind, Word};

/// A shorter line could be in a statement by chance.
const TELLING_LENGTH: usize = 16;

/// An assignment's statements, and the other text that students were given.
#[derive(Debug, Default)]
pub(crate) struct Statements {
    /// The essence of each, with a line break after it.
    essence: String,
    /// The keys of the subprograms that they declare.
    subprograms: Vec<String>,
}

/// What is left of a text after Markdown, a word processor and a page have had their way with it.
fn essence(text: &str) -> String {
    let text =
        fold(text).replace("<-", "").replace('≤', "<=").replace('≥', ">=").replace('≠', "<>");
    text.chars().filter(|c| c.is_alphanumeric() || "<>=+/".contains(*c)).collect()
}

impl Statements {
    pub fn add(&mut self, text: &str) {
        for line in text.lines().filter(|line| !line.starts_with("```")) {
            self.essence += &essence(line.trim_start_matches('>'));
            if let [(Kind::Word(Word::Function | Word::Procedure), _), (_, name), ..] =
                tokenize(line, Span::covering(line))[..]
            {
                self.subprograms.push(name_key(name.of(line)));
            }
        }
        self.essence.push('\n');
    }

    pub(super) fn subprograms(&self) -> &[String] {
        &self.subprograms
    }

    /// Whether these rows are a stretch of some statement. A short one must also go on from its text.
    pub(super) fn have(&self, rows: &[Row]) -> bool {
        let written = rows.iter().filter(|row| row.shape != Shape::Furniture);
        let code: String = written.map(|row| essence(row.text())).collect();
        let is_telling = code.len() >= TELLING_LENGTH || rows.iter().any(|row| row.is_given);
        is_telling && self.essence.contains(&code)
    }

    /// Marks the rows that are long enough to tell, and those that go on from them.
    pub(super) fn mark(&self, rows: &mut [Row]) {
        let mut rest: Option<&str> = None;
        for row in rows.iter_mut().filter(|row| row.shape != Shape::Furniture) {
            let own = essence(row.text());
            if own.is_empty() {
                continue;
            }
            // A list's bullet or number may have been changed.
            let unnumbered = own.trim_start_matches(|c: char| c.is_ascii_digit());
            let anywhere = || {
                let is_telling = unnumbered.len() >= TELLING_LENGTH;
                Some(self.essence.split_once(unnumbered).filter(|_| is_telling)?.1)
            };
            rest = rest.and_then(|rest| rest.strip_prefix(&own)).or_else(anywhere);
            row.is_given = rest.is_some();
        }
    }

    /// Whether this line, number and all, is an item of a list in a statement.
    pub(super) fn list(&self, text: &str) -> bool {
        let own = essence(text);
        let is_inside = |(before, _): (&str, &str)| !before.is_empty() && !before.ends_with('\n');
        own.len() >= TELLING_LENGTH && self.essence.split_once(&own).is_some_and(is_inside)
    }
}
