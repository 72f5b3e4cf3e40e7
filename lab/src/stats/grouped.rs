//! Sums kept apart for a fixed number of groups of blocks, so that any figure made from them can
//! be given an interval, in memory that does not grow with the games.

use super::{Jackknife, Sums, sums};

/// Blocks are dealt to the groups in turn, so a group has the same dice wherever the seed is
/// the same. A prime number keeps out of step with equal bots, which swap seats by turns.
pub const GROUPS: usize = 61;

sums! {
    /// [`Sums`] for each group of blocks.
    pub struct Grouped<T> {
        /// Each group's whole blocks, and their sums.
        groups: Vec<(u64, T)>,
        /// From a block that was cut short, which counts in the totals but not in the spread.
        rest: T,
    }
}

impl<T: Sums> Sums for (u64, T) {
    fn merge(&mut self, other: &Self) {
        self.0 += other.0;
        self.1.merge(&other.1);
    }
}

impl<T> Grouped<T> {
    /// Other sums of the same blocks.
    pub fn map<U>(&self, make: impl Fn(&T) -> U) -> Grouped<U> {
        let groups = self.groups.iter().map(|(blocks, sums)| (*blocks, make(sums))).collect();
        Grouped { groups, rest: make(&self.rest) }
    }
}

impl<T: Sums> Grouped<T> {
    /// The sums to which block `number` is to be added. Call this once for each block.
    #[inline]
    pub fn block(&mut self, number: u64, is_whole: bool) -> &mut T {
        if !is_whole {
            return &mut self.rest;
        }
        if self.groups.len() < GROUPS {
            self.groups.resize(GROUPS, Default::default());
        }
        let (blocks, sums) = &mut self.groups[(number % GROUPS as u64) as usize];
        *blocks += 1;
        sums
    }

    /// The sums of all blocks.
    pub fn total(&self) -> T {
        let mut total = self.rest.clone();
        self.groups.iter().for_each(|(_, sums)| total.merge(sums));
        total
    }

    /// The sums of all blocks, and of all but each group.
    pub fn jackknife(&self) -> Jackknife<T> {
        let mut without = Vec::with_capacity(GROUPS);
        let mut earlier = self.rest.clone();
        for (blocks, sums) in &self.groups {
            without.push((*blocks > 0).then(|| earlier.clone()));
            earlier.merge(sums);
        }
        let mut later = T::default();
        for (others, (_, sums)) in without.iter_mut().zip(&self.groups).rev() {
            others.iter_mut().for_each(|others| others.merge(&later));
            later.merge(sums);
        }
        without.resize(GROUPS, None);
        Jackknife { all: earlier, without, blocks: self.groups.iter().map(|group| group.0).sum() }
    }
}
