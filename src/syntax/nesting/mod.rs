//! Matches the lines that open blocks with the lines that close them.
//!
//! When they don't match, many explanations are possible. We follow the likeliest few at once and keep
//! the one with the fewest mistakes; among those, the one that agrees best with the indentation.
//! So indentation chooses whom to blame, and never changes what a valid program means.

mod places;
mod report;
mod shared_stack;

use std::collections::HashSet;

use self::shared_stack::SharedStack;
use super::ast::{ExprForm, ExprSyntax};
use super::line::{BlockKind, Line, LineKind};
use crate::diagnostic::phrases::Nestable;
use crate::diagnostic::{Finding, Problem};
use crate::limits::{DIAGNOSTICS_SHOWN, NESTING};
use crate::source::Source;

const EXPLANATIONS_KEPT: usize = 24;
/// How many blocks one closer may be taken to have left open.
const MOST_SKIPPED: usize = 6;
/// A definition inside more blocks is taken to end them. Were they kept open, each later one would walk them all.
const DEEPEST_DEFINITION: usize = 16;
/// Finding a mistake's fixes takes a while, so it stops well after messages could no longer be shown.
const MOST_REPORTS: usize = 4 * DIAGNOSTICS_SHOWN;

// What each thing adds to an explanation's cost.
const MISTAKE: u64 = 1_000;
/// A mistake on a line that already has a message of its own.
const EXCUSED_MISTAKE: u64 = 20;
/// A command outside the main block. It suggests that a `fim` was taken to close too much.
const OUTSIDE: u64 = 20;
const MISALIGNED: u64 = 10;
const UNUSUAL: u64 = 3;

/// What is wrong at a line. Lines are known by their index.
#[derive(Debug, Clone, Copy)]
enum Mistake {
    /// The block of this opener should have ended before the line.
    Unclosed { opener: usize },
    /// The line closes this opener's block with the wrong words.
    WrongCloser { opener: usize },
    /// The line belongs to nothing. `inside` opens the innermost block around it.
    Stray { inside: Option<usize> },
    /// A `senão` whose `se` is missing or was closed too soon, with a `fim se` of its own.
    OrphanElse,
    /// The line starts a definition inside this opener's block.
    Nested { inside: usize },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct OpenBlock {
    /// The line that opened it.
    opener: usize,
    kind: BlockKind,
    has_else: bool,
}

/// One way to read the lines so far.
#[derive(Debug, Clone, Default)]
struct Explanation {
    open: SharedStack<OpenBlock>,
    /// Each with the line at which it was noticed.
    mistakes: SharedStack<(usize, Mistake)>,
    cost: u64,
}

impl Explanation {
    fn innermost(&self) -> Option<OpenBlock> {
        self.open.newest_first().next()
    }

    fn blames(&self, line: usize) -> bool {
        self.mistakes.newest_first().next().is_some_and(|(blamed, _)| blamed == line)
    }

    fn opening(mut self, opener: usize, kind: Option<BlockKind>) -> Self {
        if let Some(kind) = kind {
            self.open.push(OpenBlock { opener, kind, has_else: false });
        }
        self
    }

    fn closing(mut self) -> Self {
        self.open.pop();
        self
    }

    fn costing(mut self, cost: u64) -> Self {
        self.cost += cost;
        self
    }

    fn blaming(mut self, line: usize, mistake: Mistake, cost: u64) -> Self {
        self.mistakes.push((line, mistake));
        self.costing(cost)
    }
}

/// How many readings of the lines are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Breadth {
    /// Only the one that trusts every line that can be trusted. It is enough for a valid program.
    Literal,
    Likeliest,
}

/// The lines with every block properly closed, made so by force where `findings` says they were not.
pub(super) fn balance(source: &Source, lines: Vec<Line>, findings: &mut Vec<Finding>) -> Vec<Line> {
    if let Some(finding) = too_deep(&lines) {
        findings.push(finding);
        return Vec::new();
    }
    let has_begin = (0..lines.len()).any(|at| opens_main(&lines, at));
    let matcher = BlockMatcher { source, lines: &lines, has_begin };
    if matcher.explain(Breadth::Literal).is_empty() {
        return lines;
    }
    let mistakes = matcher.explain(Breadth::Likeliest);
    let reports = mistakes.iter().filter_map(|&(at, mistake)| matcher.report(at, mistake));
    findings.extend(reports.take(MOST_REPORTS));
    force_balance(lines, mistakes)
}

