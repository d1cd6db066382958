//! Checks the values that a choice leaves over.
//!
//! They are harmless in a question, in working, or under a label of their own. One with no label, or
//! with a result's, might be what the student meant as the answer.

use std::collections::HashMap;

use super::attempts::{FittedRun, Hunt, Reach};
use super::key::{Labelled, Wanted};
use super::labels::{Label, announces, wording};
use super::marking::{Mark, Marks, Remark};
use super::model::Pick;
use super::shown::{Shown, Spot, Standing};
use crate::check::scan::is_letter;
use crate::check::screen::Stretch;
use crate::source::fold;

/// Each slot is looked at in this many of the runs that have it.
const RUNS_EXAMINED: usize = 3;

/// Why a value that is left over is not harmless.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Suspicion {
    NoLabel,
    /// It stands beside a result as one more item of a list.
    InList,
    /// It has the label of the results with this role.
    ResultsLabel(usize),
    /// Likewise, while the result has the opposite one.
    Swapped(usize),
    /// It is what working with a result comes to.
    Outcome,
    /// It touches a text that is a result, and so is a part of that.
    InText,
    /// A sentence says something of it, where the results are a list: `1 é primo`.
    Asserted,
}

pub(super) fn check(hunt: Hunt, reach: Reach, runs: &[FittedRun], marks: &mut Marks) {
    let suspects = suspects(hunt, runs);
    for run in runs {
        // An answer that lacks some of the results must not have others in their place.
        let is_stand_in =
            |shown: &Shown| shown.is_plain_result() && !hunt.answer.is_constant_echo(shown);
        if hunt.reading.pick == Pick::Essential && run.skipped().any(is_stand_in) {
            marks.worsen(run.number, Mark::Wrong(None));
        }
        let mut suspected = run
            .skipped()
            .filter(|shown| !shown.is_in_prompt)
            .filter_map(|shown| Some((shown, *suspects.get(&shown.spot)?)));
        let Some((shown, suspicion)) =
            suspected.find(|&(shown, suspicion)| !repeats_result(hunt, run, shown, suspicion))
        else {
            continue;
        };
        let what = match suspicion {
            Suspicion::NoLabel => "sem dizer o que é",
            Suspicion::InList | Suspicion::InText => "ao lado deles",
            Suspicion::Asserted => "numa frase que pode contá-lo entre eles",
            Suspicion::Outcome => "como o fim de uma conta feita com eles",
            Suspicion::ResultsLabel(_) | Suspicion::Swapped(_) => "com o rótulo de um deles",
        };
        let value = shown.spelling(run.screen);
        // In an answer that is wrong elsewhere, this is more of the same.
        let is_more_of_same = reach == Reach::Most
            && hunt.anchors == 0
            && (suspicion != Suspicion::NoLabel || run.taken().next().is_none());
        marks.worsen(
            run.number,
            match suspicion {
                Suspicion::Swapped(_) => Mark::Wrong(Some(Remark::about(
                    shown,
                    format!("os rótulos estão trocados: {value} vem com o rótulo do resultado"),
                ))),
                _ if is_more_of_same || suspicion == Suspicion::InText => Mark::Wrong(None),
                _ => Mark::Doubt(Remark::about(
                    shown,
                    format!("além dos resultados, o programa imprime {value}, {what}"),
                )),
            },
        );
    }
}

/// To give a result twice under its label is harmless, unless it is one of a list.
fn repeats_result(hunt: Hunt, run: &FittedRun, extra: &Shown, suspicion: Suspicion) -> bool {
    let (Suspicion::ResultsLabel(role) | Suspicion::Swapped(role)) = suspicion else {
        return false;
    };
    let text = |shown: &Shown| &run.screen.text[shown.whole.clone()];
    let is_same = |taken: &Shown| {
        text(taken) == text(extra)
            || (taken.is_number() && taken.is_given_by(extra, hunt.answer.key.tolerance))
    };
    let mut results = run.taken().filter(|(_, wanted)| wanted.role == role).map(|(taken, _)| taken);
    results
        .next()
        .is_some_and(|first| is_same(first) && results.all(|other| other.whole == first.whole))
}

