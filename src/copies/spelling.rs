//! Statements as runs of signs, in which no name of the student's own is left.

use crate::check::fingerprint;
use crate::source::{Sources, Span};
use crate::syntax::lexer::tokenize;
use crate::syntax::token::Kind;
use crate::tree::{
    Arithmetic, Binary, BinaryOp, CallId, Callee, Comparison, ExprId, ExprKind, PlaceId,
    StatementId, StatementKind, Tree, VariableId,
};

/// How much of the way in which something is written counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Grain {
    /// Parentheses, the order of operands and where the quoted texts go: a writer's habits.
    Fine,
    /// None of those, as they are the first things that a copier changes.
    Coarse,
}

#[derive(Debug, Clone)]
pub(super) enum Sign {
    Fixed(String),
    Variable(VariableId),
}

/// One line of a routine.
pub(super) struct SpeltLine {
    pub span: Span,
    pub signs: Vec<Sign>,
    /// How many blocks it is in.
    pub depth: usize,
}

pub(super) struct Speller<'s> {
    pub tree: &'s Tree,
    pub sources: &'s Sources,
    pub grain: Grain,
}

fn fixed(text: impl ToString) -> Vec<Sign> {
    vec![Sign::Fixed(text.to_string())]
}

/// `head(a b c)`.
fn group(head: impl ToString, parts: impl IntoIterator<Item = Vec<Sign>>) -> Vec<Sign> {
    [fixed(head), fixed("("), parts.into_iter().flatten().collect(), fixed(")")].concat()
}

/// The same for runs of signs that differ only by a renaming.
pub(super) fn hash<'s>(signs: impl IntoIterator<Item = &'s Sign>) -> u32 {
    let (mut seen, mut text) = (Vec::new(), String::new());
    for sign in signs {
        match sign {
            Sign::Fixed(own) => text += own,
            Sign::Variable(variable) => {
                let number = seen.iter().position(|own| own == variable).unwrap_or(seen.len());
                if number == seen.len() {
                    seen.push(*variable);
                }
                text += &format!("${number}");
            }
        }
        text.push(' ');
    }
    fingerprint(text)
}

