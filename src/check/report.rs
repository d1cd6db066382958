//! What we say about one case.

use std::fmt;

use super::case::{Form, line_around};
use super::comparer::{Miss, prompt_start};
use super::expected::{Expected, Item};
use super::search::{TriedRun, unguided_draw};
use super::{Mode, Verdict};
use crate::limits::{CASE_OUTPUT_BYTES, MIB};
use crate::program::{Options, Program};
use crate::runtime::{Draw, Host, Printed, Stop};
use crate::source::{clip, printable, printable_char};
use crate::tree::VariableId;

const LINES_SHOWN: usize = 12;
const LINE_WIDTH: usize = 160;
const VALUES_SHOWN: usize = 60;

/// The verdict on one case. Its `Display` form is the full Portuguese report.
#[derive(Debug, Clone)]
pub struct Report {
    verdict: Verdict,
    reason: String,
    inputs: Vec<String>,
    draws: Vec<i64>,
    /// The ranges drawn from, when the case has none to compare them with.
    unchecked_ranges: Vec<(i64, i64)>,
    /// Whether the inputs or draws were worked out, and so are worth showing even on approval.
    pub(crate) was_inferred: bool,
    pub(super) may_be_in_prompt: bool,
    pub(crate) failure: Option<Box<FailureDetails>>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct FailureDetails {
    /// The reason with nothing of the case in it, for a hidden one.
    pub kind: String,
    run_so_far: Vec<String>,
    /// The line, and its number in the transcript.
    pub expected: Option<(String, usize)>,
    pub printed: Option<String>,
    /// The file, number and text of the program's line.
    pub line: Option<(String, usize, String)>,
    variables: Vec<String>,
    error: Option<String>,
    command: Option<String>,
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

    pub(super) fn of_success(
        expected: &Expected,
        attempt: &TriedRun,
        doubt: Option<String>,
    ) -> Self {
        let unchecked = attempt
            .rolls
            .iter()
            .filter(|_| expected.case.draws.is_none())
            .map(|roll| (roll.low, roll.high));
        let unchecked_ranges: Vec<_> =
            unchecked.collect::<std::collections::BTreeSet<_>>().into_iter().take(10).collect();
        Self {
            verdict: if doubt.is_some() { Verdict::Review } else { Verdict::Approved },
            reason: doubt.unwrap_or_default(),
            inputs: attempt.inputs.iter().map(|input| input.0.to_owned()).collect(),
            draws: attempt.rolls.iter().map(|roll| roll.value).collect(),
            was_inferred: expected.case.form == Form::Plain || !unchecked_ranges.is_empty(),
            unchecked_ranges,
            may_be_in_prompt: false,
            failure: None,
        }
    }

    pub(super) fn in_doubt(self, reason: &str) -> Self {
        Self { verdict: Verdict::Review, reason: reason.to_owned(), ..self }
    }

    /// Runs the attempt once more, up to its miss, to see what the search had no time to note.
    pub(super) fn of_failure(
        program: &Program,
        options: &Options,
        expected: &Expected,
        attempt: &TriedRun,
    ) -> Self {
        let miss = attempt.miss.unwrap_or(Miss::Fault);
        let mut replay = ScreenReplay {
            attempt,
            miss,
            reads: 0,
            draws: 0,
            screen: String::new(),
            printed: 0,
            miss_on_screen: None,
            last_print: None,
        };
        let fault = program.run_on(&mut replay, options).fault;
        let error = fault
            .as_ref()
            .filter(|_| miss == Miss::Fault)
            .and_then(|fault| program.explain(fault, options));

        let atom = expected.atoms[attempt.furthest..]
            .iter()
            .find(|atom| !(atom.in_prompt && expected.rules.mode == Mode::Values));
        let wants_input = atom.is_some_and(|atom| atom.item == Item::Input);
        let kind = match miss {
            Miss::Printed(_) if wants_input => {
                "o programa imprimiu algo quando deveria ler um valor".to_owned()
            }
            Miss::Printed(_) if atom.is_none() => {
                "o programa imprimiu mais do que o esperado".to_owned()
            }
            Miss::Printed(_) => "o programa imprimiu algo diferente do esperado".to_owned(),
            Miss::EndedEarly => {
                "o programa terminou antes de imprimir tudo o que era esperado".to_owned()
            }
            Miss::ReadTooSoon => {
                "o programa tentou ler um valor antes de imprimir o que era esperado".to_owned()
            }
            Miss::ReadTooMuch | Miss::NeedsMarks => {
                "o programa tentou ler mais valores do que o caso tem".to_owned()
            }
            Miss::LeftInput => "o programa terminou sem ler todos os valores".to_owned(),
            Miss::TooMuchOutput => format!(
                "o programa imprimiu mais de {} MiB; talvez um laço não termine",
                CASE_OUTPUT_BYTES / MIB
            ),
            Miss::Fault => format!(
                "o programa parou com o erro {}",
                error.as_ref().map(|error| error.code()).unwrap_or_default()
            ),
        };
        let show =
            |line: &str| visible(&clip(line, LINE_WIDTH), expected.rules.mode == Mode::Exact);
        let place = error
            .as_ref()
            .map(|error| error.span())
            .or(fault.as_ref().map(|fault| program.tree.span_of(fault.site)))
            .or(replay.last_print.map(|last| program.tree[last.0].span));
        let source = &program.sources;
        let screen = &replay.screen;

        let mut report = Self::of_success(expected, attempt, None);
        report.inputs.truncate(replay.reads);
        let failure = FailureDetails {
            run_so_far: last_lines(screen),
            expected: atom
                .map(|atom| expected.case.line_at(atom.range.start))
                .map(|(line, number)| (show(line), number)),
            printed: replay
                .miss_on_screen
                .map(|at| show(&screen[line_around(screen, screen.floor_char_boundary(at))])),
            line: place.map(|span| {
                let text = source.slice(source.file(span).line_of(span)).trim();
                (
                    source.position(span).file.to_owned(),
                    source.line_number(span),
                    printable(&clip(text, LINE_WIDTH)),
                )
            }),
            variables: fault.iter().flat_map(|fault| program.variables_at(fault)).collect(),
            command: replay_command(
                program,
                options,
                &report,
                miss,
                fault.as_ref().is_some_and(|fault| {
                    miss == Miss::Fault && fault.cause == crate::runtime::Cause::OutOfSteps
                }),
            ),
            error: error.as_ref().map(ToString::to_string),
            kind,
        };
        Self {
            verdict: Verdict::Failed,
            reason: error.map_or_else(
                || failure.kind.clone(),
                |error| format!("{}: {}", failure.kind, error.message()),
            ),
            may_be_in_prompt: miss != Miss::Fault
                && (wants_input
                    || atom.is_some_and(|atom| atom.in_prompt)
                    || replay.last_print.is_some_and(|last| last.1)),
            failure: Some(Box::new(failure)),
            ..report
        }
    }
}

/// Replays an attempt as a terminal would show it, and stops where it missed.
struct ScreenReplay<'w, 'e> {
    attempt: &'w TriedRun<'e>,
    miss: Miss,
    reads: usize,
    draws: usize,
    screen: String,
    printed: usize,
    miss_on_screen: Option<usize>,
    /// The last `imprima`, and whether it looked like a prompt.
    last_print: Option<(crate::tree::StatementId, bool)>,
}

impl Host for ScreenReplay<'_, '_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        let (start, on_screen) = (self.printed, self.screen.len());
        self.printed += printed.text.len();
        self.screen += &printed.text[..printed.text.floor_char_boundary(2 * CASE_OUTPUT_BYTES)];
        self.last_print =
            Some((printed.statement, self.miss != Miss::Fault && prompt_start(printed).is_some()));
        match self.miss {
            Miss::Printed(at) if at < self.printed => {
                self.miss_on_screen = Some(on_screen + at.saturating_sub(start));
                Err(Stop::Enough)
            }
            Miss::TooMuchOutput if self.printed > CASE_OUTPUT_BYTES => Err(Stop::Enough),
            _ => Ok(()),
        }
    }

    fn read(&mut self, _variable: VariableId) -> Result<String, Stop> {
        let (line, _) = self.attempt.inputs.get(self.reads).ok_or(Stop::Enough)?;
        self.reads += 1;
        self.screen.extend([line, "\n"]);
        Ok((*line).to_owned())
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let fallback = unguided_draw(self.draws, low, high);
        self.draws += 1;
        Ok(self
            .attempt
            .rolls
            .get(self.draws - 1)
            .map_or(fallback, |roll| roll.value.clamp(low, high))
            .into())
    }
}

