//! Gradient descent (Adam) on a copy of the weights in floating point.
//!
//! Every sum is taken in one fixed order, so a seed gives the same weights on any processor.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rand::{Rng, RngExt};
use trouble_engine::Game;

use super::inputs::{self, GROUP, HIDDEN, Numbering};
use super::learned::chances;
use super::lesson::Lesson;
use super::network::{LARGEST_WEIGHT, Network, ONE};
use super::snapshot::{Reader, Writer};

/// How slowly the running means of the gradient and of its square forget.
const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;
/// Keeps the running means from becoming subnormal, which is slow.
const TINY: f32 = 1e-12;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; HIDDEN]);

/// How fast the weights move.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The lessons for each step.
    pub(super) batch: usize,
    /// The learning rate at the start. It falls evenly to nothing.
    pub(super) rate: f64,
}

impl Pace {
    pub(super) const STEADY: Self = Self { batch: 1024, rate: 0.004 };

    /// A short training needs many steps. With more players the lessons are noisier, and large steps
    /// would undo what the weights began with.
    pub(super) fn hasty(players: usize) -> Self {
        Self { batch: 256, rate: if players == 2 { 0.004 } else { 0.0025 } }
    }
}

/// A row in registers.
type Units<S> = [f32x16<S>; PARTS];
const PARTS: usize = HIDDEN / GROUP;

impl Row {
    const ZERO: Self = Self([0.0; HIDDEN]);

    #[inline(always)]
    fn part<S: Simd>(&self, simd: S, part: usize) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0[part * GROUP..][..GROUP])
    }

    #[inline(always)]
    fn set_part<S: Simd>(&mut self, part: usize, units: f32x16<S>) {
        units.store_slice(&mut self.0[part * GROUP..][..GROUP]);
    }

    #[inline(always)]
    fn add_part<S: Simd>(&mut self, part: usize, units: f32x16<S>) {
        self.set_part(part, self.part(units.simd, part) + units);
    }
}

/// The weights in floating point, and what Adam keeps for each. Rows are in a [`Network`]'s order.
pub(super) struct Learner {
    game: Game,
    weights: Vec<Row>,
    gradient: Vec<Row>,
    mean: Vec<Row>,
    mean_square: Vec<Row>,
    /// The part of `mean_square` that is still its starting value.
    unseen: f32,
}

impl Learner {
    pub(super) fn at_random(game: &Game, rng: &mut impl Rng) -> Self {
        let spread = LARGEST_WEIGHT / 12;
        let row = |_| std::array::from_fn(|_| rng.random_range(-spread..=spread));
        let rows: Vec<_> = (0..Numbering::of(game).coarse_rows()).map(row).collect();
        Self::starting_from(&Network::refining(game, &rows))
    }

    pub(super) fn starting_from(network: &Network) -> Self {
        let zeros = vec![Row::ZERO; network.rows().len()];
        let in_floats = |row: &[i16; HIDDEN]| Row(row.map(|weight| f32::from(weight) / ONE));
        Self {
            game: network.game().clone(),
            weights: network.rows().iter().map(in_floats).collect(),
            gradient: zeros.clone(),
            mean: zeros.clone(),
            mean_square: zeros,
            unseen: 1.0,
        }
    }

    /// The gradient is not saved, since it is zero between two calls of [`learn`](Self::learn).
    pub(super) fn save(&self, to: &mut Writer) {
        for row in [&self.weights, &self.mean, &self.mean_square].into_iter().flatten() {
            to.floats(&row.0);
        }
        to.floats(&[self.unseen]);
    }

    pub(super) fn restore(game: &Game, from: &mut Reader) -> Option<Self> {
        let numbering = Numbering::of(game);
        let mut learner = Self::starting_from(&Network::new(game, []));
        for rows in [&mut learner.weights, &mut learner.mean, &mut learner.mean_square] {
            let is_coarse = from.version == 1;
            rows.truncate(if is_coarse { numbering.coarse_rows() } else { rows.len() });
            rows.iter_mut().try_for_each(|row| from.floats(&mut row.0))?;
            if is_coarse {
                *rows = numbering.refined(rows, Row::ZERO);
            }
        }
        from.floats(std::slice::from_mut(&mut learner.unseen))?;
        Some(learner)
    }

    /// The weights, rounded.
    pub(super) fn network(&self) -> Network {
        let rounded =
            |row: &Row| row.0.map(|weight| (weight * ONE + 0.5f32.copysign(weight)) as i16);
        Network::new(&self.game, self.weights.iter().map(rounded))
    }

    /// Learns some `lessons`, which come when the share `progress` of all has been learned.
    pub(super) fn learn(&mut self, lessons: &[Lesson], pace: Pace, progress: f64) {
        let rate = (pace.rate * (1.0 - progress)) as f32;
        dispatch!(self.game.backend().level(), simd => {
            let hidden = &mut [[f32x16::splat(simd, 0.0); PARTS]; GROUP];
            for batch in lessons.chunks(pace.batch) {
                for group in batch.as_chunks().0 {
                    match self.game.players() {
                        2 => self.add_gradient::<_, 2>(simd, group, hidden),
                        3 => self.add_gradient::<_, 3>(simd, group, hidden),
                        _ => self.add_gradient::<_, 4>(simd, group, hidden),
                    }
                }
                self.step(simd, rate);
            }
        });
    }

