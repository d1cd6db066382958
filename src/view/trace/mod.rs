//! The trace table (teste de mesa): a row for each statement run, a column for each variable.
//!
//! A [`Tracer`] is the host of an observed run. After each line it compares the variables with what
//! it last showed, and puts in the row only those that changed:
//!
//! ```text
//! Linha │ Comando                       │ n │ Saída
//!     1 │ n ← 3                         │ 3 │
//!     2 │ se n > 0 → 3 > 0 → verdadeiro │   │
//!     3 │ imprima n                     │   │ 3
//! ```

mod changes;
mod table;

use std::cmp::Reverse;
use std::collections::HashMap;

pub(crate) use changes::is_same;
use changes::{describe_change, told_apart};
pub(crate) use table::Table;

use super::one_line;
use crate::diagnostic::phrases::{LineName, Unfinished};
use crate::program::{Program, Script};
use crate::runtime::{
    Cause, Draw, Ending, EndlessLoop, Event, Host, Printed, Stop, Value, Variables,
};
use crate::source::{Span, clip, fold, printable};
use crate::syntax::token::Word;
use crate::tree::{
    CallId, Callee, ExprId, LineId, Owner, StatementId, StatementKind, Tree, VariableId,
};

pub(crate) const DEFAULT_ROWS: usize = 200;
const LONGEST_TEXT: usize = 300;
/// Calls deeper than this are not indented further.
const DEEPEST_INDENT: usize = 8;

#[derive(Default)]
struct Row {
    /// Nothing for a line of another file, whose number would mislead.
    line: Option<usize>,
    text: String,
    /// The new value of each variable that changed.
    changes: HashMap<VariableId, String>,
    /// What was typed and drawn.
    input: Vec<String>,
    output: String,
}

/// A routine under way.
#[derive(Default)]
struct Activation {
    /// Its variables as last shown.
    shown: HashMap<VariableId, Value>,
    /// The values met on the current line.
    operands: Vec<(ExprId, String)>,
}

/// A host that passes input and output on to another, and builds the table.
pub(crate) struct Tracer<'t, H> {
    pub host: H,
    program: &'t Program,
    tree: &'t Tree,
    most_rows: usize,
    is_cut: bool,
    /// What has been typed and drawn.
    script: Script,
    /// The variables in the order that they first got a value.
    columns: Vec<VariableId>,
    rows: Vec<Row>,
    /// Collects input and output until its statement ends.
    next: Row,
    running: Activation,
    /// The routines that wait for `running`, the main block first.
    callers: Vec<Activation>,
    shown_publics: HashMap<VariableId, Value>,
}

impl<'t, H: Host> Tracer<'t, H> {
    pub fn new(host: H, program: &'t Program, most_rows: usize) -> Self {
        Self {
            host,
            program,
            tree: &program.tree,
            most_rows,
            is_cut: false,
            script: Script { draws: Some(Vec::new()), ..Script::default() },
            columns: Vec::new(),
            rows: Vec::new(),
            next: Row::default(),
            running: Activation::default(),
            callers: Vec::new(),
            shown_publics: HashMap::new(),
        }
    }

    /// With `only` empty, every variable that got a value has a column; otherwise those named, in that order.
    pub fn table(&self, only: &[String], ending: &Ending) -> Table {
        let mut columns = self.columns.clone();
        if !only.is_empty() {
            let rank = |&variable: &VariableId| {
                only.iter().position(|name| fold(name) == fold(&self.tree[variable].name.written))
            };
            columns.retain(|variable| rank(variable).is_some());
            columns.sort_by_key(rank);
        }

        let mut table = Table {
            is_cut: self.is_cut,
            caveat: self.caveat(ending),
            variables: 2..2 + columns.len(),
            ..Table::default()
        };
        table.add_column(
            "Linha",
            self.rows.iter().map(|row| row.line.map(|line| line.to_string()).unwrap_or_default()),
        );
        table.add_column("Comando", self.rows.iter().map(|row| row.text.clone()));
        for variable in columns {
            let cells =
                self.rows.iter().map(|row| row.changes.get(&variable).cloned().unwrap_or_default());
            table.add_column(&self.heading_of(variable), cells);
        }
        if self.rows.iter().any(|row| !row.input.is_empty()) {
            table.add_column("Entrada", self.rows.iter().map(|row| row.input.join(", ")));
        }
        if self.rows.iter().any(|row| !row.output.is_empty()) {
            table.add_column("Saída", self.rows.iter().map(|row| row.output.clone()));
        }
        table
    }

