//! Checks the values that a choice leaves over.
//!
//! They are harmless in a question, in working, or under a label of their own. One with no label, or
//! with a result's, might be what the student meant as the answer.

use std::collections::HashMap;

use super::attempts::{Attempt, FittedRun, Hunt, Reach, View};
use super::key::{Labelled, Wanted};
use super::labels::{announces, wording};
use super::marking::{Mark, Marks, Remark};
use super::model::Pick;
use super::shown::{Channel, Shown, Spot, Standing};
use crate::runtime::Origin;

/// Each slot is looked at in this many of the runs that have it.
const RUNS_EXAMINED: usize = 3;

/// Why a value that is left over is not harmless.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Suspicion {
    NoLabel,
    /// It stands beside a result as one more item of a list.
    InList,
    ResultsLabel,
    /// It is what working with a result comes to.
    Outcome,
    /// It touches a text that is a result, and so is a part of that.
    InText,
}

pub(super) fn check(
    hunt: Hunt,
    attempt: Attempt,
    reach: Reach,
    runs: &[FittedRun],
    marks: &mut Marks,
) {
    let suspects = suspects(hunt, runs);
    for run in runs {
        for shown in run.skipped().filter(|shown| shown.could_mislead()) {
            // A reading that drops some of a transcript's numbers leaves no room for others.
            if hunt.reading.pick == Pick::Essential
                && shown.is_plain_result()
                && !hunt.answer.is_echo(shown)
            {
                marks.worsen(run.number, Mark::Wrong(None));
            }
            let Some(&suspicion) = suspects.get(&shown.spot) else { continue };
            // In an answer that is wrong elsewhere, this is more of the same.
            let is_more_of_same = reach == Reach::Most
                && hunt.anchors == 0
                && (suspicion != Suspicion::NoLabel || run.taken().next().is_none());
            let is_wrong = is_more_of_same || suspicion == Suspicion::InText;
            let what = match suspicion {
                Suspicion::NoLabel => "sem dizer o que é",
                Suspicion::InList | Suspicion::InText => "ao lado deles",
                Suspicion::Outcome => "como o fim de uma conta feita com eles",
                Suspicion::ResultsLabel => "com o rótulo de um deles",
            };
            let reason = format!(
                "além dos resultados, o programa imprime {}, {what}",
                shown.spelling(run.screen)
            );
            marks.worsen(
                run.number,
                if is_wrong {
                    Mark::Wrong(None)
                } else {
                    Mark::Doubt(Remark::about(shown, reason))
                },
            );
            break;
        }
        if let Some(remark) = doubt_about_taken(hunt, attempt, run) {
            marks.worsen(run.number, Mark::Doubt(remark));
        }
    }
}

fn doubt_about_taken(hunt: Hunt, attempt: Attempt, run: &FittedRun) -> Option<Remark> {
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
        return Some(Remark::about(
            shown,
            format!("o programa diz «{}» onde se esperava o número 0", shown.spelling(run.screen)),
        ));
    }
    if let Some(shown) = strays_from_list(hunt, run) {
        let reason = format!(
            "o valor {} só aparece fora da lista dos resultados, em outra frase",
            shown.spelling(run.screen)
        );
        return Some(Remark::about(shown, reason));
    }
    // With no solution, all we know is that the main block has something to show.
    let is_main_silent = !hunt.answer.key.is_from_solution
        && !taken.clone().any(|shown| shown.is_from_main_block)
        && run.screen.pieces.iter().any(|piece| {
            piece.is_from_main_block
                && piece.origin == Origin::Computed
                && &run.screen.text[piece.range.clone()] == "[]"
        });
    let shown = taken.next().filter(|_| is_main_silent)?;
    Some(Remark::about(
        shown,
        "os resultados foram impressos pela resposta, e não pelo programa de teste".to_owned(),
    ))
}

