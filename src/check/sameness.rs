//! Recognises a program that gives the same result whatever is typed. It passes some cases only as a
//! stopped clock does.

use std::collections::HashSet;

use super::case::Form;
use super::comparer::Miss;
use super::exam::{Exam, Sitting};
use super::expected::Item;
use super::print_facts::PrintFacts;
use super::screen::{Screen, Slot};
use super::values::echoing_slots;
use super::watch::watch;
use crate::runtime::Origin;

/// Runs past this many say no more of it.
const MOST_STEPS: u64 = 5_000_000;

impl Sitting<'_, '_> {
    /// `wider` has this exam's runs and then others, which must give the same too.
    pub fn ignores_input(&self, wider: &Exam) -> bool {
        // Most programs show within the stored cases that they don't.
        self.is_constant_in(self.exam) && self.is_constant_in(wider)
    }

    fn is_constant_in(&self, exam: &Exam) -> bool {
        let facts = PrintFacts::of(&self.program.tree);
        let (mut runs, mut screens, mut steps) = (Vec::new(), Vec::new(), 0);
        for (run, expected) in
            exam.runs.iter().enumerate().filter(|(_, expected)| expected.case.form != Form::Plain)
        {
            let known = self.outcomes.get(run).and_then(|outcome| outcome.run.miss);
            if steps > MOST_STEPS
                || known.is_some_and(|miss| miss.is_error() || miss == Miss::TooMuchOutput)
            {
                continue;
            }
            let watched = watch(self.program, &facts, expected, &[]);
            steps += watched.run.steps + watched.screen.text.len() as u64;
            if !watched.run.rolls.is_empty() {
                return false;
            }
            if matches!(watched.run.miss, None | Some(Miss::LeftInput)) {
                runs.push(run);
                screens.push(watched.screen);
            }
        }
        let screens: Vec<&Screen> = screens.iter().collect();
        let echoes = echoing_slots(&facts, &screens);
        let outputs: HashSet<Output> =
            screens.iter().map(|screen| Output::of(screen, &echoes)).collect();
        let [output] = &Vec::from_iter(outputs)[..] else { return false };
        // To print one of the inputs is an answer that varies, unless there is another beside it.
        let numbers_count = !output.has_echo || output.has_computed;
        runs.iter().map(|&run| exam.summary(run, numbers_count)).collect::<HashSet<String>>().len()
            > 1
    }
}

/// What a run printed, less its questions and its echoes of the input.
#[derive(PartialEq, Eq, Hash)]
struct Output {
    text: String,
    has_echo: bool,
    has_computed: bool,
}

impl Output {
    fn of(screen: &Screen, echoes: &[Slot]) -> Self {
        let mut output = Self { text: String::new(), has_echo: false, has_computed: false };
        let prompts = screen.prompts();
        for piece in &screen.pieces {
            let prompt =
                prompts.get(prompts.partition_point(|prompt| prompt.end <= piece.range.start));
            if prompt.is_some_and(|prompt| prompt.start < piece.range.end) {
                continue;
            }
            if echoes.contains(&piece.slot) {
                output.has_echo = true;
            } else {
                output.has_computed |= piece.origin == Origin::Computed;
                output.text += &screen.text[piece.range.clone()];
            }
        }
        output
    }
}

impl Exam {
    /// What a run must give, as a text that is the same for the same results.
    fn summary(&self, run: usize, numbers_count: bool) -> String {
        if let Some(key) = &self.key {
            let results =
                key.results(run).iter().filter(|wanted| numbers_count || wanted.is_word());
            return results.map(|wanted| format!("{:?} ", wanted.shown.datum)).collect();
        }
        let mut summary = String::new();
        for atom in self.runs[run].atoms.iter().filter(|atom| atom.asks_for.is_none()) {
            match &atom.item {
                Item::Char(c) if numbers_count || c.is_alphabetic() => summary.push(*c),
                Item::Number(number) if numbers_count => summary.extend([&number.digits, " "]),
                _ => {}
            }
        }
        summary
    }
}
