//! The values that own no memory, and so are copied and forgotten for free.

use std::hint::cold_path;

use super::value::{Char, Logical, Real, Value};

/// A [`Value`] that is set and has no destructor. The numbers match, so converting costs nothing.
#[derive(Debug, Clone, Copy)]
#[repr(u64)]
pub(super) enum Scalar {
    Int(i64) = 1,
    Real(Real) = 2,
    Logical(Logical) = 3,
    Char(Char) = 4,
}

impl Scalar {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Int(n) => Some(Self::Int(n)),
            Value::Real(x) => Some(Self::Real(x)),
            Value::Logical(truth) => Some(Self::Logical(truth)),
            Value::Char(c) => Some(Self::Char(c)),
            _ => None,
        }
    }

    /// Takes the place of `old`, unless that has memory to free.
    #[inline(always)]
    pub fn replace(self, old: &mut Value) -> Option<()> {
        if !old.is_inline() {
            cold_path();
            return None;
        }
        std::mem::forget(std::mem::replace(old, self.into()));
        Some(())
    }
}

impl From<Scalar> for Value {
    #[inline(always)]
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Int(n) => Self::Int(n),
            Scalar::Real(x) => Self::Real(x),
            Scalar::Logical(truth) => Self::Logical(truth),
            Scalar::Char(c) => Self::Char(c),
        }
    }
}