impl Speller<'_> {
    pub fn block(&self, block: &[StatementId], depth: usize, lines: &mut Vec<SpeltLine>) {
        for &id in block {
            self.statement(id, depth, lines);
        }
    }

    fn statement(&self, id: StatementId, depth: usize, lines: &mut Vec<SpeltLine>) {
        let (statement, is_fine) = (&self.tree[id], self.grain == Grain::Fine);
        let line = |span: Span, signs: Vec<Sign>| SpeltLine { span, signs, depth };
        let mut add = |signs: Vec<Sign>| lines.push(line(statement.span, signs));
        match &statement.kind {
            StatementKind::Assign { target, value } => {
                add(group("←", [self.place(*target), self.expr(*value)]))
            }
            StatementKind::Print { items, ends_line } if is_fine => {
                add(group(if *ends_line { "imprimaln" } else { "imprima" }, self.exprs(items)))
            }
            StatementKind::Print { items, .. } => {
                let is_computed =
                    |item: &&ExprId| !matches!(self.tree[**item].kind, ExprKind::Text(_));
                for &item in items.iter().filter(is_computed) {
                    add(group("imprima", [self.expr(item)]));
                }
            }
            StatementKind::Read { targets, .. } if is_fine => {
                add(group("leia", targets.iter().map(|&target| self.place(target))))
            }
            StatementKind::Read { targets, .. } => {
                targets.iter().for_each(|&target| add(group("leia", [self.place(target)])))
            }
            StatementKind::Call(call) => add(self.call(*call)),
            StatementKind::Break => add(fixed("interrompa")),
            StatementKind::Return(value) => add(group("retorne", self.exprs(value.as_slice()))),
            StatementKind::Broken(_) => add(self.broken(statement.span)),
            StatementKind::If { branches, otherwise } => {
                for (at, branch) in branches.iter().enumerate() {
                    let head = if at > 0 && is_fine { "senão se" } else { "se" };
                    lines.push(line(branch.line, group(head, [self.expr(branch.condition)])));
                    self.block(&branch.body, depth + 1, lines);
                }
                self.block(otherwise, depth + 1, lines);
            }
            StatementKind::While { condition, body } => {
                add(group("enquanto", [self.expr(*condition)]));
                self.block(body, depth + 1, lines);
            }
            StatementKind::Repeat { body, until, until_line } => {
                self.block(body, depth + 1, lines);
                lines.push(line(*until_line, group("até", [self.expr(*until)])));
            }
            StatementKind::For { range, body } => {
                let bounds = [range.start, range.end].into_iter().chain(range.step);
                let counter = vec![Sign::Variable(range.counter.variable)];
                add(group("para", [counter].into_iter().chain(bounds.map(|own| self.expr(own)))));
                self.block(body, depth + 1, lines);
            }
        }
    }

    /// A line that doesn't parse still has its tokens.
    fn broken(&self, span: Span) -> Vec<Sign> {
        let tokens = tokenize(self.sources.file(span).text(), span).into_iter();
        let tokens = tokens.filter(|&(kind, _)| kind != Kind::Comment);
        group("?", tokens.map(|(kind, _)| fixed(format!("{kind:?}"))))
    }

    fn exprs(&self, exprs: &[ExprId]) -> Vec<Vec<Sign>> {
        exprs.iter().map(|&expr| self.expr(expr)).collect()
    }

    fn expr(&self, expr: ExprId) -> Vec<Sign> {
        match &self.tree[expr].kind {
            ExprKind::Integer(number) => fixed(number),
            ExprKind::Real(number) if self.grain == Grain::Fine => fixed(format!("{number:?}")),
            ExprKind::Real(number) => fixed(number),
            ExprKind::Logical(truth) => fixed(truth),
            ExprKind::Text(_) => fixed("'"),
            ExprKind::HugeInteger | ExprKind::Broken => fixed("?"),
            ExprKind::Vector(items) => group("[]", self.exprs(items)),
            ExprKind::Place(place) => self.place(*place),
            ExprKind::Index(base, indexes) => {
                group("[", [self.expr(*base), self.exprs(indexes).concat()])
            }
            ExprKind::Call(call) => self.call(*call),
            ExprKind::Parenthesised(inner) if self.grain == Grain::Fine => {
                group("", [self.expr(*inner)])
            }
            ExprKind::Parenthesised(inner) => self.expr(*inner),
            ExprKind::Unary(op, inner) => group(format!("{op:?}"), [self.expr(*inner)]),
            ExprKind::Binary(binary) => self.binary(*binary),
        }
    }

    fn binary(&self, Binary { op, left, right, .. }: Binary) -> Vec<Sign> {
        use {Arithmetic::*, Comparison::*};
        let (mut symbol, mut sides) = (op.symbol(), [self.expr(left), self.expr(right)]);
        match op {
            _ if self.grain == Grain::Fine => {}
            BinaryOp::Comparison(comparison @ (Greater | GreaterOrEqual)) => {
                symbol = if comparison == Greater { Less } else { LessOrEqual }.symbol();
                sides.reverse();
            }
            BinaryOp::Arithmetic(Add | Multiply)
            | BinaryOp::Comparison(Equal | NotEqual)
            | BinaryOp::And
            | BinaryOp::Or => sides.sort_by_cached_key(|side| hash(side)),
            _ => {}
        }
        group(symbol, sides)
    }

    fn place(&self, place: PlaceId) -> Vec<Sign> {
        let place = &self.tree[place];
        let variable = vec![Sign::Variable(place.name.variable)];
        if place.indexes.is_empty() {
            return variable;
        }
        group("[", [variable, self.exprs(&place.indexes).concat()])
    }

    fn call(&self, call: CallId) -> Vec<Sign> {
        let call = &self.tree[call];
        let name = match call.callee {
            Callee::Builtin(builtin) => builtin.signature().name,
            Callee::Subprogram(_) | Callee::Unknown => "()",
        };
        group(name, self.exprs(&call.arguments))
    }
}
