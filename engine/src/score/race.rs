//! Who leads and who trails.

use super::captures::Hit;
use super::events::Events;
use super::seat_bytes::{self, ONE_FOR_EACH};
use crate::lanes::{Bits, Column, Flag, LANES, LaneSet, Lanes, Num, State};
use crate::mechanics::Step;
use crate::{Batch, MAX_PLAYERS, Position, Seat};

/// `leader` and `last` name a seat by setting the top bit of its [byte](seat_bytes), or hold this.
const NOBODY: u32 = 0;

pub(super) struct Race {
    /// A byte for each seat, which four pegs on the longest track do not fill.
    progress: Column<LANES>,
    /// The games whose progress is yet to be read from their first position.
    beginning: LaneSet,
    leader: Column<LANES>,
    /// How often somebody has taken the lead, which the first does from nobody.
    leads: Column<LANES>,
    last: Column<LANES>,
    /// Half-time is only known at the end, so each lane logs the rounds at which `last` changed.
    logs: Vec<Vec<(u32, u32)>>,
    changes_of_last: Events,
    round: u32,
}

impl Race {
    pub(super) fn new() -> Self {
        Self {
            progress: Column::ZERO,
            beginning: LaneSet::default(),
            leader: Column::ZERO,
            leads: Column::ZERO,
            last: Column::ZERO,
            logs: vec![Vec::new(); LANES],
            changes_of_last: Events::NONE,
            round: 0,
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, lane: usize) {
        (self.leader.0[lane], self.last.0[lane], self.leads.0[lane]) = (NOBODY, NOBODY, 0);
        self.beginning.add(lane);
        self.logs[lane].clear();
    }

    pub(super) fn begin_round(&mut self, batch: &Batch) {
        for lane in std::mem::take(&mut self.beginning) {
            self.progress.0[lane] = progress_in(&batch.position(lane));
        }
    }

    pub(super) fn end_round(&mut self) {
        self.round = self.round.wrapping_add(1);
        for (lane, seat) in self.changes_of_last.drain() {
            self.logs[lane].push((self.round, seat));
        }
    }

    /// Gives everyone's progress after a step.
    #[inline(always)]
    pub(super) fn advance<L: Lanes>(
        &mut self,
        at: usize,
        before: &State<L>,
        step: &Step<L>,
        hit: &Hit<L>,
    ) -> Num<L> {
        let gain =
            worth(before, step.to) - worth(before, step.from) + before.board.count(step.house_peg);
        let progress = self.progress.load(before.board.lanes, at)
            + (gain << (before.seat << 3))
            + seat_bytes::of_players(before, step.freed)
            - hit.owner * hit.loss;
        self.progress.store(at, progress);
        progress
    }

    #[inline(always)]
    pub(super) fn follow_leader<L: Lanes>(&mut self, at: usize, progress: Num<L>) {
        let (old, [_, most]) = (self.leader.load(progress.lanes, at), extremes(progress));
        let new = only_seat_with(progress, most);
        let is_taken = !(new.equals(NOBODY) | new.equals(old));
        self.leader.update(at, is_taken.select(new, old));
        self.leads.store(at, self.leads.load(progress.lanes, at) + is_taken.count());
    }

    #[inline(always)]
    pub(super) fn follow_last<L: Lanes>(&mut self, at: usize, progress: Num<L>, live: Flag<L>) {
        let (old, [least, _]) = (self.last.load(progress.lanes, at), extremes(progress));
        let new = only_seat_with(progress, least);
        self.last.store(at, new);
        self.changes_of_last.add(at, live & !new.equals(old), new.bit_length());
    }

    #[inline]
    pub(super) fn lead_changes(&self, lane: usize) -> u32 {
        self.leads.0[lane].saturating_sub(1)
    }

    /// Who was last so many rounds ago.
    pub(super) fn last(&self, lane: usize, rounds_ago: u32) -> Option<Seat> {
        let is_old_enough =
            |&&(round, _): &&(u32, u32)| self.round.wrapping_sub(round) >= rounds_ago;
        let &(_, bit_length) = self.logs[lane].iter().rfind(is_old_enough)?;
        Some(Seat(bit_length.checked_sub(1)? as u8 / 8))
    }
}

/// The progress that a peg stands for: none at home, and no more for going deeper into the finish.
#[inline(always)]
fn worth<L: Lanes>(state: &State<L>, peg: Bits<L>) -> Num<L> {
    peg.step_from_one().min(state.board.masks.track + 1)
}

fn progress_in(position: &Position) -> u32 {
    u32::from_le_bytes(position.boards.map(|mut pegs| {
        let mut progress = 0;
        while pegs != 0 {
            progress += (pegs.trailing_zeros() as u8).min(position.size.track) + 1;
            pegs &= pegs - 1;
        }
        progress
    }))
}

/// The least and the most that any seat has.
#[inline(always)]
fn extremes<L: Lanes>(progress: Num<L>) -> [Num<L>; 2] {
    let (mut least, mut most) = (progress & 0xFF, progress & 0xFF);
    for seat in 1..L::PLAYERS as u32 {
        let own = progress >> (8 * seat) & 0xFF;
        (least, most) = (least.min(own), most.max(own));
    }
    [least, most]
}

/// The seat that has this `amount` of progress, or [`NOBODY`] if several do.
#[inline(always)]
fn only_seat_with<L: Lanes>(progress: Num<L>, amount: Num<L>) -> Num<L> {
    const LOW_BITS: u32 = 0x7F * ONE_FOR_EACH;
    let top_bits = !LOW_BITS >> (8 * (MAX_PLAYERS - L::PLAYERS));
    let difference = progress ^ (amount * ONE_FOR_EACH);
    // Any difference in the low bits of a byte carries into its top bit.
    let seats = !(((difference & LOW_BITS) + LOW_BITS) | difference) & top_bits;
    (seats & (seats - 1)).equals(0).then(seats)
}
