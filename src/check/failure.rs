//! The details of a case that was not reproduced.
//!
//! The search is in too much of a hurry to keep them. So its best run is played once more, as a
//! terminal would show it, and stopped where it missed.

use std::fmt;

use super::Mode;
use super::case::line_around;
use super::command::replay_command;
use super::comparer::Miss;
use super::difference::{Difference, LINE_WIDTH, visible};
use super::draws::unguided_draw;
use super::expected::{Atom, Expected, Item};
use super::patience::Limit;
use super::runaway::Explanation;
use super::search::options_within;
use super::tried::TriedRun;
use super::values::Remark;
use crate::diagnostic::{Diagnostic, phrases};
use crate::limits::{CASE_OUTPUT_BYTES, MIB};
use crate::program::{Options, Program};
use crate::runtime::{Draw, Host, Printed, Stop};
use crate::source::{Sources, Span, clip, printable};
use crate::tree::{StatementId, VariableId};

const LINES_SHOWN: usize = 12;
const STEPS_TO_END_LINE: u64 = 5_000;
const SHORT_LIMIT: &str = "o limite foi reduzido depois de outra execução que não terminou";

#[derive(Debug, Clone)]
pub(crate) struct FailureDetails {
    /// The reason with nothing of the case in it, for a hidden one.
    pub kind: String,
    /// What came in place of what, in a few words. It is the reason, where there is no more to say.
    pub symptom: String,
    /// The same for answers that fail this case in the same way, however they word their output.
    pub signature: String,
    /// It points at no value, as when the run is only right by chance.
    pub is_vague: bool,
    pub line: Option<BlamedLine>,
    /// The run came to its end, and the line is only that of its last `imprima`.
    has_ended: bool,
    /// How many lines the run had read when it missed.
    pub(super) lines_read: usize,
    /// What was due and what came, as the report's lines. A doubt may have only the second.
    expected: Option<String>,
    printed: Option<String>,
    run_so_far: Vec<String>,
    variables: Vec<String>,
    /// A run-time error as text, so that a report doesn't keep its whole program alive.
    error: Option<String>,
    /// What to type to see the same run.
    command: Option<String>,
}

/// The program's line that printed the difference, or at which it stopped.
#[derive(Debug, Clone)]
pub(crate) struct BlamedLine {
    pub number: usize,
    pub is_in_own_file: bool,
    file: String,
    text: String,
}

impl FailureDetails {
    /// In `valores`, a `remark` says which result differs.
    pub(super) fn new(
        program: &Program,
        expected: &Expected,
        run: &TriedRun,
        remark: Option<&Remark>,
    ) -> Self {
        let miss = run.miss.unwrap_or(Miss::EndedEarly);
        let known = run.explanation.as_deref().filter(|_| miss.is_error());
        let mut replay = ScreenReplay::new(run, miss);
        let steps = known.map_or(run.limit, |known| known.last_shown_at);
        let ending = program.run_on(&mut replay, &options_within(program, steps));
        let fault = ending.fault;
        replay.finish_line(program, ending.steps);
        let own_fault = fault.as_ref().filter(|_| miss.is_error());
        let explanation =
            known.cloned().or_else(|| Explanation::of(program, own_fault?, run.limit));
        let (error, variables) = match explanation {
            Some(Explanation { error, variables, .. }) => (Some(error), variables),
            None => (None, fault.iter().flat_map(|fault| program.variables_at(fault)).collect()),
        };
        let next = expected.atoms.get(run.furthest);

        let blamed = match (&error, &fault, replay.last_print) {
            (Some(error), _, _) => Some(error.span()),
            (None, Some(fault), _) => Some(program.tree.span_of(fault.site)),
            (None, None, Some(print)) => Some(program.tree[print].span),
            (None, None, None) => None,
        };
        let needs_limit = run.never_ends() && miss != Miss::Fault;
        let max_steps = Some(Limit::whole(program).steps).filter(|_| needs_limit);
        let replay_options = Options { max_steps, ..program.options.clone() };
        let printed = replay.missed_line().map(|line| visible(line, expected.rules.mode));
        let kind = kind_of(miss, next, remark, error.as_ref());
        let difference = match remark {
            Some(remark) => Difference::of_results(remark, expected, printed),
            None if expected.rules.mode == Mode::Values => Difference::general(&kind),
            None => Difference::of_lines(&kind, next, expected, printed),
        };
        let symptom = match &error {
            Some(error) if miss == Miss::Fault => format!("{kind}: {}", error.message()),
            Some(error) if error.finding.notes.contains(&phrases::Remark::ShortLimit) => {
                format!("{} (erro {}); {SHORT_LIMIT}", error.message(), error.code())
            }
            Some(error) => format!("{} (erro {})", error.message(), error.code()),
            None => difference.symptom,
        };
        Self {
            signature: if error.is_some() { kind.clone() } else { difference.signature },
            kind,
            symptom,
            expected: difference.expected,
            printed: difference.printed,
            is_vague: remark.is_some_and(|remark| remark.at.is_none() && remark.wanted.is_none()),
            has_ended: fault.is_none(),
            line: blamed.map(|span| BlamedLine::at(&program.sources, span)),
            lines_read: replay.reads,
            run_so_far: last_lines(&replay.screen),
            variables,
            error: error.map(|error| error.to_string()),
            command: replay_command(
                &program.sources,
                &replay_options,
                &run.inputs[..if remark.is_some() { run.inputs.len() } else { replay.reads }],
                &run.rolls,
            ),
        }
    }

