//! How long players are stuck at home.

use super::Scorecard;
use crate::MAX_PLAYERS;
use crate::lanes::{Column, Flag, LANES, Lanes, Num, State, each_player, each_rival};

/// A wait is one number, with its pops in the high half and one more than its turns in the low
/// half. A pop that is not stuck sets both halves to 0, so the end of that turn counts no turn of
/// waiting.
const POP: u32 = 1 << 16;
const NO_WAIT: u32 = 1;
/// A wait grows no further than one pop past this, so that neither half overflows.
const LONGEST: u32 = (u16::MAX as u32 - 1) * POP;

/// Runs of a player's own pops, and of their turns, that were spent at home from first to last.
pub(super) struct Waits {
    /// For each player, counted from the mover.
    so_far: [Column<LANES>; MAX_PLAYERS],
    most_pops: Column<LANES>,
    /// For each seat.
    most_turns: [Column<LANES>; MAX_PLAYERS],
}

impl Waits {
    pub(super) const ZERO: Self = Self {
        so_far: [Column::ZERO; MAX_PLAYERS],
        most_pops: Column::ZERO,
        most_turns: [Column::ZERO; MAX_PLAYERS],
    };

    pub(super) fn begin(&mut self, lane: usize) {
        let most = self.most_turns.iter_mut().chain([&mut self.most_pops]);
        self.so_far.iter_mut().chain(most).for_each(|column| column.0[lane] = NO_WAIT);
    }

    /// Adds a pop of the mover, after which it is for `next_seat` to pop.
    #[inline(always)]
    pub(super) fn add<L: Lanes>(
        &mut self,
        at: usize,
        state: &State<L>,
        stuck: Flag<L>,
        next_seat: Num<L>,
    ) {
        let (lanes, turn_ends) = (state.board.lanes, !next_seat.equals(state.seat));
        let earlier = self.so_far[0].load(lanes, at).min(LONGEST);
        let wait = stuck.then(earlier + POP) + state.board.count(turn_ends);
        self.most_pops.store(at, self.most_pops.load(lanes, at).max(wait));
        each_player!(seat => {
            let turns = state.seat.equals(seat as u32).then(wait & (POP - 1));
            self.most_turns[seat].update(at, self.most_turns[seat].load(lanes, at).max(turns));
        });

        self.pass_on(at, state, wait, turn_ends);
        if state.has_teams() {
            // The turn skips any players who have finished.
            let seats_on = (next_seat - state.seat) & 3;
            for skipped in 1..3 {
                self.pass_on(at, state, self.so_far[0].load(lanes, at), seats_on.is_above(skipped));
            }
        }
    }

    /// Stores the mover's `wait`, and counts the players from the next one where the `turn_ends`.
    #[inline(always)]
    fn pass_on<L: Lanes>(&mut self, at: usize, state: &State<L>, wait: Num<L>, turn_ends: Flag<L>) {
        let (lanes, mut own) = (state.board.lanes, wait);
        each_rival!(rival => {
            let next = self.so_far[rival].load(lanes, at);
            self.so_far[rival - 1].update(at, turn_ends.select(next, own));
            own = next;
        });
        self.so_far[L::PLAYERS - 1].update(at, turn_ends.select(wait, own));
    }

    pub(super) fn write_on(&self, card: &mut Scorecard, lane: usize) {
        card.longest_wait = self.most_pops.0[lane] / POP;
        for (score, most) in card.seats.iter_mut().zip(&self.most_turns) {
            score.longest_wait_turns = most.0[lane].saturating_sub(NO_WAIT);
            card.longest_wait_turns = card.longest_wait_turns.max(score.longest_wait_turns);
        }
    }
}
