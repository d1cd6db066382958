use std::ops::Range;

/// A range of bytes in a source text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Sources are far smaller than 4 GiB, so offsets always fit.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end.max(start) as u32 }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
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
        Self::new(self.start(), last.end())
    }

    /// What lies between this span and `next`.
    pub fn gap_to(self, next: Span) -> Self {
        Self::new(self.end(), next.start())
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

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
        Self::replace(Span::at(span.start()), text)
    }

    pub fn after(span: Span, text: impl Into<String>) -> Self {
        Self::replace(Span::at(span.end()), text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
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
    let mut copied = within.start();
    for edit in edits {
        if edit.span.start() >= copied {
            edited += Span::new(copied, edit.span.start()).of(text);
            edited += &edit.text;
            copied = edit.span.end();
        }
    }
    edited + Span::new(copied, within.end()).of(text)
}
