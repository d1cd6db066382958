//! Runs by replay: a run that needs more input ends, and starts again once there is more.

use super::problems;
use super::protocol::{PageScript, RunEnd, RunResult, TraceResult};
use crate::diagnostic::phrases::Remark;
use crate::program::Program;
use crate::runtime::{Dice, Draw, Ending, Host, Printed, Stop};
use crate::tree::VariableId;
use crate::view::trace::Tracer;

/// The console shows no more than this, so no more is kept.
const OUTPUT_KEPT: usize = 100_000;

/// Takes new output while the run goes on, and tells whether the student has pressed Stop.
pub(super) type ProgressReporter = fn(output: &str) -> bool;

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
    on_progress: Option<ProgressReporter>,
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
            on_progress: None,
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
        let typed_together = ending.typed_together.clone();
        RunEnd {
            is_waiting: self.is_waiting,
            hint: typed_together.map(|(typed, _)| Remark::TypedTogether { typed }.to_string()),
            problems: problems::cards(&program.messages_after(ending)),
        }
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
            return Err(Stop::Interrupted);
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
        let is_stopped =
            self.on_progress.is_some_and(|report| report(&std::mem::take(&mut self.output)));
        // Until the last typed line, this only replays what the student has already seen go by.
        if is_stopped && self.reads == self.script.input.len() {
            Err(Stop::Interrupted)
        } else {
            Ok(())
        }
    }
}

pub(super) fn run(
    program: &Program,
    script: &PageScript,
    skip: u64,
    on_progress: ProgressReporter,
) -> RunResult {
    let mut console = Console { skip, on_progress: Some(on_progress), ..Console::new(script) };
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
