//! Where a run may be in what is expected.
//!
//! Some output can be read in two ways: `3` then `2` may be one number or two, and a title may count
//! or not. So the matcher keeps every position that is still possible, and fails when none is.

/// More than any honest output needs. It keeps a hostile one from taking quadratic time.
const MOST_STATES: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// The index of the next thing expected.
    pub at: usize,
    /// Where an unfinished number starts, among the digits that the reader holds.
    pub open: Option<usize>,
}

impl State {
    pub fn at(at: usize) -> Self {
        Self { at, open: None }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Matcher {
    /// In order.
    states: Vec<State>,
    /// The furthest that any state has been.
    pub furthest: usize,
}

impl Default for Matcher {
    fn default() -> Self {
        Self { states: vec![State::at(0)], furthest: 0 }
    }
}

impl Matcher {
    pub fn is_alive(&self) -> bool {
        !self.states.is_empty()
    }

    /// Where the run may be now, the furthest last.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.states.iter().map(|state| state.at)
    }

    /// Takes one thing, which `fits` what is expected at some positions.
    #[inline]
    pub fn take(&mut self, fits: impl Fn(usize) -> bool) {
        if let [only] = &mut self.states[..]
            && fits(only.at)
        {
            only.at += 1;
        } else {
            self.states.retain_mut(|state| {
                state.at += 1;
                fits(state.at - 1)
            });
        }
        self.note_progress();
    }

    /// Replaces each state by those that `step` adds.
    pub fn advance(&mut self, step: impl Fn(State, &mut Vec<State>)) {
        let count = self.states.len();
        for at in 0..count {
            step(self.states[at], &mut self.states);
        }
        self.states.drain(..count);
        self.settle();
    }

    /// Also allows for where an earlier copy was: what came since may be skipped.
    pub fn or_as(&mut self, mut earlier: Self) {
        self.states.append(&mut earlier.states);
        self.settle();
    }

    pub fn jump_to(&mut self, at: usize) {
        self.states = vec![State::at(at)];
        self.note_progress();
    }

    fn settle(&mut self) {
        if self.states.len() > 1 {
            self.states.sort_unstable();
            self.states.dedup();
            self.states.drain(..self.states.len().saturating_sub(MOST_STATES));
        }
        self.note_progress();
    }

    #[inline]
    fn note_progress(&mut self) {
        self.furthest = self.furthest.max(self.states.last().map_or(0, |state| state.at));
    }
}
