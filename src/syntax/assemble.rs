//! Builds the tree from lines whose blocks are known to match, and notes each line's depth for the
//! formatter.

use std::collections::HashSet;
use std::iter::{Enumerate, Peekable};
use std::vec;

use super::ast::{
    BlockSyntax, BranchSyntax, ExprForm, ExprSyntax, Landmarks, Name, StatementForm,
    StatementSyntax, SubprogramSyntax, SyntaxTree,
};
use super::line::{BlockKind, Line, LineKind};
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
    let mut assembler = Assembler {
        source,
        main_starts: (0..lines.len()).filter(|&at| opens_main(&lines, at)).collect(),
        lines: lines.into_iter().enumerate().peekable(),
        tree: SyntaxTree::default(),
        layout: Vec::new(),
        findings,
    };
    assembler.file();
    (assembler.tree, assembler.layout)
}

/// A block, and the line that ended it.
struct ClosedBlock {
    block: BlockSyntax,
    end: Option<Line>,
}

impl ClosedBlock {
    /// Notes where the block ended, and gives its statements.
    fn noted_in(self, landmarks: &mut Landmarks) -> BlockSyntax {
        landmarks.closer = self.end.map(|line| line.span);
        self.block
    }
}

struct Assembler<'a> {
    source: &'a Source,
    /// Each with its index.
    lines: Peekable<Enumerate<vec::IntoIter<Line>>>,
    /// The indexes of the lines at which a main block starts. With none, the file is just commands.
    main_starts: HashSet<usize>,

    tree: SyntaxTree,
    layout: Vec<Layout>,
    findings: &'a mut Vec<Finding>,
}

