//! Ways through the tree. Each gives ids for a plain `for` loop, a node before what is inside it:
//!
//! ```text
//! for statement in tree.all_statements() {
//!     for expr in tree.exprs_in_statement(statement) { … }
//! }
//! ```
//!
//! That is the order of the text, except that the main block comes after the subprograms, an `até`
//! belongs to its `repita`, and an assignment's value comes before its target's indexes.
//!
//! A changed tree's arenas may hold nodes that are no longer in the program, so readers walk it
//! instead of listing the arenas.

use super::{
    Arithmetic, Binary, BinaryOp, CallId, Comparison, ExprId, ExprKind, Mention, PlaceId,
    StatementId, StatementKind, Tree,
};

impl Tree {
    /// The statements of every routine, nested ones included.
    pub fn all_statements(&self) -> Vec<StatementId> {
        self.routines().flat_map(|(_, routine)| self.statements_in(&routine.body)).collect()
    }

    /// The statements of a block, nested ones included.
    pub fn statements_in(&self, block: &[StatementId]) -> Vec<StatementId> {
        let mut found = Vec::new();
        let mut pending: Vec<StatementId> = block.iter().rev().copied().collect();
        while let Some(statement) = pending.pop() {
            found.push(statement);
            pending.extend(self[statement].blocks().into_iter().flatten().rev());
        }
        found
    }

    /// The statement's own outermost expressions, not those of its blocks.
    pub fn outer_exprs(&self, statement: StatementId) -> Vec<ExprId> {
        let mut exprs = match &self[statement].kind {
            StatementKind::Assign { value, .. } => vec![*value],
            StatementKind::Print { items, .. } => items.clone(),
            StatementKind::Read { prompt, .. } => prompt.clone(),
            StatementKind::Call(call) => self[*call].arguments.clone(),
            StatementKind::If { branches, .. } => {
                branches.iter().map(|branch| branch.condition).collect()
            }
            StatementKind::While { condition, .. } => vec![*condition],
            StatementKind::Repeat { until, .. } => vec![*until],
            StatementKind::For { range, .. } => {
                [range.start, range.end].into_iter().chain(range.step).collect()
            }
            StatementKind::Return(value) => Vec::from_iter(*value),
            StatementKind::Break | StatementKind::Broken(_) => Vec::new(),
        };
        for &target in self[statement].targets() {
            exprs.extend(&self[target].indexes);
        }
        exprs
    }

    /// The statement's own expressions, and everything inside them.
    pub fn exprs_in_statement(&self, statement: StatementId) -> Vec<ExprId> {
        self.with_descendants(self.outer_exprs(statement))
    }

    /// The expression itself, then everything inside it.
    pub fn expr_and_descendants(&self, expr: ExprId) -> Vec<ExprId> {
        self.with_descendants(vec![expr])
    }

    fn with_descendants(&self, mut pending: Vec<ExprId>) -> Vec<ExprId> {
        let mut found = Vec::with_capacity(16);
        pending.reverse();
        while let Some(part) = pending.pop() {
            found.push(part);
            pending.extend(self.child_exprs(part).rev());
        }
        found
    }

