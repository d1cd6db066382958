//! What a class has in common: the same wrong results, or a failure that may be the exercise's.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::gradebook::{Answer, Graded};
use super::marks::Marks;
use crate::check::{Verdict, fingerprint};
use crate::exercise::{Assignment, COUNTEREXAMPLE, Exercise, Task};
use crate::source::printable;

/// With fewer students than this, a shared failure says little about the exercise.
const FEWEST_TO_WARN: usize = 3;

/// The students who get the same results wrong, however they word their output.
pub(super) struct Mistake<'m> {
    /// The smallest case that shows it. Empty if their programs don't run at all.
    pub case: &'m str,
    pub symptom: String,
    /// How many cases they fail, which is all that tells some groups apart.
    pub failed_cases: usize,
    /// Their positions in the class.
    pub members: Vec<usize>,
}

/// In the question with this index, the most common first.
pub(super) fn of<'m>(
    class: &'m [Graded],
    assignment: &'m Assignment,
    question: usize,
) -> Vec<Mistake<'m>> {
    let exercise = &assignment.questions[question].exercise;
    let mut by_results: BTreeMap<(Vec<&str>, &str), Mistake> = BTreeMap::new();
    for (position, answer) in class.iter().map(|graded| &graded.answers[question]).enumerate() {
        let marks = &answer.marks;
        let is_wrong = answer.grade().shown_verdict(answer.verdict()) == Verdict::Failed;
        let problem =
            marks.first_problem(exercise).filter(|_| is_wrong && marks.verdict == Verdict::Failed);
        let Some((case, result)) = problem else { continue };
        let failed =
            marks.results(exercise).filter(|(_, result)| result.verdict == Verdict::Failed);
        let failed: Vec<&str> = failed.map(|(case, _)| case.name.as_str()).collect();
        let failed_cases = failed.len();
        let key = (failed, result.signature.as_str());
        let case = if marks.obstacle().is_some() { "" } else { case.name.as_str() };
        let first = || Mistake {
            case,
            symptom: printable(&result.symptom),
            failed_cases,
            members: Vec::new(),
        };
        by_results.entry(key).or_insert_with(first).members.push(position);
    }
    let mut mistakes: Vec<Mistake> = by_results.into_values().collect();
    mistakes.sort_by_key(|mistake| (Reverse(mistake.members.len()), mistake.members[0]));
    mistakes
}

/// The same for the answers that one decision may cover: those with one doubt, or one mistake.
/// Nothing for a right answer.
pub(crate) fn kinship(answer: &Answer, exercise: &Exercise) -> Option<u32> {
    let marks = &answer.marks;
    let with = |verdict| marks.results(exercise).filter(move |(_, own)| own.verdict == verdict);
    let mut traits: Vec<String> =
        with(Verdict::Failed).map(|(case, _)| case.name.clone()).collect();
    if let Some((_, doubt)) = with(Verdict::Review).next() {
        traits.push(in_general(&doubt.reason));
        let stakes = answer.versions.iter().filter(|_| answer.is_in_doubt());
        traits.extend(stakes.map(|version| version.marks.verdict.word().to_owned()));
    } else {
        traits.push(marks.first_problem(exercise)?.1.signature.clone());
    }
    if matches!(exercise.task, Task::Manual) && !answer.versions.is_empty() {
        // Nothing is known of these but their text.
        traits.push(answer.fingerprint.to_string());
    } else if marks.obstacle().is_some() {
        // An error of syntax may hide any other.
        let steps = answer.repair().into_iter().flat_map(|repair| &repair.steps);
        traits.extend(steps.map(|step| step.summary.clone()));
    }
    Some(fingerprint(traits.join("\n")))
}

/// A reason without its particulars: what it quotes, its numbers, and what follows a colon.
fn in_general(reason: &str) -> String {
    let unquoted: String = reason.split(['`', '«', '»']).step_by(2).collect();
    let lead = unquoted.trim_start_matches(':').split(':').next().unwrap_or_default();
    lead.chars().filter(|c| c.is_alphabetic()).collect()
}

/// A warning for each question in which most of those who pass every stored case fail on the pool alone.
pub(crate) fn doubts_about_exercises(class: &[Graded], assignment: &Assignment) -> Vec<String> {
    let mut warnings = Vec::new();
    for (at, question) in assignment.questions.iter().enumerate() {
        let marks: Vec<&Marks> = class.iter().map(|graded| &graded.answers[at].marks).collect();
        let name = if assignment.is_listed {
            format!("em {}, ", printable(&question.name))
        } else {
            String::new()
        };
        warnings.extend(doubt_about(&marks, &question.exercise).map(|doubt| name + &doubt));
    }
    warnings
}

fn doubt_about(class: &[&Marks], exercise: &Exercise) -> Option<String> {
    let passes_stored = |marks: &&&Marks| {
        (0..exercise.cases.len()).all(|case| marks.result(case).verdict == Verdict::Approved)
    };
    let mut counterexamples = Vec::new();
    for marks in class.iter().filter(passes_stored) {
        let mut failed =
            marks.results(exercise).filter(|(_, result)| result.verdict == Verdict::Failed);
        if let (Some((case, result)), None) = (failed.next(), failed.next())
            && case.name == COUNTEREXAMPLE
        {
            counterexamples.push(&result.symptom);
        }
    }
    let count = counterexamples.len();
    let is_most = 2 * count > class.len().max(2)
        || (count >= FEWEST_TO_WARN && 2 * count > class.iter().filter(passes_stored).count());
    counterexamples.sort();
    let usual = counterexamples
        .chunk_by(|a, b| a == b)
        .max_by_key(|same| same.len())
        .filter(|_| is_most)?[0];
    Some(format!(
        "{count} entregas passam em todos os casos gravados e só erram o {COUNTEREXAMPLE} ({}). O enunciado ou o gabarito pode estar errado, ou [entradas] pode permitir um valor que o enunciado não prevê. Confira antes de lançar as notas.",
        printable(usual)
    ))
}
