//! Runs of the solution on inputs that `[entradas]` allows, for `gerar` and for the pool.
//!
//! A run is known by its choices (`plan`). A `player` makes them, by a plan or in one of the `styles`,
//! and notes which `goals` the run reaches. The [`Sampler`] keeps the runs that are fair to check with.

pub(super) mod goals;
pub(super) mod plan;
mod player;
mod sampler;
mod styles;

pub(super) use sampler::Sampler;
