//! A set of steps for each game: the bitboard.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::num::{Blend, Operand};
use super::{Flag, Lanes, Num};

/// A set of steps for each game: bit `s` is step `s`. Shifting left moves forward, and
/// shifts count modulo 32.
///
/// Tracks of up to 28 spaces and their finish fit the low word. The high word is then never
/// read, so the compiler drops all work on it.
#[derive(Clone, Copy)]
pub struct Bits<L: Lanes> {
    pub(crate) low: Num<L>,
    pub(crate) high: Num<L>,
}

impl<L: Lanes> Bits<L> {
    #[inline(always)]
    pub(crate) fn splat(lanes: L, set: u64) -> Self {
        Self { low: Num::splat(lanes, set as u32), high: Num::splat(lanes, (set >> 32) as u32) }
    }

    /// The set of the steps below 32 that `low` has.
    #[inline(always)]
    pub(crate) fn from_low(low: Num<L>) -> Self {
        Self { low, high: Num::splat(low.lanes, 0) }
    }

    /// The set in the first lane.
    #[inline(always)]
    pub(crate) fn first(self) -> u64 {
        let high = if L::WIDE { self.high.first() } else { 0 };
        u64::from(high) << 32 | u64::from(self.low.first())
    }

    /// Where the set is empty.
    #[inline(always)]
    pub fn is_empty(self) -> Flag<L> {
        if L::WIDE { self.low | self.high } else { self.low }.equals(0)
    }

    /// Where the two sets share a step.
    #[inline(always)]
    pub fn meets(self, other: Self) -> Flag<L> {
        !(self & other).is_empty()
    }

    /// The number of steps in the set.
    #[inline(always)]
    pub fn count(self) -> Num<L> {
        if L::WIDE { self.low.count_ones() + self.high.count_ones() } else { self.low.count_ones() }
    }

    /// The step of a set that has exactly one. The empty set gives a number past the finish.
    #[inline(always)]
    pub fn step(self) -> Num<L> {
        (self.step_from_one() - 1).min(if L::WIDE { u64::BITS } else { u32::BITS })
    }

    /// One more than the step of a set that has exactly one, and 0 for the empty set.
    #[inline(always)]
    pub fn step_from_one(self) -> Num<L> {
        if !L::WIDE {
            return self.low.bit_length();
        }
        let in_high = !self.high.equals(0);
        (self.low | self.high).bit_length() + in_high.then(Num::splat(self.low.lanes, u32::BITS))
    }

    /// The lowest step alone.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        let lowest = Self { low: lowest_bit(self.low), ..self };
        if L::WIDE {
            Self { high: self.low.equals(0).then(lowest_bit(self.high)), ..lowest }
        } else {
            lowest
        }
    }

    /// Every step past the one of a set that has exactly one. The empty set gives none.
    #[inline(always)]
    pub fn above(self) -> Self {
        let low = !(self.low | (self.low - 1));
        if !L::WIDE {
            return Self { low, ..self };
        }
        let borrow = self.low.equals(0).count();
        Self { low, high: !(self.high | (self.high - borrow)) }
    }

    /// The highest step alone.
    #[inline(always)]
    pub fn highest(self) -> Self {
        if !L::WIDE {
            return Self::from_low(self.low.highest_bit());
        }
        let in_low = self.high.equals(0);
        Self { low: in_low.then(self.low.highest_bit()), high: self.high.highest_bit() }
    }

    /// The step at `index` alone, counting from the lowest. The set must have from `index + 1` to
    /// four.
    #[inline(always)]
    pub(crate) fn nth(self, index: Num<L>) -> Self {
        if !L::WIDE {
            return Self::from_low(nth_bit(self.low, index));
        }
        let in_low = index.is_below(self.low.count_ones());
        let index = in_low.select(index, index - self.low.count_ones());
        Self::in_word(in_low, nth_bit(in_low.select(self.low, self.high), index))
    }

    /// The set of one `step`.
    #[inline(always)]
    pub(crate) fn only(step: Num<L>) -> Self {
        let bit = Num::splat(step.lanes, 1) << step;
        if L::WIDE { Self::in_word(step.is_below(32), bit) } else { Self::from_low(bit) }
    }

    #[inline(always)]
    fn in_word(is_low: Flag<L>, word: Num<L>) -> Self {
        let low = is_low.then(word);
        Self { low, high: word ^ low }
    }

    /// The set moved forward, with the top bits of `behind` following.
    #[inline(always)]
    pub(crate) fn shl_from(self, behind: Num<L>, by: Num<L>) -> Self {
        Self { low: self.low.shl_from(behind, by), ..self << by }
    }

    /// The set with the lanes of `keep` moved to the front.
    #[inline(always)]
    pub(crate) fn packed(self, keep: Flag<L>) -> Self {
        Self {
            low: keep.pack(self.low),
            high: if L::WIDE { keep.pack(self.high) } else { self.high },
        }
    }

    /// Undoes [`packed`](Self::packed), with the empty set in the other lanes.
    #[inline(always)]
    pub(crate) fn unpacked(self, kept: Flag<L>) -> Self {
        Self {
            low: kept.unpack(self.low),
            high: if L::WIDE { kept.unpack(self.high) } else { self.high },
        }
    }
}

#[inline(always)]
fn lowest_bit<L: Lanes>(word: Num<L>) -> Num<L> {
    word & !(word - 1)
}

#[inline(always)]
fn nth_bit<L: Lanes>(mut word: Num<L>, index: Num<L>) -> Num<L> {
    for skipped in 0..3 {
        word = index.is_above(skipped).select(word & (word - 1), word);
    }
    lowest_bit(word)
}

impl<L: Lanes> Blend<L> for Bits<L> {
    #[inline(always)]
    fn blend(flag: Flag<L>, yes: Self, no: Self) -> Self {
        let high = if L::WIDE { flag.select(yes.high, no.high) } else { no.high };
        Self { low: flag.select(yes.low, no.low), high }
    }

    #[inline(always)]
    fn keep(flag: Flag<L>, value: Self) -> Self {
        let high = if L::WIDE { flag.then(value.high) } else { value.high };
        Self { low: flag.then(value.low), high }
    }
}

macro_rules! set_operators {
    ($($operator:ident::$method:ident),+) => {$(
        impl<L: Lanes> $operator for Bits<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let high = if L::WIDE { self.high.$method(other.high) } else { self.high };
                Self { low: self.low.$method(other.low), high }
            }
        }
    )+};
}
set_operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<L: Lanes> Not for Bits<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: if L::WIDE { !self.high } else { self.high } }
    }
}

impl<L: Lanes, T: Operand<L>> Shl<T> for Bits<L> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: T) -> Self {
        let high = if L::WIDE { self.high.shl_from(self.low, by) } else { self.high };
        Self { low: self.low << by, high }
    }
}

impl<L: Lanes, T: Operand<L>> Shr<T> for Bits<L> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: T) -> Self {
        if !L::WIDE {
            return Self { low: self.low >> by, ..self };
        }
        Self { low: self.low.shr_from(self.high, by), high: self.high >> by }
    }
}
