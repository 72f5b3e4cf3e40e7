//! What a search needs to know about the positions at which it stops.

use trouble_engine::lanes::{Lanes, Num, State};
use trouble_engine::{Frontier, MAX_PLAYERS, Seat};

/// Judges positions, a [`Frontier`] at a time.
pub trait Evaluation: Send {
    /// Gives each position a value for each seat. It must depend on the position alone. The
    /// search knows the values of finished games, and ignores these.
    fn evaluate(&mut self, positions: &Frontier, values: &mut Values);
}

/// How good each position of a [`Frontier`] is for each seat, from 0 to [`Values::WIN`]. They are
/// integers, so that every backend makes the same choices.
pub struct Values(Box<[[u32; Frontier::CAPACITY]; MAX_PLAYERS]>);

impl Values {
    /// The value of a won game.
    pub const WIN: u32 = 1 << 19;

    pub(crate) fn new() -> Self {
        Self(Box::new([[0; Frontier::CAPACITY]; MAX_PLAYERS]))
    }

    /// The value of the position at `index` for `seat`.
    #[inline]
    pub fn get(&self, index: usize, seat: Seat) -> u32 {
        self.0[seat.index() % MAX_PLAYERS][index]
    }

    /// Sets the value of the position at `index` for `seat`.
    #[inline]
    pub fn set(&mut self, index: usize, seat: Seat, value: u32) {
        self.0[seat.index() % MAX_PLAYERS][index] = value.min(Self::WIN);
    }

    /// Sets the values of the lanes from `first`, given for each player counted from the mover.
    #[inline(always)]
    pub(crate) fn store<L: Lanes>(
        &mut self,
        first: usize,
        state: &State<L>,
        by_player: &[Num<L>; MAX_PLAYERS],
    ) {
        let players = state.players().end;
        for seat in state.players() {
            let mut value = by_player[0];
            for rival in state.rivals() {
                let mover_seat = if seat < rival { seat + players - rival } else { seat - rival };
                value = state.seat().equals(mover_seat as u32).select(by_player[rival], value);
            }
            value.store(&mut self.0[seat][first..]);
        }
    }
}
