//! Edits to how the cases of a `se` hang together.

use super::Frequency::{Occasional, Rare, Usual};
use super::{EditKind, Frequency, Proposals, TreeEdit};
use crate::tree::{Change, LineId, StatementId, StatementKind, Tree};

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
