//! `sim --bots A,B`: win rates under each rule set.

use std::path::Path;

use clap::{Args, ValueEnum};
use itertools::Itertools;
use trouble_bots::Registry;
use trouble_engine::MAX_PLAYERS;
use trouble_reports::{MatchResult, Split, WinRates, grouped};

use crate::cli::destination::Destination;
use crate::cli::flags::{self, Changes, DiceFlags, Format, MAX_GAMES, MachineFlags, OutputFlags};
use crate::cli::progress::Progress;
use crate::cli::{console, count};
use crate::{Error, Matchup};

const RESULTS_FOLDER: &str = "results";

#[derive(Args)]
pub(in crate::cli) struct MainJob {
    /// Two to four bots, one for each player; `sim bots` lists them
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', required = true)]
    bots: Vec<String>,
    /// Games for each rule set, as in 1000000, 1e6 or 1M
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(default_value = "100000", allow_negative_numbers = true)]
    games: u64,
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
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Seat,
}

impl MainJob {
    pub(in crate::cli) fn run(self, registry: &Registry) -> Result<(), Error> {
        let seed = self.dice.seed();
        let matchups = self.matchups(registry, seed)?;
        let destination = self.destination(seed)?;

        let progress = Progress::new(self.games * matchups.len() as u64);
        let runner = progress.follow(self.machine.runner());
        let play = |matchup| match self.by {
            Some(By::Seat) => runner.play_match_by_seat(matchup, self.games),
            None => runner.play_match(matchup, self.games),
        };
        let results = WinRates { seed, matches: matchups.iter().map(play).try_collect()? };
        drop(progress);

        results.matches.iter().for_each(|result| self.warn_of_unfinished(result));
        let split = self.by.map_or(Split::Entrant, |By::Seat| Split::Seat);
        self.output.deliver_table(&results.to_text(split), &results.to_table(split), destination)
    }

    fn matchups(&self, registry: &Registry, seed: u64) -> Result<Vec<Matchup>, Error> {
        let bots = flags::parse_bots(registry, &self.bots)?;
        if !(2..=MAX_PLAYERS).contains(&bots.len()) {
            return Err(Error::input(format!(
                "--bots takes 2 to 4 bots, one for each player, not {}; \
                 a name may repeat, as in --bots greedy,random,random",
                bots.len()
            )));
        }
        let matchup =
            |rules| Ok(Matchup::new(rules, &bots, seed)?.with_max_pops(self.dice.max_pops()));
        self.changes.rule_sets(&self.rules)?.iter().map(matchup).collect()
    }

    fn destination(&self, seed: u64) -> Result<Option<Destination>, Error> {
        let name = format!("win-rates-{seed}.csv");
        match self.output.destination(&name)? {
            None if self.output.format == Format::Table => {
                Destination::new_file(Path::new(RESULTS_FOLDER), &name).map(Some)
            }
            chosen => Ok(chosen),
        }
    }

    fn warn_of_unfinished(&self, result: &MatchResult) {
        if result.unfinished > 0 {
            console::warn(format_args!(
                "{}: {} of {} games were unfinished at the cap of {} pops, and have no winner. \
                 Some rules can jam; if these are only slow, raise --max-pops.",
                result.rules,
                grouped(result.unfinished),
                grouped(result.games()),
                grouped(self.dice.max_pops().into()),
            ));
        }
    }
}
