//! `sim regret`: how far bots are from perfect play.

use std::path::PathBuf;

use clap::Args;

use crate::cli::count;
use crate::cli::experiments::{RunFlags, ShardFlag};
use crate::cli::roster::Roster;
use crate::cli::save::OutputFlags;
use crate::{Error, Regret};

const EXAMPLES: &str = "\
Examples:
  sim solve --set pegs=2 --out two-pegs.table
  sim regret --table two-pegs.table --bots random,greedy,expectimax";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct RegretCommand {
    /// A table from `sim solve`
    #[arg(long, value_name = "FILE")]
    table: PathBuf,

    /// The bots to grade
    #[arg(long, alias = "bot", value_name = "BOT,BOT", value_delimiter = ',', required = true)]
    bots: Vec<String>,

    /// Games between perfect play and greedy, whose decisions are put to each bot
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(default_value_t = Regret::default().games)]
    games: u64,

    /// Check that the table is for this preset or rule file [default: take the table's rules]
    #[arg(long, value_name = "R")]
    rules: Option<String>,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    shard: ShardFlag,

    #[command(flatten)]
    output: OutputFlags,
}

impl RegretCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self { table, bots, games, rules, run, shard, output } = self;
        let setup = run.setup(rules.as_slice(), roster)?;
        run.run(Regret { setup, table, bots, games }, shard, output, roster)
    }
}
