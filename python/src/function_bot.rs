//! A Python function as a bot.

use std::sync::Arc;

use pyo3::prelude::*;
use trouble_lab::env::{Encoder, Observations};
use trouble_lab::protocol::{Hello, forecast_of, luck_number};
use trouble_sim::bots::{Bot, BotError, Forecast, Registry, Strategy};
use trouble_sim::engine::{Decision, Decisions, Position};

use crate::arrays::read_actions;
use crate::decisions::{PyBatch, PyDecision, Question};
use crate::errors::refused;
use crate::game::PyGame;
use crate::values::PyPosition;
use crate::waiting::BUILT_IN;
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
        if self.batch {
            let questions = decisions.iter().map(|it| Question::of(it.position, it.pop, it.luck));
            return self.ask_batch(game.py(), PyBatch::of(game, questions.collect())?);
        }
        let options = |it: &PyDecision| game.get().game.options(&it.position, it.pop).len();
        decisions.into_iter().map(|it| self.ask_one(game.py(), options(&it), it)).collect()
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

    fn ask_batch(&self, py: Python, batch: PyBatch) -> PyResult<Vec<usize>> {
        let batch = Bound::new(py, batch)?;
        let PyBatch { game, questions, .. } = batch.get();
        let actions = read_actions(&self.function.bind(py).call1((&batch,))?, questions.len())?;
        let option = |(Question { legal, .. }, action): (&Question, _)| {
            legal.option(action).ok_or_else(|| refused(legal.refusal(&game.get().game, action)))
        };
        questions.iter().zip(actions).map(option).collect()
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
    let mut registry = BUILT_IN.clone();
    for function in functions {
        let (name, function, watch) = (function.name.clone(), Arc::new(function), watch.clone());
        let strategy = Strategy::new(&name, "A Python function.", move |game, _| {
            let (function, encoder) = (function.clone(), Encoder::new(game));
            let hello = Hello::new(game, &Default::default());
            let game = watch.call(|py| Py::new(py, PyGame::of(game)))?;
            Ok(FunctionBot { function, game, hello, encoder, watch: watch.clone() })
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
    hello: Hello,
    encoder: Encoder,
    watch: Arc<Watch>,
}

impl Bot for FunctionBot {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        let (position, pop) = (*decision.position(), decision.pop());
        let (options, luck) = (decision.options().len(), luck_number(decision.luck()));
        self.watch.call(|py| {
            let decision = PyDecision { game: self.game.clone_ref(py), position, pop, luck };
            match self.function.batch {
                _ if options == 1 => Ok(0),
                true => Ok(self.function.ask(self.game.bind(py), vec![decision])?[0]),
                false => self.function.ask_one(py, options, decision),
            }
        })
    }

    /// Only a judge is asked this. As with a program, finished games are not put to it.
    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        let Function { name, function, batch } = &*self.function;
        let refusal = || refused(format!("`{name}` must give a Position's list of chances"));
        self.watch.call(|py| {
            let (game, winners) = (self.game.bind(py), position.winners());
            let ask = || function.call1(py, (PyPosition::new(game, *position),));
            let chances: Vec<f64> = match position.winner() {
                _ if *batch => return Err(refusal()),
                Some(_) => game.get().game.seats().map(|it| winners.contains(it).into()).collect(),
                None => ask()?.extract(py).map_err(|_| refusal())?,
            };
            forecast_of(&chances, position, &self.hello).map(Some).map_err(refused)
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
        let mut shown = Observations::new(batches[0].game(), count);
        let mut questions = Vec::with_capacity(count);
        for decisions in batches.iter_mut() {
            let first = questions.len();
            self.encoder.show(decisions, &mut shown, |_, &position, pop, legal| {
                questions.push(Question { legal, ..Question::of(position, pop, 0) });
                questions.len() - 1
            });
            for (question, lane) in questions[first..].iter_mut().zip(decisions.lanes()) {
                question.luck = luck_number(decisions.luck(lane));
            }
        }
        let ask = |py: Python| {
            self.function.ask_batch(py, PyBatch::new(self.game.bind(py), questions, shown)?)
        };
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
