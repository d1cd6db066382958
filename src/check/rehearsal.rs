//! Tries a program on single runs of an exam, at little cost and with no report.
//!
//! It gives no verdict. It tells a search which of thousands of programs are worth one, and which
//! come nearer to it than others.

use std::cell::OnceCell;

use super::case::Roll;
use super::comparer::Miss;
use super::exam::Exam;
use super::expected::Expected;
use super::patience::Limit;
use super::print_facts::PrintFacts;
use super::readers::{self, Leniency};
use super::screen::{Screen, fingerprint};
use super::search::{Effort, Search, SearchResult};
use super::tried::TriedRun;
use super::values::{Key, Mark};
use super::watch::watch;
use crate::program::{Program, Script};

/// What it costs, in steps, to start a run, to print a byte and to look for results in one.
const STEPS_PER_RUN: u64 = 150;
const STEPS_PER_BYTE_PRINTED: u64 = 3;
const STEPS_PER_BYTE_READ: u64 = 8;
/// And to mark a run, each of its pieces and each of its bytes.
const STEPS_TO_MARK: [u64; 3] = [600, 250, 15];
/// The nearness of a run that has all that is wanted, and fails all the same.
const NEAREST_MISS: f32 = 0.8;
const IN_DOUBT: f32 = 0.9;
/// What a run gains in `valores` just by coming to its end.
const FOR_ENDING: f32 = 0.1;

/// One program, and the exam that it is tried on.
pub(crate) struct Rehearsal<'p, 'e> {
    exam: &'e Exam,
    program: &'p Program,
    facts: OnceCell<PrintFacts<'p>>,
    /// In steps.
    pub cost: u64,
}

/// How one run went.
#[derive(Clone)]
pub(crate) struct Take<'e> {
    /// Which of the exam's runs it is.
    pub run: usize,
    pub fate: Fate,
    /// From 0 to 1, which only a pass has.
    pub nearness: f32,
    /// The same for takes of this run that went the same way.
    pub fingerprint: u32,
    tried: TriedRun<'e>,
    /// It has all the results, so its marking decides, and that depends on other runs too.
    is_complete: bool,
    /// In `valores`, if it ended well.
    screen: Option<Screen>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Passes,
    /// A person would have to decide, unless more runs lift the doubt.
    Doubted,
    /// It shows the results somewhere. Only [`Rehearsal::settle`] can tell if they are in their places.
    MayPass,
    /// It fails with the draws that were tried.
    MayFail,
    Fails,
}

impl Take<'_> {
    pub fn steps(&self) -> u64 {
        self.tried.steps
    }

    pub fn ran_out_of_steps(&self) -> bool {
        self.tried.miss == Some(Miss::OutOfSteps)
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.fate, Fate::MayFail | Fate::Fails)
    }

    /// What to type and draw to have it again.
    pub fn script(&self) -> Script {
        self.tried.script()
    }
}

impl Exam {
    pub fn run_count(&self) -> usize {
        self.runs.len()
    }
}

impl<'p, 'e> Rehearsal<'p, 'e> {
    pub fn new(exam: &'e Exam, program: &'p Program) -> Self {
        Self { exam, program, facts: OnceCell::new(), cost: 0 }
    }

    /// `earlier` is how a program much like this one did on the run, which saves work if they agree.
    pub fn take(&mut self, run: usize, earlier: Option<&Take<'e>>) -> Take<'e> {
        let mut take = match &self.exam.key {
            Some(key) => self.by_values(key, run, earlier),
            None => self.by_text(run, earlier),
        };
        let misfits = ranges_off_by_one(&self.exam.runs[run], &take.tried.rolls);
        if misfits > 0 && !take.has_failed() {
            let share = misfits as f32 / take.tried.rolls.len() as f32;
            (take.fate, take.nearness) = (Fate::Fails, NEAREST_MISS * (1.0 - share / 2.0));
        }
        take.fingerprint ^= misfits as u32;
        self.cost += STEPS_PER_RUN;
        take
    }

    fn facts(&self) -> &PrintFacts<'p> {
        self.facts.get_or_init(|| PrintFacts::of(&self.program.tree))
    }

