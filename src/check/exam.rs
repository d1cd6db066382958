//! The cases that a program is judged on, prepared once for a whole class.

use std::ops::Range;

use super::by_text::TextJudge;
use super::by_values::ValuesJudge;
use super::case::CaseError;
use super::comparer::Miss;
use super::expected::{Expected, Item};
use super::outcome::{Luck, Outcome, PoolBudget};
use super::patience::{Limit, try_each};
use super::readers::Messages;
use super::report::Report;
use super::rounding::hangs_on_rounding;
use super::search::Effort;
use super::values::{Key, Marking};
use super::{Mode, Rules, Verdict};
use crate::program::Program;

/// An answer that has taken more than the limit on steps over this may be slow, and not endless.
const SLOW_SHARE: u64 = 20;
/// A failure is put down to rounding only if there are no more than this.
const MOST_FORGIVEN: usize = 30;
const STUCK_ON_SMALLER: &str =
    "o programa passa do limite de passos com estas entradas, embora termine com outras maiores";

pub(crate) struct Exam {
    pub(super) rules: Rules,
    /// What is run. A case that holds several examples has one for each.
    pub(super) runs: Vec<Expected>,
    cases: Vec<CaseRuns>,
    pub(super) messages: Messages,
    /// Only in `valores`.
    pub(super) key: Option<Key>,
}

struct CaseRuns {
    runs: Range<usize>,
    /// If they are examples, the text that they came from: a program may print `Entrada:` itself.
    as_written: Option<Expected>,
}

/// How a program did.
pub(crate) struct Sitting<'p, 'e> {
    pub(super) program: &'p Program,
    pub(super) exam: &'e Exam,
    /// One for each of the exam's runs that was tried.
    pub(super) outcomes: Vec<Outcome<'e>>,
    pub(super) marking: Option<Marking>,
}

impl Exam {
    pub fn new(expected: Vec<Expected>, rules: &Rules) -> Self {
        let (mut runs, mut cases) = (Vec::new(), Vec::new());
        for expected in expected {
            let first = runs.len();
            runs.extend(
                expected.case.examples.iter().map(|example| Expected::new(example.clone(), rules)),
            );
            let as_written = if runs.len() > first {
                Some(expected)
            } else {
                runs.push(expected);
                None
            };
            cases.push(CaseRuns { runs: first..runs.len(), as_written });
        }
        if rules.mode == Mode::Text && runs.iter().any(Expected::has_inequality) {
            runs.iter_mut().for_each(Expected::compare_equals);
        }
        let (messages, key) = match rules.mode {
            Mode::Values => (Messages::default(), Some(Key::of(&runs, rules))),
            Mode::Text | Mode::Exact | Mode::Drawing => (Messages::of(&runs), None),
        };
        Self { rules: rules.clone(), runs, cases, messages, key }
    }

