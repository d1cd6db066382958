//! Words the mistakes of the best explanation.

use super::{BlockMatcher, Mistake};
use crate::diagnostic::phrases::Related;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, clip};
use crate::syntax::line::{BlockKind, Line, LineKind};

/// How many lines back a stray closer looks for the last one of its kind.
const LINES_LOOKED_BACK: usize = 30;
/// How many lines on an unclosed block looks for the end of its indentation.
const LINES_LOOKED_AHEAD: usize = 5_000;

impl BlockMatcher<'_> {
    /// Nothing if a message about a line's own syntax already covers the mistake.
    pub(super) fn report(&self, at: usize, mistake: Mistake) -> Option<Finding> {
        Some(match mistake {
            Mistake::Unclosed { opener } if self.needs_no_closer(opener) => return None,
            Mistake::Unclosed { opener } => self.unclosed(opener, at),
            Mistake::Nested { inside } => {
                self.with_open_block(Problem::NestedDefinition.error(self.lines[at].span), inside)
            }
            _ if self.lines[at].is_guess => return None,
            Mistake::WrongCloser { opener } if self.lines[opener].is_guess => return None,
            Mistake::WrongCloser { opener } => self.wrong_closer(opener, at),
            Mistake::Stray { inside } if self.lines[at].kind.is_else() => {
                self.stray_else(at, inside)
            }
            Mistake::Stray { inside } => self.stray(at, inside),
            Mistake::OrphanElse => self.stray_else(at, None),
        })
    }

    fn written(&self, at: usize) -> String {
        clip(self.source.slice(self.lines[at].span), 30)
    }

    fn wrong_closer(&self, opener: usize, at: usize) -> Finding {
        let span = self.lines[at].span;
        let (kind, closer) = (self.kind_of(opener), self.closer_of(opener));
        let fix = Edit::replace(span, &closer);
        let problem =
            Problem::WrongCloser { written: self.written(at), opener: kind.opener(), closer };
        let finding = self.with_open_block(problem.error(span), opener);
        // An `até` needs a condition, which we can't guess.
        if kind == BlockKind::Repeat { finding } else { finding.fixed_by([fix]) }
    }

    fn stray_else(&self, at: usize, inside: Option<usize>) -> Finding {
        let span = self.lines[at].span;
        match inside {
            Some(opener) if self.kind_of(opener) == BlockKind::If => {
                self.with_open_block(Problem::SecondElse.error(span), opener)
            }
            _ => {
                let problem =
                    Problem::StrayLine { written: "senão".into(), opener: BlockKind::If.opener() };
                self.with_last_closer(problem.error(span), at, BlockKind::If)
            }
        }
    }

    fn stray(&self, at: usize, inside: Option<usize>) -> Finding {
        let line = &self.lines[at];
        let stray = |written: String, kind: BlockKind| {
            Problem::StrayLine { written, opener: kind.opener() }.error(line.span)
        };
        let finding = match line.kind {
            LineKind::Begin => Problem::StrayBegin.error(line.span),
            LineKind::Program(_) => Problem::SecondProgram.error(line.span),
            LineKind::Until(_) => stray("até".into(), BlockKind::Repeat),
            // It does fit the open block, which a later line closes better.
            LineKind::End(closes, _)
                if let Some(opener) = inside
                    && closes.is_none_or(|kind| kind == self.kind_of(opener)) =>
            {
                Problem::EarlyCloser { written: self.written(at) }.error(line.span)
            }
            LineKind::End(Some(kind), _) => {
                self.with_last_closer(stray(self.written(at), kind), at, kind)
            }
            _ => stray(self.written(at), BlockKind::Main),
        };
        match inside {
            Some(opener) if finding.related.is_empty() => self.with_open_block(finding, opener),
            _ => finding,
        }
    }

    fn unclosed(&self, opener: usize, noticed: usize) -> Finding {
        let span = self.lines[opener].span;
        let (kind, closer) = (self.kind_of(opener), self.closer_of(opener));
        let end = self.line_after_block(opener, noticed);
        let last_line = self.source.lines_around(self.lines[end - 1].span);
        let fix = Edit::after(last_line, self.source.line_break_like(span) + &closer);

        let mut finding = Problem::UnclosedBlock { opener: kind.opener(), closer }.error(span);
        if kind != BlockKind::Repeat {
            finding = finding.fixed_by([fix]);
        }
        match self.lines.get(end) {
            Some(after) => finding.related(after.span, Related::LineAfterBlock),
            None => finding,
        }
    }

    /// Where the body is indented, it ends at the first line that no longer is. Otherwise it goes on
    /// until the missing closer was noticed.
    fn line_after_block(&self, opener: usize, noticed: usize) -> usize {
        let indent = self.lines[opener].indent;
        let mut first = opener + 1;
        if let Some(Line { kind: LineKind::Begin, .. }) = self.lines.get(first) {
            first += 1;
        }
        if self.lines.get(first).is_none_or(|line| line.indent <= indent) {
            return noticed;
        }
        for at in (first..noticed).take(LINES_LOOKED_AHEAD) {
            let line = &self.lines[at];
            let is_own_else = self.kind_of(opener) == BlockKind::If
                && line.kind.is_else()
                && line.indent == indent;
            if line.indent <= indent && !is_own_else {
                return at;
            }
        }
        noticed
    }

    /// A `senão` with no `se` opens a block too, and so does the main `início`.
    fn kind_of(&self, opener: usize) -> BlockKind {
        let kind = &self.lines[opener].kind;
        if kind.is_else() { BlockKind::If } else { kind.opens().unwrap_or(BlockKind::Main) }
    }

    fn closer_of(&self, opener: usize) -> String {
        let line = &self.lines[opener];
        if line.kind.is_else() { BlockKind::If.closer().into() } else { line.closer() }
    }

    fn with_open_block(&self, finding: Finding, opener: usize) -> Finding {
        finding.related(self.lines[opener].span, Related::OpenBlock)
    }

    /// Points also at where the last block of this kind ended, if that was shortly before.
    fn with_last_closer(&self, finding: Finding, at: usize, kind: BlockKind) -> Finding {
        let mut recent = self.lines[..at].iter().rev().take(LINES_LOOKED_BACK);
        match recent
            .find(|line| matches!(line.kind, LineKind::End(Some(closed), _) if closed == kind))
        {
            Some(closer) => finding.related(closer.span, Related::LastCloser),
            None => finding,
        }
    }
}
