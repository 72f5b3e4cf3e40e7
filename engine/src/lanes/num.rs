//! A number and a yes-or-no for each game.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use super::{Lanes, WIDEST};

/// A 32-bit number for each game. Arithmetic wraps, and a plain `u32` may stand on the right of
/// any operator. Shifts count modulo 32.
#[derive(Clone, Copy)]
pub struct Num<L: Lanes> {
    pub(crate) lanes: L,
    pub(crate) word: L::Word,
}

/// A yes or a no for each game.
#[derive(Clone, Copy)]
pub struct Flag<L: Lanes> {
    pub(crate) lanes: L,
    pub(crate) mask: L::Mask,
}

/// A [`Num`], or a `u32` that is the same for every game.
pub trait Operand<L: Lanes>: Copy {
    fn word(self, lanes: L) -> L::Word;
}

impl<L: Lanes> Operand<L> for Num<L> {
    #[inline(always)]
    fn word(self, _: L) -> L::Word {
        self.word
    }
}

impl<L: Lanes> Operand<L> for u32 {
    #[inline(always)]
    fn word(self, lanes: L) -> L::Word {
        lanes.splat(self)
    }
}

/// A value of which [`Flag::select`] can take some lanes.
pub trait Blend<L: Lanes>: Copy {
    fn blend(flag: Flag<L>, yes: Self, no: Self) -> Self;
    fn keep(flag: Flag<L>, value: Self) -> Self;
}

impl<L: Lanes> Blend<L> for Num<L> {
    #[inline(always)]
    fn blend(flag: Flag<L>, yes: Self, no: Self) -> Self {
        yes.with(L::select(flag.mask, yes.word, no.word))
    }

    #[inline(always)]
    fn keep(flag: Flag<L>, value: Self) -> Self {
        value.with(L::keep(flag.mask, value.word))
    }
}

impl<L: Lanes> Num<L> {
    #[inline(always)]
    pub(crate) fn splat(lanes: L, value: u32) -> Self {
        Self { lanes, word: lanes.splat(value) }
    }

    /// `first` in the first lane, and one more in each of the next.
    #[inline(always)]
    pub(crate) fn counting_from(lanes: L, first: usize) -> Self {
        const OFFSETS: [u32; WIDEST] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        Self { lanes, word: lanes.load(&OFFSETS) } + first as u32
    }

    /// The number in the first lane.
    #[inline(always)]
    pub(crate) fn first(self) -> u32 {
        let mut words = [0; WIDEST];
        self.store(&mut words);
        words[0]
    }

    #[inline(always)]
    pub(crate) fn with(self, word: L::Word) -> Self {
        Self { lanes: self.lanes, word }
    }

    /// Where the two are equal.
    #[inline(always)]
    pub fn equals(self, other: impl Operand<L>) -> Flag<L> {
        Flag { lanes: self.lanes, mask: L::eq(self.word, other.word(self.lanes)) }
    }

    /// Where this is the smaller, both read as signed numbers.
    #[inline(always)]
    pub fn is_below(self, other: impl Operand<L>) -> Flag<L> {
        Flag { lanes: self.lanes, mask: L::lt(self.word, other.word(self.lanes)) }
    }

    /// Where this is the larger, both read as signed numbers.
    #[inline(always)]
    pub fn is_above(self, other: impl Operand<L>) -> Flag<L> {
        Flag { lanes: self.lanes, mask: L::lt(other.word(self.lanes), self.word) }
    }

    /// The smaller of the two, both read as unsigned numbers.
    #[inline(always)]
    pub fn min(self, other: impl Operand<L>) -> Self {
        self.with(L::min(self.word, other.word(self.lanes)))
    }

    /// The larger of the two, both read as unsigned numbers.
    #[inline(always)]
    pub fn max(self, other: impl Operand<L>) -> Self {
        self.with(L::max(self.word, other.word(self.lanes)))
    }

    #[inline(always)]
    pub(crate) fn count_ones(self) -> Self {
        self.with(L::count_ones(self.word))
    }

    #[inline(always)]
    pub(crate) fn highest_bit(self) -> Self {
        self.with(self.lanes.highest_bit(self.word))
    }

