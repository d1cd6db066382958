//! Stepping in both directions. One run finds the moment to show; a second stops there and looks around.
//!
//! Looking is slow, and "the last breakpoint before this step" is known only once the run has passed it.

mod breakpoints;
mod replay;
mod variables;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use self::replay::{Moment, Progress, Replay, Stopping, Watcher, line_in_editor};
use super::protocol::{
    CellWindows, PageScript, ShownCall, StepEvent, StepResult, StepTarget, StepView,
};
use super::running::{Console, ProgressReporter};
use crate::program::Program;
use crate::runtime::{Cause, Fault, Value, Variables};
use crate::tree::{CallId, RoutineId, Tree, VariableId};

const CALLS_SHOWN: usize = 30;

pub(super) fn step(
    program: &Program,
    script: &PageScript,
    target: &StepTarget,
    windows: &CellWindows,
    on_progress: ProgressReporter,
) -> StepResult {
    let breakpoints = match target {
        StepTarget::After { lines, .. } | StepTarget::Before { lines, .. } => {
            breakpoints::resolve(program, lines)
        }
        StepTarget::At { .. } | StepTarget::Again { .. } => HashSet::new(),
    };
    let finder = MomentFinder { target, breakpoints, found: None };
    let (finder, ending) =
        Replay::run(program, Console::new(script).stoppable(on_progress), finder);
    let stopped = ending.fault.as_deref().filter(|fault| fault.cause == Cause::Interrupted);
    let found = finder.watcher.found.filter(|_| stopped.is_none());
    let at = found.unwrap_or_else(|| finder.last_moment(&ending));
    let run_end = found.is_none().then(|| finder.console.run_end(program, &ending));

    let (view, output) = match stopped {
        // A second run would take as long as the one that the student got tired of.
        Some(fault) => (view_of_fault(program, fault, windows), finder.console.output),
        None => {
            let taker =
                ViewTaker { at, windows, before: HashMap::new(), view: StepView::default() };
            let (viewer, _) = Replay::run(program, Console::new(script), taker);
            (
                viewer.watcher.view,
                if found.is_some() { viewer.console } else { finder.console }.output,
            )
        }
    };
    let line = at.own_line(program);
    StepResult { step: at.step, position: at.position, line, view, output, ending: run_end }
}

fn view_of_fault(program: &Program, fault: &Fault, windows: &CellWindows) -> StepView {
    let tree = &program.tree;
    let calls = fault.calls.iter().map(|active| (active.routine, Some(active.call)));
    let shown = |variables: Variables| {
        variables::shown(tree, &variables, &values_of(tree, &variables), windows)
    };
    StepView {
        event: StepEvent::Runs,
        variables: fault.variables().map(shown).unwrap_or_default(),
        calls: shown_calls(program, calls.chain([(tree.main, None)])),
        depth: fault.calls.len() + 1,
    }
}

/// Each is a routine and the call that started it, the innermost first.
fn shown_calls(
    program: &Program,
    calls: impl Iterator<Item = (RoutineId, Option<CallId>)>,
) -> Vec<ShownCall> {
    let line = |call: CallId| line_in_editor(program, program.tree[call].span);
    let shown = |(routine, call): (RoutineId, Option<CallId>)| ShownCall {
        name: program.tree[routine].name(),
        line: call.and_then(line),
    };
    calls.take(CALLS_SHOWN).map(shown).collect()
}

fn values_of(tree: &Tree, variables: &Variables) -> HashMap<VariableId, Value> {
    variables.with_values(tree).map(|(id, value)| (id, value.clone())).collect()
}

/// Finds the moment that a target means.
struct MomentFinder<'t> {
    target: &'t StepTarget,
    breakpoints: HashSet<usize>,
    found: Option<Moment>,
}

impl Watcher for MomentFinder<'_> {
    fn watch(
        &mut self,
        progress: &Progress,
        stopping: Option<Stopping>,
        _: &Variables,
    ) -> ControlFlow<()> {
        let Some(stopping) = stopping else { return ControlFlow::Continue(()) };
        let now = progress.now;
        let is_at_breakpoint =
            || now.own_line(progress.program).is_some_and(|line| self.breakpoints.contains(&line));
        let is_found = match *self.target {
            StepTarget::At { step } => stopping.is_step() && now.step >= step,
            StepTarget::Again { position } => now.position >= position,
            StepTarget::After { position, .. } => now.position > position && is_at_breakpoint(),
            StepTarget::Before { position, .. } => {
                if self.found.is_none() || (now.position < position && is_at_breakpoint()) {
                    self.found = Some(now);
                }
                // A later breakpoint may still come before the position.
                return if now.position + 1 < position {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                };
            }
        };
        if !is_found {
            return ControlFlow::Continue(());
        }
        self.found = Some(now);
        ControlFlow::Break(())
    }
}

/// Takes down what can be seen at a moment.
struct ViewTaker<'w> {
    at: Moment,
    windows: &'w CellWindows,
    /// The variables at the same call's previous step.
    before: HashMap<VariableId, Value>,
    view: StepView,
}

impl Watcher for ViewTaker<'_> {
    fn watch(
        &mut self,
        progress: &Progress,
        stopping: Option<Stopping>,
        variables: &Variables,
    ) -> ControlFlow<()> {
        let program @ Program { tree, .. } = progress.program;
        if progress.now.event == self.at.earlier {
            self.before = values_of(tree, variables);
        }
        if progress.now.event != self.at.event {
            return ControlFlow::Continue(());
        }
        let name = tree[variables.routine].name();
        self.view.event = match stopping {
            Some(Stopping::Starting) => StepEvent::Starts,
            Some(Stopping::Entering) => StepEvent::Enters { name },
            Some(Stopping::Leaving(result)) => {
                StepEvent::Leaves { name, result: result.map(Value::preview) }
            }
            Some(Stopping::Passing) => StepEvent::Passes,
            Some(Stopping::Running) | None => StepEvent::Runs,
        };
        self.view.variables = variables::shown(tree, variables, &self.before, self.windows);
        self.view.depth = progress.calls.len();
        self.view.calls =
            shown_calls(program, progress.calls.iter().rev().map(|open| (open.routine, open.call)));
        ControlFlow::Break(())
    }
}
