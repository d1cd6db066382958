//! What a teacher's solution adds to the cases: where a plain one's inputs are, what was drawn, and
//! which of the things printed are results.

use super::case::{Case, Form};
use super::exam::Exam;
use super::expected::Expected;
use super::outcome::SEARCH_GAVE_UP;
use super::print_facts::PrintFacts;
use super::readers::{self, Leniency};
use super::report::Report;
use super::screen::Screen;
use super::values::{Decisions, ResultRule};
use super::watch::watch;
use super::{Mode, Rules, Verdict, luck};
use crate::program::{Program, Script};

/// The case as the solution runs it, with its inputs marked and its draws known; one for each
/// example, if it holds those. Fails if the solution doesn't pass.
pub(crate) fn resolve(
    case: Case,
    rules: &Rules,
    solution: &Program,
) -> Result<Vec<Case>, Box<Report>> {
    let examples = case.examples.clone();
    let as_written = resolve_one(Case { examples: Vec::new(), ..case }, rules, solution);
    if as_written.is_ok() || examples.is_empty() {
        return as_written.map(|case| vec![case]);
    }
    examples.into_iter().map(|example| resolve_one(example, rules, solution)).collect()
}

fn resolve_one(case: Case, rules: &Rules, solution: &Program) -> Result<Case, Box<Report>> {
    // Only the whole text shows where a plain transcript's inputs are.
    let whole_text = Rules { tolerance: rules.tolerance, ..Rules::default() };
    let by_values = Rules { mode: Mode::Values, ..rules.clone() };
    let ways = match case.form {
        Form::Plain if rules.mode == Mode::Drawing => vec![&whole_text, rules],
        Form::Plain => vec![&whole_text],
        // An example may give bare values, where the solution has sentences.
        Form::Example => vec![rules, &by_values],
        Form::Marked | Form::Pair => vec![rules],
    };
    let mut failure = None;
    for rules in ways {
        let exam = Exam::new(vec![Expected::new(case.clone(), rules)], rules);
        let Ok(sitting) = exam.sit(solution) else { continue };
        let outcome = &sitting.outcomes[0];
        // Where text is compared, a solution with more of it than its case would put every copy of it in doubt.
        let passes = match (rules.mode, case.form) {
            (Mode::Values, _) | (_, Form::Example) => {
                outcome.verdict != Verdict::Failed
                    && outcome.reason.as_deref() != Some(SEARCH_GAVE_UP)
            }
            _ => outcome.run.miss.is_none(),
        };
        if !passes || (failure.is_some() && exam.require_something_to_compare().is_err()) {
            failure.get_or_insert_with(|| sitting.report(0));
            continue;
        }
        let (mut resolved, rolls) = (outcome.expected.case.clone(), outcome.run.rolls.clone());
        resolved.has_decimal_commas = luck::prints_decimal(solution, &resolved.text, &outcome.run);
        match resolved.form {
            Form::Plain => resolved = resolved.marked_at(&outcome.run.taken_as_typed()),
            Form::Example => {
                let mut script = Script::typing(case.typed.iter().map(|typed| &typed.line));
                script.draws = Some(rolls.iter().map(|roll| roll.value).collect());
                resolved = solution.recorded_case(&case.name, &script).unwrap_or(resolved);
            }
            Form::Marked | Form::Pair => {}
        }
        // The solution's results go with its own draws, whatever the transcript had.
        if resolved.draws.is_none() || rules.mode == Mode::Values {
            resolved.draws = Some(rolls);
        }
        return Ok(resolved);
    }
    Err(Box::new(failure.unwrap_or_else(|| {
        Report::plain(Verdict::Failed, "não dá para saber o que foi digitado".to_owned())
    })))
}

/// Makes the solution's runs into what answers are checked against.
pub(crate) struct Examiner {
    rules: Rules,
    /// Only in `valores`.
    results: Option<ResultRule>,
}

impl Examiner {
    /// The more `sample` runs there are, the surer it is of what the results are.
    pub fn new<'c>(
        solution: &Program,
        rules: &Rules,
        sample: impl Iterator<Item = &'c Case>,
    ) -> Self {
        let mut results = None;
        if rules.mode == Mode::Values {
            let facts = PrintFacts::of(&solution.tree);
            let screens: Vec<Screen> = sample
                .map(|case| screen_of(solution, &facts, &Expected::new(case.clone(), rules)))
                .collect();
            results = Some(ResultRule::of(&facts, rules, &screens.iter().collect::<Vec<_>>()));
        }
        Self { rules: rules.clone(), results }
    }

    /// Each case has the solution's inputs and draws.
    pub fn expect(
        &self,
        solution: &Program,
        cases: impl IntoIterator<Item = Case>,
    ) -> Vec<Expected> {
        let mut all: Vec<Expected> =
            cases.into_iter().map(|case| Expected::new(case, &self.rules)).collect();
        if let Some(results) = &self.results {
            let facts = PrintFacts::of(&solution.tree);
            for expected in &mut all {
                expected.case.model = Some(results.model(screen_of(solution, &facts, expected)));
            }
        }
        all
    }

    /// Likewise for stored cases, which also know how many of their draws matter.
    pub fn exam(&self, solution: &Program, cases: impl IntoIterator<Item = Case>) -> Exam {
        let mut exam = Exam::new(self.expect(solution, cases), &self.rules);
        if exam.runs.iter().all(|expected| expected.case.draws.as_ref().is_none_or(Vec::is_empty)) {
            return exam;
        }
        let facts = PrintFacts::of(&solution.tree);
        let screens: Vec<(usize, &Screen)> = exam
            .runs
            .iter()
            .enumerate()
            .filter_map(|(case, expected)| Some((case, &expected.case.model.as_ref()?.screen)))
            .collect();
        let guide = exam.key.as_ref().map(|key| key.guide(&facts, &screens));
        let needed = |(case, expected): (usize, &Expected)| {
            let reader = match exam.key.as_ref().zip(guide.as_ref()) {
                Some((key, guide)) => key.reader(case, guide, guide.strictness()),
                None => readers::of_text(expected, Leniency::None),
            };
            luck::needed_draws(
                solution,
                expected,
                reader,
                expected.case.draws.as_deref().unwrap_or_default(),
            )
        };
        let counts: Vec<usize> = exam.runs.iter().enumerate().map(needed).collect();
        exam.runs
            .iter_mut()
            .zip(counts)
            .for_each(|(expected, count)| expected.case.needed_draws = count);
        exam
    }

    /// Only in `valores`.
    pub fn decisions(&self) -> Option<&Decisions> {
        self.results.as_ref().map(|results| &results.decisions)
    }
}

fn screen_of(solution: &Program, facts: &PrintFacts, expected: &Expected) -> Screen {
    watch(solution, facts, expected, expected.case.draws.as_deref().unwrap_or_default()).screen
}
