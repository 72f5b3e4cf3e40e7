//! Things that happen in few lanes, listed with no branch and dealt with once in a round.

use crate::lanes::{Column, Flag, LANES, Lanes, Num, WIDEST};

/// The events of one round. A lane has at most one, which carries a number below 2²⁴.
pub(super) struct Events {
    /// A store writes a whole vector, however few of its lanes count.
    list: Column<{ LANES + WIDEST }>,
    len: usize,
}

impl Events {
    pub(super) const NONE: Self = Self { list: Column::ZERO, len: 0 };

    /// Adds those of the vector that begins at lane `at`.
    #[inline(always)]
    pub(super) fn add<L: Lanes>(&mut self, at: usize, happens: Flag<L>, number: Num<L>) {
        self.list.store(
            self.len.min(LANES),
            happens.pack(number << 8 | Num::counting_from(number.lanes, at)),
        );
        self.len += happens.to_bits().count_ones() as usize;
    }

    /// The lane and the number of each, which are then forgotten.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = (usize, u32)> {
        self.list.0[..std::mem::take(&mut self.len)]
            .iter()
            .map(|&event| (usize::from(event as u8), event >> 8))
    }
}
