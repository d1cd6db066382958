//! Decisions that hang on how reals round. Two right programs may take them differently.

use super::search::{TriedRun, checking_options};
use crate::program::{Program, ScriptHost};
use crate::runtime::{Draw, Event, Host, Printed, Stop, Value, Variables};
use crate::tree::VariableId;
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
    let script = run.script();
    let mut observer = Observer { host: ScriptHost::new(&script), has_hung: false };
    program.observe_on(&mut observer, &checking_options(program));
    observer.has_hung
}

struct Observer<'s> {
    host: ScriptHost<'s>,
    has_hung: bool,
}

impl Host for Observer<'_> {
    fn print(&mut self, _: &Printed) -> Result<(), Stop> {
        Ok(())
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        self.host.read(variable)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.host.draw(low, high)
    }

    fn observe(&mut self, event: Event, _: &Variables) -> Result<(), Stop> {
        if let Event::Compared { left, right, .. } = event {
            self.has_hung = are_apart_by_rounding(left, right);
        }
        if self.has_hung { Err(Stop::Enough) } else { Ok(()) }
    }
}
