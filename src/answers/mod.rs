//! Finds the programs in a handed-in file, and the headings that they are under.
//!
//! ```text
//! lines → rows → mended rows → shapes → passages → units → programs, each with its readings
//! ```
//!
//! `mending` undoes what a word processor and a page did to the lines. `shape` asks the grammar what
//! each one is, and `passages` groups them into stretches of code between `sections`. A program is
//! a main block with the subprograms that it calls (`drafts`), and `excerpt` writes out its text.
//!
//! Nothing is run here. Where the text allows two readings both are given, and a guess says that it is one.

mod drafts;
mod excerpt;
mod heading;
mod mending;
mod neighbours;
mod passages;
mod programs;
mod remarks;
mod row;
mod sections;
mod shape;
mod statement;
#[cfg(test)]
mod tests;
mod units;
mod wording;
mod wraps;

pub(crate) use excerpt::{Excerpt, Quotes};
pub(crate) use heading::{Label, is_heading, label_in_name};
pub(crate) use sections::Section;
pub(crate) use statement::Statements;

use crate::document::{Document, Format};
use crate::limits::with_deep_stack;
use passages::Passage;
use row::Row;

/// A longer file is no assignment, and is taken as one program.
const MOST_LINES: usize = 10_000;
const MOST_BYTES: usize = 256 * 1024;
const MOST_PASSAGES: usize = 200;

/// What one file holds.
#[derive(Debug, Default)]
pub(crate) struct Contents {
    /// The first is what comes before any heading.
    pub sections: Vec<Section>,
    /// In the file's order.
    pub programs: Vec<Found>,
}

/// A program, or a piece of one.
#[derive(Debug, Clone)]
pub(crate) struct Found {
    /// The index of its section.
    pub section: usize,
    /// The question that it says it answers.
    pub label: Option<Label>,
    pub standing: Standing,
    pub excerpt: Excerpt,
    /// Readings that are as good as that one: they lack only the statement's code or sentences.
    pub equals: Vec<Excerpt>,
    /// Readings that only a person could accept.
    pub doubtful: Vec<Excerpt>,
    /// What it would be if the prose inside it were comments.
    pub without_prose: Option<Excerpt>,
    /// The programs that it would be, if it is several with nothing between them.
    pub parts: Vec<Found>,
}

/// How likely a program is to be meant as an answer, the likeliest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Own,
    /// It has no main block, as is right for "write only the function".
    Subprograms,
    /// The text around it calls it an example.
    Example,
    /// A few lines that are no whole program.
    Fragment,
    /// All of it is in a statement.
    Given,
}

pub(crate) fn find(document: &Document, statements: &Statements) -> Contents {
    with_deep_stack(|| search(document, statements)).unwrap_or_else(|| Contents {
        sections: vec![Section::default()],
        programs: vec![Found::whole(document)],
    })
}

/// Nothing if the file is too large to search.
fn search(document: &Document, statements: &Statements) -> Option<Contents> {
    let bytes: usize = document.lines.iter().map(|line| line.text.len()).sum();
    if document.lines.len() > MOST_LINES || bytes > MOST_BYTES {
        return None;
    }
    let mut rows = mending::rows_of(document);
    if document.format == Format::Pdf {
        rows = wraps::rejoined(rows);
    }
    statements.mark(&mut rows);
    neighbours::settle(&mut rows, statements);
    let passages = passages::of(&rows);
    if passages.len() > MOST_PASSAGES {
        return None;
    }
    let sections = sections::of(&rows, &passages);
    let mut programs = programs::of(&rows, &passages, &sections, statements, document.format)?;

    if let ([only], [passage], Format::Plain) = (&mut programs[..], &passages[..], document.format)
        && is_all(&rows, passage)
    {
        // It is graded as it is run, to the letter.
        let Found { section, label, standing, ref parts, .. } = *only;
        *only = Found { section, label, standing, parts: parts.clone(), ..Found::whole(document) };
    }
    Some(Contents { sections, programs })
}

/// Whether a file has nothing but this passage and comments, just as they were typed.
fn is_all(rows: &[Row], passage: &Passage) -> bool {
    let mut outside = rows[..passage.start].iter().chain(&rows[passage.end..]);
    outside.all(Row::is_filler) && !rows.iter().any(Row::is_mended)
}

impl Contents {
    /// The programs that `--questao` chooses among, each with its number: its heading's, or else its place.
    pub fn numbered(&self) -> Vec<(usize, &Found)> {
        let mut numbered: Vec<(usize, &Found)> = Vec::new();
        for whole in &self.programs {
            let is_split = whole.label.is_none()
                && whole.parts.iter().filter(|part| part.standing == Standing::Own).count() > 1;
            for found in if is_split { &whole.parts[..] } else { std::slice::from_ref(whole) } {
                if found.standing <= self.least_standing(found.label) {
                    let next = numbered.last().map_or(1, |(last, _)| last + 1);
                    numbered.push((found.label.map_or(next, |label| label.number), found));
                }
            }
        }
        numbered
    }

    /// That of a program with this label that is worth running: the best that there is.
    fn least_standing(&self, label: Option<Label>) -> Standing {
        let rivals = self.programs.iter().filter(|other| other.label == label);
        let best = rivals.map(|other| other.standing).min().unwrap_or(Standing::Own);
        match label {
            Some(_) => best,
            None if self.programs.iter().any(|other| other.label.is_some()) => Standing::Own,
            None => best.max(Standing::Subprograms),
        }
    }

    pub fn has_explicit_headings(&self) -> bool {
        self.sections.iter().any(|section| section.label.is_some_and(|label| label.is_explicit))
    }

    /// Whether a bare number that was taken for a heading has no program, and so may be an item of a written answer.
    pub fn may_cut_a_list(&self) -> bool {
        let is_unsure = |(at, section): &(usize, &Section)| {
            section.label.is_some_and(|label| !label.is_explicit)
                && self.programs.iter().all(|found| found.section != *at)
        };
        self.sections.iter().enumerate().filter(is_unsure).count()
            > usize::from(!self.has_explicit_headings())
    }

    pub fn has_headings(&self) -> bool {
        self.sections.iter().any(|section| section.label.is_some())
    }
}

impl Found {
    /// The file as one program, whatever it holds.
    pub fn whole(document: &Document) -> Self {
        Self::of(Excerpt::whole(document))
    }

    fn of(excerpt: Excerpt) -> Self {
        Self {
            section: 0,
            label: None,
            standing: Standing::Own,
            excerpt,
            equals: Vec::new(),
            doubtful: Vec::new(),
            without_prose: None,
            parts: Vec::new(),
        }
    }
}
