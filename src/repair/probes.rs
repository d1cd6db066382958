//! The few runs on which each edit of one program is tried, and what they say of where its fault is.

use std::collections::{HashMap, HashSet};

use super::survey::RunSurvey;
use crate::check::{Exam, Fate, Rehearsal, Take};
use crate::program::{Options, Program};
use crate::tree::LineId;

const MOST_FAILING: usize = 8;
const MOST_PASSING: usize = 8;
/// How many of each are looked at, to find runs that go through different lines.
const MOST_TRACED: usize = 20;
/// An edit that does no good on this many failing runs is given up.
const PATIENCE: usize = 4;
const MOST_REJECTERS: usize = 6;
/// An observed step costs this many plain ones.
const OBSERVING: u64 = 8;

pub(super) struct Probes<'e> {
    exam: &'e Exam,
    failing: Vec<ProbeRun<'e>>,
    passing: Vec<ProbeRun<'e>>,
    /// Runs that were found to reject edits which pass all the others.
    rejecters: Vec<usize>,
    /// Of earlier edits, by what they made the probes print.
    effects: HashMap<u32, EditEffect>,
    minds_doubts: bool,
    /// Of all the runs that were surveyed.
    failing_share: f32,
    /// For the edited programs.
    pub options: Options,
    /// In steps, since it was last taken.
    pub cost: u64,
}

struct ProbeRun<'e> {
    take: Take<'e>,
    lines: HashSet<LineId>,
}

/// What an edit does on the probes.
#[derive(Debug, Clone, Copy)]
pub(super) enum EditEffect {
    PassesAll,
    /// It does better on some failing run, as no earlier edit did, and has this nearness in all.
    Helps(f32),
    Nothing,
}

/// What is asked of an edit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// To mend all that is left.
    Finish,
    /// That, or to be a step on the way.
    Advance,
}

impl<'e> Probes<'e> {
    /// `steps` is what a run is allowed at least.
    pub fn choose(program: &Program, exam: &'e Exam, survey: &RunSurvey<'e>, steps: u64) -> Self {
        // A doubt is worth mending only when nothing else is left, as a few runs often raise one.
        let minds_doubts = survey.failures().next().is_none();
        let is_failed =
            |take: &&Take| take.has_failed() || (minds_doubts && take.fate == Fate::Doubted);
        let (mut failed, passed): (Vec<&Take>, Vec<&Take>) =
            survey.takes.iter().partition(is_failed);
        let failing_share = failed.len() as f32 / survey.takes.len().max(1) as f32;
        // With other draws, a run that only may fail could pass.
        if failed.iter().any(|take| take.fate == Fate::Fails) {
            failed.retain(|take| take.fate == Fate::Fails);
        }
        let mut cost = 0;
        let mut varied = |takes: Vec<&Take<'e>>, most| varied(program, takes, most, &mut cost);
        let (failing, passing) = (varied(failed, MOST_FAILING), varied(passed, MOST_PASSING));
        let ended = failing.iter().chain(&passing).filter(|probe| !probe.take.ran_out_of_steps());
        let longest = ended.map(|probe| probe.take.steps()).max().unwrap_or(0);
        let options =
            Options { max_steps: Some(steps.max(3 * longest)), ..program.options.clone() };
        Self {
            exam,
            failing,
            passing,
            rejecters: Vec::new(),
            effects: HashMap::new(),
            minds_doubts,
            failing_share,
            options,
            cost,
        }
    }

    /// How much the failing runs point at these lines, from 0 to 1 (Ochiai's measure). Nothing if
    /// too few of them pass through for the aim.
    pub fn suspicion(&self, lines: &[LineId], aim: Aim) -> Option<f32> {
        let through =
            |probes: &[ProbeRun]| probes.iter().filter(|own| own.goes_through(lines)).count();
        let (failing, passing) = (through(&self.failing), through(&self.passing));
        let needed = if aim == Aim::Finish { self.failing.len() } else { 1 };
        let scale = ((self.failing.len() * (failing + passing)) as f32).sqrt();
        (failing >= needed.max(1)).then(|| failing as f32 / scale)
    }

    /// From now on, an edit must also pass some of the runs that `survey` failed.
    pub fn learn_from(&mut self, survey: &RunSurvey) {
        for take in survey.failures().filter(|take| take.fate == Fate::Fails).take(2) {
            if !self.rejecters.contains(&take.run) {
                self.rejecters.insert(0, take.run);
            }
        }
        self.rejecters.truncate(MOST_REJECTERS);
    }

