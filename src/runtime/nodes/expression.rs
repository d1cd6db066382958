//! Constants and operators.

use std::marker::PhantomData;

use num_bigint::BigInt;

use super::{AnyEval, AnyTest, Eval, Test, all_values, with_values};
use crate::builtins::Builtin;
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Operation, Wanted};
use crate::runtime::arithmetic::{self, on_reals, on_small_integers};
use crate::runtime::builtins::{Arguments, Body};
use crate::runtime::fault::{Halt, Refusal};
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::text::TextOrigin;
use crate::runtime::value::{Note, Real, Value};
use crate::source::Span;
use crate::syntax::ast::Arithmetic;

pub struct IntConstant(pub i64);

impl Eval for IntConstant {
    #[inline(always)]
    fn eval(&self, _: &mut Machine, _: &mut Frame) -> Result<Value, Halt> {
        Ok(Value::Int(self.0))
    }
}

pub struct RealConstant(pub Real);

impl Eval for RealConstant {
    #[inline(always)]
    fn eval(&self, _: &mut Machine, _: &mut Frame) -> Result<Value, Halt> {
        Ok(Value::Real(self.0))
    }
}

/// A logical or a character.
pub struct SmallConstant<T>(pub T);

impl Eval for SmallConstant<bool> {
    fn eval(&self, _: &mut Machine, _: &mut Frame) -> Result<Value, Halt> {
        Ok(Value::logical(self.0))
    }
}

impl Eval for SmallConstant<char> {
    fn eval(&self, _: &mut Machine, _: &mut Frame) -> Result<Value, Halt> {
        Ok(Value::char(self.0))
    }
}

/// The other literals. A tree is shared between threads and values are not, so each run makes its own.
pub enum Literal {
    Big(BigInt, Span),
    /// A text, and its number among the program's texts.
    Text(Box<str>, usize, Span),
    Vector(Box<[AnyEval]>, Span),
}

impl Eval for Literal {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        match self {
            Self::Text(_, number, _)
                if let Some(made @ Value::Text(_)) = machine.texts.get(*number) =>
            {
                Ok(made.clone())
            }
            _ => self.make(machine, frame),
        }
    }
}

impl Literal {
    #[inline(never)]
    fn make(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        match self {
            Self::Big(number, span) => machine.settle(Value::integer(number.clone()), *span),
            Self::Text(text, number, span) => {
                let made = machine.settle(Value::text(text, TextOrigin::Quoted), *span)?;
                machine.texts.resize(machine.texts.len().max(number + 1), Value::Unset);
                machine.texts[*number] = made.clone();
                Ok(made)
            }
            Self::Vector(items, span) => {
                let cells = all_values(items, machine, frame)?;
                machine.settle(Value::vector(cells), *span)
            }
        }
    }
}

/// A mistake that the analysis warned of, and that stops the run if it is reached.
pub struct FailIfReached(pub Problem, pub Span);

impl Eval for FailIfReached {
    fn eval(&self, machine: &mut Machine, _: &mut Frame) -> Result<Value, Halt> {
        Err(machine.fail(self.0.clone(), self.1))
    }
}

/// An operator as a type, so that each gets its own machine code.
pub trait Operator: Send + Sync + 'static {
    const OP: Arithmetic;
}

macro_rules! operators {
    ($($name:ident),+) => {$(
        pub struct $name;

        impl Operator for $name {
            const OP: Arithmetic = Arithmetic::$name;
        }
    )+};
}
operators!(Add, Subtract, Multiply, Divide, Div, Mod, Power);

pub struct BinaryNode<O, L, R> {
    pub operator: PhantomData<O>,
    pub left: L,
    pub right: R,
    pub span: Span,
}

impl<O: Operator, L: Eval, R: Eval> Eval for BinaryNode<O, L, R> {
    #[inline(always)]
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let left = self.left.eval(machine, frame)?;
        let right = self.right.eval(machine, frame)?;
        let quick = match (&left, &right) {
            (Value::Int(a), Value::Int(b)) => on_small_integers(O::OP, *a, *b).map(Value::Int),
            (Value::Real(a), Value::Real(b)) => on_reals(O::OP, a.get(), b.get()),
            (Value::Real(a), Value::Int(b)) => on_reals(O::OP, a.get(), *b as f64),
            (Value::Int(a), Value::Real(b)) => on_reals(O::OP, *a as f64, b.get()),
            _ => None,
        };
        match quick {
            Some(result) => {
                std::mem::forget((left, right));
                Ok(result)
            }
            None => apply(machine, left, right, &(O::OP, self.span)),
        }
    }
}

#[inline(never)]
#[cold]
fn apply(
    machine: &mut Machine,
    left: Value,
    right: Value,
    &(op, span): &(Arithmetic, Span),
) -> Result<Value, Halt> {
    machine.settle(arithmetic::apply(op, &left, &right), span)
}

pub struct Signed {
    pub negates: bool,
    pub operand: AnyEval,
    pub span: Span,
}

impl Eval for Signed {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let value = self.operand.eval(machine, frame)?;
        let result = match self.negates {
            true => arithmetic::negate(&value),
            false if value.is_number() => Ok(value.plain().clone()),
            false => {
                Err(Refusal::needs_number(Operation::Sign { sign: '+' }, Wanted::Number, &value))
            }
        };
        machine.settle(result, self.span)
    }
}

/// A condition used as a value.
pub struct Truth(pub AnyTest);

impl Eval for Truth {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        self.0.test(machine, frame).map(Value::logical)
    }
}

pub struct BuiltinCall {
    pub builtin: Builtin,
    pub body: Body,
    pub arguments: Box<[AnyEval]>,
    pub span: Span,
}

impl Eval for BuiltinCall {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        with_values(&self.arguments, machine, frame, |values, machine, _| {
            let arguments =
                Arguments { builtin: self.builtin, values, is_strict: machine.settings.strict };
            match self.body {
                Body::Pure(function) => machine.settle(function(&arguments), self.span),
                Body::Draw => self.draw(&arguments, machine),
            }
        })
    }
}

impl BuiltinCall {
    fn draw(&self, arguments: &Arguments, machine: &mut Machine) -> Result<Value, Halt> {
        let (low, high) = machine.settle(arguments.range(), self.span)?;
        let answer = machine.host.draw(low, high);
        let draw = machine.obey(answer, self.span)?;
        match draw.seen {
            Some(seen) => {
                let watched = Value::Int(draw.value).noted(Note::Watched(seen));
                // Being watched must not cost the program any steps.
                crate::runtime::ledger::take_work();
                machine.settle(watched, self.span)
            }
            None => Ok(Value::Int(draw.value)),
        }
    }
}
