//! Decides which of the things that a solution prints are its results.
//!
//! They are its listed words and its computed values. Questions are not, nor, when there are other
//! results, are echoes of the input, counters of rounds, and words printed whatever the outcome.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::asides::{Sifted, Sifter};
use super::incidental::{CONVINCING_RUNS, Survey};
use super::labels::{announces, wording};
use super::model::Model;
use super::quoted::{all_quoted_numbers, quoted_results};
use super::scanner::{Glue, Scanner};
use super::shown::{Channel, Shown, Spot, Standing};
use crate::check::Rules;
use crate::check::print_facts::{PrintFacts, Rounding};
use crate::check::screen::Screen;
use crate::tree::{ExprId, StatementId};

/// For each item or operand that may be a result, with the `imprima` that shows it: why it is none, if it isn't.
pub(crate) type Decisions = BTreeMap<(StatementId, ExprId), Option<Aside>>;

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
    computed: Sifted,
    word_asides: HashMap<Spot, Aside>,
    /// The quoted numbers and characters that are results.
    quoted: HashSet<Spot>,
    pub decisions: Decisions,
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
        let (computed, word_asides, quoted, decisions) = Default::default();
        let mut rule =
            Self { scanner, rounding: facts.rounding, computed, word_asides, quoted, decisions };
        rule.set_prompts_aside(&runs);
        rule.set_fixed_words_aside(facts, &runs);
        rule.set_incidentals_aside(&Sifter {
            facts,
            survey: &Survey::of(facts, screens),
            runs: &runs,
        });
        // A solution that only quotes its answer.
        if !runs.iter().flat_map(|run| &run.shown).any(|shown| rule.is_result(shown)) {
            rule.word_asides.retain(|_, aside| *aside == Aside::Prompt);
            rule.quoted = all_quoted_numbers(&runs);
        }
        for Scanned { screen, shown } in &runs {
            for shown in shown {
                let item = (screen.piece_at(shown.range.end - 1).statement, shown.spot.slot.expr);
                if rule.is_result(shown) {
                    rule.decisions.insert(item, None);
                } else if let Some(aside) = rule.aside(shown) {
                    rule.decisions.entry(item).or_insert(Some(aside));
                }
            }
        }
        rule
    }

    pub(in crate::check) fn model(&self, screen: Screen) -> Model {
        let mut results = self.scanner.scan(&screen, Glue::Apart);
        results.retain(|shown| self.is_result(shown));
        let mut doubtful = incidental_to_sentences(&screen, &results);
        doubtful.extend(
            results.iter().filter(|shown| self.computed.doubtful.contains(&shown.spot.slot)),
        );
        doubtful.sort_by_key(|shown| shown.range.start);
        Model::new(screen, &results, self.rounding).doubting(doubtful)
    }

    fn aside(&self, shown: &Shown) -> Option<Aside> {
        self.word_asides.get(&shown.spot).or(self.computed.asides.get(&shown.spot.slot)).copied()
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
                    self.computed.asides.insert(spot.slot, Aside::Prompt)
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

    fn set_incidentals_aside(&mut self, sifter: &Sifter) {
        let mut suspects = sifter.suspects();
        suspects.retain(|slot, _| !self.computed.asides.contains_key(slot));
        // Quoted results and computed ones each bear on which the others are.
        let is_certain =
            |shown: &Shown| self.is_result(shown) && !suspects.contains_key(&shown.spot.slot);
        self.quoted = quoted_results(sifter.facts, sifter.runs, is_certain);
        let Sifted { asides, doubtful } = sifter.sift(suspects, |shown| self.is_result(shown));
        self.computed.asides.extend(asides);
        self.computed.doubtful = doubtful;
        self.quoted = quoted_results(sifter.facts, sifter.runs, |shown| self.is_result(shown));
    }
}

/// The numbers that only lead up to the one that their line announces, as the 3 of `A média das 3
/// notas é 7`, or that it is compared with, as the 3 of `7 é maior que 3`.
fn incidental_to_sentences<'r>(screen: &Screen, results: &'r [Shown]) -> Vec<&'r Shown> {
    let mut incidental = Vec::new();
    let mut leading: Vec<&Shown> = Vec::new();
    let mut end = 0;
    for number in results.iter().filter(|shown| shown.is_number()) {
        let line_start = screen.text[end..number.range.start].rfind('\n').map(|at| end + at + 1);
        if line_start.is_some() {
            leading.clear();
        }
        let before = wording(screen, line_start.unwrap_or(end)..number.range.start);
        if announces(&before) {
            incidental.append(&mut leading);
        } else if before.trim_end().ends_with(" que") && !leading.is_empty() {
            incidental.push(number);
        } else {
            leading.push(number);
        }
        end = number.range.end;
    }
    incidental
}
