//! Room on the native stack for deep recursion.
//!
//! Natively the stack grows on demand. WebAssembly can't grow its own, so whoever embeds the
//! interpreter there may give it a [`StackHook`].

#[cfg(target_family = "wasm")]
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::machine::Machine;

const CALLS_PER_BROWSER_STACK: usize = 128;

/// Runs `work` to its end on a fresh stack, or never returns.
#[cfg(target_family = "wasm")]
pub(crate) type StackHook = fn(work: &mut dyn FnMut());

#[cfg(target_family = "wasm")]
static STACK_HOOK: std::sync::OnceLock<StackHook> = std::sync::OnceLock::new();

/// Sets the hook for every later run. Only the first one given counts.
#[cfg(target_family = "wasm")]
pub(crate) fn set_stack_hook(hook: StackHook) {
    STACK_HOOK.get_or_init(|| hook);
}

/// An overflow in a browser unwinds nothing, so the latest calls are also kept here, by depth.
#[cfg(target_family = "wasm")]
static LATEST_CALLS: [AtomicU32; 8] = [const { AtomicU32::new(0) }; 8];
#[cfg(target_family = "wasm")]
static LATEST_DEPTH: AtomicUsize = AtomicUsize::new(0);

#[cfg(target_family = "wasm")]
#[inline(always)]
pub(super) fn note_call(call: crate::tree::CallId, depth: usize) {
    LATEST_CALLS[depth % LATEST_CALLS.len()].store(call.into_raw().into_u32(), Relaxed);
    LATEST_DEPTH.store(depth, Relaxed);
}

/// A call a little way out from the latest, which may be to a helper and not the one that recurs.
#[cfg(target_family = "wasm")]
pub(crate) fn deep_call() -> Option<u32> {
    let depth = Some(LATEST_DEPTH.load(Relaxed)).filter(|&depth| depth > 0)?;
    let outer = depth.saturating_sub(LATEST_CALLS.len() / 2).max(1);
    Some(LATEST_CALLS[outer % LATEST_CALLS.len()].load(Relaxed))
}

/// About where the native stack's top is.
#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}

impl Machine<'_> {
    /// A browser's own stack can't be measured, so there a new one is taken every so many calls.
    #[inline(always)]
    pub fn needs_stack(&self) -> bool {
        stack_address() < self.stack_floor
            || (cfg!(target_family = "wasm")
                && self.call_depth.is_multiple_of(CALLS_PER_BROWSER_STACK))
    }

    /// The part of WebAssembly's stack that lives in its memory can't grow.
    pub fn is_out_of_stack(&self) -> bool {
        cfg!(target_family = "wasm") && stack_address() < self.stack_floor
    }

    /// Runs `work` with room for the program's deepest expression, and notes where that room ends.
    #[cold]
    pub fn on_larger_stack<T>(&mut self, work: impl FnMut(&mut Self) -> T) -> T {
        let old_floor = self.stack_floor;
        let result = self.switch_stack(work);
        self.stack_floor = old_floor;
        result
    }

    #[cfg(not(target_family = "wasm"))]
    fn switch_stack<T>(&mut self, mut work: impl FnMut(&mut Self) -> T) -> T {
        let margin = self.code.stack_margin;
        stacker::maybe_grow(2 * margin, 2 * margin + 32 * crate::limits::MIB, || {
            let bottom = stack_address().saturating_sub(stacker::remaining_stack().unwrap_or(0));
            self.stack_floor = bottom + margin;
            work(self)
        })
    }

    #[cfg(target_family = "wasm")]
    fn switch_stack<T>(&mut self, mut work: impl FnMut(&mut Self) -> T) -> T {
        self.stack_floor = self.code.stack_margin;
        let Some(hook) = STACK_HOOK.get() else { return work(self) };
        let mut result = None;
        hook(&mut || result = Some(work(self)));
        result.expect("a stack hook finishes its work or never returns")
    }
}
