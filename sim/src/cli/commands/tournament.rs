//! `sim tournament`: a round robin or a gauntlet, with ratings and a report.

use clap::Args;
use itertools::Itertools;
use trouble_bots::{BotSpec, Registry};
use trouble_reports::tournament::{Setup, TournamentResults};
use trouble_reports::{Manifest, Report, counted, grouped};

use super::merge::Sharded;
use crate::Error;
use crate::cli::command_line::CommandLine;
use crate::cli::flags::{self, Changes, DiceFlags, MAX_GAMES, MachineFlags};
use crate::cli::long_run::{self, ShardFlags};
use crate::cli::progress::Progress;
use crate::cli::roster::Roster;
use crate::cli::save::FolderFlags;
use crate::cli::{console, count};
use crate::tournament::{GameId, Tournament};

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
    /// The numbers of players, from 2 to 4; with fewer bots than players, bots repeat
    #[arg(long, value_name = "N,N", value_delimiter = ',', default_value = "2")]
    #[arg(value_parser = count::players, allow_negative_numbers = true)]
    players: Vec<usize>,
    /// Games for each rule set and match-up, as in 1000000, 1e6 or 1M
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(default_value = "100000", allow_negative_numbers = true)]
    games: u64,
    /// Presets or rule files; `sim rules` lists the presets
    #[arg(long, value_name = "R,R", value_delimiter = ',', default_value = "classic,2024")]
    rules: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    output: FolderFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    long_run: ShardFlags,
}

impl TournamentCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let (seed, bots) = (self.long_run.state.seed(&self.dice), self.field(roster)?);
        let rule_sets = self.changes.rule_sets(&self.rules)?;
        let players = self.players.iter().copied().unique().collect();
        let mut setup = Setup::new(names_of(&bots), players, self.games, self.dice.max_pops());
        setup.is_gauntlet = self.gauntlet.is_some();
        let tournament = Tournament::new(&setup, &bots, &rule_sets, seed)?;
        let games = self.all_games(&tournament)?;
        let rules = rule_sets.iter().map(|set| (set.name(), set.rules()));
        let command = self.repeat(&setup, &bots, seed);
        let manifest =
            Manifest::new(TournamentResults::KIND, roster.equip(command.clone()), seed, rules);
        let manifest = setup.record(manifest).with_notes(roster.notes());
        let reads = [flags::inputs(&self.rules, &bots), self.long_run.files()].concat();
        let output = self.output.folder(manifest.clone(), &TournamentResults::FILES, &reads)?;
        let given = self.rules.iter().zip(&rule_sets);
        let run = self.long_run.begin(long_run::experiment(&command, seed, roster, given))?;

        console::note(format_args!(
            "Playing {} of {}: {} in all.",
            counted(tournament.matchups(), "match-up"),
            counted(self.games, "game"),
            counted(games, "game"),
        ));
        let progress = Progress::new(games);
        let (standings, partial) = run.play(progress.follow(self.machine.runner()), |runner| {
            tournament.play(runner, |game| roster.equip(self.replay(&game)).to_string())
        })?;
        drop(progress);

        if let Some(partial) = &partial
            && standings.is_empty()
        {
            return partial.show_nothing(self.output.format);
        }
        let results = TournamentResults::new(manifest, setup, standings);
        if let Some(partial) = partial {
            return partial.show(
                self.output.format,
                &results.document().to_text(),
                results.table(),
            );
        }
        results.warnings().into_iter().for_each(console::warn);
        output.deliver_folder(&results.document().to_text(), &results.table(), results.files())
    }

    /// The bots, after the one that runs the gauntlet if there is one.
    fn field(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        let mut bots = flags::parse_bots(registry, &self.bots)?;
        if let Some(challenger) = flags::parse_bots(registry, self.gauntlet.as_slice())?.pop() {
            if let Some(listed) = bots.iter().position(|bot| *bot == challenger) {
                bots.remove(listed);
            }
            bots.insert(0, challenger);
        }
        if !(2..=Setup::MOST_BOTS).contains(&bots.len()) {
            return Err(Error::input(format!(
                "a tournament takes 2 to {} bots, not {}, as in --bots random,greedy,expectimax",
                Setup::MOST_BOTS,
                bots.len()
            )));
        }
        Ok(bots)
    }

    fn all_games(&self, tournament: &Tournament) -> Result<u64, Error> {
        let games = tournament.matchups().checked_mul(self.games);
        games.filter(|&games| games <= MAX_GAMES).ok_or_else(|| {
            Error::input(format!(
                "{} of {} are more than the {} games that one run can play; lower --games",
                counted(tournament.matchups(), "match-up"),
                counted(self.games, "game"),
                grouped(MAX_GAMES),
            ))
        })
    }

    fn repeat(&self, setup: &Setup, bots: &[BotSpec], seed: u64) -> CommandLine {
        let line = CommandLine::new(TournamentResults::KIND)
            .list("--bots", bots)
            .each("--gauntlet", bots.first().filter(|_| setup.is_gauntlet))
            .list("--players", &setup.players)
            .list("--rules", &self.rules);
        self.changes.repeat(line).flag("--games", self.games).dice(seed, setup.max_pops)
    }

    fn replay(&self, game: &GameId) -> CommandLine {
        let line = CommandLine::new("replay").flag("--rules", &self.rules[game.rule_set]);
        let line = self.changes.repeat(line).list("--bots", &game.matchup.bots);
        line.dice(game.matchup.seed, game.matchup.max_pops).flag("--game", game.number)
    }
}

impl Sharded for TournamentCommand {
    fn flags(&mut self) -> (&mut Changes, &mut ShardFlags) {
        (&mut self.changes, &mut self.long_run)
    }
}

/// A bot that is listed again is a rival of its own, as in `greedy (2)`.
fn names_of(bots: &[BotSpec]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for bot in bots {
        let numbered = (2..).map(|copy| format!("{bot} ({copy})"));
        let mut choices = std::iter::once(bot.to_string()).chain(numbered);
        names.extend(choices.find(|name| !names.contains(name)));
    }
    names
}
