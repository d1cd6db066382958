//! Which expressions the program itself makes real, as `soma / 2.0` or `1.0 * x` do.
//!
//! What is typed doesn't count: `7` typed for a mark is an integer, whatever its reader hoped for.

use std::collections::{HashMap, HashSet};

use crate::builtins::Builtin;
use crate::tree::{Callee, ExprId, ExprKind, StatementKind, Tree, VariableId};

/// The variables, and vectors, that some line gives a real to.
pub(super) struct Reals<'t> {
    tree: &'t Tree,
    variables: HashSet<VariableId>,
}

/// Where an expression's value may come from.
#[derive(Default)]
struct Inputs {
    has_real: bool,
    variables: Vec<VariableId>,
}

impl<'t> Reals<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let mut receivers: HashMap<VariableId, Vec<VariableId>> = HashMap::new();
        let mut pending = Vec::new();
        for (target, from) in flows(tree) {
            pending.extend(from.has_real.then_some(target));
            for source in from.variables {
                receivers.entry(source).or_default().push(target);
            }
        }
        let mut variables = HashSet::new();
        while let Some(variable) = pending.pop() {
            variables.insert(variable);
            pending.extend(receivers.remove(&variable).unwrap_or_default());
        }
        Self { tree, variables }
    }

    pub fn may_be_real(&self, expr: ExprId) -> bool {
        let from = inputs(self.tree, expr);
        from.has_real || from.variables.iter().any(|variable| self.variables.contains(variable))
    }
}

/// Each variable that is given a value, with where that comes from.
fn flows(tree: &Tree) -> Vec<(VariableId, Inputs)> {
    let mut flows = Vec::new();
    for id in tree.all_statements() {
        let target = match &tree[id].kind {
            StatementKind::Assign { target, value } => Some((tree[*target].name.variable, *value)),
            StatementKind::For { range, .. } => Some((range.counter.variable, range.start)),
            StatementKind::Return(value) => tree[tree[id].routine].result.zip(*value),
            _ => None,
        };
        flows.extend(target.map(|(target, value)| (target, inputs(tree, value))));
        for call in tree.calls_in_statement(id) {
            let Callee::Subprogram(routine) = tree[call].callee else { continue };
            let outputs = tree.outputs_of(call);
            for (parameter, &argument) in tree[routine].parameters().zip(&tree[call].arguments) {
                let parameter = parameter.name.variable;
                flows.push((parameter, inputs(tree, argument)));
                if let Some(output) =
                    tree.as_place(argument).filter(|place| outputs.contains(place))
                {
                    let from = Inputs { has_real: false, variables: vec![parameter] };
                    flows.push((tree[output].name.variable, from));
                }
            }
        }
    }
    flows
}

fn inputs(tree: &Tree, expr: ExprId) -> Inputs {
    use Builtin::{Abs, Cosine, Exponential, Logarithm, Round, Sine, SquareRoot};
    let (mut found, mut pending) = (Inputs::default(), vec![expr]);
    while let Some(part) = pending.pop() {
        match &tree[part].kind {
            ExprKind::Real(_) => found.has_real = true,
            ExprKind::Place(place) => found.variables.push(tree[*place].name.variable),
            ExprKind::Call(call) => match tree[*call].callee {
                Callee::Subprogram(routine) => found.variables.extend(tree[routine].result),
                Callee::Builtin(SquareRoot | Sine | Cosine | Logarithm | Exponential) => {
                    found.has_real = true
                }
                Callee::Builtin(Round) => found.has_real |= tree[*call].arguments.len() > 1,
                Callee::Builtin(Abs) => pending.extend(&tree[*call].arguments),
                Callee::Builtin(_) | Callee::Unknown => {}
            },
            _ => pending.extend(tree.child_exprs(part)),
        }
    }
    found
}
