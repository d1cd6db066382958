//! Constants and operators.

use std::marker::PhantomData;

use num_bigint::BigInt;

use super::{AnyEval, AnyTest, Eval, all_values, with_values};
use crate::builtins::Builtin;
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Operation, Wanted};
use crate::runtime::arithmetic::{self, on_reals, on_small_integers};
use crate::runtime::builtins::{Arguments, Body};
use crate::runtime::fault::{Halt, Refusal};
use crate::runtime::joining::can_join;
use crate::runtime::ledger::{self, Costly};
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::scalar::Scalar;
use crate::runtime::text::{self, TextOrigin};
use crate::runtime::value::{Note, Value};
use crate::tree::{Arithmetic, Site};

/// A small integer, a real, a logical or a character.
pub struct Constant(pub Scalar);

impl Eval for Constant {
    fn eval(&self, _: &mut Machine, _: &mut Frame) -> Result<Value, Halt> {
        Ok(self.0.into())
    }
}

/// The other literals. A tree is shared between threads and values are not, so each run makes its own.
pub enum Literal {
    Big(BigInt, Site),
    /// `number` is its place in the machine's list of the texts made so far.
    Text {
        text: Box<str>,
        number: usize,
        site: Site,
    },
    Vector(Box<[AnyEval]>, Site),
}

impl Eval for Literal {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        match self {
            Self::Text { number, .. }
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
            Self::Big(number, site) => machine.settle(Value::integer(number.clone()), *site),
            Self::Text { text, number, site } => {
                let made = machine.settle(Value::text(text, TextOrigin::Quoted), *site)?;
                machine.texts.resize(machine.texts.len().max(number + 1), Value::Unset);
                machine.texts[*number] = made.clone();
                Ok(made)
            }
            Self::Vector(items, site) => {
                let cells = all_values(items, machine, frame)?;
                machine.settle(Value::vector(cells), *site)
            }
        }
    }
}

/// A mistake that is known beforehand, and stops the run only if it is reached.
pub struct FailIfReached {
    pub problem: Problem,
    pub site: Site,
}

impl Eval for FailIfReached {
    fn eval(&self, machine: &mut Machine, _: &mut Frame) -> Result<Value, Halt> {
        Err(machine.fail(self.problem.clone(), self.site))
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

/// Compiles `$body` once for each operator, with `$operator` bound to a marker of its type.
macro_rules! for_operator {
    ($op:expr, |$operator:ident| $body:expr) => {
        for_operator!($op, $operator, $body, Add Subtract Multiply Divide Div Mod Power)
    };
    ($op:expr, $operator:ident, $body:expr, $($name:ident)+) => {
        match $op {$(
            $crate::tree::Arithmetic::$name => {
                let $operator = std::marker::PhantomData::<$crate::runtime::nodes::expression::$name>;
                $body
            }
        )+}
    };
}
pub(in crate::runtime) use for_operator;

/// An arithmetic operator.
pub struct BinaryNode<O> {
    pub operator: PhantomData<O>,
    pub left: AnyEval,
    pub right: AnyEval,
    pub site: Site,
}

impl<O: Operator> Eval for BinaryNode<O> {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let left = self.left.eval(machine, frame)?;
        let right = self.right.eval(machine, frame)?;
        let quick = match (&left, &right) {
            (Value::Int(a), Value::Int(b)) => on_small_integers(O::OP, *a, *b).map(Value::Int),
            (Value::Real(a), Value::Real(b)) => on_reals(O::OP, a.get(), b.get()).map(Value::Real),
            _ => None,
        };
        if let Some(result) = quick {
            // This only skips two calls to the destructor.
            std::mem::forget((left, right));
            return Ok(result);
        }
        apply(machine, left, right, &(O::OP, self.site))
    }
}

#[inline(never)]
fn apply(
    machine: &mut Machine,
    left: Value,
    right: Value,
    &(op, site): &(Arithmetic, Site),
) -> Result<Value, Halt> {
    if op == Arithmetic::Add && left.is_text() && right.is_text() {
        return machine.settle(text::join(&left, &right, machine.seam_at(site)), site);
    }
    if op == Arithmetic::Add
        && can_join(&left, &right)
        && !machine.settings.strict
        && let Site::Expr(sum) = site
        && let Some(&joining) = machine.code.joining_sums.get(&sum)
    {
        machine.joined.insert(sum);
        let head = machine.settle(joining.text_of(&left), site)?;
        let tail = machine.settle(joining.text_of(&right), site)?;
        return machine.settle(text::join(&head, &tail, machine.seam_at(site)), site);
    }
    machine.settle(arithmetic::apply(op, &left, &right), site)
}

/// `-x` or `+x`.
pub struct Signed {
    pub negates: bool,
    pub operand: AnyEval,
    pub site: Site,
}

impl Eval for Signed {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let value = self.operand.eval(machine, frame)?;
        let result = if self.negates {
            arithmetic::negate(&value)
        } else if value.is_number() {
            Ok(value.plain().clone())
        } else {
            Err(Refusal::needs_number(Operation::Sign { sign: '+' }, Wanted::Number, &value))
        };
        machine.settle(result, self.site)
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
    pub site: Site,
}

impl Eval for BuiltinCall {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        with_values(&self.arguments, machine, frame, |values, machine, _| {
            self.apply(values, machine)
        })
    }
}

impl BuiltinCall {
    #[inline(always)]
    pub fn apply(&self, values: &[Value], machine: &mut Machine) -> Result<Value, Halt> {
        let arguments = Arguments {
            builtin: self.builtin,
            values,
            is_strict: machine.settings.strict,
            seam_at: machine.seam_at(self.site),
        };
        match self.body {
            Body::Pure(function) => machine.settle(function(&arguments), self.site),
            Body::Draw => self.draw(&arguments, machine),
        }
    }

    fn draw(&self, arguments: &Arguments, machine: &mut Machine) -> Result<Value, Halt> {
        ledger::surcharge(Costly::Draw);
        let (low, high) = machine.settle(arguments.range(), self.site)?;
        machine.exchanges.draws += 1;
        let answer = machine.host.draw(low, high);
        let draw = machine.obey(answer, self.site)?;
        match draw.seen {
            Some(seen) => {
                let watched = Value::Int(draw.value).noted(Note::Watched(seen));
                // Being watched must not cost the program any steps.
                ledger::forget_work();
                machine.settle(watched, self.site)
            }
            None => Ok(Value::Int(draw.value)),
        }
    }
}
