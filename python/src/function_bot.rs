//! A Python function as a bot.

use std::sync::Arc;

use pyo3::prelude::*;
use trouble_sim::bots::{Bot, BotError};
use trouble_sim::engine::{Decision, Decisions, Game};

use crate::actions::{self, Menu};
use crate::errors::refused;
use crate::game::PyGame;
use crate::observation::Observations;
use crate::questions::{PyBatch, PyDecision, as_number};
use crate::reader::Reader;
use crate::watch::{Watch, attached};

/// A `trouble_sim.Bot`.
#[derive(FromPyObject)]
pub(crate) struct Function {
    pub(crate) name: String,
    function: Py<PyAny>,
    batch: bool,
}

impl Function {
    /// The index of the option that it takes in each decision.
    fn ask(&self, game: &Bound<PyGame>, decisions: Vec<PyDecision>) -> PyResult<Vec<usize>> {
        let rules = &game.get().game;
        let options = |decision: &PyDecision| rules.options(&decision.position, decision.pop);
        if !self.batch {
            let ask = |decision| self.ask_one(game.py(), options(&decision).len(), decision);
            return decisions.into_iter().map(ask).collect();
        }
        let mut observations = Observations::new(rules, decisions.len());
        let show = |(index, it): (_, &PyDecision)| {
            observations.show(index, &it.position, it.pop, &options(it))
        };
        let menus: Vec<_> = decisions.iter().enumerate().map(show).collect();
        let luck = decisions.iter().map(|decision| decision.luck).collect();
        self.ask_batch(game.py(), &menus, PyBatch::new(game, observations, luck))
    }

    fn ask_one(&self, py: Python, options: usize, decision: PyDecision) -> PyResult<usize> {
        let answer = self.function.bind(py).call1((decision,))?;
        match answer.extract() {
            Ok(index) if index < options => Ok(index),
            _ => Err(refused(format!(
                "`{}` answered {}; give the index of an option, from 0 to {}",
                self.name,
                answer.repr()?,
                options - 1
            ))),
        }
    }

    fn ask_batch(&self, py: Python, menus: &[Menu], batch: PyBatch) -> PyResult<Vec<usize>> {
        let answer = self.function.bind(py).call1((batch,))?;
        let mut options = Vec::with_capacity(menus.len());
        for (menu, action) in menus.iter().zip(actions::read(&answer, menus.len())?) {
            options.push(menu.option(action).ok_or_else(|| refused(menu.refusal(action)))?);
        }
        Ok(options)
    }
}

/// The index of the option that `bot` takes for each position, pop and luck.
#[pyfunction]
pub(crate) fn choose(
    bot: Function,
    game: &Bound<PyGame>,
    decisions: Vec<(Bound<PyAny>, Bound<PyAny>, u32)>,
) -> PyResult<Vec<usize>> {
    let read =
        |(position, pop, luck)| PyDecision::new(game.clone().unbind(), &position, &pop, luck);
    bot.ask(game, decisions.into_iter().map(read).collect::<PyResult<_>>()?)
}

/// One thread's player for a function.
pub(crate) struct FunctionBot {
    function: Arc<Function>,
    game: Py<PyGame>,
    reader: Reader,
    watch: Arc<Watch>,
}

impl FunctionBot {
    pub(crate) fn new(
        function: Arc<Function>,
        game: &Game,
        watch: Arc<Watch>,
    ) -> Result<Self, BotError> {
        let (reader, game) = (Reader::new(game), watch.call(|py| Py::new(py, PyGame::of(game)))?);
        Ok(Self { function, game, reader, watch })
    }

    /// Taking the GIL once for all is much cheaper than taking it for each.
    fn ask_each(&mut self, batches: &mut [Decisions]) -> Result<Vec<usize>, BotError> {
        attached(|_| {
            let mut options = Vec::new();
            for decisions in batches {
                for lane in decisions.lanes() {
                    options.push(self.choose(&decisions.get(lane))?);
                }
            }
            Ok(options)
        })?
    }

    fn ask_at_once(
        &mut self,
        batches: &mut [Decisions],
        count: usize,
    ) -> Result<Vec<usize>, BotError> {
        let (mut observations, mut places) = (Observations::new(batches[0].game(), count), 0..);
        let (mut menus, mut luck) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for decisions in batches {
            let place = |_| places.next().unwrap_or_default();
            self.reader.read(decisions, &mut observations, place);
            for lane in decisions.lanes() {
                menus.push(self.reader.shown(lane).menu);
                luck.push(as_number(decisions.luck(lane)));
            }
        }
        self.watch.call(|py| {
            self.function.ask_batch(
                py,
                &menus,
                PyBatch::new(self.game.bind(py), observations, luck),
            )
        })
    }
}

impl Bot for FunctionBot {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.watch.call(|py| {
            let (game, options) = (self.game.bind(py), decision.options().len());
            let decision = PyDecision::of(game, decision);
            match self.function.batch {
                true => Ok(self.function.ask(game, vec![decision])?[0]),
                false => self.function.ask_one(py, options, decision),
            }
        })
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        self.choose_batches(std::slice::from_mut(decisions))
    }

    /// NumPy takes as long to begin an operation as to do it for hundreds of decisions.
    fn wants_several_batches(&self) -> bool {
        self.function.batch
    }

    fn choose_batches(&mut self, batches: &mut [Decisions]) -> Result<(), BotError> {
        let options = match batches.iter_mut().map(|it| it.lanes().count()).sum() {
            0 => return Ok(()),
            count if self.function.batch => self.ask_at_once(batches, count)?,
            _ => self.ask_each(batches)?,
        };
        let mut options = options.into_iter();
        for decisions in batches {
            for (lane, option) in decisions.lanes().zip(&mut options) {
                decisions.answer(lane, option)?;
            }
        }
        Ok(())
    }
}