/// Adds and drops lines as if each mistake had been mended.
fn force_balance(lines: Vec<Line>, mistakes: Vec<(usize, Mistake)>) -> Vec<Line> {
    let end = lines.last().map(|line| line.span.end_point()).unwrap_or_default();
    let made_up = |kind| Line { kind, span: end, indent: 0, is_guess: true };
    let mut mistakes = mistakes.into_iter().peekable();
    let mut balanced = Vec::with_capacity(lines.len());
    // The `None` is the end of the file, where the blocks that are still open are noticed.
    for (at, mut line) in lines.into_iter().map(Some).chain([None]).enumerate() {
        while let Some((_, mistake)) = mistakes.next_if(|&(blamed, _)| blamed == at) {
            match mistake {
                Mistake::Unclosed { .. } => balanced.push(made_up(LineKind::End(None, None))),
                Mistake::WrongCloser { .. } => line = Some(made_up(LineKind::End(None, None))),
                Mistake::Stray { .. } => line = None,
                Mistake::OrphanElse => {
                    let condition = ExprSyntax { kind: ExprForm::Broken, span: end };
                    balanced.push(made_up(LineKind::If(condition)));
                }
                Mistake::Nested { .. } => {}
            }
        }
        balanced.extend(line);
    }
    balanced
}

/// Whether the main block starts at this line: a `início` of its own, or a `programa` that has none.
pub(super) fn opens_main(lines: &[Line], at: usize) -> bool {
    let previous = lines[..at].last().map(|line| &line.kind);
    let next = lines.get(at + 1).map(|line| &line.kind);
    match lines[at].kind {
        LineKind::Begin => !matches!(previous, Some(LineKind::Header(_))),
        LineKind::Program(_) => !matches!(
            next,
            None | Some(LineKind::Begin | LineKind::Header(_) | LineKind::Publics(_))
        ),
        _ => false,
    }
}

fn too_deep(lines: &[Line]) -> Option<Finding> {
    let mut depth = 0_usize;
    for line in lines {
        match line.kind.opens() {
            Some(kind) if kind.is_routine() => depth = 0,
            Some(_) => depth += 1,
            None if line.kind.is_closer() => depth = depth.saturating_sub(1),
            None => {}
        }
        if depth > NESTING {
            return Some(Problem::NestedTooDeeply { what: Nestable::Blocks }.error(line.span));
        }
    }
    None
}

struct BlockMatcher<'m> {
    source: &'m Source,
    lines: &'m [Line],
    /// The main block has a `início`, so commands outside it are odd.
    has_begin: bool,
}

