//! Finds the result to blame in a run that no choice of slots fits.

use std::collections::HashMap;

use super::answer::AnswerRun;
use super::attempts::Hunt;
use super::key::{Labelled, Wanted};
use super::marking::Remark;
use super::shown::{Channel, Datum, Shown, Spot, Standing};
use crate::check::ResultOrder;
use crate::check::screen::Screen;
use crate::runtime::Origin;
use crate::source::clip;

/// Past the first difference, only this many results are paired up.
const WINDOW: usize = 60;

/// `is_taken` has what is known of the answer's slots from its right runs.
pub(super) fn first_wrong_result(
    hunt: Hunt,
    run: &AnswerRun,
    is_taken: &HashMap<Spot, bool>,
) -> Remark {
    let key = hunt.answer.key;
    let wanted: Vec<&Wanted> = hunt.reading.cases[run.case]
        .iter()
        .filter(|wanted| wanted.shown.channel() == hunt.channel)
        .collect();
    let printed = likely_results(hunt, run, is_taken);
    let gives = |wanted: &Wanted, shown: &Shown| {
        wanted.shown.is_given_by(shown, key.tolerance) && key.is_from_right_block(wanted, shown)
    };
    let same =
        wanted.iter().zip(&printed).take_while(|(wanted, shown)| gives(wanted, shown)).count();
    let (due, came) = (wanted.get(same).copied(), printed.get(same).copied());
    // The slots that were chosen are right here, so one that was not is to blame.
    if due.is_none() && came.is_none() && !is_taken.is_empty() {
        return first_wrong_result(hunt, run, &HashMap::new());
    }

    // What is only out of place is not to blame, while something is missing or left over.
    let mut surplus: Vec<&Shown> = printed[same..].iter().copied().take(WINDOW).collect();
    let mut missing: Vec<&Wanted> = Vec::new();
    for &wanted in wanted[same..].iter().take(WINDOW) {
        match surplus.iter().position(|shown| gives(wanted, shown)) {
            Some(at) => _ = surplus.remove(at),
            None => missing.push(wanted),
        }
    }
    let is_sequence = key.order == ResultOrder::Fixed
        && (hunt.channel == Channel::Chars
            || due.is_some_and(|due| {
                wanted.iter().filter(|other| other.source == due.source).nth(1).is_some()
            }));
    let goes_on_with = |due: Option<&&Wanted>, came: Option<&&Shown>| {
        hunt.channel == Channel::Numbers
            && due.zip(came).is_some_and(|(due, came)| gives(due, came))
    };
    let is_in_its_place = |(due, came): (&Wanted, &Shown)| {
        let (labelled, role) =
            (Labelled::new(run.screen, printed.iter().copied()), &hunt.reading.roles[due.role]);
        let label = labelled.label_of(came);
        label.shares_a_word_with(role) || (label.is_empty() && role.is_empty())
    };
    let is_paired = hunt.channel == Channel::Numbers
        && key.order == ResultOrder::Fixed
        && wanted.len() == printed.len();
    let (due, came) = match (missing.first(), surplus.first()) {
        _ if is_sequence
            && printed.len() > wanted.len()
            && goes_on_with(wanted.get(same), printed.get(same + 1)) =>
        {
            (None, came)
        }
        _ if is_sequence
            && printed.len() < wanted.len()
            && goes_on_with(wanted.get(same + 1), printed.get(same)) =>
        {
            (due, None)
        }
        _ if is_sequence || (is_paired && due.zip(came).is_some_and(is_in_its_place)) => {
            (due, came)
        }
        (Some(&due), _) => (Some(due), best_labelled(hunt, run, due, &printed, &surplus)),
        (None, Some(&came)) => (None, Some(came)),
        (None, None) => (due, came),
    };
    let due = due.map(|due| unprinted_twin(hunt, run, due, &wanted, &printed).unwrap_or(due));
    describe(hunt, run, (due, &wanted), (came, &printed))
}

/// Where results share a value that was printed too few times, the labels may say that `due` is there and another is not.
fn unprinted_twin<'w>(
    hunt: Hunt,
    run: &AnswerRun,
    due: &Wanted,
    wanted: &[&'w Wanted],
    printed: &[&Shown],
) -> Option<&'w Wanted> {
    let has_value = |shown: &Shown| due.shown.is_given_by(shown, hunt.answer.key.tolerance);
    let twins = Vec::from_iter(wanted.iter().copied().filter(|own| has_value(&own.shown)));
    let given = Vec::from_iter(printed.iter().filter(|shown| has_value(shown)));
    if hunt.channel != Channel::Numbers || given.len() >= twins.len() || twins.len() > WINDOW {
        return None;
    }
    let (labelled, roles) =
        (Labelled::new(run.screen, printed.iter().copied()), &hunt.reading.roles);
    let labels = Vec::from_iter(given.iter().map(|shown| labelled.label_of(shown)));
    let is_named = |one: &Wanted, other: &Wanted| {
        labels.iter().any(|label| label.favours(&roles[one.role], &roles[other.role]))
    };
    twins.into_iter().find(|twin| is_named(due, twin) && !is_named(twin, due))
}

