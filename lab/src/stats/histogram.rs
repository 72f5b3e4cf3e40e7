//! How long games are.

use std::ops::RangeInclusive;

use super::estimate::{CONFIDENCE, normal_critical};
use super::{Jackknife, sums};

/// Lengths below 2 to this power have a bin each. Longer ones share, to a part in 500.
const EXACT_BITS: u32 = 10;

sums! {
    /// The number of games of each length.
    #[serde(transparent)]
    pub struct Histogram {
        #[serde(with = "super::repeats")]
        counts: Vec<u64>,
    }
}

#[inline]
pub(super) fn bin_of(length: u32) -> usize {
    let shift = (u32::BITS - length.leading_zeros()).saturating_sub(EXACT_BITS);
    ((shift << (EXACT_BITS - 1)) + (length >> shift)) as usize
}

pub(super) fn lengths_in(bin: usize) -> RangeInclusive<u32> {
    let shift = (bin as u32 >> (EXACT_BITS - 1)).saturating_sub(1);
    let first = (bin as u32 - (shift << (EXACT_BITS - 1))) << shift;
    first..=first + ((1 << shift) - 1)
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, length: u32) {
        let bin = bin_of(length);
        if bin >= self.counts.len() {
            self.counts.resize(bin + 1, 0);
        }
        self.counts[bin] += 1;
    }

    pub fn games(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The lengths and the games of each bin that has any, shortest first.
    pub fn bins(&self) -> impl Iterator<Item = (RangeInclusive<u32>, u64)> {
        let bins = self.counts.iter().enumerate().filter(|&(_, &games)| games > 0);
        bins.map(|(bin, &games)| (lengths_in(bin), games))
    }

    /// The length that a `share` of the games stay below, which is no number if there are none.
    /// Each length counts as spread evenly for a half to either side, so the result moves smoothly.
    pub fn percentile(&self, share: f64) -> f64 {
        let mut wanted = share.clamp(0.0, 1.0) * self.games() as f64;
        for (start, width, games) in self.spans() {
            if wanted <= games {
                return start + width * wanted / games;
            }
            wanted -= games;
        }
        f64::NAN
    }

    fn share_below(&self, length: f64) -> f64 {
        let below = |(start, width, games): (f64, f64, f64)| {
            games * ((length - start) / width).clamp(0.0, 1.0)
        };
        self.spans().map(below).sum::<f64>() / self.games() as f64
    }

    fn spans(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        self.bins().map(|(lengths, games)| {
            let (first, last) = (f64::from(*lengths.start()), f64::from(*lengths.end()));
            (first - 0.5, last - first + 1.0, games as f64)
        })
    }
}

impl Jackknife<Histogram> {
    /// A [percentile](Histogram::percentile), to be estimated or compared. It has no interval if
    /// the games are too few to bound it on both sides.
    ///
    /// A percentile moves in jumps, which misleads a plain jackknife. So, after Woodruff, this
    /// follows the share of games below it, and turns that into pops by the slope nearby.
    pub fn percentile(&self, share: f64) -> Jackknife<f64> {
        let all = self.all.percentile(share);
        let samples = self.blocks.min(self.all.games()) as f64;
        let reach = normal_critical(CONFIDENCE) * (share * (1.0 - share) / samples).sqrt();
        let rise = self.all.percentile(share + reach) - self.all.percentile(share - reach);
        let slope = if reach < share.min(1.0 - share) { rise / (2.0 * reach) } else { 0.0 };
        Jackknife { all, ..self.map(|part| all + slope * (share - part.share_below(all))) }
    }
}
