//! A run seen as a row of moments at which the stepper could stop.

use std::ops::ControlFlow;

use crate::editor::running::Console;
use crate::program::Program;
use crate::runtime::{Draw, Ending, Event, Host, Printed, Stop, Value, Variables};
use crate::source::Span;
use crate::tree::{CallId, RoutineId, Site, VariableId};

/// A point in a run.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moment {
    /// Other events are counted too, since the end of a run comes after its last step has begun.
    pub event: u64,
    /// How many places to stop at there have been.
    pub position: u64,
    /// How many of them were steps.
    pub step: u64,
    pub line: Option<Span>,
    /// The event of the same call's previous step, to mark what has changed since.
    pub earlier: u64,
}

/// Why the stepper could stop here.
#[derive(Clone, Copy)]
pub(super) enum Stopping<'v> {
    /// At the main block's `início`.
    Starting,
    Running,
    Entering,
    /// With a function's result.
    Leaving(Option<&'v Value>),
    /// At a line that does nothing, which only a breakpoint stops at.
    Passing,
}

/// A routine under way.
pub(super) struct OpenCall {
    pub routine: RoutineId,
    /// Nothing for the main block.
    pub call: Option<CallId>,
    /// The event of its latest step.
    latest_step: u64,
}

/// Where a replay has got to.
pub(super) struct Progress<'p> {
    pub program: &'p Program,
    pub now: Moment,
    /// The main block first.
    pub calls: Vec<OpenCall>,
}

/// What a replay is for.
pub(super) trait Watcher {
    /// Called at each counted event. Breaking ends the run.
    fn watch(
        &mut self,
        progress: &Progress,
        stopping: Option<Stopping>,
        variables: &Variables,
    ) -> ControlFlow<()>;
}

pub(super) struct Replay<'s, W> {
    pub console: Console<'s>,
    progress: Progress<'s>,
    pub watcher: W,
}

impl Moment {
    pub fn own_line(self, program: &Program) -> Option<usize> {
        line_in_editor(program, self.line?)
    }
}

/// The line's number, unless it is in an exercise's own files.
pub(super) fn line_in_editor(program: &Program, span: Span) -> Option<usize> {
    span.is_in_own_file().then(|| program.sources.line_number(span))
}

impl Stopping<'_> {
    pub fn is_step(self) -> bool {
        !matches!(self, Self::Passing)
    }
}

impl<'s, W: Watcher> Replay<'s, W> {
    pub fn run(program: &'s Program, console: Console<'s>, watcher: W) -> (Self, Ending) {
        let main = OpenCall { routine: program.tree.main, call: None, latest_step: 0 };
        let progress = Progress { program, now: Moment::default(), calls: vec![main] };
        let mut replay = Self { console, progress, watcher };
        let ending = program.observe_on(&mut replay, &program.options);
        (replay, ending)
    }

    /// What to show when the run stops before the target.
    pub fn last_moment(&self, ending: &Ending) -> Moment {
        let Progress { program, now, calls } = &self.progress;
        let past_last = Moment { step: now.step + 1, position: now.position + 1, ..*now };
        match &ending.fault {
            _ if self.console.is_waiting => *now,
            Some(fault) => Moment { line: Some(program.tree.span_of(fault.site)), ..past_last },
            None => {
                let line = program.tree[program.tree.main].landmarks.closer;
                Moment { line, earlier: calls[0].latest_step, ..past_last }
            }
        }
    }

    /// Does nothing if the program has no such line.
    fn stop_at(
        &mut self,
        line: Option<Span>,
        stopping: Stopping,
        variables: &Variables,
    ) -> Result<(), Stop> {
        let Progress { now, calls, .. } = &mut self.progress;
        let (Some(_), Some(running)) = (line, calls.last_mut()) else { return Ok(()) };
        *now = Moment { position: now.position + 1, line, earlier: running.latest_step, ..*now };
        if stopping.is_step() {
            now.step += 1;
            running.latest_step = now.event + 1;
        }
        self.count(Some(stopping), variables)
    }

    fn count(&mut self, stopping: Option<Stopping>, variables: &Variables) -> Result<(), Stop> {
        self.progress.now.event += 1;
        match self.watcher.watch(&self.progress, stopping, variables) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop::Enough),
        }
    }
}

impl<W: Watcher> Host for Replay<'_, W> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.console.print(printed)
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        self.console.read(variable)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.console.draw(low, high)
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.console.poll()
    }

    fn observe(&mut self, event: Event, variables: &Variables) -> Result<(), Stop> {
        let (tree, routine) = (&self.progress.program.tree, variables.routine);
        let (landmarks, header) =
            (tree[routine].landmarks, Some(tree.span_of(Site::Header(routine))));
        if self.progress.now.event == 0 {
            self.stop_at(landmarks.opener, Stopping::Starting, variables)?;
        }
        match event {
            Event::Line(line) => {
                self.stop_at(Some(tree.span_of_line(line)), Stopping::Running, variables)
            }
            Event::Passed(line) => self.stop_at(Some(line), Stopping::Passing, variables),
            Event::Enter(call) => {
                self.progress.calls.push(OpenCall { routine, call: Some(call), latest_step: 0 });
                self.stop_at(header, Stopping::Entering, variables)?;
                self.stop_at(landmarks.opener, Stopping::Passing, variables)
            }
            Event::Leave { result, .. } => {
                self.stop_at(landmarks.closer.or(header), Stopping::Leaving(result), variables)?;
                self.progress.calls.pop();
                Ok(())
            }
            Event::Compared { .. } | Event::Builtin { .. } => Ok(()),
            // After a call, these are the first to show the caller's variables again.
            Event::Value(..) | Event::Done(_) | Event::Tested { .. } | Event::Counted { .. } => {
                self.count(None, variables)
            }
        }
    }
}
