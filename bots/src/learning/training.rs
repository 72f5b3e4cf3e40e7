//! Self-play and learning by turns, until the budget is spent.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use trouble_engine::Game;

use super::learner::{Learner, Pace};
use super::lesson::Lesson;
use super::self_play::{LESSONS, Rival, SelfPlay, Totals};
use super::snapshot::{Reader, Writer};
use super::{Network, shipped, twins};
use crate::{BotError, Factory};

/// The batches of games that are played side by side. It is fixed, so that the weights do not
/// depend on the number of threads. A reply has as many for each seat that it can take.
const BATCHES: usize = 4;

/// How much self-play to learn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// At least this many games.
    Games(u64),
    /// At least this many pops, which takes about the same time whether games are short or long.
    Pops(u64),
}

/// Learns a [`Network`] by self-play, on the current rayon pool. The game, the seed and the budget
/// decide the weights, to the bit.
///
/// ```
/// use trouble_bots::{Budget, Expectimax, Learned, Training};
/// use trouble_engine::{Game, Preset};
///
/// let game = Game::new(&Preset::Maedn.rules(), 2)?;
/// let mut training = Training::new(&game, 7, Budget::Games(1000))?;
/// while training.progress() < 1.0 {
///     training.step()?;
/// }
/// let bot = Expectimax::new(&game, Learned::new(&game, &training.network()), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Training {
    budget: Budget,
    /// One for each part of the network.
    learners: Vec<Learner>,
    /// The fingerprint of the bot that is replied to.
    rival: Option<u64>,
    batches: Vec<SelfPlay>,
    lessons: Vec<Lesson>,
    rng: Pcg32,
    games: u64,
    pops: u64,
}

impl Training {
    /// Begins with the nearest weights that ship, or with random ones for the games that they
    /// ship for. Settings that cannot affect a choice, such as the opening, make no difference.
    pub fn new(game: &Game, seed: u64, budget: Budget) -> Result<Self, BotError> {
        let game = &twins::plainest(game);
        if shipped::exact(game).is_none() {
            return Self::starting_from(&shipped::adapted(game), seed, budget);
        }
        let mut rng = Pcg32::seed_from_u64(seed);
        Self::with(game, vec![Learner::at_random(game, &mut rng)], None, rng, budget)
    }

    /// Learns a reply to the bots of `rival` in every other seat, from the nearest weights that ship.
    pub fn replying(
        game: &Game,
        seed: u64,
        budget: Budget,
        rival: &Factory,
    ) -> Result<Self, BotError> {
        let network = shipped::adapted(game);
        let learners = game.teams().map(|_| Learner::starting_from(&network)).collect();
        Self::with(game, learners, Some(rival), Pcg32::seed_from_u64(seed), budget)
    }

    /// Begins with these weights, and plays their game.
    pub(super) fn starting_from(
        network: &Network,
        seed: u64,
        budget: Budget,
    ) -> Result<Self, BotError> {
        let learners = vec![Learner::starting_from(network)];
        Self::with(network.game(), learners, None, Pcg32::seed_from_u64(seed), budget)
    }

    fn with(
        game: &Game,
        learners: Vec<Learner>,
        rival: Option<&Factory>,
        mut rng: Pcg32,
        budget: Budget,
    ) -> Result<Self, BotError> {
        let network = network_of(&learners);
        let batch = |rival| SelfPlay::new(game, &network, rival, Pcg32::from_rng(&mut rng));
        let batches = rivals(game, rival)?.into_iter().map(batch).collect::<Result<_, _>>()?;
        let (rival, lessons) = (rival.map(Factory::fingerprint), Vec::new());
        Ok(Self { budget, learners, rival, batches, lessons, rng, games: 0, pops: 0 })
    }

