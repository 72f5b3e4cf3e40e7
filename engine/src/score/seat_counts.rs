//! Counts of pops for each seat.

use super::Scorecard;
use crate::lanes::{Choices, Column, Flag, LANES, Lanes, Num, OptionSet, State};
use crate::mechanics::Step;

/// A byte for each seat, so that one addition counts for whichever seat pops. The bytes are moved
/// to the cards before they can overflow.
pub(super) struct SeatCounts {
    /// Pops, stuck at home and shielded, and then the details: real choices, no moves and idle.
    columns: [Column<LANES>; 6],
    rounds: u8,
}

impl SeatCounts {
    pub(super) fn new() -> Self {
        Self { columns: [Column::ZERO; 6], rounds: 0 }
    }

    pub(super) fn begin(&mut self, lane: usize) {
        self.columns.iter_mut().for_each(|column| column.0[lane] = 0);
    }

    pub(super) fn next_round(&mut self, cards: &mut [Scorecard]) {
        if self.rounds == u8::MAX {
            cards.iter_mut().enumerate().for_each(|(lane, card)| self.move_to(card, lane));
            self.rounds = 0;
        }
        self.rounds += 1;
    }

    #[inline(always)]
    pub(super) fn add<L: Lanes>(&mut self, at: usize, state: &State<L>, stuck: Flag<L>) {
        let mover = byte_of(state.seat);
        self.add_to(0, at, [mover, stuck.then(mover), shield_holder(state)]);
    }

    #[inline(always)]
    pub(super) fn add_details<L: Lanes>(
        &mut self,
        at: usize,
        choices: &Choices<L>,
        taken: OptionSet<L>,
        step: &Step<L>,
    ) {
        let (state, mover) = (&choices.before, byte_of(choices.before.seat));
        let peg_moves = !(step.from ^ step.to).is_empty() | step.house_peg;
        let is_idle = !peg_moves & shield_holder(state).equals(shield_holder(&step.after));
        let no_move = (choices.all() & !choices.staying()).is_empty();
        self.add_to(
            3,
            at,
            [
                is_real_choice(choices, taken, step).then(mover),
                no_move.then(mover),
                is_idle.then(mover),
            ],
        );
    }

    #[inline(always)]
    fn add_to<L: Lanes>(&mut self, first: usize, at: usize, counts: [Num<L>; 3]) {
        for (column, count) in self.columns[first..].iter_mut().zip(&counts) {
            column.store(at, column.load(count.lanes, at) + *count);
        }
    }

    pub(super) fn move_to(&mut self, card: &mut Scorecard, lane: usize) {
        let bytes = self.columns.each_ref().map(|column| column.0[lane].to_le_bytes());
        for (seat, score) in card.seats.iter_mut().enumerate() {
            let [pops, stuck, shielded, real_choices, no_moves, idle] =
                bytes.map(|b| u32::from(b[seat]));
            score.pops += pops;
            score.real_choices += real_choices;
            score.no_moves += no_moves;
            score.idle_pops += idle;
            score.stuck_at_home += stuck;
            score.shielded_pops += shielded;
        }
        self.begin(lane);
    }
}

#[inline(always)]
fn byte_of<L: Lanes>(seat: Num<L>) -> Num<L> {
    Num::splat(seat.lanes, 1) << (seat << 3)
}

/// The byte of the seat that holds the shield, or 0.
#[inline(always)]
fn shield_holder<L: Lanes>(state: &State<L>) -> Num<L> {
    let mut holder = state.num(0);
    if !state.board.on().power_die {
        return holder;
    }
    for player in state.players() {
        let seat = state.seat_of(state.num(player as u32));
        holder = holder | state.holds_shield(player).then(byte_of(seat));
    }
    holder
}

/// Two options can only lead to the same position if one is the Power Die's twin of the other, so
/// three never do.
#[inline(always)]
fn is_real_choice<L: Lanes>(choices: &Choices<L>, taken: OptionSet<L>, step: &Step<L>) -> Flag<L> {
    let others = choices.all() & !taken;
    if !choices.before.board.on().power_die {
        return !others.is_empty();
    }
    let (one, other) = (step.after, choices.take(others).after);
    let counters = (one.seat ^ other.seat)
        | (one.shield ^ other.shield)
        | (one.extra ^ other.extra)
        | (one.tries ^ other.tries);
    // A finished game has nothing but its pegs.
    let mut same = (counters.equals(0) | step.wins) & others.without_first().is_empty();
    for player in one.players() {
        same = same & (one.pegs[player] ^ other.pegs[player]).is_empty();
    }
    !others.is_empty() & !same
}
