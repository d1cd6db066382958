//! Writes an exercise's cases from its solution.
//!
//! A seeded search (`explore`) goes on from the pool to find short runs that together reach every
//! goal. Small mistakes are then planted in the solution (`mutants`), and runs that expose them are
//! added (`cases`). No clock is involved, so the result is the same every time.

mod advice;
mod cases;
mod explore;
mod mutants;

use std::collections::{BTreeMap, HashSet};

use self::advice::ResultList;
use self::cases::{Quota, Selection, Selector};
use super::Settings;
use super::runs::Sampler;
use super::runs::goals::{self, Goal};
use super::runs::plan::Run;
use super::settings::{USUAL_POOL_SIZE, is_top_key};
use super::trial::Sample;
use crate::check::{Case, CaseError, Report};
use crate::diagnostic::closest;
use crate::portuguese::list;
use crate::program::{Program, Script};
use crate::source::fold;
use crate::tree::{Mention, StatementKind, Tree};

/// Answers go wrong in ways that the solution's structure doesn't suggest, so ordinary runs fill the set up to this.
pub(crate) const FEWEST_CASES: usize = 12;
/// The most that can be asked for, and the most that are written unasked.
pub(crate) const MOST_CASES: usize = 999;
const MOST_CASES_UNASKED: usize = 99;

/// The cases, and what the teacher should know about them.
pub(crate) struct Generated {
    /// The shortest first.
    pub transcripts: Vec<String>,
    /// Only in `valores`.
    pub results: Option<ResultList>,
    /// What no run reached, by line.
    pub unreached: Vec<String>,
    /// How many mistakes were planted in the solution.
    pub planted: usize,
    /// Those that no case exposes.
    pub survivors: Vec<String>,
    pub warnings: Vec<String>,
}

impl Generated {
    /// Each case's file name and contents.
    pub fn files(&self) -> impl Iterator<Item = (String, &str)> {
        let width = if self.transcripts.len() > MOST_CASES_UNASKED { 3 } else { 2 };
        (1..)
            .zip(&self.transcripts)
            .map(move |(number, text)| (format!("gerado-{number:0width$}.txt"), text.as_str()))
    }
}

/// Whether a case's name is one of ours, which `gerar` may replace.
pub(crate) fn is_generated(name: &str) -> bool {
    name.strip_prefix("gerado-").is_some_and(|number| {
        matches!(number.len(), 2 | 3) && number.bytes().all(|c| c.is_ascii_digit())
    })
}

/// What the teacher has written besides the solution.
pub(super) struct OwnWork {
    /// The cases that are not generated, as the solution runs them.
    pub cases: Vec<Case>,
    /// What students get to see: the statement and the cases that are not hidden.
    pub told: String,
}

