//! Some of the games of a batch.

use super::{Flag, Lanes};

/// A set of up to 256 games, by lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LaneSet([u64; 4]);

impl LaneSet {
    #[inline]
    pub(crate) fn add(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    /// Adds the lanes of `flag`, a vector that begins at lane `at`.
    #[inline(always)]
    pub(crate) fn insert<L: Lanes>(&mut self, at: usize, flag: Flag<L>) {
        self.0[at / 64] |= flag.to_bits() << (at % 64);
    }

    /// The members of the vector that begins at lane `at`.
    #[inline(always)]
    pub(crate) fn load<L: Lanes>(&self, lanes: L, at: usize) -> Flag<L> {
        Flag::from_bits(lanes, self.0[at / 64] >> (at % 64))
    }

    /// Whether `lane` was a member.
    #[inline]
    pub(crate) fn remove(&mut self, lane: usize) -> bool {
        let Some(word) = self.0.get_mut(lane / 64) else { return false };
        let before = *word;
        *word &= !(1 << (lane % 64));
        *word != before
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(crate) fn complement(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    /// One past the highest lane.
    #[inline]
    pub(crate) fn end(&self) -> usize {
        let top = self.0.iter().rposition(|&word| word != 0);
        top.map_or(0, |word| 64 * word + 64 - self.0[word].leading_zeros() as usize)
    }
}

impl IntoIterator for LaneSet {
    type Item = usize;
    type IntoIter = Members;

    #[inline]
    fn into_iter(self) -> Members {
        let [a, b, c, d] = self.0.map(|word| u32::from(word != 0));
        Members { words: self.0, in_use: a | b << 1 | c << 2 | d << 3 }
    }
}

/// The lanes of a [`LaneSet`], rising.
#[derive(Clone, Debug)]
pub(crate) struct Members {
    words: [u64; 4],
    /// A bit for each word that is not empty. Finding the word with no branch leaves the end of
    /// the loop as the only one to predict.
    in_use: u32,
}

impl Iterator for Members {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = self.in_use.trailing_zeros() as usize;
        let word = self.words.get_mut(index)?;
        let lane = 64 * index + word.trailing_zeros() as usize % 64;
        *word &= *word - 1;
        self.in_use &= self.in_use - u32::from(*word == 0);
        Some(lane)
    }

    /// With many members, a branch for each word costs less than keeping the words in memory.
    #[inline]
    fn fold<T, F: FnMut(T, usize) -> T>(self, mut folded: T, mut step: F) -> T {
        for (index, mut word) in self.words.into_iter().enumerate() {
            while word != 0 {
                folded = step(folded, 64 * index + word.trailing_zeros() as usize % 64);
                word &= word - 1;
            }
        }
        folded
    }
}
