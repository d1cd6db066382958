//! What a run showed, and which part of the program wrote each piece of it.

use std::ops::Range;

use super::case::{Typed, line_around};
use super::scan::looks_like_prompt;
use crate::runtime::{Origin, Printed, Writer};
use crate::source::FileId;
use crate::tree::{ExprId, ExprKind, Site, StatementId, Tree, VariableId};

#[derive(Debug, Clone, Default)]
pub(crate) struct Screen {
    /// What was printed. Where a line is typed, it has just the Enter.
    pub text: String,
    /// In order. Between them there are only line endings.
    pub pieces: Vec<Piece>,
    pub typed: Vec<Typed>,
    /// The variable that took each typed line, if a program was run.
    pub read_into: Vec<VariableId>,
}

#[derive(Debug, Clone)]
pub(crate) struct Piece {
    pub range: Range<usize>,
    pub origin: Origin,
    pub slot: Slot,
    pub statement: StatementId,
    /// It is the first of its `imprima`.
    pub starts_print: bool,
    /// The teacher's main block printed it.
    pub is_from_main_block: bool,
}

/// What wrote a piece, the same in every run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Slot {
    /// An item of an `imprima`, or an operand of a text `+`.
    pub expr: ExprId,
    /// Tells apart the uses of one item, as when `mostra(v)` is called under two headings.
    pub context: u32,
}

/// A part of a screen that ends with its line, or sooner.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'s> {
    /// Of the whole screen, which the pieces' ranges are in.
    pub text: &'s str,
    pub start: usize,
    pub end: usize,
    /// Those that touch it. The first and the last may reach outside.
    pub pieces: &'s [Piece],
}

impl Screen {
    pub(super) fn print(&mut self, printed: &Printed, tree: &Tree) {
        let start = self.text.len();
        self.text += printed.text;
        self.pieces.reserve(printed.pieces.len());
        let is_from_main_block = tree[printed.statement].span.file() == FileId::MainBlock;
        for (at, piece) in printed.pieces.iter().enumerate() {
            let expr = tree.without_parentheses(written_by(piece.writer, tree));
            // A text of one character doesn't remember that it was quoted.
            let is_literal = matches!(tree[expr].kind, ExprKind::Text(_));
            // A text that was joined once may be printed in two places.
            let context = match piece.writer {
                Writer::Item(_) => 0,
                Writer::Head(_) | Writer::Tail(_) => printed.statement.into_raw().into_u32() + 1,
            };
            self.pieces.push(Piece {
                range: start + piece.range.start..start + piece.range.end,
                origin: if is_literal { Origin::Quoted } else { piece.origin },
                slot: Slot { expr, context },
                statement: printed.statement,
                starts_print: at == 0,
                is_from_main_block,
            });
        }
    }

    pub(super) fn type_line(&mut self, line: &str, variable: VariableId) {
        self.read_into.push(variable);
        self.typed.push(Typed { at: self.text.len(), line: line.to_owned() });
        self.text.push('\n');
    }

    /// Forgets the first `length` bytes.
    pub(super) fn forget(&mut self, length: usize) {
        self.text.drain(..length);
        self.pieces.drain(..self.pieces.partition_point(|piece| piece.range.end <= length));
        for Piece { range, .. } in &mut self.pieces {
            *range = range.start.saturating_sub(length)..range.end - length;
        }
    }

