//! Writes an exercise's cases from its solution.
//!
//! A seeded search finds short runs that together reach every goal (`goals`). Small mistakes are then
//! planted in the solution (`mutants`), and runs that expose them are added. No clock is involved,
//! so the result is the same every time.

mod explore;
mod goals;
mod mutants;

use std::collections::{BTreeMap, HashSet};

use self::explore::{Explorer, Run};
use self::goals::Goal;
use super::Settings;
use super::settings::is_top_key;
use crate::check::{Case, CaseError, Expected, Mode, Verdict, essence};
use crate::diagnostic::closest;
use crate::program::{Options, Program, Script};
use crate::source::{Span, fold};
use crate::syntax::ast::{ExprKind, StatementKind};

/// Answers go wrong in ways that the solution's structure doesn't suggest, so ordinary runs fill the set up to this.
const FEWEST_CASES: usize = 12;
const MOST_CASES: usize = 99;
/// Steps that trying spare runs on the planted mistakes may take, in all.
const EXPOSING_STEPS: u64 = 60_000_000;

pub(crate) struct Generated {
    pub transcripts: Vec<String>,
    /// What no run reached, by line.
    pub unreached: Vec<String>,
    pub planted: usize,
    pub survivors: Vec<String>,
    pub warnings: Vec<String>,
}

pub(crate) struct Generator<'g> {
    pub settings: &'g Settings,
    pub solution: &'g Program,
    /// What students are told: the statement and the hand-written cases.
    pub told: &'g str,
}

struct Candidate {
    transcript: String,
    expected: Expected,
    steps: u64,
}

impl Generator<'_> {
    pub fn generate(&self) -> Result<Generated, CaseError> {
        self.check_inputs()?;
        let mut explorer = Explorer::new(self.solution, self.settings);
        explorer.explore();
        let mut warnings = Vec::from_iter(explorer.first_failure.clone());
        let runs = explorer.runs();
        if runs.is_empty() {
            let why = warnings.pop().unwrap_or_else(|| "Confira se as [entradas] permitem que ele termine, e se `evitar` não descarta tudo.".into());
            return Err(self
                .settings
                .error_at(1, format!("o gabarito não chegou ao fim em nenhuma execução. {why}")));
        }

        let chosen = cover(&runs);
        let mut cases: Vec<Candidate> =
            chosen.iter().filter_map(|&at| self.candidate(&runs[at])).take(MOST_CASES).collect();
        let spare_runs = (0..runs.len()).filter(|at| !chosen.contains(at));
        let mut spare: Vec<Candidate> =
            spare_runs.filter_map(|at| self.candidate(&runs[at])).collect();
        let (planted, survivors) = self.strengthen(&mut cases, &mut spare);
        fill_up(&mut cases, spare);
        if !cases.iter().any(|case| case.expected.has_something_to_compare()) {
            cases.iter().try_for_each(|case| case.expected.require_something_to_compare())?;
        }

        cases.sort_by_key(|case| case.transcript.len());
        warnings.extend(self.untold_texts(&cases));
        let reached: HashSet<Goal> =
            runs.iter().flat_map(|run| &run.goals).map(|goal| goal.0).collect();
        let unreached =
            goals::unreached(self.solution, self.settings, &reached, &explorer.orderable);
        Ok(Generated {
            transcripts: cases.into_iter().map(|case| case.transcript).collect(),
            unreached,
            planted,
            survivors,
            warnings,
        })
    }

    /// Every `leia` has its entry in `[entradas]`, and the other way round.
    fn check_inputs(&self) -> Result<(), CaseError> {
        let mut read = BTreeMap::new();
        self.solution.syntax.walk(&mut |statement| {
            if let StatementKind::Read { targets, .. } = &statement.kind {
                read.extend(targets.iter().map(|target| (fold(&target.name.key), &target.name)));
            }
        });
        let inputs = &self.settings.inputs;
        if let Some((key, _)) = inputs.iter().find(|(key, _)| !read.contains_key(&key.value)) {
            let advice = match closest(&key.value, read.keys().map(String::as_str)) {
                Some(meant) => format!("Você quis dizer `{meant}`?"),
                None if is_top_key(&key.value) => {
                    "Essa chave deve ficar no começo do arquivo, antes de qualquer `[seção]`."
                        .into()
                }
                None => "Em [entradas] ficam as variáveis que aparecem nos `leia` dele.".into(),
            };
            return Err(self
                .settings
                .error_at(key.line, format!("o gabarito nunca lê `{}`. {advice}", key.value)));
        }
        match read.iter().find(|(key, _)| inputs.iter().all(|input| input.0.value != **key)) {
            None => Ok(()),
            Some((key, name)) => {
                let position = self.solution.sources.position(name.span);
                let advice = format!(
                    "Acrescente à seção [entradas] de {} uma linha como: {key} = \"1..10\"",
                    self.settings.name
                );
                Err(CaseError::at(
                    position.file,
                    position.line,
                    format!("falta dizer o que `leia {}` pode receber. {advice}", name.written),
                ))
            }
        }
    }

    fn candidate(&self, run: &Run) -> Option<Candidate> {
        let script =
            Script { draws: Some(run.draws()), ..Script::typing(run.inputs(self.settings)) };
        let precise = self.recorded(&script, run.steps)?;
        // People type `7` for 7.0, and that is what exposes a division of integers. The solution must agree, though.
        let input: Vec<String> = script.input.iter().map(|line| as_people_type(line)).collect();
        let mut casual = precise.expected.case.clone();
        casual.typed.iter_mut().zip(&input).for_each(|(typed, line)| typed.line.clone_from(line));
        let is_same = || {
            self.solution
                .check(&casual, &crate::check::Rules::default())
                .is_ok_and(|report| report.verdict() == Verdict::Approved)
        };
        if input != script.input && is_same() {
            self.recorded(&Script { input, ..script }, run.steps)
        } else {
            Some(precise)
        }
    }

    fn recorded(&self, script: &Script, steps: u64) -> Option<Candidate> {
        let transcript = self.solution.record(script).ok()?;
        let mut case = Case::from_transcript("gerado", &transcript).ok()?;
        case.draws.get_or_insert_default();
        Some(Candidate { transcript, expected: Expected::new(case, &self.settings.rules), steps })
    }

    /// Moves into `cases` the spare runs that expose a planted mistake. Gives how many were planted, and the survivors.
    fn strengthen(
        &self,
        cases: &mut Vec<Candidate>,
        spare: &mut Vec<Candidate>,
    ) -> (usize, Vec<String>) {
        let longest = cases.iter().chain(&*spare).map(|case| case.steps).max().unwrap_or(0);
        let options =
            Options { max_steps: Some(4 * longest + 1_000), ..self.solution.options.clone() };
        let mutants = mutants::of(self.solution);
        let share = EXPOSING_STEPS / mutants.len().max(1) as u64;
        let (planted, mut survivors) = (mutants.len(), Vec::new());
        for mutant in mutants {
            let program = self.solution.changed(&mutant.change, &options);
            let exposes = |case: &Candidate| {
                case.expected
                    .judge(&program)
                    .is_ok_and(|report| report.verdict() != Verdict::Approved)
            };
            if cases.iter().any(exposes) {
                continue;
            }
            let mut spent = 0;
            let affordable = |case: &&Candidate| {
                spent += case.steps + case.transcript.len() as u64 / 2;
                spent <= share && cases.len() < MOST_CASES
            };
            match spare.iter().take_while(affordable).position(exposes) {
                Some(at) => cases.push(spare.remove(at)),
                None => survivors.push(mutant.describe(self.solution)),
            }
        }
        (planted, survivors)
    }

    /// Texts that are compared although students have no way of knowing them.
    fn untold_texts(&self, cases: &[Candidate]) -> Vec<String> {
        let kept = |case: &Candidate| {
            let lines = case
                .expected
                .case
                .text
                .lines()
                .filter(|line| case.expected.keeps(line, &mut String::new()));
            lines.map(essence).collect::<Vec<_>>().join("\n")
        };
        let (compared, told) =
            (cases.iter().map(kept).collect::<Vec<_>>().join("\n"), essence(self.told));
        let mut texts: Vec<(&str, Option<Span>)> = Vec::new();
        if self.settings.rules.mode == Mode::Values {
            texts.extend(self.settings.rules.words.iter().map(|word| (word.as_str(), None)));
        } else {
            self.solution.syntax.walk(&mut |statement| {
                statement.walk_expressions(&mut |expr| match &expr.kind {
                    ExprKind::Text(text) if expr.span.is_in_own_file() => {
                        texts.push((text, Some(expr.span)))
                    }
                    _ => {}
                });
            });
        }
        let mut seen = HashSet::new();
        texts.retain(|(text, _)| {
            Some(essence(text)).is_some_and(|text| {
                compared.contains(&text) && !told.contains(&text) && seen.insert(text)
            })
        });
        let warning = |(text, span): (&str, Option<Span>)| {
            let place = span
                .map(|span| format!(" (linha {})", self.solution.sources.line_number(span)))
                .unwrap_or_default();
            format!(
                "o texto '{}'{place} é comparado, mas não está em enunciado.md nem num caso escrito por você. Os alunos não têm como saber.",
                text.trim()
            )
        };
        texts.into_iter().map(warning).collect()
    }
}

