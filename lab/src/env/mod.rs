//! Games that wait for a learning agent, and decisions as arrays of bytes.
//!
//! An [`Environment`] steps many games at once. An [`Encoder`] gives a bot the same
//! [`Observations`] of its decisions, so that a trained agent can play in any experiment.
//!
//! This crate is optimised for size, so what runs at every step is inlined into its caller's crate.

mod actions;
mod bytes;
mod encoder;
mod environment;
mod features;
mod observations;
mod stretches;
#[cfg(test)]
mod tests;

pub use actions::{LegalActions, action_names, step_of};
pub use encoder::Encoder;
pub use environment::{Environment, Episode, Options, SavedEpisode, Step};
pub use features::{FEATURES, features};
pub use observations::{Observations, columns};
