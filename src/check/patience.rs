//! How many steps an answer's runs get, once one of them has run away.
//!
//! An answer that never ends on one case mostly never ends on the others, and the whole limit on
//! each would hold up its class. But it may only be slow, and then it has earned every case that it
//! finishes. So the others get a short limit, and any sign of slowness brings the whole one back.

use std::collections::HashSet;

use super::comparer::Miss;
use super::expected::Expected;
use super::search::{TriedRun, checking_options};
use crate::limits::CASE_STEPS;
use crate::program::Program;
use crate::tree::Site;

/// The short limit is the whole one over this, and no less than it is by default.
const SHORT_SHARE: u64 = 100;
/// An answer is slow if it ends a run after more than the short limit over this.
const SLOW_SHARE: u64 = 4;

/// The steps that a run may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Limit {
    pub steps: u64,
    /// For once a run has run away. It may be no shorter.
    pub short: u64,
}

impl Limit {
    pub fn whole(program: &Program) -> Self {
        let steps = checking_options(program).max_steps.unwrap_or(CASE_STEPS);
        Self { steps, short: (steps.max(CASE_STEPS) / SHORT_SHARE).min(steps) }
    }

    pub fn shortened(self) -> Self {
        Self { steps: self.short, ..self }
    }

    /// For a run that is only worth trying if it goes much like this one.
    pub fn like(self, run: &TriedRun) -> Self {
        Self { steps: run.steps.saturating_mul(SHORT_SHARE).clamp(self.short, self.steps), ..self }
    }

    /// For an answer that is known to be slow.
    fn never_shortened(self) -> Self {
        Self { short: self.steps, ..self }
    }
}

/// Calls `attempt` on each case, with a limit, and again where that limit may have been unfair.
/// `run_in` finds the run in what it gives. Also gives the limit for any further runs.
///
/// The whole limit is paid on the smallest case that runs away at each place, and on the largest of
/// all: an answer that is too slow shows on the one, and one that is stuck only on small cases, on the other.
pub(super) fn try_each<'e, T>(
    program: &Program,
    cases: &[&'e Expected],
    mut attempt: impl FnMut(&'e Expected, Limit) -> T,
    run_in: impl for<'t> Fn(&'t T) -> Option<&'t TriedRun<'e>>,
) -> (Vec<T>, Limit) {
    let mut patience = Patience {
        whole: Limit::whole(program),
        places: HashSet::new(),
        has_run_out_of_steps: false,
        is_slow: false,
    };
    let mut order = Vec::from_iter(0..cases.len());
    order.sort_by_cached_key(|&case| cases[case].case.size());
    let mut results: Vec<Option<T>> = cases.iter().map(|_| None).collect();
    let mut try_case = |case: usize, limit: Limit, patience: &mut Patience| {
        let result = results[case].insert(attempt(cases[case], limit));
        run_in(result).and_then(|run| patience.learn_from(run, limit))
    };

    let mut cut_short = Vec::new();
    for case in order {
        match try_case(case, patience.limit(), &mut patience) {
            Some(place) if patience.places.contains(&place) => cut_short.push(case),
            Some(_) => _ = try_case(case, patience.whole, &mut patience),
            None => {}
        }
    }
    for (at, &case) in cut_short.iter().rev().enumerate() {
        if (at == 0 && patience.has_run_out_of_steps) || patience.is_slow {
            try_case(case, patience.whole_for_now(), &mut patience);
        }
    }
    (results.into_iter().flatten().collect(), patience.limit())
}

/// What an answer's runs have shown so far.
struct Patience {
    whole: Limit,
    /// Where it has run away with the whole limit.
    places: HashSet<Site>,
    /// One of those runs might have ended with more steps.
    has_run_out_of_steps: bool,
    is_slow: bool,
}

impl Patience {
    fn limit(&self) -> Limit {
        if self.is_slow || self.places.is_empty() {
            self.whole_for_now()
        } else {
            self.whole.shortened()
        }
    }

    fn whole_for_now(&self) -> Limit {
        if self.is_slow { self.whole.never_shortened() } else { self.whole }
    }

    /// Gives where the run was, if it ran away on less than the whole limit.
    fn learn_from(&mut self, run: &TriedRun, limit: Limit) -> Option<Site> {
        match run.ran_away_at {
            Some(place) if limit.steps < self.whole.steps => return Some(place),
            Some(place) => {
                self.places.insert(place);
                self.has_run_out_of_steps |= run.miss == Some(Miss::OutOfSteps);
            }
            None => {
                self.is_slow |=
                    run.steps > self.whole.short / SLOW_SHARE && run.miss != Some(Miss::Endless)
            }
        }
        None
    }
}
