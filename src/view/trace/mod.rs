//! The trace table (teste de mesa): a row for each statement run, a column for each variable.

mod changes;
mod table;

use std::collections::HashMap;

use changes::{describe_change, is_same};
pub(crate) use table::Table;

use super::one_line;
use crate::program::Program;
use crate::runtime::{Draw, Event, Host, Printed, Stop, Value, Variables};
use crate::source::{Span, clip, fold, printable};
use crate::syntax::ast::{Statement, StatementKind};

pub(crate) const DEFAULT_ROWS: usize = 200;
const LONGEST_TEXT: usize = 300;
const DEEPEST_INDENT: usize = 8;

#[derive(Default)]
struct Row {
    line: usize,
    text: String,
    /// By column.
    changes: Vec<(usize, String)>,
    input: Vec<String>,
    output: String,
}

/// A variable: its routine, or none for a public one, and its slot.
type Column = (Option<usize>, usize);

/// A routine under way.
#[derive(Default)]
struct Activation {
    /// Its variables as last shown.
    shown: Vec<Value>,
    /// The values met on the current line.
    operands: Vec<(Span, String)>,
}

/// A host that passes input and output on to another, and builds the table.
pub(crate) struct Tracer<'t, H> {
    pub host: H,
    program: &'t Program,
    statements: HashMap<Span, &'t Statement>,
    most_rows: usize,
    is_cut: bool,
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// Collects input and output until its statement ends.
    next: Row,
    calls: Vec<Activation>,
    shown_publics: Vec<Value>,
}

impl<'t, H: Host> Tracer<'t, H> {
    pub fn new(host: H, program: &'t Program, most_rows: usize) -> Self {
        let mut statements = HashMap::new();
        program.tree.walk(&mut |statement| statements.extend([(statement.span, statement)]));
        let (columns, rows, next, shown_publics) = Default::default();
        Self {
            host,
            program,
            statements,
            most_rows,
            is_cut: false,
            columns,
            rows,
            next,
            calls: vec![Activation::default()],
            shown_publics,
        }
    }

    fn name_of(&self, (routine, slot): Column) -> &'t str {
        let scopes = &self.program.scopes;
        routine.map_or_else(
            || &scopes.publics[slot],
            |routine| &scopes.routines[routine].variables[slot],
        )
    }

    /// With `only` empty, every variable that got a value has a column; otherwise those named, in that order.
    pub fn table(&self, only: &[String]) -> Table {
        let qualified = |column: Column| match column
            .0
            .filter(|&routine| routine < self.program.tree.subprograms.len())
        {
            Some(routine) => {
                format!("{} ({})", self.name_of(column), self.program.routine_name(routine))
            }
            None => self.name_of(column).to_owned(),
        };
        let mut shown: Vec<usize> = (0..self.columns.len()).collect();
        if !only.is_empty() {
            let rank = |&at: &usize| {
                only.iter().position(|name| fold(name) == fold(self.name_of(self.columns[at])))
            };
            shown.retain(|at| rank(at).is_some());
            shown.sort_by_key(rank);
        }
        let (has_input, has_output) = (
            self.rows.iter().any(|row| !row.input.is_empty()),
            self.rows.iter().any(|row| !row.output.is_empty()),
        );
        let ends = |input: String, output: String| {
            [(has_input, input), (has_output, output)]
                .into_iter()
                .filter_map(|(has, text)| has.then_some(text))
        };

        let heading = ["Linha".into(), "Comando".into()]
            .into_iter()
            .chain(shown.iter().map(|&at| qualified(self.columns[at])));
        let cells = |row: &Row| {
            let change = |&at: &usize| {
                row.changes
                    .iter()
                    .find(|change| change.0 == at)
                    .map(|change| change.1.clone())
                    .unwrap_or_default()
            };
            let start = [row.line.to_string(), row.text.clone()]
                .into_iter()
                .chain(shown.iter().map(change));
            start.chain(ends(row.input.join(", "), row.output.clone())).collect()
        };
        let heading = heading.chain(ends("Entrada".into(), "Saída".into())).collect();
        Table {
            heading,
            rows: self.rows.iter().map(cells).collect(),
            variables: 2..2 + shown.len(),
            is_cut: self.is_cut,
        }
    }

    fn code(&self, span: Span) -> String {
        one_line(self.program.sources.file(span), span)
    }

    fn add_row(&mut self, at: Span, text: &str, changes: Vec<(usize, String)>) -> Result<(), Stop> {
        self.is_cut = self.rows.len() == self.most_rows;
        let text = format!(
            "{}{}",
            "· ".repeat((self.calls.len() - 1).min(DEEPEST_INDENT)),
            clip(text, LONGEST_TEXT)
        );
        let row = Row {
            line: self.program.sources.line_number(at),
            text,
            changes,
            ..std::mem::take(&mut self.next)
        };
        self.rows.extend((!self.is_cut).then_some(row));
        if self.is_cut { Err(Stop::Enough) } else { Ok(()) }
    }

    /// What differs from what was last shown. `assigned` variables are shown even if they kept their value.
    fn changes(&mut self, variables: &Variables, assigned: &[&str]) -> Vec<(usize, String)> {
        let mut changes = Vec::new();
        for (routine, values) in
            [(Some(variables.routine), variables.locals), (None, variables.publics)]
        {
            let count = routine.map_or(values.len(), |routine| {
                self.program.scopes.routines[routine].variables.len()
            });
            for (slot, value) in
                values[..count].iter().enumerate().filter(|(_, value)| value.is_set())
            {
                let name = self.name_of((routine, slot));
                let shown = if routine.is_some() {
                    &mut self.calls.last_mut().expect("the main block never ends").shown
                } else {
                    &mut self.shown_publics
                };
                shown.resize(count, Value::Unset);
                let old = std::mem::replace(&mut shown[slot], value.clone());
                if assigned.contains(&name) || !is_same(&old, value) {
                    let column = self
                        .columns
                        .iter()
                        .position(|&known| known == (routine, slot))
                        .unwrap_or_else(|| {
                            self.columns.push((routine, slot));
                            self.columns.len() - 1
                        });
                    changes.push((column, describe_change(&old, value)));
                }
            }
        }
        changes
    }

    /// `i <= n → 3 <= 5 → verdadeiro`, without a stage that says nothing new.
    fn test(&self, line: Span, condition: String, with_values: String, holds: bool) -> String {
        let mut stages =
            vec![condition, with_values, if holds { "verdadeiro" } else { "falso" }.to_owned()];
        stages.dedup();
        let keywords: Vec<String> = self.code(line).split(' ').take(2).map(fold).collect();
        let opener = ["senão se", "se", "enquanto", "para", "até"]
            .into_iter()
            .find(|opener| keywords.join(" ").starts_with(&fold(opener)));
        format!("{} {}", opener.unwrap_or("se"), stages.join(" → "))
    }

    fn with_values(&mut self, condition: Span) -> String {
        let mut operands = std::mem::take(&mut self.activation().operands);
        operands.sort_by_key(|(span, _)| (span.start(), std::cmp::Reverse(span.end())));
        let (mut text, mut copied) = (String::new(), condition.start());
        for (span, value) in operands {
            if span.start() >= copied && condition.contains(span) {
                text.extend([self.code(span.with_range(copied..span.start())), value]);
                copied = span.end();
            }
        }
        text + &self.code(condition.with_range(copied..condition.end()))
    }

    fn activation(&mut self) -> &mut Activation {
        self.calls.last_mut().expect("the main block never ends")
    }

    fn done(&mut self, line: Span, variables: &Variables) -> Result<(), Stop> {
        let kind = self.statements.get(&line).map(|statement| &statement.kind);
        let assigned: Vec<&str> = match kind {
            Some(StatementKind::Assign { target, .. }) if target.indexes.is_empty() => {
                vec![&target.name.written]
            }
            Some(StatementKind::Read { targets, .. }) => {
                targets.iter().map(|target| target.name.written.as_str()).collect()
            }
            _ => Vec::new(),
        };
        let changes = self.changes(variables, &assigned);
        let own_call = matches!(kind, Some(StatementKind::Call(call)) if matches!(self.program.scopes.callee(&call.name), Some(crate::analysis::Callee::Subprogram(_))));
        match self.rows.last_mut() {
            // The return's row shows what came back through the `saídas`.
            Some(returned) if own_call => {
                returned.changes = changes;
                Ok(())
            }
            _ => self.add_row(line, &self.code(line), changes),
        }
    }
}

