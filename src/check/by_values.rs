//! Judges all the cases together in `valores`.
//!
//! The program is first watched with each case's own draws. Only where that fails are other draws
//! searched for, and then all the runs are marked again.

use super::by_text::marking_advice;
use super::case::{CaseError, Form};
use super::comparer::Miss;
use super::expected::Expected;
use super::outcome::{Outcome, PoolBudget, SEARCH_GAVE_UP};
use super::patience::{Limit, try_each};
use super::print_facts::PrintFacts;
use super::screen::Screen;
use super::search::{Effort, Search, SearchResult};
use super::tried::TriedRun;
use super::values::{Key, Mark, Marking, Remark, SlotGuide, Strictness};
use super::watch::{Watched, watch, watch_within};
use super::{Verdict, luck};
use crate::program::Program;

pub(super) struct ValuesJudge<'p, 'e> {
    program: &'p Program,
    facts: PrintFacts<'p>,
    key: &'e Key,
    cases: &'e [Expected],
    /// One for each of the first cases.
    runs: Vec<CaseRun<'e>>,
    /// So many of the first cases are known to be right, and the rest are the pool's.
    anchors: usize,
    /// For the runs that look for draws.
    limit: Limit,
}

struct CaseRun<'e> {
    watched: Watched<'e>,
    /// Were it to fail, other draws might still do.
    is_unsettled: bool,
    /// A run with other draws that never ended.
    hang: Option<TriedRun<'e>>,
}

impl<'e> CaseRun<'e> {
    fn new(watched: Watched<'e>) -> Self {
        Self { watched, is_unsettled: false, hang: None }
    }

    /// Whether it left output that is worth reading.
    fn is_readable(&self) -> bool {
        matches!(self.watched.run.miss, None | Some(Miss::ReadTooMuch | Miss::LeftInput))
    }
}

impl<'p, 'e> ValuesJudge<'p, 'e> {
    pub fn new(program: &'p Program, key: &'e Key, cases: &'e [Expected]) -> Self {
        Self {
            program,
            facts: PrintFacts::of(&program.tree),
            key,
            cases,
            runs: Vec::new(),
            anchors: 0,
            limit: Limit::whole(program),
        }
    }

    pub fn judge_stored(mut self) -> Result<(Vec<Outcome<'e>>, Marking), CaseError> {
        let attempt =
            |expected, limit| watch_within(limit, self.program, &self.facts, expected, &[]);
        let cases = Vec::from_iter(self.cases);
        let (runs, limit) = try_each(self.program, &cases, attempt, |watched| Some(&watched.run));
        self.limit = limit;
        for (expected, watched) in self.cases.iter().zip(runs) {
            if expected.case.form == Form::Plain && watched.run.miss == Some(Miss::ReadTooMuch) {
                let message = format!(
                    "comparando só os valores, não dá para saber o que foi digitado numa execução sem marcas: {}.",
                    marking_advice(self.program)
                );
                return Err(CaseError::at(&expected.case.name, 1, message));
            }
            self.runs.push(CaseRun::new(watched));
        }
        let (mut outcomes, marking) = self.settle(&mut PoolBudget::default());
        if outcomes
            .iter()
            .any(|outcome| !outcome.run.rolls.is_empty() || outcome.expected.case.needed_draws > 0)
        {
            let guide = self.guide();
            for (case, outcome) in outcomes
                .iter_mut()
                .enumerate()
                .filter(|(_, outcome)| outcome.verdict == Verdict::Approved)
            {
                // The reader lives no longer than the guide, so a copy of the outcome is checked.
                let mut checked = outcome.clone();
                luck::check_draws(
                    self.program,
                    self.key.reader(case, &guide, guide.strictness()),
                    &mut checked,
                );
                (outcome.verdict, outcome.reason, outcome.luck) =
                    (checked.verdict, checked.reason, checked.luck);
            }
        }
        Ok((outcomes, marking))
    }

