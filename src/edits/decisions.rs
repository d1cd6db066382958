//! Edits to how the cases of a `se` hang together.

use super::Frequency::{Occasional, Rare, Usual};
use super::{EditKind, Frequency, Proposals, TreeEdit};
use crate::tree::{Branch, Change, LineId, StatementId, StatementKind, Term, Tree};

pub(super) fn propose(all: &mut Proposals) {
    let tree = all.tree;
    for block in &all.outline.blocks {
        for run in block.chunk_by(|&first, &second| can_join(tree, first, second)) {
            run.windows(2).for_each(|pair| join(all, pair, Usual));
            if run.len() > 2 {
                join(all, run, Occasional);
            }
        }
    }
    for &statement in &all.outline.statements {
        let StatementKind::If { branches, .. } = &tree[statement].kind else { continue };
        let later: Vec<LineId> = tree.lines_of(statement).skip(1).collect();
        later.iter().for_each(|&line| split(all, &[line], Usual));
        if later.len() > 1 {
            split(all, &later, Occasional);
        }
        reorder(all, statement, branches);
        let rest = all.outline.siblings(statement).1.len();
        if tree[statement].landmarks.otherwise.is_none() && rest > 0 {
            let counts = [(1, Usual), (rest, Occasional)];
            for (count, frequency) in counts.into_iter().take(rest) {
                let change = Change::TakeAsOtherwise { decision: statement, count };
                all.at_statement(statement, EditKind::MissingOtherwise, frequency, change);
            }
        }
        match later.last() {
            _ if tree[statement].landmarks.otherwise.is_some() => {}
            Some(&last) => {
                let changes = vec![Change::LastToOtherwise(statement)];
                let (kind, focus) = (EditKind::RemainingCases, branches[last.branch].line);
                all.add(TreeEdit { kind, frequency: Rare, changes, lines: vec![last], focus });
            }
            None => all.at_statement(
                statement,
                EditKind::Repetition,
                Rare,
                Change::IfToWhile(statement),
            ),
        }
    }
}

/// Two neighbouring cases trade places, or all go in the opposite order.
fn reorder(all: &mut Proposals, statement: StatementId, branches: &[Branch]) {
    let (tree, count) = (all.tree, branches.len());
    let is_plain = |branch: &Branch| {
        branch.body.len() == branches[0].body.len()
            && branch.body.iter().all(|&own| tree[own].is_simple())
    };
    if !branches.iter().all(is_plain) {
        return;
    }
    let trade = |(one, other): (&Branch, &Branch)| {
        let bodies = one.body.iter().zip(&other.body).map(|(&a, &b)| Change::Swap(a, b));
        let conditions = [(one.condition, other.condition), (other.condition, one.condition)];
        let conditions = conditions.map(|(from, to)| Change::Replace(from, Term::Written(to)));
        Vec::from_iter(bodies.chain(conditions))
    };
    let mut edits: Vec<(usize, Vec<Change>)> =
        branches.iter().zip(&branches[1..]).map(trade).enumerate().collect();
    if count > 2 {
        let pairs = branches.iter().zip(branches.iter().rev()).take(count / 2);
        edits.push((0, pairs.flat_map(trade).collect()));
    }
    for (branch, changes) in edits {
        let (lines, focus) = (vec![LineId { statement, branch }], branches[branch].line);
        all.add(TreeEdit { kind: EditKind::CaseOrder, frequency: Rare, changes, lines, focus });
    }
}

fn can_join(tree: &Tree, first: StatementId, second: StatementId) -> bool {
    let is_decision = |own: StatementId| matches!(tree[own].kind, StatementKind::If { .. });
    is_decision(first) && is_decision(second) && tree[first].landmarks.otherwise.is_none()
}

fn join(all: &mut Proposals, run: &[StatementId], frequency: Frequency) {
    let pairs = run.windows(2).rev();
    let changes = pairs.map(|pair| Change::Join { first: pair[0], second: pair[1] }).collect();
    let lines = run[1..].iter().copied().map(LineId::first_of).collect();
    let (kind, focus) = (EditKind::JoinedCases, all.tree[run[1]].span);
    all.add(TreeEdit { kind, frequency, changes, lines, focus });
}

fn split(all: &mut Proposals, later: &[LineId], frequency: Frequency) {
    let changes = later.iter().rev().copied().map(Change::Split).collect();
    let lines = vec![LineId::first_of(later[0].statement)];
    let (kind, focus) = (EditKind::SeparateCases, all.tree.span_of_line(later[0]));
    all.add(TreeEdit { kind, frequency, changes, lines, focus });
}
