//! A Python function as a bot.

use std::sync::Arc;

use pyo3::prelude::*;
use trouble_lab::env::{Encoder, LegalActions, Observations};
use trouble_lab::protocol::{Hello, forecast_of, luck_number};
use trouble_sim::bots::{Bot, BotError, Forecast, Registry, Strategy};
use trouble_sim::engine::{Decision, Decisions, Position};

use crate::arrays::read_actions;
use crate::decisions::{PyBatch, PyDecision};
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
        let rules = &game.get().game;
        if !self.batch {
            let options = |it: &PyDecision| rules.options(&it.position, it.pop).len();
            return decisions
                .into_iter()
                .map(|it| self.ask_one(game.py(), options(&it), it))
                .collect();
        }
        let legal = decisions.iter().map(|it| LegalActions::of(rules, &it.position, it.pop));
        let questions =
            decisions.iter().map(|it| (it.position, it.position.turn(), Some((it.pop, it.luck))));
        self.ask_batch(game, PyBatch::new(game, questions.collect(), None)?, &Vec::from_iter(legal))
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
        batch: PyBatch,
        legal: &[LegalActions],
    ) -> PyResult<Vec<usize>> {
        let (rules, answer) = (&game.get().game, self.function.bind(game.py()).call1((batch,))?);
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
                true => Ok(self.function.ask(self.game.bind(py), vec![decision])?[0]),
                false => self.function.ask_one(py, options, decision),
            }
        })
    }

    /// Only a judge is asked this. As with a program, finished games are not put to it.
    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        let chances = self.watch.call(|py| {
            let (game, Function { name, function, batch }) = (self.game.bind(py), &*self.function);
            let refusal =
                || refused(format!("`{name}` must take a Position, and give each player's chance"));
            let won = game.get().game.seats().map(|seat| position.winners().contains(seat).into());
            let chances: Vec<f64> = match position.winner() {
                _ if *batch => return Err(refusal()),
                Some(_) => won.collect(),
                None => function
                    .call1(py, (PyPosition::new(game, *position),))?
                    .extract(py)
                    .map_err(|_| refusal())?,
            };
            forecast_of(&chances, position, &self.hello).map_err(refused)
        });
        chances.map(Some)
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
        let (mut legal, mut questions) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for decisions in batches.iter_mut() {
            let luck =
                Vec::from_iter(decisions.lanes().map(|lane| luck_number(decisions.luck(lane))));
            let first = legal.len();
            self.encoder.show(decisions, &mut observations, |_, position, pop, actions| {
                questions.push((
                    *position,
                    position.turn(),
                    Some((pop, luck[legal.len() - first])),
                ));
                legal.push(actions);
                legal.len() - 1
            });
        }
        let ask = |py: Python| {
            let game = self.game.bind(py);
            self.function.ask_batch(
                game,
                PyBatch::new(game, questions, Some(observations))?,
                &legal,
            )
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
