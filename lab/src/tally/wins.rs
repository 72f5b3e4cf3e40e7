//! The tally of matches and tests: wins and lengths for each entrant, and for each of its seats.

use std::borrow::Borrow;

use serde::{Deserialize, Serialize};
use trouble_engine::{MAX_PLAYERS, Outcome};

use super::{OutcomeOnly, Saved, Tally};
use crate::Matchup;
use crate::matchup::{Block, Schedule};
use crate::stats::{BlockSums, Sums, sums};

/// Telling the seats apart costs a tenth of the quickest games' time, so it is done on request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wins<const BY_SEAT: bool> {
    pub(super) wins: [BlockSums; MAX_PLAYERS],
    pub(super) pops: BlockSums,
    /// By entrant, then by seat.
    pub(super) seats: [[SeatResult; MAX_PLAYERS]; MAX_PLAYERS],
    /// The whole blocks, by the [points](Totals::points) of the first entrant.
    #[serde(default)]
    pub(super) blocks_by_points: Vec<u64>,
}

sums! {
    /// The games that an entrant played from one seat.
    #[derive(Copy)]
    pub struct SeatResult {
        pub wins: BlockSums,
        /// The pops of those that finished.
        pub pops: BlockSums,
    }
}

/// What some games of one block add up to.
#[derive(Clone, Copy, Default)]
struct Totals {
    games: u64,
    finished: u64,
    pops: u64,
}

impl Totals {
    fn add(&mut self, outcome: Outcome) {
        let finished = u64::from(!outcome.winners.is_empty());
        self.games += 1;
        self.finished += finished;
        self.pops += finished * u64::from(outcome.pops);
    }

    /// A game has a point for each who competes: all for its winner, or one each if it did not finish.
    fn points(&self, wins: u8, teams: usize) -> usize {
        usize::from(wins) * teams + (self.games - self.finished) as usize
    }
}

/// What one game adds to the wins of its block, by the lowest seat that won, and last for no winner.
/// A byte for each entrant keeps a block's wins in one register.
type Credits = [u32; MAX_PLAYERS + 1];

/// The credits of each game of a block.
fn credits(schedule: &Schedule, block: Block) -> impl Iterator<Item = Credits> {
    (0..schedule.block_size()).map(move |index| {
        let mut credits = Credits::default();
        for (seat, entrant) in (0..schedule.players()).zip(schedule.entrants(block, index)) {
            credits[seat % schedule.teams] += 1 << (8 * entrant);
        }
        credits
    })
}

/// The totals of the games of a block, and each entrant's wins.
#[inline]
fn totals(
    games: &[Outcome],
    credits: impl IntoIterator<Item = impl Borrow<Credits>>,
) -> (Totals, [u8; MAX_PLAYERS]) {
    let (mut all, mut wins) = (Totals::default(), 0);
    for (&outcome, credits) in games.iter().zip(credits) {
        all.add(outcome);
        wins +=
            credits.borrow()[outcome.winner().map_or(MAX_PLAYERS, |it| it.index() % MAX_PLAYERS)];
    }
    (all, wins.to_le_bytes())
}

impl<const BY_SEAT: bool> Tally for Wins<BY_SEAT> {
    type Observer = OutcomeOnly;

    const BYTES: u64 = 6000;

    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Outcome]) {
        let schedule = &matchup.schedule;
        let players = schedule.players();
        let (all, wins) = totals(games, credits(schedule, block));
        let mut seats = [[(0, Totals::default()); MAX_PLAYERS]; MAX_PLAYERS];
        for (index, &outcome) in games.iter().enumerate().filter(|_| BY_SEAT) {
            let entrants = schedule.entrants(block, index).map(usize::from);
            for seat in matchup.game.seats() {
                let (wins, totals) = &mut seats[entrants[seat.index()]][seat.index()];
                *wins += u64::from(outcome.winners.contains(seat));
                totals.add(outcome);
            }
        }

        let is_whole = games.len() == schedule.block_size();
        let add = |sums: &mut BlockSums, amount, count| {
            if is_whole { sums.add_block(amount, count) } else { sums.add_rest(amount, count) }
        };
        add(&mut self.pops, all.pops, all.finished);
        self.blocks_by_points[all.points(wins[0], schedule.teams)] += u64::from(is_whole);
        for entrant in 0..players {
            add(&mut self.wins[entrant], wins[entrant].into(), all.games);
            for (sums, (wins, totals)) in self.seats[entrant].iter_mut().zip(seats[entrant]) {
                if BY_SEAT && totals.games > 0 {
                    add(&mut sums.wins, wins, totals.games);
                    add(&mut sums.pops, totals.pops, totals.finished);
                }
            }
        }
    }

    /// The quickest games take only a few times as long as adding them to sums one by one would.
    /// Whole blocks that are seated alike are therefore taken together, and counted by their wins.
    fn add_all(&mut self, matchup: &Matchup, first: u64, games: &[Outcome]) {
        let schedule = &matchup.schedule;
        let (size, period) = (schedule.block_size(), schedule.period());
        self.blocks_by_points.resize(schedule.teams * size + 1, 0);
        let whole_blocks = if BY_SEAT { 0 } else { games.len() / size };
        let (games, rest) = games.split_at(whole_blocks * size);
        self.add_each(matchup, first + whole_blocks as u64, rest);

        let (mut pops, mut blocks_by_wins) = (BlockSums::default(), [[0; MAX_PLAYERS]; 256]);
        for (skipped, block) in schedule.blocks_from(first).take(period).enumerate() {
            let credits: Vec<_> = credits(schedule, block).collect();
            for games in games.chunks_exact(size).skip(skipped).step_by(period) {
                let (all, wins) = totals(games, &credits);
                pops.add_block(all.pops, all.finished);
                self.blocks_by_points[all.points(wins[0], schedule.teams)] += 1;
                for (entrant, wins) in wins.into_iter().enumerate() {
                    blocks_by_wins[usize::from(wins)][entrant] += 1;
                }
            }
        }
        self.pops.merge(&pops);
        for (wins, counts) in (0..=size as u64).zip(blocks_by_wins) {
            for (sums, blocks) in self.wins[..schedule.players()].iter_mut().zip(counts) {
                sums.add_blocks(blocks, wins, size as u64);
            }
        }
    }
}

impl<const BY_SEAT: bool> Sums for Wins<BY_SEAT> {
    fn merge(&mut self, other: &Self) {
        self.wins.merge(&other.wins);
        self.pops.merge(&other.pops);
        self.seats.merge(&other.seats);
        self.blocks_by_points.merge(&other.blocks_by_points);
    }
}

impl<const BY_SEAT: bool> Saved for Wins<BY_SEAT> {
    const NAME: &str = if BY_SEAT { "wins by seat" } else { "wins" };
}
