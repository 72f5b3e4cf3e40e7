//! `Game`: a rule set for a number of players.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyMapping, PyString};
use trouble_lab::RuleSet;
use trouble_lab::experiment::Change;
use trouble_sim::bots::{Bot, Forecast};
use trouble_sim::engine::{Decision, Dice, Game, Pop, Position};

use crate::errors::{exception, failed, refused};
use crate::waiting::{BUILT_IN, make_bot};

/// A rule set for a number of players. `rules` is a preset, a rule file or another `Game`, and
/// `changes` gives settings other values, as in `{"finish": "any", "seat1.tries": 3, "slides": ["2+3"]}`.
/// There are two `players` by default, or four under `teams`.
#[pyclass(frozen, eq, hash, name = "Game", module = "trouble_sim")]
pub(crate) struct PyGame {
    pub(crate) game: Game,
    pub(crate) rules: RuleSet,
    /// The bots that have been asked, since one may take seconds to prepare.
    bots: Mutex<HashMap<String, Box<dyn Bot>>>,
}

impl PartialEq for PyGame {
    fn eq(&self, other: &Self) -> bool {
        (self.game.players(), self.game.rules()) == (other.game.players(), other.game.rules())
    }
}

impl Hash for PyGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.game.players(), self.game.rules().settings().to_store()).hash(state);
    }
}

impl PyGame {
    /// A game that comes from the library with no name.
    pub(crate) fn of(game: &Game) -> Self {
        let rules = RuleSet::new("custom", game.rules().clone());
        Self { game: game.clone(), rules, bots: Mutex::default() }
    }

    pub(crate) fn with_players(rules: RuleSet, players: i64) -> PyResult<Self> {
        let refusal = |_| refused(format!("a game takes 2 to 4 players, not {players}"));
        let game = Game::new(rules.rules(), players.try_into().map_err(refusal)?);
        Ok(Self { game: game.map_err(refused)?, rules, bots: Mutex::default() })
    }

    pub(crate) fn track(&self) -> u8 {
        self.game.rules().settings().track
    }

    /// A pop's text, or its number.
    pub(crate) fn read_pop(&self, given: &Bound<PyAny>) -> PyResult<Pop> {
        self.game.parse_pop(given.str()?.to_str()?).map_err(refused)
    }

    /// Puts some `questions` to the built-in bot of this `name`, with the GIL released.
    pub(crate) fn ask<T: Send>(
        &self,
        py: Python,
        name: &str,
        questions: impl FnOnce(&mut Asked) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let bots = || self.bots.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        // It is taken out while it thinks, so that other threads need not wait.
        let known = bots().remove(name);
        let bot = known.map_or_else(|| make_bot(py, &BUILT_IN, name, &self.game), Ok)?;
        let mut asked = Asked { game: &self.game, name, bot };
        let answer = py.detach(|| questions(&mut asked));
        bots().insert(name.to_owned(), asked.bot);
        answer
    }
}

/// A built-in bot that is being asked.
pub(crate) struct Asked<'a> {
    pub(crate) game: &'a Game,
    name: &'a str,
    bot: Box<dyn Bot>,
}

impl Asked<'_> {
    pub(crate) fn choose(&mut self, position: Position, pop: Pop, luck: u32) -> PyResult<usize> {
        let (_, luck) = Dice::new(luck.into(), 0).pop(self.game);
        let decision = Decision::new(self.game, position, pop, luck);
        if decision.options().len() == 1 {
            Ok(0)
        } else {
            self.bot.choose(&decision).map_err(failed)
        }
    }

    pub(crate) fn forecast(&mut self, position: &Position) -> PyResult<Forecast> {
        let advice = "use expectimax, perfect or mcts";
        let refusal = || refused(format!("`{}` gives no chances of winning; {advice}", self.name));
        self.bot.forecast(position).map_err(failed)?.ok_or_else(refusal)
    }
}

/// The rules of a `Game`, or the preset or the rule file that `rules` names.
pub(crate) fn read_rules(rules: &Bound<PyAny>) -> PyResult<RuleSet> {
    if let Ok(game) = rules.cast::<PyGame>() {
        return Ok(game.get().rules.clone());
    }
    let refusal =
        |_| refused(format!("rules: give a preset, a rule file or a Game, not {rules:?}"));
    let name: PathBuf = rules.extract().map_err(refusal)?;
    trouble_sim::RuleSet::load(&name.to_string_lossy()).map(Into::into).map_err(exception)
}

pub(crate) fn read_changes(changes: Option<&Bound<PyAny>>) -> PyResult<Vec<Change>> {
    let read = |item: Bound<PyAny>| {
        let (key, value): (String, Bound<PyAny>) = item.extract()?;
        Ok(Change { key: key.parse().map_err(refused)?, value: spelled(&value)? })
    };
    let Some(changes) = changes else { return Ok(Vec::new()) };
    let refusal = |_| refused("changes: give a dict with settings as its keys, such as 'finish'");
    changes.cast::<PyMapping>().map_err(refusal)?.items()?.into_iter().map(read).collect()
}

/// A value as a setting reads it. Anything that can be iterated, except text, is a list.
#[pyfunction]
pub(crate) fn spelled(value: &Bound<PyAny>) -> PyResult<String> {
    let items = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyString>());
    let Some(items) = items else { return Ok(value.to_string()) };
    let items: PyResult<Vec<_>> = items.map(|item| Ok(item?.to_string())).collect();
    Ok(format!("[{}]", items?.join(",")))
}
