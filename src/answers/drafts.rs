//! Puts units together: each main block, with the subprograms that it calls.

use std::collections::HashSet;
use std::ops::Range;

use super::excerpt::Writer;
use super::row::{Nesting, Row, Shape};
use super::units::{Unit, UnitKind, Variables, give_result, names_in};
use super::{Section, Statements, wording};

/// So few rows are no program.
pub(super) const FRAGMENT_ROWS: usize = 2;

/// The units of one program.
#[derive(Debug, Clone, Default)]
pub(super) struct Draft {
    pub main: Vec<Unit>,
    /// The subprograms that it calls, and the public variables.
    pub called: Vec<Unit>,
    /// Those that stand with it, although it doesn't call them.
    pub uncalled: Vec<Unit>,
}

impl Draft {
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.main.iter().chain(&self.called).chain(&self.uncalled)
    }

    /// The row at which its main block starts, or else its first subprogram.
    pub fn start(&self) -> usize {
        self.units().next().map_or(0, |unit| unit.rows.start)
    }

    fn has(&self, unit: &Unit) -> bool {
        self.units().any(|own| own.rows == unit.rows)
    }

    pub fn is_bare(&self) -> bool {
        self.main.iter().all(|unit| unit.kind == UnitKind::Bare)
    }

    pub fn ranges(&self) -> Vec<Range<usize>> {
        let mut ranges: Vec<_> = self.units().map(|unit| unit.rows.clone()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges
    }
}

/// All that is known of one file.
pub(super) struct File<'f> {
    pub rows: &'f [Row],
    pub units: &'f [Unit],
    pub sections: &'f [Section],
    pub statements: &'f Statements,
    pub writer: Writer<'f>,
}

