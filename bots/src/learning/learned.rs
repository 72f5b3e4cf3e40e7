//! The network as an evaluation.
//!
//! The hidden units of a position fill two vectors, so each input costs two loads and additions.
//! All sums are integers. Only the last step, from strengths to chances, is in floating point, and
//! uses nothing that processors round differently.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i16x32, i32x16, u32x16};
use trouble_engine::{Backend, Frontier, Game, Seat};

use super::inputs::{self, GROUP, Group, Inputs};
use super::network::{HIDDEN, INPUT_ONE, Network, OUTPUT_ONE, ROWS, Row};
use crate::{Evaluation, Values};

/// A search seldom overturns a lead of this share of a win.
const MARGIN: f32 = 0.008;

/// Judges positions with a [`Network`]. Its values are chances of winning.
pub struct Learned {
    pub(super) network: Network,
    inputs: Inputs,
    backend: Backend,
}

impl Learned {
    /// The evaluation for `game`, which must have the track and players of the network's own.
    pub fn new(game: &Game, network: &Network) -> Self {
        let inputs = Inputs::for_weights(game, network.game());
        Self { network: network.clone(), inputs, backend: game.backend() }
    }
}

impl Evaluation for Learned {
    const GIVES_CHANCES: bool = true;

    fn evaluate(&mut self, positions: &Frontier, values: &mut Values) {
        let (network, groups) = (&self.network, self.inputs.of(positions));
        dispatch!(self.backend.level(), simd => match network.game().players() {
            2 => judge::<_, 2>(simd, network, groups, values),
            3 => judge::<_, 3>(simd, network, groups, values),
            _ => judge::<_, 4>(simd, network, groups, values),
        });
    }

    fn margin(&self) -> u32 {
        (MARGIN * Values::WIN as f32) as u32
    }
}

#[inline(always)]
fn judge<S: Simd, const PLAYERS: usize>(
    simd: S,
    network: &Network,
    groups: &[Group],
    values: &mut Values,
) {
    let outputs = &network.rows[inputs::count(network.game())..][..PLAYERS - 1];
    let mut terms = [[i32x16::splat(simd, 0); GROUP]; PLAYERS];
    for (index, group) in groups.iter().enumerate() {
        for position in 0..GROUP {
            let mut hidden = [i16x32::splat(simd, 0); 2];
            for inputs in &group.inputs[..inputs::active(PLAYERS)] {
                let [low, high] = load(simd, &network.rows[inputs[position] as usize % ROWS]);
                hidden = [hidden[0] + low, hidden[1] + high];
            }
            for (terms, output) in terms[1..].iter_mut().zip(outputs) {
                let [low, high] = load(simd, output);
                terms[position] = hidden[0].max(0).pairwise_dot_product(low)
                    + hidden[1].max(0).pairwise_dot_product(high);
            }
        }
        let mut strengths = [f32x16::splat(simd, 0.0); PLAYERS];
        for rival in 1..PLAYERS {
            let sums: f32x16<S> = totals(&terms[rival]).to_float();
            strengths[rival] = sums * (1.0 / (INPUT_ONE * OUTPUT_ONE));
        }
        store(u32x16::from_slice(simd, &group.seats), chances(strengths), index * GROUP, values);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> [i16x32<S>; 2] {
    let (low, high) = row.0.split_at(HIDDEN / 2);
    [i16x32::from_slice(simd, low), i16x32::from_slice(simd, high)]
}

/// The total of each of `sums`, one in each lane.
#[inline(always)]
fn totals<S: Simd>(sums: &[i32x16<S>; GROUP]) -> i32x16<S> {
    let eight: [_; 8] = folded(sums);
    let four: [_; 4] = folded(&eight);
    let two: [_; 2] = folded(&four);
    let [one] = folded(&two);
    one
}

/// Adds neighbouring lanes, which packs each two vectors into one.
#[inline(always)]
fn folded<S: Simd, const HALF: usize>(sums: &[i32x16<S>]) -> [i32x16<S>; HALF] {
    let mut folded = [sums[0]; HALF];
    for (index, sum) in folded.iter_mut().enumerate() {
        let (even, odd) = sums[2 * index].deinterleave(sums[2 * index + 1]);
        *sum = even + odd;
    }
    folded
}

/// Softmax, with (1 + x/32)^32 for e^x.
#[inline(always)]
pub(super) fn chances<S: Simd, const PLAYERS: usize>(
    strengths: [f32x16<S>; PLAYERS],
) -> [f32x16<S>; PLAYERS] {
    let mut strongest = strengths[0];
    for &strength in &strengths[1..] {
        strongest = strongest.max(strength);
    }
    let (mut shares, mut total) = (strengths, f32x16::splat(strongest.simd, 0.0));
    for share in &mut shares {
        // The floor keeps the power clear of the slow numbers next to zero.
        *share = ((*share - strongest) * (1.0 / 32.0) + 1.0).max(0.5);
        for _ in 0..5 {
            *share = *share * *share;
        }
        total += *share;
    }
    let scale = f32x16::splat(total.simd, 1.0) / total;
    for share in &mut shares {
        *share *= scale;
    }
    shares
}

/// Sets the values from `first` by seat, given the `chances` of the players from the mover.
#[inline(always)]
fn store<S: Simd, const PLAYERS: usize>(
    movers: u32x16<S>,
    chances: [f32x16<S>; PLAYERS],
    first: usize,
    values: &mut Values,
) {
    for (index, seat) in (0..PLAYERS).zip(Seat::all(PLAYERS)) {
        let mut chance = chances[0];
        for (rival, &rivals_chance) in (1..).zip(&chances[1..]) {
            let mover = (index + PLAYERS - rival) % PLAYERS;
            chance = movers.simd_eq(mover as u32).select(rivals_chance, chance);
        }
        // Only a game that is over counts as surely won.
        let value: i32x16<S> = (chance * (Values::WIN - 1) as f32).to_int();
        value.cast_unsigned().store_slice(&mut values.of_mut(seat)[first..][..GROUP]);
    }
}
