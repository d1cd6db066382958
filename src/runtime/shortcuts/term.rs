//! Operands of one type whatever they hold, for where a type for each would cost too much build time.

use super::Peek;
use super::expression::{as_reals, number};
use crate::runtime::arithmetic::{on_reals, on_small_integers};
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::scalar::Scalar;
use crate::runtime::value::{Real, Value};
use crate::tree::Arithmetic;

/// A local variable or a constant.
pub struct Leaf {
    /// Past any frame for a constant, so that the check on bounds tells the two apart.
    slot: usize,
    constant: Option<Scalar>,
}

impl Leaf {
    pub fn local(slot: usize) -> Self {
        Self { slot, constant: None }
    }

    pub fn constant(scalar: Scalar) -> Self {
        Self { slot: usize::MAX, constant: Some(scalar) }
    }
}

impl Peek for Leaf {
    #[inline(always)]
    fn scalar(&self, _: &Machine, frame: &Frame) -> Option<Scalar> {
        frame.get(self.slot).map_or(self.constant, Scalar::of)
    }

    #[inline(always)]
    fn int(&self, _: &Machine, frame: &Frame) -> Option<i64> {
        match (frame.get(self.slot), self.constant) {
            (Some(&Value::Int(n)), _) | (None, Some(Scalar::Int(n))) => Some(n),
            _ => None,
        }
    }

    #[inline(always)]
    fn real(&self, _: &Machine, frame: &Frame) -> Option<f64> {
        match (frame.get(self.slot), self.constant) {
            (Some(&Value::Real(x)), _) | (None, Some(Scalar::Real(x))) => Some(x.get()),
            _ => None,
        }
    }
}

/// One of the commonest operators between two leaves. Its parent reads it in place: a few
/// branches cost less than a call.
pub struct Term {
    pub op: TermOperator,
    pub left: Leaf,
    pub right: Leaf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TermOperator {
    Add,
    Subtract,
    Multiply,
    Mod,
}

impl Peek for Term {
    #[inline(always)]
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        number(self, machine, frame)
    }

    #[inline(always)]
    fn int(&self, machine: &Machine, frame: &Frame) -> Option<i64> {
        let (a, b) = (self.left.int(machine, frame)?, self.right.int(machine, frame)?);
        match self.op {
            TermOperator::Add => on_small_integers(Arithmetic::Add, a, b),
            TermOperator::Subtract => on_small_integers(Arithmetic::Subtract, a, b),
            TermOperator::Multiply => on_small_integers(Arithmetic::Multiply, a, b),
            TermOperator::Mod => on_small_integers(Arithmetic::Mod, a, b),
        }
    }

    #[inline(always)]
    fn real(&self, machine: &Machine, frame: &Frame) -> Option<f64> {
        let (a, b) = as_reals(&self.left, &self.right, machine, frame)?;
        let result = match self.op {
            TermOperator::Add => on_reals(Arithmetic::Add, a, b),
            TermOperator::Subtract => on_reals(Arithmetic::Subtract, a, b),
            TermOperator::Multiply => on_reals(Arithmetic::Multiply, a, b),
            TermOperator::Mod => None,
        };
        result.map(Real::get)
    }
}
