//! The flags that several commands share.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use rand::RngExt;
use trouble_bots::{BotSpec, Registry};
use trouble_engine::{Backend, Key, Preset};

use super::command_line::CommandLine;
use super::count;
use crate::{Error, Matchup, RuleSet, Runner};

/// With the longest games, a larger run could overflow the count of pops.
pub(super) const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_POPS: u64 = 1_000_000;
const MAX_THREADS: u64 = 1024;

/// `--set`.
#[derive(Args)]
pub(super) struct Changes {
    /// Change a setting of the rules, as in finish=any or entry_rolls=[1,6]; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse_change)]
    changes: Vec<(Key, String)>,
    /// Rule sets that are not to be loaded again, by the name or path that gave them.
    #[arg(skip)]
    pinned: BTreeMap<String, RuleSet>,
}

fn parse_change(text: &str) -> Result<(Key, String), String> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, as in finish=any")?;
    if value.contains('=') {
        return Err("give each setting a --set of its own".to_owned());
    }
    Ok((key.parse().map_err(|error| format!("{error}"))?, value.to_owned()))
}

impl Changes {
    pub(super) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Has these names stand for these rule sets, whose changes have been made already.
    pub(super) fn pin(&mut self, rule_sets: BTreeMap<String, RuleSet>) {
        self.pinned = rule_sets;
    }

    /// Adds these flags to a command.
    pub(super) fn repeat(&self, line: CommandLine) -> CommandLine {
        line.each("--set", self.changes.iter().map(|(key, value)| format!("{key}={value}")))
    }

    /// A preset or a rule file, with the changes made.
    pub(super) fn rule_set(&self, name: &str) -> Result<RuleSet, Error> {
        self.pinned.get(name).cloned().map_or_else(|| self.apply(&RuleSet::load(name)?), Ok)
    }

    pub(super) fn apply(&self, rules: &RuleSet) -> Result<RuleSet, Error> {
        rules.with(&self.changes).map_err(|error| error.about("--set"))
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        self.changes.iter().map(|change| change.0)
    }

    /// Several, whose names must differ since results tell them apart by name.
    pub(super) fn rule_sets(&self, names: &[String]) -> Result<Vec<RuleSet>, Error> {
        let sets: Vec<RuleSet> = names.iter().map(|name| self.rule_set(name)).try_collect()?;
        if let Some(name) = sets.iter().map(RuleSet::name).duplicates().next() {
            return Err(Error::input(format!(
                "two rule sets are called `{name}`; drop or rename one"
            )));
        }
        Ok(sets)
    }
}

pub(super) fn parse_bots(registry: &Registry, names: &[String]) -> Result<Vec<BotSpec>, Error> {
    names.iter().map(|name| registry.parse(name).map_err(Error::input)).collect()
}

/// The files that are read for the rule sets of these names, and by these bots.
pub(super) fn inputs<'a>(
    rules: impl IntoIterator<Item = &'a String>,
    bots: impl IntoIterator<Item = &'a BotSpec>,
) -> Vec<PathBuf> {
    let rule_files = rules.into_iter().filter(|name| name.parse::<Preset>().is_err());
    rule_files.map(PathBuf::from).chain(bots.into_iter().flat_map(BotSpec::files)).collect()
}

/// What decides how games go, besides the rules and the bots.
#[derive(Args)]
pub(super) struct DiceFlags {
    /// The seed of the dice; the same seed gives the same results [default: a fresh one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Give a game up after this many pops
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_POPS>)]
    #[arg(default_value_t = Matchup::DEFAULT_MAX_POPS.into(), allow_negative_numbers = true)]
    max_pops: u64,
}

impl DiceFlags {
    /// The seed that was given, or else a fresh one that a spreadsheet will not round.
    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::rng().random_range(1..1_000_000_000))
    }

    pub(super) fn given_seed(&self) -> Option<u64> {
        self.seed
    }

    pub(super) fn max_pops(&self) -> u32 {
        self.max_pops as u32
    }
}

/// How games are played, which never changes their results.
#[derive(Args)]
pub(super) struct MachineFlags {
    /// Threads to play on [default: every core]
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_THREADS>)]
    #[arg(allow_negative_numbers = true)]
    threads: Option<u64>,
    /// The instruction set: auto, scalar, neon, avx2 or avx512
    #[arg(long, value_name = "B", default_value = "auto")]
    backend: Backend,
}

impl MachineFlags {
    pub(super) fn runner(&self) -> Runner {
        let runner = Runner::default().with_backend(self.backend);
        match self.threads.and_then(|threads| NonZeroUsize::new(threads as usize)) {
            Some(threads) => runner.with_threads(threads),
            None => runner,
        }
    }

    pub(super) fn backend(&self) -> Backend {
        self.backend
    }

    /// Does `work` whose parallel parts are not games, on these threads.
    pub(super) fn on_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
        Ok(self.runner().pool()?.install(work))
    }
}
