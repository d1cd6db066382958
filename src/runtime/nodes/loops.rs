//! What all loops share, and those that end on a condition.

use std::sync::OnceLock;

use super::control::{BlockNode, run_all};
use super::{AnyTest, Exec, Exit};
use crate::analysis::Steering;
use crate::runtime::endless::{FIRST_LOOK, Look, Watch};
use crate::runtime::fault::Halt;
use crate::runtime::machine::{Frame, Machine};
use crate::tree::{Site, StatementId};

/// What every loop has. Each round costs `weight` steps besides its body's.
pub struct Loop {
    pub body: BlockNode,
    pub weight: u32,
    pub header: Site,
}

impl Loop {
    /// Calls `round` until it says to stop, or the body leaves.
    #[inline(always)]
    pub fn repeat(
        &self,
        machine: &mut Machine,
        mut round: impl FnMut(&mut Machine) -> Result<bool, Exit>,
    ) -> Result<(), Exit> {
        let (mut rounds, steps_before) = (0, machine.steps());
        loop {
            match round(machine) {
                Ok(true) => rounds += 1,
                Ok(false) => return Ok(()),
                Err(exit) => return machine.leaving_loop(exit, self.header, rounds, steps_before),
            }
        }
    }

    #[inline(always)]
    pub fn round(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        run_all(&self.body.0, machine, frame)?;
        Ok(machine.step(self.weight, &self.header)?)
    }
}

/// A loop that may never end, and so is watched.
pub struct OpenLoop {
    pub rounds: Loop,
    pub statement: StatementId,
    /// Worked out when the loop first runs long.
    pub steering: OnceLock<Steering>,
}

impl OpenLoop {
    /// Like [`Loop::repeat`].
    #[inline(always)]
    fn repeat(
        &self,
        machine: &mut Machine,
        frame: &mut Frame,
        round: impl Fn(&mut Machine, &mut Frame) -> Result<bool, Exit>,
    ) -> Result<(), Exit> {
        let (mut rounds, mut next_look, mut watch) = (0, FIRST_LOOK, Watch::new(machine));
        let exit = loop {
            match round(machine, frame) {
                Ok(true) => rounds += 1,
                Ok(false) => return Ok(()),
                Err(exit) => break exit,
            }
            if rounds == next_look {
                let look =
                    Look { statement: self.statement, rounds, frame, steering: &self.steering };
                match watch.look(&look, machine) {
                    Ok(round) => next_look = round,
                    Err(Halt) => break Exit::Halt,
                }
            }
        };
        machine.leaving_loop(exit, self.rounds.header, rounds, watch.steps_before)
    }
}

pub struct While {
    pub condition: AnyTest,
    pub looping: OpenLoop,
}

impl Exec for While {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.run(machine, frame, |machine, frame| self.condition.test(machine, frame))
    }
}

impl While {
    /// `test` stands for the condition.
    #[inline(always)]
    pub fn run(
        &self,
        machine: &mut Machine,
        frame: &mut Frame,
        test: impl Fn(&mut Machine, &mut Frame) -> Result<bool, Halt>,
    ) -> Result<(), Exit> {
        self.looping.repeat(
            machine,
            frame,
            #[inline(always)]
            |machine, frame| {
                let holds = test(machine, frame)?;
                if holds {
                    self.looping.rounds.round(machine, frame)?;
                }
                Ok(holds)
            },
        )
    }
}

pub struct RepeatUntil {
    pub until: AnyTest,
    pub looping: OpenLoop,
}

impl Exec for RepeatUntil {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.looping.repeat(machine, frame, |machine, frame| {
            self.looping.rounds.round(machine, frame)?;
            Ok(!self.until.test(machine, frame)?)
        })
    }
}
