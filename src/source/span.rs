//! Places in a program's text, and edits to it.

use std::ops::Range;

/// Which of a program's files something is in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum FileId {
    /// The file that the user runs or hands in.
    #[default]
    Own,
    /// A teacher's main block, which calls the subprograms of the other file.
    MainBlock,
    /// Subprograms that the statement says to assume.
    Provided,
}

/// A range of bytes in one file. Spans sort by file, then by position.
///
/// A span says where to point. What identifies a part of a program is its id in the resolved tree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    /// Sources are far smaller than 4 GiB, so offsets always fit.
    pub fn new(file: FileId, Range { start, end }: Range<usize>) -> Self {
        Self { file, start: start as u32, end: end.max(start) as u32 }
    }

    /// All of a text that stands alone, such as a trial correction of a line.
    pub fn covering(text: &str) -> Self {
        Self::new(FileId::Own, 0..text.len())
    }

    pub fn file(self) -> FileId {
        self.file
    }

    pub fn is_in_own_file(self) -> bool {
        self.file == FileId::Own
    }

    /// Another range of the same file.
    pub fn with_range(self, range: Range<usize>) -> Self {
        Self::new(self.file, range)
    }

    /// A range that is counted from this span's start.
    pub fn part(self, Range { start, end }: Range<usize>) -> Self {
        self.with_range(self.start() + start..self.start() + end)
    }

    /// The empty span where this one starts.
    pub fn start_point(self) -> Self {
        Self { end: self.start, ..self }
    }

    /// The empty span where this one ends.
    pub fn end_point(self) -> Self {
        Self { start: self.end, ..self }
    }

    pub fn len(self) -> usize {
        self.range().len()
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        self.with_range(self.start()..last.end())
    }

    /// What lies between this span and `next`.
    pub fn gap_to(self, next: Span) -> Self {
        self.with_range(self.end()..next.start())
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    /// What this span covers in `text`, which is its file's.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }
}

/// Text to put in place of a span.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn before(span: Span, text: impl Into<String>) -> Self {
        Self::replace(span.start_point(), text)
    }

    pub fn after(span: Span, text: impl Into<String>) -> Self {
        Self::replace(span.end_point(), text)
    }

    /// Two edits, which put `span` between `opener` and `closer`.
    pub fn around(span: Span, opener: &str, closer: &str) -> [Self; 2] {
        [Self::before(span, opener), Self::after(span, closer)]
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// From the start of the first edit to the end of the last.
pub(crate) fn edited_span(edits: &[Edit]) -> Option<Span> {
    let first = edits.iter().map(|edit| edit.span.start_point()).min()?;
    let last = edits.iter().map(|edit| edit.span.end_point()).max()?;
    Some(first.to(last))
}

/// The part of `text` in `within`, edited. An edit that overlaps an earlier one is skipped.
pub(crate) fn apply_edits<'e>(
    text: &str,
    within: Span,
    edits: impl IntoIterator<Item = &'e Edit>,
) -> String {
    let mut edits: Vec<&Edit> =
        edits.into_iter().filter(|edit| within.contains(edit.span)).collect();
    edits.sort_by_key(|edit| edit.span);
    let mut edited = String::new();
    let mut rest = within;
    for edit in edits {
        if rest.contains(edit.span) {
            edited += rest.to(edit.span.start_point()).of(text);
            edited += &edit.text;
            rest = edit.span.end_point().to(rest);
        }
    }
    edited + rest.of(text)
}
