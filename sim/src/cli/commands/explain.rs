//! `sim explain BOT`: where a bot gives its games away.

use std::path::PathBuf;

use clap::Args;

use crate::cli::count;
use crate::cli::experiments::{RunFlags, ShardFlag};
use crate::cli::roster::Roster;
use crate::cli::save::OutputFlags;
use crate::{Error, Explain};

const EXAMPLES: &str = "\
Examples:
  sim explain greedy
  sim explain thumb --against greedy --players 4 --rules 2024 --out thumb.html
      Write a page, with a board for each kind of mistake.
  sim explain expectimax --set pegs=2 --table two-pegs.table
      Judge by a table from `sim solve`.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct ExplainCommand {
    /// The bot to explain
    bot: String,

    /// The bot in every other seat
    #[arg(long, value_name = "BOT", default_value_t = Explain::default().against)]
    against: String,

    /// The players of a game, from 2 to 4
    #[arg(long, value_name = "N", value_parser = count::players, allow_negative_numbers = true)]
    #[arg(default_value_t = Explain::default().players)]
    players: usize,

    /// The bot that values the options [default: expectimax, a pop deeper if it judges itself]
    #[arg(long, value_name = "BOT")]
    judge: Option<String>,

    /// Judge by this table from `sim solve`
    #[arg(long, value_name = "FILE", conflicts_with = "judge")]
    table: Option<PathBuf>,

    /// Games for each rule set
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(default_value_t = Explain::default().games)]
    games: u64,

    /// Presets or rule files
    #[arg(long, value_name = "R,R", value_delimiter = ',', default_value = "classic")]
    rules: Vec<String>,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    shard: ShardFlag,

    #[command(flatten)]
    output: OutputFlags,
}

impl ExplainCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self { bot, against, players, judge, table, games, rules, run, shard, output } = self;
        let judge = judge.or(table.map(|table| format!("perfect:table={}", table.display())));
        let setup = run.setup(&rules, roster)?;
        run.run(Explain { setup, bot, against, players, judge, games }, shard, output, roster)
    }
}
