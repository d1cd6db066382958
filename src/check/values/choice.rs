//! Looks for one choice of an answer's slots that gives the results in every run.
//!
//! The search is depth-first. It walks the runs' output in order, and decides on each slot when it
//! first meets it: to take it, if it gives the result that is due, or else to skip it. A slot that
//! fits by chance is soon contradicted, so the cost is about that of reading the output once.

use super::key::Wanted;
use super::shown::{Datum, Shown};
use super::words::Word;

/// The search may read the output this many times over, and a short one more.
const READINGS: usize = 30;
const LEAST_BUDGET: usize = 50_000;
/// When no choice fits every run: how many first runs are tried, and how often each starts afresh.
const SEEDS: usize = 4;
const RESTARTS: usize = 20;

/// Something that the answer printed, and that could be a result.
#[derive(Clone, Copy)]
pub(super) struct Offer<'s> {
    pub shown: &'s Shown,
    /// The number of its slot.
    pub slot: usize,
    pub duty: Duty,
}

/// What any choice must do with an offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    None,
    Take,
    Skip,
}

/// One run: what it offers, and what it must give.
pub(super) struct Round<'s> {
    pub offers: Vec<Offer<'s>>,
    /// The results, in one sequence or in several that may come in any order.
    pub tracks: Vec<Vec<&'s Wanted>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Use {
    #[default]
    Undecided,
    Skipped,
    /// It gives the results of this track. If it is a message, it `means` a word.
    Taken {
        track: usize,
        means: Option<Word>,
    },
}

/// What is done with each slot, by its number.
pub(super) type Choice = Vec<Use>;

/// Whether an offer gives a result.
pub(super) type Fits<'f> = &'f dyn Fn(&Wanted, &Shown) -> bool;

/// An offer, and the result that it gives if it was taken.
pub(super) type Pairing<'s> = (&'s Shown, Option<&'s Wanted>);

impl<'s> Round<'s> {
    /// What became of each offer, under a choice that fits this run.
    pub fn pairings(&self, choice: &Choice) -> Vec<Pairing<'s>> {
        let mut tracks: Vec<_> = self.tracks.iter().map(|track| track.iter().copied()).collect();
        let pair = |offer: &Offer<'s>| match choice[offer.slot] {
            Use::Taken { track, .. } => (offer.shown, tracks[track].next()),
            Use::Skipped | Use::Undecided => (offer.shown, None),
        };
        self.offers.iter().map(pair).collect()
    }
}

#[derive(Clone, Default)]
struct Cursor {
    round: usize,
    offer: usize,
    /// How many results of each track were given.
    given: Vec<usize>,
}

/// The choices that fit some runs, the likeliest first.
pub(super) struct Chooser<'c, 's> {
    rounds: Vec<&'c Round<'s>>,
    fits: Fits<'c>,
    choice: Choice,
    /// Where each slot was decided on, the latest last.
    decisions: Vec<Cursor>,
    /// Nothing after a choice was found, or none was.
    cursor: Option<Cursor>,
    budget: usize,
}

impl<'c, 's> Chooser<'c, 's> {
    /// What `start` has decided stays so.
    pub fn new(rounds: Vec<&'c Round<'s>>, fits: Fits<'c>, start: Choice) -> Self {
        let size: usize = rounds.iter().map(|round| round.offers.len() + 1).sum();
        let budget = LEAST_BUDGET + READINGS * size;
        Self {
            rounds,
            fits,
            choice: start,
            decisions: Vec::new(),
            cursor: Some(Cursor::default()),
            budget,
        }
    }

    /// Whether some choices were never tried.
    pub fn gave_up(&self) -> bool {
        self.budget == 0
    }

    /// Goes on from the cursor, and gives whether every run fits.
    fn walk(&mut self, mut cursor: Cursor) -> bool {
        while let Some(&round) = self.rounds.get(cursor.round) {
            cursor.given.resize(round.tracks.len(), 0);
            while let Some(offer) = round.offers.get(cursor.offer) {
                self.budget = self.budget.saturating_sub(1);
                if self.choice[offer.slot] == Use::Undecided {
                    self.choice[offer.slot] = self.first_use(&cursor, 0);
                    self.decisions.push(cursor.clone());
                }
                match self.choice[offer.slot] {
                    Use::Taken { track, means } => {
                        let due = round.tracks[track].get(cursor.given[track]);
                        if !due.is_some_and(|due| self.gives(offer, means, due)) {
                            return false;
                        }
                        cursor.given[track] += 1;
                    }
                    _ if offer.duty == Duty::Take => return false,
                    _ => {}
                }
                cursor.offer += 1;
            }
            if !round.tracks.iter().map(Vec::len).eq(cursor.given.drain(..)) {
                return false;
            }
            (cursor.round, cursor.offer) = (cursor.round + 1, 0);
        }
        true
    }

