//! A class: its submissions, their grades and the reports.
//!
//! [`Collection::gather`] finds who handed in what, [`grade`] grades one submission, and `outputs`,
//! [`page`] and `worksheet` write the results. It all works on bytes in memory and on one thread,
//! so it runs in a browser too.

mod archive;
mod collection;
mod grading;
mod html;
pub(crate) mod json;
mod mistakes;
mod moodle;
pub(crate) mod outputs;
pub(crate) mod spreadsheet;
mod submissions;
#[cfg(test)]
mod tests;
pub(crate) mod worksheet;

pub(crate) use collection::Collection;
pub(crate) use grading::{Graded, grade};
pub(crate) use html::page;
pub(crate) use mistakes::doubt_about_exercise;
pub(crate) use submissions::Submission;
