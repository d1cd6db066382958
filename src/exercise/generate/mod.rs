//! Writes an exercise's cases from its solution.
//!
//! A seeded search (`explore`) finds short runs that together reach every goal (`goals`). Small
//! mistakes are then planted in the solution (`mutants`), and runs that expose them are added
//! (`cases`). No clock is involved, so the result is the same every time.

mod cases;
mod explore;
mod goals;
mod mutants;
mod plan;
mod player;

use std::collections::{BTreeMap, HashSet};

use self::cases::{Candidate, Selection};
use self::explore::Explored;
use self::goals::Goal;
use super::Settings;
use super::settings::is_top_key;
use crate::check::{CaseError, Mode, essence};
use crate::diagnostic::closest;
use crate::program::Program;
use crate::source::{Span, fold};
use crate::tree::{ExprKind, Mention, StatementKind, Tree};

/// The cases, and what the teacher should know about them.
pub(crate) struct Generated {
    /// The shortest first.
    pub transcripts: Vec<String>,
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
        (1..)
            .zip(&self.transcripts)
            .map(|(number, text)| (format!("gerado-{number:02}.txt"), text.as_str()))
    }
}

/// Whether a case's name is one of ours, which `gerar` may replace.
pub(crate) fn is_generated(name: &str) -> bool {
    name.strip_prefix("gerado-")
        .is_some_and(|number| number.len() == 2 && number.bytes().all(|c| c.is_ascii_digit()))
}

/// `told` is what students get to see: the statement and the hand-written cases.
pub(super) fn generate(
    solution: &Program,
    settings: &Settings,
    told: &str,
) -> Result<Generated, CaseError> {
    check_inputs(solution, settings)?;
    let Explored { runs, orderable, first_failure } = explore::explore(solution, settings);
    if runs.is_empty() {
        let why = first_failure.as_deref().unwrap_or(
            "Confira se as [entradas] permitem que ele termine, e se `evitar` não descarta tudo.",
        );
        return Err(settings
            .error_at(1, format!("o gabarito não chegou ao fim em nenhuma execução. {why}")));
    }

    let Selection { mut cases, planted, survivors } = cases::select(solution, settings, &runs);
    if let Some(first) = cases.first()
        && !cases.iter().any(|case| case.expected.has_something_to_compare())
    {
        first.expected.require_something_to_compare()?;
    }
    cases.sort_by_key(|case| case.transcript.len());

    let mut warnings = Vec::from_iter(first_failure);
    warnings.extend(untold_texts(solution, settings, &cases, told));
    let reached: HashSet<Goal> =
        runs.iter().flat_map(|run| &run.targets).map(|target| target.goal).collect();
    Ok(Generated {
        transcripts: cases.into_iter().map(|case| case.transcript).collect(),
        unreached: goals::unreached(solution, settings, &reached, &orderable),
        planted,
        survivors,
        warnings,
    })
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
fn variables_read(tree: &Tree) -> BTreeMap<String, &Mention> {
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

/// A warning for each text that is compared although students have no way of knowing it.
fn untold_texts(
    solution: &Program,
    settings: &Settings,
    cases: &[Candidate],
    told: &str,
) -> Vec<String> {
    let mut compared = String::new();
    for Candidate { expected, .. } in cases {
        for line in expected.case.text.lines() {
            if expected.keeps(line, &mut String::new()) {
                compared += &essence(line);
                compared.push('\n');
            }
        }
    }
    let texts = match settings.rules.mode {
        Mode::Values => settings.rules.words.iter().map(|word| (word.as_str(), None)).collect(),
        Mode::Text | Mode::Exact => quoted_texts(&solution.tree),
    };

    let told = essence(told);
    let mut seen = HashSet::new();
    let mut warnings = Vec::new();
    for (text, span) in texts {
        let key = essence(text);
        if compared.contains(&key) && !told.contains(&key) && seen.insert(key) {
            let place = match span {
                Some(span) => format!(" (linha {})", solution.sources.line_number(span)),
                None => String::new(),
            };
            warnings.push(format!(
                "o texto '{}'{place} é comparado, mas não está em enunciado.md nem num caso escrito por você. Os alunos não têm como saber.",
                text.trim()
            ));
        }
    }
    warnings
}

/// The texts in the solution's own file, with their places.
fn quoted_texts(tree: &Tree) -> Vec<(&str, Option<Span>)> {
    let mut texts = Vec::new();
    for statement in tree.all_statements() {
        for expr in tree.exprs_in_statement(statement) {
            if let ExprKind::Text(text) = &tree[expr].kind
                && tree[expr].span.is_in_own_file()
            {
                texts.push((text.as_str(), Some(tree[expr].span)));
            }
        }
    }
    texts
}
