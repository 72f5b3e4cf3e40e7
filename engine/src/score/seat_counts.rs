//! Counts of pops for each seat.

use super::captures::Hit;
use super::{Scorecard, seat_bytes};
use crate::lanes::{Choices, Column, Flag, LANES, Lanes, Num, OptionSet, State};
use crate::mechanics::{Step, on};

/// The counts of a brief scorecard: pops, stuck at home, shielded, captures made and suffered.
const BRIEF: usize = 5;
/// The others: real choices, no moves and idle pops.
const DETAILS: usize = 3;

/// Each count has a [byte](seat_bytes) for each seat, which is moved to the card before it can
/// overflow.
pub(super) struct SeatCounts {
    columns: [Column<LANES>; BRIEF + DETAILS],
    rounds: u8,
}

impl SeatCounts {
    pub(super) fn new() -> Self {
        Self { columns: [Column::ZERO; BRIEF + DETAILS], rounds: 0 }
    }

    #[inline]
    pub(super) fn begin(&mut self, lane: usize) {
        self.columns.iter_mut().for_each(|column| column.0[lane] = 0);
    }

    pub(super) fn begin_round(&mut self, cards: &mut [Scorecard]) {
        if self.rounds == u8::MAX {
            cards.iter_mut().enumerate().for_each(|(lane, card)| self.move_to(card, lane));
            *self = Self::new();
        }
        self.rounds += 1;
    }

    #[inline(always)]
    pub(super) fn add<L: Lanes>(
        &mut self,
        at: usize,
        state: &State<L>,
        stuck: Flag<L>,
        hit: &Hit<L>,
    ) {
        let mover = seat_bytes::of_mover(state);
        self.add_to(0, at, mover);
        self.add_to(1, at, stuck.then(mover));
        self.add_to(2, at, seat_with_shield(state));
        self.add_to(3, at, hit.is_capture.then(mover));
        self.add_to(
            4,
            at,
            if on!(state.board, Swaps) { hit.is_capture.then(hit.owner) } else { hit.owner },
        );
    }

    #[inline(always)]
    pub(super) fn add_details<L: Lanes>(
        &mut self,
        at: usize,
        choices: &Choices<L>,
        taken: OptionSet<L>,
        step: &Step<L>,
    ) {
        let (state, mover) = (&choices.before, seat_bytes::of_mover(&choices.before));
        let peg_moves = !(step.from ^ step.to).is_empty() | step.house_peg;
        let is_idle = !peg_moves & seat_with_shield(state).equals(seat_with_shield(&step.after));
        let no_move = (choices.all() & !choices.staying()).is_empty();
        self.add_to(BRIEF + 1, at, no_move.then(mover));
        self.add_to(BRIEF + 2, at, is_idle.then(mover));
        self.add_to(BRIEF, at, is_real_choice(choices, taken, step).then(mover));
    }

    #[inline(always)]
    fn add_to<L: Lanes>(&mut self, column: usize, at: usize, count: Num<L>) {
        let column = &mut self.columns[column];
        column.store(at, column.load(count.lanes, at) + count);
    }

    pub(super) fn move_to(&mut self, card: &mut Scorecard, lane: usize) {
        let bytes = self.columns.each_ref().map(|column| column.0[lane].to_le_bytes());
        for (seat, score) in card.seats.iter_mut().enumerate() {
            let [pops, stuck, shielded, made, suffered, real_choices, no_moves, idle] =
                bytes.map(|bytes| u32::from(bytes[seat]));
            score.pops += pops;
            score.real_choices += real_choices;
            score.no_moves += no_moves;
            score.idle_pops += idle;
            score.stuck_at_home += stuck;
            score.shielded_pops += shielded;
            score.captures_made += made;
            score.captures_suffered += suffered;
        }
    }
}

/// 1 in the byte of the seat that holds the shield.
#[inline(always)]
fn seat_with_shield<L: Lanes>(state: &State<L>) -> Num<L> {
    if on!(state.board, PowerDie) {
        seat_bytes::of_players(state, state.shield)
    } else {
        state.num(0)
    }
}

/// Where another option would have led to another position. Only a *twin* can lead to the same one:
/// the option that moves the same peg, but differs in whether it uses the face.
#[inline(always)]
fn is_real_choice<L: Lanes>(choices: &Choices<L>, taken: OptionSet<L>, step: &Step<L>) -> Flag<L> {
    let others = choices.all() & !taken;
    if !on!(choices.before.board, PowerDie) {
        return !others.is_empty();
    }
    let twin = OptionSet { plain: taken.bonus, bonus: taken.plain };
    let other = choices.take_only(twin);
    let counters = (step.after.seat ^ other.after.seat)
        | (step.after.shield ^ other.after.shield)
        | (step.after.extra ^ other.after.extra)
        | (step.after.tries ^ other.after.tries);
    // The pegs follow from these, and are all that a finished game has.
    let same_pegs = ((step.to ^ other.to) | (step.put_back ^ other.put_back)).is_empty()
        & step.freed.equals(other.freed);
    let is_same = same_pegs & (counters.equals(0) | step.wins);
    !(others & !is_same.then(twin)).is_empty()
}
