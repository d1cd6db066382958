//! Turns a run's fault into a diagnostic, with the values involved and the chain of calls.
//!
//! The runtime says only what stopped and at which node. The likely reason and the fix come from the
//! analysis, which can see the whole program.

use std::collections::HashSet;

use super::{Options, Program};
use crate::analysis::{Subject, explain_joins, explain_unset, text_plus_number_fix, use_as_number};
use crate::diagnostic::phrases::{LineName, Related, Remark, Whereabouts};
use crate::diagnostic::{Category, Diagnostic, Finding, Problem, Severity};
use crate::limits::with_deep_stack;
use crate::runtime::{ActiveCall, BusyLoop, Cause, Ending, Fault};
use crate::source::Span;
use crate::tree::Site;

/// The most variables in a message, and in a case's report.
const VALUES_SHOWN: usize = 6;
const VARIABLES_SHOWN: usize = 30;
const CALLS_SHOWN: usize = 6;
/// A loop that has gone round more than this is to blame even inside a recursion.
const MANY_ROUNDS: u64 = 1_000;

impl Program {
    /// What stopped a run that had the program's own options.
    pub(crate) fn error_of(&self, ending: &Ending) -> Option<Diagnostic> {
        self.explain(ending.fault.as_ref()?, &self.options)
    }

    /// The slips that only a run could show, and then what stopped it.
    pub(crate) fn messages_after(&self, ending: &Ending) -> Vec<Diagnostic> {
        let mut slips = Vec::new();
        if !ending.joined.is_empty() {
            slips = with_deep_stack(|| explain_joins(self.subject(), &ending.joined));
        }
        // Two such lines join or compare as texts, and the run ends with a wrong result.
        if let (None, Some((typed, read))) = (&ending.fault, ending.typed_together.clone())
            && let Some(used) = use_as_number(&self.tree, read)
        {
            let warning = Problem::TypedSeveral { typed }.warning(self.tree[used].span);
            slips.push(warning.related(self.tree[read].span, Related::ReadHere));
        }
        let warned: HashSet<_> = self.warnings.iter().map(|warning| warning.finding.span).collect();
        slips.retain(|slip| {
            !warned.contains(&slip.span) && slip.span.is_some_and(Span::is_in_own_file)
        });
        let slips = slips.into_iter().map(|slip| Diagnostic::new(&self.sources, slip));
        slips.chain(self.error_of(ending)).collect()
    }

