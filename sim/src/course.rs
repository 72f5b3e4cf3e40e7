//! Trains an evaluation, and measures it along the way.

use trouble_bots::{Budget, Expectimax, Learned, Network, Registry, Strategy, Training};
use trouble_engine::Game;
use trouble_reports::{LearningCurve, MatchResult};

use crate::{Error, Matchup, RuleSet, Runner};

/// The shares of the budget at which the weights are measured: close together where they learn fast.
const CHECKPOINTS: [f64; 8] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.6, 1.0];
/// The games of each measurement.
const EXAM_GAMES: u64 = 12_000;
const EXAMINER: &str = "greedy";

/// All that decides the weights and their curve.
pub(crate) struct Course {
    pub(crate) rules: RuleSet,
    pub(crate) players: usize,
    pub(crate) budget: Budget,
    pub(crate) seed: u64,
    pub(crate) max_pops: u32,
}

impl Course {
    pub(crate) fn game(&self) -> Result<Game, Error> {
        Game::new(self.rules.rules(), self.players).map_err(Error::input)
    }

    /// Trains in `game`, and tells `progress` the share that is done.
    pub(crate) fn run(
        &self,
        game: &Game,
        runner: &Runner,
        progress: impl Fn(f64),
    ) -> Result<(Network, LearningCurve), Error> {
        let mut training = Training::new(game, self.seed, self.budget).map_err(Error::failed)?;
        let mut curve = LearningCurve::new(self.rules.name(), self.players, self.seed);
        for share in CHECKPOINTS {
            let mut squared_surprise = None;
            while training.progress() < share {
                squared_surprise = Some(training.step().map_err(Error::failed)?);
                progress(training.progress());
            }
            // One step of a small budget can pass several checkpoints.
            let Some(squared_surprise) = squared_surprise else { continue };
            let exam = self.examine(training.network(), runner)?;
            curve.push(training.games(), training.pops(), squared_surprise.sqrt(), &exam);
        }
        Ok((training.network(), curve))
    }

    /// Plays the weights with no search, against examiners in all other seats.
    fn examine(&self, network: Network, runner: &Runner) -> Result<MatchResult, Error> {
        let mut registry = Registry::standard();
        let pupil = Strategy::new("pupil", "The weights so far.", move |game, _| {
            Ok(Expectimax::new(game, Learned::new(game, &network), 0))
        });
        registry.add(pupil).map_err(Error::failed)?;
        let mut bots = vec![registry.parse(EXAMINER).map_err(Error::failed)?; self.players];
        bots[0] = registry.parse("pupil").map_err(Error::failed)?;
        let matchup = Matchup::new(&self.rules, &bots, self.seed)?.with_max_pops(self.max_pops);
        runner.play_match(&matchup, EXAM_GAMES)
    }
}
