//! Grading on all the cores, within one bound on memory.
//!
//! Any run may take the language's whole allowance, and a core for each would take gigabytes. So
//! each thread has a small share. A submission that needs more is graded again at the end, when one
//! thread takes all such in turn: the allocator keeps for each thread the most that it has held.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::Failure;
use crate::check::CaseError;
use crate::classroom::{Collection, Graded, Grader, Submission};
use crate::limits::{MIB, SHARED_MEMORY_BYTES};
use crate::runtime::{MemoryShare, set_memory_share};

/// Enough for the deepest program that the limits allow.
const THREAD_STACK_BYTES: usize = 48 * MIB;

thread_local! {
    static NEEDS_MORE: Cell<bool> = const { Cell::new(false) };
}

/// Each submission is graded alone, so the number of threads changes nothing.
pub(super) fn grade_on_all_cores(
    grader: &Grader,
    collection: Collection,
) -> Result<Vec<Graded>, Failure> {
    // Rayon takes 0 for all cores. A server may have many, and allow few threads.
    let threads = if collection.submissions.len() == 1 { 1 } else { 0 };
    let Ok(pool) =
        rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(THREAD_STACK_BYTES).build()
    else {
        return Err(Failure("o sistema não deixou usar os núcleos do processador. Feche outros programas e tente de novo.".into()));
    };
    let bar = if collection.is_class {
        ProgressBar::new(collection.submissions.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    if let Ok(style) = ProgressStyle::with_template("Corrigindo {bar:30} {pos}/{len}") {
        bar.set_style(style);
    }
    let grade = |submission| {
        let graded = grader.grade(submission);
        bar.inc(u64::from(!NEEDS_MORE.get()));
        graded
    };
    let share = SHARED_MEMORY_BYTES / pool.current_num_threads();
    let grade_if_small = |submission: Submission| {
        if pool.current_num_threads() == 1 {
            return Ok(grade(submission));
        }
        within_share(share, || grade(submission.clone())).ok_or(submission)
    };
    let tries: Vec<_> = pool.install(|| {
        collection.submissions.into_par_iter().with_max_len(1).map(grade_if_small).collect()
    });
    drop(pool);
    // Only on the main thread does glibc reuse many small blocks' memory for one large block.
    let graded: Result<Vec<Graded>, CaseError> =
        tries.into_iter().map(|tried| tried.unwrap_or_else(grade)).collect();
    bar.finish_and_clear();
    Ok(graded?)
}

/// Nothing if some run of `work` needs more than `bytes`.
fn within_share<T>(bytes: usize, work: impl FnOnce() -> T) -> Option<T> {
    // `work` may itself catch the unwinding, so only the flag tells.
    let give_up = || {
        NEEDS_MORE.set(true);
        resume_unwind(Box::new(()))
    };
    set_memory_share(Some(MemoryShare { bytes, give_up }));
    let result = catch_unwind(AssertUnwindSafe(work));
    set_memory_share(None);
    if NEEDS_MORE.take() { None } else { Some(result.unwrap_or_else(|panic| resume_unwind(panic))) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::{Options, Script, compile};

    #[test]
    fn only_work_that_passes_its_share_is_given_up() {
        let ends_well = |doublings: usize| {
            let source = format!("s ← 'ab'\npara i ← 1 até {doublings} faça\ns ← s + s\npróximo");
            let program = compile("p", source, &Options::default()).unwrap();
            within_share(MIB, || program.run(&Script::default()).error.is_none())
        };
        assert_eq!([10, 20, 10].map(ends_well), [Some(true), None, Some(true)]);
    }
}
