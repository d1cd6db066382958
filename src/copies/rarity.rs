//! How much it says that two answers share something.

use std::collections::{HashMap, HashSet};

use super::profile::{Feature, Profile};
use super::{Entry, Given};
use crate::check::essence;
use crate::source::Source;

pub(super) struct Rarity {
    pub class_size: usize,
    /// Each key's, from 0 for what was given or is common to 1 for what no third answer has.
    weights: HashMap<u32, f64>,
    given: HashSet<u32>,
}

/// What this many others wrote too says nothing: two fifths of a class, but fewer of a large one.
fn common(class_size: f64) -> f64 {
    (0.4 * class_size).min(20.0 + 0.1 * class_size).max(6.0)
}

impl Rarity {
    pub fn among(profiles: &[Profile], teachers: &Given) -> Self {
        let keys_of =
            |source: &Source| Profile::of(Entry { source: source.clone(), mistake: None }).keys;
        let mut given: HashSet<u32> = teachers.code.iter().flat_map(keys_of).collect();
        let (told, mut checked) = (essence(&teachers.text), HashSet::new());
        for feature in profiles.iter().flat_map(|profile| &profile.features) {
            let is_new = !feature.quotation.is_empty() && checked.insert(feature.keys[0]);
            if is_new && told.contains(&essence(&feature.quotation)) {
                given.insert(feature.keys[0]);
            }
        }

        let mut holders: HashMap<u32, usize> = HashMap::new();
        for &key in profiles.iter().flat_map(|profile| &profile.keys) {
            *holders.entry(key).or_default() += 1;
        }
        let natural: HashSet<u32> = teachers.solution.iter().flat_map(keys_of).collect();
        let common = common(profiles.len() as f64);
        let weight = |(key, holders): (u32, usize)| {
            let others = holders.saturating_sub(2) + usize::from(natural.contains(&key));
            (key, (1.0 - libm::log1p(others as f64) / libm::log1p(common)).max(0.0))
        };
        let weights =
            holders.into_iter().filter(|(key, _)| !given.contains(key)).map(weight).collect();
        Self { class_size: profiles.len(), weights, given }
    }

    pub fn of(&self, key: u32) -> f64 {
        self.weights.get(&key).copied().unwrap_or(0.0)
    }

    /// Whether the teacher wrote it, and the lines before it too. Its variables' roles may differ.
    pub fn is_given(&self, feature: &Feature) -> bool {
        feature.in_context().iter().all(|key| self.given.contains(key))
    }
}
