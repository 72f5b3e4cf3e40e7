//! Gets bots ready for several games at once, since for each they may have to learn the rules.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::Lineup;
use crate::Error;
use crate::matchup::PreparedBot;

/// The bots of each of some line-ups.
pub(super) type Prepared = Result<Vec<Vec<PreparedBot>>, Error>;

/// Some line-ups, and how far they have come.
pub(super) struct Preparation {
    lineups: Vec<Arc<dyn Lineup>>,
    /// The indices of the line-ups of each game. One task prepares them all, so that no game is
    /// learned twice, and no thread waits for a bot that it has itself begun to prepare.
    by_game: Vec<Vec<usize>>,
    ready: AtomicUsize,
}

impl Preparation {
    pub(super) fn new(lineups: Vec<Arc<dyn Lineup>>) -> Self {
        let game = |&index: &usize| {
            lineups[index].game().map(|it| (it.rules().without_opening(), it.players()))
        };
        let by_game = (0..lineups.len()).into_group_map_by(game).into_values().sorted().collect();
        Self { lineups, by_game, ready: AtomicUsize::new(0) }
    }

    /// The games whose bots are ready, and all games.
    pub(super) fn progress(&self) -> (usize, usize) {
        (self.ready.load(Ordering::Relaxed), self.by_game.len())
    }

    /// Prepares them on the current pool. An error is that of the first game
    /// that has one, on any number of threads.
    pub(super) fn finish(&self) -> Prepared {
        let failure = self.by_game.par_iter().with_max_len(1).find_map_first(|indices| {
            let failure = indices.iter().find_map(|&index| self.lineups[index].prepare().err());
            self.ready.fetch_add(1, Ordering::Relaxed);
            failure
        });
        failure.map_or_else(|| self.lineups.iter().map(|lineup| lineup.prepare()).collect(), Err)
    }
}
