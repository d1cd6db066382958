//! The values that a program computes with.
//!
//! Small ones are held inline and the rest behind an `Rc`, so that copying any value is cheap.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::LazyLock;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::fault::Attempt;
use super::ledger::Charge;
use super::text::Text;
use super::vector::Vector;
use crate::diagnostic::Problem;
use crate::limits::INTEGER_DIGITS;
use crate::value_type::ValueType;

/// A PETEQS value.
///
/// Every payload is a 64-bit integer or a pointer. That lets the compiler pass a value in two
/// registers instead of through memory, which is why reals, logicals and characters are wrapped.
#[derive(Debug, Clone, Default)]
pub(crate) enum Value {
    /// A variable with no value yet, or a cell never assigned.
    #[default]
    Unset,
    Int(i64),
    Real(Real),
    Logical(Logical),
    /// A text of one character, which needs no allocation.
    Char(Char),
    /// Only integers that don't fit `Int`.
    Big(Rc<Big>),
    Text(Rc<Text>),
    Vector(Rc<Vector>),
    Noted(Rc<Noted>),
}

/// Always finite.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Real(u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u64)]
pub(crate) enum Logical {
    False,
    True,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Char(u64);

#[derive(Debug)]
pub(crate) struct Big {
    pub(super) number: BigInt,
    _charge: Charge,
}

/// A number that remembers where it came from. Fast paths never match it; slow ones call [`Value::plain`].
#[derive(Debug)]
pub(crate) struct Noted {
    number: Value,
    note: Note,
    _charge: Charge,
}

#[derive(Debug)]
pub(super) enum Note {
    /// Typed in a way that differs from how it prints, such as `0101`.
    TypedAs(Box<str>),
    /// Drawn for a host that wants to know whether the program ever looks at it.
    Watched(Rc<Cell<bool>>),
}

impl Real {
    #[inline(always)]
    pub(super) fn finite(x: f64) -> Option<Self> {
        if x.is_finite() { Some(Self(x.to_bits())) } else { None }
    }

    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Noted {
    /// Unlike [`Value::plain`], this doesn't count as the program's looking at a draw.
    pub(super) fn unwatched(&self) -> &Value {
        &self.number
    }
}

impl Char {
    pub fn get(self) -> char {
        char::from_u32(self.0 as u32).unwrap_or_default()
    }
}

impl From<char> for Char {
    #[inline(always)]
    fn from(c: char) -> Self {
        Self(c.into())
    }
}

impl From<bool> for Logical {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

/// 10^INTEGER_DIGITS has this many bits.
pub(super) const MOST_BITS: u64 = (INTEGER_DIGITS as f64 * std::f64::consts::LOG2_10) as u64 + 1;

impl Value {
    #[inline(always)]
    pub(super) fn logical(truth: bool) -> Self {
        Self::Logical(truth.into())
    }

    #[inline(always)]
    pub(super) fn char(c: char) -> Self {
        Self::Char(c.into())
    }

    #[inline(always)]
    pub(super) fn finite(x: f64) -> Option<Self> {
        Real::finite(x).map(Self::Real)
    }

    pub(super) fn real(x: f64) -> Attempt<Self> {
        Self::finite(x).ok_or_else(|| Problem::RealOverflow.into())
    }

    pub(super) fn count(n: usize) -> Self {
        Self::Int(n as i64)
    }

    pub(super) fn integer(number: BigInt) -> Attempt<Self> {
        static TOO_LARGE: LazyLock<BigInt> =
            LazyLock::new(|| BigInt::from(10).pow(INTEGER_DIGITS as u32));
        if let Some(small) = number.to_i64() {
            return Ok(Self::Int(small));
        }
        if number.bits() >= MOST_BITS && number.magnitude() >= TOO_LARGE.magnitude() {
            return Err(Problem::IntegerTooLarge.into());
        }
        Ok(Self::Big(Rc::new(Big { _charge: Charge::new(number.bits() as usize / 8)?, number })))
    }

    pub(super) fn noted(self, note: Note) -> Attempt<Self> {
        let size = if let Note::TypedAs(digits) = &note { digits.len() } else { 0 };
        Ok(Self::Noted(Rc::new(Noted { number: self, note, _charge: Charge::new(size)? })))
    }

    /// The value without its note. Calling this counts as looking at a watched draw.
    #[inline]
    pub fn plain(&self) -> &Value {
        let Self::Noted(noted) = self else { return self };
        if let Note::Watched(seen) = &noted.note {
            seen.set(true);
        }
        &noted.number
    }

    pub(super) fn typed_digits(&self) -> Option<&str> {
        match self {
            Self::Noted(noted) if let Note::TypedAs(digits) = &noted.note => Some(digits),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is_set(&self) -> bool {
        !matches!(self, Self::Unset)
    }

    /// Whether dropping this would do nothing.
    #[inline(always)]
    pub(super) fn is_inline(&self) -> bool {
        matches!(
            self,
            Self::Unset | Self::Int(_) | Self::Real(_) | Self::Logical(_) | Self::Char(_)
        )
    }

    /// Assignment that doesn't call the destructor when there is nothing to free.
    #[inline(always)]
    pub(super) fn set(&mut self, value: Value) {
        std::mem::replace(self, value).discard();
    }

    #[inline(always)]
    pub(super) fn discard(self) {
        if self.is_inline() { std::mem::forget(self) } else { drop(self) }
    }

    /// A clone that is quick for the values that loops mostly handle.
    #[inline(always)]
    pub(super) fn copy(&self) -> Value {
        match *self {
            Self::Int(n) => Self::Int(n),
            Self::Real(x) => Self::Real(x),
            _ => self.copy_other(),
        }
    }

    #[inline(never)]
    fn copy_other(&self) -> Value {
        self.clone()
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Char(_) | Self::Text(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.plain(), Self::Int(_) | Self::Real(_) | Self::Big(_))
    }

    /// The nearest real, which is infinite for a huge integer.
    pub fn to_real(&self) -> Option<f64> {
        match self.plain() {
            Self::Int(n) => Some(*n as f64),
            Self::Real(x) => Some(x.get()),
            Self::Big(big) => big.number.to_f64(),
            _ => None,
        }
    }

    pub(super) fn to_integer(&self) -> Option<BigInt> {
        match self.plain() {
            Self::Int(n) => Some(BigInt::from(*n)),
            Self::Big(big) => Some(big.number.clone()),
            _ => None,
        }
    }

    /// A whole number as a position or a count. Those past `i64` saturate.
    pub(super) fn to_whole(&self) -> Option<i64> {
        match self.plain() {
            Self::Int(n) => Some(*n),
            number => {
                number.to_real().filter(|x| x.is_infinite() || x.fract() == 0.0).map(|x| x as i64)
            }
        }
    }

    pub fn to_char(&self) -> Option<char> {
        match self {
            Self::Char(c) => Some(c.get()),
            Self::Text(text) if text.len() == 1 => text.get(0),
            _ => None,
        }
    }

    pub fn value_type(&self) -> ValueType {
        match self.plain() {
            Self::Real(_) => ValueType::Real,
            Self::Logical(_) => ValueType::Logical,
            Self::Char(_) | Self::Text(_) => ValueType::Text,
            Self::Vector(_) => ValueType::Vector,
            Self::Unset | Self::Int(_) | Self::Big(_) | Self::Noted(_) => ValueType::Integer,
        }
    }
}
