//! The memory of a run that outlasts its process: to resume it, or to merge its shards.

mod format;
mod locked_file;
mod merge;
mod open;
mod record;
mod version_1;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, Experiment, Shard};
pub(crate) use open::OpenJournal;
use record::Record;
pub(crate) use record::{BotVersions, CallKey, Entry, Notes, SavedCall, Transcript};
pub(crate) use version_1::OldCall;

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
    /// Unless it is kept on disk, or is still empty.
    record: Option<Record>,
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

    /// A copy in memory of a state file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let refusal = |reason: &str| Error::input(format!("{} {reason}", path.display()));
        let file =
            File::open(path).map_err(|e| refusal(&format!("cannot be read: {}", e.kind())))?;
        let record = format::read(file).map_err(|reason| refusal(&reason))?;
        let record = record.ok_or_else(|| refusal("is empty; play its games again"))?;
        Ok(Self { path: Some(path.to_owned()), ..Self::of(record) })
    }

    /// Reads the text of a state file.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let record = format::read(text.as_bytes());
        let record = record.map_err(|reason| Error::input(format!("this {reason}")))?;
        Ok(record.map(Self::of).unwrap_or_default())
    }

    /// A journal in memory as the text of a state file, to send to another process.
    pub fn to_json(&self) -> String {
        self.contents().record.as_ref().map(format::write).unwrap_or_default()
    }

    fn of(record: Record) -> Self {
        let (shard, games) = (record.shard, record.games());
        let contents = Arc::new(Mutex::new(Contents { record: Some(record), games }));
        Self { shard, contents, ..Self::default() }
    }

    /// A journal for one part of the games, for [`merge`](Self::merge) to join with the others.
    /// It begins as a copy of this one.
    pub fn for_shard(&self, shard: Shard) -> Self {
        let mut record = self.contents().record.clone();
        if let Some(whole) = record.as_mut().filter(|record| record.shard.is_none()) {
            (whole.shard, whole.is_finished) = (Some(shard), false);
        }
        let copy = record.map(Self::of).unwrap_or_default();
        Self { shard: Some(shard), contents: copy.contents, ..self.clone() }
    }

    /// The experiment of a journal in memory, once it has begun.
    pub fn experiment(&self) -> Option<Experiment> {
        Some(self.contents().record.as_ref()?.experiment.clone())
    }

    /// The games that it has. For a state file, those of the last save by a run of this journal.
    pub fn games(&self) -> u64 {
        self.contents().games
    }

    pub(crate) fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    /// What errors call it.
    fn name(&self) -> String {
        self.path.as_ref().map_or("the journal".to_owned(), |path| path.display().to_string())
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
