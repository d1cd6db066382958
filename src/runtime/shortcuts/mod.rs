//! Quick ways through the common case, each in front of the node that covers every case.
//!
//! A shortcut only peeks: it computes with scalars, changes nothing, and takes no steps. At anything
//! else, be it a text, an overflow or an error, it gives `None`, and the node behind it does the
//! whole job from the start. So a shortcut has no destructors and no error paths, which is what
//! makes it quick, and a run is the same with shortcuts or without.
//!
//! They are generic over their operands: `soma ← soma + v[i]` is one function with no call inside it.

pub(super) mod condition;
pub(super) mod expression;
pub(super) mod place;
pub(super) mod statement;
pub(super) mod term;

use super::fault::Halt;
use super::machine::{Frame, Machine};
use super::nodes::{AnyEval, AnyTest, Eval, Test};
use super::scalar::Scalar;
use super::value::Value;

/// A shortcut to an expression's value.
///
/// No type is known beforehand. A parent asks for the one that it hopes for, which takes no
/// dispatch on types and leaves the number in its own kind of register.
pub(super) trait Peek: Send + Sync + 'static {
    /// The value, whatever its type.
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar>;

    /// The value, if it is an integer.
    #[inline(always)]
    fn int(&self, machine: &Machine, frame: &Frame) -> Option<i64> {
        if let Scalar::Int(n) = self.scalar(machine, frame)? { Some(n) } else { None }
    }

    /// The value, if it is a real.
    #[inline(always)]
    fn real(&self, machine: &Machine, frame: &Frame) -> Option<f64> {
        if let Scalar::Real(x) = self.scalar(machine, frame)? { Some(x.get()) } else { None }
    }
}

/// A shortcut to a condition's.
pub(super) trait PeekTest: Send + Sync + 'static {
    fn holds(&self, machine: &Machine, frame: &Frame) -> Option<bool>;

    /// The part of `holds` that is worth inlining into a statement. It may give up sooner.
    #[inline(always)]
    fn holds_simply(&self, machine: &Machine, frame: &Frame) -> Option<bool> {
        self.holds(machine, frame)
    }
}

pub(super) type AnyPeek = Box<dyn Peek>;
pub(super) type AnyPeekTest = Box<dyn PeekTest>;

impl Peek for AnyPeek {
    #[inline(always)]
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        (**self).scalar(machine, frame)
    }

    #[inline(always)]
    fn int(&self, machine: &Machine, frame: &Frame) -> Option<i64> {
        (**self).int(machine, frame)
    }

    #[inline(always)]
    fn real(&self, machine: &Machine, frame: &Frame) -> Option<f64> {
        (**self).real(machine, frame)
    }
}

impl PeekTest for AnyPeekTest {
    #[inline(always)]
    fn holds(&self, machine: &Machine, frame: &Frame) -> Option<bool> {
        (**self).holds(machine, frame)
    }
}

/// A node with a shortcut in front of it.
pub(super) struct Fronted<S, N> {
    pub shortcut: S,
    pub node: N,
}

impl<S: Peek> Eval for Fronted<S, AnyEval> {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        match self.shortcut.int(machine, frame) {
            Some(n) => Ok(Value::Int(n)),
            None => eval_any_type(&self.shortcut, machine, frame, &self.node),
        }
    }
}

#[cold]
#[inline(never)]
fn eval_any_type(
    shortcut: &dyn Peek,
    machine: &mut Machine,
    frame: &mut Frame,
    node: &AnyEval,
) -> Result<Value, Halt> {
    match shortcut.scalar(machine, frame) {
        Some(scalar) => Ok(scalar.into()),
        None => node.eval(machine, frame),
    }
}

impl Test for Fronted<AnyPeekTest, AnyTest> {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        test(&*self.shortcut, machine, frame, &self.node)
    }
}

#[inline(always)]
fn test(
    shortcut: &dyn PeekTest,
    machine: &mut Machine,
    frame: &mut Frame,
    node: &AnyTest,
) -> Result<bool, Halt> {
    match shortcut.holds(machine, frame) {
        Some(holds) => Ok(holds),
        None => node.test(machine, frame),
    }
}
