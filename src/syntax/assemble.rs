//! Builds the tree from lines whose blocks are known to match.

use super::ast::{
    BlockSyntax, BranchSyntax, ExprForm, ExprSyntax, StatementForm, StatementSyntax,
    SubprogramSyntax, SyntaxTree,
};
use super::line::{Line, LineKind};
use super::nesting::opens_main;
use crate::diagnostic::phrases::Related;
use crate::diagnostic::{Finding, Problem};
use crate::limits::NESTING;
use crate::source::{Edit, Source, Span};

/// Where a line belongs in the course's style.
#[derive(Debug)]
pub(crate) struct Layout {
    pub span: Span,
    pub depth: usize,
    /// For a closer, the course's way of closing its block.
    pub closer: Option<String>,
}

pub(super) fn assemble(
    source: &Source,
    lines: Vec<Line>,
    findings: &mut Vec<Finding>,
) -> (SyntaxTree, Vec<Layout>) {
    let starts_main: Vec<bool> = (0..lines.len()).map(|at| opens_main(&lines, at)).collect();
    let mut assembler = Assembler {
        source,
        has_begin: starts_main.contains(&true),
        lines: lines.into_iter().zip(starts_main).collect::<Vec<_>>().into_iter().peekable(),
        tree: SyntaxTree::default(),
        layout: Vec::new(),
        findings,
    };
    assembler.file();
    (assembler.tree, assembler.layout)
}

struct Assembler<'a> {
    source: &'a Source,
    /// Each line, and whether the main block starts at it.
    lines: std::iter::Peekable<std::vec::IntoIter<(Line, bool)>>,
    has_begin: bool,
    tree: SyntaxTree,
    layout: Vec<Layout>,
    findings: &'a mut Vec<Finding>,
}

impl Assembler<'_> {
    fn place(&mut self, line: &Line, depth: usize, closer: Option<String>) {
        self.layout.push(Layout { span: line.span, depth, closer });
    }

    fn file(&mut self) {
        let (mut seen_main, mut follows_loose) = (false, false);
        while let Some((line, starts_main)) = self.lines.next() {
            let (span, is_guess) = (line.span, line.is_guess);
            if starts_main {
                if std::mem::replace(&mut seen_main, true) {
                    self.findings.push(Problem::SecondProgram.error(span));
                }
                self.statement(line, 0);
                let body = self.body(1, "fim".into()).0;
                self.tree.main.extend(body);
                follows_loose = false;
            } else if let Some(statement) = self.statement(line, 0) {
                let problem = match self.has_begin {
                    true => Some(Problem::OutsideProgram),
                    false => (!self.tree.publics.is_empty()).then_some(Problem::BeginAfterPublics),
                };
                let is_first = !std::mem::replace(&mut follows_loose, true);
                self.findings.extend(
                    problem.filter(|_| is_first && !is_guess).map(|problem| problem.error(span)),
                );
                self.tree.main.push(statement);
            }
        }
    }

    /// The statements up to the line that ends the block, and that line.
    fn body(&mut self, depth: usize, closer: String) -> (BlockSyntax, Option<Line>) {
        let mut block = BlockSyntax::new();
        while let Some((line, _)) = self.lines.next() {
            if matches!(
                line.kind,
                LineKind::End(..) | LineKind::Until(_) | LineKind::Else | LineKind::ElseIf(_)
            ) {
                self.place(
                    &line,
                    depth - 1,
                    matches!(line.kind, LineKind::End(..)).then_some(closer),
                );
                return (block, Some(line));
            }
            // Only mismatched blocks, which are already reported, can nest past the limit.
            if depth <= 2 * NESTING {
                block.extend(self.statement(line, depth));
            }
        }
        (block, None)
    }

    /// The statement that starts at `line`. Definitions go straight into the tree.
    fn statement(&mut self, line: Line, depth: usize) -> Option<StatementSyntax> {
        self.place(&line, depth + usize::from(matches!(line.kind, LineKind::Names(_))), None);
        let (span, closer) = (line.span, line.closer());
        let kind = match line.kind {
            LineKind::Simple(kind) => kind,
            LineKind::If(condition) => self.conditional(
                BranchSyntax { line: span, condition, body: BlockSyntax::new() },
                depth,
                closer,
            ),
            LineKind::While(condition) => {
                StatementForm::While { condition, body: self.body(depth + 1, closer).0 }
            }
            LineKind::Repeat => match self.body(depth + 1, closer) {
                (body, Some(Line { kind: LineKind::Until(until), span, .. })) => {
                    StatementForm::Repeat { body, until, until_line: span }
                }
                (body, _) => StatementForm::Repeat {
                    body,
                    until: ExprSyntax { kind: ExprForm::Broken, span },
                    until_line: span,
                },
            },
            LineKind::For(range) => {
                let (body, end) = self.body(depth + 1, closer);
                if let Some(Line { kind: LineKind::End(_, Some(name)), .. }) = end
                    && name.key != range.counter.key
                    && !line.is_guess
                {
                    let fix = Edit::replace(name.span, self.source.slice(range.counter.span));
                    let problem = Problem::WrongCounter {
                        written: name.written,
                        meant: range.counter.written.clone(),
                    };
                    self.findings.push(
                        problem
                            .warning(name.span)
                            .related(span, Related::LoopBeingClosed)
                            .fixed_by([fix]),
                    );
                }
                StatementForm::For { range, body }
            }
            LineKind::Header(signature) => {
                self.begin(span, line.is_guess);
                let body = self.body(depth + 1, closer).0;
                self.tree.subprograms.push(SubprogramSyntax { signature, header: span, body });
                return None;
            }
            LineKind::Publics(names) | LineKind::Names(names) => {
                self.tree.publics.extend(names);
                return None;
            }
            LineKind::Program(title) => {
                self.tree.title = title;
                return None;
            }
            LineKind::Begin
            | LineKind::End(..)
            | LineKind::Until(_)
            | LineKind::Else
            | LineKind::ElseIf(_) => return None,
        };
        Some(StatementSyntax { kind, span })
    }

    fn begin(&mut self, header: Span, header_is_guess: bool) {
        match self.lines.next_if(|(line, _)| matches!(line.kind, LineKind::Begin)) {
            Some((begin, _)) => self.place(&begin, 0, None),
            None if header_is_guess => {}
            None => {
                let new_line = format!(
                    "{}{}início",
                    self.source.line_ending(),
                    self.source.indentation(header)
                );
                let line = self.source.lines_around(header);
                // A comment that opens on the header's line could swallow a line added after it.
                let after =
                    if self.source.slice(header.gap_to(line.end_point())).contains(['{', '*']) {
                        header
                    } else {
                        line
                    };
                self.findings.push(
                    Problem::MissingBegin.warning(header).fixed_by([Edit::after(after, new_line)]),
                );
            }
        }
    }

    fn conditional(
        &mut self,
        mut branch: BranchSyntax,
        depth: usize,
        closer: String,
    ) -> StatementForm {
        let mut branches = Vec::new();
        loop {
            let (body, end) = self.body(depth + 1, closer.clone());
            branches.push(BranchSyntax { body, ..branch });
            let otherwise = match end {
                Some(Line { kind: LineKind::ElseIf(condition), span, .. }) => {
                    branch = BranchSyntax { line: span, condition, body: BlockSyntax::new() };
                    continue;
                }
                Some(Line { kind: LineKind::Else, .. }) => self.body(depth + 1, closer).0,
                _ => BlockSyntax::new(),
            };
            return StatementForm::If { branches, otherwise };
        }
    }
}
