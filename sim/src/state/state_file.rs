//! The journal of one process, saved about once a second.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Experiment;
use super::locked_file::LockedFile;
use super::record::{Call, LARGEST_FILE, Record};
use crate::Error;
use crate::play::{CallKey, Entries, Journal, Shard};

const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// With a large file or a slow disk, the interval is this many times what a save takes.
const INTERVAL_IN_SAVES: u32 = 10;

pub(crate) struct StateFile {
    /// As the user wrote it.
    path: PathBuf,
    file: LockedFile,
    record: Record,
    /// The calls that this process has made.
    calls: usize,
    is_saved: bool,
    due: Instant,
}

impl StateFile {
    /// The seed of the run that is saved at `path`. Whatever is wrong there, `open` will say.
    pub(crate) fn seed_at(path: &Path) -> Option<u64> {
        let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
        Some(Record::read(file, path).ok()??.experiment.seed)
    }

    /// Goes on with the run at `path`, which must be this one, or else begins it there.
    pub(crate) fn open(
        path: &Path,
        experiment: Experiment,
        shard: Option<Shard>,
    ) -> Result<Self, Error> {
        let file = LockedFile::open(path).map_err(|error| unusable(path, &error))?;
        let fresh = Record { experiment, shard, finished: false, calls: Vec::new() };
        let saved = Record::read(file.contents(), path)?;
        saved.iter().try_for_each(|saved| check_same_run(saved, &fresh, path))?;
        let (is_saved, record) = (saved.is_some(), saved.unwrap_or(fresh));
        let due = Instant::now() + SAVE_INTERVAL;
        let mut state = Self { path: path.to_owned(), file, record, calls: 0, is_saved, due };
        state.save()?;
        Ok(state)
    }

    /// The games that have been recorded.
    pub(crate) fn games(&self) -> u64 {
        self.record.games()
    }

    /// Records that no game is left to play.
    pub(crate) fn finish(&mut self) {
        self.is_saved &= self.record.finished;
        self.record.finished = true;
    }
}

impl Journal for StateFile {
    fn next_call(&mut self, key: CallKey) -> Result<Vec<Entries>, Error> {
        if self.calls == self.record.calls.len() {
            self.record.calls.push(Call { key, entries: Entries::new() });
        }
        let call = &self.record.calls[self.calls];
        self.calls += 1;
        if call.key == key {
            return Ok(vec![call.entries.clone()]);
        }
        let cause = if call.key.jobs == key.jobs {
            "a file that a bot reads has changed since it was begun; restore that file"
        } else {
            "another build of sim began it; use that build"
        };
        Err(Error::input(format!(
            "{} belongs to another experiment: {cause}, or choose another --state",
            self.path.display()
        )))
    }

    fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    fn record(&mut self, entries: Entries) {
        self.is_saved &= entries.is_empty();
        self.record.calls[self.calls - 1].entries.extend(entries);
    }

    fn save(&mut self) -> Result<(), Error> {
        if self.is_saved {
            return Ok(());
        }
        let started = Instant::now();
        let text = self.record.to_text();
        let saved = if text.len() as u64 <= LARGEST_FILE {
            self.file.replace(text.as_bytes())
        } else {
            Err(io::Error::other("a state file may have up to 1 GiB, so divide the experiment"))
        };
        self.due = started + SAVE_INTERVAL.max(started.elapsed() * INTERVAL_IN_SAVES);
        self.is_saved = saved.is_ok();
        saved.map_err(|error| {
            Error::failed(format!(
                "cannot save progress in {}: {error}. The file is as it was at the last save; \
                 make room, and run the same command to go on from there",
                self.path.display()
            ))
        })
    }
}

fn unusable(path: &Path, error: &io::Error) -> Error {
    let path = path.display();
    Error::input(match error.kind() {
        ErrorKind::WouldBlock => {
            format!("{path} is in use by another sim; let that end, or choose another --state")
        }
        ErrorKind::NotFound => {
            format!("cannot save progress in {path}: its folder is missing; choose another --state")
        }
        _ => format!("cannot save progress in {path}: {error}; choose another --state"),
    })
}

fn check_same_run(saved: &Record, asked: &Record, path: &Path) -> Result<(), Error> {
    let part = |record: &Record| match record.shard {
        Some(shard) => format!("--shard {shard}"),
        None => "no --shard".to_owned(),
    };
    let other_part = (saved.shard != asked.shard).then(|| [saved, asked].map(part));
    match saved.experiment.difference(&asked.experiment).or(other_part) {
        None => Ok(()),
        Some([theirs, ours]) => Err(Error::input(format!(
            "{} belongs to another experiment.\n  It has:       {theirs}\n  This run has: {ours}\n\
             Repeat that experiment to go on with it, or choose another --state.",
            path.display()
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_whose_bots_read_other_files_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let open = || {
            let experiment = Experiment::new("sim".to_owned(), 7, Vec::new(), []);
            StateFile::open(&folder.path().join("s"), experiment, None).unwrap()
        };
        let mut first = open();
        first.next_call(CallKey { jobs: 1, bots: 2 }).unwrap();
        first.finish();
        first.save().unwrap();
        drop(first);

        let refusal = open().next_call(CallKey { jobs: 1, bots: 3 }).unwrap_err();
        assert!(refusal.to_string().contains("a file that a bot reads has changed"), "{refusal}");
        assert!(open().next_call(CallKey { jobs: 1, bots: 2 }).is_ok());
    }
}
