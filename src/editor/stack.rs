//! More stack for deep recursion. A browser gives a worker about 500 KB, which a few hundred calls can fill.
//!
//! Where the browser can start an exported function on a stack of its own, the worker does that with
//! [`continue_call`], which finds its work here. Elsewhere it just calls it.

use scoped_tls_hkt::scoped_thread_local;
use wasm_bindgen::prelude::wasm_bindgen;

scoped_thread_local!(static mut WORK: for<'w> &'w mut (dyn FnMut() + 'w));

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = peteqsOnNewStack)]
    fn start_continue_call();

    /// Throws: after an overflow the instance can't go on.
    #[wasm_bindgen(js_name = peteqsOverflowed)]
    fn overflowed();
}

/// Runs the work that `on_new_stack` left.
#[wasm_bindgen]
pub fn continue_call() {
    WORK.with(|work| work());
}

/// The interpreter's stack hook.
pub(super) fn on_new_stack(work: &mut dyn FnMut()) {
    let mut has_finished = false;
    let mut watched_work = || {
        work();
        has_finished = true;
    };
    WORK.set(&mut watched_work, start_continue_call);
    if !has_finished {
        overflowed();
    }
}

/// Names a call that was under way when the stack overflowed. It is all that may be asked afterwards.
#[wasm_bindgen]
pub fn deep_call() -> Option<u32> {
    crate::runtime::deep_call()
}
