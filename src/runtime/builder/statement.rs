//! Nodes for statements and blocks.

use std::sync::OnceLock;

use super::Builder;
use super::shortcut::PlaceShortcut;
use crate::analysis::last_use;
use crate::diagnostic::Problem;
use crate::runtime::machine::Slot;
use crate::runtime::nodes::call::Discard;
use crate::runtime::nodes::control::{BlockNode, Body, Chain, If, Leave, StatementNode};
use crate::runtime::nodes::counting::For;
use crate::runtime::nodes::expression::{Constant, FailIfReached};
use crate::runtime::nodes::io::{Print, PrintItem, ReadInput, ReadTarget};
use crate::runtime::nodes::loops::{Loop, OpenLoop, RepeatUntil, While};
use crate::runtime::nodes::observed::{ObservedCondition, ObservedLandmark, ObservedStatement};
use crate::runtime::nodes::place::{Assign, AssignLocal};
use crate::runtime::nodes::{AnyExec, AnyTest, Exit};
use crate::runtime::scalar::Scalar;
use crate::runtime::shortcuts::Fronted;
use crate::runtime::shortcuts::place::Local;
use crate::source::Span;
use crate::tree::{
    BinaryOp, Block, Branch, Counting, ExprId, ExprKind, LineId, PlaceId, Site, StatementId,
    StatementKind,
};

/// A statement is one step, plus one for every so many parts of its expressions.
const PARTS_PER_STEP: usize = 24;
/// So many branches of a decision are nodes inside one another, which is quicker than a list.
const NESTED_BRANCHES: usize = 3;

