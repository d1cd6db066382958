//! How many steps an answer's runs get, once one of them has run away.
//!
//! An answer that never ends on one case mostly never ends on the others, and the whole limit on
//! each would hold up its class. But it may only be slow, and then it has earned every case that it
//! finishes. So the others get a short limit, which grows with any sign of slowness.

use std::collections::HashSet;

use super::comparer::Miss;
use super::expected::Expected;
use super::search::{checking_options, options_within};
use super::tried::TriedRun;
use crate::limits::CASE_STEPS;
use crate::program::Program;
use crate::runtime::{Event, Stop};
use crate::tree::{LineId, Site};

/// The short limit is the whole one over this, and no less than it is by default.
const SHORT_SHARE: u64 = 100;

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
}

/// Calls `attempt` on each case, with a limit, and again where that limit may have been unfair.
/// `run_in` finds the run in what it gives. Also gives the limit for any further runs.
///
/// The whole limit is paid on the smallest case that runs away at each place. The cases that are cut
/// short then get two more tries of about that cost: one for the largest, and one between all the
/// others. If any of them ends, the answer is slow, and they all get the whole limit. So they do if
/// the loop has ended on another case, as a grade is then at stake.
pub(super) fn try_each<'e, T>(
    program: &Program,
    cases: &[&'e Expected],
    mut attempt: impl FnMut(&'e Expected, Limit) -> T,
    run_in: impl for<'t> Fn(&'t T) -> Option<&'t TriedRun<'e>>,
) -> (Vec<T>, Limit) {
    let mut patience = Patience::new(Limit::whole(program));
    let mut order = Vec::from_iter(0..cases.len());
    order.sort_by_cached_key(|&case| cases[case].case.size());
    let mut results: Vec<Option<T>> = cases.iter().map(|_| None).collect();
    let mut try_case =
        |case: usize, steps: u64, patience: &mut Patience, into: &mut [Option<T>]| {
            let result = into[case].insert(attempt(cases[case], Limit { steps, ..patience.whole }));
            let place = patience.learn_from(run_in(result)?, steps)?;
            Some(CutShort { case, steps, place })
        };

    let mut cut_short = Vec::new();
    for case in order {
        match try_case(case, patience.limit().steps, &mut patience, &mut results) {
            Some(cut) if patience.places.contains(&cut.place) => cut_short.push(cut),
            Some(_) => _ = try_case(case, patience.whole.steps, &mut patience, &mut results),
            None => {}
        }
    }
    let mut runs = results.iter().flatten().filter_map(&run_in);
    if !cut_short.is_empty() && runs.any(|run| gets_past(&patience.places, program, run)) {
        patience.spare_steps = u64::MAX;
    }

    let mut retry = |cut: CutShort, steps: u64, patience: &mut Patience| {
        let steps =
            (steps - steps % patience.unit).clamp(patience.whole.short, patience.whole.steps);
        if steps > cut.steps {
            try_case(cut.case, steps, patience, &mut results)
        } else {
            Some(cut)
        }
    };
    let largest = cut_short.pop_if(|_| patience.has_run_out_of_steps);
    let share = patience.spare_steps / cut_short.len().max(1) as u64;
    let tries = largest.map(|cut| (cut, patience.spare_steps)).into_iter();
    let still_cut: Vec<CutShort> = tries
        .chain(cut_short.into_iter().map(|cut| (cut, share)))
        .filter_map(|(cut, steps)| retry(cut, steps, &mut patience))
        .collect();
    for cut in still_cut {
        retry(cut, 0, &mut patience);
    }
    (results.into_iter().flatten().collect(), patience.limit())
}

/// Whether the run came to one of these loops or subprograms, and to its end all the same.
fn gets_past(places: &HashSet<Site>, program: &Program, run: &TriedRun) -> bool {
    if run.miss.is_some() {
        return false;
    }
    let options = options_within(program, Limit::whole(program).short);
    let mut has_come = false;
    program.observe(&run.script(), &options, |event, _| {
        if let Event::Line(LineId { statement, .. }) = event {
            let sites = [Site::Statement(statement), Site::Header(program.tree[statement].routine)];
            has_come = sites.iter().any(|site| places.contains(site));
        }
        if has_come { Err(Stop::Enough) } else { Ok(()) }
    });
    has_come
}

/// A case that ran away on less than the whole limit.
struct CutShort {
    case: usize,
    steps: u64,
    place: Site,
}

/// What an answer's runs have shown so far.
struct Patience {
    /// Its short limit is far above every run that has ended.
    whole: Limit,
    /// Limits are multiples of this, as reports tell them.
    unit: u64,
    /// Where it has run away with the whole limit.
    places: HashSet<Site>,
    /// One of those runs might have ended with more steps.
    has_run_out_of_steps: bool,
    /// For each further try: the steps of the longest of them, or fewer if they were costly ones.
    spare_steps: u64,
}

impl Patience {
    fn new(whole: Limit) -> Self {
        let (unit, places) = (whole.short.max(1), HashSet::new());
        Self { whole, unit, places, has_run_out_of_steps: false, spare_steps: 0 }
    }

    fn limit(&self) -> Limit {
        if self.places.is_empty() { self.whole } else { self.whole.shortened() }
    }

    /// Gives where the run was, if it ran away and its `limit` was less than the whole one.
    fn learn_from(&mut self, run: &TriedRun, limit: u64) -> Option<Site> {
        match run.ran_away_at {
            Some(place) if limit < self.whole.steps => return Some(place),
            Some(place) => {
                self.places.insert(place);
                self.has_run_out_of_steps |= run.miss == Some(Miss::OutOfSteps);
                let cost_per_step = (run.cost + run.steps / 2) / run.steps.max(1);
                let steps = run.steps.min(self.whole.steps) / cost_per_step.max(1);
                self.spare_steps = self.spare_steps.max(steps);
            }
            None if run.miss == Some(Miss::Endless) => {}
            None => {
                let steps = self.whole.like(run).steps;
                self.whole.short = steps.next_multiple_of(self.unit).min(self.whole.steps);
            }
        }
        None
    }
}
