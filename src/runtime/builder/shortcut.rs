//! Finds the shortcut for an expression or a condition, if it has one.
//!
//! A shortcut's type depends on its operands', which a function can't return. So it is first
//! described by an enum, and `fuse` makes the one type that the description stands for.

use super::Builder;
use super::expression::constant;
use crate::builtins::Builtin;
use crate::runtime::builtins::{self, Body};
use crate::runtime::compare::Accepted;
use crate::runtime::machine::Slot;
use crate::runtime::scalar::Scalar;
use crate::runtime::shortcuts::condition::{Compare, Not};
use crate::runtime::shortcuts::expression::{Applied, Negated, Truth};
use crate::runtime::shortcuts::place::{Base, Cell, Length, Local, MatrixCell, Offset, Public};
use crate::runtime::shortcuts::statement::Append;
use crate::runtime::shortcuts::term::{Leaf, Term};
use crate::runtime::shortcuts::{AnyPeek, AnyPeekTest};
use crate::tree::{
    Arithmetic, Binary, BinaryOp, CallId, Callee, ExprId, ExprKind, PlaceId, UnaryOp,
};

/// A taller expression has shortcuts only for its parts, which bounds the work of looking for them.
pub(super) const TALLEST: usize = 12;

/// An operand, in the form that its parent reads fastest.
pub(super) enum Operand {
    Local(Local),
    Constant(Scalar),
    Cell(Cell<Offset>),
    Term(Term),
    Other(AnyPeek),
}

pub(super) enum ValueShortcut {
    Operand(Operand),
    Operation(Arithmetic, Operand, Operand),
}

pub(super) enum TestShortcut {
    Compare(Accepted, Operand, Operand),
    IsTrue(Operand),
    /// With the value that it stops at.
    ShortCircuit(bool, Side, Side),
    Other(AnyPeekTest),
}

/// A side of an `e` or an `ou`.
pub(super) enum Side {
    Simple(Compare<Leaf, Leaf>),
    Other(AnyPeekTest),
}

pub(super) enum PlaceShortcut {
    Local(Local),
    Public(Public),
    Cell(Cell<Offset>),
    AnyCell(Cell<AnyPeek>),
    MatrixCell(MatrixCell<Offset>),
    AnyMatrixCell(MatrixCell<AnyPeek>),
}

