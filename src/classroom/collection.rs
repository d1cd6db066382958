//! Gathers a class's files from what the teacher points at: programs, folders and zips.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::archive::{Allowance, FoundFile, InnerZips, is_zip_name};
use super::moodle;
use super::submissions::{Submission, by_student};
use crate::files::{EntryKind, Failure, Files, name_of, shown};
use crate::source::fold;

const DEEPEST_FOLDER: usize = 12;

/// Everything that is to be graded.
#[derive(Debug, Default)]
pub(crate) struct Collection {
    /// By the students' names.
    pub submissions: Vec<Submission>,
    /// There is more than one submission, or they came in a folder or a zip.
    pub is_class: bool,
}

impl Collection {
    /// `pattern` picks among one student's files.
    pub fn gather(
        files: &dyn Files,
        paths: &[PathBuf],
        pattern: Option<&str>,
    ) -> Result<Self, Failure> {
        let mut reader = ClassReader { files, allowance: Allowance::new() };
        let mut collection = Self::default();
        for path in paths {
            let (found, prefix) = if files.has_folder(path) {
                (reader.folder(path, &[])?, shown(&path.join("")))
            } else if is_zip_name(&name_of(path)) {
                (without_wrapper(reader.zip(path)?, pattern), String::new())
            } else {
                collection.submissions.extend(reader.lone_program(path)?);
                continue;
            };
            if found.is_empty() {
                return Err(Failure(format!("não há nenhuma entrega em `{}`.", shown(path))));
            }
            collection.is_class = true;
            collection.submissions.extend(by_student(found, pattern, &prefix));
        }
        collection.is_class |= collection.submissions.len() > 1;
        collection.submissions.sort_by_cached_key(|submission| {
            (fold(&submission.student), submission.moodle_id, submission.file.clone())
        });
        Ok(collection)
    }
}

struct ClassReader<'f> {
    files: &'f dyn Files,
    allowance: Allowance,
}

impl ClassReader<'_> {
    fn lone_program(&mut self, path: &Path) -> Result<Option<Submission>, Failure> {
        let found = self.allowance.take(
            vec![name_of(path)],
            self.files.open(path)?,
            InnerZips::LeaveClosed,
        )?;
        let submission = by_student(found, None, "").pop();
        Ok(submission.map(|submission| Submission { file: shown(path), ..submission }))
    }

    fn zip(&mut self, path: &Path) -> Result<Vec<FoundFile>, Failure> {
        let Ok(zip) = ZipArchive::new(BufReader::new(self.files.open(path)?)) else {
            return Err(Failure(format!(
                "`{}` não é um zip válido, ou está incompleto. Baixe-o de novo.",
                shown(path)
            )));
        };
        self.allowance.unzip(zip, InnerZips::Open)
    }

    /// `parents` are the folders between the class's own and this one's files.
    fn folder(&mut self, folder: &Path, parents: &[String]) -> Result<Vec<FoundFile>, Failure> {
        let mut found = Vec::new();
        for entry in self.files.entries(folder)? {
            let mut path = parents.to_vec();
            path.push(name_of(&entry));
            let kind = self.files.kind(&entry);
            let may_enter = match kind {
                Some(EntryKind::Folder) => parents.len() < DEEPEST_FOLDER,
                // Below a student's own folder, links could lead in circles.
                Some(EntryKind::LinkedFolder) => parents.is_empty(),
                _ => false,
            };
            if may_enter && self.files.children(&entry).is_ok() {
                found.push(FoundFile::folder_marker(path.clone()));
                found.extend(self.folder(&entry, &path)?);
            } else if kind == Some(EntryKind::File)
                && let Ok(file) = self.files.open(&entry)
            {
                found.extend(self.allowance.take(path, file, InnerZips::Open)?);
            } else {
                found.push(FoundFile::unusable(path, "o arquivo não pôde ser aberto"));
            }
        }
        Ok(found)
    }
}

/// Zipping a class's folder puts everything inside one folder, which is no student.
fn without_wrapper(mut found: Vec<FoundFile>, pattern: Option<&str>) -> Vec<FoundFile> {
    let real: Vec<&FoundFile> = found.iter().filter(|file| !file.is_folder_marker()).collect();
    let shares_folder =
        found.iter().all(|file| file.path.len() > 1 && file.path[0] == found[0].path[0]);
    let holds_students =
        real.iter().any(|file| file.path.len() > 2) || (real.len() > 1 && pattern.is_none());
    if shares_folder && holds_students && moodle::label(&found[0].path[0]).is_none() {
        for file in &mut found {
            file.path.remove(0);
        }
        // This drops the wrapper's own marker.
        found.retain(|file| file.path != [""]);
    }
    found
}
