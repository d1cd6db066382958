//! Nodes for calls. A call with few variables keeps them on the native stack.

use super::Builder;
use crate::runtime::builtins;
use crate::runtime::nodes::AnyEval;
use crate::runtime::nodes::call::{CallNode, LargeCall, OutputNode, SmallCall};
use crate::runtime::nodes::expression::{BuiltinCall, FailIfReached};
use crate::runtime::nodes::observed::ObservedBuiltin;
use crate::tree::{CallId, Callee, Misfit, RoutineId, Site};

/// The most variables, and levels of nodes above it, that a call may have without paying for them.
const SMALL_SLOTS: usize = 24;
const SMALL_DEPTH: usize = 24;
/// What a paying call is charged. These are fixed, so that every build refuses the same programs.
const BYTES_PER_SLOT: usize = 16;
const BYTES_PER_LEVEL: usize = 128;

impl Builder<'_> {
    pub(super) fn call(&mut self, id: CallId) -> AnyEval {
        let call = &self.tree[id];
        if let Some(Misfit { problem, site }) = self.tree.misfit(id) {
            return Box::new(FailIfReached { problem, site });
        }
        match call.callee {
            Callee::Subprogram(routine) => self.subprogram_call(id, routine),
            Callee::Builtin(builtin) => {
                let (body, arguments) = (builtins::body(builtin), self.exprs(&call.arguments));
                let node = BuiltinCall { builtin, body, arguments, site: Site::Call(id) };
                if self.is_observed {
                    Box::new(ObservedBuiltin { node, call: id, routine: self.routine })
                } else {
                    Box::new(node)
                }
            }
            Callee::Unknown => unreachable!("a call to an unknown name is a misfit"),
        }
    }

    fn subprogram_call(&mut self, id: CallId, routine: RoutineId) -> AnyEval {
        let tree = self.tree;
        let places = tree.outputs_of(id);
        let input_count = tree[id].arguments.len() - places.len();
        let movable = self.sharing.movable_outputs(tree, routine, &places);

        let mut slots = tree[routine].scope.variables.len();
        let mut outputs = Vec::new();
        for (parameter, place) in tree[routine].parameters().skip(input_count).zip(places) {
            outputs.push(OutputNode {
                place: self.place(place),
                slot: tree[parameter.name.variable].slot,
                is_vector: self.sharing.is_vector(parameter),
                indexes_at: slots,
                moves: movable.contains(&place),
            });
            slots += tree[place].indexes.len();
        }
        let inputs = self.exprs(&tree[id].arguments[..input_count]);
        self.sized(CallNode { id, routine, inputs, outputs: outputs.into() }, slots)
    }

    /// The smallest node with room for this many variables.
    fn sized(&self, call: CallNode, slots: usize) -> AnyEval {
        let is_small = slots <= SMALL_SLOTS && self.depth <= SMALL_DEPTH;
        let bytes = if is_small {
            None
        } else {
            Some(slots * BYTES_PER_SLOT + self.depth * BYTES_PER_LEVEL)
        };
        match slots {
            _ if self.is_observed => Box::new(LargeCall::<true> { call, slots, bytes }),
            _ if !is_small => Box::new(LargeCall::<false> { call, slots, bytes }),
            0..=2 => Box::new(SmallCall::<2>(call)),
            3..=4 => Box::new(SmallCall::<4>(call)),
            5..=8 => Box::new(SmallCall::<8>(call)),
            _ => Box::new(SmallCall::<SMALL_SLOTS>(call)),
        }
    }
}
