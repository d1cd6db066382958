//! Bytes to text, and positions in that text.

mod encoding;
mod fold;
mod foreign;
mod number;
mod span;

pub(crate) use encoding::{Encoding, decode};
pub(crate) use fold::{composed, fold, fold_char, name_key};
pub(crate) use foreign::{binary_kind, other_language};
pub(crate) use number::{SpeltNumber, spells_number, spelt_number};
pub(crate) use span::{Edit, Span, apply_edits};

/// A program's text exactly as it was saved, so that a fix can leave the rest of it alone.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    text: String,
    line_starts: Vec<usize>,
    /// Each file's name and first line. There are two when a teacher's main block joins a student's file.
    files: Vec<(String, usize)>,
    arrow: &'static str,
}

/// A place as people count it: from 1, with columns in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position<'s> {
    pub file: &'s str,
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        let line_starts = line_starts(&text);
        let arrow = if text.contains("<-") && !text.contains('←') { "<-" } else { "←" };
        Self { text, line_starts, files: vec![(name.to_owned(), 0)], arrow }
    }

    /// Both files as one text, and where `second` is in it.
    pub fn followed_by(&self, second: &Source) -> (Self, Span) {
        let mut joined = Self::new(self.name(), format!("{} \n{}", self.text, second.text));
        let start = self.text.len() + 2;
        joined.files.push((second.name().to_owned(), joined.line_index(start)));
        (joined, Span::new(start, start + second.text.len()))
    }

    /// For a file whose encoding has no `←`.
    pub fn with_ascii_arrow(self) -> Self {
        Self { arrow: "<-", ..self }
    }

    /// The arrow that fixes should write in this file.
    pub fn arrow(&self) -> &'static str {
        self.arrow
    }

    pub fn name(&self) -> &str {
        &self.files[0].0
    }

    pub fn is_one_file(&self) -> bool {
        self.files.len() == 1
    }

    pub fn is_in_first_file(&self, span: Span) -> bool {
        self.files.get(1).is_none_or(|second| self.line_index(span.start()) < second.1)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    pub fn slice(&self, span: Span) -> &str {
        span.of(&self.text)
    }

    /// The index, from 0, of the line that holds `offset`.
    pub fn line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The line with this index, without its ending.
    pub fn line_span(&self, index: usize) -> Span {
        let start = self.line_starts[index];
        let end = self.line_starts.get(index + 1).copied().unwrap_or(self.text.len());
        Span::new(start, start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    /// The whole lines that `span` touches.
    pub fn lines_around(&self, span: Span) -> Span {
        self.line_span(self.line_index(span.start()))
            .to(self.line_span(self.line_index(span.end())))
    }

    /// The number that the user's editor shows beside the line where `span` starts.
    pub fn line_number(&self, span: Span) -> usize {
        let index = self.line_index(span.start());
        index - self.file_at(index).1 + 1
    }

    pub fn position(&self, offset: usize) -> Position<'_> {
        let index = self.line_index(offset);
        let (file, first_line) = self.file_at(index);
        let before = Span::new(self.line_starts[index], offset).of(&self.text);
        Position {
            file,
            line: index - first_line + 1,
            column: composed(before).chars().count() + 1,
        }
    }

    /// The white space that starts the line where `span` starts.
    pub fn indentation(&self, span: Span) -> &str {
        let line = self.slice(self.line_span(self.line_index(span.start())));
        &line[..line.len() - line.trim_start().len()]
    }

    /// The line ending that this file uses.
    pub fn line_ending(&self) -> &str {
        let second_line = self.line_starts.get(1);
        second_line.map_or("\n", |&start| &self.text[self.line_span(0).end()..start])
    }

    fn file_at(&self, line_index: usize) -> &(String, usize) {
        &self.files[self.files.partition_point(|(_, first)| *first <= line_index) - 1]
    }
}

fn line_starts(text: &str) -> Vec<usize> {
    let bytes = text.as_bytes();
    let ends_line =
        |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    std::iter::once(0)
        .chain((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at + 1))
        .collect()
}

/// `text` with every line ending as `\n`.
pub(crate) fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// At most `limit` characters of `text`, with `…` where it was cut.
pub(crate) fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// `text` on one line, with a visible stand-in for each character that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

pub(crate) fn printable_char(c: char) -> char {
    match c {
        '\n' => '↵',
        '\t' | '\u{c}' | '\u{a0}' => ' ',
        // The Symbol font's arrows, which PDFs hold and terminals can't draw.
        '\u{f0ac}' | '\u{f0df}' => '←',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '�',
        _ if c.is_control() => '�',
        _ => c,
    }
}
