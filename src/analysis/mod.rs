//! What can be known before the run: what each name means, and what looks wrong.
//!
//! [`analyse`] parses, lowers and checks. It always gives a tree, so a program with errors can still
//! be asked about its names. Each check is a module with a `check` function that returns findings.
//! A warning must be certain enough that correct programs stay quiet.

mod calls;
mod expressions;
mod indexes;
mod known;
mod lookalikes;
mod loops;
mod quotients;
mod result;
mod sharing;
mod steering;
mod strict;
mod subject;
mod sums;
#[cfg(test)]
mod tests;
mod unset;
mod usage;

use std::collections::HashSet;
use std::sync::Arc;

pub(crate) use sharing::{Sharing, last_use};
pub(crate) use steering::Steering;
pub(crate) use subject::Subject;
pub(crate) use sums::{explain_joins, text_plus_number_fix, use_as_number};
pub(crate) use unset::explain_unset;

use crate::diagnostic::{Category, Diagnostic, Finding, Problem, Severity};
use crate::limits::with_deep_stack;
use crate::source::{Source, Sources, Span, other_language};
use crate::syntax::parse_all;
use crate::tree::Tree;

/// How much of the language is accepted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    Lenient,
    /// Only what the course's exams use, and no slips.
    Strict,
}

/// All that is known of a program before it runs, whether or not it can.
pub(crate) struct Analysis {
    pub sources: Arc<Sources>,
    /// Lines with syntax errors are in it as guesses.
    pub tree: Tree,
    /// Errors and warnings, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

pub(crate) fn analyse(sources: Sources, strictness: Strictness) -> Analysis {
    with_deep_stack(|| {
        let mut parsed = parse_all(&sources);
        let tree = Tree::lower(parsed.tree);
        // A repeated mistake is reported only once, and that may have been on a line that was left out.
        if !parsed.set_aside.is_empty()
            && !parsed.findings.iter().any(Finding::is_error)
            && tree.has_broken_nodes()
        {
            parsed.findings.extend(parsed.set_aside);
        }
        let subject = Subject { sources: &sources, tree: &tree };
        let from_checks =
            if parsed.has_hidden_code { Vec::new() } else { run_checks(subject, strictness) };
        let mut findings = worth_showing(&sources.own, parsed.findings, from_checks);
        for finding in &mut findings {
            if strictness == Strictness::Strict && finding.category() == Category::Slip {
                finding.severity = Severity::Error;
            }
        }
        findings.sort_by_key(|finding| finding.span);

        let sources = Arc::new(sources);
        let diagnostics =
            findings.into_iter().map(|finding| Diagnostic::new(&sources, finding)).collect();
        Analysis { sources, tree, diagnostics }
    })
}

fn run_checks(subject: Subject, strictness: Strictness) -> Vec<Finding> {
    let usage = usage::Usage::of(subject.tree);
    let known = known::KnownKinds::new(subject.tree, &usage);
    let unset = unset::check(subject, &usage);
    let lookalikes = lookalikes::check(subject, &usage, &unset);

    let mut findings = calls::check(subject);
    findings.extend(unset);
    findings.extend(lookalikes);
    findings.extend(expressions::check(subject, &known));
    findings.extend(sums::check(subject, &known, strictness));
    findings.extend(indexes::check(subject));
    findings.extend(quotients::check(subject));
    findings.extend(loops::check(subject));
    findings.extend(result::check(subject));
    if strictness == Strictness::Strict {
        findings.extend(strict::check(subject));
    }
    findings
}

/// Leaves out what is only an effect of another mistake, and what is not the student's to put right.
fn worth_showing(
    own: &Source,
    from_parser: Vec<Finding>,
    mut from_checks: Vec<Finding>,
) -> Vec<Finding> {
    let is_broken = from_parser.iter().any(Finding::is_error)
        || from_checks.iter().any(|finding| finding.category() == Category::UnknownCallee);
    if is_broken && let Some(language) = other_language(own.text()) {
        return vec![Problem::OtherLanguage { language }.in_whole_file()];
    }
    if from_parser.iter().any(|finding| finding.category() == Category::Blocks) {
        from_checks.retain(|finding| finding.category() != Category::Flow);
    }
    let misread = from_parser.iter().filter(|finding| finding.category() == Category::Misread);
    let misread_ends: HashSet<_> =
        misread.filter_map(|finding| finding.span.map(Span::end_point)).collect();
    from_checks.retain(|finding| {
        finding.span.is_none_or(|span| !misread_ends.contains(&span.end_point()))
    });
    let mut findings = from_parser;
    findings.extend(from_checks);
    findings.retain(|finding| {
        let is_students = finding.span.is_none_or(|span| span.is_in_own_file());
        is_students || (finding.is_error() && finding.category() != Category::Dialect)
    });
    findings
}