/// With no `count`, there are as many cases as it takes, and at least [`FEWEST_CASES`].
pub(super) fn generate(
    solution: &Program,
    settings: &Settings,
    own: &OwnWork,
    count: Option<usize>,
) -> Result<Generated, CaseError> {
    check_inputs(solution, settings)?;
    let quota =
        Quota { fewest: count.unwrap_or(FEWEST_CASES), most: count.unwrap_or(MOST_CASES_UNASKED) };
    let mut sampler = Sampler::new(solution, settings);
    let size = settings.pool_size.max(USUAL_POOL_SIZE).max(quota.fewest);
    let Sample { examiner, runs } = Sample::of(solution, settings, &mut sampler, &own.cases, size);
    let explored = explore::explore(&solution.tree, &mut sampler, runs.iter().map(|(run, _)| run));
    let mut warnings = Vec::from_iter(sampler.first_failure.clone());
    let explored_goals = explored.iter().flat_map(|scored| &scored.run.goals).copied().collect();
    // A run that is long only by chance is no loss. One that a whole part of a range needs is.
    if !sampler.outgrown.is_empty()
        && (explored.is_empty()
            || !goals::unused_input_values(settings, &explored_goals).is_empty())
    {
        let budgets = list(&sampler.outgrown, "ou de");
        warnings.push(format!("ficaram de fora as execuções que passam do limite de {budgets}."));
    }
    if explored.is_empty() {
        let why = warnings.first().map_or(
            "confira se as [entradas] permitem que ele termine, e se `evitar` não descarta tudo.",
            String::as_str,
        );
        return Err(settings
            .error_at(1, format!("o gabarito não chegou ao fim em nenhuma execução: {why}")));
    }

    let recorded = |run: &Run| Some((run.clone(), sampler.case_of(&run.choices)?));
    let covering = cases::cover(&explored).into_iter().filter_map(recorded).collect();
    let selector = Selector { solution, rules: &settings.rules, examiner: &examiner, quota };
    let Selection { cases, planted, survivors } = selector.select(covering, runs);
    let exam = selector.exam(&cases);
    exam.require_something_to_compare()?;

    warnings.extend(advice::untold_texts(solution, &settings.rules, &cases, &own.told));
    warnings.extend(
        examiner
            .decisions()
            .and_then(|decisions| advice::unlisted_outcomes(solution, decisions, &cases)),
    );
    if exam.has_unlabelled_results() {
        warnings.push(advice::UNLABELLED_RESULTS.to_owned());
    }
    let sitting = exam.sit(solution)?;
    let reports: Vec<Report> = (0..exam.len()).map(|case| sitting.report(case)).collect();
    for (_, breach) in settings.requirements.breaches(solution, &reports) {
        warnings.push(format!("o próprio gabarito seria reprovado: {}.", breach.reason()));
    }
    let reached: HashSet<Goal> = cases.iter().flat_map(|case| &case.run.goals).copied().collect();
    let mut transcripts: Vec<String> =
        cases.iter().filter_map(|case| transcript_of(solution, &case.expected.case)).collect();
    transcripts.sort_by_key(String::len);
    Ok(Generated {
        transcripts,
        results: examiner.decisions().map(|decisions| advice::result_list(solution, decisions)),
        unreached: goals::unreached(solution, settings, &reached, &sampler.orderable),
        planted,
        survivors,
        warnings,
    })
}

/// With each draw where it is made.
fn transcript_of(solution: &Program, case: &Case) -> Option<String> {
    let (input, draws) = case.script();
    solution.record(&Script { draws: Some(draws), ..Script::typing(input) }).ok()
}

/// Whether `[entradas]` says what each `leia` may receive.
pub(super) fn has_all_inputs(solution: &Program, settings: &Settings) -> bool {
    let is_given = |key: &String| settings.inputs.iter().any(|input| input.variable.value == *key);
    variables_read(&solution.tree).keys().all(is_given)
}

/// Every `leia` has its entry in `[entradas]`, and the other way round.
fn check_inputs(solution: &Program, settings: &Settings) -> Result<(), CaseError> {
    let read = variables_read(&solution.tree);
    for input in &settings.inputs {
        let key = &input.variable.value;
        if read.contains_key(key) {
            continue;
        }
        let advice = match closest(key, read.keys().map(String::as_str)) {
            Some(meant) => format!("Você quis dizer `{meant}`?"),
            None if is_top_key(key) => {
                "Essa chave deve ficar no começo do arquivo, antes de qualquer `[seção]`.".into()
            }
            None => "Em [entradas] ficam as variáveis que aparecem nos `leia` dele.".into(),
        };
        return Err(settings
            .error_at(input.variable.line, format!("o gabarito nunca lê `{key}`. {advice}")));
    }
    for (key, name) in read {
        if settings.inputs.iter().all(|input| input.variable.value != key) {
            let position = solution.sources.position(name.span);
            let message = format!(
                "falta dizer o que `leia {}` pode receber. Acrescente à seção [entradas] de {} uma linha como: {key} = \"1..10\"",
                name.written, settings.name
            );
            return Err(CaseError::at(position.file, position.line, message));
        }
    }
    Ok(())
}

/// The names in `leia` statements, by how `[entradas]` knows them.
pub(crate) fn variables_read(tree: &Tree) -> BTreeMap<String, &Mention> {
    let mut read = BTreeMap::new();
    for statement in tree.all_statements() {
        if let StatementKind::Read { targets, .. } = &tree[statement].kind {
            for &target in targets {
                let name = &tree[target].name;
                read.insert(fold(&tree[name.variable].name.key), name);
            }
        }
    }
    read
}
