//! Lanes for a vector of games.

use fearless_simd::prelude::*;

use super::WIDEST;
use super::register::{InstructionSet, Register, Shuffle, inlined};
#[cfg(target_arch = "x86_64")]
use super::x86;

/// As many games as fit a native vector of the instruction set `S`.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S, const PLAYERS: usize, const SHAPE: u8> {
    simd: S,
}

impl<S: Simd> InstructionSet for S {
    type Vector<const PLAYERS: usize, const SHAPE: u8> = Vector<S, PLAYERS, SHAPE>;

    #[inline(always)]
    fn vector<const PLAYERS: usize, const SHAPE: u8>(self) -> Vector<S, PLAYERS, SHAPE> {
        Vector { simd: self }
    }

    #[inline(always)]
    fn compile<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }
}

impl<S: Simd, const PLAYERS: usize, const SHAPE: u8> Register for Vector<S, PLAYERS, SHAPE> {
    const LANES: usize = S::u32s::LEN;
    const PLAYERS: usize = PLAYERS;
    const SHAPE: u8 = SHAPE;
    type Word = S::u32s;
    type Mask = S::mask32s;

    inlined! {
        fn splat(self, value: u32) -> S::u32s { S::u32s::splat(self.simd, value) }
        fn load(self, words: &[u32]) -> S::u32s {
            S::u32s::from_slice(self.simd, &words[..Self::LANES])
        }
        fn store(word: S::u32s, words: &mut [u32]) { word.store_slice(&mut words[..Self::LANES]) }
        fn add(a: S::u32s, b: S::u32s) -> S::u32s { a + b }
        fn sub(a: S::u32s, b: S::u32s) -> S::u32s { a - b }
        fn mul(a: S::u32s, b: S::u32s) -> S::u32s { a * b }
        fn min(a: S::u32s, b: S::u32s) -> S::u32s { a.min(b) }
        fn max(a: S::u32s, b: S::u32s) -> S::u32s { a.max(b) }
        fn step_long(self, numbers: &mut [u64], factor: u64, addend: u64) -> [S::u32s; 2] {
            let (front, back) = numbers[..Self::LANES].split_at_mut(Self::LANES / 2);
            let old = [S::u64s::from_slice(self.simd, front), S::u64s::from_slice(self.simd, back)];
            (old[0] * factor + addend).store_slice(front);
            (old[1] * factor + addend).store_slice(back);
            old[0].bitcast::<S::u32s>().deinterleave(old[1].bitcast::<S::u32s>()).into()
        }
        fn shl(a: S::u32s, by: S::u32s) -> S::u32s { a << (by & 31) }
        fn shr(a: S::u32s, by: S::u32s) -> S::u32s { a >> (by & 31) }
        fn funnel_left(high: S::u32s, low: S::u32s, by: S::u32s) -> S::u32s {
            #[cfg(target_arch = "x86_64")]
            if const { Self::LANES == WIDEST }
                && let Some(word) = x86::funnel_left(high.token(), high, low, by)
            {
                return word;
            }
            Self::shl(high, by) | Self::shr(low >> 1, !by)
        }
        fn funnel_right(high: S::u32s, low: S::u32s, by: S::u32s) -> S::u32s {
            #[cfg(target_arch = "x86_64")]
            if const { Self::LANES == WIDEST }
                && let Some(word) = x86::funnel_right(high.token(), low, high, by)
            {
                return word;
            }
            Self::shr(low, by) | Self::shl(high << 1, !by)
        }
        fn count_ones(a: S::u32s) -> S::u32s { a.count_ones() }
        fn reverse_bits(a: S::u32s) -> S::u32s { a.reverse_bits() }
        fn highest_bit(self, a: S::u32s) -> S::u32s {
            if const { Self::LANES == WIDEST } {
                return a & (self.splat(1 << 31) >> leading_zeros::<S>(a));
            }
            // Converting to a float puts the highest bit in the exponent. Clearing the bit below it
            // first keeps the conversion from rounding up.
            const EXPONENT: u32 = 0x7F80_0000;
            let sparse = ((a & !(a >> 1)) >> 1).cast_signed();
            let power: S::u32s = sparse.to_float::<S::f32s>().bitcast();
            let half: S::i32s = (power & EXPONENT).bitcast::<S::f32s>().to_int();
            (half + half).cast_unsigned().max(a & 1)
        }
        fn bit_length(self, a: S::u32s) -> S::u32s {
            if const { Self::LANES == WIDEST } {
                return self.splat(u32::BITS) - leading_zeros::<S>(a);
            }
            const EXPONENT_OF_HALF: u32 = 126;
            let float: S::u32s = a.cast_signed().to_float::<S::f32s>().bitcast();
            ((float + float) >> 24).max(EXPONENT_OF_HALF) - EXPONENT_OF_HALF
        }
        fn eq(a: S::u32s, b: S::u32s) -> S::mask32s { a.simd_eq(b) }
        fn lt(a: S::u32s, b: S::u32s) -> S::mask32s { a.cast_signed().simd_lt(b.cast_signed()) }
        fn select(mask: S::mask32s, yes: S::u32s, no: S::u32s) -> S::u32s {
            if const { Self::LANES == WIDEST } {
                return mask.select(yes, no);
            }
            // The compiler sees through this, where AVX2's own blend would hide the constants.
            let mask = mask.to_vector().cast_unsigned();
            yes & mask | no & !mask
        }
        fn keep(mask: S::mask32s, word: S::u32s) -> S::u32s { word & mask.to_vector().cast_unsigned() }
        fn compress(word: S::u32s, mask: S::mask32s) -> S::u32s { word.compress(mask) }
        fn expand(word: S::u32s, mask: S::mask32s) -> S::u32s { word.expand(mask) }
        fn permute(self, word: S::u32s, places: S::u32s) -> S::u32s {
            self.shuffle_two(word, word, places)
        }
        fn gather(self, words: &[u32], places: S::u32s) -> S::u32s {
            self.gather_by_pairs(words, Self::WINDOW, places)
        }
        fn look_up(self, table: &[u32; WIDEST], index: S::u32s) -> S::u32s {
            if const { Self::LANES == WIDEST } {
                return self.permute(self.load(table), index);
            }
            self.gather_by_pairs(table, WIDEST / Self::LANES, index)
        }
        fn mask_from_bits(self, bits: u64) -> S::mask32s {
            S::mask32s::from_bitmask(self.simd, bits)
        }
        fn mask_to_bits(mask: S::mask32s) -> u64 { mask.to_bitmask() }
    }
}

/// On AVX-512, the compiler makes one instruction of this loop.
#[inline(always)]
fn leading_zeros<S: Simd>(mut words: S::u32s) -> S::u32s {
    for word in words.as_mut_slice() {
        *word = word.leading_zeros();
    }
    words
}

impl<S: Simd, const PLAYERS: usize, const SHAPE: u8> Shuffle for Vector<S, PLAYERS, SHAPE> {
    #[inline(always)]
    fn shuffle_two(self, first: S::u32s, second: S::u32s, lanes: S::u32s) -> S::u32s {
        #[cfg(target_arch = "x86_64")]
        if const { Self::LANES == WIDEST }
            && let Some(word) = x86::shuffle_two(self.simd, first, lanes, second)
        {
            return word;
        } else if const { Self::LANES == WIDEST / 2 }
            && let Some(first) = x86::shuffle(self.simd, first, lanes)
            && let Some(second) = x86::shuffle(self.simd, second, lanes)
        {
            return (lanes & Self::LANES as u32).simd_eq(0).select(first, second);
        }
        let bytes = (lanes & (2 * Self::LANES as u32 - 1)) * 0x0404_0404 + 0x0302_0100;
        first.concat_swizzle_dyn(second, bytes.bitcast::<S::u8s>())
    }
}
