//! Makes changes on a copy of the tree.

use num_traits::Signed;

use super::{Change, Gap, NewLine, Term};
use crate::source::Span;
use crate::syntax::ast::{Landmarks, Name};
use crate::tree::{
    Binary, Block, Call, CallRole, Callee, Expr, ExprId, ExprKind, LineId, Mention, Owner, Place,
    PlaceId, RoutineId, Statement, StatementId, StatementKind, Tree, UnaryOp, Variable, VariableId,
};

impl Tree {
    /// A copy with these changes, made in order. Its spans still refer to the original text, and
    /// new nodes have the span of what they replace or stand beside. Regrouping gives operators new
    /// ids, so no two of the changes may alter how one run of them is grouped.
    pub fn changed(&self, changes: &[Change]) -> Self {
        let mut changer = Changer { original: self, tree: self.clone(), span: Span::default() };
        changes.iter().for_each(|change| changer.make(change));
        changer.tree
    }

    /// The rest of its block.
    pub(super) fn statements_after(&self, statement: StatementId) -> &[StatementId] {
        let bodies = self.routines.values().map(|routine| &routine.body);
        let mut blocks = bodies.chain(self.statements.values().flat_map(Statement::blocks));
        let rest = blocks
            .find_map(|block| Some(&block[block.iter().position(|&own| own == statement)? + 1..]));
        rest.unwrap_or_default()
    }

    /// `aux`, or the like of it that is no variable's or subprogram's.
    pub(super) fn unused_name(&self, routine: RoutineId) -> String {
        let mut names =
            std::iter::once("aux".to_owned()).chain((2..).map(|number| format!("aux{number}")));
        let is_free = |name: &String| {
            self.variable_named(routine, name).is_none() && self.subprogram_named(name).is_none()
        };
        names.find(is_free).unwrap_or_default()
    }

    pub(super) fn add_expr(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.exprs.alloc(Expr { kind, span })
    }
}

struct Changer<'t> {
    /// What terms quote, so that two expressions can trade places.
    original: &'t Tree,
    tree: Tree,
    /// For new nodes.
    span: Span,
}

