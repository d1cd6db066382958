//! The files that go in and out besides the hand-ins: the worksheet, the reports and the decisions.

use std::path::PathBuf;

use super::cards;
use super::ledger::{Ledger, owner_of, top_grade};
use super::protocol::{DecisionEntry, DecisionOwner, DroppedFile, FeedbackSheet, OutputFile};
use crate::classroom::decisions::DecisionRow;
use crate::classroom::feedback::{self, Scale};
use crate::classroom::own_reports::{self, ReportKind};
use crate::classroom::worksheet::{OthersWork, Worksheet};
use crate::classroom::{self, Answer, Decisions, Graded, distinct_names, json, outputs, rounded};
use crate::exercise::Assignment;
use crate::files::{Failure, MemoryFiles};

pub(super) fn identify(bytes: &[u8]) -> DroppedFile {
    match own_reports::kind_of(bytes) {
        Some(ReportKind::Worksheet) => {
            DroppedFile::Worksheet { problem: Worksheet::parse(bytes).err() }
        }
        Some(ReportKind::Decisions) => DroppedFile::Decisions,
        Some(ReportKind::Generated) | None => DroppedFile::Other,
    }
}

fn parsed(worksheet: &[u8]) -> Result<Worksheet, Failure> {
    Worksheet::parse(worksheet).map_err(|why| Failure(format!("a planilha {why}.")))
}

pub(super) fn enrolled(worksheet: &[u8]) -> Result<Vec<String>, Failure> {
    Ok(parsed(worksheet)?.names().map(str::to_owned).collect())
}

/// By its contents. A student's page or SVG has none, as it could run a script beside the class's grades.
pub(super) fn safe_media_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'%', b'P', b'D', b'F', ..] => Some("application/pdf"),
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xFF, 0xD8, 0xFF, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

/// Each is what the command writes. `notes` gets what the teacher should know about it.
pub(super) fn write(
    output: OutputFile,
    ledger: &Ledger,
    assignment: &Assignment,
    worksheet: &[u8],
    notes: &mut Vec<String>,
) -> Result<Vec<u8>, Failure> {
    let class = &ledger.class;
    let mut fill = |others_work| -> Result<Vec<u8>, Failure> {
        Ok(parsed(worksheet)?.fill(class, &ledger.unclaimed, assignment, others_work, notes))
    };
    Ok(match output {
        OutputFile::Worksheet => fill(OthersWork::Keep)?,
        OutputFile::OverwrittenWorksheet => fill(OthersWork::Overwrite)?,
        OutputFile::Spreadsheet => outputs::csv(class, assignment),
        OutputFile::Report => classroom::page(class, assignment, None).into_bytes(),
        OutputFile::Json => json::report(class, assignment, None).into_bytes(),
    })
}

/// Students read these, so they tell nothing of a hidden case.
pub(super) fn feedback(class: &[Graded], assignment: &Assignment) -> Vec<FeedbackSheet> {
    let scale = Scale::new(0.0..=assignment.top_grade(), assignment);
    let text_of = |answer: &Answer| match &answer.versions[..] {
        [only] if !only.excerpt.text.is_empty() => Some(cards::listing(&only.excerpt, Vec::new())),
        _ => None,
    };
    let sheet = |graded: &Graded| FeedbackSheet {
        comment: feedback::for_student(graded, assignment, &scale),
        answers: graded.answers.iter().map(text_of).collect(),
    };
    class.iter().map(sheet).collect()
}

/// Refuses what the command refuses. Each student of the class is named as the page names them.
pub(super) fn read_decisions(
    name: String,
    bytes: Vec<u8>,
    enrolled: &[String],
    class: &[Graded],
    assignment: &Assignment,
) -> Result<Vec<DecisionEntry>, Failure> {
    let (path, names) = (PathBuf::from(name), distinct_names(class));
    let mut decisions = Decisions::default();
    decisions.read(&MemoryFiles::from([(path.clone(), bytes)]), &path, assignment)?;
    decisions.require_ids_among(enrolled.iter().map(String::as_str))?;
    let mut entries = Vec::new();
    for row in &decisions.rows {
        let DecisionRow { student, moodle_id, question, fingerprint, decision, text, .. } = row;
        let owner = match row.position_in(class, &names)? {
            Some(at) => owner_of(&class[at], &names[at]),
            None => DecisionOwner { student: student.clone(), moodle_id: *moodle_id },
        };
        let (grade, comment) = (decision.grade, decision.comment.clone());
        let (fingerprint, text) = (fingerprint.clone(), text.clone());
        entries.push(DecisionEntry {
            owner,
            question: *question,
            grade,
            comment,
            fingerprint,
            text,
        });
    }
    decisions.apply(&mut class.to_vec(), assignment, &mut Vec::new())?;
    Ok(entries)
}

/// A grade that no longer fits its question is left blank, as it would make the whole file unreadable.
pub(super) fn write_decisions(decisions: &[DecisionEntry], assignment: &Assignment) -> Vec<u8> {
    let mut rows = Vec::new();
    for mut row in decisions.iter().map(DecisionRow::from) {
        let Some(top) = top_grade(row.question, assignment) else { continue };
        row.decision.grade.take_if(|grade| rounded(*grade) > rounded(top));
        rows.push(row);
    }
    Decisions { rows }.to_file(assignment)
}
