//! The syntax tree: what the parser makes of a file, with names still as text.
//!
//! Outside `syntax`, only `tree::lower` reads it. The resolved tree has the same shape, and
//! describes each node.

use num_bigint::BigInt;

use super::operator::{BinaryOp, UnaryOp};
use crate::source::Span;

#[derive(Debug, Default)]
pub(crate) struct SyntaxTree {
    pub publics: Vec<ParameterSyntax>,
    pub subprograms: Vec<SubprogramSyntax>,
    /// The name after `programa`.
    pub title: Option<Name>,
    pub main: BlockSyntax,
    pub main_landmarks: Landmarks,
}

/// The lines that frame a routine's or a statement's blocks. They do nothing, but a run passes them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Landmarks {
    /// `início` or `repita`.
    pub opener: Option<Span>,
    /// `senão`.
    pub otherwise: Option<Span>,
    /// A `fim` of any kind, or `próximo`.
    pub closer: Option<Span>,
}

#[derive(Debug, Clone)]
pub(crate) struct Name {
    /// The same for every spelling of this name.
    pub key: String,
    pub written: String,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct ParameterSyntax {
    pub name: Name,
    /// Written as `v[]`.
    pub is_vector: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct SignatureSyntax {
    pub name: Name,
    pub is_function: bool,
    pub inputs: Vec<ParameterSyntax>,
    pub outputs: Vec<ParameterSyntax>,
    /// The header had a syntax error, so its parameters are only a guess.
    pub is_broken: bool,
}

#[derive(Debug)]
pub(crate) struct SubprogramSyntax {
    pub signature: SignatureSyntax,
    pub header: Span,
    pub landmarks: Landmarks,
    pub body: BlockSyntax,
}

pub(crate) type BlockSyntax = Vec<StatementSyntax>;

#[derive(Debug)]
pub(crate) struct StatementSyntax {
    pub kind: StatementForm,
    /// The statement's line; for a block, its first.
    pub span: Span,
    pub landmarks: Landmarks,
}

#[derive(Debug)]
pub(crate) enum StatementForm {
    Assign {
        target: PlaceSyntax,
        value: ExprSyntax,
    },
    Print {
        items: Vec<ExprSyntax>,
        ends_line: bool,
    },
    /// Only the slip `x ← leia('…')` has a prompt.
    Read {
        prompt: Vec<ExprSyntax>,
        targets: Vec<PlaceSyntax>,
    },
    Call(CallSyntax),
    If {
        branches: Vec<BranchSyntax>,
        otherwise: BlockSyntax,
    },
    While {
        condition: ExprSyntax,
        body: BlockSyntax,
    },
    Repeat {
        body: BlockSyntax,
        until: ExprSyntax,
        until_line: Span,
    },
    For {
        range: Box<CountingSyntax>,
        body: BlockSyntax,
    },
    Break,
    Return(Option<ExprSyntax>),
    /// A line with a syntax error, and the names on it, any of which it may have meant to assign.
    Broken(Vec<Name>),
}

/// A `se` or a `senão se`.
#[derive(Debug)]
pub(crate) struct BranchSyntax {
    pub line: Span,
    pub condition: ExprSyntax,
    pub body: BlockSyntax,
}

/// The header of a `para`.
#[derive(Debug)]
pub(crate) struct CountingSyntax {
    pub counter: Name,
    pub start: ExprSyntax,
    pub end: ExprSyntax,
    pub step: Option<ExprSyntax>,
}

/// A variable, or a cell of one.
#[derive(Debug, Clone)]
pub(crate) struct PlaceSyntax {
    pub name: Name,
    pub indexes: Vec<ExprSyntax>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct CallSyntax {
    pub name: Name,
    pub arguments: Vec<ExprSyntax>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct ExprSyntax {
    pub kind: ExprForm,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) enum ExprForm {
    Integer(BigInt),
    Real(f64),
    Logical(bool),
    Text(String),
    Vector(Vec<ExprSyntax>),
    Place(PlaceSyntax),
    /// Indexing something that is not a variable: `f(x)[1]`.
    Index(Box<ExprSyntax>, Vec<ExprSyntax>),
    Call(CallSyntax),
    Parenthesised(Box<ExprSyntax>),
    Unary(UnaryOp, Box<ExprSyntax>),
    Binary(Box<BinarySyntax>),
    /// An integer of more digits than the limit. A run that reaches it stops.
    HugeInteger,
    /// Stands in for the condition or bound of a line with a syntax error.
    Broken,
}

#[derive(Debug, Clone)]
pub(crate) struct BinarySyntax {
    pub op: BinaryOp,
    pub op_span: Span,
    pub left: ExprSyntax,
    pub right: ExprSyntax,
}