impl Changer<'_> {
    fn make(&mut self, change: &Change) {
        match *change {
            Change::Replace(expr, ref term) => {
                self.span = self.tree[expr].span;
                let kind = self.kind_of(term);
                let has_operators = matches!(kind, ExprKind::Unary(..) | ExprKind::Binary(_));
                self.tree.exprs[expr].kind = kind;
                if has_operators {
                    self.tree.regroup_around(expr);
                }
            }
            Change::Operator(expr, op) => {
                if let ExprKind::Binary(binary) = &mut self.tree.exprs[expr].kind
                    && std::mem::replace(&mut binary.op, op).precedence() != op.precedence()
                {
                    self.tree.regroup_around(expr);
                }
            }
            Change::Parenthesise { first, last } => self.tree.parenthesise(first, last),
            Change::Rename(place, variable) => {
                self.span = self.tree[place].name.span;
                self.tree.places[place].name = self.mention(variable);
            }
            Change::Index(place, ref term) => {
                self.span = self.tree[place].span;
                let index = self.apart(term);
                self.tree.places[place].indexes.push(index);
            }
            Change::Remove(statement) => self.remove(statement),
            Change::Move(statement, gap) => {
                self.remove(statement);
                self.insert(statement, gap);
            }
            Change::Swap(one, other) => {
                for statement in self.blocks().flatten() {
                    if [one, other].contains(statement) {
                        *statement = if *statement == one { other } else { one };
                    }
                }
            }
            Change::Insert(ref line, gap) => {
                self.span = self.tree[gap.neighbour()].span;
                let kind = self.statement_of(line);
                self.add_statement(kind, gap);
            }
            Change::Rewrite(statement, ref line) => {
                self.span = self.tree[statement].span;
                *self.statement(statement) = self.statement_of(line);
            }
            Change::AppendItem(statement, ref term) => {
                self.span = self.tree[statement].span;
                let item = self.apart(term);
                if let StatementKind::Print { items, .. } = self.statement(statement) {
                    items.push(item);
                }
            }
            Change::ToggleLineEnd(statement) => {
                if let StatementKind::Print { ends_line, .. } = self.statement(statement) {
                    *ends_line = !*ends_line;
                }
            }
            Change::Join { first, second } => self.join(first, second),
            Change::Split(line) => self.split(line),
            Change::LastToOtherwise(statement) => {
                if let StatementKind::If { branches, otherwise } = self.statement(statement)
                    && let Some(last) = branches.pop()
                {
                    *otherwise = last.body;
                }
            }
            Change::TakeAsOtherwise { decision, count } => {
                let taken = self.original.statements_after(decision)[..count].to_vec();
                taken.iter().for_each(|&statement| self.remove(statement));
                if let StatementKind::If { otherwise, .. } = self.statement(decision) {
                    *otherwise = taken;
                }
            }
            Change::KeepAside { first, second } => self.keep_aside(first, second),
            Change::IfToWhile(statement) => {
                if let StatementKind::If { branches, .. } = self.statement(statement)
                    && let Some(only) = branches.pop()
                {
                    *self.statement(statement) =
                        StatementKind::While { condition: only.condition, body: only.body };
                }
            }
            Change::TestAtOtherEnd(statement, ref term) => {
                self.span = self.tree[statement].span;
                let (condition, until_line) = (self.apart(term), self.span);
                let kind = self.statement(statement);
                *kind = match std::mem::replace(kind, StatementKind::Break) {
                    StatementKind::While { body, .. } => {
                        StatementKind::Repeat { body, until: condition, until_line }
                    }
                    StatementKind::Repeat { body, .. } => StatementKind::While { condition, body },
                    other => other,
                };
            }
            Change::CountDown(statement) => {
                self.span = self.tree[statement].span;
                let step = self.expr(&Term::integer(-1));
                if let StatementKind::For { range, .. } = self.statement(statement) {
                    range.step = Some(step);
                }
            }
        }
    }

    fn statement(&mut self, statement: StatementId) -> &mut StatementKind {
        &mut self.tree.statements[statement].kind
    }

    fn blocks(&mut self) -> impl Iterator<Item = &mut Block> {
        let bodies = self.tree.routines.values_mut().map(|routine| &mut routine.body);
        bodies.chain(self.tree.statements.values_mut().flat_map(Statement::blocks_mut))
    }

    fn remove(&mut self, removed: StatementId) {
        self.blocks().for_each(|block| block.retain(|&statement| statement != removed));
    }

    fn insert(&mut self, statement: StatementId, gap: Gap) {
        for block in self.blocks() {
            if let Some(at) = block.iter().position(|&own| own == gap.neighbour()) {
                return block.insert(at + usize::from(matches!(gap, Gap::After(_))), statement);
            }
        }
    }

    fn add_statement(&mut self, kind: StatementKind, gap: Gap) {
        let Statement { span, routine, .. } = self.tree[gap.neighbour()];
        let landmarks = Landmarks::default();
        let statement = self.tree.statements.alloc(Statement { kind, span, landmarks, routine });
        self.insert(statement, gap);
    }

    fn join(&mut self, first: StatementId, second: StatementId) {
        self.remove(second);
        let taken = std::mem::replace(self.statement(second), StatementKind::Break);
        if let StatementKind::If { branches: later, otherwise: last } = taken
            && let StatementKind::If { branches, otherwise } = self.statement(first)
        {
            branches.extend(later);
            *otherwise = last;
        }
    }

    fn split(&mut self, LineId { statement, branch }: LineId) {
        if let StatementKind::If { branches, otherwise } = self.statement(statement) {
            let (branches, otherwise) = (branches.split_off(branch), std::mem::take(otherwise));
            self.add_statement(StatementKind::If { branches, otherwise }, Gap::After(statement));
        }
    }

    fn keep_aside(&mut self, first: StatementId, second: StatementId) {
        let Statement { kind: StatementKind::Assign { value, .. }, span, routine, .. } =
            self.tree[second]
        else {
            return;
        };
        let (written, scope) =
            (self.tree.unused_name(routine), &mut self.tree.routines[routine].scope);
        let name = Name { key: written.clone(), written: written.clone(), span };
        let (owner, slot) = (Owner::Routine(routine), scope.variables.len());
        let aside = self.tree.variables.alloc(Variable { name, owner, slot });
        scope.add(written, aside);
        self.make(&Change::Insert(
            NewLine::Assign(aside, Term::Written(value)),
            Gap::Before(first),
        ));
        self.make(&Change::Replace(value, Term::Variable(aside)));
    }

    fn statement_of(&mut self, line: &NewLine) -> StatementKind {
        match *line {
            NewLine::Assign(variable, ref term) => StatementKind::Assign {
                target: self.place(variable, None),
                value: self.apart(term),
            },
            NewLine::Read(variable) => StatementKind::Read {
                prompt: Vec::new(),
                targets: vec![self.place(variable, None)],
            },
            NewLine::Print(variable) => StatementKind::Print {
                items: vec![self.expr(&Term::Variable(variable))],
                ends_line: true,
            },
            NewLine::EndLine => StatementKind::Print { items: Vec::new(), ends_line: true },
            NewLine::Break => StatementKind::Break,
        }
    }

    fn mention(&self, variable: VariableId) -> Mention {
        Mention { variable, written: self.tree[variable].name.written.clone(), span: self.span }
    }

    fn place(&mut self, variable: VariableId, index: Option<&Term>) -> PlaceId {
        let indexes = Vec::from_iter(index.map(|index| self.apart(index)));
        self.tree.places.alloc(Place { name: self.mention(variable), indexes, span: self.span })
    }

    fn expr(&mut self, term: &Term) -> ExprId {
        let kind = self.kind_of(term);
        self.tree.add_expr(kind, self.span)
    }

    /// For a term that brackets keep apart from any other operators.
    fn apart(&mut self, term: &Term) -> ExprId {
        let expr = self.expr(term);
        self.tree.regroup_around(expr);
        expr
    }

    fn kind_of(&mut self, term: &Term) -> ExprKind {
        match *term {
            Term::Written(expr) => self.original[expr].kind.clone(),
            Term::Place(place) => {
                ExprKind::Place(self.tree.places.alloc(self.original[place].clone()))
            }
            Term::Integer(ref number) if number.is_negative() => {
                ExprKind::Unary(UnaryOp::Minus, self.expr(&Term::Integer(-number)))
            }
            Term::Real(number) if number.is_sign_negative() => {
                ExprKind::Unary(UnaryOp::Minus, self.expr(&Term::Real(-number)))
            }
            Term::Integer(ref number) => ExprKind::Integer(number.clone()),
            Term::Real(number) => ExprKind::Real(number),
            Term::Logical(truth) => ExprKind::Logical(truth),
            Term::Text(ref text) => ExprKind::Text(text.clone()),
            Term::Variable(variable) => ExprKind::Place(self.place(variable, None)),
            Term::Cell(variable, ref index) => ExprKind::Place(self.place(variable, Some(index))),
            Term::Call(builtin, ref argument) => {
                let (written, span) = (builtin.name().to_owned(), self.span);
                let call = Call {
                    name: Name { key: written.clone(), written, span },
                    callee: Callee::Builtin(builtin),
                    arguments: vec![self.apart(argument)],
                    role: CallRole::Value,
                    span,
                };
                ExprKind::Call(self.tree.calls.alloc(call))
            }
            Term::Not(ref operand) => ExprKind::Unary(UnaryOp::Not, self.expr(operand)),
            Term::Parenthesised(ref inner) => ExprKind::Parenthesised(self.apart(inner)),
            Term::Binary(ref left, op, ref right) => {
                let (left, right) = (self.expr(left), self.expr(right));
                ExprKind::Binary(Binary { op, op_span: self.span, left, right })
            }
        }
    }
}
