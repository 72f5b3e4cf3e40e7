//! From a match-up to its tallies: schedule the games, play them on every core, and count.

mod matchup;
mod runner;
mod schedule;
mod table;
mod tally;
mod wins;

pub use matchup::Matchup;
pub use runner::Runner;
