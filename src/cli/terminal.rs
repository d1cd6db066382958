//! The host for a live run.

use std::collections::VecDeque;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use super::arguments::RunOptions;
use super::keyboard::Keyboard;
use super::{CommandResult, Failure, Status, console, interrupt};
use crate::diagnostic::{Category, Problem};
use crate::limits::SAVED_RUN_BYTES;
use crate::program::Program;
use crate::runtime::{Dice, Draw, Ending, EndlessLoop, Host, Printed, Stop};
use crate::tree::VariableId;

const TIME_TO_READ: Duration = Duration::from_secs(5);

/// Where a program's output goes.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    Stdout,
    /// For when stdout takes the command's own result.
    Stderr,
    /// Stderr, written at once, for someone who is typing the answers.
    Questions,
    Nowhere,
}

pub(super) struct Terminal<'p> {
    program: &'p Program,
    output: BufWriter<Box<dyn Write>>,
    is_screen: bool,
    /// The last thing shown didn't end its line.
    line_is_open: bool,
    output_error: Option<io::Error>,
    keyboard: Keyboard,
    /// Lines given with `--entrada`, which come before the keyboard's.
    given: VecDeque<String>,
    /// Lines that come from a file are shown as if typed.
    echoes: bool,
    dice: Dice,
    polls: u64,
    /// What the screen has shown, if that is wanted.
    pub copy: Option<String>,
}

impl<'p> Terminal<'p> {
    pub fn new(
        program: &'p Program,
        destination: Destination,
        options: &RunOptions,
    ) -> Result<Self, Failure> {
        let (output, is_screen): (Box<dyn Write>, bool) = match destination {
            Destination::Stdout => (Box::new(io::stdout()), io::stdout().is_terminal()),
            Destination::Stderr => (Box::new(io::stderr()), io::stderr().is_terminal()),
            Destination::Questions => (Box::new(io::stderr()), true),
            Destination::Nowhere => (Box::new(io::sink()), false),
        };
        Ok(Self {
            program,
            output: BufWriter::with_capacity(1 << 16, output),
            is_screen,
            line_is_open: false,
            output_error: None,
            keyboard: Keyboard::new(),
            given: options.entrada.iter().cloned().collect(),
            echoes: options.eco && !io::stdin().is_terminal(),
            dice: options.dice()?,
            polls: 0,
            copy: None,
        })
    }

    /// A failure to write ends the run, and is kept to be reported then.
    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Box<dyn Write>>) -> io::Result<()>,
    ) -> Result<(), Stop> {
        write(&mut self.output).map_err(|error| {
            self.output_error = Some(error);
            Stop::Enough
        })
    }

    fn show(&mut self, text: &str) -> Result<(), Stop> {
        if !text.is_empty() {
            self.line_is_open = !text.ends_with('\n');
        }
        self.attempt(|output| output.write_all(text.as_bytes()))?;
        if self.is_screen {
            self.attempt(Write::flush)?;
        }
        self.add_to_copy(text)
    }

    fn add_to_copy(&mut self, text: &str) -> Result<(), Stop> {
        match &mut self.copy {
            Some(copy) if copy.len() + text.len() > SAVED_RUN_BYTES => {
                return Err(Stop::Problem(Problem::RecordingTooLong));
            }
            Some(copy) => copy.push_str(text),
            None => {}
        }
        Ok(())
    }

    /// Gives what comes next on the screen a line of its own.
    pub fn end_line(&mut self) {
        if std::mem::take(&mut self.line_is_open) && self.is_screen {
            console::say("\n");
        }
    }

    /// Writes out what is left, and reports how the run ended.
    pub fn finish(mut self, ending: Ending) -> CommandResult {
        self.attempt(Write::flush).ok();
        if let Some(failure) = self.output_error.as_ref().and_then(console::output_failure) {
            return Err(failure);
        }
        let messages = self.program.messages_after(&ending);
        // The shell's prompt, or our message, gets a line of its own without changing the output.
        if (self.line_is_open && (self.is_screen || !messages.is_empty()))
            || interrupt::unless_pressed().is_err()
        {
            console::say("\n");
        }
        console::report(&messages);
        let error = messages.into_iter().find(|message| message.is_error());
        Ok(match error.map(|error| error.finding.problem) {
            None => Status::Success,
            Some(Problem::Interrupted { .. } | Problem::InterruptedReading) => Status::Interrupted,
            Some(problem) if problem.category() == Category::RunSetup => Status::CallFault,
            Some(_) => Status::ProgramFault,
        })
    }
}

impl Host for Terminal<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.show(printed.text)?;
        if self.is_screen {
            interrupt::catch();
        }
        interrupt::unless_pressed()
    }

    fn read(&mut self, _variable: VariableId) -> Result<String, Stop> {
        let (line, echoes) = match self.given.pop_front() {
            Some(line) => (line, true),
            None => {
                if self.keyboard.might_wait() {
                    interrupt::catch();
                    self.attempt(Write::flush)?;
                }
                (self.keyboard.line()?, self.echoes)
            }
        };
        if echoes {
            self.show(&format!("{line}\n"))?;
        } else if self.is_screen && io::stdin().is_terminal() {
            self.line_is_open = false;
            self.add_to_copy(&format!("{line}\n"))?;
        }
        Ok(line)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.dice.roll(low, high).map(Draw::from)
    }

    fn warn_of(&mut self, endless: &EndlessLoop) -> Result<(), Stop> {
        interrupt::catch();
        self.attempt(Write::flush)?;
        if self.line_is_open {
            console::say("\n");
        }
        console::report(&[self.program.warning_of(endless)]);
        // Output that never stops would sweep the warning off the screen before anyone saw it.
        if self.is_screen && endless.prints { interrupt::wait(TIME_TO_READ) } else { Ok(()) }
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.polls += 1;
        if self.polls > 1 {
            interrupt::catch();
            // Whoever reads the pipe shouldn't wait for ever for what a stuck program has printed.
            self.attempt(Write::flush)?;
        }
        interrupt::unless_pressed()
    }
}
