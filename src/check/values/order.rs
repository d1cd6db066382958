//! Checks the labels of the values that a choice takes, and their order.
//!
//! Results may come in any order that their labels make plain. Right values under each other's labels
//! are wrong.

use std::collections::{HashMap, HashSet};

use super::attempts::{Attempt, FittedRun, Hunt, Reach, Tracks, View};
use super::key::{Labelled, Wanted};
use super::labels::Label;
use super::marking::{Mark, Marks, Remark};
use super::shown::{Shown, Spot};
use crate::check::ResultOrder;

/// With more labels than this, as a long transcript may have, none is told from another.
const MOST_ROLES: usize = 32;

/// A slot of the answer, as it first gives a result with this role.
struct Naming {
    spot: Spot,
    role: usize,
    label: Label,
}

struct Namings<'n> {
    /// The solution's label for each role.
    roles: &'n [Label],
    all: Vec<Naming>,
    /// The pairs of roles that some run has together.
    meeting: HashSet<(usize, usize)>,
}

pub(super) fn check(
    hunt: Hunt,
    attempt: Attempt,
    reach: Reach,
    runs: &[FittedRun],
    marks: &mut Marks,
) {
    let (key, roles) = (hunt.answer.key, &hunt.reading.roles);
    if attempt.view == View::Equations {
        return doubt_equations(runs, marks);
    }
    let is_plain = attempt.tracks == Tracks::One && attempt.view == View::AsPrinted;
    if is_plain && roles.iter().all(Label::is_empty) {
        return;
    }
    // In a set, equal values pair up by chance.
    let is_one_set = key.order == ResultOrder::Free && attempt.tracks == Tracks::One;
    let has_ties = |run: &FittedRun| {
        let mut values = HashSet::new();
        !run.taken()
            .all(|(shown, _)| shown.number().is_some_and(|number| values.insert(number.to_bits())))
    };
    let namings = Namings::of(roles, runs.iter().filter(|run| !is_one_set || !has_ties(run)));
    let mut faults: HashMap<(Spot, usize), Fault> = HashMap::new();
    for naming in &namings.all {
        let lacking =
            key.label_words.iter().map(|&word| key.scanner.words.spell(word)).find(|word| {
                let word = Label::of(word);
                !word.is_empty()
                    && roles[naming.role].includes(&word)
                    && !naming.label.includes(&word)
            });
        if let Some(fault) = namings.fault_of(naming).or(lacking.map(Fault::Lacks)) {
            faults.insert((naming.spot, naming.role), fault);
        }
    }
    for run in runs.iter().filter(|_| !faults.is_empty()) {
        let mut texts = run.taken().map(|(shown, _)| &run.screen.text[shown.whole.clone()]);
        let first = texts.next();
        let are_equal = texts.clone().next().is_some() && texts.all(|text| Some(text) == first);
        for (shown, wanted) in run.taken() {
            // To swap equal values changes nothing.
            if let Some(fault) = faults.get(&(shown.spot, wanted.role))
                && !(are_equal && matches!(fault, Fault::Swapped))
            {
                marks.worsen(run.number, fault.mark(hunt, run, shown, wanted));
            }
        }
    }

    let confirmed: HashSet<usize> =
        (0..roles.len()).filter(|&role| namings.confirms(role)).collect();
    if let View::WithoutZeros(_) = attempt.view {
        doubt_zeros(hunt, &namings, runs, marks);
    } else if attempt.tracks != Tracks::One && key.order == ResultOrder::Fixed {
        let may_doubt = (reach == Reach::Every || hunt.anchors > 0)
            && is_one_rearrangement(runs)
            && !is_sorting(hunt)
            && !only_repeats_inputs(hunt, &namings, runs);
        for run in runs {
            if let Some(shown) = first_out_of_order(run, &confirmed) {
                let reason = "os valores são os esperados, mas vêm em outra ordem, e os rótulos não dizem qual é qual";
                let doubt = Mark::Doubt(Remark::about(shown, reason.to_owned()));
                marks.worsen(run.number, if may_doubt { doubt } else { Mark::Wrong(None) });
            }
        }
    }
}

/// One side shows the results that are zero, and the other doesn't.
fn doubt_zeros(hunt: Hunt, namings: &Namings, runs: &[FittedRun], marks: &mut Marks) {
    // Only a record with labels says what was left out of it.
    fn is_record(mut lengths: impl Iterator<Item = usize>) -> bool {
        lengths.next().is_some_and(|first| first > 1 && lengths.all(|length| length == first))
    }
    let due = hunt
        .reading
        .cases
        .iter()
        .map(|case| case.iter().filter(|wanted| wanted.shown.is_number()).count());
    let printed = hunt.answer.runs.iter().map(|run| {
        run.shown.iter().filter(|shown| shown.is_number() && shown.is_plain_result()).count()
    });
    let is_bare = |naming: &Naming| {
        naming.label.is_empty() && !hunt.answer.facts.is_literal(naming.spot.slot.expr)
    };
    let reason = if namings.all.iter().any(is_bare) {
        None
    } else {
        match (is_record(due), is_record(printed)) {
            (true, false) => Some("o programa deixa de mostrar os resultados que são zero"),
            (false, true) if namings.all.len() > 1 => {
                Some("o programa mostra os resultados que são zero, e o gabarito não")
            }
            _ => None,
        }
    };
    for run in runs {
        let says_something = run.taken().next().is_some()
            || hunt.answer.runs[run.number]
                .shown
                .iter()
                .any(|shown| shown.is_zero() && shown.could_mislead());
        let doubt = reason.filter(|_| says_something).map(Remark::general);
        marks.worsen(run.number, doubt.map_or(Mark::Wrong(None), Mark::Doubt));
    }
}

