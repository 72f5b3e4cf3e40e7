//! Hundreds of games in lockstep.

use crate::asked::Asked;
use crate::dice::DiceColumn;
use crate::gathering::Gathering;
use crate::kernel::Kernel;
use crate::lanes::{Column, LANES, LaneSet, Lanes, Members, vectors};
use crate::mechanics::{Board, Choices, ChoicesColumns, OptionColumns};
use crate::{Dice, Game, MAX_PLAYERS, Pop, Position, Seat, SeatSet};

/// The rounds in one call of [`Batch::play_at_random`]. With fewer, more time goes on the calls;
/// with more, the lane of a game that has ended waits longer for its next game.
const RANDOM_ROUNDS: u32 = 4;

/// Many games that pop together, each in a *lane*. A round is [`pop`](Self::pop), then an answer
/// to each owner's [`decisions`](Self::decisions), then [`advance`](Self::advance).
///
/// ```
/// use trouble_engine::{Batch, Dice, Game, Preset};
///
/// let mut batch = Batch::new(&Game::new(&Preset::Classic.rules(), 2)?, 20_000);
/// let mut waiting = (0..1000).map(|block| (Dice::new(7, block), [0; 4]));
/// let (mut lanes, mut won) = (batch.free_lanes(), 0);
/// while batch.refill(lanes, |_lane, outcome| {
///     won += usize::from(outcome.is_some_and(|outcome| outcome.winner().is_some()));
///     waiting.next()
/// }) {
///     batch.pop();
///     // With no answers, every player takes the first option.
///     lanes = batch.advance();
/// }
/// assert_eq!(won, 1000);
/// # Ok::<(), trouble_engine::PlayersError>(())
/// ```
pub struct Batch {
    pub(crate) game: Game,
    pub(crate) columns: Box<Columns>,
    pub(crate) live: LaneSet,
    /// Each player's pegs before the first pop.
    opening: [u64; MAX_PLAYERS],
    max_pops: u32,
    /// The rounds played, wrapping.
    clock: u32,
    /// No game reaches the cap before the clock shows this.
    next_cap: u32,
}

pub(crate) struct Columns {
    /// An answer narrows the options, and the first that is left is taken.
    pub(crate) choices: ChoicesColumns<LANES>,
    /// The options before any answer.
    pub(crate) offered: OptionColumns<LANES>,
    pub(crate) dice: DiceColumn<LANES>,
    pub(crate) asked: Asked,
    pub(crate) gathering: Gathering,
    /// A byte for each seat.
    owners: Column<LANES>,
    /// The clock when the game began.
    began: Column<LANES>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The winner, or both partners of the winning team; nobody, if the game reached the cap on
    /// pops.
    pub winners: SeatSet,
    /// The pops of all players.
    pub pops: u32,
}

impl Outcome {
    /// Who won, with a team named by the lower of its seats. Count wins with `winners`.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        self.winners.first()
    }
}

/// The lanes that are ready for another game, such as those whose games ended in a round.
#[derive(Clone, Debug)]
pub struct Ended(Members);

impl Iterator for Ended {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.0.next()
    }
}

impl Batch {
    /// The number of lanes.
    pub const LANES: usize = LANES;

    /// An empty batch, whose games end with no winner after `max_pops`, which is at least 1.
    pub fn new(game: &Game, max_pops: u32) -> Self {
        Self {
            game: game.clone(),
            columns: Box::new(Columns {
                choices: ChoicesColumns::ZERO,
                offered: OptionColumns::ZERO,
                dice: DiceColumn::ZERO,
                gathering: Gathering::EMPTY,
                asked: Asked::ZERO,
                owners: Column::ZERO,
                began: Column::ZERO,
            }),
            live: LaneSet::default(),
            opening: game.opening().boards,
            max_pops: max_pops.max(1),
            clock: 0,
            next_cap: max_pops.max(1),
        }
    }

