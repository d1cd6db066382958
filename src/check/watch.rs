//! Runs a program on a case's inputs to its end, and keeps all that it shows.

use super::case::{Case, Roll};
use super::comparer::Miss;
use super::draws::{DrawGuess, DrawPlace};
use super::expected::Expected;
use super::patience::Limit;
use super::print_facts::PrintFacts;
use super::runaway::{self, Explanation};
use super::screen::{Screen, fingerprint};
use super::search::options_within;
use super::tried::{TakenInput, TriedRun};
use crate::limits::CASE_OUTPUT_BYTES;
use crate::program::Program;
use crate::runtime::{Draw, Host, Origin, Printed, Stop};
use crate::tree::{RoutineId, Tree, VariableId};

/// Draws past this many are not kept.
const MOST_ROLLS: usize = 200_000;

/// A run that nothing was compared with yet.
pub(super) struct Watched<'e> {
    pub screen: Screen,
    /// In bytes, even if the screen was dropped.
    pub printed: usize,
    /// It misses only if it didn't read what the case has, or didn't end well.
    pub run: TriedRun<'e>,
}

/// `rolls` are the first draws. The others are the likeliest for the case.
pub(super) fn watch<'e>(
    program: &Program,
    facts: &PrintFacts,
    expected: &'e Expected,
    rolls: &[Roll],
) -> Watched<'e> {
    watch_within(Limit::whole(program), program, facts, expected, rolls)
}

pub(super) fn watch_within<'e>(
    limit: Limit,
    program: &Program,
    facts: &PrintFacts,
    expected: &'e Expected,
    rolls: &[Roll],
) -> Watched<'e> {
    let mut watcher = Watcher {
        tree: &program.tree,
        expected,
        given: rolls,
        screen: Screen::default(),
        rolls: Vec::new(),
        draws: 0,
        miss: None,
    };
    let ending = program.run_on(&mut watcher, &options_within(program, limit.steps));
    let Watcher { mut screen, mut rolls, miss, .. } = watcher;
    let Case { typed, .. } = &expected.case;
    let (reads, printed) = (screen.typed.len(), screen.text.len());
    let miss = match &ending.fault {
        Some(fault) => Miss::of(fault).or(miss),
        None if ending.left_input || expected.case.has_unread(reads) => Some(Miss::LeftInput),
        None => None,
    };
    if miss.is_some_and(|miss| miss.is_error() || miss == Miss::TooMuchOutput) {
        screen = Screen::default();
    }
    let explanation = Explanation::of_long_run(program, &ending, limit);
    let ran_away_at = ending.fault.and_then(|fault| runaway::place_of(&fault, miss));
    if ran_away_at.is_some() {
        rolls.truncate(runaway::draws_kept(&expected.case));
        rolls.shrink_to_fit();
    }
    tell_slots_apart(&mut screen, facts);
    let inputs = typed[..reads].iter().map(|typed| TakenInput::marked(&typed.line)).collect();
    Watched {
        screen,
        printed,
        run: TriedRun {
            miss,
            furthest: 0,
            rolls,
            inputs,
            steps: ending.steps,
            cost: ending.cost,
            limit: limit.steps,
            ran_away_at,
            explanation,
            hang: None,
        },
    }
}

/// One item may print different things under different labels: its caller's, or one in a variable.
fn tell_slots_apart(screen: &mut Screen, facts: &PrintFacts) {
    // The last wording, and the last that another routine printed before it.
    let mut wordings: [Option<(RoutineId, usize)>; 2] = [None, None];
    let mut passed_label = 0;
    let mut end = 0;
    for at in 0..screen.pieces.len() {
        let piece = &screen.pieces[at];
        let (text, routine) =
            (&screen.text[piece.range.clone()], facts.tree[piece.statement].routine);
        if piece.range.start > end {
            passed_label = 0;
        }
        end = piece.range.end;
        if facts.is_gathered(piece.slot.expr) {
            screen.pieces[at].origin = Origin::Computed;
        } else if piece.origin == Origin::Computed
            && routine != facts.tree.main
            && passed_label == 0
        {
            let outside = wordings.into_iter().flatten().find(|&(other, _)| other != routine);
            let label = outside.map(|(_, label)| &screen.text[screen.pieces[label].range.clone()]);
            screen.pieces[at].slot.context ^= label.map_or(0, fingerprint);
        } else if piece.origin == Origin::Computed {
            screen.pieces[at].slot.context ^= passed_label;
        } else if text.contains(char::is_alphabetic) {
            if !facts.is_literal(piece.slot.expr) {
                passed_label = fingerprint(text);
            }
            if wordings[0].is_some_and(|(last, _)| last != routine) {
                wordings[1] = wordings[0];
            }
            wordings[0] = Some((routine, at));
        }
    }
}

struct Watcher<'w> {
    tree: &'w Tree,
    expected: &'w Expected,
    given: &'w [Roll],
    screen: Screen,
    rolls: Vec<Roll>,
    draws: usize,
    miss: Option<Miss>,
}

impl Watcher<'_> {
    fn stop(&mut self, miss: Miss) -> Stop {
        self.miss = Some(miss);
        Stop::Enough
    }
}

impl Host for Watcher<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        let length = self.screen.text.len() - self.screen.typed.len() + printed.text.len();
        if length > CASE_OUTPUT_BYTES.max(self.expected.case.text.len()) {
            return Err(self.stop(Miss::TooMuchOutput));
        }
        self.screen.print(printed, self.tree);
        Ok(())
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        let Some(typed) = self.expected.case.typed.get(self.screen.typed.len()) else {
            return Err(self.stop(Miss::ReadTooMuch));
        };
        self.screen.type_line(&typed.line, variable);
        Ok(typed.line.clone())
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let place = DrawPlace { number: self.draws, offset: 0, earlier_here: self.draws };
        let value = match self.given.get(self.draws) {
            Some(roll) => roll.value.clamp(low, high),
            None => DrawGuess::Recorded.value(self.expected, place, low, high),
        };
        self.draws += 1;
        if self.rolls.len() < MOST_ROLLS {
            self.rolls.push(Roll { low, high, value });
        }
        Ok(value.into())
    }

    fn wants_operands(&self) -> bool {
        true
    }
}
