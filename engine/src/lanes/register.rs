//! The few operations that a machine word and a vector of words have in common.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{WIDEST, shape};

/// A way to hold one 32-bit word for each of several games. The engine supplies the
/// implementations; generic code only passes them on, and may rely on nothing but
/// [`COUNT`](Self::COUNT).
pub trait Lanes: Register {
    /// The games in a value.
    const COUNT: usize = Self::LANES;
}

impl<R: Register> Lanes for R {}

/// What [`Lanes`] can do. No other crate can name it, which seals that trait.
pub trait Register: Copy {
    const LANES: usize;
    const PLAYERS: usize;
    /// One of the constants of [`shape`].
    const SHAPE: u8;
    /// Whether a board needs a second word.
    const WIDE: bool = shape::is_long(Self::SHAPE);
    /// How many neighbouring vectors a gathered one draws on. A wider window costs more to read
    /// but fills more lanes, which pays where each of four players has few of them.
    const WINDOW: usize = if Self::PLAYERS == 4 && Self::LANES == WIDEST { 8 } else { 4 };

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
    fn min(a: Self::Word, b: Self::Word) -> Self::Word;
    fn max(a: Self::Word, b: Self::Word) -> Self::Word;
    /// Turns each lane's number `x` into `x * factor + addend`, and gives the low and high words
    /// that it had.
    fn step_long(self, numbers: &mut [u64], factor: u64, addend: u64) -> [Self::Word; 2];
    /// Shifts count modulo 32, where the instruction sets would each go their own way.
    fn shl(a: Self::Word, by: Self::Word) -> Self::Word;
    fn shr(a: Self::Word, by: Self::Word) -> Self::Word;
    /// The high word of two that are shifted left as one.
    fn funnel_left(high: Self::Word, low: Self::Word, by: Self::Word) -> Self::Word;
    /// The low word of two that are shifted right as one.
    fn funnel_right(high: Self::Word, low: Self::Word, by: Self::Word) -> Self::Word;
    fn count_ones(a: Self::Word) -> Self::Word;
    fn reverse_bits(a: Self::Word) -> Self::Word;
    fn highest_bit(self, a: Self::Word) -> Self::Word;
    /// The bits that it takes to write a word which has at most one set.
    fn bit_length(self, a: Self::Word) -> Self::Word;

    fn eq(a: Self::Word, b: Self::Word) -> Self::Mask;
    /// Compares as signed numbers, which is the only way that AVX2 can.
    fn lt(a: Self::Word, b: Self::Word) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self::Word, no: Self::Word) -> Self::Word;
    fn keep(mask: Self::Mask, word: Self::Word) -> Self::Word;
    /// Moves the lanes of `mask` to the front of their vector.
    fn compress(word: Self::Word, mask: Self::Mask) -> Self::Word;
    /// Undoes [`compress`](Self::compress). The other lanes get 0.
    fn expand(word: Self::Word, mask: Self::Mask) -> Self::Word;
    /// The lanes of one vector at some `places`, which wrap round.
    fn permute(self, word: Self::Word, places: Self::Word) -> Self::Word;
    /// The `words` at some `places`, which reach [`WINDOW`](Self::WINDOW) vectors.
    fn gather(self, words: &[u32], places: Self::Word) -> Self::Word;
    /// The entry of a small `table` for each `index`.
    fn look_up(self, table: &[u32; WIDEST], index: Self::Word) -> Self::Word;
    fn mask_from_bits(self, bits: u64) -> Self::Mask;
    fn mask_to_bits(mask: Self::Mask) -> u64;
}

/// A vector that can take its lanes from two others.
pub(super) trait Shuffle: Register {
    /// The `places` of two vectors, which wrap round.
    fn shuffle_two(self, first: Self::Word, second: Self::Word, places: Self::Word) -> Self::Word;

    /// The `words` at some `places` within so many `vectors`, which are read two at a time.
    #[inline(always)]
    fn gather_by_pairs(self, words: &[u32], vectors: usize, places: Self::Word) -> Self::Word {
        let mut word = self.shuffle_two(self.load(words), self.load(&words[Self::LANES..]), places);
        for pair in 1..vectors / 2 {
            let skipped = 2 * pair * Self::LANES;
            let (first, second) = (&words[skipped..], &words[skipped + Self::LANES..]);
            let later = self.shuffle_two(self.load(first), self.load(second), places);
            word = Self::select(Self::lt(places, self.splat(skipped as u32)), word, later);
        }
        word
    }
}

/// A processor's vector instructions.
pub(crate) trait InstructionSet: Copy {
    type Vector<const PLAYERS: usize, const SHAPE: u8>: Lanes;

    fn vector<const PLAYERS: usize, const SHAPE: u8>(self) -> Self::Vector<PLAYERS, SHAPE>;
    /// Runs `work`, which is compiled for these instructions as far as it is inlined.
    fn compile<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Defines one-line methods that are always inlined.
macro_rules! inlined {
    ($($(#[$doc:meta])* fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)+) => {
        $($(#[$doc])* #[inline(always)] fn $name($($parameters)*) $(-> $result)? $body)+
    };
}

pub(super) use inlined;