impl Assembler<'_> {
    fn place(&mut self, line: &Line, depth: usize, closer: Option<String>) {
        self.layout.push(Layout { span: line.span, depth, closer });
    }

    fn file(&mut self) {
        let mut has_main = false;
        // Of a run of commands outside the main block, only the first is reported.
        let mut follows_loose_command = false;
        while let Some((at, line)) = self.lines.next() {
            let (span, is_guess) = (line.span, line.is_guess);
            let statement = self.statement(line, 0);
            if self.main_starts.contains(&at) {
                if has_main {
                    self.findings.push(Problem::SecondProgram.error(span));
                }
                self.tree.main_landmarks.opener = Some(span);
                let body = self.body(1, BlockKind::Main.closer().into());
                let body = body.noted_in(&mut self.tree.main_landmarks);
                self.tree.main.extend(body);
                (has_main, follows_loose_command) = (true, false);
            } else if let Some(statement) = statement {
                if !follows_loose_command && !is_guess {
                    self.report_loose_command(span);
                }
                self.tree.main.push(statement);
                follows_loose_command = true;
            }
        }
    }

    /// A file may be just commands, with no `início`, unless it has public variables.
    fn report_loose_command(&mut self, span: Span) {
        if !self.main_starts.is_empty() {
            self.findings.push(Problem::OutsideProgram.error(span));
        } else if !self.tree.publics.is_empty() {
            self.findings.push(Problem::BeginAfterPublics.error(span));
        }
    }

    /// The statements up to  the line that ends the block.
    fn body(&mut self, depth: usize, closer: String) -> ClosedBlock {
        let mut block = BlockSyntax::new();
        while let Some((_, line)) = self.lines.next() {
            if line.kind.is_closer() || line.kind.is_else() {
                let closer = if let LineKind::End(..) = line.kind { Some(closer) } else { None };
                self.place(&line, depth - 1, closer);
                return ClosedBlock { block, end: Some(line) };
            }
            // Only mismatched blocks, which are already reported, can nest past the limit.
            if depth <= 2 * NESTING {
                block.extend(self.statement(line, depth));
            }
        }
        ClosedBlock { block, end: None }
    }

    /// The statement that starts at `line`. Definitions go straight into the tree.
    fn statement(&mut self, line: Line, depth: usize) -> Option<StatementSyntax> {
        let is_indented_more = matches!(line.kind, LineKind::Names(_));
        self.place(&line, if is_indented_more { depth + 1 } else { depth }, None);
        let (span, closer) = (line.span, line.closer());
        let mut landmarks = Landmarks::default();
        let kind = match line.kind {
            LineKind::Simple(kind) => kind,
            LineKind::If(condition) => self.conditional(
                BranchSyntax { line: span, condition, body: BlockSyntax::new() },
                depth,
                closer,
                &mut landmarks,
            ),
            LineKind::While(condition) => StatementForm::While {
                condition,
                body: self.body(depth + 1, closer).noted_in(&mut landmarks),
            },
            LineKind::Repeat => {
                landmarks.opener = Some(span);
                let ClosedBlock { block: body, end } = self.body(depth + 1, closer);
                let (until, until_line) = match end {
                    Some(Line { kind: LineKind::Until(until), span, .. }) => (until, span),
                    _ => (ExprSyntax { kind: ExprForm::Broken, span }, span),
                };
                StatementForm::Repeat { body, until, until_line }
            }
            LineKind::For(range) => {
                let ClosedBlock { block: body, end } = self.body(depth + 1, closer);
                landmarks.closer = end.as_ref().map(|line| line.span);
                if let Some(Line { kind: LineKind::End(_, Some(name)), .. }) = end
                    && name.key != range.counter.key
                    && !line.is_guess
                {
                    self.report_wrong_counter(name, &range.counter, span);
                }
                StatementForm::For { range, body }
            }
            LineKind::Header(signature) => {
                if let Some((_, begin)) =
                    self.lines.next_if(|(_, next)| matches!(next.kind, LineKind::Begin))
                {
                    self.place(&begin, 0, None);
                    landmarks.opener = Some(begin.span);
                } else if !line.is_guess {
                    self.report_missing_begin(span);
                }
                let body = self.body(depth + 1, closer).noted_in(&mut landmarks);
                self.tree.subprograms.push(SubprogramSyntax {
                    signature,
                    header: span,
                    landmarks,
                    body,
                });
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
        Some(StatementSyntax { kind, span, landmarks })
    }

    /// `próximo j` after `para i`.
    fn report_wrong_counter(&mut self, written: Name, counter: &Name, header: Span) {
        let fix = Edit::replace(written.span, self.source.slice(counter.span));
        let problem =
            Problem::WrongCounter { written: written.written, meant: counter.written.clone() };
        self.findings.push(
            problem.warning(written.span).related(header, Related::LoopBeingClosed).fixed_by([fix]),
        );
    }

    fn report_missing_begin(&mut self, header: Span) {
        let after = self.source.end_of_line(header);
        let fix = Edit::after(after, self.source.line_break_like(header) + "início");
        self.findings.push(Problem::MissingBegin.warning(header).fixed_by([fix]));
    }

    /// A `se`, from its first branch to its closer.
    fn conditional(
        &mut self,
        mut branch: BranchSyntax,
        depth: usize,
        closer: String,
        landmarks: &mut Landmarks,
    ) -> StatementForm {
        let mut branches = Vec::new();
        loop {
            let ClosedBlock { block: body, end } = self.body(depth + 1, closer.clone());
            branches.push(BranchSyntax { body, ..branch });
            let otherwise = match end {
                Some(Line { kind: LineKind::ElseIf(condition), span, .. }) => {
                    branch = BranchSyntax { line: span, condition, body: BlockSyntax::new() };
                    continue;
                }
                Some(Line { kind: LineKind::Else, span, .. }) => {
                    landmarks.otherwise = Some(span);
                    self.body(depth + 1, closer).noted_in(landmarks)
                }
                end => ClosedBlock { block: BlockSyntax::new(), end }.noted_in(landmarks),
            };
            return StatementForm::If { branches, otherwise };
        }
    }
}
