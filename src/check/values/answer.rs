//! An answer's runs, read for all that they offer as results.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::incidental::Survey;
use super::key::Key;
use super::scanner::{Glue, note_rounding};
use super::shown::{Channel, Datum, Shown, Spot, Standing};
use crate::check::print_facts::PrintFacts;
use crate::check::scan::{essence, is_letter};
use crate::check::screen::{Screen, Slot, Stretch, fingerprint};
use crate::runtime::Origin;

pub(super) struct Answer<'a> {
    pub key: &'a Key,
    pub facts: &'a PrintFacts<'a>,
    pub runs: Vec<AnswerRun<'a>>,
    asides: OnceCell<Asides>,
    fixed: OnceCell<HashSet<Spot>>,
}

pub(super) struct AnswerRun<'a> {
    /// Its index in the key.
    pub case: usize,
    pub screen: &'a Screen,
    pub shown: Vec<Shown>,
}

#[derive(Default)]
struct Asides {
    echoes: HashSet<Slot>,
    /// Those of the echoes that are in every run.
    constant_echoes: HashSet<Slot>,
    counters: HashSet<Slot>,
}

/// How much output makes one message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum MessageSize {
    Line,
    Piece,
}

impl<'a> Answer<'a> {
    /// Each screen comes with the index of its case.
    pub fn read(
        key: &'a Key,
        facts: &'a PrintFacts,
        screens: &[(usize, &'a Screen)],
        glue: Glue,
    ) -> Self {
        let read =
            |&(case, screen)| AnswerRun { case, screen, shown: key.scanner.scan(screen, glue) };
        let mut runs: Vec<AnswerRun> = screens.iter().map(read).collect();
        note_rounding(facts.rounding, runs.iter_mut().flat_map(|run| &mut run.shown));
        Self { key, facts, runs, asides: OnceCell::new(), fixed: OnceCell::new() }
    }

    pub fn reads_like(&self, other: &Self) -> bool {
        let is_like = |(a, b): (&AnswerRun, &AnswerRun)| {
            a.shown.iter().map(|shown| &shown.whole).eq(b.shown.iter().map(|shown| &shown.whole))
        };
        self.runs.iter().zip(&other.runs).all(is_like)
    }

    fn asides(&self) -> &Asides {
        self.asides.get_or_init(|| {
            let screens: Vec<&Screen> = self.runs.iter().map(|run| run.screen).collect();
            let survey = Survey::of(self.facts, &screens);
            let echoes: HashSet<Slot> = survey.echoes.keys().copied().collect();
            let is_everywhere = |slot: &Slot| survey.runs_with(*slot) == screens.len();
            Asides {
                constant_echoes: echoes.iter().copied().filter(is_everywhere).collect(),
                counters: survey
                    .slots
                    .keys()
                    .copied()
                    .filter(|&slot| survey.counting(slot).is_some())
                    .collect(),
                echoes,
            }
        })
    }

    pub fn is_echo(&self, shown: &Shown) -> bool {
        shown.origin == Origin::Computed && self.asides().echoes.contains(&shown.spot.slot)
    }

    pub fn is_constant_echo(&self, shown: &Shown) -> bool {
        shown.origin == Origin::Computed && self.asides().constant_echoes.contains(&shown.spot.slot)
    }

    pub fn is_counter(&self, shown: &Shown) -> bool {
        shown.origin == Origin::Computed && self.asides().counters.contains(&shown.spot.slot)
    }

    /// Whether a quoted word or number is printed whatever the outcome, and so says nothing.
    pub fn is_fixed(&self, shown: &Shown) -> bool {
        shown.origin == Origin::Quoted
            && self.fixed.get_or_init(|| self.fixed_spots()).contains(&shown.spot)
    }

    /// Whether it is a listed word that is said as an outcome.
    pub fn is_verdict(&self, shown: &Shown) -> bool {
        shown.word().is_some_and(|word| self.key.scanner.words.has(word))
            && shown.is_plain_result()
            && !self.is_fixed(shown)
            && !self.is_echo(shown)
    }

    /// With few runs, a listed word is only known to say nothing if it comes first, or with another in its quote.
    fn is_title(&self, run: usize, word: &Shown) -> bool {
        let AnswerRun { screen, shown, .. } = &self.runs[run];
        let is_beside = |other: &Shown| {
            other.spot.slot == word.spot.slot
                && other.word().is_some()
                && other.word() != word.word()
        };
        screen.is_before_reading(word.range.start) || shown.iter().any(is_beside)
    }

    fn fixed_spots(&self) -> HashSet<Spot> {
        let mut spots: HashMap<Spot, Vec<(usize, &Shown)>> = HashMap::new();
        for (number, run) in self.runs.iter().enumerate() {
            for shown in run.shown.iter().filter(|shown| shown.origin == Origin::Quoted) {
                spots.entry(shown.spot).or_default().push((number, shown));
            }
        }
        let is_fixed = |times: &[(usize, &Shown)]| {
            let (run, first) = times[0];
            let screen = self.runs[run].screen;
            let is_conditional =
                self.facts.is_conditional(screen.piece_at(first.range.start).statement);
            let counts: Vec<usize> = times.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).collect();
            let is_steady = self.key.pins_slots && counts.iter().all(|&count| count == counts[0]);
            times.iter().all(|(_, shown)| shown.word() == first.word())
                && self.facts.is_literal(first.spot.slot.expr)
                && counts.len() == self.runs.len()
                && (!is_conditional || is_steady)
                && (self.key.pins_slots || first.word().is_none() || self.is_title(run, first))
        };
        spots.into_iter().filter(|(_, times)| is_fixed(times)).map(|(spot, _)| spot).collect()
    }

    /// For each run, its listed words and the wording that might stand for others.
    pub fn with_messages(&self, size: MessageSize) -> Vec<Vec<Shown>> {
        let mut runs: Vec<Vec<Shown>> =
            self.runs.iter().map(|run| self.messages_in(run, size)).collect();
        let mut counts: HashMap<Spot, usize> = HashMap::new();
        for messages in &runs {
            let spots: HashSet<Spot> = messages.iter().map(|message| message.spot).collect();
            spots.into_iter().for_each(|spot| *counts.entry(spot).or_default() += 1);
        }
        let is_everywhere =
            |message: &Shown| self.key.pins_slots && counts[&message.spot] == self.runs.len();
        // A message of every run may still be one outcome among the many of each.
        let has_single_outcomes = self.runs.iter().all(|run| {
            self.key.results(run.case).iter().filter(|wanted| wanted.shown.word().is_some()).count()
                <= 1
        });
        for (messages, run) in runs.iter_mut().zip(&self.runs) {
            messages.retain(|message| !(has_single_outcomes && is_everywhere(message)));
            messages.extend(run.shown.iter().filter(|shown| shown.word().is_some()).cloned());
            messages.sort_by_key(|shown| shown.range.start);
        }
        runs
    }

    fn messages_in(&self, run: &AnswerRun, size: MessageSize) -> Vec<Shown> {
        let screen = run.screen;
        let stretches: Vec<Stretch> = match size {
            MessageSize::Line => screen.lines().collect(),
            MessageSize::Piece => {
                screen.pieces.iter().map(|piece| screen.stretch(piece.range.clone())).collect()
            }
        };
        let prompts = screen.prompts();
        // A verdict comes after what it is about.
        let first_read = screen.typed.first().map_or(0, |typed| typed.at);
        let mut messages = Vec::new();
        for stretch in stretches.into_iter().filter(|stretch| stretch.start >= first_read) {
            let first = run.shown.partition_point(|shown| shown.range.start < stretch.start);
            let mut inside =
                run.shown[first..].iter().take_while(|shown| shown.range.start < stretch.end);
            let has_word = inside.any(|shown| self.is_verdict(shown));
            let prompt = prompts.get(prompts.partition_point(|prompt| prompt.end <= stretch.start));
            let wording = message_wording(stretch);
            if has_word
                || wording.is_empty()
                || prompt.is_some_and(|prompt| prompt.start <= stretch.start)
            {
                continue;
            }
            let piece = &stretch.pieces[0];
            let range = stretch.start..stretch.start + stretch.as_str().trim_end().len();
            let slot = Slot { expr: super::stand_in_id(0), context: fingerprint(&wording) };
            messages.push(Shown {
                datum: Datum::Message,
                whole: range.clone(),
                range,
                spot: Spot { slot, nth: usize::MAX, channel: Channel::Words },
                standing: Standing::Passing,
                origin: Origin::Quoted,
                is_in_prompt: false,
                is_from_main_block: piece.is_from_main_block,
            });
        }
        messages
    }
}

/// The essence of the quoted words and the logical values in a stretch.
fn message_wording(stretch: Stretch) -> String {
    let mut wording = String::new();
    for (piece, range) in stretch.parts() {
        let text = &stretch.text[range];
        if (piece.origin == Origin::Quoted && text.contains(is_letter))
            || matches!(text, "verdadeiro" | "falso" | "S" | "N")
        {
            wording += &essence(text);
        }
    }
    wording
}