impl BlockMatcher<'_> {
    /// The mistakes of the best explanation, by line.
    fn explain(&self, breadth: Breadth) -> Vec<(usize, Mistake)> {
        let mut explanations = vec![Explanation::default()];
        for at in 0..self.lines.len() {
            let mut next = Vec::new();
            for explanation in explanations {
                self.advance(explanation, at, &mut next);
            }
            if next.len() > 1 {
                keep_best(&mut next, at, breadth);
            }
            explanations = next;
        }
        let finished = explanations
            .into_iter()
            .map(|explanation| self.abandon_all(explanation, self.lines.len()));
        let best = finished.min_by_key(|explanation| explanation.cost).unwrap_or_default();
        let mut mistakes: Vec<_> = best.mistakes.newest_first().collect();
        mistakes.reverse();
        mistakes
    }

    /// Whether this opener's block may be left open with no message of its own.
    fn needs_no_closer(&self, opener: usize) -> bool {
        let line = &self.lines[opener];
        line.is_guess || line.kind.is_else() || matches!(line.kind, LineKind::Program(_))
    }

    /// Takes the innermost block to have been left open, as noticed at the line `at`.
    fn abandon(
        &self,
        explanation: Explanation,
        OpenBlock { opener, kind, .. }: OpenBlock,
        at: usize,
    ) -> Explanation {
        let mut cost = if self.needs_no_closer(opener) { EXCUSED_MISTAKE } else { MISTAKE };
        if kind.is_routine() {
            cost += UNUSUAL;
        }
        explanation.closing().blaming(at, Mistake::Unclosed { opener }, cost)
    }

    fn abandon_all(&self, mut explanation: Explanation, at: usize) -> Explanation {
        while let Some(block) = explanation.innermost() {
            explanation = self.abandon(explanation, block, at);
        }
        explanation
    }

    /// Adds to `next` each way in which `now` can go on through the line `at`.
    fn advance(&self, now: Explanation, at: usize, next: &mut Vec<Explanation>) {
        let line = &self.lines[at];
        let inside = now.innermost().map(|block| block.opener);
        let mistake_cost = if line.is_guess { EXCUSED_MISTAKE } else { MISTAKE };
        let as_stray =
            || now.clone().blaming(at, Mistake::Stray { inside }, mistake_cost + UNUSUAL);
        match &line.kind {
            LineKind::End(..) | LineKind::Until(_) => {
                self.attach(now.clone(), at, next);
                next.push(as_stray());
            }
            LineKind::Else | LineKind::ElseIf(_) => {
                self.attach(now.clone(), at, next);
                next.push(as_stray());
                let orphan = now.blaming(at, Mistake::OrphanElse, mistake_cost + 2 * UNUSUAL);
                next.push(orphan.opening(at, Some(BlockKind::If)));
            }
            LineKind::Begin if !opens_main(self.lines, at) => next.push(now),
            LineKind::Begin | LineKind::Program(_) => {
                let opens = if opens_main(self.lines, at) { Some(BlockKind::Main) } else { None };
                next.push(self.abandon_all(now.clone(), at).opening(at, opens));
                if inside.is_some() {
                    next.push(as_stray());
                }
            }
            LineKind::Header(_) | LineKind::Publics(_) => {
                next.push(self.abandon_all(now.clone(), at).opening(at, line.kind.opens()));
                if let Some(inside) = inside
                    && now.open.newest_first().nth(DEEPEST_DEFINITION).is_none()
                {
                    let nested = now.blaming(at, Mistake::Nested { inside }, MISTAKE + MISALIGNED);
                    next.push(nested.opening(at, line.kind.opens()));
                }
            }
            LineKind::Names(_) => next.push(now),
            kind => {
                let cost = if inside.is_none() && self.has_begin { OUTSIDE } else { 0 };
                next.push(now.costing(cost).opening(at, kind.opens()));
            }
        }
    }

    /// Tries a closer or a `senão` on each of the innermost open blocks.
    fn attach(&self, mut now: Explanation, at: usize, next: &mut Vec<Explanation>) {
        for _ in 0..MOST_SKIPPED {
            let Some(block) = now.innermost() else { return };
            next.extend(self.attach_to(now.clone(), block, at));
            now = self.abandon(now, block, at);
        }
    }

    fn attach_to(&self, now: Explanation, block: OpenBlock, at: usize) -> Option<Explanation> {
        let (opener, line) = (&self.lines[block.opener], &self.lines[at]);
        let mut closed =
            now.closing().costing(if opener.indent == line.indent { 0 } else { MISALIGNED });
        match &line.kind {
            LineKind::Else | LineKind::ElseIf(_) => {
                if block.kind != BlockKind::If || block.has_else {
                    return None;
                }
                closed
                    .open
                    .push(OpenBlock { has_else: matches!(line.kind, LineKind::Else), ..block });
            }
            LineKind::Until(_) if block.kind == BlockKind::Repeat => {}
            LineKind::End(None, _) if block.kind.is_routine() => {}
            LineKind::End(None, _) if block.kind != BlockKind::Repeat => closed.cost += 2 * UNUSUAL,
            LineKind::End(Some(kind), name) if *kind == block.kind => {
                if let (LineKind::For(range), Some(name)) = (&opener.kind, name)
                    && range.counter.key != name.key
                {
                    closed.cost += MISALIGNED;
                }
            }
            _ => {
                let cost = if line.is_guess || opener.is_guess { EXCUSED_MISTAKE } else { MISTAKE };
                closed = closed.blaming(at, Mistake::WrongCloser { opener: block.opener }, cost);
            }
        }
        Some(closed)
    }
}

/// Keeps the cheapest explanations. Of those that agree on the two innermost blocks, one is enough.
fn keep_best(explanations: &mut Vec<Explanation>, at: usize, breadth: Breadth) {
    if breadth == Breadth::Literal {
        explanations.sort_by_key(|explanation| (explanation.blames(at), explanation.cost));
        return explanations.truncate(1);
    }
    explanations.sort_by_key(|explanation| explanation.cost);
    let mut seen = HashSet::new();
    explanations.retain(|explanation| {
        let mut open = explanation.open.newest_first();
        seen.insert((open.next(), open.next()))
    });
    explanations.truncate(EXPLANATIONS_KEPT);
}
