//! The syntax tree. Every node keeps its span, so later phases can quote the program as it was written.

use num_bigint::BigInt;

pub(crate) use super::operator::{Arithmetic, BinaryOp, Comparison, UnaryOp};
use crate::source::Span;

#[derive(Debug, Default, Clone)]
pub(crate) struct Tree {
    pub publics: Vec<Parameter>,
    pub subprograms: Vec<Subprogram>,
    /// The name after `programa`.
    pub title: Option<Name>,
    pub main: Block,
}

#[derive(Debug, Clone)]
pub(crate) struct Name {
    /// The same for every spelling of this name.
    pub key: String,
    pub written: String,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct Parameter {
    pub name: Name,
    /// Written as `v[]`.
    pub is_vector: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Signature {
    pub name: Name,
    pub is_function: bool,
    pub inputs: Vec<Parameter>,
    pub outputs: Vec<Parameter>,
    /// The header had a syntax error, so its parameters are only a guess.
    pub is_broken: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Subprogram {
    pub signature: Signature,
    pub header: Span,
    pub body: Block,
}

pub(crate) type Block = Vec<Statement>;

#[derive(Debug, Clone)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    /// The statement's line; for a block, its first.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) enum StatementKind {
    Assign {
        target: Place,
        value: Expr,
    },
    Print {
        items: Vec<Expr>,
        ends_line: bool,
    },
    /// Only the slip `x ← leia('…')` has a prompt.
    Read {
        prompt: Vec<Expr>,
        targets: Vec<Place>,
    },
    Call(Call),
    If {
        branches: Vec<Branch>,
        otherwise: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Repeat {
        body: Block,
        until: Expr,
        until_line: Span,
    },
    For {
        range: Box<Counting>,
        body: Block,
    },
    Break,
    Return(Option<Expr>),
    /// A line with a syntax error, and the names on it, any of which it may have meant to assign.
    Broken(Vec<Name>),
}

/// A `se` or a `senão se`.
#[derive(Debug, Clone)]
pub(crate) struct Branch {
    pub line: Span,
    pub condition: Expr,
    pub body: Block,
}

/// The header of a `para`.
#[derive(Debug, Clone)]
pub(crate) struct Counting {
    pub counter: Name,
    pub start: Expr,
    pub end: Expr,
    pub step: Option<Expr>,
}

/// A variable, or a cell of one.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub name: Name,
    pub indexes: Vec<Expr>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct Call {
    pub name: Name,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) enum ExprKind {
    Integer(BigInt),
    Real(f64),
    Logical(bool),
    Text(String),
    Vector(Vec<Expr>),
    Place(Place),
    /// Indexing something that is not a variable: `f(x)[1]`.
    Index(Box<Expr>, Vec<Expr>),
    Call(Call),
    Parenthesised(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(Box<Binary>),
    /// An integer of more digits than the limit. A run that reaches it stops.
    HugeInteger,
    /// Stands in for the condition or bound of a line with a syntax error.
    Broken,
}

#[derive(Debug, Clone)]
pub(crate) struct Binary {
    pub op: BinaryOp,
    pub op_span: Span,
    pub left: Expr,
    pub right: Expr,
}

impl Signature {
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.inputs.iter().chain(&self.outputs)
    }
}

impl Expr {
    pub fn without_parentheses(&self) -> &Expr {
        match &self.kind {
            ExprKind::Parenthesised(inner) => inner.without_parentheses(),
            _ => self,
        }
    }

    pub fn as_place(&self) -> Option<&Place> {
        match &self.without_parentheses().kind {
            ExprKind::Place(place) => Some(place),
            _ => None,
        }
    }

    pub fn as_variable(&self) -> Option<&Name> {
        self.as_place().filter(|place| place.indexes.is_empty()).map(|place| &place.name)
    }

    /// This comparison, if it is one and has no parentheses around it.
    pub fn as_bare_comparison(&self) -> Option<&Binary> {
        match &self.kind {
            ExprKind::Binary(binary) if matches!(binary.op, BinaryOp::Comparison(_)) => {
                Some(binary)
            }
            _ => None,
        }
    }

    /// The expressions directly inside this one, in the order that they are evaluated.
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (first, rest): (Option<&Expr>, &[Expr]) = match &self.kind {
            ExprKind::Vector(items) => (None, items),
            ExprKind::Place(place) => (None, &place.indexes),
            ExprKind::Call(call) => (None, &call.arguments),
            ExprKind::Index(base, indexes) => (Some(base), indexes),
            ExprKind::Parenthesised(inner) | ExprKind::Unary(_, inner) => (Some(inner), &[]),
            ExprKind::Binary(binary) => (Some(&binary.left), std::slice::from_ref(&binary.right)),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest)
    }

    /// Visits this expression, then everything inside it.
    pub fn walk<'t>(&'t self, visit: &mut impl FnMut(&'t Expr)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }
}

impl Statement {
    /// The statement's own outermost expressions, not those of its blocks.
    pub fn expressions(&self) -> Vec<&Expr> {
        use StatementKind::*;
        match &self.kind {
            Assign { target, value } => std::iter::once(value).chain(&target.indexes).collect(),
            Print { items, .. } => items.iter().collect(),
            Read { prompt, targets } => {
                prompt.iter().chain(targets.iter().flat_map(|place| &place.indexes)).collect()
            }
            Call(call) => call.arguments.iter().collect(),
            If { branches, .. } => branches.iter().map(|branch| &branch.condition).collect(),
            While { condition, .. } | Repeat { until: condition, .. } => vec![condition],
            For { range, .. } => {
                [&range.start, &range.end].into_iter().chain(&range.step).collect()
            }
            Return(value) => value.iter().collect(),
            Break | Broken(_) => Vec::new(),
        }
    }

    pub fn blocks(&self) -> Vec<&Block> {
        use StatementKind::*;
        match &self.kind {
            If { branches, otherwise } => {
                branches.iter().map(|branch| &branch.body).chain([otherwise]).collect()
            }
            While { body, .. } | Repeat { body, .. } | For { body, .. } => vec![body],
            _ => Vec::new(),
        }
    }

    pub fn is_loop(&self) -> bool {
        matches!(
            self.kind,
            StatementKind::While { .. } | StatementKind::Repeat { .. } | StatementKind::For { .. }
        )
    }

    /// Visits the statement's own expressions and everything inside them.
    pub fn walk_expressions<'t>(&'t self, visit: &mut impl FnMut(&'t Expr)) {
        self.expressions().into_iter().for_each(|expr| expr.walk(visit));
    }

    /// Every call that the statement itself makes.
    pub fn calls(&self) -> Vec<&Call> {
        let mut calls = Vec::new();
        if let StatementKind::Call(call) = &self.kind {
            calls.push(call);
        }
        self.walk_expressions(&mut |expr| {
            if let ExprKind::Call(call) = &expr.kind {
                calls.push(call);
            }
        });
        calls
    }
}

/// Visits every statement of a block, nested ones included, in the order written.
pub(crate) fn walk<'t>(block: &'t [Statement], visit: &mut impl FnMut(&'t Statement)) {
    for statement in block {
        visit(statement);
        statement.blocks().into_iter().for_each(|inner| walk(inner, visit));
    }
}

impl Tree {
    /// The body of each subprogram, then the main block. Later phases number routines in this order.
    pub fn routines(&self) -> impl Iterator<Item = (Option<&Subprogram>, &Block)> {
        self.subprograms
            .iter()
            .map(|subprogram| (Some(subprogram), &subprogram.body))
            .chain([(None, &self.main)])
    }

    pub fn walk<'t>(&'t self, visit: &mut impl FnMut(&'t Statement)) {
        self.routines().for_each(|(_, body)| walk(body, visit));
    }
}
