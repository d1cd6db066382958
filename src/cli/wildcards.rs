//! `*.peteqs`, which a Windows shell leaves for us to expand.

use std::path::{Component, Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use wildmatch::WildMatch;

use super::disk::Disk;
use crate::files::{Files, name_of};
use crate::source::composed;

pub(super) fn is_pattern(path: &Path) -> bool {
    path.components().any(|part| pattern_in(part).is_some())
}

fn pattern_in(part: Component) -> Option<WildMatch> {
    let Component::Normal(name) = part else { return None };
    let name = name.to_str().filter(|name| name.contains(['*', '?']))?;
    Some(WildMatch::new_case_insensitive(&composed(name)))
}

/// As in a Unix shell, a pattern that matches nothing stays as it is.
pub(super) fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(|path| expand_one(path)).collect()
}

fn expand_one(path: &Path) -> Vec<PathBuf> {
    if !is_pattern(path) || path.exists() {
        return vec![path.to_owned()];
    }
    let mut found = vec![PathBuf::new()];
    for part in path.components() {
        match pattern_in(part) {
            Some(pattern) => {
                found = found.iter().flat_map(|folder| matches_in(folder, &pattern)).collect();
            }
            None => found.iter_mut().for_each(|start| start.push(part)),
        }
    }
    found.retain(|path| path.exists());
    if found.is_empty() { vec![path.to_owned()] } else { found }
}

fn matches_in(folder: &Path, pattern: &WildMatch) -> Vec<PathBuf> {
    let entries = Disk::default().entries(&Path::new(".").join(folder)).unwrap_or_default();
    let matching = entries.iter().filter(|entry| pattern.matches(&name_of(entry)));
    matching.filter_map(|entry| Some(folder.join(entry.file_name()?))).collect()
}

/// For an argument that is one file or folder.
pub(super) fn single() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match <[_; 1]>::try_from(expand_one(&path)) {
        Ok([only]) => Ok(only),
        Err(many) => {
            Err(format!("corresponde a {} arquivos, mas o comando aceita só um", many.len()))
        }
    })
}
