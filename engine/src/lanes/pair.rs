//! Two vectors in step.
//!
//! Much of a pop is one long chain, in which each instruction waits for the one before. With two
//! chains interleaved, or four in a pair of pairs, the processor has more to do meanwhile.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::WIDEST;
use super::register::{Register, inlined};

/// Twice the lanes of `T`, or a value in them.
#[derive(Clone, Copy)]
pub(crate) struct Pair<T>(pub(crate) T, pub(crate) T);

macro_rules! operators {
    ($($operator:ident::$method:ident),+) => {$(
        impl<T: $operator<Output = T>> $operator for Pair<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )+};
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<T: Not<Output = T>> Not for Pair<T> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

/// Defines methods that do to each half what `R` does.
macro_rules! by_halves {
    ($(fn $name:ident($($parameter:ident: $kind:ident),+) -> $result:ident;)+) => {$(
        #[inline(always)]
        fn $name($($parameter: Self::$kind),+) -> Self::$result {
            Pair(R::$name($($parameter.0),+), R::$name($($parameter.1),+))
        }
    )+};
}

impl<R: Register> Register for Pair<R> {
    const LANES: usize = 2 * R::LANES;
    const PLAYERS: usize = R::PLAYERS;
    const SHAPE: u8 = R::SHAPE;
    type Word = Pair<R::Word>;
    type Mask = Pair<R::Mask>;

    by_halves! {
        fn add(a: Word, b: Word) -> Word;
        fn sub(a: Word, b: Word) -> Word;
        fn mul(a: Word, b: Word) -> Word;
        fn min(a: Word, b: Word) -> Word;
        fn max(a: Word, b: Word) -> Word;
        fn shl(a: Word, by: Word) -> Word;
        fn shr(a: Word, by: Word) -> Word;
        fn funnel_left(high: Word, low: Word, by: Word) -> Word;
        fn funnel_right(high: Word, low: Word, by: Word) -> Word;
        fn count_ones(a: Word) -> Word;
        fn reverse_bits(a: Word) -> Word;
        fn eq(a: Word, b: Word) -> Mask;
        fn lt(a: Word, b: Word) -> Mask;
        fn select(mask: Mask, yes: Word, no: Word) -> Word;
        fn keep(mask: Mask, word: Word) -> Word;
        fn compress(word: Word, mask: Mask) -> Word;
        fn expand(word: Word, mask: Mask) -> Word;
    }

    inlined! {
        fn splat(self, value: u32) -> Self::Word { Pair(self.0.splat(value), self.0.splat(value)) }
        fn load(self, words: &[u32]) -> Self::Word {
            Pair(self.0.load(words), self.0.load(&words[R::LANES..]))
        }
        fn store(word: Self::Word, words: &mut [u32]) {
            R::store(word.0, words);
            R::store(word.1, &mut words[R::LANES..]);
        }
        fn step_long(self, numbers: &mut [u64], factor: u64, addend: u64) -> [Self::Word; 2] {
            let first = self.0.step_long(numbers, factor, addend);
            let second = self.0.step_long(&mut numbers[R::LANES..], factor, addend);
            [Pair(first[0], second[0]), Pair(first[1], second[1])]
        }
        fn highest_bit(self, a: Self::Word) -> Self::Word {
            Pair(self.0.highest_bit(a.0), self.0.highest_bit(a.1))
        }
        fn bit_length(self, a: Self::Word) -> Self::Word {
            Pair(self.0.bit_length(a.0), self.0.bit_length(a.1))
        }
        fn permute(self, word: Self::Word, places: Self::Word) -> Self::Word {
            Pair(self.0.permute(word.0, places.0), self.0.permute(word.1, places.1))
        }
        fn gather(self, words: &[u32], places: Self::Word) -> Self::Word {
            Pair(self.0.gather(words, places.0), self.0.gather(words, places.1))
        }
        fn look_up(self, table: &[u32; WIDEST], index: Self::Word) -> Self::Word {
            Pair(self.0.look_up(table, index.0), self.0.look_up(table, index.1))
        }
        fn mask_from_bits(self, bits: u64) -> Self::Mask {
            Pair(self.0.mask_from_bits(bits), self.0.mask_from_bits(bits >> R::LANES))
        }
        fn mask_to_bits(mask: Self::Mask) -> u64 {
            R::mask_to_bits(mask.0) | R::mask_to_bits(mask.1) << R::LANES
        }
    }
}
