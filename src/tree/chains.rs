//! Runs of `+` and `-`, taken as a whole.
//!
//! Whether a `+` joins a text and a number depends on the other terms: it does in `n + x + ' anos'`,
//! where a quoted text shows that the author is putting a message together.

use std::collections::HashSet;

use super::{Arithmetic, BinaryOp, ExprId, ExprKind, StatementId, StatementKind, Tree};
use crate::source::Span;
use crate::syntax::operator::precedence;

/// `a + b - c`, which is calculated from left to right.
pub(crate) struct Chain {
    pub first: ExprId,
    /// At least one.
    pub links: Vec<Link>,
    /// It is a whole item of an `imprima`, where commas could stand between its terms.
    pub is_printed: bool,
}

/// An operator and the term after it.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The chain up to and including this term.
    pub so_far: ExprId,
    pub adds: bool,
    pub op_span: Span,
    pub term: ExprId,
}

impl Chain {
    pub fn terms(&self) -> impl Iterator<Item = ExprId> {
        std::iter::once(self.first).chain(self.links.iter().map(|link| link.term))
    }

    pub fn whole(&self) -> ExprId {
        self.links.last().map_or(self.first, |link| link.so_far)
    }
}

impl Tree {
    pub fn all_chains(&self) -> Vec<Chain> {
        self.all_statements().into_iter().flat_map(|statement| self.chains_in(statement)).collect()
    }

    /// Those in the statement itself, each before any inside its terms.
    fn chains_in(&self, statement: StatementId) -> Vec<Chain> {
        let exprs = self.exprs_in_statement(statement);
        if exprs.iter().all(|&expr| {
            self.as_binary(expr).is_none_or(|own| own.op.precedence() != precedence::SUM)
        }) {
            return Vec::new();
        }
        let printed: HashSet<ExprId> = match &self[statement].kind {
            StatementKind::Print { items, .. } | StatementKind::Read { prompt: items, .. } => {
                items.iter().copied().collect()
            }
            _ => HashSet::new(),
        };
        let (mut chains, mut linked) = (Vec::new(), HashSet::new());
        for expr in exprs {
            if !linked.contains(&expr)
                && let Some(chain) = self.as_chain(expr)
            {
                linked.extend(chain.links.iter().map(|link| link.so_far));
                chains.push(Chain { is_printed: printed.contains(&expr), ..chain });
            }
        }
        chains
    }

    /// Whether a term is a text between quotes, or a chain in parentheses that has one.
    pub fn holds_quoted_text(&self, chain: &Chain) -> bool {
        chain.terms().map(|term| self.without_parentheses(term)).any(|term| {
            matches!(self[term].kind, ExprKind::Text(_))
                || self.as_chain(term).is_some_and(|inner| self.holds_quoted_text(&inner))
        })
    }

    /// The chain that the expression is, if it has no parentheses around it.
    pub fn as_chain(&self, whole: ExprId) -> Option<Chain> {
        let (mut first, mut links) = (whole, Vec::new());
        while let Some(binary) = self.as_binary(first)
            && let BinaryOp::Arithmetic(op @ (Arithmetic::Add | Arithmetic::Subtract)) = binary.op
        {
            let adds = op == Arithmetic::Add;
            links.push(Link { so_far: first, adds, op_span: binary.op_span, term: binary.right });
            first = binary.left;
        }
        links.reverse();
        (!links.is_empty()).then_some(Chain { first, links, is_printed: false })
    }
}