impl<H: Host> Host for Tracer<'_, H> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.next.output += &printable(&clip(printed.text, LONGEST_TEXT));
        self.host.print(printed)
    }

    fn read(&mut self, variable: &str) -> Result<String, Stop> {
        self.host
            .read(variable)
            .inspect(|line| self.next.input.push(printable(&clip(line, LONGEST_TEXT))))
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.host
            .draw(low, high)
            .inspect(|draw| self.next.input.push(format!("sorteio: {}", draw.value)))
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.host.poll()
    }

    fn observe(&mut self, event: Event, variables: &Variables) -> Result<(), Stop> {
        let name = self.program.routine_name(variables.routine);
        match event {
            Event::Line(_) => self.activation().operands.clear(),
            Event::Value(span, value) => self.activation().operands.push((span, value.preview())),
            Event::Compared(..) => {}
            Event::Done(line) => return self.done(line, variables),
            Event::Tested(line, condition, holds) => {
                let (with_values, changes) =
                    (self.with_values(condition), self.changes(variables, &[]));
                return self.add_row(
                    line,
                    &self.test(line, self.code(condition), with_values, holds),
                    changes,
                );
            }
            Event::Counted { line, counter, end, descends, enters } => {
                let Some(StatementKind::For { range, .. }) =
                    self.statements.get(&line).map(|statement| &statement.kind)
                else {
                    return Ok(());
                };
                let (sign, changes) = (
                    if descends { ">=" } else { "<=" },
                    self.changes(variables, &[&range.counter.written]),
                );
                let condition =
                    format!("{} {sign} {}", range.counter.written, self.code(range.end.span));
                return self.add_row(
                    line,
                    &self.test(
                        line,
                        condition,
                        format!("{} {sign} {}", counter.preview(), end.preview()),
                        enters,
                    ),
                    changes,
                );
            }
            Event::Enter(call) => {
                let parameters =
                    self.program.tree.subprograms[variables.routine].signature.parameters().count();
                let values = variables.locals[..parameters]
                    .iter()
                    .map(|value| if value.is_set() { value.preview() } else { "?".into() });
                self.add_row(
                    call,
                    &format!("chama {name}({})", values.collect::<Vec<_>>().join(", ")),
                    Vec::new(),
                )?;
                self.calls.push(Activation::default());
                let changes = self.changes(variables, &[]);
                self.rows.iter_mut().rev().take(1).for_each(|row| row.changes.clone_from(&changes));
            }
            Event::Leave(call, result) => {
                self.calls.pop();
                let text = result.map_or_else(
                    || format!("volta de {name}"),
                    |result| format!("{name} devolve {}", result.preview()),
                );
                return self.add_row(call, &text, Vec::new());
            }
        }
        Ok(())
    }
}