    fn subject(&self) -> Subject<'_> {
        Subject { sources: &self.sources, tree: &self.tree }
    }

    /// Nothing if the host stopped the run for its own reasons.
    pub(crate) fn explain(&self, fault: &Fault, options: &Options) -> Option<Diagnostic> {
        with_deep_stack(|| {
            let mut finding = self.finding(fault, options)?;
            finding.severity = Severity::Error;
            let values =
                self.values_at(fault, finding.span.unwrap_or(self.tree.span_of(fault.site)));
            if !values.is_empty() && !matches!(fault.cause, Cause::Endless(_)) {
                finding.notes.push(Remark::Values { values });
            }
            finding.notes.extend(self.chain_of_calls(fault));
            Some(Diagnostic::new(&self.sources, finding))
        })
    }

    fn finding(&self, fault: &Fault, options: &Options) -> Option<Finding> {
        let tree = &self.tree;
        let span = tree.span_of(fault.site);
        Some(match fault.cause.clone() {
            Cause::Host => return None,
            Cause::Unset(_) | Cause::Problem(Problem::WrongKind { .. })
                if let Some(warning) = self.warning_at(span, Category::Misread) =>
            {
                warning.clone()
            }
            Cause::Unset(place) => explain_unset(self.subject(), place),
            Cause::Typed(problem, read) => {
                problem.error(span).related(tree[read].span, Related::ReadHere)
            }
            Cause::Problem(Problem::Incomparable { .. } | Problem::NotLogical { .. })
                if let Some(warning) = self.warning_at(span, Category::Condition) =>
            {
                warning.clone()
            }
            Cause::Problem(problem @ Problem::TextPlusNumber { .. })
                if let Site::Expr(sum) = fault.site =>
            {
                problem.error(span).fixed_by(text_plus_number_fix(self.subject(), sum))
            }
            Cause::Problem(Problem::InputEnded { .. })
                if let Some((typed, read)) = fault.typed_together.clone() =>
            {
                let finding = Problem::TypedTogether { typed }.error(span);
                let earlier = tree[read].span;
                if earlier == span {
                    finding
                } else {
                    finding.related(earlier, Related::ReadWholeLine)
                }
            }
            Cause::Problem(problem) => problem.error(span),
            Cause::InterruptedReading => {
                let mut finding = Problem::InterruptedReading.error(span);
                let typed = fault.typed_together.clone();
                finding.notes.extend(typed.map(|(typed, _)| Remark::TypedTogether { typed }));
                finding
            }
            Cause::Endless(endless) => self.stopped_in(&endless),
            cause @ (Cause::OutOfSteps | Cause::Interrupted) => {
                let (place, site) = self.where_time_went(fault);
                let problem = match options.max_steps {
                    Some(steps) if cause == Cause::OutOfSteps => {
                        Problem::StepLimit { steps, place }
                    }
                    _ => Problem::Interrupted { place },
                };
                let mut finding = problem.error(tree.span_of(site));
                let repetition = fault.endless.as_ref().map(|endless| self.repetition(endless));
                finding.notes.extend(repetition.map(|repetition| Remark::NeverEnds { repetition }));
                finding
            }
        })
    }

    /// A warning that foresaw a failure knows its cause better than the operation that failed.
    fn warning_at(&self, span: Span, category: Category) -> Option<&Finding> {
        self.warnings.iter().map(|warning| &*warning.finding).find(|warning| {
            warning.category() == category
                && warning.span.is_some_and(|warned| warned.contains(span) || span.contains(warned))
        })
    }

    fn where_time_went(&self, fault: &Fault) -> (Whereabouts, Site) {
        let tree = &self.tree;
        let recursion = match &fault.calls[..] {
            [innermost, outer @ ..]
                if outer.iter().any(|call| call.routine == innermost.routine) =>
            {
                Some(innermost)
            }
            _ => None,
        };
        match (fault.busiest_loop, recursion) {
            (Some(BusyLoop { header, rounds, .. }), _)
                if recursion.is_none() || rounds > MANY_ROUNDS =>
            {
                (Whereabouts::Looping { rounds }, header)
            }
            (_, Some(&ActiveCall { routine, call })) => {
                (Whereabouts::Recursing { name: tree[routine].name() }, Site::Call(call))
            }
            _ => (Whereabouts::Elsewhere, fault.site),
        }
    }

    /// `name = value` for the variables that the statement at `span` reads, if it is the running routine's.
    fn values_at(&self, fault: &Fault, span: Span) -> Vec<String> {
        let tree = &self.tree;
        let mut values = Vec::new();
        if let Some(variables) = fault.variables()
            && let Some(statement) = tree.statement_at(span)
            && tree[statement].routine == variables.routine
        {
            for place in tree.places_in_statement(statement) {
                let name = &tree[place].name;
                let Some(value) = variables.value_of(&tree[name.variable]) else { continue };
                let shown = format!("{} = {}", name.written, value.preview());
                if !values.contains(&shown) {
                    values.push(shown);
                }
                if values.len() == VALUES_SHOWN {
                    break;
                }
            }
        }
        values
    }

    /// `name = value` for every variable that had one when the run stopped.
    pub(crate) fn variables_at(&self, fault: &Fault) -> Vec<String> {
        let Some(variables) = fault.variables() else { return Vec::new() };
        variables
            .with_values(&self.tree)
            .take(VARIABLES_SHOWN)
            .map(|(variable, value)| {
                format!("{} = {}", self.tree[variable].name.written, value.preview())
            })
            .collect()
    }

    /// A line for each call under way. Repeats are counted, and the middle of a long chain is left out.
    fn chain_of_calls(&self, fault: &Fault) -> Vec<Remark> {
        let repeats: Vec<&[ActiveCall]> = fault.calls.chunk_by(|a, b| a == b).collect();
        let mut remarks: Vec<Remark> = repeats.iter().map(|same| self.inside_call(same)).collect();
        if repeats.len() > CALLS_SHOWN + 1 {
            let middle = CALLS_SHOWN - 1..repeats.len() - 1;
            let hidden = repeats[middle.clone()].iter().map(|same| same.len()).sum();
            remarks.splice(middle, [Remark::MoreCalls { hidden }]);
        }
        remarks
    }

    fn inside_call(&self, same: &[ActiveCall]) -> Remark {
        let name = self.tree[same[0].routine].name();
        let line = LineName::of(&self.sources, self.tree[same[0].call].span);
        match same.len() {
            1 => Remark::InsideCall { name, line },
            times => Remark::InsideRepeatedCall { name, line, times },
        }
    }
}
