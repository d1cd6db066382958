//! Edits that put one value in place of another: a variable, a neighbouring position, a missing term.

use super::Frequency::{Occasional, Rare, Remote, Usual};
use super::numbers::kind_at;
use super::outline::Role;
use super::{EditKind, Frequency, Proposals, TreeEdit};
use crate::builtins::Builtin;
use crate::tree::Arithmetic::{Add, Divide, Multiply, Subtract};
use crate::tree::{
    BinaryOp, Change, ExprId, ExprKind, PlaceId, StatementId, StatementKind, Term, VariableId,
};

/// How many of a routine's variables may stand in for another.
const MOST_VARIABLES: usize = 24;
/// In a list of up to this many items any two may be swapped, and in a longer one only neighbours.
const SHORT_LIST: usize = 7;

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
                ExprKind::Vector(ref items) => swap_items(all, items),
                ExprKind::Call(call) => swap_items(all, &tree[call].arguments),
                _ => {}
            }
            off_by_one(all, expr);
            missing_term(all, expr, &variables);
        }
        other_targets(all, statement, &variables);
        rename_throughout(all, statement, &variables);
        match tree[statement].kind {
            StatementKind::Print { ref items, .. } => swap_items(all, items),
            StatementKind::Call(call) => swap_items(all, &tree[call].arguments),
            StatementKind::Assign { target, value } => accumulate(all, target, value),
            _ => {}
        }
    }
}

/// Those that the statement can see. The ones that the lines around it mention are likelier.
fn variables_for(all: &Proposals, statement: StatementId) -> Vec<(VariableId, Frequency)> {
    let (tree, (before, after)) = (all.tree, all.outline.siblings(statement));
    let around = all.outline.ancestors(statement).take(2);
    let near =
        around.chain(before.last().copied()).chain(after.first().copied()).chain([statement]);
    let mentions = near.flat_map(|own| tree.mentions_in_statement(own));
    let near: Vec<VariableId> =
        mentions.map(|name| name.variable).take(4 * MOST_VARIABLES).collect();
    let seen = tree.variables_seen_by(tree[statement].routine).take(MOST_VARIABLES);
    seen.map(|variable| (variable, if near.contains(&variable) { Occasional } else { Rare }))
        .collect()
}

