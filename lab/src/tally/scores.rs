//! The tallies that measure a rule set: how its games ended, and what happened in them.

use trouble_engine::{MAX_PLAYERS, Outcome, Scorecard, Seat};

use super::{Cards, OutcomeOnly, Saved, Tally};
use crate::Matchup;
use crate::matchup::Block;
use crate::metric::{Outcomes, Scores};
use crate::stats::{GROUPS, Grouped};

/// Counts a game in which the first entrant had the seat with this index. A team's win counts for
/// both of its seats.
#[inline]
pub(crate) fn count_outcome(sums: &mut Outcomes, outcome: Outcome, first_bot_seat: usize) {
    sums.games += 1;
    if !outcome.winners.is_empty() {
        sums.finished += 1;
        sums.pops += u64::from(outcome.pops);
        for seat in Seat::all(MAX_PLAYERS) {
            let won = outcome.winners.contains(seat);
            sums.seat_wins[seat] += u64::from(won);
            sums.first_bot_wins += u64::from(won && seat.index() == first_bot_seat);
        }
    }
}

#[inline]
fn first_bot_seat(matchup: &Matchup, block: Block, index: usize) -> usize {
    let entrants = matchup.schedule.entrants(block, index);
    entrants.iter().position(|&entrant| entrant == 0).unwrap_or_default()
}

impl Saved for Grouped<Outcomes> {
    const NAME: &str = "outcomes";
}

impl Tally for Grouped<Outcomes> {
    type Observer = OutcomeOnly;

    const BYTES: u64 = GROUPS as u64 * 100;

    #[inline]
    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Outcome]) {
        let sums = self.block(block.number, games.len() == matchup.schedule.block_size());
        for (index, &outcome) in games.iter().enumerate() {
            count_outcome(sums, outcome, first_bot_seat(matchup, block, index));
        }
    }
}

impl Saved for Grouped<Scores> {
    const NAME: &str = "scores";
}

impl Tally for Grouped<Scores> {
    type Observer = Cards<true>;

    const BYTES: u64 = GROUPS as u64 * 2500;

    #[inline]
    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Scorecard]) {
        let sums = self.block(block.number, games.len() == matchup.schedule.block_size());
        for card in games {
            count_outcome(&mut sums.outcomes, card.outcome, 0);
            if card.outcome.winner().is_some() {
                sums.lengths.add(card.outcome.pops);
                for seat in matchup.game.seats() {
                    sums.counts.add(card, seat);
                    sums.counts.add_to_seat(card, seat);
                }
            }
        }
    }
}
