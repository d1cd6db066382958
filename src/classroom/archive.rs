//! Reads students' files, from disk or from a zip, into memory. Nothing is ever unpacked to disk.

use std::io::{Read, Seek};

use crate::files::{self, Failure};
use crate::limits::{CLASS_BYTES, CLASS_FILES, MIB, SOURCE_BYTES};
use crate::portuguese::thousands;
use crate::source::{binary_kind, composed};

#[derive(Debug)]
pub(super) struct FoundFile {
    /// The folders that it is in, then its name.
    pub path: Vec<String>,
    /// Its contents, or why they are no program.
    pub contents: Result<Vec<u8>, String>,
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
        let too_much = || {
            Failure(format!(
                "as entregas passam do limite de {} arquivos ou de {} MiB descompactados. Divida a turma em partes.",
                thousands(CLASS_FILES as u64),
                CLASS_BYTES / MIB
            ))
        };
        self.files = self.files.checked_sub(files).ok_or_else(too_much)?;
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(too_much)?;
        Ok(())
    }

    /// One file; or, if it is a student's own zip and `unzips`, the files in that.
    pub fn take(
        &mut self,
        path: Vec<String>,
        mut reader: impl Read,
        unzips: bool,
    ) -> Result<Vec<FoundFile>, Failure> {
        let is_zip =
            unzips && path.last().is_some_and(|name| name.to_lowercase().ends_with(".zip"));
        // The start tells a PDF or an image, whose rest is then never read.
        let contents = files::read_all(&mut reader, 16 * 1024).and_then(|mut bytes| {
            if is_zip || binary_kind(&bytes).is_none() {
                bytes.extend(files::read_all(reader, SOURCE_BYTES)?);
            }
            Ok(bytes)
        });
        self.spend(1, contents.as_ref().map_or(0, Vec::len))?;
        if is_zip
            && let Ok(Ok(zip)) =
                contents.as_ref().map(|bytes| zip::ZipArchive::new(std::io::Cursor::new(bytes)))
        {
            // A student's zip has a small allowance of its own, so that it can't use up the class's.
            let inner = Self { files: 200, bytes: 4 * SOURCE_BYTES }
                .unzip(zip, false)
                .ok()
                .filter(|inner| !inner.is_empty());
            if let Some(inner) = inner {
                self.spend(
                    inner.len(),
                    inner.iter().filter_map(|file| file.contents.as_ref().ok()).map(Vec::len).sum(),
                )?;
                return Ok(inner
                    .into_iter()
                    .map(|file| FoundFile { path: [path.clone(), file.path].concat(), ..file })
                    .collect());
            }
        }
        let contents = contents
            .map_err(|_| "o arquivo está corrompido ou não pôde ser lido".to_owned())
            .and_then(|bytes| match binary_kind(&bytes) {
                Some(kind) => Err(format!("o arquivo é {kind}, e não um programa em texto")),
                None if bytes.len() > SOURCE_BYTES => {
                    Err(format!("o arquivo passa de {} MiB", SOURCE_BYTES / MIB))
                }
                None => Ok(bytes),
            });
        Ok(vec![FoundFile { path, contents }])
    }

    pub fn unzip(
        &mut self,
        mut zip: zip::ZipArchive<impl Read + Seek>,
        unzips: bool,
    ) -> Result<Vec<FoundFile>, Failure> {
        // Only one of them could be read, and the other student would vanish.
        if zip.has_duplicate_names() {
            return Err(Failure("o zip tem dois arquivos com o mesmo nome. Descompacte-o, renomeie um deles e corrija a pasta.".into()));
        }
        if zip.len() > 2 * self.files {
            self.spend(usize::MAX, 0)?;
        }
        let mut found = Vec::new();
        for at in 0..zip.len() {
            let name = match zip.by_index_raw(at) {
                // Moodle's names are UTF-8, whether or not the zip says so.
                Ok(entry) => String::from_utf8(entry.name_raw().to_vec())
                    .or_else(|_| entry.name().map(Into::into))
                    .unwrap_or_default(),
                Err(_) => format!("item {} do zip", at + 1),
            };
            let parts: Vec<String> = composed(&name)
                .split(['/', '\\'])
                .filter(|part| !matches!(*part, "" | "."))
                .map(str::to_owned)
                .collect();
            let mut refuse = |path: Vec<String>, why: &str| {
                found.push(FoundFile { path, contents: Err(why.to_owned()) })
            };
            if parts.is_empty() || parts.iter().any(|part| files::is_clutter(part)) {
                continue;
            } else if parts.iter().any(|part| part == "..") || name.starts_with(['/', '\\']) {
                refuse(
                    vec![name],
                    "o nome deste item aponta para fora do zip, e por isso ele não foi aberto",
                );
            } else if name.ends_with(['/', '\\']) {
                refuse([parts, vec![String::new()]].concat(), super::submissions::NO_FILES);
            } else {
                match zip.by_index(at) {
                    Ok(entry) => found.extend(self.take(parts, entry, unzips)?),
                    Err(_) => refuse(
                        parts,
                        "o arquivo está corrompido, tem senha ou usa uma compactação desconhecida",
                    ),
                }
            }
        }
        Ok(found)
    }
}
