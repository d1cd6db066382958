//! Values, built-in functions and the tree-walking interpreter.
//!
//! A run is a pure function of the program and of what its [`Host`] answers. `builder` turns the
//! resolved tree into `nodes` and their `shortcuts`, a `machine` walks them, and the other modules say what operations do
//! to values.

mod arithmetic;
mod array;
mod builder;
mod builtins;
mod cells;
mod compare;
mod decimal;
mod endless;
mod fault;
mod host;
mod joining;
mod ledger;
mod machine;
mod nodes;
mod scalar;
mod seams;
mod shortcuts;
mod show;
mod snapshot;
mod stack;
mod text;
mod typed;
mod value;
mod vector;

pub(crate) use builder::{Code, CodeKind};
pub(crate) use endless::{EndlessLoop, StuckVariable};
pub(crate) use fault::{ActiveCall, BusyLoop, Cause, Fault};
pub(crate) use host::{Dice, Draw, Event, Host, Origin, Printed, Stop, Variables, Writer};
pub(crate) use ledger::{MemoryShare, set_memory_share};
pub(crate) use machine::{Ending, RunSettings};
#[cfg(target_family = "wasm")]
pub(crate) use stack::{deep_call, set_stack_hook};

pub(crate) use value::Value;
