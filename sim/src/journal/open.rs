//! A journal while a run has it.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use trouble_engine::Key;
use trouble_reports::in_bytes;

use super::locked_file::LockedFile;
use super::{BotVersions, CallKey, Entry, Journal, Notes, Record, SavedCall, Transcript, format};
use crate::{Error, Experiment, Runner, Shard};

const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// With a large file or a slow disk, the interval is this many times what a save takes.
const INTERVAL_IN_SAVES: u32 = 10;

pub(crate) struct OpenJournal<'a> {
    journal: &'a Journal,
    record: RefCell<Record>,
    file: RefCell<Option<LockedFile>>,
    is_saved: Cell<bool>,
    due: Cell<Instant>,
}

impl<'a> OpenJournal<'a> {
    /// Goes on with the run in `journal`, which must be this one. A new one leaves no trace until
    /// it [begins](Self::begin).
    pub(crate) fn new(
        journal: &'a Journal,
        experiment: &Experiment,
        runner: &Runner,
    ) -> Result<Self, Error> {
        // A merge takes no notice of what is on this machine.
        let files = experiment.data_files(runner)?.into_iter().filter(|_| journal.is_kept_on_disk);
        let files = files.filter_map(|file| Some((file.clone(), digest_of(&file).ok()?))).collect();
        let mut asked = Record { files, ..Record::new(experiment.clone(), journal.shard) };
        let (file, saved) = match journal.file() {
            Some(path) if path.exists() => {
                let file = lock(path)?;
                let saved = format::read(file.contents());
                (Some(file), saved.map_err(|reason| journal.refusal(&reason))?)
            }
            _ => (None, journal.contents().record.clone()),
        };
        let is_saved = saved.is_some();
        let mut record = saved.unwrap_or_else(|| asked.clone());
        record.experiment = record.experiment.standard(runner).unwrap_or(record.experiment);
        if record.is_of_first_release() {
            asked.experiment = asked.experiment.as_first_released();
        }
        journal.check_same_run(&record, &asked)?;
        // Version 1 kept no digests of files, so only its bots can tell whether those have changed.
        record.is_finished &= asked.files.keys().all(|file| record.files.contains_key(file));
        record.files.extend(asked.files);
        journal.contents().games = record.games();
        let (record, file, due) = (record.into(), file.into(), Instant::now() + SAVE_INTERVAL);
        Ok(Self { journal, record, file, is_saved: is_saved.into(), due: due.into() })
    }

    /// Checks that it can grow to about so many bytes.
    pub(crate) fn check_room(&self, bytes: u64) -> Result<(), Error> {
        if bytes <= format::LARGEST_PLAN {
            return Ok(());
        }
        Err(self.journal.refusal(&format!(
            "would grow to about {}, and the limit is {}; divide the rule sets or the bots among \
             several runs, or keep no state",
            in_bytes(bytes),
            in_bytes(format::LARGEST_PLAN),
        )))
    }

    pub(crate) fn begin(&self) -> Result<(), Error> {
        if let Some(path) = self.journal.file().filter(|_| self.file.borrow().is_none()) {
            let file = lock(path)?;
            // Another run may have come and gone while this one got its bots ready.
            if !matches!(format::read(file.contents()), Ok(None)) {
                return Err(unusable(path, &ErrorKind::WouldBlock.into()));
            }
            self.file.replace(Some(file));
        }
        self.save()
    }

    /// The name of its state file, if that had games already.
    pub(crate) fn resumed(&self) -> Option<(String, u64)> {
        let games = self.journal.games();
        (games > 0 && self.journal.is_kept_on_disk).then(|| (self.journal.name(), games))
    }

    pub(crate) fn shard(&self) -> Shard {
        self.journal.shard.unwrap_or(Shard::WHOLE)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.record.borrow().is_finished
    }

    pub(crate) fn is_of_first_release(&self) -> bool {
        self.record.borrow().is_of_first_release()
    }

