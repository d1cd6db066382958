//! Compares the labels that an answer gives its results with the solution's.

use std::collections::HashSet;

use super::attempts::{FittedRun, Hunt};
use super::key::{Labelled, Wanted};
use super::labels::Label;
use super::marking::{Mark, Remark};
use super::shown::{Shown, Spot};

/// With more labels than this, as a long transcript may have, none is told from another.
const MOST_ROLES: usize = 32;

/// A slot of the answer, as it first gives a result with this role.
pub(super) struct Naming {
    pub spot: Spot,
    pub role: usize,
    pub label: Label,
}

pub(super) struct Namings<'n> {
    /// The solution's label for each role.
    pub roles: &'n [Label],
    pub all: Vec<Naming>,
    /// The pairs of roles that some run has together.
    meeting: HashSet<(usize, usize)>,
}

/// What is amiss with a label.
pub(super) enum Fault {
    /// It is another result's, which has this one's.
    Swapped,
    /// It may be another result's.
    Misleading,
    /// It doesn't have this listed word.
    Lacks(String),
}

impl Fault {
    pub fn mark(&self, hunt: Hunt, run: &FittedRun, shown: &Shown, wanted: &Wanted) -> Mark {
        let value = shown.spelling(run.screen);
        let at = wanted.shown.range.start;
        let due = Some((
            wanted.shown.spelling(&hunt.answer.key.screens[hunt.answer.runs[run.number].case]),
            at,
        ));
        let remark = |reason| Remark {
            wanted: due,
            printed: Some(value.clone()),
            signature: "rótulos".to_owned(),
            ..Remark::about(shown, reason)
        };
        match self {
            Self::Swapped => Mark::Wrong(Some(remark(format!(
                "os rótulos estão trocados: {value} vem com o rótulo de outro resultado"
            )))),
            Self::Misleading => Mark::Doubt(remark(format!(
                "o valor {value} está certo, mas o rótulo dele parece ser o de outro resultado"
            ))),
            Self::Lacks(word) => {
                Mark::Doubt(remark(format!("o valor {value} está certo, mas vem sem «{word}»")))
            }
        }
    }
}

impl<'n> Namings<'n> {
    pub fn of(roles: &'n [Label], runs: impl Iterator<Item = &'n FittedRun<'n>>) -> Self {
        let mut namings = Self { roles, all: Vec::new(), meeting: HashSet::new() };
        if roles.len() > MOST_ROLES {
            return namings;
        }
        let (mut seen, mut casts) = (HashSet::new(), HashSet::new());
        for run in runs {
            let mut labelled = None;
            let mut cast = 0_u64;
            for (shown, wanted) in run.taken() {
                cast |= 1 << wanted.role;
                if seen.insert((shown.spot, wanted.role)) {
                    let labelled = labelled.get_or_insert_with(|| {
                        Labelled::new(run.screen, run.taken().map(|(shown, _)| shown))
                    });
                    namings.all.push(Naming {
                        spot: shown.spot,
                        role: wanted.role,
                        label: labelled.label_of(shown).clone(),
                    });
                }
            }
            casts.insert(cast);
        }
        for cast in casts {
            let members = || (0..roles.len()).filter(move |role| cast & (1 << role) != 0);
            namings
                .meeting
                .extend(members().flat_map(|one| members().map(move |other| (one, other))));
        }
        namings
    }

    /// Whether a label points to the role `other` rather than to its own.
    fn points_to(&self, naming: &Naming, other: usize) -> bool {
        let (own, theirs, label) = (&self.roles[naming.role], &self.roles[other], &naming.label);
        other != naming.role
            && !theirs.is_empty()
            && !label.favours(own, theirs)
            && (label.favours(theirs, own) || label == theirs)
    }

    pub fn fault_of(&self, naming: &Naming) -> Option<Fault> {
        let own = &self.roles[naming.role];
        let in_full = Naming { label: naming.label.spelt_out(self.roles), ..*naming };
        let is_others_initial = |other| {
            in_full.label != naming.label
                && self.points_to(&in_full, other)
                && self.roles[other].includes(&in_full.label)
        };
        // `Soma dos dígitos` has the word of the sum, whose own label has only `dígitos`.
        let has_word_of = |rival: &Naming| {
            let theirs = &self.roles[rival.role];
            naming.label.favours(theirs, own)
                && !rival.label.favours(theirs, own)
                && rival.label.favours(own, theirs)
                && self.meeting.contains(&(naming.role, rival.role))
        };
        let is_misleading = naming.label.opposes(own)
            || (0..self.roles.len()).any(is_others_initial)
            || self.all.iter().take(MOST_ROLES).any(has_word_of);
        let mut fault = if is_misleading { Some(Fault::Misleading) } else { None };
        for other in (0..self.roles.len()).filter(|&other| self.points_to(naming, other)) {
            let theirs = &self.roles[other];
            for rival in
                self.all.iter().filter(|rival| rival.role == other && rival.label != naming.label)
            {
                let is_passed_on = |third: &Naming| {
                    self.points_to(rival, third.role) && self.points_to(third, naming.role)
                };
                if self.points_to(rival, naming.role)
                    || self.all.iter().take(MOST_ROLES).any(is_passed_on)
                {
                    // `Total do produto` and `Valor com frete` are no swap of `Valor` and `Total`.
                    let is_vague = theirs.is_vague_beside(own) || own.is_vague_beside(theirs);
                    if !is_vague || theirs.with(&rival.label).includes(&naming.label) {
                        return Some(Fault::Swapped);
                    }
                    fault = Some(Fault::Misleading);
                }
            }
            let is_copied = theirs.includes(&naming.label) && naming.label.favours(theirs, own);
            if is_copied && !own.is_empty() && self.meeting.contains(&(naming.role, other)) {
                fault = Some(Fault::Misleading);
            }
        }
        fault
    }

    /// Whether the answer's labels say beyond doubt which of its values have this role.
    pub fn confirms(&self, role: usize) -> bool {
        let own = &self.roles[role];
        let rivals = || {
            (0..self.roles.len())
                .filter(|&other| other != role && self.meeting.contains(&(role, other)))
        };
        let mut namings = self.all.iter().filter(|naming| naming.role == role).peekable();
        namings.peek().is_some()
            && namings.all(|Naming { label: written, .. }| {
                let label = &written.spelt_out(self.roles);
                let tells_from = |other: usize| {
                    let theirs = &self.roles[other];
                    let is_shared =
                        self.all.iter().any(|rival| rival.role == other && rival.label == *written);
                    !is_shared
                        && (label.favours(own, theirs)
                            || !label.favours(theirs, own) && theirs.includes(own))
                };
                label.shares_a_word_with(own) && rivals().all(tells_from)
            })
    }
}
