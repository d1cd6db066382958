//! Every bound on what a program may ask of us. `docs/linguagem.md` lists them for students.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) const MIB: usize = 1 << 20;

pub(crate) const SOURCE_BYTES: usize = 2 * MIB;
/// Blocks inside blocks, brackets inside brackets, vectors inside vectors.
pub(crate) const NESTING: usize = 200;
pub(crate) const OPERATORS: usize = 2_000;
pub(crate) const CALL_DEPTH: usize = 10_000;
/// Some browsers give WebAssembly a small stack that we can't grow.
static CALL_DEPTH_IN_BROWSER: AtomicUsize = AtomicUsize::new(1_200);
pub(crate) const MEMORY_BYTES: usize = 512 * MIB;
/// What a class's runs hold between them, apart from those that wait to have the whole allowance alone.
pub(crate) const SHARED_MEMORY_BYTES: usize = 192 * MIB;
pub(crate) const INTEGER_DIGITS: usize = 100_000;
pub(crate) const INPUT_LINE_BYTES: usize = MIB;
/// What `--saida` keeps of a run.
pub(crate) const SAVED_RUN_BYTES: usize = 64 * MIB;
pub(crate) const DIAGNOSTICS_SHOWN: usize = 50;

pub(crate) const TRANSCRIPT_BYTES: usize = 8 * MIB;
/// An assignment's zip, once unpacked.
pub(crate) const ASSIGNMENT_BYTES: usize = 64 * MIB;
/// The files of a whole class, and their size once unpacked.
pub(crate) const CLASS_FILES: usize = 100_000;
pub(crate) const CLASS_BYTES: usize = 256 * MIB;
pub(crate) const CLASS_DOCUMENT_BYTES: usize = 1_024 * MIB;
/// A PDF, DOCX, ODT or RTF file.
pub(crate) const DOCUMENT_BYTES: usize = 32 * MIB;
pub(crate) const DOCUMENT_PAGES: usize = 100;
/// All that a PDF holds, once unpacked.
pub(crate) const DOCUMENT_UNPACKED_BYTES: usize = 128 * MIB;
/// What describes a document's text, once unpacked: its XML, or its pages' drawing commands.
pub(crate) const DOCUMENT_MARKUP_BYTES: usize = 16 * MIB;
pub(crate) const CASE_OUTPUT_BYTES: usize = MIB;
pub(crate) const CASE_STEPS: u64 = 10_000_000;
/// The draw search may spend `SEARCH_RUNS` step limits on a case, but only a slow program gets more than `SEARCH_STEPS`.
pub(crate) const SEARCH_STEPS: u64 = 5_000_000;
pub(crate) const SEARCH_RUNS: u64 = 10;

/// How many calls may be under way.
#[inline(always)]
pub(crate) fn call_depth() -> usize {
    if cfg!(target_family = "wasm") { CALL_DEPTH_IN_BROWSER.load(Relaxed) } else { CALL_DEPTH }
}

/// The teachers' page needs the command's verdicts, and so its limit.
pub(crate) fn set_call_depth_in_browser(depth: usize) {
    CALL_DEPTH_IN_BROWSER.store(depth, Relaxed);
}

/// Runs `work`, which may recurse as deeply as the limits above allow, on a stack that holds it.
pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(32 * MIB, 64 * MIB, work);
    #[cfg(target_family = "wasm")]
    work()
}
