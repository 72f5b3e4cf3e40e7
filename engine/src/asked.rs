//! Who has to choose in each game of a batch.

use crate::lanes::{Choices, Column, Flag, LANES, Lanes, Num};

/// For each game, one more than the owner who still has a choice to make.
pub(crate) struct Asked(Column<LANES>);

const NOBODY: u32 = 0;

impl Asked {
    pub(crate) const ZERO: Self = Self(Column::ZERO);

    /// Notes who is asked about `choices`. `owners` has a byte for each seat.
    #[inline(always)]
    pub(crate) fn note<L: Lanes>(&mut self, at: usize, choices: &Choices<L>, owners: Num<L>) {
        let owner = (owners >> (choices.before.seat << 3)) & 0xFF;
        self.0.store(at, choices.all().has_several().then(owner + 1));
    }

    #[inline]
    pub(crate) fn clear(&mut self, lane: usize) {
        self.0.0[lane] = NOBODY;
    }

    #[inline(always)]
    pub(crate) fn is<L: Lanes>(&self, owner: u8, lanes: L, at: usize) -> Flag<L> {
        self.0.load(lanes, at).equals(u32::from(owner) + 1)
    }

    /// Gives the lanes in which `owner` is asked, and marks them as answered.
    #[inline(always)]
    pub(crate) fn take<L: Lanes>(&mut self, owner: u8, lanes: L, at: usize) -> Flag<L> {
        let is_asked = self.is(owner, lanes, at);
        self.0.update(at, (!is_asked).then(self.0.load(lanes, at)));
        is_asked
    }
}
