//! What we say about one case.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Verdict;
use super::case::Form;
use super::failure::FailureDetails;
use super::outcome::Outcome;
use crate::program::Program;
use crate::source::{clip, printable};

const VALUES_SHOWN: usize = 60;
const SCREEN_SHOWN: usize = 6_000;
const RANGES_SHOWN: usize = 10;
const ON_GUESSED_INPUTS: &str =
    "(Deduzidas da execução colada. Se o digitado foi outro, marque-o nela, assim: {{7}}.)";

/// The verdict on one case. Its `Display` form is the full Portuguese report.
#[derive(Debug, Clone)]
pub struct Report {
    verdict: Verdict,
    reason: String,
    inputs: Vec<String>,
    are_inputs_guessed: bool,
    draws: Vec<i64>,
    /// The ranges drawn from, when the case has none to compare them with.
    unchecked_ranges: Vec<(i64, i64)>,
    /// Whether the inputs or draws were worked out, and so are worth showing even on approval.
    pub(crate) was_inferred: bool,
    pub(crate) failure: Option<Box<FailureDetails>>,
    /// Only for a run that is not approved.
    pub(crate) replay: Option<Replay>,
}

/// What it takes to see a run again, beside what was due.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Replay {
    /// All of the case's, read or not.
    pub input: Vec<String>,
    pub draws: Vec<i64>,
    /// The start of the case, as a terminal would show it.
    pub expected: String,
}

impl Report {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// One Portuguese sentence on why the case was not approved; empty if it was.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The lines that were typed in the run that passed or, if none did, the one that got furthest.
    pub fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// The draws of that run.
    pub fn draws(&self) -> &[i64] {
        &self.draws
    }

    /// The inputs and the difference, for where a whole report has no room.
    pub(crate) fn in_brief(&self) -> Vec<String> {
        let inputs = list_line("Entradas", &self.inputs, |line| shown_input(line));
        let draws = list_line("Sorteios", &self.draws, i64::to_string);
        let difference = self.failure.iter().flat_map(|failure| failure.in_brief());
        inputs.into_iter().chain(draws).chain(difference).collect()
    }

    /// A verdict that is about no one run.
    pub(crate) fn plain(verdict: Verdict, reason: String) -> Self {
        let (inputs, draws, unchecked_ranges) = Default::default();
        Self {
            verdict,
            reason,
            inputs,
            are_inputs_guessed: false,
            draws,
            unchecked_ranges,
            was_inferred: false,
            failure: None,
            replay: None,
        }
    }

    pub(super) fn of(program: &Program, outcome: &Outcome) -> Self {
        let Outcome { expected, run, remark, .. } = outcome;
        let mut unchecked = BTreeSet::new();
        if expected.case.draws.is_none() {
            unchecked.extend(run.rolls.iter().map(|roll| (roll.low, roll.high)));
        }
        let mut report = Self {
            inputs: run.inputs.iter().map(|input| input.line.to_owned()).collect(),
            are_inputs_guessed: expected.case.form == Form::Plain,
            draws: run.rolls.iter().map(|roll| roll.value).collect(),
            was_inferred: expected.case.form == Form::Plain || !unchecked.is_empty(),
            unchecked_ranges: unchecked.into_iter().take(RANGES_SHOWN).collect(),
            ..Self::plain(outcome.verdict, String::new())
        };
        if outcome.verdict != Verdict::Approved {
            let (typed, _) = expected.case.script();
            let typed = typed.into_iter().map(str::to_owned);
            report.replay = Some(Replay {
                input: if report.are_inputs_guessed {
                    report.inputs.clone()
                } else {
                    typed.collect()
                },
                draws: report.draws.clone(),
                expected: clip(&expected.case.on_screen(), SCREEN_SHOWN),
            });
        }
        if run.miss.is_some() {
            let failure = FailureDetails::new(program, expected, run, remark.as_ref());
            report.reason =
                remark.as_ref().map_or(failure.reason(), |remark| &remark.reason).to_owned();
            // A result that is printed early may depend on no later input, but the case is all of them.
            if remark.is_none() {
                report.inputs.truncate(failure.lines_read);
            }
            report.failure = Some(Box::new(failure));
        }
        if let Some(reason) = &outcome.reason {
            report.reason.clone_from(reason);
        }
        report
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.verdict {
            Verdict::Approved => writeln!(f, "aprovado")?,
            verdict => writeln!(f, "{}: {}.", verdict.word(), printable(&self.reason))?,
        }
        write_list(f, "Entradas", &self.inputs, |line| shown_input(line))?;
        let has_words = |line: &String| line.contains(char::is_alphabetic);
        if self.are_inputs_guessed
            && self.verdict != Verdict::Approved
            && self.inputs.iter().any(has_words)
        {
            writeln!(f, "  {ON_GUESSED_INPUTS}")?;
        }
        write_list(f, "Sorteios", &self.draws, i64::to_string)?;
        write_list(f, "Faixas sorteadas", &self.unchecked_ranges, |(low, high)| {
            format!("de {low} a {high}")
        })?;
        match &self.failure {
            Some(failure) => failure.fmt(f),
            None => Ok(()),
        }
    }
}

/// A line with the first items. An empty list gets none.
fn list_line<T>(title: &str, items: &[T], show: impl Fn(&T) -> String) -> Option<String> {
    let shown: Vec<String> = items.iter().take(VALUES_SHOWN).map(show).collect();
    let more = if items.len() > VALUES_SHOWN { ", …" } else { "" };
    if items.is_empty() { None } else { Some(format!("{title}: {}{more}", shown.join(", "))) }
}

fn write_list<T>(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    items: &[T],
    show: impl Fn(&T) -> String,
) -> fmt::Result {
    list_line(title, items, show).map_or(Ok(()), |line| writeln!(f, "  {line}"))
}

/// In quotes, if it would otherwise be lost among the commas.
fn shown_input(line: &str) -> String {
    let line = if line.is_empty() || line.contains(", ") { &format!("\"{line}\"") } else { line };
    printable(&clip(line, 60))
}
