//! State files of versions 1 and 2. Their games are found by running the experiment with no playing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde::de::Error as _;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use trouble_bots::{Registry, roles};
use trouble_engine::Key;
use trouble_lab::experiment::Tune;
use trouble_lab::experiment::compare::{AUTO, Compare};
use trouble_lab::journal::{Entry, Progress, Shard, Transcript};
use trouble_lab::runner::{Call, Keeper, OpenJournal, Store};
use trouble_lab::{Ending, Experiment, RuleSet, Runner, Stop};

use super::calls::{FirstCall, SecondEntry};
use super::command;
use crate::{Error, External, external, inputs};

/// A state file as version 2 had it.
#[derive(Clone, Deserialize)]
pub(crate) struct OldState {
    pub(crate) experiment: Experiment,
    pub(crate) shard: Option<Shard>,
    is_finished: bool,
    /// How many settings there were when it began.
    settings: Option<usize>,
    #[serde(default)]
    notes: BTreeMap<String, BTreeSet<String>>,
    /// A digest of each of the weights and tables that it began with.
    #[serde(default)]
    files: BTreeMap<PathBuf, u32>,
    #[serde(default)]
    pub(super) calls: BTreeMap<String, Vec<SecondEntry>>,
    #[serde(default, rename = "calls_of_version_1")]
    pub(super) first_calls: Vec<FirstCall>,
    checkpoint: Option<Box<RawValue>>,
    #[serde(default)]
    transcripts: BTreeMap<String, Transcript>,
    #[serde(skip, default = "Registry::standard")]
    registry: Registry,
    #[serde(skip)]
    pub(super) programs: Vec<External>,
    /// See [`progress`](Self::progress).
    #[serde(skip)]
    pub(super) check_of_bots: bool,
}

#[derive(Deserialize)]
struct FirstState {
    experiment: FirstExperiment,
    shard: Option<String>,
    finished: bool,
    calls: Vec<FirstCall>,
}

#[derive(Deserialize)]
struct FirstExperiment {
    command: String,
    externals: Vec<String>,
    /// The text of a rule file for each name or path in the command.
    rules: BTreeMap<String, String>,
}

impl OldState {
    pub(crate) fn read(version: u64, json: &str, registry: &Registry) -> serde_json::Result<Self> {
        let mut old =
            if version == 1 { Self::read_first(json)? } else { serde_json::from_str(json)? };
        old.registry = external::with_programs(registry, &old.experiment.setup().externals);
        old.programs = old.experiment.setup().externals.iter().flat_map(|it| it.parse()).collect();
        Ok(Self { experiment: old.meaning_of(&old.experiment), ..old })
    }

    fn read_first(json: &str) -> serde_json::Result<Self> {
        let FirstState { experiment, shard, finished, calls } = serde_json::from_str(json)?;
        let rules = |source: &str| {
            let rules = RuleSet::from_toml(experiment.rules.get(source)?).ok()?;
            serde_json::to_value(rules.with_source(source)).ok()
        };
        let programs = experiment.externals.iter().flat_map(|program| ["--external", program]);
        let line =
            format!("{} {}", experiment.command, shlex::try_join(programs).unwrap_or_default());
        let shard = shard.map(|shard| shard.parse::<Shard>()).transpose();
        let state = json!({
            "experiment": command::experiment(&line, rules),
            "shard": shard.map_err(serde_json::Error::custom)?,
            "is_finished": finished,
            "settings": Key::FIRST_RELEASE.len(),
        });
        Ok(Self { first_calls: calls, ..serde_json::from_str(&state.to_string())? })
    }

    /// The release that began it.
    pub(crate) fn release(&self) -> u32 {
        if self.settings == Some(Key::FIRST_RELEASE.len()) { 1 } else { 2 }
    }

