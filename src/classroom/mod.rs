//! A class: its submissions, their grades and the reports. With `cli`, the only code that touches files and threads.

mod archive;

mod collection;
mod grading;
mod html;
mod moodle;
pub(crate) mod outputs;
pub(crate) mod spreadsheet;
mod submissions;
pub(crate) mod worksheet;

use crate::exercise::Exercise;
pub(crate) use collection::Collection;
pub(crate) use grading::{Graded, grade_all};
pub(crate) use html::page;
pub(crate) use submissions::Submission;