fn suspects(hunt: Hunt, runs: &[FittedRun]) -> HashMap<Spot, Suspicion> {
    let mut suspects = HashMap::new();
    let has_list = runs.iter().any(|run| {
        let mut neighbours = run.taken().zip(run.taken().skip(1));
        neighbours.any(|((_, one), (_, next))| one.source == next.source)
    });
    // In how many runs each slot was looked at, and in which last.
    let mut examined: HashMap<Spot, (usize, usize)> = HashMap::new();
    for run in runs {
        let mut values = None;
        for (at, &(shown, wanted)) in run.pairings.iter().enumerate() {
            let is_in_message =
                shown.standing == Standing::Passing && shown.is_number() && !shown.is_in_prompt;
            if wanted.is_some()
                || !(shown.could_mislead() || is_in_message)
                || shown.range.start != shown.whole.start
            {
                continue;
            }
            let (times, last) = examined.entry(shown.spot).or_insert((0, usize::MAX));
            if *times == RUNS_EXAMINED || *last == run.number {
                continue;
            }
            (*times, *last) = (*times + 1, run.number);
            if let Some(role) = role_worded_alike(run, shown) {
                suspects.entry(shown.spot).or_insert(Suspicion::ResultsLabel(role));
            }
            if is_in_message {
                if has_list && is_asserted(run, shown) {
                    suspects.entry(shown.spot).or_insert(Suspicion::Asserted);
                }
                continue;
            }
            let values = values.get_or_insert_with(|| {
                let values = run
                    .pairings
                    .iter()
                    .filter(|(shown, wanted)| wanted.is_some() || shown.could_mislead());
                Labelled::new(run.screen, values.map(|&(shown, _)| shown))
            });
            if let Some(suspicion) = (Extra {
                hunt,
                run,
                values,
                at,
                shown,
                line: run.screen.line_at(shown.range.start),
            })
            .suspicion()
            {
                suspects.entry(shown.spot).or_insert(suspicion);
            }
        }
    }
    suspects
}

/// The role of a result whose line has just the words of this value's: `1 é primo`, before `2 é primo`.
fn role_worded_alike(run: &FittedRun, extra: &Shown) -> Option<usize> {
    let words = |line: Stretch| {
        line.quotes().flat_map(str::chars).filter(|&c| is_letter(c)).collect::<String>()
    };
    let (result, wanted) = run.taken().next()?;
    let (own, theirs) =
        (run.screen.nearby_line(extra.range.start)?, run.screen.nearby_line(result.range.start)?);
    let is_alike = opens(extra, own)
        && opens(result, theirs)
        && !words(own).is_empty()
        && words(own) == words(theirs);
    (is_alike && !has_result(run, own)).then_some(wanted.role)
}

/// Whether it opens a line that has no result, and `é` and a word come next.
fn is_asserted(run: &FittedRun, extra: &Shown) -> bool {
    let Some(line) = run.screen.nearby_line(extra.range.start) else { return false };
    let rest = fold(&line.text[extra.whole.end..line.end]);
    let mut words = rest.split_whitespace();
    opens(extra, line)
        && matches!(words.next(), Some("e" | "eh"))
        && words.next().is_some_and(|word| word.starts_with(is_letter))
        && !has_result(run, line)
}

fn opens(shown: &Shown, line: Stretch) -> bool {
    line.text[line.start..shown.whole.start].trim().is_empty()
}

fn has_result(run: &FittedRun, line: Stretch) -> bool {
    run.taken().any(|(taken, _)| (line.start..line.end).contains(&taken.range.start))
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
    line: Stretch<'x>,
}