    /// Whether no lane has a game.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.live.end() == 0
    }

    /// Begins a game in a lane below [`LANES`](Self::LANES). `owners` says who decides for each
    /// seat, by numbers of the caller's choosing. Low lanes are cheaper than high ones.
    #[inline]
    pub fn start(&mut self, lane: usize, dice: &Dice, owners: [u8; MAX_PLAYERS]) {
        self.columns.choices.states.reset(&self.game.masks, lane, &self.opening);
        self.seat(lane, dice, owners);
    }

    /// Begins a game as [`start`](Self::start) does, but from an unfinished `position`.
    #[inline]
    pub fn start_from(
        &mut self,
        position: &Position,
        lane: usize,
        dice: &Dice,
        owners: [u8; MAX_PLAYERS],
    ) {
        self.columns.choices.states.set(lane, position);
        self.seat(lane, dice, owners);
    }

    #[inline]
    fn seat(&mut self, lane: usize, dice: &Dice, owners: [u8; MAX_PLAYERS]) {
        let columns = &mut *self.columns;
        columns.dice.set(lane, dice);
        columns.owners.0[lane] = u32::from_le_bytes(owners);
        columns.began.0[lane] = self.clock;
        self.live.add(lane);
    }

    /// The lanes with no game, for the first [`refill`](Self::refill).
    pub fn free_lanes(&self) -> Ended {
        Ended(self.live.complement().into_iter())
    }

    /// [Retires](Self::retire) the game in each of `lanes`, and starts another there if `next`
    /// gives its dice and owners. `next` is told the lane and how its last game ended, if it had
    /// one. Gives whether the batch has any game left to play.
    #[inline(always)]
    pub fn refill(
        &mut self,
        lanes: Ended,
        mut next: impl FnMut(usize, Option<Outcome>) -> Option<(Dice, [u8; MAX_PLAYERS])>,
    ) -> bool {
        for lane in lanes {
            let outcome = self.live.remove(lane).then(|| self.outcome(lane));
            if let Some((dice, owners)) = next(lane, outcome) {
                self.start(lane, &dice, owners);
            }
        }
        !self.is_empty()
    }

    /// Pops in every game, and finds the options.
    pub fn pop(&mut self) {
        self.game.run(PopAll { columns: &mut self.columns, end: self.live.end() });
    }

    /// What has just been popped in a lane.
    #[inline]
    pub fn popped(&self, lane: usize) -> Pop {
        self.columns.choices.pop(&self.game.masks, lane)
    }

    /// The dice of a lane as they were before that pop. With its position, they let a game that is
    /// [set aside](Self::retire) be [taken up](Self::start_from) again.
    #[inline]
    pub fn dice_before_pop(&self, lane: usize) -> Dice {
        self.columns.dice.rewound(lane)
    }

    /// The position in a lane: before its pop, or after [`advance`](Self::advance).
    #[inline]
    pub fn position(&self, lane: usize) -> Position {
        self.columns.choices.states.get(&self.game.masks, lane)
    }

    /// Takes the option that was answered in every game, or else the first. Gives the lanes whose
    /// games have ended; [`retire`](Self::retire) each before the next round.
    pub fn advance(&mut self) -> Ended {
        let won = self.game.run(AdvanceAll { columns: &mut self.columns, end: self.live.end() });
        self.end_rounds(1, won)
    }

    /// Plays a few whole rounds, in which everyone takes the option that [`Luck::pick`] would.
    /// Gives the games that have ended, as [`advance`](Self::advance) does.
    ///
    /// [`Luck::pick`]: crate::Luck::pick
    pub fn play_at_random(&mut self) -> Ended {
        let rounds = RANDOM_ROUNDS.min(self.next_cap.wrapping_sub(self.clock));
        let (columns, end) = (&mut *self.columns, self.live.end());
        let won = self.game.run(PlayAtRandom { columns, end, rounds });
        self.end_rounds(rounds, won)
    }

    #[inline]
    pub(crate) fn end_rounds(&mut self, rounds: u32, mut ended: LaneSet) -> Ended {
        self.clock = self.clock.wrapping_add(rounds);
        if self.clock == self.next_cap {
            self.find_capped(&mut ended);
        }
        Ended(ended.intersection(self.live).into_iter())
    }

    #[cold]
    fn find_capped(&mut self, ended: &mut LaneSet) {
        let mut oldest = 0;
        for lane in self.live {
            match self.pops(lane) {
                pops if pops >= self.max_pops => ended.add(lane),
                pops => oldest = oldest.max(pops),
            }
        }
        self.next_cap = self.clock.wrapping_add(self.max_pops - oldest);
    }

    #[inline]
    pub(crate) fn pops(&self, lane: usize) -> u32 {
        self.clock.wrapping_sub(self.columns.began.0[lane])
    }

    /// Frees the lane of a game that has ended, or that the caller sets aside with no winner.
    #[inline]
    pub fn retire(&mut self, lane: usize) -> Outcome {
        self.live.remove(lane);
        self.outcome(lane)
    }

    #[inline]
    fn outcome(&self, lane: usize) -> Outcome {
        let winners = self.columns.choices.states.winners(&self.game.masks, lane);
        Outcome { winners, pops: self.pops(lane) }
    }
}

struct PopAll<'a> {
    columns: &'a mut Columns,
    end: usize,
}

impl Kernel for PopAll<'_> {
    type Output = ();
    const IN_STEP: usize = 2;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let columns = self.columns;
        for at in vectors::<L, LANES>(self.end) {
            let roll = columns.dice.pop(board, at);
            let choices = Choices::find(columns.choices.states.load(board, at), roll);
            columns.choices.store(at, &choices);
            columns.offered.store(board, at, choices.all());
            columns.asked.note(at, &choices, columns.owners.load(board.lanes, at));
        }
    }
}

struct AdvanceAll<'a> {
    columns: &'a mut Columns,
    end: usize,
}

impl Kernel for AdvanceAll<'_> {
    type Output = LaneSet;
    const IN_STEP: usize = 2;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> LaneSet {
        let (columns, mut won) = (self.columns, LaneSet::default());
        for at in vectors::<L, LANES>(self.end) {
            let choices = columns.choices.load(board, at);
            let step = choices.take(choices.all());
            columns.choices.states.store(at, &step.after);
            won.insert(at, step.wins);
        }
        won
    }
}

struct PlayAtRandom<'a> {
    columns: &'a mut Columns,
    rounds: u32,
    end: usize,
}

impl Kernel for PlayAtRandom<'_> {
    type Output = LaneSet;
    const IN_STEP: usize = 4;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> LaneSet {
        let (columns, mut won) = (self.columns, LaneSet::default());
        for rounds_left in (0..self.rounds).rev() {
            for at in vectors::<L, LANES>(self.end) {
                let roll = columns.dice.pop(board, at);
                let choices = Choices::find(columns.choices.states.load(board, at), roll);
                let step = choices.take_only(choices.at_random());
                columns.choices.states.store(at, &step.after);
                if rounds_left == 0 {
                    won.insert(at, step.wins);
                } else {
                    // A game that is won stays won while its lane plays the remaining rounds.
                    // Moving its beginning on keeps those pops out of its length.
                    let began = columns.began.load(board.lanes, at);
                    columns.began.store(at, began + board.count(step.wins));
                }
            }
        }
        won
    }
}