    /// One sentence on what went wrong.
    pub(super) fn reason(&self) -> &str {
        if self.error.is_some() { &self.symptom } else { &self.kind }
    }
}

/// `next` is what the case expected at that point.
fn kind_of(
    miss: Miss,
    next: Option<&Atom>,
    remark: Option<&Remark>,
    error: Option<&Diagnostic>,
) -> String {
    let code = error.map(Diagnostic::code).unwrap_or_default();
    let what = match miss {
        Miss::Printed(_) if remark.is_some() => "imprimiu um resultado errado",
        Miss::EndedEarly if remark.is_some() => "não imprimiu um dos resultados",
        Miss::Printed(_) => match next {
            Some(Atom { item: Item::Input, .. }) => "imprimiu algo quando deveria ler um valor",
            Some(_) => "imprimiu algo diferente do esperado",
            None => "imprimiu mais do que o esperado",
        },
        Miss::EndedEarly => "terminou antes de imprimir tudo o que era esperado",
        Miss::ReadTooSoon => "tentou ler um valor antes de imprimir o que era esperado",
        Miss::ReadTooMuch | Miss::NeedsMarks => "tentou ler mais valores do que o caso tem",
        Miss::LeftInput => "terminou sem ler todos os valores",
        Miss::TooMuchOutput => {
            &format!("imprimiu mais de {} MiB; talvez um laço não termine", CASE_OUTPUT_BYTES / MIB)
        }
        Miss::OutOfSteps => &format!("não terminou (erro {code})"),
        Miss::Endless => &format!("está num laço infinito (erro {code})"),
        Miss::Fault => &format!("parou com o erro {code}"),
    };
    format!("o programa {what}")
}

impl BlamedLine {
    fn at(sources: &Sources, span: Span) -> Self {
        let file = sources.file(span);
        Self {
            number: file.line_number(span),
            is_in_own_file: span.is_in_own_file(),
            file: printable(file.name()),
            text: printable(&clip(file.slice(file.line_of(span)).trim(), LINE_WIDTH)),
        }
    }
}

/// Replays a run as a terminal would show it, and stops where it missed.
struct ScreenReplay<'r, 'e> {
    run: &'r TriedRun<'e>,
    miss: Miss,
    reads: usize,
    draws: usize,
    /// What was printed and typed.
    screen: String,
    /// How many bytes were printed.
    printed: usize,
    /// Where in `screen` the difference is.
    miss_on_screen: Option<usize>,
    last_print: Option<StatementId>,
    /// It goes on to the end of the line that missed.
    finishes_line: bool,
}

impl<'r, 'e> ScreenReplay<'r, 'e> {
    fn new(run: &'r TriedRun<'e>, miss: Miss) -> Self {
        Self {
            run,
            miss,
            reads: 0,
            draws: 0,
            screen: String::new(),
            printed: 0,
            miss_on_screen: None,
            last_print: None,
            finishes_line: false,
        }
    }

