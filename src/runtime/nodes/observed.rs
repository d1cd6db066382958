//! Nodes that report to the host. They are only in a second tree, built for observed runs,
//! so an ordinary run pays nothing for them.

use super::condition::Relation;
use super::{AnyEval, AnyExec, AnyTest, Eval, Exec, Exit, Test};
use crate::runtime::fault::Halt;
use crate::runtime::host::Event;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::value::Value;
use crate::source::Span;

pub struct Observed<N> {
    pub node: N,
    pub routine: usize,
    pub span: Span,
}

impl<N> Observed<N> {
    fn report(&self, event: Event, machine: &mut Machine, frame: &Frame) -> Result<(), Halt> {
        machine.observe(event, self.routine, frame, self.span)
    }
}

impl Eval for Observed<AnyEval> {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let value = self.node.eval(machine, frame)?;
        self.report(Event::Value(self.span, &value), machine, frame)?;
        Ok(value)
    }
}

pub struct Sides(pub AnyEval, pub AnyEval, pub Relation);

impl Test for Observed<Sides> {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        let Sides(left, right, relation) = &self.node;
        let (left, right) = (left.eval(machine, frame)?, right.eval(machine, frame)?);
        self.report(Event::Compared(self.span, &left, &right), machine, frame)?;
        relation.decide(machine, left, right)
    }
}

/// The whole condition of a line, and that condition's span.
pub struct Condition(pub AnyTest, pub Span);

impl Test for Observed<Condition> {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        self.report(Event::Line(self.span), machine, frame)?;
        let holds = self.node.0.test(machine, frame)?;
        self.report(Event::Tested(self.span, self.node.1, holds), machine, frame)?;
        Ok(holds)
    }
}

/// A statement, and whether it is a simple one, whose end is also reported.
pub struct Line(pub AnyExec, pub bool);

impl Exec for Observed<Line> {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.report(Event::Line(self.span), machine, frame)?;
        let exit = self.node.0.exec(machine, frame);
        if self.node.1 && !matches!(exit, Err(Exit::Halt)) {
            self.report(Event::Done(self.span), machine, frame)?;
        }
        exit
    }
}
