//! `sim --bots A,B`: win rates under each rule set.

use std::ops::RangeInclusive;

use clap::{Args, ValueEnum};
use itertools::Itertools;
use trouble_bots::{BotSpec, Registry};
use trouble_engine::MAX_PLAYERS;
use trouble_reports::{Report, Split, WinRates};

use super::merge::Sharded;
use crate::cli::command_line::CommandLine;
use crate::cli::flags::{self, Changes, DiceFlags, MAX_GAMES, MachineFlags};
use crate::cli::long_run::{self, ShardFlags};
use crate::cli::progress::Progress;
use crate::cli::roster::Roster;
use crate::cli::save::OutputFlags;
use crate::cli::{console, count, fraction};
use crate::play::{Length, play_matches};
use crate::{Error, Matchup};

const DEFAULT_GAMES: u64 = 100_000;
/// The finest takes about ten billion games.
const PRECISIONS: RangeInclusive<f64> = 0.000_01..=0.25;

#[derive(Args)]
pub(in crate::cli) struct MainJob {
    /// Two to four bots, one for each player; `sim bots` lists them
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', required = true)]
    bots: Vec<String>,
    /// Games for each rule set, as in 1000000, 1e6 or 1M [default: 100000]
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(allow_negative_numbers = true)]
    games: Option<u64>,
    /// Play until every win rate is known to plus or minus this, as in 0.001 or 0.1%; --games is
    /// then a cap
    #[arg(long, value_name = "SHARE", value_parser = fraction::within(PRECISIONS))]
    #[arg(allow_negative_numbers = true, conflicts_with = "shard")]
    precision: Option<f64>,
    /// Presets or rule files; `sim rules` lists the presets
    #[arg(long, value_name = "R,R", value_delimiter = ',', default_value = "classic,2024")]
    rules: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    /// Split each bot's results further
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<By>,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    long_run: ShardFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Seat,
}

impl MainJob {
    pub(in crate::cli) fn run(self, roster: &Roster) -> Result<(), Error> {
        let seed = self.long_run.state.seed(&self.dice);
        let bots = self.bots(roster)?;
        let rule_sets = self.changes.rule_sets(&self.rules)?;
        let matchup =
            |rules| Matchup::new(rules, &bots, seed).map(|m| m.with_max_pops(self.dice.max_pops()));
        let matchups: Vec<Matchup> = rule_sets.iter().map(matchup).try_collect()?;
        let name = format!("win-rates-{seed}.csv");
        let reads = [flags::inputs(&self.rules, &bots), self.long_run.files()].concat();
        let output = match self.long_run.is_shard() {
            true => self.output.file(&name, &reads)?,
            false => self.output.file_by_default(&name, &reads)?,
        };
        let rules = self.rules.iter().zip(&rule_sets);
        let experiment = long_run::experiment(&self.command(&bots, seed), seed, roster, rules);
        let run = self.long_run.begin(experiment)?;

        let (length, split) = (self.length(), self.split());
        let progress = Progress::new(0);
        let (mut matches, partial) = run
            .play(progress.follow(self.machine.runner()), |runner| {
                play_matches(runner, &matchups, length, split, |games| progress.expect(games))
            })?;
        drop(progress);

        matches.retain(|result| result.games() > 0);
        let precision = self.precision.filter(|_| partial.is_none());
        let results = WinRates::new(seed, matches).with_split(split).with_precision(precision);
        results.warnings().into_iter().for_each(console::warn);
        let (text, table) = (results.document().to_text(), results.table());
        if let Some(partial) = partial {
            return partial.show(self.output.format, &text, table);
        }
        output.deliver(&text, &table)
    }

    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        let bots = flags::parse_bots(registry, &self.bots)?;
        if !(2..=MAX_PLAYERS).contains(&bots.len()) {
            return Err(Error::input(format!(
                "--bots takes 2 to 4 bots, one for each player, not {}; \
                 a name may repeat, as in --bots greedy,random,random",
                bots.len()
            )));
        }
        Ok(bots)
    }

    fn length(&self) -> Length {
        let unless_given = if self.precision.is_some() { MAX_GAMES } else { DEFAULT_GAMES };
        Length { games: self.games.unwrap_or(unless_given), precision: self.precision }
    }

    fn split(&self) -> Split {
        self.by.map_or(Split::Entrant, |By::Seat| Split::Seat)
    }

    fn command(&self, bots: &[BotSpec], seed: u64) -> CommandLine {
        let line = CommandLine::main_job().list("--bots", bots).list("--rules", &self.rules);
        (self.changes.repeat(line))
            .flag("--games", self.length().games)
            .each("--precision", self.precision)
            .each("--by", self.by.map(|By::Seat| "seat"))
            .dice(seed, self.dice.max_pops())
    }
}

impl Sharded for MainJob {
    fn flags(&mut self) -> (&mut Changes, &mut ShardFlags) {
        (&mut self.changes, &mut self.long_run)
    }
}
