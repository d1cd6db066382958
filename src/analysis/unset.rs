//! Variables that are read before they have a value, and the likely reason.
//!
//! The same explanations serve before the run, for reads that must fail, and after it, for the read
//! that did. [`UnsetRead::explain`] tries them from the most telling to the least.

use std::collections::BTreeSet;

use super::Subject;
use super::lookalikes::{self, MOST_CANDIDATES, are_siblings, neighbours, only_mention};
use super::usage::{Accumulation, Read, Usage, Uses};
use crate::diagnostic::phrases::{BelongsTo, Related};
use crate::diagnostic::{Finding, Problem, closest, resembles};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::Edit;
use crate::tree::{
    Arithmetic, BinaryOp, ExprId, ExprKind, Mention, Owner, PlaceId, RoutineId, StatementKind, Tree,
};

pub(super) fn check(subject: Subject, usage: &Usage) -> Vec<Finding> {
    let tree = subject.tree;
    let mut reads = Vec::new();
    for (variable, uses) in usage.iter() {
        reads.extend(first_read_sure_to_fail(tree, tree[variable].owner, uses));
    }
    reads.sort_by_key(|read| tree[read.place].span);
    reads.truncate(2 * DIAGNOSTICS_SHOWN);
    reads.into_iter().map(|read| UnsetRead::new(subject, usage, read).explain()).collect()
}

/// The report for a place whose variable turned out to have no value when it was read.
pub(crate) fn explain_unset(subject: Subject, place: PlaceId) -> Finding {
    let usage = Usage::of(subject.tree);
    let name = &subject.tree[place].name;
    match usage[name.variable].reads.iter().find(|read| read.place == place) {
        Some(&read) => UnsetRead::new(subject, &usage, read).explain(),
        None => Problem::UnsetVariable { name: name.written.clone() }.warning(name.span),
    }
}

fn first_read_sure_to_fail(tree: &Tree, owner: Owner, uses: &Uses) -> Option<Read> {
    match (owner, uses.first_value()) {
        (Owner::Routine(_), Some(from)) => {
            uses.reads.iter().find(|read| from > read.horizon).copied()
        }
        // Routines may run in any order, so any write to a public variable may come first.
        (Owner::Public, Some(_)) => None,
        // With no main block, the values come from a program that we can't see.
        (Owner::Public, None) if tree[tree.main].body.is_empty() => None,
        (_, None) => uses.reads.first().copied(),
    }
}

/// A read that finds no value.
struct UnsetRead<'a> {
    subject: Subject<'a>,
    usage: &'a Usage<'a>,
    read: Read,
    name: &'a Mention,
    routine: RoutineId,
    /// The other variables that have a value somewhere in sight.
    neighbours: Vec<&'a Mention>,
}

impl<'a> UnsetRead<'a> {
    fn new(subject: Subject<'a>, usage: &'a Usage<'a>, read: Read) -> Self {
        let name = &subject.tree[read.place].name;
        let routine = subject.tree[read.statement].routine;
        Self {
            subject,
            usage,
            read,
            name,
            routine,
            neighbours: neighbours(subject, usage, routine, name),
        }
    }

    fn explain(&self) -> Finding {
        self.misspelt_where_assigned()
            .or_else(|| self.belongs_to_other_routine())
            .or_else(|| self.needs_start_value())
            .or_else(|| self.assigned_elsewhere())
            .or_else(|| self.function_without_call())
            .or_else(|| self.misspelt_here())
            .or_else(|| self.glued_mod())
            .or_else(|| self.text_without_quotes())
            .unwrap_or_else(|| self.plainly_unset())
    }

    fn written(&self) -> String {
        self.name.written.clone()
    }

    fn key(&self) -> &str {
        self.subject.key(self.name)
    }

