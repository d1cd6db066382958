use super::Builder;
use super::expression::{Operand, Parent, TestParent, specialise};
use crate::analysis::Slot;
use crate::runtime::nodes::control::{
    BlockNode, For, If, Leave, Loop, RepeatUntil, StatementNode, While,
};
use crate::runtime::nodes::expression::IntConstant;
use crate::runtime::nodes::io::{Print, PrintItem, ReadInput};
use crate::runtime::nodes::observed::{Condition, Line};
use crate::runtime::nodes::place::{Assign, AssignCell, AssignLocal};
use crate::runtime::nodes::{AnyExec, AnyTest, Eval, Exit, Test};
use crate::source::Span;
use crate::syntax::ast::{self, Expr, ExprKind, StatementKind};

/// A statement is one step, plus one for every so many parts of its expressions.
const PARTS_PER_STEP: u32 = 24;

struct IntoLocal(usize);

impl Parent for IntoLocal {
    type Node = AnyExec;

    fn adopt(self, value: impl Eval) -> AnyExec {
        Box::new(AssignLocal(self.0, value))
    }
}

impl TestParent for If<()> {
    type Node = AnyExec;

    fn adopt(self, condition: impl Test) -> AnyExec {
        Box::new(If { condition, then: self.then, others: self.others, otherwise: self.otherwise })
    }
}

impl TestParent for Loop {
    type Node = AnyExec;

    fn adopt(self, condition: impl Test) -> AnyExec {
        Box::new(While(condition, self))
    }
}

impl Builder<'_> {
    pub(super) fn block(&mut self, block: &ast::Block) -> BlockNode {
        self.nested(|builder| {
            BlockNode(block.iter().map(|statement| builder.statement(statement)).collect())
        })
    }

    fn statement(&mut self, statement: &ast::Statement) -> StatementNode {
        let mut parts = 0;
        statement.walk_expressions(&mut |_| parts += 1);
        let (weight, span) = (1 + parts / PARTS_PER_STEP, statement.span);
        let mut node = self.action(statement, weight);
        // Other blocks are reported by their conditions.
        let is_simple = statement.blocks().is_empty();
        if self.observed && (is_simple || matches!(statement.kind, StatementKind::For { .. })) {
            node = Box::new(self.observed(Line(node, is_simple), span));
        }
        StatementNode { node, weight, span }
    }

    fn action(&mut self, statement: &ast::Statement, weight: u32) -> AnyExec {
        let span = statement.span;
        let rounds =
            |builder: &mut Self, body| Loop { body: builder.block(body), weight, header: span };
        match &statement.kind {
            StatementKind::Assign { target, value } => self.assignment(target, value),
            StatementKind::Print { items, ends_line } => {
                Box::new(self.print(items, *ends_line, span))
            }
            StatementKind::Read { prompt, targets } => Box::new(ReadInput {
                prompt: (!prompt.is_empty()).then(|| self.print(prompt, false, span)),
                targets: targets
                    .iter()
                    .map(|target| (self.place(target), target.name.key.clone()))
                    .collect(),
                span,
            }),
            StatementKind::Call(call) => self.call_statement(call),
            StatementKind::If { branches, otherwise } => {
                let other = |branch: &ast::Branch| {
                    (self.condition(&branch.condition, branch.line), self.block(&branch.body))
                };
                let others = branches[1..].iter().map(other).collect();
                let decision = If {
                    condition: (),
                    then: self.block(&branches[0].body),
                    others,
                    otherwise: self.block(otherwise),
                };
                self.condition_into(&branches[0].condition, span, decision)
            }
            StatementKind::While { condition, body } => {
                let rounds = rounds(self, body);
                self.condition_into(condition, span, rounds)
            }
            StatementKind::Repeat { body, until, until_line } => {
                Box::new(RepeatUntil(self.condition(until, *until_line), rounds(self, body)))
            }
            StatementKind::For { range, body } => Box::new(For {
                counter: self.slot(&range.counter),
                start: self.expr(&range.start),
                end: self.expr(&range.end),
                step: range
                    .step
                    .as_ref()
                    .map_or_else(|| Box::new(IntConstant(1)) as _, |step| self.expr(step)),
                rounds: rounds(self, body),
                observed_in: self.observed.then_some(self.routine),
            }),
            StatementKind::Break => Box::new(Leave(None, Exit::Break)),
            StatementKind::Return(value) => {
                let result = value.as_ref().zip(self.scopes.routines[self.routine].result);
                Box::new(Leave(
                    result.map(|(value, slot)| self.expr_into(value, IntoLocal(slot))),
                    Exit::Return,
                ))
            }
            // A program with one of these never gets here.
            StatementKind::Broken(_) => Box::new(Leave(None, Exit::Return)),
        }
    }

    fn condition(&mut self, condition: &Expr, line: Span) -> AnyTest {
        let test = self.test(condition);
        if self.observed {
            Box::new(self.observed(Condition(test, condition.span), line))
        } else {
            test
        }
    }

    fn condition_into<P: TestParent>(
        &mut self,
        condition: &Expr,
        line: Span,
        parent: P,
    ) -> P::Node {
        if self.observed {
            parent.adopt(self.condition(condition, line))
        } else {
            self.test_into(condition, parent)
        }
    }

    fn assignment(&mut self, target: &ast::Place, value: &Expr) -> AnyExec {
        match (self.slot(&target.name), &target.indexes[..]) {
            (Slot::Local(slot), []) => {
                self.last_use = only_use_as_argument(&target.name, value);
                let node = self.expr_into(value, IntoLocal(slot));
                self.last_use = None;
                node
            }
            (_, [index]) => {
                let (address, value, index) =
                    (self.address(target), self.operand(value), self.operand(index));
                specialise!(index, |index| specialise!(value, |value| Box::new(AssignCell(
                    address, index, value
                ))))
            }
            _ => Box::new(Assign(self.place(target), self.expr(value))),
        }
    }

    fn print(&mut self, items: &[Expr], ends_line: bool, span: Span) -> Print {
        let item = |item: &Expr| match &item.without_parentheses().kind {
            ExprKind::Text(text) => PrintItem::Quoted(text.as_str().into()),
            _ => PrintItem::Computed(self.expr(item), item.span),
        };
        Print { items: items.iter().map(item).collect(), ends_line, span }
    }
}

/// In `v ← f(…, v, …)`, the span of that second `v`, if there is no third.
fn only_use_as_argument(name: &ast::Name, value: &Expr) -> Option<Span> {
    let ExprKind::Call(call) = &value.kind else { return None };
    let mut uses = 0;
    value.walk(&mut |part| {
        uses +=
            usize::from(matches!(&part.kind, ExprKind::Place(place) if place.name.key == name.key))
    });
    let argument = call
        .arguments
        .iter()
        .find(|argument| argument.as_variable().is_some_and(|used| used.key == name.key))?;
    (uses == 1).then_some(argument.without_parentheses().span)
}
