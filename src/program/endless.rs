//! Words the proof that a loop never ends.

use super::{Options, Program, Script, ScriptHost};
use crate::diagnostic::phrases::{Remark, Repetition};
use crate::diagnostic::{Diagnostic, Finding, Problem, Severity};
use crate::runtime::{Cause, EndlessLoop, StuckVariable};
use crate::tree::StatementKind;

const STEPS_TO_LOOK_AHEAD: u64 = 1_000_000;

impl Program {
    /// The one that the run soon gets into, with nothing more typed or drawn.
    pub(crate) fn endless_loop_in(&self, script: &Script) -> Option<EndlessLoop> {
        let max_steps = Some(STEPS_TO_LOOK_AHEAD);
        let options = Options { max_steps, stops_endless_loops: true, ..self.options.clone() };
        match self.run_on(&mut ScriptHost::new(script), &options).fault?.cause {
            Cause::Endless(endless) => Some(endless),
            _ => None,
        }
    }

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
    pub(crate) fn repetition(&self, endless: &EndlessLoop) -> Repetition {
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
        } else if lasting.iter().any(|stuck| stuck.is_rewritten) {
            let rewritten = lasting.into_iter().filter(|stuck| stuck.is_rewritten).collect();
            Repetition::Restored { names: names(rewritten) }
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
