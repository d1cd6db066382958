//! Reading and replacing files, with failures in Portuguese.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::closest;
use crate::files::{Failure, is_clutter, name_of, read_all, shown};
use crate::limits::SOURCE_BYTES;

/// Refuses an output that would replace one of `inputs`.
pub(crate) fn protect<'p>(
    inputs: impl IntoIterator<Item = &'p PathBuf>,
    output: &Path,
) -> Result<(), Failure> {
    let Ok(target) = fs::canonicalize(output) else { return Ok(()) };
    match inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target))
    {
        true => Err(Failure(format!(
            "`{}` é um dos arquivos lidos por este comando, e seria perdido. Escolha outro nome para a saída.",
            shown(output)
        ))),
        false => Ok(()),
    }
}

/// What a folder holds, in order, without hidden files and what operating systems leave behind.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let listing: io::Result<Vec<PathBuf>> =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths = listing.map_err(|error| cannot("abrir a pasta", folder, &error))?;
    paths.retain(|path| !is_clutter(&name_of(path)));
    paths.sort();
    Ok(paths)
}

pub(crate) fn reason(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "o arquivo ou a pasta não existe".into(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "falta permissão, ou o arquivo está aberto em outro programa".into()
        }
        ErrorKind::IsADirectory => "é uma pasta, e não um arquivo".into(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "há um arquivo onde deveria haver uma pasta".into()
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "o disco está cheio".into(),
        ErrorKind::InvalidFilename => "o nome é inválido ou longo demais".into(),
        _ => format!("o sistema recusou (código {})", error.raw_os_error().unwrap_or(0)),
    }
}

pub(crate) fn cannot(verb: &str, path: &Path, error: &io::Error) -> Failure {
    Failure(format!("não consegui {verb} `{}`: {}.", shown(path), reason(error)))
}

/// Up to one byte more than `limit`, so that the caller can tell a file that is too large.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    if path.is_dir() {
        return Err(Failure(format!(
            "`{}` é uma pasta. Informe o arquivo que está dentro dela.",
            shown(path)
        )));
    }
    let file = File::open(path).map_err(|error| {
        if error.kind() == ErrorKind::NotFound {
            missing(path)
        } else {
            cannot("abrir", path, &error)
        }
    })?;
    read_all(file, limit).map_err(|error| cannot("ler", path, &error))
}

pub(crate) fn read_program(path: &Path) -> Result<Vec<u8>, Failure> {
    read(path, SOURCE_BYTES)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Windows hides extensions, so `prova.peteqs` is often really `prova.peteqs.txt`.
pub(crate) fn missing(path: &Path) -> Failure {
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let entries = fs::read_dir(folder_of(path)).into_iter().flatten().flatten().take(2_000);
    let mut names: Vec<String> =
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    let extended = names
        .iter()
        .map(String::as_str)
        .find(|name| name.strip_prefix(&*wanted).is_some_and(|rest| rest.starts_with('.')));
    let advice = match (
        extended.or_else(|| closest(&wanted, names.iter().map(String::as_str))),
        crate::examples::find(&wanted),
    ) {
        (Some(name), _) => format!("Você quis dizer `{}`?", shown(&path.with_file_name(name))),
        (None, Some(example)) => {
            format!("Para o exemplo com esse nome, use: peteqs exemplos {}", example.name)
        }
        (None, None) => "Confira o nome e a pasta em que o terminal está.".to_owned(),
    };
    Failure(format!("não encontrei `{}`. {advice}", shown(path)))
}

/// Replaces the file in one step: it has either all of its old contents or all of the new.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    // Through a link, it is the file that changes, not the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    let attempt = || -> io::Result<()> {
        match &existing {
            Some(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            // A device or a pipe must be written to, never replaced.
            Some(existing) if !existing.is_file() => return fs::write(path, contents),
            Some(existing) if existing.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            _ => {}
        }
        let mut draft = tempfile::Builder::new()
            .make_in(folder_of(&target), |draft| File::create_new(draft))?;
        draft.write_all(contents)?;
        existing
            .iter()
            .try_for_each(|existing| draft.as_file().set_permissions(existing.permissions()))?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| cannot("gravar", path, &error))
}
