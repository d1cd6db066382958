//! Statements and expressions. Each keeps a span, so that messages can quote the program as written.

use num_bigint::BigInt;

use super::{BinaryOp, CallId, ExprId, PlaceId, RoutineId, StatementId, UnaryOp, VariableId};
use crate::builtins::Builtin;
use crate::source::Span;
use crate::syntax::ast::{Landmarks, Name};

pub(crate) type Block = Vec<StatementId>;

#[derive(Debug, Clone)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    /// Its line; for one with blocks, the first line.
    pub span: Span,
    pub landmarks: Landmarks,
    /// The routine that it is in.
    pub routine: RoutineId,
}

#[derive(Debug, Clone)]
pub(crate) enum StatementKind {
    /// `target ← value`.
    Assign { target: PlaceId, value: ExprId },
    /// `imprima` or `imprimaln`.
    Print { items: Vec<ExprId>, ends_line: bool },
    /// `leia`. Only the slip `x ← leia('…')` has a prompt.
    Read { prompt: Vec<ExprId>, targets: Vec<PlaceId> },
    /// A call on a line of its own.
    Call(CallId),
    /// `se`, each `senão se`, and the `senão`. There is at least one branch.
    If { branches: Vec<Branch>, otherwise: Block },
    /// `enquanto`.
    While { condition: ExprId, body: Block },
    /// `repita … até`.
    Repeat { body: Block, until: ExprId, until_line: Span },
    /// `para`.
    For { range: Counting, body: Block },
    /// `interrompa`.
    Break,
    /// `retorne`.
    Return(Option<ExprId>),
    /// A line with a syntax error, and the names on it, any of which it may have meant to assign.
    Broken(Vec<Mention>),
}

/// A `se` or a `senão se`.
#[derive(Debug, Clone)]
pub(crate) struct Branch {
    pub line: Span,
    pub condition: ExprId,
    pub body: Block,
}

/// The header of a `para`.
#[derive(Debug, Clone)]
pub(crate) struct Counting {
    pub counter: Mention,
    pub start: ExprId,
    pub end: ExprId,
    pub step: Option<ExprId>,
}

#[derive(Debug, Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) enum ExprKind {
    /// Never negative: a sign is an operator.
    Integer(BigInt),
    /// An integer of more digits than the limit. A run that reaches it stops.
    HugeInteger,
    /// Infinite if the literal is too large, which also stops a run that reaches it.
    Real(f64),
    Logical(bool),
    Text(String),
    /// `[a, b, c]`.
    Vector(Vec<ExprId>),
    Place(PlaceId),
    /// Indexes on something that is not a variable: `f(x)[1]`.
    Index(ExprId, Vec<ExprId>),
    Call(CallId),
    /// Kept because some warnings are about parentheses.
    Parenthesised(ExprId),
    Unary(UnaryOp, ExprId),
    Binary(Binary),
    /// Stands in for the condition or bound of a line with a syntax error.
    Broken,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Binary {
    pub op: BinaryOp,
    pub op_span: Span,
    pub left: ExprId,
    pub right: ExprId,
}

/// One appearance of a variable's name.
#[derive(Debug, Clone)]
pub(crate) struct Mention {
    pub variable: VariableId,
    /// As it is spelt here, which may differ in case from other mentions.
    pub written: String,
    pub span: Span,
}

/// A variable, or a cell of one: what can be both read and assigned.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub name: Mention,
    pub indexes: Vec<ExprId>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct Call {
    pub name: Name,
    pub callee: Callee,
    pub arguments: Vec<ExprId>,
    pub role: CallRole,
    pub span: Span,
}

/// What a called name means. The program's own subprograms win over the built-in functions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Callee {
    Subprogram(RoutineId),
    Builtin(Builtin),
    Unknown,
}

/// Whether a call's result is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CallRole {
    Statement,
    Value,
}

impl Statement {
    /// The blocks directly inside it, in the order written.
    pub fn blocks(&self) -> Vec<&Block> {
        match &self.kind {
            StatementKind::If { branches, otherwise } => {
                branches.iter().map(|branch| &branch.body).chain([otherwise]).collect()
            }
            StatementKind::While { body, .. }
            | StatementKind::Repeat { body, .. }
            | StatementKind::For { body, .. } => vec![body],
            StatementKind::Assign { .. }
            | StatementKind::Print { .. }
            | StatementKind::Read { .. }
            | StatementKind::Call(_)
            | StatementKind::Break
            | StatementKind::Return(_)
            | StatementKind::Broken(_) => Vec::new(),
        }
    }

    /// The same blocks as [`Self::blocks`].
    pub(super) fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match &mut self.kind {
            StatementKind::If { branches, otherwise } => {
                branches.iter_mut().map(|branch| &mut branch.body).chain([otherwise]).collect()
            }
            StatementKind::While { body, .. }
            | StatementKind::Repeat { body, .. }
            | StatementKind::For { body, .. } => vec![body],
            _ => Vec::new(),
        }
    }

    /// Whether it is one line, with no block.
    pub fn is_simple(&self) -> bool {
        self.blocks().is_empty()
    }

    pub fn is_loop(&self) -> bool {
        matches!(
            self.kind,
            StatementKind::While { .. } | StatementKind::Repeat { .. } | StatementKind::For { .. }
        )
    }

    /// The places that its `←` or its `leia` gives a value to.
    pub fn targets(&self) -> &[PlaceId] {
        match &self.kind {
            StatementKind::Assign { target, .. } => std::slice::from_ref(target),
            StatementKind::Read { targets, .. } => targets,
            StatementKind::Print { .. }
            | StatementKind::Call(_)
            | StatementKind::If { .. }
            | StatementKind::While { .. }
            | StatementKind::Repeat { .. }
            | StatementKind::For { .. }
            | StatementKind::Break
            | StatementKind::Return(_)
            | StatementKind::Broken(_) => &[],
        }
    }
}
