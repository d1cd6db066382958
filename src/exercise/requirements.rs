//! `exige` and `proibe`: what an answer must use, and what it may not.
//!
//! What is required must run, so a loop that is never entered doesn't count. What is forbidden is so
//! wherever it is written; vectors and recursion are known by running.

use std::collections::HashSet;

use crate::analysis::{Strictness, analyse};
use crate::builtins::Builtin;
use crate::check::{Report, Verdict, checking_options};
use crate::program::{Options, Program, Script};
use crate::runtime::{Event, Value, Variables};
use crate::source::{Span, fold};
use crate::tree::{CallId, Callee, RoutineId, StatementId, StatementKind, Tree, VariableId};

/// The steps for which an answer is observed, in each run and in all.
const STEPS_PER_RUN: u64 = 300_000;
const STEPS_OBSERVED: u64 = 2_000_000;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Construct {
    If,
    For,
    While,
    Repeat,
    Vector,
    Recursion,
    Function,
    Procedure,
    /// A subprogram or a built-in function, by its folded name.
    Named(String),
}

const KEYWORDS: [(&str, Construct); 8] = [
    ("se", Construct::If),
    ("para", Construct::For),
    ("enquanto", Construct::While),
    ("repita", Construct::Repeat),
    ("vetor", Construct::Vector),
    ("recursão", Construct::Recursion),
    ("função", Construct::Function),
    ("procedimento", Construct::Procedure),
];

impl Construct {
    pub fn named(name: &str) -> Self {
        let name = fold(name.trim().trim_end_matches("()"));
        match KEYWORDS.into_iter().find(|(keyword, _)| fold(keyword) == name) {
            Some((_, construct)) => construct,
            None => Builtin::named(&name).map_or(Self::Named(name), Self::of_builtin),
        }
    }

    pub fn keywords() -> impl Iterator<Item = &'static str> {
        KEYWORDS.into_iter().map(|(keyword, _)| keyword)
    }

    fn of_builtin(builtin: Builtin) -> Self {
        Self::Named(fold(match builtin {
            Builtin::OrdInFull => Builtin::Ord.name(),
            Builtin::ChrInFull => Builtin::Chr.name(),
            _ => builtin.name(),
        }))
    }

    fn of_statement(kind: &StatementKind) -> Option<Self> {
        match kind {
            StatementKind::If { .. } => Some(Self::If),
            StatementKind::For { .. } => Some(Self::For),
            StatementKind::While { .. } => Some(Self::While),
            StatementKind::Repeat { .. } => Some(Self::Repeat),
            _ => None,
        }
    }
}

/// Each list has the names as the teacher wrote them.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Requirements {
    pub required: Vec<String>,
    pub forbidden: Vec<String>,
}

impl Requirements {
    /// One more failed case for each breach, with its name. `runs` are those of the stored cases.
    pub fn breaches(&self, program: &Program, runs: &[Report]) -> Vec<(String, Report)> {
        if *self == Self::default() {
            return Vec::new();
        }
        let (written, run) = (written_in(program), run_by(program, runs));
        let place_in = |uses: &[(Construct, Span)], name: &str| {
            let construct = Construct::named(name);
            uses.iter()
                .find(|(used, _)| *used == construct)
                .map(|&(_, span)| program.sources.line_number(span))
        };
        let mut breaches = Vec::new();
        for name in self.required.iter().filter(|name| place_in(&run, name).is_none()) {
            let reason = match place_in(&written, name) {
                Some(line) => format!(
                    "o exercício exige `{name}`, e o da linha {line} nunca chega a ser executado"
                ),
                None => format!("o exercício exige `{name}`, e o programa não usa"),
            };
            breaches.push((format!("exige {name}"), Report::plain(Verdict::Failed, reason)));
        }
        if self.forbidden.is_empty() {
            return breaches;
        }
        let provided = provided_names(program);
        let (copied, mut used) = (copied_lines(&program.tree, &provided), [written, run].concat());
        used.retain(|(_, span)| !copied.iter().any(|lines| lines.contains(*span)));
        for name in &self.forbidden {
            // To write one's own `abs` is what forbidding `abs` asks for.
            let is_own_version = (Builtin::named(name).is_some() || provided.contains(&fold(name)))
                && program.tree.subprograms().any(|(_, signature)| {
                    signature.span.is_in_own_file() && fold(&signature.name.key) == fold(name)
                });
            if let Some(line) = place_in(&used, name).filter(|_| !is_own_version) {
                let reason =
                    format!("o exercício proíbe `{name}`, e o programa usa na linha {line}");
                breaches.push((format!("proíbe {name}"), Report::plain(Verdict::Failed, reason)));
            }
        }
        breaches
    }
}

/// Folded. They come from the provided file, as the program's tree lacks those that the answer replaces.
fn provided_names(program: &Program) -> HashSet<String> {
    let Some(source) = program.sources.provided() else { return HashSet::new() };
    let provided = analyse(source.clone().into(), Strictness::Lenient);
    provided.tree.subprograms().map(|(_, signature)| fold(&signature.name.key)).collect()
}

