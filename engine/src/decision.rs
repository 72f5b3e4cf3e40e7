//! What a bot is asked: one decision, or all of its decisions in a batch.

use crate::backend::{Kernel, run_scalar};
use crate::batch::{Columns, LANES};
use crate::lanes::{Choices, LaneSet, Lanes, OptionSet, vectors};
use crate::play::{Board, Roll, StateColumns};
use crate::{Batch, Game, Luck, Options, Pop, Position, Seat};

/// A way of choosing that needs no search, stated once for any number of games.
///
/// ```
/// use trouble_engine::lanes::{Choices, Lanes, OptionSet, Policy};
///
/// struct OutFirst;
///
/// impl Policy for OutFirst {
///     #[inline(always)]
///     fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
///         choices.entries()
///     }
/// }
/// ```
pub trait Policy {
    /// The first legal option of this set is taken, or the first of all where it has none.
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L>;
}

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

    /// The index of the option that `policy` takes.
    pub fn answer_of(&self, policy: &impl Policy) -> usize {
        run_scalar(&self.game.masks, AskOne { decision: self, policy })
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

/// The games of a [`Batch`] in which one bot has a choice to make.
pub struct Decisions<'a> {
    pub(crate) batch: &'a mut Batch,
    owner: u8,
    /// The lanes that still need an answer. A policy never needs to know, so they are only found
    /// on demand.
    open: Option<LaneSet>,
}

impl<'a> Decisions<'a> {
    pub(crate) fn new(batch: &'a mut Batch, owner: u8) -> Self {
        Self { batch, owner, open: None }
    }

    /// The game being played.
    pub fn game(&self) -> &Game {
        &self.batch.game
    }

    /// Answers every decision at once, on vectors.
    pub fn answer_all(&mut self, policy: &impl Policy) {
        let Batch { game, columns, live, .. } = &mut *self.batch;
        game.run(AskAll { columns, end: live.end(), owner: self.owner, policy });
        self.open = Some(LaneSet::default());
    }

    /// The lanes that still need an answer. Each has at least two options.
    pub fn lanes(&mut self) -> impl Iterator<Item = usize> + use<> {
        *self.open()
    }

    /// Who decides in one of the [`lanes`](Self::lanes).
    #[inline]
    pub fn mover(&self, lane: usize) -> Seat {
        self.batch.columns.choices.states.mover(lane)
    }

    /// The decision in one of the [`lanes`](Self::lanes).
    pub fn get(&self, lane: usize) -> Decision<'_> {
        let Columns { choices, dice, .. } = &*self.batch.columns;
        let position = choices.states.get(&self.game().masks, lane);
        Decision::new(
            self.game(),
            position,
            choices.pop(lane),
            dice.luck(lane, choices.luck.0[lane]),
        )
    }

    /// Takes the option at `index` in one of the [`lanes`](Self::lanes).
    pub fn answer(&mut self, lane: usize, index: usize) -> Result<(), AnswerError> {
        if !self.open().remove(lane) {
            return Err(AnswerError::NotAsked(lane));
        }
        if self.batch.columns.choices.answer(lane, index, &mut self.batch.columns.answers) {
            return Ok(());
        }
        self.open().add(lane);
        let Decision { position, pop, options, .. } = self.get(lane);
        Err(AnswerError::NoSuchOption { index, options: options.len(), position, pop })
    }

    /// Checks that no decision was left open.
    pub fn finish(mut self) -> Result<(), AnswerError> {
        match self.lanes().next().map(|lane| self.get(lane)) {
            Some(Decision { position, pop, .. }) => Err(AnswerError::Missing { position, pop }),
            None => Ok(()),
        }
    }

    pub(crate) fn open(&mut self) -> &mut LaneSet {
        let Batch { game, columns, live, .. } = &*self.batch;
        self.open.get_or_insert_with(|| {
            game.run(FindOpen { columns, end: live.end(), owner: self.owner }).intersection(*live)
        })
    }
}

struct AskOne<'a, P> {
    decision: &'a Decision<'a>,
    policy: &'a P,
}

impl<P: Policy> Kernel for AskOne<'_, P> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> usize {
        let Decision { position, pop, luck, .. } = self.decision;
        let mut columns = StateColumns::<1>::ZERO;
        columns.set(0, position);
        let roll = Roll { luck: board.num(luck.fraction), ..Roll::of(board, *pop) };
        let choices = Choices::find(columns.load(board, 0), roll);
        let answer = choices.all().prefer(self.policy.prefer(&choices)).first();
        let (mut rest, mut index) = (choices.all(), 0);
        while (rest.first() & answer).is_empty().first() {
            (rest, index) = (rest.without_first(), index + 1);
        }
        index
    }
}

struct AskAll<'a, P> {
    columns: &'a mut Columns,
    end: usize,
    owner: u8,
    policy: &'a P,
}

impl<P: Policy> Kernel for AskAll<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let columns = self.columns;
        for at in vectors::<L, LANES>(self.end) {
            let choices = columns.choices.load(board, at);
            let is_owned = columns.is_owned(at, &choices.before, self.owner);
            if L::COUNT == 1 && !is_owned.first() {
                continue;
            }
            let wanted = is_owned.then(self.policy.prefer(&choices));
            columns.answers.store(board, at, columns.answers.load(board, at) | wanted);
        }
    }
}

struct FindOpen<'a> {
    columns: &'a Columns,
    end: usize,
    owner: u8,
}

impl Kernel for FindOpen<'_> {
    type Output = LaneSet;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> LaneSet {
        let mut open = LaneSet::default();
        for at in vectors::<L, LANES>(self.end) {
            let choices = self.columns.choices.load(board, at);
            let has_choice = !choices.all().without_first().is_empty();
            open.insert(at, has_choice & self.columns.is_owned(at, &choices.before, self.owner));
        }
        open
    }
}
