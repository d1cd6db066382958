//! What we tell the user about a program, and how it is drawn.
//!
//! A phase picks a [`Problem`] from the catalogue and places it, which makes a [`Finding`]:
//! `Problem::Semicolon.warning(span).fixed_by([Edit::delete(span)])`. A finding together with the
//! program's files is a [`Diagnostic`], which can draw itself.

mod catalogue;
mod category;
pub(crate) mod lesson;
mod page;
pub(crate) mod phrases;
mod render;
mod suggest;

use std::fmt;
use std::sync::Arc;

pub(crate) use catalogue::Problem;
pub(crate) use category::{Category, FixConfidence};
pub(crate) use render::{BOLD_RED, Styling};
pub(crate) use suggest::{closest, resembles};

use self::phrases::{Related, Remark};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Edit, FrontEnd, Source, Sources, Span, apply_edits, clip, edited_span};

/// Corrected lines of more bytes than this are not worth showing.
const LONGEST_CORRECTION: usize = 2_000;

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
    /// Edits that together mend the problem. The catalogue says how far to trust them.
    pub fix: Vec<Edit>,
    /// Further ways to mend it, each of which gives another program. When nothing tells which was
    /// meant, all are here and `fix` is empty.
    pub other_fixes: Vec<Vec<Edit>>,
}

impl Problem {
    pub fn error(self, span: Span) -> Finding {
        Finding { span: Some(span), ..self.in_whole_file() }
    }

    pub fn warning(self, span: Span) -> Finding {
        Finding { severity: Severity::Warning, ..self.error(span) }
    }

    /// Whether the two are forms of one mistake, which one lesson explains.
    pub fn shares_lesson_with(&self, other: &Self) -> bool {
        self.code() == other.code()
    }

    pub fn in_whole_file(self) -> Finding {
        Finding {
            problem: self,
            severity: Severity::Error,
            span: None,
            related: Vec::new(),
            notes: Vec::new(),
            fix: Vec::new(),
            other_fixes: Vec::new(),
        }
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

    /// For fixes of which none is likelier than the rest.
    pub fn fixed_by_one_of(self, mut fixes: Vec<Vec<Edit>>) -> Self {
        let fix = if fixes.len() == 1 { fixes.remove(0) } else { Vec::new() };
        Self { fix, other_fixes: fixes, ..self }
    }

    /// Every way to mend it, the likeliest first.
    pub fn fixes(&self) -> impl Iterator<Item = &[Edit]> {
        let all = std::iter::once(&self.fix).chain(&self.other_fixes);
        all.map(Vec::as_slice).filter(|fix| !fix.is_empty())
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
    pub(crate) sources: Arc<Sources>,
    pub(crate) finding: Box<Finding>,
}

impl Diagnostic {
    pub(crate) fn new(sources: &Arc<Sources>, finding: Finding) -> Self {
        Self { sources: Arc::clone(sources), finding: Box::new(finding) }
    }

    /// For a problem with a whole file, where no program was built.
    pub(crate) fn about_file(source: Source, problem: Problem) -> Self {
        Self::new(&Arc::new(source.into()), problem.in_whole_file())
    }

    pub(crate) fn is_error(&self) -> bool {
        self.finding.is_error()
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
        self.wording().message
    }

    fn wording(&self) -> catalogue::Wording {
        match self.sources.front_end() {
            FrontEnd::Terminal => self.finding.problem.wording(),
            FrontEnd::Page => self.finding.problem.wording_in_page(),
        }
    }

    /// Its code and its lesson's title, which are the same whatever the program's names.
    pub(crate) fn in_general(&self) -> String {
        let title = lesson::find(&self.code()).map_or("", |lesson| lesson.title);
        format!("erro {}, {}", self.code(), title.to_lowercase().replace("peteqs", "PETEQS"))
    }

    /// The student's line and what to do about it, for where a whole report has no room.
    pub(crate) fn in_brief(&self) -> Vec<String> {
        let own = &self.sources.own;
        let line = self.finding.span.filter(|span| span.is_in_own_file()).map(|span| {
            format!(
                "Linha {}: {}",
                own.line_number(span),
                clip(own.slice(own.line_of(span)).trim(), 100)
            )
        });
        line.into_iter().chain([format!("O que fazer: {}", self.wording().help)]).collect()
    }

    /// The line, from 1. A problem with the whole file is on line 1.
    pub fn line(&self) -> usize {
        self.sources.line_number(self.span())
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> usize {
        self.sources.position(self.span()).column
    }

    pub(crate) fn span(&self) -> Span {
        self.finding.span.unwrap_or_default()
    }

    /// The lines from the first that `fix` touches to the last, as they would be after it.
    pub(crate) fn corrected_lines(&self, fix: &[Edit]) -> Option<String> {
        let edited = edited_span(fix)?;
        let file = self.sources.file(edited);
        let lines = file.lines_around(edited);
        (lines.len() <= LONGEST_CORRECTION).then(|| apply_edits(file.text(), lines, fix))
    }
}

/// At most `DIAGNOSTICS_SHOWN`, in order, giving up warnings before errors.
pub(crate) fn most_important(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    let mut shown: Vec<&Diagnostic> = diagnostics.iter().collect();
    shown.sort_by_key(|diagnostic| !diagnostic.is_error());
    shown.truncate(DIAGNOSTICS_SHOWN);
    shown.sort_by_key(|diagnostic| diagnostic.span());
    shown
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Styling::Plain))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}: {} {}",
            self.sources.own.name(),
            self.line(),
            self.column(),
            self.code(),
            self.message()
        )
    }
}

impl std::error::Error for Diagnostic {}