    fn uses(&self) -> &Uses<'a> {
        &self.usage[self.name.variable]
    }

    fn plainly_unset(&self) -> Finding {
        Problem::UnsetVariable { name: self.written() }.warning(self.name.span)
    }

    /// `somma ← 0`, and then `soma` everywhere.
    fn misspelt_where_assigned(&self) -> Option<Finding> {
        let subject = self.subject;
        let typo = self
            .neighbours
            .iter()
            .filter_map(|other| only_mention(subject, self.usage, other.variable))
            .find(|other| resembles(subject.key(other), self.key()))?;
        if !subject.is_rarer(&typo.written, &self.name.written)
            || are_siblings(subject.key(typo), self.key())
        {
            return None;
        }
        let consequence = Related::LeftWithoutValue { name: self.written() };
        Some(lookalikes::warning(typo, &self.name.written).related(self.name.span, consequence))
    }

    /// The same name has a value in the main block or, seen from there, in a subprogram.
    fn belongs_to_other_routine(&self) -> Option<Finding> {
        let tree = self.subject.tree;
        let accumulates_in_loop =
            self.uses().first_accumulation().is_some_and(|first| first.outer_loop.is_some());
        if self.uses().first_value().is_some() || accumulates_in_loop {
            return None;
        }
        let owners: Vec<RoutineId> = if self.routine == tree.main {
            tree.subprograms().map(|(routine, _)| routine).take(MOST_CANDIDATES).collect()
        } else {
            vec![tree.main]
        };
        for routine in owners {
            if let Some(namesake) = tree.variable_named(routine, self.key())
                && tree[namesake].owner != Owner::Public
                && let Some(write) = self.usage[namesake].writes.first()
            {
                let owner = match &tree[routine].signature {
                    Some(signature) => {
                        BelongsTo::Subprogram { name: signature.name.written.clone() }
                    }
                    None => BelongsTo::Main,
                };
                let problem = Problem::OtherScope { name: self.written(), owner };
                return Some(
                    problem.warning(self.name.span).related(write.name.span, Related::Namesake),
                );
            }
        }
        None
    }

    /// `soma ← soma + x`, with no `soma ← 0` before it.
    fn needs_start_value(&self) -> Option<Finding> {
        let tree = self.subject.tree;
        let Accumulation { statement, value, outer_loop } = self.uses().first_accumulation()?;
        if self.uses().first_value().is_some()
            && !tree.places_in_expr(value).contains(&self.read.place)
        {
            return None;
        }
        let start = self.start_value(value);
        let finding =
            Problem::NeedsStartValue { name: self.written(), start }.warning(self.name.span);
        // A public variable's first value belongs in the main block, and we can't tell where.
        if tree[self.name.variable].owner == Owner::Public {
            return Some(finding);
        }
        let before = tree[outer_loop.unwrap_or(statement)].span;
        let file = self.subject.sources.file(before);
        let name = file.slice(self.name.span);
        let line = format!("{name} {} {start}{}", file.arrow(), file.line_break_like(before));
        Some(finding.fixed_by([Edit::before(before, line)]))
    }

    /// The value that leaves this kind of accumulation unchanged.
    fn start_value(&self, accumulated: ExprId) -> &'static str {
        let tree = self.subject.tree;
        let is_own_cell = |place: PlaceId| {
            tree[place].name.variable == self.name.variable && !tree[place].indexes.is_empty()
        };
        if tree.places_in_expr(accumulated).into_iter().any(is_own_cell) {
            return "[]";
        }
        let has_text = tree
            .expr_and_descendants(accumulated)
            .into_iter()
            .any(|part| matches!(tree[part].kind, ExprKind::Text(_)));
        match tree.as_binary(tree.without_parentheses(accumulated)).map(|binary| binary.op) {
            Some(BinaryOp::And) => "verdadeiro",
            Some(BinaryOp::Or) => "falso",
            Some(BinaryOp::Arithmetic(Arithmetic::Multiply)) => "1",
            _ if has_text => "''",
            _ => "0",
        }
    }

    fn assigned_elsewhere(&self) -> Option<Finding> {
        let write = self.uses().writes.first()?;
        let is_later = write.from > self.name.span.start_point();
        let label = if is_later { Related::LaterAssignment } else { Related::SkippedAssignment };
        Some(self.plainly_unset().related(write.name.span, label))
    }

    fn function_without_call(&self) -> Option<Finding> {
        let tree = self.subject.tree;
        if !tree[tree.subprogram_named(self.key())?].is_function() {
            return None;
        }
        Some(Problem::FunctionWithoutCall { name: self.written() }.warning(self.name.span))
    }

    /// The neighbours, and the public variables even if nothing assigns them.
    fn names_in_sight(&self) -> Vec<&'a Mention> {
        let publics =
            self.subject.tree.public_list.iter().take(MOST_CANDIDATES).map(|public| &public.name);
        let others = publics.filter(|public| self.subject.key(public) != self.key());
        self.neighbours.iter().copied().chain(others).collect()
    }

    fn misspelt_here(&self) -> Option<Finding> {
        let in_sight = self.names_in_sight();
        let candidates = in_sight.iter().map(|other| other.written.as_str());
        let meant = match self.key() {
            "true" => "verdadeiro",
            "false" => "falso",
            _ => closest(&self.name.written, candidates.chain(["verdadeiro", "falso"]))?,
        };
        let renaming = |name: &str| vec![Edit::replace(self.name.span, name)];
        let mut finding =
            Problem::MisspeltVariable { name: self.written(), meant: meant.to_owned() }
                .warning(self.name.span)
                .fixed_by(renaming(meant));
        let is_rival = |other: &&str| *other != meant && resembles(&self.name.written, other);
        let rivals = in_sight.iter().map(|other| other.written.as_str()).filter(is_rival);
        finding.other_fixes = rivals.collect::<BTreeSet<_>>().into_iter().map(renaming).collect();
        Some(match in_sight.iter().find(|other| other.written == meant) {
            Some(other) => {
                finding.related(other.span, Related::OtherSpelling { name: meant.to_owned() })
            }
            None => finding,
        })
    }

    /// `nmod2` is one name.
    fn glued_mod(&self) -> Option<Finding> {
        let (left, right) = self.key().split_once("mod")?;
        if right.is_empty()
            || self.names_in_sight().iter().all(|other| self.subject.key(other) != left)
        {
            return None;
        }
        let fix = Edit::replace(self.name.span, format!("{left} mod {right}"));
        Some(
            Problem::MissingSpace { written: self.written() }
                .warning(self.name.span)
                .fixed_by([fix]),
        )
    }

    /// `imprima Aprovado`.
    fn text_without_quotes(&self) -> Option<Finding> {
        let (tree, span) = (self.subject.tree, self.name.span);
        let StatementKind::Print { items, .. } = &tree[self.read.statement].kind else {
            return None;
        };
        let is_whole_item = tree[self.read.place].indexes.is_empty() && items.iter().any(|&item| matches!(tree[item].kind, ExprKind::Place(place) if place == self.read.place));
        let looks_like_text = self.name.written.starts_with(char::is_uppercase)
            || (items.len() == 1 && self.names_in_sight().is_empty());
        if !is_whole_item || !looks_like_text || self.name.written.chars().count() <= 1 {
            return None;
        }
        Some(Problem::TextWithoutQuotes.warning(span).fixed_by(Edit::around(span, "'", "'")))
    }
}
