//! What Python can ask of a `Game`.

use std::path::PathBuf;
use std::sync::PoisonError;

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyDict, PyMapping, PyTuple};
use trouble_lab::matchup::players_for;
use trouble_lab::{StoredRules, env, keys_of};
use trouble_reports::draw_board;
use trouble_sim::bots::Registry;
use trouble_sim::engine::{Key, Preset};

use crate::errors::{exception, failed, refused};
use crate::game::{PyGame, load_rules};
use crate::values::{PyOption, PyPosition, read_position};
use crate::waiting::make_bot;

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
    #[pyo3(signature = (rules = None, players = None, changes = None))]
    #[pyo3(text_signature = "(rules='classic', players=None, changes=None)")]
    fn new(
        rules: Option<PathBuf>,
        players: Option<i64>,
        changes: Option<&Bound<PyMapping>>,
    ) -> PyResult<Self> {
        let changes = changes.map(read_changes).transpose()?.unwrap_or_default();
        let rules = rules.map_or(Ok(Preset::Classic.into()), load_rules)?;
        let rules = rules.with(&changes).map_err(exception)?;
        let fewest = players_for(rules.rules(), 2) as i64;
        Self::with_players(rules, players.unwrap_or(fewest))
    }

    #[getter]
    fn players(&self) -> usize {
        self.game.players()
    }

    /// Every setting of the rules by its name, and those given for some players, as `seat1.tries`.
    #[getter]
    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let settings = self.game.rules().settings();
        let fields = keys_of(settings).map(|key| StoredRules::field(settings.setting(key)));
        py.import("json")?
            .call_method1("loads", (serde_json::Value::from_iter(fields).to_string(),))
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
