//! Intervals from how a figure moves when each group of blocks is left out.

use super::estimate::{Estimate, Measured};
use super::{GROUPS, Sums};

/// Something worked out from all the games, and again without each group of blocks.
///
/// It begins as [`Grouped::jackknife`](super::Grouped::jackknife), is turned into a figure by
/// [`map`](Self::map), and is paired with others that shared its dice by [`zip`](Self::zip).
#[derive(Clone, Debug, PartialEq)]
pub struct Jackknife<T> {
    pub(super) all: T,
    /// Nothing for a group that has no blocks.
    pub(super) without: Vec<Option<T>>,
    /// The whole blocks, which is the number of independent streams of dice.
    pub(super) blocks: u64,
}

impl<T> Jackknife<T> {
    /// What all the games give.
    pub fn value(&self) -> &T {
        &self.all
    }

    pub fn map<U>(&self, make: impl Fn(&T) -> U) -> Jackknife<U> {
        let without = self.without.iter().map(|part| part.as_ref().map(&make)).collect();
        Jackknife { all: make(&self.all), without, blocks: self.blocks }
    }

    /// Something made from this and `other`, leaving the same dice out of both.
    pub fn zip<U, V>(&self, other: &Jackknife<U>, make: impl Fn(&T, &U) -> V) -> Jackknife<V> {
        let pair = |(mine, theirs): (&Option<T>, &Option<U>)| {
            (mine.is_some() || theirs.is_some()).then(|| {
                make(mine.as_ref().unwrap_or(&self.all), theirs.as_ref().unwrap_or(&other.all))
            })
        };
        Jackknife {
            all: make(&self.all, &other.all),
            without: self.without.iter().zip(&other.without).map(pair).collect(),
            blocks: self.blocks.max(other.blocks),
        }
    }

    /// Which group is left out of each part: none, for the whole.
    pub(super) fn left_out(&self) -> Jackknife<Option<usize>> {
        let without = (0..).zip(&self.without).map(|(at, part)| part.as_ref().map(|_| Some(at)));
        Jackknife { all: None, without: without.collect(), blocks: self.blocks }
    }

    pub(super) fn without(&self, group: Option<usize>) -> &T {
        group.and_then(|group| self.without[group].as_ref()).unwrap_or(&self.all)
    }

    pub(super) fn groups(&self) -> u64 {
        self.without.iter().flatten().count() as u64
    }
}

impl<T: Default> Default for Jackknife<T> {
    fn default() -> Self {
        Self { all: T::default(), without: (0..GROUPS).map(|_| None).collect(), blocks: 0 }
    }
}

/// Pools match-ups that each had dice of their own.
impl<T: Sums> Sums for Jackknife<T> {
    fn merge(&mut self, other: &Self) {
        let pooled = self.zip(other, |mine, theirs| {
            let mut both = mine.clone();
            both.merge(theirs);
            both
        });
        *self = Self { blocks: self.blocks + other.blocks, ..pooled };
    }
}

impl Jackknife<f64> {
    /// This figure less `other`, which gains in precision from any dice that they share.
    pub fn minus(&self, other: &Self) -> Self {
        self.zip(other, |mine, theirs| mine - theirs)
    }

    /// The figure with Student's interval, unless it is no number, as 0 / 0 is. It has no interval
    /// if the groups do not differ.
    pub fn estimate(&self, confidence: f64) -> Option<Estimate> {
        self.all.is_finite().then(|| self.measured().estimate(confidence))
    }

    /// The estimate of a figure that cannot be negative.
    pub fn amount(&self, confidence: f64) -> Option<Estimate> {
        Some(self.estimate(confidence)?.map(|amount| amount.max(0.0)))
    }

    pub fn p_value(&self) -> f64 {
        self.measured().p_value()
    }

    fn measured(&self) -> Measured {
        Measured { value: self.all, error: self.standard_error().map(|it| (it, self.groups())) }
    }

    /// The standard error, if the groups differ by more than rounding.
    pub fn standard_error(&self) -> Option<f64> {
        let groups = self.groups() as f64;
        let shifts = || self.without.iter().flatten().map(|part| part - self.all);
        let mean = shifts().sum::<f64>() / groups;
        let squares: f64 = shifts().map(|shift| (shift - mean).powi(2)).sum();
        let error = (squares * (groups - 1.0) / groups).sqrt();
        (error.is_finite() && error > 1e-12 * self.all.abs().max(1.0)).then_some(error)
    }
}
