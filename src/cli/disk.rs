//! Reading and replacing files on disk, with failures in Portuguese.

use std::cell::{OnceCell, RefCell};
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use tempfile::NamedTempFile;

use super::{interrupt, wildcards};
use crate::classroom::is_zip_name;
use crate::classroom::packed::Unpacked;
use crate::diagnostic::closest;
use crate::examples;
use crate::exercise::AssignmentFolder;
use crate::files::{EntryKind, Failure, Files, OpenFile, name_of, read_all, shown};
use crate::limits::SOURCE_BYTES;

/// How many of a folder's names are compared with one that isn't there.
const MOST_CANDIDATES: usize = 2_000;

/// The real files. It remembers which were read, so that no output replaces one of them.
#[derive(Default)]
pub(super) struct Disk {
    inputs: RefCell<Vec<PathBuf>>,
    /// The assignment, if it came as a zip.
    unpacked: OnceCell<Unpacked>,
}

pub(super) fn is_zip(path: &Path) -> bool {
    is_zip_name(&name_of(path)) && path.is_file()
}

impl Disk {
    pub fn open_assignment(&self, path: &Path) -> Result<AssignmentFolder<'_>, Failure> {
        if !path.exists() {
            return Err(missing(path));
        }
        if !is_zip(path) {
            return AssignmentFolder::open(self, path);
        }
        let unpacked = Unpacked::of_zip(path, BufReader::new(self.open(path)?))?;
        let Unpacked { files, root } = self.unpacked.get_or_init(|| unpacked);
        AssignmentFolder::open(files, root)
    }

    /// The files that were opened since the last call.
    pub fn take_inputs(&self) -> Vec<PathBuf> {
        self.inputs.take()
    }
}

impl Files for Disk {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        let metadata = fs::metadata(path).ok()?;
        Some(if metadata.is_file() {
            EntryKind::File
        } else if !metadata.is_dir() {
            EntryKind::Stream
        } else if path.is_symlink() {
            EntryKind::LinkedFolder
        } else {
            EntryKind::Folder
        })
    }

    fn children(&self, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let refusal = |error| cannot("abrir a pasta", folder, &error);
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder).map_err(refusal)? {
            paths.push(entry.map_err(refusal)?.path());
        }
        Ok(paths)
    }

    fn open(&self, path: &Path) -> Result<Box<dyn OpenFile + '_>, Failure> {
        self.inputs.borrow_mut().push(path.to_owned());
        match File::open(path) {
            Ok(file) => Ok(Box::new(file)),
            // To Windows, a name with `*` is invalid rather than missing.
            Err(error) if error.kind() == ErrorKind::NotFound || wildcards::is_pattern(path) => {
                Err(missing(path))
            }
            Err(error) => Err(cannot("abrir", path, &error)),
        }
    }

    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
        if path.is_dir() {
            return Err(Failure(format!(
                "`{}` é uma pasta. Informe o arquivo que está dentro dela.",
                shown(path)
            )));
        }
        read_all(self.open(path)?, limit).map_err(|error| cannot("ler", path, &error))
    }
}

pub(super) fn read_program(path: &Path) -> Result<Vec<u8>, Failure> {
    Disk::default().read(path, SOURCE_BYTES)
}

/// Our executable, beside which a download has the rest of its files.
pub(super) fn own_program() -> Result<PathBuf, Failure> {
    std::env::current_exe().map_err(|error| cannot("encontrar", Path::new("peteqs"), &error))
}

/// For a file whose bytes don't survive being decoded and encoded again.
pub(super) fn damaged(name: &str) -> Failure {
    Failure(format!(
        "`{name}` tem caracteres danificados, e regravá-lo mudaria mais do que deve. Salve-o como UTF-8."
    ))
}

pub(super) fn reason(error: &io::Error) -> String {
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
        ErrorKind::FileTooLarge => "o arquivo é maior do que o sistema permite".into(),
        ErrorKind::InvalidFilename if cfg!(windows) => {
            "o nome é longo demais, ou tem um destes sinais, que o Windows não aceita: < > : \" | ? *".into()
        }
        ErrorKind::InvalidFilename => "o nome é inválido ou longo demais".into(),
        _ => match error.raw_os_error().unwrap_or(0) {
            code if cfg!(windows) && let Some(reason) = windows_reason(code) => reason.into(),
            code => format!("o sistema recusou (código {code})"),
        },
    }
}

