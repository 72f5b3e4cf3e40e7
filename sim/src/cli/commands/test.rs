//! `sim test NEW OLD`: plays until it knows which bot is stronger.

use clap::Args;

use crate::cli::count;
use crate::cli::experiments::{RunFlags, ShardFlag};
use crate::cli::flags::LuckFlags;
use crate::cli::roster::Roster;
use crate::cli::save::OutputFlags;
use crate::{Error, Test};

const EXAMPLES: &str = "\
Examples:
  sim test expectimax greedy
  sim test expectimax:depth=2 expectimax --rules 2024 --players 3
      One new bot against two old ones.
  sim test shield-hoarder greedy --margin 0.2% --alpha 0.01 --format json
      Look for a smaller gain, with fewer false alarms.
  sim test expectimax expectimax:depth=0 --margin 0.1% --luck-adjusted
      Find a tiny gain in a hundredth of the games.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct TestCommand {
    /// The bot that may be stronger
    new: String,

    /// The bot in every other seat
    old: String,

    /// The players of a game, from 2 to 4
    #[arg(long, value_name = "N", value_parser = count::players, allow_negative_numbers = true)]
    #[arg(default_value_t = Test::default().players)]
    players: usize,

    /// The gain in win rate, over a fair share, that should not be missed
    #[arg(long, value_name = "SHARE", value_parser = count::share, allow_negative_numbers = true)]
    #[arg(default_value_t = Test::default().margin)]
    margin: f64,

    /// The chance of calling an equal bot stronger
    #[arg(long, value_name = "P", value_parser = count::share, allow_negative_numbers = true)]
    #[arg(default_value_t = Test::default().alpha)]
    alpha: f64,

    /// The chance of missing a bot that is stronger by the margin
    #[arg(long, value_name = "P", value_parser = count::share, allow_negative_numbers = true)]
    #[arg(default_value_t = Test::default().beta)]
    beta: f64,

    /// The most games to play before saying "inconclusive"
    #[arg(long, visible_alias = "max-games", value_name = "N", value_parser = count::whole)]
    #[arg(default_value_t = Test::default().games, allow_negative_numbers = true)]
    games: u64,

    /// A preset or a rule file
    #[arg(long, value_name = "R", default_value = "classic")]
    rules: String,

    #[command(flatten)]
    luck: LuckFlags,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    output: OutputFlags,
}

impl TestCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self { new, old, players, margin, alpha, beta, games, rules, luck, run, output } = self;
        let LuckFlags { luck_adjusted, judge } = luck;
        let setup = run.setup(&[rules], roster)?;
        let test =
            Test { setup, new, old, players, margin, alpha, beta, games, luck_adjusted, judge };
        run.run(test, ShardFlag::default(), output, roster)
    }
}
