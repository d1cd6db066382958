//! Exercises: what `exercicio.toml` says, and the cases that answers are checked against.
//!
//! An [`ExerciseFolder`] is the teacher's files as they were read. From it, `generate` writes new
//! cases, or it becomes an [`Exercise`]: checked, and ready to grade with.

mod domain;
mod folder;
mod generate;
mod ready;
mod settings;

pub(crate) use folder::{ExerciseFolder, read_provided};
pub(crate) use generate::{Generated, is_generated};
pub(crate) use ready::{Exercise, GradedCase};
pub(crate) use settings::{CaseSettings, Settings};
