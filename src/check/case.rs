//! A transcript, once read.

use std::fmt;
use std::ops::Range;

use super::scan::looks_like_prompt;
use super::screen::Answered;
use super::values::Model;
use super::{example, marks};
use crate::files::Failure;
use crate::limits::{MIB, TRANSCRIPT_BYTES};
use crate::source::{binary_kind, decode, printable, unix_lines};

/// One run that a program is expected to reproduce.
#[derive(Debug, Clone)]
pub struct Case {
    pub(crate) name: String,
    pub(crate) form: Form,
    /// What the program prints. Where a line is typed, it has just the Enter; in a plain case, the whole line.
    pub(crate) text: String,
    /// For each line of `text`, its number in the file.
    pub(super) file_lines: Vec<usize>,
    pub(crate) typed: Vec<Typed>,
    /// Nothing if the transcript doesn't say what was drawn.
    pub(crate) draws: Option<Vec<Roll>>,
    /// How many of the teacher's solution's draws decide what is compared.
    pub(crate) needed_draws: usize,
    /// Whether the text has a `3,5` where the teacher's solution prints one number.
    pub(crate) has_decimal_commas: bool,
    /// The solution's own run, which tells its results from its wording.
    pub(crate) model: Option<Model>,
    /// What a plain case holds if its `Entradas:` and `Saídas:` are headings, and not printed.
    pub(crate) examples: Vec<Case>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Pasted from a handout: what was typed has to be worked out.
    Plain,
    /// With each typed line between `{{` and `}}`.
    Marked,
    /// Input and output apart, so that where each line is read is unknown.
    Pair,
    /// Likewise, under `Entradas:` and `Saídas:`. The program's questions are not shown.
    Example,
}

/// A line that is typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Typed {
    /// An offset in the case's text.
    pub at: usize,
    pub line: String,
}

/// One `randint(low, high)`, and what it gave.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Roll {
    pub low: i64,
    pub high: i64,
    pub value: i64,
}

impl Roll {
    /// One less than the number of possible values, which always fits.
    pub fn width(self) -> u64 {
        self.high.abs_diff(self.low)
    }
}

/// Why a transcript can't be used. It displays as a Portuguese sentence that names the file and line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CaseError(pub(crate) String);

impl CaseError {
    pub(crate) fn at(name: &str, line: usize, message: impl fmt::Display) -> Self {
        Self(printable(&format!("{name}:{line}: {message}")))
    }
}

impl fmt::Display for CaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CaseError {}

impl From<CaseError> for Failure {
    fn from(error: CaseError) -> Self {
        Self(error.0)
    }
}

fn text_of(name: &str, bytes: &[u8]) -> Result<String, CaseError> {
    if let Some(kind) = binary_kind(bytes) {
        return Err(CaseError::at(
            name,
            1,
            format!("este arquivo é {kind}. Cole a execução num arquivo de texto simples."),
        ));
    }
    if bytes.len() > TRANSCRIPT_BYTES {
        return Err(CaseError::at(
            name,
            1,
            format!("o arquivo passa do limite de {} MiB.", TRANSCRIPT_BYTES / MIB),
        ));
    }
    Ok(unix_lines(&decode(bytes).0))
}

