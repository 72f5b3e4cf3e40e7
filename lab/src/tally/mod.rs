//! How games become numbers: an `Observer` watches them, and a `Tally` adds up its records.
//!
//! | tally | counts | for |
//! |---|---|---|
//! | `Wins` | each entrant's wins, with their exact spread over blocks | matches and tests |
//! | `Grouped<Outcomes>`, `Grouped<Scores>` | how games ended, and also their scorecards | rule sets |
//! | `Adjusted` | another tally, and each entrant's wins less its luck | taking the luck out |
//! | `Reviews` | what each entrant's choices gave away | explanations |

mod adjusted;
mod game_loop;
mod luck;
mod match_result;
mod observer;
pub mod review;
mod scores;
mod scribe;
mod wins;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Matchup;
use crate::matchup::Block;
use crate::stats::Sums;
pub(crate) use adjusted::Adjusted;
pub(crate) use game_loop::GameLoop;
pub(crate) use match_result::MatchTally;
pub use match_result::{Entrant, MatchResult, Row};
pub(crate) use observer::{Cards, Observer, OutcomeOnly};
pub(crate) use review::Reviews;
pub(crate) use scores::count_outcome;
pub use scribe::NotedChoice;
pub(crate) use scribe::{NotedGame, Scribe};
pub(crate) use wins::Wins;

/// The record that a tally is fed.
type Record<T> = <<T as Tally>::Observer as Observer>::Record;

/// Integers that a journal can keep. They add up in any order, so it cannot matter which thread,
/// process or machine played a block.
pub(crate) trait Saved: Sums + Serialize + DeserializeOwned + Send + 'static {
    /// Tells it from other tallies of the same games, in state files. It never changes.
    const NAME: &str;
}

/// Sums of the games of a match-up.
pub(crate) trait Tally: Saved {
    type Observer: Observer;

    /// About the room that it takes in a state file.
    const BYTES: u64;

    /// Adds the games of a block, in order. The last block of a run may be cut short.
    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Record<Self>]);

    /// Adds the games of the blocks from number `first` on. Override it to be faster.
    fn add_all(&mut self, matchup: &Matchup, first: u64, games: &[Record<Self>]) {
        self.add_each(matchup, first, games);
    }

    /// Adds the games of the blocks from number `first` on, one block at a time.
    fn add_each(&mut self, matchup: &Matchup, first: u64, games: &[Record<Self>]) {
        let schedule = &matchup.schedule;
        for (block, games) in schedule.blocks_from(first).zip(games.chunks(schedule.block_size())) {
            self.add(matchup, block, games);
        }
    }
}
