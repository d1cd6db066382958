//! Accounts for the memory that values hold and for the work done on big ones.
//!
//! Values are freed by `Drop`, far from any interpreter state, so the books are kept per thread.
//! They count what the language sees, not what the allocator does, and so agree on every machine.

use std::cell::Cell;

use super::fault::Attempt;
use crate::diagnostic::Problem;
use crate::limits::MEMORY_BYTES;

/// Copying or scanning this many bytes takes about as long as a simple statement.
const BYTES_PER_STEP: usize = 64;
/// Getting this many fresh bytes from the system does too.
const FRESH_BYTES_PER_STEP: usize = 8;
/// What a heap object costs besides its contents.
pub(super) const OVERHEAD: usize = 96;
pub(super) const STEPS_PER_OBJECT: u32 = (OVERHEAD / BYTES_PER_STEP) as u32;

thread_local! {
    static FREE_BYTES: Cell<usize> = const { Cell::new(MEMORY_BYTES) };
    static LEAST_FREE_BYTES: Cell<usize> = const { Cell::new(MEMORY_BYTES) };
    static WORK: Cell<u64> = const { Cell::new(0) };
    static SURCHARGES: Cell<u64> = const { Cell::new(0) };
    static SHARE: Cell<Option<MemoryShare>> = const { Cell::new(None) };
}

/// How much of the allowance a thread's runs may take.
#[derive(Clone, Copy)]
pub(crate) struct MemoryShare {
    pub bytes: usize,
    /// Called in place of taking more. It unwinds, so that no run ends otherwise for want of room.
    pub give_up: fn() -> !,
}

/// Sets it for this thread.
pub(crate) fn set_memory_share(share: Option<MemoryShare>) {
    SHARE.set(share);
}

/// Gives `run` the whole allowance, whatever earlier runs have left alive on this thread.
pub(super) fn with_fresh_books<T>(run: impl FnOnce() -> T) -> T {
    let held_before = MEMORY_BYTES.wrapping_sub(FREE_BYTES.replace(MEMORY_BYTES));
    LEAST_FREE_BYTES.set(MEMORY_BYTES);
    WORK.set(0);
    SURCHARGES.set(0);
    let result = run();
    FREE_BYTES.set(FREE_BYTES.get().wrapping_sub(held_before));
    result
}

pub(super) fn free_bytes() -> usize {
    FREE_BYTES.get()
}

pub(super) fn ensure_room(bytes: usize) -> Attempt<()> {
    let left = free_bytes().checked_sub(bytes).ok_or(Problem::OutOfMemory)?;
    if let Some(share) = SHARE.get().filter(|share| MEMORY_BYTES.saturating_sub(left) > share.bytes)
    {
        (share.give_up)();
    }
    Ok(())
}

pub(super) fn work(steps: u64) {
    WORK.set(WORK.get().saturating_add(steps));
}

/// Operations that take much longer than their steps say. Each stands for the steps that it lacks.
#[derive(Clone, Copy)]
pub(super) enum Costly {
    Draw = 7,
    /// A text that is not a longer view of another, or a vector.
    Allocation = 12,
    BigOperation = 6,
    /// A sine, a logarithm, a power or the like.
    RealFunction = 11,
    /// Of a real, for `formata`, `arredonda` or `imprima`.
    Digits = 24,
}

/// These add to a run's cost and not to its steps, so they never decide whether it ends in time.
pub(super) fn surcharge(operation: Costly) {
    SURCHARGES.set(SURCHARGES.get() + operation as u64);
}

/// With one for the most memory that the run has held.
pub(super) fn surcharges() -> u64 {
    SURCHARGES.get() + ((MEMORY_BYTES - LEAST_FREE_BYTES.get()) / FRESH_BYTES_PER_STEP) as u64
}

pub(super) fn touch(bytes: usize) {
    work((bytes / BYTES_PER_STEP) as u64);
}

pub(super) fn take_work() -> u64 {
    WORK.take()
}

/// For work that was ours, and not the program's.
pub(super) fn forget_work() {
    WORK.set(0);
}

/// Memory that is held until this is dropped.
#[derive(Debug)]
pub(super) struct Charge(usize);

impl Charge {
    pub fn new(bytes: usize) -> Attempt<Self> {
        let mut charge = Self(0);
        charge.add(bytes.saturating_add(OVERHEAD))?;
        Ok(charge)
    }

    pub fn add(&mut self, bytes: usize) -> Attempt<()> {
        ensure_room(bytes)?;
        FREE_BYTES.set(free_bytes() - bytes);
        LEAST_FREE_BYTES.set(LEAST_FREE_BYTES.get().min(free_bytes()));
        self.0 += bytes;
        touch(bytes);
        Ok(())
    }

    pub fn refund(&mut self, bytes: usize) {
        FREE_BYTES.set(free_bytes().wrapping_add(bytes));
        self.0 -= bytes;
    }

    /// Pays for a larger capacity that holds `length` items, doubling for as long as memory allows.
    pub fn grow(&mut self, capacity: usize, length: usize, item_bytes: usize) -> Attempt<usize> {
        let wanted = length.max(capacity + capacity.max(4).min(free_bytes() / 2 / item_bytes));
        self.add((wanted - capacity).saturating_mul(item_bytes))?;
        Ok(wanted)
    }

    /// Makes room for `length` items.
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, length: usize) -> Attempt<()> {
        if length > items.capacity() {
            let wanted = self.grow(items.capacity(), length, size_of::<T>())?;
            items.try_reserve_exact(wanted - items.len()).map_err(|_| Problem::OutOfMemory)?;
        }
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.refund(self.0);
    }
}
