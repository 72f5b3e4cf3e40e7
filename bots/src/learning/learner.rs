//! Gradient descent (Adam) on a copy of the weights in floating point.
//!
//! Every sum is taken in one fixed order, so a seed gives the same weights on any processor.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rand::{Rng, RngExt};
use trouble_engine::Game;

use super::inputs::{self, GROUP};
use super::learned::chances;
use super::network::{HIDDEN, INPUT_ONE, LARGEST_WEIGHT, Network, OUTPUT_ONE};
use super::self_play::Lesson;
use super::snapshot::{Reader, Writer};

/// The lessons for each step of the weights.
const BATCH: usize = 256;
/// How slowly the running means of the gradient and of its square forget.
const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;
/// Keeps the running means clear of the slow numbers next to zero.
const TINY: f32 = 1e-12;

type Row = [f32; HIDDEN];

/// Rows in the order of a [`Network`]'s.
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
        let weights = std::iter::repeat_with(|| rng.random_range(-spread..=spread));
        Self::starting_from(&Network::new(game, weights))
    }

    pub(super) fn starting_from(network: &Network) -> Self {
        let game = network.game();
        let zeros = vec![[0.0; HIDDEN]; Network::row_count(game)];
        let rows = network.rows.iter().zip(ones(game));
        Self {
            game: game.clone(),
            weights: rows.map(|(row, one)| row.0.map(|weight| f32::from(weight) / one)).collect(),
            gradient: zeros.clone(),
            mean: zeros.clone(),
            mean_square: zeros,
            unseen: 1.0,
        }
    }

    /// Between two calls of [`learn`](Self::learn) the gradient is zero.
    pub(super) fn save(&self, to: &mut Writer) {
        for rows in [&self.weights, &self.mean, &self.mean_square] {
            to.floats(rows.as_flattened());
        }
        to.floats(&[self.unseen]);
    }

    pub(super) fn restore(game: &Game, from: &mut Reader) -> Option<Self> {
        let mut learner = Self::starting_from(&Network::new(game, []));
        for rows in [&mut learner.weights, &mut learner.mean, &mut learner.mean_square] {
            from.floats(rows.as_flattened_mut())?;
        }
        from.floats(std::slice::from_mut(&mut learner.unseen))?;
        Some(learner)
    }

    /// The weights, rounded.
    pub(super) fn network(&self) -> Network {
        let rounded = |(row, one): (&Row, f32)| row.map(|weight| (weight * one).round() as i16);
        Network::new(&self.game, self.weights.iter().zip(ones(&self.game)).flat_map(rounded))
    }

    pub(super) fn learn(&mut self, lessons: &[Lesson], rate: f32) {
        dispatch!(self.game.backend().level(), simd => {
            for batch in lessons.chunks(BATCH) {
                for group in batch.as_chunks().0 {
                    match self.game.players() {
                        2 => self.add_gradient::<_, 2>(simd, group),
                        3 => self.add_gradient::<_, 3>(simd, group),
                        _ => self.add_gradient::<_, 4>(simd, group),
                    }
                }
                self.step(rate);
            }
        });
    }

    /// Adds the gradient of the cross-entropy between the network's chances and the lessons'.
    #[inline(always)]
    fn add_gradient<S: Simd, const PLAYERS: usize>(&mut self, simd: S, lessons: &[Lesson; GROUP]) {
        let output = |rival: usize| inputs::count(&self.game) + rival - 1;
        let mut hidden = [[0.0; HIDDEN]; GROUP];
        let mut strengths = [f32x16::splat(simd, 0.0); PLAYERS];
        for (index, lesson) in lessons.iter().enumerate() {
            let mut sum = [0.0; HIDDEN];
            for &input in &lesson.inputs[..inputs::active(PLAYERS)] {
                add_scaled(simd, &mut sum, &self.weights[usize::from(input)], 1.0);
            }
            for (unit, sum) in hidden[index].iter_mut().zip(sum) {
                *unit = if sum > 0.0 { sum } else { 0.0 };
            }
            for (rival, strengths) in (1..).zip(&mut strengths[1..]) {
                strengths[index] = dot(&hidden[index], &self.weights[output(rival)]);
            }
        }
        let chances = chances(strengths);
        for (index, (lesson, hidden)) in lessons.iter().zip(&hidden).enumerate() {
            let mut blame = [0.0; HIDDEN];
            for (rival, chances) in (1..).zip(&chances[1..]) {
                let error = chances[index] - lesson.chances[rival];
                add_scaled(simd, &mut self.gradient[output(rival)], hidden, error);
                add_scaled(simd, &mut blame, &self.weights[output(rival)], error);
            }
            for (blame, &unit) in blame.iter_mut().zip(hidden) {
                *blame = if unit > 0.0 { *blame } else { 0.0 };
            }
            for &input in &lesson.inputs[..inputs::active(PLAYERS)] {
                add_scaled(simd, &mut self.gradient[usize::from(input)], &blame, 1.0);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        self.unseen = (self.unseen * SMOOTHING).max(TINY);
        let rate = rate * (1.0 - self.unseen).sqrt();
        for (row, one) in ones(&self.game).enumerate() {
            let largest = f32::from(LARGEST_WEIGHT) / one;
            let (mut weights, gradient) = (self.weights[row], self.gradient[row]);
            let (mut mean, mut mean_square) = (self.mean[row], self.mean_square[row]);
            for unit in 0..HIDDEN {
                let slope = gradient[unit] + TINY;
                mean[unit] += (1.0 - MOMENTUM) * (slope - mean[unit]);
                mean_square[unit] += (1.0 - SMOOTHING) * (slope * slope - mean_square[unit]);
                let step = rate * mean[unit] / (mean_square[unit].sqrt() + TINY.sqrt());
                weights[unit] = (weights[unit] - step).clamp(-largest, largest);
            }
            (self.weights[row], self.gradient[row]) = (weights, [0.0; HIDDEN]);
            (self.mean[row], self.mean_square[row]) = (mean, mean_square);
        }
    }
}

/// What stands for 1 in each row of a [`Network`].
fn ones(game: &Game) -> impl Iterator<Item = f32> + use<> {
    let inputs = inputs::count(game);
    (0..Network::row_count(game)).map(move |row| if row < inputs { INPUT_ONE } else { OUTPUT_ONE })
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, sum: &mut Row, row: &Row, factor: f32) {
    for (sum, row) in sum.chunks_exact_mut(GROUP).zip(row.chunks_exact(GROUP)) {
        (f32x16::from_slice(simd, sum) + f32x16::from_slice(simd, row) * factor).store_slice(sum);
    }
}

/// Adds up by halves, which vectors can do without changing the order.
#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let mut terms = *a;
    for (term, b) in terms.iter_mut().zip(b) {
        *term *= b;
    }
    for step in 1..=HIDDEN.ilog2() {
        for index in 0..HIDDEN >> step {
            terms[index] += terms[index + (HIDDEN >> step)];
        }
    }
    terms[0]
}
