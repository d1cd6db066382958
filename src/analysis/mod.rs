//! What can be known before the run: which variable and subprogram each name means, and what looks wrong.
//!
//! A warning must be certain enough that correct programs stay quiet.

mod calls;
mod expressions;
mod known;
mod lookalikes;
mod loops;
mod result;
mod sharing;
mod strict;
mod subject;
mod sums;
mod unset;
mod usage;

pub(crate) use sharing::{Sharing, last_use};
pub(crate) use subject::Subject;
pub(crate) use sums::text_plus_number_fix;
pub(crate) use unset::explain_unset;

use crate::diagnostic::Finding;

pub(crate) fn check(subject: Subject, is_strict: bool) -> Vec<Finding> {
    let usage = usage::Usage::of(subject.tree);
    let mut about_variables = unset::check(subject, &usage);
    lookalikes::check(subject, &usage, &mut about_variables);
    let mut findings = calls::check(subject);
    findings.extend(about_variables);
    findings.extend(expressions::check(subject, &usage));
    findings.extend(loops::check(subject));
    findings.extend(result::check(subject));
    if is_strict {
        findings.extend(strict::check(subject));
    }
    findings
}
