//! Words the proof that a loop never ends.

use super::Program;
use crate::diagnostic::phrases::{Remark, Repetition};
use crate::diagnostic::{Diagnostic, Finding, Problem, Severity};
use crate::runtime::{EndlessLoop, StuckVariable};
use crate::tree::StatementKind;

impl Program {
    /// For while the run goes on.
    pub(crate) fn warning_of(&self, endless: &EndlessLoop) -> Diagnostic {
        let problem = Problem::EndlessLoopGoesOn { repetition: self.repetition(endless) };
        let finding = Finding { severity: Severity::Warning, ..self.placed(problem, endless) };
        Diagnostic::new(&self.sources, finding)
    }

    pub(super) fn stopped_in(&self, endless: &EndlessLoop) -> Finding {
        self.placed(Problem::EndlessLoop { repetition: self.repetition(endless) }, endless)
    }

    fn placed(&self, problem: Problem, endless: &EndlessLoop) -> Finding {
        let statement = &self.tree[endless.statement];
        let mut finding = problem.error(match statement.kind {
            StatementKind::Repeat { until_line, .. } => until_line,
            _ => statement.span,
        });
        let with_value = |stuck: &StuckVariable| {
            Some(format!("{} = {}", self.name_of(stuck), stuck.lasting_value.as_ref()?))
        };
        let values: Vec<String> = endless.variables.iter().filter_map(with_value).collect();
        if !values.is_empty() {
            finding.notes.push(Remark::LastingValues { values });
        }
        finding
    }

    /// It names the variables of the loop's own condition, if that has any.
    pub(super) fn repetition(&self, endless: &EndlessLoop) -> Repetition {
        let tests_any = endless.variables.iter().any(|stuck| stuck.is_tested);
        let (lasting, cycling): (Vec<_>, Vec<_>) = endless
            .variables
            .iter()
            .filter(|stuck| stuck.is_tested || !tests_any)
            .partition(|stuck| stuck.lasting_value.is_some());
        let names =
            |all: Vec<&StuckVariable>| all.into_iter().map(|stuck| self.name_of(stuck)).collect();
        if !cycling.is_empty() {
            Repetition::Cyclic { names: names(cycling), rounds: endless.period }
        } else if !lasting.is_empty() {
            Repetition::Unchanging { names: names(lasting) }
        } else {
            Repetition::NoWayOut
        }
    }

    fn name_of(&self, stuck: &StuckVariable) -> String {
        self.tree[stuck.variable].name.written.clone()
    }
}
