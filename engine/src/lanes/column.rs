//! Where lanes rest between passes: one array for each field, one place for each game.

use super::{Bits, Flag, Lanes, Num};

/// The first lane of each vector that is needed to cover `end` of `N` games.
#[inline(always)]
pub(crate) fn vectors<L: Lanes, const N: usize>(end: usize) -> impl Iterator<Item = usize> {
    // The `min` lets the compiler drop every bounds check.
    (0..end.div_ceil(L::COUNT).min(N / L::COUNT)).map(|vector| vector * L::COUNT)
}

/// A number for each of `N` games.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Column<const N: usize>(pub(crate) [u32; N], Gap);

/// Keeps columns from lying a power of two apart, where they would fight over the sets of a cache.
type Gap = u8;

impl<const N: usize> Column<N> {
    pub(crate) const ZERO: Self = Self([0; N], 0);

    #[inline(always)]
    pub(crate) fn load<L: Lanes>(&self, lanes: L, at: usize) -> Num<L> {
        Num { lanes, word: lanes.load(&self.0[at..]) }
    }

    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, at: usize, value: Num<L>) {
        value.store(&mut self.0[at..]);
    }

    /// Zero, unless the column is `in_use`.
    #[inline(always)]
    pub(crate) fn load_if<L: Lanes>(&self, in_use: bool, lanes: L, at: usize) -> Num<L> {
        if in_use { self.load(lanes, at) } else { Num::splat(lanes, 0) }
    }

    #[inline(always)]
    pub(crate) fn store_if<L: Lanes>(&mut self, in_use: bool, at: usize, value: Num<L>) {
        if in_use {
            self.store(at, value);
        }
    }
}

/// A set of steps for each of `N` games.
#[derive(Clone)]
pub(crate) struct BitsColumn<const N: usize> {
    low: Column<N>,
    high: Column<N>,
}

impl<const N: usize> BitsColumn<N> {
    pub(crate) const ZERO: Self = Self { low: Column::ZERO, high: Column::ZERO };

    #[inline(always)]
    pub(crate) fn load<L: Lanes>(&self, lanes: L, at: usize) -> Bits<L> {
        Bits { low: self.low.load(lanes, at), high: self.high.load_if(L::WIDE, lanes, at) }
    }

    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, at: usize, value: Bits<L>) {
        self.low.store(at, value.low);
        self.high.store_if(L::WIDE, at, value.high);
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> u64 {
        u64::from(self.high.0[at]) << 32 | u64::from(self.low.0[at])
    }

    #[inline]
    pub(crate) fn set(&mut self, at: usize, steps: u64) {
        (self.low.0[at], self.high.0[at]) = (steps as u32, (steps >> 32) as u32);
    }
}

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
        self.0[at / 64] |= u64::from(flag.to_bits()) << (at % 64);
    }

    /// The members of the vector that begins at lane `at`.
    #[inline(always)]
    pub(crate) fn load<L: Lanes>(&self, lanes: L, at: usize) -> Flag<L> {
        Flag::from_bits(lanes, (self.0[at / 64] >> (at % 64)) as u32)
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

    /// One past the highest lane.
    #[inline]
    pub(crate) fn end(&self) -> usize {
        let top = self.0.iter().rposition(|&word| word != 0);
        top.map_or(0, |word| 64 * word + 64 - self.0[word].leading_zeros() as usize)
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        // Finding the word with no branch leaves the end of the loop as the only one to predict.
        let [a, b, c, d] = self.0.map(|word| u32::from(word != 0));
        let index = (a | b << 1 | c << 2 | d << 3).trailing_zeros() as usize;
        let word = self.0.get_mut(index)?;
        let lane = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(lane)
    }
}
