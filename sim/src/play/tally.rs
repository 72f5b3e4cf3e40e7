//! How games become numbers: an observer watches them, and a tally adds up its records.

use serde::Serialize;
use serde::de::DeserializeOwned;
use trouble_engine::{Batch, Game, Outcome, Scorecard, Scorer};

use super::Matchup;
use super::schedule::Block;

/// Watches the games of a batch, and makes a record of each.
pub(crate) trait Observer {
    type Record: Clone + Default;
    /// Whether it needs [`watch`](Self::watch) to be called.
    const WATCHES: bool = true;

    fn new(game: &Game) -> Self;

    /// A game begins in `lane`.
    fn begin(&mut self, _lane: usize) {}

    /// Every game has popped and chosen, and is about to move.
    fn watch(&mut self, _batch: &Batch) {}

    fn end(&mut self, lane: usize, outcome: Outcome) -> Self::Record;
}

/// Records only how a game ended, which costs nothing.
pub(crate) struct OutcomeOnly;

impl Observer for OutcomeOnly {
    type Record = Outcome;
    const WATCHES: bool = false;

    fn new(_: &Game) -> Self {
        Self
    }

    fn end(&mut self, _: usize, outcome: Outcome) -> Outcome {
        outcome
    }
}

impl Observer for Scorer {
    type Record = Scorecard;

    fn new(game: &Game) -> Self {
        Self::new(game)
    }

    fn begin(&mut self, lane: usize) {
        self.begin(lane);
    }

    fn watch(&mut self, batch: &Batch) {
        self.watch(batch);
    }

    fn end(&mut self, lane: usize, outcome: Outcome) -> Scorecard {
        self.end(lane, outcome)
    }
}

/// The record that a tally is fed.
pub(crate) type Record<T> = <<T as Tally>::Observer as Observer>::Record;

/// Counts in integers, so that the order and grouping of blocks never changes the result.
pub(crate) trait Tally: Send + Serialize + DeserializeOwned + 'static {
    type Observer: Observer;

    fn new(matchup: &Matchup) -> Self;

    /// Adds the games of a block, in order. The last block of a run may be cut short.
    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Record<Self>]);

    /// Adds the games of the blocks from number `first` on. Override it to be faster.
    fn add_all(&mut self, matchup: &Matchup, first: u64, games: &[Record<Self>]) {
        self.add_each(matchup, first, games);
    }

    /// The same, one block at a time.
    fn add_each(&mut self, matchup: &Matchup, first: u64, games: &[Record<Self>]) {
        let schedule = &matchup.schedule;
        for (block, games) in schedule.blocks_from(first).zip(games.chunks(schedule.block_size())) {
            self.add(matchup, block, games);
        }
    }

    fn merge(&mut self, other: Self);
}
