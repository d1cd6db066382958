use std::marker::PhantomData;

use num_traits::ToPrimitive;

use super::Builder;
use crate::analysis::Slot;
use crate::diagnostic::Problem;
use crate::runtime::nodes::condition::{Compare, IsTrue, Not, Relation, ShortCircuit};
use crate::runtime::nodes::expression::{
    self as nodes, FailIfReached, IntConstant, Literal, Operator, RealConstant, Signed,
    SmallConstant, Truth,
};
use crate::runtime::nodes::observed::{Observed, Sides};
use crate::runtime::nodes::place::{Address, Cell, Indexed, LastUse, Local, MatrixCell, PlaceNode};
use crate::runtime::nodes::{AnyEval, AnyTest, Eval, Test};
use crate::runtime::value::Value;
use crate::source::Span;
use crate::syntax::ast::{self, Arithmetic, BinaryOp, Expr, ExprKind, UnaryOp};

/// Receives an expression's node while its type is still known, to build a parent around it.
pub(super) trait Parent {
    type Node;
    fn adopt(self, child: impl Eval) -> Self::Node;
}

/// Likewise for a condition.
pub(super) trait TestParent {
    type Node;
    fn adopt(self, child: impl Test) -> Self::Node;
}

/// No parent: the node is boxed.
pub(super) struct Boxed;

impl Parent for Boxed {
    type Node = AnyEval;

    fn adopt(self, child: impl Eval) -> AnyEval {
        Box::new(child)
    }
}

impl TestParent for Boxed {
    type Node = AnyTest;

    fn adopt(self, child: impl Test) -> AnyTest {
        Box::new(child)
    }
}

/// An expression in the form that its parent reads fastest.
pub(super) enum Operand {
    Local(Local),
    Int(IntConstant),
    Other(AnyEval),
}

/// Compiles `$body` once for each kind of operand, with `$node` bound to the operand's own type.
macro_rules! specialise {
    ($operand:expr, |$node:ident| $body:expr) => {
        match $operand {
            Operand::Local($node) => $body,
            Operand::Int($node) => $body,
            Operand::Other($node) => $body,
        }
    };
}
pub(super) use specialise;