    /// The settings that have been added since the run began.
    pub(crate) fn later_settings(&self) -> &'static [Key] {
        Key::ALL.get(self.record.borrow().settings..).unwrap_or_default()
    }

    pub(crate) fn notes(&self) -> Notes {
        self.record.borrow().notes.clone()
    }

    pub(crate) fn saved(&self, key: &CallKey) -> SavedCall {
        self.record.borrow().saved(key)
    }

    /// What [`keep_checkpoint`](Self::keep_checkpoint) was last given, if it can still be read.
    pub(crate) fn checkpoint<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.record.borrow().checkpoint.as_ref()?.get()).ok()
    }

    /// A note for each bot that has been corrected since it played the `saved` games.
    pub(crate) fn corrections(
        &self,
        saved: &BotVersions,
        now: &BotVersions,
    ) -> Result<Vec<String>, Error> {
        saved.corrections(now).ok_or_else(|| self.journal.has_other_data("a file that a bot reads"))
    }

    pub(crate) fn record(&self, key: &CallKey, entry: Entry) {
        self.change(|record| record.replace(key, entry));
    }

    pub(crate) fn keep_notes(&self, notes: &Notes) {
        if self.record.borrow().notes != *notes {
            self.change(|record| record.notes = notes.clone());
        }
    }

    pub(crate) fn keep_checkpoint(&self, checkpoint: &impl Serialize) {
        let json = serde_json::value::to_raw_value(checkpoint).expect("its keys are text");
        self.change(|record| record.checkpoint = Some(json));
    }

    pub(crate) fn transcript(&self, name: &str) -> Option<Transcript> {
        self.record.borrow().transcripts.get(name).cloned()
    }

    pub(crate) fn keep_transcript(&self, name: String, game: Transcript) {
        self.change(|record| _ = record.transcripts.insert(name, game));
    }

    fn change(&self, change: impl FnOnce(&mut Record)) {
        change(&mut self.record.borrow_mut());
        self.is_saved.set(false);
    }

    /// If it is time, lets the run `catch_up` on its records, and saves.
    pub(crate) fn save_if_due(&self, catch_up: impl FnOnce()) -> Result<(), Error> {
        let started = Instant::now();
        if started < self.due.get() || self.file.borrow().is_none() {
            return Ok(());
        }
        catch_up();
        let saved = self.save();
        self.due.set(started + SAVE_INTERVAL.max(started.elapsed() * INTERVAL_IN_SAVES));
        saved
    }

    /// Saves for the last time.
    pub(crate) fn close(self, is_finished: bool) -> Result<(), Error> {
        if is_finished && !self.is_finished() {
            self.change(|record| record.is_finished = true);
        }
        let saved = self.save();
        if !self.journal.is_kept_on_disk {
            let (mut contents, record) = (self.journal.contents(), self.record.into_inner());
            (contents.games, contents.record) = (record.games(), Some(record));
        }
        saved
    }

    fn save(&self) -> Result<(), Error> {
        let (mut file, record) = (self.file.borrow_mut(), self.record.borrow());
        let Some(file) = file.as_mut().filter(|_| !self.is_saved.get()) else { return Ok(()) };
        file.replace(format::write(&record).as_bytes()).map_err(|error| {
            Error::failed(format!(
                "cannot save progress in {}: {error}. The file is as it was at the last save; \
                 make room, and run the same again to go on from there",
                self.journal.name()
            ))
        })?;
        self.is_saved.set(true);
        self.journal.contents().games = record.games();
        Ok(())
    }
}

impl Journal {
    fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.is_kept_on_disk)
    }

    fn refusal(&self, reason: &str) -> Error {
        Error::input(format!("{} {reason}", self.name())).of(&["journal"])
    }

    fn has_other_data(&self, file: impl Display) -> Error {
        self.refusal(&format!(
            "belongs to another experiment: {file} has changed since it was begun; restore that \
             file, or choose another state file"
        ))
    }

    fn check_same_run(&self, saved: &Record, asked: &Record) -> Result<(), Error> {
        let mut files = asked.files.iter();
        if let Some((file, _)) =
            files.find(|(file, now)| saved.files.get(*file).is_some_and(|then| then != *now))
        {
            return Err(self.has_other_data(file.display()));
        }
        let part =
            |record: &Record| record.shard.map_or("no shard".into(), |s| format!("shard {s}"));
        let other_part = (saved.shard != asked.shard).then(|| [saved, asked].map(part));
        let Some([theirs, ours]) = saved.difference(asked).or(other_part) else { return Ok(()) };
        Err(self.refusal(&format!(
            "belongs to another experiment.\n  It has:       {theirs}\n  This run has: {ours}\n\
             Repeat that experiment to go on with it, or choose another state file."
        )))
    }
}

/// A table's first values tell it from others of its game.
fn digest_of(path: &Path) -> io::Result<u32> {
    let mut start = Vec::new();
    File::open(path)?.take(1 << 20).read_to_end(&mut start)?;
    // Forward, all files of one length that end in their own CRC would have the same.
    start.reverse();
    Ok(crc32fast::hash(&start))
}

fn lock(path: &Path) -> Result<LockedFile, Error> {
    LockedFile::open(path).map_err(|error| unusable(path, &error))
}

fn unusable(path: &Path, error: &io::Error) -> Error {
    let path = path.display();
    let cause = match error.kind() {
        ErrorKind::WouldBlock => format!("{path} is in use by another run"),
        ErrorKind::NotFound => format!("cannot save progress in {path}: its folder is missing"),
        _ => format!("cannot save progress in {path}: {error}"),
    };
    Error::input(format!("{cause}; choose another state file")).of(&["journal"])
}