/// Those that are used as the variable of `place` is: as vectors, or not.
fn stand_ins(
    all: &Proposals,
    place: PlaceId,
    variables: &[(VariableId, Frequency)],
) -> Vec<(VariableId, Frequency)> {
    let written = all.tree[place].name.variable;
    let is_alike = |other| all.outline.is_vector(other) == all.outline.is_vector(written);
    variables.iter().copied().filter(|&(other, _)| other != written && is_alike(other)).collect()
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
    }
    for &(vector, _) in variables.iter().filter(|&&(own, _)| all.outline.is_vector(own)) {
        let change = Change::Replace(expr, Term::Cell(vector, Box::new(Term::Written(expr))));
        all.at_expr(expr, EditKind::Variable, Remote, change);
    }
    for number in [0, 1] {
        all.at_expr(expr, EditKind::Variable, Remote, Change::Replace(expr, Term::integer(number)));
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

/// Whether it is a calculation, or may be one, that no other arithmetic is around.
fn is_whole_calculation(all: &Proposals, expr: ExprId) -> bool {
    let is_arithmetic = |own: ExprId| {
        all.tree.as_binary(own).is_some_and(|own| matches!(own.op, BinaryOp::Arithmetic(_)))
    };
    let is_value = matches!(all.tree[expr].kind, ExprKind::Place(_) | ExprKind::Call(_));
    (is_value || is_arithmetic(expr)) && !all.outline.site(expr).parent.is_some_and(is_arithmetic)
}

fn off_by_one(all: &mut Proposals, expr: ExprId) {
    let (kind, frequency) = match all.outline.site(expr).role {
        _ if !is_whole_calculation(all, expr) => return,
        Role::LoopBound => (EditKind::LoopBound, Usual),
        Role::Index => (EditKind::Position, Occasional),
        _ => (EditKind::MissingTerm, Rare),
    };
    // `n - 1` becomes `n` or `n - 2` by other edits.
    let last =
        all.tree.as_binary(expr).filter(|own| own.op.symbol() == "+" || own.op.symbol() == "-");
    if last.is_some_and(|last| matches!(all.tree[last.right].kind, ExprKind::Integer(_))) {
        return;
    }
    for op in [Subtract, Add] {
        let term = Term::Written(expr).calculated(op, Term::integer(1));
        all.at_expr(expr, kind, frequency, Change::Replace(expr, term));
    }
}

fn missing_term(all: &mut Proposals, expr: ExprId, variables: &[(VariableId, Frequency)]) {
    let role = all.outline.site(expr).role;
    if all.rarest < Remote || !is_whole_calculation(all, expr) || role == Role::Index {
        return;
    }
    let absolute = Term::Call(Builtin::Abs, Box::new(Term::Written(expr)));
    all.at_expr(expr, EditKind::MissingTerm, Remote, Change::Replace(expr, absolute));
    if role == Role::Condition {
        return;
    }
    for &(variable, _) in variables.iter().filter(|&&(own, _)| !all.outline.is_vector(own)) {
        for op in [Add, Subtract, Multiply, Divide] {
            let term = Term::Written(expr).calculated(op, Term::Variable(variable));
            all.at_expr(expr, EditKind::MissingTerm, Remote, Change::Replace(expr, term));
        }
    }
}

fn accumulate(all: &mut Proposals, target: PlaceId, value: ExprId) {
    let (tree, statement) = (all.tree, all.outline.site(value).line.statement);
    let is_target = |&place: &PlaceId| tree[place].name.variable == tree[target].name.variable;
    if all.outline.ancestors(statement).next().is_none()
        || tree.places_in_expr(value).iter().any(is_target)
    {
        return;
    }
    let is_condition = tree.as_comparison(tree.without_parentheses(value)).is_some();
    let ops = match is_condition {
        true => [BinaryOp::And, BinaryOp::Or],
        false => [BinaryOp::Arithmetic(Add), BinaryOp::Arithmetic(Multiply)],
    };
    for (op, frequency) in ops.into_iter().zip([Occasional, Rare]) {
        let added = match op {
            BinaryOp::Arithmetic(Add) => Term::Written(value),
            _ => super::operators::as_operand(tree, value),
        };
        let change = Change::Replace(value, Term::Place(target).then(op, added));
        all.at_expr(value, EditKind::Accumulation, frequency, change);
    }
}

fn other_targets(
    all: &mut Proposals,
    statement: StatementId,
    variables: &[(VariableId, Frequency)],
) {
    let (tree, targets) = (all.tree, all.tree[statement].targets());
    for &target in targets.iter().take(SHORT_LIST) {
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
    for same in uses.filter(|same| (2..=SHORT_LIST).contains(&same.len())) {
        for (other, _) in stand_ins(all, same[0], variables) {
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

fn swap_items(all: &mut Proposals, items: &[ExprId]) {
    let is_text = |item: ExprId| matches!(all.tree[item].kind, ExprKind::Text(_));
    let reach = if items.len() <= SHORT_LIST { SHORT_LIST } else { 2 };
    let mut pairs = Vec::new();
    for (at, &one) in items.iter().enumerate() {
        let others = items[at + 1..].iter().take(reach);
        pairs.extend(
            others.filter(|&&other| is_text(other) == is_text(one)).map(|&other| (one, other)),
        );
    }
    for (one, other) in pairs {
        let frequency = if is_text(one) { Rare } else { Occasional };
        trade_places(all, one, other, frequency);
    }
}

/// Each of the two is a whole item.
pub(super) fn trade_places(all: &mut Proposals, one: ExprId, other: ExprId, frequency: Frequency) {
    if all.file.slice(all.tree[one].span) != all.file.slice(all.tree[other].span) {
        let change = |from: ExprId, to: ExprId| (from, Change::Replace(from, Term::Written(to)));
        all.at_exprs(EditKind::ItemOrder, frequency, vec![change(one, other), change(other, one)]);
    }
}
