//! What a class has in common: the same wrong results, or a failure that may be the exercise's.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Graded;
use crate::check::Verdict;
use crate::exercise::{COUNTEREXAMPLE, Exercise};
use crate::source::printable;

/// With fewer students than this, a shared failure says little about the exercise.
const FEWEST_TO_WARN: usize = 3;

/// The students who get the same results wrong, however they word their output.
pub(super) struct Mistake<'m> {
    /// The smallest case that shows it. Empty if their programs don't run at all.
    pub case: &'m str,
    pub symptom: String,
    /// Their positions in the class.
    pub members: Vec<usize>,
}

/// The most common first.
pub(super) fn of<'m>(class: &'m [Graded], exercise: &'m Exercise) -> Vec<Mistake<'m>> {
    let mut by_results: BTreeMap<(Vec<&str>, &str), Mistake> = BTreeMap::new();
    for (position, graded) in class.iter().enumerate() {
        let Some((case, result)) = graded.first_problem(exercise) else { continue };
        let failed =
            graded.results(exercise).filter(|(_, result)| result.verdict == Verdict::Failed);
        let key = (failed.map(|(case, _)| case.name.as_str()).collect(), result.signature.as_str());
        let case = if graded.obstacle().is_some() { "" } else { case.name.as_str() };
        let first = || Mistake { case, symptom: printable(&result.symptom), members: Vec::new() };
        by_results.entry(key).or_insert_with(first).members.push(position);
    }
    let mut mistakes: Vec<Mistake> = by_results.into_values().collect();
    mistakes.sort_by_key(|mistake| (Reverse(mistake.members.len()), mistake.members[0]));
    mistakes
}

/// A warning, when most of those who pass every stored case fail on the pool alone.
pub(crate) fn doubt_about_exercise(class: &[Graded], exercise: &Exercise) -> Option<String> {
    let passes_stored = |graded: &&Graded| {
        (0..exercise.cases.len()).all(|case| graded.result(case).verdict == Verdict::Approved)
    };
    let mut counterexamples = Vec::new();
    for graded in class.iter().filter(passes_stored) {
        let mut failed =
            graded.results(exercise).filter(|(_, result)| result.verdict == Verdict::Failed);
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
