//! Which words and numbers of an exercise's cases a student may see, and which not.

use std::collections::{BTreeSet, HashSet};

use crate::check::Exam;

/// Anything shorter turns up in a case by chance.
const SHORTEST: usize = 3;

pub(super) struct CaseWords {
    /// Those of the visible cases and of the statement.
    pub public: BTreeSet<String>,
    /// Those that only hidden cases have.
    secret: HashSet<String>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.chars().count() >= SHORTEST)
}

impl CaseWords {
    pub fn of(stored: &Exam, statement: &str, is_hidden: impl Fn(usize) -> bool) -> Self {
        let mut public: BTreeSet<String> = words(statement).map(str::to_owned).collect();
        let mut secret = HashSet::new();
        for index in 0..stored.len() {
            let case = &stored.case(index).case;
            let texts = case.typed.iter().map(|typed| &typed.line).chain([&case.text]);
            let own = texts.flat_map(|text| words(text)).map(str::to_owned);
            if is_hidden(index) { secret.extend(own) } else { public.extend(own) }
        }
        secret.retain(|word| !public.contains(word));
        Self { public, secret }
    }

    /// Whether the `repaired` text has something of a hidden case that the `original` didn't.
    pub fn are_given_away(&self, original: &str, repaired: &str) -> bool {
        let known: HashSet<&str> = words(original).collect();
        words(repaired).any(|word| self.secret.contains(word) && !known.contains(word))
    }
}
