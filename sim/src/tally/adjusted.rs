//! Any tally, with each entrant's wins less its luck beside it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_reports::MatchResult;
use trouble_reports::stats::{GROUPS, Grouped, Score, Sprt, Sums};

use super::luck::WithLuck;
use super::{MatchTally, Record, Tally, Wins};
use crate::Matchup;
use crate::matchup::Block;
use crate::runner::Saved;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Adjusted<T> {
    pub(crate) plain: T,
    /// By entrant, and then by seat.
    scores: Grouped<Vec<Vec<Score>>>,
}

impl<T: Tally> Saved for Adjusted<T> {
    /// The judge is part of what describes its games.
    const NAME: &str = T::NAME;
}

impl<T: Tally> Tally for Adjusted<T> {
    type Observer = WithLuck<T::Observer>;

    const BYTES: u64 = T::BYTES + GROUPS as u64 * 400;

    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Record<Self>]) {
        let (schedule, players) = (&matchup.schedule, matchup.game.players());
        let scores = self.scores.block(block.number, games.len() == schedule.block_size());
        scores.resize_with(players, || vec![Score::default(); players]);
        for (index, game) in games.iter().enumerate() {
            for (seat, entrant) in matchup.game.seats().zip(schedule.entrants(block, index)) {
                let won = game.outcome.winner.map(|winner| winner == seat);
                scores[usize::from(entrant)][seat.index()].add(
                    won,
                    game.luck[seat.index()],
                    players,
                );
            }
        }
    }

    fn add_all(&mut self, matchup: &Matchup, first: u64, games: &[Record<Self>]) {
        self.plain.add_all(matchup, first, &games.iter().map(|it| it.record.clone()).collect_vec());
        self.add_each(matchup, first, games);
    }
}

impl<T: Sums> Sums for Adjusted<T> {
    fn merge(&mut self, other: &Self) {
        self.plain.merge(&other.plain);
        self.scores.merge(&other.scores);
    }
}

impl<T> Adjusted<T> {
    /// Each entrant's scores from all seats.
    pub(crate) fn by_entrant(&self) -> Grouped<Vec<Score>> {
        let total = |seats: &Vec<Score>| {
            let mut total = Score::default();
            seats.iter().for_each(|score| total.merge(score));
            total
        };
        self.scores.map(|entrants| entrants.iter().map(total).collect())
    }

    pub(crate) fn of_entrant(&self, entrant: usize) -> Grouped<Score> {
        self.by_entrant().map(|all| all.get(entrant).copied().unwrap_or_default())
    }
}

impl MatchTally for Adjusted<Wins<true>> {
    fn result(&self, matchup: &Matchup) -> MatchResult {
        let mut result = self.plain.result(matchup);
        for (index, entrant) in result.entrants.iter_mut().enumerate() {
            let from = |seat| {
                self.scores.map(|all| all.get(index).map_or_else(Score::default, |it| it[seat]))
            };
            let seats = (0..matchup.game.players()).map(from);
            entrant.scores = [self.of_entrant(index)].into_iter().chain(seats).collect();
        }
        result
    }

    fn evidence(&self, test: &Sprt) -> f64 {
        test.adjusted_log_likelihood_ratio(&self.of_entrant(0))
    }
}
