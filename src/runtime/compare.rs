//! Equality and order.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed};

use super::fault::{Attempt, Refusal};
use super::ledger;
use super::scalar::Scalar;
use super::value::Value;
use super::vector::Vector;
use crate::diagnostic::Problem;
use crate::tree::Comparison;

/// The orders that a comparison accepts, as bits, so that testing one takes no branch.
#[derive(Debug, Clone, Copy)]
pub(super) struct Accepted(u8);

impl Accepted {
    pub fn by(comparison: Comparison) -> Self {
        Self(match comparison {
            Comparison::Less => 0b001,
            Comparison::Equal => 0b010,
            Comparison::Greater => 0b100,
            Comparison::LessOrEqual => 0b011,
            Comparison::GreaterOrEqual => 0b110,
            Comparison::NotEqual => 0b101,
        })
    }

    /// The answer, if the two are of one type or are numbers that reals hold exactly.
    #[inline(never)]
    pub fn on_scalars(self, left: Scalar, right: Scalar) -> Option<bool> {
        let exact = |n: i64| i32::try_from(n).ok().map(f64::from);
        Some(match (left, right) {
            (Scalar::Int(a), Scalar::Int(b)) => self.holds(a, b),
            (Scalar::Real(a), Scalar::Real(b)) => self.holds(a.get(), b.get()),
            (Scalar::Real(a), Scalar::Int(b)) => self.holds(a.get(), exact(b)?),
            (Scalar::Int(a), Scalar::Real(b)) => self.holds(exact(a)?, b.get()),
            (Scalar::Char(a), Scalar::Char(b)) => self.holds(a, b),
            (Scalar::Logical(a), Scalar::Logical(b)) if self.is_equality() => {
                self.holds(a as u64, b as u64)
            }
            _ => return None,
        })
    }

    /// `=` and `<>` treat less and greater alike.
    #[inline(always)]
    fn is_equality(self) -> bool {
        self.0 & 1 == self.0 >> 2
    }

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        self.0 >> (u8::from(a >= b) + u8::from(a > b)) & 1 == 1
    }
}

pub(super) fn apply(comparison: Comparison, left: &Value, right: &Value) -> Attempt<bool> {
    if comparison.is_equality() {
        return Ok(left.equals(right) == (comparison == Comparison::Equal));
    }
    match order(left, right) {
        Some(order) => Ok(Accepted::by(comparison).holds(order, Ordering::Equal)),
        None => Err(incomparable(left, right)),
    }
}

fn incomparable(left: &Value, right: &Value) -> Refusal {
    let (number, other) = if left.is_number() { (left, right) } else { (right, left) };
    match Refusal::mistyped(other) {
        Some(mistyped) if number.is_number() => mistyped,
        _ => Problem::Incomparable { left: left.describe(), right: right.describe() }.into(),
    }
}

impl Value {
    /// What `=` says.
    pub fn equals(&self, other: &Value) -> bool {
        equal(self, other, &mut None)
    }
}

/// Numbers by their exact value and texts by code point. Nothing else has an order.
pub(super) fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left.plain(), right.plain()) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
        (Value::Real(a), Value::Real(b)) => a.get().partial_cmp(&b.get()),
        // A real would tell these apart too, but making one takes a pass over the digits.
        (Value::Big(big), Value::Int(_)) if big.number.bits() > 64 => {
            Some(if big.number.is_negative() { Ordering::Less } else { Ordering::Greater })
        }
        (a, b) if a.is_text() && b.is_text() => a.with_chars(|a| {
            b.with_chars(|b| {
                ledger::touch(a.len().min(b.len()) * 2 * size_of::<char>());
                Some(a.cmp(b))
            })
        }),
        (a, b) => match a.to_real()?.partial_cmp(&b.to_real()?)? {
            // Past 2^53, different numbers can round to one real.
            Ordering::Equal if a.to_real()?.abs() >= 9e15 => Some(exact(a)?.cmp(&exact(b)?)),
            order => Some(order),
        },
    }
}

fn exact(number: &Value) -> Option<BigInt> {
    let exact = number.to_integer().or_else(|| BigInt::from_f64(number.to_real()?))?;
    ledger::touch(exact.bits() as usize / 8);
    Some(exact)
}

/// Pairs of inner vectors already found equal. Without it, shared rows would take exponential time.
type Settled = Option<HashSet<(*const Vector, *const Vector)>>;

fn equal(left: &Value, right: &Value, settled: &mut Settled) -> bool {
    match (left, right) {
        (Value::Logical(a), Value::Logical(b)) => a == b,
        (Value::Vector(a), Value::Vector(b)) => {
            Rc::ptr_eq(a, b) || (a.len() == b.len() && same_cells(a, b, settled))
        }
        (a, b) if a.is_text() && a.text_len() != b.text_len() => false,
        (a, b) => order(a, b) == Some(Ordering::Equal),
    }
}

fn same_cells(a: &Vector, b: &Vector, settled: &mut Settled) -> bool {
    for (position, cell) in a.assigned() {
        let other = Some(b.get(position)).filter(Value::is_set).unwrap_or(Value::Int(0));
        ledger::work(1);
        if let (Value::Vector(row), Value::Vector(other_row)) = (&cell, &other) {
            let is_new_pair =
                settled.get_or_insert_default().insert((Rc::as_ptr(row), Rc::as_ptr(other_row)));
            if !is_new_pair {
                continue;
            }
        }
        if !equal(&cell, &other, settled) {
            return false;
        }
    }
    // A cell that only `b` has is 0 in `a`.
    b.assigned()
        .all(|(position, cell)| a.get(position).is_set() || equal(&cell, &Value::Int(0), settled))
}
