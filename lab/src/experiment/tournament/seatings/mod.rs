//! The tally of a tournament's match-up, and how it is pooled with the others of its division.
//! A team counts as one entrant, which sits in the lower of its seats.

use std::cmp::Reverse;

use itertools::Itertools;
use trouble_engine::{MAX_PLAYERS, Scorecard};

use super::NotableFor;
use super::sums::{DivisionSums, MatchupSums, Notable, PlayerSums};
use crate::Matchup;
use crate::matchup::Block;
use crate::metric::{Counts, Outcomes};
use crate::stats::{GROUPS, Grouped, Histogram, Ratio, Sums, sums};
use crate::tally::{Cards, Saved, Tally, count_outcome};

sums! {
    pub(super) struct Seatings {
        groups: Grouped<Group>,
        /// For each reason, the highest score and the first game to have it, counted from 1.
        notable: [Option<(i64, Reverse<u64>)>; NotableFor::ALL.len()],
    }

    struct Group {
        /// For each order of the entrants, in dictionary order.
        orders: Vec<Outcomes>,
        lengths: Histogram,
        entrants: [Counts; MAX_PLAYERS],
        /// For each space.
        captures: Vec<u64>,
    }
}

impl Saved for Seatings {
    const NAME: &str = "seatings";
}

impl Tally for Seatings {
    type Observer = Cards<false>;

    /// A journal keeps it only once it is pooled, which is far smaller.
    const BYTES: u64 = GROUPS as u64 * 100;

    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Scorecard]) {
        let (game, size) = (&matchup.game, matchup.schedule.block_size());
        let teams = matchup.teams();
        let group = self.groups.block(block.number, games.len() == size);
        group.orders.resize((1..=teams).product(), Outcomes::default());
        group.captures.resize(game.rules().settings().track.into(), 0);
        for (index, card) in games.iter().enumerate() {
            let order = matchup.schedule.entrants(block, index).map(|it| it % teams as u8);
            count_outcome(&mut group.orders[dictionary_rank(&order[..teams])], card.outcome, 0);
            if card.outcome.winner().is_some() {
                group.lengths.add(card.outcome.pops);
                for (seat, entrant) in game.seats().zip(order) {
                    group.entrants[usize::from(entrant)].add(card, seat);
                }
                for (sum, &captures) in group.captures.iter_mut().zip(&card.captures_at) {
                    *sum += u64::from(captures);
                }
            }
            let number = Reverse(block.number * size as u64 + index as u64 + 1);
            for (best, reason) in self.notable.iter_mut().zip(NotableFor::ALL) {
                *best = score(reason, card).map(|score| (score, number)).max(*best);
            }
        }
    }
}

fn score(reason: NotableFor, card: &Scorecard) -> Option<i64> {
    let captures = || card.seats.iter().map(|seat| i64::from(seat.captures_made)).sum();
    match (reason, card.outcome.winner()) {
        (NotableFor::Longest, Some(_)) | (NotableFor::Unfinished, None) => {
            Some(card.outcome.pops.into())
        }
        (NotableFor::Shortest, Some(_)) => Some(-i64::from(card.outcome.pops)),
        (NotableFor::MostCaptures, Some(_)) => Some(captures()),
        (NotableFor::MostLeadChanges, Some(_)) => Some(card.lead_changes.into()),
        _ => None,
    }
}

/// The number of orders that come before this one.
fn dictionary_rank(order: &[u8]) -> usize {
    (0..order.len()).fold(0, |rank, at| {
        let smaller_after = order[at + 1..].iter().filter(|&&later| later < order[at]).count();
        rank * (order.len() - at) + smaller_after
    })
}

impl Seatings {
    /// Adds it to the sums of a division, as the match-up with this index and these bots.
    pub(super) fn pool(&self, sums: &mut DivisionSums, matchup: usize, lineup: &[usize]) {
        let orders = (0..lineup.len()).permutations(lineup.len()).collect_vec();
        let of = |is_chosen: &dyn Fn(usize) -> bool| {
            self.groups.map(|group| group.of_entrants(&orders, is_chosen))
        };
        sums.everyone.merge(&of(&|_| true));
        for &bot in lineup.iter().unique() {
            sums.bots.entry(bot).or_default().merge(&of(&|entrant| lineup[entrant] == bot));
        }
        sums.captures.merge(&self.groups.map(|group| group.captures.clone()));
        let wins = self.groups.map(|group| group.wins(&orders));
        sums.matchups.entry(matchup).or_default().merge(&wins);
        let notable = |(score, game)| Notable { score, game, matchup: Reverse(matchup) };
        sums.notable.merge(&self.notable.map(|best| best.map(notable)));
    }
}

impl Group {
    /// What the chosen entrants did between them. `orders` has the entrant in each seat.
    fn of_entrants(&self, orders: &[Vec<usize>], is_chosen: &dyn Fn(usize) -> bool) -> PlayerSums {
        let mut sums = PlayerSums::default();
        for (order, outcomes) in orders.iter().zip(&self.orders) {
            sums.scores.outcomes.merge(outcomes);
            for seat in order.iter().positions(|&entrant| is_chosen(entrant)) {
                sums.seats[seat].merge(&Ratio::new(outcomes.seat_wins[seat], outcomes.games));
                sums.sittings += outcomes.finished;
            }
        }
        sums.scores.lengths = self.lengths.clone();
        for entrant in (0..orders[0].len()).filter(|&entrant| is_chosen(entrant)) {
            sums.scores.counts.merge(&self.entrants[entrant]);
        }
        sums
    }

    fn wins(&self, orders: &[Vec<usize>]) -> MatchupSums {
        let mut sums = MatchupSums::default();
        for (order, outcomes) in orders.iter().zip(&self.orders) {
            sums.games += outcomes.games;
            sums.finished.push(outcomes.finished);
            sums.seat_wins.merge(&outcomes.seat_wins);
            for (&entrant, wins) in order.iter().zip(outcomes.seat_wins) {
                sums.entrant_wins[entrant] += wins;
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests;
