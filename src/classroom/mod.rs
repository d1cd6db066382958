//! A class: its submissions, their grades and the reports. With `cli`, the only code that touches files and threads.

mod archive;
mod assignment;
mod grading;
mod html;
mod moodle;
pub(crate) mod outputs;
mod submissions;
pub(crate) mod worksheet;

pub(crate) use assignment::{Assignment, Folder};
pub(crate) use grading::{Graded, grade_all};
pub(crate) use html::page;
pub(crate) use submissions::Collection;
