//! Decides which of the things that a solution prints are its results.
//!
//! They are its listed words and its computed values. Questions are not, nor, when there are other
//! results, are echoes of the input, counters of rounds, and words printed whatever the outcome.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::incidental::{Appearance, CONVINCING_RUNS, Echo, Survey, by_run};
use super::labels::{Label, wording};
use super::model::Model;
use super::quoted::quoted_results;
use super::shown::{Channel, Glue, Scanner, Shown, Spot, Standing};
use crate::check::Rules;
use crate::check::print_facts::{PrintFacts, Rounding};
use crate::check::scan::is_letter;
use crate::check::screen::{Screen, Slot};
use crate::runtime::Origin;
use crate::tree::ExprId;

/// Why something that a solution prints is no result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aside {
    Prompt,
    Echo,
    Counter,
    /// It is the same in every run.
    Fixed,
}

/// What was decided for each slot.
#[derive(Debug)]
pub(crate) struct ResultRule {
    scanner: Scanner,
    rounding: Rounding,
    computed_asides: HashMap<Slot, Aside>,
    word_asides: HashMap<Spot, Aside>,
    /// The quoted numbers and characters that are results.
    quoted: HashSet<Spot>,
    /// For each item or operand that may be a result: why it is not, if it isn't.
    pub decisions: BTreeMap<ExprId, Option<Aside>>,
}

/// A run of the solution, with all that it showed.
pub(super) struct Scanned<'s> {
    pub screen: &'s Screen,
    pub shown: Vec<Shown>,
}

impl ResultRule {
    pub(in crate::check) fn of(facts: &PrintFacts, rules: &Rules, screens: &[&Screen]) -> Self {
        let scanner = Scanner::of(rules);
        let scanned = |&screen| Scanned { screen, shown: scanner.scan(screen, Glue::Apart) };
        let runs: Vec<Scanned> = screens.iter().map(scanned).collect();
        let (computed_asides, word_asides, quoted, decisions) = Default::default();
        let mut rule = Self {
            scanner,
            rounding: facts.rounding,
            computed_asides,
            word_asides,
            quoted,
            decisions,
        };
        rule.set_prompts_aside(&runs);
        rule.set_fixed_words_aside(facts, &runs);
        rule.set_incidentals_aside(facts, &Survey::of(facts, screens), &runs);
        rule.quoted = quoted_results(facts, &runs, |shown| rule.is_result(shown));
        if !runs.iter().flat_map(|run| &run.shown).any(|shown| rule.is_result(shown)) {
            rule.word_asides.retain(|_, aside| *aside == Aside::Prompt);
        }
        for shown in runs.iter().flat_map(|run| &run.shown) {
            if rule.is_result(shown) {
                rule.decisions.insert(shown.spot.slot.expr, None);
            } else if let Some(aside) = rule.aside(shown) {
                rule.decisions.entry(shown.spot.slot.expr).or_insert(Some(aside));
            }
        }
        rule
    }

    pub(in crate::check) fn model(&self, screen: Screen) -> Model {
        let shown = self.scanner.scan(&screen, Glue::Apart);
        let results = shown.into_iter().filter(|shown| self.is_result(shown));
        Model::new(screen, results.map(|shown| shown.range), self.rounding)
    }

    fn aside(&self, shown: &Shown) -> Option<Aside> {
        self.word_asides.get(&shown.spot).or(self.computed_asides.get(&shown.spot.slot)).copied()
    }

    fn is_result(&self, shown: &Shown) -> bool {
        if shown.standing == Standing::Firm {
            self.aside(shown).is_none()
        } else {
            self.quoted.contains(&shown.spot)
        }
    }

    /// A slot is in a question only if it always is: the last round's result has no `leia` after it.
    fn set_prompts_aside(&mut self, runs: &[Scanned]) {
        let mut always: HashMap<Spot, bool> = HashMap::new();
        for Scanned { screen, shown } in runs {
            for shown in shown.iter().filter(|shown| shown.standing == Standing::Firm) {
                let is_asking = shown.is_in_prompt
                    && (shown.word().is_none()
                        || screen
                            .line_at(shown.range.start)
                            .as_str()
                            .trim_end()
                            .ends_with(['?', ':', ')', '>']));
                *always.entry(shown.spot).or_insert(true) &= is_asking;
            }
        }
        for (spot, _) in always.into_iter().filter(|(_, is_asking)| *is_asking) {
            match spot.channel {
                Channel::Words => self.word_asides.insert(spot, Aside::Prompt),
                Channel::Numbers | Channel::Chars => {
                    self.computed_asides.insert(spot.slot, Aside::Prompt)
                }
            };
        }
    }

