//! Who else can see a variable while a call is under way.
//!
//! Vectors are copied when one that is shared is changed. Where nothing can tell the difference, a
//! call takes the caller's vector instead of sharing it, and so a `saída` costs no copy.

use std::collections::{HashMap, HashSet};

use crate::tree::{
    Callee, ExprId, ExprKind, Owner, Parameter, PlaceId, RoutineId, Tree, VariableId,
};

/// What a program does with its variables, as far as passing them goes.
#[derive(Default)]
pub(crate) struct Sharing {
    /// The variables that have cells assigned.
    filled: HashSet<VariableId>,
    callers: HashMap<RoutineId, Vec<RoutineId>>,
    /// The routines that mention each public variable.
    users: HashMap<VariableId, Vec<RoutineId>>,
    /// The same, with all that call them. Filled in as variables are asked about.
    indirect_users: HashMap<VariableId, HashSet<RoutineId>>,
}

impl Sharing {
    pub fn of(tree: &Tree) -> Self {
        let mut sharing = Self::default();
        if tree.subprograms().next().is_none() {
            return sharing;
        }
        for statement in tree.all_statements() {
            let routine = tree[statement].routine;
            for &target in tree[statement].targets() {
                if !tree[target].indexes.is_empty() {
                    sharing.filled.insert(tree[target].name.variable);
                }
            }
            for name in tree.mentions_in_statement(statement) {
                if tree[name.variable].owner == Owner::Public {
                    sharing.users.entry(name.variable).or_default().push(routine);
                }
            }
            for call in tree.calls_in_statement(statement) {
                if let Callee::Subprogram(callee) = tree[call].callee {
                    sharing.callers.entry(callee).or_default().push(routine);
                }
            }
        }
        sharing
    }

    /// Whether a parameter is marked as a vector, or is used as one.
    pub fn is_vector(&self, parameter: &Parameter) -> bool {
        parameter.is_vector || self.filled.contains(&parameter.name.variable)
    }

    /// Of the `saídas` of one call, those whose variables nothing can look at until it returns.
    pub fn movable_outputs(
        &mut self,
        tree: &Tree,
        callee: RoutineId,
        outputs: &[PlaceId],
    ) -> HashSet<PlaceId> {
        let mut times_passed: HashMap<VariableId, usize> = HashMap::new();
        for &output in outputs {
            *times_passed.entry(tree[output].name.variable).or_default() += 1;
        }
        let mut movable = HashSet::new();
        for &output in outputs {
            let variable = tree[output].name.variable;
            if times_passed[&variable] == 1 && !self.can_reach(callee, variable) {
                movable.insert(output);
            }
        }
        movable
    }

    /// Whether `routine`, or anything that it calls, mentions this variable of its caller's.
    fn can_reach(&mut self, routine: RoutineId, variable: VariableId) -> bool {
        let Some(users) = self.users.get(&variable) else { return false };
        let reaching = self.indirect_users.entry(variable).or_insert_with(|| {
            let mut reaching = HashSet::new();
            let mut pending = users.clone();
            while let Some(user) = pending.pop() {
                if reaching.insert(user) {
                    pending.extend(self.callers.get(&user).into_iter().flatten());
                }
            }
            reaching
        });
        reaching.contains(&routine)
    }
}

/// In `v ← f(…, v, …)`, that second `v`, if there is no third. Its old value is about to be replaced.
pub(crate) fn last_use(tree: &Tree, assigned: VariableId, value: ExprId) -> Option<PlaceId> {
    let ExprKind::Call(call) = tree[value].kind else { return None };
    let mut uses = tree.places_in_expr(value);
    uses.retain(|&place| tree[place].name.variable == assigned);
    let [only] = uses[..] else { return None };
    let mut whole_arguments =
        tree[call].arguments.iter().filter_map(|&argument| tree.as_variable(argument));
    whole_arguments.find(|&argument| argument == only)
}
