//! `Game`: a rule set for a number of players.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyDict, PyMapping, PyTuple};
use trouble_sim::RuleSet;
use trouble_sim::bots::{Bot, Registry};
use trouble_sim::engine::{Game, Key, Pop, Position};
use trouble_sim::reports::{StoredRules, draw_board};

use crate::errors::{exception, failed, refused};
use crate::roster::make_bot;
use crate::values::{PyOption, PyPosition};
use crate::{actions, observation};

/// A rule set for a number of players. `rules` is a preset or a rule file, and `changes` gives
/// settings other values, as in `{"finish": "any"}`.
#[pyclass(frozen, eq, hash, name = "Game", module = "trouble_sim")]
pub(crate) struct PyGame {
    pub(crate) game: Game,
    rules: RuleSet,
    /// The bots that have been asked for forecasts, since one may take seconds to prepare.
    judges: Mutex<HashMap<String, Box<dyn Bot>>>,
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

    fn with_players(rules: RuleSet, players: i64) -> PyResult<Self> {
        let refusal = |_| refused(format!("a game takes 2 to 4 players, not {players}"));
        let game = Game::new(rules.rules(), players.try_into().map_err(refusal)?);
        Ok(Self { game: game.map_err(refused)?, rules, judges: Mutex::default() })
    }

    pub(crate) fn track(&self) -> u8 {
        self.game.rules().settings().track
    }

    /// A `Position` or its text. One of other rules is checked against these.
    pub(crate) fn read_position(&self, given: &Bound<PyAny>) -> PyResult<Position> {
        if let Ok(known) = given.cast::<PyPosition>().map(Bound::get)
            && (std::ptr::eq(known.game.get(), self) || known.game.get() == self)
        {
            return Ok(known.position);
        }
        let text = given.str()?;
        let position = Position::parse(text.to_str()?, self.game.rules()).map_err(refused)?;
        let (listed, players) = (position.players(), self.game.players());
        if listed != players {
            return Err(refused(format!(
                "`{text}` has {listed} players, and this game has {players}; \
                 make a Game with players={listed}"
            )));
        }
        Ok(position)
    }

    /// A pop's text, or its number.
    pub(crate) fn read_pop(&self, given: &Bound<PyAny>) -> PyResult<Pop> {
        self.game.parse_pop(given.str()?.to_str()?).map_err(refused)
    }
}

/// The preset or the rule file that `rules` names.
pub(crate) fn load_rules(rules: PathBuf) -> PyResult<RuleSet> {
    RuleSet::load(&rules.to_string_lossy()).map_err(exception)
}

/// Python prints numbers, truths, words and their lists in forms that settings can read.
fn read_changes(changes: &Bound<PyMapping>) -> PyResult<Vec<(Key, String)>> {
    let read = |item: Bound<PyAny>| {
        let (key, value): (String, Bound<PyAny>) = item.extract()?;
        Ok((key.parse().map_err(refused)?, value.to_string()))
    };
    changes.items()?.into_iter().map(read).collect()
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (rules = "classic".into(), players = 2, changes = None))]
    #[pyo3(text_signature = "(rules='classic', players=2, changes=None)")]
    fn new(rules: PathBuf, players: i64, changes: Option<&Bound<PyMapping>>) -> PyResult<Self> {
        let changes = changes.map(read_changes).transpose()?.unwrap_or_default();
        Self::with_players(load_rules(rules)?.with(&changes).map_err(exception)?, players)
    }

    /// The number of players.
    #[getter]
    fn players(&self) -> usize {
        self.game.players()
    }

    /// Every setting of the rules, by its name.
    #[getter]
    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (settings, json) = (PyDict::new(py), py.import("json")?);
        for &key in Key::ALL {
            let (name, value) = StoredRules::field(self.game.rules().settings().setting(key));
            settings.set_item(name, json.call_method1("loads", (value.to_string(),))?)?;
        }
        Ok(settings)
    }

    /// The space of the ring on which each player starts.
    #[getter]
    fn starts(&self) -> Vec<usize> {
        self.game.seats().map(|seat| self.game.space(seat, 0)).collect()
    }

    /// The position before the first pop.
    #[getter]
    fn opening(this: &Bound<Self>) -> PyPosition {
        PyPosition::new(this, this.get().game.opening())
    }

    /// Every distinct pop, such as `"4"` or `"4:arrows"`, with its chance.
    #[getter]
    fn pops(&self) -> Vec<(String, f64)> {
        let pops = self.game.pops();
        let all: u32 = pops.iter().map(|(_, ways)| ways).sum();
        pops.iter()
            .map(|&(pop, ways)| (pop.to_string(), f64::from(ways) / f64::from(all)))
            .collect()
    }

    /// What each action of an environment or a `Batch` does. Pegs are counted from the front.
    #[getter]
    fn actions(&self) -> Vec<&'static str> {
        actions::names(&self.game).to_vec()
    }

    /// The name of each column of an observation, in order, with its greatest value.
    #[getter]
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        pyo3::types::IntoPyDict::into_py_dict(observation::columns(&self.game), py)
    }

    /// Reads a position such as `"h,h,3,f4/h,h,h,0 turn=2"`, and checks that the rules allow it.
    fn position(this: &Bound<Self>, text: &Bound<PyAny>) -> PyResult<PyPosition> {
        Ok(PyPosition::new(this, this.get().read_position(text)?))
    }

    /// The options of a pop: at least one, unless the game is over.
    fn options(
        this: &Bound<Self>,
        position: &Bound<PyAny>,
        pop: &Bound<PyAny>,
    ) -> PyResult<Vec<PyOption>> {
        Ok(PyOption::all(this, this.get().read_position(position)?, this.get().read_pop(pop)?))
    }

    /// Each player's chance of winning from a position, as a built-in bot sees it.
    #[pyo3(signature = (position, bot = "expectimax"))]
    fn forecast(&self, py: Python, position: &Bound<PyAny>, bot: &str) -> PyResult<Vec<f64>> {
        let position = self.read_position(position)?;
        let judges = || self.judges.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        // It is taken out while it thinks, so that other threads need not wait.
        let known = judges().remove(bot);
        let make = || make_bot(py, &Registry::standard(), bot, &self.game);
        let mut judge = known.map_or_else(make, Ok)?;
        let forecast = py.detach(|| judge.forecast(&position));
        judges().insert(bot.to_owned(), judge);
        let forecast = forecast.map_err(failed)?.ok_or_else(|| {
            refused(format!("`{bot}` gives no chances of winning; use expectimax, perfect or mcts"))
        })?;
        Ok(self.game.seats().map(|seat| forecast.chance(seat)).collect())
    }

    /// The board, as text.
    fn draw(&self, position: &Bound<PyAny>) -> PyResult<String> {
        let board = draw_board(&self.game, &self.read_position(position)?);
        Ok(anstream::adapter::strip_str(&board).to_string())
    }

    fn __repr__(&self) -> String {
        format!("<Game {} for {} players>", self.rules.name(), self.players())
    }

    /// A pickle holds the settings, so it needs no rule file.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let stored = serde_json::to_string(&this.get().rules).map_err(failed)?;
        let restore = this.get_type().getattr("_restore")?;
        (restore, (stored, this.get().players())).into_pyobject(this.py())
    }

    #[staticmethod]
    fn _restore(stored: &str, players: i64) -> PyResult<Self> {
        Self::with_players(serde_json::from_str(stored).map_err(refused)?, players)
    }
}
