//! Where lanes rest between passes: one array for each field, one place for each game.

use super::{Bits, Flag, Lanes, Num, WIDEST};

/// The first lane of each vector that is needed to cover `end` of `N` games.
#[inline(always)]
pub(crate) fn vectors<L: Lanes, const N: usize>(end: usize) -> impl Iterator<Item = usize> {
    // The `min` lets the compiler drop every bounds check.
    (0..end.div_ceil(L::COUNT).min(N / L::COUNT)).map(|vector| vector * L::COUNT)
}

/// The places in a column that some lanes stand for.
pub(crate) trait Places<L: Lanes>: Copy {
    fn read(self, lanes: L, words: &[u32]) -> L::Word;
}

/// Side by side from this one.
impl<L: Lanes> Places<L> for usize {
    #[inline(always)]
    fn read(self, lanes: L, words: &[u32]) -> L::Word {
        lanes.load(&words[self..])
    }
}

/// A place for each lane, all within a window of a few vectors.
#[derive(Clone, Copy)]
pub(crate) struct Scattered<L: Lanes> {
    window: usize,
    offsets: Num<L>,
}

impl<L: Lanes> Scattered<L> {
    /// Some `places` among `N`. The window begins with the vector of the `lowest`, and a place
    /// outside it reads as anything.
    #[inline(always)]
    pub(crate) fn new<const N: usize>(lowest: usize, places: Num<L>) -> Self {
        let window = (lowest - lowest % L::COUNT).min(N - L::WINDOW * L::COUNT);
        Self { window, offsets: places - window as u32 }
    }
}

impl<L: Lanes> Places<L> for Scattered<L> {
    #[inline(always)]
    fn read(self, lanes: L, words: &[u32]) -> L::Word {
        lanes.gather(&words[self.window..], self.offsets.word)
    }
}

/// A place for each lane, all within the vector that begins at `first`. Offsets wrap round.
#[derive(Clone, Copy)]
pub(crate) struct Permuted<L: Lanes> {
    pub(crate) first: usize,
    pub(crate) offsets: Num<L>,
}

impl<L: Lanes> Places<L> for Permuted<L> {
    #[inline(always)]
    fn read(self, lanes: L, words: &[u32]) -> L::Word {
        lanes.permute(lanes.load(&words[self.first..]), self.offsets.word)
    }
}

/// The `chosen` places of the vector that begins at `first`, side by side.
#[derive(Clone, Copy)]
pub(crate) struct Chosen<L: Lanes> {
    pub(crate) first: usize,
    pub(crate) chosen: Flag<L>,
}

impl<L: Lanes> Places<L> for Chosen<L> {
    #[inline(always)]
    fn read(self, lanes: L, words: &[u32]) -> L::Word {
        L::compress(lanes.load(&words[self.first..]), self.chosen.mask)
    }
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
    pub(crate) fn load<L: Lanes>(&self, lanes: L, at: impl Places<L>) -> Num<L> {
        Num { lanes, word: at.read(lanes, &self.0) }
    }

    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, at: usize, value: Num<L>) {
        value.store(&mut self.0[at..]);
    }

    /// Stores a `value` that is unchanged in some lanes. If the compiler saw that the load and the
    /// store had one address it would make a masked store, which for narrow vectors takes some
    /// processors 18 cycles. Adding the gap, which is 0 but read at run time, hides that.
    #[inline(always)]
    pub(crate) fn update<L: Lanes>(&mut self, at: usize, value: Num<L>) {
        let unseen_zero = if L::COUNT < WIDEST { usize::from(self.1) } else { 0 };
        self.store(at + unseen_zero, value);
    }

    /// Zero, unless the column is `in_use`.
    #[inline(always)]
    pub(crate) fn load_if<L: Lanes>(&self, in_use: bool, lanes: L, at: impl Places<L>) -> Num<L> {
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
    pub(crate) fn load<L: Lanes>(&self, lanes: L, at: impl Places<L>) -> Bits<L> {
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
    pub(crate) fn copy<const M: usize>(&mut self, to: usize, other: &BitsColumn<M>, from: usize) {
        (self.low.0[to], self.high.0[to]) = (other.low.0[from], other.high.0[from]);
    }

    #[inline]
    pub(crate) fn set(&mut self, at: usize, steps: u64) {
        (self.low.0[at], self.high.0[at]) = (steps as u32, (steps >> 32) as u32);
    }
}
