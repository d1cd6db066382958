//! `para`.

use std::cmp::Ordering;

use super::loops::Loop;
use super::{AnyEval, Exec, Exit};
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Operation, Requirement, StandIn, Wanted};
use crate::runtime::fault::{Attempt, Refusal};
use crate::runtime::host::Event;
use crate::runtime::machine::{Frame, Machine, Slot};
use crate::runtime::value::Value;
use crate::runtime::{arithmetic, compare};
use crate::tree::{Arithmetic, LineId, RoutineId, StatementId};

/// Its bounds and step are evaluated once, so it always ends.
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
