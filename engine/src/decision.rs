//! What a bot is asked: one decision, or all of its decisions in a batch.

use crate::asked::Asked;
use crate::batch::Columns;
use crate::dice::pick;
use crate::kernel::Kernel;
use crate::lanes::{LANES, LaneSet, Lanes, vectors};
use crate::mechanics::Board;
use crate::{Batch, Game, Luck, Options, Pop, Position, Seat};

/// A pop whose options a player has to choose among.
#[derive(Clone, Debug)]
pub struct Decision<'a> {
    game: &'a Game,
    position: Position,
    pop: Pop,
    luck: Luck,
    options: Options,
}

impl<'a> Decision<'a> {
    /// The decision that `pop` brings in `position`.
    pub fn new(game: &'a Game, position: Position, pop: Pop, luck: Luck) -> Self {
        Self { game, position, pop, luck, options: game.options(&position, pop) }
    }

    /// The game being played.
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// The position before the pop.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The pop.
    pub fn pop(&self) -> Pop {
        self.pop
    }

    /// The only randomness that a bot may use.
    pub fn luck(&self) -> Luck {
        self.luck
    }

    /// The options. An answer is an index into these.
    pub fn options(&self) -> &Options {
        &self.options
    }
}

/// Why a bot's answer was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum AnswerError {
    #[error(
        "it chose option {index} of {options}, counted from 0, for the pop {pop} in {position}"
    )]
    NoSuchOption { index: usize, options: usize, position: Position, pop: Pop },
    #[error("it gave no answer for the pop {pop} in {position}")]
    Missing { position: Position, pop: Pop },
    #[error("it answered for lane {0}, where it was not asked")]
    NotAsked(usize),
}

/// The games of a [`Batch`] in which one bot has a choice to make. An answer is final.
pub struct Decisions<'a> {
    pub(crate) batch: &'a mut Batch,
    pub(crate) owner: u8,
    /// The lanes that still need an answer. A policy never needs to know, so they are only found
    /// on demand.
    pub(crate) open: Option<LaneSet>,
}

impl Batch {
    /// The games in which it is for `owner` to choose.
    #[inline]
    pub fn decisions(&mut self, owner: u8) -> Decisions<'_> {
        Decisions { batch: self, owner, open: None }
    }
}

impl Decisions<'_> {
    /// The game being played.
    pub fn game(&self) -> &Game {
        &self.batch.game
    }

    /// The lanes that still need an answer. Each has at least two options.
    #[inline]
    pub fn lanes(&mut self) -> impl Iterator<Item = usize> + use<> {
        self.open().into_iter()
    }

    /// Who decides in one of the [`lanes`](Self::lanes).
    #[inline]
    pub fn mover(&self, lane: usize) -> Seat {
        self.batch.columns.choices.states.mover(lane)
    }

    /// The luck of the decision in one of the [`lanes`](Self::lanes), without finding its options.
    #[inline]
    pub fn luck(&self, lane: usize) -> Luck {
        let Columns { choices, dice, .. } = &*self.batch.columns;
        dice.luck(lane, choices.luck.0[lane])
    }

    /// The option that [`Luck::pick`] gives in one of the [`lanes`](Self::lanes), without listing
    /// them.
    #[inline]
    pub fn pick(&self, lane: usize) -> usize {
        let choices = &self.batch.columns.choices;
        pick(choices.luck.0[lane], choices.legal.get(lane).count_ones())
    }

    /// The decision in one of the [`lanes`](Self::lanes).
    pub fn get(&self, lane: usize) -> Decision<'_> {
        let (choices, masks) = (&self.batch.columns.choices, &self.game().masks);
        let (position, pop) = (choices.states.get(masks, lane), choices.pop(masks, lane));
        Decision::new(self.game(), position, pop, self.luck(lane))
    }

    /// Takes the option at `index` in one of the [`lanes`](Self::lanes).
    #[inline]
    pub fn answer(&mut self, lane: usize, index: usize) -> Result<(), AnswerError> {
        if !self.open().remove(lane) {
            return Err(AnswerError::NotAsked(lane));
        }
        if self.batch.columns.choices.answer(lane, index) {
            self.batch.columns.asked.clear(lane);
            return Ok(());
        }
        Err(self.reopen(lane, index))
    }

    #[cold]
    fn reopen(&mut self, lane: usize, index: usize) -> AnswerError {
        self.open().add(lane);
        let Decision { position, pop, options, .. } = self.get(lane);
        AnswerError::NoSuchOption { index, options: options.len(), position, pop }
    }

    /// Checks that no decision was left open.
    pub fn finish(mut self) -> Result<(), AnswerError> {
        match self.lanes().next().map(|lane| self.get(lane)) {
            Some(Decision { position, pop, .. }) => Err(AnswerError::Missing { position, pop }),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn open(&mut self) -> &mut LaneSet {
        self.open.get_or_insert_with(|| find_open(self.batch, self.owner))
    }
}

fn find_open(Batch { game, columns, live, .. }: &Batch, owner: u8) -> LaneSet {
    game.run(FindOpen { asked: &columns.asked, end: live.end(), owner }).intersection(*live)
}

struct FindOpen<'a> {
    asked: &'a Asked,
    end: usize,
    owner: u8,
}

impl Kernel for FindOpen<'_> {
    type Output = LaneSet;
    const EVERY_SHAPE: bool = false;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> LaneSet {
        let mut open = LaneSet::default();
        for at in vectors::<L, LANES>(self.end) {
            open.insert(at, self.asked.is(self.owner, board.lanes, at));
        }
        open
    }
}
