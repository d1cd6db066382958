//! `desenho`: every character of a figure, but not the questions, the typed lines or the blank lines
//! around it.

use super::exact::{is_trailing_space, push_line, take_char};
use super::{AnyReader, Leniency, Reader};
use crate::check::expected::{Atom, CaseLine, Expected};
use crate::check::matcher::Matcher;
use crate::check::scan::is_sentence;
use crate::check::screen::{Answered, Screen, Stretch};

/// A question and the blank lines after it fit in this many bytes.
const LONGEST_PROMPT: usize = 1_000;

pub(super) fn atoms(expected: &Expected) -> Vec<Atom> {
    let mut atoms = Vec::new();
    // The lines since the last typed one.
    let mut figure: Vec<CaseLine> = Vec::new();
    for line in expected.lines() {
        let (ends_in_read, last) = (line.ends_in_read, line.text);
        figure.push(line);
        if ends_in_read {
            let answered = if is_blank(last) { Answered::Below } else { Answered::OnSameLine };
            while figure.pop_if(|line| is_blank(line.text)).is_some() {}
            figure.pop_if(|line| is_question(line.text, answered));
            push_figure(std::mem::take(&mut figure), &mut atoms);
        }
    }
    push_figure(figure, &mut atoms);
    atoms
}

fn push_figure(mut lines: Vec<CaseLine>, atoms: &mut Vec<Atom>) {
    lines.retain(|line| line.is_kept);
    while lines.pop_if(|line| is_blank(line.text)).is_some() {}
    for line in lines.iter().skip_while(|line| is_blank(line.text)) {
        push_line(if is_blank(line.text) { "" } else { line.text }, line.start, atoms);
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Whether the last line before a typed one asks for it.
fn is_question(line: &str, answered: Answered) -> bool {
    line.trim_end().ends_with(['?', ':'])
        || (is_sentence(line) && line.trim().contains(' '))
        || (answered == Answered::OnSameLine
            && line.contains(|c: char| c.is_alphabetic() || c == '>'))
}

#[derive(Clone)]
pub(super) struct DrawingReader<'e> {
    expected: &'e Expected,
    matcher: Matcher,
    /// A line of words may be a title or a goodbye.
    skips_sentences: bool,
    /// The blank lines since the figure's last row. Nothing before its first.
    blank_lines: Option<usize>,
}

impl<'e> DrawingReader<'e> {
    pub fn new(expected: &'e Expected, leniency: Leniency) -> Self {
        let skips_sentences = matches!(leniency, Leniency::ExtraText(_));
        Self { expected, matcher: Matcher::default(), skips_sentences, blank_lines: None }
    }
}

impl<'e> Reader<'e> for DrawingReader<'e> {
    fn copy(&self) -> AnyReader<'e> {
        Box::new(self.clone())
    }

    fn needs_whole_lines(&self) -> bool {
        true
    }

    fn prompt_start(&self, pending: &Screen) -> Option<usize> {
        let text = &pending.text;
        let tail = text.floor_char_boundary(text.len().saturating_sub(LONGEST_PROMPT));
        let end = tail + text[tail..].trim_end().len();
        let start = text[tail..end].rfind('\n').map_or(tail, |at| tail + at + 1);
        let is_whole = start > tail || tail == 0;
        let asks = is_whole && is_question(&text[start..end], Answered::after(&text[end..]));
        if asks { Some(start) } else { None }
    }

    fn take(&mut self, line: Stretch) -> Result<(), usize> {
        let row = line.as_str().trim_end_matches('\n').trim_end_matches(is_trailing_space);
        if is_blank(row) {
            self.blank_lines = self.blank_lines.map(|count| count + 1);
            return Ok(());
        }
        let before = self.matcher.clone();
        let blank_lines = "\n".repeat(self.blank_lines.unwrap_or(0));
        for c in blank_lines.chars().chain(row.chars()).chain(['\n']) {
            take_char(c, &self.expected.atoms, &mut self.matcher);
        }
        if !self.matcher.is_alive() && self.skips_sentences && line.quotes().any(is_sentence) {
            self.matcher = before;
            return Ok(());
        }
        self.blank_lines = Some(0);
        if self.matcher.is_alive() { Ok(()) } else { Err(line.start) }
    }

    fn read(&mut self) -> bool {
        self.blank_lines = None;
        true
    }

    fn furthest(&self) -> usize {
        self.matcher.furthest
    }

    fn offset(&self) -> usize {
        self.expected.offset_after(self.matcher.furthest)
    }

    fn is_complete(&self) -> bool {
        self.matcher.positions().any(|at| at == self.expected.atoms.len())
    }
}
