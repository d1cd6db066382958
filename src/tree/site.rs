//! How a run says where it is: by ids, which become spans only when a message is written.

use super::{
    CallId, ExprId, PlaceId, RoutineId, Statement, StatementId, StatementKind, Tree, VariableId,
};
use crate::source::Span;

/// Any node at which a run can stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Site {
    Statement(StatementId),
    Expr(ExprId),
    Place(PlaceId),
    Call(CallId),
    /// A subprogram's header.
    Header(RoutineId),
    /// Where a variable is first written.
    Variable(VariableId),
}

/// A line that does something when it runs. A `se` has one for each condition, a `repita` has
/// its `até`, and any other statement has its first line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct LineId {
    pub statement: StatementId,
    /// Which branch of a `se`, from 0. It is 0 for other statements.
    pub branch: usize,
}

impl LineId {
    pub fn first_of(statement: StatementId) -> Self {
        Self { statement, branch: 0 }
    }
}

impl Tree {
    pub fn span_of(&self, site: Site) -> Span {
        match site {
            Site::Statement(statement) => self[statement].span,
            Site::Expr(expr) => self[expr].span,
            Site::Place(place) => self[place].span,
            Site::Call(call) => self[call].span,
            Site::Header(routine) => {
                self[routine].signature.as_ref().map_or(Span::default(), |signature| signature.span)
            }
            Site::Variable(variable) => self[variable].name.span,
        }
    }

    /// From a statement's first word to its closer.
    pub fn extent(&self, statement: StatementId) -> Span {
        let Statement { kind, span, landmarks, .. } = &self[statement];
        match kind {
            StatementKind::Repeat { until_line, .. } => {
                landmarks.opener.unwrap_or(*span).to(*until_line)
            }
            _ => span.to(landmarks.closer.unwrap_or(*span)),
        }
    }

    pub fn lines_of(&self, statement: StatementId) -> impl Iterator<Item = LineId> {
        let count = match &self[statement].kind {
            StatementKind::If { branches, .. } => branches.len(),
            _ => 1,
        };
        (0..count).map(move |branch| LineId { statement, branch })
    }

    pub fn span_of_line(&self, line: LineId) -> Span {
        match &self[line.statement].kind {
            StatementKind::If { branches, .. } => branches[line.branch].line,
            StatementKind::Repeat { until_line, .. } => *until_line,
            _ => self[line.statement].span,
        }
    }

    /// What a `se`, a `senão se`, an `enquanto` or an `até` tests.
    pub fn condition_of(&self, line: LineId) -> Option<ExprId> {
        match &self[line.statement].kind {
            StatementKind::If { branches, .. } => Some(branches[line.branch].condition),
            StatementKind::While { condition, .. } => Some(*condition),
            StatementKind::Repeat { until, .. } => Some(*until),
            _ => None,
        }
    }

    /// The statement that a message at `span` points into: the one whose own line or conditions hold it.
    pub fn statement_at(&self, span: Span) -> Option<StatementId> {
        self.all_statements().into_iter().rfind(|&statement| {
            self[statement].span.contains(span)
                || self
                    .outer_exprs(statement)
                    .into_iter()
                    .any(|expr| self[expr].span.contains(span))
        })
    }
}
