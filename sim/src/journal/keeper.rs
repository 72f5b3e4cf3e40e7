//! A journal while a run has it.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;
use trouble_lab::journal::Progress;
use trouble_lab::runner::{Keeper, OpenJournal, Store};
use trouble_lab::words::grouped;
use trouble_lab::{Event, Experiment, Runner};

use super::locked_file::LockedFile;
use super::state::difference;
use super::{Journal, State, format};
use crate::save::draft;
use crate::{Error, inputs};

const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// With a large file or a slow disk, the interval is this many times what a save takes.
const INTERVAL_IN_SAVES: u32 = 10;

struct Hold {
    journal: Journal,
    state: State,
    /// A new state file is made only by the first save, so that a refused run leaves no trace.
    file: Option<LockedFile>,
    /// What the file had when the run began, until that has been backed up.
    original: Vec<u8>,
    due: Instant,
}

impl Store for Journal {
    fn open(&self, experiment: Value, runner: &Runner) -> Result<OpenJournal, Error> {
        let experiment: Experiment = serde_json::from_value(experiment).map_err(Error::input)?;
        let files = inputs::data_files(&experiment, runner.registry()).into_iter();
        let files = files.filter_map(|file| Some((file.clone(), inputs::digest(&file).ok()?)));
        let progress = Progress { shard: self.shard, ..Progress::default() };
        let state = State { files: files.collect(), ..State::new(experiment, progress) };
        let file = self.file().filter(|path| path.exists()).map(lock).transpose()?;
        let due = Instant::now() + SAVE_INTERVAL;
        let mut hold = Hold { journal: self.clone(), state, file, original: Vec::new(), due };

        let progress = match hold.read(runner)? {
            Some(saved) => hold.resume(saved, runner)?,
            None => hold.state.progress.clone(),
        };
        self.contents().games = progress.games();
        if self.is_kept_on_disk && progress.games() > 0 {
            let (file, games) = (self.name(), grouped(progress.games()));
            runner.tell(Event::Note(&format!("Resuming from {file}, which has {games} games.")));
        }
        Ok(OpenJournal::new(progress, hold))
    }
}

impl Hold {
    fn read(&mut self, runner: &Runner) -> Result<Option<State>, Error> {
        let Some(file) = &self.file else { return Ok(self.journal.contents().saved.clone()) };
        let refusal = |reason: String| self.journal.refusal(&reason);
        self.original = format::read(file.contents()).map_err(refusal)?;
        format::parse(&self.original, runner.registry()).map_err(refusal)
    }

    /// The progress to go on from, if `saved` is of this run.
    fn resume(&mut self, saved: State, runner: &Runner) -> Result<Progress, Error> {
        self.check_same_run(&saved, runner)?;
        let State { experiment, files, .. } = &self.state;
        let State { files: earlier, mut progress, old, .. } = saved;
        let Some(old) = old else {
            let has_changed = |(file, then)| files.get(file).is_some_and(|now| now != then);
            // A shard must be of the same bots as those that are played after it.
            if earlier.iter().any(has_changed) || progress.shard.is_some() {
                progress.reopen();
            }
            return Ok(progress);
        };
        let progress = old.resumed(experiment);
        if progress.results.is_none() && progress.games() < old.games() {
            let backup = self.back_up()?.map(|name| format!(" It is kept as {name}."));
            runner.tell(Event::Note(&format!(
                "{} is from an older sim, which played other games for this command, so the run \
                 goes on from those that still count.{}",
                self.journal.name(),
                backup.unwrap_or_default()
            )));
        }
        Ok(progress)
    }

    fn check_same_run(&self, saved: &State, runner: &Runner) -> Result<(), Error> {
        let both = [&saved.experiment, &self.state.experiment].map(|it| saved.meaning_of(it));
        let both = both.map(|it| it.normalised(runner).unwrap_or(it));
        let shards = [saved.progress.shard, self.journal.shard];
        let other_shard = (shards[0] != shards[1])
            .then(|| shards.map(|it| it.map_or("no shard".into(), |it| format!("shard {it}"))));
        let Some([theirs, ours]) = difference(both.each_ref()).or(other_shard) else {
            return Ok(());
        };
        Err(self.journal.refusal(&format!(
            "belongs to another experiment.\n  It has:       {theirs}\n  This run has: {ours}\n\
             Repeat that experiment to go on with it, or choose another state file."
        )))
    }

    fn replace(&mut self, path: &Path, contents: &[u8]) -> Result<(), Error> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let file = lock(path)?;
                // Another run may have come and gone while this one got its bots ready.
                if !format::read(file.contents()).is_ok_and(|bytes| bytes.is_empty()) {
                    return Err(unusable(path, &ErrorKind::WouldBlock.into()));
                }
                none.insert(file)
            }
        };
        file.replace(contents).map_err(|error| not_saved(path, &error))
    }
}

impl Keeper for Hold {
    fn save(&mut self, progress: &Progress) -> Result<(), Error> {
        let (started, journal) = (Instant::now(), self.journal.clone());
        let state = State { progress: progress.clone(), ..self.state.clone() };
        match journal.file() {
            Some(path) => self.replace(path, format::write(&state).as_bytes())?,
            None => journal.contents().saved = Some(state),
        }
        self.due = started + SAVE_INTERVAL.max(started.elapsed() * INTERVAL_IN_SAVES);
        journal.contents().games = progress.games();
        Ok(())
    }

    fn is_due(&self) -> bool {
        self.journal.is_kept_on_disk && Instant::now() >= self.due
    }

    fn back_up(&mut self) -> Result<Option<String>, Error> {
        let original = std::mem::take(&mut self.original);
        let Some(path) = self.journal.file().filter(|_| !original.is_empty()) else {
            return Ok(None);
        };
        let backup = draft::back_up(path, &original).map_err(|error| not_saved(path, &error))?;
        Ok(Some(backup.display().to_string()))
    }
}

impl Journal {
    pub(super) fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.is_kept_on_disk)
    }

    fn refusal(&self, reason: &str) -> Error {
        Error::input(format!("{} {reason}", self.name())).with_fields(&["journal"])
    }
}

fn lock(path: &Path) -> Result<LockedFile, Error> {
    LockedFile::open(path).map_err(|error| unusable(path, &error))
}

fn not_saved(path: &Path, error: &io::Error) -> Error {
    Error::failed(format!(
        "cannot save progress in {}: {error}. The file is as it was at the last save; \
         make room, and run the same again to go on from there",
        path.display()
    ))
}

fn unusable(path: &Path, error: &io::Error) -> Error {
    let path = path.display();
    let cause = match error.kind() {
        ErrorKind::WouldBlock => format!("{path} is in use by another run"),
        ErrorKind::NotFound => format!("cannot save progress in {path}: its folder is missing"),
        _ => format!("cannot save progress in {path}: {error}"),
    };
    Error::input(format!("{cause}; choose another state file")).with_fields(&["journal"])
}
