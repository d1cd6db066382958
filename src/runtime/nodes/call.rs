//! Calling the program's own subprograms.

use super::control::Body;
use super::place::{PlaceNode, near_cell};
use super::{AnyEval, Eval, Exec, Exit};
use crate::diagnostic::Problem;
use crate::limits::call_depth;
use crate::runtime::cells;
use crate::runtime::fault::{ActiveCall, Halt};
use crate::runtime::host::Event;
use crate::runtime::ledger::Charge;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::value::Value;
use crate::tree::{CallId, RoutineId, Site};

/// A subprogram, or the main block.
pub struct RoutineNode {
    pub name: String,

    pub body: Body,
    /// How many variables it has.
    pub slots: usize,
    /// The slot of a function's `resultado`.
    pub result: Option<usize>,
}

/// One `saída` of a call: copied in before it, and back after it.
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
    pub id: CallId,
    pub routine: RoutineId,
    pub inputs: Box<[AnyEval]>,
    pub outputs: Box<[OutputNode]>,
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
        let _held = machine.settle(self.bytes.map(Charge::new).transpose(), self.call.site())?;
        self.call.perform::<OBSERVED>(machine, frame, &mut vec![Value::Unset; self.slots])
    }
}

impl CallNode {
    fn site(&self) -> Site {
        Site::Call(self.id)
    }

    /// Runs the subprogram with `callee` as its variables.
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
        let routine = machine.code.routine(self.routine);
        if OBSERVED {
            machine.observe(Event::Enter(self.id), self.routine, callee, self.site())?;
        }

        machine.call_depth += 1;
        #[cfg(target_family = "wasm")]
        crate::runtime::stack::note_call(self.id, machine.call_depth);
        let exit = if machine.call_depth > call_depth() || machine.needs_stack() {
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
            let result = routine.result.map(|slot| &callee[slot]);
            machine.observe(
                Event::Leave { call: self.id, result },
                self.routine,
                callee,
                self.site(),
            )?;
        }
        // A procedure is only ever called as a statement, which ignores this.
        let result = match routine.result {
            Some(slot) => callee[slot].copy(),
            None => Value::Int(0),
        };
        if !self.outputs.is_empty() {
            self.copy_back(machine, frame, callee)?;
        }
        Ok(result)
    }

    /// A call that needs more native stack, or is one too many.
    #[cold]
    #[inline(never)]
    fn run_deep(
        &self,
        routine: &RoutineNode,
        machine: &mut Machine,
        callee: &mut Frame,
    ) -> Result<(), Exit> {
        if machine.call_depth > call_depth() || machine.is_out_of_stack() {
            let problem = Problem::EndlessRecursion { name: routine.name.clone() };
            return Err(machine.fail(problem, self.site()).into());
        }
        machine.on_larger_stack(|machine| routine.body.run(machine, callee))
    }

    /// Adds this call to the fault. With no fault yet, the function has ended without a result.
    #[cold]
    #[inline(never)]
    fn unwind(&self, routine: &RoutineNode, machine: &mut Machine, callee: &mut Frame) -> Halt {
        if machine.fault.is_none() {
            let problem = Problem::EndedWithoutResult { name: routine.name.clone() };
            machine.fail(problem, Site::Header(self.routine));
        }
        // A call that was one too many never started: the fault is its caller's.
        if machine.call_depth < call_depth() {
            machine.unwinding(self.routine, callee);
            if let Some(fault) = &mut machine.fault {
                fault.calls.push(ActiveCall { routine: self.routine, call: self.id });
            }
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
                [index] if let Some(cell) = near_cell(variable, index).filter(Value::is_inline) => {
                    cell
                }
                _ => {
                    let found = cells::look_up(variable, indexes);
                    let is_known_hole = variable.is_set() && matches!(found, Ok(Value::Unset));
                    let cell = machine.settle(found, address.site())?;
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
pub struct Discard(pub AnyEval);

impl Exec for Discard {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.0.eval(machine, frame)?.discard();
        Ok(())
    }
}