impl File<'_> {
    /// In the file's order.
    pub fn drafts(&self) -> Vec<Draft> {
        let mut drafts = self.main_blocks();
        self.join_dependent(&mut drafts);
        drafts.iter_mut().for_each(|draft| self.add_callees(draft));
        self.place_uncalled(&mut drafts);
        drafts.sort_by_key(Draft::start);
        drafts
    }

    pub fn section_of(&self, row: usize) -> usize {
        self.sections.partition_point(|section| section.start <= row) - 1
    }

    pub fn rows_in<'u>(
        &self,
        units: impl IntoIterator<Item = &'u Unit>,
    ) -> impl Iterator<Item = &Row> {
        units.into_iter().flat_map(|unit| &self.rows[unit.rows.clone()])
    }

    pub fn rows_of<'d>(&'d self, draft: &'d Draft) -> impl Iterator<Item = &'d Row> {
        self.rows_in(draft.units())
    }

    /// Statements beside a framed block are taken with it, as they would be in a file of their own.
    fn main_blocks(&self) -> Vec<Draft> {
        let mut drafts: Vec<Draft> = Vec::new();
        for unit in self.units.iter().filter(|unit| unit.is_main()) {
            let belongs = |draft: &Draft| {
                draft.main[0].passage == unit.passage
                    && (unit.kind == UnitKind::Bare || draft.is_bare())
                    && draft.main[0].is_given == unit.is_given
                    && !self.illustrates(draft, unit)
            };
            match drafts.last_mut() {
                Some(draft) if belongs(draft) => draft.main.push(unit.clone()),
                _ => drafts.push(Draft { main: vec![unit.clone()], ..Draft::default() }),
            }
        }
        drafts
    }

    /// Whether some statements go with the text above them, and not with the framed block below.
    fn illustrates(&self, statements: &Draft, block: &Unit) -> bool {
        let end = statements.main[statements.main.len() - 1].rows.end;
        let above = self.rows[..statements.start()].iter().rfind(|row| !row.is_filler());
        block.kind == UnitKind::Framed
            && self.rows[end].shape == Shape::Blank
            && above.is_some_and(|above| above.shape == Shape::Prose)
            && !Variables::of(self.rows_in([block]))
                .depend_on(&Variables::of(self.rows_of(statements)))
    }

    /// Some students explain each step between the steps. A part goes on from an earlier one
    /// if it needs its variables, or if that one reads and has yet to give a result.
    fn join_dependent(&self, drafts: &mut Vec<Draft>) {
        for at in (1..drafts.len()).rev() {
            let (earlier, later) = (&drafts[at - 1], &drafts[at]);
            let last = &earlier.main[earlier.main.len() - 1];
            let gap = &self.rows[last.rows.end..later.start()];
            // `// 2` may only number a step.
            let sets_apart = |row: &Row| match row.shape {
                Shape::Prose => {
                    let starts_section = self
                        .sections
                        .iter()
                        .any(|section| std::ptr::eq(&self.rows[section.start], row));
                    let text = row.text();
                    starts_section
                        || row.is_given
                        || wording::announces_answer(text)
                        || wording::announces_example(text)
                }
                _ => row.heading.is_some_and(|label| label.is_explicit),
            };
            let is_apart = gap.iter().any(sets_apart);
            let has_result = give_result(&self.rows[last.rows.clone()]);
            let adds_nothing = has_result && !self.rows_of(later).any(Row::prints);
            let is_unfinished = !self.is_complete(&self.rows[last.rows.clone()])
                && !last.is_given
                && self.rows_in([last]).any(Row::reads)
                && !self.is_called_example(earlier.start());
            let is_needed =
                Variables::of(self.rows_of(later)).depend_on(&Variables::of(self.rows_of(earlier)));
            if earlier.is_bare()
                && later.is_bare()
                && !is_apart
                && (is_unfinished || (is_needed && !adds_nothing))
            {
                let later = drafts.remove(at);
                drafts[at - 1].main.extend(later.main);
            }
        }
    }

    /// Of several subprograms with one name, a block calls the nearest, and its own before a statement's.
    pub fn add_callees(&self, draft: &mut Draft) {
        let Some(first) = draft.units().next().cloned() else { return };
        let distance = |unit: &&Unit| {
            let is_elsewhere =
                self.section_of(unit.rows.start) != self.section_of(first.rows.start);
            let is_only_header = unit.rows.len() == 1;
            let is_later = unit.rows.start > first.rows.start;
            let rows_apart = unit.rows.start.abs_diff(first.rows.start);
            (
                is_elsewhere,
                unit.passage != first.passage,
                is_only_header,
                unit.is_given,
                is_later,
                rows_apart,
            )
        };
        let mut pending: Vec<String> = self.rows_of(draft).flat_map(names_in).collect();
        let mut seen: HashSet<String> =
            draft.units().filter_map(Unit::name).map(str::to_owned).collect();
        while let Some(name) = pending.pop() {
            let namesakes = self.units.iter().filter(|unit| unit.name() == Some(&name));
            if seen.insert(name.clone())
                && let Some(callee) = namesakes.min_by_key(distance)
                && self.may_call(&first, callee, &name)
            {
                pending.extend(self.rows_in([callee]).flat_map(names_in));
                draft.called.push(callee.clone());
            }
        }
        for pair in self.units.windows(2).filter(|pair| pair[0].kind == UnitKind::Publics) {
            if draft.has(&pair[1]) && !draft.has(&pair[0]) {
                draft.called.push(pair[0].clone());
            }
        }
    }

    /// In another passage, a subprogram may only share its name with a variable, or be a mere header.
    fn may_call(&self, caller: &Unit, callee: &Unit, name: &str) -> bool {
        caller.passage == callee.passage
            || (callee.rows.len() > 1 && !Variables::of(self.rows_in([caller])).set.contains(name))
    }

    /// A subprogram that nothing calls goes with the code that it touches, or stands by itself.
    fn place_uncalled(&self, drafts: &mut Vec<Draft>) {
        for unit in self.units.iter().filter(|unit| !unit.is_main()) {
            if drafts.iter().any(|draft| draft.has(unit)) {
                continue;
            }
            let section = self.section_of(unit.rows.start);
            let is_namesake = |own: &Unit| own.name().is_some() && own.name() == unit.name();
            let touches = |draft: &Draft| {
                draft
                    .units()
                    .any(|own| own.passage == unit.passage && own.is_given == unit.is_given)
            };
            let goes_with = |draft: &Draft| {
                let is_near =
                    self.section_of(draft.start()) == section && !draft.units().any(is_namesake);
                draft.main.is_empty()
                    && is_near
                    && draft.units().all(|own| own.is_given == unit.is_given)
            };
            let neighbours = drafts.iter_mut().filter(|draft| touches(draft) || goes_with(draft));
            if let Some(draft) =
                neighbours.min_by_key(|draft| draft.start().abs_diff(unit.rows.start))
            {
                draft.uncalled.push(unit.clone());
                continue;
            }
            let is_own_version = unit.rows.len() > FRAGMENT_ROWS && !unit.is_given;
            let caller = drafts.iter().find(|draft| {
                is_own_version
                    && self.section_of(draft.start()) == section
                    && draft.called.iter().any(is_namesake)
            });
            // Another version of a subprogram makes another version of the program.
            let mut draft = caller.cloned().unwrap_or_default();
            draft.called.retain(|own| !is_namesake(own));
            draft.called.push(unit.clone());
            drafts.push(draft);
        }
    }

    /// Whether these statements give a result, from what they read or from a subprogram that they try out.
    pub fn is_complete(&self, rows: &[Row]) -> bool {
        let is_subprogram = |name: String| self.units.iter().any(|unit| unit.name() == Some(&name));
        let has_source =
            rows.iter().any(Row::reads) || rows.iter().flat_map(names_in).any(is_subprogram);
        // A loop may read its next value last.
        let ends_block = rows
            .iter()
            .rfind(|row| row.is_code())
            .is_some_and(|last| last.nesting() == Nesting::Close);
        has_source && rows.iter().any(Row::prints) && (give_result(rows) || ends_block)
    }

    /// Whether the code at this row comes after "por exemplo", or before its question's "Resposta:".
    pub fn is_called_example(&self, at: usize) -> bool {
        let index = self.section_of(at);
        let end = self.sections.get(index + 1).map_or(self.rows.len(), |next| next.start);
        let (above, below) = (&self.rows[self.sections[index].start..at], &self.rows[at..end]);
        let announces_answer =
            |row: &Row| row.shape == Shape::Prose && wording::announces_answer(row.text());
        let introduction = above.iter().rev().filter(|row| !row.is_filler()).take(2);
        // A statement that we know doesn't have this code, whatever it says.
        let mut introduction = introduction
            .take_while(|row| row.shape == Shape::Prose && !row.is_given && !announces_answer(row));
        let mut answer = below.iter().skip_while(|row| !announces_answer(row));
        introduction.any(|row| wording::announces_example(row.text()))
            || (self.sections[index].label.is_some()
                && !above.iter().any(announces_answer)
                && answer.any(Row::is_solid))
    }
}
