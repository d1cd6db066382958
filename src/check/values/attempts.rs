//! The ways in which one kind of result is looked for in an answer, from the plainest to those that
//! can at best end in `conferir`.

use std::collections::{HashMap, HashSet};

use super::answer::{Answer, AnswerRun, MessageSize};
use super::choice::{Choice, Chooser, Duty, Offer, Pairing, Round, Use, fitting_most};
use super::key::{KeyReading, Wanted};
use super::marking::{Mark, Marks, Remark};
use super::shown::{Channel, Datum, Shown, Spot, Standing};
use super::{claims, extras, order, taken};
use crate::check::ResultOrder;
use crate::check::screen::Screen;

/// Of the choices that fit, this many are looked at for one that leaves no doubt.
const CHOICES_WEIGHED: usize = 6;
/// No more sequences of results than this are sought at once.
const MOST_TRACKS: usize = 12;

/// Which results must keep their order among themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tracks {
    /// All of them.
    One,
    /// Those with the same label; of listed words, those of a family.
    ByRole,
    /// Those from the same slot of the solution.
    BySource,
    /// None: each is known by its position.
    ByPosition,
}

/// What the answer is taken to offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    AsPrinted,
    /// Only the last value of each slot, as of a running total.
    LastValues,
    /// No zeros, nor are any wanted: `0 notas de 50` may go unsaid.
    WithoutZeros(Omission),
    /// As a set, which only a table of equations such as `3 x 4 = 12` may be.
    Equations,
    /// As printed, with none of its verdicts left over. It tells which runs of a wrong answer are right.
    EveryVerdict,
    /// Its own wording too.
    Messages(MessageSize),
}

/// What goes unsaid with a zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Omission {
    Value,
    /// All the answer's line, with the 50 of `0 notas de 50`.
    Line,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Attempt {
    pub tracks: Tracks,
    pub view: View,
}

/// Whether a choice is sought for every run, or for as many as can be had.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Every,
    Most,
}

/// One kind of result, in one reading of the key and of the answer.
#[derive(Clone, Copy)]
pub(super) struct Hunt<'h> {
    pub answer: &'h Answer<'h>,
    pub reading: &'h KeyReading,
    pub channel: Channel,
    /// So many of the first runs are known to be right.
    pub anchors: usize,
}

/// A run that a choice fits.
pub(super) struct FittedRun<'s> {
    /// Its index among the answer's runs.
    pub number: usize,
    pub screen: &'s Screen,
    /// In the order of the screen.
    pub pairings: Vec<Pairing<'s>>,
}

impl<'s> FittedRun<'s> {
    pub fn taken(&self) -> impl Iterator<Item = (&'s Shown, &'s Wanted)> + Clone {
        self.pairings.iter().filter_map(|&(shown, wanted)| Some((shown, wanted?)))
    }

    /// The first value that was taken for each role.
    pub fn first_of_each_role(&self) -> impl Iterator<Item = (&'s Shown, &'s Wanted)> {
        let mut seen = HashSet::new();
        self.taken().filter(move |(_, wanted)| seen.insert(wanted.role))
    }

    pub fn skipped(&self) -> impl Iterator<Item = &'s Shown> {
        self.pairings.iter().filter(|(_, wanted)| wanted.is_none()).map(|&(shown, _)| shown)
    }
}

/// The best that was made of one kind of result.
pub(super) struct Settled {
    pub marks: Marks,
    /// Whether each slot that was decided on gives results.
    pub is_taken: HashMap<Spot, bool>,
    pub tracks: Tracks,
}

impl Attempt {
    fn all(channel: Channel, order: ResultOrder) -> Vec<Self> {
        use {Tracks::*, View::*};
        let ways: &[(Tracks, View)] = match (channel, order) {
            (Channel::Words, _) => &[
                (One, AsPrinted),
                (ByRole, AsPrinted),
                (One, EveryVerdict),
                (One, Messages(MessageSize::Line)),
                (One, Messages(MessageSize::Piece)),
            ],
            (_, ResultOrder::Free) => &[(ByRole, AsPrinted), (One, AsPrinted)],
            (Channel::Chars, _) => {
                &[(One, AsPrinted), (ByRole, AsPrinted), (BySource, AsPrinted), (One, LastValues)]
            }
            (Channel::Numbers, _) => &[
                (One, AsPrinted),
                (ByRole, AsPrinted),
                (ByPosition, AsPrinted),
                (BySource, AsPrinted),
                (One, LastValues),
                (One, WithoutZeros(Omission::Value)),
                (BySource, WithoutZeros(Omission::Line)),
                (One, Equations),
            ],
        };
        ways.iter().map(|&(tracks, view)| Self { tracks, view }).collect()
    }

