//! The network as an evaluation.
//!
//! The hidden units of a position fill a few registers, so most of the time goes on loading rows.
//! All sums are integers. Only the last step, from strengths to chances, is in floating point, and
//! uses nothing that processors round differently.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i16x32, i32x16, u32x16};
use trouble_engine::{Backend, Frontier, Game, MAX_PLAYERS};

use super::inputs::{self, GROUP, Group, HIDDEN, Inputs, ROW};
use super::network::{Network, ONE, Weights};
use crate::{Evaluation, Values};

/// A search seldom overturns a lead of this share of a win.
const MARGIN: f32 = 0.006;

/// Judges positions with a [`Network`]. Its values are chances of winning. With the weights of a
/// reply, each seat's is its chance if it is the one that replies, so they need not add up to 1.
pub struct Learned {
    pub(super) network: Network,
    pub(super) inputs: Inputs,
    /// The first seat that replies, if that is known. All values are then for that game.
    pub(super) replier: Option<usize>,
    /// Room for the values of one replier.
    spare: Option<Values>,
    backend: Backend,
    /// The share of a win by which an option may be behind, and still be searched.
    pub(super) margin: f32,
}

impl Learned {
    /// The evaluation for `game`, which must have the track and players of the network's own.
    pub fn new(game: &Game, network: &Network) -> Self {
        let inputs = Inputs::for_weights(game, network.game());
        Self {
            network: network.clone(),
            inputs,
            replier: None,
            spare: None,
            backend: game.backend(),
            margin: MARGIN,
        }
    }
}

impl Evaluation for Learned {
    const GIVES_CHANCES: bool = true;

    fn evaluate(&mut self, positions: &Frontier, values: &mut Values) {
        let (network, groups) = (&self.network, self.inputs.of(positions));
        let parts = network.parts();
        let judge_for = |replier: usize, values: &mut Values| {
            let by_mover = std::array::from_fn(|mover| {
                network.weights((MAX_PLAYERS * parts + replier - mover) % parts)
            });
            dispatch!(self.backend.level(), simd => match network.game().players() {
                2 => judge::<_, 2>(simd, network, by_mover, groups, values),
                3 => judge::<_, 3>(simd, network, by_mover, groups, values),
                _ => judge::<_, 4>(simd, network, by_mover, groups, values),
            });
        };
        judge_for(self.replier.unwrap_or(0), values);
        for replier in (1..parts).filter(|_| self.replier.is_none()) {
            let spare = self.spare.get_or_insert_default();
            judge_for(replier, spare);
            for seat in (replier..MAX_PLAYERS).step_by(parts) {
                values.by_seat[seat][..positions.len()]
                    .copy_from_slice(&spare.by_seat[seat][..positions.len()]);
            }
        }
    }

    fn margin(&self) -> u32 {
        (self.margin * Values::WIN as f32) as u32
    }
}

#[inline(always)]
fn judge<S: Simd, const PLAYERS: usize>(
    simd: S,
    network: &Network,
    by_mover: [&Weights; MAX_PLAYERS],
    groups: &[Group],
    values: &mut Values,
) {
    let has_teams = network.game().rules().settings().teams;
    let width = S::i32s::LEN;
    let mut pairs = [[S::i32s::splat(simd, 0); PLAYERS]; GROUP / 2];
    for (index, group) in groups.iter().enumerate() {
        for vector in 0..GROUP / width {
            for (pair, folds) in pairs[..width / 2].iter_mut().enumerate() {
                let position = vector * width + 2 * pair;
                let first = terms::<S, PLAYERS>(simd, &by_mover, group, position);
                let second = terms::<S, PLAYERS>(simd, &by_mover, group, position + 1);
                *folds = folded::<S, PLAYERS>(&first, &second);
            }
            let totals = totals::<S, PLAYERS>(pairs);
            for (sums, total) in values.by_seat[1..].iter_mut().zip(&totals[1..]) {
                total
                    .cast_unsigned()
                    .store_slice(&mut sums[index * GROUP + vector * width..][..width]);
            }
        }
    }
    // The sums are parked in `values`. In a loop of its own, the slow softmax of one group overlaps
    // with that of the next.
    for (index, group) in groups.iter().enumerate() {
        let mut strengths = [f32x16::splat(simd, 0.0); PLAYERS];
        for (strength, sums) in strengths[1..].iter_mut().zip(&values.by_seat[1..]) {
            let sums = u32x16::from_slice(simd, &sums[index * GROUP..][..GROUP]).cast_signed();
            *strength = sums.to_float::<f32x16<S>>() * (1.0 / (ONE * ONE));
        }
        let movers = u32x16::from_slice(simd, &group.seats);
        store(movers, chances(strengths, has_teams), index * GROUP, values);
    }
}