    /// This exam's runs, and then those of a pool.
    pub fn with_pool(&self, pool: impl IntoIterator<Item = Expected>) -> Self {
        Self::new(self.runs.iter().cloned().chain(pool).collect(), &self.rules)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// The case with this index, as it was given.
    pub fn case(&self, case: usize) -> &Expected {
        let CaseRuns { runs, as_written } = &self.cases[case];
        as_written.as_ref().unwrap_or(&self.runs[runs.start])
    }

    fn compares_something_in(&self, run: usize) -> bool {
        match &self.key {
            Some(key) => !key.results(run).is_empty(),
            None => self.runs[run].atoms.iter().any(|atom| atom.item != Item::Input),
        }
    }

    /// In `valores`, whether an answer could swap the results' labels unnoticed, as the cases have none.
    pub fn has_unlabelled_results(&self) -> bool {
        self.key.as_ref().is_some_and(Key::has_unlabelled_record)
    }

    pub fn require_something_to_compare(&self) -> Result<(), CaseError> {
        let Some(first) = self.runs.first() else { return Ok(()) };
        if (0..self.runs.len()).any(|run| self.compares_something_in(run)) {
            return Ok(());
        }
        let advice = match self.rules.mode {
            _ if !self.rules.lines.is_empty() => {
                "Nenhuma linha com algo a comparar contém os textos de `linhas`."
            }
            _ if !self.rules.ignored.is_empty() => "Veja se `ignorar` não tira todas as linhas.",
            Mode::Values => {
                "Em `valores` só contam os valores calculados e as `palavras` que estão fora das perguntas."
            }
            _ => "O programa esperado não imprime nada.",
        };
        let message = format!("não há nada para comparar, e qualquer programa passaria. {advice}");
        Err(CaseError::at(&first.case.name, 1, message))
    }

    /// Fails only if a case turns out to be unusable for a program that reads.
    pub fn sit<'p>(&self, program: &'p Program) -> Result<Sitting<'p, '_>, CaseError> {
        let (outcomes, marking) = match &self.key {
            Some(key) => {
                let (outcomes, marking) =
                    ValuesJudge::new(program, key, &self.runs).judge_stored()?;
                (outcomes, Some(marking))
            }
            None => (self.sit_by_text(program)?, None),
        };
        let mut sitting = Sitting { program, exam: self, outcomes, marking };
        let failed: Vec<usize> = sitting.failed_runs().collect();
        if failed.len() <= MOST_FORGIVEN
            && failed.iter().all(|&run| sitting.is_down_to_rounding(run))
        {
            for run in failed {
                sitting.outcomes[run].doubt("o programa compara dois reais que só diferem pelo arredondamento, e por isso decide diferente do esperado");
            }
        }
        if sitting.worst_verdict() == Verdict::Failed {
            sitting.accept_slips_in_draws();
        }
        Ok(sitting)
    }

    fn sit_by_text(&self, program: &Program) -> Result<Vec<Outcome<'_>>, CaseError> {
        let wholes = self.cases.iter().filter_map(|case| case.as_written.as_ref());
        let all: Vec<&Expected> = self.runs.iter().chain(wholes).collect();
        let judge = |expected, limit| {
            let (messages, effort) = (&self.messages, Effort::Full);
            TextJudge { program, messages, effort, limit, spent: 0 }.judge(expected)
        };
        let (mut outcomes, _) =
            try_each(program, &all, judge, |outcome| Some(&outcome.as_ref().ok()?.run));
        let wholes = outcomes.split_off(self.runs.len());
        let with_examples = self.cases.iter().filter(|case| case.as_written.is_some());
        for (case, whole) in with_examples.zip(wholes) {
            if whole.as_ref().is_ok_and(|whole| whole.verdict == Verdict::Approved) {
                outcomes[case.runs.clone()].fill(whole);
            }
        }
        outcomes.into_iter().collect()
    }
}

