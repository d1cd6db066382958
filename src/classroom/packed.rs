//! An exercise or an assignment as one file: a zip of its folder.

use std::io::{Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::archive::{entry_name, path_in_zip};
use super::moodle;
use crate::exercise::{ASSIGNMENT_SETTINGS, CASES, EXERCISE_SETTINGS, SOLUTION};
use crate::files::{Failure, MemoryFiles, is_clutter, name_of, read_all, shown};
use crate::limits::{ASSIGNMENT_BYTES, CLASS_FILES, MIB};

/// An assignment's files, and the folder among them that is its own.
pub(crate) struct Unpacked {
    pub files: MemoryFiles,
    pub root: PathBuf,
}

impl Unpacked {
    /// The files' paths start with the zip's, so that messages say where they are.
    pub fn of_zip(path: &Path, reader: impl Read + Seek) -> Result<Self, Failure> {
        let refuse = |why: &str| Failure(format!("`{}` {why}.", shown(path)));
        let too_large = || {
            let limit = ASSIGNMENT_BYTES / MIB;
            refuse(&format!("é grande demais para um trabalho, que tem até {limit} MiB"))
        };
        let mut zip = ZipArchive::new(reader)
            .map_err(|_| refuse("não é um zip válido, ou está incompleto"))?;
        if zip.len() > CLASS_FILES {
            return Err(too_large());
        }
        let (mut files, mut bytes_left) = (MemoryFiles::new(), ASSIGNMENT_BYTES);
        for index in 0..zip.len() {
            let name = entry_name(&mut zip, index);
            let parts = path_in_zip(&name);
            let is_unwanted = |part: &String| part == ".." || is_clutter(part);
            if parts.is_empty() || name.ends_with(['/', '\\']) || parts.iter().any(is_unwanted) {
                continue;
            }
            let entry = zip.by_index(index).ok();
            let bytes = entry.and_then(|entry| read_all(entry, bytes_left).ok());
            let bytes = bytes.ok_or_else(|| refuse("está corrompido ou tem senha"))?;
            bytes_left = bytes_left.checked_sub(bytes.len()).ok_or_else(too_large)?;
            files.insert(parts.iter().collect(), bytes);
        }
        let root = root_among(&files).map_err(refuse)?;
        // A lone exercise is known by its folder's name.
        let mut base = PathBuf::from(name_of(path));
        if root.as_os_str().is_empty() {
            base.push(name_of(&path.with_extension("")));
        }
        let files = files.into_iter().map(|(inside, bytes)| (base.join(inside), bytes)).collect();
        Ok(Self { files, root: base.join(root) })
    }

    /// Whether a zip is plainly an assignment, and so no class.
    pub fn has_settings_at_top(reader: impl Read + Seek) -> bool {
        let Ok(mut zip) = ZipArchive::new(reader) else { return false };
        let entries = 0..zip.len().min(CLASS_FILES);
        let mut paths = Vec::from_iter(entries.map(|at| path_in_zip(&entry_name(&mut zip, at))));
        paths.retain(|path| !path.iter().any(|part| is_clutter(part)));
        let is_settings = |name: &str| [ASSIGNMENT_SETTINGS, EXERCISE_SETTINGS].contains(&name);
        // A student may hand in the exercise's files with the answer.
        let wraps_all = |folder: &String| {
            moodle::label(folder).is_none()
                && paths.iter().filter_map(|path| path.first()).all(|first| first == folder)
        };
        paths.iter().any(|path| match &path[..] {
            [name] => is_settings(name),
            [folder, name] => is_settings(name) && wraps_all(folder),
            _ => false,
        })
    }
}

/// The outermost folder that is an assignment or an exercise. Fails with the end of a sentence.
pub(crate) fn root_among(files: &MemoryFiles) -> Result<PathBuf, &'static str> {
    let mut roots: Vec<&Path> = Vec::new();
    for path in files.keys() {
        let folder = path.parent().unwrap_or(path);
        if [ASSIGNMENT_SETTINGS, EXERCISE_SETTINGS, SOLUTION].contains(&name_of(path).as_str()) {
            roots.push(folder);
        } else if name_of(folder) == CASES {
            roots.extend(folder.parent());
        }
    }
    let outermost = roots.iter().min_by_key(|root| root.components().count());
    match outermost {
        None => Err("não tem um trabalho nem um exercício do peteqs"),
        Some(root) if roots.iter().all(|other| other.starts_with(root)) => Ok(root.to_path_buf()),
        Some(_) => Err("tem mais de um exercício, e nenhum trabalho.toml que os reúna"),
    }
}

/// The same files always give the same bytes.
pub(crate) fn zipped(files: &MemoryFiles) -> Result<Vec<u8>, Failure> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file_from_path(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|_| Failure("não consegui montar o zip do trabalho.".into()))
}
