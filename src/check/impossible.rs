//! Settles a doubt about an answer's draws by asking the other way round: can the solution do what
//! the answer does?
//!
//! A die that goes from 0 to 6 reproduces every run of one from 1 to 6. But the solution never shows a 0.

use super::Verdict;
use super::case::{Case, Form, Roll};
use super::comparer::Miss;
use super::exam::{Exam, Sitting};
use super::expected::{Expected, Item};
use super::outcome::Outcome;
use super::patience::Limit;
use super::print_facts::PrintFacts;
use super::readers::{self, Leniency};
use super::report::Report;
use super::screen::Screen;
use super::search::{Effort, Search, SearchResult};
use super::values::{Remark, SlotGuide, Strictness};
use super::watch::watch_within;
use crate::program::Program;

/// The shortest cases are tried, and in each the first draws.
const CASES_TRIED: usize = 3;
const DRAWS_TRIED: usize = 8;

impl Sitting<'_, '_> {
    /// A run of the answer with a number that no draws of the solution give, or in an endless loop.
    pub fn impossible_run(&self, solution: &Program) -> Option<Report> {
        let mut lucky: Vec<&Outcome> =
            self.outcomes.iter().filter(|outcome| outcome.luck.is_some()).collect();
        lucky.sort_by_key(|outcome| outcome.run.rolls.len());
        let facts = PrintFacts::of(&self.program.tree);
        let mut limit = Limit::whole(self.program);
        for outcome in lucky.into_iter().take(CASES_TRIED) {
            for rolls in variations(&outcome.run.rolls) {
                let watched = watch_within(limit, self.program, &facts, outcome.expected, &rolls);
                if watched.run.miss == Some(Miss::Endless) {
                    return Some(Report::of(
                        self.program,
                        &Outcome::of(outcome.expected, watched.run),
                    ));
                } else if watched.run.ran_away_at.is_some() {
                    limit = limit.shortened();
                }
                let Some(at) = self.first_impossible_number(solution, &watched.screen) else {
                    continue;
                };
                let mut failed = Outcome::of(outcome.expected, watched.run);
                let reason =
                    "o programa pode mostrar um resultado que nenhum sorteio do gabarito dá";
                failed.run.miss = Some(Miss::Printed(at - watched.screen.reads_before(at)));
                (failed.verdict, failed.remark) = (Verdict::Failed, Some(Remark::general(reason)));
                return Some(Report::of(self.program, &failed));
            }
        }
        None
    }

    /// Its offset on the answer's screen.
    fn first_impossible_number(&self, solution: &Program, screen: &Screen) -> Option<usize> {
        let rules = &self.exam.rules;
        let mut case = Case {
            text: screen.text.clone(),
            typed: screen.typed.clone(),
            ..Case::empty("", Form::Marked)
        };
        if let Some((key, marking)) = self.exam.key.as_ref().zip(self.marking.as_ref()) {
            case.model = Some(key.model_of_answer(screen.clone(), marking)?);
        }
        let exam = Exam::new(vec![Expected::new(case, rules)], rules);
        let (expected, guide) = (&exam.runs[0], SlotGuide::default());
        let reader = match &exam.key {
            Some(key) => key.reader(0, &guide, Strictness::Loose),
            None => readers::of_text(expected, Leniency::None),
        };
        let SearchResult::Exhausted(run) =
            Search::new(solution, expected, reader, Effort::Full, Limit::whole(solution)).run()
        else {
            return None;
        };
        if run.miss.is_some_and(|miss| {
            miss.is_error() || (miss == Miss::ReadTooMuch && exam.key.is_some())
        }) {
            return None;
        }
        match &exam.key {
            Some(key) => key.results(0).get(run.furthest).map(|wanted| wanted.shown.range.start),
            None => {
                let atom = expected.atoms.get(run.furthest)?;
                matches!(&atom.item, Item::Number(number) if !number.digits.contains('.'))
                    .then_some(atom.range.start)
            }
        }
    }
}

/// All the draws at each end of their ranges, and then one at a time.
fn variations(rolls: &[Roll]) -> Vec<Vec<Roll>> {
    let ends: [fn(Roll) -> Roll; 2] =
        [|roll| Roll { value: roll.low, ..roll }, |roll| Roll { value: roll.high, ..roll }];
    let mut all: Vec<Vec<Roll>> = ends.map(|end| rolls.iter().copied().map(end).collect()).into();
    for at in 0..rolls.len().min(DRAWS_TRIED) {
        for base in 0..ends.len() {
            let mut changed = all[base].clone();
            changed[at] = ends[1 - base](rolls[at]);
            all.push(changed);
        }
    }
    all
}
