//! Tells which of a solution's echoes, counters and constants are no results.
//!
//! `n` in `Fatorial de 5: 120` is none. The larger input in `Maior: 7` is one, and so are the numbers
//! from 1 to 5 where those are all that is asked for.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::incidental::{Appearance, CONVINCING_RUNS, Echo, Survey, by_run};
use super::labels::{Label, announces, wording};
use super::results::{Aside, Scanned};
use super::shown::{Shown, Spot};
use crate::check::print_facts::PrintFacts;
use crate::check::scan::is_letter;
use crate::check::screen::{Screen, Slot};
use crate::runtime::Origin;

/// The slots that may be no results, and why.
pub(super) type Suspects = BTreeMap<Slot, Aside>;

/// What became of the suspects. The others are results.
#[derive(Debug, Default)]
pub(super) struct Sifted {
    pub asides: HashMap<Slot, Aside>,
    /// Echoes that are taken for results, though the teacher may not mean them to be.
    pub doubtful: BTreeSet<Slot>,
}

/// Each run's results, in order.
type Substance<'s> = Vec<Vec<&'s Shown>>;

pub(super) struct Sifter<'s> {
    pub facts: &'s PrintFacts<'s>,
    pub survey: &'s Survey<'s>,
    pub runs: &'s [Scanned<'s>],
}

/// How much another slot looks like the same result in another branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rivalry {
    None,
    SimilarWording,
    SameWording,
}

impl<'s> Sifter<'s> {
    pub fn suspects(&self) -> Suspects {
        let mut suspects = Suspects::new();
        // What the teacher's main block prints is there to be checked.
        for (&slot, shown) in
            self.survey.slots.iter().filter(|(_, shown)| !shown[0].piece.is_from_main_block)
        {
            if self.survey.echoes.contains_key(&slot) {
                suspects.insert(slot, Aside::Echo);
            } else if self.survey.counting(slot).is_some() {
                suspects.insert(slot, Aside::Counter);
            } else if self.is_constant(shown) {
                suspects.insert(slot, Aside::Fixed);
            }
        }
        suspects
    }

    /// `is_result` says what would be one, were no suspect set aside. Each step may lean on the results of the one before.
    pub fn sift(&self, mut suspects: Suspects, is_result: impl Fn(&Shown) -> bool) -> Sifted {
        let substance = |is_left_out: &dyn Fn(&Slot) -> bool| -> Substance<'s> {
            let is_kept = |shown: &&Shown| is_result(shown) && !is_left_out(&shown.spot.slot);
            self.runs.iter().map(|run| run.shown.iter().filter(is_kept).collect()).collect()
        };
        let certain = substance(&|slot| suspects.contains_key(slot));
        suspects.retain(|&slot, aside| {
            *aside != Aside::Echo
                || self.rivalry(slot) < Rivalry::SameWording
                || self.is_in_working(slot, &certain)
        });

        let with_echoes =
            substance(&|slot| suspects.get(slot).is_some_and(|aside| *aside != Aside::Echo));
        suspects.retain(|&slot, aside| match aside {
            Aside::Counter => self.numbers_rounds(slot, &with_echoes),
            Aside::Fixed => {
                self.survey.slots[&slot].iter().all(|shown| self.is_in_label(shown, &with_echoes))
            }
            Aside::Echo | Aside::Prompt => true,
        });

