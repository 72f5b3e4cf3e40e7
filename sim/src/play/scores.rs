//! The tally of a tournament: wins in every seating, and what each entrant did.

use trouble_engine::{Scorecard, Scorer};
use trouble_reports::stats::Sums;
use trouble_reports::tournament::MatchSums;

use super::runner::Job;
use super::schedule::Block;
use super::tally::Tally;
use super::{Matchup, Runner};
use crate::Error;

impl Tally for MatchSums {
    type Observer = Scorer;

    fn new(_: &Matchup) -> Self {
        Self::default()
    }

    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Scorecard]) {
        let schedule = &matchup.schedule;
        let seated =
            games.iter().enumerate().map(|(at, card)| (schedule.entrants(block, at), card));
        self.add_block(&matchup.game, (block.number, schedule.block_size()), seated);
    }

    fn merge(&mut self, other: Self) {
        Sums::merge(self, &other);
    }
}

impl Runner {
    /// Plays the first `games` of each match-up, keeping score, until it is stopped.
    pub(crate) fn play_scored(
        &self,
        matchups: &[Matchup],
        games: u64,
    ) -> Result<Vec<MatchSums>, Error> {
        let jobs: Vec<Job> =
            matchups.iter().map(|matchup| Job { matchup, games: 0..games }).collect();
        self.play_until_stopped(&jobs)
    }
}
