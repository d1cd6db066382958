//! Nodes that report to the host. They are only in a second tree, built for observed runs,
//! so an ordinary run pays nothing for them.

use super::condition::Relation;
use super::expression::BuiltinCall;
use super::{AnyEval, AnyExec, AnyTest, Eval, Exec, Exit, Test, with_values};
use crate::runtime::fault::Halt;
use crate::runtime::host::Event;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::value::Value;
use crate::source::Span;
use crate::tree::{CallId, ExprId, LineId, RoutineId, Site, StatementId};

/// A variable, a cell or a call.
pub struct ObservedValue {
    pub node: AnyEval,
    pub expr: ExprId,
    pub routine: RoutineId,
}

impl Eval for ObservedValue {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        let value = self.node.eval(machine, frame)?;
        machine.observe(
            Event::Value(self.expr, &value),
            self.routine,
            frame,
            Site::Expr(self.expr),
        )?;
        Ok(value)
    }
}

pub struct ObservedBuiltin {
    pub node: BuiltinCall,
    pub call: CallId,
    pub routine: RoutineId,
}

impl Eval for ObservedBuiltin {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt> {
        with_values(&self.node.arguments, machine, frame, |arguments, machine, frame| {
            let event = Event::Builtin { call: self.call, builtin: self.node.builtin, arguments };
            machine.observe(event, self.routine, frame, self.node.site)?;
            self.node.apply(arguments, machine)
        })
    }
}

pub struct ObservedComparison {
    pub relation: Relation,
    pub left: AnyEval,
    pub right: AnyEval,
    pub expr: ExprId,
    pub routine: RoutineId,
}

impl Test for ObservedComparison {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        let (left, right) = (self.left.eval(machine, frame)?, self.right.eval(machine, frame)?);
        let event = Event::Compared { expr: self.expr, left: &left, right: &right };
        machine.observe(event, self.routine, frame, Site::Expr(self.expr))?;
        self.relation.decide(machine, left, right)
    }
}

/// The whole condition of a line.
pub struct ObservedCondition {
    pub test: AnyTest,
    pub line: LineId,
    pub routine: RoutineId,
}

impl Test for ObservedCondition {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        let (line, site) = (self.line, Site::Statement(self.line.statement));
        machine.observe(Event::Line(line), self.routine, frame, site)?;
        let holds = self.test.test(machine, frame)?;
        machine.observe(Event::Tested { line, holds }, self.routine, frame, site)?;
        Ok(holds)
    }
}

pub struct ObservedStatement {
    pub node: AnyExec,
    pub statement: StatementId,
    /// It has no block, so its end is reported too.
    pub is_simple: bool,
    pub routine: RoutineId,
}

impl Exec for ObservedStatement {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let site = Site::Statement(self.statement);
        machine.observe(
            Event::Line(LineId::first_of(self.statement)),
            self.routine,
            frame,
            site,
        )?;
        let exit = self.node.exec(machine, frame);
        if self.is_simple && !matches!(exit, Err(Exit::Halt)) {
            machine.observe(Event::Done(self.statement), self.routine, frame, site)?;
        }
        exit
    }
}

/// A `senão`, a `repita` or a closer, which only an observed run has a node for.
pub struct ObservedLandmark {
    pub line: Span,
    pub statement: StatementId,
    pub routine: RoutineId,
}

impl Exec for ObservedLandmark {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let site = Site::Statement(self.statement);
        Ok(machine.observe(Event::Passed(self.line), self.routine, frame, site)?)
    }
}
