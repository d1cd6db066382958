//! How one case went, before it is put into words.

use super::Verdict;
use super::comparer::Miss;
use super::expected::Expected;
use super::tried::TriedRun;
use super::values::Remark;

pub(super) const SEARCH_GAVE_UP: &str =
    "a busca por sorteios que levem a esta execução chegou ao limite sem achar nenhum";

#[derive(Debug, Clone)]
pub(super) struct Outcome<'e> {
    pub expected: &'e Expected,
    pub verdict: Verdict,
    /// The run that passed or, if none did, the one that got furthest.
    pub run: TriedRun<'e>,
    /// In `valores`, the result at which it missed.
    pub remark: Option<Remark>,
    /// What to say in place of how the run missed.
    pub reason: Option<String>,
    /// It passed, but its draws are not like the case's.
    pub luck: Option<Luck>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Luck {
    /// A range has one value too many or too few. That is a slip, and wins no case by itself.
    OffByOne,
    Other,
}

impl<'e> Outcome<'e> {
    /// Approved if the run didn't miss, and otherwise failed.
    pub fn of(expected: &'e Expected, run: TriedRun<'e>) -> Self {
        let verdict = if run.miss.is_none() { Verdict::Approved } else { Verdict::Failed };
        Self { expected, verdict, run, remark: None, reason: None, luck: None }
    }

    /// For a case that some draws reproduce, while with others the program doesn't end.
    /// A run that only met a limit may be slow, so it takes a proof to fail the case.
    pub fn of_hang(expected: &'e Expected, hang: TriedRun<'e>) -> Self {
        let mut outcome = Self::of(expected, hang);
        if outcome.run.miss != Some(Miss::Endless) {
            outcome.doubt(
                "com outros sorteios o programa chega ao esperado, mas com estes não termina",
            );
        }
        outcome
    }

    /// Leaves it to a person, for this reason.
    pub fn doubt(&mut self, reason: impl Into<String>) {
        (self.verdict, self.reason) = (Verdict::Review, Some(reason.into()));
    }

    /// A run of the pool that tells nothing is as if it had never been tried.
    pub fn skip(&mut self) {
        (self.verdict, self.reason, self.remark, self.run.miss) =
            (Verdict::Approved, None, None, None);
    }
}

/// What is left of the work that one answer may be given on the pool.
pub(super) struct PoolBudget {
    steps: u64,
}

impl Default for PoolBudget {
    fn default() -> Self {
        Self { steps: Self::STEPS }
    }
}

impl PoolBudget {
    /// Enough for a few hundred runs that are a hundred times slower than most.
    const STEPS: u64 = 40_000_000;
    /// The steps of a search for draws count this many times over, as those searches rarely tell much.
    const SEARCH_WEIGHT: u64 = 20;
    /// A byte that is kept for marking counts as this many steps, which bounds the memory.
    const STEPS_PER_BYTE: u64 = 20;

    pub fn is_spent(&self) -> bool {
        self.steps == 0
    }

    pub fn spend_on_run(&mut self, run: &TriedRun, bytes_kept: usize) {
        self.steps =
            self.steps.saturating_sub(run.steps + bytes_kept as u64 * Self::STEPS_PER_BYTE);
    }

    pub fn spend_on_search(&mut self, run: &TriedRun, steps: u64) {
        self.spend_on_run(run, 0);
        let searching = if run.rolls.is_empty() { 0 } else { steps.saturating_sub(run.steps) };
        self.steps = self.steps.saturating_sub(searching.saturating_mul(Self::SEARCH_WEIGHT));
    }
}
