//! Brings scattered decisions together in full vectors, and their answers back.
//!
//! Most lanes are another owner's or have no choice, so a policy that was asked in place would
//! spend three quarters of its work on nothing. No step here branches on the games.

use std::hint::select_unpredictable;

use crate::asked::Asked;
use crate::lanes::{Column, Flag, LANES, Lanes, Num, OptionSet, Scattered, WIDEST, vectors};
use crate::mechanics::{Board, OptionColumns};

/// A store writes a whole vector, however few of its lanes count.
const ROOM: usize = LANES + WIDEST;

/// The lanes in which one owner is asked. Those that share a vector of the list lie close enough in
/// the batch to be read by one [`Scattered`] load.
pub(crate) struct Gathering {
    lanes: Column<ROOM>,
    answers: OptionColumns<ROOM>,
    /// By its first lane, where each vector of the batch begins in the list.
    starts: [u16; LANES],
}

impl Gathering {
    pub(crate) const EMPTY: Self =
        Self { lanes: Column::ZERO, answers: OptionColumns::ZERO, starts: [0; LANES] };

    /// Lists the lanes below `end` in which `owner` is asked, and gives the length of the list.
    #[inline(always)]
    pub(crate) fn list<L: Lanes>(
        &mut self,
        lanes: L,
        end: usize,
        asked: &Asked,
        owner: u8,
    ) -> usize {
        let (mut length, mut window) = (0usize, 0);
        for at in vectors::<L, LANES>(end) {
            let next_vector = length.next_multiple_of(L::COUNT);
            let is_out_of_reach = at - window >= L::WINDOW * L::COUNT;
            let start = select_unpredictable(is_out_of_reach, next_vector, length);
            let chosen = asked.is(owner, lanes, at);
            self.lanes.store(start.min(LANES), chosen.pack(Num::counting_from(lanes, at)));
            self.starts[at] = start as u16;
            length = start + chosen.to_bits().count_ones() as usize;
            window = select_unpredictable(length > next_vector, at, window);
        }
        length
    }

    /// The lanes of the vector that begins at place `at` of the list.
    #[inline(always)]
    pub(crate) fn places<L: Lanes>(&self, lanes: L, at: usize) -> Scattered<L> {
        Scattered::new::<LANES>(self.lanes.0[at] as usize, self.lanes.load(lanes, at))
    }

    /// Keeps the answers for the same vector.
    #[inline(always)]
    pub(crate) fn answer<L: Lanes>(&mut self, board: &Board<L>, at: usize, answers: OptionSet<L>) {
        self.answers.store(board, at, answers);
    }

    /// The answers for the `chosen` lanes of the batch's vector that begins at lane `at`.
    #[inline(always)]
    pub(crate) fn answers<L: Lanes>(
        &self,
        board: &Board<L>,
        at: usize,
        chosen: Flag<L>,
    ) -> OptionSet<L> {
        let start = usize::from(self.starts[at]).min(LANES);
        let OptionSet { plain, bonus } = self.answers.load(board, start);
        OptionSet { plain: plain.unpacked(chosen), bonus: bonus.unpacked(chosen) }
    }
}
