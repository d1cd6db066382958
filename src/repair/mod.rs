//! The nearest right program: the fewest small edits that make a failed answer pass.

mod probes;
mod survey;
