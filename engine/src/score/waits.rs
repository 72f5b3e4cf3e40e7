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
        let mut longest = self.longest.load(lanes, at);
        for seat in state.players() {
            let (pops, earlier) =
                (state.seat.equals(seat as u32), self.so_far[seat].load(lanes, at));
            let wait = (stuck | !pops).select(earlier, state.num(u32::MAX)) + (pops & ends).count();
            self.so_far[seat].store(at, wait);
            longest = wait.is_above(longest).select(wait, longest);
        }
        self.longest.store(at, longest);
    }

    pub(super) fn longest(&self, lane: usize) -> u32 {
        self.longest.0[lane]
    }
}
