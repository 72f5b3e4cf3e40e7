//! Self-play and learning by turns, until the budget is spent.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use trouble_engine::Game;

use super::learner::Learner;
use super::self_play::{LESSONS, Lesson, SelfPlay, Totals};
use super::snapshot::{Reader, Writer};
use super::{Network, shipped, twins};
use crate::BotError;

/// The batches of games that are played side by side. It is fixed, so that the weights do not
/// depend on the number of threads.
const BATCHES: usize = 4;
/// The learning rate at the start. It falls evenly to nothing.
const RATE: f64 = 0.003;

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
    learner: Learner,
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
        Self::with(game, Learner::at_random(game, &mut rng), rng, budget)
    }

    /// Begins with these weights, and plays their game.
    pub(super) fn starting_from(
        network: &Network,
        seed: u64,
        budget: Budget,
    ) -> Result<Self, BotError> {
        let learner = Learner::starting_from(network);
        Self::with(network.game(), learner, Pcg32::seed_from_u64(seed), budget)
    }

    fn with(
        game: &Game,
        learner: Learner,
        mut rng: Pcg32,
        budget: Budget,
    ) -> Result<Self, BotError> {
        let network = learner.network();
        let batch = |_| SelfPlay::new(game, &network, Pcg32::from_rng(&mut rng));
        let batches = (0..BATCHES).map(batch).collect::<Result<_, _>>()?;
        let lessons = vec![Lesson::default(); BATCHES * LESSONS];
        Ok(Self { budget, learner, batches, lessons, rng, games: 0, pops: 0 })
    }

    /// All that [`resume`](Self::resume) needs to go on from here, on any processor.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut to = Writer::new(self.network().game());
        self.learner.save(&mut to);
        self.batches.iter().for_each(|batch| batch.save(&mut to));
        to.rng(&self.rng);
        to.count(self.games);
        to.count(self.pops);
        to.finish()
    }

    /// Goes on from a [`snapshot`](Self::snapshot). With the same budget, it ends with the very
    /// weights of a training that never stopped. A snapshot that is damaged, of another version
    /// or for another game is refused.
    pub fn resume(game: &Game, budget: Budget, snapshot: &[u8]) -> Result<Self, BotError> {
        Reader::read(game, snapshot, |game, from| {
            let learner = Learner::restore(game, from)?;
            let network = learner.network();
            let batches = (0..BATCHES).map(|_| SelfPlay::restore(game, &network, from));
            let batches = batches.collect::<Option<_>>()?;
            let (rng, games, pops) = (from.rng()?, from.count()?, from.count()?);
            let lessons = vec![Lesson::default(); BATCHES * LESSONS];
            Some(Self { budget, learner, batches, lessons, rng, games, pops })
        })
    }

    /// Plays some thousands of pops and learns from them. Gives the mean square of the amount by
    /// which looking one pop ahead changed the mover's chance, which is 0 for perfect values.
    pub fn step(&mut self) -> Result<f64, BotError> {
        let network = self.learner.network();
        let stints = self.batches.par_iter_mut().zip(self.lessons.par_chunks_mut(LESSONS));
        let totals = stints.map(|(batch, lessons)| batch.play(&network, lessons));
        let totals: Vec<Totals> = totals.collect::<Result<_, _>>()?;
        self.lessons.shuffle(&mut self.rng);
        self.learner.learn(&self.lessons, (RATE * (1.0 - self.progress())) as f32);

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
        self.learner.network()
    }
}
