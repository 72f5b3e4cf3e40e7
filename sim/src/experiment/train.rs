//! Trains an evaluation, and measures it along the way.

use base64::prelude::*;
use serde::{Deserialize, Serialize};
use trouble_bots::{Budget, Expectimax, Learned, Network, Registry, Strategy, Training};
use trouble_engine::Game;
use trouble_reports::{LearningCurve, Manifest, MatchResult};

use super::setup::{MAX_GAMES, check_games, check_players, count_within};
use super::{CommandLine, Plan, Results, Setup};
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::tally::{MatchTally, Wins};
use crate::{Error, Event, RuleSet};

/// The shares of the budget at which the weights are measured: close together where they learn fast.
const EXAMS: [f64; 8] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.6, 1.0];
/// The games of each measurement.
const EXAM_GAMES: u64 = 12_000;
const EXAMINER: &str = "greedy";

/// Learns weights for `expectimax` by self-play, under one rule set, by default `classic`. Each
/// step needs the one before, so every shard does all the learning, and they share only the games
/// that measure it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Train {
    /// The rules and the dice.
    pub setup: Setup,
    /// The players: 2 to 4.
    pub players: usize,
    /// The pops of self-play to learn from, rounded up to whole steps.
    pub pops: u64,
    /// In place of that, learn until at least this many games have ended.
    pub games: Option<u64>,
}

/// What a training gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The contents of a file of weights, for `expectimax:eval=FILE`.
    pub weights: Vec<u8>,
    /// How they got better.
    pub curve: LearningCurve,
}

/// How far a training has come.
#[derive(Default, Serialize, Deserialize)]
struct Checkpoint {
    exams: Vec<Exam>,
    /// The weights of the last exam, in base 64.
    weights: String,
    /// All that learning needs to go on, likewise. There is none at the start, or at the end.
    snapshot: Option<String>,
    /// The share of the budget that the last exam came after.
    examined: f64,
}

/// A moment at which the weights are measured.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Exam {
    games: u64,
    pops: u64,
    surprise: f64,
    /// Tells its games from those of other weights.
    digest: u32,
}

impl Default for Train {
    /// Two players, and 100 million pops.
    fn default() -> Self {
        Self { setup: Setup::default(), players: 2, pops: 100_000_000, games: None }
    }
}

impl Train {
    fn budget(&self) -> Result<Budget, Error> {
        match self.games {
            Some(games) => check_games(games, MAX_GAMES).map(|()| Budget::Games(games)),
            None => match count_within(self.pops, MAX_GAMES) {
                Ok(()) => Ok(Budget::Pops(self.pops)),
                Err(error) => Err(error.of(&["pops"])),
            },
        }
    }

    /// Goes on from the journal's checkpoint, or else begins. There is no training left at the end.
    fn resume(&self, run: &Run, game: &Game) -> Result<(Checkpoint, Option<Training>), Error> {
        let budget = self.budget()?;
        let saved = run.journal.as_ref().and_then(|journal| journal.checkpoint::<Checkpoint>());
        if let Some(saved) = saved {
            let Some(snapshot) = &saved.snapshot else { return Ok((saved, None)) };
            let bytes = BASE64_STANDARD.decode(snapshot).unwrap_or_default();
            match run.pool.install(|| Training::resume(game, budget, &bytes)) {
                Ok(training) => return Ok((saved, Some(training))),
                Err(error) => run.tell(Event::Warning(&format!("learning begins afresh: {error}"))),
            }
        }
        let training = run.pool.install(|| Training::new(game, self.setup.seed, budget));
        Ok((Checkpoint::default(), Some(training.map_err(Error::failed)?)))
    }

