//! Vectors: an array for the cells near the start and a map for far ones, so that a vector costs
//! what its assigned cells cost.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::array::Array;
use super::fault::Attempt;
use super::ledger::{self, Charge, Costly};
use super::scalar::Scalar;
use super::value::Value;
use crate::diagnostic::Problem;
use crate::limits::NESTING;

/// The most that a cell takes natively. Fixed, so that every array and every build counts the same.
const CELL_BYTES: usize = 16;
const FAR_CELL_BYTES: usize = 48;
/// The array may have this many cells for each one assigned, plus a few for free.
const MOST_HOLES: u64 = 8;
const FREE_HOLES: u64 = 16;

#[derive(Debug)]
pub(crate) struct Vector {
    pub(super) near: Array,
    /// By position from 1; all past the end of `near`.
    far: BTreeMap<u64, Value>,
    /// At least as many as the vectors on any path down from here, this one included.
    depth: Cell<usize>,
    /// Cells that were assigned when `near` was last counted, and since by extending it.
    known_assigned: u64,
    charge: Charge,
}

impl Vector {
    pub(super) fn new() -> Attempt<Self> {
        ledger::surcharge(Costly::Allocation);
        Ok(Self {
            near: Array::Mixed(Vec::new()),
            far: BTreeMap::new(),
            depth: Cell::new(1),
            known_assigned: 0,
            charge: Charge::new(0)?,
        })
    }

    /// The highest position assigned.
    pub fn len(&self) -> u64 {
        self.far.last_key_value().map_or(self.near.len() as u64, |(&position, _)| position)
    }

    /// How many cells take memory.
    pub(super) fn stored_cells(&self) -> usize {
        self.near.len() + self.far.len()
    }

    /// The cell at `position`, from 1. It is `Unset` if it was never assigned.
    pub fn get(&self, position: u64) -> Value {
        let near = usize::try_from(position - 1).ok().and_then(|index| self.near.get(index));
        near.or_else(|| self.far.get(&position).cloned()).unwrap_or_default()
    }

    pub fn assigned(&self) -> impl Iterator<Item = (u64, Value)> {
        ledger::touch(self.near.len() * CELL_BYTES + self.far.len() * FAR_CELL_BYTES);
        let near = (0..).map_while(|index| self.near.get(index));
        let far = self.far.iter().map(|(&position, cell)| (position, cell.clone()));
        (1..).zip(near).chain(far).filter(|(_, cell)| cell.is_set())
    }

    /// The cell at `position`, made if need be. What goes in it must be announced to [`Self::deepen`].
    pub(super) fn cell(&mut self, position: u64) -> Attempt<&mut Value> {
        if position > self.near.len() as u64 && !self.far.contains_key(&position) {
            self.make_cell(position)?;
        }
        if position > self.near.len() as u64 {
            return Ok(self.far.entry(position).or_default());
        }
        Ok(&mut self.near.mix()?[position as usize - 1])
    }

    /// Like assigning to [`Self::cell`], but the array stays of one type if it can.
    pub(super) fn set(&mut self, position: u64, value: Value) -> Attempt<()> {
        if let (Some(scalar), Ok(index)) = (Scalar::of(&value), usize::try_from(position - 1)) {
            if index == self.near.len() && self.far.is_empty() {
                if self.near.capacity() == 0 {
                    self.near = Array::for_cells_like(scalar);
                }
                self.reserve(index + 1)?;
            }
            if self.put_scalar(index, scalar).is_some() {
                return Ok(());
            }
        }
        *self.cell(position)? = value;
        Ok(())
    }

    /// Assigns a cell of the array, or the one after it, if that neither takes memory nor frees any.
    #[inline(always)]
    pub(super) fn put_scalar(&mut self, index: usize, scalar: Scalar) -> Option<()> {
        if self.near.replace(index, scalar).is_none() {
            std::hint::cold_path();
            if !self.far.is_empty() {
                return None;
            }
            self.near.push(index, scalar)?;
            self.known_assigned += 1;
        }
        Some(())
    }

