//! The mistakes that a review keeps: a few of each kind, and on request every one.

use serde::{Deserialize, Serialize};
use trouble_engine::{Game, Position, Seat, TakenOption};

use super::losses::in_points;
use super::{Fork, Kind};
use crate::stats::Sums;

/// The mistakes of each kind that are kept, of which one near the middle is shown.
const KEPT: usize = 15;
/// The longest list of mistakes. As a table it takes about half a gigabyte.
pub(crate) const MOST_LISTED: usize = 300_000;

/// A choice that the judge faults, with its position and pop in notation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mistake {
    /// A sample keeps those with the lowest draws, so each is drawn in proportion to its cost. A
    /// draw follows from the position, so the order in which games are played makes no difference.
    draw: u64,
    /// In the points of a `Score`.
    lost: u32,
    pub position: String,
    pub pop: String,
    /// The index of the option that the bot took.
    pub taken: usize,
    /// The index of the option that the judge prefers.
    pub best: usize,
}

/// A mistake, after the numbers of its game and of its pop, both from 1, and its kind.
pub type Listed = ([u64; 2], Kind, Mistake);

/// The lowest `N` of some items, once it has been merged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lowest<T, const N: usize>(pub(crate) Vec<T>);

pub(super) type Sample = Lowest<Mistake, KEPT>;

impl Mistake {
    pub(super) fn new(choice: &TakenOption, best: usize, lost: u32) -> Self {
        let TakenOption { position, pop, option: taken, .. } = *choice;
        let mut digest = crc32fast::Hasher::new();
        for seat in Seat::all(position.players()) {
            digest.update(&position.bitboard(seat).to_le_bytes());
        }
        let draw = (u64::from(digest.finalize()) << 32) / u64::from(lost);
        Self { draw, lost, position: position.to_string(), pop: pop.to_string(), taken, best }
    }

    /// The same mistake, at so many times the cost.
    pub(crate) fn scaled(self, scale: f64) -> Self {
        Self { lost: (f64::from(self.lost) * scale).round() as u32, ..self }
    }

    /// The gap between the two options, in percentage points of a win.
    pub fn points(&self) -> f64 {
        in_points(self.lost.into())
    }

    /// Its decision, unless it is none of this `game`.
    pub fn fork<'a>(&self, game: &'a Game) -> Option<Fork<'a>> {
        let position = Position::parse(&self.position, game.rules()).ok()?;
        let fork = Fork::new(game, position, game.parse_pop(&self.pop).ok()?);
        (self.taken.max(self.best) < fork.options.len()).then_some(fork)
    }
}

impl Sample {
    /// The one whose cost is nearest the middle, of those for which a reason can be given if any.
    pub(crate) fn typical(mut self, game: &Game) -> Option<Mistake> {
        self.0.sort_by_key(|mistake| mistake.lost);
        let middle = self.0.len() / 2;
        let is_obscure =
            |it: &Mistake| it.fork(game).is_none_or(|at| at.reasons(it.best, it.taken).is_empty());
        let all = self.0.into_iter().enumerate();
        Some(all.min_by_key(|(place, it)| (is_obscure(it), place.abs_diff(middle)))?.1)
    }
}

impl<T, const N: usize> Default for Lowest<T, N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + Ord, const N: usize> Sums for Lowest<T, N> {
    fn merge(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
        self.0.sort();
        self.0.dedup();
        self.0.truncate(N);
    }
}
