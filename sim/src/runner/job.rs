//! What the runner needs to know of the games that it plays, and of their tallies.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use trouble_bots::BotSpec;
use trouble_engine::Backend;
use trouble_reports::stats::Sums;

use super::Lineup;
use crate::Error;

/// Integers that a journal can keep. They add up in any order, so it cannot matter which thread,
/// process or machine played a block.
pub(crate) trait Totals: Sums + Serialize + DeserializeOwned {}

impl<T: Sums + Serialize + DeserializeOwned> Totals for T {}

/// What a journal knows of a kind of tally.
pub(crate) trait Saved: Sized + Send + 'static {
    /// Tells it from other tallies of the same games, in state files. It never changes.
    const NAME: &str;

    /// Reads the form that it had in state files of version 1, for games of so many players.
    fn from_version_1(_json: &str, _players: u64) -> Option<Self> {
        None
    }
}

/// Plays and tallies some games, of which the first begins a block.
pub(crate) type Play<'a, T> = Box<dyn FnMut(Range<u64>) -> Result<T, Error> + 'a>;

/// An endless row of numbered games, any of which can be played into a tally `T`.
pub(crate) trait Games<T>: Lineup {
    /// Text that two share only if they have the same games. State files depend on it.
    fn describe(&self) -> String;

    fn block_size(&self) -> u64;

    fn bots(&self) -> &[BotSpec];

    /// Makes the players for one thread.
    fn start(&self, backend: Backend) -> Result<Play<'_, T>, Error>;
}

/// Some games, of which the first begins a block.
pub(crate) struct Job<T> {
    pub(crate) source: Arc<dyn Games<T>>,
    pub(crate) games: Range<u64>,
}

impl<T> Job<T> {
    pub(crate) fn new(source: impl Games<T> + 'static, games: Range<u64>) -> Self {
        Self { source: Arc::new(source), games }
    }

    pub(super) fn describe(&self) -> String {
        format!("{} {}..{}\n", self.source.describe(), self.games.start, self.games.end)
    }
}
