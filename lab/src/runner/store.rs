//! Where a run's progress is kept. A front end supplies the place: memory, or a file.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Call, Runner};
use crate::Error;
use crate::journal::{Entry, Progress};

/// A place that keeps the progress of one experiment from run to run.
pub trait Store: Send + Sync {
    /// Gives a run of the `experiment` its progress so far, or refuses if it has another's.
    fn open(&self, experiment: Value, runner: &Runner) -> Result<OpenJournal, Error>;
}

/// One run's hold on a [`Store`].
pub trait Keeper {
    fn save(&mut self, progress: &Progress) -> Result<(), Error>;

    /// Whether enough time has passed for another save.
    fn is_due(&self) -> bool {
        false
    }

    /// Sets aside what it has, since some of those games are to be dropped. It says where.
    fn back_up(&mut self) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// Games of a call that it has in some other form than its progress.
    fn recall(&mut self, _call: &Call) -> Vec<Entry> {
        Vec::new()
    }
}

/// The progress of a run, and who keeps it.
pub struct OpenJournal {
    progress: Progress,
    keeper: Box<dyn Keeper>,
    /// The keys of the calls that this run has made.
    made: BTreeSet<String>,
    is_saved: bool,
}

impl OpenJournal {
    /// A journal that goes on from `progress`. Its `keeper` hears nothing until that changes.
    pub fn new(progress: Progress, keeper: impl Keeper + 'static) -> Self {
        Self { progress, keeper: Box::new(keeper), made: BTreeSet::new(), is_saved: true }
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn change(&mut self) -> &mut Progress {
        self.is_saved = false;
        &mut self.progress
    }

    /// The key of a call, and the games that it has already.
    pub(super) fn entries(&mut self, call: &Call) -> (String, Vec<Entry>) {
        let (key, recalled) = (call.key(), self.keeper.recall(call));
        if !recalled.is_empty() {
            self.change().calls.insert(key.clone(), recalled);
        }
        self.made.insert(key.clone());
        let entries = self.progress.calls.get(&key).cloned().unwrap_or_default();
        (key, entries)
    }

    /// Gets ready for games to be dropped, and says where they are kept.
    pub(super) fn back_up(&mut self) -> Result<Option<String>, Error> {
        self.change().transcripts.clear();
        self.keeper.back_up()
    }

    pub(super) fn is_due(&self) -> bool {
        self.keeper.is_due()
    }

    /// Notes that the run has played all that it can, and forgets calls that it no longer makes.
    pub(super) fn finish(&mut self) {
        if !self.progress.is_finished {
            self.change().is_finished = true;
            self.progress.calls.retain(|key, _| self.made.contains(key));
        }
    }

    pub(super) fn save(&mut self) -> Result<(), Error> {
        if !self.is_saved {
            self.keeper.save(&self.progress)?;
        }
        self.is_saved = true;
        Ok(())
    }
}
