//! A class: its submissions, their grades and the reports.
//!
//! ```text
//! files → text with its origin → answers by question → verdicts → gradebook → outputs
//! ```
//!
//! [`Collection::gather`] finds who handed in what. For each submission, a [`Grader`] reads the files
//! (`hand_in`), gives their programs to the questions (`matching`) and settles each (`judge`).
//! A failed answer may get a repair (`repairs`). [`Decisions`] then has the last word in the
//! `gradebook`, from which every output is written.
//!
//! It all works on bytes in memory and on one thread, so it runs in a browser too.

mod archive;
mod candidate;
mod collection;
pub(crate) mod copies;
pub(crate) mod decisions;
pub(crate) mod feedback;
mod gradebook;
mod grading;
mod hand_in;
pub(crate) mod hints;
mod html;
pub(crate) mod json;
mod judge;
mod marks;
mod matching;
mod mistakes;
mod moodle;
pub(crate) mod outputs;
pub(crate) mod own_reports;
pub(crate) mod packed;
mod pending;
pub(crate) mod repairs;
mod report;
mod roster;
mod signature;
pub(crate) mod spreadsheet;
mod submissions;
#[cfg(test)]
mod tests;
pub(crate) mod worksheet;

pub(crate) use archive::{has_answers_extension, is_zip_name, read_if_usable};
pub(crate) use collection::Collection;
pub(crate) use decisions::Decisions;
pub(crate) use gradebook::{Answer, Decision, Grade, Graded, distinct_names, rounded};
pub(crate) use grading::Grader;
pub(crate) use html::page;
pub(crate) use marks::TellingRun;
pub(crate) use mistakes::{doubts_about_exercises, kinship};
pub(crate) use pending::pending;
pub(crate) use repairs::Seeking;
pub(crate) use report::report;
pub(crate) use submissions::Submission;
