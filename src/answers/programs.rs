//! Puts units together into programs: each main block, with the subprograms that it calls.

use std::collections::HashSet;
use std::ops::Range;

use super::excerpt::Writer;
use super::heading::{self, Label};
use super::passages::Passage;
use super::row::{Nesting, Row, Shape};
use super::units::{self, Unit, UnitKind, Variables, gaps_in, give_result, names_in};
use super::{Found, Section, Standing, Statements, wording};
use crate::document::Format;

const MOST_UNITS: usize = 150;
/// With more places to cut than this, a main block is left whole.
const MOST_GAPS: usize = 60;
const FRAGMENT_ROWS: usize = 2;

/// Nothing if there are too many units to try together.
pub(super) fn of(
    rows: &[Row],
    passages: &[Passage],
    sections: &[Section],
    statements: &Statements,
    format: Format,
) -> Option<Vec<Found>> {
    let units = units::of(rows, passages, statements);
    if units.len() > MOST_UNITS {
        return None;
    }
    let file = File { rows, units: &units, sections, statements, writer: Writer { rows, format } };
    let mut drafts = file.main_blocks();
    file.join_dependent(&mut drafts);
    drafts.iter_mut().for_each(|draft| file.add_callees(draft));
    file.place_uncalled(&mut drafts);
    drafts.sort_by_key(Draft::start);

    let mut programs: Vec<Found> = drafts.iter().map(|draft| file.found(draft)).collect();
    // Beside a whole program, code that doesn't read or doesn't print only illustrates something.
    let is_whole =
        |draft: &Draft| file.rows_of(draft).any(Row::reads) && file.rows_of(draft).any(Row::prints);
    let answered: HashSet<usize> = (drafts.iter().zip(&programs))
        .filter(|(draft, found)| is_whole(draft) && found.standing == Standing::Own)
        .map(|(_, found)| found.section)
        .collect();
    for (draft, found) in drafts.iter().zip(&mut programs) {
        if found.standing == Standing::Own && !is_whole(draft) && answered.contains(&found.section)
        {
            found.standing = Standing::Fragment;
        }
    }
    Some(programs)
}

/// The units of one program.
#[derive(Debug, Clone, Default)]
struct Draft {
    main: Vec<Unit>,
    /// The subprograms that it calls, and the public variables.
    called: Vec<Unit>,
    /// Those that stand with it, although it doesn't call them.
    uncalled: Vec<Unit>,
}

impl Draft {
    fn units(&self) -> impl Iterator<Item = &Unit> {
        self.main.iter().chain(&self.called).chain(&self.uncalled)
    }

    /// The row at which its main block starts, or else its first subprogram.
    fn start(&self) -> usize {
        self.units().next().map_or(0, |unit| unit.rows.start)
    }

    fn has(&self, unit: &Unit) -> bool {
        self.units().any(|own| own.rows == unit.rows)
    }

    fn is_bare(&self) -> bool {
        self.main.iter().all(|unit| unit.kind == UnitKind::Bare)
    }

    fn ranges(&self) -> Vec<Range<usize>> {
        let mut ranges: Vec<_> = self.units().map(|unit| unit.rows.clone()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges
    }
}

struct File<'f> {
    rows: &'f [Row],
    units: &'f [Unit],
    sections: &'f [Section],
    statements: &'f Statements,
    writer: Writer<'f>,
}

