//! From a match-up to its tallies: schedule the games, play them on every core, and count.

mod challenge;
mod crew;
mod game_set;
mod journal;
mod ledger;
mod matches;
mod matchup;
mod player;
mod queue;
mod runner;
mod schedule;
mod scores;
mod shard;
mod stop;
mod table;
mod tally;
mod wins;

pub(crate) use challenge::play_challenge;
use game_set::GameSet;
use journal::Entry;
pub(crate) use journal::{CallKey, Entries, Journal};
pub(crate) use matches::{Length, play_matches};
pub use matchup::Matchup;
pub(crate) use player::{Player, prepare};
pub(crate) use runner::Job;
pub use runner::Runner;
pub(crate) use schedule::Block;
pub(crate) use shard::Shard;
pub(crate) use stop::Stop;
pub(crate) use tally::{OutcomeOnly, Tally};
