//! `sim regret`: how far bots are from perfect play.

use std::path::PathBuf;

use clap::Args;
use trouble_bots::{Registry, Table};
use trouble_engine::Game;
use trouble_reports::{Regrets, Report};

use crate::Error;
use crate::cli::count;
use crate::cli::flags::{self, Changes, DiceFlags, MachineFlags};
use crate::cli::progress::Progress;
use crate::cli::save::OutputFlags;
use crate::grading::Grading;

/// Keeps the sum of all that is given up within its counter.
const MAX_GAMES: u64 = 10_000_000;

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
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(default_value = "2000", allow_negative_numbers = true)]
    games: u64,
    /// Check that the table is for this preset or rule file [default: take the table's rules]
    #[arg(long, value_name = "R")]
    rules: Option<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl RegretCommand {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        let (bots, seed) = (flags::parse_bots(registry, &self.bots)?, self.dice.seed());
        let reads = [flags::inputs(&self.rules, &bots), vec![self.table.clone()]].concat();
        let output = self.output.file(&format!("regret-{seed}.csv"), &reads)?;
        let table = Table::open(&self.table).map_err(Error::input)?;
        if self.rules.is_some() || !self.changes.is_empty() {
            let rules = self.changes.rule_set(self.rules.as_deref().unwrap_or("classic"))?;
            let game = Game::new(rules.rules(), 2).map_err(Error::input)?;
            table.check(&game).map_err(Error::input)?;
        }
        let game = table.game().clone().with_backend(self.machine.backend());
        let grading = Grading::new(table, game, &bots, seed, self.dice.max_pops())?;

        let progress = Progress::new(self.games);
        let grades = self.machine.on_threads(|| grading.run(self.games, || progress.add(1)))??;
        drop(progress);

        let bots = bots.iter().map(ToString::to_string).zip(grades).collect();
        let regrets = Regrets::new(self.table.display(), seed, self.games, bots);
        output.deliver(&regrets.document().to_text(), &regrets.table())
    }
}
