//! Runs by replay: a run that needs more input ends, and starts again once there is more.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::problem_of;
use crate::program::Program;
use crate::runtime::{Dice, Draw, Ending, Host, Printed, Stop};
use crate::tree::VariableId;
use crate::view::trace::Tracer;

/// The console shows no more than this, so no more is kept.
const OUTPUT_KEPT: usize = 100_000;

#[wasm_bindgen]
extern "C" {
    /// Gives the worker new output while the run goes on, and how often the host has been polled.
    #[wasm_bindgen(js_name = peteqsProgress)]
    fn report_progress(output: &str, polls: f64);
}

#[derive(Deserialize)]
pub(super) struct PageScript {
    input: Vec<String>,
    seed: u32,
    /// Used in turn before the seed is.
    draws: Vec<i64>,
}

pub(super) struct Console<'c> {
    script: &'c PageScript,
    chosen: Dice,
    seeded: Dice,
    draws: usize,
    reads: usize,
    /// The end of what the screen shows, typed lines included.
    pub output: String,
    /// Bytes shown so far, and how many of them an earlier run has already delivered.
    shown: u64,
    skip: u64,
    is_streaming: bool,
    polls: u64,
    stop_at: Option<u64>,
    pub is_waiting: bool,
}

impl<'c> Console<'c> {
    pub fn new(script: &'c PageScript) -> Self {
        let (chosen, seeded) =
            (Dice::scripted(script.draws.clone()), Dice::seeded(script.seed.into()));
        let (draws, reads, output, shown, skip, is_streaming, polls, stop_at, is_waiting) =
            Default::default();
        Self {
            script,
            chosen,
            seeded,
            draws,
            reads,
            output,
            shown,
            skip,
            is_streaming,
            polls,
            stop_at,
            is_waiting,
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

    /// How the run ended, in the protocol's words.
    pub fn ending(&self, program: &Program, ending: Ending) -> Json {
        let error = ending.fault.and_then(|fault| program.explain(&fault, &program.options));
        json!({ "isWaiting": self.is_waiting, "error": problem_of(error) })
    }
}

impl Host for Console<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.show(printed.text);
        Ok(())
    }

    fn read(&mut self, _variable: VariableId) -> Result<String, Stop> {
        self.is_waiting = self.reads == self.script.input.len();
        let line = self.script.input.get(self.reads).ok_or(Stop::Enough)?;
        self.reads += 1;
        self.show(&format!("{line}\n"));
        Ok(line.clone())
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.draws += 1;
        if self.draws <= self.script.draws.len() { &mut self.chosen } else { &mut self.seeded }
            .roll(low, high)
            .map(Draw::from)
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.polls += 1;
        if self.is_streaming {
            report_progress(&std::mem::take(&mut self.output), self.polls as f64);
        }
        if self.stop_at.is_some_and(|polls| self.polls >= polls) {
            Err(Stop::Interrupted)
        } else {
            Ok(())
        }
    }
}

/// `stop_at` replays a run that the student stopped, to tell them where it was.
pub(super) fn run(program: &Program, script: PageScript, skip: u64, stop_at: Option<u64>) -> Json {
    let mut console =
        Console { skip, stop_at, is_streaming: stop_at.is_none(), ..Console::new(&script) };
    let ending = program.run_on(&mut console, &unlimited(program));
    json!({ "output": console.output, "shown": console.shown, "ending": console.ending(program, ending) })
}

pub(super) fn trace(program: &Program, script: PageScript, rows: usize) -> Json {
    let mut tracer = Tracer::new(Console::new(&script), program, rows);
    let ending = program.observe_on(&mut tracer, &unlimited(program));
    let table = tracer.table(&[]);
    json!({ "markdown": table.markdown(), "table": table, "output": tracer.host.output, "ending": tracer.host.ending(program, ending) })
}

/// An exercise's step limit is for checking. When running, there is the Stop button.
pub(super) fn unlimited(program: &Program) -> crate::program::Options {
    crate::program::Options { max_steps: None, ..program.options.clone() }
}
