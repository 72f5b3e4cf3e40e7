//! `sim replay`: one game, from a run or from a record.

use std::path::PathBuf;

use clap::Args;

use crate::cli::count;
use crate::cli::experiments::run_at_once;
use crate::cli::flags::{Changes, DiceFlags};
use crate::cli::roster::Roster;
use crate::cli::save::OutputFlags;
use crate::{Error, Replay, Runner, Setup};

const EXAMPLES: &str = "\
The ending of --out says what to write: .html for a page to step through, .json for a game
record, or .csv for a row for each pop.

Examples:
  sim replay --rules 2024 --bots greedy,expectimax --seed 7 --game 12
      Show the twelfth game of `sim --rules 2024 --bots greedy,expectimax --seed 7`.
  sim replay --bots greedy,random --seed 7 --out game.json
      Keep a game as a record, which opens however the bots change.
  sim replay game.json --out game.html
      Turn a record into a page.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct ReplayCommand {
    /// A game record, saved by `sim play` or by --out
    #[arg(conflicts_with_all = ["bots", "fixed_seats", "game", "rules", "changes", "seed", "max_pops"])]
    file: Option<PathBuf>,

    /// The bots of the run, in its order
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', required_unless_present = "file")]
    bots: Vec<String>,

    /// The run had --fixed-seats
    #[arg(long)]
    fixed_seats: bool,

    /// Which game of the run, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(requires = "seed")]
    game: Option<u64>,

    /// A preset or a rule file
    #[arg(long, value_name = "R", default_value = "classic")]
    rules: String,

    #[command(flatten)]
    changes: Changes,

    #[command(flatten)]
    dice: DiceFlags,

    #[command(flatten)]
    output: OutputFlags,
}

impl ReplayCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let setup = self.dice.setup(|| None, self.changes.setup(&[self.rules])?);
        let setup = Setup { externals: roster.externals(), ..setup };
        let Self { bots, fixed_seats, game, file: record, .. } = self;
        let replay = Replay { setup, bots, fixed_seats, game: game.unwrap_or(1), record };
        run_at_once(&replay.into(), &roster.runner(Runner::default()), &self.output.into(), &[])
    }
}
