//! The best options of many decisions, found on vectors.
//!
//! Each option is written to a place of its own, and all are compared afterwards. Keeping a running
//! best for each decision would make every option wait until the one before it had been stored.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};
use trouble_engine::{Backend, Batch, Game, MAX_OPTIONS, Origin, Seat};

use super::Level;

const OPTIONS: u32 = MAX_OPTIONS as u32;
const WIDTH: usize = 16;

/// A number for each decision.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u32; Batch::LANES]);

/// An option's value and index in one number. The best is the greatest, and among equals the first.
fn rank_of(value: u32, index: usize) -> u32 {
    value * OPTIONS + (OPTIONS - 1 - index as u32)
}

/// The standing of up to a batch of decisions, each known by its lane.
pub(super) struct Ranking {
    backend: Backend,
    movers: [Seat; Batch::LANES],
    /// One past the last decision.
    end: usize,
    /// For each index, the ranks that are yet to be compared. The other places hold 0.
    ranks: [Row; MAX_OPTIONS],
    best: Row,
    /// The least value that is worth a search.
    thresholds: Row,
}

impl Ranking {
    pub(super) fn new(game: &Game) -> Box<Self> {
        let zeros = Row([0; Batch::LANES]);
        Box::new(Self {
            backend: game.backend(),
            movers: [Seat::default(); Batch::LANES],
            end: 0,
            ranks: [zeros; MAX_OPTIONS],
            best: zeros,
            thresholds: zeros,
        })
    }

    /// Begins some `decisions`, in rising order, each with the player who makes it.
    pub(super) fn open(&mut self, decisions: impl Iterator<Item = (usize, Seat)>) {
        self.end = decisions.fold(0, |_, (decision, mover)| {
            self.movers[decision] = mover;
            decision + 1
        });
        self.best.0[..self.end].fill(0);
    }

    #[inline]
    pub(super) fn mover(&self, decision: usize) -> Seat {
        self.movers[decision]
    }

    /// Enters an option with its `value` for the player who decides.
    #[inline]
    pub(super) fn enter(&mut self, option: Origin, value: u32) {
        self.ranks[option.branch % MAX_OPTIONS].0[option.parent] = rank_of(value, option.branch);
    }

    /// Enters all the `options` of a level, and gives their values.
    #[inline]
    pub(super) fn enter_all(&mut self, options: &Level, entered: &mut Vec<u32>) {
        entered.resize(options.positions.len(), 0);
        let values = &*options.values.by_seat;
        for (index, (value, option)) in
            entered.iter_mut().zip(options.positions.origins()).enumerate()
        {
            *value = values[self.mover(option.parent).index() % values.len()][index];
            self.enter(option, *value);
        }
    }

    /// Compares the options that were entered. Where the second best is less than `too_far` behind,
    /// the decision stays open: these values are forgotten, and the next ones entered decide it.
    pub(super) fn settle(&mut self, too_far: u32) {
        dispatch!(self.backend.level(), simd => {
            let zero = u32x16::splat(simd, 0);
            for at in (0..self.end.min(Batch::LANES)).step_by(WIDTH) {
                let (mut best, mut second) = (u32x16::from_slice(simd, &self.best.0[at..][..WIDTH]), zero);
                for row in &mut self.ranks {
                    let ranks = u32x16::from_slice(simd, &row.0[at..][..WIDTH]);
                    (best, second) = (best.max(ranks), second.max(best.min(ranks)));
                    zero.store_slice(&mut row.0[at..][..WIDTH]);
                }
                let threshold = ((best >> OPTIONS.ilog2()) + 1).max(too_far) - too_far;
                let is_open = (second >> OPTIONS.ilog2()).simd_ge(threshold);
                is_open.select(zero, best).store_slice(&mut self.best.0[at..][..WIDTH]);
                is_open.select(threshold, !zero).store_slice(&mut self.thresholds.0[at..][..WIDTH]);
            }
        });
    }

    /// Whether an option with this `value` is still in the running, in a decision that is open.
    #[inline]
    pub(super) fn is_close(&self, decision: usize, value: u32) -> bool {
        value >= self.thresholds.0[decision]
    }

    /// The index of the best option of each decision, once all are settled.
    #[inline]
    pub(super) fn best(&self) -> [u32; Batch::LANES] {
        self.best.0.map(|rank| OPTIONS - 1 - rank % OPTIONS)
    }
}