    fn reserve(&mut self, length: usize) -> Attempt<()> {
        if length > self.near.capacity() {
            let capacity = self.charge.grow(self.near.capacity(), length, CELL_BYTES)?;
            self.near.grow_to(capacity)?;
        }
        Ok(())
    }

    fn make_cell(&mut self, position: u64) -> Attempt<()> {
        self.known_assigned += 1;
        let fits = |length: u64| length <= self.known_assigned * MOST_HOLES + FREE_HOLES;
        let Some(length) =
            [self.len().max(position), position].into_iter().find(|&length| fits(length))
        else {
            ledger::work(4);
            return self.charge.add(FAR_CELL_BYTES);
        };
        let length = usize::try_from(length).map_err(|_| Problem::OutOfMemory)?;
        self.reserve(length)?;
        let near = self.near.mix()?;
        near.resize(length, Value::Unset);
        while let Some(entry) = self.far.first_entry().filter(|entry| *entry.key() <= length as u64)
        {
            let (position, cell) = entry.remove_entry();
            near[position as usize - 1] = cell;
            self.charge.refund(FAR_CELL_BYTES);
        }
        Ok(())
    }

    /// The vector behind `shared`, copied first if anything else holds it.
    pub(super) fn unshared(shared: &mut Rc<Self>) -> Attempt<&mut Self> {
        if Rc::strong_count(shared) > 1 {
            ledger::surcharge(Costly::Allocation);
            let charge =
                Charge::new(shared.near.len() * CELL_BYTES + shared.far.len() * FAR_CELL_BYTES)?;
            let (near, far) = (shared.near.clone(), shared.far.clone());
            *shared = Rc::new(Self {
                near,
                far,
                depth: shared.depth.clone(),
                known_assigned: shared.known_assigned,
                charge,
            });
        }
        Rc::get_mut(shared).ok_or_else(|| Problem::OutOfMemory.into())
    }

    pub(super) fn deepen(&self, depth: usize) {
        self.depth.set(self.depth.get().max(depth));
    }

    /// Recomputes the depths that exceed `allowed`, as overwritten cells may have left them too high.
    fn tighten(&self, allowed: usize) -> usize {
        if self.depth.get() > allowed && allowed > 0 {
            let mut deepest = 0;
            for (_, cell) in self.assigned() {
                if let Value::Vector(inner) = cell {
                    deepest = deepest.max(inner.tighten(allowed - 1));
                    if deepest >= allowed {
                        return self.depth.get();
                    }
                }
            }
            self.depth.set(deepest + 1);
        }
        self.depth.get()
    }
}

/// From 0. A position below 1 becomes an index that nothing has.
#[inline(always)]
pub(super) fn index_from(position: i64) -> usize {
    usize::try_from((position as u64).wrapping_sub(1)).unwrap_or(usize::MAX)
}

/// The depth of a vector that holds `value` under `levels` indexes, unless that is past the limit.
pub(super) fn depth_around(value: &Value, levels: usize) -> Attempt<usize> {
    let inner = if let Value::Vector(vector) = value {
        vector.tighten(NESTING.saturating_sub(levels))
    } else {
        0
    };
    if inner + levels <= NESTING { Ok(inner + levels) } else { Err(Problem::VectorTooDeep.into()) }
}

impl Value {
    pub(super) fn vector(cells: Vec<Value>) -> Attempt<Value> {
        let mut vector = Vector::new()?;
        vector.charge.add(cells.capacity() * CELL_BYTES)?;
        for cell in &cells {
            vector.deepen(depth_around(cell, 1)?);
        }
        vector.known_assigned = cells.len() as u64;
        vector.near = Array::Mixed(cells);
        Ok(Value::Vector(Rc::new(vector)))
    }
}
