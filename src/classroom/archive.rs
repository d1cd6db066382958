//! Reads students' files, loose or in a zip, into memory. Nothing is ever unpacked to disk.
//!
//! A file that can't be used is kept with the reason, so that its student still gets a row.

use std::io::{self, Cursor, Read, Seek};

use zip::ZipArchive;

use crate::files::{Failure, is_clutter, read_all};
use crate::limits::{CLASS_BYTES, CLASS_FILES, MIB, SOURCE_BYTES};
use crate::portuguese::thousands;
use crate::source::{binary_kind, composed};

pub(super) const NO_FILES: &str = "a pasta não tem nenhum arquivo";
/// Enough of a file's start to tell a PDF or an image, whose rest is then never read.
const TELLING_BYTES: usize = 16 * 1024;
/// A student's zip has a small allowance of its own, so that it can't use up the class's.
const STUDENTS_ZIP: Allowance = Allowance { files: 200, bytes: 4 * SOURCE_BYTES };

#[derive(Debug)]
pub(super) struct FoundFile {
    /// The folders that it is in, then its name.
    pub path: Vec<String>,
    /// Its contents, or why they are no program.
    pub contents: Result<Vec<u8>, String>,
}

impl FoundFile {
    pub fn unusable(path: Vec<String>, why: &str) -> Self {
        Self { path, contents: Err(why.to_owned()) }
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
    bytes: usize,
}

impl Allowance {
    pub fn new() -> Self {
        Self { files: CLASS_FILES, bytes: CLASS_BYTES }
    }

    fn spend(&mut self, files: usize, bytes: usize) -> Result<(), Failure> {
        self.files = self.files.checked_sub(files).ok_or_else(too_much)?;
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(too_much)?;
        Ok(())
    }

    /// One file; or, if it is a student's own zip and those are opened, the files in that.
    pub fn take(
        &mut self,
        path: Vec<String>,
        mut reader: impl Read,
        zips: InnerZips,
    ) -> Result<Vec<FoundFile>, Failure> {
        let is_zip = zips == InnerZips::Open && path.last().is_some_and(|name| is_zip_name(name));
        let mut read = || -> io::Result<Vec<u8>> {
            let mut bytes = read_all(&mut reader, TELLING_BYTES)?;
            if is_zip || binary_kind(&bytes).is_none() {
                bytes.extend(read_all(&mut reader, SOURCE_BYTES)?);
            }
            Ok(bytes)
        };
        let Ok(bytes) = read() else {
            self.spend(1, 0)?;
            return Ok(vec![FoundFile::unusable(
                path,
                "o arquivo está corrompido ou não pôde ser lido",
            )]);
        };
        self.spend(1, bytes.len())?;
        if is_zip && let Some(mut inner) = files_in_students_zip(&bytes) {
            for file in &mut inner {
                self.spend(1, file.contents.as_ref().map_or(0, Vec::len))?;
                file.path.splice(0..0, path.clone());
            }
            return Ok(inner);
        }
        Ok(vec![FoundFile { path, contents: as_program(bytes) }])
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
        // Folders are entries too, and cost nothing below.
        if zip.len() > 2 * self.files {
            return Err(too_much());
        }
        let mut found = Vec::new();
        for index in 0..zip.len() {
            let name = entry_name(&mut zip, index);
            let path: Vec<String> = composed(&name)
                .split(['/', '\\'])
                .filter(|part| !matches!(*part, "" | "."))
                .map(str::to_owned)
                .collect();
            if path.is_empty() || path.iter().any(|part| is_clutter(part)) {
                continue;
            }
            if path.iter().any(|part| part == "..") || name.starts_with(['/', '\\']) {
                let why =
                    "o nome deste item aponta para fora do zip, e por isso ele não foi aberto";
                found.push(FoundFile::unusable(vec![name], why));
            } else if name.ends_with(['/', '\\']) {
                found.push(FoundFile::folder_marker(path));
            } else if let Ok(entry) = zip.by_index(index) {
                found.extend(self.take(path, entry, zips)?);
            } else {
                let why =
                    "o arquivo está corrompido, tem senha ou usa uma compactação desconhecida";
                found.push(FoundFile::unusable(path, why));
            }
        }
        Ok(found)
    }
}

pub(super) fn is_zip_name(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

fn too_much() -> Failure {
    Failure(format!(
        "as entregas passam do limite de {} arquivos ou de {} MiB descompactados. Divida a turma em partes.",
        thousands(CLASS_FILES as u64),
        CLASS_BYTES / MIB
    ))
}

/// Nothing if the zip is empty, broken or too large.
fn files_in_students_zip(bytes: &[u8]) -> Option<Vec<FoundFile>> {
    let zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut allowance = STUDENTS_ZIP;
    allowance.unzip(zip, InnerZips::LeaveClosed).ok().filter(|files| !files.is_empty())
}

fn entry_name(zip: &mut ZipArchive<impl Read + Seek>, index: usize) -> String {
    let Ok(entry) = zip.by_index_raw(index) else { return format!("item {} do zip", index + 1) };
    // Moodle's names are UTF-8, whether or not the zip says so.
    match str::from_utf8(entry.name_raw()) {
        Ok(name) => name.to_owned(),
        Err(_) => entry.name().map(String::from).unwrap_or_default(),
    }
}

fn as_program(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    if let Some(kind) = binary_kind(&bytes) {
        Err(format!("o arquivo é {kind}, e não um programa em texto"))
    } else if bytes.len() > SOURCE_BYTES {
        Err(format!("o arquivo passa de {} MiB", SOURCE_BYTES / MIB))
    } else {
        Ok(bytes)
    }
}
