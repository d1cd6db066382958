use super::Builder;
use super::expression::{Boxed, Parent};
use crate::analysis::{Callee, Slot};
use crate::diagnostic::Problem;
use crate::runtime::nodes::call::{CallNode, Discard, LargeCall, OutputNode, SmallCall};
use crate::runtime::nodes::expression::{BuiltinCall, FailIfReached};
use crate::runtime::nodes::{AnyEval, AnyExec, Eval};
use crate::syntax::ast;

/// The most variables, and levels of nodes above it, that a call may have without paying for them.
const SMALL_SLOTS: usize = 24;
const SMALL_DEPTH: usize = 24;
/// What a paying call is charged. These are fixed, so that every build refuses the same programs.
const BYTES_PER_SLOT: usize = 16;
const BYTES_PER_LEVEL: usize = 128;

struct AsStatement;

impl Parent for AsStatement {
    type Node = AnyExec;

    fn adopt(self, call: impl Eval) -> AnyExec {
        Box::new(Discard(call))
    }
}

impl Builder<'_> {
    pub(super) fn call_statement(&mut self, call: &ast::Call) -> AnyExec {
        self.call(call, AsStatement)
    }

    pub(super) fn call_for_value(&mut self, call: &ast::Call) -> AnyEval {
        match self.scopes.callee(&call.name) {
            Some(Callee::Subprogram(at)) if !self.tree.subprograms[at].signature.is_function => {
                Box::new(FailIfReached(
                    Problem::ProcedureAsValue { name: call.name.written.clone() },
                    call.span,
                ))
            }
            _ => self.call(call, Boxed),
        }
    }

    fn call<P: Parent>(&mut self, call: &ast::Call, parent: P) -> P::Node {
        let span = call.span;
        match self.scopes.callee(&call.name) {
            Some(Callee::Subprogram(routine)) => match self.subprogram_call(routine, call) {
                Ok((call, slots)) => self.sized(call, slots, parent),
                Err(failure) => parent.adopt(*failure),
            },
            Some(Callee::Builtin(builtin)) => parent.adopt(BuiltinCall {
                builtin,
                body: crate::runtime::builtins::body(builtin),
                arguments: self.exprs(&call.arguments),
                span,
            }),
            None => parent.adopt(FailIfReached(
                Problem::UnknownSubprogram { name: call.name.written.clone() },
                span,
            )),
        }
    }

    fn sized<P: Parent>(&self, call: CallNode, slots: usize, parent: P) -> P::Node {
        let is_small = slots <= SMALL_SLOTS && self.depth <= SMALL_DEPTH;
        let bytes = (!is_small).then_some(slots * BYTES_PER_SLOT + self.depth * BYTES_PER_LEVEL);
        match slots {
            _ if self.observed => parent.adopt(LargeCall::<true> { call, slots, bytes }),
            _ if !is_small => parent.adopt(LargeCall::<false> { call, slots, bytes }),
            0..=2 => parent.adopt(SmallCall::<2>(call)),
            3..=4 => parent.adopt(SmallCall::<4>(call)),
            5..=8 => parent.adopt(SmallCall::<8>(call)),
            _ => parent.adopt(SmallCall::<SMALL_SLOTS>(call)),
        }
    }

    /// The call, and how many slots it needs.
    fn subprogram_call(
        &mut self,
        routine: usize,
        call: &ast::Call,
    ) -> Result<(CallNode, usize), Box<FailIfReached>> {
        let signature = &self.tree.subprograms[routine].signature;
        let (inputs, outputs) = call.arguments.split_at(signature.inputs.len());
        let mut mentions = std::collections::HashMap::new();
        for place in outputs.iter().filter_map(ast::Expr::as_place) {
            *mentions.entry(&place.name.key).or_insert(0) += 1;
        }

        let mut slots = self.scopes.routines[routine].variables.len();
        let mut nodes = Vec::new();
        for (parameter, argument) in signature.outputs.iter().zip(outputs) {
            let (Some(place), Slot::Local(slot)) =
                (argument.as_place(), self.scopes.slot(routine, &parameter.name.key))
            else {
                return Err(Box::new(FailIfReached(
                    Problem::OutputNotVariable { parameter: parameter.name.written.clone() },
                    argument.span,
                )));
            };
            let moves =
                mentions[&place.name.key] == 1 && !self.can_reach(routine, self.slot(&place.name));
            let is_vector = parameter.is_vector
                || self.scopes.routines[routine].filled.contains(&parameter.name.key);
            nodes.push(OutputNode {
                place: self.place(place),
                slot,
                is_vector,
                indexes_at: slots,
                moves,
            });
            slots += place.indexes.len();
        }
        Ok((
            CallNode {
                routine,
                inputs: self.exprs(inputs),
                outputs: nodes.into(),
                span: call.span,
            },
            slots,
        ))
    }

    /// Whether `routine`, or anything that it calls, can see the caller's variable in `slot`.
    fn can_reach(&mut self, routine: usize, slot: Slot) -> bool {
        let Slot::Public(public) = slot else { return false };
        self.users_of_public.entry(public).or_insert_with(|| self.scopes.routines_reaching(public))
            [routine]
    }
}
