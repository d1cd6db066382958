//! Doubts about the values that a choice takes: how they were got at, and what stands beside them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::attempts::{Attempt, FittedRun, Hunt, Reach, View};
use super::incidental::is_same;
use super::key::{Labelled, Wanted};
use super::labels::{Label, wording};
use super::marking::{Mark, Marks, Remark};
use super::shown::{Channel, Shown, Spot, Standing};
use crate::check::screen::{Piece, Screen, Stretch};
use crate::runtime::Origin;
use crate::source::clip;

/// What stands beside the results is compared for this many of them.
const RESULTS_EXAMINED: usize = 60;
/// A line with more pieces than this is a list, and has no one thing beside each value.
const LONGEST_SENTENCE: usize = 16;

pub(super) fn check(
    hunt: Hunt,
    attempt: Attempt,
    reach: Reach,
    runs: &[FittedRun],
    marks: &mut Marks,
) {
    let mut taken = runs
        .iter()
        .flat_map(|run| run.taken().map(move |(shown, wanted)| (run, shown, wanted)))
        .take(RESULTS_EXAMINED);
    let misplaced = taken.find_map(|(run, shown, wanted)| {
        Some((run.number, in_wrong_company(hunt, run, shown, wanted)?))
    });
    if let Some((run, remark)) = misplaced.filter(|_| reach == Reach::Every) {
        marks.worsen(run, Mark::Doubt(remark));
    }
    for run in runs {
        if let Some(shown) = strays_from_list(hunt, run) {
            let reason = format!(
                "o valor {} só aparece fora da lista dos resultados, em outra frase",
                shown.spelling(run.screen)
            );
            marks.worsen(
                run.number,
                if reach == Reach::Every {
                    Mark::Doubt(Remark::about(shown, reason))
                } else {
                    Mark::Wrong(None)
                },
            );
        }
        if straddles_copies(hunt, run) {
            marks.worsen(run.number, Mark::Wrong(None));
        }
        if let Some(remark) = doubt_about(hunt, attempt, run) {
            marks.worsen(run.number, Mark::Doubt(remark));
        }
    }
}

fn doubt_about(hunt: Hunt, attempt: Attempt, run: &FittedRun) -> Option<Remark> {
    let mut taken = run.taken().map(|(shown, _)| shown);
    if attempt.view == View::LastValues {
        let shown = taken.next()?;
        let reason = format!(
            "o programa imprime valores intermediários, e só o último, {}, é o resultado",
            shown.spelling(run.screen)
        );
        return Some(Remark::about(shown, reason));
    }
    if let Some(shown) = taken.clone().find(|shown| shown.standing == Standing::Spelt) {
        let reason = format!(
            "o programa diz «{}» onde se esperava o número {}",
            shown.spelling(run.screen),
            shown.number()?
        );
        return Some(Remark::about(shown, reason));
    }
    // With no solution, all we know is that the main block had a vector to show.
    let is_empty_vector =
        |piece: &Piece| piece.is_from_main_block && &run.screen.text[piece.range.clone()] == "[]";
    let is_main_silent = !hunt.answer.key.is_from_solution
        && !taken.clone().any(|shown| shown.is_from_main_block)
        && run.screen.pieces.iter().any(is_empty_vector);
    let shown = taken.next().filter(|_| is_main_silent)?;
    Some(Remark::about(
        shown,
        "os resultados foram impressos pela resposta, e não pelo programa de teste".to_owned(),
    ))
}

/// Whether the inputs are shown twice, and one result was taken from each showing: the `2` and then
/// the `1` of `Antes: 1 2. Depois: 1 2`.
fn straddles_copies(hunt: Hunt, run: &FittedRun) -> bool {
    let text = |shown: &Shown| &run.screen.text[shown.whole.clone()];
    let is_echo = |shown: &&Shown| hunt.answer.is_constant_echo(shown);
    let mut taken = run.taken().map(|(shown, _)| shown);
    let (Some(first), Some(last)) = (taken.next().filter(is_echo), taken.last().filter(is_echo))
    else {
        return false;
    };
    let copies = || run.skipped().filter(is_echo);
    let typed: HashSet<&str> = run.screen.typed.iter().map(|typed| typed.line.as_str()).collect();
    typed.len() == run.screen.typed.len()
        && copies().any(|copy| text(copy) == text(first) && copy.range.start > last.range.start)
        && copies().any(|copy| text(copy) == text(last) && copy.range.start < first.range.start)
}

/// A heading's own number that was taken for an item of a list, as the 12 of `Divisores de 12:`.
fn strays_from_list<'s>(hunt: Hunt, run: &FittedRun<'s>) -> Option<&'s Shown> {
    if !hunt.answer.key.is_from_solution
        || hunt.channel != Channel::Numbers
        || run.taken().nth(1).is_none()
    {
        return None;
    }
    let mut sources: HashMap<usize, Spot> = HashMap::new();
    let is_shared = |(shown, wanted): &(&Shown, &Wanted)| {
        *sources.entry(wanted.source).or_insert(shown.spot) != shown.spot
    };
    let (_, in_list) = run.taken().find(is_shared)?;
    let items = || {
        run.taken().filter(|(_, wanted)| wanted.source == in_list.source).map(|(shown, _)| shown)
    };
    let is_aside = |shown: &&Shown| {
        (shown.standing == Standing::Passing && hunt.answer.is_fixed(shown))
            || hunt.answer.is_constant_echo(shown)
    };
    let (aside, usual) = (items().find(is_aside)?, items().find(|shown| !is_aside(shown))?);
    let labelled = Labelled::new(run.screen, items());
    let is_heading = run.screen.text[aside.range.end..].trim_start_matches(' ').starts_with(':');
    if is_heading || !labelled.label_of(usual).includes(labelled.label_of(aside)) {
        Some(aside)
    } else {
        None
    }
}

