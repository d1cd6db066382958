//! Small changes to a program, made on its tree so that the copy runs without being parsed again.
//!
//! Each change is also an edit of the text, and the two mean the same. That takes care where an
//! operator changes: `a - b * c` with `+` for `*` reads as `(a - b) + c`, so the nodes are regrouped.

use std::iter::Peekable;
use std::vec;

use num_bigint::BigInt;
use num_traits::Signed;

use super::{Binary, BinaryOp, Expr, ExprId, ExprKind, Statement, StatementId, Tree, UnaryOp};
use crate::source::{Edit, Span};
use crate::syntax::operator::precedence;
use crate::syntax::respell;
use crate::syntax::token::Word;

#[derive(Debug, Clone)]
pub(crate) enum Change {
    /// Puts this integer in place of a literal.
    Integer(ExprId, BigInt),
    /// Likewise with a real, which is finite and not negative.
    Real(ExprId, f64),
    Logical(ExprId, bool),
    /// Gives a binary expression this operator.
    Operator(ExprId, BinaryOp),
    /// Drops a statement that has no block.
    Remove(StatementId),
}

impl Change {
    /// The same change, on the `text` that its node came from.
    pub fn edit(&self, tree: &Tree, text: &str) -> Edit {
        match *self {
            Self::Integer(expr, ref number) => Edit::replace(tree[expr].span, number.to_string()),
            Self::Real(expr, number) => Edit::replace(tree[expr].span, format!("{number:?}")),
            Self::Logical(expr, truth) => {
                Edit::replace(tree[expr].span, Word::logical(truth).spelling())
            }
            Self::Operator(expr, op) => {
                let span = tree.as_binary(expr).map_or(tree[expr].span, |binary| binary.op_span);
                respell(text, span, op.symbol())
            }
            Self::Remove(statement) => Edit::delete(tree[statement].span),
        }
    }
}

/// One item of a run of operators and operands, as the parser meets them.
#[derive(Clone, Copy)]
enum Piece {
    Operand(ExprId),
    Prefix(UnaryOp, Span),
    Infix(BinaryOp, Span),
}

impl Tree {
    /// A copy with one change. Its spans still refer to the original text. Operators that are
    /// regrouped get new ids, so a further change must be chosen on the copy.
    pub fn changed(&self, change: &Change) -> Self {
        let mut tree = self.clone();
        match *change {
            Change::Integer(expr, ref number) if number.is_negative() => {
                let magnitude = tree.add_expr(ExprKind::Integer(-number), tree[expr].span);
                tree.exprs[expr].kind = ExprKind::Unary(UnaryOp::Minus, magnitude);
                tree.regroup_around(expr);
            }
            Change::Integer(expr, ref number) => {
                tree.exprs[expr].kind = ExprKind::Integer(number.clone())
            }
            Change::Real(expr, number) => tree.exprs[expr].kind = ExprKind::Real(number),
            Change::Logical(expr, truth) => tree.exprs[expr].kind = ExprKind::Logical(truth),
            Change::Operator(expr, op) => {
                if let ExprKind::Binary(binary) = &mut tree.exprs[expr].kind {
                    binary.op = op;
                    tree.regroup_around(expr);
                }
            }
            Change::Remove(statement) => tree.remove(statement),
        }
        tree
    }

    fn add_expr(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.exprs.alloc(Expr { kind, span })
    }

    fn remove(&mut self, removed: StatementId) {
        let bodies = self.routines.values_mut().map(|routine| &mut routine.body);
        for block in bodies.chain(self.statements.values_mut().flat_map(Statement::blocks_mut)) {
            block.retain(|&statement| statement != removed);
        }
    }

    fn is_operator(&self, expr: ExprId) -> bool {
        matches!(self[expr].kind, ExprKind::Unary(..) | ExprKind::Binary(_))
    }

    /// Groups by precedence again all the operators that no bracket keeps apart from this one.
    fn regroup_around(&mut self, operator: ExprId) {
        let root = self.outermost_operator_around(operator);
        let mut pieces = Vec::new();
        self.flatten(root, &mut pieces);
        let regrouped = self.group(&mut pieces.into_iter().peekable(), precedence::OR);
        self.exprs[root] = self[regrouped].clone();
    }

    fn outermost_operator_around(&self, operator: ExprId) -> ExprId {
        let statements = self.all_statements().into_iter();
        let all: Vec<ExprId> =
            statements.flat_map(|statement| self.exprs_in_statement(statement)).collect();
        let mut outermost = operator;
        // Parents come before their children, so going backwards meets each ancestor in turn.
        for &expr in all.iter().rev() {
            if self.is_operator(expr) && self.child_exprs(expr).any(|child| child == outermost) {
                outermost = expr;
            }
        }
        outermost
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