impl Builder<'_> {
    /// `room` is how many levels the expression may have.
    pub(super) fn value_shortcut(&self, expr: ExprId, room: usize) -> Option<ValueShortcut> {
        let (expr, room) = (self.tree.without_parentheses(expr), room.checked_sub(1)?);
        let operand = match self.tree[expr].kind {
            _ if let Some(scalar) = constant(self.tree, expr) => Operand::Constant(scalar),
            ExprKind::Place(place) => match self.place_shortcut(place, room)? {
                PlaceShortcut::Local(local) => Operand::Local(local),
                PlaceShortcut::Cell(cell) => Operand::Cell(cell),
                PlaceShortcut::Public(public) => Operand::Other(Box::new(public)),
                PlaceShortcut::AnyCell(cell) => Operand::Other(Box::new(cell)),
                PlaceShortcut::MatrixCell(cell) => Operand::Other(Box::new(cell)),
                PlaceShortcut::AnyMatrixCell(cell) => Operand::Other(Box::new(cell)),
            },
            ExprKind::Binary(Binary { op: BinaryOp::Arithmetic(op), left, right, .. }) => {
                let (left, right) = (self.operand(left, room)?, self.operand(right, room)?);
                return Some(ValueShortcut::Operation(op, left, right));
            }
            ExprKind::Binary(_) | ExprKind::Unary(UnaryOp::Not, _) => {
                Operand::Other(Box::new(Truth(self.test_shortcut(expr, room)?.boxed())))
            }
            ExprKind::Unary(UnaryOp::Minus, operand) => {
                Operand::Other(Box::new(Negated(self.value_shortcut(operand, room)?.boxed())))
            }
            ExprKind::Call(call) => Operand::Other(self.call_shortcut(call, room)?),
            _ => return None,
        };
        Some(ValueShortcut::Operand(operand))
    }

    /// For `s ← s + c`, where `s` is the local with this slot and `c` may be a character.
    pub(super) fn append_shortcut(&self, slot: usize, value: ExprId) -> Option<Append> {
        let Binary { op, left, right, .. } = self.tree.as_binary(value)?;
        let head = self.address(self.tree.as_variable(left)?).slot;
        if op != BinaryOp::Arithmetic(Arithmetic::Add) || head != Slot::Local(slot) {
            return None;
        }
        match self.value_shortcut(right, self.shortcut_room)? {
            ValueShortcut::Operation(..)
            | ValueShortcut::Operand(Operand::Constant(Scalar::Int(_))) => None,
            tail => Some(Append { slot, tail: tail.boxed() }),
        }
    }

    fn operand(&self, expr: ExprId, room: usize) -> Option<Operand> {
        Some(self.value_shortcut(expr, room)?.into_operand())
    }

    fn call_shortcut(&self, id: CallId, room: usize) -> Option<AnyPeek> {
        let call = &self.tree[id];
        let (Callee::Builtin(builtin), &[argument]) = (call.callee, &call.arguments[..]) else {
            return None;
        };
        match (builtin, builtins::body(builtin)) {
            _ if self.tree.misfit(id).is_some() => None,
            (Builtin::Length, _) => {
                Some(Box::new(Length(self.address(self.tree.as_variable(argument)?).slot.into())))
            }
            (
                Builtin::Abs
                | Builtin::SquareRoot
                | Builtin::Truncate
                | Builtin::Round
                | Builtin::Ord
                | Builtin::OrdInFull
                | Builtin::Chr
                | Builtin::ChrInFull,
                Body::Pure(function),
            ) => {
                // Its argument may be asked for more than once.
                let argument = self.value_shortcut(argument, room / 2)?.boxed();
                Some(Box::new(Applied { builtin, function, argument }))
            }
            _ => None,
        }
    }

    pub(super) fn place_shortcut(&self, place: PlaceId, room: usize) -> Option<PlaceShortcut> {
        let any = |index: ExprId| Some(self.value_shortcut(index, room)?.boxed());
        let slot = self.address(place).slot;
        let base = Base::from(slot);
        Some(match (slot, &self.tree[place].indexes[..]) {
            (Slot::Local(slot), []) => PlaceShortcut::Local(Local(slot)),
            (Slot::Public(slot), []) => PlaceShortcut::Public(Public(slot)),
            (_, &[index]) => match self.offset(index) {
                Some(index) => PlaceShortcut::Cell(Cell { base, index }),
                None => PlaceShortcut::AnyCell(Cell { base, index: any(index)? }),
            },
            (_, &[row, column]) => match (self.offset(row), self.offset(column)) {
                (Some(row), Some(column)) => {
                    PlaceShortcut::MatrixCell(MatrixCell { base, row, column })
                }
                _ => PlaceShortcut::AnyMatrixCell(MatrixCell {
                    base,
                    row: any(row)?,
                    column: any(column)?,
                }),
            },
            _ => return None,
        })
    }

    fn offset(&self, index: ExprId) -> Option<Offset> {
        let (variable, by) = match self.tree.as_binary(index) {
            Some(Binary { op: BinaryOp::Arithmetic(op), left, right, .. }) => {
                match (op, constant(self.tree, right)?) {
                    (Arithmetic::Add, Scalar::Int(n)) => (left, n),
                    (Arithmetic::Subtract, Scalar::Int(n)) => (left, n.checked_neg()?),
                    _ => return None,
                }
            }
            _ => (index, 0),
        };
        match self.address(self.tree.as_variable(variable)?).slot {
            Slot::Local(slot) => Some(Offset { local: Local(slot), by: by.try_into().ok()? }),
            Slot::Public(_) => None,
        }
    }

    pub(super) fn test_shortcut(&self, expr: ExprId, room: usize) -> Option<TestShortcut> {
        let (expr, room) = (self.tree.without_parentheses(expr), room.checked_sub(1)?);
        Some(match self.tree[expr].kind {
            ExprKind::Unary(UnaryOp::Not, operand) => {
                TestShortcut::Other(Box::new(Not(self.test_shortcut(operand, room)?.boxed())))
            }
            ExprKind::Binary(Binary {
                op: op @ (BinaryOp::And | BinaryOp::Or),
                left,
                right,
                ..
            }) => {
                let side = |side: ExprId| Some(self.test_shortcut(side, room)?.into_side());
                TestShortcut::ShortCircuit(op == BinaryOp::Or, side(left)?, side(right)?)
            }
            ExprKind::Binary(Binary {
                op: BinaryOp::Comparison(comparison), left, right, ..
            }) => {
                let (left, right) = (self.operand(left, room)?, self.operand(right, room)?);
                TestShortcut::Compare(Accepted::by(comparison), left, right)
            }
            _ => TestShortcut::IsTrue(self.operand(expr, room)?),
        })
    }
}
