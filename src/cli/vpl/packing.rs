//! The exercise as one zip, with the files outside its folder that it names.

use std::io::Cursor;
use std::path::{self, Path, PathBuf};

use crate::classroom::packed::{Unpacked, root_among, zipped};
use crate::cli::disk::{self, Disk};
use crate::exercise::{Assignment, AssignmentFolder, CASES};
use crate::files::{Failure, Files, MemoryFiles, name_of, resolved};
use crate::limits::{ASSIGNMENT_BYTES, MIB};

/// `inputs` are the files that were read to make `assignment` from the `given` path.
pub(super) fn pack(
    assignment: &Assignment,
    given: &Path,
    inputs: &[PathBuf],
) -> Result<Vec<u8>, Failure> {
    let packed = zip_of(given, inputs)?;
    require_same_exercise(&packed, assignment)?;
    Ok(packed)
}

/// Each file stays where it is beside the others. Loose transcripts go into a folder of cases.
fn zip_of(given: &Path, inputs: &[PathBuf]) -> Result<Vec<u8>, Failure> {
    let read = |path: &Path| Disk::default().read(path, ASSIGNMENT_BYTES);
    if disk::is_zip(given) {
        return read(given);
    }
    let mut places = Vec::new();
    for path in inputs {
        let place = path::absolute(path).map_err(|error| disk::cannot("abrir", path, &error))?;
        places.push(resolved(&place));
    }
    let mut folders = places.iter().take(1).flat_map(|place| place.ancestors().skip(1));
    let shared = folders.find(|folder| places.iter().all(|place| place.starts_with(folder)));
    let shared = shared.unwrap_or(Path::new(""));
    // A folder's name can give its question's number, but a hidden one would not be unpacked.
    let top = Path::new(name_of(shared).trim_start_matches('.')).to_owned();
    let mut files = MemoryFiles::new();
    for (path, place) in inputs.iter().zip(&places) {
        files.insert(top.join(place.strip_prefix(shared).unwrap_or(place)), read(path)?);
    }
    if root_among(&files).is_err() && places.iter().all(|place| place.parent() == Some(shared)) {
        let as_case = |path: PathBuf| path.with_file_name(CASES).join(name_of(&path));
        files = files.into_iter().map(|(path, bytes)| (as_case(path), bytes)).collect();
    }
    zipped(&files)
}

/// Opens the zip as the server will.
fn require_same_exercise(packed: &[u8], original: &Assignment) -> Result<(), Failure> {
    let outline = |assignment: &Assignment| -> Vec<(String, String)> {
        let exercises = assignment.questions.iter().map(|question| &question.exercise);
        let cases = exercises
            .flat_map(|own| own.cases.iter().map(|case| (own.title.clone(), case.name.clone())));
        cases.collect()
    };
    let reopened = Unpacked::of_zip(Path::new("exercicio.zip"), Cursor::new(packed))
        .and_then(|Unpacked { files, root }| AssignmentFolder::open(&files, &root)?.ready());
    if reopened.is_ok_and(|reopened| outline(&reopened) == outline(original)) {
        return Ok(());
    }
    Err(Failure(format!(
        "não consegui levar o exercício para o VPL. Ponha dentro da pasta dele todos os arquivos que ele usa, \
         sem nomes que comecem com ponto, e deixe-a com até {} MiB.",
        ASSIGNMENT_BYTES / MIB
    )))
}
