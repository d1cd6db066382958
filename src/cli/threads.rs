//! Grading on all the cores, within one bound on memory.
//!
//! Any run may take the language's whole allowance, and a core for each would take gigabytes. So
//! each thread has a small share, and those that need more take turns. No verdict depends on that.

use std::cell::RefCell;
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::Failure;
use crate::check::CaseError;
use crate::classroom::{Collection, Graded, Grader};
use crate::limits::{MIB, SHARED_MEMORY_BYTES};
use crate::runtime::{MemoryShare, set_memory_share};

/// Enough for the deepest program that the limits allow.
const THREAD_STACK_BYTES: usize = 48 * MIB;

static TURN: Mutex<()> = Mutex::new(());

thread_local! {
    static OWN_TURN: RefCell<Option<MutexGuard<'static, ()>>> = const { RefCell::new(None) };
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
    let share = SHARED_MEMORY_BYTES / pool.current_num_threads();
    let grade = |submission| {
        let graded = within_share(share, || grader.grade(submission));
        bar.inc(1);
        graded
    };
    let results: Vec<Result<Graded, CaseError>> = pool
        .install(|| collection.submissions.into_par_iter().with_max_len(1).map(grade).collect());
    bar.finish_and_clear();
    Ok(results.into_iter().collect::<Result<_, _>>()?)
}

/// If `work` needs more than `bytes`, it waits for the turn, and keeps that to its end.
fn within_share<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    let wait_for_more = || OWN_TURN.set(Some(TURN.lock().unwrap_or_else(PoisonError::into_inner)));
    set_memory_share(Some(MemoryShare { bytes, wait_for_more }));
    let result = work();
    OWN_TURN.set(None);
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::{Options, Script, compile};

    #[test]
    fn only_a_run_that_passes_its_share_takes_the_turn() {
        let has_turn_after = |doublings: usize| {
            let source = format!("s ← 'ab'\npara i ← 1 até {doublings} faça\ns ← s + s\npróximo");
            let program = compile("p", source, &Options::default()).unwrap();
            within_share(MIB, || {
                assert!(program.run(&Script::default()).error.is_none());
                TURN.try_lock().is_err()
            })
        };
        assert_eq!([10, 20, 10].map(has_turn_after), [false, true, false]);
    }
}
