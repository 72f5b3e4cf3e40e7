//! The positions at one level of a search, expanded on vectors.

use std::ops::Range;

use crate::backend::Kernel;
use crate::batch::{Columns, LANES};
use crate::lanes::{Choices, Column, Flag, LaneSet, Lanes, Num, State, WIDEST, vectors};
use crate::play::{Board, Roll, StateColumns};
use crate::{Decisions, Face, Game, MAX_OPTIONS, Pop, Position, Seat};

const PARENTS: usize = WIDEST;
const MOST_POPS: usize = 6 * Face::ALL.len();
/// A packed store writes a whole vector, however few of its lanes count.
const CAPACITY: usize = PARENTS * MOST_POPS * MAX_OPTIONS + WIDEST;
/// An origin is stored as `parent << BRANCH_BITS | branch`.
const BRANCH_BITS: u32 = 5;

/// Positions side by side, each with the [`Origin`] that led to it. Those of one parent and pop
/// are in the order of their options, but not next to each other.
pub struct Frontier {
    game: Game,
    level: Box<Level>,
}

struct Level {
    /// With room to load a whole vector from the last position.
    states: StateColumns<{ CAPACITY + WIDEST }>,
    origins: Column<CAPACITY>,
    len: usize,
    finished: Vec<usize>,
}

/// Where a position of a [`Frontier`] came from. The method that filled it says what these count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Which earlier position.
    pub parent: usize,
    /// Which of its branches.
    pub branch: usize,
}

/// Work on every position of a [`Frontier`], stated once for any number of lanes.
pub trait Survey {
    /// Looks at the positions from index `first`, one in each lane. Lanes past the end of the
    /// frontier hold nonsense.
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>);
}

impl Frontier {
    /// The positions that a frontier has room for, rounded up to whole vectors.
    pub const CAPACITY: usize = CAPACITY;

    /// The most parents that [`expand`](Self::expand) takes at once.
    pub const PARENTS: usize = PARENTS;

    /// More than any [`Origin::branch`].
    pub const BRANCHES: usize = 1 << BRANCH_BITS;

    /// An empty frontier.
    pub fn new(game: &Game) -> Self {
        let level =
            Level { states: StateColumns::ZERO, origins: Column::ZERO, len: 0, finished: vec![] };
        Self { game: game.clone(), level: Box::new(level) }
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
    pub fn position(&self, index: usize) -> Position {
        self.level.states.get(&self.game.masks, index)
    }

    /// Who pops next in one position, or has won it.
    #[inline]
    pub fn mover(&self, index: usize) -> Seat {
        self.level.states.mover(index)
    }

    /// The origin of each position.
    #[inline]
    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.level.origins.0[..self.len()].iter().map(|&origin| Origin {
            parent: (origin >> BRANCH_BITS) as usize,
            branch: (origin % (1 << BRANCH_BITS)) as usize,
        })
    }

    /// The indices of the positions in which the game is over.
    pub fn finished(&self) -> &[usize] {
        &self.level.finished
    }

    /// Shows every position to `survey`.
    pub fn survey(&self, survey: &mut impl Survey) {
        self.game.run(Look { level: &self.level, survey });
    }

    /// Becomes `positions`, each its own parent.
    ///
    /// # Panics
    ///
    /// If there are more than [`CAPACITY`](Self::CAPACITY).
    pub fn fill(&mut self, positions: impl IntoIterator<Item = Position>) {
        let level = self.level.cleared();
        for (index, position) in positions.into_iter().enumerate() {
            level.states.set(index, &position);
            level.origins.0[index] = (index as u32) << BRANCH_BITS;
            level.finished.extend(position.winner().map(|_| index));
            level.len += 1;
        }
    }

    /// Becomes the results of all options of the open `decisions`. The parent is the lane, and
    /// the branch is the option.
    pub fn fill_from(&mut self, decisions: &mut Decisions) {
        let open = *decisions.open();
        let columns = &decisions.batch.columns;
        self.game.run(TakeEach { columns, open, children: self.level.cleared() });
    }

    /// Becomes the results of all options of all pops in up to [`PARENTS`](Self::PARENTS)
    /// positions from `first`, and gives their range. The parent is counted from `first`, and the
    /// branch is the place in [`Game::pops`]. A finished game has no results.
    pub fn expand(&mut self, parents: &Self, first: usize) -> Range<usize> {
        let range = first..parents.len().min(first + PARENTS);
        let (pops, children) = (self.game.pops(), self.level.cleared());
        self.game.run(Expand { parents: &parents.level, range: range.clone(), pops, children });
        range
    }
}

impl Level {
    fn cleared(&mut self) -> &mut Self {
        self.len = 0;
        self.finished.clear();
        self
    }

    /// Adds the result of every option in the `active` lanes. The origin grows by `stride` from
    /// one option to the next.
    #[inline(always)]
    fn push_results<L: Lanes>(
        &mut self,
        choices: &Choices<L>,
        mut active: Flag<L>,
        mut origin: Num<L>,
        stride: u32,
    ) {
        let mut rest = choices.all();
        while active.to_bits() != 0 {
            let step = choices.take(rest);
            self.states.store_packed(self.len, &step.after, active);
            self.origins.store(self.len, active.pack(origin));
            let kept = active.to_bits();
            for lane in (active & step.wins).set_lanes() {
                self.finished.push(self.len + (kept % (1 << lane)).count_ones() as usize);
            }
            self.len += kept.count_ones() as usize;
            rest = rest.without_first();
            active = active & !rest.is_empty();
            origin = origin + stride;
        }
    }
}

struct Look<'a, S> {
    level: &'a Level,
    survey: &'a mut S,
}

impl<S: Survey> Kernel for Look<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        for at in vectors::<L, CAPACITY>(self.level.len) {
            self.survey.look(at, &self.level.states.load(board, at));
        }
    }
}

struct TakeEach<'a> {
    columns: &'a Columns,
    open: LaneSet,
    children: &'a mut Level,
}

impl Kernel for TakeEach<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        for at in vectors::<L, LANES>(self.open.end()) {
            let choices = self.columns.choices.load(board, at);
            let origin = Num::counting_from(board.lanes, at) << BRANCH_BITS;
            self.children.push_results(&choices, self.open.load(board.lanes, at), origin, 1);
        }
    }
}

struct Expand<'a> {
    parents: &'a Level,
    range: Range<usize>,
    pops: &'a [(Pop, u32)],
    children: &'a mut Level,
}

impl Kernel for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let count = self.range.len();
        for at in vectors::<L, PARENTS>(count) {
            let state = self.parents.states.load(board, self.range.start + at);
            let parent = Num::counting_from(board.lanes, at);
            let active = parent.is_below(count as u32) & !state.is_won();
            for (branch, &(pop, _)) in (0..).zip(self.pops) {
                let choices = Choices::find(state, Roll::of(board, pop));
                self.children.push_results(&choices, active, parent << BRANCH_BITS | branch, 0);
            }
        }
    }
}
