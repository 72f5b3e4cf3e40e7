//! `sim merge`: the results of a run from the state files of its shards.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use crate::cli::{Destination, OutputFlags, Roster};
use crate::inputs::files_read;
use crate::{Ending, Error, Journal, Runner, Stop, external};

const EXAMPLES: &str = "\
Examples:
  sim --bots greedy,expectimax --games 1e7 --seed 7 --shard 1/2 --state part-1.state
  sim --bots greedy,expectimax --games 1e7 --seed 7 --shard 2/2 --state part-2.state
  sim merge part-*.state --out results.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("out", |out| out.help(
    "The file or folder for the results, as for the shards' own command"
)))]
pub(in crate::cli) struct Merge {
    /// The state file of every shard, in any order, or that of a finished run
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputFlags,
}

impl Merge {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let shards: Vec<_> =
            self.files.iter().map(|file| Journal::read(file, roster)).try_collect()?;
        let journal = Journal::merge(shards)?;
        let experiment = journal.experiment().expect("a merged journal has begun");
        let registry = external::with_programs(roster, &experiment.setup().externals);
        // A file can name any program, so a merge must never play.
        let stop = Stop::default();
        stop.request();
        let runner = roster.runner(Runner::default()).with_registry(registry).with_stop(stop);
        let Ending::Whole(results) = experiment.run(&runner.clone().with_journal(journal))? else {
            return Err(Error::input(
                "these files lack games that this sim asks for; run their own command to play them",
            ));
        };
        let reads = [files_read(&experiment, runner.registry()), self.files].concat();
        Destination::check(&results.experiment(), &self.output, &reads)?.deliver(&results)
    }
}
