//! The state of one run: its steps, its public variables, and its fault once it has one.
//!
//! Nodes get the machine and the running routine's frame. To stop the run, a node gives the machine
//! a cause and returns the [`Halt`] that it gets back.

use std::collections::{HashSet, VecDeque};

use super::builder::Code;
use super::endless::EndlessLoop;
use super::fault::{Attempt, BusyLoop, Cause, Fault, Halt, StoppedRoutine};
use super::host::{Event, Host, Piece, Stop, Variables};
use super::ledger;
use super::nodes::Exit;
use super::value::Value;

use crate::diagnostic::Problem;

use crate::tree::{ExprId, Owner, PlaceId, RoutineId, Site, StatementId, Tree, Variable};

/// Steps between two polls of the host.
const SLICE: u64 = 1 << 16;

/// What changes how a program runs.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RunSettings {
    /// A number doesn't pass for a text.
    pub strict: bool,
    /// Each `leia` takes the next word instead of the next line.
    pub values_on_line: bool,
    /// `imprima` ends the line too.
    pub break_lines: bool,
    pub max_steps: Option<u64>,
    /// A loop that is proved endless stops the run even if it still prints or computes.
    pub stops_endless_loops: bool,
}

/// How often a run has dealt with its host.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Exchanges {
    pub prints: u64,
    /// Values, of which a line may have several.
    pub reads: usize,
    pub draws: usize,
}

/// A routine's own variables, by slot.
pub(super) type Frame = [Value];

/// Where a run keeps a variable's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Local(usize),
    Public(usize),
}

impl Slot {
    pub fn of(variable: &Variable) -> Self {
        match variable.owner {
            Owner::Routine(_) => Self::Local(variable.slot),
            Owner::Public => Self::Public(variable.slot),
        }
    }
}

/// What one `imprima` is putting together.
#[derive(Default)]
pub(super) struct PrintBuffer {
    pub text: String,
    pub pieces: Vec<Piece>,
}

pub(super) struct Machine<'r> {
    /// Steps left in this slice. Going below zero leads to `refuel`, which does all the rarer checks.
    fuel: i64,
    /// Steps used by the end of this slice.
    granted: u64,
    pub host: &'r mut dyn Host,
    pub code: &'r Code,
    pub tree: &'r Tree,
    pub settings: RunSettings,
    pub publics: Vec<Value>,
    /// The program's quoted texts, each made when first needed.
    pub texts: Vec<Value>,
    /// The host wants to know the operands of joined texts.
    pub keeps_seams: bool,
    pub call_depth: usize,
    /// Below this address the native stack must grow before another call.
    pub stack_floor: usize,
    /// Reused by every `imprima`.
    pub print_buffer: PrintBuffer,
    /// Typed values that no variable has taken yet.
    pub pending_input: VecDeque<String>,
    pub exchanges: Exchanges,
    /// The steps that had been taken at the last `imprima` or `leia`.
    pub last_shown_at: u64,
    /// The loop that the host has been warned of.
    pub endless: Option<EndlessLoop>,
    pub typed_together: Option<(String, StatementId)>,
    pub joined: HashSet<ExprId>,
    pub fault: Option<Box<Fault>>,
}

/// How a run ended.
#[derive(Debug)]
pub(crate) struct Ending {
    pub steps: u64,
    /// How many plain steps would have taken as long. It is never less than `steps`.
    pub cost: u64,
    /// Nothing if the program reached its end.
    pub fault: Option<Box<Fault>>,
    /// A typed line had values that were never read.
    pub left_input: bool,
    /// Each `+` that joined a text and another value.
    pub joined: HashSet<ExprId>,
    /// As in [`Fault`].
    pub typed_together: Option<(String, StatementId)>,
}

