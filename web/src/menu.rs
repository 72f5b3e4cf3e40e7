//! The bots and the rule sets that a request can pick from.
//!
//! Both lists are fixed before the first request. A name in a request is only ever compared with
//! them, never parsed, since a bot's parameters and a rule set's name can name files.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use trouble_bots::{BotSpec, Registry, roles};
use trouble_engine::{Game, Key, MAX_PLAYERS, PlayersError, Pop, Preset};
use trouble_lab::game::Record;
use trouble_lab::matchup::Player;
use trouble_lab::{Error, RuleSet};

use crate::reply::Reply;
use crate::sketch::Start;

pub(crate) struct Menu {
    rule_sets: Vec<RuleSet>,
    bots: Vec<BotSpec>,
    /// The bots that sit down with a person for the first game.
    opponents: Vec<String>,
    pub(crate) first_game: Game,
    /// Whether the page opens on a position to set up, and not on a new game.
    pub(crate) begins_with_position: bool,
}

/// A request for a new game, or for a hint at its start.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Order {
    rules: String,
    #[serde(default)]
    changes: BTreeMap<String, String>,
    /// A bot for each seat, or `null` for a person.
    players: Vec<Option<String>>,
    /// The opening, if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    /// What has been popped there already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pop: Option<String>,
}

/// An order that can be met.
pub(crate) struct NewGame<'a> {
    pub(crate) order: Order,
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
        Ok(Self { rule_sets, bots, opponents, first_game: first, begins_with_position: false })
    }

    pub(crate) fn to_json(&self) -> Value {
        let rule_set = |set: &RuleSet| {
            let value = |key: Key| match set.rules().settings().value(key) {
                trouble_engine::Value::UNSET => (key.to_string(), "".into()),
                value => (key.to_string(), value.to_string().into()),
            };
            let preset = Preset::ALL.iter().find(|&&preset| RuleSet::from(preset) == *set);
            json!({
                "name": set.name(),
                "summary": preset.map_or("House rules.", |preset| preset.summary()),
                "settings": Map::from_iter(Key::every().map(value)),
            })
        };
        let setting = |key: Key| {
            json!({
                "key": key.name(),
                "scope": key.scope().map(|scope| format!("Only for {}", scope.words())),
                "meaning": key.meaning(),
                "values": key.plain_values(),
                "choices": key.choices().iter().map(ToString::to_string).collect_vec(),
            })
        };
        json!({
            "ruleSets": self.rule_sets.iter().map(rule_set).collect_vec(),
            "settings": Key::every().map(setting).collect_vec(),
            "bots": self.bots.iter().map(BotSpec::to_string).collect_vec(),
            "opponents": self.opponents,
            "beginsWithPosition": self.begins_with_position,
        })
    }

    pub(crate) fn fill(&self, order: Order) -> Result<NewGame<'_>, Reply> {
        let missing = |what| Error::input(format!("That {what} is not on offer; pick another."));
        let base = self.rule_sets.iter().find(|set| set.name() == order.rules);
        let change = |(key, to): (&String, &String)| {
            let key: Key = key.parse().map_err(Error::input)?;
            // The form leaves a scoped setting empty where it is not given.
            let is_unset = key.scope().is_some() && to.trim().is_empty();
            Ok((key, if is_unset { trouble_engine::Value::UNSET.to_string() } else { to.clone() }))
        };
        let changes = order.changes.iter().map(change).collect::<Result<Vec<_>, Error>>()?;
        let rules = base.ok_or_else(|| missing("rule set"))?.changed(&changes)?;
        if let Err(error) = rules.rules().check_players(order.players.len())
            && let Some(key) = error.key()
        {
            let message = match error {
                PlayersError::Opening { listed, players } => format!(
                    "This has the pegs of {listed} players, and {players} are seated. Change either."
                ),
                other => other.to_string(),
            };
            return Err(Reply::blaming(key, &message));
        }

        let bot = |name: &String| {
            self.bots.iter().find(|bot| bot.to_string() == *name).ok_or_else(|| missing("bot"))
        };
        let bots =
            order.players.iter().map(|name| name.as_ref().map(bot).transpose()).try_collect()?;

        let mut record = Record::new(&rules, order.players.clone())?;
        if let Some(start) = &order.start {
            record.start = start.read(&record)?;
        }
        let pop = order.pop.as_ref().map(|pop| record.game.parse_pop(pop)).transpose();
        Ok(NewGame { order, record, bots, pop: pop.map_err(Error::input)? })
    }
}
