//! Matches the lines that open blocks with the lines that close them.
//!
//! When they don't match, many explanations are possible. We follow the likeliest few at once and keep
//! the one with the fewest mistakes; among those, the one that agrees best with the indentation.
//! So indentation chooses whom to blame, and never changes what a valid program means.

mod report;
mod shared_list;

use std::collections::HashSet;

use self::shared_list::{List, push};
use super::line::{BlockKind, Line, LineKind};
use crate::diagnostic::phrases::Nestable;
use crate::diagnostic::{Finding, Problem};
use crate::limits::NESTING;
use crate::source::Source;

const EXPLANATIONS_KEPT: usize = 24;
/// How many blocks one closer may be taken to have left open.
const MOST_SKIPPED: usize = 6;

const MISTAKE: u64 = 1_000;
/// A mistake on a line that already has a message of its own.
const EXCUSED_MISTAKE: u64 = 20;
const MISALIGNED: u64 = 10;
const UNUSUAL: u64 = 3;

#[derive(Debug, Clone, Copy)]
enum Mistake {
    /// The block of this opener should have ended before the line.
    Unclosed(usize),
    WrongCloser(usize),
    /// The line belongs to nothing. The innermost open block is given.
    Stray(Option<usize>),
    /// A `senão` whose `se` is missing or was closed too soon, with a `fim se` of its own.
    OrphanElse,
    Nested(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Open {
    line: usize,
    kind: BlockKind,
    has_else: bool,
}

#[derive(Debug, Clone, Default)]
struct Explanation {
    open: List<Open>,
    mistakes: List<(usize, Mistake)>,
    cost: u64,
}

impl Explanation {
    fn top(&self) -> Option<Open> {
        self.open.as_ref().map(|link| link.newest)
    }

    fn opening(mut self, line: usize, kind: BlockKind, has_else: bool) -> Self {
        self.open = push(&self.open, Open { line, kind, has_else });
        self
    }

    fn closing(mut self) -> Self {
        self.open = self.open.and_then(|link| link.older.clone());
        self
    }

    fn costing(mut self, cost: u64) -> Self {
        self.cost += cost;
        self
    }

    fn blaming(mut self, line: usize, mistake: Mistake, is_excused: bool) -> Self {
        self.mistakes = push(&self.mistakes, (line, mistake));
        self.costing(if is_excused { EXCUSED_MISTAKE } else { MISTAKE })
    }
}

/// The lines with every block properly closed, made so by force where `findings` says they were not.
pub(super) fn balance(source: &Source, lines: Vec<Line>, findings: &mut Vec<Finding>) -> Vec<Line> {
    if let Some(finding) = too_deep(&lines) {
        findings.push(finding);
        return Vec::new();
    }
    let has_begin = (0..lines.len()).any(|at| opens_main(&lines, at));
    let matcher = BlockMatcher { source, lines: &lines, has_begin };
    let mistakes =
        Some(matcher.explain(true)).filter(Vec::is_empty).unwrap_or_else(|| matcher.explain(false));
    findings.extend(mistakes.iter().filter_map(|&(at, mistake)| matcher.report(at, mistake)));

    let end = lines.last().map_or(source.whole().start_point(), |line| line.span.end_point());
    let made_up = |kind| Line { kind, span: end, indent: 0, is_guess: true };
    let mut mistakes = mistakes.into_iter().peekable();
    let mut balanced = Vec::with_capacity(lines.len());
    for (at, mut line) in lines.into_iter().map(Some).chain([None]).enumerate() {
        while let Some((_, mistake)) = mistakes.next_if(|mistake| mistake.0 == at) {
            match mistake {
                Mistake::Unclosed(_) => balanced.push(made_up(LineKind::End(None, None))),
                Mistake::WrongCloser(_) => line = Some(made_up(LineKind::End(None, None))),
                Mistake::Stray(_) => line = None,
                Mistake::OrphanElse => {
                    balanced.push(made_up(LineKind::If(super::ast::ExprSyntax {
                        kind: super::ast::ExprForm::Broken,
                        span: end,
                    })))
                }
                Mistake::Nested(_) => {}
            }
        }
        balanced.extend(line);
    }
    balanced
}

/// Whether the main block starts at this line: a `início` of its own, or a `programa` that has none.
pub(super) fn opens_main(lines: &[Line], at: usize) -> bool {
    use LineKind::*;
    match lines[at].kind {
        Begin => !matches!(lines[..at].last(), Some(Line { kind: Header(_), .. })),
        Program(_) => !matches!(
            lines.get(at + 1),
            None | Some(Line { kind: Begin | Header(_) | Publics(_), .. })
        ),
        _ => false,
    }
}

fn too_deep(lines: &[Line]) -> Option<Finding> {
    let mut depth = 0_usize;
    let deepest = lines.iter().find(|line| {
        depth = match line.kind.opens() {
            Some(kind) if kind.is_routine() => 0,
            Some(_) => depth + 1,
            None => depth.saturating_sub(usize::from(matches!(
                line.kind,
                LineKind::End(..) | LineKind::Until(_)
            ))),
        };
        depth > NESTING
    })?;
    Some(Problem::NestedTooDeeply { what: Nestable::Blocks }.error(deepest.span))
}

struct BlockMatcher<'m> {
    source: &'m Source,
    lines: &'m [Line],
    has_begin: bool,
}

impl BlockMatcher<'_> {
    /// The mistakes of the best explanation, by line. A `literal` reading trusts every line that can be trusted.
    fn explain(&self, literal: bool) -> Vec<(usize, Mistake)> {
        let mut explanations = vec![Explanation::default()];
        for at in 0..self.lines.len() {
            let mut next = Vec::new();
            explanations
                .into_iter()
                .for_each(|explanation| self.advance(explanation, at, &mut next));
            if next.len() > 1 {
                let blames_line = |next: &Explanation| {
                    next.mistakes.as_ref().is_some_and(|link| link.newest.0 == at)
                };
                next.sort_by_key(|next| (literal && blames_line(next), next.cost));
                let mut seen = HashSet::new();
                next.retain(|next| seen.insert((next.top(), next.clone().closing().top())));
                next.truncate(if literal { 1 } else { EXPLANATIONS_KEPT });
            }
            explanations = next;
        }
        let finished = explanations
            .into_iter()
            .map(|explanation| self.abandon_all(explanation, self.lines.len()));
        let best = finished.min_by_key(|explanation| explanation.cost).unwrap_or_default();
        let links = std::iter::successors(best.mistakes.as_ref(), |link| link.older.as_ref());
        let mut mistakes: Vec<_> = links.map(|link| link.newest).collect();
        mistakes.reverse();
        mistakes
    }

