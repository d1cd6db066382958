//! Marks all of an answer's runs at once, in the reading of it that does it most justice.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::answer::{Answer, AnswerRun};
use super::attempts::{Hunt, Settled, Tracks};
use super::blame;
use super::key::{Key, KeyReading, Wanted};
use super::model::{Model, Pick};
use super::scanner::Glue;
use super::shown::{Channel, Shown, Spot};
use crate::check::ResultOrder;
use crate::check::print_facts::PrintFacts;
use crate::check::scan::essence;
use crate::check::screen::Screen;
use crate::source::clip;

#[derive(Debug, Clone)]
pub(in crate::check) enum Mark {
    Right,
    Doubt(Remark),
    /// With no remark while the result to blame has yet to be found.
    Wrong(Option<Remark>),
}

/// Why a run is not plainly right.
#[derive(Debug, Clone, Default)]
pub(in crate::check) struct Remark {
    pub reason: String,
    /// Where on the answer's screen.
    pub at: Option<usize>,
    /// The result that was due, and its offset on the case's screen.
    pub wanted: Option<(String, usize)>,
    /// What came in its place.
    pub printed: Option<String>,
    /// The same for answers that have the same result wrong in the same way, however they word it.
    pub signature: String,
}

/// A mark for each run.
#[derive(Debug, Clone)]
pub(super) struct Marks(pub Vec<Mark>);

/// What was made of an answer.
pub(in crate::check) struct Marking {
    pub marks: Vec<Mark>,
    /// The slots that give its results.
    taken: HashSet<Spot>,
    is_reordered: bool,
}

impl Mark {
    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong(_))
    }

    fn severity(&self) -> u8 {
        match self {
            Self::Right => 0,
            Self::Doubt(_) => 1,
            Self::Wrong(_) => 2,
        }
    }
}

impl Remark {
    pub(in crate::check) fn general(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..Self::default() }
    }

    pub(super) fn about(shown: &Shown, reason: String) -> Self {
        Self { at: Some(shown.range.start), ..Self::general(reason) }
    }
}

impl Marks {
    pub fn all(runs: usize, mark: Mark) -> Self {
        Self(vec![mark; runs])
    }

    /// Keeps the run's mark if it is as bad already.
    pub fn worsen(&mut self, run: usize, mark: Mark) {
        if mark.severity() > self.0[run].severity() {
            self.0[run] = mark;
        }
    }

    pub fn is_clean(&self) -> bool {
        self.0.iter().all(|mark| matches!(mark, Mark::Right))
    }

    /// How many runs are not wrong, how many are right, and how many of the wrong are explained.
    pub fn score(&self) -> (usize, usize, usize) {
        let count =
            |is_counted: fn(&Mark) -> bool| self.0.iter().filter(|mark| is_counted(mark)).count();
        (
            count(|mark| !mark.is_wrong()),
            count(|mark| matches!(mark, Mark::Right)),
            count(|mark| matches!(mark, Mark::Wrong(Some(_)))),
        )
    }
}

/// One reading of the key against one of the answer.
struct Candidate<'c> {
    answer: &'c Answer<'c>,
    reading: &'c KeyReading,
    channels: Vec<(Channel, Settled)>,
    marks: Marks,
}

impl Key {
    /// Each screen comes with the index of its case. The first `anchors` are known to be right.
    pub(in crate::check) fn mark(
        &self,
        facts: &PrintFacts,
        screens: &[(usize, &Screen)],
        anchors: usize,
    ) -> Marking {
        let apart = Answer::read(self, facts, screens, Glue::Apart);
        let joined = LazyCell::new(|| {
            Some(Answer::read(self, facts, screens, Glue::Joined))
                .filter(|joined| !joined.reads_like(&apart))
        });
        let mut best = Candidate::new(&apart, &self.readings[0], anchors);
        for (number, reading) in self.readings.iter().enumerate() {
            for glue in [Glue::Apart, Glue::Joined] {
                if best.marks.is_clean() || (number, glue) == (0, Glue::Apart) {
                    continue;
                }
                let Some(answer) =
                    (if glue == Glue::Apart { Some(&apart) } else { joined.as_ref() })
                else {
                    continue;
                };
                let candidate = Candidate::new(answer, reading, anchors);
                if candidate.marks.score() > best.marks.score() {
                    best = candidate;
                }
            }
        }
        best.into_marking()
    }

