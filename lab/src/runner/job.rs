//! What the runner needs to know of the games that it plays.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use trouble_engine::Backend;

use crate::matchup::PreparedBot;
use crate::tally::{GameLoop, Tally};
use crate::{Error, Matchup};

/// A tally of any kind. Threads only pass tallies on, so their code is compiled once for all kinds.
pub(crate) type AnyTally = Box<dyn Any + Send>;

/// Plays and tallies some games, of which the first begins a block.
pub(crate) type Play<'a> = Box<dyn FnMut(Range<u64>) -> Result<AnyTally, Error> + 'a>;

/// An endless row of numbered games, any of which can be played into a tally.
pub(crate) trait Games: Send + Sync {
    /// Who plays what, if that is known before the bots are ready.
    fn matchup(&self) -> Option<&Matchup>;

    /// Gets the bots ready, which takes no time after the first call.
    fn prepare(&self) -> Result<Vec<PreparedBot>, Error>;

    fn block_size(&self) -> u64 {
        self.matchup().map_or(1, |it| it.schedule.block_size() as u64)
    }

    /// Makes the players for one thread.
    fn start(&self, backend: Backend) -> Result<Play<'_>, Error>;
}

/// Some games that give a tally `T`, of which the first begins a block.
pub(crate) struct Job<T> {
    pub(super) source: Arc<dyn Games>,
    pub(crate) games: Range<u64>,
    tally: PhantomData<T>,
}

impl<T> Job<T> {
    /// Games of a `source` whose players give a `T`.
    pub(crate) fn of(source: Arc<dyn Games>, games: Range<u64>) -> Self {
        Self { source, games, tally: PhantomData }
    }
}

impl<T: Tally> Job<T> {
    pub(crate) fn new(matchup: Matchup, games: Range<u64>) -> Self {
        let start: Start = |matchup, backend| {
            let mut game_loop = GameLoop::new(matchup, backend)?;
            Ok(Box::new(move |games| Ok(Box::new(game_loop.tally::<T>(games)?))))
        };
        Self::of(Arc::new(Tallied { matchup, start }), games)
    }
}

type Start = fn(&Matchup, Backend) -> Result<Play<'_>, Error>;

/// A match-up, with the game loop of one kind of tally.
struct Tallied {
    matchup: Matchup,
    start: Start,
}

impl Games for Tallied {
    fn matchup(&self) -> Option<&Matchup> {
        Some(&self.matchup)
    }

    fn prepare(&self) -> Result<Vec<PreparedBot>, Error> {
        self.matchup.prepare()
    }

    fn start(&self, backend: Backend) -> Result<Play<'_>, Error> {
        (self.start)(&self.matchup, backend)
    }
}
