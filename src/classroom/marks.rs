//! Tries one text as the answer to one exercise.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::check::{CaseError, Replay, Report, Verdict};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Assessment, COUNTEREXAMPLE, Exercise, GradedCase, Task};
use crate::limits::CASE_STEPS;
use crate::program::Program;
use crate::source::{Source, Sources, clip};

const ERRORS_SHOWN: usize = 5;

/// Deriving these on [`Verdict`] itself would make them public API.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict")]
enum StoredVerdict {
    Approved,
    Review,
    Failed,
}

/// How a text did on an exercise's cases.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Marks {
    /// The worst of its cases' verdicts.
    #[serde(with = "StoredVerdict")]
    pub verdict: Verdict,
    /// Its share of the grade, from 0 to 1, if every `conferir` case turns out wrong.
    pub lowest: f64,
    /// The same if every one turns out right.
    pub highest: f64,
    /// Some case is for a person to decide.
    pub is_open: bool,
    /// It gives the same result whatever is typed, and so earns nothing.
    pub ignores_input: bool,
    results: Results,
}

#[derive(Clone, Serialize, Deserialize)]
enum Results {
    PerCase {
        /// One for each of the exercise's cases.
        stored: Vec<CaseResult>,
        /// The counterexample and the breaches of `exige` and `proibe`, if it has any.
        extra: Vec<(GradedCase, CaseResult)>,
        ignores_input: bool,
        steps: u64,
        telling_runs: Vec<TellingRun>,
    },
    /// Why no case could be run. Every case has this same result.
    Obstacle(CaseResult),
}

/// Of a hidden case, this holds nothing that would reveal it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    #[serde(with = "StoredVerdict")]
    pub verdict: Verdict,
    pub reason: String,
    /// The full report; empty if there is no more to say than the reason.
    pub details: String,
    /// The few lines of that which a student needs, with no file's name.
    pub brief: Vec<String>,
    /// The line of a run that is to blame, as a student is shown it.
    pub quoted_line: Option<String>,
    /// What went wrong, in a few words.
    pub symptom: String,
    /// The same for students who failed in the same way. It is never shown.
    pub(super) signature: String,
    /// The line of the student's file that is to blame.
    pub line: Option<usize>,
    /// Its report points at nothing, so another's is a better lead.
    is_vague: bool,
    /// The result as it would be were the case not hidden.
    unhidden: Option<Box<CaseResult>>,
}

/// A run that shows why an answer is not approved. It may be a hidden case's, so it is for the teacher alone.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TellingRun {
    pub case: String,
    pub result: CaseResult,
    pub replay: Replay,
}

impl Marks {
    /// Fails only if one of the exercise's cases turns out to be unusable.
    pub fn of(exercise: &Exercise, source: Source) -> Result<Self, CaseError> {
        Ok(Self::weighed(run_cases(exercise, source)?, exercise))
    }

    /// For an answer that is missing, or that only a person can grade.
    pub fn without_running(exercise: &Exercise, verdict: Verdict, reason: String) -> Self {
        Self::weighed(Results::Obstacle(CaseResult::plain(verdict, reason)), exercise)
    }

    fn weighed(results: Results, exercise: &Exercise) -> Self {
        let ignores_input = matches!(results, Results::PerCase { ignores_input: true, .. });
        let (verdict, is_open) = (Verdict::Approved, false);
        let marks = Self { verdict, lowest: 0.0, highest: 0.0, is_open, ignores_input, results };
        let weight_of = |counts: fn(Verdict) -> bool| -> f64 {
            let counted = marks.results(exercise).filter(|(_, result)| counts(result.verdict));
            counted.fold(0.0, |sum, (case, _)| sum + case.settings.weight)
        };
        let share =
            |counts| if ignores_input { 0.0 } else { weight_of(counts) / weight_of(|_| true) };
        let verdicts = || marks.results(exercise).map(|(_, result)| result.verdict);
        Self {
            verdict: verdicts().max().unwrap_or(verdict),
            lowest: share(|verdict| verdict == Verdict::Approved),
            highest: share(|verdict| verdict != Verdict::Failed),
            is_open: !ignores_input && verdicts().any(|verdict| verdict == Verdict::Review),
            ..marks
        }
    }

    /// Whether it gets anything right, as a program written for another exercise wouldn't.
    pub fn fits(&self) -> bool {
        self.highest > 0.0
    }

    /// Whether it took as long as a program that never ends does.
    pub fn was_costly(&self) -> bool {
        matches!(self.results, Results::PerCase { steps: CASE_STEPS.., .. })
    }

