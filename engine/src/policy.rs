//! Answers decisions with no search, on vectors.

use crate::backend::{Kernel, run_scalar};
use crate::batch::{Columns, LANES};
use crate::lanes::{Choices, Flag, LaneSet, Lanes, OptionSet, WIDEST, shape, vectors};
use crate::play::{Board, Roll, StateColumns, Transfer};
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
        run_scalar(&self.game().masks, AskOne { decision: self, policy })
    }
}

impl Decisions<'_> {
    /// Answers every decision at once, on vectors.
    pub fn answer_all(&mut self, policy: &impl Policy) {
        let Batch { game, columns, live, .. } = &mut *self.batch;
        game.run(AskAll { columns, end: live.end(), owner: self.owner, policy });
        self.open = Some(LaneSet::default());
    }

    /// Answers every decision at once as [`Luck::pick`](crate::Luck::pick) would.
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
        let mut columns = StateColumns::<1>::ZERO;
        columns.set(0, decision.position());
        let roll =
            Roll { luck: board.num(decision.luck().fraction), ..Roll::of(board, decision.pop()) };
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
        if const { L::COUNT == WIDEST && L::SHAPE == shape::CLASSIC } {
            self.ask_in_place(&board.paired());
        } else if const { L::COUNT == 1 || L::SHAPE == shape::CLASSIC } {
            self.ask_in_place(board);
        } else {
            self.ask_gathered(board);
        }
    }
}

impl<P: Policy> AskAll<'_, P> {
    #[inline(always)]
    fn ask_in_place<L: Lanes>(self, board: &Board<L>) {
        let Self { columns, end, owner, policy } = self;
        for at in vectors::<L, LANES>(end) {
            let choices = columns.choices.load(board, at);
            let is_owned = columns.is_owned(at, &choices.before, owner);
            if L::COUNT > 1 || is_owned.any() {
                columns.answers.add(board, at, is_owned.then(policy.prefer(&choices)));
            }
        }
    }

    /// Most lanes are another's, or have no choice. Under all but the simplest rules it pays to
    /// gather the rest from several vectors into one, and to ask the policy about that.
    #[inline(always)]
    fn ask_gathered<L: Lanes>(self, board: &Board<L>) {
        let Self { columns, end, owner, policy } = self;
        // For each vector, its open lanes and their places in the gathered one.
        let mut moves = [(0, 0); LANES];
        for at in vectors::<L, LANES>(end) {
            moves[at].0 = columns.is_open(at, &columns.choices.load(board, at), owner).to_bits();
        }
        let (mut first, end) = (0, end.min(LANES));
        while first < end {
            let mut gathered = columns.choices.load(board, first);
            let (mut next, mut count) = (first, 0);
            while next < end && count + moves[next].0.count_ones() <= L::COUNT as u32 {
                let more = moves[next].0.count_ones();
                moves[next].1 = ((1 << more) - 1) << count;
                transfer(board, moves[next])
                    .choices(&columns.choices.load(board, next), &mut gathered);
                (next, count) = (next + L::COUNT, count + more);
            }
            let wanted = policy.prefer(&gathered);
            while first < next {
                let (open, places) = moves[first];
                let old = columns.answers.load(board, first);
                let new =
                    transfer(board, (places, open)).options(wanted, old, board.on().power_die);
                columns.answers.store(board, first, new);
                first += L::COUNT;
            }
        }
    }
}

#[inline(always)]
fn transfer<L: Lanes>(board: &Board<L>, (from, to): (u32, u32)) -> Transfer<L> {
    Transfer { from: Flag::from_bits(board.lanes, from), to: Flag::from_bits(board.lanes, to) }
}

struct PickAll<'a> {
    columns: &'a mut Columns,
    end: usize,
    owner: u8,
}

impl Kernel for PickAll<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let Self { columns, end, owner } = self;
        for at in vectors::<L, LANES>(end) {
            let choices = columns.choices.load(board, at);
            let is_owned = columns.is_owned(at, &choices.before, owner);
            columns.answers.add(board, at, is_owned.then(choices.at_random()));
        }
    }
}
