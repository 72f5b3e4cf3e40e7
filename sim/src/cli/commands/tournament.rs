//! `sim tournament`: a round robin or a gauntlet, with ratings and a report.

use clap::Args;

use crate::cli::count;
use crate::cli::experiments::{RunFlags, ShardFlag};
use crate::cli::flags::LuckFlags;
use crate::cli::roster::Roster;
use crate::cli::save::FolderFlags;
use crate::{Error, Tournament};

const EXAMPLES: &str = "\
Examples:
  sim tournament --bots random,greedy,shield-hoarder,expectimax --out league
      Play every pair under both editions, and write league/report.html.
  sim tournament --bots random,greedy,expectimax --players 2,3,4 --rules classic --games 20k
      Rate the bots for each number of players. In fours, one of them sits twice.
  sim tournament --gauntlet expectimax:depth=2 --bots greedy,expectimax --games 10k
      Play one bot against the field.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct TournamentCommand {
    /// The bots; `sim bots` lists them
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', required = true)]
    bots: Vec<String>,

    /// Play only this bot against the others, rather than all against all
    #[arg(long, value_name = "BOT")]
    gauntlet: Option<String>,

    /// Give every match-up of the gauntlet the same dice, which sharpens the gaps between its rivals
    #[arg(long, requires = "gauntlet")]
    same_dice: bool,

    /// Leave out the review of a few games that tells why a bot wins
    #[arg(long)]
    no_explain: bool,

    /// The numbers of players, from 2 to 4; with fewer bots than players, bots repeat
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = count::players)]
    #[arg(default_values_t = Tournament::default().players, allow_negative_numbers = true)]
    players: Vec<usize>,

    /// Games for each rule set and match-up, as in 1000000, 1e6 or 1M
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(default_value_t = Tournament::default().games)]
    games: u64,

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
    output: FolderFlags,
}

impl TournamentCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self {
            bots,
            gauntlet,
            same_dice,
            no_explain,
            players,
            games,
            rules,
            luck,
            run,
            shard,
            output,
        } = self;
        let LuckFlags { luck_adjusted, judge } = luck;
        let setup = run.setup(&rules, roster)?;
        let explains = !no_explain;
        let tournament = Tournament {
            setup,
            bots,
            gauntlet,
            players,
            games,
            luck_adjusted,
            judge,
            same_dice,
            explains,
        };
        run.run(tournament, shard, output, roster)
    }
}
