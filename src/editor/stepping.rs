//! Stepping in both directions. One run finds the moment to show; a second stops there and looks around.
//!
//! Looking is slow, and "the last breakpoint before this step" is known only once the run has passed it.

use std::ops::ControlFlow;

use super::protocol::{
    PageScript, ShownCall, ShownValue, ShownVariable, StepResult, StepTarget, StepView,
};
use super::running::Console;
use crate::program::Program;
use crate::runtime::{Draw, Ending, Event, Host, Printed, Stop, Value, Variables};
use crate::source::Span;
use crate::tree::{CallId, Owner, RoutineId, VariableId};

const VARIABLES_SHOWN: usize = 200;
const CELLS_SHOWN: u64 = 60;
/// A matrix shows this many rows, and as many columns.
const ROWS_SHOWN: u64 = 20;
const CALLS_SHOWN: usize = 30;
const VALUE_WIDTH: usize = 120;

/// A point in a run.
#[derive(Debug, Clone, Copy, Default)]
struct Moment {
    /// Events are counted too, since the end of a run comes after its last step has begun.
    event: u64,
    step: u64,
    line: Option<Span>,
    /// The event at which the same call ran its previous line, to mark what has changed since.
    earlier: u64,
}

/// A routine under way.
struct OpenCall {
    routine: RoutineId,
    /// Nothing for the main block.
    call: Option<CallId>,
    /// The event at which its latest line started.
    latest_line: u64,
}

/// Where a replay has got to.
struct Progress<'p> {
    program: &'p Program,
    now: Moment,
    /// The main block first.
    calls: Vec<OpenCall>,
}

/// What a replay is for.
trait Watcher {
    /// Called at each counted event. Breaking ends the run.
    fn watch(
        &mut self,
        progress: &Progress,
        event: Event,
        variables: &Variables,
    ) -> ControlFlow<()>;
}

struct Stepper<'s, W> {
    console: Console<'s>,
    progress: Progress<'s>,
    watcher: W,
}

pub(super) fn step(program: &Program, script: &PageScript, target: &StepTarget) -> StepResult {
    let (finder, ending) = replay(program, script, MomentFinder { target, found: None });
    let found = finder.watcher.found;
    let at = found.unwrap_or_else(|| finder.last_moment(&ending));
    let (viewer, _) = replay(program, script, ViewTaker { at, view: StepView::default() });

    let (output, ending) = match found {
        Some(_) => (viewer.console.output, None),
        None => {
            let run_end = finder.console.run_end(program, &ending);
            (finder.console.output, Some(run_end))
        }
    };
    StepResult {
        step: at.step,
        line: at.own_line(program),
        view: viewer.watcher.view,
        output,
        ending,
    }
}

fn replay<'s, W: Watcher>(
    program: &'s Program,
    script: &'s PageScript,
    watcher: W,
) -> (Stepper<'s, W>, Ending) {
    let main = OpenCall { routine: program.tree.main, call: None, latest_line: 0 };
    let progress = Progress { program, now: Moment::default(), calls: vec![main] };
    let mut stepper = Stepper { console: Console::new(script), progress, watcher };
    let ending = program.observe_on(&mut stepper, &program.options);
    (stepper, ending)
}

impl Moment {
    fn own_line(self, program: &Program) -> Option<usize> {
        line_in_editor(program, self.line?)
    }
}

/// The line's number, unless it is in an exercise's main block.
fn line_in_editor(program: &Program, span: Span) -> Option<usize> {
    if span.is_in_own_file() { Some(program.sources.line_number(span)) } else { None }
}

impl<W> Stepper<'_, W> {
    /// What to show when the run stops before the target.
    fn last_moment(&self, ending: &Ending) -> Moment {
        let Progress { now, calls, .. } = &self.progress;
        if self.console.is_waiting {
            *now
        } else if ending.fault.is_some() {
            Moment { step: now.step + 1, ..*now }
        } else {
            Moment { step: now.step + 1, line: None, earlier: calls[0].latest_line, ..*now }
        }
    }
}

