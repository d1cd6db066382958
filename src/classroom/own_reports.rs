//! Knows the files that a grading leaves behind. They are no student's, and the next grading may replace them.

use super::{decisions, worksheet};
use crate::answers::{self, Standing, Statements};
use crate::document::Document;
use crate::source::{binary_kind, decode};

const TELLING_LINES: usize = 300;
/// A flowchart, the trace tables and VPL's comments. They quote a program, and are none.
const VIEW_STARTS: [&str; 5] = ["<svg ", "┌─", "| Linha |", "\u{feff}Linha;", "Comment :=>>"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReportKind {
    /// Nothing in it is the teacher's own work.
    Generated,
    Worksheet,
    /// With something that the teacher typed.
    Decisions,
}

pub(crate) fn kind_of(bytes: &[u8]) -> Option<ReportKind> {
    if binary_kind(bytes).is_some() {
        return None;
    }
    let (text, _) = decode(bytes);
    let first_line = text.lines().next().unwrap_or_default();
    let words: Vec<&str> = first_line
        .split([';', ',', ' ', '\t', '"'])
        .filter(|word| !word.is_empty())
        .take(3)
        .collect();
    let is_page = first_line.starts_with("<!doctype html>") && text.contains(": correção</title>");
    let is_json = first_line.starts_with("{\"formato\":") && first_line.contains("\"entregas\":[");
    let is_table =
        matches!(words[..], ["Aluno", "Arquivo", "Veredito"] | ["Aluno", "Veredito", "Nota"]);
    if is_page || is_json || is_table {
        Some(ReportKind::Generated)
    } else if !first_line.contains([';', ',', '\t']) && !first_line.starts_with("sep=") {
        None
    } else if let Ok(sheet) = decisions::sheet_in(bytes) {
        Some(if decisions::has_work(&sheet) {
            ReportKind::Decisions
        } else {
            ReportKind::Generated
        })
    } else {
        worksheet::is_worksheet(bytes).then_some(ReportKind::Worksheet)
    }
}

/// Whether these bytes may be someone's answer: a document, a picture, a zip, or text with a program in it.
pub(crate) fn may_be_hand_in(bytes: &[u8]) -> bool {
    let has_program = || {
        let mut start = Document::plain(&decode(bytes).0);
        start.lines.truncate(TELLING_LINES);
        let programs = answers::find(&start, &Statements::default()).programs;
        programs
            .iter()
            .any(|found| found.standing < Standing::Fragment || found.excerpt.is_whole_file)
    };
    let is_view = VIEW_STARTS.iter().any(|start| bytes.starts_with(start.as_bytes()));
    binary_kind(bytes).is_some() || (!is_view && kind_of(bytes).is_none() && has_program())
}