fn last_lines(screen: &str) -> Vec<String> {
    let mut lines: Vec<String> = screen
        .lines()
        .rev()
        .take(LINES_SHOWN + 1)
        .map(|line| printable(&clip(line, LINE_WIDTH)))
        .collect();
    if let Some(first) = lines.get_mut(LINES_SHOWN) {
        *first = "…".to_owned();
    }
    lines.reverse();
    lines
}

/// Names the characters that can't be seen and, where spaces count, shows those too.
fn visible(line: &str, spaces_count: bool) -> String {
    let shown = |c: char| match c {
        ' ' if spaces_count => "·".to_owned(),
        '\t' if spaces_count => "→".to_owned(),
        ' ' | '\t' => " ".to_owned(),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            format!("<U+{:04X}>", u32::from(c))
        }
        _ if c.is_whitespace() || printable_char(c) != c => format!("<U+{:04X}>", u32::from(c)),
        _ => c.to_string(),
    };
    line.chars().map(shown).collect()
}

/// Quoted so as to mean the same in a Unix shell and, as far as one spelling can, on Windows.
fn shell_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "._-/+".contains(c)) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '!']) || word.ends_with('\\') || word.contains("\\\\") {
        format!("'{}'", word.replace('\'', "'\\''"))
    } else {
        format!("\"{word}\"")
    }
}

