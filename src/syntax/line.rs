//! What one line says, before we know how the lines nest.

use super::ast::{
    CountingSyntax, ExprSyntax, Name, ParameterSyntax, SignatureSyntax, StatementForm,
};
use crate::source::Span;

#[derive(Debug)]
pub(crate) struct Line {
    pub kind: LineKind,
    pub span: Span,
    /// The width of the white space before it.
    pub indent: usize,
    /// It had a syntax error, or we made it up to close a block.
    pub is_guess: bool,
}

#[derive(Debug)]
pub(crate) enum LineKind {
    /// A statement with no block.
    Simple(StatementForm),
    If(ExprSyntax),
    ElseIf(ExprSyntax),
    Else,
    While(ExprSyntax),
    For(Box<CountingSyntax>),
    Repeat,
    Until(ExprSyntax),
    /// A closer, with what it closes (a bare `fim` closes anything) and the name after it.
    End(Option<BlockKind>, Option<Name>),
    Begin,
    Program(Option<Name>),
    Header(SignatureSyntax),
    /// `variáveis públicas`, and the names on its line.
    Publics(Vec<ParameterSyntax>),
    /// A further line of public variables.
    Names(Vec<ParameterSyntax>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum BlockKind {
    If,
    While,
    For,
    Repeat,
    Function,
    Procedure,
    Main,
}

impl LineKind {
    pub fn is_else(&self) -> bool {
        matches!(self, Self::Else | Self::ElseIf(_))
    }

    /// Whether this line ends a block for good: a `fim` of any kind, a `próximo` or an `até`.
    pub fn is_closer(&self) -> bool {
        matches!(self, Self::End(..) | Self::Until(_))
    }

    /// Its outermost expressions, in the order written.
    pub fn exprs(&self) -> Vec<&ExprSyntax> {
        match self {
            Self::If(expr) | Self::ElseIf(expr) | Self::While(expr) | Self::Until(expr) => {
                vec![expr]
            }
            Self::For(range) => [&range.start, &range.end].into_iter().chain(&range.step).collect(),
            Self::Simple(StatementForm::Assign { target, value }) => {
                target.indexes.iter().chain([value]).collect()
            }
            Self::Simple(StatementForm::Print { items, .. }) => items.iter().collect(),
            Self::Simple(StatementForm::Read { prompt, targets }) => {
                targets.iter().flat_map(|target| &target.indexes).chain(prompt).collect()
            }
            Self::Simple(StatementForm::Call(call)) => call.arguments.iter().collect(),
            Self::Simple(StatementForm::Return(value)) => value.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The block that this line opens, `início` aside: what that opens depends on the line before.
    pub fn opens(&self) -> Option<BlockKind> {
        match self {
            Self::If(_) => Some(BlockKind::If),
            Self::While(_) => Some(BlockKind::While),
            Self::For(_) => Some(BlockKind::For),
            Self::Repeat => Some(BlockKind::Repeat),
            Self::Header(signature) if signature.is_function => Some(BlockKind::Function),
            Self::Header(_) => Some(BlockKind::Procedure),
            Self::Program(_) => Some(BlockKind::Main),
            _ => None,
        }
    }
}

impl BlockKind {
    /// The word that opens such a block.
    pub fn opener(self) -> &'static str {
        match self {
            Self::If => "se",
            Self::While => "enquanto",
            Self::For => "para",
            Self::Repeat => "repita",
            Self::Function => "função",
            Self::Procedure => "procedimento",
            Self::Main => "início",
        }
    }

    pub fn closer(self) -> &'static str {
        match self {
            Self::If => "fim se",
            Self::While => "fim enquanto",
            Self::For => "próximo",
            Self::Repeat => "até",
            Self::Function | Self::Procedure | Self::Main => "fim",
        }
    }

    pub fn is_routine(self) -> bool {
        matches!(self, Self::Function | Self::Procedure | Self::Main)
    }
}

impl Line {
    /// The line that closes the block that this one opens, as the course writes it.
    pub fn closer(&self) -> String {
        match &self.kind {
            LineKind::For(range) if !self.is_guess => format!("próximo {}", range.counter.written),
            kind => kind.opens().unwrap_or(BlockKind::Main).closer().to_owned(),
        }
    }
}
