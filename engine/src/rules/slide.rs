//! A space that carries a peg on or back.

use std::fmt;

use crate::MAX_NUMBER;

/// A slide, which every side of the track has. It is written `2+3` or `5-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slide {
    /// Where it begins within a side, from 1.
    pub offset: u8,
    /// How far it carries a peg: 1 to 12 steps, and backward if negative.
    pub steps: i8,
}

impl Slide {
    /// The most slides that a side can have.
    pub(crate) const MOST: usize = 4;

    /// The slide that `text` stands for, if it is in range.
    pub(super) fn read(text: &str) -> Option<Self> {
        let text = text.replace(' ', "");
        let (offset, steps) = text.split_at(text.find(['+', '-'])?);
        let slide = Self { offset: offset.parse().ok()?, steps: steps.parse().ok()? };
        (slide.offset >= 1 && (1..=MAX_NUMBER).contains(&slide.steps.unsigned_abs()))
            .then_some(slide)
    }

    /// The step on which it ends for a peg that aims at `step`. It does nothing for a step at
    /// another offset, nor where it would carry the peg off either end of its owner's lap.
    pub(crate) fn end_from(self, step: u8, track: u8) -> Option<u8> {
        let end = step.checked_add_signed(self.steps)?;
        (step % (track / 4) == self.offset && step < track && end < track).then_some(end)
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:+}", self.offset, self.steps)
    }
}
