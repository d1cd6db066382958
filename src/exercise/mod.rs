//! Exercises: what `exercicio.toml` says, and the cases that follow from it. Nothing here touches files.

mod domain;
pub(crate) mod generate;
mod settings;

pub(crate) use settings::{CaseSettings, Settings};

use crate::source::Source;
use crate::{Diagnostic, Options, Program};

/// Compiles an answer: alone, or as the subprograms of the teacher's main block.
pub(crate) fn compile_answer(
    answer: Source,
    main: Option<&Source>,
    options: &Options,
) -> Result<Program, Vec<Diagnostic>> {
    match main {
        Some(main) => Program::with_main(&answer, main, options),
        None => Program::new(answer, options),
    }
}
