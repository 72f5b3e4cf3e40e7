//! `sim merge`: the results of a run from the state files of its shards.
//!
//! It runs the shards' own command again, with their tallies for a journal and nothing left to
//! play, so the results come from the same code as those of a run in one piece.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use clap::{Args, Parser, ValueEnum};

use super::Command;
use crate::Error;
use crate::cli::Cli;
use crate::cli::flags::Changes;
use crate::cli::long_run::ShardFlags;
use crate::cli::roster::Roster;
use crate::cli::save::Format;
use crate::state::{Experiment, Shards};

const EXAMPLES: &str = "\
Examples:
  sim --bots greedy,expectimax --games 1e7 --seed 7 --shard 1/2 --state part-1.state
  sim --bots greedy,expectimax --games 1e7 --seed 7 --shard 2/2 --state part-2.state
  sim merge part-*.state --out results.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Merge {
    /// The state file of every shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The form of standard output
    #[arg(long, value_name = "F", value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// The file or folder for the results, as for the shards' own command
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Replace the results of a different run in that folder
    #[arg(long, requires = "out")]
    overwrite: bool,
}

/// A command that takes `--shard`.
pub(super) trait Sharded {
    fn flags(&mut self) -> (&mut Changes, &mut ShardFlags);
}

impl Merge {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let shards = Shards::read(&self.files)?;
        let Cli { mut command, mut main_job, externals } = self.command(shards.experiment())?;
        let (changes, flags) = match &mut command {
            None => main_job.flags(),
            Some(Command::Tournament(command)) => command.flags(),
            Some(Command::Compare(command)) => command.flags(),
            Some(_) => return Err(unknown_command()),
        };
        changes.pin(shards.experiment().rule_sets()?);
        flags.merged = Some(Arc::new(Mutex::new(shards)));
        flags.merged_files = self.files;
        let roster = roster.with_stand_ins(externals)?;
        match command {
            Some(command) => Command::run(command, &roster),
            None => main_job.run(&roster),
        }
    }

    /// The shards' command, with this one's output flags.
    fn command(&self, experiment: &Experiment) -> Result<Cli, Error> {
        let saved = shlex::split(&experiment.command).ok_or_else(unknown_command)?;
        let writes_a_folder = saved.get(1).is_some_and(|word| !word.starts_with('-'));
        let format = self.format.to_possible_value().expect("no format is hidden");
        let mut flags = vec![OsString::from(format!("--format={}", format.get_name()))];
        flags.extend(experiment.externals.iter().map(|bot| format!("--external={bot}").into()));
        flags.extend(
            self.out.iter().map(|out| OsString::from_iter(["--out=".as_ref(), out.as_os_str()])),
        );
        flags.extend((self.overwrite && writes_a_folder).then(|| "--overwrite".into()));
        Cli::try_parse_from(saved.into_iter().map(OsString::from).chain(flags))
            .map_err(|_| unknown_command())
    }
}

fn unknown_command() -> Error {
    Error::input("this sim cannot read the shards' command; merge with the sim that played them")
}