    /// The first cases are the stored ones, which went as `stored` says. The pool ends with the budget.
    pub fn judge_with_pool(
        mut self,
        stored: &[Outcome],
        budget: &mut PoolBudget,
    ) -> Vec<Outcome<'e>> {
        self.anchors = stored.len();
        for (case, expected) in self.cases.iter().enumerate() {
            let rolls = stored.get(case).map_or(&[][..], |outcome| &outcome.run.rolls);
            let mut watched = watch(self.program, &self.facts, expected, rolls);
            // A stored case that was wrong, though not beyond doubt, says nothing of the slots.
            if let Some(outcome) = stored
                .get(case)
                .filter(|outcome| outcome.reason.is_some() && outcome.remark.is_some())
            {
                watched.run.miss = outcome.run.miss;
            }
            let has_run_away = watched.run.never_ends();
            if case >= self.anchors {
                budget.spend_on_run(&watched.run, watched.screen.text.len());
            }
            if watched.run.ran_away_at.is_some() {
                self.limit = self.limit.shortened();
            }
            self.runs.push(CaseRun::new(watched));
            if case >= self.anchors && (budget.is_spent() || has_run_away) {
                break;
            }
        }
        self.settle(budget).0
    }

    fn settle(&mut self, budget: &mut PoolBudget) -> (Vec<Outcome<'e>>, Marking) {
        let (outcomes, marking) = self.mark();
        let may_be_draws = |&case: &usize| {
            outcomes[case].verdict == Verdict::Failed && !outcomes[case].run.rolls.is_empty()
        };
        let failed: Vec<usize> = (self.anchors..outcomes.len()).filter(may_be_draws).collect();
        if failed.is_empty() {
            return (outcomes, marking);
        }
        let guide = self.guide();
        for case in failed {
            if self.anchors > 0 && budget.is_spent() {
                self.runs[case].is_unsettled = !outcomes[case].run.never_ends();
            } else {
                self.search_draws(case, &guide, budget);
            }
        }
        self.mark()
    }

    fn search_draws(&mut self, case: usize, guide: &SlotGuide, budget: &mut PoolBudget) {
        let (expected, effort) =
            (&self.cases[case], if self.anchors > 0 { Effort::Brief } else { Effort::Full });
        let mut search = |strictness| {
            let mut search = Search::new(
                self.program,
                expected,
                self.key.reader(case, guide, strictness),
                effort,
                self.limit,
            );
            let result = search.run();
            budget.spend_on_search(result.run(), search.spent);
            if result.run().ran_away_at.is_some() {
                self.limit = self.limit.shortened();
            }
            result
        };
        let (run, is_unsettled) = match search(Strictness::Strict) {
            SearchResult::Found(run) => (run, false),
            SearchResult::GaveUp(_) if self.runs[case].watched.run.never_ends() => return,
            SearchResult::GaveUp(run) => (run, true),
            // With values to spare, draws that give the results somewhere may not give them in their slots.
            SearchResult::Exhausted(_) if guide.has_extras => match search(Strictness::Loose) {
                SearchResult::Found(run) => (run, true),
                SearchResult::Exhausted(_) | SearchResult::GaveUp(_) => return,
            },
            SearchResult::Exhausted(_) => return,
        };
        let watch_with = |rolls| watch(self.program, &self.facts, expected, rolls);
        let first = &self.runs[case].watched.run;
        let hang = run.hang.as_ref().map(|hang| {
            if first.never_ends() { first.clone() } else { watch_with(&hang.rolls).run }
        });
        let hang = hang.filter(TriedRun::never_ends);
        self.runs[case] = CaseRun { watched: watch_with(&run.rolls), is_unsettled, hang };
    }

    /// The runs that left output worth reading, each with the index of its case.
    fn screens(&self) -> Vec<(usize, &Screen)> {
        let runs = self.runs.iter().enumerate().filter(|(_, run)| run.is_readable());
        runs.map(|(case, run)| (case, &run.watched.screen)).collect()
    }

    fn guide(&self) -> SlotGuide {
        self.key.guide(&self.facts, &self.screens())
    }

    fn mark(&self) -> (Vec<Outcome<'e>>, Marking) {
        let screens = self.screens();
        let anchors = screens.partition_point(|&(case, _)| case < self.anchors);
        let mut marking = self.key.mark(&self.facts, &screens, anchors);
        let mut outcomes: Vec<Outcome> = self
            .runs
            .iter()
            .zip(self.cases)
            .map(|(run, expected)| Outcome::of(expected, run.watched.run.clone()))
            .collect();
        let has_wrong_results = marking.marks.iter().any(Mark::is_wrong)
            || self.runs[self.anchors..].iter().any(|run| !run.is_readable());
        let always_reads_more =
            outcomes.iter().all(|outcome| outcome.run.miss == Some(Miss::ReadTooMuch));
        for (&(case, screen), mark) in screens.iter().zip(std::mem::take(&mut marking.marks)) {
            let outcome = &mut outcomes[case];
            match (outcome.run.miss, mark) {
                (None, Mark::Right) => {}
                (None, Mark::Wrong(remark)) => {
                    blame(outcome, screen, remark.unwrap_or_default(), Verdict::Failed)
                }
                (None, Mark::Doubt(remark)) => blame(outcome, screen, remark, Verdict::Review),
                (Some(Miss::LeftInput), _) if !has_wrong_results && self.key.pins_slots() => {
                    outcome.doubt("os resultados estão certos, mas o programa termina sem ler todos os valores");
                }
                (Some(_), _)
                    if always_reads_more && !has_wrong_results && self.key.pins_slots() =>
                {
                    outcome.doubt("os resultados estão certos, mas depois deles o programa pede mais um valor");
                }
                (Some(_), _) => {}
            }
        }
        for (case, outcome) in outcomes.iter_mut().enumerate() {
            if let Some(hang) = &self.runs[case].hang {
                *outcome = Outcome::of_hang(outcome.expected, hang.clone());
            } else if outcome.verdict == Verdict::Failed && self.runs[case].is_unsettled {
                if case < self.anchors || self.anchors == 0 {
                    outcome.doubt(SEARCH_GAVE_UP)
                } else {
                    outcome.skip()
                }
            }
        }
        (outcomes, marking)
    }
}

/// Makes the run miss where the remark points.
fn blame(outcome: &mut Outcome, screen: &Screen, remark: Remark, verdict: Verdict) {
    outcome.verdict = verdict;
    outcome.run.miss = match remark.at {
        Some(at) => Some(Miss::Printed(at - screen.reads_before(at))),
        None if verdict == Verdict::Failed => Some(Miss::EndedEarly),
        None => return outcome.doubt(remark.reason),
    };
    outcome.remark = Some(remark);
}
