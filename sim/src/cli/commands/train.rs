//! `sim train`: learns an evaluation by self-play.

use std::path::PathBuf;

use clap::Args;

use crate::cli::count;
use crate::cli::experiments::{RunFlags, ShardFlag};
use crate::cli::roster::Roster;
use crate::cli::save::{Format, OutputFlags};
use crate::{Error, Train};

const EXAMPLES: &str = "\
Examples:
  sim train --rules maedn --players 4 --out maedn-4.weights
  sim test expectimax:eval=maedn-4.weights expectimax --rules maedn --players 4
      Learn an evaluation, and see whether it beats the default one.
  sim train --pops 5M --seed 7 --out quick.weights --format csv > curve.csv
      A run of a few seconds, with its learning curve for a spreadsheet.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct TrainCommand {
    /// Write the weights to this file, for expectimax:eval=FILE
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The players: 2 to 4
    #[arg(long, value_name = "N", value_parser = count::players, allow_negative_numbers = true)]
    #[arg(default_value_t = Train::default().players)]
    players: usize,

    /// Pops of self-play to learn from, rounded up to whole steps of 15,360
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(default_value_t = Train::default().pops)]
    pops: u64,

    /// Learn until at least this many games have ended, in place of --pops
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(conflicts_with = "pops")]
    games: Option<u64>,

    /// A preset or a rule file
    #[arg(long, value_name = "R", default_value = "classic")]
    rules: String,

    #[command(flatten)]
    run: RunFlags,

    /// The form of the learning curve on standard output
    #[arg(long, value_name = "F", value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

impl TrainCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self { out, players, pops, games, rules, run, format } = self;
        let train = Train { setup: run.setup(&[rules], roster)?, players, pops, games };
        run.run(train, ShardFlag::default(), OutputFlags { format, out: Some(out) }, roster)
    }
}
