//! Results with the luck of the dice taken out of them.

use super::estimate::{Estimate, student_critical, student_p_value};
use super::{Grouped, Jackknife, Sprt, sums};

/// Fair shares are counted in these parts of a win, which any number of players divides.
const SHARES: u64 = 12;
/// One imagined block that strays this far stands for rare blocks that were not seen. Two bots that
/// seldom differ have many blocks with no spread at all.
const UNSEEN: f64 = 0.1;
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
}

impl Score {
    /// The points of a win.
    pub const WIN: i64 = 1 << 19;

    /// Adds a game of so many `players`, which was `won` unless it did not finish.
    #[inline]
    pub fn add(&mut self, won: Option<bool>, luck: i64, players: usize) {
        self.points += i64::from(won == Some(true)) * Self::WIN - luck;
        self.games += 1;
        self.due += won.map_or(0, |_| SHARES / players as u64);
    }

    /// That of two players of the same games between them.
    pub(crate) fn with_partner(self, partner: Self) -> Self {
        Self { points: self.points + partner.points, due: self.due + partner.due, ..self }
    }

    /// The games that were added.
    pub fn games(&self) -> u64 {
        self.games
    }

    fn wins(&self) -> f64 {
        self.points as f64 / Self::WIN as f64
    }
}

/// A figure that is made of scores.
#[derive(Clone, Debug)]
pub(crate) struct Adjusted(Jackknife<f64>);

impl Jackknife<Score> {
    /// An estimate of the share of games won.
    pub(crate) fn rate(&self, confidence: f64) -> Option<Estimate> {
        let rate = Adjusted(self.map(|score| score.wins() / score.games as f64));
        Some(rate.estimate(confidence)?.map(|share| share.clamp(0.0, 1.0)))
    }

    /// The same less the fair share.
    pub(crate) fn lead(&self) -> Adjusted {
        Adjusted(self.map(|it| (it.wins() - it.due as f64 / SHARES as f64) / it.games as f64))
    }
}

impl Adjusted {
    pub(crate) fn minus(&self, other: &Self) -> Self {
        Self(self.0.minus(&other.0))
    }

    pub(crate) fn estimate(&self, confidence: f64) -> Option<Estimate> {
        let value = Some(self.0.all).filter(|value| value.is_finite())?;
        let margin =
            self.error().map(|error| student_critical(confidence, self.0.groups()) * error);
        Some(Estimate::new(value, margin.map(|margin| (value - margin, value + margin))))
    }

    pub(crate) fn p_value(&self) -> f64 {
        self.error().map_or(1.0, |error| student_p_value(self.0.all / error, self.0.groups()))
    }

    fn error(&self) -> Option<f64> {
        let seen = self.0.standard_error().unwrap_or_default();
        let is_known =
            self.0.groups() > 1 && self.0.without.iter().flatten().all(|it| it.is_finite());
        is_known.then(|| seen.hypot(UNSEEN / self.0.blocks as f64))
    }
}

impl Sprt {
    /// The evidence in a bot's `scores`, whose mean is taken to be normal.
    pub fn adjusted_log_likelihood_ratio(&self, scores: &Grouped<Score>) -> f64 {
        let lead = scores.jackknife().lead();
        let Some(error) = lead.error() else { return 0.0 };
        // A variance from few blocks is unsure, and more so where they are lopsided.
        let blocks = lead.0.blocks as f64;
        let precision = blocks / (blocks + DOUBTED_BLOCKS) / (error * error);
        self.margin * (lead.0.all - self.margin / 2.0) * precision
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::stats::{CONFIDENCE, Verdict};

    const RUNS: u32 = 1000;

    /// Adds blocks whose mean is a fair share and this `lead`. Only a share `differing` of them
    /// have any spread, and that is lopsided.
    fn play(
        scores: &mut Grouped<Score>,
        blocks: std::ops::Range<u64>,
        lead: f64,
        differing: f64,
        rng: &mut Pcg32,
    ) {
        for block in blocks {
            let noise =
                if rng.random_bool(differing) { -1.0 - rng.random::<f64>().ln() } else { 0.0 };
            let luck = (0.5 - lead - 0.05 * noise) * Score::WIN as f64;
            scores.block(block, true).add(Some(true), luck.round() as i64, 2);
        }
    }

    #[test]
    fn intervals_hold_the_truth_also_where_few_blocks_differ() {
        let mut rng = Pcg32::seed_from_u64(1);
        for (blocks, differing, most) in [(10, 1.0, 1.0), (500, 1.0, 0.97), (200, 0.02, 1.0)] {
            let holds = |_: &u32| {
                let mut scores = Grouped::default();
                play(&mut scores, 0..blocks, 0.1, differing, &mut rng);
                scores.jackknife().rate(CONFIDENCE).unwrap().allows(0.6)
            };
            let share = (0..RUNS).filter(holds).count() as f64 / f64::from(RUNS);
            assert!((0.93..=most).contains(&share), "{blocks} blocks: {share}");
        }
    }

    #[test]
    fn a_test_errs_about_as_rarely_as_was_asked() {
        let mut rng = Pcg32::seed_from_u64(2);
        let test = Sprt { fair_share: 0.5, margin: 0.005, alpha: 0.05, beta: 0.05 };
        let cases = [(0.0, Verdict::Stronger), (test.margin, Verdict::NotStronger)];
        for ((lead, wrong), differing) in itertools::iproduct!(cases, [1.0, 0.1]) {
            let errs = |_: &u32| {
                let (mut scores, mut blocks) = (Grouped::default(), 0..32);
                loop {
                    play(&mut scores, blocks.clone(), lead, differing, &mut rng);
                    blocks = blocks.end..blocks.end + blocks.end / 4;
                    match test.verdict(test.adjusted_log_likelihood_ratio(&scores)) {
                        Verdict::Inconclusive => {}
                        verdict => return verdict == wrong,
                    }
                }
            };
            let share = (0..RUNS).filter(errs).count() as f64 / f64::from(RUNS);
            assert!(share < 0.06, "{wrong:?}, {differing}: {share}");
        }
    }
}
