//! Who leads and who trails.

use super::events::Events;
use crate::lanes::{Column, Flag, LANES, Lanes, Num, State};
use crate::{MAX_PLAYERS, Seat};

/// In place of a seat.
const NOBODY: u32 = MAX_PLAYERS as u32;

/// For each bit of a step's number from the highest, the steps that have it set.
const PLANES: [u64; 6] = [
    0xFFFF_FFFF_0000_0000,
    0xFFFF_0000_FFFF_0000,
    0xFF00_FF00_FF00_FF00,
    0xF0F0_F0F0_F0F0_F0F0,
    0xCCCC_CCCC_CCCC_CCCC,
    0xAAAA_AAAA_AAAA_AAAA,
];

pub(super) struct Race {
    leader: Column<LANES>,
    lead_changes: Column<LANES>,
    last: Column<LANES>,
    /// Half-time is only known at the end, so each lane logs the rounds at which `last` changed.
    logs: Vec<Vec<(u32, u32)>>,
    changes_of_last: Events,
    round: u32,
}

impl Race {
    pub(super) fn new() -> Self {
        let logs = vec![Vec::new(); LANES];
        Self {
            leader: Column::ZERO,
            lead_changes: Column::ZERO,
            last: Column::ZERO,
            logs,
            changes_of_last: Events::NONE,
            round: 0,
        }
    }

    pub(super) fn begin(&mut self, lane: usize) {
        (self.leader.0[lane], self.last.0[lane]) = (NOBODY, NOBODY);
        self.lead_changes.0[lane] = 0;
        self.logs[lane].clear();
    }

    pub(super) fn end_round(&mut self) {
        self.round = self.round.wrapping_add(1);
        for (lane, seat) in self.changes_of_last.drain() {
            self.logs[lane].push((self.round, seat));
        }
    }

    #[inline(always)]
    pub(super) fn follow_leader<L: Lanes>(
        &mut self,
        at: usize,
        state: &State<L>,
        progress: &[Num<L>; MAX_PLAYERS],
    ) {
        let lanes = state.board.lanes;
        let (old, new) = (self.leader.load(lanes, at), sole_highest(state, progress));
        let changes = !(new.equals(NOBODY) | old.equals(NOBODY) | new.equals(old));
        self.leader.store(at, old ^ (!new.equals(NOBODY)).then(old ^ new));
        self.lead_changes.store(at, self.lead_changes.load(lanes, at) + changes.count());
    }

    #[inline(always)]
    pub(super) fn follow_last<L: Lanes>(
        &mut self,
        at: usize,
        state: &State<L>,
        progress: &[Num<L>; MAX_PLAYERS],
        live: Flag<L>,
    ) {
        let mut behind = *progress;
        for player in state.players() {
            behind[player] = state.num(0) - progress[player];
        }
        let (old, new) = (self.last.load(state.board.lanes, at), sole_highest(state, &behind));
        self.last.store(at, new);
        self.changes_of_last.add(at, live & !new.equals(old), new);
    }

    pub(super) fn lead_changes(&self, lane: usize) -> u32 {
        self.lead_changes.0[lane]
    }

    /// Who was last so many rounds ago.
    pub(super) fn last(&self, lane: usize, rounds_ago: u32) -> Option<Seat> {
        let is_old_enough =
            |&&(round, _): &&(u32, u32)| self.round.wrapping_sub(round) >= rounds_ago;
        let &(_, seat) = self.logs[lane].iter().rfind(is_old_enough)?;
        (seat != NOBODY).then_some(Seat(seat as u8))
    }
}

/// How far each player has come.
#[inline(always)]
pub(super) fn progress<L: Lanes>(state: &State<L>) -> [Num<L>; MAX_PLAYERS] {
    let mut all = [state.num(0); MAX_PLAYERS];
    for player in state.players() {
        all[player] = progress_of(state, player);
    }
    all
}

#[inline(always)]
fn progress_of<L: Lanes>(state: &State<L>, player: usize) -> Num<L> {
    let (pegs, masks) = (state.pegs[player], &state.board.masks);
    let from_one = (pegs & state.track()) << 1;
    let mut steps = state.num(0);
    for &plane in &PLANES[usize::from(!L::WIDE)..] {
        steps = steps + steps + (from_one & state.bits(plane)).count();
    }
    steps + state.board.slots(pegs).count_ones() * (masks.track + 1)
}

/// The seat of the one player with the highest score, or [`NOBODY`] in a tie.
#[inline(always)]
fn sole_highest<L: Lanes>(state: &State<L>, scores: &[Num<L>; MAX_PLAYERS]) -> Num<L> {
    let (mut best, mut player, mut tied) = (scores[0], state.num(0), state.board.flag(false));
    for rival in state.rivals() {
        let higher = scores[rival].is_above(best);
        tied = (tied & !higher) | scores[rival].equals(best);
        player = higher.select(state.num(rival as u32), player);
        best = higher.select(scores[rival], best);
    }
    tied.select(state.num(NOBODY), state.seat_of(player))
}
