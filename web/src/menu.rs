//! The bots and the rule sets that a request can pick from.
//!
//! Both lists are fixed before the first request. A name in a request is only ever compared with
//! them, never parsed, since a bot's parameters and a rule set's name can name files.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use trouble_bots::{BotSpec, Registry, roles};
use trouble_engine::{Game, Key, MAX_PLAYERS, PlayersError, Pop, Preset, Rules};
use trouble_lab::game::Record;
use trouble_lab::matchup::Player;
use trouble_lab::{Error, RuleSet};

use crate::form::{self, Values};
use crate::reply::Reply;
use crate::sketch::Start;

#[derive(Clone)]
pub(crate) struct Menu {
    rule_sets: Vec<RuleSet>,
    bots: Vec<BotSpec>,
    /// The bots that sit down with a person for the first game.
    opponents: Vec<String>,
    pub(crate) first_game: Game,
    pub(crate) opens_at: Room,
}

/// What the page shows first.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Room {
    Game,
    /// A position to set up.
    Position,
    Lab,
}

/// Rules and players, as a request picks them for a game, a hint or a question.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Order {
    pub(crate) rules: String,
    #[serde(default)]
    changes: Values,
    /// A bot for each seat, or `null` for a person.
    pub(crate) players: Vec<Option<String>>,
    /// The opening, if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    /// What has been popped there already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pop: Option<String>,
}

/// An order that can be met.
pub(crate) struct NewGame<'a> {
    /// It has no pops yet.
    pub(crate) record: Record,
    /// `None` in a person's seat.
    pub(crate) bots: Vec<Option<&'a BotSpec>>,
    pub(crate) pop: Option<Pop>,
}

impl Menu {
    /// The rule sets and bots that were given, then the presets and the bots that need no file.
    /// What was given sets up the first game, so it must be playable.
    pub(crate) fn new(
        registry: &Registry,
        rule_sets: Vec<RuleSet>,
        bots: Vec<BotSpec>,
    ) -> Result<Self, Error> {
        let presets = Preset::ALL.iter().map(|&preset| RuleSet::from(preset));
        let rule_sets = rule_sets.into_iter().chain(presets);
        let rule_sets = rule_sets.unique_by(|set| set.name().to_owned()).collect_vec();

        let mut opponents = bots.iter().take(MAX_PLAYERS - 1).map(BotSpec::to_string).collect_vec();
        let fits = |&players: &usize| rule_sets[0].rules().check_players(players).is_ok();
        let players = (opponents.len() + 1..=MAX_PLAYERS).find(fits);
        opponents.resize(players.map_or(opponents.len(), |it| it - 1), roles::STRONG.to_owned());
        let first = Game::new(rule_sets[0].rules(), opponents.len() + 1).map_err(Error::input)?;
        for bot in bots.iter().take(opponents.len()) {
            Player::of(bot, &first)?;
        }

        let usual = Game::new(&Preset::Classic.rules(), 2).map_err(Error::input)?;
        let built_in = registry.strategies().iter().filter_map(|s| registry.parse(s.name()).ok());
        let bots = built_in.filter(|bot| bot.prepare(&usual).is_ok()).chain(bots);
        let bots = bots.unique_by(BotSpec::to_string).collect();
        Ok(Self { rule_sets, bots, opponents, first_game: first, opens_at: Room::Game })
    }

    pub(crate) fn to_json(&self) -> Value {
        let rule_set = |set: &RuleSet| {
            let summary = preset_of(set).map_or("House rules.", |preset| preset.summary());
            let settings = form::values(set.rules(), Key::every());
            json!({"name": set.name(), "summary": summary, "settings": settings})
        };
        json!({
            "ruleSets": self.rule_sets.iter().map(rule_set).collect_vec(),
            "settings": Key::every().map(form::field).collect_vec(),
            "bots": self.bots.iter().map(BotSpec::to_string).collect_vec(),
            "people": roles::PEOPLE,
            "opponents": self.opponents,
            "opensAt": self.opens_at,
        })
    }

    pub(crate) fn rule_set(&self, name: &str) -> Result<&RuleSet, Error> {
        self.rule_sets.iter().find(|set| set.name() == name).ok_or_else(|| missing("rule set"))
    }

    pub(crate) fn bot(&self, name: &str) -> Result<&BotSpec, Error> {
        self.bots.iter().find(|bot| bot.to_string() == name).ok_or_else(|| missing("bot"))
    }

    /// The rules of an order, if its players can play them.
    pub(crate) fn rules(&self, order: &Order) -> Result<RuleSet, Reply> {
        let rules = self.rule_set(&order.rules)?.changed(&form::read(&order.changes)?)?;
        let Err(error) = rules.rules().check_players(order.players.len()) else { return Ok(rules) };
        let message = match error {
            PlayersError::Opening { listed, players } => format!(
                "The handicap has the pegs of {listed} players, and {players} are seated. Change either."
            ),
            other => other.to_string(),
        };
        Err(error.key().map_or(Error::input(error).into(), |key| Reply::blaming(key, &message)))
    }

    /// An order for these rules, as changes to the rule set that is most like them.
    pub(crate) fn order_for(&self, rules: &Rules, players: Vec<Option<String>>) -> Order {
        let changes = |set: &RuleSet| rules.settings().changes_from(set.rules().settings());
        let nearest = self.rule_sets.iter().min_by_key(|set| changes(set).len());
        let nearest = nearest.expect("the presets are on offer");
        let changes = form::values(rules, changes(nearest).iter().map(|change| change.key));
        Order { rules: nearest.name().to_owned(), changes, players, start: None, pop: None }
    }

    pub(crate) fn fill(&self, order: &Order) -> Result<NewGame<'_>, Reply> {
        let mut record = Record::new(&self.rules(order)?, order.players.clone())?;
        let bots =
            order.players.iter().map(|name| name.as_ref().map(|it| self.bot(it)).transpose());
        if let Some(start) = &order.start {
            record.start = start.read(&record)?;
        }
        let pop = order.pop.as_ref().map(|pop| record.game.parse_pop(pop)).transpose();
        Ok(NewGame { record, bots: bots.try_collect()?, pop: pop.map_err(Error::input)? })
    }
}

pub(crate) fn preset_of(rules: &RuleSet) -> Option<Preset> {
    Preset::ALL.iter().copied().find(|&preset| RuleSet::from(preset) == *rules)
}

fn missing(what: &str) -> Error {
    Error::input(format!("That {what} is not on offer; pick another."))
}
