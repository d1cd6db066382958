//! An answer with the teacher's files: a main block that takes the place of the answer's own, and
//! subprograms that the answer may assume.

use std::collections::HashSet;

use super::Parsed;
use super::ast::{BlockSyntax, StatementForm, StatementSyntax, SyntaxTree};
use super::parse::{parse, parse_knowing};
use crate::diagnostic::{Category, Finding};
use crate::source::{Source, Sources, Span};

/// Each file is parsed alone, so that none can swallow a part of another.
pub(crate) fn parse_all(sources: &Sources) -> Parsed {
    let provided = sources.provided().map(parse).unwrap_or_default();
    let provided_names = subprogram_keys(&provided.tree);
    let mut parsed = parse_knowing(&sources.own, &provided_names);
    if let Some(main_block) = sources.main_block() {
        parsed = under_main_block(&sources.own, parsed, parse_knowing(main_block, &provided_names));
    }

    // The answer's own definition wins.
    let defined = subprogram_keys(&parsed.tree);
    let mut assumed = provided.tree.subprograms;
    assumed.retain(|subprogram| !defined.contains(&subprogram.signature.name.key));
    parsed.tree.subprograms.extend(assumed);
    parsed.tree.publics.extend(provided.tree.publics);
    parsed.findings.extend(provided.findings);
    parsed
}

fn subprogram_keys(tree: &SyntaxTree) -> Vec<String> {
    tree.subprograms.iter().map(|subprogram| subprogram.signature.name.key.clone()).collect()
}

fn under_main_block(answer: &Source, students: Parsed, teachers: Parsed) -> Parsed {
    let ignored_lines = lines_of(answer, &students.tree.main);
    let is_ignored = |span: Span| ignored_lines.contains(&answer.line_number(span));
    // A mistake that stays within a line of the ignored block can't have swallowed a subprogram.
    let is_harmless = |finding: &Finding| {
        !students.has_hidden_code
            && finding.category() != Category::Blocks
            && finding.span.is_some_and(is_ignored)
            && finding.fix.iter().all(|edit| is_ignored(edit.span))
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
