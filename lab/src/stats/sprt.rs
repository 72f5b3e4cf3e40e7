//! Wald's sequential probability ratio test, over the scores of blocks.

/// Tells a mean score of `fair_share` from one of `fair_share + margin`.
///
/// It is the generalised test: nothing is assumed of how scores are distributed, and each
/// hypothesis is represented by the likeliest distribution on 0 to 1 that has its mean. So blocks
/// that all score alike are evidence like any other.
///
/// ```
/// use trouble_lab::stats::{Sprt, Verdict};
///
/// let test = Sprt { fair_share: 0.5, margin: 0.05, alpha: 0.05, beta: 0.05 };
/// // Pairs of games in which the bot won none, one and both.
/// assert_eq!(test.verdict(test.log_likelihood_ratio(&[20, 100, 60])), Verdict::Stronger);
/// assert_eq!(test.verdict(test.log_likelihood_ratio(&[0, 100, 0])), Verdict::NotStronger);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The mean score of a bot that is no stronger.
    pub fair_share: f64,
    /// The gain that should be found. With the fair share it must stay below 1.
    pub margin: f64,
    /// The chance of calling a bot stronger that is not.
    pub alpha: f64,
    /// The chance of missing a bot that is stronger by the margin.
    pub beta: f64,
}

/// What a sequential test found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The bot wins more than its fair share.
    Stronger,
    /// It does not win the margin more.
    NotStronger,
    /// The games cannot tell yet.
    Inconclusive,
}

impl Sprt {
    /// The evidence at which the test ends, against the bot and for it.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The evidence in some blocks, counted by score in equal steps from 0 to 1.
    pub fn log_likelihood_ratio(&self, blocks: &[u64]) -> f64 {
        misfit(blocks, self.fair_share) - misfit(blocks, self.fair_share + self.margin)
    }

    pub fn verdict(&self, evidence: f64) -> Verdict {
        match self.bounds() {
            (_, upper) if evidence >= upper => Verdict::Stronger,
            (lower, _) if evidence <= lower => Verdict::NotStronger,
            _ => Verdict::Inconclusive,
        }
    }
}

/// The log-likelihood that is lost by holding the scores' distribution to this `mean`.
///
/// The likeliest such distribution divides each frequency by `1 + tilt * (score - mean)`. The
/// loss is concave in the tilt and greatest at the right one, which bisection finds.
fn misfit(blocks: &[u64], mean: f64) -> f64 {
    let steps = blocks.len().saturating_sub(1).max(1) as f64;
    let seen = (0..).zip(blocks).filter(|&(_, &count)| count > 0);
    let seen = seen.map(|(step, &count)| (f64::from(step) / steps - mean, count as f64));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..f64::MANTISSA_DIGITS {
        let tilt = low.midpoint(high);
        let slope: f64 = seen.clone().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum();
        if slope > 0.0 { low = tilt } else { high = tilt }
    }
    seen.map(|(gap, count)| count * (low.midpoint(high) * gap).ln_1p()).sum()
}
