//! A program's files, and the way from a span to a line and a column.

use super::{Edit, FileId, Span, composed};

/// One file's text exactly as it was saved.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    id: FileId,
    /// As messages show it.
    name: String,
    text: String,
    /// The offset at which each line starts.
    line_starts: Vec<usize>,
    arrow: &'static str,
    front_end: FrontEnd,
    /// The number of the question that it answers, if its file holds more than this text.
    pub question: Option<usize>,
}

/// Where the user is, which decides what advice they can follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FrontEnd {
    Terminal,
    /// The browser editor, which has buttons and no commands.
    Page,
}

/// All the files of one program. Each span says which of them it is in.
#[derive(Debug)]
pub(crate) struct Sources {
    pub own: Source,
    teachers: TeacherFiles,
}

/// What a teacher adds to every answer.
#[derive(Debug, Clone, Default)]
pub(crate) struct TeacherFiles {
    /// Runs in place of the answer's own, when students write only subprograms.
    pub main_block: Option<Source>,
    /// Subprograms that an answer may call without defining them.
    pub provided: Option<Source>,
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
        Self {
            id: FileId::Own,
            name: name.to_owned(),
            text,
            line_starts,
            arrow,
            front_end: FrontEnd::Terminal,
            question: None,
        }
    }

    /// The same file, as it is after an edit.
    pub fn with_text(&self, text: String) -> Self {
        Self { line_starts: line_starts(&text), text, name: self.name.clone(), ..*self }
    }

    /// For the text in the browser editor.
    pub fn in_page(self) -> Self {
        Self { front_end: FrontEnd::Page, ..self }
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
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn whole(&self) -> Span {
        Span::new(self.id, 0..self.text.len())
    }

    pub fn slice(&self, span: Span) -> &str {
        span.of(&self.text)
    }

    /// The line where `span` starts, without its ending.
    pub fn line_of(&self, span: Span) -> Span {
        let index = self.line_index(span);
        let start = self.line_starts[index];
        let end = self.line_starts.get(index + 1).copied().unwrap_or(self.text.len());
        let length = self.text[start..end].trim_end_matches(['\r', '\n']).len();
        Span::new(self.id, start..start + length)
    }

    /// The whole lines that `span` touches.
    pub fn lines_around(&self, span: Span) -> Span {
        self.line_of(span).to(self.line_of(span.end_point()))
    }

    /// Where a line may be added after the statement at `span`: past the comments on its line, unless
    /// one of them could go on in the next and swallow it.
    pub fn end_of_line(&self, span: Span) -> Span {
        let line_end = self.lines_around(span).end_point();
        let rest = self.slice(span.gap_to(line_end));
        let leaves_open = |opener: &str, closer: &str| rest.rfind(opener) > rest.rfind(closer);
        if leaves_open("{", "}") || leaves_open("/*", "*/") { span.end_point() } else { line_end }
    }

    /// Deletes `span` with its lines, unless they have something else, such as a comment.
    pub fn deletion(&self, span: Span) -> Edit {
        let lines = self.lines_around(span);
        let rest = self.slice(span.end_point().to(lines));
        if !self.slice(lines.to(span.start_point())).trim().is_empty() {
            return Edit::delete(span);
        } else if !rest.trim().trim_start_matches(';').is_empty() {
            let spaces = rest.len() - rest.trim_start().len();
            return Edit::delete(span.with_range(span.start()..span.end() + spaces));
        }
        let next_line = self.line_starts.get(self.line_index(lines.end_point()) + 1);
        Edit::delete(lines.with_range(lines.start()..next_line.copied().unwrap_or(lines.end())))
    }

    /// Each line, without its ending.
    pub fn lines(&self) -> impl Iterator<Item = Span> {
        self.line_starts.iter().map(|&start| self.line_of(Span::new(self.id, start..start)))
    }

    /// The number that the user's editor shows beside the line where `span` starts.
    pub fn line_number(&self, span: Span) -> usize {
        self.line_index(span) + 1
    }

    /// Where `span` starts.
    pub fn position(&self, span: Span) -> Position<'_> {
        let before = self.slice(self.line_of(span).to(span.start_point()));
        let column = composed(before).chars().count() + 1;
        Position { file: &self.name, line: self.line_number(span), column }
    }

    /// The white space that starts the line where `span` starts.
    pub fn indentation(&self, span: Span) -> &str {
        let line = self.slice(self.line_of(span));
        &line[..line.len() - line.trim_start().len()]
    }

    /// The line ending that this file uses.
    pub fn line_ending(&self) -> &str {
        match self.line_starts.get(1) {
            Some(&second_line) => &self.text[self.line_of(self.whole()).end()..second_line],
            None => "\n",
        }
    }

    /// What ends a line and indents the next as much as the line of `span`.
    pub fn line_break_like(&self, span: Span) -> String {
        format!("{}{}", self.line_ending(), self.indentation(span))
    }

    fn line_index(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start()) - 1
    }
}

impl Sources {
    pub fn new(own: Source, teachers: &TeacherFiles) -> Self {
        let numbered = |file: &Option<Source>, id| file.clone().map(|file| Source { id, ..file });
        let main_block = numbered(&teachers.main_block, FileId::MainBlock);
        let provided = numbered(&teachers.provided, FileId::Provided);
        Self { own, teachers: TeacherFiles { main_block, provided } }
    }

    pub fn front_end(&self) -> FrontEnd {
        self.own.front_end
    }

    pub fn main_block(&self) -> Option<&Source> {
        self.teachers.main_block.as_ref()
    }

    pub fn provided(&self) -> Option<&Source> {
        self.teachers.provided.as_ref()
    }

    pub fn all(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.own).chain(self.main_block()).chain(self.provided())
    }

    /// The file that `span` is in.
    pub fn file(&self, span: Span) -> &Source {
        self.all().find(|file| file.id == span.file()).unwrap_or(&self.own)
    }

    pub fn slice(&self, span: Span) -> &str {
        self.file(span).slice(span)
    }

    pub fn line_number(&self, span: Span) -> usize {
        self.file(span).line_number(span)
    }

    pub fn position(&self, span: Span) -> Position<'_> {
        self.file(span).position(span)
    }
}

impl From<Source> for Sources {
    fn from(own: Source) -> Self {
        Self::new(own, &TeacherFiles::default())
    }
}

/// A line ends in LF, in CR, or in both.
fn line_starts(text: &str) -> Vec<usize> {
    let bytes = text.as_bytes();
    let mut starts = vec![0];
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
            starts.push(at + 1);
        }
    }
    starts
}

/// `text` with every line ending as `\n`.
pub(crate) fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
