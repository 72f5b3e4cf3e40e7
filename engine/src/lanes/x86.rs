//! Instructions that the compiler does not reliably find by itself.

use std::arch::x86_64::{
    _mm256_permutevar8x32_epi32, _mm512_permutex2var_epi32, _mm512_shldv_epi32, _mm512_shrdv_epi32,
};

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, u32x8, u32x16};

/// Defines functions that each run one instruction, or give `None` on another instruction set.
macro_rules! instructions {
    ($($set:ident($as_set:ident, $vector:ident): $name:ident($($word:ident),+) = $call:ident;)+) => {$(
        #[inline(always)]
        pub(super) fn $name<S: Simd>(simd: S, $($word: S::u32s),+) -> Option<S::u32s> {
            fearless_simd::kernel!(
                #[inline(always)]
                fn run(set: $set, $($word: $vector<$set>),+) -> $vector<$set> {
                    $call($($word.into()),+).simd_into(set)
                }
            );
            let set = simd.level().$as_set().filter(|_| S::u32s::LEN == $vector::<$set>::LEN)?;
            let result = run(set, $($vector::from_slice(set, $word.as_slice())),+);
            Some(S::u32s::from_slice(simd, result.as_slice()))
        }
    )+};
}

instructions! {
    Avx512(as_avx512, u32x16): funnel_left(high, low, by) = _mm512_shldv_epi32;
    Avx512(as_avx512, u32x16): funnel_right(low, high, by) = _mm512_shrdv_epi32;
    Avx512(as_avx512, u32x16): shuffle_two(first, lanes, second) = _mm512_permutex2var_epi32;
    Avx2(as_avx2, u32x8): shuffle(words, lanes) = _mm256_permutevar8x32_epi32;
}
