//! Nodes for statements and blocks.

use super::Builder;
use super::expression::{Operand, Parent, TestParent, specialise};
use crate::analysis::last_use;
use crate::diagnostic::Problem;
use crate::runtime::machine::Slot;
use crate::runtime::nodes::call::Discard;
use crate::runtime::nodes::control::{
    BlockNode, For, If, Leave, Loop, RepeatUntil, StatementNode, While,
};
use crate::runtime::nodes::expression::{FailIfReached, IntConstant};
use crate::runtime::nodes::io::{Print, PrintItem, ReadInput, ReadTarget};
use crate::runtime::nodes::observed::{ObservedCondition, ObservedLandmark, ObservedStatement};
use crate::runtime::nodes::place::{Assign, AssignCell, AssignLocal};
use crate::runtime::nodes::{AnyExec, AnyTest, Eval, Exit, Test};
use crate::source::Span;
use crate::tree::{
    Block, Branch, Counting, ExprId, ExprKind, LineId, PlaceId, Site, StatementId, StatementKind,
};

/// A statement is one step, plus one for every so many parts of its expressions.
const PARTS_PER_STEP: usize = 24;

/// Stores a value in the local with this slot.
struct IntoLocal(usize);

impl Parent for IntoLocal {
    type Node = AnyExec;

    fn adopt(self, value: impl Eval) -> AnyExec {
        Box::new(AssignLocal { slot: self.0, value })
    }
}

/// Makes a statement of a call.
struct AsStatement;

impl Parent for AsStatement {
    type Node = AnyExec;

    fn adopt(self, call: impl Eval) -> AnyExec {
        Box::new(Discard(call))
    }
}

/// An `If<()>` has all but its first condition, whose type is not known until it is built.
impl TestParent for If<()> {
    type Node = AnyExec;

    fn adopt(self, condition: impl Test) -> AnyExec {
        Box::new(If { condition, then: self.then, others: self.others, otherwise: self.otherwise })
    }
}

impl TestParent for Loop {
    type Node = AnyExec;

    fn adopt(self, condition: impl Test) -> AnyExec {
        Box::new(While { condition, rounds: self })
    }
}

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
            StatementKind::Call(call) => self.call(*call, AsStatement),
            StatementKind::If { branches, otherwise } => self.decision(id, branches, otherwise),
            StatementKind::While { condition, body } => {
                let rounds = self.rounds(id, body);
                self.condition_into(*condition, line, rounds)
            }
            StatementKind::Repeat { body, until, .. } => Box::new(RepeatUntil {
                until: self.condition(*until, line),
                rounds: self.rounds(id, body),
            }),
            StatementKind::For { range, body } => self.counting(id, range, body),
            StatementKind::Break => Box::new(Leave { store: None, exit: Exit::Break }),
            StatementKind::Return(value) => self.leave_routine(*value),
            // The analysis lets no such program run. Should one ever, it must not pass for right.
            StatementKind::Broken(_) => AsStatement
                .adopt(FailIfReached { problem: Problem::NotACommand, site: Site::Statement(id) }),
        }
    }

    fn assignment(&mut self, target: PlaceId, value: ExprId) -> AnyExec {
        let address = self.address(target);
        match (address.slot, &self.tree[target].indexes[..]) {
            (Slot::Local(slot), []) => {
                self.last_use = last_use(self.tree, self.tree[target].name.variable, value);
                let node = self.expr_into(value, IntoLocal(slot));
                self.last_use = None;
                node
            }
            (_, &[index]) => {
                let (value, index) = (self.operand(value), self.operand(index));
                specialise!(index, |index| {
                    specialise!(value, |value| Box::new(AssignCell { address, index, value }))
                })
            }
            _ => Box::new(Assign { target: self.place(target), value: self.expr(value) }),
        }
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

    fn decision(
        &mut self,
        statement: StatementId,
        branches: &[Branch],
        otherwise: &Block,
    ) -> AnyExec {
        let mut others = Vec::new();
        for (number, branch) in branches.iter().enumerate().skip(1) {
            let condition = self.condition(branch.condition, LineId { statement, branch: number });
            others.push((condition, self.inner_block(statement, None, &branch.body)));
        }
        let then = self.inner_block(statement, None, &branches[0].body);
        let otherwise =
            self.inner_block(statement, self.tree[statement].landmarks.otherwise, otherwise);
        let decision = If { condition: (), then, others: others.into(), otherwise };
        self.condition_into(branches[0].condition, LineId::first_of(statement), decision)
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
                None => Box::new(IntConstant(1)),
            },
            rounds: self.rounds(statement, body),
            observed_in: if self.is_observed { Some(self.routine) } else { None },
        })
    }

    /// `retorne`. Its value goes into `resultado` first.
    fn leave_routine(&mut self, value: Option<ExprId>) -> AnyExec {
        let store = match (value, self.tree[self.routine].result) {
            (Some(value), Some(result)) => {
                Some(self.expr_into(value, IntoLocal(self.tree[result].slot)))
            }
            _ => None,
        };
        Box::new(Leave { store, exit: Exit::Return })
    }

    /// Like `test`, for a condition that is a line of its own, which an observed run reports.
    fn condition(&mut self, condition: ExprId, line: LineId) -> AnyTest {
        let test = self.test(condition);
        if self.is_observed {
            Box::new(ObservedCondition { test, line, routine: self.routine })
        } else {
            test
        }
    }

    /// The same, built straight into its statement to save a dynamic call.
    fn condition_into<P: TestParent>(
        &mut self,
        condition: ExprId,
        line: LineId,
        parent: P,
    ) -> P::Node {
        if self.is_observed {
            parent.adopt(self.condition(condition, line))
        } else {
            self.test_into(condition, parent)
        }
    }
}
