//! From a match-up to its tallies: schedule the games, play them on every core, and count.

mod matchup;
mod player;
mod runner;
mod schedule;
mod table;
mod tally;
mod wins;

pub use matchup::Matchup;
pub(crate) use player::{Player, prepare};
pub use runner::Runner;
