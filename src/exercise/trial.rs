//! Tries a program on all that an exercise has: the stored cases, the pool, and the rules on how it
//! may be written.

use std::collections::HashSet;

use super::runs::Sampler;
use super::runs::plan::{self, Choice};
use super::{Settings, pool, shrink};
use crate::check::{Case, CaseError, Exam, Examiner, Report, Sitting, Verdict};
use crate::program::Program;

pub(crate) const COUNTEREXAMPLE: &str = "contraexemplo";
/// Even with no pool, this many runs of the solution are looked at to tell what its results are.
const FEWEST_SAMPLED: usize = 100;
/// What shrinking one answer's failing input may cost.
const SHRINKING_STEPS: u64 = 20_000_000;

pub(crate) struct Trial {
    pub stored: Exam,
    with_solution: Option<WithSolution>,
}

struct WithSolution {
    solution: Program,
    examiner: Examiner,
    /// The stored cases and then the pool, the smallest run first.
    wider: Exam,
    /// The choices of each run of the pool.
    pool: Vec<Vec<Choice>>,
    /// No run was found that is not a stored case.
    is_all_stored: bool,
}

/// How a program did.
pub(crate) struct Assessment {
    /// One for each stored case.
    pub stored: Vec<Report>,
    /// The cases that it has besides, by name. None of them is approved.
    pub extra: Vec<(String, Report)>,
    /// It gives the same result whatever is typed, and so earns nothing.
    pub ignores_input: bool,
    /// What the stored cases took.
    pub steps: u64,
}

/// The runs from which a solution's results are told: `cases`, and a sample of those that `[entradas]` allows.
pub(super) struct Sample {
    pub examiner: Examiner,
    /// In the order in which they were picked.
    pub runs: Vec<(plan::Run, Case)>,
}

impl Sample {
    pub fn of(
        solution: &Program,
        settings: &Settings,
        sampler: &mut Sampler,
        cases: &[Case],
        size: usize,
    ) -> Self {
        let mut runs = Vec::new();
        if super::generate::has_all_inputs(solution, settings) {
            let sampled = pool::sample(sampler, size.max(FEWEST_SAMPLED)).into_iter();
            runs.extend(
                sampled.filter_map(|run| sampler.case_of(&run.choices).map(|case| (run, case))),
            );
        }
        let sampled: HashSet<_> = runs.iter().map(|(_, case)| case.script()).collect();
        let is_new = |case: &&Case| !sampled.contains(&case.script());
        let all = runs.iter().map(|(_, case)| case).chain(cases.iter().filter(is_new));
        Self { examiner: Examiner::new(solution, &settings.rules, all), runs }
    }
}

impl Trial {
    pub fn of_transcripts(stored: Exam) -> Self {
        Self { stored, with_solution: None }
    }

    /// The cases have the solution's inputs and draws.
    pub(super) fn of_solution(solution: Program, settings: &Settings, cases: Vec<Case>) -> Self {
        let mut sampler = Sampler::new(&solution, settings);
        let Sample { examiner, mut runs } =
            Sample::of(&solution, settings, &mut sampler, &cases, settings.pool_size);
        let known: HashSet<_> = cases.iter().map(Case::script).collect();
        let is_all_stored =
            !runs.is_empty() && runs.iter().all(|(_, case)| known.contains(&case.script()));
        runs.truncate(settings.pool_size);
        runs.retain(|(_, case)| !known.contains(&case.script()));
        runs.sort_by_cached_key(|(_, case)| case.size());
        let (pool, pool_cases): (Vec<_>, Vec<_>) =
            runs.into_iter().map(|(run, case)| (run.choices, case)).unzip();
        let stored = examiner.exam(&solution, cases);
        let wider = stored.with_pool(examiner.expect(&solution, pool_cases));
        Self {
            stored,
            with_solution: Some(WithSolution { solution, examiner, wider, pool, is_all_stored }),
        }
    }

    pub fn solution(&self) -> Option<&Program> {
        self.with_solution.as_ref().map(|with| &with.solution)
    }

    /// Whether an approval rests on more than a few cases: on a pool, or on every run that there is.
    pub fn is_thorough(&self) -> bool {
        self.with_solution.as_ref().is_some_and(|with| with.is_all_stored || !with.pool.is_empty())
    }

    /// The stored cases, and then the pool if there is one.
    pub fn widest(&self) -> &Exam {
        self.with_solution.as_ref().map_or(&self.stored, |with| &with.wider)
    }

