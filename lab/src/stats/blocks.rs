//! Rates and means whose sampling unit is a block of games that shared their dice.

use super::estimate::{ENOUGH_BLOCKS, Estimate, Measured, Spread};
use super::sums;

sums! {
    /// Sums over blocks of an *amount*, such as wins or pops, and the *count* of games that it was
    /// gathered from. They estimate the amount for each game.
    ///
    /// ```
    /// use trouble_lab::stats::{BlockSums, CONFIDENCE};
    ///
    /// let mut wins = BlockSums::default();
    /// for won_of_two in [1, 2, 1, 0, 2] {
    ///     wins.add_block(won_of_two, 2);
    /// }
    /// assert_eq!(wins.rate(CONFIDENCE).unwrap().value, 0.6);
    /// ```
    #[derive(Copy)]
    pub struct BlockSums {
        blocks: u64,
        amount: u64,
        count: u64,
        amount_squared: u128,
        count_squared: u128,
        product: u128,
        /// From a block that was cut short, which counts in the totals but not in the spread.
        rest_amount: u64,
        rest_count: u64,
    }
}

impl BlockSums {
    /// Adds a whole block.
    #[inline]
    pub fn add_block(&mut self, amount: u64, count: u64) {
        self.add_blocks(1, amount, count);
    }

    /// Adds a number of whole `blocks` that each have this amount and count.
    #[inline]
    pub fn add_blocks(&mut self, blocks: u64, amount: u64, count: u64) {
        self.blocks += blocks;
        self.amount += blocks * amount;
        self.count += blocks * count;
        self.amount_squared += u128::from(blocks * amount) * u128::from(amount);
        self.count_squared += u128::from(blocks * count) * u128::from(count);
        self.product += u128::from(blocks * amount) * u128::from(count);
    }

    /// Adds games of a block that was cut short.
    pub fn add_rest(&mut self, amount: u64, count: u64) {
        self.rest_amount += amount;
        self.rest_count += count;
    }

    /// The whole blocks.
    pub fn blocks(&self) -> u64 {
        self.blocks
    }

    pub fn amount(&self) -> u64 {
        self.amount + self.rest_amount
    }

    pub fn count(&self) -> u64 {
        self.count + self.rest_count
    }

    /// The share of games in which something happened, if there were any games.
    ///
    /// The interval is Wilson's, for the number of independent games that would vary as much as
    /// the blocks did. Where the blocks cannot tell that, each counts as a single game.
    pub fn rate(&self, confidence: f64) -> Option<Estimate> {
        let (value, blocks) = (self.ratio()?, self.blocks);
        let variance = self.variance().filter(|_| blocks >= ENOUGH_BLOCKS);
        let spread = variance.map(|variance| Spread { variance, blocks, samples: blocks });
        let trials = self.independent_samples().min(self.count() as f64);
        Some(Estimate::of_rate(value, spread, trials, confidence))
    }

    /// The mean amount for each game, if there were any games, with Student's interval.
    pub fn mean(&self, confidence: f64) -> Option<Estimate> {
        let error = self.variance().map(|variance| (variance.sqrt(), self.blocks));
        Some(Measured { value: self.ratio()?, error }.estimate(confidence).map(|it| it.max(0.0)))
    }

    fn ratio(&self) -> Option<f64> {
        (self.count() > 0).then(|| self.amount() as f64 / self.count() as f64)
    }

    /// The blocks that had any of these games, or somewhat fewer where their counts differ.
    fn independent_samples(&self) -> f64 {
        let squares = self.count_squared + u128::from(self.rest_count).pow(2);
        (self.count() as f64).powi(2) / squares as f64
    }

    /// The variance of the ratio, if the whole blocks show any.
    fn variance(&self) -> Option<f64> {
        let (blocks, count) = (self.blocks as f64, self.count as f64);
        let ratio = self.amount as f64 / count;
        let squares = self.amount_squared as f64;
        let residuals =
            squares - 2.0 * ratio * self.product as f64 + ratio * ratio * self.count_squared as f64;
        let is_more_than_rounding = residuals > 8.0 * f64::EPSILON * squares;
        (self.blocks > 1 && is_more_than_rounding)
            .then(|| residuals * blocks / (blocks - 1.0) / (count * count))
    }
}
