//! Checks the labels of the values that a choice takes, and their order.
//!
//! Results may come in any order that their labels make plain. Right values under each other's labels
//! are wrong.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::attempts::{Attempt, FittedRun, Hunt, Reach, Tracks, View};
use super::key::Wanted;
use super::labels::Label;
use super::marking::{Mark, Marks, Remark};
use super::namings::{Fault, Naming, Namings};
use super::shown::{Channel, Shown, Spot};
use crate::check::ResultOrder;
use crate::portuguese::list;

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
    if key.order == ResultOrder::Free && hunt.channel == Channel::Numbers {
        doubt_regrouping(runs, marks);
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

/// Records, such as pairs of factors, may come in any order, but each must keep its own values.
fn doubt_regrouping(runs: &[FittedRun], marks: &mut Marks) {
    let values = |record: &[(&Shown, &Wanted)]| -> BTreeSet<u64> {
        let numbers = record.iter().filter_map(|(_, wanted)| wanted.shown.number());
        numbers.map(|number| (number + 0.0).to_bits()).collect()
    };
    for run in runs {
        let printed: Vec<_> = run.taken().collect();
        let mut due = printed.clone();
        due.sort_by_key(|(_, wanted)| wanted.shown.range.start);
        let due_width = record_width(due.iter().map(|(_, wanted)| wanted.shown.spot).collect());
        let own_width = record_width(printed.iter().map(|(shown, _)| shown.spot).collect());
        let Some(width) = due_width.filter(|_| due_width == own_width) else { continue };
        let records: HashSet<_> = due.chunks(width).map(values).collect();
        if let Some(record) =
            printed.chunks(width).find(|record| !records.contains(&values(record)))
        {
            let reason = format!(
                "os valores são os esperados, mas o programa mostra {} juntos, e o gabarito não",
                list(record.iter().map(|(shown, _)| shown.spelling(run.screen)), "e")
            );
            marks.worsen(run.number, Mark::Doubt(Remark::about(record[0].0, reason)));
        }
    }
}

/// How many slots take turns to print the values, if several do so more than once.
fn record_width(spots: Vec<Spot>) -> Option<usize> {
    let width = 1 + spots.iter().skip(1).position(|&spot| spot == spots[0])?;
    let repeats = spots.chunks(width).all(|record| record == &spots[..width]);
    (width > 1 && repeats).then_some(width)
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
