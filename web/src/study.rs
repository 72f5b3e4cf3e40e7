//! The lab's three questions, each as an experiment of a size that a browser can wait for.

use std::sync::Mutex;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use trouble_bots::{Cost, Registry, roles};
use trouble_lab::experiment::{Compare, Tournament, Tune};
use trouble_lab::{Ending, Error, Event, Experiment, Results, RuleSet, Runner, Setup};
use trouble_reports::command::command_of;
use trouble_reports::{Report, files, rule_file};

use crate::menu::{Menu, Order, preset_of};
use crate::page::page_of;
use crate::reply::Reply;

/// The games of each card. With half as many, chance alone often makes a card miss its target.
const CARD_GAMES: u64 = 20_000;
const COMPARED_GAMES: u64 = 20_000;
const MOST_BOTS: usize = 6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    seed: u32,
    /// The rules to start from, and a seat for each player.
    table: Order,
    asks: Asks,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Asks {
    /// For house rules that are fair to the players of the table, who are all models of people.
    Fairness { names: Vec<String>, minutes: Option<f64> },
    /// What it does to play by these rules instead.
    Change(Order),
    /// Which of these bots is best.
    Strategy(Vec<String>),
}

/// A question that can be answered, given some time.
pub struct Study {
    experiment: Experiment,
    registry: Registry,
    menu: Menu,
    /// Who plays on the board, when the rules that it finds are tried there.
    players: Vec<Option<String>>,
}

impl Study {
    pub(crate) fn new(
        registry: &Registry,
        menu: &Menu,
        Question { seed, table, asks }: Question,
        of_host: &Setup,
    ) -> Result<Self, Reply> {
        // House rules get a name that is fit for their file, which the command will read.
        let named = |order, name| {
            let rules = menu.rules(order)?;
            let is_preset = preset_of(&rules).is_some();
            Ok::<_, Reply>(if is_preset {
                rules
            } else {
                RuleSet::new(name, rules.rules().clone())
            })
        };
        let mut setup = Setup::new([named(&table, "ours")?], seed.into());
        let mut players = vec![Some(roles::ADULT.to_owned()); table.players.len()];
        let mut experiment: Experiment = match &asks {
            Asks::Fairness { names, minutes } => {
                let model = |bot: &Option<String>| {
                    let model = bot.clone().filter(|it| roles::PEOPLE.contains(&it.as_str()));
                    model.ok_or_else(|| Error::input("Say how well each of you plays."))
                };
                let mut tune = Tune::default();
                tune.table = table.players.iter().map(model).try_collect()?;
                (tune.names, tune.max_minutes) = (names.clone(), *minutes);
                (tune.games, tune.max_changes, tune.skill_bot) = (Some(CARD_GAMES), 2, None);
                players.clone_from(&table.players);
                tune.into()
            }
            Asks::Change(order) => {
                setup.rules.push(named(order, "changed")?);
                if setup.rules[0].rules() == setup.rules[1].rules() {
                    return Err(Error::input("Both sets of rules are the same. Change one.").into());
                }
                let mut compare = Compare::default();
                (compare.players, compare.games) = (vec![players.len()], Some(COMPARED_GAMES));
                compare.into()
            }
            Asks::Strategy(bots) => {
                if !(2..=MOST_BOTS).contains(&bots.len()) {
                    return Err(Error::input(format!("Pick 2 to {MOST_BOTS} strategies.")).into());
                }
                let mut games = bots.iter().map(|bot| menu.bot(bot).map(|it| games_for(it.cost())));
                let mut tournament = Tournament::default();
                tournament.games = games.fold_ok(u64::MAX, u64::min)?;
                (tournament.bots, tournament.players) = (bots.clone(), vec![players.len()]);
                setup.externals.clone_from(&of_host.externals);
                tournament.into()
            }
        };
        (setup.max_pops, players[0]) = (of_host.max_pops, None);
        *experiment.setup_mut() = setup;
        Ok(Self { experiment, registry: registry.clone(), menu: menu.clone(), players })
    }

    /// Runs it, and has `send` pass lines of JSON to the page: its progress, and then its findings
    /// or an error.
    pub fn run(self, runner: Runner, send: impl Fn(String) + Clone + Send + Sync + 'static) {
        let (progress, send_progress) = (Mutex::new(Value::Null), send.clone());
        let runner = runner.with_registry(self.registry.clone()).with_listener(move |event| {
            let (Some((key, news)), Ok(mut progress)) = (news(event), progress.lock()) else {
                return;
            };
            if progress[key] != news {
                progress[key] = news;
                send_progress(format!("{progress}\n"));
            }
        });
        let last = match self.experiment.run(&runner) {
            Ok(Ending::Whole(results)) => self.findings(&results).into(),
            Ok(_) => return,
            Err(error) => Reply::from(error),
        };
        send(last.text + "\n");
    }

    fn findings(&self, results: &Results) -> Value {
        let experiment = results.experiment();
        let rule_sets = &experiment.setup().rules;
        let inputs = rule_sets.iter().filter(|rules| preset_of(rules).is_none());
        let inputs = inputs.map(|rules| (rules.source(), rule_file(rules).into()));
        let text = |(name, bytes): (&str, Vec<u8>)| {
            (name.to_owned(), String::from_utf8_lossy(&bytes).into())
        };
        let to_try = |title: String, rules: &RuleSet| json!({"title": title, "order": self.menu.order_for(rules.rules(), self.players.clone())});
        let trials = match results {
            Results::Tune(tuning) => (('A'..).zip(&tuning.cards))
                .map(|(letter, card)| to_try(format!("Card {letter}"), &card.rules))
                .collect(),
            Results::Compare(_) => vec![to_try("The changed rules".to_owned(), &rule_sets[1])],
            _ => Vec::new(),
        };
        json!({
            "files": Map::from_iter(files::of(results, page_of).into_iter().map(text)),
            "inputs": Map::from_iter(inputs),
            "command": command_of(&experiment, "sim").to_string(),
            "warnings": results.warnings(),
            "trials": trials,
        })
    }
}

/// The games of each match-up, if its slowest bot has this cost.
fn games_for(cost: Cost) -> u64 {
    match cost {
        Cost::Quick => 24_000,
        Cost::Learns => 2400,
        Cost::Thinks => 240,
    }
}

/// What an event changes in the progress: the stage, or how many percent of it are done.
fn news(event: Event) -> Option<(&'static str, Value)> {
    Some(match event {
        Event::Stage(stage) => ("stage", stage.into()),
        Event::Games { played, expected } => ("percent", (100 * played / expected?.max(1)).into()),
        _ => return None,
    })
}
