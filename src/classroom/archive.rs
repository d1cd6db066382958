//! Reads students' files, loose or in a zip, into memory. Nothing is ever unpacked to disk.
//!
//! A file that can't be used is kept with the reason, so that its student still gets a row.

use std::io::{self, Cursor, Read, Seek};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use crate::check::fingerprint;
use crate::document::{Unreadable, may_be_document};
use crate::files::{Failure, Files, is_clutter, read_all};
use crate::limits::{
    CLASS_BYTES, CLASS_DOCUMENT_BYTES, CLASS_FILES, DOCUMENT_BYTES, MIB, SOURCE_BYTES,
};
use crate::portuguese::thousands;
use crate::source::{binary_kind, composed, decode_name};

pub(super) const NO_FILES: &str =
    "a pasta não tem nenhum arquivo, fora os ocultos e os temporários";
/// Enough of a file's start to tell an image, whose rest is then never read.
const TELLING_BYTES: usize = 16 * 1024;
/// A student's zip has a small allowance of its own, so that it can't use up the class's.
const STUDENTS_ZIP: Allowance =
    Allowance { files: 200, text_bytes: 4 * SOURCE_BYTES, document_bytes: 2 * DOCUMENT_BYTES };
const ORIGINAL_BYTES: usize = 4 * DOCUMENT_BYTES;
/// Those of the files that students answer in.
const ANSWER_EXTENSIONS: &[&str] = &["peteqs", "txt", "pdf", "docx", "doc", "odt", "rtf"];

#[derive(Debug)]
pub(super) struct FoundFile {
    /// The folders that it is in, then its name.
    pub path: Vec<String>,
    /// Its contents, or why they weren't kept.
    pub contents: Result<Vec<u8>, String>,
    /// Of as much as was read.
    pub fingerprint: u32,
    /// Nothing if it was never opened.
    pub origin: Option<Origin>,
}

/// The way back to a file as it was handed in, whether or not its contents were kept.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub file: PathBuf,
    /// Its index in that file, if that is a zip, and then in a zip inside it.
    entries: Vec<usize>,
}

impl Origin {
    /// Nothing if it can't be read, or is larger than any hand-in should be.
    pub fn read(&self, files: &dyn Files) -> Option<Vec<u8>> {
        let mut reader = files.open(&self.file).ok()?;
        let whole = |reader: &mut dyn Read| {
            read_all(reader, ORIGINAL_BYTES).ok().filter(|bytes| bytes.len() <= ORIGINAL_BYTES)
        };
        for &index in &self.entries {
            let bytes = whole(&mut ZipArchive::new(reader).ok()?.by_index(index).ok()?)?;
            reader = Box::new(Cursor::new(bytes));
        }
        whole(&mut reader)
    }
}

impl FoundFile {
    pub fn unusable(path: Vec<String>, why: &str) -> Self {
        Self { path, contents: Err(why.to_owned()), fingerprint: 0, origin: None }
    }

    /// Stands for a folder, so that a student whose folder is empty isn't lost.
    pub fn folder_marker(mut folder: Vec<String>) -> Self {
        folder.push(String::new());
        Self::unusable(folder, NO_FILES)
    }

    pub fn is_folder_marker(&self) -> bool {
        self.path.last().is_some_and(String::is_empty)
    }
}

/// What to do with a file that is a zip.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum InnerZips {
    Open,
    LeaveClosed,
}

/// What is left of the limits on a whole class.
pub(super) struct Allowance {
    files: usize,
    text_bytes: usize,
    document_bytes: usize,
}

impl Allowance {
    pub fn new() -> Self {
        Self { files: CLASS_FILES, text_bytes: CLASS_BYTES, document_bytes: CLASS_DOCUMENT_BYTES }
    }

    /// For one file, of which these bytes were read.
    fn spend(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.files = self.files.checked_sub(1).ok_or_else(too_much)?;
        let left = match binary_kind(bytes) {
            Some(_) => &mut self.document_bytes,
            None => &mut self.text_bytes,
        };
        *left = left.checked_sub(bytes.len()).ok_or_else(too_much)?;
        Ok(())
    }

    /// One file; or, if it is a student's own zip and those are opened, the files in that.
    pub fn take(
        &mut self,
        path: Vec<String>,
        reader: impl Read,
        zips: InnerZips,
    ) -> Result<Vec<FoundFile>, Failure> {
        let is_zip = zips == InnerZips::Open && path.last().is_some_and(|name| is_zip_name(name));
        let Ok(bytes) = read_if_usable(reader) else {
            self.spend(&[])?;
            let why = "o arquivo está corrompido ou não pôde ser lido";
            return Ok(vec![FoundFile::unusable(path, why)]);
        };
        self.spend(&bytes)?;
        if is_zip && let Some(mut inner) = files_in_students_zip(&bytes) {
            for file in &mut inner {
                self.spend(file.contents.as_deref().unwrap_or_default())?;
                file.path.splice(0..0, path.clone());
            }
            return Ok(inner);
        }
        let (fingerprint, limit) = (fingerprint(&bytes), size_limit(&bytes));
        let contents = match binary_kind(&bytes) {
            Some(_) if is_zip => Err(format!(
                "o zip está vazio ou corrompido, ou passa de {} arquivos ou de {} MiB",
                STUDENTS_ZIP.files,
                DOCUMENT_BYTES / MIB
            )),
            Some(kind) if limit == 0 => Err(Unreadable::Kind(kind).to_string()),
            _ if bytes.len() > limit => Err(Unreadable::TooLarge(limit).to_string()),
            _ => Ok(bytes),
        };
        Ok(vec![FoundFile { path, contents, fingerprint, origin: Some(Origin::default()) }])
    }

