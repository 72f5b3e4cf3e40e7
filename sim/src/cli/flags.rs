//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use trouble_bots::{BotSpec, Registry};
use trouble_engine::Backend;
use trouble_lab::experiment::Change;
use trouble_lab::{Error, Matchup, RuleSet, Runner, Setup};

use super::count;
use crate::rule_file;

const MAX_THREADS: u64 = 1024;

/// The rules where none are typed, written so that no file can be meant.
pub(super) const CLASSIC: &str = "preset:classic";

/// `--set`.
#[derive(Args)]
pub(super) struct Changes {
    /// Change a setting of the rules, as in finish=any or seat1.entry_rolls=1,6; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<Change>,
}

impl Changes {
    pub(super) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// With these presets or rule files.
    pub(super) fn setup(&self, rules: &[impl AsRef<str>]) -> Result<Setup, Error> {
        let mut setup = Setup::default();
        setup.rules = rules.iter().map(|name| rule_file::load(name.as_ref())).try_collect()?;
        setup.changes.clone_from(&self.changes);
        Ok(setup)
    }

    /// A preset or a rule file, with the changes made.
    pub(super) fn rule_set(&self, name: &str) -> Result<RuleSet, Error> {
        self.setup(&[name])?.rule_set()
    }
}

/// The numbers of players that were `typed`, or else all that the rules allow.
pub(super) fn player_counts(rule_set: &RuleSet, typed: &[usize]) -> Result<Vec<usize>, Error> {
    let asked = if typed.is_empty() { &[2, 3, 4] } else { typed };
    let check = |&players| rule_set.rules().check_players(players).map(|()| players);
    let (allowed, mut refusals): (Vec<_>, Vec<_>) =
        asked.iter().unique().map(check).partition_result();
    match refusals.pop().filter(|_| allowed.is_empty() || !typed.is_empty()) {
        Some(refusal) => Err(Error::input(refusal).context(rule_set.name())),
        None => Ok(allowed),
    }
}

pub(super) fn parse_bots(registry: &Registry, names: &[String]) -> Result<Vec<BotSpec>, Error> {
    names.iter().map(|name| registry.parse(name).map_err(Error::input)).collect()
}

/// The files that a command which is no experiment reads, for these rule sets and these bots.
pub(super) fn inputs<'a>(
    rules: impl IntoIterator<Item = &'a String>,
    bots: impl IntoIterator<Item = &'a BotSpec>,
) -> Vec<PathBuf> {
    let rule_files = rules.into_iter().filter(|name| RuleSet::preset_named(name).is_err());
    rule_files.map(PathBuf::from).chain(bots.into_iter().flat_map(BotSpec::files)).collect()
}

/// What decides how games go, besides the rules and the bots.
#[derive(Args)]
pub(super) struct DiceFlags {
    /// The seed of the dice; the same seed gives the same results [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = count::seed)]
    seed: Option<u64>,

    /// Give a game up after this many pops
    #[arg(long, value_name = "N", value_parser = count::whole)]
    #[arg(default_value_t = Matchup::DEFAULT_MAX_POPS.into())]
    max_pops: u64,
}

impl DiceFlags {
    /// `setup` with these dice. If no seed was given, it keeps its own.
    pub(super) fn setup(&self, mut setup: Setup) -> Setup {
        setup.seed = self.seed.unwrap_or(setup.seed);
        setup.max_pops = self.max_pops.try_into().unwrap_or(u32::MAX);
        setup
    }
}

/// How games are played, which never changes their results.
#[derive(Args)]
pub(super) struct MachineFlags {
    /// Threads to play on [default: every core]
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_THREADS>)]
    threads: Option<u64>,

    /// The instruction set: auto, scalar, neon, avx2 or avx512
    #[arg(long, value_name = "B", default_value = "auto")]
    pub(super) backend: Backend,
}

impl MachineFlags {
    pub(super) fn runner(&self) -> Runner {
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads as usize));
        threads.into_iter().fold(Runner::default().with_backend(self.backend), Runner::with_threads)
    }
}
