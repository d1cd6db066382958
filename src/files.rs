//! Files, apart from where they are kept.
//!
//! Exercises and classes are read through [`Files`]. The command gives them the disk. Where there
//! is none, as in a browser, [`MemoryFiles`] serves the same code.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read, Seek};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use crate::source::{composed, decode_name, printable};

/// A mistake in the call, or a file that can't be used: the message, ready to show.
#[derive(Debug)]
pub(crate) struct Failure(pub String);

/// What is at a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EntryKind {
    File,
    Folder,
    /// A link to a folder, which may lead in circles.
    LinkedFolder,
    /// A pipe or a device, which may never end.
    Stream,
}

/// An open file. A zip is read from its end, hence `Seek`.
pub(crate) trait OpenFile: Read + Seek {}

impl<T: Read + Seek> OpenFile for T {}

/// A tree of folders and files that can be read.
pub(crate) trait Files {
    /// Nothing if the path leads nowhere.
    fn kind(&self, path: &Path) -> Option<EntryKind>;

    /// The paths directly inside a folder, in any order.
    fn children(&self, folder: &Path) -> Result<Vec<PathBuf>, Failure>;

    fn open(&self, path: &Path) -> Result<Box<dyn OpenFile + '_>, Failure>;

    /// Up to one byte more than `limit`, so that the caller can tell a file that is too large.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, Failure>;

    fn has(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    fn has_folder(&self, path: &Path) -> bool {
        matches!(self.kind(path), Some(EntryKind::Folder | EntryKind::LinkedFolder))
    }

    /// What a folder holds, in order, without hidden files and what operating systems leave behind.
    fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let mut paths = self.children(folder)?;
        paths.retain(|path| !is_clutter(&name_of(path)));
        paths.sort();
        Ok(paths)
    }
}

/// Each file's bytes, by its path with no `.` or `..`. A folder exists if some file is in it.
pub(crate) type MemoryFiles = BTreeMap<PathBuf, Vec<u8>>;

impl Files for MemoryFiles {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        let path = &resolved(path);
        // Paths sort by their parts, so a folder's files come right after where it would be.
        match self.range(path.to_owned()..).next() {
            Some((file, _)) if file == path => Some(EntryKind::File),
            Some((file, _)) if file.starts_with(path) => Some(EntryKind::Folder),
            _ => None,
        }
    }

    fn children(&self, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        if !self.has_folder(folder) {
            return Err(not_found(folder));
        }
        let start = resolved(folder);
        let mut children = BTreeSet::new();
        for (file, _) in self.range(start.clone()..) {
            let Ok(inside) = file.strip_prefix(&start) else { break };
            if let Some(first) = inside.components().next() {
                children.insert(folder.join(first));
            }
        }
        Ok(children.into_iter().collect())
    }

    fn open(&self, path: &Path) -> Result<Box<dyn OpenFile + '_>, Failure> {
        Ok(Box::new(Cursor::new(bytes_at(self, path)?)))
    }

    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
        Ok(bytes_at(self, path)?.iter().take(limit + 1).copied().collect())
    }
}

fn bytes_at<'f>(files: &'f MemoryFiles, path: &Path) -> Result<&'f [u8], Failure> {
    files.get(&resolved(path)).map(Vec::as_slice).ok_or_else(|| not_found(path))
}

fn not_found(path: &Path) -> Failure {
    Failure(format!("não encontrei `{}`.", shown(path)))
}

/// Without `.` and `..`, which an exercise uses to name a solution outside its folder.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if resolved.file_name().is_some() => {
                resolved.pop();
            }
            _ => resolved.push(part),
        }
    }
    resolved
}

/// Whether this is a hidden file, or one that an operating system or Word leaves behind.
pub(crate) fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && !matches!(name, ".." | ".peteqs");
    is_hidden
        || name.starts_with("~$")
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.to_lowercase().as_str())
}

/// The path's last part, with its accents composed.
pub(crate) fn name_of(path: &Path) -> String {
    composed(&decode_name(path.file_name().unwrap_or_default().as_encoded_bytes())).into_owned()
}

/// The path as messages show it. Windows takes `/` too, so a report is the same on every system.
pub(crate) fn shown(path: &Path) -> String {
    printable(&decode_name(path.as_os_str().as_encoded_bytes()).replace(MAIN_SEPARATOR, "/"))
}

/// A path written on Windows must also work on a Linux server, and in the pages.
pub(crate) fn with_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

/// Up to one byte more than `limit`.
pub(crate) fn read_all(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