    /// Whether this many of the stored cases are all the runs that the solution has.
    pub fn has_every_run(&self, cases: usize) -> bool {
        cases == self.stored.len()
            && self.with_solution.as_ref().is_some_and(|with| with.is_all_stored)
    }

    /// Fails only if a case turns out to be unusable.
    pub fn assess(&self, program: &Program, settings: &Settings) -> Result<Assessment, CaseError> {
        let mut sitting = self.stored.sit(program)?;
        let impossible = self
            .with_solution
            .as_ref()
            .filter(|_| sitting.worst_verdict() == Verdict::Review)
            .and_then(|with| sitting.impossible_run(&with.solution));
        if impossible.is_some() {
            sitting.accept_slips_in_draws();
        }
        let stored = (0..self.stored.len()).map(|case| sitting.report(case)).collect();
        let steps = (0..self.stored.len()).map(|case| sitting.steps(case)).sum();
        let mut assessment = Assessment { stored, extra: Vec::new(), ignores_input: false, steps };
        if let Some(with) = &self.with_solution
            && sitting.worst_verdict() != Verdict::Failed
        {
            let found = impossible
                .or_else(|| self.try_pool(with, &sitting, settings, &mut assessment.stored));
            assessment.extra.extend(found.map(|report| (COUNTEREXAMPLE.to_owned(), report)));
        }
        let reports =
            || assessment.stored.iter().chain(assessment.extra.iter().map(|(_, report)| report));
        if reports().any(|report| report.verdict() == Verdict::Failed)
            && reports().any(|report| report.verdict() != Verdict::Failed)
        {
            assessment.ignores_input = sitting.ignores_input(self.widest());
        }
        assessment.extra.extend(settings.requirements.breaches(program, &assessment.stored));
        Ok(assessment)
    }

    /// Gives a run that is not approved, if the pool has anything to add to `reports`. It may also lift their doubts.
    fn try_pool(
        &self,
        with: &WithSolution,
        sitting: &Sitting,
        settings: &Settings,
        reports: &mut [Report],
    ) -> Option<Report> {
        if with.pool.is_empty() {
            return None;
        }
        let (wide, stored) = (sitting.go_on_to(&with.wider), self.stored.len());
        let first_with =
            |verdict| (stored..with.wider.len()).find(|&case| wide.verdict(case) == verdict);
        if let Some(failed) = first_with(Verdict::Failed) {
            let smallest = self.shrink(with, sitting, settings, &wide, failed);
            return Some(smallest.unwrap_or_else(|| wide.report(failed)));
        }
        // More runs pin down slots that a few left in doubt.
        for (case, report) in reports.iter_mut().enumerate() {
            if report.verdict() == Verdict::Review
                && wide.verdict(case) == Verdict::Approved
                && !sitting.is_doubt_about_draws(case)
            {
                *report = wide.report(case);
            }
        }
        let is_approved = reports.iter().all(|report| report.verdict() == Verdict::Approved);
        first_with(Verdict::Review).filter(|_| is_approved).map(|case| wide.report(case))
    }

    /// The report on a run that is smaller than the pool's `failed` one, and fails too.
    fn shrink(
        &self,
        with: &WithSolution,
        sitting: &Sitting,
        settings: &Settings,
        wide: &Sitting,
        failed: usize,
    ) -> Option<Report> {
        // Each try would cost the whole limit, and the pool has its smallest runs first.
        if wide.ran_away(failed) {
            return None;
        }
        let stored = self.stored.len();
        let cost: u64 = (0..stored)
            .chain([failed])
            .map(|case| wide.steps(case) + with.wider.case(case).case.text.len() as u64 * 20)
            .sum();
        let tries = shrink::MOST_TRIES.min((SHRINKING_STEPS / cost.max(1)) as usize);
        let mut sampler = Sampler::new(&with.solution, settings);
        let (mut size, mut smallest) = (with.wider.case(failed).case.size(), None);
        shrink::shrink(with.pool[failed - stored].clone(), settings, tries, |choices| {
            let run = sampler.play(plan::of(choices))?;
            let case = sampler.case_of(&run.choices).filter(|case| case.size() < size)?;
            let (new_size, exam) =
                (case.size(), self.stored.with_pool(with.examiner.expect(&with.solution, [case])));
            let retried = sitting.go_on_to(&exam);
            if retried.verdict(stored) != Verdict::Failed {
                return None;
            }
            (size, smallest) = (new_size, Some(retried.report(stored)));
            Some(run.choices)
        });
        smallest
    }
}
