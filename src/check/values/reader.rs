//! The reader of `valores`. It only serves the search for draws: once they are found, the run is
//! marked with all the others.

use std::collections::HashSet;

use super::answer::Answer;
use super::key::Key;
use super::scanner::Glue;
use super::shown::{Channel, Datum, Shown};
use crate::check::matcher::Matcher;
use crate::check::print_facts::{PrintFacts, Rounding};
use crate::check::readers::{AnyReader, Reader};
use crate::check::screen::{Screen, Stretch};
use crate::tree::ExprId;

/// What a few runs show of a program's slots, before its draws are known.
#[derive(Debug, Default)]
pub(in crate::check) struct SlotGuide {
    rounding: Rounding,
    /// Those that are only ever in questions, repeat inputs or count rounds: they may count or not.
    optional: HashSet<(ExprId, Channel)>,
    /// Listed words that are printed whatever the outcome.
    mute: HashSet<ExprId>,
    /// The runs have more values than results.
    pub has_extras: bool,
}

/// Whether a value that looks like a result must be one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Strictness {
    Strict,
    Loose,
}

impl SlotGuide {
    /// How to read a run of this program that is known to be right.
    pub fn strictness(&self) -> Strictness {
        if self.has_extras { Strictness::Loose } else { Strictness::Strict }
    }
}

impl Key {
    /// Each screen comes with the index of its case.
    pub(in crate::check) fn guide(
        &self,
        facts: &PrintFacts,
        screens: &[(usize, &Screen)],
    ) -> SlotGuide {
        let answer = Answer::read(self, facts, screens, Glue::Apart);
        let mut guide = SlotGuide { rounding: facts.rounding, ..SlotGuide::default() };
        for run in &answer.runs {
            let mut values = 0;
            for shown in &run.shown {
                let slot = (shown.spot.slot.expr, shown.channel());
                let is_title =
                    shown.word().is_some() && run.screen.is_before_reading(shown.range.start);
                if shown.word().is_some() && answer.is_fixed(shown) && (self.pins_slots || is_title)
                {
                    guide.mute.insert(slot.0);
                } else if shown.is_in_prompt || answer.is_echo(shown) || answer.is_counter(shown) {
                    guide.optional.insert(slot);
                } else if shown.is_plain_result() {
                    values += 1;
                }
            }
            guide.has_extras |= values > self.results(run.case).len();
        }
        guide
    }

    pub(in crate::check) fn reader<'e>(
        &'e self,
        case: usize,
        guide: &'e SlotGuide,
        strictness: Strictness,
    ) -> AnyReader<'e> {
        let of_channel = |channel| {
            self.results(case)
                .iter()
                .map(|wanted| &wanted.shown)
                .filter(|shown| shown.channel() == channel)
                .collect()
        };
        let wanted = std::rc::Rc::new(Channel::ALL.map(of_channel));
        Box::new(ValuesReader {
            key: self,
            guide,
            strictness,
            wanted,
            matchers: Default::default(),
        })
    }
}

#[derive(Clone)]
struct ValuesReader<'e> {
    key: &'e Key,
    guide: &'e SlotGuide,
    strictness: Strictness,
    /// The results of each channel, and where the run is in them.
    wanted: std::rc::Rc<[Vec<&'e Shown>; 3]>,
    matchers: [Matcher; 3],
}

impl<'e> Reader<'e> for ValuesReader<'e> {
    fn copy(&self) -> AnyReader<'e> {
        Box::new(self.clone())
    }

    fn needs_whole_lines(&self) -> bool {
        true
    }

    fn take(&mut self, line: Stretch) -> Result<(), usize> {
        let mut found = Vec::new();
        self.key.scanner.scan_line(line, Glue::Apart, &mut found);
        for mut shown in found {
            let (expr, channel) = (shown.spot.slot.expr, shown.channel());
            if channel == Channel::Words && self.guide.mute.contains(&expr) {
                continue;
            }
            if let Datum::Number(numeral) = &mut shown.datum {
                numeral.round_to(self.guide.rounding, numeral.decimals);
            }
            let (wanted, matcher) =
                (&self.wanted[channel as usize], &mut self.matchers[channel as usize]);
            let must_count = self.strictness == Strictness::Strict
                && shown.is_plain_result()
                && !self.guide.optional.contains(&(expr, channel))
                && !(channel == Channel::Chars && wanted.is_empty());
            let before = if must_count { None } else { Some(matcher.clone()) };
            matcher.take(|at| {
                wanted.get(at).is_some_and(|wanted| wanted.is_given_by(&shown, self.key.tolerance))
            });
            match before {
                Some(before) => matcher.or_as(before),
                None if !matcher.is_alive() => return Err(shown.range.start),
                None => {}
            }
        }
        Ok(())
    }

    fn furthest(&self) -> usize {
        self.matchers.iter().map(|matcher| matcher.furthest).sum()
    }

    fn offset(&self) -> usize {
        let last = self.matchers[Channel::Numbers as usize].furthest.checked_sub(1);
        last.map_or(0, |last| self.wanted[Channel::Numbers as usize][last].range.end)
    }

    fn is_complete(&self) -> bool {
        self.matchers
            .iter()
            .zip(&*self.wanted)
            .all(|(matcher, wanted)| matcher.positions().any(|at| at == wanted.len()))
    }
}