impl Extra<'_> {
    fn suspicion(&self) -> Option<Suspicion> {
        let answer = self.hunt.answer;
        let (is_echo, is_counter) = (answer.is_echo(self.shown), answer.is_counter(self.shown));
        let (label, (before, after)) = (self.values.label_of(self.shown), self.gaps_to_results());
        let is_symbol =
            !self.run.screen.text[self.shown.whole.clone()].contains(char::is_alphanumeric);
        let is_like_solutions = (is_echo || is_counter) && answer.key.has_bare_asides;
        if is_symbol || self.is_operand() || (is_like_solutions && label.is_empty()) {
            return None;
        }
        let is_list_gap = |gap: &String| {
            let gap = gap.trim_matches(|c: char| {
                c.is_whitespace() || c.is_control() || matches!(c, ',' | ';' | '[' | ']' | '|')
            });
            // After an echo, `e` may be an `é` with no accent.
            let is_and = gap == "e" && !is_echo;
            // `1 <= 2 <= 3` doesn't say which one is meant.
            let is_chain = matches!(gap, "<" | "<=" | ">" | ">=" | "≤" | "≥")
                && self.line.quotes().filter(|quote| quote.trim() == gap).nth(1).is_some();
            gap.is_empty() || gap == "ou" || is_and || is_chain
        };
        let ends_working = |gap: &String| {
            gap.trim_end().ends_with('=') && gap.trim_start().starts_with(['+', '-', '*', '/', 'x'])
        };
        if !is_echo && !self.shown.is_number() && self.touches_result() {
            Some(Suspicion::InText)
        } else if !is_echo && before.as_ref().is_some_and(ends_working) {
            Some(Suspicion::Outcome)
        } else if before.iter().chain(&after).any(is_list_gap)
            && !is_like_solutions
            && (!is_counter || label.is_empty())
        {
            Some(Suspicion::InList)
        } else if let Some(role) = self.swapped_role(label) {
            Some(Suspicion::Swapped(role))
        } else if label.is_empty() {
            if self.has_company() { None } else { Some(Suspicion::NoLabel) }
        } else if announces(&wording(self.run.screen, self.line.start..self.shown.whole.start)) {
            self.with_results_label(label, is_echo || is_counter)
        } else if before.is_none() && after.is_none() && !is_echo && !is_counter {
            self.with_results_label(label, false)
        } else {
            None
        }
    }

    /// Like the 1 of `2.54 cm = 1 polegada`.
    fn has_unit(&self) -> bool {
        let after = &self.line.text[self.shown.whole.end..self.line.end];
        after.split(' ').nth(1).is_some_and(|word| word.len() > 1 && word.starts_with(is_letter))
            && after.starts_with(' ')
    }

    fn touches_result(&self) -> bool {
        let own = &self.shown.whole;
        self.run
            .taken()
            .any(|(taken, _)| taken.range.end == own.start || taken.range.start == own.end)
    }

    /// The wording between it and the nearest result before it on its line, and likewise after it.
    fn gaps_to_results(&self) -> (Option<String>, Option<String>) {
        let own = &self.shown.whole;
        let (before, after) = self.run.pairings.split_at(self.at);
        let previous = before
            .iter()
            .rev()
            .take_while(|(other, _)| other.range.start >= self.line.start)
            .find(|(_, wanted)| wanted.is_some());
        let next = after
            .iter()
            .take_while(|(other, _)| other.range.start < self.line.end)
            .find(|(_, wanted)| wanted.is_some());
        let between = |start: usize, end: usize| wording(self.run.screen, start..end.max(start));
        (
            previous.map(|(other, _)| between(other.whole.end, own.start)),
            next.map(|(other, _)| between(own.end, other.whole.start)),
        )
    }

    /// Whether it is on the left of working such as `9 - 6 = 3`, or on the right of `3 = 9 - 6`.
    fn is_operand(&self) -> bool {
        let (line, own) = (self.line, &self.shown.whole);
        let is_operator =
            |c: char| matches!(c, '+' | '-' | '*' | '/' | '^' | '×' | '÷' | '!' | '%');
        let before = line.text[line.start..own.start].trim_end_matches([' ', '(']);
        let after = line.text[own.end..line.end].trim_start_matches([' ', ')']);
        let is_times =
            before.strip_suffix('x').is_some_and(|rest| !rest.ends_with(char::is_alphabetic))
                || after.starts_with("x ");
        line.as_str().contains('=')
            && (before.ends_with(is_operator)
                || after.starts_with(is_operator)
                || after.starts_with('=')
                || is_times)
    }

    /// Whether, with no words, something on its line still says what it is: a sign, or a name.
    fn has_company(&self) -> bool {
        let is_sign =
            |c: char| !c.is_whitespace() && !c.is_ascii_digit() && !matches!(c, ',' | ';' | '.');
        let is_other_kind = |other: &Shown| {
            (self.line.start..self.line.end).contains(&other.range.start)
                && other.channel() != self.shown.channel()
                && other.is_plain_result()
        };
        self.line.quotes().any(|quote| quote.contains(is_sign))
            || self.hunt.answer.runs[self.run.number].shown.iter().any(is_other_kind)
    }

    /// The role whose label it has, while the result has the opposite one.
    fn swapped_role(&self, label: &Label) -> Option<usize> {
        let is_swapped = |&(taken, wanted): &(&Shown, &Wanted)| {
            let role = &self.hunt.reading.roles[wanted.role];
            label.shares_a_word_with(role)
                && !label.opposes(role)
                && self.values.label_of(taken).opposes(role)
        };
        self.run.first_of_each_role().find(is_swapped).map(|(_, wanted)| wanted.role)
    }

    /// An input or a counter `is_aside`, and may well share some words with a result.
    fn with_results_label(&self, label: &Label, is_aside: bool) -> Option<Suspicion> {
        let roles = &self.hunt.reading.roles;
        for (taken, wanted) in self.run.first_of_each_role() {
            let (theirs, role) = (self.values.label_of(taken), &roles[wanted.role]);
            let has_its_words =
                !is_aside && role.includes(label) && !theirs.shares_a_word_with(role);

            let is_on_same_line = (self.line.start..self.line.end).contains(&taken.range.start);
            let is_beside = is_aside && is_on_same_line;
            if has_its_words
                || (label == theirs && !is_beside)
                || (label == role && !theirs.includes(role) && !(is_beside && self.has_unit()))
            {
                return Some(Suspicion::ResultsLabel(wanted.role));
            }
        }
        // The label of a result that this run doesn't have.
        roles
            .iter()
            .position(|role| role == label)
            .filter(|_| self.run.taken().next().is_none() && !is_aside)
            .map(Suspicion::ResultsLabel)
    }
}