    fn by_values(&mut self, key: &Key, run: usize, earlier: Option<&Take<'e>>) -> Take<'e> {
        let watched = watch(self.program, self.facts(), &self.exam.runs[run], &[]);
        let (screen, tried) = (watched.screen, watched.run);
        let fingerprint = fingerprint(&screen.text) ^ tried.miss.map_or(0, |_| u32::MAX);
        self.cost += tried.steps / 2 + STEPS_PER_BYTE_PRINTED * watched.printed as u64;
        if let Some(same) = earlier.filter(|earlier| earlier.fingerprint == fingerprint) {
            let fate = if same.is_complete { Fate::MayPass } else { same.fate };
            let screen = same.screen.as_ref().map(|_| screen);
            return Take { fate, tried, screen, ..*same };
        }
        self.cost += STEPS_PER_BYTE_READ * screen.text.len() as u64;
        let (share, has_ended) =
            (key.share_shown(run, &screen, self.facts()), tried.miss.is_none());
        let fate = match share >= 1.0 && has_ended {
            true => Fate::MayPass,
            false if tried.rolls.is_empty() => Fate::Fails,
            false => Fate::MayFail,
        };
        let nearness = match tried.miss {
            None => FOR_ENDING + (NEAREST_MISS - FOR_ENDING) * share,
            Some(Miss::LeftInput | Miss::ReadTooMuch) => FOR_ENDING * (1.0 + share) / 3.0,
            Some(_) => 0.0,
        };
        Take {
            run,
            fate,
            nearness,
            fingerprint,
            tried,
            is_complete: fate == Fate::MayPass,
            screen: has_ended.then_some(screen),
        }
    }

    /// Draws are searched for only if the likeliest ones lead further than before.
    fn by_text(&mut self, run: usize, earlier: Option<&Take<'e>>) -> Take<'e> {
        let expected = &self.exam.runs[run];
        let reader = readers::of_text(expected, Leniency::None);
        let mut search =
            Search::new(self.program, expected, reader, Effort::Brief, Limit::whole(self.program));
        let mut tried = search.run_once(earlier.map_or(&[], |earlier| &earlier.tried.rolls));
        let mut is_sure = tried.rolls.is_empty();
        let is_promising = earlier.is_none_or(|earlier| {
            let is_other = |(new, old): (&Roll, &Roll)| (new.low, new.high) != (old.low, old.high);
            (earlier.has_failed() && tried.furthest > earlier.tried.furthest)
                || tried.rolls.iter().zip(&earlier.tried.rolls).any(is_other)
        });
        if tried.miss.is_some() && !is_sure && is_promising {
            search.forget_draws();
            (tried, is_sure) = match search.run() {
                SearchResult::Found(run) | SearchResult::Exhausted(run) => (run, true),
                SearchResult::GaveUp(run) => (run, false),
            };
        }
        self.cost +=
            search.spent + search.runs * STEPS_PER_RUN + search.printed * STEPS_PER_BYTE_PRINTED;
        let (fate, nearness) = match tried.miss {
            None => (Fate::Passes, 1.0),
            Some(_) => (
                if is_sure { Fate::Fails } else { Fate::MayFail },
                NEAREST_MISS * tried.furthest as f32 / expected.atoms.len().max(1) as f32,
            ),
        };
        let fingerprint = fingerprint(format!("{:?} {}", tried.miss, tried.furthest));
        Take { run, fate, nearness, fingerprint, tried, is_complete: false, screen: None }
    }

    /// Decides the takes that may pass, which are all of this program's.
    pub fn settle(&mut self, takes: &mut [Take<'e>]) {
        let Some(key) = &self.exam.key else { return };
        if takes.iter().all(|take| take.fate != Fate::MayPass) {
            return;
        }
        let screens: Vec<(usize, &Screen)> =
            takes.iter().filter_map(|take| Some((take.run, take.screen.as_ref()?))).collect();
        let [per_run, per_piece, per_byte] = STEPS_TO_MARK;
        for (_, Screen { pieces, text, .. }) in &screens {
            self.cost += per_run + per_piece * pieces.len() as u64 + per_byte * text.len() as u64;
        }
        let marks = key.mark(self.facts(), &screens, 0).marks;
        for (take, mark) in takes.iter_mut().filter(|take| take.screen.is_some()).zip(marks) {
            if take.fate == Fate::MayPass {
                (take.fate, take.nearness) = match mark {
                    Mark::Right => (Fate::Passes, 1.0),
                    Mark::Doubt(_) => (Fate::Doubted, IN_DOUBT),
                    Mark::Wrong(_) => (Fate::Fails, NEAREST_MISS),
                };
            }
        }
    }
}

/// How many of the draws have one value more or less than the case's, which no output need show.
fn ranges_off_by_one(expected: &Expected, rolls: &[Roll]) -> usize {
    let recorded = || expected.case.draws.iter().flatten().take(20).map(|roll| roll.width());
    let is_off = |roll: &&Roll| {
        recorded().all(|width| width != roll.width())
            && recorded().any(|width| width.abs_diff(roll.width()) == 1)
    };
    rolls.iter().filter(is_off).count()
}
