//! `Game`: a rule set for a number of players.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use trouble_lab::RuleSet;
use trouble_sim::bots::Bot;
use trouble_sim::engine::{Game, Pop};

use crate::errors::{exception, refused};

/// A rule set for a number of players. `rules` is a preset or a rule file, and `changes` gives
/// settings other values, as in `{"finish": "any", "seat1.tries": 3, "slides": ["2+3"]}`.
/// There are two `players` by default, or four under `teams`.
#[pyclass(frozen, eq, hash, name = "Game", module = "trouble_sim")]
pub(crate) struct PyGame {
    pub(crate) game: Game,
    pub(crate) rules: RuleSet,
    /// The bots that have been asked for forecasts, since one may take seconds to prepare.
    pub(crate) judges: Mutex<HashMap<String, Box<dyn Bot>>>,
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
        Self { game: game.clone(), rules, judges: Mutex::default() }
    }

    pub(crate) fn with_players(rules: RuleSet, players: i64) -> PyResult<Self> {
        let refusal = |_| refused(format!("a game takes 2 to 4 players, not {players}"));
        let game = Game::new(rules.rules(), players.try_into().map_err(refusal)?);
        Ok(Self { game: game.map_err(refused)?, rules, judges: Mutex::default() })
    }

    pub(crate) fn track(&self) -> u8 {
        self.game.rules().settings().track
    }

    /// A pop's text, or its number.
    pub(crate) fn read_pop(&self, given: &Bound<PyAny>) -> PyResult<Pop> {
        self.game.parse_pop(given.str()?.to_str()?).map_err(refused)
    }
}

/// The preset or the rule file that `rules` names.
pub(crate) fn load_rules(rules: PathBuf) -> PyResult<RuleSet> {
    trouble_sim::RuleSet::load(&rules.to_string_lossy()).map(Into::into).map_err(exception)
}
