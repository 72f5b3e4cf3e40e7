//! The native side of every environment in `trouble_sim.envs`.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use trouble_sim::Matchup;

use crate::actions;
use crate::episodes::{Episode, Episodes, Fault, Step, Table};
use crate::errors::{failed, refused};
use crate::function_bot::Function;
use crate::game::PyGame;
use crate::observation::{Arrays, Observations};
use crate::roster::{self, make_bot};
use crate::values::PyPosition;
use crate::watch::Watch;

const MOST_POPS: i64 = 1_000_000;

/// Observations and masks, rewards, terminations and truncations.
type StepArrays<'py> = (
    Arrays<'py>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<bool>>,
);

/// Games that wait for their agents, with Gymnasium's reset on the next step.
#[pyclass(module = "trouble_sim._native")]
pub(crate) struct Environment {
    game: Py<PyGame>,
    /// Never locked: it only lets Python's threads share bots that are not `Sync`.
    episodes: Mutex<Episodes>,
    watch: Arc<Watch>,
}

#[pymethods]
impl Environment {
    /// With no `opponents`, agents have every seat.
    #[new]
    fn new(
        game: Bound<PyGame>,
        opponents: Vec<String>,
        functions: Vec<Function>,
        seat: Option<i64>,
        max_pops: Option<i64>,
    ) -> PyResult<Self> {
        let (py, rules) = (game.py(), game.get().game.clone());
        let last_seat = rules.players() as i64 - 1;
        if seat.is_some_and(|seat| !(0..=last_seat).contains(&seat)) {
            return Err(refused(format!(
                "seat: it takes 0 to {last_seat}, or None for each in turn"
            )));
        }
        let max_pops = max_pops.unwrap_or(Matchup::DEFAULT_MAX_POPS.into());
        if !(1..=MOST_POPS).contains(&max_pops) {
            return Err(refused("max_pops: it takes 1 to 1,000,000"));
        }
        let watch = Arc::default();
        let registry = roster::registry(functions, &watch)?;
        let opponents = opponents.iter().map(|name| make_bot(py, &registry, name, &rules));
        let opponents = opponents.collect::<PyResult<_>>()?;
        let (seat, max_pops) = (seat.map(|seat| seat as usize), max_pops as u32);
        let episodes = Episodes::new(Table { game: rules, opponents, seat, max_pops });
        Ok(Self { game: game.unbind(), episodes: Mutex::new(episodes), watch })
    }

    /// Begins a game for each seed. `None` goes on with the dice that the game had.
    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<Option<u64>>) -> PyResult<Arrays<'py>> {
        Ok(self.play(py, |episodes| episodes.reset(&seeds))?.0)
    }

    /// Takes an action in each game. An illegal one is an error if `strict`. Otherwise the first
    /// option is played; the last value given marks those games, and describes the first.
    #[allow(clippy::type_complexity, reason = "it is the tuple that Python unpacks")]
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        strict: bool,
    ) -> PyResult<(StepArrays<'py>, Option<(Bound<'py, PyArray1<bool>>, String)>)> {
        let (py, known) = (actions.py(), actions::names(&self.game.get().game).len() as i64);
        let episodes = self.begun()?;
        let actions = actions::read(actions, episodes.len())?;
        let (mut options, mut illegal) = (vec![0; actions.len()], None);
        for (index, (episode, &action)) in episodes.iter().zip(&actions).enumerate() {
            let Some(pop) = episode.pop else { continue };
            if let Some(option) = episode.menu.option(action) {
                options[index] = option as u8;
                continue;
            }
            let refusal = || {
                let game = (actions.len() > 1).then(|| format!("in game {index}, "));
                let (game, position) = (game.unwrap_or_default(), episode.position);
                format!("{game}on the pop {pop} in {position}, {}", episode.menu.refusal(action))
            };
            if strict || !(0..known).contains(&action) {
                return Err(refused(refusal()));
            }
            illegal.get_or_insert_with(|| (vec![false; actions.len()], refusal())).0[index] = true;
        }
        let illegal = illegal.map(|(games, first)| (games.into_pyarray(py), first));
        Ok((self.play(py, |episodes| episodes.step(&options))?, illegal))
    }

    /// The position of one game, its pop unless it has ended, and the seat that observes it.
    fn state(&mut self, py: Python, index: usize) -> PyResult<(PyPosition, Option<String>, usize)> {
        let game = self.game.bind(py).clone();
        let episode = self.begun()?.get(index).ok_or_else(|| refused("there is no such game"))?;
        let pop = episode.pop.map(|pop| pop.to_string());
        Ok((PyPosition::new(&game, episode.position), pop, episode.seat.index()))
    }

    /// The first game as a player sees it who has nothing to decide.
    fn view<'py>(&mut self, py: Python<'py>, seat: usize) -> PyResult<Arrays<'py>> {
        let (position, game) = (self.begun()?[0].position, &self.game.get().game);
        let seat = game.seats().nth(seat).ok_or_else(|| refused("there is no such seat"))?;
        let mut observations = Observations::new(game, 1);
        observations.show_only(0, &position, seat);
        Ok(observations.into_arrays(py))
    }
}

impl Environment {
    fn episodes(&mut self) -> &mut Episodes {
        self.episodes.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn begun(&mut self) -> PyResult<&[Episode]> {
        match self.episodes().all() {
            [] => Err(failed("no game has begun; call reset() first")),
            episodes => Ok(episodes),
        }
    }

    fn play<'py>(
        &mut self,
        py: Python<'py>,
        play: impl FnOnce(&mut Episodes) -> Result<Step, Fault> + Send,
    ) -> PyResult<StepArrays<'py>> {
        let episodes = self.episodes();
        let Step { observations, rewards, terminated, truncated } =
            py.detach(|| play(episodes)).map_err(|fault| match fault {
                Fault::Opponent(error) => {
                    self.watch.explain(py, failed(format!("an opponent failed: {error}")))
                }
                Fault::NoDecisions => refused(
                    "these games end before the agent has anything to choose; \
                     play with more pegs, or raise max_pops",
                ),
            })?;
        let [terminated, truncated] = [terminated, truncated].map(|flags| flags.into_pyarray(py));
        Ok((observations.into_arrays(py), rewards.into_pyarray(py), terminated, truncated))
    }
}
