//! Makes a record of each game of a batch.

use trouble_engine::{Batch, Detail, Ended, Game, Outcome, Scorecard, Scorer};

use crate::matchup::Seats;
use crate::{Error, Matchup};

/// Watches the games of a batch, and makes a record of each.
pub(crate) trait Observer: Sized {
    type Record: Clone + Default;
    /// Whether it needs to see each round.
    const WATCHES: bool = true;
    /// The most records to keep at once: a multiple of every size of block.
    const MOST_RECORDS: usize = 24 << 20;

    /// For the `game` of a match-up, on some backend.
    fn new(matchup: &Matchup, game: &Game) -> Result<Self, Error>;

    /// A game begins in `lane`, with bots of these kinds.
    fn begin(&mut self, _lane: usize, _kinds: Seats) {}

    /// Every game has popped and chosen. It looks at them, and advances them.
    fn advance(&mut self, batch: &mut Batch) -> Result<Ended, Error> {
        Ok(batch.advance())
    }

    fn end(&mut self, lane: usize, outcome: Outcome) -> Self::Record;
}

/// Records only how a game ended, which costs nothing.
pub(crate) struct OutcomeOnly;

impl Observer for OutcomeOnly {
    type Record = Outcome;
    const WATCHES: bool = false;

    fn new(_: &Matchup, _: &Game) -> Result<Self, Error> {
        Ok(Self)
    }

    fn end(&mut self, _: usize, outcome: Outcome) -> Outcome {
        outcome
    }
}

/// Keeps scorecards, in full or [in brief](Detail::Brief).
pub(crate) struct Cards<const IN_FULL: bool>(Scorer);

impl<const IN_FULL: bool> Observer for Cards<IN_FULL> {
    type Record = Scorecard;
    /// So many stay in the cache until they are tallied.
    const MOST_RECORDS: usize = 24 * 128;

    fn new(_: &Matchup, game: &Game) -> Result<Self, Error> {
        Ok(Self(Scorer::new(game).with_detail(if IN_FULL { Detail::Full } else { Detail::Brief })))
    }

    fn begin(&mut self, lane: usize, _: Seats) {
        self.0.begin(lane);
    }

    fn advance(&mut self, batch: &mut Batch) -> Result<Ended, Error> {
        Ok(self.0.advance(batch))
    }

    fn end(&mut self, lane: usize, outcome: Outcome) -> Scorecard {
        self.0.end(lane, outcome)
    }
}
