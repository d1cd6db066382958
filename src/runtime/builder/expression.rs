//! Nodes for expressions and conditions.
//!
//! A node's type depends on its children's, which a function can't return. So a child is handed to a
//! [`Parent`] that builds itself around it, and only the outermost node is boxed.

use std::marker::PhantomData;

use num_traits::ToPrimitive;

use super::Builder;
use crate::diagnostic::Problem;
use crate::runtime::machine::Slot;
use crate::runtime::nodes::condition::{And, Compare, IsTrue, Not, Or, Relation};
use crate::runtime::nodes::expression::{
    self as nodes, BinaryNode, FailIfReached, IntConstant, Literal, Operator, RealConstant, Signed,
    SmallConstant, Truth,
};
use crate::runtime::nodes::observed::{ObservedComparison, ObservedValue};
use crate::runtime::nodes::place::{Address, Cell, Indexed, LastUse, Local, MatrixCell, PlaceNode};
use crate::runtime::nodes::{AnyEval, AnyTest, Eval, Test};
use crate::runtime::value::Value;
use crate::tree::{
    Arithmetic, Binary, BinaryOp, Comparison, ExprId, ExprKind, PlaceId, Site, Tree, UnaryOp,
};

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
    pub(super) fn operand(&mut self, expr: ExprId) -> Operand {
        let expr = self.tree.without_parentheses(expr);
        if let Some(place) = self.tree.as_variable(expr)
            && let Some(local) = self.local(place)
            && !self.is_observed
            && self.last_use != Some(place)
        {
            Operand::Local(local)
        } else if let Some(n) = small_integer(self.tree, expr) {
            Operand::Int(IntConstant(n))
        } else {
            Operand::Other(self.nested(|builder| builder.compound(expr)))
        }
    }

    pub(super) fn expr(&mut self, expr: ExprId) -> AnyEval {
        match self.operand(expr) {
            Operand::Other(boxed) => boxed,
            leaf => specialise!(leaf, |node| Box::new(node)),
        }
    }

    pub(super) fn exprs(&mut self, exprs: &[ExprId]) -> Box<[AnyEval]> {
        exprs.iter().map(|&expr| self.expr(expr)).collect()
    }

    /// Builds `expr` straight into `parent`, where that saves a dynamic call that matters.
    pub(super) fn expr_into<P: Parent>(&mut self, expr: ExprId, parent: P) -> P::Node {
        let expr = self.tree.without_parentheses(expr);
        match self.tree[expr].kind {
            ExprKind::Binary(binary) if let BinaryOp::Arithmetic(op) = binary.op => {
                self.arithmetic(op, binary, Site::Expr(expr), parent)
            }
            ExprKind::Place(place) if !self.tree[place].indexes.is_empty() && !self.is_observed => {
                self.cell(place, parent)
            }
            _ => specialise!(self.operand(expr), |node| parent.adopt(node)),
        }
    }

    /// Any expression that its parent can't read in place.
    fn compound(&mut self, expr: ExprId) -> AnyEval {
        let site = Site::Expr(expr);
        let fail = |problem: Problem| Box::new(FailIfReached { problem, site });
        let kind = &self.tree[expr].kind;
        let node: AnyEval = match kind {
            ExprKind::Integer(number) => Box::new(Literal::Big(number.clone(), site)),
            ExprKind::HugeInteger => fail(Problem::IntegerTooLarge),
            ExprKind::Real(_) => match real_constant(kind) {
                Some(constant) => Box::new(constant),
                None => fail(Problem::RealOverflow),
            },
            ExprKind::Logical(truth) => Box::new(SmallConstant(*truth)),
            ExprKind::Text(text) => self.text(text, site),
            ExprKind::Vector(items) => Box::new(Literal::Vector(self.exprs(items), site)),
            ExprKind::Place(place) => match self.local(*place) {
                Some(local) if self.last_use == Some(*place) => Box::new(LastUse(local)),
                _ => self.cell(*place, Boxed),
            },
            ExprKind::Index(base, indexes) => {
                Box::new(Indexed { base: self.expr(*base), indexes: self.exprs(indexes), site })
            }
            ExprKind::Call(call) => self.call(*call, Boxed),
            ExprKind::Parenthesised(inner) => self.expr(*inner),
            ExprKind::Unary(UnaryOp::Not, _) => Box::new(Truth(self.test(expr))),
            ExprKind::Unary(op, operand) => Box::new(Signed {
                negates: *op == UnaryOp::Minus,
                operand: self.expr(*operand),
                site,
            }),
            ExprKind::Binary(binary) => match binary.op {
                BinaryOp::Arithmetic(op) => self.arithmetic(op, *binary, site, Boxed),
                BinaryOp::Comparison(_) | BinaryOp::And | BinaryOp::Or => {
                    Box::new(Truth(self.test(expr)))
                }
            },
            // The analysis lets no such program run.
            ExprKind::Broken => fail(Problem::NotACommand),
        };
        if self.is_observed
            && matches!(kind, ExprKind::Place(_) | ExprKind::Index(..) | ExprKind::Call(_))
        {
            return Box::new(ObservedValue { node, expr, routine: self.routine });
        }
        node
    }

    fn text(&mut self, text: &str, site: Site) -> AnyEval {
        if let Ok(only) = text.parse::<char>() {
            return Box::new(SmallConstant(only));
        }
        self.texts += 1;
        Box::new(Literal::Text { text: text.into(), number: self.texts - 1, site })
    }

    /// The place's variable, if it is the routine's own.
    fn local(&self, place: PlaceId) -> Option<Local> {
        match self.address(place).slot {
            Slot::Local(slot) => Some(Local { slot, place }),
            Slot::Public(_) => None,
        }
    }

    pub(super) fn address(&self, place: PlaceId) -> Address {
        Address { slot: self.slot(self.tree[place].name.variable), place }
    }

    pub(super) fn place(&mut self, place: PlaceId) -> PlaceNode {
        PlaceNode { address: self.address(place), indexes: self.exprs(&self.tree[place].indexes) }
    }

    fn cell<P: Parent>(&mut self, place: PlaceId, parent: P) -> P::Node {
        let address = self.address(place);
        match self.tree[place].indexes[..] {
            [index] => {
                specialise!(self.operand(index), |index| parent.adopt(Cell { address, index }))
            }
            [row, column] => {
                let (row, column) = (self.operand(row), self.operand(column));
                specialise!(row, |row| {
                    specialise!(column, |column| parent.adopt(MatrixCell { address, row, column }))
                })
            }
            _ => parent.adopt(self.place(place)),
        }
    }

    fn arithmetic<P: Parent>(
        &mut self,
        op: Arithmetic,
        sides: Binary,
        site: Site,
        parent: P,
    ) -> P::Node {
        match op {
            Arithmetic::Add => self.binary::<nodes::Add, P>(sides, site, parent),
            Arithmetic::Subtract => self.binary::<nodes::Subtract, P>(sides, site, parent),
            Arithmetic::Multiply => self.binary::<nodes::Multiply, P>(sides, site, parent),
            Arithmetic::Divide => self.binary::<nodes::Divide, P>(sides, site, parent),
            Arithmetic::Div => self.binary::<nodes::Div, P>(sides, site, parent),
            Arithmetic::Mod => self.binary::<nodes::Mod, P>(sides, site, parent),
            Arithmetic::Power => self.binary::<nodes::Power, P>(sides, site, parent),
        }
    }

    fn binary<O: Operator, P: Parent>(
        &mut self,
        Binary { left, right, .. }: Binary,
        site: Site,
        parent: P,
    ) -> P::Node {
        let operator = PhantomData::<O>;
        // These operators are rare or slow anyway, and each specialised form costs build time.
        if const { matches!(O::OP, Arithmetic::Power | Arithmetic::Div) } {
            let (left, right) = (self.expr(left), self.expr(right));
            return parent.adopt(BinaryNode { operator, left, right, site });
        }
        if let Some(left) = real_constant(&self.tree[left].kind) {
            return specialise!(self.operand(right), |right| {
                parent.adopt(BinaryNode { operator, left, right, site })
            });
        }
        if let Some(right) = real_constant(&self.tree[right].kind) {
            return specialise!(self.operand(left), |left| {
                parent.adopt(BinaryNode { operator, left, right, site })
            });
        }
        let (left, right) = (self.operand(left), self.operand(right));
        specialise!(left, |left| {
            specialise!(right, |right| parent.adopt(BinaryNode { operator, left, right, site }))
        })
    }

    /// An expression that is used as true or false.
    pub(super) fn test(&mut self, expr: ExprId) -> AnyTest {
        self.nested(|builder| builder.test_into(expr, Boxed))
    }

    pub(super) fn test_into<P: TestParent>(&mut self, expr: ExprId, parent: P) -> P::Node {
        let expr = self.tree.without_parentheses(expr);
        match self.tree[expr].kind {
            ExprKind::Unary(UnaryOp::Not, operand) => parent.adopt(Not(self.test(operand))),
            ExprKind::Binary(Binary { op: BinaryOp::And, left, right, .. }) => {
                parent.adopt(And { left: self.test(left), right: self.test(right) })
            }
            ExprKind::Binary(Binary { op: BinaryOp::Or, left, right, .. }) => {
                parent.adopt(Or { left: self.test(left), right: self.test(right) })
            }
            ExprKind::Binary(sides @ Binary { op: BinaryOp::Comparison(comparison), .. }) => {
                self.comparison(expr, comparison, sides, parent)
            }
            _ => specialise!(self.operand(expr), |value| {
                parent.adopt(IsTrue { value, site: Site::Expr(expr) })
            }),
        }
    }

    fn comparison<P: TestParent>(
        &mut self,
        expr: ExprId,
        comparison: Comparison,
        sides: Binary,
        parent: P,
    ) -> P::Node {
        let relation = Relation::new(comparison, Site::Expr(expr));
        if self.is_observed {
            let (left, right) = (self.expr(sides.left), self.expr(sides.right));
            return parent.adopt(ObservedComparison {
                relation,
                left,
                right,
                expr,
                routine: self.routine,
            });
        }
        let (left, right) = (self.operand(sides.left), self.operand(sides.right));
        specialise!(left, |left| {
            specialise!(right, |right| parent.adopt(Compare { relation, left, right }))
        })
    }
}

/// `7` or `-7`, if it fits a machine word.
fn small_integer(tree: &Tree, expr: ExprId) -> Option<i64> {
    match &tree[expr].kind {
        ExprKind::Integer(number) => number.to_i64(),
        ExprKind::Unary(UnaryOp::Minus, operand)
            if let ExprKind::Integer(number) = &tree[*operand].kind =>
        {
            (-number).to_i64()
        }
        _ => None,
    }
}

fn real_constant(kind: &ExprKind) -> Option<RealConstant> {
    match *kind {
        ExprKind::Real(x) if let Some(Value::Real(x)) = Value::finite(x) => Some(RealConstant(x)),
        _ => None,
    }
}
