//! Edits that put a variable in place of another, or of a number.

use super::Frequency::{Occasional, Rare, Remote, Usual};
use super::numbers::kind_at;
use super::{EditKind, Frequency, Proposals, TreeEdit};
use crate::builtins::Builtin;
use crate::tree::{
    Change, ExprId, ExprKind, PlaceId, StatementId, StatementKind, Term, VariableId,
};

/// How many of a routine's variables may stand in for another.
const MOST_VARIABLES: usize = 24;
/// How many of one statement's targets, or of its uses of one variable, are renamed.
const MOST_RENAMED: usize = 7;

pub(super) fn propose(all: &mut Proposals) {
    let tree = all.tree;
    for &statement in &all.outline.statements {
        let variables = variables_for(all, statement);
        for expr in tree.exprs_in_statement(statement) {
            match tree[expr].kind {
                ExprKind::Place(place) => other_variable(all, expr, place, &variables),
                ExprKind::Integer(_) | ExprKind::Real(_) => {
                    variable_for_number(all, expr, &variables)
                }
                _ => {}
            }
        }
        other_targets(all, statement, &variables);
        rename_throughout(all, statement, &variables);
        use_own_counter(all, statement);
    }
    assign_backwards(all);
}

/// Those that the statement can see. The ones that the lines around it mention are likelier.
pub(super) fn variables_for(
    all: &Proposals,
    statement: StatementId,
) -> Vec<(VariableId, Frequency)> {
    let (tree, (before, after)) = (all.tree, all.outline.siblings(statement));
    let around = all.outline.ancestors(statement).take(2);
    let near =
        around.chain(before.last().copied()).chain(after.first().copied()).chain([statement]);
    let mentions = near.flat_map(|own| tree.mentions_in_statement(own));
    let near: Vec<VariableId> =
        mentions.map(|name| name.variable).take(4 * MOST_VARIABLES).collect();
    let seen = tree.variables_seen_by(tree[statement].routine).take(MOST_VARIABLES);
    seen.filter(|&variable| !all.outline.is_spent_counter(tree, variable, statement))
        .map(|variable| (variable, if near.contains(&variable) { Occasional } else { Rare }))
        .collect()
}

/// A `para` that goes on using the counter of the one before it.
fn use_own_counter(all: &mut Proposals, statement: StatementId) {
    let tree = all.tree;
    let StatementKind::For { range, body, .. } = &tree[statement].kind else { return };
    if all.outline.ancestors(statement).nth(3).is_some() {
        return;
    }
    let mut changes = Vec::new();
    for inner in tree.statements_in(body) {
        for expr in tree.exprs_in_statement(inner) {
            if let ExprKind::Place(place) = tree[expr].kind
                && all.outline.is_spent_counter(tree, tree[place].name.variable, inner)
            {
                changes.push((expr, Change::Rename(place, range.counter.variable)));
            }
        }
    }
    all.at_exprs(EditKind::Variable, Occasional, changes);
}

/// Those that may take the place of its variable, which is a vector or is not.
fn stand_ins(
    all: &Proposals,
    place: PlaceId,
    variables: &[(VariableId, Frequency)],
) -> Vec<(VariableId, Frequency)> {
    let written = all.tree[place].name.variable;
    let is_alike = |other| all.outline.is_vector(other) == all.outline.is_vector(written);
    // A text may be indexed in one variable and not in its copy.
    let is_cell = !all.tree[place].indexes.is_empty();
    let rated = |&(other, frequency): &(VariableId, Frequency)| match is_alike(other) {
        _ if other == written => None,
        true => Some((other, frequency)),
        false => is_cell.then_some((other, Remote)),
    };
    variables.iter().filter_map(rated).collect()
}

fn other_variable(
    all: &mut Proposals,
    expr: ExprId,
    place: PlaceId,
    variables: &[(VariableId, Frequency)],
) {
    for (other, frequency) in stand_ins(all, place, variables) {
        all.at_expr(expr, EditKind::Variable, frequency, Change::Rename(place, other));
    }
    let tree = all.tree;
    // A position for what is in it, and the other way round.
    if let [index] = tree[place].indexes[..] {
        all.at_expr(expr, EditKind::Variable, Rare, Change::Replace(expr, Term::Written(index)));
    }
    if !tree[place].indexes.is_empty() {
        return;
    } else if all.outline.is_vector(tree[place].name.variable) {
        let length = Term::Call(Builtin::Length, Box::new(Term::Written(expr)));
        all.at_expr(expr, kind_of_length(all, expr), Rare, Change::Replace(expr, length));
    }
    for &(vector, _) in variables.iter().filter(|&&(own, _)| all.outline.is_vector(own)) {
        let change = Change::Replace(expr, Term::Cell(vector, Box::new(Term::Written(expr))));
        all.at_expr(expr, EditKind::Variable, Remote, change);
    }
}