/// For each rival, a vector that adds up to their strength in one `position` of a group.
#[inline(always)]
fn terms<S: Simd, const PLAYERS: usize>(
    simd: S,
    by_mover: &[&Weights; MAX_PLAYERS],
    group: &Group,
    position: usize,
) -> [S::i32s; PLAYERS] {
    let weights = by_mover[group.seats[position] as usize % MAX_PLAYERS];
    let mut hidden = [i16x32::splat(simd, 0); 2];
    for rows in &group.rows[..inputs::active(PLAYERS)] {
        let [low, high] = load(simd, weights, rows[position]);
        hidden = [hidden[0] + low, hidden[1] + high];
    }
    let mut terms = [S::i32s::splat(simd, 0); PLAYERS];
    for (rival, term) in (1..).zip(&mut terms[1..]) {
        let [movers, rivals] = inputs::outputs_of(rival, PLAYERS);
        let movers = load(simd, weights, group.rows[movers][position]);
        let rivals = load(simd, weights, group.rows[rivals][position]);
        let products = hidden[0].max(0).pairwise_dot_product(movers[0] + rivals[0])
            + hidden[1].max(0).pairwise_dot_product(movers[1] + rivals[1]);
        for part in 0..GROUP / S::i32s::LEN {
            *term += S::i32s::from_slice(
                simd,
                &products.as_slice()[part * S::i32s::LEN..][..S::i32s::LEN],
            );
        }
    }
    terms
}

#[inline(always)]
fn load<S: Simd>(simd: S, weights: &Weights, offset: u32) -> [i16x32<S>; 2] {
    let (low, high) =
        weights[usize::from(offset as u16)..][..ROW].as_flattened().split_at(HIDDEN / 2);
    [i16x32::from_slice(simd, low), i16x32::from_slice(simd, high)]
}

/// For each rival, adds neighbouring lanes, which packs two vectors into one.
#[inline(always)]
fn folded<S: Simd, const PLAYERS: usize>(
    first: &[S::i32s; PLAYERS],
    second: &[S::i32s; PLAYERS],
) -> [S::i32s; PLAYERS] {
    let mut folded = *first;
    for rival in 1..PLAYERS {
        let (even, odd) = first[rival].deinterleave(second[rival]);
        folded[rival] = even + odd;
    }
    folded
}

/// Goes on folding `pairs` of positions, until each lane has the total of one position.
#[inline(always)]
fn totals<S: Simd, const PLAYERS: usize>(
    mut pairs: [[S::i32s; PLAYERS]; GROUP / 2],
) -> [S::i32s; PLAYERS] {
    for round in 2..S::i32s::LEN.ilog2() + 1 {
        for index in 0..S::i32s::LEN >> round {
            pairs[index] = folded::<S, PLAYERS>(&pairs[2 * index], &pairs[2 * index + 1]);
        }
    }
    pairs[0]
}

/// Softmax, with (1 + x/32)^32 for e^x. A team needs both partners to finish, so its strength is
/// the sum of theirs, and both get its chance.
#[inline(always)]
pub(super) fn chances<S: Simd, const PLAYERS: usize>(
    mut strengths: [f32x16<S>; PLAYERS],
    has_teams: bool,
) -> [f32x16<S>; PLAYERS] {
    let mut winners = 1.0;
    if let ([first, second, third, fourth], true) = (&mut strengths[..], has_teams) {
        (*first, *second, winners) = (*first + *third, *second + *fourth, 2.0);
        (*third, *fourth) = (*first, *second);
    }
    let mut strongest = strengths[0];
    for &strength in &strengths[1..] {
        strongest = strongest.max(strength);
    }
    let (mut shares, mut total) = (strengths, f32x16::splat(strongest.simd, 0.0));
    for share in &mut shares {
        // The floor keeps the power from becoming subnormal, which is slow.
        *share = ((*share - strongest) * (1.0 / 32.0) + 1.0).max(0.5);
        for _ in 0..5 {
            *share = *share * *share;
        }
        total += *share;
    }
    let scale = f32x16::splat(total.simd, winners) / total;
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
    for seat in 0..PLAYERS {
        let mut chance = chances[0];
        for (rival, &rivals_chance) in (1..).zip(&chances[1..]) {
            let mover = (seat + PLAYERS - rival) % PLAYERS;
            chance = movers.simd_eq(mover as u32).select(rivals_chance, chance);
        }
        // Only a game that is over counts as surely won.
        let value: i32x16<S> = (chance * (Values::WIN - 1) as f32).to_int();
        value.cast_unsigned().store_slice(&mut values.by_seat[seat][first..][..GROUP]);
    }
}