/// A heading's own number that was taken for an item of a list, as the 12 of `Divisores de 12:`.
fn strays_from_list<'s>(hunt: Hunt, run: &FittedRun<'s>) -> Option<&'s Shown> {
    let mut sources: HashMap<usize, Spot> = HashMap::new();
    let is_shared = |(shown, wanted): &(&Shown, &Wanted)| {
        *sources.entry(wanted.source).or_insert(shown.spot) != shown.spot
    };
    let (_, in_list) = run
        .taken()
        .find(is_shared)
        .filter(|_| hunt.answer.key.is_from_solution && hunt.channel == Channel::Numbers)?;
    let items = || {
        run.taken().filter(|(_, wanted)| wanted.source == in_list.source).map(|(shown, _)| shown)
    };
    let is_aside = |shown: &&Shown| {
        (shown.standing == Standing::Passing && hunt.answer.is_fixed(shown))
            || hunt.answer.is_constant_echo(shown)
    };
    let (aside, usual) = (items().find(is_aside)?, items().find(|shown| !is_aside(shown))?);
    let labelled = Labelled::new(run.screen, items());
    let label = labelled.label_of(aside);
    let is_heading = run.screen.text[aside.range.end..].trim_start_matches(' ').starts_with(':');
    (is_heading || !labelled.label_of(usual).includes(label)).then_some(aside)
}

fn suspects(hunt: Hunt, runs: &[FittedRun]) -> HashMap<Spot, Suspicion> {
    let mut suspects = HashMap::new();
    // In how many runs each slot was looked at, and in which last.
    let mut examined: HashMap<Spot, (usize, usize)> = HashMap::new();
    for run in runs {
        let mut values = None;
        for (at, &(shown, wanted)) in run.pairings.iter().enumerate() {
            if wanted.is_some() || !shown.could_mislead() || shown.range.start != shown.whole.start
            {
                continue;
            }
            let (times, last) = examined.entry(shown.spot).or_insert((0, usize::MAX));
            if *times == RUNS_EXAMINED || *last == run.number {
                continue;
            }
            (*times, *last) = (*times + 1, run.number);
            let values = values.get_or_insert_with(|| {
                let values = run
                    .pairings
                    .iter()
                    .filter(|(shown, wanted)| wanted.is_some() || shown.could_mislead());
                Labelled::new(run.screen, values.map(|&(shown, _)| shown))
            });
            if let Some(suspicion) = (Extra { hunt, run, values, at, shown }).suspicion() {
                suspects.entry(shown.spot).or_insert(suspicion);
            }
        }
    }
    suspects
}

/// A value that is left over, in its run.
struct Extra<'x> {
    hunt: Hunt<'x>,
    run: &'x FittedRun<'x>,
    /// The labels of the results and of all that is left over.
    values: &'x Labelled,
    /// Its index among the run's pairings.
    at: usize,
    shown: &'x Shown,
}

