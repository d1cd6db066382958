//! Statements that are fused with their shortcuts, which saves a dynamic call.

use std::hint::cold_path;
use std::rc::Rc;

use super::place::Target;
use super::{AnyPeek, Fronted, Peek, PeekTest, test};
use crate::runtime::ledger::STEPS_PER_OBJECT;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::nodes::control::If;
use crate::runtime::nodes::loops::While;
use crate::runtime::nodes::{AnyExec, Exec, Exit};
use crate::runtime::scalar::Scalar;
use crate::runtime::value::Value;

/// The shortcut of an assignment.
pub struct Store<T, P> {
    pub target: T,
    pub value: P,
}

impl<T: Target, P: Peek> Exec for Fronted<Store<T, P>, AnyExec> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let Store { target, value } = &self.shortcut;
        if !target.holds_real(frame)
            && let Some(n) = value.int(machine, frame)
            && target.store(Scalar::Int(n), machine, frame).is_some()
        {
            return Ok(());
        }
        cold_path();
        self.store_any_type(machine, frame)
    }
}

impl<T: Target, P: Peek> Fronted<Store<T, P>, AnyExec> {
    #[inline(never)]
    fn store_any_type(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let Store { target, value } = &self.shortcut;
        if let Some(scalar) = value.scalar(machine, frame)
            && target.store(scalar, machine, frame).is_some()
        {
            return Ok(());
        }
        cold_path();
        self.node.exec(machine, frame)
    }
}

/// The shortcut of `s ← s + c`.
pub struct Append {
    pub slot: usize,
    pub tail: AnyPeek,
}

impl Exec for Fronted<Append, AnyExec> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        if !machine.keeps_seams
            && machine.has_fuel(STEPS_PER_OBJECT)
            && let Some(Scalar::Char(c)) = self.shortcut.tail.scalar(machine, frame)
            && let Some(Value::Text(text)) = frame.get_mut(self.shortcut.slot)
            && Rc::get_mut(text).and_then(|text| text.push_within_capacity(c.get())).is_some()
        {
            // The node would have made a new text, and paid for it.
            machine.try_step(STEPS_PER_OBJECT);
            return Ok(());
        }
        self.node.exec(machine, frame)
    }
}

impl<S: PeekTest> Exec for Fronted<S, If> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        match self.shortcut.holds_simply(machine, frame) {
            Some(holds) => self.node.branch(holds, machine, frame),
            None => decide(&self.node, machine, frame, &self.shortcut),
        }
    }
}

#[cold]
#[inline(never)]
fn decide(
    node: &If,
    machine: &mut Machine,
    frame: &mut Frame,
    shortcut: &dyn PeekTest,
) -> Result<(), Exit> {
    let holds = test(shortcut, machine, frame, &node.condition)?;
    node.branch(holds, machine, frame)
}

impl<S: PeekTest> Exec for Fronted<S, While> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let Self { shortcut, node } = self;
        node.run(
            machine,
            frame,
            #[inline(always)]
            |machine, frame| match shortcut.holds_simply(machine, frame) {
                Some(holds) => Ok(holds),
                None => {
                    cold_path();
                    test(shortcut, machine, frame, &node.condition)
                }
            },
        )
    }
}
