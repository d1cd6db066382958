//! All the integration tests, as one binary so that the library is linked once.

mod answers;
mod broken_programs;
mod checking;
mod classes;
mod command;
mod diagnostics;
mod docs;
mod exercises;
mod fixes;
mod games;
mod habits;
mod language;
mod layers;
mod limits;
mod pasted_runs;
mod pool;
mod requirements;
mod robustness;
mod sections;
mod support;
mod verdicts;
mod views;
mod warnings;
mod wording;
mod written;
