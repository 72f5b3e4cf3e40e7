//! `sim --bots A,B`: win rates under each rule set.

use clap::{Args, ValueEnum};

use crate::cli::count;
use crate::cli::experiments::{RunFlags, ShardFlag};
use crate::cli::flags::LuckFlags;
use crate::cli::roster::Roster;
use crate::cli::save::OutputFlags;
use crate::{Error, Match};

#[derive(Args)]
pub(in crate::cli) struct MainJob {
    /// Two to four bots, one for each player; `sim bots` lists them
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', required = true)]
    bots: Vec<String>,

    /// Games for each rule set, as in 1000000, 1e6 or 1M [default: 100000]
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    games: Option<u64>,

    /// Play until every win rate is known to plus or minus this, as in 0.001 or 0.1%; --games is
    /// then a cap
    #[arg(long, value_name = "SHARE", value_parser = count::share)]
    #[arg(allow_negative_numbers = true, conflicts_with = "shard")]
    precision: Option<f64>,

    /// Split each bot's results further
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<By>,

    /// Seat the bots in the order of --bots in every game, as a handicap needs
    #[arg(long)]
    fixed_seats: bool,

    /// Presets or rule files; `sim rules` lists the presets
    #[arg(long, value_name = "R,R", value_delimiter = ',', default_value = "classic,2024")]
    rules: Vec<String>,

    #[command(flatten)]
    luck: LuckFlags,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    shard: ShardFlag,

    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Seat,
}

impl MainJob {
    pub(in crate::cli) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self { bots, games, precision, by, fixed_seats, rules, luck, run, shard, output } =
            self;
        let LuckFlags { luck_adjusted, judge } = luck;
        let setup = run.setup(&rules, roster)?;
        let experiment = Match {
            setup,
            bots,
            games,
            precision,
            by_seat: by.is_some(),
            fixed_seats,
            luck_adjusted,
            judge,
        };
        run.run(experiment, shard, output, roster)
    }
}
