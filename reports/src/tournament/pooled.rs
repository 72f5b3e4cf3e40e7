//! From the entrants of a match-up to the bots of a tournament.

use itertools::Itertools;
use trouble_engine::MAX_PLAYERS;

use super::sums::{Conduct, GameSums};
use crate::stats::{Histogram, Ratio, Seating, Sums};

/// What some entrants did between them: those of one bot, or all.
#[derive(Clone, Debug, Default)]
pub(super) struct Pooled {
    /// Of the games that any of them sat in.
    pub(super) wins: Ratio,
    /// Their wins in their games from each seat.
    pub(super) seats: [Ratio; MAX_PLAYERS],
    pub(super) pops: Ratio,
    pub(super) lengths: Histogram,
    pub(super) conduct: Conduct,
    /// The finished games, counted once for each of them.
    pub(super) sittings: u64,
    /// The pops of those games, counted likewise.
    pub(super) pops_sat: u64,
}

impl Sums for Pooled {
    fn merge(&mut self, other: &Self) {
        self.wins.merge(&other.wins);
        self.seats.merge(&other.seats);
        self.pops.merge(&other.pops);
        self.lengths.merge(&other.lengths);
        self.conduct.merge(&other.conduct);
        self.sittings += other.sittings;
        self.pops_sat += other.pops_sat;
    }
}

/// The bots of a match-up.
pub(super) struct Lineup<'a> {
    /// For each entrant.
    bots: &'a [usize],
    /// The entrant in each seat, as [`GameSums`] lists the orders.
    orders: Vec<Vec<usize>>,
}

impl<'a> Lineup<'a> {
    pub(super) fn new(bots: &'a [usize]) -> Self {
        Self { bots, orders: (0..bots.len()).permutations(bots.len()).collect() }
    }

    pub(super) fn seatings(&self) -> Vec<Seating> {
        let bot_in = |order: &[usize], seat| order.get(seat).map_or(0, |&at: &usize| self.bots[at]);
        self.orders.iter().map(|order| std::array::from_fn(|seat| bot_in(order, seat))).collect()
    }

    /// The games that the chosen entrants won.
    pub(super) fn wins(&self, sums: &GameSums, is_chosen: impl Fn(usize) -> bool) -> Ratio {
        let wins = self.seats(sums, is_chosen).iter().map(|seat| seat.amount).sum();
        Ratio::new(wins, sums.games.iter().sum())
    }

    /// What the chosen entrants did.
    pub(super) fn pool(&self, sums: &GameSums, is_chosen: impl Fn(usize) -> bool) -> Pooled {
        let mut pooled = Pooled {
            wins: self.wins(sums, &is_chosen),
            seats: self.seats(sums, &is_chosen),
            pops: sums.pops,
            lengths: sums.lengths.clone(),
            ..Pooled::default()
        };
        for entrant in (0..self.bots.len()).filter(|&entrant| is_chosen(entrant)) {
            pooled.conduct.merge(&sums.conduct[entrant]);
            pooled.sittings += sums.pops.count;
            pooled.pops_sat += sums.pops.amount;
        }
        pooled
    }

    fn seats(&self, sums: &GameSums, is_chosen: impl Fn(usize) -> bool) -> [Ratio; MAX_PLAYERS] {
        let mut seats = [Ratio::default(); MAX_PLAYERS];
        for ((order, &games), wins) in self.orders.iter().zip(&sums.games).zip(&sums.wins) {
            for seat in order.iter().positions(|&entrant| is_chosen(entrant)) {
                seats[seat].merge(&Ratio::new(wins[seat], games));
            }
        }
        seats
    }
}
