//! Words the mistakes of the best explanation.

use super::{BlockMatcher, Mistake};
use crate::diagnostic::phrases::Related;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, clip};
use crate::syntax::line::{BlockKind, Line, LineKind};

impl BlockMatcher<'_> {
    pub(super) fn report(&self, at: usize, mistake: Mistake) -> Option<Finding> {
        if let Mistake::Unclosed(opener) = mistake {
            return (!self.is_excused(opener) && !self.is_else(opener))
                .then(|| self.unclosed(opener, at));
        }
        let line = &self.lines[at];
        let written = clip(self.source.slice(line.span), 30);
        let stray = |written: String, kind: BlockKind| {
            Problem::StrayLine { written, opener: kind.opener() }.error(line.span)
        };
        let with_open_block = |finding: Finding, opener: usize| {
            finding.related(self.lines[opener].span, Related::OpenBlock)
        };
        Some(match (mistake, &line.kind) {
            (Mistake::Nested(opener), _) => {
                with_open_block(Problem::NestedDefinition.error(line.span), opener)
            }
            _ if line.is_guess => return None,
            (Mistake::WrongCloser(opener), _) if self.lines[opener].is_guess => return None,
            (Mistake::WrongCloser(opener), _) => {
                let (kind, closer) = (self.kind_of(opener), self.closer_of(opener));
                let fix = (kind != BlockKind::Repeat).then(|| Edit::replace(line.span, &closer));
                with_open_block(
                    Problem::WrongCloser { written, opener: kind.opener(), closer }
                        .error(line.span),
                    opener,
                )
                .fixed_by(fix)
            }
            (Mistake::Stray(Some(opener)), LineKind::Else | LineKind::ElseIf(_))
                if self.kind_of(opener) == BlockKind::If =>
            {
                with_open_block(Problem::SecondElse.error(line.span), opener)
            }
            (_, LineKind::Else | LineKind::ElseIf(_)) => {
                self.with_last_closer(stray("senão".into(), BlockKind::If), at, BlockKind::If)
            }
            (Mistake::Stray(opener), kind) => {
                let finding = match kind {
                    LineKind::Begin => Problem::StrayBegin.error(line.span),
                    LineKind::Program(_) => Problem::SecondProgram.error(line.span),
                    LineKind::Until(_) => stray("até".into(), BlockKind::Repeat),
                    LineKind::End(kind, _)
                        if opener.is_some_and(|opener| {
                            kind.is_none_or(|kind| kind == self.kind_of(opener))
                        }) =>
                    {
                        Problem::EarlyCloser { written }.error(line.span)
                    }
                    LineKind::End(Some(kind), _) => {
                        self.with_last_closer(stray(written, *kind), at, *kind)
                    }
                    _ => stray(written, BlockKind::Main),
                };
                opener
                    .into_iter()
                    .filter(|_| finding.related.is_empty())
                    .fold(finding.clone(), with_open_block)
            }
            _ => return None,
        })
    }

    fn kind_of(&self, opener: usize) -> BlockKind {
        let fallback = if self.is_else(opener) { BlockKind::If } else { BlockKind::Main };
        self.lines[opener].kind.opens().unwrap_or(fallback)
    }

    fn closer_of(&self, opener: usize) -> String {
        if self.is_else(opener) {
            BlockKind::If.closer().into()
        } else {
            self.lines[opener].closer()
        }
    }

    /// Points also at where the last block of this kind ended, if that was shortly before.
    fn with_last_closer(&self, finding: Finding, at: usize, kind: BlockKind) -> Finding {
        let closes =
            |line: &&Line| matches!(line.kind, LineKind::End(Some(closed), _) if closed == kind);
        match self.lines[..at].iter().rev().take(30).find(closes) {
            Some(closer) => finding.related(closer.span, Related::LastCloser),
            None => finding,
        }
    }

    fn unclosed(&self, opener: usize, noticed: usize) -> Finding {
        let (line, kind, closer) =
            (&self.lines[opener], self.kind_of(opener), self.closer_of(opener));
        let finding = Problem::UnclosedBlock { opener: kind.opener(), closer: closer.clone() }
            .error(line.span);

        // Where the body is indented, it ends at the first line that no longer is.
        let first = opener
            + 1
            + usize::from(matches!(
                self.lines.get(opener + 1),
                Some(Line { kind: LineKind::Begin, .. })
            ));
        let is_indented = self.lines.get(first).is_some_and(|first| first.indent > line.indent);
        let is_own_else = |at: usize| {
            kind == BlockKind::If && self.is_else(at) && self.lines[at].indent == line.indent
        };
        let dedent = (first..noticed)
            .take(5_000)
            .find(|&at| is_indented && self.lines[at].indent <= line.indent && !is_own_else(at));
        let end = dedent.unwrap_or(noticed);

        let last = self.source.lines_around(self.lines[end - 1].span);
        let new_line =
            format!("{}{}{closer}", self.source.line_ending(), self.source.indentation(line.span));
        let finding =
            finding.fixed_by((kind != BlockKind::Repeat).then(|| Edit::after(last, new_line)));
        match self.lines.get(end) {
            Some(after) => finding.related(after.span, Related::LineAfterBlock),
            None => finding,
        }
    }
}
