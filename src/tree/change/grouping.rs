//! Keeps changed operators grouped as their text would be read: `a - b * c` with `+` for `*` is `(a - b) + c`.

use std::iter::Peekable;
use std::vec;

use crate::source::Span;
use crate::syntax::operator::precedence;
use crate::tree::{Binary, BinaryOp, ExprId, ExprKind, Tree, UnaryOp};

/// One item of a run of operators and operands, as the parser meets them.
#[derive(Clone, Copy)]
enum Piece {
    Operand(ExprId),
    Prefix(UnaryOp, Span),
    Infix(BinaryOp, Span),
}

impl Tree {
    /// What the operators join in the run that `expr` is, from left to right, each with the operator after it.
    pub fn operands_in_run(&self, expr: ExprId) -> Vec<(ExprId, Option<BinaryOp>)> {
        let mut operands = Vec::new();
        for piece in self.pieces_of(expr) {
            match (piece, operands.last_mut()) {
                (Piece::Operand(operand), _) => operands.push((operand, None)),
                (Piece::Infix(op, _), Some((_, after))) => *after = Some(op),
                _ => {}
            }
        }
        operands
    }

    /// Groups by precedence again all the operators that no bracket keeps apart from this expression.
    pub(super) fn regroup_around(&mut self, expr: ExprId) {
        let root = self.run_around(expr);
        if self.is_operator(root) {
            let regrouped = self.grouped(self.pieces_of(root));
            self.exprs[root] = self[regrouped].clone();
        }
    }

    /// `first` and `last` are operands of one run.
    pub(super) fn parenthesise(&mut self, first: ExprId, last: ExprId) {
        let root = self.run_around(first);
        let mut pieces = self.pieces_of(root);
        let position = |wanted: ExprId| {
            pieces.iter().position(|piece| matches!(piece, Piece::Operand(own) if *own == wanted))
        };
        let (Some(start), Some(end)) = (position(first), position(last)) else { return };
        let inner = self.grouped(pieces.drain(start..=end).collect());
        let group = self.add_expr(ExprKind::Parenthesised(inner), self[inner].span);
        pieces.insert(start, Piece::Operand(group));
        let regrouped = self.grouped(pieces);
        self.exprs[root] = self[regrouped].clone();
    }

    fn is_operator(&self, expr: ExprId) -> bool {
        matches!(self[expr].kind, ExprKind::Unary(..) | ExprKind::Binary(_))
    }

    /// The outermost operator above `expr` with no bracket between them, or else `expr` itself.
    fn run_around(&self, mut expr: ExprId) -> ExprId {
        let holds = |kind: &ExprKind, inner: ExprId| match *kind {
            ExprKind::Unary(_, operand) => operand == inner,
            ExprKind::Binary(binary) => binary.left == inner || binary.right == inner,
            _ => false,
        };
        while let Some((parent, _)) = self.exprs.iter().find(|(_, own)| holds(&own.kind, expr)) {
            expr = parent;
        }
        expr
    }

    fn pieces_of(&self, expr: ExprId) -> Vec<Piece> {
        let mut pieces = Vec::new();
        self.flatten(expr, &mut pieces);
        pieces
    }

    fn grouped(&mut self, pieces: Vec<Piece>) -> ExprId {
        self.group(&mut pieces.into_iter().peekable(), precedence::OR)
    }

    fn flatten(&self, expr: ExprId, pieces: &mut Vec<Piece>) {
        match self[expr].kind {
            ExprKind::Unary(op, operand) => {
                pieces.push(Piece::Prefix(op, self[expr].span));
                self.flatten(operand, pieces);
            }
            ExprKind::Binary(binary) => {
                self.flatten(binary.left, pieces);
                pieces.push(Piece::Infix(binary.op, binary.op_span));
                self.flatten(binary.right, pieces);
            }
            _ => pieces.push(Piece::Operand(expr)),
        }
    }

    /// Takes an operand, and every following operator that binds at least as tightly as `loosest`.
    fn group(&mut self, pieces: &mut Peekable<vec::IntoIter<Piece>>, loosest: u16) -> ExprId {
        let mut left = match pieces.next() {
            Some(Piece::Operand(operand)) => operand,
            Some(Piece::Prefix(op, start)) => {
                let operand = self.group(pieces, op.precedence());
                self.add_expr(ExprKind::Unary(op, operand), start.to(self[operand].span))
            }
            Some(Piece::Infix(..)) | None => unreachable!("every operator has its operands"),
        };
        while let Some(&Piece::Infix(op, op_span)) = pieces.peek()
            && op.precedence() >= loosest
        {
            pieces.next();
            let groups_from_left = op.precedence() != precedence::POWER;
            let right = self.group(pieces, op.precedence() + u16::from(groups_from_left));
            let span = self[left].span.to(self[right].span);
            left = self.add_expr(ExprKind::Binary(Binary { op, op_span, left, right }), span);
        }
        left
    }
}