    /// A run of an answer as if it were a case's, with the integers and words that were taken for its results.
    /// Nothing if the results could be in another order than the solution's.
    pub(in crate::check) fn model_of_answer(
        &self,
        screen: Screen,
        marking: &Marking,
    ) -> Option<Model> {
        if marking.is_reordered || self.order == ResultOrder::Free {
            return None;
        }
        let mut shown = self.scanner.scan(&screen, Glue::Apart);
        shown.retain(|shown| {
            shown.is_plain_result()
                && (shown.is_whole_number() || shown.word().is_some())
                && marking.taken.contains(&shown.spot)
        });
        Some(Model::new(screen, &shown, Default::default()))
    }
}

impl<'c> Candidate<'c> {
    fn new(answer: &'c Answer<'c>, reading: &'c KeyReading, anchors: usize) -> Self {
        let mut marks = Marks::all(answer.runs.len(), Mark::Right);
        let mut channels = Vec::new();
        for channel in Channel::ALL {
            let is_wanted =
                reading.cases.iter().flatten().any(|wanted| wanted.shown.channel() == channel);
            let is_offered = || {
                answer
                    .runs
                    .iter()
                    .flat_map(|run| &run.shown)
                    .any(|shown| shown.channel() == channel && shown.could_mislead())
            };
            if channel == Channel::Chars && !answer.key.is_from_solution {
                doubt_unknown_texts(answer, &mut marks);
            } else if is_wanted || is_offered() {
                let settled = Hunt { answer, reading, channel, anchors }.settle();
                settled
                    .marks
                    .0
                    .iter()
                    .enumerate()
                    .for_each(|(run, mark)| marks.worsen(run, mark.clone()));
                channels.push((channel, settled));
            }
        }
        if reading.pick == Pick::Essential {
            doubt_omissions(answer, reading, &mut marks);
        }
        pass_same_outputs(answer, &mut marks);
        Self { answer, reading, channels, marks }
    }

    fn into_marking(self) -> Marking {
        let Self { answer, reading, channels, marks: Marks(mut marks) } = self;
        for (run, mark) in marks.iter_mut().enumerate() {
            let Mark::Wrong(remark @ None) = mark else { continue };
            let remarks =
                channels.iter().filter_map(|(channel, settled)| match &settled.marks.0[run] {
                    Mark::Wrong(Some(remark)) => Some(remark.clone()),
                    Mark::Wrong(None) => {
                        let hunt = Hunt { answer, reading, channel: *channel, anchors: 0 };
                        Some(blame::first_wrong_result(hunt, &answer.runs[run], &settled.is_taken))
                    }
                    _ => None,
                });
            // What was printed in place of a result says more than that it is missing.
            *remark = remarks.min_by_key(|remark| remark.at.is_none());
        }
        let is_reordered = channels.iter().any(|(_, settled)| settled.tracks != Tracks::One);
        let decided = channels.into_iter().flat_map(|(_, settled)| settled.is_taken);
        let taken = decided.filter(|&(_, is_taken)| is_taken).map(|(spot, _)| spot).collect();
        Marking { marks, is_reordered, taken }
    }
}

