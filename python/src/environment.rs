//! The native side of every environment in `trouble_sim.envs`.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use trouble_lab::env::{self, Episode, Options, SavedEpisode, Step};
use trouble_lab::protocol::luck_number;

use crate::arrays::{features, into_arrays, read_actions};
use crate::decisions::{PyBatch, Question};
use crate::errors::exception;
use crate::function_bot::{Function, registry};
use crate::game::PyGame;
use crate::values::read_unfinished;
use crate::waiting::make_bot;
use crate::watch::Watch;

/// The library's environment, whose methods these are.
#[pyclass(module = "trouble_sim._native")]
pub(crate) struct Environment {
    game: Py<PyGame>,
    /// What it was made from, for its copies.
    arguments: Py<PyTuple>,
    gives_features: bool,
    /// Never locked: it only lets Python's threads share bots that are not `Sync`.
    inner: Mutex<env::Environment>,
    watch: Arc<Watch>,
}

/// The game, the opponents, their functions, `seat`, `rotate_seats`, the two caps, and whether
/// observations are features.
type Arguments =
    (Py<PyGame>, Vec<String>, Vec<Function>, Option<i64>, bool, Option<i64>, Option<u32>, bool);

#[pymethods]
impl Environment {
    #[new]
    #[pyo3(signature = (*arguments))]
    fn new(py: Python, arguments: Py<PyTuple>) -> PyResult<Self> {
        let given: Arguments = arguments.extract(py)?;
        let (game, opponents, functions, seat, rotate_seats, max_pops, max_steps, gives_features) =
            given;
        let (rules, watch) = (&game.get().game, Arc::default());
        let registry = registry(functions, &watch)?;
        let opponents = opponents.iter().map(|name| make_bot(py, &registry, name, rules));
        // A number that does not fit becomes one that the library refuses, naming its range.
        let seat = seat.map(|seat| seat.try_into().unwrap_or(usize::MAX));
        let max_pops = max_pops.map(|pops| pops.try_into().unwrap_or(u32::MAX));
        let options = Options { seat, rotate_seats, max_pops, max_steps };
        let inner = env::Environment::new(rules, opponents.collect::<PyResult<_>>()?, options);
        Ok(Self { game, arguments, gives_features, inner: inner.map_err(exception)?.into(), watch })
    }

    fn reset(
        &mut self,
        py: Python,
        games: Vec<(usize, Option<u64>)>,
        start: Option<&Bound<PyAny>>,
    ) -> PyResult<Py<PyTuple>> {
        let start = start.map(|start| read_unfinished(self.game.get(), start)).transpose()?;
        self.play(py, |inner| inner.reset(&games, start))
    }

    fn step(&mut self, actions: &Bound<PyAny>, strict: bool) -> PyResult<Py<PyTuple>> {
        let count = self.inner().episodes().map_err(exception)?.len();
        let (py, actions) = (actions.py(), read_actions(actions, count)?);
        self.play(py, |inner| inner.step(&actions, strict))
    }

    /// Its games as their agents see them, or else as this `seat` does.
    fn batch(&mut self, py: Python, seat: Option<usize>) -> PyResult<PyBatch> {
        let game = self.game.bind(py).clone();
        let question = |it: &Episode| {
            let seat = seat.and_then(|seat| game.get().game.seats().nth(seat)).unwrap_or(it.seat);
            let luck = luck_number(it.dice.clone().pop(&game.get().game).1);
            Question { seat, ..Question::of(it.position, it.pop.filter(|_| seat == it.seat), luck) }
        };
        let questions = self.inner().episodes().map_err(exception)?.iter().map(question);
        PyBatch::of(&game, questions.collect())
    }

    fn __getnewargs__(&self) -> &Py<PyTuple> {
        &self.arguments
    }

    fn __getstate__(&mut self) -> Vec<SavedEpisode> {
        self.inner().save()
    }

    fn __setstate__(&mut self, state: Vec<SavedEpisode>) -> PyResult<()> {
        self.inner().restore(state).map_err(exception)
    }
}

impl Environment {
    fn inner(&mut self) -> &mut env::Environment {
        self.inner.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays with the GIL released. It gives the arrays of a [`Step`], as `_native.pyi` lists them.
    fn play(
        &mut self,
        py: Python,
        play: impl FnOnce(&mut env::Environment) -> Result<Step, trouble_lab::Error> + Send,
    ) -> PyResult<Py<PyTuple>> {
        let inner = self.inner();
        let step = py.detach(|| play(inner)).map_err(|error| self.watch.explain(py, error))?;
        let (bytes, masks) = into_arrays(py, step.observations)?;
        let features =
            self.gives_features.then(|| features(&self.game.get().game, &bytes)).transpose()?;
        let [terminated, truncated] =
            [step.terminated, step.truncated].map(|it| it.into_pyarray(py));
        let illegal =
            step.illegal.map(|(games, first)| (games.into_pyarray(py), first.to_string()));
        let arrays =
            (bytes, features, masks, step.rewards.into_pyarray(py), terminated, truncated, illegal);
        Ok(arrays.into_pyobject(py)?.unbind())
    }
}
