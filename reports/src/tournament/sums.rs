//! The sums of a division. Only a few are kept for each match-up, since there may be thousands.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use trouble_engine::MAX_PLAYERS;

use crate::Scores;
use crate::stats::{Grouped, Ratio, Score, Sums, repeats, sums};

sums! {
    /// The games of one rule set with one number of players.
    pub struct DivisionSums {
        /// Of all players.
        pub everyone: Grouped<PlayerSums>,
        /// By the place of the bot in the tournament's list.
        pub bots: BTreeMap<usize, Grouped<PlayerSums>>,
        /// By the place of the match-up in the division, for those that have games.
        pub matchups: BTreeMap<usize, Grouped<MatchupSums>>,
        /// The captures on each space, in finished games.
        pub captures: Grouped<Vec<u64>>,
        /// For each of [`NotableFor::ALL`].
        pub notable: [Option<Notable>; NotableFor::ALL.len()],
        /// For each match-up and entrant, if the luck was taken out.
        #[serde(default)]
        pub scores: BTreeMap<usize, Grouped<Vec<Score>>>,
    }

    /// What some players did between them.
    pub struct PlayerSums {
        /// The games that any of them sat in, with their own counts.
        pub scores: Scores,
        /// Their wins in their games from each seat.
        pub seats: [Ratio; MAX_PLAYERS],
        /// The finished games, counted once for each of them.
        pub sittings: u64,
    }

    /// Who won the games of a match-up. An *entrant* is a place in its list of bots.
    #[serde(from = "Stored", into = "Stored")]
    pub struct MatchupSums {
        /// The games.
        pub games: u64,
        /// The wins of each entrant.
        pub entrant_wins: [u64; MAX_PLAYERS],
        /// The wins from each seat.
        pub seat_wins: [u64; MAX_PLAYERS],
        /// The finished games of each order of the entrants, in dictionary order.
        pub finished: Vec<u64>,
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

/// Why a game is notable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name says it")]
pub enum NotableFor {
    Longest,
    Shortest,
    MostCaptures,
    MostLeadChanges,
    Unfinished,
}

impl NotableFor {
    /// Every reason.
    pub const ALL: [Self; 5] = [
        Self::Longest,
        Self::Shortest,
        Self::MostCaptures,
        Self::MostLeadChanges,
        Self::Unfinished,
    ];
    pub(super) const NAMES: [&str; 5] =
        ["longest", "shortest", "most_captures", "most_lead_changes", "unfinished"];
}

/// A game that stands out. Of two, the greater has the higher score, or else comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Notable {
    pub(super) score: i64,
    pub(super) game: Reverse<u64>,
    pub(super) matchup: Reverse<usize>,
}

impl Notable {
    /// The `game` with this number, from 1, of the match-up with this place. A count of which fewer
    /// is more notable has a negative `score`.
    pub fn new(score: i64, matchup: usize, game: u64) -> Self {
        Self { score, game: Reverse(game), matchup: Reverse(matchup) }
    }

    /// The place of its match-up.
    pub fn matchup(self) -> usize {
        self.matchup.0
    }

    /// Its number in that match-up, from 1.
    pub fn game(self) -> u64 {
        self.game.0
    }
}

impl Sums for Option<Notable> {
    fn merge(&mut self, other: &Self) {
        *self = (*other).max(*self);
    }
}