    /// Adds the rest of the line that missed, which later `imprima`s may write. `steps` led to the miss.
    fn finish_line(&mut self, program: &Program, steps: u64) {
        if self.miss_on_screen.is_none() || self.is_line_whole() {
            return;
        }
        let mut longer = Self { finishes_line: true, ..Self::new(self.run, self.miss) };
        program.run_on(&mut longer, &options_within(program, steps + STEPS_TO_END_LINE));
        self.screen = longer.screen;
    }

    fn is_line_whole(&self) -> bool {
        let rest = self.miss_on_screen.and_then(|at| self.screen.as_bytes().get(at..));
        rest.is_some_and(|rest| rest.len() > LINE_WIDTH || rest.contains(&b'\n'))
    }

    fn missed_line(&self) -> Option<&str> {
        let offset = self.screen.floor_char_boundary(self.miss_on_screen?);
        Some(&self.screen[line_around(&self.screen, offset)])
    }
}

impl Host for ScreenReplay<'_, '_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        let (start, start_on_screen) = (self.printed, self.screen.len());
        self.printed += printed.text.len();
        self.screen += &printed.text[..printed.text.floor_char_boundary(2 * CASE_OUTPUT_BYTES)];
        self.last_print = Some(printed.statement);
        match self.miss {
            Miss::Printed(offset) if offset < self.printed => {
                self.miss_on_screen.get_or_insert(start_on_screen + offset.saturating_sub(start));
                if self.finishes_line && !self.is_line_whole() { Ok(()) } else { Err(Stop::Enough) }
            }
            Miss::TooMuchOutput if self.printed > CASE_OUTPUT_BYTES => Err(Stop::Enough),
            _ => Ok(()),
        }
    }

    fn read(&mut self, _variable: VariableId) -> Result<String, Stop> {
        let input = self
            .run
            .inputs
            .get(self.reads)
            .filter(|_| self.miss_on_screen.is_none())
            .ok_or(Stop::Enough)?;
        self.reads += 1;
        self.screen.extend([input.line, "\n"]);
        Ok(input.line.to_owned())
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let value = match self.run.rolls.get(self.draws) {
            Some(roll) => roll.value.clamp(low, high),
            None => unguided_draw(self.draws, low, high),
        };
        self.draws += 1;
        Ok(value.into())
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

impl fmt::Display for FailureDetails {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.error {
            Some(error) => {
                writeln!(f)?;
                for line in error.lines() {
                    writeln!(f, "  {line}")?;
                }
            }
            None => self.write_difference(f)?,
        }
        if !self.run_so_far.is_empty() {
            writeln!(f, "\n  A execução até aqui:")?;
        }
        for line in &self.run_so_far {
            writeln!(f, "{}", format!("    │ {line}").trim_end())?;
        }
        if !self.variables.is_empty() {
            writeln!(f, "  Variáveis: {}", self.variables.join(", "))?;
        }
        if let Some(command) = &self.command {
            writeln!(f, "{command}")?;
        }
        Ok(())
    }
}

impl FailureDetails {
    /// What was due, and what came.
    pub(super) fn in_brief(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.error.is_none() {
            lines.extend(self.expected.iter().map(|expected| format!("Esperado: {expected}")));
            lines.extend(self.printed.iter().map(|printed| format!("Impresso: {printed}")));
        }
        lines
    }

    /// `Linha 3: imprima x`, if the line to blame is the student's.
    pub(crate) fn quoted_line(&self) -> Option<String> {
        let line = self.line.as_ref().filter(|line| line.is_in_own_file)?;
        Some(format!("Linha {}: {}", line.number, line.text.trim()))
    }

    fn write_difference(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(expected) = &self.expected {
            writeln!(f, "  Esperado: {expected}")?;
        }
        match &self.printed {
            Some(printed) => writeln!(f, "  Impresso: {printed}")?,
            None if self.expected.is_some() => writeln!(f, "  Impresso: nada mais")?,
            None => {}
        }
        if self.expected.iter().chain(&self.printed).any(|line| line.contains('·')) {
            writeln!(f, "  (Cada · é um espaço.)")?;
        }
        if let Some(BlamedLine { file, number, text, .. }) = &self.line {
            let role = match self.printed {
                Some(_) => "Quem imprimiu",
                None if self.has_ended => "Último `imprima` executado",
                None => "Onde parou",
            };
            writeln!(f, "  {role}: {file}:{number}\n    {number} │ {text}")?;
        }
        Ok(())
    }
}
