//! Where a run's progress is kept. A front end supplies the place: memory, or a file.

use std::collections::BTreeSet;

use serde_json::Value;
use serde_json::value::RawValue;

use super::{Call, Run, Runner};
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
    pub(super) progress: Progress,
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
}

/// A run that has no journal keeps nothing, and finds nothing.
impl Run<'_> {
    fn journal<T>(&self, act: impl FnOnce(&mut OpenJournal) -> T) -> Option<T> {
        self.journal.borrow_mut().as_mut().map(act)
    }

    pub(crate) fn kept<T>(&self, find: impl FnOnce(&Progress) -> Option<T>) -> Option<T> {
        self.journal(|it| find(&it.progress))?
    }

    pub(crate) fn keep(&self, change: impl FnOnce(&mut Progress)) {
        self.journal(|it| {
            it.is_saved = false;
            change(&mut it.progress);
        });
    }

    /// Whether the journal has every game, so that no bot or file is needed.
    pub(crate) fn is_finished(&self) -> bool {
        self.journal(|it| it.progress.is_finished) == Some(true)
    }

    /// The key of a call, and the games that the journal has of it already.
    pub(super) fn entries(&self, call: &Call) -> (String, Vec<Entry>) {
        let entries = self.journal(|it| {
            let (key, recalled) = (call.key(), it.keeper.recall(call));
            if !recalled.is_empty() {
                it.is_saved = false;
                it.progress.calls.insert(key.clone(), recalled);
            }
            it.made.insert(key.clone());
            (key.clone(), it.progress.calls.get(&key).cloned().unwrap_or_default())
        });
        entries.unwrap_or_default()
    }

    /// Gets ready for games to be dropped, and says where they are kept.
    pub(super) fn back_up(&self) -> Result<Option<String>, Error> {
        self.keep(|progress| progress.transcripts.clear());
        self.journal(|it| it.keeper.back_up()).unwrap_or(Ok(None))
    }

    /// If it is time to save, lets the caller `catch_up` on what it keeps, and saves.
    pub(crate) fn save_if_due(&self, catch_up: impl FnOnce()) -> Result<(), Error> {
        if self.journal(|it| it.keeper.is_due()) != Some(true) {
            return Ok(());
        }
        catch_up();
        self.save()
    }

    pub(crate) fn save(&self) -> Result<(), Error> {
        if let Some(it) = self.journal.borrow_mut().as_mut().filter(|it| !it.is_saved) {
            it.keeper.save(&it.progress)?;
            it.is_saved = true;
        }
        Ok(())
    }

    /// Notes that it has played all that it can, which gave these `results` if that is all, and
    /// forgets the calls that it no longer makes.
    pub(crate) fn finish(&self, results: impl FnOnce() -> Option<Box<RawValue>>) {
        self.journal(|OpenJournal { progress, made, is_saved, .. }| {
            progress.calls.retain(|key, _| progress.is_finished || made.contains(key));
            (progress.is_finished, progress.results, *is_saved) = (true, results(), false);
        });
    }
}