    pub fn first_failure(&self) -> Option<&Take<'e>> {
        self.failing.first().map(|probe| &probe.take)
    }

    /// `edited` differs from the program only at `lines`.
    pub fn try_out(&mut self, edited: &Program, lines: &[LineId], aim: Aim) -> EditEffect {
        let mut rehearsal = Rehearsal::new(self.exam, edited);
        let effect = self.effect(&mut rehearsal, lines, aim);
        self.cost += rehearsal.cost;
        effect
    }

    fn effect(
        &mut self,
        rehearsal: &mut Rehearsal<'_, 'e>,
        lines: &[LineId],
        aim: Aim,
    ) -> EditEffect {
        let (mut takes, mut helps, mut tried) = (Vec::new(), false, 0);
        for at in 0..self.failing.len() {
            let ProbeRun { take: before, .. } = &self.failing[at];
            let is_touched = self.failing[at].goes_through(lines);
            let take = match is_touched {
                true => rehearsal.take(before.run, Some(before)),
                false => before.clone(),
            };
            helps |= !take.has_failed() || take.nearness > before.nearness;
            tried +=
                usize::from(is_touched) * if take.ran_out_of_steps() { PATIENCE / 2 } else { 1 };
            if take.has_failed() && aim == Aim::Finish {
                // The run that rejected this edit is likely to reject the next.
                self.failing[..=at].rotate_right(1);
                return EditEffect::Nothing;
            } else if !helps && tried >= PATIENCE {
                return EditEffect::Nothing;
            }
            takes.push(take);
        }
        if !helps {
            return EditEffect::Nothing;
        }
        for ProbeRun { take: before, .. } in &self.passing {
            let take = rehearsal.take(before.run, Some(before));
            if take.has_failed() && aim == Aim::Finish {
                return EditEffect::Nothing;
            }
            takes.push(take);
        }
        if takes.iter().all(|take| !take.has_failed()) {
            takes.extend(self.rejecters.iter().map(|&run| rehearsal.take(run, None)));
        }
        let fingerprint =
            takes.iter().fold(0, |sum: u32, take| sum.rotate_left(5) ^ take.fingerprint);
        match self.effects.get(&fingerprint) {
            Some(EditEffect::PassesAll) => return EditEffect::PassesAll,
            Some(_) => return EditEffect::Nothing,
            None => rehearsal.settle(&mut takes),
        }
        let effect = self.effect_of(&takes);
        self.effects.insert(fingerprint, effect);
        effect
    }

    /// `takes` are those of the failing probes, of the passing ones, and perhaps of the rejecters.
    fn effect_of(&self, takes: &[Take]) -> EditEffect {
        let passes = |take: &Take| {
            take.fate == Fate::Passes || (take.fate == Fate::Doubted && !self.minds_doubts)
        };
        if takes.iter().all(passes) {
            return EditEffect::PassesAll;
        }
        let (failing, passing) = takes.split_at(self.failing.len());
        let is_better = |(take, probe): (&Take, &ProbeRun)| take.nearness > probe.take.nearness;
        if !failing.iter().zip(&self.failing).any(is_better) {
            return EditEffect::Nothing;
        }
        let mean = |takes: &[Take]| {
            takes.iter().map(|take| take.nearness).sum::<f32>() / takes.len().max(1) as f32
        };
        EditEffect::Helps(
            self.failing_share * mean(failing) + (1.0 - self.failing_share) * mean(passing),
        )
    }
}

impl ProbeRun<'_> {
    fn goes_through(&self, lines: &[LineId]) -> bool {
        lines.iter().any(|line| self.lines.contains(line))
    }
}

/// Up to `most` short runs: first those that each go through lines of their own, then any.
fn varied<'e>(
    program: &Program,
    mut takes: Vec<&Take<'e>>,
    most: usize,
    cost: &mut u64,
) -> Vec<ProbeRun<'e>> {
    let mut steps: Vec<u64> = takes.iter().map(|take| take.steps()).collect();
    steps.sort_unstable();
    let usual = steps.get(steps.len() / 2).copied().unwrap_or(0);
    takes.sort_by_key(|take| take.steps() > (2 * usual).max(200));
    let (mut distinct, mut alike): (Vec<ProbeRun>, Vec<ProbeRun>) = Default::default();
    for take in takes.into_iter().take(MOST_TRACED) {
        // A run that stopped at its first difference is followed no further than that.
        let options = Options { max_steps: Some(take.steps() + 1), ..program.options.clone() };
        let probe =
            ProbeRun { lines: program.lines_run(&take.script(), &options), take: take.clone() };
        *cost += OBSERVING * take.steps() + 200;
        let is_new = distinct.iter().all(|known| known.lines != probe.lines);
        if is_new {
            distinct.push(probe)
        } else {
            alike.push(probe)
        }
        if distinct.len() == most
            || (take.steps() > 2_000 && distinct.len() + alike.len() >= most / 2)
        {
            break;
        }
    }
    distinct.into_iter().chain(alike).take(most).collect()
}