impl Code {
    /// `tree` is the one that this was built from.
    pub(crate) fn run(&self, tree: &Tree, settings: RunSettings, host: &mut dyn Host) -> Ending {
        ledger::with_fresh_books(|| {
            let mut machine = Machine {
                fuel: 0,
                granted: 0,
                keeps_seams: host.wants_operands(),
                host,
                code: self,
                tree,
                settings,
                publics: vec![Value::Unset; self.public_count],
                texts: Vec::new(),
                call_depth: 0,
                stack_floor: usize::MAX,
                print_buffer: PrintBuffer {
                    text: String::with_capacity(128),
                    pieces: Vec::with_capacity(8),
                },
                pending_input: VecDeque::new(),
                exchanges: Exchanges::default(),
                last_shown_at: 0,
                endless: None,
                typed_together: None,
                joined: HashSet::new(),
                fault: None,
            };
            let main = self.routine(self.main);
            let mut frame = vec![Value::Unset; main.slots];
            if let Err(Exit::Halt) =
                machine.on_larger_stack(|machine| main.body.run(machine, &mut frame))
            {
                machine.unwinding(self.main, &mut frame);
            }
            let (steps, mut fault) = (machine.steps(), machine.fault);
            if let Some(fault) = &mut fault {
                fault.publics = machine.publics;
            }
            Ending {
                steps,
                cost: steps + ledger::surcharges(),
                fault,
                left_input: !machine.pending_input.is_empty(),
                joined: machine.joined,
                typed_together: machine.typed_together,
            }
        })
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub fn steps(&self) -> u64 {
        self.granted.wrapping_sub(self.fuel as u64)
    }

    /// Spends steps. `site` is a reference so that it is loaded only if the run stops.
    #[inline(always)]
    pub fn step(&mut self, weight: u32, site: &Site) -> Result<(), Halt> {
        self.fuel -= i64::from(weight);
        if self.fuel < 0 { self.refuel(*site) } else { Ok(()) }
    }

    /// Whether this slice has so many steps left.
    #[inline(always)]
    pub fn has_fuel(&self, weight: u32) -> bool {
        self.fuel >= i64::from(weight)
    }

    /// Spends steps only if this slice has them.
    #[inline(always)]
    pub fn try_step(&mut self, weight: u32) -> bool {
        let has_fuel = self.has_fuel(weight);
        if has_fuel {
            self.fuel -= i64::from(weight);
        }
        has_fuel
    }

    #[cold]
    fn refuel(&mut self, site: Site) -> Result<(), Halt> {
        let used = self.steps();
        let Some(left) = self.settings.max_steps.unwrap_or(u64::MAX).checked_sub(used) else {
            return Err(self.halt(Cause::OutOfSteps, site));
        };
        self.fuel = left.min(SLICE) as i64;
        self.granted = used + left.min(SLICE);
        let polled = self.host.poll();
        self.obey(polled, site)
    }

    /// Takes an operation's result, charging for the work that it did.
    #[inline]
    pub fn settle<T>(&mut self, attempt: Attempt<T>, site: Site) -> Result<T, Halt> {
        let result = attempt.map_err(|refusal| self.halt(*refusal.0, site))?;
        self.fuel -= ledger::take_work().min(1 << 48) as i64;
        self.step(0, &site).map(|()| result)
    }

    /// The site to record in a text that is joined there, if the host wants to know.
    pub fn seam_at(&self, site: Site) -> Option<Site> {
        if self.keeps_seams { Some(site) } else { None }
    }

    /// Takes the host's answer.
    #[inline]
    pub fn obey<T>(&mut self, answer: Result<T, Stop>, site: Site) -> Result<T, Halt> {
        answer.map_err(|stop| self.halt(self.cause_of(stop), site))
    }

    fn cause_of(&self, stop: Stop) -> Cause {
        match stop {
            Stop::InputEnded => Cause::Problem(Problem::InputEnded { read: self.exchanges.reads }),
            Stop::Interrupted => Cause::Interrupted,
            Stop::Problem(problem) => Cause::Problem(problem),
            Stop::Enough => Cause::Host,
        }
    }

    /// Stops at a `leia` that the host gave no line to.
    #[cold]
    pub fn left_waiting(&mut self, stop: Stop, site: Site) -> Halt {
        let cause = match stop {
            Stop::Interrupted => Cause::InterruptedReading,
            stop => self.cause_of(stop),
        };
        self.halt(cause, site)
    }

    #[cold]
    pub fn fail(&mut self, problem: Problem, site: Site) -> Halt {
        self.halt(Cause::Problem(problem), site)
    }

    #[cold]
    pub fn unset(&mut self, place: PlaceId) -> Halt {
        self.halt(Cause::Unset(place), Site::Place(place))
    }

    #[cold]
    pub fn stop_in(&mut self, endless: EndlessLoop) -> Halt {
        let site = Site::Statement(endless.statement);
        self.halt(Cause::Endless(endless), site)
    }

    #[cold]
    pub fn warn_of(&mut self, endless: EndlessLoop) -> Result<(), Halt> {
        let (answer, site) = (self.host.warn_of(&endless), Site::Statement(endless.statement));
        self.endless = Some(endless);
        self.obey(answer, site)
    }

    #[cold]
    fn halt(&mut self, cause: Cause, site: Site) -> Halt {
        let fault = Fault {
            cause,
            site,
            calls: Vec::new(),
            busiest_loop: None,
            typed_together: self.typed_together.clone(),
            last_shown_at: self.last_shown_at,
            endless: self.endless.take(),
            innermost: None,
            publics: Vec::new(),
        };
        self.fault = Some(Box::new(fault));
        Halt
    }

    /// Keeps the variables of the first routine that a fault leaves.
    #[cold]
    pub fn unwinding(&mut self, routine: RoutineId, frame: &mut Frame) {
        if let Some(fault) = &mut self.fault
            && fault.innermost.is_none()
        {
            let locals = frame.iter_mut().map(std::mem::take).collect();
            fault.innermost = Some(StoppedRoutine { routine, locals });
        }
    }

    /// What a loop does when its body ends early. It started when the run had taken `steps_before`.
    #[cold]
    pub fn leaving_loop(
        &mut self,
        exit: Exit,
        header: Site,
        rounds: u64,
        steps_before: u64,
    ) -> Result<(), Exit> {
        let steps = self.steps() - steps_before;
        if let Some(fault) = &mut self.fault {
            let endless = fault.endless.as_ref().map(|endless| Site::Statement(endless.statement));
            let is_busier = fault
                .busiest_loop
                .is_none_or(|inner| inner.steps < steps / 2 && Some(inner.header) != endless);
            if is_busier || Some(header) == endless {
                fault.busiest_loop = Some(BusyLoop { header, rounds, steps });
            }
        }
        if let Exit::Break = exit { Ok(()) } else { Err(exit) }
    }

    #[inline(always)]
    pub fn variable<'v>(&'v mut self, frame: &'v mut Frame, slot: Slot) -> &'v mut Value {
        match slot {
            Slot::Local(slot) => &mut frame[slot],
            Slot::Public(slot) => &mut self.publics[slot],
        }
    }

    pub fn variables<'v>(&'v self, routine: RoutineId, frame: &'v Frame) -> Variables<'v> {
        Variables { routine, locals: frame, publics: &self.publics }
    }

    pub fn observe(
        &mut self,
        event: Event,
        routine: RoutineId,
        frame: &Frame,
        site: Site,
    ) -> Result<(), Halt> {
        let answer =
            self.host.observe(event, &Variables { routine, locals: frame, publics: &self.publics });
        // Looking at values must not count as the program's work.
        ledger::forget_work();
        self.obey(answer, site)
    }
}
