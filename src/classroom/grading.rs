//! Grades one submission. Nothing of it depends on any other, so a class can be graded in any order.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Submission;
use crate::check::{CaseError, Report, Verdict};
use crate::diagnostic::{Diagnostic, lesson};
use crate::exercise::{Exercise, GradedCase};
use crate::program::compile_answer;

const ERRORS_SHOWN: usize = 5;

pub(crate) struct Graded {
    pub submission: Submission,
    /// The worst of its cases' verdicts.
    pub verdict: Verdict,
    /// The grade if every `conferir` case turns out wrong.
    pub lowest: f64,
    /// The grade if every one turns out right.
    pub highest: f64,
    results: Results,
}

enum Results {
    /// One for each of the exercise's cases.
    PerCase(Vec<CaseResult>),
    /// Why no case could be run. Every case has this same result.
    Obstacle(CaseResult),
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

/// Fails only if one of the exercise's cases turns out to be unusable.
pub(crate) fn grade(exercise: &Exercise, submission: Submission) -> Result<Graded, CaseError> {
    let left_to_teacher =
        |why: &str| Results::Obstacle(CaseResult::plain(Verdict::Review, why.to_owned()));
    let results = match &submission.contents {
        Err(why) => left_to_teacher(why),
        Ok(contents) => {
            match catch_unwind(AssertUnwindSafe(|| run_cases(exercise, &submission.file, contents)))
            {
                Ok(results) => results?,
                // A defect of ours must cost no one else their grade.
                Err(_) => left_to_teacher("o peteqs falhou ao corrigir esta entrega"),
            }
        }
    };

    let mut verdict = Verdict::Approved;
    let (mut approved, mut not_failed, mut total) = (0.0, 0.0, 0.0);
    for (number, case) in exercise.cases.iter().enumerate() {
        let case_verdict = results.of_case(number).verdict;
        verdict = verdict.max(case_verdict);
        total += case.settings.weight;
        if case_verdict != Verdict::Failed {
            not_failed += case.settings.weight;
        }
        if case_verdict == Verdict::Approved {
            approved += case.settings.weight;
        }
    }
    let top = exercise.settings.top_grade;
    Ok(Graded {
        submission,
        verdict,
        lowest: top * (approved / total),
        highest: top * (not_failed / total),
        results,
    })
}

fn run_cases(exercise: &Exercise, file: &str, contents: &[u8]) -> Result<Results, CaseError> {
    let program =
        match compile_answer(file, contents, &exercise.teachers, &exercise.settings.options) {
            Ok(program) => program,
            Err(diagnostics) => return Ok(Results::Obstacle(CaseResult::of_errors(&diagnostics))),
        };
    let mut results = Vec::new();
    for case in &exercise.cases {
        results.push(CaseResult::of_report(&case.expected.judge(&program)?, case));
    }
    Ok(Results::PerCase(results))
}

impl Results {
    fn of_case(&self, number: usize) -> &CaseResult {
        match self {
            Self::PerCase(results) => &results[number],
            Self::Obstacle(obstacle) => obstacle,
        }
    }
}

impl Graded {
    /// Nothing while it is open.
    pub fn grade(&self) -> Option<f64> {
        let is_open = match &self.results {
            Results::PerCase(results) => {
                results.iter().any(|result| result.verdict == Verdict::Review)
            }
            Results::Obstacle(obstacle) => obstacle.verdict == Verdict::Review,
        };
        if is_open { None } else { Some(self.lowest) }
    }

    /// Why no case could be run, if none could.
    pub fn obstacle(&self) -> Option<&CaseResult> {
        match &self.results {
            Results::PerCase(_) => None,
            Results::Obstacle(obstacle) => Some(obstacle),
        }
    }

    /// The result of the exercise's case with this index.
    pub fn result(&self, case: usize) -> &CaseResult {
        self.results.of_case(case)
    }

    pub fn results<'g>(
        &'g self,
        exercise: &'g Exercise,
    ) -> impl Iterator<Item = (&'g GradedCase, &'g CaseResult)> {
        exercise.cases.iter().enumerate().map(|(number, case)| (case, self.result(number)))
    }

    /// The first result that decided the verdict, unless that is approval.
    pub fn first_problem<'g>(
        &'g self,
        exercise: &'g Exercise,
    ) -> Option<(&'g GradedCase, &'g CaseResult)> {
        if self.verdict == Verdict::Approved {
            return None;
        }
        self.results(exercise).find(|(_, result)| result.verdict == self.verdict)
    }
}

impl CaseResult {
    fn plain(verdict: Verdict, reason: String) -> Self {
        Self { verdict, symptom: reason.clone(), reason, details: String::new(), line: None }
    }

    fn of_report(report: &Report, case: &GradedCase) -> Self {
        let verdict = report.verdict();
        if verdict == Verdict::Approved && (case.settings.is_hidden || !report.was_inferred) {
            return Self::plain(verdict, String::new());
        }
        if case.settings.is_hidden {
            let reason = match &report.failure {
                Some(failure) if verdict == Verdict::Failed => &failure.kind,
                _ => "não foi possível decidir",
            };
            return Self::plain(verdict, format!("caso oculto: {reason}"));
        }
        let mut result = Self::plain(verdict, report.reason().to_owned());
        result.details = report.to_string();
        if let Some(failure) = &report.failure {
            result.line =
                failure.line.as_ref().filter(|line| line.is_in_own_file).map(|line| line.number);
            if let (Some(expected), Some(printed)) = (&failure.expected, &failure.printed) {
                result.symptom =
                    format!("imprimiu «{}» em vez de «{}»", printed.trim(), expected.text.trim());
            }
        }
        result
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
        let title = lesson::find(&code).map_or("", |lesson| lesson.title).to_lowercase();
        Self {
            verdict: Verdict::Failed,
            reason: format!("o programa tem o erro {code} {place}: {}", first.message()),
            details: errors.iter().take(ERRORS_SHOWN).map(|error| format!("{error}\n")).collect(),
            symptom: format!("não chega a ser executado: erro {code}, {title}"),
            line,
        }
    }
}
