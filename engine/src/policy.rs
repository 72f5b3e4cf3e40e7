//! Answers decisions with no search, on vectors.

use crate::batch::Columns;
use crate::kernel::{Kernel, run_scalar};
use crate::lanes::{Choices, LANES, LaneSet, Lanes, OptionSet, vectors};
use crate::mechanics::{Board, Roll, State};
use crate::{Batch, Decision, Decisions};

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
        run_scalar(&self.game().tables, AskOne { decision: self, policy })
    }
}

impl Decisions<'_> {
    /// Answers every open decision at once, on vectors.
    pub fn answer_all(&mut self, policy: &impl Policy) {
        let Batch { game, columns, live, .. } = &mut *self.batch;
        game.run(AskAll { columns, end: live.end(), owner: self.owner, policy });
        self.open = Some(LaneSet::default());
    }

    /// Answers every open decision at once as [`Luck::pick`](crate::Luck::pick) would.
    pub fn answer_at_random(&mut self) {
        let Batch { game, columns, live, .. } = &mut *self.batch;
        game.run(PickAll { columns, end: live.end(), owner: self.owner });
        self.open = Some(LaneSet::default());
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
        let decision = self.decision;

        let roll =
            Roll { luck: board.num(decision.luck().fraction), ..Roll::of(board, decision.pop()) };
        let choices = Choices::find(State::of(board, decision.position()), roll);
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
    /// Gathering works within one vector.
    const IN_STEP: usize = 1;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let Self {
            columns: Columns { choices: columns, asked, gathering, .. },
            end,
            owner,
            policy,
        } = self;
        let lanes = board.lanes;
        for at in vectors::<L, LANES>(gathering.list(lanes, end, asked, owner)) {
            let choices = columns.load(board, gathering.places(lanes, at));
            gathering.answer(board, at, choices.all().prefer(policy.prefer(&choices)));
        }
        for at in vectors::<L, LANES>(end) {
            let is_asked = asked.take(owner, lanes, at);
            columns.legal.narrow(board, at, is_asked, gathering.answers(board, at, is_asked));
        }
    }
}

struct PickAll<'a> {
    columns: &'a mut Columns,
    end: usize,
    owner: u8,
}

impl Kernel for PickAll<'_> {
    type Output = ();
    const IN_STEP: usize = 2;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let Self { columns, end, owner } = self;
        for at in vectors::<L, LANES>(end) {
            let choices = columns.choices.load(board, at);
            let is_asked = columns.asked.take(owner, board.lanes, at);
            columns.choices.legal.narrow(board, at, is_asked, choices.at_random());
        }
    }
}
