//! Finds out who handed in what. In a folder or a zip, a student is a file or a subfolder.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::archive::{FoundFile, Origin, is_zip_name};
use super::moodle;
use crate::answers::{self, Label, Statements, label_in_name};
use crate::document::Document;
use crate::source::{binary_kind, decode};

/// What one student handed in.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Submission {
    pub student: Student,
    pub files: Vec<HandedFile>,
}

/// A student or, in a group assignment, a group.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Student {
    pub name: String,
    /// The number in the name that Moodle gave the files.
    pub moodle_id: Option<u64>,
}

/// One of a student's files.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct HandedFile {
    /// Its path, as reports show it.
    pub shown: String,
    /// The name that the student gave it. An online text has none.
    pub name: Option<String>,
    /// It stands alone in the class's folder, and so its name is the student's.
    pub is_submission: bool,
    /// Or why they weren't kept.
    pub contents: Result<Vec<u8>, String>,
    pub fingerprint: u32,
    pub origin: Option<Origin>,
}

/// What tells students apart, as two may have one name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum StudentKey {
    /// The name of their file or folder.
    Entry(String),
    /// A group's id may also be a student's, so the name is part of it.
    Moodle(Option<u64>, String),
}

/// One submission for each student. `prefix` goes before the paths that reports show.
pub(super) fn by_student(found: Vec<FoundFile>, prefix: &str) -> Vec<Submission> {
    let mut students: BTreeMap<StudentKey, Submission> = BTreeMap::new();
    for file in found {
        let (key, student) = owner_of(&file.path);
        let submission = students.entry(key).or_insert(Submission { student, files: Vec::new() });
        if !file.is_folder_marker() {
            submission.files.push(HandedFile::new(file, prefix));
        }
    }
    students.into_values().collect()
}

fn owner_of(path: &[String]) -> (StudentKey, Student) {
    if let Some(moodle::Label { student: name, id, .. }) =
        path.iter().find_map(|part| moodle::label(part))
    {
        return (StudentKey::Moodle(id, name.clone()), Student { name, moodle_id: id });
    }
    let entry = &path[0];
    // A name with a slash is that of a zip's entry that was refused, and is shown whole.
    let is_file = (path.len() == 1 || is_zip_name(entry)) && !entry.contains(['/', '\\']);
    let name = if is_file { stem(entry) } else { entry };
    (StudentKey::Entry(entry.clone()), Student { name: name.to_owned(), moodle_id: None })
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// `ana_q1.txt` and `ana_q2.txt` are one student's, and `Questão 1.pdf` and `Questão 2.pdf` are `owner`'s.
pub(super) fn unite_question_files(submissions: Vec<Submission>, owner: &str) -> Vec<Submission> {
    let mut united = Vec::new();
    let mut by_owner: BTreeMap<String, Vec<(usize, Submission)>> = BTreeMap::new();
    for submission in submissions {
        match &submission.files[..] {
            [file] if let Some((number, rest)) = file.question_and_owner() => {
                by_owner.entry(rest).or_default().push((number, submission));
            }
            _ => united.push(submission),
        }
    }
    for (name, parts) in by_owner {
        let numbers: HashSet<usize> = parts.iter().map(|&(number, _)| number).collect();
        let parts = parts.into_iter().map(|(_, part)| part);
        if numbers.len() == 1 {
            united.extend(parts);
            continue;
        }
        let files = parts
            .flat_map(|part| part.files)
            .map(|file| HandedFile { is_submission: false, ..file });
        let name =
            [&name, owner, "aluno"].into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        united.push(Submission {
            student: Student { name: name.to_owned(), moodle_id: None },
            files: files.collect(),
        });
    }
    united
}

impl HandedFile {
    fn new(FoundFile { path, mut contents, fingerprint, origin }: FoundFile, prefix: &str) -> Self {
        let label = path.iter().find_map(|part| moodle::label(part));
        let last = &path[path.len() - 1];
        let is_online_text =
            label.as_ref().is_some_and(|label| label.is_online_text) && last.ends_with(".html");
        let is_page = [".html", ".htm"].iter().any(|end| last.to_lowercase().ends_with(end));
        if is_page && let Ok(bytes) = &mut contents {
            *bytes = moodle::text_of_html(&decode(bytes).0).into_bytes();
        }
        let name = moodle::label(last).map_or(last.as_str(), |label| label.file);
        Self {
            shown: format!("{prefix}{}", path.join("/")),
            name: if is_online_text { None } else { Some(name.to_owned()) },
            is_submission: path.len() == 1 && label.is_none(),
            contents,
            fingerprint,
            origin,
        }
    }

    /// The question that its name gives.
    pub fn label(&self) -> Option<Label> {
        let (label, rest) = label_in_name(stem(self.name.as_deref()?))?;
        let names_student = self.is_submission && !(label.is_explicit && rest.is_empty());
        if names_student { None } else { Some(label) }
    }

    /// For a file in the class's folder that holds one question: its number, and the rest of its name.
    fn question_and_owner(&self) -> Option<(usize, String)> {
        let (label, rest) = label_in_name(stem(self.name.as_deref()?))?;
        let has_one_question = || {
            let text = self.contents.as_ref().ok().filter(|bytes| binary_kind(bytes).is_none())?;
            let contents = answers::find(&Document::plain(&decode(text).0), &Statements::default());
            Some(contents.numbered().len() <= 1)
        };
        let is_part =
            self.is_submission && label.is_explicit && (rest.is_empty() || has_one_question()?);
        if is_part { Some((label.number, rest)) } else { None }
    }
}
