//! `sim compare`: what rule changes do.

use clap::Args;
use itertools::Itertools;
use trouble_engine::Preset;
use trouble_reports::lab::{Comparison, ComparisonSetup};
use trouble_reports::{Manifest, Report};

use super::merge::Sharded;
use crate::cli::command_line::CommandLine;
use crate::cli::flags::{self, Changes, DiceFlags, MAX_GAMES, MachineFlags};
use crate::cli::lab_flags::LabFlags;
use crate::cli::long_run::{self, ShardFlags};
use crate::cli::progress::Progress;
use crate::cli::roster::Roster;
use crate::cli::save::FolderFlags;
use crate::cli::{console, count};
use crate::lab::{Axis, Bench, Grid, STYLES};
use crate::{Error, RuleSet};

const CSV: &str = Comparison::FILES[0];
const REPORT: &str = Comparison::FILES[1];

const EXAMPLES: &str = "\
Examples:
  sim compare classic 2024 --players 4
      See what the 2024 edition changed.
  sim compare classic ours.toml --players 2,3,4 --out ours
      Try a rule file, and write ours/report.html and ours/compare.csv.
  sim compare classic --vary pegs=2,3,4 --vary 'entry_rolls=[6]|[1,6]' --bot greedy
      Sweep a grid of six rule sets.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("out", |out| out.value_name("PATH").help(
    "The folder for the results, or one .csv, .json or .html file [default: a new folder under \
     results/]"
)))]
pub(in crate::cli) struct Compare {
    /// Presets or rule files, each compared with the first [default: classic 2024; with --vary,
    /// classic]
    #[arg(value_name = "R", value_delimiter = ',')]
    rules: Vec<String>,
    /// The same as R
    #[arg(long = "rules", value_name = "R,R", value_delimiter = ',', conflicts_with = "rules")]
    flagged_rules: Vec<String>,
    /// The numbers of players, from 2 to 4; each is compared in turn
    #[arg(long, value_name = "N,N", value_delimiter = ',', default_value = "4")]
    #[arg(value_parser = count::players, allow_negative_numbers = true)]
    players: Vec<usize>,
    /// The styles of play: each bot in turn takes every seat
    #[arg(long = "bot", alias = "bots", value_name = "BOT,BOT", value_delimiter = ',')]
    #[arg(default_values = STYLES)]
    bots: Vec<String>,
    /// Try each value of a setting, as in pegs=2,3,4 or 'finish=exact|any'; repeat it for a grid
    #[arg(long, value_name = "KEY=A|B|C")]
    vary: Vec<Axis>,
    #[command(flatten)]
    changes: Changes,
    /// Games for each rule set and bot, as in 1000000, 1e6 or 1M
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(default_value = "100000", allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    lab: LabFlags,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    output: FolderFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    long_run: ShardFlags,
}

impl Compare {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let (seed, names) = (self.long_run.state.seed(&self.dice), self.names());
        let bases: Vec<RuleSet> = names.iter().map(|n| self.changes.rule_set(n)).try_collect()?;
        let Grid { rule_sets, variants } = self.grid(&bases)?;
        let cast = self.lab.cast(roster, &self.bots)?;
        let line = self.command(seed);
        let command = roster.equip(line.clone()).to_string();
        let named = rule_sets.iter().map(|rules| (rules.name(), rules.rules()));
        let manifest = Manifest::new("compare", &command, seed, named);
        let bots = cast.styles.iter().chain(&cast.strong);
        let reads = [flags::inputs(&names, bots), self.long_run.files()].concat();
        let output = self.output.folder_or_file(manifest, &[CSV, REPORT], &reads)?;

        let players = self.players.iter().copied().sorted().dedup().collect_vec();
        let (max_pops, seconds_per_pop) = (self.dice.max_pops(), self.lab.seconds_per_pop);
        let runner = &self.machine.runner();
        let bench = |&players| Bench { runner, players, seed, max_pops, seconds_per_pop };
        players.iter().try_for_each(|players| bench(players).check(&rule_sets, &cast))?;
        let given = names.iter().zip(&bases);
        let run = self.long_run.begin(long_run::experiment(&line, seed, roster, given))?;

        let matchups = players.len() * rule_sets.len() * cast.matchups();
        let progress = Progress::new(self.games.saturating_mul(matchups as u64));
        let (trials, partial) = run.play(progress.follow(runner.clone()), |runner| {
            let play = |n| Bench { runner, ..bench(n) }.compare(&rule_sets, &cast, self.games);
            players.iter().map(play).flatten_ok().try_collect::<_, Vec<_>, _>()
        })?;
        drop(progress);

        if let Some(partial) = &partial
            && trials.is_empty()
        {
            return partial.show_nothing(self.output.format);
        }
        let varied = self.vary.iter().map(|axis| axis.key).collect();
        let comparison =
            Comparison::new(ComparisonSetup::new(variants, varied, seed, seconds_per_pop), trials);
        if let Some(partial) = partial {
            return partial.show(
                self.output.format,
                &comparison.document().to_text(),
                comparison.table(),
            );
        }
        let comparison = comparison.with_command(command).with_notes(roster.notes());
        comparison.warnings().into_iter().for_each(console::warn);
        let (text, table) = (comparison.document().to_text(), comparison.table());
        output.with_notes(roster.notes()).deliver_folder(&text, &table, comparison.files())
    }

    fn names(&self) -> Vec<String> {
        let given = [&self.rules[..], &self.flagged_rules].concat();
        if !given.is_empty() {
            return given;
        }
        let second = self.vary.is_empty().then_some(Preset::Edition2024);
        [Preset::Classic].into_iter().chain(second).map(|preset| preset.to_string()).collect()
    }

    fn grid(&self, bases: &[RuleSet]) -> Result<Grid, Error> {
        if let Some(Axis { key, .. }) =
            self.vary.iter().find(|a| self.changes.keys().contains(&a.key))
        {
            return Err(Error::input(format!("`{key}` is in both --set and --vary; keep one")));
        }
        Grid::new(bases, &self.vary)
    }

    fn command(&self, seed: u64) -> CommandLine {
        let line = CommandLine::new("compare").list("--rules", self.names());
        let line = self.changes.repeat(line).each("--vary", &self.vary);
        let line = line.list("--players", &self.players).list("--bot", &self.bots);
        self.lab.repeat(line.flag("--games", self.games)).dice(seed, self.dice.max_pops())
    }
}

impl Sharded for Compare {
    fn flags(&mut self) -> (&mut Changes, &mut ShardFlags) {
        (&mut self.changes, &mut self.long_run)
    }
}