    /// If the table was cut, and more rows would never reach the end.
    pub fn endless_ahead(&self) -> Option<Unfinished> {
        let endless = self.is_cut.then(|| self.program.endless_loop_in(&self.script))??;
        let line = LineName::of(&self.program.sources, self.tree[endless.statement].span);
        Some(Unfinished::Endless { line, repetition: self.program.repetition(&endless) })
    }

    fn caveat(&self, ending: &Ending) -> Option<String> {
        let fault = ending.fault.as_ref()?;
        let line = LineName::of(&self.program.sources, self.tree.span_of(fault.site));
        let caveat = match self.program.error_of(ending) {
            None => self.endless_ahead().unwrap_or(Unfinished::Cut { rows: self.rows.len() }),
            Some(_) if fault.cause == Cause::InterruptedReading => Unfinished::Waiting { line },
            Some(error) => Unfinished::Failed {
                line,
                code: error.code(),
                message: printable(&error.message()),
            },
        };
        Some(caveat.to_string())
    }

    /// `n`, or `n (fatorial)` for a subprogram's.
    fn heading_of(&self, variable: VariableId) -> String {
        let name = &self.tree[variable].name.written;
        match self.tree[variable].owner {
            Owner::Routine(routine) if routine != self.tree.main => {
                format!("{name} ({})", self.tree[routine].name())
            }
            _ => name.clone(),
        }
    }

    fn code(&self, span: Span) -> String {
        one_line(self.program.sources.file(span), span)
    }

    /// Stops the run when the table is full.
    fn add_row(&mut self, at: Span, text: &str) -> Result<(), Stop> {
        if self.rows.len() == self.most_rows {
            self.is_cut = true;
            return Err(Stop::Enough);
        }
        let indent = "· ".repeat(self.callers.len().min(DEEPEST_INDENT));
        let text = indent + &clip(text, LONGEST_TEXT);
        let line =
            if at.is_in_own_file() { Some(self.program.sources.line_number(at)) } else { None };
        self.rows.push(Row { line, text, ..std::mem::take(&mut self.next) });
        Ok(())
    }

    /// What differs from what was last shown. `assigned` variables are shown even if they kept their value.
    fn changes(
        &mut self,
        variables: &Variables,
        assigned: &[VariableId],
    ) -> HashMap<VariableId, String> {
        let mut changes = HashMap::new();
        for (variable, value) in variables.with_values(self.tree) {
            let shown = match self.tree[variable].owner {
                Owner::Routine(_) => &mut self.running.shown,
                Owner::Public => &mut self.shown_publics,
            };
            let old = shown.insert(variable, value.clone()).unwrap_or_default();
            if assigned.contains(&variable) || !is_same(&old, value) {
                changes.insert(variable, describe_change(&old, value));
                if !self.columns.contains(&variable) {
                    self.columns.push(variable);
                }
            }
        }
        changes
    }

    fn on_done(&mut self, id: StatementId, variables: &Variables) -> Result<(), Stop> {
        let tree = self.tree;
        let statement = &tree[id];
        let mut assigned = Vec::new();
        for &target in statement.targets() {
            if tree[target].indexes.is_empty()
                || matches!(statement.kind, StatementKind::Read { .. })
            {
                assigned.push(tree[target].name.variable);
            }
        }
        let changes = self.changes(variables, &assigned);
        // The return's row shows what came back through the `saídas`.
        if let StatementKind::Call(call) = statement.kind
            && let Callee::Subprogram(_) = tree[call].callee
            && let Some(returned) = self.rows.last_mut()
        {
            returned.changes = changes;
            return Ok(());
        }
        self.next.changes = changes;
        self.add_row(statement.span, &self.code(statement.span))
    }

    fn on_tested(&mut self, line: LineId, holds: bool, variables: &Variables) -> Result<(), Stop> {
        let Some(condition) = self.tree.condition_of(line) else { return Ok(()) };
        let opener = match self.tree[line.statement].kind {
            StatementKind::While { .. } => "enquanto",
            StatementKind::Repeat { .. } => "até",
            _ if line.branch > 0 => "senão se",
            _ => "se",
        };
        let condition = self.tree[condition].span;
        let text =
            test_text(opener, [self.code(condition), self.with_values(condition), truth(holds)]);
        self.next.changes = self.changes(variables, &[]);
        self.add_row(self.tree.span_of_line(line), &text)
    }

