//! Finds out who handed in what. In a folder or a zip, a student is a file or a subfolder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::archive::{Allowance, FoundFile};
use super::moodle;
use crate::files::{self, Failure};
use crate::portuguese::list;
use crate::source::{decode, fold};

pub(super) const NO_FILES: &str = "a pasta não tem nenhum arquivo";
const DEEPEST_FOLDER: usize = 12;

#[derive(Debug)]
pub(crate) struct Submission {
    pub student: String,
    pub moodle_id: Option<u64>,
    pub file: String,
    /// The program, or why there is none to grade.
    pub contents: Result<Vec<u8>, String>,
}

#[derive(Debug, Default)]
pub(crate) struct Collection {
    pub submissions: Vec<Submission>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// Some argument was a folder or a zip.
    pub is_class: bool,
}

impl Collection {
    /// `pattern` picks among one student's files.
    pub fn gather(paths: &[PathBuf], pattern: Option<&str>) -> Result<Self, Failure> {
        let (mut collection, mut allowance) = (Self::default(), Allowance::new());
        for path in paths {
            let (found, prefix) = if path.is_dir() {
                (
                    collection.read_folder(path, Vec::new(), &mut allowance)?,
                    files::shown(&path.join("")),
                )
            } else {
                collection.inputs.push(path.clone());
                let file = fs::File::open(path).map_err(|error| {
                    if path.exists() {
                        crate::cli::disk::cannot("abrir", path, &error)
                    } else {
                        crate::cli::disk::missing(path)
                    }
                })?;
                if files::name_of(path).to_lowercase().ends_with(".zip") {
                    let corrupt = |_| {
                        Failure(format!(
                            "`{}` não é um zip válido, ou está incompleto. Baixe-o de novo.",
                            files::shown(path)
                        ))
                    };
                    (
                        without_wrapper(
                            allowance.unzip(
                                zip::ZipArchive::new(std::io::BufReader::new(file))
                                    .map_err(corrupt)?,
                                true,
                            )?,
                            pattern,
                        ),
                        String::new(),
                    )
                } else {
                    let found = allowance.take(vec![files::name_of(path)], file, false)?;
                    let alone = students(found, None, "")
                        .into_iter()
                        .map(|submission| Submission { file: files::shown(path), ..submission });
                    collection.submissions.extend(alone);
                    continue;
                }
            };
            if found.is_empty() {
                return Err(Failure(format!(
                    "não há nenhuma entrega em `{}`.",
                    files::shown(path)
                )));
            }
            collection.is_class = true;
            collection.submissions.extend(students(found, pattern, &prefix));
        }
        collection.is_class |= collection.submissions.len() > 1;
        collection.submissions.sort_by_cached_key(|submission| {
            (fold(&submission.student), submission.moodle_id, submission.file.clone())
        });
        Ok(collection)
    }

    fn read_folder(
        &mut self,
        folder: &Path,
        inside: Vec<String>,
        allowance: &mut Allowance,
    ) -> Result<Vec<FoundFile>, Failure> {
        let mut found = Vec::new();
        for entry in crate::cli::disk::entries(folder)? {
            let path = [inside.clone(), vec![files::name_of(&entry)]].concat();
            let unread = |path: Vec<String>, why: &str| {
                vec![FoundFile { path, contents: Err(why.to_owned()) }]
            };
            self.inputs.push(entry.clone());
            // Below a student's own folder, links could lead in circles.
            let may_enter =
                inside.is_empty() || (inside.len() < DEEPEST_FOLDER && !entry.is_symlink());
            found.extend(if entry.is_dir() && may_enter && fs::read_dir(&entry).is_ok() {
                let marker = unread([path.clone(), vec![String::new()]].concat(), NO_FILES);
                marker.into_iter().chain(self.read_folder(&entry, path, allowance)?).collect()
            } else {
                // Opening a pipe would wait for ever.
                match entry.is_file().then(|| fs::File::open(&entry)) {
                    Some(Ok(file)) => allowance.take(path, file, true)?,
                    _ => unread(path, "o arquivo não pôde ser aberto"),
                }
            });
        }
        Ok(found)
    }
}

fn is_folder_marker(file: &FoundFile) -> bool {
    file.path.last().is_some_and(String::is_empty)
}

/// Zipping a class's folder puts everything inside one folder, which is no student.
fn without_wrapper(mut found: Vec<FoundFile>, pattern: Option<&str>) -> Vec<FoundFile> {
    let real: Vec<&FoundFile> = found.iter().filter(|file| !is_folder_marker(file)).collect();
    let shares_folder =
        found.iter().all(|file| file.path.len() > 1 && file.path[0] == found[0].path[0]);
    let holds_students =
        real.iter().any(|file| file.path.len() > 2) || (real.len() > 1 && pattern.is_none());
    if shares_folder && holds_students && moodle::label(&found[0].path[0]).is_none() {
        found.retain_mut(|file| {
            file.path.remove(0);
            file.path != [""]
        });
    }
    found
}

