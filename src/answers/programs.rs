//! Makes each draft a program: its readings, its label, its standing and the parts that it may have.

use std::collections::HashSet;
use std::ops::Range;

use super::drafts::{Draft, FRAGMENT_ROWS, File};
use super::excerpt::Writer;
use super::heading::{self, Label};
use super::passages::Passage;
use super::row::{Nesting, Row, Shape};
use super::units::{self, Unit, UnitKind, Variables, cuts_in, gaps_in};
use super::{Found, Section, Standing, Statements};
use crate::document::Format;

const MOST_UNITS: usize = 150;
/// With more places to cut than this, a main block is left whole.
const MOST_GAPS: usize = 60;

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
    let drafts = file.drafts();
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

impl File<'_> {
    fn found(&self, draft: &Draft) -> Found {
        let mut found = self.found_whole(draft);
        let mut parts = self.parts(draft, gaps_in);
        if parts.len() <= 1 && found.label.is_none() {
            parts = self.parts(draft, cuts_in);
        }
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
        // A spare `fim` is a mistake wherever it is.
        let mut outside =
            self.rows_in(draft.main.iter().filter(|unit| unit.kind == UnitKind::Bare));
        if !draft.is_bare()
            && let Some(first) =
                outside.find(|row| row.is_code() && row.nesting() != Nesting::Close)
        {
            let mut framed = draft.clone();
            framed.main.retain(|unit| unit.kind == UnitKind::Framed);
            let note = format!(
                "{} e o que mais não está entre `início` e `fim` ficam de fora",
                first.quoted()
            );
            found.doubtful.push(text_of(&framed).noting(&note));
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

    /// With no headings, answers may follow each other with a blank line between, or nothing.
    fn parts(&self, draft: &Draft, cuts: fn(&[Row], Range<usize>) -> Vec<usize>) -> Vec<Draft> {
        let mut blocks: Vec<Unit> = Vec::new();
        for unit in &draft.main {
            let mut rest = unit.clone();
            let gaps = if unit.kind == UnitKind::Bare {
                cuts(self.rows, unit.rows.clone())
            } else {
                Vec::new()
            };
            for gap in gaps.into_iter().take(MOST_GAPS) {
                let (before, after) =
                    (&self.rows[rest.rows.start..gap], &self.rows[gap..rest.rows.end]);
                if self.is_complete(before)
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
        if !blocks.iter().all(|block| self.is_complete(&self.rows[block.rows.clone()])) {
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