fn kind_of_length(all: &Proposals, expr: ExprId) -> EditKind {
    match kind_at(all, expr) {
        EditKind::Constant => EditKind::Variable,
        kind => kind,
    }
}

/// A number that holds only for the statement's example, or a start that should come from the input.
fn variable_for_number(all: &mut Proposals, expr: ExprId, variables: &[(VariableId, Frequency)]) {
    let kind = kind_at(all, expr);
    let is_likely = matches!(kind, EditKind::LoopBound | EditKind::StartValue);
    for &(variable, _) in variables {
        let whole = Box::new(Term::Variable(variable));
        let (term, frequency) = match (all.outline.is_vector(variable), kind) {
            (false, _) => (*whole, if is_likely { Occasional } else { Rare }),
            (true, EditKind::StartValue) => {
                (Term::Cell(variable, Box::new(Term::integer(1))), Usual)
            }
            (true, _) => {
                (Term::Call(Builtin::Length, whole), if is_likely { Rare } else { Remote })
            }
        };
        all.at_expr(expr, kind, frequency, Change::Replace(expr, term));
    }
}

/// `x ← maior` for `maior ← x`, in one statement or in all that copy one variable.
fn assign_backwards(all: &mut Proposals) {
    let tree = all.tree;
    let backwards = |&statement: &StatementId| {
        let StatementKind::Assign { target, value } = tree[statement].kind else { return None };
        let source = tree.as_variable(value).filter(|_| tree[target].indexes.is_empty())?;
        let rename =
            |place: PlaceId, like: PlaceId| Change::Rename(place, tree[like].name.variable);
        let changes = vec![rename(target, source), rename(source, target)];
        Some((tree[source].name.variable, edit_of(all, statement, EditKind::ItemOrder, changes)))
    };
    let copies: Vec<(VariableId, TreeEdit)> =
        all.outline.statements.iter().filter_map(backwards).collect();
    for same in copies.chunk_by(|a, b| a.0 == b.0) {
        let mut together = same[0].1.clone();
        for (_, edit) in &same[1..] {
            together.changes.extend_from_slice(&edit.changes);
            together.lines.extend_from_slice(&edit.lines);
        }
        same.iter().for_each(|(_, own)| all.add(TreeEdit { frequency: Occasional, ..own.clone() }));
        if same.len() > 1 {
            all.add(together);
        }
    }
}

fn other_targets(
    all: &mut Proposals,
    statement: StatementId,
    variables: &[(VariableId, Frequency)],
) {
    let (tree, targets) = (all.tree, all.tree[statement].targets());
    for &target in targets.iter().take(MOST_RENAMED) {
        for (other, frequency) in stand_ins(all, target, variables) {
            let change = Change::Rename(target, other);
            all.at_statement(statement, EditKind::Variable, frequency, change);
        }
    }
    for pair in targets.windows(2) {
        let rename =
            |from: usize, to: usize| Change::Rename(pair[from], tree[pair[to]].name.variable);
        all.add(edit_of(all, statement, EditKind::ItemOrder, vec![rename(0, 1), rename(1, 0)]));
    }
}

/// A line that was copied with a name that should have changed, as in `pares ← pares + 1`.
fn rename_throughout(
    all: &mut Proposals,
    statement: StatementId,
    variables: &[(VariableId, Frequency)],
) {
    let tree = all.tree;
    let mut places =
        [tree.places_in_statement(statement), tree[statement].targets().to_vec()].concat();
    places.sort_by_key(|&place| tree[place].name.variable);
    let uses = places.chunk_by(|&a, &b| tree[a].name.variable == tree[b].name.variable);
    for same in uses.filter(|same| (2..=MOST_RENAMED).contains(&same.len())) {
        for (other, _) in
            stand_ins(all, same[0], variables).into_iter().filter(|own| own.1 < Remote)
        {
            let changes = same.iter().map(|&place| Change::Rename(place, other)).collect();
            all.add(edit_of(all, statement, EditKind::Variable, changes));
        }
    }
}

fn edit_of(
    all: &Proposals,
    statement: StatementId,
    kind: EditKind,
    changes: Vec<Change>,
) -> TreeEdit {
    let (lines, focus) = (all.tree.lines_of(statement).collect(), all.tree[statement].span);
    TreeEdit { kind, frequency: Rare, changes, lines, focus }
}
