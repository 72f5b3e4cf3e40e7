//! `sim train`: learns an evaluation by self-play.

use std::path::PathBuf;

use clap::Args;
use trouble_bots::Budget;
use trouble_reports::Report;

use crate::Error;
use crate::cli::flags::{self, Changes, DiceFlags, MAX_GAMES, MachineFlags};
use crate::cli::progress::Progress;
use crate::cli::save::{Format, Output};
use crate::cli::{console, count};
use crate::course::Course;

const EXAMPLES: &str = "\
Examples:
  sim train --rules maedn --players 4 --out maedn-4.weights
  sim test expectimax:eval=maedn-4.weights expectimax --rules maedn --players 4
      Learn an evaluation, and see whether it beats the default one.
  sim train --pops 5M --seed 7 --out quick.weights --format csv > curve.csv
      A run of a few seconds, with its learning curve for a spreadsheet.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Train {
    /// Write the weights to this file, for expectimax:eval=FILE
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A preset or a rule file
    #[arg(long, value_name = "R", default_value = "classic")]
    rules: String,
    #[command(flatten)]
    changes: Changes,
    /// The players: 2 to 4
    #[arg(long, value_name = "N", default_value_t = 2, allow_negative_numbers = true)]
    #[arg(value_parser = count::players)]
    players: usize,
    /// Pops of self-play to learn from, rounded up to whole steps of 15,360
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(default_value = "100M", allow_negative_numbers = true)]
    pops: u64,
    /// Learn until at least this many games have ended, in place of --pops
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(conflicts_with = "pops", allow_negative_numbers = true)]
    games: Option<u64>,
    #[command(flatten)]
    dice: DiceFlags,
    /// The form of the learning curve on standard output
    #[arg(long, value_name = "F", value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Train {
    pub(super) fn run(self) -> Result<(), Error> {
        let course = Course {
            rules: self.changes.rule_set(&self.rules)?,
            players: self.players,
            budget: self.games.map_or(Budget::Pops(self.pops), Budget::Games),
            seed: self.dice.seed(),
            max_pops: self.dice.max_pops(),
        };
        let game = course.game()?.with_backend(self.machine.backend());
        let reads = flags::inputs([&self.rules], []);
        let output = Output::file(self.format, Some(&self.out), "learned.weights", &reads)?;

        let (progress, runner) = (Progress::of_shares(), self.machine.runner());
        let learn = || course.run(&game, &runner, |share| progress.set_share(share));
        let (network, curve) = self.machine.on_threads(learn)??;
        drop(progress);

        curve.warnings().into_iter().for_each(console::warn);
        let weights = network.to_bytes();
        output.deliver_file(&curve.document().to_text(), &curve.table(), |file| {
            file.write_all(&weights)
        })
    }
}
