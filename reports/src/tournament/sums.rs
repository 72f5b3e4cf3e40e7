//! What is counted in the games of a match-up.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use trouble_engine::{Game, MAX_PLAYERS, Scorecard};

use super::fields::NotableFor;
use crate::stats::{Grouped, Histogram, Ratio, Sums};

/// The entrant in each seat.
type Order = [u8; MAX_PLAYERS];

/// The integer tally of a match-up. An *entrant* is a place in its list of bots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSums {
    pub(super) groups: Grouped<GameSums>,
    /// For each [`NotableFor`].
    pub(super) notable: [Option<Notable>; NotableFor::ALL.len()],
}

/// Only `games` counts the unfinished ones, since a jam would swamp any other figure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GameSums {
    /// For each order of the entrants, in dictionary order.
    pub(super) games: Vec<u64>,
    /// For each order, and then each seat.
    pub(super) wins: Vec<[u64; MAX_PLAYERS]>,
    pub(super) pops: Ratio,
    pub(super) lengths: Histogram,
    /// For each entrant.
    pub(super) conduct: [Conduct; MAX_PLAYERS],
    /// For each space.
    pub(super) captures: Vec<u64>,
}

/// What a player did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Conduct {
    pub(super) captures_made: u64,
    pub(super) captures_suffered: u64,
    pub(super) shielded_pops: u64,
    pub(super) stuck_at_home: u64,
}

/// A game that stands out. Of two, the greater has the higher score, or else the lower number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Notable {
    pub(super) score: i64,
    /// From 1.
    pub(super) number: Reverse<u64>,
}

impl MatchSums {
    /// Whether it has no games.
    pub fn is_empty(&self) -> bool {
        self.notable.iter().all(Option::is_none)
    }

    /// Adds block `number`, which has `size` games unless it was cut short. Each game comes with
    /// the entrant in each seat.
    pub fn add_block<'a>(
        &mut self,
        game: &Game,
        (number, size): (u64, usize),
        games: impl ExactSizeIterator<Item = (Order, &'a Scorecard)>,
    ) {
        let sums = self.groups.block(number, games.len() == size);
        if sums.games.is_empty() {
            *sums = GameSums::new(game);
        }
        for (number, (order, card)) in (number * size as u64 + 1..).zip(games) {
            sums.add(&order[..game.players()], card);
            for (best, reason) in self.notable.iter_mut().zip(NotableFor::ALL) {
                let notable =
                    reason.score(card).map(|score| Notable { score, number: Reverse(number) });
                *best = notable.max(*best);
            }
        }
    }
}

impl NotableFor {
    fn score(self, card: &Scorecard) -> Option<i64> {
        let captures = || card.seats.iter().map(|seat| i64::from(seat.captures_made)).sum();
        match (self, card.outcome.winner) {
            (Self::Longest, Some(_)) | (Self::Unfinished, None) => Some(card.outcome.pops.into()),
            (Self::Shortest, Some(_)) => Some(-i64::from(card.outcome.pops)),
            (Self::MostCaptures, Some(_)) => Some(captures()),
            (Self::MostLeadChanges, Some(_)) => Some(card.lead_changes.into()),
            _ => None,
        }
    }
}

impl GameSums {
    fn new(game: &Game) -> Self {
        let orders = (1..=game.players()).product();
        Self {
            games: vec![0; orders],
            wins: vec![[0; MAX_PLAYERS]; orders],
            captures: vec![0; game.rules().settings().track.into()],
            ..Self::default()
        }
    }

    fn add(&mut self, order: &[u8], card: &Scorecard) {
        let rank = dictionary_rank(order);
        self.games[rank] += 1;
        let Some(winner) = card.outcome.winner else { return };
        self.wins[rank][winner.index()] += 1;
        self.pops.merge(&Ratio::new(card.outcome.pops.into(), 1));
        self.lengths.add(card.outcome.pops);
        for (&entrant, score) in order.iter().zip(&card.seats) {
            self.conduct[usize::from(entrant)].merge(&Conduct {
                captures_made: score.captures_made.into(),
                captures_suffered: score.captures_suffered.into(),
                shielded_pops: score.shielded_pops.into(),
                stuck_at_home: score.stuck_at_home.into(),
            });
        }
        for (sum, &captures) in self.captures.iter_mut().zip(&card.captures_at) {
            *sum += u64::from(captures);
        }
    }
}

/// The number of orders that come before this one.
fn dictionary_rank(order: &[u8]) -> usize {
    (0..order.len()).fold(0, |rank, at| {
        let smaller_after = order[at + 1..].iter().filter(|&&later| later < order[at]).count();
        rank * (order.len() - at) + smaller_after
    })
}

impl Sums for MatchSums {
    fn merge(&mut self, other: &Self) {
        self.groups.merge(&other.groups);
        for (mine, theirs) in self.notable.iter_mut().zip(other.notable) {
            *mine = theirs.max(*mine);
        }
    }
}

impl Sums for GameSums {
    fn merge(&mut self, other: &Self) {
        self.games.merge(&other.games);
        self.wins.merge(&other.wins);
        self.pops.merge(&other.pops);
        self.lengths.merge(&other.lengths);
        self.conduct.merge(&other.conduct);
        self.captures.merge(&other.captures);
    }
}

impl Sums for Conduct {
    fn merge(&mut self, other: &Self) {
        self.captures_made += other.captures_made;
        self.captures_suffered += other.captures_suffered;
        self.shielded_pops += other.shielded_pops;
        self.stuck_at_home += other.stuck_at_home;
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn orders_are_ranked_as_they_are_listed() {
        for players in 2..=4 {
            for (rank, order) in (0..players).permutations(players.into()).enumerate() {
                assert_eq!(dictionary_rank(&order), rank);
            }
        }
    }
}
