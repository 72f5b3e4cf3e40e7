//! Lanes for one game.

use super::WIDEST;
use super::register::{Register, inlined};

/// One game, in an ordinary integer.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<const PLAYERS: usize, const SHAPE: u8>;

impl<const PLAYERS: usize, const SHAPE: u8> Register for Scalar<PLAYERS, SHAPE> {
    const LANES: usize = 1;
    const PLAYERS: usize = PLAYERS;
    const SHAPE: u8 = SHAPE;
    type Word = u32;
    type Mask = bool;

    inlined! {
        fn splat(self, value: u32) -> u32 { value }
        fn load(self, words: &[u32]) -> u32 { words[0] }
        fn store(word: u32, words: &mut [u32]) { words[0] = word }
        fn add(a: u32, b: u32) -> u32 { a.wrapping_add(b) }
        fn sub(a: u32, b: u32) -> u32 { a.wrapping_sub(b) }
        fn mul(a: u32, b: u32) -> u32 { a.wrapping_mul(b) }
        fn min(a: u32, b: u32) -> u32 { a.min(b) }
        fn max(a: u32, b: u32) -> u32 { a.max(b) }
        fn step_long(self, numbers: &mut [u64], factor: u64, addend: u64) -> [u32; 2] {
            let old = numbers[0];
            numbers[0] = old.wrapping_mul(factor).wrapping_add(addend);
            [old as u32, (old >> 32) as u32]
        }
        fn shl(a: u32, by: u32) -> u32 { a.wrapping_shl(by) }
        fn shr(a: u32, by: u32) -> u32 { a.wrapping_shr(by) }
        fn funnel_left(high: u32, low: u32, by: u32) -> u32 {
            (joined(high, low) << (by % 32) >> 32) as u32
        }
        fn funnel_right(high: u32, low: u32, by: u32) -> u32 {
            (joined(high, low) >> (by % 32)) as u32
        }
        fn count_ones(a: u32) -> u32 { a.count_ones() }
        fn reverse_bits(a: u32) -> u32 { a.reverse_bits() }
        fn highest_bit(self, a: u32) -> u32 { a & (1u32 << 31).wrapping_shr(a.leading_zeros()) }
        fn bit_length(self, a: u32) -> u32 { u32::BITS - a.leading_zeros() }
        fn eq(a: u32, b: u32) -> bool { a == b }
        fn lt(a: u32, b: u32) -> bool { a.cast_signed() < b.cast_signed() }
        fn select(mask: bool, yes: u32, no: u32) -> u32 {
            std::hint::select_unpredictable(mask, yes, no)
        }
        fn keep(mask: bool, word: u32) -> u32 { Self::select(mask, word, 0) }
        fn compress(word: u32, _: bool) -> u32 { word }
        fn expand(word: u32, mask: bool) -> u32 { Self::keep(mask, word) }
        fn permute(self, word: u32, _: u32) -> u32 { word }
        fn gather(self, words: &[u32], place: u32) -> u32 { words[place as usize] }
        fn look_up(self, table: &[u32; WIDEST], index: u32) -> u32 {
            table[index as usize % WIDEST]
        }
        fn mask_from_bits(self, bits: u64) -> bool { bits & 1 == 1 }
        fn mask_to_bits(mask: bool) -> u64 { mask.into() }
    }
}

#[inline(always)]
fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
