//! A Python function as a bot.

use std::sync::Arc;

use pyo3::prelude::*;
use trouble_lab::env::{Encoder, LegalActions, Observations};
use trouble_sim::bots::{Bot, BotError, Registry, Strategy};
use trouble_sim::engine::{Decision, Decisions};

use crate::arrays::read_actions;
use crate::decisions::{PyBatch, PyDecision, as_number};
use crate::errors::refused;
use crate::game::PyGame;
use crate::watch::{Watch, attached};

/// A `trouble_sim.Bot`.
#[derive(FromPyObject)]
pub(crate) struct Function {
    name: String,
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
        let legal: Vec<_> = decisions.iter().enumerate().map(show).collect();
        let luck = decisions.iter().map(|decision| decision.luck).collect();
        self.ask_batch(game.py(), &legal, PyBatch::new(game, observations, luck))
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

    fn ask_batch(
        &self,
        py: Python,
        legal: &[LegalActions],
        batch: PyBatch,
    ) -> PyResult<Vec<usize>> {
        let answer = self.function.bind(py).call1((batch,))?;
        let option = |(legal, action): (&LegalActions, _)| {
            legal.option(action).ok_or_else(|| refused(legal.refusal(action)))
        };
        legal.iter().zip(read_actions(&answer, legal.len())?).map(option).collect()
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

/// The built-in bots and these `functions`, which report to `watch`.
pub(crate) fn registry(functions: Vec<Function>, watch: &Arc<Watch>) -> PyResult<Registry> {
    let mut registry = Registry::standard();
    for function in functions {
        let (name, function, watch) = (function.name.clone(), Arc::new(function), watch.clone());
        let strategy = Strategy::new(&name, "A Python function.", move |game, _| {
            let (function, encoder) = (function.clone(), Encoder::new(game));
            let game = watch.call(|py| Py::new(py, PyGame::of(game)))?;
            Ok(FunctionBot { function, game, encoder, watch: watch.clone() })
        });
        let refusal = |error| refused(format!("{error}, as in Bot(function, name=\"mine\")"));
        registry.add(strategy).map_err(refusal)?;
    }
    Ok(registry)
}

/// One thread's player for a function.
struct FunctionBot {
    function: Arc<Function>,
    game: Py<PyGame>,
    encoder: Encoder,
    watch: Arc<Watch>,
}

impl FunctionBot {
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
        let (mut legal, mut luck) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for decisions in batches {
            let place = |_| places.next().unwrap_or_default();
            self.encoder.show(decisions, &mut observations, place);
            for lane in decisions.lanes() {
                legal.push(self.encoder.legal(lane));
                luck.push(as_number(decisions.luck(lane)));
            }
        }
        self.watch.call(|py| {
            let batch = PyBatch::new(self.game.bind(py), observations, luck);
            self.function.ask_batch(py, &legal, batch)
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
