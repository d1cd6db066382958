//! How a run stops early. Operations say what went wrong; the node that called them adds where.
//!
//! An operation's [`Refusal`], or a host's `Stop`, becomes a [`Cause`]. The machine stores that with
//! its site as the run's [`Fault`], and the nodes return [`Halt`] until the stack has unwound.

use super::endless::EndlessLoop;
use super::host::Variables;
use super::text::TextOrigin;
use super::typed::has_several_numbers;
use super::value::Value;
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Extension, Operation, StandIn, Wanted};
use crate::tree::{CallId, PlaceId, RoutineId, Site, StatementId};

/// The result of an operation on values.
pub(super) type Attempt<T> = Result<T, Refusal>;

/// Why an operation has no result. Boxed, to keep results small.
#[derive(Debug)]
pub(super) struct Refusal(pub Box<Cause>);

/// Why a run stopped.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Cause {
    Problem(Problem),
    /// A typed value was unfit, and this `leia` read it.
    Typed(Problem, StatementId),
    /// This place's variable has no value. The analysis knows the likely reasons.
    Unset(PlaceId),
    OutOfSteps,
    Endless(EndlessLoop),
    Interrupted,
    /// Interrupted while a `leia` waited.
    InterruptedReading,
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
        let problem = if line.trim().is_empty() {
            Problem::TypedWord { typed: StandIn::EmptyLine.to_string() }
        } else if has_several_numbers(&line) {
            Problem::TypedSeveral { typed: found.preview() }
        } else {
            Problem::TypedWord { typed: found.preview() }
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
    pub site: Site,
    /// The calls under way, innermost first.
    pub calls: Vec<ActiveCall>,
    /// Of the loops under way, the endless one, or else the innermost that took most of the steps of those around it.
    pub busiest_loop: Option<BusyLoop>,
    /// The last list of numbers that one variable took whole, and the `leia` that read it.
    pub typed_together: Option<(String, StatementId)>,
    /// A run with this limit on steps prints and reads all that this one did.
    pub last_shown_at: u64,
    /// A loop under way that was let go on, although it would never end.
    pub endless: Option<EndlessLoop>,
    pub(super) innermost: Option<StoppedRoutine>,
    pub(super) publics: Vec<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ActiveCall {
    /// The subprogram that was called.
    pub routine: RoutineId,
    pub call: CallId,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct BusyLoop {
    pub header: Site,
    pub rounds: u64,
    pub(super) steps: u64,
}

/// The routine that was running, with its variables.
#[derive(Debug)]
pub(super) struct StoppedRoutine {
    pub routine: RoutineId,
    pub locals: Vec<Value>,
}

impl Fault {
    /// What the routine that was running could see.
    pub fn variables(&self) -> Option<Variables<'_>> {
        let StoppedRoutine { routine, locals } = self.innermost.as_ref()?;
        Some(Variables { routine: *routine, locals, publics: &self.publics })
    }
}
