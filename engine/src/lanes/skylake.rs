//! Lanes for the first generation of AVX-512, as in Skylake and Cascade Lake.
//!
//! `fearless_simd` begins AVX-512 at Ice Lake and would leave these servers with AVX2, which is
//! much slower (see `docs/performance.md`). So this is the one module with `unsafe` code.
//!
//! # Safety
//!
//! Every intrinsic here needs no more than the features that [`Skylake::detect`] finds. Each is
//! reached only through a [`Skylake`], [`Zmm`] or [`Word`], whose fields are private and which can
//! only be made from the result of that check. There are no pointers: memory is read and written
//! as arrays, which are transmuted to and from registers of their size, where any bits are valid.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::WIDEST;
use super::register::{InstructionSet, Register, Shuffle, inlined};

/// Proof that the processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skylake(());

/// Checks for the features and compiles with them, from one list.
macro_rules! features {
    ($($feature:tt),+) => {
        impl Skylake {
            pub(crate) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl InstructionSet for Skylake {
            type Vector<const PLAYERS: usize, const SHAPE: u8> = Zmm<PLAYERS, SHAPE>;

            #[inline(always)]
            fn vector<const PLAYERS: usize, const SHAPE: u8>(self) -> Zmm<PLAYERS, SHAPE> {
                Zmm(())
            }

            #[inline(always)]
            fn compile<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn run<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                unsafe { run(work) }
            }
        }
    };
}
features!(
    "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl", "avx2", "fma", "f16c", "bmi1",
    "bmi2", "popcnt"
);

/// Sixteen games in a 512-bit register.
#[derive(Clone, Copy)]
pub(crate) struct Zmm<const PLAYERS: usize, const SHAPE: u8>(());

#[derive(Clone, Copy)]
pub(crate) struct Word(__m512i);

/// Calls an intrinsic that gives a [`Word`].
macro_rules! word {
    ($call:expr) => {
        Word(unsafe { $call })
    };
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $intrinsic:ident),+) => {$(
        impl $operator for Word {
            type Output = Self;
            inlined! { fn $method(self, with: Self) -> Self { word!($intrinsic(self.0, with.0)) } }
        }
    )+};
}
operators!(
    BitAnd::bitand = _mm512_and_epi32,
    BitOr::bitor = _mm512_or_epi32,
    BitXor::bitxor = _mm512_xor_epi32
);

impl Not for Word {
    type Output = Self;
    inlined! { fn not(self) -> Self { self ^ self.all(u32::MAX) } }
}

impl Word {
    inlined! {
        fn all(self, value: u32) -> Self { word!(_mm512_set1_epi32(value.cast_signed())) }
        fn shl_or_zero(self, by: Self) -> Self { word!(_mm512_sllv_epi32(self.0, by.0)) }
        fn shr_or_zero(self, by: Self) -> Self { word!(_mm512_srlv_epi32(self.0, by.0)) }
        fn repeating(self, bytes: [u8; 16]) -> Self {
            word!(transmute::<[[u8; 16]; 4], __m512i>([bytes; 4]))
        }
        /// For each byte of `places`, the one at that place among the same sixteen here.
        fn bytes_at(self, places: Self) -> Self { word!(_mm512_shuffle_epi8(self.0, places.0)) }
        /// Each byte, which is below 16, looked up in a `table`.
        fn looked_up(self, table: [u8; 16]) -> Self { self.repeating(table).bytes_at(self) }
        /// The low and the high half of each byte.
        fn nibbles(self) -> [Self; 2] {
            let low = self.all(0x0F0F_0F0F);
            [self & low, self.shr_or_zero(self.all(4)) & low]
        }
    }
}

const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
const MIRRORED: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
const SWAPPED_BYTES: [u8; 16] = [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12];
const EVEN_LANES: [u32; WIDEST] = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30];

impl<const PLAYERS: usize, const SHAPE: u8> Register for Zmm<PLAYERS, SHAPE> {
    const LANES: usize = WIDEST;
    const PLAYERS: usize = PLAYERS;
    const SHAPE: u8 = SHAPE;
    type Word = Word;
    type Mask = u16;

