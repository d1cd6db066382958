//! Edits that write a `leia`, an `imprimaln` or a `resultado` that was left out.

use std::collections::HashSet;

use super::Frequency::{Rare, Remote};
use super::{EditKind, Proposals, TreeEdit};
use crate::source::Span;
use crate::tree::{
    Change, ExprKind, Gap, LineId, NewLine, StatementId, StatementKind, Term, Tree, VariableId,
};

/// How many variables each kind of line is proposed for.
const MOST_VARIABLES: usize = 8;

pub(super) fn propose(all: &mut Proposals) {
    let tree = all.tree;
    if all.rarest < Rare {
        return;
    }
    for (_, routine) in tree.routines() {
        let is_own = |last: &&StatementId| tree[**last].span.is_in_own_file();
        let Some(&last) = routine.body.last().filter(is_own) else { continue };
        let statements = tree.statements_in(&routine.body);
        match (&routine.signature, routine.result) {
            (Some(header), Some(result)) => {
                give_result(all, header.span, &statements, last, result)
            }
            (None, _) => {
                read_before_use(all, &routine.body);
                print_at_end(all, &statements, last);
            }
            (Some(_), None) => {}
        }
    }
}

/// The variables that these statements assign to, each once, the last first.
fn calculated(all: &Proposals, statements: &[StatementId]) -> Vec<VariableId> {
    let is_assignment =
        |own: &&StatementId| matches!(all.tree[**own].kind, StatementKind::Assign { .. });
    let names =
        statements.iter().rev().filter(is_assignment).flat_map(|&own| all.tree.assigned_by(own));
    let mut seen = HashSet::new();
    let variables = names.map(|name| name.variable).filter(|&own| seen.insert(own));
    variables.filter(|&own| !all.outline.is_vector(own)).take(MOST_VARIABLES).collect()
}

/// For a function that keeps its answer in a variable, or prints it.
fn give_result(
    all: &mut Proposals,
    header: Span,
    statements: &[StatementId],
    last: StatementId,
    result: VariableId,
) {
    let (tree, calculated) = (all.tree, calculated(all, statements));
    if calculated.contains(&result) {
        return;
    }
    let as_result = |&statement: &StatementId| {
        let StatementKind::Print { items, .. } = &tree[statement].kind else { return None };
        let value = items.iter().rfind(|&&own| !matches!(tree[own].kind, ExprKind::Text(_)));
        let line = NewLine::Assign(result, Term::Written(*value.or(items.last())?));
        Some((statement, Change::Rewrite(statement, line)))
    };
    let (printing, changes): (Vec<StatementId>, Vec<Change>) =
        statements.iter().filter_map(as_result).unzip();
    if let Some(&first) = printing.first() {
        let (lines, focus) =
            (printing.into_iter().map(LineId::first_of).collect(), tree[first].span);
        all.add(TreeEdit { kind: EditKind::MissingResult, frequency: Rare, changes, lines, focus });
    }
    for variable in calculated {
        let line = NewLine::Assign(result, Term::Variable(variable));
        all.add(TreeEdit {
            kind: EditKind::MissingResult,
            frequency: Rare,
            changes: vec![Change::Insert(line, Gap::After(last))],
            lines: vec![LineId::first_of(last)],
            focus: header,
        });
    }
}

/// For a variable that is used before it has a value, or that is given the example's.
fn read_before_use(all: &mut Proposals, body: &[StatementId]) {
    let (tree, mut known, mut unknown) = (all.tree, HashSet::new(), Vec::new());
    for &outer in body {
        for statement in tree.statements_in(&[outer]) {
            let used = tree.places_in_statement(statement).into_iter();
            let used = used.map(|place| tree[place].name.variable);
            unknown.extend(used.filter(|&own| known.insert(own)).map(|own| (own, outer)));
            known.extend(tree.assigned_by(statement).into_iter().map(|name| name.variable));
        }
    }
    unknown.retain(|&(variable, _)| !all.outline.is_vector(variable));
    for (variable, user) in unknown.into_iter().take(MOST_VARIABLES) {
        let change = Change::Insert(NewLine::Read(variable), Gap::Before(user));
        all.at_statement(user, EditKind::MissingRead, Rare, change);
    }
    let fixed = body.iter().filter_map(|&own| Some((own, given_a_number(tree, own)?)));
    for (statement, variable) in fixed.take(MOST_VARIABLES) {
        let change = Change::Rewrite(statement, NewLine::Read(variable));
        all.at_statement(statement, EditKind::MissingRead, Remote, change);
    }
}

fn given_a_number(tree: &Tree, statement: StatementId) -> Option<VariableId> {
    let StatementKind::Assign { target, value } = tree[statement].kind else { return None };
    let is_number = matches!(tree[value].kind, ExprKind::Integer(_) | ExprKind::Real(_));
    (is_number && tree[target].indexes.is_empty()).then_some(tree[target].name.variable)
}

fn print_at_end(all: &mut Proposals, statements: &[StatementId], last: StatementId) {
    let tree = all.tree;
    let is_print = |own: &&StatementId| matches!(tree[**own].kind, StatementKind::Print { .. });
    let printed = statements.iter().filter(is_print).flat_map(|&own| tree.places_in_statement(own));
    let printed: HashSet<VariableId> = printed.map(|place| tree[place].name.variable).collect();
    for variable in calculated(all, statements).into_iter().filter(|own| !printed.contains(own)) {
        let change = Change::Insert(NewLine::Print(variable), Gap::After(last));
        all.at_statement(last, EditKind::MissingPrint, Rare, change);
    }
}
