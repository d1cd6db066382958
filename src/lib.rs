//! A teaching interpreter and grader for PETEQS, the Portuguese pseudocode taught at CEDERJ/UFF.
//!
//! ```
//! use peteqs::{Options, Script, compile};
//!
//! let program = compile("dobro.peteqs", "leia n\nimprimaln 2 * n", &Options::default()).unwrap();
//! assert_eq!(program.run(&Script::typing([21])).output, "42\n");
//! ```

// Each front end uses its own part of the core. With all of them on, nothing is unused.
#![cfg_attr(not(all(feature = "cli", feature = "teacher")), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "documents")]
mod answers;
mod builtins;
mod check;
#[cfg(feature = "classroom")]
mod classroom;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "classroom")]
mod copies;
mod diagnostic;
#[cfg(feature = "documents")]
mod document;
#[cfg(any(feature = "editor", test))]
mod editor;
mod edits;
mod examples;
mod exercise;
mod files;
#[cfg(any(feature = "fuzzing", all(test, feature = "documents")))]
#[doc(hidden)]
pub mod fuzzing;
mod limits;
mod link;
mod portuguese;
mod program;
mod repair;
mod runtime;
mod shell;
mod source;
mod syntax;
#[cfg(any(feature = "teacher", all(test, feature = "classroom")))]
#[doc(hidden)]
pub mod teacher;
mod tree;
mod value_type;
mod view;

pub use check::{Case, CaseError, Mode, Report, Rules, Verdict};
pub use diagnostic::{Diagnostic, Severity};
pub use program::{Options, Outcome, Program, Script, compile};
