//! Runs that go on until they meet a limit: on steps, output, memory or calls.

use std::rc::Rc;

use super::case::Case;
use super::comparer::Miss;
use super::patience::Limit;
use super::search::options_within;
use crate::diagnostic::phrases::Remark;
use crate::diagnostic::{Diagnostic, Problem};
use crate::program::Program;
use crate::runtime::{Cause, Ending, Fault};
use crate::tree::Site;

const LONG_RUN_STEPS: u64 = 50_000;
const FEWEST_DRAWS_KEPT: usize = 2_500;

/// Where such a run was: the loop, or else the subprogram. Nothing for any other run.
pub(super) fn place_of(fault: &Fault, miss: Option<Miss>) -> Option<Site> {
    let is_too_large = matches!(
        fault.cause,
        Cause::Problem(
            Problem::OutOfMemory | Problem::IntegerTooLarge | Problem::EndlessRecursion { .. }
        )
    );
    if !is_too_large && !matches!(miss, Some(Miss::OutOfSteps | Miss::TooMuchOutput)) {
        return None;
    }
    let routine = fault.calls.last().map(|outermost| Site::Header(outermost.routine));
    let looping = fault.busiest_loop.filter(|busiest| busiest.rounds > 1);
    Some(looping.map(|busiest| busiest.header).or(routine).unwrap_or(fault.site))
}

/// How many of such a run's draws to keep. It may have drawn without end, and each case keeps a run.
pub(super) fn draws_kept(case: &Case) -> usize {
    FEWEST_DRAWS_KEPT.max(case.draws.as_ref().map_or(0, Vec::len))
}

/// What a report says of a run that the interpreter stopped.
#[derive(Debug, Clone)]
pub(super) struct Explanation {
    pub error: Diagnostic,
    pub variables: Vec<String>,
    /// As in [`Fault`].
    pub last_shown_at: u64,
}

impl Explanation {
    pub fn of(program: &Program, fault: &Fault, limit: u64) -> Option<Self> {
        let mut error = program.explain(fault, &options_within(program, limit))?;
        if fault.cause == Cause::OutOfSteps && limit < Limit::whole(program).steps {
            error.finding.notes.push(Remark::ShortLimit);
        }
        Some(Self {
            error,
            variables: program.variables_at(fault),
            last_shown_at: fault.last_shown_at,
        })
    }

    /// A short run is explained only if a report needs that, by running it again. A long one is
    /// explained at once.
    pub fn of_long_run(program: &Program, ending: &Ending, limit: Limit) -> Option<Rc<Self>> {
        let fault = ending.fault.as_ref().filter(|_| ending.steps > LONG_RUN_STEPS)?;
        Self::of(program, fault, limit.steps).map(Rc::new)
    }
}