impl Builder<'_> {
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        let expr = expr.without_parentheses();
        match (expr.as_variable().map(|name| self.slot(name)), small_integer(expr)) {
            (Some(Slot::Local(slot)), _) if !self.observed && self.last_use != Some(expr.span) => {
                Operand::Local(Local {
                    slot,
                    span: expr.as_variable().map_or(expr.span, |name| name.span),
                })
            }
            (_, Some(n)) => Operand::Int(IntConstant(n)),
            _ => Operand::Other(self.nested(|builder| builder.compound(expr))),
        }
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> AnyEval {
        match self.operand(expr) {
            Operand::Other(boxed) => boxed,
            leaf => specialise!(leaf, |node| Box::new(node)),
        }
    }

    pub(super) fn exprs(&mut self, exprs: &[Expr]) -> Box<[AnyEval]> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    /// Builds `expr` straight into `parent`, where that saves a dynamic call that matters.
    pub(super) fn expr_into<P: Parent>(&mut self, expr: &Expr, parent: P) -> P::Node {
        match &expr.without_parentheses().kind {
            ExprKind::Binary(binary) if let BinaryOp::Arithmetic(op) = binary.op => {
                self.arithmetic(op, binary, parent)
            }
            ExprKind::Place(place) if !place.indexes.is_empty() && !self.observed => {
                self.cell(place, parent)
            }
            _ => specialise!(self.operand(expr), |node| parent.adopt(node)),
        }
    }

    fn compound(&mut self, expr: &Expr) -> AnyEval {
        let span = expr.span;
        let node: AnyEval = match &expr.kind {
            ExprKind::Integer(number) => return Box::new(Literal::Big(number.clone(), span)),
            ExprKind::Real(x) if let Some(Value::Real(x)) = Value::finite(*x) => {
                return Box::new(RealConstant(x));
            }
            ExprKind::Real(_) => return Box::new(FailIfReached(Problem::RealOverflow, span)),
            ExprKind::HugeInteger | ExprKind::Broken => {
                return Box::new(FailIfReached(Problem::IntegerTooLarge, span));
            }
            ExprKind::Logical(truth) => return Box::new(SmallConstant(*truth)),
            ExprKind::Text(text) if let Ok(only) = text.parse::<char>() => {
                return Box::new(SmallConstant(only));
            }
            ExprKind::Text(text) => return Box::new(self.text(text, span)),
            ExprKind::Vector(items) => return Box::new(Literal::Vector(self.exprs(items), span)),
            ExprKind::Parenthesised(inner) => return self.expr(inner),
            ExprKind::Unary(UnaryOp::Not, _) => return Box::new(Truth(self.test(expr))),
            ExprKind::Unary(op, operand) => {
                return Box::new(Signed {
                    negates: *op == UnaryOp::Minus,
                    operand: self.expr(operand),
                    span,
                });
            }
            ExprKind::Binary(binary) if let BinaryOp::Arithmetic(op) = binary.op => {
                return self.arithmetic(op, binary, Boxed);
            }
            ExprKind::Binary(_) => return Box::new(Truth(self.test(expr))),
            ExprKind::Place(place)
                if self.last_use == Some(span)
                    && let Slot::Local(slot) = self.slot(&place.name) =>
            {
                Box::new(LastUse(Local { slot, span: place.name.span }))
            }
            ExprKind::Place(place) => self.cell(place, Boxed),
            ExprKind::Index(base, indexes) => {
                Box::new(Indexed { base: self.expr(base), indexes: self.exprs(indexes), span })
            }
            ExprKind::Call(call) => self.call_for_value(call),
        };
        if self.observed { Box::new(self.observed(node, span)) } else { node }
    }

    pub(super) fn observed<N>(&self, node: N, span: Span) -> Observed<N> {
        Observed { node, routine: self.routine, span }
    }

    fn text(&mut self, text: &str, span: Span) -> Literal {
        self.texts += 1;
        Literal::Text(text.into(), self.texts - 1, span)
    }

    pub(super) fn address(&self, place: &ast::Place) -> Address {
        Address { slot: self.slot(&place.name), name: place.name.span, span: place.span }
    }

    pub(super) fn place(&mut self, place: &ast::Place) -> PlaceNode {
        PlaceNode { address: self.address(place), indexes: self.exprs(&place.indexes) }
    }

    fn cell<P: Parent>(&mut self, place: &ast::Place, parent: P) -> P::Node {
        let address = self.address(place);
        match &place.indexes[..] {
            [index] => specialise!(self.operand(index), |index| parent.adopt(Cell(address, index))),
            [row, column] => {
                let (row, column) = (self.operand(row), self.operand(column));
                specialise!(row, |row| specialise!(column, |column| parent
                    .adopt(MatrixCell(address, row, column))))
            }
            _ => parent.adopt(self.place(place)),
        }
    }

    fn arithmetic<P: Parent>(
        &mut self,
        op: Arithmetic,
        binary: &ast::Binary,
        parent: P,
    ) -> P::Node {
        match op {
            Arithmetic::Add => self.binary::<nodes::Add, P>(binary, parent),
            Arithmetic::Subtract => self.binary::<nodes::Subtract, P>(binary, parent),
            Arithmetic::Multiply => self.binary::<nodes::Multiply, P>(binary, parent),
            Arithmetic::Divide => self.binary::<nodes::Divide, P>(binary, parent),
            Arithmetic::Div => self.binary::<nodes::Div, P>(binary, parent),
            Arithmetic::Mod => self.binary::<nodes::Mod, P>(binary, parent),
            Arithmetic::Power => self.binary::<nodes::Power, P>(binary, parent),
        }
    }

    fn binary<O: Operator, P: Parent>(
        &mut self,
        ast::Binary { left, right, .. }: &ast::Binary,
        parent: P,
    ) -> P::Node {
        let (operator, span) = (PhantomData::<O>, left.span.to(right.span));
        // These operators are rare or slow anyway, and each specialised form costs build time.
        if const { matches!(O::OP, Arithmetic::Power | Arithmetic::Div) } {
            return parent.adopt(nodes::BinaryNode {
                operator,
                left: self.expr(left),
                right: self.expr(right),
                span,
            });
        }
        match (real_constant(left), real_constant(right)) {
            (Some(left), _) => specialise!(self.operand(right), |right| parent
                .adopt(nodes::BinaryNode { operator, left, right, span })),
            (_, Some(right)) => specialise!(self.operand(left), |left| parent
                .adopt(nodes::BinaryNode { operator, left, right, span })),
            (None, None) => {
                let (left, right) = (self.operand(left), self.operand(right));
                specialise!(left, |left| specialise!(right, |right| parent
                    .adopt(nodes::BinaryNode { operator, left, right, span })))
            }
        }
    }

    pub(super) fn test(&mut self, expr: &Expr) -> AnyTest {
        self.nested(|builder| builder.test_into(expr, Boxed))
    }

    pub(super) fn test_into<P: TestParent>(&mut self, expr: &Expr, parent: P) -> P::Node {
        let expr = expr.without_parentheses();
        match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => parent.adopt(Not(self.test(operand))),
            ExprKind::Binary(binary) if binary.op == BinaryOp::And => {
                parent
                    .adopt(ShortCircuit::<false>(self.test(&binary.left), self.test(&binary.right)))
            }
            ExprKind::Binary(binary) if binary.op == BinaryOp::Or => {
                parent
                    .adopt(ShortCircuit::<true>(self.test(&binary.left), self.test(&binary.right)))
            }
            ExprKind::Binary(binary) if let BinaryOp::Comparison(comparison) = binary.op => {
                let relation = Relation::new(comparison, expr.span);
                if self.observed {
                    let sides = Sides(self.expr(&binary.left), self.expr(&binary.right), relation);
                    return parent.adopt(self.observed(sides, binary.op_span));
                }
                let (left, right) = (self.operand(&binary.left), self.operand(&binary.right));
                specialise!(left, |left| specialise!(right, |right| parent.adopt(Compare {
                    relation,
                    left,
                    right
                })))
            }
            _ => specialise!(self.operand(expr), |value| parent.adopt(IsTrue(value, expr.span))),
        }
    }
}

fn small_integer(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Integer(number) => number.to_i64(),
        ExprKind::Unary(UnaryOp::Minus, operand)
            if let ExprKind::Integer(number) = &operand.kind =>
        {
            (-number).to_i64()
        }
        _ => None,
    }
}

fn real_constant(expr: &Expr) -> Option<RealConstant> {
    match expr.kind {
        ExprKind::Real(x) if let Some(Value::Real(x)) = Value::finite(x) => Some(RealConstant(x)),
        _ => None,
    }
}
