//! What a bot in Python is asked: a `Decision`, or a `Batch` of them.

use numpy::{PyArray1, PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rand::Rng;
use trouble_sim::engine::{Luck, Pop, Position};

use crate::errors::refused;
use crate::game::PyGame;
use crate::values::{PyOption, PyPosition, read_position};

/// The number that an external bot gets too, so a function plays alike when it is served.
pub(crate) fn as_number(luck: Luck) -> u32 {
    luck.rng().next_u32()
}

/// A pop whose options a player has to choose among. The answer is the index of one.
#[pyclass(frozen, name = "Decision", module = "trouble_sim")]
pub(crate) struct PyDecision {
    #[pyo3(get)]
    pub(crate) game: Py<PyGame>,
    pub(crate) position: Position,
    pub(crate) pop: Pop,
    /// A random number below 2**32: the only randomness with which a seed repeats a run.
    #[pyo3(get)]
    pub(crate) luck: u32,
}

#[pymethods]
impl PyDecision {
    #[new]
    #[pyo3(signature = (game, position, pop, luck = 0))]
    pub(crate) fn new(
        game: Py<PyGame>,
        position: &Bound<PyAny>,
        pop: &Bound<PyAny>,
        luck: u32,
    ) -> PyResult<Self> {
        let (position, pop) = (read_position(game.get(), position)?, game.get().read_pop(pop)?);
        if game.get().game.options(&position, pop).len() < 2 {
            return Err(refused(format!(
                "the pop {pop} in {position} leaves nothing to choose; use Game.options"
            )));
        }
        Ok(Self { game, position, pop, luck })
    }

    /// The position before the pop.
    #[getter]
    fn position(&self, py: Python) -> PyPosition {
        PyPosition::new(self.game.bind(py), self.position)
    }

    /// Who chooses, counted from 0.
    #[getter]
    fn player(&self) -> usize {
        self.position.turn().index()
    }

    /// The pop, such as `"4"` or `"4:arrows"`.
    #[getter]
    fn pop(&self) -> String {
        self.pop.to_string()
    }

    /// Two to eight options.
    #[getter]
    fn options(&self, py: Python) -> Vec<PyOption> {
        PyOption::all(self.game.bind(py), self.position, self.pop)
    }

    fn __repr__(&self) -> String {
        format!("<Decision on {} in {}>", self.pop, self.position)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, decision) = (this.py(), this.get());
        let fields = (&decision.game, decision.position(py), decision.pop(), decision.luck);
        (this.get_type(), fields).into_pyobject(py)
    }
}

/// Decisions of many games, in the arrays of the environments. The answer is an action for each.
#[pyclass(frozen, get_all, name = "Batch", module = "trouble_sim")]
pub(crate) struct PyBatch {
    pub(crate) game: Py<PyGame>,
    /// By decision, row and column. Row 0 is the position, and row `1 + a` the result of action `a`.
    pub(crate) observations: Py<PyArray3<u8>>,
    /// By decision and action, whether it is legal.
    pub(crate) masks: Py<PyArray2<bool>>,
    /// The `luck` of each decision.
    pub(crate) luck: Py<PyArray1<u32>>,
}

#[pymethods]
impl PyBatch {
    fn __len__(&self, py: Python) -> PyResult<usize> {
        self.luck.bind(py).as_any().len()
    }
}
