//! Blocks, decisions and loops.

use std::cmp::Ordering;

use super::{AnyEval, AnyExec, AnyTest, Eval, Exec, Exit, Test};
use crate::analysis::Slot;
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Operation, Requirement, StandIn, Wanted};
use crate::runtime::fault::{Attempt, Refusal};
use crate::runtime::host::Event;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::value::Value;
use crate::runtime::{arithmetic, compare};
use crate::source::Span;
use crate::syntax::ast::Arithmetic;

pub struct StatementNode {
    pub node: AnyExec,
    /// The steps that it costs, apart from its blocks and calls.
    pub weight: u32,
    pub span: Span,
}

#[derive(Default)]
pub struct BlockNode(pub Box<[StatementNode]>);

impl BlockNode {
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        for statement in &self.0 {
            machine.step(statement.weight, &statement.span)?;
            statement.node.exec(machine, frame)?;
        }
        Ok(())
    }
}

/// `interrompa` and `retorne`, the latter after storing its value.
pub struct Leave(pub Option<AnyExec>, pub Exit);

impl Exec for Leave {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.0.iter().try_for_each(|store| store.exec(machine, frame))?;
        Err(self.1)
    }
}

pub struct If<T> {
    pub condition: T,
    pub then: BlockNode,
    /// Each `senão se`. They are a list, so that a long chain needs no deep stack.
    pub others: Box<[(AnyTest, BlockNode)]>,
    pub otherwise: BlockNode,
}

impl<T: Test> Exec for If<T> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        if self.condition.test(machine, frame)? {
            return self.then.run(machine, frame);
        }
        for (condition, block) in &self.others {
            if condition.test(machine, frame)? {
                return block.run(machine, frame);
            }
        }
        self.otherwise.run(machine, frame)
    }
}

/// What every loop has. Each round costs `weight` steps besides its body's.
pub struct Loop {
    pub body: BlockNode,
    pub weight: u32,
    pub header: Span,
}

impl Loop {
    /// Calls `round` until it says to stop, or the body leaves.
    #[inline(always)]
    fn repeat(
        &self,
        machine: &mut Machine,
        mut round: impl FnMut(&mut Machine) -> Result<bool, Exit>,
    ) -> Result<(), Exit> {
        let mut rounds = 0;
        loop {
            match round(machine) {
                Ok(true) => rounds += 1,
                Ok(false) => return Ok(()),
                Err(exit) => return machine.leaving_loop(exit, self.header, rounds),
            }
        }
    }

    #[inline(always)]
    fn round(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.body.run(machine, frame)?;
        Ok(machine.step(self.weight, &self.header)?)
    }
}

pub struct While<T>(pub T, pub Loop);

impl<T: Test> Exec for While<T> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.1.repeat(
            machine,
            #[inline(always)]
            |machine| {
                Ok(self.0.test(machine, frame)? && self.1.round(machine, frame).map(|()| true)?)
            },
        )
    }
}

pub struct RepeatUntil(pub AnyTest, pub Loop);

impl Exec for RepeatUntil {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.1.repeat(machine, |machine| {
            self.1.round(machine, frame)?;
            Ok(!self.0.test(machine, frame)?)
        })
    }
}

pub struct For {
    pub counter: Slot,
    pub start: AnyEval,
    pub end: AnyEval,
    pub step: AnyEval,
    pub rounds: Loop,
    /// The routine that holds this loop, in an observed run.
    pub observed_in: Option<usize>,
}

impl Exec for For {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let (start, end) = (self.start.eval(machine, frame)?, self.end.eval(machine, frame)?);
        let step = self.step.eval(machine, frame)?;
        match (start.plain(), end.plain(), step.plain(), self.observed_in) {
            (&Value::Int(start), &Value::Int(end), &Value::Int(step), None)
                if step != 0 && end.checked_add(step).is_some() =>
            {
                let mut current = start;
                self.rounds.repeat(
                    machine,
                    #[inline(always)]
                    |machine| {
                        machine.variable(frame, self.counter).set(Value::Int(current));
                        if if step > 0 { current > end } else { current < end } {
                            return Ok(false);
                        }
                        current += step;
                        self.rounds.round(machine, frame).map(|()| true)
                    },
                )
            }
            (start, end, step, _) => self.count_anything(start, end, step, machine, frame),
        }
    }
}

impl For {
    #[inline(never)]
    fn count_anything(
        &self,
        start: &Value,
        end: &Value,
        step: &Value,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Exit> {
        let header = self.rounds.header;
        let mut current = machine.settle(first_count(start, end, step), header)?;
        let descends = arithmetic::is_negative(step);
        let past_end = if descends { Ordering::Less } else { Ordering::Greater };
        self.rounds.repeat(machine, |machine| {
            machine.variable(frame, self.counter).set(current.clone());
            let enters = compare::order(&current, end) != Some(past_end);
            if let Some(routine) = self.observed_in {
                machine.observe(
                    Event::Counted { line: header, counter: &current, end, descends, enters },
                    routine,
                    frame,
                    header,
                )?;
            }
            if !enters {
                return Ok(false);
            }
            let next = machine.settle(next_count(&current, step), header)?;
            self.rounds.round(machine, frame)?;
            current = next;
            if let Some(routine) = self.observed_in {
                machine.observe(Event::Line(header), routine, frame, header)?;
            }
            Ok(true)
        })
    }
}

fn first_count(start: &Value, end: &Value, step: &Value) -> Attempt<Value> {
    let letters = start.to_char().zip(end.to_char());
    let unfit =
        [start, end].into_iter().filter(|_| letters.is_none()).find(|bound| !bound.is_number());
    if let Some(bound) = unfit {
        return Err(Refusal::needs_number(Operation::Counting, Wanted::NumbersOrCharacters, bound));
    }
    if !step.is_number() || (letters.is_some() && step.to_whole().is_none()) {
        return Err(Refusal::needs_number(
            Operation::Stepping,
            if letters.is_some() { Wanted::Integer } else { Wanted::Number },
            step,
        ));
    }
    if step.to_real() == Some(0.0) {
        return Err(Problem::StuckCounter { counter: start.preview(), step: step.preview() }.into());
    }
    Ok(letters.map_or_else(|| start.clone(), |(first, _)| Value::char(first)))
}

fn next_count(current: &Value, step: &Value) -> Attempt<Value> {
    if let Some((c, step_size)) = current.to_char().zip(step.to_whole()) {
        let next = u32::try_from(i64::from(u32::from(c)).saturating_add(step_size))
            .ok()
            .and_then(char::from_u32);
        let refusal = || Problem::BadArgument {
            call: StandIn::CharacterAfter { character: current.preview() }.to_string(),
            requirement: Requirement::CharacterCode,
        };
        return next.map(Value::char).ok_or_else(|| refusal().into());
    }
    let next = arithmetic::apply(Arithmetic::Add, current, step)?;
    if compare::order(&next, current) == Some(Ordering::Equal) {
        return Err(
            Problem::StuckCounter { counter: current.preview(), step: step.preview() }.into()
        );
    }
    Ok(next)
}
