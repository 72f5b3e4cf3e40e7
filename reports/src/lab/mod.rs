//! The house-rule lab: what rules do to a game. `docs/house-rules.md` defines each metric.
//!
//! The counts of some games make a [`Profile`], profiles make a [`Comparison`], and a search for
//! rules that meet a [`Goal`] ends in a [`Tuning`].

mod comparison;
mod counts;
mod goal;
mod metric;
mod profile;
mod tuning;

pub use comparison::{Comparison, ComparisonSetup, Trial, Variant};
pub use counts::{Endings, Events};
pub use goal::{Goal, Wish};
pub use metric::Metric;
pub use profile::Profile;
pub use tuning::{Candidate, Card, Fate, Leaders, Tuning};
