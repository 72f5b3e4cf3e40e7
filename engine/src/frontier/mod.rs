//! The positions at one level of a search, expanded on vectors.

mod best;
mod kernels;
mod plan;
mod untaken;

use std::ops::Range;

use crate::lanes::{Column, LANES, Lanes, State, WIDEST};
use crate::mechanics::StateColumns;
use crate::{Batch, Decisions, Face, Game, MAX_OPTIONS, MAX_SIDES, Position, Seat, SeatSet};
use kernels::{Expand, Look, Packed, TakeEach};
use plan::Plan;
use untaken::Untaken;

const PARENTS: usize = WIDEST;
const MOST_POPS: usize = MAX_SIDES * Face::ALL.len();

/// The most options of one number with every face. Blank, the house and pop again add none to the
/// plain half of the options, and the shield adds one.
const MOST_OPTIONS_OF_A_NUMBER: usize =
    (Face::ALL.len() - 4) * MAX_OPTIONS + 4 * (MAX_OPTIONS / 2) + 1;
/// A packed store writes a whole vector, however few of its lanes count.
const CAPACITY: usize = PARENTS * MAX_SIDES * MOST_OPTIONS_OF_A_NUMBER + WIDEST;
/// An origin is stored as `branch << PARENT_BITS | parent`.
const PARENT_BITS: u32 = LANES.next_power_of_two().ilog2();

/// Positions side by side.
pub struct Frontier {
    game: Game,
    level: Box<Level>,
    plan: Plan,
    packed: Option<Box<Packed>>,
}

struct Level {
    /// With room to load a whole vector from the last position.
    states: StateColumns<{ CAPACITY + WIDEST }>,
    origins: Column<CAPACITY>,
    untaken: Untaken,
    len: usize,
    finished: Vec<usize>,
    /// After an expansion: who pops in each parent, and their options in order.
    movers: Column<PARENTS>,
    runs: Vec<Run>,
}

/// One option of one pop, in each of the parents that has such an option.
struct Run {
    pop: u8,
    parents: u16,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    /// The positions from this index, one for each of the parents.
    Results(u16),
    /// The best option of an earlier pop, whose results this pop shares.
    Pop(u8),
}

/// Where a position of a [`Frontier`] came from. The method that filled it says what these count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Which earlier position.
    pub parent: usize,
    /// Which of its branches.
    pub branch: usize,
}

impl Origin {
    #[inline]
    fn stored_as(word: u32) -> Self {
        Self { parent: word as usize % (1 << PARENT_BITS), branch: word as usize >> PARENT_BITS }
    }
}

/// Work on every position of a [`Frontier`], stated once for any number of lanes.
pub trait Visitor {
    /// Looks at the positions from index `first`, one in each lane. Lanes past the end of the
    /// frontier hold nonsense.
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>);
}

impl Frontier {
    /// The positions that a frontier has room for, rounded up to whole vectors.
    pub const CAPACITY: usize = CAPACITY;

    /// The most parents that [`expand`](Self::expand) takes at once.
    pub const PARENTS: usize = PARENTS;

    /// An empty frontier.
    pub fn new(game: &Game) -> Self {
        let level = Box::new(Level {
            states: StateColumns::ZERO,
            origins: Column::ZERO,
            untaken: Untaken::ZERO,
            len: 0,
            finished: Vec::new(),
            movers: Column::ZERO,
            runs: Vec::new(),
        });
        Self { game: game.clone(), level, plan: Plan::of(game), packed: None }
    }