    /// What the command of `experiment` meant to that release, where a default has changed since.
    pub(crate) fn meaning_of(&self, experiment: &Experiment) -> Experiment {
        let (mut experiment, is_first) = (experiment.clone(), self.release() == 1);
        // The first release kept only the rules that a command's changes led to.
        let changed = experiment.setup().changed_rules().into_iter().flatten().filter(|_| is_first);
        for (rules, changed) in experiment.setup_mut().rules.iter_mut().zip(changed) {
            *rules = changed.with_source(&rules.source());
        }
        if let Experiment::Compare(Compare { skill_bot: Some(bot), .. })
        | Experiment::Tune(Tune { skill_bot: Some(bot), .. }) = &mut experiment
            && bot == AUTO
        {
            roles::UNTAUGHT.clone_into(bot);
        }
        match &mut experiment {
            Experiment::Match(it) => it.rotate_seats = !it.fixed_seats,
            Experiment::Tournament(it) => {
                it.explains &= self.calls.keys().any(|key| key.starts_with("reviews"));
                it.why_judge = it.explains.then(|| roles::STRONG.to_owned());
            }
            Experiment::Explain(it) if it.judge.is_none() => {
                it.judge = self.registry.parse(&it.bot).ok().map(|bot| roles::judge_of(&bot));
            }
            Experiment::Compare(it) => {
                it.games.get_or_insert(100_000);
                if is_first && it.bots.is_empty() {
                    it.bots = roles::STYLES.map(str::to_owned).into();
                }
            }
            Experiment::Tune(it) => {
                it.strong_bot.take_if(|bot| is_first && bot == roles::STRONG);
            }
            _ => {}
        }
        let runner = Runner::default().with_registry(self.registry.clone());
        experiment.normalised(&runner).unwrap_or(experiment)
    }

    /// The progress for a run of its command, which today means `experiment`. A finished run keeps
    /// its results, if they can still be worked out and its bots' files are as they were.
    pub(crate) fn resumed(&self, experiment: &Experiment) -> Progress {
        if self.is_finished && self.shard.is_none() {
            let progress = self.progress(&self.experiment, false);
            if progress.results.is_some() && self.has_its_files() {
                return progress;
            }
        }
        let mut progress = self.progress(experiment, true);
        progress.reopen();
        progress
    }

    /// Version 1 kept no digests of files, so only its bots can tell whether those have changed.
    fn has_its_files(&self) -> bool {
        let mut files = inputs::data_files(&self.experiment, &self.registry);
        files.retain(|file| !self.programs.iter().flat_map(External::files).any(|it| file == it));
        let is_as_it_was = |file| digest(file).is_none_or(|now| self.files.get(file) == Some(&now));
        files.iter().all(|file: &PathBuf| is_as_it_was(file)) && self.has_its_programs()
    }

    /// Those of its games that `experiment` asks for. With a `check_of_bots`, today's bots are got
    /// ready, and games that they would have played alike get their versions.
    pub(crate) fn progress(&self, experiment: &Experiment, check_of_bots: bool) -> Progress {
        let (stop, found) = (Stop::default(), Arc::<Mutex<Progress>>::default());
        stop.request();
        let archive =
            Archive { old: Arc::new(Self { check_of_bots, ..self.clone() }), found: found.clone() };
        let runner = Runner::default().with_registry(self.registry.clone()).with_stop(stop);
        let ending = experiment.run(&runner.with_journal(archive));
        let mut progress = found.lock().unwrap_or_else(PoisonError::into_inner).clone();
        progress.shard = self.shard;
        if !self.is_finished || !matches!(ending, Ok(Ending::Whole(_) | Ending::Shard(_))) {
            progress.reopen();
        }
        progress
    }
}

/// Version 2's digest of a file that a bot reads.
fn digest(path: &Path) -> Option<u32> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(1 << 20).read_to_end(&mut start).ok()?;
    start.reverse();
    Some(crc32fast::hash(&start))
}

/// Answers a run's calls from an old state, and keeps what the run makes of them.
#[derive(Clone)]
struct Archive {
    old: Arc<OldState>,
    found: Arc<Mutex<Progress>>,
}

impl Store for Archive {
    fn open(&self, _: Value, _: &Runner) -> Result<OpenJournal, Error> {
        let progress = Progress {
            shard: self.old.shard,
            // So that no bot is got ready to play.
            is_finished: true,
            notes: self.old.notes.values().flatten().cloned().collect(),
            checkpoint: self.old.checkpoint.clone(),
            transcripts: self.old.transcripts.clone(),
            ..Progress::default()
        };
        self.clone().save(&progress)?;
        Ok(OpenJournal::new(progress, self.clone()))
    }
}

impl Keeper for Archive {
    fn save(&mut self, progress: &Progress) -> Result<(), Error> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner).clone_from(progress);
        Ok(())
    }

    fn recall(&mut self, call: &Call) -> Vec<Entry> {
        self.old.entries(call)
    }
}
