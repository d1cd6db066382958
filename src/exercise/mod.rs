//! Exercises: what `exercicio.toml` says, and the runs that answers are checked against.
//!
//! An [`ExerciseFolder`] is the teacher's files as they were read. From it, `generate` writes new
//! cases, or it becomes an [`Exercise`]: checked, and ready to grade with. Its [`Trial`] tries a
//! program on the stored cases and on the `pool`.

mod assignment;
mod domain;
mod entries;
mod folder;
mod generate;
mod outcomes;
mod pool;
mod ready;
mod requirements;
mod runs;
mod settings;
mod shrink;
mod table;
mod trial;

pub(crate) use assignment::{
    ASSIGNMENT_SETTINGS, Assignment, AssignmentFolder, Listing, MOST_QUESTIONS, Question,
};
pub(crate) use folder::{
    CASES, EXERCISE_SETTINGS, ExerciseFolder, SOLUTION, STATEMENT, read_provided,
};
pub(crate) use generate::{FEWEST_CASES, Generated, MOST_CASES, is_generated, variables_read};
pub(crate) use outcomes::suggested_words;
pub(crate) use ready::{Exercise, GradedCase, Task};
pub(crate) use requirements::Requirements;
pub(crate) use settings::{AnswerKind, CaseSettings, Settings};
pub(crate) use table::{Setting, SettingsTable, read_table};
pub(crate) use trial::{Assessment, COUNTEREXAMPLE, Trial};
