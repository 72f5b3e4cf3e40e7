//! How long players are stuck at home.

use crate::MAX_PLAYERS;
use crate::lanes::{Column, Flag, LANES, Lanes, State};

/// Runs of a player's own pops, or of their turns, that were spent at home from first to last.
pub(super) struct Waits {
    /// By seat. It is -1 within a turn that cannot count any more, so that it ends on 0.
    so_far: [Column<LANES>; MAX_PLAYERS],
    longest: Column<LANES>,
}

impl Waits {
    pub(super) const ZERO: Self =
        Self { so_far: [Column::ZERO; MAX_PLAYERS], longest: Column::ZERO };

    pub(super) fn begin(&mut self, lane: usize) {
        self.so_far.iter_mut().chain([&mut self.longest]).for_each(|column| column.0[lane] = 0);
    }

    /// Adds a pop of the mover, which `ends` the pop or the turn that is being counted.
    #[inline(always)]
    pub(super) fn add<L: Lanes>(
        &mut self,
        at: usize,
        state: &State<L>,
        stuck: Flag<L>,
        ends: Flag<L>,
    ) {
        let lanes = state.board.lanes;
        let mut earlier = self.so_far[0].load(lanes, at);
        for seat in state.rivals() {
            earlier =
                state.seat.equals(seat as u32).select(self.so_far[seat].load(lanes, at), earlier);
        }
        let wait = stuck.select(earlier, state.num(u32::MAX)) + ends.count();
        for seat in state.players() {
            let so_far = &mut self.so_far[seat];
            let other = so_far.load(lanes, at);
            so_far.store(at, other ^ state.seat.equals(seat as u32).then(other ^ wait));
        }
        let longest = self.longest.load(lanes, at);
        self.longest.store(at, wait.is_above(longest).select(wait, longest));
    }

    pub(super) fn longest(&self, lane: usize) -> u32 {
        self.longest.0[lane]
    }
}
