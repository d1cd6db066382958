//! Running a program on inputs and draws that are given beforehand.

use std::collections::HashSet;

use super::{Options, Program};
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits::MEMORY_BYTES;
use crate::runtime::{Dice, Draw, Ending, Event, Host, Printed, Stop, Variables};
use crate::tree::{LineId, VariableId};

/// What a run is given. The same program and script always give the same outcome.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Script {
    /// The typed lines, without their endings.
    pub input: Vec<String>,
    /// The value of each `randint` in turn. With `None`, draws come from `seed`.
    pub draws: Option<Vec<i64>>,
    /// Gives the same draws as `--semente`, in every release and on every platform.
    pub seed: u64,
    /// Put each typed line in the output, as a terminal shows it.
    pub echo: bool,
}

impl Script {
    /// A script that types these lines.
    pub fn typing<T: ToString>(lines: impl IntoIterator<Item = T>) -> Self {
        Self { input: lines.into_iter().map(|line| line.to_string()).collect(), ..Self::default() }
    }
}

/// What a run did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outcome {
    /// Everything printed, up to the error if there was one.
    pub output: String,
    /// What stopped the program before its end.
    pub error: Option<Diagnostic>,
    /// How many lines of the script's input were read.
    pub lines_read: usize,
}

impl Program {
    /// Runs to the end. Set [`Options::max_steps`](crate::Options::max_steps) if the program might have none.
    pub fn run(&self, script: &Script) -> Outcome {
        let mut host = ScriptHost::new(script);
        let ending = self.run_on(&mut host, &self.options);
        let error = self.error_of(&ending);
        Outcome { output: host.output, error, lines_read: host.lines_read }
    }

    /// Runs with the output dropped, and tells `observe` of each event.
    pub(crate) fn observe(
        &self,
        script: &Script,
        options: &Options,
        observe: impl FnMut(Event, &Variables) -> Result<(), Stop>,
    ) -> Ending {
        self.observe_on(&mut SilentHost { host: ScriptHost::new(script), observe }, options)
    }

    /// The lines that a run goes through, as far as it gets.
    pub(crate) fn lines_run(&self, script: &Script, options: &Options) -> HashSet<LineId> {
        let mut lines = HashSet::new();
        self.observe(script, options, |event, _| {
            if let Event::Line(line) = event {
                lines.insert(line);
            }
            Ok(())
        });
        lines
    }
}

struct SilentHost<'s, F> {
    host: ScriptHost<'s>,
    observe: F,
}

impl<F: FnMut(Event, &Variables) -> Result<(), Stop>> Host for SilentHost<'_, F> {
    fn print(&mut self, _: &Printed) -> Result<(), Stop> {
        Ok(())
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        self.host.read(variable)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.host.draw(low, high)
    }

    fn observe(&mut self, event: Event, variables: &Variables) -> Result<(), Stop> {
        (self.observe)(event, variables)
    }
}

pub(crate) struct ScriptHost<'s> {
    script: &'s Script,
    dice: Dice,
    pub output: String,
    pub lines_read: usize,
}

impl<'s> ScriptHost<'s> {
    pub fn new(script: &'s Script) -> Self {
        let dice = script.draws.clone().map_or_else(|| Dice::seeded(script.seed), Dice::scripted);
        Self { script, dice, output: String::new(), lines_read: 0 }
    }
}

impl Host for ScriptHost<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        if self.output.len() + printed.text.len() > MEMORY_BYTES {
            return Err(Stop::Problem(Problem::OutOfMemory));
        }
        self.output += printed.text;
        Ok(())
    }

    fn read(&mut self, _variable: VariableId) -> Result<String, Stop> {
        let line = self.script.input.get(self.lines_read).ok_or(Stop::InputEnded)?;
        self.lines_read += 1;
        if self.script.echo {
            self.output.extend([line, "\n"]);
        }
        Ok(line.clone())
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.dice.roll(low, high).map(Draw::from)
    }
}
