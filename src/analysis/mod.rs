//! What can be known before the run: which variable and subprogram each name means, and what looks wrong.
//!
//! A warning must be certain enough that correct programs stay quiet.

mod calls;
mod expressions;
mod loops;
mod result;
mod scopes;
mod strict;
mod subject;
mod unset;
mod usage;

pub(crate) use expressions::text_plus_number_fix;
pub(crate) use scopes::{Callee, Scopes, Slot};
pub(crate) use subject::Subject;
pub(crate) use unset::explain_unset;

use crate::diagnostic::Finding;
use crate::source::Sources;
use crate::syntax::ast::Tree;

/// A program as the checks see it.
#[derive(Clone, Copy)]
pub(crate) struct SyntaxSubject<'s> {
    pub sources: &'s Sources,
    pub tree: &'s Tree,
    pub scopes: &'s Scopes,
}

impl SyntaxSubject<'_> {
    /// Of two spellings of one name, the typo is the one that the file has less often, comments included.
    fn is_rarer(&self, spelling: &str, other: &str) -> bool {
        let words = || {
            self.sources
                .all()
                .flat_map(|file| file.text().split(|c: char| !c.is_alphanumeric() && c != '_'))
                .take(20_000)
        };
        words().filter(|word| *word == spelling).count()
            < words().filter(|word| *word == other).count()
    }
}

pub(crate) fn check(subject: SyntaxSubject, is_strict: bool) -> Vec<Finding> {
    let usage = usage::Usage::of(subject);
    let tree = crate::tree::Tree::lower(subject.tree.clone());
    let resolved = Subject { sources: subject.sources, tree: &tree };
    let mut findings = calls::check(resolved);
    findings.extend(unset::check(subject, &usage));
    findings.extend(expressions::check(subject, &usage));
    findings.extend(loops::check(resolved));
    findings.extend(result::check(resolved));
    if is_strict {
        findings.extend(strict::check(resolved));
    }
    findings
}
