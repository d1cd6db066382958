//! The arithmetic operators on any values, with the common cases apart for the nodes to inline.

use num_bigint::BigInt;
use num_traits::{Pow, Signed, ToPrimitive, Zero};

use super::fault::{Attempt, Refusal};
use super::ledger::{self, Costly};
use super::text::TextOrigin;
use super::value::{MOST_BITS, Real, Value};
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Operation, Requirement, Wanted};
use crate::tree::Arithmetic;

/// The result, if it is an integer that fits.
#[inline(always)]
pub(super) fn on_small_integers(op: Arithmetic, a: i64, b: i64) -> Option<i64> {
    match op {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        // The commonest divisor needs no division, which is slow.
        Arithmetic::Divide | Arithmetic::Div if b == 2 && a >= 0 => Some(a >> 1),
        Arithmetic::Mod if b == 2 && a >= 0 => Some(a & 1),
        Arithmetic::Divide | Arithmetic::Div => a.checked_div(b),
        Arithmetic::Mod => a.checked_rem(b),
        Arithmetic::Power => a.checked_pow(b.try_into().ok()?),
    }
}

/// The result, if it is a finite real and costs no more than a step.
#[inline(always)]
pub(super) fn on_reals(op: Arithmetic, a: f64, b: f64) -> Option<Real> {
    Real::finite(match op {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
        Arithmetic::Power if b == 2.0 => libm::pow(a, b),
        Arithmetic::Power | Arithmetic::Div | Arithmetic::Mod => return None,
    })
}

/// Two texts under a `+` are for `text::join`.
pub(super) fn apply(op: Arithmetic, left: &Value, right: &Value) -> Attempt<Value> {
    let (left, right) = (left.plain(), right.plain());
    if let (Value::Int(a), Value::Int(b)) = (left, right)
        && let Some(result) = on_small_integers(op, *a, *b)
    {
        return Ok(Value::Int(result));
    }
    // Making a real of a big integer takes as long as adding to it.
    if let (Value::Big(_), Value::Int(1..) | Value::Big(_)) = (left, right)
        && op != Arithmetic::Power
        && let Some((a, b)) = left.to_integer().zip(right.to_integer())
    {
        return on_big_integers(op, a, b);
    }
    let (Some(a), Some(b)) = (left.to_real(), right.to_real()) else {
        return Err(not_numbers(op, left, right));
    };
    let divides = matches!(op, Arithmetic::Divide | Arithmetic::Div | Arithmetic::Mod);
    if divides && b == 0.0 {
        return Err(Problem::DivisionByZero { dividend: left.preview() }.into());
    }
    let is_real = |value: &Value| matches!(value, Value::Real(_));
    let is_whole = !(is_real(left) || is_real(right) || op == Arithmetic::Power && b < 0.0);
    if is_whole && let Some((a, b)) = left.to_integer().zip(right.to_integer()) {
        return on_big_integers(op, a, b);
    }
    match op {
        Arithmetic::Div | Arithmetic::Mod => Err(Refusal::wrong_kind(
            Operation::Named { name: op.symbol() },
            Wanted::Integers,
            if is_real(left) { left } else { right },
        )),
        Arithmetic::Power if (a == 0.0 && b < 0.0) || (a < 0.0 && b.fract() != 0.0) => {
            let call = format!("{} ^ {}", left.preview(), right.preview());
            Err(Problem::BadArgument { call, requirement: Requirement::RealPower }.into())
        }
        _ if !a.is_finite() || !b.is_finite() => Err(Problem::RealOverflow.into()),
        Arithmetic::Power if b != 2.0 => {
            ledger::surcharge(Costly::RealFunction);
            Value::real(libm::pow(a, b))
        }
        _ => on_reals(op, a, b).map(Value::Real).ok_or_else(|| Problem::RealOverflow.into()),
    }
}

fn not_numbers(op: Arithmetic, left: &Value, right: &Value) -> Refusal {
    let is_typed = |value: &&Value| matches!(value.origin(), TextOrigin::Typed(_));
    let (culprit, other) = if left.is_number() { (right, left) } else { (left, right) };
    if op == Arithmetic::Add && culprit.is_text() && other.is_number() && !is_typed(&culprit) {
        return Problem::TextPlusNumber { other: other.describe() }.into();
    }
    if let Some(vector) = [left, right].into_iter().find(|side| matches!(side, Value::Vector(_))) {
        return Problem::VectorInArithmetic { found: vector.describe() }.into();
    }
    // A text can be added to, so beside one it is the other side that is wrong.
    let culprit = if op == Arithmetic::Add && culprit.is_text() && !other.is_number() {
        other
    } else {
        culprit
    };
    let wanted = if op == Arithmetic::Add { Wanted::NumbersOrTexts } else { Wanted::Numbers };
    Refusal::needs_number(Operation::Named { name: op.symbol() }, wanted, culprit)
}

/// Schoolbook multiplication and division take time by the product of the sizes.
pub(super) fn charge_product(bits: u64, other_bits: u64) {
    ledger::surcharge(Costly::BigOperation);
    ledger::work(4 + (bits / 64) * (other_bits / 64 + 1) / 8);
}

fn on_big_integers(op: Arithmetic, a: BigInt, b: BigInt) -> Attempt<Value> {
    let is_linear = matches!(op, Arithmetic::Add | Arithmetic::Subtract);
    charge_product(a.bits().max(b.bits()), if is_linear { 0 } else { a.bits().min(b.bits()) });
    Value::integer(match op {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide | Arithmetic::Div => a / b,
        Arithmetic::Mod => a % b,
        // 0, 1 and -1 take any exponent; only whether it is zero, odd or even matters.
        Arithmetic::Power if a.bits() <= 1 => {
            Pow::pow(a, if b.is_zero() { 0 } else { 2 - u32::from(b.bit(0)) })
        }
        Arithmetic::Power => {
            let exponent =
                b.to_u32().filter(|&exponent| (a.bits() - 1) * u64::from(exponent) <= MOST_BITS);
            let power = Pow::pow(a, exponent.ok_or(Problem::IntegerTooLarge)?);
            charge_product(power.bits() / 2, power.bits() / 2);
            power
        }
    })
}

pub(super) fn negate(value: &Value) -> Attempt<Value> {
    match value.plain() {
        Value::Real(x) => Value::real(-x.get()),
        Value::Int(n) if *n != i64::MIN => Ok(Value::Int(-n)),
        other => Value::integer(-other.to_integer().ok_or_else(|| {
            Refusal::needs_number(Operation::Sign { sign: '-' }, Wanted::Number, other)
        })?),
    }
}

pub(super) fn is_negative(value: &Value) -> bool {
    match value.plain() {
        Value::Big(big) => big.number.is_negative(),
        other => other.to_real().is_some_and(f64::is_sign_negative),
    }
}
