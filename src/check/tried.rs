//! The record of one run against a case.

use std::ops::Range;
use std::rc::Rc;

use super::case::Roll;
use super::comparer::Miss;
use super::runaway::Explanation;
use super::wanted::Wanted;
use crate::program::Script;
use crate::tree::Site;

/// What one run did.
#[derive(Debug, Clone)]
pub(super) struct TriedRun<'e> {
    /// Nothing if it reproduced the case.
    pub miss: Option<Miss>,
    /// The first atom that it didn't match.
    pub furthest: usize,
    pub rolls: Vec<Roll>,
    pub inputs: Vec<TakenInput<'e>>,
    pub steps: u64,
    /// As in [`crate::runtime::Ending`].
    pub cost: u64,
    /// The most that it could have taken.
    pub limit: u64,
    /// Where it met a limit, or another run of its search did, if none passed.
    pub ran_away_at: Option<Site>,
    /// Only if it was long, and ended in an error.
    pub explanation: Option<Rc<Explanation>>,
    /// If a search found this run: one with other draws that never ended.
    pub hang: Option<Box<TriedRun<'e>>>,
}

/// A line that a run read.
#[derive(Debug, Clone)]
pub(super) struct TakenInput<'e> {
    pub line: &'e str,
    /// In a plain case, where in its text the line was found.
    pub found_at: Option<Range<usize>>,
    pub wanted: Wanted,
}

impl<'e> TakenInput<'e> {
    pub fn marked(line: &'e str) -> Self {
        Self { line, found_at: None, wanted: Wanted::Anything }
    }
}

impl TriedRun<'_> {
    pub fn never_ends(&self) -> bool {
        match self.miss {
            Some(Miss::OutOfSteps | Miss::Endless | Miss::TooMuchOutput) => true,
            Some(Miss::Fault) => self.ran_away_at.is_some(),
            _ => false,
        }
    }

    /// The parts of a plain case that were taken as typed.
    pub fn taken_as_typed(&self) -> Vec<Range<usize>> {
        self.inputs.iter().filter_map(|input| input.found_at.clone()).collect()
    }

    /// What to type and draw to have this run again.
    pub fn script(&self) -> Script {
        let mut script = Script::typing(self.inputs.iter().map(|input| input.line));
        script.draws = Some(self.rolls.iter().map(|roll| roll.value).collect());
        script
    }
}
