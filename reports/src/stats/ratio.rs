//! Rates and means with a jackknife, and differences between rates.

use serde::{Deserialize, Serialize};

use super::blocks::ENOUGH_BLOCKS;
use super::estimate::{Estimate, score_interval, student_critical, wilson};
use super::{Jackknife, Sums};

/// An amount, such as wins or pops, and the count of games or pops that it was gathered from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ratio {
    /// What was gathered.
    pub(crate) amount: u64,
    /// What it was gathered from.
    pub(crate) count: u64,
}

impl Ratio {
    /// `amount` out of `count`.
    pub(crate) fn new(amount: u64, count: u64) -> Self {
        Self { amount, count }
    }

    /// The amount for each one counted, which is no number if none were.
    pub(crate) fn quotient(&self) -> f64 {
        self.amount as f64 / self.count as f64
    }
}

impl Sums for Ratio {
    fn merge(&mut self, other: &Self) {
        self.amount += other.amount;
        self.count += other.count;
    }
}

impl Jackknife<Ratio> {
    /// A share of what was counted, with an interval as in [`BlockSums::rate`](super::BlockSums::rate).
    pub(crate) fn rate(&self, confidence: f64) -> Option<Estimate> {
        let value = (self.all.count > 0).then(|| self.all.quotient())?;
        let one_trial = value * (1.0 - value);
        let interval = match self.map(Ratio::quotient).standard_error() {
            Some(error) if self.can_tell_spread() => {
                // One imagined block of games that all end alike stands for rare blocks not seen.
                let variance = error * error + one_trial / (self.blocks as f64).powi(2);
                let critical = student_critical(confidence, self.groups());
                score_interval(value, one_trial / variance, critical)
            }
            _ => wilson(value, self.independent_samples() as f64, confidence),
        };
        Some(Estimate { value, interval: Some(interval) })
    }

    /// The mean amount for each one counted, with Student's interval.
    pub(crate) fn mean(&self, confidence: f64) -> Option<Estimate> {
        let mean = self.map(Ratio::quotient).estimate(confidence)?;
        Some(Estimate { interval: mean.interval.map(|(low, high)| (low.max(0.0), high)), ..mean })
    }

    /// This rate less `other`. Where the blocks cannot tell how the two move together, the
    /// interval allows for the worst.
    pub(crate) fn rate_minus(&self, other: &Self, confidence: f64) -> Option<Estimate> {
        let paired = self.map(Ratio::quotient).minus(&other.map(Ratio::quotient));
        let Estimate { value, interval } = paired.estimate(confidence)?;
        let (low, high) = match interval {
            Some(interval) if self.can_tell_spread() && other.can_tell_spread() => interval,
            _ => {
                let mine = self.rate(confidence)?.interval?;
                let theirs = other.rate(confidence)?.interval?;
                (mine.0 - theirs.1, mine.1 - theirs.0)
            }
        };
        Some(Estimate { value, interval: Some((low.max(-1.0), high.min(1.0))) })
    }

    fn can_tell_spread(&self) -> bool {
        self.independent_samples().min(self.groups()) >= ENOUGH_BLOCKS
    }

    fn independent_samples(&self) -> u64 {
        self.blocks.min(self.all.count).max(1)
    }
}