    /// All that [`resume`](Self::resume) needs to go on from here, on any processor.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut to = Writer::new(self.network().game());
        self.rival.iter().for_each(|&rival| to.count(rival));
        self.learners.iter().for_each(|learner| learner.save(&mut to));
        self.batches.iter().for_each(|batch| batch.save(&mut to));
        to.rng(&self.rng);
        to.count(self.games);
        to.count(self.pops);
        to.finish()
    }

    /// Goes on from a [`snapshot`](Self::snapshot). With the same budget, it ends with the very
    /// weights of a training that never stopped. A snapshot that is damaged, of another version
    /// or for another game or `rival` is refused.
    pub fn resume(
        game: &Game,
        budget: Budget,
        rival: Option<&Factory>,
        snapshot: &[u8],
    ) -> Result<Self, BotError> {
        let (rivals, rival) = (rivals(game, rival)?, rival.map(Factory::fingerprint));
        Reader::read(game, snapshot, |game, from| {
            if rival.is_some() && from.count() != rival {
                return None;
            }
            let parts = rival.map_or(1, |_| game.teams().count());
            let learners: Vec<_> =
                (0..parts).map(|_| Learner::restore(game, from)).collect::<Option<_>>()?;
            let network = network_of(&learners);
            let batches = rivals.into_iter().map(|it| SelfPlay::restore(game, &network, it, from));
            let batches = batches.collect::<Option<_>>()?;
            let (rng, games, pops) = (from.rng()?, from.count()?, from.count()?);
            Some(Self { budget, learners, rival, batches, lessons: Vec::new(), rng, games, pops })
        })
    }

    /// Plays some thousands of pops and learns from them. Gives the mean square of the amount by
    /// which looking one pop ahead changed the mover's chance, which is 0 for perfect values.
    pub fn step(&mut self) -> Result<f64, BotError> {
        let network = self.network();
        self.lessons.resize(self.batches.len() * LESSONS, Lesson::default());
        let stints = self.batches.par_iter_mut().zip(self.lessons.par_chunks_mut(LESSONS));
        let totals = stints.map(|(batch, lessons)| batch.play(&network, lessons));
        let totals: Vec<Totals> = totals.collect::<Result<_, _>>()?;
        self.lessons.shuffle(&mut self.rng);
        let is_short = matches!(self.budget, Budget::Pops(..=6_000_000) | Budget::Games(..=50_000));
        let (pace, progress) = (
            if is_short { Pace::hasty(network.game().players()) } else { Pace::STEADY },
            self.progress(),
        );
        self.learners.par_iter_mut().enumerate().for_each(|(part, learner)| {
            let own = self.lessons.iter().filter(|lesson| usize::from(lesson.part) == part);
            learner.learn(&own.copied().collect::<Vec<_>>(), pace, progress);
        });

        self.games += totals.iter().map(|stint| stint.games).sum::<u64>();
        self.pops += self.lessons.len() as u64;
        let squared_surprise: f64 = totals.iter().map(|stint| stint.squared_surprise).sum();
        Ok(squared_surprise / self.lessons.len() as f64)
    }

    /// The share of the budget that is spent, up to 1.
    pub fn progress(&self) -> f64 {
        let (spent, budget) = match self.budget {
            Budget::Games(games) => (self.games, games),
            Budget::Pops(pops) => (self.pops, pops),
        };
        (spent as f64 / budget as f64).min(1.0)
    }

    /// The games that have ended so far.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The pops that have been learned from so far.
    pub fn pops(&self) -> u64 {
        self.pops
    }

    /// The weights as they are now.
    pub fn network(&self) -> Network {
        network_of(&self.learners)
    }
}

fn network_of(learners: &[Learner]) -> Network {
    Network::joined(learners.iter().map(Learner::network))
}

/// The rival in each batch of games, if there is one.
fn rivals(game: &Game, rival: Option<&Factory>) -> Result<Vec<Option<Rival>>, BotError> {
    let seats = rival.map_or(1, |_| game.teams().count());
    let make = |batch: usize| {
        let bot = rival.map(|factory| factory.make(game)).transpose()?;
        Ok(bot.map(|bot| Rival { bot, replier: batch % seats }))
    };
    (0..BATCHES.next_multiple_of(seats)).map(make).collect()
}
