//! What Python can ask of a `Game`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use trouble_lab::matchup::players_for;
use trouble_lab::{env, settings_of};
use trouble_reports::draw_board;
use trouble_sim::engine::Preset;

use crate::errors::{exception, failed, refused};
use crate::game::{PyGame, read_changes, read_rules};
use crate::values::{PyOption, PyPosition, read_position, read_unfinished};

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