fn replay_command(
    program: &Program,
    options: &Options,
    report: &Report,
    miss: Miss,
    ran_out_of_steps: bool,
) -> Option<String> {
    let mut words = vec!["peteqs".to_owned(), shell_word(program.sources.own.name())];
    words.extend(report.inputs.iter().map(|input| format!("-e {}", shell_word(input))));
    if !report.draws.is_empty() {
        words.push(format!(
            "--sorteios {}",
            report.draws.iter().take(2_000).map(i64::to_string).collect::<Vec<_>>().join(",")
        ));
    }
    let flags = [
        (options.strict, "--estrito"),
        (options.values_on_line, "--valores-na-linha"),
        (options.break_lines, "--quebrar-linhas"),
    ];
    words.extend(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned()));
    words.extend(
        options
            .max_steps
            .filter(|_| ran_out_of_steps || miss == Miss::TooMuchOutput)
            .map(|steps| format!("--max-passos {steps}")),
    );
    // A program joined from two files has no one file to run.
    Some(printable(&words.join(" ")))
        .filter(|command| command.len() < 2_000 && program.sources.main_block().is_none())
}

fn listed<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    let shown: Vec<String> = items.iter().take(VALUES_SHOWN).map(show).collect();
    shown.join(", ") + if items.len() > VALUES_SHOWN { ", …" } else { "" }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.verdict {
            Verdict::Approved => writeln!(f, "aprovado")?,
            verdict => writeln!(f, "{}: {}.", verdict.word(), printable(&self.reason))?,
        }
        if !self.inputs.is_empty() {
            let input = |input: &String| {
                if input.is_empty() || input.contains(", ") {
                    format!("\"{input}\"")
                } else {
                    input.clone()
                }
            };
            writeln!(
                f,
                "  Entradas: {}",
                listed(&self.inputs, |line| printable(&clip(&input(line), 60)))
            )?;
        }
        if !self.draws.is_empty() {
            writeln!(f, "  Sorteios: {}", listed(&self.draws, i64::to_string))?;
        }
        if !self.unchecked_ranges.is_empty() {
            writeln!(
                f,
                "  Faixas sorteadas: {}",
                listed(&self.unchecked_ranges, |(low, high)| format!("de {low} a {high}"))
            )?;
        }
        self.failure.iter().try_for_each(|failure| failure.fmt(f))
    }
}

impl fmt::Display for FailureDetails {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.run_so_far.is_empty() {
            writeln!(f, "\n  A execução até aqui:")?;
            self.run_so_far
                .iter()
                .try_for_each(|line| writeln!(f, "{}", format!("    │ {line}").trim_end()))?;
        }
        writeln!(f)?;
        if let Some(error) = &self.error {
            error.lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        } else {
            match &self.expected {
                Some((line, number)) => {
                    writeln!(f, "  Esperado: «{line}» (linha {number} do caso)")?
                }
                None => writeln!(f, "  Esperado: nada mais")?,
            }
            writeln!(
                f,
                "  Impresso: {}",
                self.printed.as_ref().map_or("nada mais".to_owned(), |line| format!("«{line}»"))
            )?;
            if let Some((file, number, text)) = &self.line {
                let role = if self.printed.is_some() { "Quem imprimiu" } else { "Onde parou" };
                writeln!(f, "  {role}: {}:{number}\n    {number} │ {text}", printable(file))?;
            }
        }
        if !self.variables.is_empty() {
            writeln!(f, "  Variáveis: {}", self.variables.join(", "))?;
        }
        self.command
            .iter()
            .try_for_each(|command| writeln!(f, "  Para repetir esta execução:\n    {command}"))
    }
}