    /// The condition's text, with each outermost variable, cell and call replaced by its value.
    fn with_values(&mut self, condition: Span) -> String {
        let tree = self.tree;
        let mut operands = std::mem::take(&mut self.running.operands);
        operands
            .sort_by_key(|&(expr, _)| (tree[expr].span.start(), Reverse(tree[expr].span.end())));
        let mut text = String::new();
        let mut rest = condition;
        for (expr, value) in operands {
            let span = tree[expr].span;
            if rest.contains(span) {
                text += &self.code(rest.to(span.start_point()));
                text += &value;
                rest = span.end_point().to(rest);
            }
        }
        text + &self.code(rest)
    }

    fn on_enter(&mut self, call: CallId, variables: &Variables) -> Result<(), Stop> {
        let routine = &self.tree[variables.routine];
        let mut arguments = Vec::new();
        for &parameter in &routine.scope.variables[..routine.parameters().count()] {
            arguments.push(
                variables.value_of(&self.tree[parameter]).map_or("?".to_owned(), Value::preview),
            );
        }
        self.add_row(
            self.tree[call].span,
            &format!("chama {}({})", routine.name(), arguments.join(", ")),
        )?;
        self.callers.push(std::mem::take(&mut self.running));
        let changes = self.changes(variables, &[]);
        if let Some(row) = self.rows.last_mut() {
            row.changes = changes;
        }
        Ok(())
    }
}

fn truth(holds: bool) -> String {
    Word::logical(holds).spelling().to_owned()
}

/// `se i <= n → 3 <= 5 → verdadeiro`, without a stage that says nothing new.
fn test_text(opener: &str, stages: [String; 3]) -> String {
    let mut stages = stages.to_vec();
    stages.dedup();
    format!("{opener} {}", stages.join(" → "))
}

impl<H: Host> Host for Tracer<'_, H> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.next.output += &printable(&clip(printed.text, LONGEST_TEXT));
        self.host.print(printed)
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        let line = self.host.read(variable)?;
        self.script.input.push(line.clone());
        self.next.input.push(printable(&clip(&line, LONGEST_TEXT)));
        Ok(line)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let draw = self.host.draw(low, high)?;
        self.script.draws.get_or_insert_default().push(draw.value);
        self.next.input.push(format!("sorteio: {}", draw.value));
        Ok(draw)
    }

    fn warn_of(&mut self, endless: &EndlessLoop) -> Result<(), Stop> {
        self.host.warn_of(endless)
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.host.poll()
    }

    fn observe(&mut self, event: Event, variables: &Variables) -> Result<(), Stop> {
        let tree = self.tree;
        match event {
            Event::Line(_) => self.running.operands.clear(),
            Event::Value(expr, value) => self.running.operands.push((expr, value.preview())),
            Event::Compared { expr, left, right } => {
                if let Some((sides, values)) = tree.as_binary(expr).zip(told_apart([left, right])) {
                    // Of two values for one operand, the first is shown.
                    self.running
                        .operands
                        .splice(0..0, [sides.left, sides.right].into_iter().zip(values));
                }
            }
            Event::Passed(_) | Event::Builtin { .. } => {}
            Event::Done(statement) => self.on_done(statement, variables)?,
            Event::Tested { line, holds } => self.on_tested(line, holds, variables)?,
            Event::Counted { statement, counter, end, descends, enters } => {
                let StatementKind::For { range, .. } = &tree[statement].kind else { return Ok(()) };
                let sign = if descends { ">=" } else { "<=" };
                let as_written =
                    format!("{} {sign} {}", range.counter.written, self.code(tree[range.end].span));
                let sides =
                    told_apart([counter, end]).unwrap_or([counter.preview(), end.preview()]);
                let with_values = sides.join(&format!(" {sign} "));
                self.next.changes = self.changes(variables, &[range.counter.variable]);
                self.add_row(
                    tree[statement].span,
                    &test_text("para", [as_written, with_values, truth(enters)]),
                )?;
            }
            Event::Enter(call) => self.on_enter(call, variables)?,
            Event::Leave { call, result } => {
                self.running = self.callers.pop().unwrap_or_default();
                let name = tree[variables.routine].name();
                let text = match result {
                    Some(result) => format!("{name} devolve {}", result.preview()),
                    None => format!("volta de {name}"),
                };
                self.add_row(tree[call].span, &text)?;
            }
        }
        Ok(())
    }
}
