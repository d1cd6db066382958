//! Grades every submission, on all cores. Each is graded alone, so the thread count changes nothing.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

use super::submissions::Submission;
use crate::check::{CaseError, Report, Verdict};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Exercise, GradedCase};
use crate::files::Failure;
use crate::limits::MIB;
use crate::program::{Program, load};
use crate::source::Sources;

const ERRORS_SHOWN: usize = 5;

pub(crate) struct Graded {
    pub submission: Submission,
    pub verdict: Verdict,
    /// The lowest and highest that the grade can be. They differ while a case is `conferir`.
    pub bounds: (f64, f64),
    /// Why no case could be run, if none could. Every case then has this same result.
    pub obstacle: Option<CaseResult>,
    cases: Vec<CaseResult>,
}

/// Of a hidden case, this holds nothing that would reveal it.
#[derive(Debug, Clone)]
pub(crate) struct CaseResult {
    pub verdict: Verdict,
    pub reason: String,
    /// The full report; empty if there is no more to say than the reason.
    pub details: String,
    /// The same for students who failed in the same way.
    pub symptom: String,
    /// The line of the student's file that is to blame.
    pub line: Option<usize>,
}

impl CaseResult {
    fn plain(verdict: Verdict, reason: String) -> Self {
        Self { verdict, symptom: reason.clone(), reason, details: String::new(), line: None }
    }

    fn of(report: &Report, case: &GradedCase) -> Self {
        let (verdict, failure) = (report.verdict(), report.failure.as_deref());
        if verdict == Verdict::Approved && (case.settings.is_hidden || !report.was_inferred) {
            return Self::plain(verdict, String::new());
        }
        if case.settings.is_hidden {
            let reason = failure
                .filter(|_| verdict == Verdict::Failed)
                .map_or("não foi possível decidir", |failure| &failure.kind);
            return Self::plain(verdict, format!("caso oculto: {reason}"));
        }
        let mut result = Self {
            details: report.to_string(),
            ..Self::plain(verdict, report.reason().to_owned())
        };
        if let Some(failure) = failure {
            result.line =
                failure.line.as_ref().filter(|line| line.is_in_own_file).map(|line| line.number);
            if let Some((expected, printed)) =
                failure.expected.as_ref().zip(failure.printed.as_ref())
            {
                result.symptom =
                    format!("imprimiu «{}» em vez de «{}»", printed.trim(), expected.text.trim());
            }
        }
        result
    }

    fn of_errors(diagnostics: &[Diagnostic]) -> Self {
        let errors = || diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let first = errors().next().unwrap_or(&diagnostics[0]);
        let is_own = first.span().is_in_own_file();
        let place = if is_own {
            format!("na linha {}", first.line())
        } else {
            "ao ser usado pelo programa de teste".to_owned()
        };
        Self {
            verdict: Verdict::Failed,
            reason: format!("o programa tem o erro {} {place}: {}", first.code(), first.message()),
            details: errors().take(ERRORS_SHOWN).map(|error| format!("{error}\n")).collect(),
            symptom: format!(
                "não chega a ser executado: erro {}, {}",
                first.code(),
                crate::diagnostic::lesson::find(&first.code())
                    .map_or("", |lesson| lesson.title)
                    .to_lowercase()
            ),
            line: is_own.then(|| first.line()),
        }
    }
}

impl Graded {
    /// Nothing while it is open.
    pub fn grade(&self) -> Option<f64> {
        let is_open =
            self.obstacle.iter().chain(&self.cases).any(|result| result.verdict == Verdict::Review);
        (!is_open).then_some(self.bounds.0)
    }

    pub fn results<'g>(
        &'g self,
        exercise: &'g Exercise,
    ) -> impl Iterator<Item = (&'g GradedCase, &'g CaseResult)> {
        exercise.cases.iter().zip(self.obstacle.iter().cycle().chain(&self.cases))
    }

    /// The first result that decided the verdict, unless that is approval.
    pub fn first_problem<'g>(
        &'g self,
        exercise: &'g Exercise,
    ) -> Option<(&'g GradedCase, &'g CaseResult)> {
        self.results(exercise)
            .find(|(_, result)| result.verdict == self.verdict && self.verdict != Verdict::Approved)
    }
}

pub(crate) fn grade_all(
    exercise: &Exercise,
    submissions: Vec<Submission>,
    on_done: impl Fn() + Sync,
) -> Result<Vec<Graded>, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(48 * MIB).build();
    let pool = pool.map_err(|_| Failure("o sistema não deixou usar os núcleos do processador. Feche outros programas e tente de novo.".into()))?;
    let grade = |submission| {
        let graded = grade(exercise, submission);
        on_done();
        graded
    };
    let graded: Vec<Result<Graded, CaseError>> =
        pool.install(|| submissions.into_par_iter().with_max_len(1).map(grade).collect());
    Ok(graded.into_iter().collect::<Result<_, _>>()?)
}

fn grade(exercise: &Exercise, submission: Submission) -> Result<Graded, CaseError> {
    let results = match &submission.contents {
        Err(why) => Err(CaseResult::plain(Verdict::Review, why.clone())),
        // A defect of ours must cost no one else their grade.
        Ok(contents) => {
            catch_unwind(AssertUnwindSafe(|| run_cases(exercise, &submission.file, contents)))
                .unwrap_or_else(|_| {
                    Ok(Err(CaseResult::plain(
                        Verdict::Review,
                        "o peteqs falhou ao corrigir esta entrega".into(),
                    )))
                })?
        }
    };
    let (cases, obstacle) =
        results.map_or_else(|obstacle| (Vec::new(), Some(obstacle)), |cases| (cases, None));
    let mut graded =
        Graded { submission, verdict: Verdict::Approved, bounds: (0.0, 0.0), obstacle, cases };
    let weight_up_to = |worst: Verdict| -> f64 {
        graded
            .results(exercise)
            .map(|(case, result)| if result.verdict <= worst { case.settings.weight } else { 0.0 })
            .sum()
    };
    let share =
        |worst| exercise.settings.top_grade * (weight_up_to(worst) / weight_up_to(Verdict::Failed));
    graded.bounds = (share(Verdict::Approved), share(Verdict::Review));
    graded.verdict =
        graded.results(exercise).map(|(_, result)| result.verdict).max().unwrap_or(Verdict::Review);
    Ok(graded)
}

/// Each case's result, or what kept the program from running.
fn run_cases(
    exercise: &Exercise,
    file: &str,
    contents: &[u8],
) -> Result<Result<Vec<CaseResult>, CaseResult>, CaseError> {
    let loaded = load(file, contents);
    match loaded.and_then(|(source, _)| {
        Program::compile(Sources::new(source, exercise.main.as_ref()), &exercise.settings.options)
    }) {
        Ok(program) => exercise
            .cases
            .iter()
            .map(|case| Ok(CaseResult::of(&case.expected.judge(&program)?, case)))
            .collect::<Result<_, _>>()
            .map(Ok),
        Err(errors) => Ok(Err(CaseResult::of_errors(&errors))),
    }
}
