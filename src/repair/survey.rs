//! Which of an exercise's runs a program fails.

use std::collections::HashSet;

use crate::check::{Exam, Fate, Rehearsal, Take};
use crate::exercise::Trial;
use crate::program::{Options, Program};
use crate::tree::LineId;

/// A run is first allowed this many steps, or this many times what the solution takes.
const FEWEST_STEPS: u64 = 1_500;
const SLOWER_THAN_SOLUTION: u64 = 5;
/// A run that takes more steps than it is first allowed is given this many, in case it is only slow.
const PATIENT_STEPS: u64 = 400_000;
const MOST_STEPS: u64 = 3_000_000;
/// More failures than this say nothing new.
const ENOUGH_FAILURES: usize = 16;
const FEWEST_RUNS: usize = 40;

pub(super) struct RunSurvey<'e> {
    /// The stored cases' first, as far as the survey went.
    pub takes: Vec<Take<'e>>,
    /// In steps.
    pub cost: u64,
}

/// What is enough for most runs of a right answer.
pub(super) fn usual_steps(trial: &Trial) -> u64 {
    let Some(solution) = trial.solution() else { return 4 * FEWEST_STEPS };
    let (mut rehearsal, mut steps) = (Rehearsal::new(&trial.stored, solution), Vec::new());
    while steps.len() < trial.stored.run_count() && rehearsal.cost < MOST_STEPS {
        steps.push(rehearsal.take(steps.len(), None).steps());
    }
    steps.sort_unstable();
    FEWEST_STEPS.max(SLOWER_THAN_SOLUTION * steps.get(steps.len() * 3 / 4).copied().unwrap_or(0))
}

impl<'e> RunSurvey<'e> {
    /// Each run is allowed `steps`, unless the program turns out to be slow and not endless.
    pub fn of(program: &mut Program, exam: &'e Exam, steps: u64) -> Self {
        let own_limit = program.options.max_steps;
        let allow = |program: &mut Program, steps: u64| {
            program.options.max_steps = Some(steps.min(own_limit.unwrap_or(u64::MAX)));
        };
        allow(program, steps);
        let mut survey = Self::with_limit(program, exam);
        if let Some(unfinished) = survey.takes.iter().find(|take| take.ran_out_of_steps()) {
            allow(program, PATIENT_STEPS.max(steps));
            let mut retry = Rehearsal::new(exam, program);
            let is_slow = !retry.take(unfinished.run, None).ran_out_of_steps();
            let cost = survey.cost + retry.cost;
            if is_slow {
                survey = Self::with_limit(program, exam);
                survey.takes.retain(|take| !take.ran_out_of_steps());
            }
            survey.cost = cost + if is_slow { survey.cost } else { 0 };
        }
        program.options.max_steps = own_limit;
        survey
    }

    fn with_limit(program: &Program, exam: &'e Exam) -> Self {
        let (mut rehearsal, mut takes, mut failures) =
            (Rehearsal::new(exam, program), Vec::new(), 0);
        for run in 0..exam.run_count() {
            let take = rehearsal.take(run, None);
            failures += usize::from(take.has_failed());
            takes.push(take);
            if rehearsal.cost > MOST_STEPS || (failures >= ENOUGH_FAILURES && run >= FEWEST_RUNS) {
                break;
            }
        }
        rehearsal.settle(&mut takes);
        Self { takes, cost: rehearsal.cost }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Take<'e>> {
        self.takes.iter().filter(|take| take.has_failed())
    }

    /// Whether a full trial might approve the program.
    pub fn may_pass(&self) -> bool {
        self.takes.iter().all(|take| take.fate != Fate::Fails)
    }

    /// How many of the program's lines the first runs never go through.
    pub fn idle_lines(&self, program: &Program) -> usize {
        let tree = &program.tree;
        let mut idle: HashSet<LineId> =
            tree.all_statements().into_iter().flat_map(|own| tree.lines_of(own)).collect();
        let options = Options { max_steps: Some(FEWEST_STEPS), ..program.options.clone() };
        for take in self.takes.iter().take(FEWEST_RUNS) {
            let run = program.lines_run(&take.script(), &options);
            idle.retain(|line| !run.contains(line));
        }
        idle.len()
    }

    /// From 0 to 1.
    pub fn nearness(&self) -> f32 {
        self.takes.iter().map(|take| take.nearness).sum::<f32>() / self.takes.len().max(1) as f32
    }
}
