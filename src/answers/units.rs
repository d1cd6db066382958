//! The parts of which programs are made: subprograms, main blocks and lists of public variables.

use std::collections::HashSet;
use std::ops::Range;

use super::Statements;
use super::passages::{Nest, Passage};
use super::row::{Nesting, Row, Shape};
use crate::source::name_key;
use crate::syntax::line::LineKind;
use crate::syntax::token::{Kind, Word};

#[derive(Debug, Clone)]
pub(super) struct Unit {
    pub kind: UnitKind,
    pub rows: Range<usize>,
    /// The index of its passage.
    pub passage: usize,
    /// All of it is in a statement.
    pub is_given: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum UnitKind {
    /// With the key of its name.
    Subprogram(String),
    Publics,
    /// A main block with `programa` or `início`.
    Framed,
    /// Statements with neither.
    Bare,
}

impl Unit {
    pub fn is_main(&self) -> bool {
        matches!(self.kind, UnitKind::Framed | UnitKind::Bare)
    }

    pub fn name(&self) -> Option<&str> {
        if let UnitKind::Subprogram(name) = &self.kind { Some(name) } else { None }
    }
}

pub(super) fn of(rows: &[Row], passages: &[Passage], statements: &Statements) -> Vec<Unit> {
    let mut units: Vec<Unit> = Vec::new();
    for (passage, range) in passages.iter().enumerate() {
        let mut nest = Nest::default();
        for at in range.clone().filter(|&at| rows[at].is_code()) {
            let row = &rows[at];
            let kind = match (&row.glance.kind, row.nesting()) {
                (LineKind::Header(signature), Nesting::Header) => {
                    UnitKind::Subprogram(signature.name.key.clone())
                }
                (_, Nesting::Publics) => UnitKind::Publics,
                (_, nesting) if nesting.starts_unit(nest.above) => UnitKind::Framed,
                _ => UnitKind::Bare,
            };
            let is_rest = row.shape == Shape::Continuation || !nest.has_ended();
            match units.last_mut() {
                Some(unit) if at > range.start && kind == UnitKind::Bare && is_rest => {
                    unit.rows.end = at + 1
                }
                _ => {
                    // The comments just above it are its own.
                    let floor = units.last().map_or(0, |last| last.rows.end);
                    let is_remark =
                        |row: &&Row| row.shape == Shape::Comment && row.heading.is_none();
                    let above = rows[floor..at].iter().rev();
                    let is_own = |row: &&Row| {
                        is_remark(row)
                            && (at > range.start || row.text().trim_start().starts_with("//"))
                    };
                    let remarks = above.take_while(is_own).count();
                    units.push(Unit { kind, rows: at - remarks..at + 1, passage, is_given: false });
                }
            }
            nest.pass(row);
        }
    }
    for unit in &mut units {
        unit.is_given = statements.have(&rows[unit.rows.clone()]);
    }
    units
}

/// The keys of the names in a row.
pub(super) fn names_in(row: &Row) -> impl Iterator<Item = String> {
    let names = row.glance.tokens.iter().filter(|token| row.is_code() && token.0.is_name());
    names.map(|token| name_key(token.1.of(row.text())))
}

/// The variables that some statements set, and those that they use before that.
#[derive(Default)]
pub(super) struct Variables {
    pub set: HashSet<String>,
    pub awaited: HashSet<String>,
}

impl Variables {
    pub fn of<'r>(rows: impl IntoIterator<Item = &'r Row>) -> Self {
        let mut variables = Self::default();
        for row in rows {
            let mut names: Vec<String> = names_in(row).collect();
            let is_assignment = row.glance.after_target().is_some_and(|(kind, _)| {
                matches!(
                    kind,
                    Kind::Arrow | Kind::Equal | Kind::ColonEquals | Kind::Word(Word::From)
                )
            });
            let targets =
                if row.reads() { names.len() } else { usize::from(is_assignment).min(names.len()) };
            let used = names.split_off(targets);
            variables.awaited.extend(used.into_iter().filter(|name| !variables.set.contains(name)));
            variables.set.extend(names);
        }
        variables
    }

    pub fn depend_on(&self, earlier: &Self) -> bool {
        !self.awaited.is_disjoint(&earlier.set)
    }
}

/// Whether these statements print something after the last thing that they read.
pub(super) fn give_result(rows: &[Row]) -> bool {
    let last_read = rows.iter().rposition(Row::reads).unwrap_or(0);
    rows[last_read..].iter().any(Row::prints)
}

/// The indexes at which statements could be cut in two, each outside any block.
pub(super) fn cuts_in(rows: &[Row], range: Range<usize>) -> Vec<usize> {
    let (mut nest, mut cuts) = (Nest::default(), Vec::new());
    for (count, at) in range.filter(|&at| rows[at].is_code()).enumerate() {
        if count > 0 && nest.depth == 0 && rows[at].shape != Shape::Continuation {
            cuts.push(at);
        }
        nest.pass(&rows[at]);
    }
    cuts
}

/// Those of them that follow a blank line, a comment or prose.
pub(super) fn gaps_in(rows: &[Row], range: Range<usize>) -> Vec<usize> {
    cuts_in(rows, range).into_iter().filter(|&at| !rows[at - 1].is_code()).collect()
}
