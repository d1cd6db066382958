//! Shortcuts through operators and built-in functions.

use std::marker::PhantomData;

use super::{AnyPeek, AnyPeekTest, Peek};
use crate::builtins::Builtin;
use crate::runtime::arithmetic::{on_reals, on_small_integers};
use crate::runtime::builtins::{Arguments, Function};
use crate::runtime::ledger;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::nodes::expression::Operator;
use crate::runtime::scalar::Scalar;
use crate::runtime::value::Real;
use crate::tree::Arithmetic;

/// A constant.
impl Peek for Scalar {
    #[inline(always)]
    fn scalar(&self, _: &Machine, _: &Frame) -> Option<Scalar> {
        Some(*self)
    }
}

/// An arithmetic operator.
pub struct Operation<O, L, R> {
    pub operator: PhantomData<O>,
    pub left: L,
    pub right: R,
}

impl<O: Operator, L: Peek, R: Peek> Peek for Operation<O, L, R> {
    #[inline(always)]
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        number(self, machine, frame)
    }

    #[inline(always)]
    fn int(&self, machine: &Machine, frame: &Frame) -> Option<i64> {
        // The right side is mostly the smaller, and so the first to show that this is no integer.
        let right = self.right.int(machine, frame)?;
        on_small_integers(O::OP, self.left.int(machine, frame)?, right)
    }

    #[inline(always)]
    fn real(&self, machine: &Machine, frame: &Frame) -> Option<f64> {
        if matches!(O::OP, Arithmetic::Div | Arithmetic::Mod) {
            return None;
        }
        let (left, right) = as_reals(&self.left, &self.right, machine, frame)?;
        on_reals(O::OP, left, right).map(Real::get)
    }
}

/// The two operands, if both are numbers and one at least is a real.
#[inline(always)]
pub fn as_reals(
    left: &impl Peek,
    right: &impl Peek,
    machine: &Machine,
    frame: &Frame,
) -> Option<(f64, f64)> {
    let Some(a) = left.real(machine, frame) else {
        let b = right.real(machine, frame)?;
        return Some((left.int(machine, frame)? as f64, b));
    };
    match right.real(machine, frame) {
        Some(b) => Some((a, b)),
        None => Some((a, right.int(machine, frame)? as f64)),
    }
}

/// An operator's result. Whoever hoped for an integer has asked for one already.
#[inline(always)]
pub fn number(shortcut: &impl Peek, machine: &Machine, frame: &Frame) -> Option<Scalar> {
    match shortcut.real(machine, frame) {
        Some(x) => Real::finite(x).map(Scalar::Real),
        None => int_of(shortcut, machine, frame).map(Scalar::Int),
    }
}

/// A second guess at the type, which is not worth a second copy of the code.
#[cold]
#[inline(never)]
fn int_of(shortcut: &dyn Peek, machine: &Machine, frame: &Frame) -> Option<i64> {
    shortcut.int(machine, frame)
}

/// `-x`.
pub struct Negated(pub AnyPeek);

impl Peek for Negated {
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        match self.0.scalar(machine, frame)? {
            Scalar::Int(n) => n.checked_neg().map(Scalar::Int),
            Scalar::Real(x) => Real::finite(-x.get()).map(Scalar::Real),
            Scalar::Logical(_) | Scalar::Char(_) => None,
        }
    }
}

/// A condition used as a value.
pub struct Truth(pub AnyPeekTest);

impl Peek for Truth {
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        Some(Scalar::Logical(self.0.holds(machine, frame)?.into()))
    }
}

/// A built-in function of one number or character.
pub struct Applied {
    pub builtin: Builtin,
    pub function: Function,
    pub argument: AnyPeek,
}

impl Peek for Applied {
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        let argument = match self.argument.int(machine, frame) {
            Some(n) if self.builtin == Builtin::Abs => return n.checked_abs().map(Scalar::Int),
            Some(n) => Scalar::Int(n),
            None => self.argument.scalar(machine, frame)?,
        };
        let values = &[argument.into()];
        let is_strict = machine.settings.strict;
        let result =
            (self.function)(&Arguments { builtin: self.builtin, values, is_strict, seam_at: None });
        // The node will do it again, and pay for it.
        if ledger::take_work() > 0 {
            return None;
        }
        Scalar::of(&result.ok()?)
    }
}
