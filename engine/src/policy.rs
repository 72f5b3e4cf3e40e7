//! Answers decisions with no search, on vectors.

use crate::batch::Columns;
use crate::kernel::{Kernel, run_scalar};
use crate::lanes::{Choices, Column, LANES, LaneSet, Lanes, OptionSet, vectors};
use crate::mechanics::{Board, Roll, State};
use crate::{Batch, Decision, Decisions, Luck};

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

impl Decision<'_> {
    /// The index of the option that `policy` takes.
    pub fn answer_of(&self, policy: &impl Policy) -> usize {
        self.preferred_by(policy).next().unwrap_or_default()
    }

    /// The indices of all the options that `policy` prefers.
    pub fn preferred_by<P: Policy>(&self, policy: &P) -> impl Iterator<Item = usize> + use<P> {
        let preferred = run_scalar(&self.game().tables, AskOne { decision: self, policy });
        (0..self.options().len()).filter(move |index| preferred >> index & 1 == 1)
    }
}

impl Decisions<'_> {
    /// Answers every open decision at once, on vectors.
    pub fn answer_all(&mut self, policy: &impl Policy) {
        let Batch { game, columns, live, .. } = &mut *self.batch;
        game.run(AskAll::<_, false> { columns, end: live.end(), owner: self.owner, policy });
        self.open = Some(LaneSet::default());
    }

    /// Answers every open decision with one of the options that `policy` prefers. Where there are
    /// several, `pick` is given the luck and their number, and says which of them to take.
    pub fn answer_among(&mut self, policy: &impl Policy, pick: impl Fn(Luck, usize) -> usize) {
        let Batch { game, columns, live, .. } = &mut *self.batch;
        let tied =
            game.run(AskAll::<_, true> { columns, end: live.end(), owner: self.owner, policy });
        self.open = Some(LaneSet::default());
        for lane in tied.intersection(*live) {
            let Columns { choices, dice, .. } = &mut **columns;
            let (luck, left) = (dice.luck(lane, choices.luck.0[lane]), choices.legal.get(lane));
            choices.answer(lane, pick(luck, left.count_ones() as usize));
        }
    }

    /// Answers every open decision at once, with the index that `indices` has for its lane. An
    /// index past the options gives any one of them.
    pub fn answer_each(&mut self, indices: [u32; Batch::LANES]) {
        let mut column = Column::ZERO;
        column.0 = indices;
        self.pick_all(Some(&column));
    }

    /// Answers every open decision at once as [`Luck::pick`] would.
    pub fn answer_at_random(&mut self) {
        self.pick_all(None);
    }

    fn pick_all(&mut self, indices: Option<&Column<LANES>>) {
        let Batch { game, columns, live, .. } = &mut *self.batch;
        game.run(PickAll { columns, end: live.end(), owner: self.owner, indices });
        self.open = Some(LaneSet::default());
    }
}

struct AskOne<'a, P> {
    decision: &'a Decision<'a>,
    policy: &'a P,
}

impl<P: Policy> Kernel for AskOne<'_, P> {
    /// A bit for the index of each option that is preferred.
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> u32 {
        let decision = self.decision;
        let roll =
            Roll { luck: board.num(decision.luck().fraction), ..Roll::of(board, decision.pop()) };
        let choices = Choices::find(State::of(board, decision.position()), roll);
        let preferred = choices.all().prefer(self.policy.prefer(&choices));
        let (mut rest, mut indices) = (choices.all(), 0);
        for index in 0..decision.options().len() {
            indices |= u32::from(!(rest.first() & preferred).is_empty().first()) << index;
            rest = rest.without_first();
        }
        indices
    }
}

/// Leaves only the preferred options of each decision, and may find the lanes that have several.
struct AskAll<'a, P, const FINDS_TIES: bool> {
    columns: &'a mut Columns,
    end: usize,
    owner: u8,
    policy: &'a P,
}

impl<P: Policy, const FINDS_TIES: bool> Kernel for AskAll<'_, P, FINDS_TIES> {
    type Output = LaneSet;
    const EVERY_SHAPE: bool = !FINDS_TIES;
    /// Gathering works within one vector.
    const IN_STEP: usize = 1;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> LaneSet {
        let Self {
            columns: Columns { choices: columns, asked, gathering, .. },
            end,
            owner,
            policy,
        } = self;
        let (lanes, mut tied) = (board.lanes, LaneSet::default());
        for at in vectors::<L, LANES>(gathering.list(lanes, end, asked, owner)) {
            let choices = columns.load(board, gathering.places(lanes, at));
            gathering.answer(board, at, choices.all().prefer(policy.prefer(&choices)));
        }
        for at in vectors::<L, LANES>(end) {
            let is_asked = asked.take(owner, lanes, at);
            let answers = gathering.answers(board, at, is_asked);
            columns.legal.narrow(board, at, is_asked, answers);
            if FINDS_TIES {
                tied.insert(at, answers.has_several());
            }
        }
        tied
    }
}

/// Takes the option that each lane has in `indices`, or with none one at random.
struct PickAll<'a> {
    columns: &'a mut Columns,
    end: usize,
    owner: u8,
    indices: Option<&'a Column<LANES>>,
}

impl Kernel for PickAll<'_> {
    type Output = ();
    const IN_STEP: usize = 2;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let Self { columns, end, owner, indices } = self;
        for at in vectors::<L, LANES>(end) {
            let choices = columns.choices.load(board, at);
            let answer = match indices {
                Some(indices) => {
                    choices.all().prefer(choices.option_at(indices.load(board.lanes, at)))
                }
                None => choices.at_random(),
            };
            let is_asked = columns.asked.take(owner, board.lanes, at);
            columns.choices.legal.narrow(board, at, is_asked, answer);
        }
    }
}
