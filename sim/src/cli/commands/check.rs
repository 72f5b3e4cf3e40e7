//! `sim check`: does a bot keep to the protocol, and can its results be repeated?

use std::time::{Duration, Instant};

use clap::Args;
use itertools::Itertools;
use trouble_bots::{BotSpec, Registry, SpecError};
use trouble_engine::{Decision, Dice, Game};
use trouble_lab::matchup::Player;
use trouble_reports::{Listing, Table, grouped};

use crate::cli::{Changes, OutputFlags, console, count, flags, question};
use crate::{Conformance, Error};

const MAX_GAMES: u64 = 1_000_000;
/// A fault may need the right luck, so one decision is tried with many, while time allows.
const LUCKS: u64 = 1000;
const LUCK_TIME: Duration = Duration::from_secs(2);

const EXAMPLES: &str = "\
Examples:
  sim check mine --external 'mine=python3 mybot.py'
      Check a bot under both editions, with two, three and four players.
  sim check mine --external 'mine=python3 mybot.py' --position h,h,3,9/h,h,h,0 --pop 6
      Ask it one decision.
  sim check --position h,h,3,9/h,h,h,0 --pop 6 --print-input | python3 mybot.py
      Run the program yourself, to see all that it prints.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Check {
    /// The bot to check
    #[arg(required_unless_present = "print_input")]
    bot: Option<String>,
    /// Presets or rule files [default: classic,2024, or classic with --position]
    #[arg(long, value_name = "R,R", value_delimiter = ',')]
    rules: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    /// The numbers of players, from 2 to 4 [default: all that the rules allow]
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    #[arg(value_parser = count::players)]
    #[arg(conflicts_with = "position")]
    players: Vec<usize>,
    /// Games for each rule set and number of players
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(default_value = "10", conflicts_with = "position")]
    games: u64,
    /// The seed of the dice
    #[arg(long, value_name = "S", default_value = "1")]
    #[arg(value_parser = count::seed)]
    seed: u64,
    /// Ask only about this position
    #[arg(long, value_name = "P", requires = "pop")]
    position: Option<String>,
    /// The pop in that position: 4 or 4:arrows
    #[arg(long, requires = "position")]
    pop: Option<String>,
    /// Print the lines that a program would read for that decision, and run nothing
    #[arg(long, requires = "position", conflicts_with_all = ["format", "out", "overwrite"])]
    print_input: bool,
    #[command(flatten)]
    output: OutputFlags,
}

impl Check {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        let bot = || find(registry, self.bot.as_deref().unwrap_or_default());
        let (Some(position), Some(pop)) = (&self.position, &self.pop) else {
            return self.check_games(&bot()?);
        };
        let name = self.rules.iter().at_most_one().map_err(|_| {
            Error::input("a position belongs to one rule set; give one").context("--rules")
        })?;
        let rule_set = self.changes.rule_set(name.map_or(flags::CLASSIC, String::as_str))?;
        let (game, position, pop) = question::read(rule_set.rules(), position, pop)?;
        let with_luck = |block| {
            let (_, luck) = Dice::new(self.seed, block).pop(&game);
            Decision::new(&game, position, pop, luck)
        };
        if with_luck(0).options().len() < 2 {
            return Err(Error::input(format!(
                "the pop {pop} leaves no choice in {position}, so no bot is asked; try another"
            )));
        }
        if self.print_input {
            let parameters =
                bot().map(|bot| bot.arguments().undeclared().clone()).unwrap_or_default();
            return console::print(&trouble_lab::protocol::sample_input(
                &with_luck(0),
                &parameters,
            ));
        }
        self.check_decision(&bot()?, &game, with_luck)
    }

    fn check_games(&self, bot: &BotSpec) -> Result<(), Error> {
        let editions = [flags::CLASSIC, "preset:2024"].map(str::to_owned);
        let names = if self.rules.is_empty() { &editions[..] } else { &self.rules };
        let mut games = Vec::new();
        for rule_set in self.changes.setup(names)?.rule_sets()? {
            for players in flags::player_counts(&rule_set, &self.players)? {
                let game = Game::new(rule_set.rules(), players).map_err(Error::input)?;
                games.push((rule_set.name().to_owned(), game));
            }
        }
        let output = self.output.file("check.csv", &flags::inputs(&self.rules, [bot]))?;

        let checks = Conformance { games: self.games as usize, seed: self.seed };
        let (mut rows, mut text) = (Vec::new(), String::new());
        for (rules, game) in &games {
            let setting = format!("{rules}, {} players", game.players());
            let decisions = checks.check(bot, game).map_err(|e| e.context(&setting))? as u64;
            text += &format!("{setting}: {} decisions\n", grouped(decisions));
            rows.push((rules, game.players(), decisions));
        }
        let table = Table::of(rows)
            .text("rules", |(rules, ..)| rules)
            .count("players", |(_, players, _)| players as u64)
            .text("bot", |_| bot)
            .count("decisions", |(.., decisions)| decisions)
            .finish();
        text += &format!(
            "\n`{bot}` passes: every answer was legal, and the same alone, in a batch and when \
             asked again.\n"
        );
        output.deliver(&Listing { text, table })
    }

    fn check_decision<'a>(
        &self,
        bot: &BotSpec,
        game: &Game,
        with_luck: impl Fn(u64) -> Decision<'a>,
    ) -> Result<(), Error> {
        let output = self.output.file("check.csv", &flags::inputs(&self.rules, [bot]))?;
        let mut player = Player::of(bot, game)?;
        let choice = player.choose(&with_luck(0))?;
        let started = Instant::now();
        for block in (0..LUCKS).take_while(|_| started.elapsed() < LUCK_TIME) {
            let decision = with_luck(block);
            let choice = player.choose(&decision)?;
            trouble_lab::ask_again(&mut player, &decision, choice)?;
        }
        let option = with_luck(0).options()[choice];
        let table = Table::of([option]).text("bot", |_| bot).text("option", |it| it);
        let table = table.text("result", |it| it.result()).finish();
        let text = format!("`{bot}` chooses `{option}`, which leads to {}\n", option.result());
        output.deliver(&Listing { text, table })
    }
}

fn find(registry: &Registry, bot: &str) -> Result<BotSpec, Error> {
    registry.parse(bot).map_err(|error| match error {
        SpecError::Unknown(_) => Error::input(error).with_advice(
            "A program needs a name, as in: sim check mine --external 'mine=python3 mybot.py'",
        ),
        _ => Error::input(error),
    })
}
