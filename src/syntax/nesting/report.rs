//! Words the mistakes of the best explanation.

use super::places::Place;
use super::{BlockMatcher, Mistake};
use crate::diagnostic::phrases::{Related, Remark};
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
        let (kind, closer) = (self.kind_of(opener), self.closer_of(opener));
        let by_indentation = self.end_of_indentation(opener, noticed);
        let mut finding =
            Problem::UnclosedBlock { opener: kind.opener(), closer }.error(self.lines[opener].span);
        if let Some(after) = self.lines.get(by_indentation.unwrap_or(noticed)) {
            finding = finding.related(after.span, Related::LineAfterBlock);
        }
        if kind == BlockKind::Repeat {
            return finding;
        }
        finding.notes.extend(self.on_bare_end(opener, noticed));

        let mut places = self.places_to_close(opener, noticed);
        let fixes = |places: &[Place]| places.iter().map(|&place| self.closing_at(place)).collect();
        if let Some(before) = by_indentation {
            let same = self.past_closers(before, kind);
            places.retain(|place| self.past_closers(place.before, kind) != same);
            let fix = self.closing_at(Place { before, opener });
            return Finding { fix, other_fixes: fixes(&places), ..finding };
        }
        if places.len() > 1 {
            let line_above = |place: &Place| self.lines[place.before - 1].span.end_point();
            let lines = places.iter().map(|place| self.source.line_number(line_above(place)));
            finding = finding.noting(Remark::SeveralEnds { after_lines: lines.collect() });
        }
        finding.fixed_by_one_of(fixes(&places))
    }

    /// A bare `fim` closes anything, so the student may think that it closed another block than it did.
    fn on_bare_end(&self, opener: usize, noticed: usize) -> Option<Remark> {
        let is_bare_end =
            |line: &&Line| matches!(line.kind, LineKind::End(None, _)) && !line.is_guess;
        let number = |line: &Line| self.source.line_number(line.span);
        if self.kind_of(opener).is_routine() {
            let last = self.lines[opener..noticed]
                .iter()
                .rev()
                .take(LINES_LOOKED_AHEAD)
                .find(is_bare_end)?;
            return Some(Remark::EndClosedInnerBlock { line: number(last) });
        }
        // Indented less than the block, it is plainly not the block's.
        let end = self.lines.get(noticed).filter(is_bare_end)?;
        let may_be_own = end.indent == self.lines[opener].indent;
        may_be_own.then(|| Remark::EndMayBeThisBlocks { line: number(end) })
    }

    fn closing_at(&self, Place { before, opener }: Place) -> Vec<Edit> {
        let last = self.lines[before - 1].span;
        let line_break = self.source.line_break_like(self.lines[opener].span);
        vec![Edit::after(self.source.end_of_line(last), line_break + &self.closer_of(opener))]
    }

    /// The first line that is not indented as part of the block. Nothing if none is.
    fn end_of_indentation(&self, opener: usize, noticed: usize) -> Option<usize> {
        let indent = self.lines[opener].indent;
        let mut first = opener + 1;
        if let Some(Line { kind: LineKind::Begin, .. }) = self.lines.get(first) {
            first += 1;
        }
        self.lines.get(first).filter(|line| line.indent > indent)?;
        let is_outside = |&at: &usize| {
            let line = &self.lines[at];
            let is_own_else = self.kind_of(opener) == BlockKind::If
                && line.kind.is_else()
                && line.indent == indent;
            line.indent <= indent && !is_own_else
        };
        Some((first..noticed).take(LINES_LOOKED_AHEAD).find(is_outside).unwrap_or(noticed))
    }

    /// A `senão` with no `se` opens a block too, and so does the main `início`.
    pub(super) fn kind_of(&self, opener: usize) -> BlockKind {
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
