//! Rates and means with a jackknife, and differences between rates.

use super::estimate::{ENOUGH_BLOCKS, Estimate, Spread};
use super::{Jackknife, sums};

sums! {
    /// An amount, such as wins or pops, and the count of games or pops that it was gathered from.
    #[derive(Copy)]
    pub struct Ratio {
        pub amount: u64,
        pub count: u64,
    }
}

impl Ratio {
    pub fn new(amount: u64, count: u64) -> Self {
        Self { amount, count }
    }

    /// The amount for each one counted, which is no number if none were.
    pub fn quotient(&self) -> f64 {
        self.amount as f64 / self.count as f64
    }
}

impl Jackknife<Ratio> {
    /// A share of what was counted.
    pub fn rate(&self, confidence: f64) -> Option<Estimate> {
        let value = (self.all.count > 0).then(|| self.all.quotient())?;
        let error = self.map(Ratio::quotient).standard_error().filter(|_| self.can_tell_spread());
        let (blocks, samples) = (self.blocks, self.groups());
        let spread = error.map(|error| Spread { variance: error * error, blocks, samples });
        Some(Estimate::of_rate(value, spread, self.independent_samples() as f64, confidence))
    }

    /// The mean amount for each one counted, with Student's interval.
    pub fn mean(&self, confidence: f64) -> Option<Estimate> {
        self.map(Ratio::quotient).amount(confidence)
    }

    /// This rate less `other`. Where the blocks cannot tell how the two move together, the
    /// interval allows for the worst.
    pub fn rate_minus(&self, other: &Self, confidence: f64) -> Option<Estimate> {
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