/// Each line of a table says which result it is, so its order may not matter.
fn doubt_equations(runs: &[FittedRun], marks: &mut Marks) {
    let ends_equation = |run: &FittedRun, shown: &Shown| {
        let left_side =
            run.screen.text[..shown.range.start].trim_end_matches(' ').strip_suffix('=');
        let operator =
            left_side.map(|side| side.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' '));
        operator.is_some_and(|operator| operator.ends_with(['+', '-', '*', '/', 'x', 'X', '×']))
    };
    let is_table = runs.iter().all(|run| run.taken().all(|(shown, _)| ends_equation(run, shown)));
    let doubt = Mark::Doubt(Remark::general("as contas são as esperadas, mas vêm em outra ordem"));
    for run in runs {
        marks.worsen(run.number, if is_table { doubt.clone() } else { Mark::Wrong(None) });
    }
}

/// What is amiss with a label.
enum Fault {
    /// It is another result's, which has this one's.
    Swapped,
    /// It may be another result's.
    Misleading,
    /// It doesn't have this listed word.
    Lacks(String),
}

impl Fault {
    fn mark(&self, hunt: Hunt, run: &FittedRun, shown: &Shown, wanted: &Wanted) -> Mark {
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
    fn of(roles: &'n [Label], runs: impl Iterator<Item = &'n FittedRun<'n>>) -> Self {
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

    fn fault_of(&self, naming: &Naming) -> Option<Fault> {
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
    fn confirms(&self, role: usize) -> bool {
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

/// The first value that comes before its turn, where no label accounts for that.
fn first_out_of_order<'s>(run: &FittedRun<'s>, confirmed: &HashSet<usize>) -> Option<&'s Shown> {
    let mut latest: HashMap<Option<usize>, usize> = HashMap::new();
    let is_early = |(_, wanted): &(&Shown, &Wanted)| {
        let start = wanted.shown.range.start;
        latest
            .insert(confirmed.get(&wanted.role).copied(), start)
            .is_some_and(|previous| previous > start)
    };
    run.taken().find(is_early).map(|(shown, _)| shown)
}

/// Whether every run changes the order in the same way, and never that of one slot of the solution.
/// Otherwise the order is part of the result, as in a sort.
fn is_one_rearrangement(runs: &[FittedRun]) -> bool {
    let mut by_length: HashMap<usize, Vec<usize>> = HashMap::new();
    let mut precedes = HashSet::new();
    for run in runs {
        let mut latest: HashMap<usize, usize> = HashMap::new();
        for (_, wanted) in run.taken() {
            let start = wanted.shown.range.start;
            if !latest.contains_key(&wanted.source) {
                precedes.extend(latest.keys().map(|&earlier| (earlier, wanted.source)));
            }
            if latest.insert(wanted.source, start).is_some_and(|previous| previous > start) {
                return false;
            }
        }
        let starts: Vec<usize> = run.taken().map(|(_, wanted)| wanted.shown.range.start).collect();
        let mut ranks: Vec<usize> = (0..starts.len()).collect();
        ranks.sort_by_key(|&at| starts[at]);
        let is_list = latest.len() < ranks.len();
        if !is_list && *by_length.entry(ranks.len()).or_insert_with(|| ranks.clone()) != ranks {
            return false;
        }
    }
    !precedes.iter().any(|&(one, other)| precedes.contains(&(other, one)))
}

/// Whether the results are always three or more numbers under one label, in order of size.
fn is_sorting(hunt: Hunt) -> bool {
    let is_sorted_by = |order: fn(&f64, &f64) -> bool| {
        hunt.reading.cases.iter().all(|results| {
            let numbers =
                || results.iter().filter_map(|wanted| Some((wanted.role, wanted.shown.number()?)));
            let roles: HashSet<usize> = numbers().map(|(role, _)| role).collect();
            numbers().count() > 2
                && roles.len() == 1
                && numbers().map(|(_, value)| value).is_sorted_by(order)
        })
    };
    hunt.answer.key.pins_slots && (is_sorted_by(f64::le) || is_sorted_by(f64::ge))
}

/// Whether the values are the inputs themselves, so that their order is all there is to get right, as
/// in a swap. Labels might still explain it, if only the solution had some to compare.
fn only_repeats_inputs(hunt: Hunt, namings: &Namings, runs: &[FittedRun]) -> bool {
    let has_own_labels = namings.roles.iter().all(Label::is_empty)
        && namings.all.iter().any(|naming| naming.label != namings.all[0].label);
    let mut taken = runs.iter().flat_map(FittedRun::taken);
    hunt.answer.key.pins_slots
        && !has_own_labels
        && taken.all(|(shown, _)| hunt.answer.is_constant_echo(shown))
}
