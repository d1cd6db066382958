//! The interpreter's only way to the world.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::value::Value;
use crate::diagnostic::Problem;
use crate::source::Span;

pub(crate) trait Host {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop>;

    /// The next typed line, without its ending, for the variable with this key.
    fn read(&mut self, variable: &str) -> Result<String, Stop>;

    /// A value in `low..=high`.
    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop>;

    /// Called only in an observed run.
    fn observe(&mut self, _event: Event, _variables: &Variables) -> Result<(), Stop> {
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
    /// The parts of `text` that stand between quotes in the program.
    pub quoted: &'p [Range<usize>],
    pub statement: Span,
}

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

#[derive(Debug, Clone, Copy)]
pub(crate) enum Event<'e> {
    /// This line is about to run, or its condition to be tested.
    Line(Span),
    /// The simple statement on this line has run.
    Done(Span),
    /// The variable, cell or call at this span has this value.
    Value(Span, &'e Value),
    /// The comparison with its operator at this span has these sides.
    Compared(Span, &'e Value, &'e Value),
    /// The condition at the second span, on the line at the first, was decided.
    Tested(Span, Span, bool),
    /// The `para` on this line has set its counter, and enters its body or not.
    Counted { line: Span, counter: &'e Value, end: &'e Value, descends: bool, enters: bool },
    /// A subprogram starts, called from this span. The variables are already its own.
    Enter(Span),
    /// A subprogram ends, with a function's result. The variables are still its own.
    Leave(Span, Option<&'e Value>),
}

/// What the running routine can see.
pub(crate) struct Variables<'v> {
    pub routine: usize,
    pub locals: &'v [Value],
    pub publics: &'v [Value],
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
