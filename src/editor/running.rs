//! Runs by replay: a run that needs more input ends, and starts again once there is more.

use super::problems;
use super::protocol::{PageScript, RunEnd, RunResult, TraceResult};
use crate::diagnostic::phrases::Remark;
use crate::program::{Options, Program};
use crate::runtime::{Dice, Draw, Ending, EndlessLoop, Host, Printed, Stop};
use crate::tree::VariableId;
use crate::view::trace::Tracer;

/// The console shows no more than this, so no more is kept.
const OUTPUT_KEPT: usize = 100_000;
/// Of a run that is shown beside the expected one.
const SCREEN_BYTES: u64 = 6_000;

/// Takes new output while the run goes on, and any warning's cards as JSON. Tells whether the student
/// has pressed Stop.
pub(super) type ProgressReporter = fn(output: &str, warning: Option<String>) -> bool;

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
    /// How many of them an earlier run has already delivered, if this one replays it.
    skip: Option<u64>,
    /// The run ends once it has shown more than this.
    most_shown: Option<u64>,
    on_progress: Option<ProgressReporter>,
    /// The program, if its output and warnings are handed to `on_progress` and not kept for the end.
    live: Option<&'c Program>,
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
            skip: None,
            most_shown: None,
            on_progress: None,
            live: None,
            is_waiting: false,
        }
    }

    /// Lets the student stop the run.
    pub fn stoppable(self, on_progress: ProgressReporter) -> Self {
        Self { on_progress: Some(on_progress), ..self }
    }

    fn has_caught_up(&self) -> bool {
        self.skip.is_none_or(|delivered| self.shown > delivered)
    }

    fn show(&mut self, text: &str) {
        self.shown += text.len() as u64;
        if self.has_caught_up() {
            self.output +=
                &text[text.floor_char_boundary(text.len().saturating_sub(OUTPUT_KEPT))..];
        }
        if self.output.len() > 2 * OUTPUT_KEPT {
            self.output.drain(..self.output.floor_char_boundary(self.output.len() - OUTPUT_KEPT));
        }
    }

    fn report(&mut self, warning: Option<String>) -> Result<(), Stop> {
        let output =
            if self.live.is_some() { std::mem::take(&mut self.output) } else { String::new() };
        let is_stopped = self.on_progress.is_some_and(|report| report(&output, warning));
        // Until it catches up, a replay is somewhere that the student has already seen the run leave.
        if is_stopped && self.has_caught_up() { Err(Stop::Interrupted) } else { Ok(()) }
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
        if self.most_shown.is_some_and(|most| self.shown > most) {
            Err(Stop::Enough)
        } else {
            Ok(())
        }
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

    fn warn_of(&mut self, endless: &EndlessLoop) -> Result<(), Stop> {
        let cards = self.live.map(|program| problems::cards(&[program.warning_of(endless)]));
        self.report(cards.and_then(|cards| serde_json::to_string(&cards).ok()))
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.report(None)
    }
}

pub(super) fn run(
    program: &Program,
    script: &PageScript,
    skip: Option<u64>,
    on_progress: ProgressReporter,
) -> RunResult {
    let mut console =
        Console { skip, live: Some(program), ..Console::new(script).stoppable(on_progress) };
    let ending = program.run_on(&mut console, &program.options);
    RunResult {
        ending: console.run_end(program, &ending),
        shown: console.shown,
        output: console.output,
    }
}

/// The start of what a terminal would show of a run, with the error that ended it.
pub(crate) fn screen_of(program: &Program, script: &PageScript, options: &Options) -> String {
    let mut console = Console { most_shown: Some(SCREEN_BYTES), ..Console::new(script) };
    let ending = program.run_on(&mut console, options);
    let last_line = match program.error_of(&ending) {
        _ if console.is_waiting => "[espera mais um valor]".to_owned(),
        _ if console.shown > SCREEN_BYTES => "[…]".to_owned(),
        Some(error) => {
            format!("[erro {} na linha {}: {}]", error.code(), error.line(), error.message())
        }
        None => return console.output,
    };
    format!("{}\n{last_line}", console.output.trim_end()).trim_start_matches('\n').to_owned()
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