impl Case {
    /// Reads a transcript, plain or marked, in any encoding that programs may have.
    ///
    /// # Errors
    /// If it is empty, isn't text, or has a malformed mark.
    pub fn from_transcript(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, CaseError> {
        let text = text_of(name, contents.as_ref())?;
        if text.trim().is_empty() {
            return Err(CaseError::at(
                name,
                1,
                "o arquivo está vazio. Cole nele a execução esperada.",
            ));
        }
        let mut case = marks::parse(name, &text)?;
        if case.form == Form::Plain {
            case.examples = example::split(&case);
        }
        Ok(case)
    }

    /// Reads a judge's `.in` and `.out` files. The input is not echoed in the output.
    ///
    /// # Errors
    /// If either isn't text.
    pub fn from_pair(
        name: &str,
        input: impl AsRef<[u8]>,
        output: impl AsRef<[u8]>,
    ) -> Result<Self, CaseError> {
        let text = text_of(name, output.as_ref())?;
        let typed = text_of(name, input.as_ref())?
            .lines()
            .map(|line| Typed { at: 0, line: line.to_owned() })
            .collect();
        let file_lines = (1..=text.split('\n').count()).collect();
        Ok(Self { text, file_lines, typed, ..Self::empty(name, Form::Pair) })
    }

    pub(super) fn empty(name: &str, form: Form) -> Self {
        Self {
            name: name.to_owned(),
            form,
            text: String::new(),
            file_lines: Vec::new(),
            typed: Vec::new(),
            draws: None,
            needed_draws: 0,
            has_decimal_commas: false,
            model: None,
            examples: Vec::new(),
        }
    }

    /// Whether a `3,5` may be one number. Where the draws are known, a program's run has settled it.
    pub(super) fn may_have_decimal_commas(&self) -> bool {
        self.draws.is_none() || self.has_decimal_commas
    }

    /// What is typed and drawn, which decides the whole run.
    pub(crate) fn script(&self) -> (Vec<&str>, Vec<i64>) {
        let draws = self.draws.iter().flatten().map(|roll| roll.value);
        (self.typed.iter().map(|typed| typed.line.as_str()).collect(), draws.collect())
    }

    /// How much there is to read in its inputs. The smallest failing case is the one to show.
    pub(crate) fn size(&self) -> (usize, usize, u64) {
        let lines = || self.typed.iter().map(|typed| typed.line.as_str());
        let magnitudes = lines().filter_map(|line| line.parse::<f64>().ok()).map(f64::abs);
        let draws = self.draws.as_ref().map_or(0, Vec::len);
        (self.typed.len() + draws, lines().map(str::len).sum(), magnitudes.sum::<f64>() as u64)
    }

    /// Whether a run that read this many lines has left some.
    pub(super) fn has_unread(&self, reads: usize) -> bool {
        // A judge's file often ends in blank lines that nobody is meant to read.
        let mut unread = self.typed.iter().skip(reads);
        unread.any(|typed| self.form != Form::Pair || !typed.line.trim().is_empty())
    }

    /// The part of the text that looks like the question for each typed line.
    pub(super) fn prompts(&self) -> Vec<Range<usize>> {
        let mut prompts = Vec::new();
        if self.form != Form::Marked {
            return prompts;
        }
        let mut start = 0;
        for typed in &self.typed {
            let before = self.text[start..typed.at].trim_end();
            let last_line = start + line_around(before, before.len()).start..start + before.len();
            let answered = Answered::after(&self.text[last_line.end..typed.at]);
            if looks_like_prompt(&self.text[last_line.clone()], answered) {
                prompts.push(last_line);
            }
            start = typed.at + 1;
        }
        prompts
    }

    /// The line of the text that holds `offset`, and its number if the case is in a file.
    pub(super) fn line_at(&self, offset: usize) -> (&str, Option<usize>) {
        let index = self.text[..offset].matches('\n').count();
        (&self.text[line_around(&self.text, offset)], self.file_lines.get(index).copied())
    }

    /// Its text, with the typed lines where they are known to go.
    pub(super) fn on_screen(&self) -> String {
        let (mut screen, mut copied) = (String::new(), 0);
        for typed in self.typed.iter().filter(|_| self.form == Form::Marked) {
            screen.extend([&self.text[copied..typed.at], &typed.line]);
            copied = typed.at;
        }
        screen + &self.text[copied..]
    }

    /// A transcript that reads back as this plain or marked case.
    pub(crate) fn to_transcript(&self) -> String {
        if self.form == Form::Plain {
            return self.text.replace("{{", "\\{{");
        }
        let (mut writer, mut copied) = (marks::Writer::default(), 0);
        for typed in &self.typed {
            writer.print(&self.text[copied..typed.at]);
            writer.typed(&typed.line);
            copied = typed.at + 1;
        }
        writer.print(&self.text[copied..]);
        for &roll in self.draws.iter().flatten() {
            writer.draw(roll);
        }
        writer.finish()
    }

    /// This plain case, marked with the parts that a run took as typed.
    pub(super) fn marked_at(&self, taken: &[Range<usize>]) -> Self {
        let (mut text, mut typed, mut copied) = (String::new(), Vec::new(), 0);
        for range in taken {
            text += &self.text[copied..range.start];
            typed.push(Typed { at: text.len(), line: self.text[range.clone()].to_owned() });
            copied = line_around(&self.text, range.end).end;
        }
        text += &self.text[copied..];
        if typed.last().is_some_and(|last| last.at == text.len()) {
            text.push('\n');
        }
        Self { form: Form::Marked, text, typed, examples: Vec::new(), ..self.clone() }
    }
}

/// The line that holds `offset`, without its ending.
pub(super) fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let end = text[offset..].find('\n').map_or(text.len(), |at| offset + at);
    start..end
}
