//! The few operations that a machine word and a vector of words have in common.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

use super::{WIDEST, shape};

/// A way to hold one 32-bit word for each of several games. The engine supplies the
/// implementations; generic code only passes them on.
pub trait Lanes: Register {
    /// The games in a value.
    const COUNT: usize = Self::LANES;
}

impl<R: Register> Lanes for R {}

/// What [`Lanes`] can do. It cannot be named outside the crate, so it is free to change.
pub trait Register: Copy {
    const LANES: usize;
    const PLAYERS: usize;
    /// One of the constants of [`shape`].
    const SHAPE: u8;
    /// Whether a board needs a second word.
    const WIDE: bool = matches!(Self::SHAPE, shape::LONG | shape::LONG_ONE_DIE);

    type Word: Copy
        + BitAnd<Output = Self::Word>
        + BitOr<Output = Self::Word>
        + BitXor<Output = Self::Word>
        + Not<Output = Self::Word>;
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    fn splat(self, value: u32) -> Self::Word;
    fn load(self, words: &[u32]) -> Self::Word;
    fn store(word: Self::Word, words: &mut [u32]);

    fn add(a: Self::Word, b: Self::Word) -> Self::Word;
    fn sub(a: Self::Word, b: Self::Word) -> Self::Word;
    fn mul(a: Self::Word, b: Self::Word) -> Self::Word;
    /// Turns each lane's number `x` into `x * factor + addend`, and gives the low and high words
    /// that it had.
    fn step_long(self, numbers: &mut [u64], factor: u64, addend: u64) -> [Self::Word; 2];
    /// Shifts count modulo 32, where the instruction sets would each go their own way.
    fn shl(a: Self::Word, by: Self::Word) -> Self::Word;
    fn shr(a: Self::Word, by: Self::Word) -> Self::Word;
    fn count_ones(a: Self::Word) -> Self::Word;
    fn reverse_bits(a: Self::Word) -> Self::Word;
    fn highest_bit(self, a: Self::Word) -> Self::Word;

    fn eq(a: Self::Word, b: Self::Word) -> Self::Mask;
    /// Compares as signed numbers, which is the only way that AVX2 can.
    fn lt(a: Self::Word, b: Self::Word) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self::Word, no: Self::Word) -> Self::Word;
    fn keep(mask: Self::Mask, word: Self::Word) -> Self::Word;
    /// Moves the lanes of `mask` to the front of their vector.
    fn compress(word: Self::Word, mask: Self::Mask) -> Self::Word;
    /// Moves the lanes of `from`, in order, to those of `to` in the same vector. The others get anything.
    fn relocate(self, word: Self::Word, from: Self::Mask, to: Self::Mask) -> Self::Word;
    fn mask_from_bits(self, bits: u32) -> Self::Mask;
    fn mask_to_bits(mask: Self::Mask) -> u32;
}

/// Defines one-line methods that are always inlined.
macro_rules! inlined {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)+) => {
        $(#[inline(always)] fn $name($($parameters)*) $(-> $result)? $body)+
    };
}

pub(super) use inlined;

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
        fn step_long(self, numbers: &mut [u64], factor: u64, addend: u64) -> [u32; 2] {
            let old = numbers[0];
            numbers[0] = old.wrapping_mul(factor).wrapping_add(addend);
            [old as u32, (old >> 32) as u32]
        }
        fn shl(a: u32, by: u32) -> u32 { a.wrapping_shl(by) }
        fn shr(a: u32, by: u32) -> u32 { a.wrapping_shr(by) }
        fn count_ones(a: u32) -> u32 { a.count_ones() }
        fn reverse_bits(a: u32) -> u32 { a.reverse_bits() }
        fn highest_bit(self, a: u32) -> u32 { a & (1u32 << 31).wrapping_shr(a.leading_zeros()) }
        fn eq(a: u32, b: u32) -> bool { a == b }
        fn lt(a: u32, b: u32) -> bool { a.cast_signed() < b.cast_signed() }
        fn select(mask: bool, yes: u32, no: u32) -> u32 {
            std::hint::select_unpredictable(mask, yes, no)
        }
        fn keep(mask: bool, word: u32) -> u32 { word & u32::from(mask).wrapping_neg() }
        fn compress(word: u32, _: bool) -> u32 { word }
        fn relocate(self, word: u32, _: bool, _: bool) -> u32 { word }
        fn mask_from_bits(self, bits: u32) -> bool { bits & 1 == 1 }
        fn mask_to_bits(mask: bool) -> u32 { mask.into() }
    }
}

