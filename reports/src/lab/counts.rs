//! What is counted of the games. All but `games` covers the finished ones alone, since one jammed
//! game has more idle pops than a hundred others.

use serde::{Deserialize, Serialize};
use trouble_engine::{MAX_PLAYERS, Outcome, Scorecard};

use crate::stats::{Histogram, Ratio, Sums};

/// How games ended, which is free to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Endings {
    pub(super) games: u64,
    pub(super) finished: u64,
    pub(super) pops: u64,
    pub(super) seat_wins: [u64; MAX_PLAYERS],
    /// The wins of the first bot in the list.
    pub(super) first_bot_wins: u64,
}

impl Endings {
    /// Counts a game in which the first bot of the list had the seat with this index.
    #[inline]
    pub fn add(&mut self, outcome: Outcome, first_bot_seat: usize) {
        self.games += 1;
        if let Some(winner) = outcome.winner {
            self.finished += 1;
            self.pops += u64::from(outcome.pops);
            self.seat_wins[winner.index()] += 1;
            self.first_bot_wins += u64::from(winner.index() == first_bot_seat);
        }
    }

    pub(super) fn unfinished(&self) -> u64 {
        self.games - self.finished
    }
}

impl Sums for Endings {
    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.finished += other.finished;
        self.pops += other.pops;
        self.seat_wins.merge(&other.seat_wins);
        self.first_bot_wins += other.first_bot_wins;
    }
}

/// What happened in games, from their scorecards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Events {
    pub(super) endings: Endings,
    pub(super) lengths: Histogram,
    pub(super) real_choices: u64,
    pub(super) no_moves: u64,
    pub(super) longest_waits: u64,
    pub(super) captures: u64,
    pub(super) lead_changes: u64,
    /// Of the games in which one player was last at half-time, those that this player won.
    pub(super) comebacks: Ratio,
}

impl Events {
    /// Counts a game between equal bots.
    #[inline]
    pub fn add(&mut self, card: &Scorecard) {
        self.endings.add(card.outcome, 0);
        let Some(winner) = card.outcome.winner else { return };
        self.lengths.add(card.outcome.pops);
        for seat in &card.seats {
            self.real_choices += u64::from(seat.real_choices);
            self.no_moves += u64::from(seat.no_moves);
            self.captures += u64::from(seat.captures_suffered);
        }
        self.longest_waits += u64::from(card.longest_wait);
        self.lead_changes += u64::from(card.lead_changes);
        if let Some(last) = card.last_at_half_time {
            self.comebacks.merge(&Ratio::new(u64::from(last == winner), 1));
        }
    }
}

impl Sums for Events {
    fn merge(&mut self, other: &Self) {
        self.endings.merge(&other.endings);
        self.lengths.merge(&other.lengths);
        self.real_choices += other.real_choices;
        self.no_moves += other.no_moves;
        self.longest_waits += other.longest_waits;
        self.captures += other.captures;
        self.lead_changes += other.lead_changes;
        self.comebacks.merge(&other.comebacks);
    }
}
