//! What we tell the user about a program, and how it is drawn.

mod catalogue;
mod category;
pub(crate) mod lesson;
pub(crate) mod phrases;
mod render;
mod suggest;

use std::fmt;
use std::sync::Arc;

pub(crate) use catalogue::Problem;
pub(crate) use category::{Category, FixConfidence};
pub(crate) use suggest::{closest, resembles};

use self::phrases::{Related, Remark};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Edit, Source, Span, apply_edits};

/// Whether a diagnostic stops the program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The program can't run, or stopped here.
    Error,
    /// The program runs, but something in it looks wrong.
    Warning,
}

/// A problem at a place, as the phases report it.
#[derive(Debug, Clone)]
pub(crate) struct Finding {
    pub problem: Problem,
    pub severity: Severity,
    /// Nothing when the problem is the file as a whole.
    pub span: Option<Span>,
    /// Other places that take part, each with its label.
    pub related: Vec<(Span, Related)>,
    pub notes: Vec<Remark>,
    pub fix: Vec<Edit>,
}

impl Problem {
    pub fn error(self, span: Span) -> Finding {
        Finding { span: Some(span), ..self.in_whole_file() }
    }

    pub fn warning(self, span: Span) -> Finding {
        Finding { severity: Severity::Warning, ..self.error(span) }
    }

    pub fn in_whole_file(self) -> Finding {
        let (related, notes, fix) = Default::default();
        Finding { problem: self, severity: Severity::Error, span: None, related, notes, fix }
    }
}

impl Finding {
    pub fn related(mut self, span: Span, label: Related) -> Self {
        self.related.push((span, label));
        self
    }

    pub fn noting(mut self, remark: Remark) -> Self {
        self.notes.push(remark);
        self
    }

    pub fn fixed_by(mut self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.fix.extend(edits);
        debug_assert_ne!(self.problem.fix_confidence(), FixConfidence::NoFix, "{self:?}");
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn category(&self) -> Category {
        self.problem.category()
    }

    /// Whether it comes with an edit that may be applied unasked.
    pub fn has_certain_fix(&self) -> bool {
        self.problem.fix_confidence() == FixConfidence::Certain && !self.fix.is_empty()
    }
}

/// An error or a warning about a program, worded in Portuguese for a beginner.
///
/// Its `Display` form is the full report, with the excerpt and what to do, without colour.
#[derive(Clone)]
pub struct Diagnostic {
    pub(crate) source: Arc<Source>,
    pub(crate) finding: Box<Finding>,
}

impl Diagnostic {
    pub(crate) fn new(source: &Arc<Source>, finding: Finding) -> Self {
        Self { source: Arc::clone(source), finding: Box::new(finding) }
    }

    /// The stable code that `peteqs explicar` takes, such as `P301`.
    pub fn code(&self) -> String {
        self.finding.problem.code().to_owned()
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.finding.severity
    }

    /// The headline. Its wording may change between releases; the code doesn't.
    pub fn message(&self) -> String {
        self.finding.problem.wording().message
    }

    /// The line, from 1. A problem with the whole file is on line 1.
    pub fn line(&self) -> usize {
        self.source.line_number(self.span())
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> usize {
        self.source.position(self.span().start()).column
    }

    pub(crate) fn span(&self) -> Span {
        self.finding.span.unwrap_or_default()
    }

    /// The lines that the fix touches, as they would be after it.
    pub(crate) fn corrected_lines(&self) -> Option<String> {
        let fix = &self.finding.fix;
        let start = fix.iter().map(|edit| edit.span.start()).min()?;
        let end = fix.iter().map(|edit| edit.span.end()).max()?;
        let lines = self.source.lines_around(Span::new(start, end));
        (lines.range().len() <= 2_000).then(|| apply_edits(self.source.text(), lines, fix))
    }
}

/// At most `DIAGNOSTICS_SHOWN`, in order, giving up warnings before errors.
pub(crate) fn most_important(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    let mut shown: Vec<&Diagnostic> = diagnostics.iter().collect();
    shown.sort_by_key(|diagnostic| diagnostic.severity() != Severity::Error);
    shown.truncate(DIAGNOSTICS_SHOWN);
    shown.sort_by_key(|diagnostic| diagnostic.span());
    shown
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}: {} {}",
            self.source.name(),
            self.line(),
            self.column(),
            self.code(),
            self.message()
        )
    }
}

impl std::error::Error for Diagnostic {}