    /// Plays the weights with no search, against examiners in all other seats. They are only read
    /// if the journal lacks some games, which can only be those of the last exam.
    fn examine(
        &self,
        run: &Run,
        rules: &RuleSet,
        exam: &Exam,
        weights: &str,
    ) -> Result<MatchResult, Error> {
        let (name, mut registry) = (format!("pupil {:08x}", exam.digest), Registry::standard());
        let weights = BASE64_STANDARD.decode(weights).map_err(Error::input)?;
        let pupil = Strategy::new(&name, "The weights so far.", move |game, _| {
            let network = Network::from_bytes("the weights so far".as_ref(), &weights)?;
            Ok(Expectimax::new(game, Learned::new(game, &network), 0))
        });
        registry.add(pupil).map_err(Error::failed)?;
        let mut bots = vec![registry.parse(EXAMINER).map_err(Error::failed)?; self.players];
        bots[0] = registry.parse(&name).map_err(Error::failed)?;
        let mut division = Division::new(rules, self.players, self.setup.max_pops)?;
        let matchup = division.matchup(bots, self.setup.seed);
        let tallies = run.play::<Wins<false>>(&[Job::new(matchup.clone(), 0..EXAM_GAMES)])?;
        Ok(tallies[0].result(&matchup))
    }
}

impl Checkpoint {
    /// Learns until the next exam is due, and keeps the journal up to date.
    fn learn(&mut self, run: &Run, training: &mut Training) -> Result<(), Error> {
        let due = EXAMS.into_iter().find(|&share| share > self.examined).unwrap_or(1.0);
        loop {
            if let Err(stopped) = run.heed_stop() {
                self.keep(run, training);
                return Err(stopped);
            }
            let squared_surprise = run.pool.install(|| training.step()).map_err(Error::failed)?;
            run.tell(Event::Learned(training.progress()));
            if training.progress() >= due {
                let weights = BASE64_STANDARD.encode(training.network().to_bytes());
                let (games, pops, digest) =
                    (training.games(), training.pops(), crc32fast::hash(weights.as_bytes()));
                self.exams.push(Exam { games, pops, surprise: squared_surprise.sqrt(), digest });
                (self.weights, self.examined) = (weights, training.progress());
                self.keep(run, training);
                return Ok(());
            }
            run.journal.iter().try_for_each(|j| j.save_if_due(|| self.keep(run, training)))?;
        }
    }

    fn keep(&mut self, run: &Run, training: &Training) {
        if let Some(journal) = &run.journal {
            self.snapshot =
                (self.examined < 1.0).then(|| BASE64_STANDARD.encode(training.snapshot()));
            journal.keep_checkpoint(self);
        }
    }
}

impl Plan for Train {
    fn bots(&mut self) -> Vec<&mut String> {
        Vec::new()
    }

    fn command(&self) -> CommandLine {
        (CommandLine::new("train").rules(&self.setup).flag("--players", self.players))
            .each("--pops", self.games.is_none().then_some(self.pops))
            .each("--games", self.games)
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn play(&self, run: &Run, _: Manifest) -> Result<Option<Results>, Error> {
        check_players(&[self.players])?;
        let rules = self.setup.rule_set()?;
        let game = Game::new(rules.rules(), self.players).map_err(Error::input)?;
        let (mut checkpoint, mut training) =
            self.resume(run, &game.with_backend(run.runner.backend))?;
        run.begin(Vec::new(), 0)?;

        let mut curve = LearningCurve::new(rules.name(), self.players, self.setup.seed);
        for number in 0.. {
            if number == checkpoint.exams.len() {
                match training.as_mut().filter(|_| checkpoint.examined < 1.0) {
                    Some(training) => checkpoint.learn(run, training)?,
                    None => break,
                }
            }
            let exam = checkpoint.exams[number];
            let result = self.examine(run, &rules, &exam, &checkpoint.weights)?;
            curve.push(exam.games, exam.pops, exam.surprise, &result);
        }
        let weights = BASE64_STANDARD.decode(&checkpoint.weights).map_err(Error::input)?;
        Ok(Some(Results::Train(Trained { weights, curve })))
    }
}
