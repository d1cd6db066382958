//! Finds out who handed in what. In a folder or a zip, a student is a file or a subfolder.

use std::collections::BTreeMap;

use wildmatch::WildMatch;

use super::archive::{FoundFile, NO_FILES, is_zip_name};
use super::moodle;
use crate::portuguese::list;
use crate::source::{decode, fold};

/// How many of a student's files a message names.
const NAMES_SHOWN: usize = 8;

/// What one student handed in.
#[derive(Debug)]
pub(crate) struct Submission {
    pub student: String,
    /// The number that Moodle's grading worksheet also has.
    pub moodle_id: Option<u64>,
    /// The file's path, as reports show it.
    pub file: String,
    /// The program, or why there is none to grade.
    pub contents: Result<Vec<u8>, String>,
}

/// What tells students apart, as two may have one name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum StudentKey {
    /// The name of their file or folder.
    Entry(String),
    MoodleId(u64),
}

/// One of a student's files.
struct StudentFile {
    shown: String,
    /// What `arquivo` is matched against; nothing for an online text, or a file that is the whole submission.
    name: Option<String>,
    contents: Result<Vec<u8>, String>,
}

/// One submission for each student. `prefix` goes before the paths that reports show.
pub(super) fn by_student(
    found: Vec<FoundFile>,
    pattern: Option<&str>,
    prefix: &str,
) -> Vec<Submission> {
    let mut students: BTreeMap<StudentKey, (String, Vec<StudentFile>)> = BTreeMap::new();
    for file in found {
        let (key, student) = owner_of(&file.path);
        let (_, files) = students.entry(key).or_insert((student, Vec::new()));
        if !file.is_folder_marker() {
            files.push(StudentFile::new(file, prefix));
        }
    }

    let mut submissions = Vec::new();
    for (key, (student, files)) in students {
        let moodle_id = match key {
            StudentKey::MoodleId(id) => Some(id),
            StudentKey::Entry(_) => None,
        };
        let first = files.first().map(|file| file.shown.clone()).unwrap_or_default();
        let (file, contents) = match choose(files, pattern) {
            Ok(chosen) => (chosen.shown, chosen.contents),
            Err(why) => (first, Err(why)),
        };
        submissions.push(Submission { student, moodle_id, file, contents });
    }
    submissions
}

/// Whose file this is, and their name.
fn owner_of(path: &[String]) -> (StudentKey, String) {
    if let Some(label) = path.iter().find_map(|part| moodle::label(part)) {
        return (StudentKey::MoodleId(label.id), label.student);
    }
    let entry = &path[0];
    // A name with a slash is that of a zip's entry that was refused, and is shown whole.
    let is_file = (path.len() == 1 || is_zip_name(entry)) && !entry.contains(['/', '\\']);
    let student = match entry.rsplit_once('.') {
        Some((stem, _)) if is_file && !stem.is_empty() => stem,
        _ => entry,
    };
    (StudentKey::Entry(entry.clone()), student.to_owned())
}

impl StudentFile {
    fn new(FoundFile { path, mut contents }: FoundFile, prefix: &str) -> Self {
        let label = path.iter().find_map(|part| moodle::label(part));
        let last = &path[path.len() - 1];
        let is_online_text =
            label.as_ref().is_some_and(|label| label.is_online_text) && last.ends_with(".html");
        if is_online_text && let Ok(bytes) = &mut contents {
            *bytes = moodle::text_of_html(&decode(bytes).0).into_bytes();
        }
        if contents.as_ref().is_ok_and(|bytes| decode(bytes).0.trim().is_empty()) {
            contents = Err("o arquivo está vazio".into());
        }
        let name = if is_online_text || (path.len() == 1 && label.is_none()) {
            None
        } else {
            Some(moodle::label(last).map_or(last.as_str(), |label| label.file).to_owned())
        };
        Self { shown: format!("{prefix}{}", path.join("/")), name, contents }
    }

    fn matches(&self, pattern: &WildMatch) -> bool {
        self.name.as_ref().is_some_and(|name| pattern.matches(&fold(name)))
    }

    fn looks_like_program(&self) -> bool {
        let Ok(bytes) = &self.contents else { return false };
        let text = fold(&decode(bytes).0);
        self.shown.ends_with(".peteqs")
            || ["imprima", "escreva", "←", "<-"].iter().any(|sign| text.contains(sign))
    }
}

fn names(files: &[StudentFile]) -> String {
    let shown = files.iter().take(NAMES_SHOWN);
    list(shown.map(|file| file.name.as_deref().unwrap_or("o texto online")), "e")
}

/// The one file to grade. Guessing among several could cost a grade, so that is left to the teacher.
fn choose(mut files: Vec<StudentFile>, pattern: Option<&str>) -> Result<StudentFile, String> {
    if files.is_empty() {
        return Err(NO_FILES.into());
    }
    if let Some(pattern) = pattern {
        let wanted = WildMatch::new(&fold(pattern));
        if files.iter().any(|file| file.matches(&wanted)) {
            files.retain(|file| file.matches(&wanted));
        } else if files.iter().any(|file| file.name.is_none()) {
            files.retain(|file| file.name.is_none());
        } else {
            return Err(format!(
                "nenhum arquivo combina com `{pattern}`; foram entregues: {}",
                names(&files)
            ));
        }
    }
    if files.len() > 1 && files.iter().any(StudentFile::looks_like_program) {
        files.retain(StudentFile::looks_like_program);
    }
    files.dedup_by(|a, b| a.contents == b.contents);
    if files.len() == 1 {
        Ok(files.remove(0))
    } else if files.iter().all(|file| file.contents.is_err()) {
        Err(format!("nenhum arquivo é um programa em texto: {}", names(&files)))
    } else {
        Err(format!(
            "há mais de um arquivo que pode ser a resposta ({}); escolha um com `arquivo`, em exercicio.toml",
            names(&files)
        ))
    }
}
