//! Comparisons and logical operators.

use super::{AnyEval, AnyTest, Test};
use crate::diagnostic::Problem;
use crate::runtime::compare::{self, Accepted};
use crate::runtime::fault::Halt;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::value::{Logical, Value};
use crate::tree::{Comparison, Site};

pub struct Compare {
    pub relation: Relation,
    pub left: AnyEval,
    pub right: AnyEval,
}

/// Which comparison a node makes.
pub struct Relation {
    comparison: Comparison,
    accepted: Accepted,
    site: Site,
}

impl Relation {
    pub fn new(comparison: Comparison, site: Site) -> Self {
        Self { comparison, accepted: Accepted::by(comparison), site }
    }

    /// The general case, for values of any type.
    #[inline(never)]
    pub fn decide(&self, machine: &mut Machine, left: Value, right: Value) -> Result<bool, Halt> {
        machine.settle(compare::apply(self.comparison, &left, &right), self.site)
    }
}

impl Test for Compare {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        let left = self.left.eval(machine, frame)?;
        let right = self.right.eval(machine, frame)?;
        if let (&Value::Int(a), &Value::Int(b)) = (&left, &right) {
            // This only skips two calls to the destructor.
            std::mem::forget((left, right));
            return Ok(self.relation.accepted.holds(a, b));
        }
        self.relation.decide(machine, left, right)
    }
}

/// `e` stops at the first false side, and `ou` at the first true one.
pub struct ShortCircuit<const STOPS_AT: bool> {
    pub left: AnyTest,
    pub right: AnyTest,
}

pub type And = ShortCircuit<false>;
pub type Or = ShortCircuit<true>;

impl<const STOPS_AT: bool> Test for ShortCircuit<STOPS_AT> {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        if self.left.test(machine, frame)? == STOPS_AT {
            Ok(STOPS_AT)
        } else {
            self.right.test(machine, frame)
        }
    }
}

pub struct Not(pub AnyTest);

impl Test for Not {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        Ok(!self.0.test(machine, frame)?)
    }
}

/// A value used as a condition.
pub struct IsTrue {
    pub value: AnyEval,
    pub site: Site,
}

impl Test for IsTrue {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt> {
        match self.value.eval(machine, frame)? {
            Value::Logical(truth) => Ok(truth == Logical::True),
            other => Err(not_logical(machine, other, self.site)),
        }
    }
}

#[cold]
fn not_logical(machine: &mut Machine, value: Value, site: Site) -> Halt {
    machine.fail(Problem::NotLogical { found: value.describe() }, site)
}
