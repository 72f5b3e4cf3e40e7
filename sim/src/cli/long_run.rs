//! `--state`, `--shard` and Ctrl-C: what every command that can run for long has in common.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use clap::Args;
use trouble_reports::{Cell, Table, grouped};

use super::command_line::CommandLine;
use super::console;
use super::flags::DiceFlags;
use super::roster::Roster;
use super::save::{Format, is_dash};
use super::signals::Signals;
use crate::play::{Journal, Shard};
use crate::state::{Experiment, Shards, StateFile};
use crate::{Error, ErrorKind, RuleSet, Runner};

const HEADING: &str = "Long runs";

/// `--state`.
#[derive(Args)]
pub(super) struct StateFlag {
    /// Save progress in this file, so that the same command goes on from there
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    state: Option<PathBuf>,
}

/// `--state` and `--shard`, for a command whose games are all known before the first is played.
#[derive(Args)]
pub(super) struct ShardFlags {
    #[command(flatten)]
    pub(super) state: StateFlag,
    /// Play only part I of N, for `sim merge` to join; needs --seed and --state
    #[arg(long, value_name = "I/N", help_heading = HEADING, requires_all = ["seed", "state"])]
    shard: Option<Shard>,
    /// Set by `sim merge`.
    #[arg(skip)]
    pub(super) merged: Option<Arc<Mutex<Shards>>>,
    #[arg(skip)]
    pub(super) merged_files: Vec<PathBuf>,
}

/// A run that is about to be played.
pub(super) struct LongRun {
    state: Option<(PathBuf, Arc<Mutex<StateFile>>)>,
    shard: Option<Shard>,
    merged: Option<Arc<Mutex<Shards>>>,
    signals: Signals,
}

/// Why results are of only some of the games.
pub(super) enum Partial {
    Interrupted { advice: String },
    Shard { shard: Shard, path: PathBuf },
}

/// The experiment of a `command`, which must have every flag that can change the results, and of
/// the `rules` that it gives by these names or paths.
pub(super) fn experiment<'a>(
    command: &CommandLine,
    seed: u64,
    bots: &Roster,
    rules: impl IntoIterator<Item = (&'a String, &'a RuleSet)>,
) -> Experiment {
    Experiment::new(command.to_string(), seed, bots.externals().collect(), rules)
}

impl StateFlag {
    /// The seed that was given, or else that of the saved run, or else a fresh one.
    pub(super) fn seed(&self, dice: &DiceFlags) -> u64 {
        let saved = || StateFile::seed_at(self.state.as_ref()?);
        dice.given_seed().or_else(saved).unwrap_or_else(|| dice.seed())
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.state.iter().cloned().collect()
    }

    pub(super) fn begin(&self, experiment: Experiment) -> Result<LongRun, Error> {
        self.begin_shard(experiment, None)
    }

    fn begin_shard(&self, experiment: Experiment, shard: Option<Shard>) -> Result<LongRun, Error> {
        let signals = Signals::catch()?;
        let open = |path: &PathBuf| {
            if is_dash(path) {
                return Err(Error::input("--state needs a file to read again; give it a name"));
            }
            let file = StateFile::open(path, experiment, shard)?;
            if let games @ 1.. = file.games() {
                let (games, path) = (grouped(games), path.display());
                console::note(format_args!("Resuming from {path}, which has {games} games."));
            }
            Ok((path.clone(), Arc::new(Mutex::new(file))))
        };
        let state = self.state.as_ref().map(open).transpose()?;
        Ok(LongRun { state, shard, merged: None, signals })
    }
}

impl ShardFlags {
    pub(super) fn files(&self) -> Vec<PathBuf> {
        [self.state.files(), self.merged_files.clone()].concat()
    }

    pub(super) fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    pub(super) fn begin(&self, experiment: Experiment) -> Result<LongRun, Error> {
        match &self.merged {
            None => self.state.begin_shard(experiment, self.shard),
            Some(shards) if *lock(shards).experiment() == experiment => {
                Ok(LongRun { merged: Some(shards.clone()), ..self.state.begin(experiment)? })
            }
            Some(_) => Err(Error::input("the shards' command is not one that this sim would save")),
        }
    }
}

