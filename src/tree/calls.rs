//! Whether a call fits what it calls. The analysis reports a misfit, and a run that reaches one stops
//! with the same problem.

use super::{CallId, CallRole, Callee, ExprId, PlaceId, RoutineId, Signature, Site, Tree};
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::Arity;

/// A model call shows at most this many parameters.
const PARAMETERS_SHOWN: usize = 12;

/// Why a call can't be made, and what to point at.
pub(crate) struct Misfit {
    pub problem: Problem,
    pub site: Site,
}

impl Tree {
    pub fn misfit(&self, id: CallId) -> Option<Misfit> {
        let call = &self[id];
        let name = || call.name.written.clone();
        let given = call.arguments.len();
        let problem = match call.callee {
            Callee::Unknown => Problem::UnknownSubprogram { name: name() },
            Callee::Subprogram(routine) => return self.subprogram_misfit(id, routine),
            Callee::Builtin(builtin) => {
                let wanted = match builtin.signature().argument_counts().into_inner() {
                    (fewest, most) if (fewest..=most).contains(&given) => return None,
                    (fewest, most) if fewest < most => Arity::Either { fewest, most },
                    (values, _) => Arity::Exactly { values },
                };
                let form = builtin.signature().form();
                Problem::WrongArgumentCount { name: name(), wanted, given, form }
            }
        };
        Some(Misfit { problem, site: Site::Call(id) })
    }

    fn subprogram_misfit(&self, id: CallId, routine: RoutineId) -> Option<Misfit> {
        let (call, routine) = (&self[id], &self[routine]);
        let signature = routine.signature.as_ref().filter(|signature| !signature.is_broken)?;
        let name = call.name.written.clone();
        let given = call.arguments.len();
        if given != signature.parameter_count() {
            let wanted = Arity::Exactly { values: signature.parameter_count() };
            let problem =
                Problem::WrongArgumentCount { name, wanted, given, form: signature.form() };
            return Some(Misfit { problem, site: Site::Call(id) });
        }
        if call.role == CallRole::Value && !routine.is_function() {
            return Some(Misfit {
                problem: Problem::ProcedureAsValue { name },
                site: Site::Call(id),
            });
        }
        for (parameter, &argument) in signature.outputs.iter().zip(self.output_arguments(id)) {
            if self.as_place(argument).is_none() {
                let problem =
                    Problem::OutputNotVariable { parameter: parameter.name.written.clone() };
                return Some(Misfit { problem, site: Site::Expr(argument) });
            }
        }
        None
    }

    /// The variables and cells that a call may assign to.
    pub fn outputs_of(&self, call: CallId) -> Vec<PlaceId> {
        self.output_arguments(call).iter().filter_map(|&argument| self.as_place(argument)).collect()
    }

    /// When we can't tell which arguments are `saídas`, any of them may be.
    fn output_arguments(&self, call: CallId) -> &[ExprId] {
        let arguments = &self[call].arguments;
        match self[call].callee {
            Callee::Builtin(_) => &[],
            Callee::Subprogram(routine)
                if let Some(signature) = &self[routine].signature
                    && !signature.is_broken
                    && signature.parameter_count() == arguments.len() =>
            {
                &arguments[signature.inputs.len()..]
            }
            Callee::Subprogram(_) | Callee::Unknown => arguments,
        }
    }
}

impl Signature {
    fn parameter_count(&self) -> usize {
        self.inputs.len() + self.outputs.len()
    }

    /// A model call, such as `troca(a, b)`.
    fn form(&self) -> String {
        let shown = self.inputs.iter().chain(&self.outputs).take(PARAMETERS_SHOWN);
        let names: Vec<&str> = shown.map(|parameter| parameter.name.written.as_str()).collect();
        format!("{}({})", self.name.written, names.join(", "))
    }
}
