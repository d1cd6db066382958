//! The interpreter's only way to the world.
//!
//! The terminal, a script, the checker and the editor are each a [`Host`]. One host can wrap
//! another, as the recorder and the trace table do.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::endless::EndlessLoop;
use super::value::Value;
use crate::builtins::Builtin;
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::tree::{
    CallId, ExprId, LineId, Owner, RoutineId, Site, StatementId, Tree, Variable, VariableId,
};

pub(crate) trait Host {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop>;

    /// The next typed line, without its ending, for this variable.
    fn read(&mut self, variable: VariableId) -> Result<String, Stop>;

    /// A value in `low..=high`.
    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop>;

    /// Whether a text that `+` put together is printed as a piece for each operand.
    fn wants_operands(&self) -> bool {
        false
    }

    /// Called only in an observed run.
    fn observe(&mut self, _event: Event, _variables: &Variables) -> Result<(), Stop> {
        Ok(())
    }

    /// Called once, if the run goes on in a loop that will never end.
    fn warn_of(&mut self, _endless: &EndlessLoop) -> Result<(), Stop> {
        Ok(())
    }

    /// Called every so many steps, however the program spends them.
    fn poll(&mut self) -> Result<(), Stop> {
        Ok(())
    }
}

/// Why a host ends the run.
#[derive(Debug)]
pub(crate) enum Stop {
    InputEnded,
    Interrupted,
    Problem(Problem),
    /// For its own reasons, which it remembers.
    Enough,
}

/// What one `imprima` or `imprimaln` printed.
pub(crate) struct Printed<'p> {
    pub text: &'p str,
    /// All of `text` but the line's ending, in order. None is empty.
    pub pieces: &'p [Piece],
    pub statement: StatementId,
}

/// A part of what was printed.
#[derive(Debug, Clone)]
pub(crate) struct Piece {
    pub range: Range<usize>,
    pub writer: Writer,
    pub origin: Origin,
}

/// The part of the program that put a piece in the output.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Writer {
    /// An item of the `imprima`.
    Item(ExprId),
    /// The first operand of this `+` or `concat`.
    Head(Site),
    /// Its second operand.
    Tail(Site),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It stands between quotes in the program, though it may have come through a variable.
    Quoted,
    Computed,
}

/// The result of a `randint`.
pub(crate) struct Draw {
    pub value: i64,
    /// Set to true when the program first does anything with the value but copy it.
    pub seen: Option<Rc<Cell<bool>>>,
}

impl From<i64> for Draw {
    fn from(value: i64) -> Self {
        Self { value, seen: None }
    }
}

/// Something that an observed run reports.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Event<'e> {
    /// This line is about to run, or its condition to be tested.
    Line(LineId),
    /// The run goes by this `senão`, `repita` or closer of a statement.
    Passed(Span),
    /// This statement, which has no block, has run.
    Done(StatementId),
    /// This variable, cell or call has this value.
    Value(ExprId, &'e Value),
    /// This comparison has these sides.
    Compared { expr: ExprId, left: &'e Value, right: &'e Value },
    /// This line's condition was decided.
    Tested { line: LineId, holds: bool },
    /// This `para` has set its counter, and enters its body or not.
    Counted {
        statement: StatementId,
        counter: &'e Value,
        end: &'e Value,
        descends: bool,
        enters: bool,
    },
    /// A built-in function is about to be given these values.
    Builtin { call: CallId, builtin: Builtin, arguments: &'e [Value] },
    /// A subprogram starts. The variables are already its own.
    Enter(CallId),
    /// A subprogram ends, with a function's result. The variables are still its own.
    Leave { call: CallId, result: Option<&'e Value> },
}

/// What the running routine can see.
#[derive(Clone, Copy)]
pub(crate) struct Variables<'v> {
    pub routine: RoutineId,
    pub(super) locals: &'v [Value],
    pub(super) publics: &'v [Value],
}

impl<'v> Variables<'v> {
    /// Nothing if the variable has no value yet, or is another routine's.
    pub fn value_of(self, variable: &Variable) -> Option<&'v Value> {
        let value = match variable.owner {
            Owner::Public => &self.publics[variable.slot],
            Owner::Routine(owner) if owner == self.routine => &self.locals[variable.slot],
            Owner::Routine(_) => return None,
        };
        if value.is_set() { Some(value) } else { None }
    }

    /// The variables that have a value: the routine's own, then the public ones.
    pub fn with_values(self, tree: &Tree) -> impl Iterator<Item = (VariableId, &'v Value)> {
        tree.variables_seen_by(self.routine)
            .filter_map(move |id| Some((id, self.value_of(&tree[id])?)))
    }
}

/// Where draws come from. A seed must give the same game for good, on every platform.
#[derive(Debug, Clone)]
pub(crate) enum Dice {
    Seeded(Box<ChaCha8Rng>),
    Scripted { values: Vec<i64>, used: usize },
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self::Seeded(Box::new(ChaCha8Rng::seed_from_u64(seed)))
    }

    pub fn scripted(values: Vec<i64>) -> Self {
        Self::Scripted { values, used: 0 }
    }

    pub fn roll(&mut self, low: i64, high: i64) -> Result<i64, Stop> {
        match self {
            Self::Seeded(generator) => Ok(generator.random_range(low..=high)),
            Self::Scripted { values, used } => {
                let &value =
                    values.get(*used).ok_or(Stop::Problem(Problem::DrawsEnded { given: *used }))?;
                *used += 1;
                if (low..=high).contains(&value) {
                    Ok(value)
                } else {
                    Err(Stop::Problem(Problem::DrawOutOfRange { value, low, high }))
                }
            }
        }
    }
}