    /// The others fit a few runs of a wrong answer by chance, and would leave its grade open.
    fn gives_partial_credit(self) -> bool {
        matches!(self.view, View::AsPrinted | View::EveryVerdict | View::Messages(_))
    }
}

impl<'h> Hunt<'h> {
    pub fn settle(self) -> Settled {
        let runs = self.answer.runs.len();
        let mut best = Settled {
            marks: Marks::all(runs, Mark::Wrong(None)),
            is_taken: HashMap::new(),
            tracks: Tracks::One,
        };
        let attempts = Attempt::all(self.channel, self.answer.key.order);
        for &attempt in &attempts {
            self.try_attempt(attempt, Reach::Every, &mut best);
            if best.marks.is_clean() {
                return best;
            }
        }
        for attempt in attempts
            .into_iter()
            .filter(|attempt| attempt.gives_partial_credit() || self.anchors > 0)
        {
            let holds_anchors =
                self.anchors > 0 && !best.marks.0[..self.anchors].iter().any(Mark::is_wrong);
            if holds_anchors || best.marks.score().0 == runs {
                break;
            }
            self.try_attempt(attempt, Reach::Most, &mut best);
        }
        best
    }

    fn try_attempt(self, attempt: Attempt, reach: Reach, best: &mut Settled) {
        let with_messages = match attempt.view {
            View::Messages(size) => self.answer.with_messages(size),
            _ => Vec::new(),
        };
        let mut slots = HashMap::new();
        let Some(rounds) = self.rounds(attempt, reach, &with_messages, &mut slots) else { return };
        let key = self.answer.key;
        let fits = |wanted: &Wanted, shown: &Shown| {
            let is_equal = match (&wanted.shown.datum, &shown.datum) {
                (Datum::Char(wanted, _), Datum::Char(c, _)) if key.order == ResultOrder::Free => {
                    wanted == c
                }
                _ => wanted.shown.is_given_by(shown, key.tolerance),
            };
            is_equal && key.is_from_right_block(wanted, shown)
        };
        let mut weigh = |choice: &Choice, marks: Marks| {
            let is_usable = attempt.gives_partial_credit()
                || self.anchors > 0
                || !marks.0.iter().any(Mark::is_wrong);
            if is_usable && marks.score() > best.marks.score() {
                let decided = slots.iter().filter(|(_, slot)| choice[**slot] != Use::Undecided);
                let is_taken =
                    decided.map(|(&spot, &slot)| (spot, choice[slot] != Use::Skipped)).collect();
                *best = Settled { marks, is_taken, tracks: attempt.tracks };
            }
            best.marks.is_clean()
        };

        if reach == Reach::Most {
            if let Some(partial) = fitting_most(&rounds, &fits, slots.len(), self.anchors) {
                weigh(
                    &partial.choice,
                    self.assess(attempt, reach, &rounds, &partial.choice, &partial.fits),
                );
            }
            return;
        }
        let (everywhere, undecided) = (vec![true; rounds.len()], vec![Use::Undecided; slots.len()]);
        let mut chooser = Chooser::new(rounds.iter().collect(), &fits, undecided.clone());
        for choice in chooser.by_ref().take(CHOICES_WEIGHED) {
            if weigh(&choice, self.assess(attempt, reach, &rounds, &choice, &everywhere)) {
                return;
            }
        }
        if chooser.gave_up() && attempt.tracks == Tracks::One && attempt.view == View::AsPrinted {
            let reason = "o programa imprime tantos valores parecidos que não deu para achar os resultados entre eles";
            weigh(&undecided, Marks::all(rounds.len(), Mark::Doubt(Remark::general(reason))));
        }
    }

