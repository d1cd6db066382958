//! Exercises: what `exercicio.toml` says, and the cases that follow from it. Nothing here touches files.

mod domain;
mod folder;
pub(crate) mod generate;
mod settings;

pub(crate) use folder::{Exercise, ExerciseFolder, GradedCase};
pub(crate) use settings::{CaseSettings, Settings};
