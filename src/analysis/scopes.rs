//! Names to slots.

use std::collections::{HashMap, HashSet};

use crate::builtins::Builtin;
use crate::syntax::ast::{Expr, ExprKind, Name, Statement, StatementKind, Tree, walk};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Local(usize),
    Public(usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Callee {
    Subprogram(usize),
    Builtin(Builtin),
}

#[derive(Debug, Default)]
pub(crate) struct Scopes {
    /// Each public variable as first written, by slot.
    pub publics: Vec<String>,
    /// In the order of `Tree::routines`.
    pub routines: Vec<Scope>,
    public_slots: HashMap<String, usize>,
    subprograms: HashMap<String, usize>,
    /// For each public variable, the routines that mention it.
    mentioned_by: Vec<Vec<usize>>,
}

#[derive(Debug, Default)]
pub(crate) struct Scope {
    /// Each variable as first written, by slot. The parameters come first, in order.
    pub variables: Vec<String>,
    /// The slot of a function's `resultado`.
    pub result: Option<usize>,
    /// The keys of the variables that it assigns cells of.
    pub filled: HashSet<String>,
    slots: HashMap<String, usize>,
    callers: Vec<usize>,
}

pub(super) const RESULT: &str = "resultado";

impl Scope {
    fn add(&mut self, key: &str, written: &str) -> usize {
        self.slots.insert(key.to_owned(), self.variables.len());
        self.variables.push(written.to_owned());
        self.variables.len() - 1
    }
}

impl Scopes {
    pub fn of(tree: &Tree) -> Self {
        let mut scopes = Self::default();
        for name in tree.publics.iter().map(|public| &public.name) {
            scopes.public_slots.entry(name.key.clone()).or_insert_with(|| {
                scopes.publics.push(name.written.clone());
                scopes.publics.len() - 1
            });
        }
        for (at, subprogram) in tree.subprograms.iter().enumerate() {
            scopes.subprograms.entry(subprogram.signature.name.key.clone()).or_insert(at);
        }
        scopes.mentioned_by = vec![Vec::new(); scopes.publics.len()];
        scopes.routines = tree.routines().map(|_| Scope::default()).collect();

        for (at, (subprogram, body)) in tree.routines().enumerate() {
            if let Some(signature) = subprogram.map(|subprogram| &subprogram.signature) {
                let scope = &mut scopes.routines[at];
                for parameter in signature.parameters() {
                    scope.add(&parameter.name.key, &parameter.name.written);
                }
                if signature.is_function {
                    scope.result = Some(
                        scope
                            .slots
                            .get(RESULT)
                            .copied()
                            .unwrap_or_else(|| scope.add(RESULT, RESULT)),
                    );
                }
            }
            walk(body, &mut |statement| scopes.note(at, statement));
        }
        scopes
    }

    fn note(&mut self, routine: usize, statement: &Statement) {
        let places = match &statement.kind {
            StatementKind::Assign { target, .. } => std::slice::from_ref(target),
            StatementKind::Read { targets, .. } => targets,
            _ => &[],
        };
        let filled = places.iter().filter(|place| !place.indexes.is_empty());
        self.routines[routine].filled.extend(filled.map(|place| place.name.key.clone()));

        let mut names = own_targets(statement);
        statement.walk_expressions(&mut |expr: &Expr| {
            if let ExprKind::Place(place) = &expr.kind {
                names.push(&place.name);
            }
        });
        for name in names {
            match self.find(routine, &name.key) {
                Some(Slot::Local(_)) => {}
                Some(Slot::Public(public)) => self.mentioned_by[public].push(routine),
                None => drop(self.routines[routine].add(&name.key, &name.written)),
            }
        }
        for call in statement.calls() {
            if let Some(&callee) = self.subprograms.get(&call.name.key) {
                self.routines[callee].callers.push(routine);
            }
        }
    }

    pub fn find(&self, routine: usize, key: &str) -> Option<Slot> {
        let local = self.routines[routine].slots.get(key).copied().map(Slot::Local);
        local.or_else(|| self.public_slots.get(key).copied().map(Slot::Public))
    }

    /// The slot of a name that the routine mentions.
    pub fn slot(&self, routine: usize, key: &str) -> Slot {
        self.find(routine, key).expect("every mentioned name was given a slot")
    }

    /// The program's own subprograms win over the built-in functions.
    pub fn callee(&self, name: &Name) -> Option<Callee> {
        let own = self.subprograms.get(&name.key).copied().map(Callee::Subprogram);
        own.or_else(|| Builtin::named(&name.key).map(Callee::Builtin))
    }

    pub fn is_called(&self, subprogram: usize) -> bool {
        self.routines[subprogram].callers.iter().any(|&caller| caller != subprogram)
    }

    /// For each routine, whether it or anything that it calls mentions this public variable.
    pub fn routines_reaching(&self, public: usize) -> Vec<bool> {
        let mut reaches = vec![false; self.routines.len()];
        let mut pending = self.mentioned_by[public].clone();
        while let Some(routine) = pending.pop() {
            if !std::mem::replace(&mut reaches[routine], true) {
                pending.extend(&self.routines[routine].callers);
            }
        }
        reaches
    }
}

/// The variables that a statement gives a value to, apart from the `saídas` of its calls.
pub(super) fn own_targets(statement: &Statement) -> Vec<&Name> {
    match &statement.kind {
        StatementKind::Assign { target, .. } => vec![&target.name],
        StatementKind::Read { targets, .. } => targets.iter().map(|target| &target.name).collect(),
        StatementKind::For { range, .. } => vec![&range.counter],
        StatementKind::Broken(names) => names.iter().collect(),
        _ => Vec::new(),
    }
}