/// The codes that have no `ErrorKind`.
fn windows_reason(code: i32) -> Option<&'static str> {
    Some(match code {
        21 => "a unidade não está pronta; confira se o pen drive está no lugar",
        32 | 33 | 1224 => {
            "o arquivo está aberto em outro programa, como o Excel ou o Word. Feche-o e tente de novo"
        }
        225 | 226 => "o antivírus bloqueou o arquivo",
        362 | 386..=389 | 426 => {
            "o arquivo está só na nuvem. Abra o OneDrive, espere que ele seja baixado e tente de novo"
        }
        _ => return None,
    })
}

pub(super) fn cannot(verb: &str, path: &Path, error: &io::Error) -> Failure {
    Failure(format!("não consegui {verb} `{}`: {}.", shown(path), reason(error)))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Says that a file isn't there, and what may have been meant.
fn missing(path: &Path) -> Failure {
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let mut names = Vec::new();
    if let Ok(entries) = fs::read_dir(folder_of(path)) {
        for entry in entries.flatten().take(MOST_CANDIDATES) {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    // A link that leads nowhere is listed, and must not be offered in its own place.
    names.retain(|name| *name != wanted);
    names.sort();
    let candidates = || names.iter().map(String::as_str);
    // Windows hides extensions, so `prova.peteqs` is often really `prova.peteqs.txt`.
    let extended = candidates().find(|name| name.starts_with(&format!("{wanted}.")));
    let advice = if wildcards::is_pattern(path) {
        "Nenhum arquivo tem um nome assim. Confira a extensão e a pasta em que o terminal está."
            .to_owned()
    } else if let Some(name) = extended.or_else(|| closest(&wanted, candidates())) {
        format!("Você quis dizer `{}`?", shown(&path.with_file_name(name)))
    } else if let Some(example) = examples::find(&wanted) {
        format!("Para o exemplo com esse nome, use: peteqs exemplos {}", example.name)
    } else {
        "Confira o nome e a pasta em que o terminal está.".to_owned()
    };
    Failure(format!("não encontrei `{}`. {advice}", shown(path)))
}

/// Replaces the file in one step: it has either all of its old contents or all of the new.
pub(super) fn replace(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    with_draft(path, |target, draft| {
        // A device or a pipe must be written to, never replaced.
        let Some(mut draft) = draft else { return fs::write(target, contents) };
        draft.write_all(contents)?;
        if let Ok(existing) = fs::metadata(target) {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(())
    })
}

/// Fails as [`replace`] would, and changes nothing.
pub(super) fn try_writing(path: &Path) -> Result<(), Failure> {
    with_draft(path, |target, draft| {
        // Windows refuses this for a file that is open in Excel.
        if draft.is_some() && target.exists() {
            File::options().append(true).open(target)?;
        }
        Ok(())
    })
}

/// Gives `write` the file that a path leads to and, unless that is a device, an empty draft beside it.
fn with_draft(
    path: &Path,
    write: impl FnOnce(&Path, Option<NamedTempFile>) -> io::Result<()>,
) -> Result<(), Failure> {
    // Through a link, it is the file that changes, not the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let names_folder = path.to_string_lossy().ends_with(is_separator) || path.file_name().is_none();
    let written = match fs::metadata(&target) {
        Ok(existing) if existing.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(existing) if !existing.is_file() => write(&target, None),
        Ok(existing) if existing.permissions().readonly() => {
            Err(ErrorKind::PermissionDenied.into())
        }
        Err(error) if error.kind() != ErrorKind::NotFound || names_folder => Err(error),
        _ => interrupt::put_off(|| {
            let draft = tempfile::Builder::new()
                .make_in(folder_of(&target), |draft| File::create_new(draft))?;
            write(&target, Some(draft))
        }),
    };
    written.map_err(|error| cannot("gravar", path, &error))
}
