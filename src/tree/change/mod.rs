//! Small changes to a program, made on its tree so that the copy runs without being parsed again.
//!
//! Each change is also an edit of the text, and the two mean the same: `nodes` makes the one and
//! `text` the other.

mod grouping;
mod nodes;
mod text;

use num_bigint::BigInt;

use super::{Arithmetic, BinaryOp, ExprId, LineId, PlaceId, StatementId, VariableId};
use crate::builtins::Builtin;

#[derive(Debug, Clone)]
pub(crate) enum Change {
    /// Writes this in place of an expression.
    Replace(ExprId, Term),
    /// Gives a binary expression this operator.
    Operator(ExprId, BinaryOp),
    /// Puts parentheses from one operand to another of the same run of operators.
    Parenthesise {
        first: ExprId,
        last: ExprId,
    },
    /// Makes a variable or a cell another variable's.
    Rename(PlaceId, VariableId),
    /// Gives a position to a variable that has none.
    Index(PlaceId, Term),
    /// Drops a statement, with its blocks.
    Remove(StatementId),
    Move(StatementId, Gap),
    /// Two statements with no blocks trade places.
    Swap(StatementId, StatementId),
    Insert(NewLine, Gap),
    /// Writes this in place of a statement that has no blocks.
    Rewrite(StatementId, NewLine),
    /// Gives one more item to an `imprima` that has some.
    AppendItem(StatementId, Term),
    /// `imprimaln` for `imprima`, or the other way round.
    ToggleLineEnd(StatementId),
    /// Makes the `second`, a `se`, the `senão se` of the `se` just before it, which has no `senão`.
    Join {
        first: StatementId,
        second: StatementId,
    },
    /// Makes a `senão se` start a `se` of its own.
    Split(LineId),
    /// Makes the last `senão se` of a `se` that has no `senão` its `senão`.
    LastToOtherwise(StatementId),
    /// Makes the `count` statements after a `se` that has no `senão` its `senão`.
    TakeAsOtherwise {
        decision: StatementId,
        count: usize,
    },
    /// In `a ← b` and then `b ← a`, works out the `second`'s value beforehand, in a new variable.
    KeepAside {
        first: StatementId,
        second: StatementId,
    },
    /// Makes a `se` of one branch an `enquanto`.
    IfToWhile(StatementId),
    /// Makes an `enquanto` a `repita`, or the other way round, with this condition.
    TestAtOtherEnd(StatementId, Term),
    /// Gives `passo -1` to a `para` that has no `passo`.
    CountDown(StatementId),
}

/// An expression to be written. Its operators bind as its text says, whatever its shape here.
#[derive(Debug, Clone)]
pub(crate) enum Term {
    /// One that the program has.
    Written(ExprId),
    /// Likewise for a variable or a cell that is assigned to.
    Place(PlaceId),
    Integer(BigInt),
    /// Finite.
    Real(f64),
    Logical(bool),
    /// It has no line break, and quotes of at most one kind.
    Text(String),
    Variable(VariableId),
    Cell(VariableId, Box<Term>),
    Call(Builtin, Box<Term>),
    Not(Box<Term>),
    Parenthesised(Box<Term>),
    Binary(Box<Term>, BinaryOp, Box<Term>),
}

/// A statement to be written.
#[derive(Debug, Clone)]
pub(crate) enum NewLine {
    Assign(VariableId, Term),
    Read(VariableId),
    Print(VariableId),
    EndLine,
    Break,
}

/// A place between two statements, or at an end of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    Before(StatementId),
    After(StatementId),
}

impl Term {
    pub fn integer(number: i64) -> Self {
        Self::Integer(number.into())
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Real(_) | Self::Logical(_) | Self::Text(_))
    }

    pub fn then(self, op: BinaryOp, right: Self) -> Self {
        Self::Binary(Box::new(self), op, Box::new(right))
    }

    pub fn calculated(self, op: Arithmetic, right: Self) -> Self {
        self.then(BinaryOp::Arithmetic(op), right)
    }

    pub fn parenthesised(self) -> Self {
        Self::Parenthesised(Box::new(self))
    }
}

impl Gap {
    /// The statement that it is beside.
    pub fn neighbour(self) -> StatementId {
        let (Self::Before(statement) | Self::After(statement)) = self;
        statement
    }
}