    fn is_excused(&self, opener: usize) -> bool {
        self.lines[opener].is_guess || matches!(self.lines[opener].kind, LineKind::Program(_))
    }

    fn abandon(&self, explanation: Explanation, top: Open, at: usize) -> Explanation {
        let is_excused = self.is_excused(top.line) || self.is_else(top.line);
        let unusual = if top.kind.is_routine() { UNUSUAL } else { 0 };
        explanation.closing().blaming(at, Mistake::Unclosed(top.line), is_excused).costing(unusual)
    }

    fn abandon_all(&self, mut explanation: Explanation, at: usize) -> Explanation {
        while let Some(top) = explanation.top() {
            explanation = self.abandon(explanation, top, at);
        }
        explanation
    }

    fn is_else(&self, at: usize) -> bool {
        matches!(self.lines[at].kind, LineKind::Else | LineKind::ElseIf(_))
    }

    /// Adds to `next` each way in which `now` can go on through the line `at`.
    fn advance(&self, now: Explanation, at: usize, next: &mut Vec<Explanation>) {
        let line = &self.lines[at];
        let top = now.top();
        let stray =
            || now.clone().blaming(at, Mistake::Stray(top.map(|top| top.line)), line.is_guess);
        match &line.kind {
            LineKind::End(..) | LineKind::Until(_) | LineKind::Else | LineKind::ElseIf(_) => {
                self.attach(now.clone(), at, next);
                next.push(stray().costing(UNUSUAL));
                if self.is_else(at) {
                    next.push(
                        now.blaming(at, Mistake::OrphanElse, line.is_guess)
                            .opening(at, BlockKind::If, false)
                            .costing(2 * UNUSUAL),
                    );
                }
            }
            LineKind::Begin if !opens_main(self.lines, at) => next.push(now),
            LineKind::Begin | LineKind::Header(_) | LineKind::Program(_) | LineKind::Publics(_) => {
                let opens = match line.kind {
                    LineKind::Header(_) => line.kind.opens(),
                    _ => opens_main(self.lines, at).then_some(BlockKind::Main),
                };
                let enter = |explanation: Explanation| match opens {
                    Some(kind) => explanation.opening(at, kind, false),
                    None => explanation,
                };
                next.push(enter(self.abandon_all(now.clone(), at)));
                match (top, &line.kind) {
                    (None, _) => {}
                    (Some(_), LineKind::Begin | LineKind::Program(_)) => {
                        next.push(stray().costing(UNUSUAL))
                    }
                    (Some(top), _) => next.push(
                        enter(now.blaming(at, Mistake::Nested(top.line), false))
                            .costing(MISALIGNED),
                    ),
                }
            }
            kind => {
                let is_outside =
                    top.is_none() && self.has_begin && !matches!(kind, LineKind::Names(_));
                let now = now.costing(if is_outside { UNUSUAL } else { 0 });
                next.push(match kind.opens() {
                    Some(kind) => now.opening(at, kind, false),
                    None => now,
                });
            }
        }
    }

    /// Tries a closer or a `senão` on each of the innermost open blocks.
    fn attach(&self, mut now: Explanation, at: usize, next: &mut Vec<Explanation>) {
        let line = &self.lines[at];
        for _ in 0..MOST_SKIPPED {
            let Some(top) = now.top() else { return };
            let opener = &self.lines[top.line];
            let closed = now.clone().closing().costing(if opener.indent == line.indent {
                0
            } else {
                MISALIGNED
            });
            match &line.kind {
                LineKind::Else | LineKind::ElseIf(_)
                    if top.kind == BlockKind::If && !top.has_else =>
                {
                    next.push(closed.opening(
                        top.line,
                        top.kind,
                        matches!(line.kind, LineKind::Else),
                    ));
                }
                LineKind::Else | LineKind::ElseIf(_) => {}
                LineKind::Until(_) if top.kind == BlockKind::Repeat => next.push(closed),
                LineKind::End(None, _) if top.kind != BlockKind::Repeat => {
                    next.push(closed.costing(if top.kind.is_routine() { 0 } else { 2 * UNUSUAL }));
                }
                LineKind::End(Some(kind), name) if *kind == top.kind => {
                    let names_another = matches!((&opener.kind, name), (LineKind::For(range), Some(name)) if range.counter.key != name.key);
                    next.push(closed.costing(if names_another { MISALIGNED } else { 0 }));
                }
                _ => next.push(closed.blaming(
                    at,
                    Mistake::WrongCloser(top.line),
                    line.is_guess || opener.is_guess,
                )),
            }
            now = self.abandon(now, top, at);
        }
    }
}
