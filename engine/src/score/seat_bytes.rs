//! A byte for each seat in one number, so that one addition counts for whichever seat it concerns.

use crate::lanes::{Lanes, Num, State};

pub(super) const ONE_FOR_EACH: u32 = 0x0101_0101;

/// 1 in the byte of the mover.
#[inline(always)]
pub(super) fn of_mover<L: Lanes>(state: &State<L>) -> Num<L> {
    state.num(1) << (state.seat << 3)
}

/// 1 in the byte of each player `p`, counted from the mover, who has bit `p` in `players`.
#[inline(always)]
pub(super) fn of_players<L: Lanes>(state: &State<L>, players: Num<L>) -> Num<L> {
    /// Copies bit `s` of four to bit `8 * s`, among others.
    const SPREAD: u32 = 1 | 1 << 7 | 1 << 14 | 1 << 21;
    let moved_on = players << state.seat;
    let seats = (moved_on | moved_on >> L::PLAYERS as u32) & ((1 << L::PLAYERS) - 1);
    (seats * SPREAD) & ONE_FOR_EACH
}
