//! Makes one function of a shortcut, its operands and the statement that it is in.
//!
//! Each macro compiles its body once for each case of an enum, with the case's own type bound to
//! the name. Every combination costs build time, so only the frequent ones are fused.

use super::shortcut::{Operand, PlaceShortcut, Side, TestShortcut, ValueShortcut};
use crate::runtime::nodes::control::If;
use crate::runtime::nodes::expression::for_operator;
use crate::runtime::nodes::loops::While;
use crate::runtime::nodes::{AnyEval, AnyExec, AnyTest};
use crate::runtime::shortcuts::condition::{Compare, IsTrue, ShortCircuit};
use crate::runtime::shortcuts::expression::Operation;
use crate::runtime::shortcuts::place::{Local, Target};
use crate::runtime::shortcuts::statement::Store;
use crate::runtime::shortcuts::term::{Leaf, Term, TermOperator};
use crate::runtime::shortcuts::{AnyPeek, AnyPeekTest, Fronted};
use crate::tree::Arithmetic;

macro_rules! for_operand {
    ($operand:expr, |$name:ident| $body:expr) => {
        match $operand {
            Operand::Local($name) => $body,
            Operand::Constant($name) => $body,
            Operand::Cell($name) => $body,
            Operand::Term($name) => $body,
            Operand::Other($name) => $body,
        }
    };
}

macro_rules! for_value {
    ($value:expr, |$name:ident| $body:expr) => {
        match $value {
            ValueShortcut::Operand(operand) => for_operand!(operand, |$name| $body),
            ValueShortcut::Operation(op, left, right) => for_operator!(op, |operator| {
                for_operand!(left, |left| for_operand!(right, |right| {
                    let $name = Operation { operator, left, right };
                    $body
                }))
            }),
        }
    };
}

macro_rules! for_side {
    ($side:expr, |$name:ident| $body:expr) => {
        match $side {
            Side::Simple($name) => $body,
            Side::Other($name) => $body,
        }
    };
}

macro_rules! for_test {
    ($test:expr, |$name:ident| $body:expr) => {
        match $test {
            TestShortcut::Compare(accepted, left, right) => {
                for_operand!(left, |left| for_operand!(right, |right| {
                    let $name = Compare { accepted, left, right };
                    $body
                }))
            }
            TestShortcut::IsTrue(value) => for_operand!(value, |value| {
                let $name = IsTrue(value);
                $body
            }),
            TestShortcut::ShortCircuit(stops_at, left, right) => {
                for_side!(left, |left| for_side!(right, |right| {
                    let $name = ShortCircuit { stops_at, left, right };
                    $body
                }))
            }
            TestShortcut::Other($name) => $body,
        }
    };
}

impl Operand {
    fn as_leaf(&self) -> Option<Leaf> {
        match *self {
            Self::Local(Local(slot)) => Some(Leaf::local(slot)),
            Self::Constant(scalar) => Some(Leaf::constant(scalar)),
            Self::Cell(_) | Self::Term(_) | Self::Other(_) => None,
        }
    }
}

impl ValueShortcut {
    pub fn boxed(self) -> AnyPeek {
        match self {
            Self::Operand(Operand::Other(boxed)) => boxed,
            _ => for_value!(self, |shortcut| Box::new(shortcut)),
        }
    }

    pub fn into_operand(self) -> Operand {
        match self {
            Self::Operand(operand) => operand,
            _ if let Some(term) = self.as_term() => Operand::Term(term),
            _ => Operand::Other(self.boxed()),
        }
    }

    fn as_term(&self) -> Option<Term> {
        let Self::Operation(op, left, right) = self else { return None };
        let op = match op {
            Arithmetic::Add => TermOperator::Add,
            Arithmetic::Subtract => TermOperator::Subtract,
            Arithmetic::Multiply => TermOperator::Multiply,
            Arithmetic::Mod => TermOperator::Mod,
            Arithmetic::Divide | Arithmetic::Div | Arithmetic::Power => return None,
        };
        Some(Term { op, left: left.as_leaf()?, right: right.as_leaf()? })
    }

    pub fn in_front_of(self, node: AnyEval) -> AnyEval {
        match self {
            // The node is no slower.
            Self::Operand(Operand::Local(_) | Operand::Constant(_)) => node,
            _ => for_operand!(self.into_operand(), |shortcut| Box::new(Fronted { shortcut, node })),
        }
    }

    /// `node` is the whole assignment.
    pub fn stored_in(self, target: PlaceShortcut, node: AnyExec) -> AnyExec {
        match target {
            PlaceShortcut::Local(target) => {
                for_value!(self, |value| Box::new(Fronted {
                    shortcut: Store { target, value },
                    node
                }))
            }
            PlaceShortcut::Public(target) => self.stored_as_operand(target, node),
            PlaceShortcut::Cell(target) => self.stored_as_operand(target, node),
            PlaceShortcut::AnyCell(target) => self.stored_as_operand(target, node),
            PlaceShortcut::MatrixCell(target) => self.stored_as_operand(target, node),
            PlaceShortcut::AnyMatrixCell(target) => self.stored_as_operand(target, node),
        }
    }

    fn stored_as_operand(self, target: impl Target, node: AnyExec) -> AnyExec {
        for_operand!(self.into_operand(), |value| Box::new(Fronted {
            shortcut: Store { target, value },
            node
        }))
    }
}

impl TestShortcut {
    pub fn boxed(self) -> AnyPeekTest {
        match self {
            Self::Other(boxed) => boxed,
            _ => for_test!(self, |shortcut| Box::new(shortcut)),
        }
    }

    pub fn into_side(self) -> Side {
        match &self {
            Self::Compare(accepted, left, right)
                if let Some((left, right)) = left.as_leaf().zip(right.as_leaf()) =>
            {
                Side::Simple(Compare { accepted: *accepted, left, right })
            }
            _ => Side::Other(self.boxed()),
        }
    }

    pub fn in_front_of(self, node: AnyTest) -> AnyTest {
        Box::new(Fronted { shortcut: self.boxed(), node })
    }

    pub fn deciding(self, node: If) -> AnyExec {
        for_test!(self, |shortcut| Box::new(Fronted { shortcut, node }))
    }

    pub fn repeating(self, node: While) -> AnyExec {
        for_test!(self, |shortcut| Box::new(Fronted { shortcut, node }))
    }
}