    /// Whether the two would give a student the same.
    pub fn agree_with(&self, other: &Self) -> bool {
        (self.verdict, self.lowest, self.highest) == (other.verdict, other.lowest, other.highest)
    }

    /// For telling the better of two.
    pub fn rank(&self) -> impl Ord + use<> {
        // The bits of numbers that aren't negative are in the numbers' order.
        let runs = self.obstacle().is_none();
        (Reverse(self.verdict), self.lowest.to_bits(), self.highest.to_bits(), runs)
    }

    /// Why no case could be run, if none could.
    pub fn obstacle(&self) -> Option<&CaseResult> {
        match &self.results {
            Results::PerCase { .. } => None,
            Results::Obstacle(obstacle) => Some(obstacle),
        }
    }

    /// The result of the exercise's case with this index.
    pub fn result(&self, case: usize) -> &CaseResult {
        match &self.results {
            Results::PerCase { stored, .. } => &stored[case],
            Results::Obstacle(obstacle) => obstacle,
        }
    }

    /// The cases that it has besides the exercise's.
    pub fn extra_results(&self) -> &[(GradedCase, CaseResult)] {
        if let Results::PerCase { extra, .. } = &self.results { extra } else { &[] }
    }

    pub fn telling_runs(&self) -> &[TellingRun] {
        if let Results::PerCase { telling_runs, .. } = &self.results { telling_runs } else { &[] }
    }

    pub fn results<'g>(
        &'g self,
        exercise: &'g Exercise,
    ) -> impl Iterator<Item = (&'g GradedCase, &'g CaseResult)> {
        let stored =
            exercise.cases.iter().enumerate().map(|(number, case)| (case, self.result(number)));
        stored.chain(self.extra_results().iter().map(|(case, result)| (case, result)))
    }

    pub fn approved_cases(&self, exercise: &Exercise) -> usize {
        self.results(exercise).filter(|(_, result)| result.verdict == Verdict::Approved).count()
    }

    /// Of the results that decided the verdict, the one with the smallest input that may be shown.
    /// Nothing for an approval.
    pub fn first_problem<'g>(
        &'g self,
        exercise: &'g Exercise,
    ) -> Option<(&'g GradedCase, &'g CaseResult)> {
        self.first_problem_outside(exercise, &[])
    }

    /// Likewise, but a case with one of these indexes comes only if there is no other.
    pub fn first_problem_outside<'g>(
        &'g self,
        exercise: &'g Exercise,
        avoided: &[usize],
    ) -> Option<(&'g GradedCase, &'g CaseResult)> {
        let deciding = self.results(exercise).enumerate().filter(|(_, (_, result))| {
            result.verdict == self.verdict && self.verdict != Verdict::Approved
        });
        let first = deciding.min_by_key(|(at, (case, result))| {
            (result.details.is_empty(), avoided.contains(at), result.is_vague, case.size)
        });
        first.map(|(_, problem)| problem)
    }

    /// From now on it shows the hidden cases too. It must no longer reach a student.
    pub fn reveal_hidden_cases(&mut self) {
        if let Results::PerCase { stored, .. } = &mut self.results {
            for result in stored {
                if let Some(unhidden) = result.unhidden.take() {
                    *result = *unhidden;
                }
            }
        }
    }
}

fn run_cases(exercise: &Exercise, source: Source) -> Result<Results, CaseError> {
    let whole = |report: Report| Results::PerCase {
        stored: vec![CaseResult::of_report(&report)],
        extra: Vec::new(),
        ignores_input: false,
        steps: 0,
        telling_runs: Vec::new(),
    };
    let trial = match &exercise.task {
        Task::Program(trial) => trial,
        Task::Manual => {
            return Ok(whole(Report::plain(
                Verdict::Review,
                "esta questão é corrigida pelo professor".to_owned(),
            )));
        }
        Task::Written(key) => return Ok(whole(key.judge(source.text()))),
    };
    let sources = Sources::new(source, &exercise.teachers);
    let program = match Program::compile(sources, &exercise.settings.options) {
        Ok(program) => program,
        Err(diagnostics) => return Ok(Results::Obstacle(CaseResult::of_errors(&diagnostics))),
    };
    let Assessment { stored, extra, ignores_input, steps } =
        trial.assess(&program, &exercise.settings)?;
    let of_stored = |(report, case): (&Report, &GradedCase)| {
        let result = CaseResult::of_report(report);
        if case.settings.is_hidden { result.hidden(report) } else { result }
    };
    let of_extra = |(name, report): &(String, Report)| {
        let mut result = CaseResult::of_report(report);
        // It is in no file, so its name says nothing of what was typed.
        if name == COUNTEREXAMPLE && !report.inputs().is_empty() {
            let inputs = clip(&report.inputs().join(", "), 60);
            result.symptom =
                format!("com {inputs}, {}", result.symptom.trim_start_matches("o programa "));
            result.reason = format!(
                "com {} {inputs}, {}",
                if report.inputs().len() == 1 { "a entrada" } else { "as entradas" },
                result.reason
            );
            result.signature += &inputs;
        }
        (GradedCase::named(name), result)
    };
    let names = exercise.cases.iter().map(|case| &case.name);
    let telling_runs =
        telling_runs(names.zip(&stored).chain(extra.iter().map(|(name, report)| (name, report))));
    let stored = stored.iter().zip(&exercise.cases).map(of_stored).collect();
    Ok(Results::PerCase {
        stored,
        extra: extra.iter().map(of_extra).collect(),
        ignores_input,
        steps,
        telling_runs,
    })
}