fn as_people_type(line: &str) -> String {
    let whole = line.split_once('.').filter(|(whole, decimals)| {
        whole.parse::<i64>().is_ok() && decimals.bytes().all(|digit| digit == b'0')
    });
    whole.map_or(line, |(whole, _)| whole).to_owned()
}

/// Adds spare runs, spread over those that are no longer than the cases so far.
fn fill_up(cases: &mut Vec<Candidate>, mut spare: Vec<Candidate>) {
    let longest = cases.iter().map(|case| case.transcript.len()).max().unwrap_or(0);
    let mut outputs: HashSet<String> =
        cases.iter().map(|case| case.expected.case.text.clone()).collect();
    spare.retain(|run| {
        run.transcript.len() <= longest + longest / 4
            && outputs.insert(run.expected.case.text.clone())
    });
    let wanted = FEWEST_CASES.saturating_sub(cases.len());
    let stride = (spare.len() / wanted.max(1)).max(1);
    cases.extend(spare.into_iter().rev().step_by(stride).take(wanted));
}

/// Few, short runs that together reach all that `runs` do.
fn cover(runs: &[Run]) -> Vec<usize> {
    let mut covered = HashSet::new();
    let mut chosen = Vec::new();
    loop {
        let worth = |run: &Run| {
            run.goals.iter().filter(|goal| !covered.contains(*goal)).count() as u64 * 1_000_000
                / (run.cost + 100)
        };
        let Some((at, _)) = runs
            .iter()
            .map(worth)
            .enumerate()
            .rev()
            .max_by_key(|&(_, worth)| worth)
            .filter(|best| best.1 > 0)
        else {
            break;
        };
        covered.extend(runs[at].goals.iter().copied());
        chosen.push(at);
    }
    // An early pick may be covered by the later ones.
    for at in chosen.clone() {
        let others: HashSet<_> = chosen
            .iter()
            .filter(|&&other| other != at)
            .flat_map(|&other| &runs[other].goals)
            .collect();
        if runs[at].goals.iter().all(|goal| others.contains(goal)) {
            chosen.retain(|&other| other != at);
        }
    }
    chosen
}
