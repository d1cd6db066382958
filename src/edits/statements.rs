//! Edits that drop, move or swap statements.

use super::Frequency::{Occasional, Rare, Remote, Usual};
use super::terms::trade_places;
use super::{EditKind, Proposals};
use crate::source::fold;
use crate::tree::{Change, ExprId, ExprKind, Gap, StatementId, StatementKind, Tree};

/// How many statements away another may be moved to, or swapped with.
const REACH: usize = 4;
/// To drop a block of more statements than this is no small edit.
const SMALL_BLOCK: usize = 2;

pub(super) fn propose(all: &mut Proposals) {
    let tree = all.tree;
    for &statement in &all.outline.statements {
        remove(all, statement);
        keep_aside(all, statement);
        move_out(all, statement);
        move_in(all, statement);
        move_along(all, statement);
        if let StatementKind::Print { .. } = tree[statement].kind {
            all.at_statement(statement, EditKind::LineEnd, Rare, Change::ToggleLineEnd(statement));
        }
    }
    swap_alike(all);
}

fn remove(all: &mut Proposals, statement: StatementId) {
    let tree = all.tree;
    let is_small = || {
        let text = all.file.slice(tree.extent(statement));
        let has_comment = ["//", "/*", "{", "#"].iter().any(|mark| text.contains(mark));
        tree.statements_in(&[statement]).len() <= SMALL_BLOCK + 1 && !has_comment
    };
    let frequency = match tree[statement].is_simple() {
        true => Usual,
        false if all.rarest >= Rare && is_small() => Rare,
        false => return,
    };
    all.at_statement(statement, EditKind::SpareStatement, frequency, Change::Remove(statement));
}

/// `a ← b`, and then `b ← a` or `b ← a + b`, which want the old `a`.
fn keep_aside(all: &mut Proposals, first: StatementId) {
    let (tree, file) = (all.tree, all.file);
    let Some(&second) = all.outline.siblings(first).1.first() else { return };
    let (
        &StatementKind::Assign { target: lost, value: copied },
        &StatementKind::Assign { target, value },
    ) = (&tree[first].kind, &tree[second].kind)
    else {
        return;
    };
    let unspaced = |span| fold(file.slice(span)).replace(' ', "");
    let is_lost = |span| unspaced(span) == unspaced(tree[lost].span);
    let is_exchange = unspaced(tree[copied].span) == unspaced(tree[target].span)
        && tree.places_in_expr(value).into_iter().any(|own| is_lost(tree[own].span));
    if is_exchange || is_lost(tree[value].span) {
        all.at_statement(first, EditKind::LostValue, Usual, Change::KeepAside { first, second });
    }
}

fn move_out(all: &mut Proposals, statement: StatementId) {
    if matches!(all.tree[statement].kind, StatementKind::Break) {
        return;
    }
    let (before, after) = all.outline.siblings(statement);
    for (level, outer) in all.outline.ancestors(statement).take(2).enumerate() {
        for (gap, is_at_edge) in
            [(Gap::After(outer), after.is_empty()), (Gap::Before(outer), before.is_empty())]
        {
            let frequency = match (level, is_at_edge) {
                (0, true) => Occasional,
                (0, false) | (_, true) => Rare,
                _ => Remote,
            };
            all.at_statement(
                statement,
                EditKind::Placement,
                frequency,
                Change::Move(statement, gap),
            );
        }
    }
}

/// To either end of a block nearby, the nearer end being the likelier.
fn move_in(all: &mut Proposals, statement: StatementId) {
    let (tree, (before, after)) = (all.tree, all.outline.siblings(statement));
    let earlier = before.iter().rev().take(REACH).enumerate().map(|own| (own, false));
    let later = after.iter().take(REACH).enumerate().map(|own| (own, true));
    for ((distance, &holder), comes_later) in earlier.chain(later) {
        for block in tree[holder].blocks() {
            let (Some(&first), Some(&last)) = (block.first(), block.last()) else { continue };
            for (gap, is_near_end) in
                [(Gap::Before(first), comes_later), (Gap::After(last), !comes_later)]
            {
                let frequency = match is_near_end {
                    true if distance == 0 || tree[holder].is_loop() => Occasional,
                    _ if tree[statement].is_simple() => Rare,
                    _ => Remote,
                };
                let change = Change::Move(statement, gap);
                all.at_statement(statement, EditKind::Placement, frequency, change);
            }
        }
    }
}

fn move_along(all: &mut Proposals, statement: StatementId) {
    let (before, after) = all.outline.siblings(statement);
    let mut gaps = Vec::from_iter(after.first().map(|&next| (Gap::After(next), Occasional)));
    // Past the next few, and to either end of the block.
    let later = after.iter().take(REACH).skip(1).chain(after.iter().skip(REACH).next_back());
    gaps.extend(later.map(|&other| (Gap::After(other), Rare)));
    let earlier = before.iter().rev().take(REACH).skip(1);
    let first = before.first().filter(|_| before.len() > REACH);
    gaps.extend(earlier.chain(first).map(|&other| (Gap::Before(other), Rare)));
    for (gap, frequency) in gaps {
        let change = Change::Move(statement, gap);
        all.at_statement(statement, EditKind::StatementOrder, frequency, change);
    }
}

/// Two `imprima`s or two assignments near each other, whole or in what they show or store.
fn swap_alike(all: &mut Proposals) {
    let tree = all.tree;
    let is_print = |own: &StatementId| matches!(tree[*own].kind, StatementKind::Print { .. });
    let is_assignment = |own: &StatementId| matches!(tree[*own].kind, StatementKind::Assign { .. });
    let statements = || all.outline.statements.iter().copied();
    let families: [Vec<StatementId>; 2] =
        [statements().filter(is_print).collect(), statements().filter(is_assignment).collect()];
    for family in families {
        for (at, &one) in family.iter().enumerate() {
            let near = family[at + 1..].iter().take(REACH - 1);
            for &other in near.filter(|&&other| tree[other].routine == tree[one].routine) {
                if all.outline.siblings(one).1.first() != Some(&other) {
                    all.at_statement(one, EditKind::StatementOrder, Rare, Change::Swap(one, other));
                }
                if let (Some(one), Some(other)) = (only_value(tree, one), only_value(tree, other)) {
                    trade_places(all, one, other, Rare);
                }
            }
        }
    }
}

/// What an assignment stores, or the one item of an `imprima` that is not a quoted text.
fn only_value(tree: &Tree, statement: StatementId) -> Option<ExprId> {
    match &tree[statement].kind {
        StatementKind::Assign { value, .. } => Some(*value),
        StatementKind::Print { items, .. } if items.len() > 1 => {
            let mut values =
                items.iter().filter(|&&item| !matches!(tree[item].kind, ExprKind::Text(_)));
            values.next().copied().filter(|_| values.next().is_none())
        }
        _ => None,
    }
}
