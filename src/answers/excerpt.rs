//! An answer's text as we read it, with all that we did to get it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Found;
use super::row::{Row, Shape};
use crate::document::{Document, Format, PICTURE, Place, UNKNOWN, Wrap};
use crate::limits::with_deep_stack;
use crate::source::{Source, Span};
use crate::syntax::ast::StatementForm;
use crate::syntax::line::LineKind;
use crate::syntax::parse;
use crate::syntax::token::Kind;

/// How many lines that may be the rest of a comment are tried both ways.
const MOST_TRIED: usize = 4;
/// A page's foot and the next one's head take no more rows than this.
const MOST_FILLER: usize = 12;

/// A part of a file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    pub text: String,
    /// In a text file, how many lines come before it. Messages then have the file's own line numbers.
    pub lines_above: usize,
    pub page: Option<usize>,
    /// It is all of a text file, untouched.
    pub is_whole_file: bool,
    /// What was left out or put together.
    pub notes: Vec<String>,
    /// Why the student may have written something else.
    pub guess: Option<String>,
    pub quotes: Quotes,
}

/// How far a program's quoted texts may be from those that were typed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Quotes {
    #[default]
    AsTyped,
    /// One was wrapped, and may have lost or gained a space.
    Wrapped,
    /// One has a character that word processors put in, such as a long dash.
    Corrected,
}

impl Excerpt {
    pub fn whole(document: &Document) -> Self {
        let lines: Vec<&str> = document.lines.iter().map(|line| line.text.as_str()).collect();
        let is_whole_file = document.format == Format::Plain;
        let guess = if is_whole_file {
            None
        } else {
            Some("não achei o programa no documento".to_owned())
        };
        Self { text: lines.join("\n"), is_whole_file, guess, ..Self::default() }
    }

    /// To be compiled. `question` is how the command line would pick it from the file.
    pub fn source(&self, file: &str, question: usize) -> Source {
        let mut source = Source::new(file, "\n".repeat(self.lines_above) + &self.text);
        source.question = if self.is_whole_file { None } else { Some(question) };
        source
    }

    /// `ad1.pdf, página 2`.
    pub fn place_in(&self, file: &str) -> String {
        match (self.page, self.lines_above) {
            (Some(page), _) => format!("{file}, página {page}"),
            (None, 0) => file.to_owned(),
            (None, above) => format!("{file}, linha {}", above + 1),
        }
    }

    /// Each line with the number that messages give it.
    pub fn numbered_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.lines_above + 1..).zip(self.text.trim_end().lines())
    }

    pub(super) fn noting(mut self, note: &str) -> Self {
        self.notes.insert(0, note.to_owned());
        self
    }

    /// Of syntax.
    pub fn errors(&self) -> usize {
        let parsed = with_deep_stack(|| parse(&Source::new("", self.text.clone())));
        parsed.findings.iter().filter(|finding| finding.is_error()).count()
    }
}

/// Writes out rows of one file.
pub(super) struct Writer<'w> {
    pub rows: &'w [Row],
    pub format: Format,
}

