//! Calling the program's own subprograms.

use super::control::BlockNode;
use super::place::{PlaceNode, near_cell};
use super::{AnyEval, Eval, Exec, Exit};
use crate::diagnostic::Problem;
use crate::limits::CALL_DEPTH;
use crate::runtime::cells;
use crate::runtime::fault::Halt;
use crate::runtime::host::Event;
use crate::runtime::ledger::Charge;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::value::Value;
use crate::source::Span;

/// A subprogram, or the main block.
pub struct RoutineNode {
    pub name: String,
    pub header: Span,
    pub body: BlockNode,
    pub slots: usize,
    /// The slot of a function's `resultado`.
    pub result: Option<usize>,
}

pub struct OutputNode {
    /// The caller's variable or cell.
    pub place: PlaceNode,
    /// The parameter's slot.
    pub slot: usize,
    /// The parameter is used as a vector, so a cell never assigned doesn't reach it as 0.
    pub is_vector: bool,
    /// Where its indexes wait, past the callee's own slots, from the call until the return.
    pub indexes_at: usize,
    /// Nothing can look at the caller's variable meanwhile, so a vector moves instead of being shared.
    pub moves: bool,
}

pub struct CallNode {
    pub routine: usize,
    pub inputs: Box<[AnyEval]>,
    pub outputs: Box<[OutputNode]>,
    pub span: Span,
}

/// A call whose variables fit in `SLOTS` and live on the native stack. At most `CALL_DEPTH`
/// of these exist at once, which is too little memory to be worth counting.
pub struct SmallCall<const SLOTS: usize>(pub CallNode);

impl<const SLOTS: usize> Eval for SmallCall<SLOTS> {
    #[inline(always)]
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let mut callee = [const { Value::Unset }; SLOTS];
        let result = self.0.perform::<false>(machine, frame, &mut callee);
        if callee.iter().all(Value::is_inline) {
            std::mem::forget(callee);
        }
        result
    }
}

/// Any other call. It pays for its variables and for the native stack that it holds.
pub struct LargeCall<const OBSERVED: bool> {
    pub call: CallNode,
    pub slots: usize,
    /// Nothing for a call that would be small if it weren't observed.
    pub bytes: Option<usize>,
}

impl<const OBSERVED: bool> Eval for LargeCall<OBSERVED> {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let _held = machine.settle(self.bytes.map(Charge::new).transpose(), self.call.span)?;
        self.call.perform::<OBSERVED>(machine, frame, &mut vec![Value::Unset; self.slots])
    }
}

impl CallNode {
    #[inline(always)]
    fn perform<const OBSERVED: bool>(
        &self,
        machine: &mut Machine,
        frame: &mut Frame,
        callee: &mut Frame,
    ) -> Result<Value, Halt> {
        for (input, slot) in self.inputs.iter().zip(&mut *callee) {
            slot.set(input.eval(machine, frame)?);
        }
        if !self.outputs.is_empty() {
            self.copy_in(machine, frame, callee)?;
        }
        let routine = &machine.code.routines[self.routine];
        if OBSERVED {
            machine.observe(Event::Enter(self.span), self.routine, callee, self.span)?;
        }

        machine.call_depth += 1;
        let exit = if machine.call_depth > CALL_DEPTH || machine.needs_stack() {
            self.run_deep(routine, machine, callee)
        } else {
            routine.body.run(machine, callee)
        };
        machine.call_depth -= 1;
        if matches!(exit, Err(Exit::Halt))
            || routine.result.is_some_and(|slot| !callee[slot].is_set())
        {
            return Err(self.unwind(routine, machine, callee));
        }

        if OBSERVED {
            machine.observe(
                Event::Leave(self.span, routine.result.map(|slot| &callee[slot])),
                self.routine,
                callee,
                self.span,
            )?;
        }
        // A procedure is only ever called as a statement, which ignores this.
        let result = routine.result.map_or(Value::Int(0), |slot| callee[slot].copy());
        if !self.outputs.is_empty() {
            self.copy_back(machine, frame, callee)?;
        }
        Ok(result)
    }

    #[cold]
    #[inline(never)]
    fn run_deep(
        &self,
        routine: &RoutineNode,
        machine: &mut Machine,
        callee: &mut Frame,
    ) -> Result<(), Exit> {
        if machine.call_depth > CALL_DEPTH || machine.is_out_of_stack() {
            return Err(machine
                .fail(Problem::EndlessRecursion { name: routine.name.clone() }, self.span)
                .into());
        }
        machine.on_larger_stack(|machine| routine.body.run(machine, callee))
    }

    #[cold]
    #[inline(never)]
    fn unwind(&self, routine: &RoutineNode, machine: &mut Machine, callee: &mut Frame) -> Halt {
        if machine.fault.is_none() {
            machine
                .fail(Problem::EndedWithoutResult { name: routine.name.clone() }, routine.header);
        }
        // A call that was one too many never started: the fault is its caller's.
        if machine.call_depth < CALL_DEPTH {
            machine.unwinding(self.routine, callee);
            machine.fault.iter_mut().for_each(|fault| fault.calls.push((self.routine, self.span)));
        }
        Halt
    }

    fn copy_in(
        &self,
        machine: &mut Machine,
        frame: &mut Frame,
        callee: &mut Frame,
    ) -> Result<(), Halt> {
        for output in &self.outputs {
            for (index, slot) in output.place.indexes.iter().zip(&mut callee[output.indexes_at..]) {
                slot.set(index.eval(machine, frame)?);
            }
        }
        for output in &self.outputs {
            let (address, indexes) = (&output.place.address, output.indexes(callee));
            let variable = machine.variable(frame, address.slot);
            let value = match indexes {
                [] if output.moves => std::mem::take(variable),
                [] => variable.copy(),
                [index]
                    if let Some(cell) =
                        near_cell(variable, index).filter(|cell| cell.is_inline()) =>
                {
                    cell.copy()
                }
                _ => {
                    let found = cells::look_up(variable, indexes);
                    let is_known_hole = variable.is_set() && matches!(found, Ok(Value::Unset));
                    let cell = machine.settle(found, address.span)?;
                    if output.moves && matches!(cell, Value::Vector(_)) {
                        address.write(indexes, Value::Int(0), machine, frame)?;
                    }
                    if is_known_hole && !output.is_vector { Value::Int(0) } else { cell }
                }
            };
            callee[output.slot].set(value);
        }
        Ok(())
    }

    #[inline(never)]
    fn copy_back(
        &self,
        machine: &mut Machine,
        frame: &mut Frame,
        callee: &mut Frame,
    ) -> Result<(), Halt> {
        for output in self.outputs.iter().filter(|output| callee[output.slot].is_set()) {
            output.place.address.write(
                output.indexes(callee),
                callee[output.slot].copy(),
                machine,
                frame,
            )?;
        }
        Ok(())
    }
}

impl OutputNode {
    #[inline(always)]
    fn indexes<'f>(&self, callee: &'f Frame) -> &'f [Value] {
        &callee[self.indexes_at..][..self.place.indexes.len()]
    }
}

/// A call as a statement.
pub struct Discard<E>(pub E);

impl<E: Eval> Exec for Discard<E> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.0.eval(machine, frame)?.discard();
        Ok(())
    }
}
