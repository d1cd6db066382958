//! Reading and assigning variables and their cells.

use std::rc::Rc;

use super::{AnyEval, Eval, Exec, Exit, with_values};
use crate::runtime::cells;
use crate::runtime::fault::{Halt, Refusal};
use crate::runtime::machine::{Frame, Machine, Slot};
use crate::runtime::scalar::Scalar;
use crate::runtime::value::Value;
use crate::runtime::vector::index_from;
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

    #[inline(always)]
    pub fn write(
        &self,
        indexes: &[Value],
        value: Value,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Halt> {
        let variable = machine.variable(frame, self.slot);
        if indexes.is_empty() {
            variable.set(value);
            return Ok(());
        }
        if let (Value::Vector(shared), &[Value::Int(position)]) = (variable, indexes)
            && let (Some(vector), Some(scalar)) = (Rc::get_mut(shared), Scalar::of(&value))
            && vector.put_scalar(index_from(position), scalar).is_some()
        {
            value.discard();
            return Ok(());
        }
        self.write_anywhere(indexes, value, machine, frame)
    }

    #[inline(never)]
    fn write_anywhere(
        &self,
        indexes: &[Value],
        value: Value,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Halt> {
        let result = cells::write(machine.variable(frame, self.slot), indexes, value);
        machine.settle(result, self.site())
    }
}

/// The cell, if it is an assigned one in a vector's array.
#[inline(always)]
pub fn near_cell(base: &Value, index: &Value) -> Option<Value> {
    let (Value::Vector(vector), &Value::Int(position)) = (base, index) else { return None };
    vector.near.get(index_from(position)).filter(Value::is_set)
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
                [index] if let Some(cell) = near_cell(variable, index) => Ok(cell),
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
