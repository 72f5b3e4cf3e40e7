//! Any tally, with each entrant's wins less its luck beside it.

use itertools::Itertools;
use trouble_engine::MAX_PLAYERS;

use super::luck::WithLuck;
use super::{Record, Saved, Tally};
use crate::Matchup;
use crate::matchup::Block;
use crate::stats::{BlockScores, GROUPS, Grouped, Score, Sums, sums};

sums! {
    pub(crate) struct Adjusted<T> {
        pub(crate) plain: T,
        /// By entrant.
        pub(crate) groups: Grouped<Vec<Score>>,
        /// By entrant: from all seats, and then from each.
        pub(super) scores: Vec<Vec<BlockScores>>,
    }
}

impl<T: Tally> Saved for Adjusted<T> {
    /// The judge in a job's description already tells it from the plain tally.
    const NAME: &str = T::NAME;
}

impl<T: Tally> Tally for Adjusted<T> {
    type Observer = WithLuck<T::Observer>;

    const BYTES: u64 = T::BYTES + GROUPS as u64 * 200 + 5000;

    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Record<Self>]) {
        let (schedule, players) = (&matchup.schedule, matchup.game.players());
        let mut scores = [[Score::default(); 1 + MAX_PLAYERS]; MAX_PLAYERS];
        for (index, game) in games.iter().enumerate() {
            for (seat, entrant) in matchup.game.seats().zip(schedule.entrants(block, index)) {
                let won = game.outcome.winner().map(|_| game.outcome.winners.contains(seat));
                for place in [0, 1 + seat.index()] {
                    scores[usize::from(entrant)][place].add(won, game.luck[seat], schedule.teams);
                }
            }
        }
        let is_whole = games.len() == schedule.block_size();
        let group = self.groups.block(block.number, is_whole);
        group.resize(players, Score::default());
        self.scores.resize_with(players, || vec![BlockScores::default(); 1 + players]);
        for ((in_group, sums), scores) in group.iter_mut().zip(&mut self.scores).zip(scores) {
            in_group.merge(&scores[0]);
            sums.iter_mut().zip(scores).for_each(|(sums, score)| sums.add(score, is_whole));
        }
    }

    fn add_all(&mut self, matchup: &Matchup, first: u64, games: &[Record<Self>]) {
        self.plain.add_all(matchup, first, &games.iter().map(|it| it.record.clone()).collect_vec());
        self.add_each(matchup, first, games);
    }
}

impl<T> Adjusted<T> {
    pub(crate) fn of_entrant(&self, entrant: usize) -> Grouped<Score> {
        self.groups.map(|all| all.get(entrant).copied().unwrap_or_default())
    }
}
