//! Turns a run's fault into a diagnostic, with the values involved and the chain of calls.

use super::{Options, Program};
use crate::analysis::{Slot, explain_unset, text_plus_number_fix};
use crate::diagnostic::phrases::{Related, Remark, StandIn, Whereabouts};
use crate::diagnostic::{Category, Diagnostic, Finding, Problem, Severity};
use crate::limits::with_deep_stack;

use crate::runtime::{Cause, Fault, Value};
use crate::source::Span;
use crate::syntax::ast::{ExprKind, Statement};

const VALUES_SHOWN: usize = 6;
const CALLS_SHOWN: usize = 6;

impl Program {
    /// Nothing if the host stopped the run for its own reasons.
    pub(crate) fn explain(&self, fault: &Fault, options: &Options) -> Option<Diagnostic> {
        with_deep_stack(|| {
            let mut finding =
                Finding { severity: Severity::Error, ..self.finding(fault, options)? };
            let values = self.values_at(fault, finding.span.unwrap_or(fault.span));
            if !values.is_empty() {
                finding.notes.push(Remark::Values { values });
            }
            finding.notes.extend(self.chain_of_calls(fault));
            Some(Diagnostic::new(&self.sources, finding))
        })
    }

    fn finding(&self, fault: &Fault, options: &Options) -> Option<Finding> {
        let span = fault.span;
        // A warning that foresaw this knows its cause better than the operation that failed.
        let foreseen = self.warnings.iter().map(|warning| &warning.finding).find(|warning| {
            let is_failure = matches!(
                fault.cause,
                Cause::Problem(Problem::Incomparable { .. } | Problem::NotLogical { .. })
            );
            is_failure
                && warning.category() == Category::Condition
                && warning
                    .span
                    .is_some_and(|warned| warned.contains(span.to(span)) || span.contains(warned))
        });
        Some(match &fault.cause {
            _ if let Some(warning) = foreseen => (**warning).clone(),
            Cause::Host => return None,
            Cause::Unset => {
                let tree = &self.resolved;
                let mut places = tree.places_of(tree.statement_at(span)?).into_iter();
                explain_unset(self.subject(), places.find(|&place| tree[place].name.span == span)?)
            }
            Cause::Typed(problem, read) => {
                problem.clone().error(span).related(*read, Related::ReadHere)
            }
            Cause::Problem(problem @ Problem::TextPlusNumber { .. }) => {
                let tree = &self.resolved;
                let statement = tree.statement_at(span)?;
                let sum = tree
                    .all_exprs_of(statement)
                    .into_iter()
                    .find(|&expr| tree[expr].span == span)?;
                problem.clone().error(span).fixed_by(text_plus_number_fix(tree, statement, sum))
            }
            Cause::Problem(problem) => problem.clone().error(span),
            Cause::OutOfSteps | Cause::Interrupted => {
                let (place, span) = self.where_time_went(fault);
                match (&fault.cause, options.max_steps) {
                    (Cause::OutOfSteps, Some(steps)) => {
                        Problem::StepLimit { steps, place }.error(span)
                    }
                    _ => Problem::Interrupted { place }.error(span),
                }
            }
        })
    }

    fn where_time_went(&self, fault: &Fault) -> (Whereabouts, Span) {
        let recursion = fault
            .calls
            .first()
            .filter(|innermost| fault.calls[1..].iter().any(|call| call.0 == innermost.0));
        let waited = matches!(
            self.statement_at(fault.span),
            Some(Statement { kind: crate::syntax::ast::StatementKind::Read { .. }, .. })
        );
        match (fault.busiest_loop, recursion) {
            _ if waited && fault.cause == Cause::Interrupted => (Whereabouts::Waiting, fault.span),
            (Some((header, rounds)), _) if recursion.is_none() || rounds > 1_000 => {
                (Whereabouts::Looping { rounds }, header)
            }
            (_, Some(&(routine, span))) => {
                (Whereabouts::Recursing { name: self.routine_name(routine) }, span)
            }
            _ => (Whereabouts::Elsewhere, fault.span),
        }
    }

    pub(crate) fn routine_name(&self, routine: usize) -> String {
        self.tree.subprograms.get(routine).map_or(StandIn::MainBlock.to_string(), |subprogram| {
            subprogram.signature.name.written.clone()
        })
    }

    /// The statement whose own line or conditions hold `span`.
    fn statement_at(&self, span: Span) -> Option<&Statement> {
        let mut found = None;
        self.tree.walk(&mut |statement| {
            if statement.span.contains(span)
                || statement.expressions().iter().any(|expr| expr.span.contains(span))
            {
                found = Some(statement);
            }
        });
        found
    }

    /// `name = value` for the variables that the statement at `span` reads.
    fn values_at(&self, fault: &Fault, span: Span) -> Vec<String> {
        let (Some((routine, locals)), Some(statement)) = (&fault.frame, self.statement_at(span))
        else {
            return Vec::new();
        };
        let mut is_own = false;
        if let Some((_, body)) = self.tree.routines().nth(*routine) {
            crate::syntax::ast::walk(body, &mut |other| is_own |= std::ptr::eq(other, statement));
        }
        let mut values = Vec::new();
        statement.walk_expressions(&mut |expr| {
            let ExprKind::Place(place) = &expr.kind else { return };
            let value = match self
                .scopes
                .find(*routine, &place.name.key)
                .filter(|_| is_own && values.len() < VALUES_SHOWN)
            {
                Some(Slot::Local(slot)) => &locals[slot],
                Some(Slot::Public(slot)) => &fault.publics[slot],
                None => return,
            };
            let shown = format!("{} = {}", place.name.written, value.preview());
            if value.is_set() && !values.contains(&shown) {
                values.push(shown);
            }
        });
        values
    }

    /// `name = value` for every variable that had one when the run stopped.
    pub(crate) fn variables_at(&self, fault: &Fault) -> Vec<String> {
        let locals = fault.frame.iter().flat_map(|(routine, locals)| {
            self.scopes.routines[*routine].variables.iter().zip(locals)
        });
        let all = locals.chain(self.scopes.publics.iter().zip(&fault.publics));
        all.filter(|(_, value)| value.is_set())
            .take(30)
            .map(|(name, value): (_, &Value)| format!("{name} = {}", value.preview()))
            .collect()
    }

    fn chain_of_calls(&self, fault: &Fault) -> Vec<Remark> {
        let repeats: Vec<&[(usize, Span)]> = fault.calls.chunk_by(|a, b| a == b).collect();
        let line = |same: &[(usize, Span)]| {
            let (name, line) = (self.routine_name(same[0].0), self.sources.line_number(same[0].1));
            match same.len() {
                1 => Remark::InsideCall { name, line },
                times => Remark::InsideRepeatedCall { name, line, times },
            }
        };
        match &repeats[..] {
            [first @ .., last] if first.len() > CALLS_SHOWN => {
                let hidden: usize = first[CALLS_SHOWN - 1..].iter().map(|same| same.len()).sum();
                let gap = Remark::MoreCalls { hidden };
                first[..CALLS_SHOWN - 1]
                    .iter()
                    .map(|same| line(same))
                    .chain([gap, line(last)])
                    .collect()
            }
            all => all.iter().map(|same| line(same)).collect(),
        }
    }
}