/// The shortest run that is in doubt, and the shortest that failed.
fn telling_runs<'r>(
    reports: impl Iterator<Item = (&'r String, &'r Report)> + Clone,
) -> Vec<TellingRun> {
    let shortest = |verdict: Verdict| {
        let with_verdict = reports.clone().filter(|(_, report)| report.verdict() == verdict);
        let replayable =
            with_verdict.filter_map(|(name, own)| Some((name, own, own.replay.as_ref()?)));
        let (name, report, replay) = replayable.min_by_key(|(_, report, replay)| {
            let is_vague = report.failure.as_ref().is_some_and(|failure| failure.is_vague);
            (is_vague, replay.input.concat().len(), replay.expected.len())
        })?;
        let result = CaseResult { details: String::new(), ..CaseResult::of_report(report) };
        Some(TellingRun { case: name.clone(), result, replay: replay.clone() })
    };
    [Verdict::Review, Verdict::Failed].into_iter().filter_map(shortest).collect()
}

impl CaseResult {
    fn plain(verdict: Verdict, reason: String) -> Self {
        let (symptom, signature) = (reason.clone(), reason.clone());
        Self {
            verdict,
            symptom,
            signature,
            reason,
            details: String::new(),
            brief: Vec::new(),
            quoted_line: None,
            line: None,
            is_vague: false,
            unhidden: None,
        }
    }

    fn of_report(report: &Report) -> Self {
        let mut result = Self::plain(report.verdict(), report.reason().to_owned());
        let has_run =
            report.failure.is_some() || !report.inputs().is_empty() || !report.draws().is_empty();
        if report.was_inferred || (has_run && report.verdict() != Verdict::Approved) {
            result.details = report.to_string();
        }
        if let Some(failure) = &report.failure {
            (result.brief, result.quoted_line) = (report.in_brief(), failure.quoted_line());
            result.is_vague = failure.is_vague;
            result.line =
                failure.line.as_ref().filter(|line| line.is_in_own_file).map(|line| line.number);
            if report.verdict() == Verdict::Failed {
                (result.symptom, result.signature) =
                    (failure.symptom.clone(), failure.signature.clone());
            }
        }
        result
    }

    fn hidden(self, report: &Report) -> Self {
        let reason = match (self.verdict, &report.failure) {
            (Verdict::Approved, _) => String::new(),
            (Verdict::Failed, Some(failure)) => format!("caso oculto: {}", failure.kind),
            (Verdict::Failed, None) => "caso oculto: o programa não passou".to_owned(),
            (Verdict::Review, _) => "caso oculto: não foi possível decidir".to_owned(),
        };
        let plain = Self::plain(self.verdict, reason);
        Self { signature: self.signature.clone(), unhidden: Some(Box::new(self)), ..plain }
    }

    /// For an answer that doesn't compile.
    fn of_errors(diagnostics: &[Diagnostic]) -> Self {
        let errors: Vec<&Diagnostic> =
            diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect();
        let (first, code) = (errors[0], errors[0].code());
        let line = if first.span().is_in_own_file() { Some(first.line()) } else { None };
        let place = match line {
            Some(line) => format!("na linha {line}"),
            None => "ao ser usado pelo programa de teste".to_owned(),
        };
        let symptom = format!("não chega a ser executado: {}", first.in_general());
        Self {
            reason: format!("o programa tem o erro {code} {place}: {}", first.message()),
            details: errors.iter().take(ERRORS_SHOWN).map(|error| format!("{error}\n")).collect(),
            brief: first.in_brief(),
            line,
            ..Self::plain(Verdict::Failed, symptom)
        }
    }
}