    /// The expressions directly inside this one, in the order that they are evaluated.
    pub fn child_exprs(&self, expr: ExprId) -> impl DoubleEndedIterator<Item = ExprId> {
        let (first, rest): (Option<ExprId>, &[ExprId]) = match &self[expr].kind {
            ExprKind::Vector(items) => (None, items),
            ExprKind::Place(place) => (None, &self[*place].indexes),
            ExprKind::Call(call) => (None, &self[*call].arguments),
            ExprKind::Index(base, indexes) => (Some(*base), indexes),
            ExprKind::Parenthesised(inner) | ExprKind::Unary(_, inner) => (Some(*inner), &[]),
            ExprKind::Binary(binary) => (Some(binary.left), std::slice::from_ref(&binary.right)),
            ExprKind::Integer(_)
            | ExprKind::HugeInteger
            | ExprKind::Real(_)
            | ExprKind::Logical(_)
            | ExprKind::Text(_)
            | ExprKind::Broken => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// Every call that the statement itself makes.
    pub fn calls_in_statement(&self, statement: StatementId) -> Vec<CallId> {
        let mut calls = Vec::new();
        if let StatementKind::Call(call) = self[statement].kind {
            calls.push(call);
        }
        for expr in self.exprs_in_statement(statement) {
            if let ExprKind::Call(call) = self[expr].kind {
                calls.push(call);
            }
        }
        calls
    }

    /// The variables and cells inside an expression.
    pub fn places_in_expr(&self, expr: ExprId) -> Vec<PlaceId> {
        let mut places = Vec::new();
        for part in self.expr_and_descendants(expr) {
            if let ExprKind::Place(place) = self[part].kind {
                places.push(place);
            }
        }
        places
    }

    /// The variables and cells inside the statement's own expressions.
    pub fn places_in_statement(&self, statement: StatementId) -> Vec<PlaceId> {
        self.outer_exprs(statement).into_iter().flat_map(|expr| self.places_in_expr(expr)).collect()
    }

    /// The names that the statement gives a value to, apart from the `saídas` of its calls.
    pub fn assigned_by(&self, statement: StatementId) -> Vec<&Mention> {
        match &self[statement].kind {
            StatementKind::For { range, .. } => vec![&range.counter],
            StatementKind::Broken(names) => names.iter().collect(),
            _ => self[statement].targets().iter().map(|&target| &self[target].name).collect(),
        }
    }

    /// Every variable's name in the statement itself.
    pub fn mentions_in_statement(&self, statement: StatementId) -> Vec<&Mention> {
        let mut mentions = self.assigned_by(statement);
        mentions
            .extend(self.places_in_statement(statement).into_iter().map(|place| &self[place].name));
        mentions
    }

    /// What the program calculates with, counts to, or compares with a number.
    pub fn numeric_operands(&self) -> Vec<ExprId> {
        let is_literal =
            |side: &ExprId| matches!(self[*side].kind, ExprKind::Integer(_) | ExprKind::Real(_));
        let mut numbers = Vec::new();
        for statement in self.all_statements() {
            if let StatementKind::For { range, .. } = &self[statement].kind
                && is_literal(&range.start)
            {
                numbers.push(range.end);
            }
            for binary in
                self.exprs_in_statement(statement).into_iter().filter_map(|e| self.as_binary(e))
            {
                let sides = [binary.left, binary.right];
                let calculates =
                    matches!(binary.op, BinaryOp::Arithmetic(op) if op != Arithmetic::Add);
                if calculates || sides.iter().any(is_literal) {
                    numbers.extend(sides);
                }
            }
        }
        numbers
    }

    /// Whether any part is only a guess at a line with a syntax error.
    pub fn has_broken_nodes(&self) -> bool {
        let is_broken = |statement: StatementId| {
            matches!(self[statement].kind, StatementKind::Broken(_))
                || self
                    .outer_exprs(statement)
                    .into_iter()
                    .any(|expr| matches!(self[expr].kind, ExprKind::Broken))
        };
        self.subprograms().any(|(_, signature)| signature.is_broken)
            || self.all_statements().into_iter().any(is_broken)
    }

    pub fn without_parentheses(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Parenthesised(inner) = self[expr].kind {
            expr = inner;
        }
        expr
    }

    /// The variable or cell that the expression is, with or without parentheses.
    pub fn as_place(&self, expr: ExprId) -> Option<PlaceId> {
        match self[self.without_parentheses(expr)].kind {
            ExprKind::Place(place) => Some(place),
            _ => None,
        }
    }

    /// Like [`Self::as_place`], but only for a whole variable.
    pub fn as_variable(&self, expr: ExprId) -> Option<PlaceId> {
        self.as_place(expr).filter(|&place| self[place].indexes.is_empty())
    }

    /// The operation that the expression is, if it has no parentheses around it.
    pub fn as_binary(&self, expr: ExprId) -> Option<Binary> {
        match self[expr].kind {
            ExprKind::Binary(binary) => Some(binary),
            _ => None,
        }
    }

    /// Like [`Self::as_binary`], but only for a comparison.
    pub fn as_comparison(&self, expr: ExprId) -> Option<(Comparison, Binary)> {
        match self.as_binary(expr)? {
            binary @ Binary { op: BinaryOp::Comparison(comparison), .. } => {
                Some((comparison, binary))
            }
            _ => None,
        }
    }
}
