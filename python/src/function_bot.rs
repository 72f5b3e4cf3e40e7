//! A Python function as a bot.

use std::sync::Arc;

use numpy::IntoPyArray;
use pyo3::prelude::*;
use trouble_lab::env::{Encoder, LegalActions, Observations};
use trouble_sim::bots::{Bot, BotError, Registry, Strategy};
use trouble_sim::engine::{Decision, Decisions};

use crate::arrays::{into_arrays, read_actions};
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
        if !self.batch {
            let options = |it: &PyDecision| rules.options(&it.position, it.pop).len();
            return decisions
                .into_iter()
                .map(|it| self.ask_one(game.py(), options(&it), it))
                .collect();
        }
        let mut observations = Observations::new(rules, decisions.len());
        let show =
            |(index, it): (_, &PyDecision)| observations.show(index, rules, &it.position, it.pop);
        let legal: Vec<_> = decisions.iter().enumerate().map(show).collect();
        self.ask_batch(game, observations, &legal, decisions.iter().map(|it| it.luck).collect())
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
        game: &Bound<PyGame>,
        observations: Observations,
        legal: &[LegalActions],
        luck: Vec<u32>,
    ) -> PyResult<Vec<usize>> {
        let (py, (observations, masks)) = (game.py(), into_arrays(game.py(), observations)?);
        let (observations, masks) = (observations.unbind(), masks.unbind());
        let (rules, game, luck) =
            (&game.get().game, game.clone().unbind(), luck.into_pyarray(py).unbind());
        let answer =
            self.function.bind(py).call1((PyBatch { game, observations, masks, luck },))?;
        let option = |(legal, action): (&LegalActions, _)| {
            legal.option(action).ok_or_else(|| refused(legal.refusal(rules, action)))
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

impl Bot for FunctionBot {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        let (position, pop) = (*decision.position(), decision.pop());
        let (options, luck) = (decision.options().len(), as_number(decision.luck()));
        self.watch.call(|py| {
            let decision = PyDecision { game: self.game.clone_ref(py), position, pop, luck };
            match self.function.batch {
                true => Ok(self.function.ask(self.game.bind(py), vec![decision])?[0]),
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
        let count = batches.iter_mut().map(|it| it.lanes().count()).sum();
        if count == 0 {
            return Ok(());
        } else if !self.function.batch {
            // Taking the GIL once for all is much cheaper than taking it for each.
            return attached(|_| answer_each(batches, |it, lane| self.choose(&it.get(lane))))?;
        }
        let mut observations = Observations::new(batches[0].game(), count);
        let (mut legal, mut luck) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for decisions in batches.iter_mut() {
            self.encoder.show(decisions, &mut observations, |_, _, _, actions| {
                legal.push(actions);
                legal.len() - 1
            });
            luck.extend(decisions.lanes().map(|lane| as_number(decisions.luck(lane))));
        }
        let ask =
            |py: Python| self.function.ask_batch(self.game.bind(py), observations, &legal, luck);
        let mut options = self.watch.call(ask)?.into_iter();
        answer_each(batches, |_, _| Ok(options.next().expect("each decision has an answer")))
    }
}

fn answer_each(
    batches: &mut [Decisions],
    mut option: impl FnMut(&Decisions, usize) -> Result<usize, BotError>,
) -> Result<(), BotError> {
    for decisions in batches {
        for lane in decisions.lanes() {
            decisions.answer(lane, option(decisions, lane)?)?;
        }
    }
    Ok(())
}
