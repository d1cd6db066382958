//! Runs by replay: a run that needs more input ends, and starts again once there is more.

use super::problems;
use super::protocol::{PageScript, RunEnd, RunResult, TraceResult};
use crate::program::Program;
use crate::runtime::{Dice, Draw, Ending, Host, Printed, Stop};
use crate::tree::VariableId;
use crate::view::trace::Tracer;

/// The console shows no more than this, so no more is kept.
const OUTPUT_KEPT: usize = 100_000;

/// Takes new output while the run goes on, and how often the host has been polled.
pub(super) type ProgressReporter = fn(output: &str, polls: u64);

/// What the host does each time that the run polls it.
#[derive(Clone, Copy)]
enum OnPoll {
    Nothing,
    Report(ProgressReporter),
    /// Replays a run that the student stopped, to tell them where it was.
    InterruptAt(u64),
}

/// The host that plays a script and keeps what a terminal would show.
pub(super) struct Console<'c> {
    script: &'c PageScript,
    chosen: Dice,
    seeded: Dice,
    draws: usize,
    reads: usize,
    /// The end of what the screen shows, typed lines included.
    pub output: String,
    /// Bytes shown so far.
    shown: u64,
    /// How many of them an earlier run has already delivered.
    skip: u64,
    polls: u64,
    on_poll: OnPoll,
    pub is_waiting: bool,
}

impl<'c> Console<'c> {
    pub fn new(script: &'c PageScript) -> Self {
        Self {
            script,
            chosen: Dice::scripted(script.draws.clone()),
            seeded: Dice::seeded(script.seed.into()),
            draws: 0,
            reads: 0,
            output: String::new(),
            shown: 0,
            skip: 0,
            polls: 0,
            on_poll: OnPoll::Nothing,
            is_waiting: false,
        }
    }

    fn show(&mut self, text: &str) {
        self.shown += text.len() as u64;
        if self.shown > self.skip {
            self.output +=
                &text[text.floor_char_boundary(text.len().saturating_sub(OUTPUT_KEPT))..];
        }
        if self.output.len() > 2 * OUTPUT_KEPT {
            self.output.drain(..self.output.floor_char_boundary(self.output.len() - OUTPUT_KEPT));
        }
    }

    pub fn run_end(&self, program: &Program, ending: &Ending) -> RunEnd {
        let error = program.error_of(ending);
        RunEnd { is_waiting: self.is_waiting, error: problems::cards(error.as_slice()).pop() }
    }
}

impl Host for Console<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.show(printed.text);
        Ok(())
    }

    fn read(&mut self, _variable: VariableId) -> Result<String, Stop> {
        let Some(line) = self.script.input.get(self.reads) else {
            self.is_waiting = true;
            return Err(Stop::Enough);
        };
        self.reads += 1;
        self.show(&format!("{line}\n"));
        Ok(line.clone())
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let dice =
            if self.draws < self.script.draws.len() { &mut self.chosen } else { &mut self.seeded };
        self.draws += 1;
        dice.roll(low, high).map(Draw::from)
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.polls += 1;
        match self.on_poll {
            OnPoll::Report(report) => report(&std::mem::take(&mut self.output), self.polls),
            OnPoll::InterruptAt(poll) if self.polls >= poll => return Err(Stop::Interrupted),
            OnPoll::InterruptAt(_) | OnPoll::Nothing => {}
        }
        Ok(())
    }
}

pub(super) fn run(
    program: &Program,
    script: &PageScript,
    skip: u64,
    stop_at: Option<u64>,
    on_progress: ProgressReporter,
) -> RunResult {
    let on_poll = stop_at.map_or(OnPoll::Report(on_progress), OnPoll::InterruptAt);
    let mut console = Console { skip, on_poll, ..Console::new(script) };
    let ending = program.run_on(&mut console, &program.options);
    RunResult {
        ending: console.run_end(program, &ending),
        shown: console.shown,
        output: console.output,
    }
}

pub(super) fn trace(program: &Program, script: &PageScript, rows: usize) -> TraceResult {
    let mut tracer = Tracer::new(Console::new(script), program, rows);
    let ending = program.observe_on(&mut tracer, &program.options);
    let table = tracer.table(&[], &ending);
    let console = tracer.host;
    TraceResult {
        markdown: table.markdown(),
        table,
        ending: console.run_end(program, &ending),
        output: console.output,
    }
}
