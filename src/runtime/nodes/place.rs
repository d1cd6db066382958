//! Reading and assigning variables and their cells.

use std::rc::Rc;

use super::{AnyEval, Eval, Exec, Exit, with_values};
use crate::runtime::cells;
use crate::runtime::fault::{Halt, Refusal};
use crate::runtime::machine::{Frame, Machine, Slot};
use crate::runtime::value::Value;
use crate::tree::{PlaceId, Site};

/// One of the running routine's own variables.
pub struct Local {
    pub slot: usize,
    pub place: PlaceId,
}

impl Eval for Local {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        match &frame[self.slot] {
            Value::Int(n) => Ok(Value::Int(*n)),
            Value::Real(x) => Ok(Value::Real(*x)),
            other => copy_if_set(other, machine, &self.place),
        }
    }
}

#[inline(never)]
fn copy_if_set(value: &Value, machine: &mut Machine, place: &PlaceId) -> Result<Value, Halt> {
    if value.is_set() { Ok(value.clone()) } else { Err(machine.unset(*place)) }
}

/// A variable or one of its cells.
pub struct Address {
    pub slot: Slot,
    pub place: PlaceId,
}

impl Address {
    pub fn site(&self) -> Site {
        Site::Place(self.place)
    }

    /// The general case of reading, which also indexes a number as its digits.
    #[inline(never)]
    fn read(
        &self,
        indexes: &[Value],
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<Value, Halt> {
        let is_strict = machine.settings.strict;
        let result = match &*machine.variable(frame, self.slot) {
            Value::Unset => return Err(machine.unset(self.place)),
            number if number.is_number() && indexes.len() == 1 => {
                if is_strict {
                    Err(Refusal::number_as_text())
                } else {
                    number.to_text().and_then(|digits| cells::read(&digits, indexes))
                }
            }
            base => cells::read(base, indexes),
        };
        machine.settle(result, self.site())
    }

    /// Replaces the variable, or an assigned cell of an unshared vector, in place.
    #[inline(always)]
    pub fn write(
        &self,
        indexes: &[Value],
        value: Value,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Halt> {
        let variable = machine.variable(frame, self.slot);
        let cell = match indexes {
            [] => Some(variable),
            // It may be a vector, whose depth the general case must count.
            [Value::Int(_), ..] if !value.is_inline() => None,
            [index] => near_cell_mut(variable, index),
            [row, column] => {
                near_cell_mut(variable, row).and_then(|row| near_cell_mut(row, column))
            }
            _ => None,
        };
        match cell {
            Some(cell) => {
                cell.set(value);
                Ok(())
            }
            None => self.write_anywhere(indexes, value, machine, frame),
        }
    }

    /// The general case of writing, with a short cut for appending.
    #[inline(never)]
    fn write_anywhere(
        &self,
        indexes: &[Value],
        mut value: Value,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Halt> {
        let variable = machine.variable(frame, self.slot);
        if let (Value::Vector(shared), &[Value::Int(position)]) = (&mut *variable, indexes)
            && value.is_inline()
            && let Some(vector) = Rc::get_mut(shared)
            && position == vector.near.len() as i64 + 1
        {
            match vector.push_within_capacity(value) {
                Ok(()) => return Ok(()),
                Err(refused) => value = refused,
            }
        }
        let result = cells::write(variable, indexes, value);
        machine.settle(result, self.site())
    }
}

/// From 0. A position below 1 becomes an index that nothing has.
#[inline(always)]
fn index_from(position: i64) -> usize {
    usize::try_from((position as u64).wrapping_sub(1)).unwrap_or(usize::MAX)
}

/// The cell, if it is an assigned one in a vector's array.
#[inline(always)]
pub fn near_cell<'v>(base: &'v Value, index: &Value) -> Option<&'v Value> {
    let (Value::Vector(vector), &Value::Int(position)) = (base, index) else { return None };
    vector.near.get(index_from(position)).filter(|cell| cell.is_set())
}

#[inline(always)]
fn near_cell_mut<'v>(base: &'v mut Value, index: &Value) -> Option<&'v mut Value> {
    let (Value::Vector(vector), &Value::Int(position)) = (base, index) else { return None };
    Rc::get_mut(vector)?.near.get_mut(index_from(position)).filter(|cell| cell.is_set())
}

/// A variable with any number of indexes.
pub struct PlaceNode {
    pub address: Address,
    pub indexes: Box<[AnyEval]>,
}

impl Eval for PlaceNode {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        match machine.variable(frame, self.address.slot) {
            value if self.indexes.is_empty() && value.is_set() => Ok(value.copy()),
            _ => self.eval_cell(machine, frame),
        }
    }
}

impl PlaceNode {
    #[inline(never)]
    fn eval_cell(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        with_values(&self.indexes, machine, frame, |indexes, machine, frame| {
            let variable = machine.variable(frame, self.address.slot);
            match indexes {
                [index] if let Some(cell) = near_cell(variable, index) => Ok(cell.copy()),
                _ => self.address.read(indexes, machine, frame),
            }
        })
    }

    pub fn assign(
        &self,
        value: Value,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Halt> {
        if self.indexes.is_empty() {
            machine.variable(frame, self.address.slot).set(value);
            return Ok(());
        }
        with_values(&self.indexes, machine, frame, |indexes, machine, frame| {
            self.address.write(indexes, value, machine, frame)
        })
    }
}

/// Takes a local's value instead of sharing it, where the statement is about to replace it: `v ← f(v)`.
pub struct LastUse(pub Local);

impl Eval for LastUse {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        match &mut frame[self.0.slot] {
            vector @ Value::Vector(_) => Ok(std::mem::take(vector)),
            _ => self.0.eval(machine, frame),
        }
    }
}

/// Indexes on something that is not a variable: `f(x)[1]`.
pub struct Indexed {
    pub base: AnyEval,
    pub indexes: Box<[AnyEval]>,
    pub site: Site,
}

impl Eval for Indexed {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let base = self.base.eval(machine, frame)?;
        with_values(&self.indexes, machine, frame, |indexes, machine, _| {
            machine.settle(cells::read(&base, indexes), self.site)
        })
    }
}

pub struct AssignLocal {
    pub slot: usize,
    pub value: AnyEval,
}

impl Exec for AssignLocal {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let value = self.value.eval(machine, frame)?;
        frame[self.slot].set(value);
        Ok(())
    }
}

/// Any other assignment. As in the course, the value is evaluated before the indexes.
pub struct Assign {
    pub target: PlaceNode,
    pub value: AnyEval,
}

impl Exec for Assign {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let value = self.value.eval(machine, frame)?;
        Ok(self.target.assign(value, machine, frame)?)
    }
}

/// Gives a `v[]` that has no value yet an empty vector.
pub struct StartEmpty {
    pub slot: Slot,
    pub site: Site,
}

impl Exec for StartEmpty {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        if !machine.variable(frame, self.slot).is_set() {
            *machine.variable(frame, self.slot) =
                machine.settle(Value::vector(Vec::new()), self.site)?;
        }
        Ok(())
    }
}
