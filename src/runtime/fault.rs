//! How a run stops early. Operations say what went wrong; the node that called them adds where.

use super::text::TextOrigin;
use super::typed::count_numbers;
use super::value::Value;
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Extension, Operation, StandIn, Wanted};
use crate::source::Span;

pub(super) type Attempt<T> = Result<T, Refusal>;

/// Boxed, to keep results small.
#[derive(Debug)]
pub(super) struct Refusal(pub Box<Cause>);

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Cause {
    Problem(Problem),
    /// A typed value was unfit, and this `leia` read it.
    Typed(Problem, Span),
    /// The variable at the fault's span has no value. The analysis knows the likely reasons.
    Unset,
    OutOfSteps,
    Interrupted,
    /// The host has seen enough.
    Host,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(Box::new(Cause::Problem(problem)))
    }
}

impl Refusal {
    pub fn wrong_kind(operation: Operation, wanted: Wanted, found: &Value) -> Self {
        Problem::WrongKind { operation, wanted, found: found.describe() }.into()
    }

    /// Like `wrong_kind`, but blames the typing when that is where the value came from.
    pub fn needs_number(operation: Operation, wanted: Wanted, found: &Value) -> Self {
        Self::mistyped(found).unwrap_or_else(|| Self::wrong_kind(operation, wanted, found))
    }

    /// The refusal of a text where a number was needed, if a `leia` read that text.
    pub fn mistyped(found: &Value) -> Option<Self> {
        let TextOrigin::Typed(read) = found.origin() else { return None };
        let line: String = found.with_chars(|chars| chars.iter().collect());
        let problem = match count_numbers(&line) {
            Some(0) => Problem::TypedWord { typed: StandIn::EmptyLine.to_string() },
            Some(_) => Problem::TypedSeveral { typed: found.preview() },
            None => Problem::TypedWord { typed: found.preview() },
        };
        Some(Self(Box::new(Cause::Typed(problem, read))))
    }

    pub fn number_as_text() -> Self {
        Problem::Extension { what: Extension::NumberAsText }.into()
    }
}

/// The run has stopped, and the machine holds the [`Fault`]. Having no size keeps results in registers.
#[derive(Debug)]
pub(super) struct Halt;

/// Everything known about an early stop. It is filled in as the stack unwinds.
#[derive(Debug)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub span: Span,
    /// The calls under way, innermost first: the subprogram, and where it was called.
    pub calls: Vec<(usize, Span)>,
    /// Of the loops under way, the one that has gone round most, and how many times.
    pub busiest_loop: Option<(Span, u64)>,
    /// The innermost routine and its variables.
    pub frame: Option<(usize, Vec<Value>)>,
    pub publics: Vec<Value>,
}
