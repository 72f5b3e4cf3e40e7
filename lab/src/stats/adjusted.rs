//! Results with the luck of the dice taken out of them.

use super::estimate::{Estimate, Measured};
use super::{Jackknife, Sprt, Sums, sums};

/// Fair shares are counted in these parts of a win, which any number of players divides.
const SHARES: u64 = 12;
const PARTS: f64 = (SHARES * Score::WIN as u64) as f64;
/// One imagined block that strays this far stands for rare blocks that were not seen. Two bots that
/// seldom differ have many blocks with no spread at all.
const UNSEEN: f64 = 0.1;
/// Where a game is all but decided before it begins, most of the spread comes from rare upsets. The
/// imagined block then strays by up to this much, which was found by simulation.
const UNSEEN_UPSET: f64 = 1.5;
/// Games with less [`suspense`] are lopsided: with two players, from about 82 wins in 100.
const ENOUGH_SUSPENSE: f64 = 0.15;
/// This share of the squares that were seen is taken off an imagined upset, so that it is gone once
/// enough real ones have come.
const FADING: f64 = 0.1;
/// So many blocks count for half of their evidence in a test.
const DOUBTED_BLOCKS: f64 = 100.0;

sums! {
    /// A player's wins in some games, less their luck in those games.
    #[derive(Copy)]
    pub struct Score {
        points: i64,
        games: u64,
        due: u64,
    }

    /// The scores of the blocks of one match-up, with their exact spread.
    #[derive(Copy)]
    pub struct BlockScores {
        whole: Score,
        rest: Score,
        blocks: u64,
        games_squared: u64,
        /// This and `products` have a sum for each [`Measure`].
        squares: [i128; 2],
        products: [i128; 2],
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Rate,
    Lead,
}

impl Score {
    /// The points of a win.
    pub const WIN: i64 = 1 << 19;

    /// So many `wins` with their luck left in, and nothing due.
    pub(crate) fn of_wins(wins: u64, games: u64) -> Self {
        Self { points: wins.cast_signed() * Self::WIN, games, due: 0 }
    }

    /// Adds a game of so many `teams` or lone players, which was `won` unless it did not finish.
    #[inline]
    pub fn add(&mut self, won: Option<bool>, luck: i64, teams: usize) {
        self.points += i64::from(won == Some(true)) * Self::WIN - luck;
        self.games += 1;
        self.due += won.map_or(0, |_| SHARES / teams as u64);
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The joint score of two copies of a bot that are rivals in the same games.
    pub fn with_copy(self, copy: Self) -> Self {
        Self { points: self.points + copy.points, due: self.due + copy.due, ..self }
    }

    /// Its wins, or those over its fair share, in parts of which a win has [`PARTS`].
    fn parts(&self, measure: Measure) -> i128 {
        let due = if measure == Measure::Lead { self.due } else { 0 };
        i128::from(self.points) * i128::from(SHARES) - i128::from(due) * i128::from(Self::WIN)
    }

    fn mean(&self, measure: Measure) -> f64 {
        self.parts(measure) as f64 / PARTS / self.games as f64
    }
}

impl BlockScores {
    /// Adds the games of one block, which counts in the spread only if it `is_whole`.
    pub fn add(&mut self, block: Score, is_whole: bool) {
        if !is_whole {
            return self.rest.merge(&block);
        }
        self.whole.merge(&block);
        self.blocks += u64::from(block.games > 0);
        self.games_squared += block.games * block.games;
        for measure in [Measure::Rate, Measure::Lead] {
            let parts = block.parts(measure);
            self.squares[measure as usize] += parts * parts;
            self.products[measure as usize] += parts * i128::from(block.games);
        }
    }

    /// The share of games won, if there were any.
    pub fn rate(&self) -> Option<Adjusted> {
        self.measure(Measure::Rate)
    }

    /// The share of games won, less the fair share.
    pub fn lead(&self) -> Option<Adjusted> {
        self.measure(Measure::Lead)
    }

    fn measure(&self, measure: Measure) -> Option<Adjusted> {
        let (mut all, blocks, count) = (self.whole, self.blocks, self.blocks as f64);
        all.merge(&self.rest);
        let mean = PARTS * self.whole.mean(measure);
        let [squares, products] =
            [self.squares, self.products].map(|it| it[measure as usize] as f64);
        let residuals = squares - 2.0 * mean * products + mean * mean * self.games_squared as f64;
        let seen =
            (residuals.max(0.0) * count / (count - 1.0)).sqrt() / PARTS / self.whole.games as f64;
        let seen = (blocks > 1).then_some((seen, blocks));
        (all.games > 0).then_some(Adjusted { value: all.mean(measure), seen, blocks, upset: 0.0 })
    }
}

/// Groups of blocks tell the spread less exactly, but can be pooled and paired.
impl Jackknife<Score> {
    /// The share of games won.
    pub fn rate(&self) -> Option<Adjusted> {
        Adjusted::of(&self.map(|score| score.mean(Measure::Rate)))
    }

    /// The lead over a fair share, less that of any `other` on the same dice.
    pub fn lead_over(&self, other: Option<&Self>) -> Option<Adjusted> {
        Adjusted::of(&other.map_or_else(|| self.lead(), |other| self.lead().minus(&other.lead())))
    }

    pub(crate) fn lead(&self) -> Jackknife<f64> {
        self.map(|score| score.mean(Measure::Lead))
    }
}

/// A win rate or a lead with the luck taken out, which gives an interval at any confidence.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Adjusted {
    value: f64,
    /// The standard error that some samples show, and how many they are, if they can show any.
    seen: Option<(f64, u64)>,
    blocks: u64,
    /// How far an upset that was not seen could make a block stray.
    upset: f64,
}

/// How open some games are, given the seats: the mean variance of a win at each of these `rates`.
pub(crate) fn suspense(rates: impl IntoIterator<Item = f64>) -> f64 {
    let rates: Vec<f64> = rates.into_iter().filter(|rate| rate.is_finite()).collect();
    rates.iter().map(|rate| rate * (1.0 - rate)).sum::<f64>() / rates.len().max(1) as f64
}

impl Adjusted {
    fn of(figure: &Jackknife<f64>) -> Option<Self> {
        let is_known =
            figure.groups() > 1 && figure.without.iter().flatten().all(|it| it.is_finite());
        let seen = is_known.then(|| (figure.standard_error().unwrap_or_default(), figure.groups()));
        let (value, blocks) = (figure.all, figure.blocks);
        value.is_finite().then_some(Self { value, seen, blocks, upset: 0.0 })
    }

    /// Allows for upsets that were not seen, if its games had too little [`suspense`].
    pub(crate) fn with_suspense(self, suspense: f64) -> Self {
        Self { upset: UNSEEN_UPSET * (1.0 - suspense / ENOUGH_SUSPENSE).max(0.0), ..self }
    }

    pub fn estimate(self, confidence: f64) -> Estimate {
        self.measured().estimate(confidence)
    }

    /// The estimate of a figure that lies from 0 to 1.
    pub fn share(self, confidence: f64) -> Estimate {
        self.estimate(confidence).map(|share| share.clamp(0.0, 1.0))
    }

    pub(crate) fn measured(self) -> Measured {
        Measured { value: self.value, error: self.error() }
    }

    /// The standard error, and the samples that it was found from.
    fn error(self) -> Option<(f64, u64)> {
        let ((seen, samples), blocks) = (self.seen?, self.blocks as f64);
        let with_upset = (seen * (1.0 - FADING).sqrt()).hypot(self.upset / blocks);
        Some((seen.hypot(UNSEEN / blocks).max(with_upset), samples))
    }
}

impl Sprt {
    /// The evidence in a bot's `lead` over its fair share, which is taken to be normal.
    pub fn adjusted_log_likelihood_ratio(&self, lead: Adjusted) -> f64 {
        let (Some((error, _)), blocks) = (lead.error(), lead.blocks as f64) else { return 0.0 };
        // A variance from few blocks is unsure, and more so where they are lopsided.
        let precision = blocks / (blocks + DOUBTED_BLOCKS) / (error * error);
        self.margin * (lead.value - self.margin / 2.0) * precision
    }
}