    /// A title that names the outcomes, or a unit such as `ano(s)`.
    fn set_fixed_words_aside(&mut self, facts: &PrintFacts, runs: &[Scanned]) {
        let mut spots: HashMap<Spot, Vec<(usize, &Shown)>> = HashMap::new();
        for (run, scanned) in runs.iter().enumerate() {
            for shown in scanned.shown.iter().filter(|shown| shown.word().is_some()) {
                spots.entry(shown.spot).or_default().push((run, shown));
            }
        }
        for (spot, times) in spots {
            let (run, first) = times[0];
            let statement = runs[run].screen.piece_at(first.range.start).statement;
            let is_fixed = facts.is_literal(spot.slot.expr)
                && !facts.is_conditional(statement)
                && (facts.is_in_main_routine(statement) || runs.len() >= CONVINCING_RUNS)
                && times.chunk_by(|a, b| a.0 == b.0).count() == runs.len()
                && times.iter().all(|(_, shown)| shown.word() == first.word());
            if is_fixed {
                self.word_asides.entry(spot).or_insert(Aside::Fixed);
            }
        }
    }

    fn set_incidentals_aside(&mut self, facts: &PrintFacts, survey: &Survey, runs: &[Scanned]) {
        // What the teacher's main block prints is there to be checked.
        let is_open = |slot: &&Slot| {
            !self.computed_asides.contains_key(slot)
                && !survey.slots[slot][0].piece.is_from_main_block
        };
        let mut suspects: BTreeMap<Slot, Aside> = BTreeMap::new();
        let mut counters = HashMap::new();
        for &slot in survey.slots.keys().filter(is_open) {
            if survey.echoes.contains_key(&slot) {
                suspects.insert(slot, Aside::Echo);
            } else if let Some(appearances) = survey.counting(slot) {
                suspects.insert(slot, Aside::Counter);
                counters.insert(slot, appearances);
            } else if is_constant(&survey.slots[&slot], runs.len()) {
                suspects.insert(slot, Aside::Fixed);
            }
        }

        // An echo that depends on the outcome is a result, and the others may lean on it.
        let substance = self.substance(runs, &suspects);
        suspects.retain(|&slot, aside| {
            *aside != Aside::Echo || is_mere_echo(facts, survey, runs, &substance, slot)
        });
        let substance = self.substance(runs, &suspects);
        for (slot, aside) in suspects {
            let appearances = &survey.slots[&slot];
            let is_beside_results =
                appearances.iter().all(|shown| !substance[shown.run].is_empty());
            let is_aside = match aside {
                Aside::Echo => is_beside_results || opens_with_all_inputs(survey, runs, slot),
                Aside::Counter => {
                    is_beside_results && numbers_rounds(&counters[&slot], runs, &substance)
                }
                Aside::Fixed | Aside::Prompt => {
                    appearances.iter().all(|shown| is_in_label(shown, runs, &substance))
                }
            };
            if is_aside {
                self.computed_asides.insert(slot, aside);
            }
        }
    }

    /// Each run's results, but for those of the suspects.
    fn substance<'r>(
        &self,
        runs: &'r [Scanned],
        suspects: &BTreeMap<Slot, Aside>,
    ) -> Vec<Vec<&'r Shown>> {
        let is_certain =
            |shown: &&Shown| self.is_result(shown) && !suspects.contains_key(&shown.spot.slot);
        runs.iter().map(|run| run.shown.iter().filter(is_certain).collect()).collect()
    }
}

fn is_constant(appearances: &[Appearance], runs: usize) -> bool {
    let first = by_run(appearances).next().unwrap_or_default();
    let is_like_first = |other: &[Appearance]| {
        other.iter().map(|shown| shown.text).eq(first.iter().map(|shown| shown.text))
    };
    runs >= CONVINCING_RUNS
        && by_run(appearances).filter(|other| is_like_first(other)).count() == runs
}

/// Whether it is part of the wording of a result on its line, like the 50 of `2 notas de 50`.
fn is_in_label(shown: &Appearance, runs: &[Scanned], substance: &[Vec<&Shown>]) -> bool {
    let (screen, results, own) =
        (runs[shown.run].screen, &substance[shown.run], &shown.piece.range);
    let next = results.partition_point(|result| result.range.start < own.start);
    let before = next.checked_sub(1).map(|last| results[last].range.end..own.start);
    let after = results.get(next).map(|result| own.end..result.range.start.max(own.end));
    let has_words = screen.line_at(own.start).quotes().any(|quote| quote.contains(is_letter));
    has_words
        && before.into_iter().chain(after).any(|gap| {
            !screen.text[gap.clone()].contains('\n')
                && wording(screen, gap).contains(|c| is_letter(c) || c == ':')
        })
}

