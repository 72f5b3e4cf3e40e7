//! Trains an evaluation, and measures it along the way.

mod findings;

use base64::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::to_raw_value;
use trouble_bots::{Budget, Expectimax, Learned, Network, Registry, Strategy, Training, roles};
use trouble_engine::Game;

use super::fields::experiment;
use super::setup::{MAX_GAMES, check_games, check_players, count_within};
use super::{Kind, Plan};
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::stats::CONFIDENCE;
use crate::tally::{MatchTally, Wins};
use crate::{Error, Event, RuleSet};
pub use findings::{Measurement, Trained};

/// The shares of the budget at which the weights are measured: close together where they learn fast.
const EXAMS: [f64; 8] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.6, 1.0];
/// The games of each measurement.
const EXAM_GAMES: u64 = 12_000;

experiment! {
    /// Learns weights for a searching bot by self-play, under one rule set, by default `classic`.
    /// Each step needs the one before, so every shard does all the learning, and they share only
    /// the games that measure it.
    pub struct Train {
        /// The players of a game, from 2 to 4; by default the fewest that the rules take
        pub players: usize = 0,
        /// Pops of self-play to learn from, rounded up to whole steps of some thousands
        pub pops: u64 = 100_000_000,
        /// Learn until at least this many games have ended, in place of a number of pops
        pub games: Option<u64> = None,
        /// Learn the best reply to this bot in every other seat, in place of self-play
        pub against: Option<String> = None,
    }
}

/// How far a training has come.
#[derive(Default, Serialize, Deserialize)]
struct Checkpoint {
    exams: Vec<Exam>,
    /// The weights of the last exam, in base 64.
    weights: String,
    /// All that learning needs to go on, in base 64. There is none at the start, or at the end.
    snapshot: Option<String>,
    /// The share of the budget that the last exam came after.
    examined: f64,
}

/// A moment at which the weights are measured.
#[derive(Serialize, Deserialize)]
struct Exam {
    games: u64,
    pops: u64,
    surprise: f64,
    /// Tells its games from those of other weights.
    digest: u32,
}

impl Train {
    /// The bot that the weights are measured against.
    pub fn rival(&self) -> &str {
        self.against.as_deref().unwrap_or(roles::EAGER)
    }

    fn budget(&self) -> Result<Budget, Error> {
        count_within(self.pops, MAX_GAMES).map_err(|error| error.with_fields(&["pops"]))?;
        match self.games {
            None => Ok(Budget::Pops(self.pops)),
            Some(_) if self.pops != Self::default().pops => {
                Err(Error::input("each says how long to learn; keep one")
                    .with_fields(&["pops", "games"]))
            }
            Some(games) => check_games(games, MAX_GAMES).map(|()| Budget::Games(games)),
        }
    }

    /// Goes on from the journal's checkpoint, or else begins. There is no training left at the end.
    fn resume(&self, run: &Run, game: &Game) -> Result<(Checkpoint, Option<Training>), Error> {
        let budget = self.budget()?;
        let rival = self.against.as_ref().map(|name| run.runner.bot(name)).transpose()?;
        let prepare = || rival.map(|bot| bot.prepare(game)).transpose();
        let rival = run.threads.install(prepare).map_err(Error::input)?;
        let saved =
            run.kept(|it| serde_json::from_str::<Checkpoint>(it.checkpoint.as_ref()?.get()).ok());
        if let Some(saved) = saved {
            let Some(snapshot) = &saved.snapshot else { return Ok((saved, None)) };
            let bytes = BASE64_STANDARD.decode(snapshot).unwrap_or_default();
            match run.threads.install(|| Training::resume(game, budget, rival.as_ref(), &bytes)) {
                Ok(training) => return Ok((saved, Some(training))),
                Err(error) => run.tell(Event::Warning(&format!("learning begins afresh: {error}"))),
            }
        }
        let training = run.threads.install(|| match &rival {
            Some(rival) => Training::replying(game, self.setup.seed, budget, rival),
            None => Training::new(game, self.setup.seed, budget),
        });
        Ok((Checkpoint::default(), Some(training.map_err(Error::failed)?)))
    }

    /// Plays the weights with no search, against the [`rival`](Self::rival) in all other seats. The checkpoint has
    /// only the latest weights, which is enough: the journal has the games of all earlier exams.
    fn examine(
        &self,
        run: &Run,
        rules: &RuleSet,
        exam: &Exam,
        weights: &str,
    ) -> Result<Measurement, Error> {
        let (name, mut registry) = (format!("pupil {:08x}", exam.digest), Registry::standard());
        let weights = BASE64_STANDARD.decode(weights).map_err(Error::input)?;
        let pupil = Strategy::new(&name, "The weights so far.", move |game, _| {
            let network = Network::from_bytes("the weights so far".as_ref(), &weights)?;
            Ok(Expectimax::new(game, Learned::new(game, &network), 0))
        });
        registry.add(pupil).map_err(Error::failed)?;
        let (pupil, rival) =
            (registry.parse(&name).map_err(Error::failed)?, run.runner.bot(self.rival())?);
        let mut division = Division::new(rules, self.players, self.setup.max_pops)?;
        let matchup = division.challenge(&pupil, &rival, self.setup.seed);
        let tally: Wins<false> = run.play(&[Job::new(matchup.clone(), 0..EXAM_GAMES)])?.remove(0);
        let (&Exam { games, pops, surprise, .. }, result) = (exam, tally.result(&matchup));
        let (win_rate, unfinished) = (result.entrants[0].wins.rate(CONFIDENCE), result.unfinished);
        Ok(Measurement { games, pops, surprise, win_rate, unfinished })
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
            let squared_surprise =
                run.threads.install(|| training.step()).map_err(Error::failed)?;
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
            run.save_if_due(|| self.keep(run, training))?;
        }
    }

    fn keep(&mut self, run: &Run, training: &Training) {
        run.keep(|progress| {
            self.snapshot =
                (self.examined < 1.0).then(|| BASE64_STANDARD.encode(training.snapshot()));
            progress.checkpoint = to_raw_value(self).ok();
        });
    }
}

impl Kind for Train {
    type Findings = Trained;
}

impl Plan for Train {
    fn bots(&mut self) -> Vec<&mut String> {
        self.against.iter_mut().collect()
    }

    fn normalise(&mut self, _: &crate::Runner) -> Result<(), Error> {
        self.setup.fill_players(&mut self.players, 2)?;
        self.budget().map(drop)
    }

    fn play(&self, run: &Run) -> Result<Option<Trained>, Error> {
        check_players(&[self.players])?;
        let rules = self.setup.rule_set()?;
        let game = Game::new(rules.rules(), self.players).map_err(Error::input)?;
        let (mut checkpoint, mut training) =
            self.resume(run, &game.with_backend(run.runner.backend))?;
        run.begin(Vec::new(), 0)?;

        let mut curve = Vec::new();
        loop {
            for exam in &checkpoint.exams[curve.len()..] {
                curve.push(self.examine(run, &rules, exam, &checkpoint.weights)?);
            }
            let Some(training) = training.as_mut().filter(|_| checkpoint.examined < 1.0) else {
                break;
            };
            checkpoint.learn(run, training)?;
        }
        let weights = BASE64_STANDARD.decode(&checkpoint.weights).map_err(Error::input)?;
        Ok(Some(Trained { rules: rules.name().to_owned(), weights, curve }))
    }
}
