//! What a bot in Python is asked: a `Decision`, or a `Batch` of them.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use trouble_lab::env::{LegalActions, Observations};
use trouble_sim::engine::{Pop, Position, Seat};

use crate::arrays::{features, into_arrays};
use crate::errors::refused;
use crate::game::PyGame;
use crate::values::{PyOption, PyPosition, read_position};

/// One game of a [`PyBatch`], as a `seat` sees it. With no `pop` it has nothing to choose.
pub(crate) struct Question {
    pub(crate) position: Position,
    pub(crate) seat: Seat,
    pub(crate) pop: Option<Pop>,
    pub(crate) luck: u32,
    /// Whoever makes its observation fills this in.
    pub(crate) legal: LegalActions,
}

impl Question {
    pub(crate) fn of(position: Position, pop: impl Into<Option<Pop>>, luck: u32) -> Self {
        Self { position, seat: position.turn(), pop: pop.into(), luck, legal: Default::default() }
    }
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

    /// The index of the option that a built-in bot takes.
    fn choose(&self, py: Python, bot: &str) -> PyResult<usize> {
        self.game.get().ask(py, bot, |bot| bot.choose(self.position, self.pop, self.luck))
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
#[pyclass(frozen, name = "Batch", module = "trouble_sim")]
pub(crate) struct PyBatch {
    #[pyo3(get)]
    pub(crate) game: Py<PyGame>,
    /// By decision, row and column. Row 0 is the position, and row `1 + a` the result of action `a`.
    #[pyo3(get)]
    observations: Py<PyArray3<u8>>,
    /// By decision and action, whether it is legal.
    #[pyo3(get)]
    masks: Py<PyArray2<bool>>,
    pub(crate) questions: Vec<Question>,
}

impl PyBatch {
    pub(crate) fn of(game: &Bound<PyGame>, mut questions: Vec<Question>) -> PyResult<Self> {
        let mut shown = Observations::new(&game.get().game, questions.len());
        for (index, it) in questions.iter_mut().enumerate() {
            match it.pop {
                Some(pop) => it.legal = shown.show(index, &game.get().game, &it.position, pop),
                None => shown.show_only(index, &it.position, it.seat),
            }
        }
        Self::new(game, questions, shown)
    }

    pub(crate) fn new(
        game: &Bound<PyGame>,
        questions: Vec<Question>,
        shown: Observations,
    ) -> PyResult<Self> {
        let ((observations, masks), game) = (into_arrays(game.py(), shown)?, game.clone().unbind());
        Ok(Self { game, observations: observations.unbind(), masks: masks.unbind(), questions })
    }
}

#[pymethods]
impl PyBatch {
    /// The `observations` as an environment gives them with `observation="features"`.
    #[getter]
    fn features<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<f32>>> {
        features(&self.game.get().game, self.observations.bind(py))
    }

    /// The `luck` of each decision.
    #[getter]
    fn luck<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u32>> {
        PyArray1::from_iter(py, self.questions.iter().map(|it| it.luck))
    }

    #[getter]
    fn positions(&self, py: Python) -> Vec<PyPosition> {
        self.questions.iter().map(|it| PyPosition::new(self.game.bind(py), it.position)).collect()
    }

    /// Each `Decision`, or `None` for an environment's game that has ended.
    #[getter]
    fn decisions(&self, py: Python) -> Vec<Option<PyDecision>> {
        let decision = |&Question { position, pop, luck, .. }| {
            pop.map(|pop| PyDecision { game: self.game.clone_ref(py), position, pop, luck })
        };
        self.questions.iter().map(decision).collect()
    }

    /// The action that a built-in bot takes in each decision.
    fn choose<'py>(&self, py: Python<'py>, bot: &str) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let actions = self.game.get().ask(py, bot, |bot| {
            let action = |&Question { position, pop, luck, legal, .. }| {
                pop.map_or(Ok(0), |pop| Ok(legal.action(bot.choose(position, pop, luck)?) as i64))
            };
            self.questions.iter().map(action).collect::<PyResult<Vec<_>>>()
        });
        Ok(actions?.into_pyarray(py))
    }

    /// The chooser's chance of winning, as a built-in bot sees it, by decision and row: before
    /// the pop in row 0, and after action `a` in row `1 + a`. It is NaN after an illegal action.
    #[pyo3(signature = (bot = "expectimax"))]
    fn forecast<'py>(&self, py: Python<'py>, bot: &str) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let shape @ [_, rows] = [self.questions.len(), self.observations.bind(py).dims()[1]];
        let mut chances = vec![f64::NAN; shape[0] * rows];
        self.game.get().ask(py, bot, |bot| {
            for (it, row) in self.questions.iter().zip(chances.chunks_mut(rows)) {
                row[0] = bot.forecast(&it.position)?.chance(it.seat);
                let options = it.pop.map(|pop| bot.game.options(&it.position, pop));
                for (at, option) in options.iter().flat_map(|all| all.iter()).enumerate() {
                    row[1 + it.legal.action(at)] = bot.forecast(&option.result())?.chance(it.seat);
                }
            }
            Ok(())
        })?;
        chances.into_pyarray(py).reshape(shape)
    }

    fn __len__(&self) -> usize {
        self.questions.len()
    }
}
