//! `sim test NEW OLD`: plays until it knows which bot is stronger.

use std::ops::RangeInclusive;

use clap::Args;
use trouble_reports::Report;
use trouble_reports::stats::Sprt;

use crate::cli::command_line::CommandLine;
use crate::cli::flags::{self, Changes, DiceFlags, MAX_GAMES, MachineFlags};
use crate::cli::long_run::{self, StateFlag};
use crate::cli::progress::Progress;
use crate::cli::roster::Roster;
use crate::cli::save::OutputFlags;
use crate::cli::{console, count, fraction};
use crate::play::play_challenge;
use crate::{Error, Matchup};

const EXAMPLES: &str = "\
Examples:
  sim test expectimax greedy
  sim test expectimax:depth=2 expectimax --rules 2024 --players 3
      One new bot against two old ones.
  sim test shield-hoarder greedy --margin 0.2% --alpha 0.01 --format json
      Look for a smaller gain, with fewer false alarms.";

const MARGINS: RangeInclusive<f64> = 0.0001..=0.49;
const ERROR_RATES: RangeInclusive<f64> = 0.000_000_01..=0.49;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Test {
    /// The bot that may be stronger
    new: String,
    /// The bot in every other seat
    old: String,
    /// A preset or a rule file
    #[arg(long, value_name = "R", default_value = "classic")]
    rules: String,
    #[command(flatten)]
    changes: Changes,
    /// The players of a game, from 2 to 4
    #[arg(long, value_name = "N", default_value_t = 2, allow_negative_numbers = true)]
    #[arg(value_parser = count::players)]
    players: usize,
    /// The gain in win rate, over a fair share, that should not be missed
    #[arg(long, value_name = "SHARE", default_value = "0.01", allow_negative_numbers = true)]
    #[arg(value_parser = fraction::within(MARGINS))]
    margin: f64,
    /// The chance of calling an equal bot stronger
    #[arg(long, value_name = "P", default_value = "0.05", allow_negative_numbers = true)]
    #[arg(value_parser = fraction::within(ERROR_RATES))]
    alpha: f64,
    /// The chance of missing a bot that is stronger by the margin
    #[arg(long, value_name = "P", default_value = "0.05", allow_negative_numbers = true)]
    #[arg(value_parser = fraction::within(ERROR_RATES))]
    beta: f64,
    /// The most games to play before saying "inconclusive"
    #[arg(long, visible_alias = "max-games", value_name = "N", default_value = "1000000")]
    #[arg(value_parser = count::up_to::<MAX_GAMES>, allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    state: StateFlag,
}

impl Test {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self { margin, alpha, beta, games, .. } = self;
        let seed = self.state.seed(&self.dice);
        let rules = self.changes.rule_set(&self.rules)?;
        let bots = flags::parse_bots(roster, &[self.new.clone(), self.old.clone()])?;
        let matchup = Matchup::challenge(&rules, &bots[0], &bots[1], self.players, seed)?
            .with_max_pops(self.dice.max_pops());
        let reads = [flags::inputs([&self.rules], &bots), self.state.files()].concat();
        let output = self.output.file(&format!("test-{seed}.csv"), &reads)?;

        let line = CommandLine::new("test").word(&bots[0]).word(&bots[1]);
        let line = (self.changes.repeat(line.flag("--rules", &self.rules)))
            .flag("--players", self.players)
            .flag("--margin", margin)
            .flag("--alpha", alpha)
            .flag("--beta", beta)
            .flag("--games", games)
            .dice(seed, self.dice.max_pops());
        let experiment = long_run::experiment(&line, seed, roster, [(&self.rules, &rules)]);
        let run = self.state.begin(experiment)?;

        let test = Sprt { fair_share: 1.0 / self.players as f64, margin, alpha, beta };
        let progress = Progress::open_ended();
        let (result, partial) = run.play(progress.follow(self.machine.runner()), |runner| {
            play_challenge(runner, &matchup, test, games)
        })?;
        drop(progress);

        let (text, table) = (result.document().to_text(), result.table());
        if let Some(partial) = partial {
            return partial.show(self.output.format, &text, table);
        }
        result.warnings().into_iter().for_each(console::warn);
        output.deliver(&text, &table)
    }
}
