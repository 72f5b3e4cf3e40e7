//! The sums of a division. Only a few are kept for each match-up, since there may be thousands.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use trouble_engine::MAX_PLAYERS;

use super::NotableFor;
use crate::metric::Scores;
use crate::stats::{Grouped, Ratio, Score, repeats, sums};

sums! {
    /// The games of one rule set with one number of players.
    pub(super) struct DivisionSums {
        pub(super) everyone: Grouped<PlayerSums>,
        /// By the place of the bot in the tournament's list.
        pub(super) bots: BTreeMap<usize, Grouped<PlayerSums>>,
        /// By the place of the match-up in the division, for those that have games.
        pub(super) matchups: BTreeMap<usize, Grouped<MatchupSums>>,
        /// The captures on each space, in finished games.
        pub(super) captures: Grouped<Vec<u64>>,
        /// For each of [`NotableFor::ALL`].
        pub(super) notable: [Option<Notable>; NotableFor::ALL.len()],
        /// For each match-up and entrant, if the luck was taken out.
        #[serde(default)]
        pub(super) scores: BTreeMap<usize, Grouped<Vec<Score>>>,
    }

    /// What some players did between them.
    pub(super) struct PlayerSums {
        /// The games that any of them sat in, with their own counts.
        pub(super) scores: Scores,
        /// Their wins in their games from each seat.
        pub(super) seats: [Ratio; MAX_PLAYERS],
        /// The finished games, counted once for each of them.
        pub(super) sittings: u64,
    }

    /// Who won the games of a match-up. An *entrant* is a place in its list of bots.
    #[serde(from = "Stored", into = "Stored")]
    pub(super) struct MatchupSums {
        pub(super) games: u64,
        pub(super) entrant_wins: [u64; MAX_PLAYERS],
        pub(super) seat_wins: [u64; MAX_PLAYERS],
        /// The finished games of each order of the entrants, in dictionary order.
        pub(super) finished: Vec<u64>,
    }
}

/// These are most of a large state file, so they go without names.
#[derive(Serialize, Deserialize)]
struct Stored(u64, [[u64; MAX_PLAYERS]; 2], #[serde(with = "repeats")] Vec<u64>);

impl From<MatchupSums> for Stored {
    fn from(sums: MatchupSums) -> Self {
        Self(sums.games, [sums.entrant_wins, sums.seat_wins], sums.finished)
    }
}

impl From<Stored> for MatchupSums {
    fn from(Stored(games, [entrant_wins, seat_wins], finished): Stored) -> Self {
        Self { games, entrant_wins, seat_wins, finished }
    }
}

/// A game that stands out. Of two, the greater has the higher score, or else comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Notable {
    /// A count of which fewer is more notable is negated.
    pub(super) score: i64,
    /// Its number in its match-up, from 1.
    pub(super) game: Reverse<u64>,
    /// The place of that match-up in the division.
    pub(super) matchup: Reverse<usize>,
}
