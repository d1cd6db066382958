//! Decisions that hang on how reals round. Two right programs may take them differently.

use super::patience::Limit;
use super::search::options_within;
use super::tried::TriedRun;
use crate::program::Program;
use crate::runtime::{Event, Stop, Value};
use crate::value_type::ValueType;

/// Reals closer than this, for their size, may be equal in one right program and not in another.
const ROUNDING_ERROR: f64 = 1e-11;

/// Whether two values differ, but by no more than rounding does.
pub(crate) fn are_apart_by_rounding(left: &Value, right: &Value) -> bool {
    let has_real = left.value_type() == ValueType::Real || right.value_type() == ValueType::Real;
    match (left.to_real(), right.to_real()) {
        (Some(a), Some(b)) if has_real => {
            a != b && (a - b).abs() < ROUNDING_ERROR * a.abs().max(100.0)
        }
        _ => false,
    }
}

/// Whether the run compares two such values.
pub(super) fn hangs_on_rounding(program: &Program, run: &TriedRun) -> bool {
    let options = options_within(program, Limit::whole(program).like(run).steps);
    let mut has_hung = false;
    program.observe(&run.script(), &options, |event, _| {
        if let Event::Compared { left, right, .. } = event {
            has_hung = are_apart_by_rounding(left, right);
        }
        if has_hung { Err(Stop::Enough) } else { Ok(()) }
    });
    has_hung
}
