//! The Linux build of peteqs that goes to the server. It goes compressed, to fit in one post.

use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

use super::EXECUTABLE;
use crate::cli::disk::{self, Disk};
use crate::files::{Failure, Files, read_all, shown};
use crate::limits::MIB;

const MOST_BYTES: usize = 512 * MIB;
/// Of a 64-bit, little-endian ELF file.
const ELF_MARK: &[u8] = b"\x7fELF\x02\x01";
/// Only a peteqs that can make a kit has this text, and the scripts need one.
const OWN_MARK: &[u8] = b"peteqs vpl";
/// The kind of program header that names a dynamic linker.
const PT_INTERP: u32 = 3;
const WHERE_TO_GET: &str = "Descompacte o arquivo peteqs-…-linux-x86_64.tar.gz e indique com --binario o `peteqs` que vem nele.";

pub(super) struct Executable {
    pub gzipped: Vec<u8>,
    /// It needs no library of the server's.
    pub is_static: bool,
}

/// The one given, or the one that the downloads for other systems bring, or ourselves.
pub(super) fn find(given: Option<&Path>) -> Result<Executable, Failure> {
    let path = given.map_or_else(usual_place, |path| Ok(path.to_owned()))?;
    let bytes = Disk::default().read(&path, MOST_BYTES)?;
    let unzipped = read_all(GzDecoder::new(&bytes[..]), MOST_BYTES).ok();
    let file = unzipped.as_ref().unwrap_or(&bytes);
    let is_ours = file.windows(OWN_MARK.len()).any(|window| window == OWN_MARK);
    let Some(is_static) = is_static_elf(file).filter(|_| is_ours) else {
        return Err(Failure(format!(
            "`{}` não é o peteqs para Linux, ou está incompleto. {WHERE_TO_GET}",
            shown(&path)
        )));
    };
    if unzipped.is_some() {
        return Ok(Executable { gzipped: bytes, is_static });
    }
    let mut gzipped = Vec::new();
    GzEncoder::new(&bytes[..], Compression::new(7))
        .read_to_end(&mut gzipped)
        .map_err(|error| disk::cannot("compactar", &path, &error))?;
    Ok(Executable { gzipped, is_static })
}

fn usual_place() -> Result<PathBuf, Failure> {
    let own = disk::own_program()?;
    let brought = own.with_file_name("vpl").join(EXECUTABLE);
    if brought.is_file() {
        Ok(brought)
    } else if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        Ok(own)
    } else {
        Err(Failure(format!(
            "o servidor do VPL precisa do peteqs para Linux, e não o encontrei em `{}`. {WHERE_TO_GET}",
            shown(&brought)
        )))
    }
}

/// Nothing if this is no whole ELF file.
fn is_static_elf(file: &[u8]) -> Option<bool> {
    let number = |at: usize, length: usize| {
        let mut bytes = [0; 8];
        bytes[..length].copy_from_slice(file.get(at..at.checked_add(length)?)?);
        usize::try_from(u64::from_le_bytes(bytes)).ok()
    };
    // The table of sections is last in the file.
    if !file.starts_with(ELF_MARK) || number(0x28, 8)? > file.len() {
        return None;
    }
    let (table, entry_size, entries) = (number(0x20, 8)?, number(0x36, 2)?, number(0x38, 2)?);
    let mut is_static = true;
    for index in 0..entries {
        is_static &= number(table.checked_add(index * entry_size)?, 4)? != PT_INTERP as usize;
    }
    Some(is_static)
}
