//! The native side of every environment in `trouble_sim.envs`.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use trouble_lab::env::{self, Observations, Options, Step};

use crate::arrays::{Arrays, into_arrays, read_actions};
use crate::errors::{exception, refused};
use crate::function_bot::{Function, registry};
use crate::game::PyGame;
use crate::values::PyPosition;
use crate::waiting::make_bot;
use crate::watch::Watch;

type Flags<'py> = Bound<'py, PyArray1<bool>>;

/// The fields of a [`Step`].
type StepArrays<'py> =
    (Arrays<'py>, Bound<'py, PyArray1<f32>>, Flags<'py>, Flags<'py>, Illegal<'py>);
type Illegal<'py> = Option<(Flags<'py>, String)>;

/// The library's environment, whose methods these are.
#[pyclass(module = "trouble_sim._native")]
pub(crate) struct Environment {
    game: Py<PyGame>,
    /// Never locked: it only lets Python's threads share bots that are not `Sync`.
    inner: Mutex<env::Environment>,
    watch: Arc<Watch>,
}

#[pymethods]
impl Environment {
    #[new]
    fn new(
        game: Bound<PyGame>,
        opponents: Vec<String>,
        functions: Vec<Function>,
        seat: Option<i64>,
        rotate_seats: bool,
        max_pops: Option<i64>,
    ) -> PyResult<Self> {
        let (py, rules, watch) = (game.py(), &game.get().game, Arc::default());
        let registry = registry(functions, &watch)?;
        let opponents = opponents.iter().map(|name| make_bot(py, &registry, name, rules));
        // A number that does not fit becomes one that the library refuses, naming its range.
        let seat = seat.map(|seat| seat.try_into().unwrap_or(usize::MAX));
        let max_pops = max_pops.map(|pops| pops.try_into().unwrap_or(u32::MAX));
        let options = Options { seat, rotate_seats, max_pops };
        let inner = env::Environment::new(rules, opponents.collect::<PyResult<_>>()?, options);
        Ok(Self { game: game.unbind(), inner: inner.map_err(exception)?.into(), watch })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<Option<u64>>) -> PyResult<Arrays<'py>> {
        Ok(self.play(py, |inner| inner.reset(&seeds))?.0)
    }

    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        strict: bool,
    ) -> PyResult<StepArrays<'py>> {
        let count = self.inner().episodes().map_err(exception)?.len();
        let (py, actions) = (actions.py(), read_actions(actions, count)?);
        self.play(py, |inner| inner.step(&actions, strict))
    }

    /// The position of one game, its pop unless it has ended, and the seat that observes it.
    fn state(&mut self, py: Python, index: usize) -> PyResult<(PyPosition, Option<String>, usize)> {
        let (game, episodes) =
            (self.game.clone_ref(py), self.inner().episodes().map_err(exception)?);
        let episode = episodes.get(index).ok_or_else(|| refused("there is no such game"))?;
        let pop = episode.pop.map(|pop| pop.to_string());
        Ok((PyPosition { game, position: episode.position }, pop, episode.seat.index()))
    }

    /// The first game as a player sees it who has nothing to decide.
    fn view<'py>(&mut self, py: Python<'py>, seat: usize) -> PyResult<Arrays<'py>> {
        let (position, game) = (self.state(py, 0)?.0.position, &self.game.get().game);
        let seat = game.seats().nth(seat).ok_or_else(|| refused("there is no such seat"))?;
        let mut observations = Observations::new(game, 1);
        observations.show_only(0, &position, seat);
        into_arrays(py, observations)
    }
}

impl Environment {
    fn inner(&mut self) -> &mut env::Environment {
        self.inner.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays with the GIL released.
    fn play<'py>(
        &mut self,
        py: Python<'py>,
        play: impl FnOnce(&mut env::Environment) -> Result<Step, trouble_lab::Error> + Send,
    ) -> PyResult<StepArrays<'py>> {
        let inner = self.inner();
        let step = py.detach(|| play(inner)).map_err(|error| self.watch.explain(py, error))?;
        let (arrays, rewards) =
            (into_arrays(py, step.observations)?, step.rewards.into_pyarray(py));
        let illegal =
            step.illegal.map(|(games, first)| (games.into_pyarray(py), first.to_string()));
        Ok((
            arrays,
            rewards,
            step.terminated.into_pyarray(py),
            step.truncated.into_pyarray(py),
            illegal,
        ))
    }
}
