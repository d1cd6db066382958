//! From the syntax tree to the resolved tree. It never fails: an unknown variable is a new one, and an
//! unknown subprogram is [`Callee::Unknown`].
//!
//! Variables get their slots as they are met: a statement's targets, then its expressions, then its
//! blocks. Trace tables and messages list variables in that order.

use std::collections::HashMap;

use la_arena::Arena;

use super::{
    Binary, Block, Branch, Call, CallId, CallRole, Callee, Counting, Expr, ExprId, ExprKind,
    Mention, Owner, Parameter, Place, PlaceId, RESULT, Routine, RoutineId, Scope, Signature,
    Statement, StatementId, StatementKind, Tree, Variable, VariableId,
};
use crate::builtins::Builtin;
use crate::source::Span;
use crate::syntax::ast::{
    BlockSyntax, BranchSyntax, CallSyntax, CountingSyntax, ExprForm, ExprSyntax, Landmarks, Name,
    ParameterSyntax, PlaceSyntax, SignatureSyntax, StatementForm, StatementSyntax, SyntaxTree,
};

impl Tree {
    pub fn lower(syntax: SyntaxTree) -> Self {
        // Every routine gets its id first, as a call may come before the subprogram's header.
        let mut routines = Arena::new();
        let mut subprograms = HashMap::new();
        let mut ids = Vec::new();
        for subprogram in &syntax.subprograms {
            let id = routines.alloc(Routine::default());
            subprograms.entry(subprogram.signature.name.key.clone()).or_insert(id);
            ids.push(id);
        }
        let main = routines.alloc(Routine::default());
        let mut tree = Tree {
            title: syntax.title,
            main,
            public_list: Vec::new(),
            publics: Scope::default(),
            subprograms,
            routines,
            variables: Arena::new(),
            statements: Arena::new(),
            exprs: Arena::new(),
            places: Arena::new(),
            calls: Arena::new(),
        };

        Lowerer { tree: &mut tree, routine: main }.publics(syntax.publics);
        for (routine, subprogram) in ids.into_iter().zip(syntax.subprograms) {
            let mut lowerer = Lowerer { tree: &mut tree, routine };
            lowerer.header(subprogram.signature, subprogram.header);
            lowerer.body(subprogram.body, subprogram.landmarks);
        }
        Lowerer { tree: &mut tree, routine: main }.body(syntax.main, syntax.main_landmarks);
        tree
    }
}

/// Adds one routine's nodes to the tree.
struct Lowerer<'t> {
    tree: &'t mut Tree,
    routine: RoutineId,
}