/// A right value in the solution's own sentence, beside another counter or name (`2 polegadas = 2.54`),
/// or with another value's unit (`1 cm = 2.54 polegadas`).
fn in_wrong_company(hunt: Hunt, run: &FittedRun, shown: &Shown, wanted: &Wanted) -> Option<Remark> {
    let model = &hunt.answer.key.screens[hunt.answer.runs[run.number].case];
    let own = Sentence::around(run.screen, shown)?;
    let due = Sentence::around(model, &wanted.shown)?;
    if own.values.len() != due.values.len() || own.words() != due.words() {
        return None;
    }
    let is_result = |value: &Range<usize>| {
        run.taken().any(|(taken, _)| {
            run.screen.text[taken.whole.clone()] == run.screen.text[value.clone()]
                && (own.line.start..own.line.end).contains(&taken.range.start)
        })
    };
    let (mut left, mut strange) = (due.values.clone(), None);
    for value in &own.values {
        let text = &run.screen.text[value.clone()];
        match left.iter().position(|due| is_same(&model.text[due.clone()], text)) {
            Some(at) => _ = left.remove(at),
            None if !is_result(value) => strange = Some(text),
            None => {}
        }
    }
    let fault = match strange {
        Some(text) => format!("a linha tem {}", clip(text, 40)),
        None if own.has_others_unit(shown, &due, &wanted.shown) => {
            format!("a linha é «{}»", clip(own.line.as_str().trim(), 80))
        }
        None => return None,
    };
    let model_line = clip(due.line.as_str().trim(), 80);
    let reason = format!("o resultado está certo, mas {fault}, e a do gabarito é «{model_line}»");
    Some(Remark::about(shown, reason))
}

/// A listed word between the solution's two values, with their places changed: `5 é divisível por 10`.
pub(super) fn said_backwards(hunt: Hunt, run: &FittedRun) -> Option<Remark> {
    let model = &hunt.answer.key.screens[hunt.answer.runs[run.number].case];
    run.taken().take(RESULTS_EXAMINED).find_map(|(shown, wanted)| {
        let own = Sentence::around(run.screen, shown)?;
        let due = Sentence::around(model, &wanted.shown)?;
        let ((first, second), (subject, object)) = (own.sides(shown)?, due.sides(&wanted.shown)?);
        if is_same(subject, object) || !is_same(first, object) || !is_same(second, subject) {
            return None;
        }
        let [own, due] = [own, due].map(|sentence| clip(sentence.line.as_str().trim(), 80));
        let reason =
            format!("os valores trocam de lado: o programa diz «{own}», e o gabarito, «{due}»");
        Some(Remark::about(shown, reason))
    })
}

/// A short line with several computed values.
struct Sentence<'s> {
    screen: &'s Screen,
    line: Stretch<'s>,
    values: Vec<Range<usize>>,
}

impl<'s> Sentence<'s> {
    fn around(screen: &'s Screen, shown: &Shown) -> Option<Self> {
        let line = screen.nearby_line(shown.range.start)?;
        let computed = line.parts().filter(|(piece, _)| piece.origin == Origin::Computed);
        let values: Vec<Range<usize>> = computed.map(|(_, range)| range).collect();
        let is_sentence = values.len() > 1 && line.pieces.len() <= LONGEST_SENTENCE;
        is_sentence.then_some(Self { screen, line, values })
    }

    /// Its two values, if the word stands between them.
    fn sides(&self, word: &Shown) -> Option<(&'s str, &'s str)> {
        let [before, after] = &self.values[..] else { return None };
        let is_between = before.end <= word.range.start && word.range.end <= after.start;
        is_between.then(|| (&self.screen.text[before.clone()], &self.screen.text[after.clone()]))
    }

    fn words(&self) -> Label {
        Label::of(&wording(self.screen, self.line.start..self.line.end))
    }

    /// The words after the value that ends at `end`, if each value has some and none come first.
    fn unit_after(&self, end: usize) -> Option<Label> {
        let label = |start: usize, end: usize| Label::of(&wording(self.screen, start..end));
        let unit = |end: usize| {
            let next = self.values.iter().find(|value| value.start >= end);
            label(end, next.map_or(self.line.end, |value| value.start))
        };
        let has_units = label(self.line.start, self.values[0].start).is_empty()
            && !self.values.iter().any(|value| unit(value.end).is_empty());
        has_units.then(|| unit(end))
    }

    fn has_others_unit(&self, shown: &Shown, due: &Self, wanted: &Shown) -> bool {
        let units = self.unit_after(shown.whole.end).zip(due.unit_after(wanted.whole.end));
        units.is_some_and(|(own, right)| {
            own != right
                && due.values.iter().any(|other| due.unit_after(other.end).as_ref() == Some(&own))
        })
    }
}