impl Extra<'_> {
    fn suspicion(&self) -> Option<Suspicion> {
        let (answer, screen) = (self.hunt.answer, self.run.screen);
        if !screen.text[self.shown.whole.clone()].contains(char::is_alphanumeric) {
            return None;
        }
        let (is_echo, is_counter) = (answer.is_echo(self.shown), answer.is_counter(self.shown));
        if (is_echo || is_counter) && answer.key.has_bare_asides {
            return None;
        }
        let line = screen.line_at(self.shown.range.start);
        let gaps = self.gaps_to_results(line.start, line.end);
        let is_list_gap = |gap: &String| {
            let gap = gap.trim_matches(|c: char| {
                c.is_whitespace() || c.is_control() || matches!(c, ',' | ';' | '[' | ']' | '|')
            });
            gap.is_empty() || gap == "ou" || (gap == "e" && !is_echo)
        };
        if !is_echo && !self.shown.is_number() && self.touches_result() {
            return Some(Suspicion::InText);
        }
        let is_working = |gap: &String| {
            gap.trim_end().ends_with('=') && gap.trim_start().starts_with(['+', '-', '*', '/', 'x'])
        };
        let follows_result = self
            .run
            .taken()
            .take_while(|(taken, _)| taken.range.start < self.shown.range.start)
            .last()
            .is_some_and(|(taken, _)| taken.range.start >= line.start);
        if follows_result
            && !is_echo
            && gaps.first().is_some_and(is_working)
            && !screen.text[self.shown.whole.end..line.end].contains('=')
        {
            return Some(Suspicion::Outcome);
        }
        let label = self.values.label_of(self.shown);
        if gaps.iter().any(is_list_gap)
            && !(is_counter && !label.is_empty())
            && !self.is_operand(line.start, line.end)
        {
            return Some(Suspicion::InList);
        }
        if self.is_operand(line.start, line.end) {
            return None;
        }
        if label.is_empty() {
            let has_company = line.quotes().any(|quote| {
                quote.contains(|c: char| {
                    !c.is_whitespace() && !c.is_ascii_digit() && !matches!(c, ',' | ';' | '.')
                })
            }) || answer.runs[self.run.number].shown.iter().any(|other| {
                (line.start..line.end).contains(&other.range.start)
                    && other.channel() != self.shown.channel()
                    && other.is_plain_result()
            });
            return if has_company { None } else { Some(Suspicion::NoLabel) };
        }
        if !is_echo && !is_counter && self.has_results_label(line.start, gaps.is_empty()) {
            Some(Suspicion::ResultsLabel)
        } else {
            None
        }
    }

    fn touches_result(&self) -> bool {
        let own = &self.shown.whole;
        self.run
            .taken()
            .any(|(taken, _)| taken.range.end == own.start || taken.range.start == own.end)
    }

    /// The wording between it and the nearest result on each side, on its line.
    fn gaps_to_results(&self, start: usize, end: usize) -> Vec<String> {
        let (screen, own) = (self.run.screen, &self.shown.whole);
        let (before, after) = self.run.pairings.split_at(self.at);
        let previous = before
            .iter()
            .rev()
            .take_while(|(other, _)| other.range.start >= start)
            .find(|(_, wanted)| wanted.is_some());
        let next = after
            .iter()
            .take_while(|(other, _)| other.range.start < end)
            .find(|(_, wanted)| wanted.is_some());
        let gaps = [
            previous.map(|(other, _)| other.whole.end..own.start),
            next.map(|(other, _)| own.end..other.whole.start),
        ];
        gaps.into_iter()
            .flatten()
            .map(|gap| wording(screen, gap.start..gap.end.max(gap.start)))
            .collect()
    }

    /// Whether it is part of working such as `9 - 6 = 3`.
    fn is_operand(&self, start: usize, end: usize) -> bool {
        let (text, own) = (&self.run.screen.text, &self.shown.whole);
        let is_operator =
            |c: char| matches!(c, '+' | '-' | '*' | '/' | '^' | 'x' | '×' | '÷' | '!' | '%');
        let (before, after) = (
            text[start..own.start].trim_end_matches([' ', '(']),
            text[own.end..end].trim_start_matches([' ', ')']),
        );
        text[start..end].contains('=')
            && (before.ends_with(is_operator)
                || after.starts_with(is_operator)
                || after.starts_with('='))
    }

    fn has_results_label(&self, line_start: usize, is_on_own_line: bool) -> bool {
        let (screen, label) = (self.run.screen, self.values.label_of(self.shown));
        let is_announced = announces(&wording(screen, line_start..self.shown.whole.start));
        if !is_announced && !is_on_own_line {
            return false;
        }
        let (roles, tolerance) = (&self.hunt.reading.roles, self.hunt.answer.key.tolerance);
        let is_lone = |role: usize| {
            self.run.taken().filter(|(_, wanted)| wanted.role == role).all(|(taken, _)| {
                taken.spot != self.shown.spot && self.says_same_as(taken, tolerance)
            })
        };
        let mut roles_seen = Vec::new();
        for (taken, wanted) in self.run.taken() {
            if roles_seen.contains(&wanted.role) {
                continue;
            }
            roles_seen.push(wanted.role);
            let (theirs, role) = (self.values.label_of(taken), &roles[wanted.role]);
            let steals_role = label.shares_a_word_with(role)
                && !theirs.shares_a_word_with(role)
                && (is_announced || label == role)
                && role.includes(label);
            if (label == theirs || steals_role) && !is_lone(wanted.role) {
                return true;
            }
        }
        // The label of a result that this run doesn't have.
        (0..roles.len()).any(|role| !roles_seen.contains(&role) && roles[role] == *label)
            && self.run.taken().next().is_none()
            && self.hunt.reading.has_role_in(self.hunt.channel)
    }

    fn says_same_as(&self, other: &Shown, tolerance: f64) -> bool {
        let text = |shown: &Shown| &self.run.screen.text[shown.whole.clone()];
        text(self.shown) == text(other)
            || (other.is_number() && other.is_given_by(self.shown, tolerance))
    }
}
