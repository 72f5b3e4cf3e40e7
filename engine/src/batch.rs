//! Hundreds of games in lockstep.

use crate::backend::Kernel;
use crate::dice::DiceColumns;
use crate::lanes::{Column, Flag, LaneSet, Lanes, State, WIDEST, vectors};
use crate::play::{Board, Choices, ChoicesColumns, OptionColumns, Step};
use crate::{Decisions, Dice, Game, MAX_PLAYERS, Position, Seat};

/// Few enough that the columns stay in the first-level cache, and not a power of two, so that
/// they do not fight over its sets.
pub(crate) const LANES: usize = 15 * WIDEST;

/// Many games that pop together, each in a *lane*. A round is [`pop`](Self::pop), then an answer
/// to each owner's [`decisions`](Self::decisions), then [`advance`](Self::advance).
///
/// ```
/// use trouble_engine::{Batch, Dice, Game, Preset};
///
/// let mut batch = Batch::new(&Game::new(&Preset::Classic.rules(), 2)?, 20_000);
/// for lane in 0..100 {
///     batch.start(lane, &Dice::new(7, lane as u64), [0; 4]);
/// }
/// let mut finished = 0;
/// while !batch.is_empty() {
///     batch.pop();
///     // With no answers, every player takes the first option.
///     for lane in batch.advance() {
///         finished += usize::from(batch.retire(lane).winner.is_some());
///     }
/// }
/// assert_eq!(finished, 100);
/// # Ok::<(), trouble_engine::PlayersError>(())
/// ```
pub struct Batch {
    pub(crate) game: Game,
    pub(crate) columns: Box<Columns>,
    pub(crate) live: LaneSet,
    opening: Position,
    max_pops: u32,
    /// The rounds played, wrapping.
    clock: u32,
    won: LaneSet,
}

pub(crate) struct Columns {
    pub(crate) choices: ChoicesColumns<LANES>,
    /// The first legal option among these will be taken, or else the first of all.
    pub(crate) answers: OptionColumns<LANES>,
    pub(crate) dice: DiceColumns<LANES>,
    /// A byte for each seat.
    owners: Column<LANES>,
    /// The clock when the game began.
    began: Column<LANES>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Who won; nobody, if the game reached the cap on pops.
    pub winner: Option<Seat>,
    /// The pops of all players.
    pub pops: u32,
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
                answers: OptionColumns::ZERO,
                dice: DiceColumns::ZERO,
                owners: Column::ZERO,
                began: Column::ZERO,
            }),
            live: LaneSet::default(),
            opening: game.opening(),
            max_pops: max_pops.max(1),
            clock: 0,
            won: LaneSet::default(),
        }
    }

    /// Whether no lane has a game.
    pub fn is_empty(&self) -> bool {
        self.live == LaneSet::default()
    }

    /// Begins a game in a lane below [`LANES`](Self::LANES). `owners` says who decides for each
    /// seat, by numbers of the caller's choosing. Low lanes are cheaper than high ones.
    #[inline]
    pub fn start(&mut self, lane: usize, dice: &Dice, owners: [u8; MAX_PLAYERS]) {
        let columns = &mut *self.columns;
        columns.choices.states.set(lane, &self.opening);
        columns.dice.set(lane, dice);
        columns.owners.0[lane] = u32::from_le_bytes(owners);
        columns.began.0[lane] = self.clock;
        self.live.add(lane);
    }

    /// Pops in every game, and finds the options.
    pub fn pop(&mut self) {
        self.game.run(PopAll { columns: &mut self.columns, end: self.live.end() });
    }

    /// The games in which it is for `owner` to choose.
    pub fn decisions(&mut self, owner: u8) -> Decisions<'_> {
        Decisions::new(self, owner)
    }

    /// Takes the option that was answered in every game, or else the first. Gives the lanes whose
    /// games have ended; [`retire`](Self::retire) each before the next round.
    pub fn advance(&mut self) -> impl Iterator<Item = usize> + use<> {
        self.clock = self.clock.wrapping_add(1);
        let too_old = self.clock.wrapping_sub(self.max_pops);
        let end = self.live.end();
        let (won, ended) = self.game.run(AdvanceAll { columns: &mut self.columns, end, too_old });
        self.won = won;
        ended.intersection(self.live)
    }

    /// Frees the lane of a game that has ended.
    #[inline]
    pub fn retire(&mut self, lane: usize) -> Outcome {
        self.live.remove(lane);
        Outcome {
            winner: self.won.remove(lane).then(|| self.columns.choices.states.mover(lane)),
            pops: self.clock.wrapping_sub(self.columns.began.0[lane]),
        }
    }
}

impl Columns {
    #[inline(always)]
    pub(crate) fn take_answer<'a, L: Lanes>(
        &self,
        at: usize,
        choices: &Choices<'a, L>,
    ) -> Step<'a, L> {
        choices.take(choices.all().prefer(self.answers.load(choices.before.board, at)))
    }

    /// Where the mover belongs to `owner`.
    #[inline(always)]
    pub(crate) fn is_owned<L: Lanes>(&self, at: usize, state: &State<L>, owner: u8) -> Flag<L> {
        let owners = self.owners.load(state.board.lanes, at);
        ((owners >> (state.seat << 3)) & 0xFF).equals(u32::from(owner))
    }
}

struct PopAll<'a> {
    columns: &'a mut Columns,
    end: usize,
}

impl Kernel for PopAll<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let columns = self.columns;
        for at in vectors::<L, LANES>(self.end) {
            let roll = columns.dice.pop(board, at);
            let choices = Choices::find(columns.choices.states.load(board, at), roll);
            columns.choices.store(at, &choices);
            columns.answers.store(board, at, board.flag(false).then(choices.all()));
        }
    }
}

struct AdvanceAll<'a> {
    columns: &'a mut Columns,
    end: usize,
    too_old: u32,
}

impl Kernel for AdvanceAll<'_> {
    type Output = (LaneSet, LaneSet);

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> (LaneSet, LaneSet) {
        let columns = self.columns;
        let (mut won, mut ended) = (LaneSet::default(), LaneSet::default());
        for at in vectors::<L, LANES>(self.end) {
            let step = columns.take_answer(at, &columns.choices.load(board, at));
            columns.choices.states.store(at, &step.after);
            let capped = columns.began.load(board.lanes, at).equals(self.too_old);
            won.insert(at, step.wins);
            ended.insert(at, step.wins | capped);
        }
        (won, ended)
    }
}