impl File<'_> {
    fn section_of(&self, row: usize) -> usize {
        self.sections.partition_point(|section| section.start <= row) - 1
    }

    fn rows_in<'u>(&self, units: impl IntoIterator<Item = &'u Unit>) -> impl Iterator<Item = &Row> {
        units.into_iter().flat_map(|unit| &self.rows[unit.rows.clone()])
    }

    fn rows_of<'d>(&'d self, draft: &'d Draft) -> impl Iterator<Item = &'d Row> {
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
            };
            match drafts.last_mut() {
                Some(draft) if belongs(draft) => draft.main.push(unit.clone()),
                _ => drafts.push(Draft { main: vec![unit.clone()], ..Draft::default() }),
            }
        }
        drafts
    }

    /// Some students explain each step between the steps. A part that needs an earlier one's variables goes on from it.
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
            let adds_nothing =
                give_result(&self.rows[last.rows.clone()]) && !self.rows_of(later).any(Row::prints);
            if earlier.is_bare()
                && later.is_bare()
                && !is_apart
                && !adds_nothing
                && Variables::of(self.rows_of(later))
                    .depend_on(&Variables::of(self.rows_of(earlier)))
            {
                let later = drafts.remove(at);
                drafts[at - 1].main.extend(later.main);
            }
        }
    }

    /// Of several subprograms with one name, a block calls the nearest, and its own before a statement's.
    fn add_callees(&self, draft: &mut Draft) {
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

    fn found(&self, draft: &Draft) -> Found {
        let mut found = self.found_whole(draft);
        let parts = self.parts(draft);
        if parts.len() > 1 {
            found.parts = parts.iter().map(|part| self.found_whole(part)).collect();
        }
        found
    }

    fn found_whole(&self, draft: &Draft) -> Found {
        let mut found = self.writer.readings(&draft.ranges());
        let text_of = |draft: &Draft| self.writer.readings(&draft.ranges()).excerpt;
        let has_prose_between = |pair: &[Unit]| {
            let gap = &self.rows[pair[0].rows.end..pair[1].rows.start];
            pair[0].passage != pair[1].passage && gap.iter().any(|row| row.shape == Shape::Prose)
        };
        if draft.main.windows(2).any(has_prose_between) {
            let guess = "há texto no meio do programa, e ele ficou de fora";
            found.excerpt.guess.get_or_insert(guess.to_owned());
        }
        if !draft.is_bare() && draft.main.len() > 1 {
            let mut framed = draft.clone();
            framed.main.retain(|unit| unit.kind == UnitKind::Framed);
            found.doubtful.push(
                text_of(&framed).noting("o que está fora do `início` e do `fim` ficou de fora"),
            );
        }
        if let Some(own) = self.without_given_start(draft) {
            found.equals.push(text_of(&own).noting("o trecho do enunciado ficou de fora"));
        }
        let section = self.section_of(draft.start());
        let label = self.sections[section].label.or_else(|| self.own_label(draft));
        Found { section, label, standing: self.standing(draft), ..found }
    }

    /// A statement's example and the answer may have only a blank line between them.
    fn without_given_start(&self, draft: &Draft) -> Option<Draft> {
        let first = draft.main.first().filter(|unit| unit.kind == UnitKind::Bare)?;
        let gaps = gaps_in(self.rows, first.rows.clone()).into_iter().take(MOST_GAPS);
        let cut =
            gaps.take_while(|&gap| self.statements.have(&self.rows[first.rows.start..gap])).last();
        let mut own = draft.clone();
        match cut {
            Some(cut) => own.main[0].rows.start = cut,
            None if draft.main.len() > 1 && first.is_given => drop(own.main.remove(0)),
            None => return None,
        }
        Some(own)
    }

    /// From `programa Questao2`, or from a comment inside it.
    fn own_label(&self, draft: &Draft) -> Option<Label> {
        let label = self.rows_of(draft).find_map(|row| match row.nesting() {
            Nesting::Program => heading::label_in_name(row.text()).map(|(label, _)| label),
            _ => row.heading.filter(|label| label.is_explicit),
        });
        Some(Label { is_explicit: false, ..label? })
    }

    fn standing(&self, draft: &Draft) -> Standing {
        let is_scrap = self.rows_of(draft).filter(|row| row.is_code()).count() <= FRAGMENT_ROWS
            && !self.rows_of(draft).any(Row::reads);
        if draft.units().all(|unit| unit.is_given) {
            Standing::Given
        } else if is_scrap {
            Standing::Fragment
        } else if draft.main.is_empty() {
            Standing::Subprograms
        } else if self.is_called_example(draft.start())
            || draft.main.iter().all(|unit| unit.is_given)
        {
            Standing::Example
        } else {
            Standing::Own
        }
    }

    /// Whether the code at this row comes after "por exemplo", or before its question's "Resposta:".
    fn is_called_example(&self, at: usize) -> bool {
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

    /// With no headings, answers may follow each other with only a blank line between.
    fn parts(&self, draft: &Draft) -> Vec<Draft> {
        let mut blocks: Vec<Unit> = Vec::new();
        for unit in &draft.main {
            let mut rest = unit.clone();
            let gaps = if unit.kind == UnitKind::Bare {
                gaps_in(self.rows, unit.rows.clone())
            } else {
                Vec::new()
            };
            for gap in gaps.into_iter().take(MOST_GAPS) {
                let (before, after) =
                    (&self.rows[rest.rows.start..gap], &self.rows[gap..rest.rows.end]);
                if before.iter().any(Row::reads)
                    && give_result(before)
                    && after.iter().any(Row::reads)
                    && !Variables::of(after).depend_on(&Variables::of(before))
                {
                    let length = before.iter().rposition(Row::is_code).map_or(0, |last| last + 1);
                    blocks.push(Unit {
                        rows: rest.rows.start..rest.rows.start + length,
                        ..rest.clone()
                    });
                    rest.rows.start = gap;
                }
            }
            blocks.push(rest);
        }
        let is_whole = |block: &Unit| {
            self.rows_in([block]).any(Row::reads) && self.rows_in([block]).any(Row::prints)
        };
        if !blocks.iter().all(is_whole) && blocks.len() > 1 {
            return Vec::new();
        }
        let mut parts: Vec<Draft> = blocks
            .into_iter()
            .map(|block| Draft { main: vec![block], ..Draft::default() })
            .collect();
        if !draft.main.is_empty() && !draft.uncalled.is_empty() {
            parts.push(Draft { called: draft.uncalled.clone(), ..Draft::default() });
        }
        parts.iter_mut().for_each(|part| self.add_callees(part));
        parts.sort_by_key(Draft::start);
        parts
    }
}
