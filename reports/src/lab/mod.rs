//! The house-rule lab: what rules do to a game. `docs/house-rules.md` defines each metric.
//!
//! The sums of some games make a [`Profile`], profiles make a [`Comparison`], and a search for
//! rules that meet a [`Goal`] ends in a [`Tuning`].

mod comparison;
mod goal;
mod profile;
mod tuning;

pub use comparison::{Comparison, ComparisonSetup, Trial, Variant};
pub use goal::{Goal, Wish};
pub use profile::Profile;
pub use tuning::{Candidate, Card, Fate, Leaders, Tuning};