/// As many games as fit a native vector of the instruction set `S`.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S, const PLAYERS: usize, const SHAPE: u8>(pub(crate) S);

impl<S: Simd, const PLAYERS: usize, const SHAPE: u8> Register for Vector<S, PLAYERS, SHAPE> {
    const LANES: usize = S::u32s::LEN;
    const PLAYERS: usize = PLAYERS;
    const SHAPE: u8 = SHAPE;
    type Word = S::u32s;
    type Mask = S::mask32s;

    inlined! {
        fn splat(self, value: u32) -> S::u32s { S::u32s::splat(self.0, value) }
        fn load(self, words: &[u32]) -> S::u32s {
            S::u32s::from_slice(self.0, &words[..Self::LANES])
        }
        fn store(word: S::u32s, words: &mut [u32]) { word.store_slice(&mut words[..Self::LANES]) }
        fn add(a: S::u32s, b: S::u32s) -> S::u32s { a + b }
        fn sub(a: S::u32s, b: S::u32s) -> S::u32s { a - b }
        fn mul(a: S::u32s, b: S::u32s) -> S::u32s { a * b }
        fn step_long(self, numbers: &mut [u64], factor: u64, addend: u64) -> [S::u32s; 2] {
            let (front, back) = numbers[..Self::LANES].split_at_mut(Self::LANES / 2);
            let old = [S::u64s::from_slice(self.0, front), S::u64s::from_slice(self.0, back)];
            (old[0] * factor + addend).store_slice(front);
            (old[1] * factor + addend).store_slice(back);
            old[0].bitcast::<S::u32s>().deinterleave(old[1].bitcast::<S::u32s>()).into()
        }
        fn shl(a: S::u32s, by: S::u32s) -> S::u32s { a << (by & 31) }
        fn shr(a: S::u32s, by: S::u32s) -> S::u32s { a >> (by & 31) }
        fn count_ones(a: S::u32s) -> S::u32s { a.count_ones() }
        fn reverse_bits(a: S::u32s) -> S::u32s { a.reverse_bits() }
        fn highest_bit(self, a: S::u32s) -> S::u32s {
            if Self::LANES == WIDEST {
                // The compiler makes one instruction of this loop.
                let mut zeros = a;
                for word in zeros.as_mut_slice() {
                    *word = word.leading_zeros();
                }
                return a & Self::shr(self.splat(1 << 31), zeros);
            }
            // A float's exponent is its highest bit, once nothing below it can round up.
            const EXPONENT: u32 = 0x7F80_0000;
            let sparse = ((a & !(a >> 1)) >> 1).cast_signed();
            let power: S::u32s = sparse.to_float::<S::f32s>().bitcast();
            let half: S::i32s = (power & EXPONENT).bitcast::<S::f32s>().to_int();
            (half + half).cast_unsigned().max(a & 1)
        }
        fn eq(a: S::u32s, b: S::u32s) -> S::mask32s { a.simd_eq(b) }
        fn lt(a: S::u32s, b: S::u32s) -> S::mask32s { a.cast_signed().simd_lt(b.cast_signed()) }
        fn select(mask: S::mask32s, yes: S::u32s, no: S::u32s) -> S::u32s {
            if Self::LANES == WIDEST {
                return mask.select(yes, no);
            }
            // The compiler sees through this, where AVX2's own blend would hide the constants.
            Self::keep(mask, yes) | Self::keep(!mask, no)
        }
        fn keep(mask: S::mask32s, word: S::u32s) -> S::u32s { word & mask.to_vector().cast_unsigned() }
        fn compress(word: S::u32s, mask: S::mask32s) -> S::u32s { word.compress(mask) }
        fn relocate(self, word: S::u32s, from: S::mask32s, to: S::mask32s) -> S::u32s {
            if Self::LANES < WIDEST {
                return word.compress(from).expand(to);
            }
            // Words that move alike share this order, and then cost one shuffle each.
            let bytes: S::u32s = S::u8s::from_fn(self.0, |byte| byte as u8).bitcast();
            word.swizzle_dyn(bytes.compress(from).expand(to).bitcast::<S::u8s>())
        }
        fn mask_from_bits(self, bits: u32) -> S::mask32s {
            S::mask32s::from_bitmask(self.0, bits.into())
        }
        fn mask_to_bits(mask: S::mask32s) -> u32 { mask.to_bitmask() as u32 }
    }
}