    /// The bits that it takes to write a number which has at most one set.
    #[inline(always)]
    pub(crate) fn bit_length(self) -> Self {
        self.with(self.lanes.bit_length(self.word))
    }

    /// Shifted left, with the top bits of `below` following.
    #[inline(always)]
    pub(crate) fn shl_from(self, below: Self, by: impl Operand<L>) -> Self {
        self.with(L::funnel_left(self.word, below.word, by.word(self.lanes)))
    }

    /// Shifted right, with the bottom bits of `above` following.
    #[inline(always)]
    pub(crate) fn shr_from(self, above: Self, by: impl Operand<L>) -> Self {
        self.with(L::funnel_right(above.word, self.word, by.word(self.lanes)))
    }

    /// The lowest `width` bits in the opposite order.
    #[inline(always)]
    pub(crate) fn mirrored(self, width: impl Operand<L>) -> Self {
        self.with(L::reverse_bits(self.word)) >> (Self::splat(self.lanes, 32) - width)
    }

    /// Writes the numbers of the first [`Lanes::COUNT`] places of `words`.
    #[inline(always)]
    pub fn store(self, words: &mut [u32]) {
        L::store(self.word, words);
    }
}

macro_rules! num_operators {
    ($($operator:ident::$method:ident = $function:path;)+) => {$(
        impl<L: Lanes, T: Operand<L>> $operator<T> for Num<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                self.with($function(self.word, other.word(self.lanes)))
            }
        }
    )+};
}

num_operators! {
    Add::add = L::add;
    Sub::sub = L::sub;
    Mul::mul = L::mul;
    Shl::shl = L::shl;
    Shr::shr = L::shr;
    BitAnd::bitand = BitAnd::bitand;
    BitOr::bitor = BitOr::bitor;
    BitXor::bitxor = BitXor::bitxor;
}

impl<L: Lanes> Not for Num<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.with(!self.word)
    }
}

impl<L: Lanes> Flag<L> {
    #[inline(always)]
    pub(crate) fn splat(lanes: L, value: bool) -> Self {
        Num::splat(lanes, value.into()).equals(1)
    }

    /// Undoes [`to_bits`](Self::to_bits).
    #[inline(always)]
    pub(crate) fn from_bits(lanes: L, bits: u64) -> Self {
        Self { lanes, mask: lanes.mask_from_bits(bits) }
    }

    /// `yes` where the flag is set, and `no` elsewhere.
    #[inline(always)]
    pub fn select<T: Blend<L>>(self, yes: T, no: T) -> T {
        T::blend(self, yes, no)
    }

    /// `value` where the flag is set, and zero or the empty set elsewhere.
    #[inline(always)]
    pub fn then<T: Blend<L>>(self, value: T) -> T {
        T::keep(self, value)
    }

    /// 1 where the flag is set, and 0 elsewhere.
    #[inline(always)]
    pub fn count(self) -> Num<L> {
        self.then(Num::splat(self.lanes, 1))
    }

    /// `value` with the lanes where the flag is set moved to the front.
    #[inline(always)]
    pub(crate) fn pack(self, value: Num<L>) -> Num<L> {
        value.with(L::compress(value.word, self.mask))
    }

    /// Undoes [`pack`](Self::pack), with zero in the other lanes.
    #[inline(always)]
    pub(crate) fn unpack(self, value: Num<L>) -> Num<L> {
        value.with(L::expand(value.word, self.mask))
    }

    /// The flag in the first lane.
    #[inline(always)]
    pub(crate) fn first(self) -> bool {
        self.to_bits() & 1 == 1
    }

    /// Whether the flag is set in any lane.
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.to_bits() != 0
    }

    /// One bit for each lane.
    #[inline(always)]
    pub(crate) fn to_bits(self) -> u64 {
        L::mask_to_bits(self.mask)
    }
}

impl<L: Lanes> BitAnd for Flag<L> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { mask: self.mask & other.mask, ..self }
    }
}

impl<L: Lanes> BitOr for Flag<L> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { mask: self.mask | other.mask, ..self }
    }
}

impl<L: Lanes> Not for Flag<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { mask: !self.mask, ..self }
    }
}
