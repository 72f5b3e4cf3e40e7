//! A set of options for each lane.

use std::ops::{BitAnd, BitOr, Not};

use crate::lanes::{Bits, Blend, Flag, Lanes, Num};

/// Some of the options of a pop, for each lane. [`Choices`](super::Choices) makes these, and a
/// bot narrows them:
///
/// ```text
/// choices.all().prefer(choices.captures()).prefer(choices.entries())
/// ```
#[derive(Clone, Copy)]
pub struct OptionSet<L: Lanes> {
    /// The options for the popped number. Bit `s + 1` moves the peg on step `s`, and bit 0 moves
    /// no peg on the board: it enters or stays. A peg on `f4` never moves, so all fit one board.
    pub(crate) plain: Bits<L>,
    /// The options that the face adds, in the same form. On the shield face bit 0 takes it.
    pub(crate) bonus: Bits<L>,
}

impl<L: Lanes> OptionSet<L> {
    /// Where the set has no option.
    #[inline(always)]
    pub fn is_empty(self) -> Flag<L> {
        (self.plain | self.bonus).is_empty()
    }

    /// The number of options.
    #[inline(always)]
    pub fn count(self) -> Num<L> {
        self.plain.count() + self.bonus.count()
    }

    /// Where there is more than one. This is quicker than counting.
    #[inline(always)]
    pub(crate) fn has_several(self) -> Flag<L> {
        let (either, both) = (self.plain | self.bonus, self.plain & self.bonus);
        let (mut folded, mut repeated) = (either.low, both.low);
        if L::WIDE {
            (folded, repeated) =
                (folded | either.high, repeated | both.high | (folded & either.high));
        }
        !(repeated | (folded & (folded - 1))).equals(0)
    }

    /// The options that are also `wanted`; or all of them, where none is.
    #[inline(always)]
    pub fn prefer(self, wanted: Self) -> Self {
        let both = self & wanted;
        both.is_empty().select(self, both)
    }

    /// The options that are not `unwanted`; or all of them, where all are.
    #[inline(always)]
    pub fn avoid(self, unwanted: Self) -> Self {
        self.prefer(!unwanted)
    }

    /// The steps of the pegs that these options move.
    #[inline(always)]
    pub fn sources(self) -> Bits<L> {
        (self.plain | self.bonus) >> 1
    }

    /// The first option alone, in the order of [`Options`](crate::Options).
    #[inline(always)]
    pub(crate) fn first(self) -> Self {
        Self { plain: self.plain.lowest(), bonus: self.plain.is_empty().then(self.bonus.lowest()) }
    }

    #[inline(always)]
    pub(crate) fn without_first(self) -> Self {
        self & !self.first()
    }
}

impl<L: Lanes> Blend<L> for OptionSet<L> {
    #[inline(always)]
    fn blend(flag: Flag<L>, yes: Self, no: Self) -> Self {
        Self { plain: flag.select(yes.plain, no.plain), bonus: flag.select(yes.bonus, no.bonus) }
    }

    #[inline(always)]
    fn keep(flag: Flag<L>, value: Self) -> Self {
        Self { plain: flag.then(value.plain), bonus: flag.then(value.bonus) }
    }
}

impl<L: Lanes> BitAnd for OptionSet<L> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { plain: self.plain & other.plain, bonus: self.bonus & other.bonus }
    }
}

impl<L: Lanes> BitOr for OptionSet<L> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { plain: self.plain | other.plain, bonus: self.bonus | other.bonus }
    }
}

/// Everything else, legal or not; meant for the right of `&`.
impl<L: Lanes> Not for OptionSet<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { plain: !self.plain, bonus: !self.bonus }
    }
}