    pub(super) fn stretch(&self, Range { start, end }: Range<usize>) -> Stretch<'_> {
        let first = self.pieces.partition_point(|piece| piece.range.end <= start);
        let count = self.pieces[first..].partition_point(|piece| piece.range.start < end);
        Stretch { text: &self.text, start, end, pieces: &self.pieces[first..first + count] }
    }

    /// Each line of the first `length` bytes, with its ending.
    pub(super) fn lines_until(&self, length: usize) -> impl Iterator<Item = Stretch<'_>> {
        let mut start = 0;
        self.text[..length].split_inclusive('\n').map(move |line| {
            start += line.len();
            self.stretch(start - line.len()..start)
        })
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Stretch<'_>> {
        self.lines_until(self.text.len())
    }

    /// The line that holds `offset`, without its ending.
    pub(super) fn line_at(&self, offset: usize) -> Stretch<'_> {
        self.stretch(line_around(&self.text, offset))
    }

    /// The same, unless it is so long that to find its ends for each of its values would be slow.
    pub(super) fn nearby_line(&self, offset: usize) -> Option<Stretch<'_>> {
        const REACH: usize = 300;
        let (before, after) = self.text.as_bytes().split_at(offset);
        let is_short = |side: &[u8], ends: bool| side.len() < REACH || ends;
        let ends_before = before.iter().rev().take(REACH).any(|&byte| byte == b'\n');
        let ends_after = after.iter().take(REACH).any(|&byte| byte == b'\n');
        if is_short(before, ends_before) && is_short(after, ends_after) {
            Some(self.line_at(offset))
        } else {
            None
        }
    }

    /// The piece that holds `offset`, or the nearest after it. There must be some piece.
    pub(super) fn piece_at(&self, offset: usize) -> &Piece {
        let at = self.pieces.partition_point(|piece| piece.range.end <= offset);
        &self.pieces[at.min(self.pieces.len() - 1)]
    }

    /// How many lines were typed before `offset`.
    pub(super) fn reads_before(&self, offset: usize) -> usize {
        self.typed.partition_point(|typed| typed.at < offset)
    }

    /// Whether something is yet to be typed at `offset`, and nothing has been.
    pub(super) fn is_before_reading(&self, offset: usize) -> bool {
        self.typed.first().is_some_and(|first| offset < first.at)
    }

    /// The last line of the last `imprima` in `range`.
    pub(super) fn last_print(&self, range: Range<usize>) -> Option<Stretch<'_>> {
        let pieces = self.stretch(range.clone()).pieces;
        let first = pieces.iter().rev().find(|piece| piece.starts_print)?;
        let start = first.range.start.max(range.start);
        let last_line = self.text[start..range.end].trim_end().rfind('\n').map_or(0, |at| at + 1);
        Some(self.stretch(start + last_line..range.end))
    }

    /// The question before each typed line that has one.
    pub(super) fn prompts(&self) -> Vec<Range<usize>> {
        let mut prompts = Vec::new();
        let mut start = 0;
        for typed in &self.typed {
            if let Some(last) =
                self.last_print(start..typed.at).filter(|last| last.asks() && last.ends_in_quote())
            {
                prompts.push(last.start..last.end);
            }
            start = typed.at + 1;
        }
        prompts
    }
}

/// A number for a text that is the same on every machine and in every release (FNV-1a).
pub(crate) fn fingerprint(text: impl AsRef<[u8]>) -> u32 {
    text.as_ref()
        .iter()
        .fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn written_by(writer: Writer, tree: &Tree) -> ExprId {
    let (site, operand) = match writer {
        Writer::Item(item) => return item,
        Writer::Head(site) => (site, 0),
        Writer::Tail(site) => (site, 1),
    };
    match site {
        Site::Call(call) => tree[call].arguments[operand],
        Site::Expr(sum) => tree.child_exprs(sum).nth(operand).unwrap_or(sum),
        _ => unreachable!("only `+` and `concat` join texts"),
    }
}

impl<'s> Stretch<'s> {
    pub fn as_str(self) -> &'s str {
        &self.text[self.start..self.end]
    }

    /// Each piece, with the part of it that is inside.
    pub fn parts(self) -> impl DoubleEndedIterator<Item = (&'s Piece, Range<usize>)> {
        self.pieces.iter().map(move |piece| {
            (piece, piece.range.start.max(self.start)..piece.range.end.min(self.end))
        })
    }

    /// The parts that stand between quotes in the program.
    pub fn quotes(self) -> impl Iterator<Item = &'s str> {
        let quoted = self.parts().filter(|(piece, _)| piece.origin == Origin::Quoted);
        quoted.map(move |(_, range)| &self.text[range])
    }

    fn ends_in_quote(self) -> bool {
        self.pieces.last().is_some_and(|piece| piece.origin == Origin::Quoted)
    }

    /// Whether this would be a question, were a `leia` to follow.
    pub fn asks(self) -> bool {
        let text = self.as_str();
        self.quotes().any(|quote| looks_like_prompt(quote, Answered::OnSameLine))
            && looks_like_prompt(text, Answered::after(text))
    }
}

/// Where the answer to a question is typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Answered {
    OnSameLine,
    Below,
}

impl Answered {
    /// `text` goes from the question, or from its end, to where the answer starts.
    pub fn after(text: &str) -> Self {
        if text.contains('\n') { Self::Below } else { Self::OnSameLine }
    }
}
