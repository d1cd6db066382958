//! A vector's first cells. While all are of one scalar type they are kept without their tags, so
//! that more of them fit in the processor's cache.

use std::hint::cold_path;

use super::fault::Attempt;
use super::scalar::Scalar;
use super::value::{Logical, Real, Value};
use crate::diagnostic::Problem;

/// Indexes are from 0.
#[derive(Debug, Clone)]
#[repr(u8)]
pub(super) enum Array {
    Ints(Vec<i64>),
    Reals(Vec<Real>),
    Logicals(Vec<bool>),
    /// It may also have cells that were never assigned.
    Mixed(Vec<Value>),
}

/// Compiles `$body` once for each type of cell.
macro_rules! for_cells {
    ($array:expr, |$cells:ident| $body:expr) => {
        match $array {
            Array::Ints($cells) => $body,
            Array::Reals($cells) => $body,
            Array::Logicals($cells) => $body,
            Array::Mixed($cells) => $body,
        }
    };
}

impl Array {
    /// An empty one that suits this first cell.
    pub fn for_cells_like(first: Scalar) -> Self {
        match first {
            Scalar::Int(_) => Self::Ints(Vec::new()),
            Scalar::Real(_) => Self::Reals(Vec::new()),
            Scalar::Logical(_) => Self::Logicals(Vec::new()),
            Scalar::Char(_) => Self::Mixed(Vec::new()),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        for_cells!(self, |cells| cells.len())
    }

    pub fn capacity(&self) -> usize {
        for_cells!(self, |cells| cells.capacity())
    }

    pub fn grow_to(&mut self, capacity: usize) -> Attempt<()> {
        let grown = for_cells!(self, |cells| cells.try_reserve_exact(capacity - cells.len()));
        Ok(grown.map_err(|_| Problem::OutOfMemory)?)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Value> {
        match self {
            Self::Mixed(cells) => cells.get(index).map(Value::copy),
            _ => self.scalar(index).map(Value::from),
        }
    }

    /// What the cell reads as, which is 0 if it was never assigned.
    #[inline(always)]
    pub fn scalar(&self, index: usize) -> Option<Scalar> {
        match self {
            Self::Ints(cells) => cells.get(index).copied().map(Scalar::Int),
            Self::Reals(cells) => cells.get(index).copied().map(Scalar::Real),
            Self::Logicals(cells) => cells.get(index).map(|&truth| Scalar::Logical(truth.into())),
            Self::Mixed(cells) => match cells.get(index)? {
                Value::Unset => Some(Scalar::Int(0)),
                cell => Scalar::of(cell),
            },
        }
    }

    /// The same, if it is an integer. This takes no table of jumps.
    #[inline(always)]
    pub fn int(&self, index: usize) -> Option<i64> {
        if let Self::Ints(cells) = self {
            return cells.get(index).copied();
        }
        cold_path();
        match *self.as_mixed()?.get(index)? {
            Value::Int(n) => Some(n),
            Value::Unset => Some(0),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn as_mixed(&self) -> Option<&[Value]> {
        if let Self::Mixed(cells) = self { Some(cells) } else { None }
    }

    /// Assigns a cell, if it is there, is of a fit type, and has nothing to free.
    #[inline(always)]
    pub fn replace(&mut self, index: usize, scalar: Scalar) -> Option<()> {
        match (scalar, self) {
            (Scalar::Int(n), Self::Ints(cells)) => *cells.get_mut(index)? = n,
            (Scalar::Real(x), Self::Reals(cells)) => *cells.get_mut(index)? = x,
            (Scalar::Logical(truth), Self::Logicals(cells)) => {
                *cells.get_mut(index)? = truth == Logical::True;
            }
            (_, Self::Mixed(cells)) => scalar.replace(cells.get_mut(index)?)?,
            _ => return None,
        }
        Some(())
    }

    /// Adds the cell with this index, if it is the next, is of a fit type, and there is room.
    #[inline(always)]
    pub fn push(&mut self, index: usize, scalar: Scalar) -> Option<()> {
        match (scalar, self) {
            (Scalar::Int(n), Self::Ints(cells)) => push(cells, index, || n),
            (Scalar::Real(x), Self::Reals(cells)) => push(cells, index, || x),
            (Scalar::Logical(truth), Self::Logicals(cells)) => {
                push(cells, index, || truth == Logical::True)
            }
            (_, Self::Mixed(cells)) => push(cells, index, || scalar.into()),
            _ => None,
        }
    }

    /// From now on it can hold anything. Its capacity stays, as that has been paid for.
    pub fn mix(&mut self) -> Attempt<&mut Vec<Value>> {
        if self.as_mixed().is_none() {
            let mut cells = Vec::new();
            cells.try_reserve_exact(self.capacity()).map_err(|_| Problem::OutOfMemory)?;
            cells.extend((0..self.len()).filter_map(|index| self.get(index)));
            *self = Self::Mixed(cells);
        }
        let Self::Mixed(cells) = self else { unreachable!("it has just been mixed") };
        Ok(cells)
    }
}

#[inline(always)]
fn push<T>(cells: &mut Vec<T>, index: usize, cell: impl FnOnce() -> T) -> Option<()> {
    if index != cells.len() || cells.len() == cells.capacity() {
        return None;
    }
    cells.push(cell());
    Some(())
}
