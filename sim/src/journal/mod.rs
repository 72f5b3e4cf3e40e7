//! Keeps a run's progress, in memory or in a state file: to resume it, or to merge its shards.

mod format;
mod keeper;
mod locked_file;
mod merge;
mod state;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use trouble_bots::Registry;
use trouble_lab::Experiment;
use trouble_lab::journal::Shard;

use crate::Error;
use state::State;

/// An experiment with the tallies of its games so far. Give it to a
/// [`Runner`](crate::Runner::with_journal), which plays only the games that it lacks. Once it has
/// them all, it gives the results with no weights, tables, programs or learning.
///
/// Its clones share its contents. The [crate's guide](crate) has examples.
#[derive(Clone, Default)]
pub struct Journal {
    /// The state file that it is kept in, or was read from.
    path: Option<PathBuf>,
    is_kept_on_disk: bool,
    shard: Option<Shard>,
    contents: Arc<Mutex<Contents>>,
}

#[derive(Default)]
struct Contents {
    /// Nothing if it is kept on disk, or is still empty.
    saved: Option<State>,
    games: u64,
}

impl Journal {
    /// An empty journal, in memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// The journal in a state file, which a run begins or goes on with, and saves about once a
    /// second. One run at a time can have it.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), is_kept_on_disk: true, ..Self::default() }
    }

    /// A copy in memory of a state file, whose bots are in `registry` or are programs.
    pub fn read(path: &Path, registry: &Registry) -> Result<Self, Error> {
        let refusal = |reason: &str| Error::input(format!("{} {reason}", path.display()));
        let file =
            File::open(path).map_err(|e| refusal(&format!("cannot be read: {}", e.kind())))?;
        let saved = format::read(file).and_then(|bytes| format::parse(&bytes, registry));
        let saved = saved.map_err(|reason| refusal(&reason))?;
        let saved = saved.ok_or_else(|| refusal("is empty; play its games again"))?;
        Ok(Self { path: Some(path.to_owned()), ..Self::of(saved) })
    }

    /// The seed of the run in a state file, if there is one.
    pub fn saved_seed(path: &Path) -> Option<u64> {
        let journal = Self::read(Some(path).filter(|it| it.is_file())?, &Registry::standard());
        Some(journal.ok()?.experiment()?.setup().seed)
    }

    /// Reads the text of a state file.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let bytes = format::read(text.as_bytes());
        let saved = bytes.and_then(|bytes| format::parse(&bytes, &Registry::standard()));
        let saved = saved.map_err(|reason| Error::input(format!("this {reason}")))?;
        Ok(saved.map(Self::of).unwrap_or_default())
    }

    /// A journal in memory as the text of a state file, to send to another process.
    pub fn to_json(&self) -> String {
        self.state().as_ref().map(format::write).unwrap_or_default()
    }

    /// A journal for one part of the games, for [`merge`](Self::merge) to join with the others.
    /// It begins as a copy of this one.
    pub fn for_shard(&self, shard: Shard) -> Self {
        let mut state = self.state();
        if let Some(State { progress, .. }) = state.as_mut().filter(|_| self.shard.is_none()) {
            progress.shard = Some(shard);
            progress.reopen();
        }
        let copy = state.map(Self::of).unwrap_or_default();
        Self { shard: Some(shard), contents: copy.contents, ..self.clone() }
    }

    /// The experiment of a journal in memory, once it has begun.
    pub fn experiment(&self) -> Option<Experiment> {
        Some(self.contents().saved.as_ref()?.experiment.clone())
    }

    /// The games that it has. For a state file, those of the last save by a run of this journal.
    pub fn games(&self) -> u64 {
        self.contents().games
    }

    fn of(saved: State) -> Self {
        let (shard, games) = (saved.progress.shard, saved.games());
        let contents = Arc::new(Mutex::new(Contents { saved: Some(saved), games }));
        Self { shard, contents, ..Self::default() }
    }

    fn state(&self) -> Option<State> {
        let saved = self.contents().saved.clone()?;
        Some(saved.clone().upgraded(saved.experiment, false))
    }

    /// What errors call it.
    fn name(&self) -> String {
        self.path.as_ref().map_or("the journal".to_owned(), |path| path.display().to_string())
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
