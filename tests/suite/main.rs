//! All the integration tests, as one binary so that the library is linked once.

mod broken_programs;
mod command;
mod diagnostics;
mod docs;
mod games;
mod language;
mod limits;
mod robustness;
mod support;
