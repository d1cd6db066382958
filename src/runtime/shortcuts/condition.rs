//! Shortcuts through comparisons and logical operators.

use super::{AnyPeekTest, Peek, PeekTest};
use crate::runtime::compare::Accepted;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::scalar::Scalar;
use crate::runtime::value::Logical;

pub struct Compare<L, R> {
    pub accepted: Accepted,
    pub left: L,
    pub right: R,
}

impl<L: Peek, R: Peek> PeekTest for Compare<L, R> {
    #[inline(always)]
    fn holds(&self, machine: &Machine, frame: &Frame) -> Option<bool> {
        match self.holds_simply(machine, frame) {
            Some(holds) => Some(holds),
            None => self.holds_for_any_type(machine, frame),
        }
    }

    #[inline(always)]
    fn holds_simply(&self, machine: &Machine, frame: &Frame) -> Option<bool> {
        let right = self.right.int(machine, frame)?;
        Some(self.accepted.holds(self.left.int(machine, frame)?, right))
    }
}

impl<L: Peek, R: Peek> Compare<L, R> {
    #[cold]
    #[inline(never)]
    fn holds_for_any_type(&self, machine: &Machine, frame: &Frame) -> Option<bool> {
        let (left, right) = (self.left.scalar(machine, frame)?, self.right.scalar(machine, frame)?);
        match (left, right) {
            (Scalar::Real(a), Scalar::Real(b)) => Some(self.accepted.holds(a.get(), b.get())),
            (Scalar::Char(a), Scalar::Char(b)) => Some(self.accepted.holds(a, b)),
            _ => self.accepted.on_scalars(left, right),
        }
    }
}

/// `e`, which stops at a false side, or `ou`, which stops at a true one.
pub struct ShortCircuit<L, R> {
    pub stops_at: bool,
    pub left: L,
    pub right: R,
}

impl<L: PeekTest, R: PeekTest> PeekTest for ShortCircuit<L, R> {
    #[inline(always)]
    fn holds(&self, machine: &Machine, frame: &Frame) -> Option<bool> {
        if self.left.holds(machine, frame)? == self.stops_at {
            Some(self.stops_at)
        } else {
            self.right.holds(machine, frame)
        }
    }
}

pub struct Not(pub AnyPeekTest);

impl PeekTest for Not {
    fn holds(&self, machine: &Machine, frame: &Frame) -> Option<bool> {
        Some(!self.0.holds(machine, frame)?)
    }
}

/// A value used as a condition.
pub struct IsTrue<P>(pub P);

impl<P: Peek> PeekTest for IsTrue<P> {
    #[inline(always)]
    fn holds(&self, machine: &Machine, frame: &Frame) -> Option<bool> {
        match self.0.scalar(machine, frame)? {
            Scalar::Logical(truth) => Some(truth == Logical::True),
            _ => None,
        }
    }
}
