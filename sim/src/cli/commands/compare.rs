//! `sim compare`: what rule changes do.

use clap::Args;

use crate::cli::count;
use crate::cli::experiments::{RunFlags, ShardFlag};
use crate::cli::flags::LabFlags;
use crate::cli::roster::Roster;
use crate::cli::save::FolderFlags;
use crate::{Axis, Compare, Error};

const EXAMPLES: &str = "\
Examples:
  sim compare classic 2024 --players 4
      See what the 2024 edition changed.
  sim compare classic ours.toml --players 2,3,4 --out ours
      Try a rule file, and write ours/report.html and ours/compare.csv.
  sim compare classic --vary pegs=2,3,4 --vary 'entry_rolls=[6]|[1,6]' --bot greedy
      Sweep a grid of six rule sets.
  sim compare classic --each --players 3
      Rank every single change by what it does.
  sim compare classic house-rules/quick.toml --table random,greedy,expectimax
      See how a change shares the wins among three unequal players.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("out", |out| out.value_name("PATH").help(
    "The folder for the results, or one .csv, .json, .html or .md file [default: a new folder \
     under results/]"
)))]
pub(in crate::cli) struct CompareCommand {
    /// Presets or rule files, each compared with the first [default: classic 2024; with --vary
    /// or --each, classic]
    #[arg(value_name = "R", value_delimiter = ',')]
    rules: Vec<String>,

    /// The same as R
    #[arg(long = "rules", value_name = "R,R", value_delimiter = ',', conflicts_with = "rules")]
    flagged_rules: Vec<String>,

    /// The numbers of players, from 2 to 4; each is compared in turn
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = count::players)]
    #[arg(default_values_t = Compare::default().players, allow_negative_numbers = true)]
    players: Vec<usize>,

    /// The styles of play: each bot in turn takes every seat [default: greedy, random,
    /// shield-hoarder and, on fewer games and for up to 40 rule sets, expectimax]
    #[arg(long = "bot", alias = "bots", value_name = "BOT,BOT", value_delimiter = ',')]
    bots: Vec<String>,

    /// A mixed table: two to four bots that keep these seats
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', conflicts_with_all = ["players", "bots"])]
    table: Vec<String>,

    /// Try every single change that `sim tune` could make, and rank them
    #[arg(long, conflicts_with = "vary")]
    each: bool,

    /// Try each value of a setting, as in pegs=2,3,4 or 'finish=exact|any'; repeat it for a grid
    #[arg(long, value_name = "KEY=A|B|C")]
    vary: Vec<Axis>,

    /// Games for each rule set and bot, as in 1000000, 1e6 or 1M
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(default_value_t = Compare::default().games)]
    games: u64,

    #[command(flatten)]
    lab: LabFlags,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    shard: ShardFlag,

    #[command(flatten)]
    output: FolderFlags,
}

impl CompareCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self { players, bots, table, each, vary, games, lab, run, .. } = self;
        let setup = run.setup(&[self.rules, self.flagged_rules].concat(), roster)?;
        let (seconds_per_pop, skill_bot) = (lab.seconds_per_pop, lab.skill_bot());
        let compare =
            Compare { setup, vary, each, players, bots, table, games, seconds_per_pop, skill_bot };
        run.run(compare, self.shard, self.output, roster)
    }
}
