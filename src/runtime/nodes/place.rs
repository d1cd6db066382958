//! Reading and assigning variables and their cells.

use std::rc::Rc;

use super::{AnyEval, Eval, Exec, Exit, with_values};
use crate::analysis::Slot;
use crate::runtime::cells;
use crate::runtime::fault::{Cause, Halt, Refusal};
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::value::Value;
use crate::source::Span;

pub struct Local {
    pub slot: usize,
    pub span: Span,
}

impl Eval for Local {
    #[inline(always)]
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        match &frame[self.slot] {
            Value::Int(n) => Ok(Value::Int(*n)),
            Value::Real(x) => Ok(Value::Real(*x)),
            other => copy_if_set(other, machine, &self.span),
        }
    }
}

#[inline(never)]
fn copy_if_set(value: &Value, machine: &mut Machine, span: &Span) -> Result<Value, Halt> {
    if value.is_set() { Ok(value.clone()) } else { Err(machine.halt(Cause::Unset, *span)) }
}

/// A variable or one of its cells.
pub struct Address {
    pub slot: Slot,
    pub name: Span,
    pub span: Span,
}

impl Address {
    #[inline(never)]
    #[cold]
    fn read(
        &self,
        indexes: &[Value],
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<Value, Halt> {
        let is_strict = machine.settings.strict;
        let result = match &*machine.variable(frame, self.slot) {
            Value::Unset => return Err(machine.halt(Cause::Unset, self.name)),
            number if number.is_number() && indexes.len() == 1 => match is_strict {
                true => Err(Refusal::number_as_text()),
                false => number.to_text().and_then(|digits| cells::read(&digits, indexes)),
            },
            base => cells::read(base, indexes),
        };
        machine.settle(result, self.span)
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
        let cell = match indexes {
            [] => Some(variable),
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

    #[inline(never)]
    fn write_anywhere(
        &self,
        indexes: &[Value],
        mut value: Value,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Halt> {
        let variable = machine.variable(frame, self.slot);
        if let (Value::Vector(shared), &[Value::Int(position)], true) =
            (&mut *variable, indexes, value.is_inline())
            && let Some(vector) =
                Rc::get_mut(shared).filter(|vector| position == vector.near.len() as i64 + 1)
        {
            match vector.push_within_capacity(value) {
                Ok(()) => return Ok(()),
                Err(refused) => value = refused,
            }
        }
        let result = cells::write(variable, indexes, value);
        machine.settle(result, self.span)
    }
}

/// From 0. A position below 1 becomes an index that nothing has.
#[inline(always)]
fn index_from(position: i64) -> usize {
    usize::try_from((position as u64).wrapping_sub(1)).unwrap_or(usize::MAX)
}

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

/// `v[i]`.
pub struct Cell<I>(pub Address, pub I);

impl<I: Eval> Eval for Cell<I> {
    #[inline(always)]
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let index = self.1.eval(machine, frame)?;
        let base = &*machine.variable(frame, self.0.slot);
        let found = match (near_cell(base, &index), base, &index) {
            (Some(cell), _, _) => cell.copy(),
            (None, Value::Text(text), &Value::Int(position))
                if let Some(c) = text.get(index_from(position)) =>
            {
                Value::char(c)
            }
            _ => return self.0.read(&[index], machine, frame),
        };
        std::mem::forget(index);
        Ok(found)
    }
}

/// `m[i, j]`.
pub struct MatrixCell<I, J>(pub Address, pub I, pub J);

impl<I: Eval, J: Eval> Eval for MatrixCell<I, J> {
    #[inline(always)]
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let (row, column) = (self.1.eval(machine, frame)?, self.2.eval(machine, frame)?);
        match near_cell(machine.variable(frame, self.0.slot), &row)
            .and_then(|row| near_cell(row, &column))
        {
            Some(cell) => {
                std::mem::forget((row, column));
                Ok(cell.copy())
            }
            None => self.0.read(&[row, column], machine, frame),
        }
    }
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
            self.address.read(indexes, machine, frame)
        })
    }

    pub fn assign(
        &self,
        value: Value,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Halt> {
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
    pub span: Span,
}

impl Eval for Indexed {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let base = self.base.eval(machine, frame)?;
        with_values(&self.indexes, machine, frame, |indexes, machine, _| {
            machine.settle(cells::read(&base, indexes), self.span)
        })
    }
}

pub struct AssignLocal<E>(pub usize, pub E);

impl<E: Eval> Exec for AssignLocal<E> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let value = self.1.eval(machine, frame)?;
        frame[self.0].set(value);
        Ok(())
    }
}

/// `v[i] ← value`. As in the course, the value is evaluated before the index.
pub struct AssignCell<I, E>(pub Address, pub I, pub E);

impl<I: Eval, E: Eval> Exec for AssignCell<I, E> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let value = self.2.eval(machine, frame)?;
        let index = self.1.eval(machine, frame)?;
        match near_cell_mut(machine.variable(frame, self.0.slot), &index) {
            Some(cell) if value.is_inline() => {
                std::mem::forget(index);
                cell.set(value);
                Ok(())
            }
            _ => Ok(self.0.write_anywhere(&[index], value, machine, frame)?),
        }
    }
}

pub struct Assign(pub PlaceNode, pub AnyEval);

impl Exec for Assign {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let value = self.1.eval(machine, frame)?;
        if self.0.indexes.is_empty() {
            machine.variable(frame, self.0.address.slot).set(value);
            return Ok(());
        }
        Ok(self.0.assign(value, machine, frame)?)
    }
}

/// Gives a `v[]` that has no value yet an empty vector.
pub struct StartEmpty(pub Slot, pub Span);

impl Exec for StartEmpty {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        if !machine.variable(frame, self.0).is_set() {
            *machine.variable(frame, self.0) = machine.settle(Value::vector(Vec::new()), self.1)?;
        }
        Ok(())
    }
}
