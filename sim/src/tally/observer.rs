//! Makes a record of each game of a batch.

use trouble_engine::{Batch, Game, Outcome, Scorecard, Scorer};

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