    /// Adds the gradient of the cross-entropy between the network's chances and the lessons', and
    /// of the error of each [contrast](Lesson::contrast).
    #[inline(always)]
    fn add_gradient<S: Simd, const PLAYERS: usize>(
        &mut self,
        simd: S,
        lessons: &[Lesson; GROUP],
        hidden: &mut [Units<S>; GROUP],
    ) {
        let (weights, gradient) = (&self.weights[..], &mut self.gradient[..]);
        let zero = f32x16::splat(simd, 0.0);
        let mut strengths = [zero; PLAYERS];
        for (index, lesson) in lessons.iter().enumerate() {
            let mut sum = [zero; PARTS];
            for slot in 0..inputs::active(PLAYERS) {
                for (part, sum) in sum.iter_mut().enumerate() {
                    *sum += weights[lesson.row(slot)].part(simd, part);
                }
            }
            for (part, sum) in sum.iter().enumerate() {
                hidden[index][part] = sum.max(0.0);
            }
            for (rival, strengths) in (1..).zip(&mut strengths[1..]) {
                let [movers, rivals] = inputs::outputs_of(rival, PLAYERS);
                strengths[index] = dot(
                    &hidden[index],
                    [&weights[lesson.row(movers)], &weights[lesson.row(rivals)]],
                );
            }
        }
        let chances = chances(strengths, self.game.rules().settings().teams);
        let error =
            |index: usize, player: usize| chances[player][index] - lessons[index].chances[player];
        let deciders_error =
            |index: usize| error(index, usize::from(lessons[index].decider) % PLAYERS);
        for (index, lesson) in lessons.iter().enumerate() {
            let overrating = lesson.contrast * (deciders_error(index) - deciders_error(index ^ 1));
            let (units, mut slopes) = (&hidden[index], [zero; PARTS]);
            for rival in 1..PLAYERS {
                let is_decider = rival == usize::from(lesson.decider);
                let share = if is_decider { 1.0 } else { -1.0 / (PLAYERS - 1) as f32 };
                let error = error(index, rival) + share * overrating;
                for slot in inputs::outputs_of(rival, PLAYERS) {
                    for (part, slope) in slopes.iter_mut().enumerate() {
                        gradient[lesson.row(slot)].add_part(part, units[part] * error);
                        *slope += weights[lesson.row(slot)].part(simd, part) * error;
                    }
                }
            }
            for (slope, units) in slopes.iter_mut().zip(units) {
                *slope = units.simd_gt(0.0).select(*slope, zero);
            }
            for slot in 0..inputs::active(PLAYERS) {
                for (part, &slope) in slopes.iter().enumerate() {
                    gradient[lesson.row(slot)].add_part(part, slope);
                }
            }
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, rate: f32) {
        self.unseen = (self.unseen * SMOOTHING).max(TINY);
        let rate = rate * (1.0 - self.unseen).sqrt();
        let largest = f32::from(LARGEST_WEIGHT) / ONE;
        for row in 0..self.weights.len() {
            let (weights, gradient) = (&mut self.weights[row], &mut self.gradient[row]);
            // Many rows have no part in a batch, or in any position of the game.
            if gradient.0.iter().fold(0, |bits, slope| bits | slope.to_bits()) == 0 {
                continue;
            }
            let (means, mean_squares) = (&mut self.mean[row], &mut self.mean_square[row]);
            for part in 0..PARTS {
                let slope = gradient.part(simd, part) + TINY;
                let (mut mean, mut square) =
                    (means.part(simd, part), mean_squares.part(simd, part));
                mean += (slope - mean) * (1.0 - MOMENTUM);
                square += (slope * slope - square) * (1.0 - SMOOTHING);
                let step = mean * rate / (square.sqrt() + TINY.sqrt());
                weights
                    .set_part(part, (weights.part(simd, part) - step).max(-largest).min(largest));
                gradient.set_part(part, f32x16::splat(simd, 0.0));
                means.set_part(part, mean);
                mean_squares.set_part(part, square);
            }
        }
    }
}

/// Adds up by halves, which vectors of any width can do in the same order.
#[inline(always)]
fn dot<S: Simd>(units: &Units<S>, [first, second]: [&Row; 2]) -> f32 {
    let mut terms = *units;
    for (part, term) in terms.iter_mut().enumerate() {
        *term *= first.part(term.simd, part) + second.part(term.simd, part);
    }
    let (low, high) = ((terms[0] + terms[2]) + (terms[1] + terms[3])).split();
    let (low, high) = (low + high).split();
    let four = low + high;
    (four[0] + four[2]) + (four[1] + four[3])
}