    fn gives(&self, offer: &Offer, means: Option<Word>, due: &Wanted) -> bool {
        match means {
            Some(_) => due.shown.word() == means,
            None => (self.fits)(due, offer.shown),
        }
    }

    /// The first track from this one on whose next result the offer at the cursor gives.
    fn first_use(&self, cursor: &Cursor, first_track: usize) -> Use {
        let round = self.rounds[cursor.round];
        let offer = &round.offers[cursor.offer];
        for track in (first_track..round.tracks.len()).filter(|_| offer.duty != Duty::Skip) {
            let Some(due) = round.tracks[track].get(cursor.given[track]) else { continue };
            let means =
                if let Datum::Message = offer.shown.datum { due.shown.word() } else { None };
            if self.gives(offer, means, due) {
                return Use::Taken { track, means };
            }
        }
        Use::Skipped
    }

    /// Changes the last decision that has an alternative, and gives where it was made.
    fn backtrack(&mut self) -> Option<Cursor> {
        while let Some(cursor) = self.decisions.pop() {
            let slot = self.rounds[cursor.round].offers[cursor.offer].slot;
            if let Use::Taken { track, .. } = std::mem::take(&mut self.choice[slot]) {
                self.choice[slot] = self.first_use(&cursor, track + 1);
                self.decisions.push(cursor.clone());
                return Some(cursor);
            }
        }
        None
    }
}

impl Iterator for Chooser<'_, '_> {
    type Item = Choice;

    fn next(&mut self) -> Option<Choice> {
        while !self.gave_up() {
            let cursor = self.cursor.take().or_else(|| self.backtrack())?;
            if self.walk(cursor) {
                return Some(self.choice.clone());
            }
        }
        None
    }
}

/// A choice, and which runs it fits.
pub(super) struct PartialChoice {
    pub choice: Choice,
    pub fits: Vec<bool>,
}

/// A choice that fits as many runs as could be found, among them the first `anchors`.
pub(super) fn fitting_most(
    rounds: &[Round],
    fits: Fits,
    slots: usize,
    anchors: usize,
) -> Option<PartialChoice> {
    let solve = |members: &[usize], start: Choice| {
        Chooser::new(members.iter().map(|&at| &rounds[at]).collect(), fits, start).next()
    };
    let undecided = || vec![Use::Undecided; slots];
    let mut seeds: Vec<Vec<usize>> = if anchors > 0 {
        vec![(0..anchors).collect()]
    } else {
        (0..rounds.len()).map(|at| vec![at]).collect()
    };
    // A run with many results leaves little to chance.
    seeds.sort_by_key(|seed| {
        std::cmp::Reverse(rounds[seed[0]].tracks.iter().map(Vec::len).sum::<usize>())
    });

    let mut found: Vec<PartialChoice> = Vec::new();
    for mut members in seeds {
        if found.len() == SEEDS || found.iter().any(|partial| partial.fits[members[0]]) {
            continue;
        }
        let Some(mut choice) = solve(&members, undecided()) else { continue };
        let mut is_member = vec![false; rounds.len()];
        members.iter().for_each(|&at| is_member[at] = true);
        let mut restarts = 0;
        for (at, is_in) in is_member.iter_mut().enumerate() {
            if *is_in {
                continue;
            }
            members.push(at);
            let mut wider = solve(&[at], choice.clone());
            if wider.is_none() && restarts < RESTARTS && solve(&[at], undecided()).is_some() {
                restarts += 1;
                wider = solve(&members, undecided());
            }
            match wider {
                Some(wider) => (choice, *is_in) = (wider, true),
                None => _ = members.pop(),
            }
        }
        found.push(PartialChoice { choice, fits: is_member });
    }
    // Of two that fit as many, the one that fits the earlier runs.
    found.into_iter().max_by_key(|partial| {
        (partial.fits.iter().filter(|&&fits| fits).count(), partial.fits.clone())
    })
}
