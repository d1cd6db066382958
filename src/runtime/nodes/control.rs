//! Blocks, decisions and loops.

use std::cmp::Ordering;

use super::{AnyEval, AnyExec, AnyTest, Exec, Exit};
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Operation, Requirement, StandIn, Wanted};
use crate::runtime::fault::{Attempt, Halt, Refusal};
use crate::runtime::host::Event;
use crate::runtime::machine::{Frame, Machine, Slot};
use crate::runtime::value::Value;
use crate::runtime::{arithmetic, compare};
use crate::tree::{Arithmetic, LineId, RoutineId, Site, StatementId};

pub struct StatementNode {
    pub node: AnyExec,
    /// The steps that it costs, apart from its blocks and calls.
    pub weight: u32,
    pub site: Site,
}

pub struct BlockNode(pub Box<[StatementNode]>);

#[inline(always)]
fn run_all(
    statements: &[StatementNode],
    machine: &mut Machine,
    frame: &mut Frame,
) -> Result<(), Exit> {
    let mut statements = statements.iter();
    loop {
        // This is unrolled: a processor predicts a call best where it has a place of its own.
        for _ in 0..4 {
            let Some(statement) = statements.next() else { return Ok(()) };
            machine.step(statement.weight, &statement.site)?;
            statement.node.exec(machine, frame)?;
        }
    }
}

/// A block that is the last thing its node runs. Most have one statement, which is then reached by
/// a plain jump, and the node needs no stack frame of its own.
#[repr(u8)]
pub enum Body {
    Empty,
    One(StatementNode),
    Many(BlockNode),
}

impl From<BlockNode> for Body {
    fn from(BlockNode(statements): BlockNode) -> Self {
        match <[StatementNode; 1]>::try_from(statements.into_vec()) {
            Ok([only]) => Self::One(only),
            Err(none) if none.is_empty() => Self::Empty,
            Err(several) => Self::Many(BlockNode(several.into())),
        }
    }
}

impl Body {
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        match self {
            Self::Empty => Ok(()),
            Self::One(only) if machine.try_step(only.weight) => only.node.exec(machine, frame),
            Self::One(only) => run_apart(std::slice::from_ref(only), machine, frame),
            Self::Many(block) => run_apart(&block.0, machine, frame),
        }
    }
}

#[inline(never)]
fn run_apart(
    statements: &[StatementNode],
    machine: &mut Machine,
    frame: &mut Frame,
) -> Result<(), Exit> {
    run_all(statements, machine, frame)
}

/// `interrompa` and `retorne`, the latter after storing its value.
pub struct Leave {
    pub store: Option<AnyExec>,
    pub exit: Exit,
}

impl Exec for Leave {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        if let Some(store) = &self.store {
            store.exec(machine, frame)?;
        }
        Err(self.exit)
    }
}

pub struct If {
    pub condition: AnyTest,
    pub then: Body,
    /// A `senão se` is a decision inside this.
    pub otherwise: Body,
}

impl Exec for If {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let holds = self.condition.test(machine, frame)?;
        self.branch(holds, machine, frame)
    }
}

impl If {
    #[inline(always)]
    pub fn branch(
        &self,
        holds: bool,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Exit> {
        if holds { self.then.run(machine, frame) } else { self.otherwise.run(machine, frame) }
    }
}

/// The later branches of a long decision. They are a list, so that they need no deep stack.
pub struct Chain {
    pub branches: Box<[(AnyTest, Body)]>,
    pub otherwise: Body,
}

impl Exec for Chain {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        for (condition, block) in &self.branches {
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
    pub header: Site,
}

impl Loop {
    /// Calls `round` until it says to stop, or the body leaves.
    #[inline(always)]
    fn repeat(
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
    fn round(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        run_all(&self.body.0, machine, frame)?;
        Ok(machine.step(self.weight, &self.header)?)
    }
}

pub struct While {
    pub condition: AnyTest,
    pub rounds: Loop,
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
        self.rounds.repeat(
            machine,
            #[inline(always)]
            |machine| {
                let holds = test(machine, frame)?;
                if holds {
                    self.rounds.round(machine, frame)?;
                }
                Ok(holds)
            },
        )
    }
}

pub struct RepeatUntil {
    pub until: AnyTest,
    pub rounds: Loop,
}

impl Exec for RepeatUntil {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.rounds.repeat(machine, |machine| {
            self.rounds.round(machine, frame)?;
            Ok(!self.until.test(machine, frame)?)
        })
    }
}

/// `para`. Its bounds and step are evaluated once.
pub struct For {
    pub statement: StatementId,
    pub counter: Slot,
    pub start: AnyEval,
    pub end: AnyEval,
    pub step: AnyEval,
    pub rounds: Loop,
    /// The routine that holds this loop, in an observed run.
    pub observed_in: Option<RoutineId>,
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
                        let is_past_end = if step > 0 { current > end } else { current < end };
                        if is_past_end {
                            return Ok(false);
                        }
                        current += step;
                        self.rounds.round(machine, frame)?;
                        Ok(true)
                    },
                )
            }
            (start, end, step, _) => self.count_anything(start, end, step, machine, frame),
        }
    }
}

impl For {
    /// The general case: reals, big integers, characters, or an observed run.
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
                let statement = self.statement;
                let event = Event::Counted { statement, counter: &current, end, descends, enters };
                machine.observe(event, routine, frame, header)?;
            }
            if !enters {
                return Ok(false);
            }
            let next = machine.settle(next_count(&current, step), header)?;
            self.rounds.round(machine, frame)?;
            current = next;
            if let Some(routine) = self.observed_in {
                machine.observe(
                    Event::Line(LineId::first_of(self.statement)),
                    routine,
                    frame,
                    header,
                )?;
            }
            Ok(true)
        })
    }
}

/// The counter's first value, if the loop can count with these.
fn first_count(start: &Value, end: &Value, step: &Value) -> Attempt<Value> {
    let first = if let (Some(first), Some(_)) = (start.to_char(), end.to_char()) {
        if step.to_whole().is_none() {
            return Err(Refusal::needs_number(Operation::Stepping, Wanted::Integer, step));
        }
        Value::char(first)
    } else {
        if let Some(bound) = [start, end].into_iter().find(|bound| !bound.is_number()) {
            return Err(Refusal::needs_number(
                Operation::Counting,
                Wanted::NumbersOrCharacters,
                bound,
            ));
        }
        if !step.is_number() {
            return Err(Refusal::needs_number(Operation::Stepping, Wanted::Number, step));
        }
        start.clone()
    };
    if step.to_real() == Some(0.0) {
        return Err(Problem::StuckCounter { counter: start.preview(), step: step.preview() }.into());
    }
    Ok(first)
}

fn next_count(current: &Value, step: &Value) -> Attempt<Value> {
    if let (Some(c), Some(step_size)) = (current.to_char(), step.to_whole()) {
        let code = i64::from(u32::from(c)).saturating_add(step_size);
        let Some(next) = u32::try_from(code).ok().and_then(char::from_u32) else {
            let call = StandIn::CharacterAfter { character: current.preview() }.to_string();
            return Err(
                Problem::BadArgument { call, requirement: Requirement::CharacterCode }.into()
            );
        };
        return Ok(Value::char(next));
    }
    let next = arithmetic::apply(Arithmetic::Add, current, step)?;
    if compare::order(&next, current) == Some(Ordering::Equal) {
        return Err(
            Problem::StuckCounter { counter: current.preview(), step: step.preview() }.into()
        );
    }
    Ok(next)
}