/// What a reader would take for the run's results.
fn likely_results<'r>(
    hunt: Hunt,
    run: &'r AnswerRun,
    is_taken: &HashMap<Spot, bool>,
) -> Vec<&'r Shown> {
    let answer = hunt.answer;
    let of_channel = || run.shown.iter().filter(|shown| shown.channel() == hunt.channel);
    let is_plain = |shown: &Shown| shown.could_mislead() && !answer.key.is_label_word(shown);
    let is_likely = |shown: &&Shown| match is_taken.get(&shown.spot) {
        Some(&is_taken) if !answer.is_constant_echo(shown) && !answer.is_verdict(shown) => is_taken,
        _ => {
            is_plain(shown)
                && !answer.is_fixed(shown)
                && !answer.is_constant_echo(shown)
                && !answer.is_counter(shown)
        }
    };
    let likely: Vec<&Shown> = of_channel().filter(is_likely).collect();
    let is_anything_wanted =
        hunt.reading.cases[run.case].iter().any(|wanted| wanted.shown.channel() == hunt.channel);
    let has_result_slot = is_taken
        .iter()
        .any(|(spot, &is_taken)| is_taken && !of_channel().any(|shown| shown.spot == *spot));
    if likely.is_empty() && !(is_anything_wanted && has_result_slot) {
        let after_reading = |shown: &&Shown| !run.screen.is_before_reading(shown.range.start);
        return of_channel().filter(|shown| is_plain(shown)).filter(after_reading).collect();
    }
    likely
}

/// Of the values that are no result, the one that stands for `due`.
fn best_labelled<'s>(
    hunt: Hunt,
    run: &AnswerRun,
    due: &Wanted,
    printed: &[&Shown],
    surplus: &[&'s Shown],
) -> Option<&'s Shown> {
    if surplus.len() > 1 && hunt.channel != Channel::Words {
        let (labelled, role) =
            (Labelled::new(run.screen, printed.iter().copied()), &hunt.reading.roles[due.role]);
        let has_label =
            |shown: &&&Shown| !role.is_empty() && labelled.label_of(shown).includes(role);
        if let Some(&shown) = surplus.iter().find(has_label) {
            return Some(shown);
        }
    }
    surplus.first().copied()
}

/// Each side is the one to blame, if there is one, and all the others.
fn describe(
    hunt: Hunt,
    run: &AnswerRun,
    (due, wanted): (Option<&Wanted>, &[&Wanted]),
    (came, printed): (Option<&Shown>, &[&Shown]),
) -> Remark {
    let key = hunt.answer.key;
    let spell = |shown: &Shown, others: &mut dyn Iterator<Item = &Shown>, screen: &Screen| {
        match shown.datum {
            Datum::Word(word) => format!("«{}»", key.scanner.words.spell(word)),
            Datum::Char(..) => format!("«{}»", text_around(shown, others, screen)),
            _ => shown.spelling(screen),
        }
    };
    // A text that is cut short or too long is shown whole on both sides.
    let (due, came) = match hunt.channel {
        Channel::Chars
            if key.order == ResultOrder::Fixed
                && wanted.first().zip(wanted.last()).is_some_and(|(a, b)| {
                    key.screens[run.case].line_at(a.shown.range.start).end >= b.shown.range.end
                }) =>
        {
            (due.or(wanted.last().copied()), came.or(printed.last().copied()))
        }
        _ => (due, came),
    };
    let expected = due.map(|due| {
        spell(&due.shown, &mut wanted.iter().map(|wanted| &wanted.shown), &key.screens[run.case])
    });
    let shown = came.map(|came| spell(came, &mut printed.iter().copied(), run.screen));
    let is_misplaced = due.zip(came).is_some_and(|(due, came)| {
        key.is_from_solution && due.shown.is_from_main_block && !came.is_from_main_block
    });
    let always_said =
        printed.iter().filter(|shown| hunt.answer.is_fixed(shown)).find_map(|shown| shown.word());
    let reason = match (&expected, &shown) {
        (Some(expected), _) if is_misplaced => format!("o resultado {expected} deveria ser impresso pelo programa de teste, e não pela resposta"),
        (Some(expected), Some(shown)) => format!("o programa imprimiu {shown} em vez de {expected}"),
        (Some(expected), None) => format!("o programa não imprimiu o resultado {expected}"),
        (None, Some(shown)) => format!("o programa imprimiu {shown}, que está sobrando"),
        (None, None) if let Some(word) = always_said => format!("o programa diz «{}» em qualquer caso, e por isso não vale como resposta", key.scanner.words.spell(word)),
        (None, None) => "o programa só chega a este resultado por acaso, com um valor que nos outros casos não é a resposta".to_owned(),
    };
    // Rounding is a matter of wording.
    let value = match came.map(|came| &came.datum) {
        Some(Datum::Number(numeral)) => format!("{:.0}", numeral.value + 0.0),
        _ => shown.clone().unwrap_or_default(),
    };
    let at = due.map(|due| due.shown.range.start);
    Remark {
        reason,
        at: came.map(|came| came.range.start),
        signature: format!("{at:?} {value}"),
        wanted: expected.zip(at),
        printed: shown,
    }
}

/// All the characters of results on the line of one of them.
fn text_around(shown: &Shown, others: &mut dyn Iterator<Item = &Shown>, screen: &Screen) -> String {
    let line = screen.line_at(shown.range.start);
    let is_text = |other: &&Shown| {
        (line.start..line.end).contains(&other.range.start)
            && (other.origin == Origin::Computed || other.standing == Standing::Passing)
    };
    let mut on_line = others.filter(is_text);
    let first = on_line.next().unwrap_or(shown);
    clip(&screen.text[first.range.start..on_line.last().unwrap_or(first).range.end], 60)
}
