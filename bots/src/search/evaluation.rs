//! What a search needs to know about the positions at which it stops.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};
use trouble_engine::lanes::{Lanes, Num, State, each_player, each_rival};
use trouble_engine::{Frontier, Game, MAX_PLAYERS, Seat};

/// Judges positions, a [`Frontier`] at a time.
pub trait Evaluation: Send {
    /// Whether the values are chances of winning, rather than scores that only rank positions.
    const GIVES_CHANCES: bool = false;

    /// Gives each position a value for each seat, which should be the same for partners. It must
    /// depend on the position alone. The search knows the values of finished games, and ignores these.
    fn evaluate(&mut self, positions: &Frontier, values: &mut Values);

    /// The lead that looking one pop ahead seldom overturns. An option that is further behind the
    /// best is not searched; by default all are.
    fn margin(&self) -> u32 {
        Values::WIN
    }
}

/// How good each position of a [`Frontier`] is for each seat, from 0 to [`Values::WIN`]. They are
/// integers, so that every backend makes the same choices.
pub struct Values {
    pub(crate) by_seat: Box<[[u32; Frontier::CAPACITY]; MAX_PLAYERS]>,
}

impl Default for Values {
    fn default() -> Self {
        Self { by_seat: Box::new([[0; Frontier::CAPACITY]; MAX_PLAYERS]) }
    }
}

impl Values {
    /// The value of a won game.
    pub const WIN: u32 = 1 << 19;

    /// The value of the position at `index` for `seat`.
    #[inline]
    pub fn get(&self, index: usize, seat: Seat) -> u32 {
        self.by_seat[seat.index() % MAX_PLAYERS][index]
    }

    /// Sets the value of the position at `index` for `seat`.
    #[inline]
    pub fn set(&mut self, index: usize, seat: Seat, value: u32) {
        self.by_seat[seat.index() % MAX_PLAYERS][index] = value.min(Self::WIN);
    }

    /// Of the `results` of an [expansion](Frontier::expand), finds the values of the option that is
    /// best for whoever pops. `best` gets a row for each pop and seat, with a value for each parent.
    pub fn best_by_pop(
        &self,
        game: &Game,
        results: &Frontier,
        best: &mut [[u32; Frontier::PARENTS]],
    ) {
        match game.players() {
            2 => results.best_by_pop(self.columns::<2>(), best.as_chunks_mut().0),
            3 => results.best_by_pop(self.columns::<3>(), best.as_chunks_mut().0),
            _ => results.best_by_pop(self.columns::<MAX_PLAYERS>(), best.as_chunks_mut().0),
        }
    }

    /// For each seat and parent, the sum of its `best` values over all ways that the dice can fall.
    pub fn total_over_pops(
        game: &Game,
        best: &[[u32; Frontier::PARENTS]],
    ) -> [[u32; Frontier::PARENTS]; MAX_PLAYERS] {
        dispatch!(game.backend().level(), simd => totals(simd, game, best))
    }

    /// Gives each of `parents` the mean of its `best` values over all ways that the dice can fall.
    pub(crate) fn back_up(
        &mut self,
        game: &Game,
        best: &[[u32; Frontier::PARENTS]],
        parents: Range<usize>,
    ) {
        // With this shift the inverse fits 32 bits, and multiplying by it divides any total exactly.
        let shift = 31 + game.ways().next_power_of_two().ilog2();
        let inverse = (1u64 << shift).div_ceil(game.ways().into()) as u32;
        dispatch!(game.backend().level(), simd => {
            for (values, totals) in self.by_seat.iter_mut().zip(totals(simd, game, best)).take(game.players()) {
                // A whole vector is written, which is harmless past the last parent.
                for (value, total) in values[parents.start..][..Frontier::PARENTS].iter_mut().zip(totals) {
                    *value = ((u64::from(total) * u64::from(inverse)) >> shift) as u32;
                }
            }
        });
    }

    fn columns<const PLAYERS: usize>(&self) -> [&[u32]; PLAYERS] {
        std::array::from_fn(|seat| &self.by_seat[seat][..])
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
        each_player!(seat => {
            let mut value = by_player[0];
            each_rival!(rival => {
                let mover_seat = if seat < rival { seat + players - rival } else { seat - rival };
                value = state.seat().equals(mover_seat as u32).select(by_player[rival], value);
            });
            value.store(&mut self.by_seat[seat][first..]);
        });
    }
}

#[inline(always)]
fn totals<S: Simd>(
    simd: S,
    game: &Game,
    best: &[[u32; Frontier::PARENTS]],
) -> [[u32; Frontier::PARENTS]; MAX_PLAYERS] {
    let mut totals = [[0; Frontier::PARENTS]; MAX_PLAYERS];
    for (seat, totals) in totals.iter_mut().enumerate().take(game.players()) {
        let mut total = u32x16::splat(simd, 0);
        for (index, &(_, ways)) in game.pops().iter().enumerate() {
            total += u32x16::from_slice(simd, &best[index * game.players() + seat]) * ways;
        }
        total.store_slice(totals);
    }
    totals
}
