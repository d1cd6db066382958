//! Nodes for expressions and conditions.

use num_traits::ToPrimitive;

use super::Builder;
use crate::diagnostic::Problem;
use crate::runtime::machine::Slot;
use crate::runtime::nodes::condition::{And, Compare, IsTrue, Not, Or, Relation};
use crate::runtime::nodes::expression::{
    BinaryNode, Constant, FailIfReached, Literal, Signed, Truth, for_operator,
};
use crate::runtime::nodes::observed::{ObservedComparison, ObservedValue};
use crate::runtime::nodes::place::{Address, Indexed, LastUse, Local, PlaceNode};
use crate::runtime::nodes::{AnyEval, AnyTest};
use crate::runtime::scalar::Scalar;
use crate::runtime::value::Real;
use crate::tree::{Binary, BinaryOp, Comparison, ExprId, ExprKind, PlaceId, Site, Tree, UnaryOp};

impl Builder<'_> {
    pub(super) fn expr(&mut self, expr: ExprId) -> AnyEval {
        self.nested(|builder| builder.expr_at_this_depth(expr))
    }

    pub(super) fn exprs(&mut self, exprs: &[ExprId]) -> Box<[AnyEval]> {
        exprs.iter().map(|&expr| self.expr(expr)).collect()
    }

    pub(super) fn expr_at_this_depth(&mut self, expr: ExprId) -> AnyEval {
        let shortcut = self.value_shortcut(expr, self.shortcut_room);
        let node = self.behind(&shortcut, |builder| builder.expr_node(expr));
        match shortcut {
            Some(shortcut) => shortcut.in_front_of(node),
            None => node,
        }
    }

    fn expr_node(&mut self, expr: ExprId) -> AnyEval {
        let expr = self.tree.without_parentheses(expr);
        if let Some(scalar) = constant(self.tree, expr) {
            return Box::new(Constant(scalar));
        }
        let site = Site::Expr(expr);
        let fail = |problem: Problem| Box::new(FailIfReached { problem, site });
        let kind = &self.tree[expr].kind;
        let node: AnyEval = match kind {
            ExprKind::Integer(number) => Box::new(Literal::Big(number.clone(), site)),
            ExprKind::HugeInteger => fail(Problem::IntegerTooLarge),
            ExprKind::Real(_) => fail(Problem::RealOverflow),
            ExprKind::Logical(_) => unreachable!("a logical is a constant"),
            ExprKind::Text(text) => {
                self.texts += 1;
                Box::new(Literal::Text { text: text.as_str().into(), number: self.texts - 1, site })
            }
            ExprKind::Vector(items) => Box::new(Literal::Vector(self.exprs(items), site)),
            ExprKind::Place(place) => self.reading(*place),
            ExprKind::Index(base, indexes) => {
                Box::new(Indexed { base: self.expr(*base), indexes: self.exprs(indexes), site })
            }
            ExprKind::Call(call) => self.call(*call),
            ExprKind::Parenthesised(inner) => self.expr(*inner),
            ExprKind::Unary(UnaryOp::Not, _) => Box::new(Truth(self.test(expr))),
            ExprKind::Unary(op, operand) => Box::new(Signed {
                negates: *op == UnaryOp::Minus,
                operand: self.expr(*operand),
                site,
            }),
            ExprKind::Binary(binary) => match binary.op {
                BinaryOp::Arithmetic(op) => {
                    let (left, right) = (self.expr(binary.left), self.expr(binary.right));
                    for_operator!(op, |operator| Box::new(BinaryNode {
                        operator,
                        left,
                        right,
                        site
                    }))
                }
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

    fn reading(&mut self, place: PlaceId) -> AnyEval {
        match self.address(place).slot {
            Slot::Local(slot) if self.last_use == Some(place) => {
                Box::new(LastUse(Local { slot, place }))
            }
            Slot::Local(slot) if self.tree[place].indexes.is_empty() => {
                Box::new(Local { slot, place })
            }
            _ => Box::new(self.place(place)),
        }
    }

    pub(super) fn address(&self, place: PlaceId) -> Address {
        Address { slot: self.slot(self.tree[place].name.variable), place }
    }

    pub(super) fn place(&mut self, place: PlaceId) -> PlaceNode {
        PlaceNode { address: self.address(place), indexes: self.exprs(&self.tree[place].indexes) }
    }

    /// An expression that is used as true or false.
    pub(super) fn test(&mut self, expr: ExprId) -> AnyTest {
        self.nested(|builder| builder.test_at_this_depth(expr))
    }

    pub(super) fn test_at_this_depth(&mut self, expr: ExprId) -> AnyTest {
        let shortcut = self.test_shortcut(expr, self.shortcut_room);
        let node = self.behind(&shortcut, |builder| builder.test_node(expr));
        match shortcut {
            Some(shortcut) => shortcut.in_front_of(node),
            None => node,
        }
    }

    fn test_node(&mut self, expr: ExprId) -> AnyTest {
        let expr = self.tree.without_parentheses(expr);
        match self.tree[expr].kind {
            ExprKind::Unary(UnaryOp::Not, operand) => Box::new(Not(self.test(operand))),
            ExprKind::Binary(Binary { op: BinaryOp::And, left, right, .. }) => {
                Box::new(And { left: self.test(left), right: self.test(right) })
            }
            ExprKind::Binary(Binary { op: BinaryOp::Or, left, right, .. }) => {
                Box::new(Or { left: self.test(left), right: self.test(right) })
            }
            ExprKind::Binary(sides @ Binary { op: BinaryOp::Comparison(comparison), .. }) => {
                self.comparison(expr, comparison, sides)
            }
            _ => Box::new(IsTrue { value: self.expr(expr), site: Site::Expr(expr) }),
        }
    }

    fn comparison(&mut self, expr: ExprId, comparison: Comparison, sides: Binary) -> AnyTest {
        let relation = Relation::new(comparison, Site::Expr(expr));
        let (left, right) = (self.expr(sides.left), self.expr(sides.right));
        if self.is_observed {
            Box::new(ObservedComparison { relation, left, right, expr, routine: self.routine })
        } else {
            Box::new(Compare { relation, left, right })
        }
    }
}

/// The value of a literal that is a scalar. An integer may have a `-` before it.
pub(super) fn constant(tree: &Tree, expr: ExprId) -> Option<Scalar> {
    Some(match &tree[expr].kind {
        ExprKind::Integer(number) => Scalar::Int(number.to_i64()?),
        ExprKind::Unary(UnaryOp::Minus, operand)
            if let ExprKind::Integer(number) = &tree[*operand].kind =>
        {
            Scalar::Int((-number).to_i64()?)
        }
        ExprKind::Real(x) => Scalar::Real(Real::finite(*x)?),
        ExprKind::Logical(truth) => Scalar::Logical((*truth).into()),
        ExprKind::Text(text) => Scalar::Char(text.parse::<char>().ok()?.into()),
        _ => return None,
    })
}