/// Whether every round that a counter numbers has a result or a `leia` of its own.
fn numbers_rounds(counts: &[Appearance], runs: &[Scanned], substance: &[Vec<&Shown>]) -> bool {
    let mut rounds = counts.windows(2).filter(|pair| pair[0].run == pair[1].run).peekable();
    rounds.peek().is_some()
        && rounds.all(|pair| {
            let (run, start, end) =
                (pair[0].run, pair[0].piece.range.start, pair[1].piece.range.start);
            let results_before =
                |offset| substance[run].partition_point(|result| result.range.start < offset);
            results_before(start) < results_before(end)
                || runs[run].screen.reads_before(start) < runs[run].screen.reads_before(end)
        })
}

/// Whether a slot repeats an input whatever the outcome, as `Maior: ` and the larger input doesn't.
fn is_mere_echo(
    facts: &PrintFacts,
    survey: &Survey,
    runs: &[Scanned],
    substance: &[Vec<&Shown>],
    slot: Slot,
) -> bool {
    let (own, echoes) = (&survey.slots[&slot], &survey.echoes[&slot]);
    let repeating = survey.runs_repeating(echoes[0]);
    if !own.iter().all(|shown| repeating[shown.run]) {
        return false;
    }
    let runs_of = |appearances: &[Appearance]| {
        by_run(appearances).map(|of_run| of_run[0].run).collect::<Vec<_>>()
    };
    let (own_runs, place) = (runs_of(own), place_in_line(&own[0], runs));
    let is_unconditional = own_runs.len() == runs.len()
        && (runs.len() >= CONVINCING_RUNS || !facts.is_conditional(own[0].piece.statement));
    if is_unconditional || is_in_working(&own[0], runs, substance) {
        return true;
    }
    let is_rival = |(other, shown): (&Slot, &Vec<Appearance>)| {
        let is_same_echo =
            survey.echoes.get(other).is_some_and(|theirs| theirs.contains(&echoes[0]));
        !is_same_echo && runs_of(shown) != own_runs && place_in_line(&shown[0], runs) == place
    };
    // It comes with some result every time that the result does.
    let mut results: HashMap<Spot, bool> = HashMap::new();
    for (run, of_run) in substance.iter().enumerate() {
        of_run
            .iter()
            .for_each(|result| *results.entry(result.spot).or_insert(true) &= repeating[run]);
    }
    runs.len() >= CONVINCING_RUNS
        && results.into_values().any(|always| always)
        && !survey.slots.iter().any(is_rival)
        || runs.len() < CONVINCING_RUNS
            && facts.shows_only_input(slot.expr)
            && shares_line_with_word(&own[0], runs, substance)
}

/// The wording of its line, and how many computed values come before it there.
fn place_in_line(shown: &Appearance, runs: &[Scanned]) -> (Label, usize) {
    let screen = runs[shown.run].screen;
    let line = screen.line_at(shown.piece.range.start);
    let earlier = line.pieces.iter().filter(|piece| {
        piece.origin == Origin::Computed && piece.range.start < shown.piece.range.start
    });
    (Label::of(&wording(screen, line.start..line.end)), earlier.count())
}

fn results_on_line<'r>(
    shown: &Appearance,
    runs: &[Scanned],
    substance: &'r [Vec<&Shown>],
) -> impl Iterator<Item = &'r &'r Shown> {
    let line = runs[shown.run].screen.line_at(shown.piece.range.start);
    let range = line.start..line.end;
    substance[shown.run].iter().filter(move |result| range.contains(&result.range.start))
}

/// The 9 of `9 - 6 = 3`.
fn is_in_working(shown: &Appearance, runs: &[Scanned], substance: &[Vec<&Shown>]) -> bool {
    let (screen, end) = (runs[shown.run].screen, shown.piece.range.end);
    results_on_line(shown, runs, substance).any(|result| {
        let between = wording(screen, end..result.range.start.max(end));
        between.trim_end().ends_with('=') && !between.contains(|c| is_letter(c) && c != 'x')
    })
}

/// The 14 of `14 é par`.
fn shares_line_with_word(shown: &Appearance, runs: &[Scanned], substance: &[Vec<&Shown>]) -> bool {
    results_on_line(shown, runs, substance).any(|result| result.word().is_some())
}

/// Whether it is among values that show every input as it came, before they are shown again in another way.
fn opens_with_all_inputs(survey: &Survey, runs: &[Scanned], slot: Slot) -> bool {
    let mut opening = BTreeSet::new();
    let is_opening = runs.iter().enumerate().all(|(run, scanned)| {
        let mut values =
            scanned.screen.pieces.iter().filter(|piece| piece.origin == Origin::Computed);
        let repeats_all = (0..survey.input_count(run)).all(|position| {
            let Some(piece) = values.next() else { return false };
            opening.insert(piece.slot);
            survey
                .echoes
                .get(&piece.slot)
                .is_some_and(|echoes| echoes.contains(&Echo::Nth(position)))
        });
        repeats_all && values.next().is_some_and(|next| !opening.contains(&next.slot))
    });
    is_opening && opening.len() > 1 && opening.contains(&slot)
}