    /// The number of positions.
    #[inline]
    pub fn len(&self) -> usize {
        self.level.len
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One position.
    #[inline]
    pub fn position(&self, index: usize) -> Position {
        self.level.states.get(&self.game.masks, index)
    }

    /// Who has won one position: nobody, unless it is among the [`finished`](Self::finished).
    #[inline]
    pub fn winners(&self, index: usize) -> SeatSet {
        self.level.states.winners(&self.game.masks, index)
    }

    /// Who pops next in one position. In a finished game it is one of the winners.
    #[inline]
    pub fn mover(&self, index: usize) -> Seat {
        self.level.states.mover(index)
    }

    /// A number below 2⁵⁸ that identifies one position. It is only for games of two players.
    #[inline(always)]
    pub fn key(&self, index: usize) -> u64 {
        self.level.states.key(index)
    }

    /// Where one position came from, after one of the `fill` methods.
    #[inline]
    pub fn origin(&self, index: usize) -> Origin {
        Origin::stored_as(self.level.origins.0[index])
    }

    /// The [`origin`](Self::origin) of each position.
    #[inline]
    pub fn origins(&self) -> impl ExactSizeIterator<Item = Origin> {
        self.level.origins.0[..self.len()].iter().map(|&word| Origin::stored_as(word))
    }

    /// The indices of the positions in which the game is over.
    pub fn finished(&self) -> &[usize] {
        &self.level.finished
    }

    /// Shows every position to `visitor`.
    pub fn visit(&self, visitor: &mut impl Visitor) {
        self.game.run(Look { level: &self.level, visitor });
    }

    /// Becomes `positions`, as the branches of parent 0.
    ///
    /// # Panics
    ///
    /// If there are more than [`CAPACITY`](Self::CAPACITY).
    #[inline(always)]
    pub fn fill(&mut self, positions: impl IntoIterator<Item = Position>) {
        let level = self.level.cleared();
        for (index, position) in positions.into_iter().enumerate() {
            level.states.set(index, &position);
            level.origins.0[index] = (index as u32) << PARENT_BITS;
            level.finished.extend(position.winner().map(|_| index));
            level.len += 1;
        }
    }

    /// Becomes the positions at `indices` in `other`, with their origins.
    pub fn fill_with_some(&mut self, other: &Self, indices: &[usize]) {
        let level = self.level.cleared();
        for (to, &from) in indices.iter().enumerate() {
            level.states.copy(to, &other.level.states, from, &self.game.masks);
            level.origins.0[to] = other.level.origins.0[from];
        }
        let place = |finished| indices.iter().position(|index| index == finished);
        level.finished.extend(other.finished().iter().filter_map(place));
        level.len = indices.len();
    }

    /// Becomes the position in each lane of `batch` before its pop, up to its last game. The
    /// parent is the lane.
    pub fn fill_with_games(&mut self, batch: &Batch) {
        let level = self.level.cleared();
        level.len = batch.live.end();
        for lane in 0..level.len {
            level.states.copy(lane, &batch.columns.choices.states, lane, &self.game.masks);
            level.origins.0[lane] = lane as u32;
        }
    }

    /// Becomes the results of all options of the open `decisions`. The parent is the lane, and
    /// the branch is the option.
    pub fn fill_from(&mut self, decisions: &mut Decisions) {
        let (open, packed) = (*decisions.open(), self.packed.get_or_insert_with(Packed::boxed));
        let batch = &decisions.batch.columns.choices;
        self.game.run(TakeEach { batch, open, packed, children: self.level.cleared() });
    }

    /// Becomes the results of all pops in up to [`PARENTS`](Self::PARENTS) positions from `first`,
    /// and gives their range. A finished game has no results.
    ///
    /// Pops that share results have them only once, so they have no origins: read them with
    /// [`best_by_pop`](Self::best_by_pop).
    pub fn expand(&mut self, parents: &Self, first: usize) -> Range<usize> {
        let range = first..parents.len().min(first + PARENTS);
        let (plan, children) = (&self.plan, self.level.cleared());
        self.game.run(Expand { parents: &parents.level, range: range.clone(), plan, children });
        range
    }
}

impl Level {
    fn cleared(&mut self) -> &mut Self {
        self.len = 0;
        self.finished.clear();
        self.runs.clear();
        self
    }
}
