//! A student's subprograms under a teacher's main block, which takes the place of the student's own.

use std::collections::HashSet;

use super::ast::{BlockSyntax, StatementForm, StatementSyntax};
use super::{Parsed, parse};
use crate::diagnostic::{Category, Finding};
use crate::source::Source;

/// Each file is parsed alone, so that neither can swallow a part of the other.
pub(crate) fn parse_under_main_block(answer: &Source, main_block: &Source) -> Parsed {
    let (students, teachers) = (parse(answer), parse(main_block));
    let ignored_lines = lines_of(answer, &students.tree.main);
    // A mistake that stays within a line of the ignored block can't have swallowed a subprogram.
    let is_harmless = |finding: &Finding| {
        !students.has_hidden_code
            && finding.category() != Category::Blocks
            && finding.span.is_some_and(|span| ignored_lines.contains(&answer.line_number(span)))
    };
    let (set_aside, mut findings): (Vec<_>, Vec<_>) =
        students.findings.into_iter().partition(is_harmless);
    findings.extend(teachers.findings);

    let mut tree = teachers.tree;
    tree.publics.extend(students.tree.publics);
    tree.subprograms.splice(0..0, students.tree.subprograms);
    let has_hidden_code = students.has_hidden_code || teachers.has_hidden_code;
    Parsed { tree, findings, set_aside, has_hidden_code, ..Parsed::default() }
}

/// The number of the line on which each statement starts.
fn lines_of(source: &Source, block: &BlockSyntax) -> HashSet<usize> {
    let mut lines = HashSet::new();
    let mut pending: Vec<&StatementSyntax> = block.iter().collect();
    while let Some(statement) = pending.pop() {
        lines.insert(source.line_number(statement.span));
        match &statement.kind {
            StatementForm::If { branches, otherwise } => {
                pending.extend(branches.iter().flat_map(|branch| &branch.body).chain(otherwise));
            }
            StatementForm::While { body, .. }
            | StatementForm::Repeat { body, .. }
            | StatementForm::For { body, .. } => pending.extend(body),
            _ => {}
        }
    }
    lines
}