impl<'p, 'e> Sitting<'p, 'e> {
    /// Goes on to the runs that `wider` has after this exam's, which is what [`Exam::with_pool`] gives.
    /// Those that are inconclusive pass.
    pub fn go_on_to<'w>(&self, wider: &'w Exam) -> Sitting<'p, 'w>
    where
        'e: 'w,
    {
        let (program, stored) = (self.program, self.outcomes.len());
        let mut budget = PoolBudget::default();
        let mut sitting =
            Sitting { program, exam: wider, outcomes: self.outcomes.clone(), marking: None };
        if let Some(key) = &wider.key {
            sitting.outcomes = ValuesJudge::new(program, key, &wider.runs)
                .judge_with_pool(&self.outcomes, &mut budget);
            // Later failures are left unexamined once one stands.
            let failed: Vec<usize> = sitting.failed_runs().filter(|&run| run >= stored).collect();
            failed.into_iter().take(MOST_FORGIVEN).all(|run| sitting.excuse(run));
            return sitting;
        }
        for expected in &wider.runs[stored..] {
            let mut judge = TextJudge {
                program,
                messages: &self.exam.messages,
                effort: Effort::Brief,
                limit: Limit::whole(program),
                spent: 0,
            };
            let Ok(outcome) = judge.judge(expected) else { break };
            budget.spend_on_search(&outcome.run, judge.spent);
            let is_failed = outcome.verdict == Verdict::Failed;
            sitting.outcomes.push(outcome);
            if (is_failed && !sitting.excuse(sitting.outcomes.len() - 1)) || budget.is_spent() {
                break;
            }
        }
        sitting
    }

    /// Once the answer is known to be wrong, the cases that its faulty die reproduces count like any others.
    pub fn accept_slips_in_draws(&mut self) {
        self.outcomes
            .iter_mut()
            .filter(|outcome| outcome.luck == Some(Luck::OffByOne))
            .for_each(Outcome::skip);
    }

    /// Skips or doubts a failed run of the pool, if a right answer could fail it so. Gives whether it did.
    fn excuse(&mut self, run: usize) -> bool {
        let size_of = |outcome: &Outcome| outcome.expected.case.size();
        let slow_steps = Limit::whole(self.program).steps / SLOW_SHARE;
        let is_slow = |other: &&Outcome| other.run.steps > slow_steps && !other.run.never_ends();
        let smallest_slow = match self.outcomes[run].run.miss {
            Some(Miss::OutOfSteps) => self.outcomes.iter().filter(is_slow).map(size_of).min(),
            _ => None,
        };
        match smallest_slow {
            Some(size) if size > size_of(&self.outcomes[run]) => {
                self.outcomes[run].doubt(STUCK_ON_SMALLER)
            }
            None if !self.is_down_to_rounding(run) => return false,
            _ => self.outcomes[run].skip(),
        }
        true
    }

    fn is_down_to_rounding(&self, run: usize) -> bool {
        let run = &self.outcomes[run].run;
        matches!(run.miss, Some(Miss::Printed(_) | Miss::EndedEarly))
            && hangs_on_rounding(self.program, run)
    }

    fn failed_runs(&self) -> impl Iterator<Item = usize> {
        (0..self.outcomes.len()).filter(|&run| self.outcomes[run].verdict == Verdict::Failed)
    }

    /// The worst of the case's runs, and the first among equals. Nothing if it was never tried.
    fn outcome(&self, case: usize) -> Option<&Outcome<'e>> {
        self.outcomes
            .get(self.exam.cases[case].runs.clone())?
            .iter()
            .rev()
            .max_by_key(|outcome| outcome.verdict)
    }

    pub fn verdict(&self, case: usize) -> Verdict {
        self.outcome(case).map_or(Verdict::Approved, |outcome| outcome.verdict)
    }

    pub fn worst_verdict(&self) -> Verdict {
        self.outcomes.iter().map(|outcome| outcome.verdict).max().unwrap_or(Verdict::Approved)
    }

    /// Whether a doubt about this case is one that more runs can't lift.
    pub fn is_doubt_about_draws(&self, case: usize) -> bool {
        self.outcome(case).is_some_and(|outcome| {
            outcome.verdict == Verdict::Review
                && (!outcome.run.rolls.is_empty() || outcome.expected.case.needed_draws > 0)
                && outcome.remark.is_none()
        })
    }

    /// Whether the run of this case went on until it met a limit.
    pub fn ran_away(&self, case: usize) -> bool {
        self.outcome(case).is_some_and(|outcome| outcome.run.ran_away_at.is_some())
    }

    /// The steps that the run of this case took.
    pub fn steps(&self, case: usize) -> u64 {
        self.outcome(case).map_or(0, |outcome| outcome.run.steps)
    }

    pub fn report(&self, case: usize) -> Report {
        match self.outcome(case) {
            Some(outcome) => Report::of(self.program, outcome),
            None => Report::plain(Verdict::Approved, String::new()),
        }
    }
}
