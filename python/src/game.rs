//! `Game`: a rule set for a number of players.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyDict, PyMapping, PyString, PyTuple};
use trouble_lab::experiment::Change;
use trouble_lab::matchup::players_for;
use trouble_lab::{RuleSet, env, settings_of};
use trouble_reports::draw_board;
use trouble_sim::bots::{Bot, Forecast};
use trouble_sim::engine::{Decision, Dice, Game, Pop, Position, Preset};

use crate::errors::{exception, failed, refused};
use crate::values::{PyOption, PyPosition, read_position, read_unfinished};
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

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (rules = None, players = None, changes = None))]
    #[pyo3(text_signature = "(rules='classic', players=None, changes=None)")]
    fn new(
        rules: Option<&Bound<PyAny>>,
        players: Option<i64>,
        changes: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let listed = rules.and_then(|it| it.cast::<Self>().ok()).map_or(2, |it| it.get().players());
        let changes =
            Vec::from_iter(read_changes(changes)?.into_iter().map(|it| (it.key, it.value)));
        let rules = rules.map_or(Ok(Preset::Classic.into()), read_rules)?;
        let rules = rules.with(&changes).map_err(exception)?;
        let usual = players_for(rules.rules(), listed) as i64;
        Self::with_players(rules, players.unwrap_or(usual))
    }

    #[getter]
    fn players(&self) -> usize {
        self.game.players()
    }

    /// Every setting of the rules by its name, and those given for some players, as `seat1.tries`.
    #[getter]
    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = serde_json::Value::from(settings_of(self.game.rules()));
        py.import("json")?.call_method1("loads", (json.to_string(),))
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
        let all = f64::from(self.game.ways());
        self.game
            .pops()
            .iter()
            .map(|&(pop, ways)| (pop.to_string(), f64::from(ways) / all))
            .collect()
    }

    /// What each action of an environment or a `Batch` does. Pegs are counted from the front.
    #[getter]
    fn actions(&self) -> Vec<String> {
        env::action_names(&self.game)
    }

    /// The name of each column of an observation, in order, with its greatest value.
    #[getter]
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        pyo3::types::IntoPyDict::into_py_dict(env::columns(&self.game), py)
    }

    /// The name of each column of `observation="features"`.
    #[getter]
    fn features(&self) -> Vec<&str> {
        env::FEATURES.into()
    }

    /// Reads a position such as `"h,h,3,f4/h,h,h,0 turn=2"`, and checks that the rules allow it.
    fn position(this: &Bound<Self>, text: &Bound<PyAny>) -> PyResult<PyPosition> {
        Ok(PyPosition::new(this, read_position(this.get(), text)?))
    }

    /// The options of a pop: at least one, unless the game is over.
    fn options(
        this: &Bound<Self>,
        position: &Bound<PyAny>,
        pop: &Bound<PyAny>,
    ) -> PyResult<Vec<PyOption>> {
        Ok(PyOption::all(this, read_position(this.get(), position)?, this.get().read_pop(pop)?))
    }

    /// Each player's chance of winning from a position, as a built-in bot sees it. Partners both
    /// have their team's.
    #[pyo3(signature = (position, bot = "expectimax"))]
    fn forecast(&self, py: Python, position: &Bound<PyAny>, bot: &str) -> PyResult<Vec<f64>> {
        let position = read_position(self, position)?;
        let forecast = self.ask(py, bot, |bot| bot.forecast(&position))?;
        Ok(self.game.seats().map(|seat| forecast.chance(seat)).collect())
    }

    /// The index of the option that a built-in bot takes. Any randomness follows from `luck`.
    #[pyo3(signature = (bot, position, pop, luck = 0))]
    fn choose(
        &self,
        bot: &str,
        position: &Bound<PyAny>,
        pop: &Bound<PyAny>,
        luck: u32,
    ) -> PyResult<usize> {
        let (py, position, pop) = (pop.py(), read_unfinished(self, position)?, self.read_pop(pop)?);
        self.ask(py, bot, |bot| bot.choose(position, pop, luck))
    }

    /// The board, as text.
    fn draw(&self, position: &Bound<PyAny>) -> PyResult<String> {
        let board = draw_board(&self.game, &read_position(self, position)?);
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