/// An answer with only the essential results is in doubt if it has them all, and otherwise gains nothing.
fn doubt_omissions(answer: &Answer, reading: &KeyReading, marks: &mut Marks) {
    let (key, is_wrong) = (answer.key, marks.0.iter().any(Mark::is_wrong));
    for (number, run) in answer.runs.iter().enumerate() {
        let mut essential =
            reading.cases[run.case].iter().map(|wanted| &wanted.shown.range).peekable();
        let omitted = key
            .results(run.case)
            .iter()
            .find(|wanted| essential.next_if_eq(&&wanted.shown.range).is_none());
        let reason = match omitted {
            _ if is_wrong => {
                marks.worsen(number, Mark::Wrong(None));
                continue;
            }
            Some(Wanted { shown, .. }) => {
                let screen = &key.screens[run.case];
                let line = clip(screen.line_at(shown.range.start).as_str().trim(), 80);
                format!(
                    "o programa não mostra o {} de «{line}», que pode ou não fazer parte da resposta",
                    shown.spelling(screen)
                )
            }
            None if key.is_from_solution => continue,
            None => {
                "os resultados só batem se os do caso foram arredondados para uma casa".to_owned()
            }
        };
        marks.worsen(number, Mark::Doubt(Remark::general(reason)));
    }
}

/// A run that shows just what its case does is right, and so a solution always passes.
///
/// If only that saves it, its word may be one that the answer prints in every run, as when a `senão`
/// is missing. The other runs then passed by taking that word for wording, and are in doubt.
fn pass_same_outputs(answer: &Answer, marks: &mut Marks) {
    let are_same: Vec<bool> =
        answer.runs.iter().map(|run| is_same_output(answer.key, run)).collect();
    let says_it_always = |number: usize| {
        let is_due = |shown: &&Shown| {
            let mut due = answer.key.results(answer.runs[number].case).iter();
            due.any(|wanted| wanted.is_word() && wanted.shown.range == shown.range)
        };
        answer.runs[number].shown.iter().filter(is_due).any(|shown| answer.is_fixed(shown))
    };
    let is_saved = |number: usize| are_same[number] && !matches!(marks.0[number], Mark::Right);
    let is_contradictory = (0..are_same.len()).any(|run| is_saved(run) && says_it_always(run));
    for (run, is_same) in are_same.into_iter().enumerate() {
        if is_same {
            marks.0[run] = Mark::Right;
        } else if is_contradictory {
            let reason = "o programa imprime também o que, em outros casos, é a resposta";
            marks.worsen(run, Mark::Doubt(Remark::general(reason)));
        }
    }
}

/// Whether a run shows just what its case does, with as much of it from the teacher's main block.
fn is_same_output(key: &Key, run: &AnswerRun) -> bool {
    let from_main_block = |screen: &Screen| -> usize {
        screen
            .pieces
            .iter()
            .filter(|piece| piece.is_from_main_block)
            .map(|piece| piece.range.len())
            .sum()
    };
    let model = &key.screens[run.case];
    model.text == run.screen.text
        && (!key.is_from_solution || from_main_block(model) == from_main_block(run.screen))
}

/// A transcript doesn't say which of its words were computed, but a computed one should be in it.
fn doubt_unknown_texts(answer: &Answer, marks: &mut Marks) {
    for (number, run) in answer.runs.iter().enumerate() {
        let is_text = |shown: &&Shown| {
            shown.channel() == Channel::Chars
                && shown.is_plain_result()
                && shown.range.start == shown.whole.start
        };
        let known = LazyCell::new(|| {
            let typed = run.screen.typed.iter().map(|typed| essence(&typed.line));
            typed.chain([essence(&answer.key.screens[run.case].text)]).collect::<String>()
        });
        let is_unknown = |shown: &&Shown| {
            let text = essence(&run.screen.text[shown.whole.clone()]);
            text.contains(char::is_alphabetic) && !known.contains(&text)
        };
        if let Some(shown) = run.shown.iter().filter(is_text).take(100).find(is_unknown) {
            let reason = format!(
                "o programa calcula o texto «{}», que não está no caso",
                shown.spelling(run.screen)
            );
            marks.worsen(number, Mark::Doubt(Remark::about(shown, reason)));
        }
    }
}
