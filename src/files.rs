//! Files, apart from where they are kept.

use std::io::{self, Read};
use std::path::Path;

use crate::source::printable;

/// A mistake in the call, or a file that can't be used: the message, ready to show.
#[derive(Debug)]
pub(crate) struct Failure(pub String);

impl Failure {
    /// For a file whose bytes don't survive being decoded and encoded again.
    pub fn damaged(name: &str) -> Self {
        Self(format!(
            "`{name}` tem caracteres danificados, e regravá-lo mudaria mais do que deve. Salve-o como UTF-8."
        ))
    }
}

pub(crate) fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && !matches!(name, ".." | ".peteqs");
    is_hidden
        || name.starts_with("~$")
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.to_lowercase().as_str())
}

pub(crate) fn name_of(path: &Path) -> String {
    crate::source::composed(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub(crate) fn read_all(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}
