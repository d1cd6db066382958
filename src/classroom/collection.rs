//! Gathers a class's files from what the teacher points at: programs, folders and zips.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::archive::{Allowance, FoundFile, InnerZips, is_hidden_answer, is_zip_name};
use super::submissions::{Submission, by_student, unite_question_files};
use super::{moodle, own_reports};
use crate::exercise::Assignment;
use crate::files::{EntryKind, Failure, Files, is_clutter, name_of, resolved, shown};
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
    /// `own_folder` is the assignment's, which may be among the students'.
    pub fn gather(
        files: &dyn Files,
        paths: &[PathBuf],
        assignment: &Assignment,
        own_folder: &Path,
    ) -> Result<Self, Failure> {
        let picks_files =
            assignment.questions.iter().any(|own| own.exercise.settings.file_pattern.is_some());
        let mut reader =
            ClassReader { files, allowance: Allowance::new(), own_folder: resolved(own_folder) };
        let mut collection = Self::default();
        let mut loose = Vec::new();
        for path in paths {
            let (mut found, prefix) = if files.has_folder(path) {
                (reader.folder(path, &[])?, shown(&path.join("")))
            } else if is_zip_name(&name_of(path)) {
                (without_wrapper(reader.zip(path)?, picks_files), String::new())
            } else {
                loose.extend(reader.lone_file(path, paths.len())?);
                continue;
            };
            found.retain(|file| !is_teachers(file));
            if found.is_empty() {
                return Err(Failure(format!("não há nenhuma entrega em `{}`.", shown(path))));
            }
            collection.is_class = true;
            let owner =
                name_of(&if prefix.is_empty() { path.with_extension("") } else { path.clone() });
            collection.add(by_student(found, &prefix), assignment, &owner);
        }
        collection.add(loose, assignment, "");
        if collection.submissions.is_empty() {
            return Err(Failure("esses arquivos são relatórios do peteqs, e não entregas.".into()));
        }
        collection.is_class |= collection.submissions.len() > 1;
        collection.submissions.sort_by_cached_key(|submission| {
            let file = submission.files.first().map(|file| file.shown.clone());
            (fold(&submission.student.name), submission.student.moodle_id, file)
        });
        Ok(collection)
    }

    /// `owner` is the name of the folder or zip that they were in.
    fn add(&mut self, submissions: Vec<Submission>, assignment: &Assignment, owner: &str) {
        let has_questions = assignment.questions.len() > 1;
        self.submissions.extend(if has_questions {
            unite_question_files(submissions, owner)
        } else {
            submissions
        });
    }
}

/// Whether this is an earlier report, a worksheet or a list of decisions, beside the students' files.
fn is_teachers(file: &FoundFile) -> bool {
    let ([name], Ok(contents)) = (&file.path[..], &file.contents) else { return false };
    // The shell makes the file of `> notas.json` before we start.
    let is_about_to_be =
        contents.is_empty() && [".json", ".csv", ".html"].iter().any(|end| name.ends_with(end));
    moodle::label(name).is_none() && (is_about_to_be || own_reports::kind_of(contents).is_some())
}

struct ClassReader<'f> {
    files: &'f dyn Files,
    allowance: Allowance,
    own_folder: PathBuf,
}

impl ClassReader<'_> {
    /// `given` is how many paths the teacher gave. Among several, `*` may have caught a report.
    fn lone_file(&mut self, path: &Path, given: usize) -> Result<Option<Submission>, Failure> {
        let mut found = self.allowance.take(
            vec![name_of(path)],
            self.files.open(path)?,
            InnerZips::LeaveClosed,
        )?;
        found = coming_from(path, found);
        found.retain(|file| given == 1 || !is_teachers(file));
        let mut submission = by_student(found, "").pop();
        for file in submission.iter_mut().flat_map(|submission| &mut submission.files) {
            file.shown = shown(path);
        }
        Ok(submission)
    }

    fn zip(&mut self, path: &Path) -> Result<Vec<FoundFile>, Failure> {
        let Ok(zip) = ZipArchive::new(BufReader::new(self.files.open(path)?)) else {
            return Err(Failure(format!(
                "`{}` não é um zip válido, ou está incompleto. Baixe-o de novo.",
                shown(path)
            )));
        };
        Ok(coming_from(path, self.allowance.unzip(zip, InnerZips::Open)?))
    }

    /// `parents` are the folders between the class's own and this one's files.
    fn folder(&mut self, folder: &Path, parents: &[String]) -> Result<Vec<FoundFile>, Failure> {
        let mut found = Vec::new();
        let mut entries = self.files.children(folder)?;
        entries.retain(|entry| {
            let name = name_of(entry);
            let is_students =
                !is_clutter(&name) || (!parents.is_empty() && is_hidden_answer(&name));
            is_students && resolved(entry) != self.own_folder
        });
        entries.sort();
        for entry in entries {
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
                found
                    .extend(coming_from(&entry, self.allowance.take(path, file, InnerZips::Open)?));
            } else {
                found.push(FoundFile::unusable(path, "o arquivo não pôde ser aberto"));
            }
        }
        Ok(found)
    }
}

fn coming_from(path: &Path, mut found: Vec<FoundFile>) -> Vec<FoundFile> {
    for origin in found.iter_mut().flat_map(|file| &mut file.origin) {
        origin.file = path.to_owned();
    }
    found
}

/// Zipping a class's folder puts everything inside one folder, which is no student.
fn without_wrapper(mut found: Vec<FoundFile>, picks_files: bool) -> Vec<FoundFile> {
    let real: Vec<&FoundFile> = found.iter().filter(|file| !file.is_folder_marker()).collect();
    let shares_folder =
        found.iter().all(|file| file.path.len() > 1 && file.path[0] == found[0].path[0]);
    let holds_students =
        real.iter().any(|file| file.path.len() > 2) || (real.len() > 1 && !picks_files);
    if shares_folder && holds_students && moodle::label(&found[0].path[0]).is_none() {
        for file in &mut found {
            file.path.remove(0);
        }
        // This drops the wrapper's own marker.
        found.retain(|file| file.path != [""]);
    }
    found
}