impl Lowerer<'_> {
    fn publics(&mut self, list: Vec<ParameterSyntax>) {
        for public in &list {
            if self.tree.publics.find(&public.name.key).is_none() {
                self.declare(&public.name, Owner::Public);
            }
        }
        self.tree.public_list = self.parameters(list);
    }

    fn header(&mut self, header: SignatureSyntax, span: Span) {
        let owner = Owner::Routine(self.routine);
        for parameter in header.inputs.iter().chain(&header.outputs) {
            self.declare(&parameter.name, owner);
        }
        if header.is_function {
            let name = Name { key: RESULT.to_owned(), written: RESULT.to_owned(), span };
            let as_parameter = self.tree[self.routine].scope.find(RESULT);
            let result = as_parameter.unwrap_or_else(|| self.declare(&name, owner));
            self.tree.routines[self.routine].result = Some(result);
        }
        self.tree.routines[self.routine].signature = Some(Signature {
            name: header.name,
            inputs: self.parameters(header.inputs),
            outputs: self.parameters(header.outputs),
            is_broken: header.is_broken,
            span,
        });
    }

    fn parameters(&mut self, list: Vec<ParameterSyntax>) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        for ParameterSyntax { name, is_vector } in list {
            parameters.push(Parameter { name: self.mention(name), is_vector });
        }
        parameters
    }

    fn declare(&mut self, name: &Name, owner: Owner) -> VariableId {
        let scope = match owner {
            Owner::Public => &mut self.tree.publics,
            Owner::Routine(routine) => &mut self.tree.routines[routine].scope,
        };
        let slot = scope.variables.len();
        let variable = self.tree.variables.alloc(Variable { name: name.clone(), owner, slot });
        scope.add(name.key.clone(), variable);
        variable
    }

    /// The variable that `name` means here, which is a new local if there is none yet.
    fn resolve(&mut self, name: &Name) -> VariableId {
        match self.tree.variable_named(self.routine, &name.key) {
            Some(variable) => variable,
            None => self.declare(name, Owner::Routine(self.routine)),
        }
    }

    fn mention(&mut self, name: Name) -> Mention {
        Mention { variable: self.resolve(&name), written: name.written, span: name.span }
    }

    fn body(&mut self, body: BlockSyntax, landmarks: Landmarks) {
        self.tree.routines[self.routine].landmarks = landmarks;
        self.tree.routines[self.routine].body = self.block(body);
    }

    fn block(&mut self, block: BlockSyntax) -> Block {
        block.into_iter().map(|statement| self.statement(statement)).collect()
    }

    fn statement(&mut self, statement: StatementSyntax) -> StatementId {
        let kind = match statement.kind {
            StatementForm::Assign { target, value } => {
                // The target gets its slot first, then the value's variables, then those in the indexes.
                self.resolve(&target.name);
                let value = self.expr(value);
                StatementKind::Assign { target: self.place(target), value }
            }
            StatementForm::Print { items, ends_line } => {
                StatementKind::Print { items: self.exprs(items), ends_line }
            }
            StatementForm::Read { prompt, targets } => self.read(prompt, targets),
            StatementForm::Call(call) => StatementKind::Call(self.call(call, CallRole::Statement)),
            StatementForm::If { branches, otherwise } => self.decision(branches, otherwise),
            StatementForm::While { condition, body } => {
                StatementKind::While { condition: self.expr(condition), body: self.block(body) }
            }
            StatementForm::Repeat { body, until, until_line } => {
                let until = self.expr(until);
                StatementKind::Repeat { body: self.block(body), until, until_line }
            }
            StatementForm::For { range, body } => {
                StatementKind::For { range: self.counting(*range), body: self.block(body) }
            }
            StatementForm::Break => StatementKind::Break,
            StatementForm::Return(value) => {
                StatementKind::Return(value.map(|value| self.expr(value)))
            }
            StatementForm::Broken(names) => {
                StatementKind::Broken(names.into_iter().map(|name| self.mention(name)).collect())
            }
        };
        let (span, landmarks) = (statement.span, statement.landmarks);
        self.tree.statements.alloc(Statement { kind, span, landmarks, routine: self.routine })
    }

    fn read(&mut self, prompt: Vec<ExprSyntax>, targets: Vec<PlaceSyntax>) -> StatementKind {
        // The targets get their slots before any variable in the prompt or the indexes.
        for target in &targets {
            self.resolve(&target.name);
        }
        let prompt = self.exprs(prompt);
        let targets = targets.into_iter().map(|target| self.place(target)).collect();
        StatementKind::Read { prompt, targets }
    }

    fn decision(&mut self, written: Vec<BranchSyntax>, otherwise: BlockSyntax) -> StatementKind {
        // All the conditions get their variables' slots before any of the blocks.
        let mut branches = Vec::new();
        let mut bodies = Vec::new();
        for BranchSyntax { line, condition, body } in written {
            branches.push(Branch { line, condition: self.expr(condition), body: Block::new() });
            bodies.push(body);
        }
        for (branch, body) in branches.iter_mut().zip(bodies) {
            branch.body = self.block(body);
        }
        StatementKind::If { branches, otherwise: self.block(otherwise) }
    }

    fn counting(&mut self, range: CountingSyntax) -> Counting {
        Counting {
            counter: self.mention(range.counter),
            start: self.expr(range.start),
            end: self.expr(range.end),
            step: range.step.map(|step| self.expr(step)),
        }
    }

    fn exprs(&mut self, exprs: Vec<ExprSyntax>) -> Vec<ExprId> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: ExprSyntax) -> ExprId {
        let kind = match expr.kind {
            ExprForm::Integer(number) => ExprKind::Integer(number),
            ExprForm::HugeInteger => ExprKind::HugeInteger,
            ExprForm::Real(number) => ExprKind::Real(number),
            ExprForm::Logical(truth) => ExprKind::Logical(truth),
            ExprForm::Text(text) => ExprKind::Text(text),
            ExprForm::Vector(items) => ExprKind::Vector(self.exprs(items)),
            ExprForm::Place(place) => ExprKind::Place(self.place(place)),
            ExprForm::Index(base, indexes) => {
                ExprKind::Index(self.expr(*base), self.exprs(indexes))
            }
            ExprForm::Call(call) => ExprKind::Call(self.call(call, CallRole::Value)),
            ExprForm::Parenthesised(inner) => ExprKind::Parenthesised(self.expr(*inner)),
            ExprForm::Unary(op, operand) => ExprKind::Unary(op, self.expr(*operand)),
            ExprForm::Binary(binary) => ExprKind::Binary(Binary {
                op: binary.op,
                op_span: binary.op_span,
                left: self.expr(binary.left),
                right: self.expr(binary.right),
            }),
            ExprForm::Broken => ExprKind::Broken,
        };
        self.tree.exprs.alloc(Expr { kind, span: expr.span })
    }

    fn place(&mut self, place: PlaceSyntax) -> PlaceId {
        let name = self.mention(place.name);
        let indexes = self.exprs(place.indexes);
        self.tree.places.alloc(Place { name, indexes, span: place.span })
    }

    fn call(&mut self, call: CallSyntax, role: CallRole) -> CallId {
        let callee = match self.tree.subprogram_named(&call.name.key) {
            Some(routine) => Callee::Subprogram(routine),
            None => Builtin::named(&call.name.key).map_or(Callee::Unknown, Callee::Builtin),
        };
        let arguments = self.exprs(call.arguments);
        self.tree.calls.alloc(Call { name: call.name, callee, arguments, role, span: call.span })
    }
}
