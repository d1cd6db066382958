//! Exercises: what `exercicio.toml` says, and the cases that follow from it. Nothing here touches files.

mod domain;
pub(crate) mod generate;
mod settings;

pub(crate) use settings::{CaseSettings, Settings};