impl Builder<'_> {
    pub(super) fn block(&mut self, block: &Block) -> BlockNode {
        self.nested(|builder| {
            BlockNode(block.iter().map(|&statement| builder.statement(statement)).collect())
        })
    }

    /// One of a statement's blocks. An observed run passes `first` on entering it, and the closer after it.
    fn inner_block(
        &mut self,
        statement: StatementId,
        first: Option<Span>,
        block: &Block,
    ) -> BlockNode {
        let body = self.block(block);
        let passing = |line: Option<Span>| {
            let node = Box::new(ObservedLandmark {
                line: line.filter(|_| self.is_observed)?,
                statement,
                routine: self.routine,
            });
            Some(StatementNode { node, weight: 0, site: Site::Statement(statement) })
        };
        let last = passing(self.tree[statement].landmarks.closer);
        BlockNode(passing(first).into_iter().chain(body.0).chain(last).collect())
    }

    fn statement(&mut self, id: StatementId) -> StatementNode {
        let statement = &self.tree[id];
        let mut node = self.action(id);
        // Other statements with blocks are reported by their conditions.
        let is_simple = statement.is_simple();
        if self.is_observed && (is_simple || matches!(statement.kind, StatementKind::For { .. })) {
            node = Box::new(ObservedStatement {
                node,
                statement: id,
                is_simple,
                routine: self.routine,
            });
        }
        StatementNode { node, weight: self.weight(id), site: Site::Statement(id) }
    }

    fn weight(&self, statement: StatementId) -> u32 {
        (1 + self.tree.exprs_in_statement(statement).len() / PARTS_PER_STEP) as u32
    }

    fn action(&mut self, id: StatementId) -> AnyExec {
        let line = LineId::first_of(id);
        match &self.tree[id].kind {
            StatementKind::Assign { target, value } => self.assignment(*target, *value),
            StatementKind::Print { items, ends_line } => Box::new(Print {
                items: self.print_items(items),
                ends_line: *ends_line,
                statement: id,
            }),
            StatementKind::Read { prompt, targets } => self.read(id, prompt, targets),
            StatementKind::Call(call) => Box::new(Discard(self.call(*call))),
            StatementKind::If { branches, otherwise } => self.decision(line, branches, otherwise),
            StatementKind::While { condition, body } => {
                self.repeated(|builder| builder.while_loop(id, *condition, body))
            }
            StatementKind::Repeat { body, until, .. } => self.repeated(|builder| {
                let until = builder.nested(|builder| builder.condition(*until, line));
                Box::new(RepeatUntil { until, looping: builder.open_loop(id, body) })
            }),
            StatementKind::For { range, body } => self.counting(id, range, body),
            StatementKind::Break => Box::new(Leave { store: None, exit: Exit::Break }),
            StatementKind::Return(value) => self.leave_routine(*value),
            // The analysis lets no such program run. Should one ever, it must not pass for right.
            StatementKind::Broken(_) => {
                let (problem, site) = (Problem::NotACommand, Site::Statement(id));
                Box::new(Discard(Box::new(FailIfReached { problem, site })))
            }
        }
    }

    fn assignment(&mut self, target: PlaceId, value: ExprId) -> AnyExec {
        match self.address(target).slot {
            Slot::Local(slot) if self.tree[target].indexes.is_empty() => {
                self.last_use = last_use(self.tree, self.tree[target].name.variable, value);
                let node = self.local_assignment(slot, value);
                self.last_use = None;
                node
            }
            _ => self.storing(self.place_shortcut(target, self.shortcut_room), value, |builder| {
                Box::new(Assign { value: builder.expr(value), target: builder.place(target) })
            }),
        }
    }

    /// An assignment's node, behind a shortcut if both of its sides have one.
    fn storing(
        &mut self,
        target: Option<PlaceShortcut>,
        value: ExprId,
        build: impl FnOnce(&mut Self) -> AnyExec,
    ) -> AnyExec {
        let shortcut = target.zip(self.value_shortcut(value, self.shortcut_room));
        let node = self.behind(&shortcut, build);
        match shortcut {
            Some((target, value)) => value.stored_in(target, node),
            None => node,
        }
    }

    fn local_assignment(&mut self, slot: usize, value: ExprId) -> AnyExec {
        // A deep call pays by its depth, so which nodes count as a level is part of the step totals.
        let is_own_level = match self.tree[self.tree.without_parentheses(value)].kind {
            ExprKind::Binary(binary) => !matches!(binary.op, BinaryOp::Arithmetic(_)),
            ExprKind::Place(_) => false,
            _ => true,
        };
        let build = if is_own_level { Self::expr } else { Self::expr_at_this_depth };
        let append = self.append_shortcut(slot, value);
        self.storing(Some(PlaceShortcut::Local(Local(slot))), value, |builder| {
            let node = Box::new(AssignLocal { slot, value: build(builder, value) });
            match append {
                Some(shortcut) => Box::new(Fronted { shortcut, node: node as AnyExec }),
                None => node,
            }
        })
    }

    fn print_items(&mut self, items: &[ExprId]) -> Box<[PrintItem]> {
        let tree = self.tree;
        let print_item = |&item: &ExprId| match &tree[tree.without_parentheses(item)].kind {
            ExprKind::Text(text) => PrintItem::Quoted(text.as_str().into(), item),
            _ => PrintItem::Computed(self.expr(item), item),
        };
        items.iter().map(print_item).collect()
    }

    fn read(&mut self, statement: StatementId, prompt: &[ExprId], places: &[PlaceId]) -> AnyExec {
        let prompt = match prompt {
            [] => None,
            items => Some(Print { items: self.print_items(items), ends_line: false, statement }),
        };
        let mut targets = Vec::new();
        for &place in places {
            targets.push(ReadTarget {
                place: self.place(place),
                variable: self.tree[place].name.variable,
            });
        }
        Box::new(ReadInput { prompt, targets: targets.into(), statement })
    }

    /// From the branch of `line` on.
    fn decision(&mut self, line: LineId, branches: &[Branch], otherwise: &Block) -> AnyExec {
        let (statement, branch) = (line.statement, &branches[line.branch]);
        let shortcut = self.test_shortcut(branch.condition, self.shortcut_room);
        let condition = self.behind(&shortcut, |builder| builder.branch_condition(branch, line));
        let then = self.inner_block(statement, None, &branch.body).into();
        let next = LineId { statement, branch: line.branch + 1 };
        let otherwise = if next.branch == branches.len() {
            self.last_branch(statement, otherwise)
        } else {
            let build = if next.branch < NESTED_BRANCHES { Self::decision } else { Self::chain };
            let (node, site) = (build(self, next, branches, otherwise), Site::Statement(statement));
            Body::One(StatementNode { node, weight: 0, site })
        };
        let node = If { condition, then, otherwise };
        match shortcut {
            Some(shortcut) => shortcut.deciding(node),
            None => Box::new(node),
        }
    }

    fn chain(&mut self, first: LineId, branches: &[Branch], otherwise: &Block) -> AnyExec {
        let statement = first.statement;
        let mut nodes = Vec::new();
        for (number, branch) in branches.iter().enumerate().skip(first.branch) {
            let condition = self.branch_condition(branch, LineId { statement, branch: number });
            nodes.push((condition, self.inner_block(statement, None, &branch.body).into()));
        }
        Box::new(Chain {
            branches: nodes.into(),
            otherwise: self.last_branch(statement, otherwise),
        })
    }

    fn branch_condition(&mut self, branch: &Branch, line: LineId) -> AnyTest {
        match line.branch {
            0 => self.condition(branch.condition, line),
            _ => self.nested(|builder| builder.condition(branch.condition, line)),
        }
    }

    fn last_branch(&mut self, statement: StatementId, block: &Block) -> Body {
        self.inner_block(statement, self.tree[statement].landmarks.otherwise, block).into()
    }

    fn while_loop(&mut self, statement: StatementId, condition: ExprId, body: &Block) -> AnyExec {
        let (looping, line) = (self.open_loop(statement, body), LineId::first_of(statement));
        let shortcut = self.test_shortcut(condition, self.shortcut_room);
        let condition = self.behind(&shortcut, |builder| builder.condition(condition, line));
        let node = While { condition, looping };
        match shortcut {
            Some(shortcut) => shortcut.repeating(node),
            None => Box::new(node),
        }
    }

    fn open_loop(&mut self, statement: StatementId, body: &Block) -> OpenLoop {
        OpenLoop { rounds: self.rounds(statement, body), statement, steering: OnceLock::new() }
    }

    fn rounds(&mut self, statement: StatementId, body: &Block) -> Loop {
        Loop {
            body: self.inner_block(statement, self.tree[statement].landmarks.opener, body),
            weight: self.weight(statement),
            header: Site::Statement(statement),
        }
    }

    fn counting(&mut self, statement: StatementId, range: &Counting, body: &Block) -> AnyExec {
        Box::new(For {
            statement,
            counter: self.slot(range.counter.variable),
            start: self.expr(range.start),
            end: self.expr(range.end),
            step: match range.step {
                Some(step) => self.expr(step),
                None => Box::new(Constant(Scalar::Int(1))),
            },
            rounds: self.repeated(|builder| builder.rounds(statement, body)),
            observed_in: if self.is_observed { Some(self.routine) } else { None },
        })
    }

    /// `retorne`. Its value goes into `resultado` first.
    fn leave_routine(&mut self, value: Option<ExprId>) -> AnyExec {
        let store = match (value, self.tree[self.routine].result) {
            (Some(value), Some(result)) => {
                Some(self.local_assignment(self.tree[result].slot, value))
            }
            _ => None,
        };
        Box::new(Leave { store, exit: Exit::Return })
    }

    /// Like `test`, for a condition that is a line of its own, which an observed run reports.
    fn condition(&mut self, condition: ExprId, line: LineId) -> AnyTest {
        let test = self.test_at_this_depth(condition);
        if self.is_observed {
            Box::new(ObservedCondition { test, line, routine: self.routine })
        } else {
            test
        }
    }
}