impl LongRun {
    /// Calls `play` with a runner that keeps the journal and heeds Ctrl-C, and then saves.
    pub(super) fn play<T>(
        self,
        mut runner: Runner,
        play: impl FnOnce(&Runner) -> Result<T, Error>,
    ) -> Result<(T, Option<Partial>), Error> {
        if let Some((_, file)) = &self.state {
            runner = runner.with_journal(file.clone());
        }
        if let Some(shards) = &self.merged {
            runner = runner.with_journal(shards.clone());
        }
        if let Some(shard) = self.shard {
            runner = runner.with_shard(shard);
        }
        let runner = runner.with_stop(self.signals.stop.clone());
        let played = play(&runner);
        let was_stopped = runner.was_stopped();
        let saved = self.save(played.is_ok() && !was_stopped);
        if !was_stopped {
            self.signals.release();
        }

        match (played, &self.state, self.shard) {
            (Err(error), ..) if error.kind() == ErrorKind::Input => Err(error),
            (Err(error), Some(_), _) if saved.is_ok() => Err(error.and(self.advice(saved))),
            (Err(error), ..) => Err(error),
            (Ok(results), ..) if was_stopped => {
                Ok((results, Some(Partial::Interrupted { advice: self.advice(saved) })))
            }
            (Ok(results), Some((path, _)), Some(shard)) => {
                saved.map(|()| (results, Some(Partial::Shard { shard, path: path.clone() })))
            }
            (Ok(results), ..) => {
                // The results are whole, and worth more than the file.
                saved.unwrap_or_else(console::warn);
                Ok((results, None))
            }
        }
    }

    /// The same for a `play` that gives nothing once it is stopped.
    pub(super) fn play_whole<T>(
        self,
        runner: Runner,
        play: impl FnOnce(&Runner) -> Result<T, Error>,
    ) -> Result<Result<T, Partial>, Error> {
        let (results, partial) = self.play(runner, |runner| match play(runner) {
            Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
            results => Ok(results),
        })?;
        partial.map_or(results.map(Ok), |partial| Ok(Err(partial)))
    }

    fn save(&self, is_finished: bool) -> Result<(), Error> {
        let Some((_, file)) = &self.state else { return Ok(()) };
        let mut file = lock(file);
        if is_finished {
            file.finish();
        }
        file.save()
    }

    /// How to go on with a run that did not finish.
    fn advice(&self, saved: Result<(), Error>) -> String {
        match (&self.state, saved) {
            (None, _) => "Nothing was saved. With --state FILE, the same command goes on from \
                          where it stopped."
                .to_owned(),
            (Some(_), Err(error)) => format!("And sim {error}."),
            (Some((path, file)), Ok(())) => format!(
                "{} has the {} games so far. To go on, run the same command:\n  {}",
                path.display(),
                grouped(lock(file).games()),
                CommandLine::as_typed(),
            ),
        }
    }
}

impl Partial {
    /// Prints the results, marked as partial. They never go to a file, where they could be taken
    /// for the whole.
    pub(super) fn show(&self, format: Format, text: &str, table: Table) -> Result<(), Error> {
        let cause = match self {
            Self::Interrupted { .. } => "the run was interrupted".to_owned(),
            Self::Shard { shard, .. } => format!("this is only shard {shard}"),
        };
        let text = format!("\x1b[1;33mPartial results:\x1b[0m {cause}.\n\n{text}");
        format.print(&text, &table.with_column("partial", Cell::text(true)))?;
        match self {
            Self::Interrupted { advice } => {
                Err(Error::interrupted("Interrupted: the results are partial.").and(advice))
            }
            Self::Shard { shard, path } => {
                console::note(format_args!(
                    "Shard {shard} is in {}. `sim merge` joins the shards and writes the results.",
                    path.display()
                ));
                Ok(())
            }
        }
    }

    /// The same, where there are no games to make results of.
    pub(super) fn show_nothing(&self, format: Format) -> Result<(), Error> {
        self.show(format, "No games have been played.\n", Table::new([]))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