    /// Nothing if the attempt can't differ from a plainer one. `slots` gets the number of each slot.
    fn rounds<'s>(
        self,
        attempt: Attempt,
        reach: Reach,
        with_messages: &'s [Vec<Shown>],
        slots: &mut HashMap<Spot, usize>,
    ) -> Option<Vec<Round<'s>>>
    where
        'h: 's,
    {
        let key = self.answer.key;
        let mut track_numbers: HashMap<usize, usize> = HashMap::new();
        let is_for_credit = reach == Reach::Most && key.pins_slots && self.anchors == 0;
        let unearned = if is_for_credit { self.unearned_spots() } else { HashSet::new() };
        let mut rounds = Vec::new();
        for (number, run) in self.answer.runs.iter().enumerate() {
            let is_due = |shown: &Shown| shown.channel() == self.channel;
            let mut wanted: Vec<&Wanted> = self.reading.cases[run.case]
                .iter()
                .filter(|wanted| is_due(&wanted.shown))
                .collect();
            let all = with_messages.get(number).unwrap_or(&run.shown);
            let mut offered: Vec<&Shown> = all
                .iter()
                .filter(|shown| {
                    is_due(shown) && self.may_count(run, shown, reach, wanted.first().copied())
                })
                .collect();
            offered.retain(|shown| !key.is_spoken(run.case, shown));
            if let View::WithoutZeros(omission) = attempt.view {
                wanted.retain(|wanted| omission == Omission::Line || !wanted.shown.is_zero());
                omission.apply(run.screen, &mut offered);
            }
            if attempt.view == View::LastValues {
                keep_last_values(run.screen, &mut offered);
            }
            if key.order == ResultOrder::Free || attempt.view == View::Equations {
                wanted.sort_by(|a, b| a.shown.by_value(&b.shown, &key.screens[run.case]));
                offered.sort_by(|a, b| a.by_value(b, run.screen));
            }

            let mut tracks: Vec<Vec<&Wanted>> = Vec::new();
            for (position, wanted) in wanted.into_iter().enumerate() {
                let name = match attempt.tracks {
                    Tracks::One => 0,
                    Tracks::ByRole => wanted.role,
                    Tracks::BySource => wanted.source,
                    Tracks::ByPosition => position,
                };
                let next = track_numbers.len();
                let track = *track_numbers.entry(name).or_insert(next);
                if track == MOST_TRACKS {
                    return None;
                }
                tracks.resize(tracks.len().max(track + 1), Vec::new());
                tracks[track].push(wanted);
            }
            let offer = |shown: &'s Shown| {
                let next = slots.len();
                Offer {
                    shown,
                    slot: *slots.entry(shown.spot).or_insert(next),
                    duty: if unearned.contains(&shown.spot) {
                        Duty::Skip
                    } else {
                        self.duty(shown, attempt)
                    },
                }
            };
            rounds.push(Round { offers: offered.into_iter().map(offer).collect(), tracks });
        }
        for round in &mut rounds {
            round.tracks.resize(track_numbers.len(), Vec::new());
        }
        if attempt.tracks == Tracks::One || track_numbers.len() > 1 { Some(rounds) } else { None }
    }

    /// Whether a run's `shown` may be taken for a result at all. `first` is the first of its kind that is due.
    fn may_count(
        self,
        run: &AnswerRun,
        shown: &Shown,
        reach: Reach,
        first: Option<&Wanted>,
    ) -> bool {
        let key = self.answer.key;
        let reads = run.screen.reads_before(shown.range.start);
        let is_due = first.is_some_and(|first| {
            key.screens[run.case].reads_before(first.shown.range.start) <= reads
        });
        // A result may share an `imprima` with the next question. But no question or title is a later result.
        let is_question = shown.is_in_prompt && (!key.pins_slots || reach == Reach::Most);
        let is_title =
            shown.standing == Standing::Passing && run.screen.is_before_reading(shown.range.start);
        !key.is_label_word(shown) && (is_due || !(is_question || is_title))
    }

    /// What the answer shows in any case, which earns nothing if it is wrong somewhere.
    fn unearned_spots(self) -> HashSet<Spot> {
        let answer = self.answer;
        let of_run = |run: &'h AnswerRun| {
            run.shown.iter().filter(move |shown| shown.channel() == self.channel)
        };
        let all = || answer.runs.iter().flat_map(of_run);
        if self.channel == Channel::Words {
            let fixed: HashMap<_, _> = all()
                .filter(|shown| shown.is_plain_result() && answer.is_fixed(shown))
                .map(|shown| (shown.spot, shown.word()))
                .collect();
            let names_several = fixed.values().collect::<HashSet<_>>().len() > 1;
            return fixed.into_keys().filter(|_| names_several).collect();
        }
        // An input that is ever the only value shown may be meant as the result.
        let is_never_alone = answer.runs.iter().all(|run| {
            let mut spots =
                of_run(run).filter(|shown| shown.is_plain_result()).map(|shown| shown.spot);
            spots.next().is_none_or(|first| spots.any(|other| other != first))
        });
        let is_unearned = |shown: &&Shown| {
            answer.is_fixed(shown) || (is_never_alone && answer.is_constant_echo(shown))
        };
        all()
            .filter(|_| answer.key.is_from_solution)
            .filter(is_unearned)
            .map(|shown| shown.spot)
            .collect()
    }

    fn duty(self, shown: &Shown, attempt: Attempt) -> Duty {
        let is_required = match (shown.channel(), attempt.view) {
            // Wording may stand in for a listed word that is missing, and never for one that is wrong.
            (Channel::Words, View::Messages(_) | View::EveryVerdict) => {
                self.answer.is_verdict(shown)
            }
            (Channel::Words, _) => false,
            _ => shown.is_from_main_block && shown.is_plain_result(),
        };
        if is_required { Duty::Take } else { Duty::None }
    }

    /// `fits` says which of the rounds the choice fits.
    fn assess(
        self,
        attempt: Attempt,
        reach: Reach,
        rounds: &[Round],
        choice: &Choice,
        fits: &[bool],
    ) -> Marks {
        let mut marks = Marks(
            fits.iter().map(|&fits| if fits { Mark::Right } else { Mark::Wrong(None) }).collect(),
        );
        let mut runs = Vec::new();
        for (number, round) in rounds.iter().enumerate().filter(|&(number, _)| fits[number]) {
            let mut pairings = round.pairings(choice);
            pairings.sort_by_key(|(shown, _)| shown.range.start);
            runs.push(FittedRun { number, screen: self.answer.runs[number].screen, pairings });
        }
        if self.channel == Channel::Words {
            claims::check(self, attempt, &runs, &mut marks);
        } else {
            order::check(self, attempt, reach, &runs, &mut marks);
            extras::check(self, reach, &runs, &mut marks);
            taken::check(self, attempt, reach, &runs, &mut marks);
        }
        for run in runs.iter().filter(|_| !self.answer.key.pins_slots) {
            if let Some(shown) = self.chosen_over(run) {
                let reason = format!(
                    "o programa também imprime «{}», e com tão poucos casos não dá para saber qual dos valores é a resposta",
                    shown.spelling(run.screen)
                );
                marks.worsen(run.number, Mark::Doubt(Remark::about(shown, reason)));
            }
        }
        marks
    }

    /// Something that might as well have been taken for a result as what was.
    fn chosen_over<'s>(self, run: &FittedRun<'s>) -> Option<&'s Shown> {
        run.taken().next()?;
        let took_wording = run.taken().any(|(shown, _)| shown.standing != Standing::Firm);
        let is_title = |shown: &Shown| {
            shown.word().is_some() && run.screen.is_before_reading(shown.range.start)
        };
        let said: HashSet<_> = run.taken().filter_map(|(shown, _)| shown.word()).collect();
        run.skipped().find(|shown| {
            let is_rival = shown.is_plain_result()
                || (took_wording && self.channel == Channel::Numbers && !shown.is_in_prompt);
            is_rival && !is_title(shown) && !shown.word().is_some_and(|word| said.contains(&word))
        })
    }
}

impl Omission {
    fn apply(self, screen: &Screen, offered: &mut Vec<&Shown>) {
        let place = |shown: &Shown| match self {
            Self::Value => shown.range.start,
            Self::Line => {
                screen.nearby_line(shown.range.start).map_or(shown.range.start, |line| line.start)
            }
        };
        let zeros = offered.iter().filter(|shown| shown.is_zero());
        let unsaid: HashSet<usize> = zeros.map(|zero| place(zero)).collect();
        offered.retain(|shown| !unsaid.contains(&place(shown)));
    }
}

fn keep_last_values(screen: &Screen, offered: &mut Vec<&Shown>) {
    let piece_of = |shown: &Shown| screen.piece_at(shown.range.end - 1).range.start;
    let last: HashMap<Spot, usize> =
        offered.iter().map(|shown| (shown.spot, piece_of(shown))).collect();
    offered.retain(|shown| last[&shown.spot] == piece_of(shown));
}