        let others = substance(&|slot| suspects.contains_key(slot));
        let has_others = others.iter().any(|results| !results.is_empty());
        let mut sifted = Sifted::default();
        for (slot, aside) in suspects {
            let is_aside = aside != Aside::Echo
                || if has_others {
                    self.is_mere_echo(slot, &others)
                } else {
                    self.opens_with_all_inputs(slot)
                };
            if is_aside {
                sifted.asides.insert(slot, aside);
            } else if has_others {
                sifted.doubtful.insert(slot);
            }
        }
        sifted
    }

    fn screen(&self, shown: &Appearance) -> &'s Screen {
        self.runs[shown.run].screen
    }

    fn is_constant(&self, appearances: &[Appearance]) -> bool {
        let first = by_run(appearances).next().unwrap_or_default();
        let is_like_first = |other: &&[Appearance]| {
            other.iter().map(|shown| shown.text).eq(first.iter().map(|shown| shown.text))
        };
        self.runs.len() >= CONVINCING_RUNS
            && by_run(appearances).filter(is_like_first).count() == self.runs.len()
    }

    /// Whether it is part of the wording of a result on its line, like the 50 of `2 notas de 50`.
    fn is_in_label(&self, shown: &Appearance, substance: &Substance) -> bool {
        let (screen, results, own) =
            (self.screen(shown), &substance[shown.run], &shown.piece.range);
        let next = results.partition_point(|result| result.range.start < own.start);
        let before = next.checked_sub(1).map(|last| results[last].range.end..own.start);
        let after = results.get(next).map(|result| own.end..result.range.start.max(own.end));
        let mut gaps =
            before.into_iter().chain(after).filter(|gap| !screen.text[gap.clone()].contains('\n'));
        gaps.any(|gap| wording(screen, gap).contains(|c| is_letter(c) || c == ':'))
            && screen.line_at(own.start).quotes().any(|quote| quote.contains(is_letter))
    }

    /// Whether every round that a counter numbers has a result or a `leia` of its own.
    fn numbers_rounds(&self, slot: Slot, substance: &Substance) -> bool {
        let counts = self.survey.counting(slot).unwrap_or_default();
        let mut rounds = counts.windows(2).filter(|pair| pair[0].run == pair[1].run).peekable();
        let has_content = |pair: &[Appearance]| {
            let (screen, results) = (self.screen(&pair[0]), &substance[pair[0].run]);
            let (start, end) = (pair[0].piece.range.start, pair[1].piece.range.start);
            let results_before =
                |offset| results.partition_point(|result| result.range.start < offset);
            results_before(start) < results_before(end)
                || screen.reads_before(start) < screen.reads_before(end)
        };
        substance.iter().any(|results| !results.is_empty())
            && rounds.peek().is_some()
            && rounds.all(has_content)
    }

    /// `'Maior: ', b` is a rival of `'Maior: ', a`: which of them runs is the answer.
    fn rivalry(&self, slot: Slot) -> Rivalry {
        let runs_of = |appearances: &[Appearance]| {
            by_run(appearances).map(|of_run| of_run[0].run).collect::<Vec<_>>()
        };
        let (own, echo) = (&self.survey.slots[&slot], self.survey.echoes[&slot][0]);
        let (own_runs, (label, position)) = (runs_of(own), self.place_in_line(&own[0]));
        if own_runs.len() == self.runs.len() && !self.facts.is_conditional(own[0].piece.statement) {
            return Rivalry::None;
        }
        let with = |(other, shown): (&Slot, &Vec<Appearance>)| {
            let is_same_echo =
                self.survey.echoes.get(other).is_some_and(|theirs| theirs.contains(&echo));
            let (their_label, their_position) = self.place_in_line(&shown[0]);
            match () {
                () if is_same_echo || their_position != position || runs_of(shown) == own_runs => {
                    Rivalry::None
                }
                () if their_label == label => Rivalry::SameWording,
                () if their_label.shares_a_word_with(&label) => Rivalry::SimilarWording,
                () => Rivalry::None,
            }
        };
        self.survey.slots.iter().map(with).max().unwrap_or(Rivalry::None)
    }

    /// The wording of its line, and how many computed values come before it there.
    fn place_in_line(&self, shown: &Appearance) -> (Label, usize) {
        let (screen, start) = (self.screen(shown), shown.piece.range.start);
        let line = screen.line_at(start);
        let earlier = line
            .pieces
            .iter()
            .filter(|piece| piece.origin == Origin::Computed && piece.range.start < start);
        (Label::of(&wording(screen, line.start..line.end)), earlier.count())
    }

    /// The 9 of `9 - 6 = 3`.
    fn is_in_working(&self, slot: Slot, substance: &Substance) -> bool {
        let shown = &self.survey.slots[&slot][0];
        let (screen, end) = (self.screen(shown), shown.piece.range.end);
        let next = substance[shown.run].iter().find(|result| result.range.start >= end);
        next.filter(|result| result.range.start <= screen.line_at(end).end).is_some_and(|result| {
            let between = wording(screen, end..result.range.start);
            between.trim_end().ends_with('=') && !between.contains(|c| is_letter(c) && c != 'x')
        })
    }

    /// Whether an echo says nothing that the other results don't.
    fn is_mere_echo(&self, slot: Slot, others: &Substance) -> bool {
        let (own, echo) = (&self.survey.slots[&slot], self.survey.echoes[&slot][0]);
        let repeating = self.survey.runs_repeating(echo);
        if self.is_in_working(slot, others) {
            return true;
        }
        // Which of the inputs it shows is then a result, as in a list of the even ones.
        if !own.iter().all(|shown| repeating[shown.run]) {
            return false;
        }
        let is_convincing = self.runs.len() >= CONVINCING_RUNS;
        if repeating.iter().all(|&repeats| repeats)
            && (is_convincing || !self.facts.is_conditional(own[0].piece.statement))
        {
            return true;
        }
        let mut always_with: HashMap<Spot, bool> = HashMap::new();
        for (run, results) in others.iter().enumerate() {
            results.iter().for_each(|result| {
                *always_with.entry(result.spot).or_insert(true) &= repeating[run]
            });
        }
        let comes_with_a_result = is_convincing && always_with.into_values().any(|always| always);
        let (screen, start) = (self.screen(&own[0]), own[0].piece.range.start);
        let line = screen.line_at(start);
        let is_in_sentence = line.quotes().any(|quote| quote.contains(is_letter))
            && !announces(&wording(screen, line.start..start));
        (comes_with_a_result || is_in_sentence) && self.rivalry(slot) == Rivalry::None
    }

    /// Whether it is among values that show every input as it came, before they are shown again in another way.
    fn opens_with_all_inputs(&self, slot: Slot) -> bool {
        let mut opening = BTreeSet::new();
        let is_opening = self.runs.iter().enumerate().all(|(run, scanned)| {
            let mut values =
                scanned.screen.pieces.iter().filter(|piece| piece.origin == Origin::Computed);
            let repeats_all = (0..self.survey.input_count(run)).all(|position| {
                let Some(piece) = values.next() else { return false };
                opening.insert(piece.slot);
                self.survey
                    .echoes
                    .get(&piece.slot)
                    .is_some_and(|echoes| echoes.contains(&Echo::Nth(position)))
            });
            repeats_all && values.next().is_some_and(|next| !opening.contains(&next.slot))
        });
        is_opening && opening.len() > 1 && opening.contains(&slot)
    }
}
