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
use crate::program::Program;
use crate::runtime::{Value, Variables};
use crate::tree::VariableId;

const CALLS_SHOWN: usize = 30;

pub(super) fn step(
    program: &Program,
    script: &PageScript,
    target: &StepTarget,
    windows: &CellWindows,
) -> StepResult {
    let breakpoints = match target {
        StepTarget::After { lines, .. } | StepTarget::Before { lines, .. } => {
            breakpoints::resolve(program, lines)
        }
        StepTarget::At { .. } | StepTarget::Again { .. } => HashSet::new(),
    };
    let (finder, ending) =
        Replay::run(program, script, MomentFinder { target, breakpoints, found: None });
    let found = finder.watcher.found;
    let at = found.unwrap_or_else(|| finder.last_moment(&ending));
    let taker = ViewTaker { at, windows, before: HashMap::new(), view: StepView::default() };
    let (viewer, _) = Replay::run(program, script, taker);

    let ending = found.is_none().then(|| finder.console.run_end(program, &ending));
    let output = if found.is_some() { viewer.console.output } else { finder.console.output };
    StepResult {
        step: at.step,
        position: at.position,
        line: at.own_line(program),
        view: viewer.watcher.view,
        output,
        ending,
    }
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
            self.before =
                variables.with_values(tree).map(|(id, value)| (id, value.clone())).collect();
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
        for open in progress.calls.iter().rev().take(CALLS_SHOWN) {
            let line = open.call.and_then(|call| line_in_editor(program, tree[call].span));
            self.view.calls.push(ShownCall { name: tree[open.routine].name(), line });
        }
        ControlFlow::Break(())
    }
}
