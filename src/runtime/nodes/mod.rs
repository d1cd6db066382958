//! The nodes that the interpreter walks, which `builder` makes from the resolved tree.
//!
//! These say what each part of the language does, for values of any type. Where speed matters,
//! one of the `shortcuts` stands in front of a node, and comes to it for all but the common case.

pub(super) mod call;
pub(super) mod condition;
pub(super) mod control;
pub(super) mod counting;
pub(super) mod expression;
pub(super) mod io;
pub(super) mod loops;
pub(super) mod observed;
pub(super) mod place;

use super::fault::Halt;
use super::machine::{Frame, Machine};
use super::value::Value;

/// An expression. It never gives `Value::Unset`.
pub(super) trait Eval: Send + Sync + 'static {
    fn eval(&self, machine: &mut Machine, frame: &mut Frame) -> Result<Value, Halt>;
}

/// A condition.
pub(super) trait Test: Send + Sync + 'static {
    fn test(&self, machine: &mut Machine, frame: &mut Frame) -> Result<bool, Halt>;
}

/// A statement.
pub(super) trait Exec: Send + Sync + 'static {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit>;
}

pub(super) type AnyEval = Box<dyn Eval>;
pub(super) type AnyTest = Box<dyn Test>;
pub(super) type AnyExec = Box<dyn Exec>;

/// Why a block ends before its last statement.
#[derive(Debug, Clone, Copy)]
pub(super) enum Exit {
    Break,
    Return,
    Halt,
}

impl From<Halt> for Exit {
    #[inline(always)]
    fn from(_: Halt) -> Self {
        Self::Halt
    }
}

/// Evaluates `nodes` in order and lends their values, without allocating for up to two.
#[inline(always)]
fn with_values<T>(
    nodes: &[AnyEval],
    machine: &mut Machine,
    frame: &mut Frame,
    use_values: impl FnOnce(&[Value], &mut Machine, &mut Frame) -> Result<T, Halt>,
) -> Result<T, Halt> {
    match nodes {
        [only] => use_values(&[only.eval(machine, frame)?], machine, frame),
        [first, second] => {
            use_values(&[first.eval(machine, frame)?, second.eval(machine, frame)?], machine, frame)
        }
        _ => use_values(&all_values(nodes, machine, frame)?, machine, frame),
    }
}

fn all_values(
    nodes: &[AnyEval],
    machine: &mut Machine,
    frame: &mut Frame,
) -> Result<Vec<Value>, Halt> {
    let mut values = Vec::with_capacity(nodes.len());
    for node in nodes {
        values.push(node.eval(machine, frame)?);
    }
    Ok(values)
}