    pub fn unzip(
        &mut self,
        mut zip: ZipArchive<impl Read + Seek>,
        zips: InnerZips,
    ) -> Result<Vec<FoundFile>, Failure> {
        // Only one of them could be read, and the other student would vanish.
        if zip.has_duplicate_names() {
            return Err(Failure("o zip tem dois arquivos com o mesmo nome. Descompacte-o, renomeie um deles e corrija a pasta.".into()));
        }
        // Folders and clutter are entries too, and cost nothing below.
        if zip.len() > 2 * CLASS_FILES {
            return Err(too_much());
        }
        let mut found = Vec::new();
        for index in 0..zip.len() {
            let name = entry_name(&mut zip, index);
            let path = path_in_zip(&name);
            let is_students = |at: usize| at > 0 || zips == InnerZips::LeaveClosed;
            let clutter = (0..path.len()).find(|&at| {
                is_clutter(&path[at]) && !(is_students(at) && is_hidden_answer(&path[at]))
            });
            if path.is_empty() || clutter == Some(0) {
                continue;
            } else if let Some(at) = clutter {
                found.push(FoundFile::folder_marker(path[..at].to_vec()));
            } else if path.iter().any(|part| part == "..") || name.starts_with(['/', '\\']) {
                let why =
                    "o nome deste item aponta para fora do zip, e por isso ele não foi aberto";
                found.push(FoundFile::unusable(vec![name], why));
            } else if name.ends_with(['/', '\\']) {
                found.push(FoundFile::folder_marker(path));
            } else if let Ok(entry) = zip.by_index(index) {
                for mut file in self.take(path, entry, zips)? {
                    file.origin.iter_mut().for_each(|origin| origin.entries.insert(0, index));
                    found.push(file);
                }
            } else {
                let why =
                    "o arquivo está corrompido, tem senha ou usa uma compactação desconhecida";
                found.push(FoundFile::unusable(path, why));
            }
        }
        Ok(found)
    }
}

pub(crate) fn is_zip_name(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Whether this is the name of a file such as `.q1.peteqs`, which is hidden by accident.
pub(super) fn is_hidden_answer(name: &str) -> bool {
    let rest = name.strip_prefix('.').filter(|rest| rest.starts_with(char::is_alphanumeric));
    rest.is_some_and(has_answers_extension)
}

pub(crate) fn has_answers_extension(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    extension.is_some_and(|extension| ANSWER_EXTENSIONS.contains(&extension.as_str()))
}

/// How large a file that starts so may be. Of one that holds no text, nothing is wanted.
fn size_limit(start: &[u8]) -> usize {
    match binary_kind(start) {
        None => SOURCE_BYTES,
        Some(_) if may_be_document(start) => DOCUMENT_BYTES,
        Some(_) => 0,
    }
}

/// A little more than the file's limit, if it has so much.
pub(crate) fn read_if_usable(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = read_all(&mut reader, TELLING_BYTES)?;
    let limit = size_limit(&bytes);
    bytes.extend(read_all(&mut reader, limit)?);
    Ok(bytes)
}

fn too_much() -> Failure {
    Failure(format!(
        "as entregas passam do limite de {} arquivos, de {} MiB de texto ou de {} MiB de documentos, descompactados. Divida a turma em partes.",
        thousands(CLASS_FILES as u64),
        CLASS_BYTES / MIB,
        thousands((CLASS_DOCUMENT_BYTES / MIB) as u64)
    ))
}

/// Nothing if the zip is empty, broken or too large.
fn files_in_students_zip(bytes: &[u8]) -> Option<Vec<FoundFile>> {
    let zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut allowance = STUDENTS_ZIP;
    allowance.unzip(zip, InnerZips::LeaveClosed).ok().filter(|files| !files.is_empty())
}

pub(super) fn path_in_zip(name: &str) -> Vec<String> {
    let name = composed(name);
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).map(str::to_owned).collect()
}

pub(super) fn entry_name(zip: &mut ZipArchive<impl Read + Seek>, index: usize) -> String {
    let Ok(entry) = zip.by_index_raw(index) else { return format!("item {} do zip", index + 1) };
    // Moodle's names are UTF-8, whether or not the zip says so.
    decode_name(entry.name_raw())
}
