//! Shortcuts to variables and cells, for reading them and for assigning them.

use std::hint::cold_path;
use std::rc::Rc;

use super::{AnyPeek, Peek};
use crate::runtime::array::Array;
use crate::runtime::machine::{Frame, Machine, Slot};
use crate::runtime::scalar::Scalar;
use crate::runtime::value::Value;
use crate::runtime::vector::index_from;

/// A place that a scalar may be put in.
pub trait Target: Send + Sync + 'static {
    /// Gives `None`, having changed nothing, if that would take or free memory.
    fn store(&self, scalar: Scalar, machine: &mut Machine, frame: &mut Frame) -> Option<()>;

    /// A guess at what is about to be stored.
    #[inline(always)]
    fn holds_real(&self, _: &Frame) -> bool {
        false
    }
}

/// One of the running routine's own variables, by slot.
pub struct Local(pub usize);

impl Peek for Local {
    #[inline(always)]
    fn scalar(&self, _: &Machine, frame: &Frame) -> Option<Scalar> {
        Scalar::of(frame.get(self.0)?)
    }
}

impl Target for Local {
    #[inline(always)]
    fn store(&self, scalar: Scalar, _: &mut Machine, frame: &mut Frame) -> Option<()> {
        scalar.replace(frame.get_mut(self.0)?)
    }

    #[inline(always)]
    fn holds_real(&self, frame: &Frame) -> bool {
        matches!(frame.get(self.0), Some(Value::Real(_)))
    }
}

/// A public variable, by slot.
pub struct Public(pub usize);

impl Peek for Public {
    fn scalar(&self, machine: &Machine, _: &Frame) -> Option<Scalar> {
        Scalar::of(machine.publics.get(self.0)?)
    }
}

impl Target for Public {
    #[inline(always)]
    fn store(&self, scalar: Scalar, machine: &mut Machine, _: &mut Frame) -> Option<()> {
        scalar.replace(machine.publics.get_mut(self.0)?)
    }
}

/// A variable that holds a vector or a text.
pub struct Base {
    /// Past any frame for a public variable, so that the check on bounds tells the two apart.
    local: usize,
    public: usize,
}

impl From<Slot> for Base {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Local(local) => Self { local, public: usize::MAX },
            Slot::Public(public) => Self { local: usize::MAX, public },
        }
    }
}

impl Base {
    #[inline(always)]
    fn get<'v>(&self, machine: &'v Machine, frame: &'v Frame) -> Option<&'v Value> {
        frame.get(self.local).or_else(|| {
            cold_path();
            machine.publics.get(self.public)
        })
    }

    #[inline(always)]
    fn get_mut<'v>(&self, machine: &'v mut Machine, frame: &'v mut Frame) -> Option<&'v mut Value> {
        frame.get_mut(self.local).or_else(|| {
            cold_path();
            machine.publics.get_mut(self.public)
        })
    }
}

/// `tamanho` of a variable.
pub struct Length(pub Base);

impl Peek for Length {
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        match self.0.get(machine, frame)? {
            Value::Vector(vector) => Some(Scalar::Int(vector.len() as i64)),
            Value::Text(text) => Some(Scalar::Int(text.len() as i64)),
            _ => None,
        }
    }
}

/// What stands between the brackets.
pub trait Index: Send + Sync + 'static {
    /// From 0.
    fn index(&self, machine: &Machine, frame: &Frame) -> Option<usize>;
}

/// `i`, `i + 1` or `i - 1`: a local variable and a constant.
pub struct Offset {
    pub local: Local,
    /// Small, so that a sum that wraps around is far from any cell.
    pub by: i32,
}

impl Index for Offset {
    #[inline(always)]
    fn index(&self, machine: &Machine, frame: &Frame) -> Option<usize> {
        Some(index_from(self.local.int(machine, frame)?.wrapping_add(self.by.into())))
    }
}

impl Index for AnyPeek {
    #[inline(always)]
    fn index(&self, machine: &Machine, frame: &Frame) -> Option<usize> {
        self.int(machine, frame).map(index_from)
    }
}

#[inline(always)]
fn array_in(value: &Value) -> Option<&Array> {
    if let Value::Vector(vector) = value { Some(&vector.near) } else { None }
}

/// `v[i]`.
pub struct Cell<I> {
    pub base: Base,
    pub index: I,
}

impl<I: Index> Peek for Cell<I> {
    #[inline(always)]
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        let index = self.index.index(machine, frame)?;
        match self.base.get(machine, frame)? {
            Value::Vector(vector) => vector.near.scalar(index),
            Value::Text(text) => Some(Scalar::Char(text.get(index)?.into())),
            _ => None,
        }
    }

    #[inline(always)]
    fn int(&self, machine: &Machine, frame: &Frame) -> Option<i64> {
        let index = self.index.index(machine, frame)?;
        array_in(self.base.get(machine, frame)?)?.int(index)
    }
}

impl<I: Index> Target for Cell<I> {
    #[inline(always)]
    fn store(&self, scalar: Scalar, machine: &mut Machine, frame: &mut Frame) -> Option<()> {
        let index = self.index.index(machine, frame)?;
        let Value::Vector(vector) = self.base.get_mut(machine, frame)? else { return None };
        Rc::get_mut(vector)?.put_scalar(index, scalar)
    }
}

/// `m[i, j]`.
pub struct MatrixCell<I> {
    pub base: Base,
    pub row: I,
    pub column: I,
}

impl<I: Index> MatrixCell<I> {
    #[inline(always)]
    fn row<'v>(&self, machine: &'v Machine, frame: &'v Frame) -> Option<&'v Array> {
        let rows = array_in(self.base.get(machine, frame)?)?.as_mixed()?;
        array_in(rows.get(self.row.index(machine, frame)?)?)
    }
}

impl<I: Index> Peek for MatrixCell<I> {
    #[inline(always)]
    fn scalar(&self, machine: &Machine, frame: &Frame) -> Option<Scalar> {
        self.row(machine, frame)?.scalar(self.column.index(machine, frame)?)
    }

    fn int(&self, machine: &Machine, frame: &Frame) -> Option<i64> {
        self.row(machine, frame)?.int(self.column.index(machine, frame)?)
    }
}

impl<I: Index> Target for MatrixCell<I> {
    #[inline(always)]
    fn store(&self, scalar: Scalar, machine: &mut Machine, frame: &mut Frame) -> Option<()> {
        let (row, column) = (self.row.index(machine, frame)?, self.column.index(machine, frame)?);
        let Value::Vector(rows) = self.base.get_mut(machine, frame)? else { return None };
        let Array::Mixed(rows) = &mut Rc::get_mut(rows)?.near else { return None };
        let Value::Vector(row) = rows.get_mut(row)? else { return None };
        Rc::get_mut(row)?.put_scalar(column, scalar)
    }
}