impl<W: Watcher> Host for Stepper<'_, W> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.console.print(printed)
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        self.console.read(variable)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.console.draw(low, high)
    }

    fn observe(&mut self, event: Event, variables: &Variables) -> Result<(), Stop> {
        let Progress { program, now, calls } = &mut self.progress;
        match event {
            Event::Passed(_)
            | Event::Value(..)
            | Event::Compared { .. }
            | Event::Builtin { .. } => return Ok(()),
            Event::Leave { call, .. } => {
                calls.pop();
                now.line = Some(program.tree[call].span);
                return Ok(());
            }
            Event::Enter(call) => calls.push(OpenCall {
                routine: variables.routine,
                call: Some(call),
                latest_line: 0,
            }),
            Event::Line(_) | Event::Done(_) | Event::Tested { .. } | Event::Counted { .. } => {}
        }
        now.event += 1;
        if let (Event::Line(line), Some(running)) = (event, calls.last_mut()) {
            now.step += 1;
            now.line = Some(program.tree.span_of_line(line));
            now.earlier = std::mem::replace(&mut running.latest_line, now.event);
        }
        match self.watcher.watch(&self.progress, event, variables) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop::Enough),
        }
    }
}

/// Finds the moment that a target means.
struct MomentFinder<'t> {
    target: &'t StepTarget,
    found: Option<Moment>,
}

impl Watcher for MomentFinder<'_> {
    fn watch(&mut self, progress: &Progress, event: Event, _: &Variables) -> ControlFlow<()> {
        let Event::Line(_) = event else { return ControlFlow::Continue(()) };
        let now = progress.now;
        let is_at_breakpoint = |lines: &[usize]| {
            now.own_line(progress.program).is_some_and(|line| lines.contains(&line))
        };
        match self.target {
            StepTarget::At { step } if now.step >= *step => self.found = Some(now),
            StepTarget::After { step, lines } if now.step > *step && is_at_breakpoint(lines) => {
                self.found = Some(now)
            }
            StepTarget::At { .. } | StepTarget::After { .. } => return ControlFlow::Continue(()),
            StepTarget::Before { step, lines } => {
                if now.step == 1 || (now.step < *step && is_at_breakpoint(lines)) {
                    self.found = Some(now);
                }
                // A later breakpoint may still come before the step.
                if now.step == 1 || now.step + 1 < *step {
                    return ControlFlow::Continue(());
                }
            }
        }
        ControlFlow::Break(())
    }
}

/// Takes down what can be seen at a moment.
struct ViewTaker {
    at: Moment,
    view: StepView,
}

impl Watcher for ViewTaker {
    fn watch(&mut self, progress: &Progress, _: Event, variables: &Variables) -> ControlFlow<()> {
        if progress.now.event == self.at.earlier {
            self.view.before = shown_variables(progress.program, variables);
        }
        if progress.now.event != self.at.event {
            return ControlFlow::Continue(());
        }
        let program = progress.program;
        self.view.variables = shown_variables(program, variables);
        self.view.depth = progress.calls.len();
        for open in progress.calls.iter().rev().take(CALLS_SHOWN) {
            let line = open.call.and_then(|call| line_in_editor(program, program.tree[call].span));
            self.view.calls.push(ShownCall { name: program.tree[open.routine].name(), line });
        }
        ControlFlow::Break(())
    }
}

fn shown_variables(Program { tree, .. }: &Program, variables: &Variables) -> Vec<ShownVariable> {
    let shown = |(variable, value): (VariableId, &Value)| ShownVariable {
        name: tree[variable].name.written.clone(),
        is_public: tree[variable].owner == Owner::Public,
        value: shown_value(value, 2),
    };
    variables.with_values(tree).take(VARIABLES_SHOWN).map(shown).collect()
}

/// Vectors are opened into cells down to this many `levels`.
fn shown_value(value: &Value, levels: u32) -> ShownValue {
    match value {
        Value::Vector(vector) if levels > 0 && vector.len() > 0 => {
            let is_matrix = vector
                .assigned()
                .take(ROWS_SHOWN as usize)
                .any(|(_, cell)| matches!(cell, Value::Vector(_)));
            let most = if is_matrix || levels == 1 { ROWS_SHOWN } else { CELLS_SHOWN };
            let mut cells = Vec::new();
            for position in 1..=vector.len().min(most) {
                cells.push(shown_value(vector.get(position).unwrap_or(&Value::Unset), levels - 1));
            }
            ShownValue::Vector { cells, length: vector.len() }
        }
        _ => ShownValue::Text(value.preview_within(VALUE_WIDTH)),
    }
}