/// One of a student's files.
struct Handed {
    shown: String,
    /// What `arquivo` is matched against; nothing for an online text, or a file that is the whole submission.
    name: Option<String>,
    contents: Result<Vec<u8>, String>,
}

fn students(found: Vec<FoundFile>, pattern: Option<&str>, prefix: &str) -> Vec<Submission> {
    let mut by_student: BTreeMap<(Option<u64>, String), (String, Vec<Handed>)> = BTreeMap::new();
    for file in found {
        let (first, last, is_marker) =
            (&file.path[0], &file.path[file.path.len() - 1], is_folder_marker(&file));
        let label = file.path.iter().find_map(|part| moodle::label(part));
        let is_own_file = file.path.len() == 1 || first.to_lowercase().ends_with(".zip");
        let stem = first
            .rsplit_once('.')
            .filter(|(stem, _)| is_own_file && !stem.is_empty() && !first.contains(['/', '\\']))
            .map_or(first.as_str(), |(stem, _)| stem);
        let (key, student) = match &label {
            Some(label) => ((Some(label.id), String::new()), label.student.clone()),
            None => ((None, first.clone()), stem.to_owned()),
        };
        let is_html =
            label.as_ref().is_some_and(|label| label.is_online_text) && last.ends_with(".html");
        let own_name = moodle::label(last).map_or(last.as_str(), |label| label.file);
        let name =
            (!is_html && (file.path.len() > 1 || label.is_some())).then(|| own_name.to_owned());
        let contents = file.contents.map(|bytes| {
            if is_html { moodle::text_of_html(&decode(&bytes).0).into_bytes() } else { bytes }
        });
        let contents = contents.and_then(|bytes| {
            if decode(&bytes).0.trim().is_empty() {
                Err("o arquivo está vazio".into())
            } else {
                Ok(bytes)
            }
        });
        let handed = &mut by_student.entry(key).or_insert((student, Vec::new())).1;
        handed.extend((!is_marker).then(|| Handed {
            shown: format!("{prefix}{}", file.path.join("/")),
            name,
            contents,
        }));
    }
    let submission = |((moodle_id, _), (student, handed))| {
        let (file, contents) = choose(handed, pattern);
        Submission { student, moodle_id, file, contents }
    };
    by_student.into_iter().map(submission).collect()
}

/// The one file to grade. Guessing among several could cost a grade, so that is left to the teacher.
fn choose(mut handed: Vec<Handed>, pattern: Option<&str>) -> (String, Result<Vec<u8>, String>) {
    let names = |handed: &[Handed]| {
        list(
            handed.iter().take(8).map(|file| file.name.as_deref().unwrap_or("o texto online")),
            "e",
        )
    };
    let Some(first) = handed.first().map(|file| file.shown.clone()) else {
        return (String::new(), Err(NO_FILES.into()));
    };
    if let Some(pattern) = pattern {
        let (wanted, all) = (wildmatch::WildMatch::new(&fold(pattern)), names(&handed));
        let matches =
            |file: &Handed| file.name.as_ref().is_some_and(|name| wanted.matches(&fold(name)));
        let any_matches = handed.iter().any(matches);
        handed.retain(|file| matches(file) || (!any_matches && file.name.is_none()));
        if handed.is_empty() {
            return (
                first,
                Err(format!("nenhum arquivo combina com `{pattern}`; foram entregues: {all}")),
            );
        }
    }
    let looks_like_program = |file: &Handed| {
        let text = |bytes: &Vec<u8>| fold(&decode(bytes).0);
        file.contents.as_ref().is_ok_and(|bytes| {
            file.shown.ends_with(".peteqs")
                || ["imprima", "escreva", "←", "<-"].iter().any(|sign| text(bytes).contains(sign))
        })
    };
    if handed.len() > 1 && handed.iter().any(looks_like_program) {
        handed.retain(looks_like_program);
    }
    handed.dedup_by(|a, b| a.contents == b.contents);
    match <[Handed; 1]>::try_from(handed) {
        Ok([only]) => (only.shown, only.contents),
        Err(several) if several.iter().all(|file| file.contents.is_err()) => {
            (first, Err(format!("nenhum arquivo é um programa em texto: {}", names(&several))))
        }
        Err(several) => (
            first,
            Err(format!(
                "há mais de um arquivo que pode ser a resposta ({}); escolha um com `arquivo`, em exercicio.toml",
                names(&several)
            )),
        ),
    }
}
