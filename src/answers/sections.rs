//! Divides a file at its headings, and says what each part holds besides programs.

use std::collections::HashSet;

use super::heading::{self, Label};
use super::passages::Passage;
use super::row::{Row, Shape};
use super::{Excerpt, wording};
use crate::document::{PICTURE, Wrap};

/// A heading, and all up to the next.
#[derive(Debug, Clone, Default)]
pub(crate) struct Section {
    pub label: Option<Label>,
    /// The index of its first row.
    pub(super) start: usize,
    /// What the student wrote there, without the heading, the programs and the statement.
    pub text: Excerpt,
    /// How many words of that might be an answer of some kind.
    pub loose_words: usize,
    pub has_picture: bool,
    /// It says "não consegui fazer", or the like.
    pub gives_up: bool,
}

pub(super) fn of(rows: &[Row], passages: &[Passage]) -> Vec<Section> {
    let mut is_code = vec![false; rows.len()];
    passages.iter().for_each(|passage| is_code[passage.clone()].fill(true));
    let mut starts = vec![(0, None)];
    starts.extend(headings(rows, &is_code).into_iter().map(|at| (at, rows[at].heading)));
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([rows.len()]);
    let section = |(&(start, label), end): (&(usize, Option<Label>), usize)| {
        let text = (start..end).filter(|&at| !is_code[at]).map(|at| &rows[at]);
        Section::new(label, start, &text.collect::<Vec<_>>())
    };
    starts.iter().zip(ends).map(section).collect()
}

/// The rows that start a question. A bare number does only if nothing shows it to be a list's.
fn headings(rows: &[Row], is_code: &[bool]) -> Vec<usize> {
    let labels = || {
        (0..rows.len()).filter(|&at| !is_code[at]).filter_map(|at| Some((at, rows[at].heading?)))
    };
    let mut used: HashSet<usize> =
        labels().filter(|(_, label)| label.is_explicit).map(|(_, label)| label.number).collect();
    // The last item of a list: where it is, and its number.
    let mut item: Option<(usize, usize)> = None;
    let mut headings: Vec<usize> = Vec::new();
    // The answers may all come after the statements, and be numbered again.
    let is_answers_title = |row: &Row| matches!(&wording::words(row.text())[..], [word] if ["respostas", "solucoes", "resolucoes"].contains(&word.as_str()));
    let mut answers_title = rows.iter().position(is_answers_title);
    for (at, Label { number, is_explicit }) in labels() {
        if answers_title.take_if(|title| *title < at && !headings.is_empty()).is_some() {
            used = labels()
                .filter(|&(later, label)| later >= at && label.is_explicit)
                .map(|(_, label)| label.number)
                .collect();
            item = None;
        }
        let is_next_item =
            item.is_some_and(|(last, its)| number == its + 1 && !is_code[last..at].contains(&true));
        let is_unmarked = rows[at].text().trim().bytes().all(|byte| byte.is_ascii_digit());
        let leads_to_code = (at + 1..rows.len())
            .find(|&next| !rows[next].is_filler())
            .is_some_and(|next| is_code[next]);
        let is_new = !used.contains(&number) && (leads_to_code || !is_unmarked);
        if is_explicit || (is_new && !is_next_item) {
            used.insert(number);
            headings.push(at);
            item = None;
        } else {
            item = Some((at, number));
        }
    }
    headings
}

impl Section {
    /// A line of its text that may answer this question, or say where the answer is.
    pub fn line_about(&self, number: usize) -> Option<&str> {
        let is_about = |line: &&str| heading::mentions(line, number) || line.contains("://");
        self.text.text.lines().filter(is_about).find(|line| !wording::gives_up(line))
    }

    /// `rows` are those outside its programs.
    fn new(label: Option<Label>, start: usize, rows: &[&Row]) -> Self {
        let is_text = |row: &&&Row| row.shape != Shape::Furniture && !row.is_given;
        let mut own: Vec<&Row> = Vec::new();
        let mut is_in_task = false;
        for &row in rows.iter().filter(is_text) {
            is_in_task =
                wording::sets_task(row.text()) || (is_in_task && row.line.wrap != Wrap::No);
            if !is_in_task && !wording::is_field(row.text()) {
                own.push(row);
            }
        }
        // What comes before "Resposta:" is the statement, in whatever words.
        let announces = |row: &&Row| row.heading.is_none() && wording::announces_answer(row.text());
        if let (Some(_), Some(at)) = (label, own.iter().position(announces)) {
            own.drain(..at);
        }
        let lines = own.iter().map(|row| match row.heading {
            Some(_) if label.is_some() && std::ptr::eq(*row, rows[0]) => {
                heading::rest_of(row.text())
            }
            _ => row.text(),
        });
        let lines: Vec<&str> = lines.collect();
        let text = lines.join("\n").trim_matches('\n').trim_end().to_owned();
        let is_picture = |row: &&Row| row.shape != Shape::Furniture && row.text().contains(PICTURE);
        // Above the student's name, a picture is the university's logo.
        let first_after_name = match label {
            Some(_) => 0,
            None => rows
                .iter()
                .rposition(|row| wording::is_field(row.text()))
                .map_or(0, |name| name + 1),
        };
        let first = own.iter().find(|row| row.shape != Shape::Blank).or(rows.first());
        Self {
            label,
            start,
            loose_words: wording::words(&text).len(),
            has_picture: rows[first_after_name..].iter().any(is_picture),
            gives_up: wording::gives_up(&text),
            text: Excerpt { text, page: first.and_then(|row| row.line.page), ..Excerpt::default() },
        }
    }
}
