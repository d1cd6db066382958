//! Finds the answers to one question that are more alike than their class explains.
//!
//! ```text
//! resolved tree → lines without names → features → their rarity in the class → likely pairs → likeness
//! ```
//!
//! Beginners' right answers are alike by nature, so a feature counts only as far as few others have it,
//! and not at all if the teacher gave it. A pair stands out when nearly all that is rare in one is in the
//! other. Each answer is compared with a few others, found through an index, so the cost is about linear.

mod likeness;
mod profile;
mod rarity;
mod spelling;

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

pub(crate) use self::likeness::Likeness;
use self::profile::Profile;
use self::rarity::Rarity;
use crate::source::Source;

/// A longer answer is no beginner's.
const LONGEST_ANSWER: usize = 60_000;
/// Among the answers that have a feature, each votes for this many on either side of it.
const NEIGHBOURS: usize = 8;
/// Each answer is compared with this many of those that it voted for.
const COMPARISONS: usize = 12;

/// One student's answer.
pub(crate) struct Entry {
    pub source: Source,
    /// If it is wrong: a number that is the same for the same mistake, and what the mistake is.
    pub mistake: Option<(u32, String)>,
}

/// What the teacher wrote.
#[derive(Default)]
pub(crate) struct Given {
    /// The statement and the cases.
    pub text: String,
    /// The code that students were handed.
    pub code: Vec<Source>,
    /// They never see it, but it shows what is natural to write.
    pub solution: Option<Source>,
}

/// Each pair's positions in `entries`, in order.
pub(crate) fn find(entries: Vec<Entry>, given: &Given) -> Vec<([usize; 2], Likeness)> {
    let profile = |entry: Entry| match entry.source.text().trim_start().len() {
        ..=LONGEST_ANSWER => Profile::of(entry),
        _ => Profile::default(),
    };
    let profiles: Vec<Profile> = entries.into_iter().map(profile).collect();
    let rarity = Rarity::among(&profiles, given);
    let compare =
        |pair: [usize; 2]| Some((pair, Likeness::of(pair.map(|at| &profiles[at]), &rarity)?));
    likely_pairs(&profiles, &rarity).into_iter().filter_map(compare).collect()
}

fn likely_pairs(profiles: &[Profile], rarity: &Rarity) -> BTreeSet<[usize; 2]> {
    // Answers that are much the same come together in this order, and so are neighbours in every list below.
    let mut order = Vec::from_iter(0..profiles.len());
    order.sort_by_key(|&at| &profiles[at].keys);
    let rare_keys = |at: usize| profiles[at].keys.iter().filter(|&&key| rarity.of(key) > 0.0);
    let mut holders: HashMap<u32, Vec<usize>> = HashMap::new();
    for (rank, &at) in order.iter().enumerate() {
        rare_keys(at).for_each(|&key| holders.entry(key).or_default().push(rank));
    }

    let mut pairs = BTreeSet::new();
    for (rank, &at) in order.iter().enumerate() {
        let mut votes: HashMap<usize, u32> = HashMap::new();
        for key in rare_keys(at) {
            let (holders, vote) = (&holders[key], (100.0 * rarity.of(*key)) as u32);
            let first = holders.partition_point(|&other| other < rank).saturating_sub(NEIGHBOURS);
            for &other in
                holders[first..].iter().take(2 * NEIGHBOURS + 1).filter(|&&other| other != rank)
            {
                *votes.entry(order[other]).or_default() += vote;
            }
        }
        let mut others = Vec::from_iter(votes);
        others.sort_by_key(|&(other, votes)| (Reverse(votes), other));
        pairs.extend(
            others.iter().take(COMPARISONS).map(|&(other, _)| [at.min(other), at.max(other)]),
        );
    }
    pairs
}