    inlined! {
        fn splat(self, value: u32) -> Word { word!(_mm512_set1_epi32(value.cast_signed())) }
        fn load(self, words: &[u32]) -> Word {
            word!(transmute::<[u32; WIDEST], __m512i>(*words.first_chunk().expect("a vector")))
        }
        fn store(word: Word, words: &mut [u32]) {
            *words.first_chunk_mut().expect("a vector") =
                unsafe { transmute::<__m512i, [u32; WIDEST]>(word.0) };
        }
        fn add(a: Word, b: Word) -> Word { word!(_mm512_add_epi32(a.0, b.0)) }
        fn sub(a: Word, b: Word) -> Word { word!(_mm512_sub_epi32(a.0, b.0)) }
        fn mul(a: Word, b: Word) -> Word { word!(_mm512_mullo_epi32(a.0, b.0)) }
        fn min(a: Word, b: Word) -> Word { word!(_mm512_min_epu32(a.0, b.0)) }
        fn max(a: Word, b: Word) -> Word { word!(_mm512_max_epu32(a.0, b.0)) }
        fn step_long(self, numbers: &mut [u64], factor: u64, addend: u64) -> [Word; 2] {
            let (halves, _) = numbers[..WIDEST].as_chunks_mut();
            let front = self.step_half(&mut halves[0], factor, addend);
            let back = self.step_half(&mut halves[1], factor, addend);
            let even = self.load(&EVEN_LANES);
            [self.shuffle_two(front, back, even), self.shuffle_two(front, back, even | self.splat(1))]
        }
        fn shl(a: Word, by: Word) -> Word { a.shl_or_zero(by & by.all(31)) }
        fn shr(a: Word, by: Word) -> Word { a.shr_or_zero(by & by.all(31)) }
        fn funnel_left(high: Word, low: Word, by: Word) -> Word {
            Self::shl(high, by) | low.shr_or_zero(Self::sub(by.all(32), by & by.all(31)))
        }
        fn funnel_right(high: Word, low: Word, by: Word) -> Word {
            Self::shr(low, by) | high.shl_or_zero(Self::sub(by.all(32), by & by.all(31)))
        }
        fn count_ones(a: Word) -> Word {
            let [low, high] = a.nibbles();
            let bytes = Self::add(low.looked_up(ONES), high.looked_up(ONES));
            let pairs = word!(_mm512_maddubs_epi16(bytes.0, a.all(0x0101_0101).0));
            word!(_mm512_madd_epi16(pairs.0, a.all(0x0001_0001).0))
        }
        fn reverse_bits(a: Word) -> Word {
            let [low, high] = a.nibbles();
            let bytes = low.looked_up(MIRRORED).shl_or_zero(a.all(4)) | high.looked_up(MIRRORED);
            bytes.bytes_at(a.repeating(SWAPPED_BYTES))
        }
        fn highest_bit(self, a: Word) -> Word {
            a.all(1 << 31).shr_or_zero(word!(_mm512_lzcnt_epi32(a.0)))
        }
        fn bit_length(self, a: Word) -> Word {
            Self::sub(a.all(u32::BITS), word!(_mm512_lzcnt_epi32(a.0)))
        }
        fn eq(a: Word, b: Word) -> u16 { unsafe { _mm512_cmpeq_epi32_mask(a.0, b.0) } }
        fn lt(a: Word, b: Word) -> u16 { unsafe { _mm512_cmplt_epi32_mask(a.0, b.0) } }
        fn select(mask: u16, yes: Word, no: Word) -> Word {
            word!(_mm512_mask_blend_epi32(mask, no.0, yes.0))
        }
        fn keep(mask: u16, a: Word) -> Word { word!(_mm512_maskz_mov_epi32(mask, a.0)) }
        fn compress(a: Word, mask: u16) -> Word { word!(_mm512_maskz_compress_epi32(mask, a.0)) }
        fn expand(a: Word, mask: u16) -> Word { word!(_mm512_maskz_expand_epi32(mask, a.0)) }
        fn permute(self, word: Word, places: Word) -> Word { self.shuffle_two(word, word, places) }
        fn gather(self, words: &[u32], places: Word) -> Word {
            self.gather_by_pairs(words, Self::WINDOW, places)
        }
        fn look_up(self, table: &[u32; WIDEST], index: Word) -> Word {
            self.permute(self.load(table), index)
        }
        fn mask_from_bits(self, bits: u64) -> u16 { bits as u16 }
        fn mask_to_bits(mask: u16) -> u64 { mask.into() }
    }
}

impl<const PLAYERS: usize, const SHAPE: u8> Zmm<PLAYERS, SHAPE> {
    /// [`Register::step_long`] for the eight numbers that fill a register, which it gives.
    #[inline(always)]
    fn step_half(self, numbers: &mut [u64; 8], factor: u64, addend: u64) -> Word {
        unsafe {
            let old = transmute::<[u64; 8], __m512i>(*numbers);
            let product = _mm512_mullo_epi64(old, _mm512_set1_epi64(factor.cast_signed()));
            let new = _mm512_add_epi64(product, _mm512_set1_epi64(addend.cast_signed()));
            *numbers = transmute::<__m512i, [u64; 8]>(new);
            Word(old)
        }
    }
}

impl<const PLAYERS: usize, const SHAPE: u8> Shuffle for Zmm<PLAYERS, SHAPE> {
    #[inline(always)]
    fn shuffle_two(self, first: Word, second: Word, places: Word) -> Word {
        word!(_mm512_permutex2var_epi32(first.0, places.0, second.0))
    }
}