/// The lines of the answer's own copies of provided subprograms, to which no prohibition applies.
fn copied_lines(tree: &Tree, provided: &HashSet<String>) -> Vec<Span> {
    let mut lines = Vec::new();
    for (routine, signature) in
        tree.subprograms().filter(|(_, signature)| signature.span.is_in_own_file())
    {
        if provided.contains(&fold(&signature.name.key)) {
            let statements = tree.statements_in(&tree[routine].body).into_iter();
            lines.push(statements.fold(signature.span, |span, id| span.to(tree[id].span)));
        }
    }
    lines
}

/// What a call uses. The answer's own subprograms count whoever calls them.
fn called(tree: &Tree, call: CallId) -> Vec<(Construct, Span)> {
    let (span, is_own_call) = (tree[call].span, tree[call].span.is_in_own_file());
    match tree[call].callee {
        Callee::Builtin(builtin) if is_own_call => vec![(Construct::of_builtin(builtin), span)],
        Callee::Subprogram(routine) => {
            let name = Construct::named(&tree[call].name.key);
            let kind = if tree[routine].is_function() {
                Construct::Function
            } else {
                Construct::Procedure
            };
            match tree[routine].signature.as_ref().map(|signature| signature.span) {
                Some(header) if header.is_in_own_file() => {
                    vec![(name, if is_own_call { span } else { header }), (kind, header)]
                }
                _ if is_own_call => vec![(name, span)],
                _ => Vec::new(),
            }
        }
        Callee::Builtin(_) | Callee::Unknown => Vec::new(),
    }
}

/// What the answer's own file has, and where.
fn written_in(program: &Program) -> Vec<(Construct, Span)> {
    let tree = &program.tree;
    let mut uses = Vec::new();
    for id in tree.all_statements() {
        let span = tree[id].span;
        uses.extend(
            Construct::of_statement(&tree[id].kind)
                .filter(|_| span.is_in_own_file())
                .map(|construct| (construct, span)),
        );
        uses.extend(tree.calls_in_statement(id).into_iter().flat_map(|call| called(tree, call)));
    }
    for (routine, signature) in
        tree.subprograms().filter(|(_, signature)| signature.span.is_in_own_file())
    {
        let kind =
            if tree[routine].is_function() { Construct::Function } else { Construct::Procedure };
        uses.push((kind, signature.span));
    }
    uses
}

/// What of it these runs execute.
fn run_by(program: &Program, runs: &[Report]) -> Vec<(Construct, Span)> {
    let options = checking_options(program);
    let options =
        Options { max_steps: options.max_steps.map(|steps| steps.min(STEPS_PER_RUN)), ..options };
    let (mut uses, mut steps) = (Vec::new(), 0);
    for run in runs {
        let mut script = Script::typing(run.inputs());
        script.draws = Some(run.draws().to_vec());
        let mut observer = Observer {
            tree: &program.tree,
            uses: &mut uses,
            active: Vec::new(),
            calls: HashSet::new(),
        };
        let ending = program.observe(&script, &options, |event, variables| {
            observer.note_event(event, variables);
            Ok(())
        });
        steps += ending.steps;
        if steps > STEPS_OBSERVED {
            break;
        }
    }
    uses
}

struct Observer<'o> {
    tree: &'o Tree,
    uses: &'o mut Vec<(Construct, Span)>,
    /// The subprograms that have started and not ended.
    active: Vec<RoutineId>,
    /// Those that were noted already.
    calls: HashSet<CallId>,
}

impl Observer<'_> {
    fn note(&mut self, construct: Construct, span: Span) {
        if span.is_in_own_file() && self.uses.iter().all(|(known, _)| *known != construct) {
            self.uses.push((construct, span));
        }
    }

    fn note_statement(&mut self, id: StatementId) {
        if let Some(construct) = Construct::of_statement(&self.tree[id].kind) {
            self.note(construct, self.tree[id].span);
        }
    }

    fn note_call(&mut self, call: CallId) {
        if self.calls.insert(call) {
            called(self.tree, call)
                .into_iter()
                .for_each(|(construct, span)| self.note(construct, span));
        }
    }

    fn note_event(&mut self, event: Event, variables: &Variables) {
        let tree = self.tree;
        let is_vector = |variable: VariableId| {
            matches!(variables.value_of(&tree[variable]), Some(Value::Vector(_)))
        };
        match event {
            Event::Tested { line, holds }
                if holds || !matches!(tree[line.statement].kind, StatementKind::While { .. }) =>
            {
                self.note_statement(line.statement)
            }
            Event::Counted { statement, enters: true, .. } => self.note_statement(statement),
            Event::Builtin { call, .. } => self.note_call(call),
            Event::Enter(call) => {
                self.note_call(call);
                if self.active.contains(&variables.routine) {
                    self.note(Construct::Recursion, tree[call].span);
                }
                self.active.push(variables.routine);
            }
            Event::Leave { .. } => _ = self.active.pop(),
            Event::Done(id)
                if tree[id]
                    .targets()
                    .iter()
                    .any(|&target| is_vector(tree[target].name.variable)) =>
            {
                self.note(Construct::Vector, tree[id].span)
            }
            Event::Value(expr, _)
                if tree
                    .as_place(expr)
                    .is_some_and(|place| is_vector(tree[place].name.variable)) =>
            {
                self.note(Construct::Vector, tree[expr].span)
            }
            _ => {}
        }
    }
}
