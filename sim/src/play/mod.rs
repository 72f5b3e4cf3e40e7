//! From a match-up to its tallies: schedule the games, play them on every core, and count.

mod matchup;
mod player;
mod runner;
mod schedule;
mod scores;
mod table;
mod tally;
mod wins;

pub use matchup::Matchup;
pub(crate) use player::{Player, prepare};
pub(crate) use runner::Job;
pub use runner::Runner;
pub(crate) use schedule::Block;
pub(crate) use tally::{OutcomeOnly, Tally};