impl Writer<'_> {
    /// These rows as a program, with the other readings that a person might prefer.
    pub fn readings(&self, ranges: &[Range<usize>]) -> Found {
        let all = || ranges.iter().cloned().flatten();
        let mut comments: Vec<usize> = Vec::new();
        let (mut best, mut others) = (self.write(ranges, &[], ""), Vec::new());
        for at in all().filter(|&at| self.rows[at].may_be_comment).take(MOST_TRIED) {
            let tried = [&comments[..], &[at]].concat();
            let mut other = self.write(ranges, &tried, "foi lido como o resto do comentário acima");
            let (errors, errors_before) = (other.errors(), best.errors());
            if errors < errors_before {
                other.guess = other.notes.first().cloned();
                (best, comments) = (other, tried);
            } else if errors == 0 {
                others.push(other);
            }
        }

        let code: Vec<usize> = all().filter(|&at| !self.rows[at].is_filler()).collect();
        let may_be_remark = |at: &&usize| {
            let row = &self.rows[**at];
            let is_wordy =
                row.shape == Shape::Broken && row.is_capitalised() && !row.has_signs_of_code();
            let is_call = matches!(row.glance.kind, LineKind::Simple(StatementForm::Call(_)));
            match row.shape {
                Shape::Faint => !row.glance.parses || is_call,
                _ => is_wordy,
            }
        };
        let at_ends: Vec<&usize> = code
            .iter()
            .take_while(may_be_remark)
            .chain(code.iter().rev().take_while(may_be_remark))
            .collect();
        let is_prose = |at: &&usize| self.rows[**at].shape == Shape::Prose;
        let without = |strays: Vec<&usize>| {
            let left_out: Vec<usize> = strays.iter().copied().chain(&comments).copied().collect();
            let why = "não é um comando, e ficou de fora";
            if strays.is_empty() { None } else { Some(self.write(ranges, &left_out, why)) }
        };
        // A program that lost a real `leia` would get nothing right.
        let mut equals = Vec::new();
        let is_safe = at_ends.iter().all(|&&at| self.rows[at].reads());
        if is_safe { &mut equals } else { &mut others }.extend(without(at_ends));
        let without_prose = without(code.iter().filter(is_prose).collect());
        Found { equals, doubtful: others, without_prose, ..Found::of(best) }
    }

    /// `why` is said of each row that is left out.
    fn write(&self, ranges: &[Range<usize>], left_out: &[usize], why: &str) -> Excerpt {
        let first = &self.rows[ranges[0].start];
        let is_plain = self.format == Format::Plain;
        let mut excerpt = Excerpt {
            lines_above: if is_plain { first.number - 1 } else { 0 },
            page: ranges.iter().cloned().flatten().find_map(|at| self.rows[at].line.page),
            notes: left_out.iter().map(|&at| format!("{} {why}", self.rows[at].quoted())).collect(),
            ..Excerpt::default()
        };
        let mut lines: Vec<&str> = Vec::new();
        let mut end = ranges[0].start;
        for range in ranges {
            let between = self.rows[end.min(range.start)..range.start]
                .iter()
                .filter(|row| row.shape == Shape::Prose);
            if let Some(row) = between.clone().next() {
                let more =
                    if between.count() > 1 { " e o texto que o segue ficaram" } else { " ficou" };
                excerpt
                    .notes
                    .push(format!("entre duas partes do programa, {}{more} de fora", row.quoted()));
            }
            if range.start > end && !is_plain {
                lines.push("");
            }
            for at in range.clone() {
                let row = &self.rows[at];
                self.take_note(at, &mut excerpt, left_out);
                if is_plain {
                    lines.resize(lines.len().max(row.number - first.number), "");
                }
                let is_spare = row.shape == Shape::Blank
                    && self.format == Format::Pdf
                    && self.is_beside_furniture(at);
                if row.shape != Shape::Furniture && !left_out.contains(&at) && !is_spare {
                    lines.push(row.text());
                }
            }
            end = range.end;
        }
        if self.format == Format::Pdf {
            let indents = lines
                .iter()
                .filter(|line| !line.is_empty())
                .map(|line| line.len() - line.trim_start_matches(' ').len());
            let indent = indents.min().unwrap_or(0);
            lines.iter_mut().for_each(|line| *line = line.get(indent..).unwrap_or_default());
        }
        excerpt.notes.dedup();
        Excerpt { text: lines.join("\n").trim_end().to_owned(), ..excerpt }
    }

    fn is_beside_furniture(&self, at: usize) -> bool {
        let beside = &self.rows[at.saturating_sub(1)..self.rows.len().min(at + 2)];
        beside.iter().any(|row| row.shape == Shape::Furniture)
    }

    fn take_note(&self, at: usize, excerpt: &mut Excerpt, left_out: &[usize]) {
        let row = &self.rows[at];
        excerpt.notes.extend(row.notes.iter().cloned());
        let is_corrected = |&(kind, span): &(Kind, Span)| {
            kind == Kind::Text && span.of(row.text()).contains(['–', '—', '…', '→', '←'])
        };
        if self.format != Format::Plain && row.glance.tokens.iter().any(is_corrected) {
            excerpt.quotes = Quotes::Corrected;
        } else if row.has_wrapped_text {
            excerpt.quotes = excerpt.quotes.max(Quotes::Wrapped);
        }
        if excerpt.guess.is_some() || left_out.contains(&at) {
            return;
        }
        let code =
            &row.text()[..row.glance.comment.map_or(row.text().len(), |(_, span)| span.start())];
        let is_misfit = !row.glance.parses && !row.is_filler() && row.shape != Shape::Continuation;
        let may_be_rest = row.line.wrap == Wrap::Likely && !row.is_solid();
        let next = self.rows[at + 1..].iter().take(MOST_FILLER).find(|next| !next.is_filler());
        let is_by_margin = may_be_rest
            || next.is_some_and(|next| next.line.wrap == Wrap::Likely && next.shape != Shape::Code);
        excerpt.guess = if row.is_guessed {
            row.notes.last().cloned()
        } else if row.is_filler() || self.format == Format::Plain {
            None
        } else if code.contains(PICTURE) {
            Some("há uma imagem ou uma fórmula no meio do programa".to_owned())
        } else if code.contains(UNKNOWN) {
            Some(format!("há um caractere ilegível em {}", row.quoted()))
        } else if is_misfit && row.shape != Shape::Broken && row.line.place > Place::Body {
            Some(format!("{} pode ser cabeçalho ou rodapé", row.quoted()))
        } else if is_misfit && is_by_margin {
            Some(format!("{} pode ter sido quebrada pela margem da página", row.quoted()))
        } else if is_misfit && self.format == Format::Pdf && code.trim().contains("   ") {
            Some(format!("{} pode ter perdido um símbolo, ou juntar duas colunas", row.quoted()))
        } else {
            None
        };
    }
}
