//! The vector passes that fill and read a frontier.

use std::ops::Range;

use super::plan::{NO_BLANK, Plan, PlannedPop};
use super::untaken::Note;
use super::{CAPACITY, Level, PARENT_BITS, PARENTS, Run, Source, Visitor};
use crate::Face;
use crate::kernel::Kernel;
use crate::lanes::{Choices, Chosen, Column, Flag, LANES, LaneSet, Lanes, Num, WIDEST, vectors};
use crate::mechanics::{Board, ChoicesColumns, Roll, Standstills, on};

impl Level {
    /// Notes an option of `pop` for the `parents` of the vector that begins at lane `at`.
    #[inline(always)]
    fn push_run<L: Lanes>(&mut self, pop: usize, at: usize, parents: Flag<L>, source: Source) {
        self.runs.push(Run { pop: pop as u8, parents: (parents.to_bits() << at) as u16, source });
    }

    /// Notes that in these `parents`, the best option of an `earlier` pop is one of this `pop` too.
    #[inline(always)]
    fn share<L: Lanes>(&mut self, pop: usize, at: usize, parents: Flag<L>, earlier: usize) {
        if parents.any() {
            self.push_run(pop, at, parents, Source::Pop(earlier as u8));
        }
    }
}

pub(super) struct Look<'a, S> {
    pub(super) level: &'a Level,
    pub(super) visitor: &'a mut S,
}

impl<S: Visitor> Kernel for Look<'_, S> {
    type Output = ();
    const EVERY_SHAPE: bool = false;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        for at in vectors::<L, CAPACITY>(self.level.len) {
            self.visitor.look(at, &self.level.states.load(board, at));
        }
    }
}

/// Some decisions of a batch, side by side. In the batch they are scattered among idle lanes.
pub(super) struct Packed {
    choices: ChoicesColumns<{ LANES + WIDEST }>,
    lanes: Column<{ LANES + WIDEST }>,
}

impl Packed {
    pub(super) fn boxed() -> Box<Self> {
        Box::new(Self { choices: ChoicesColumns::ZERO, lanes: Column::ZERO })
    }

    /// Becomes the `open` lanes of a `batch`, and gives their number.
    #[inline(always)]
    fn fill<L: Lanes>(
        &mut self,
        board: &Board<L>,
        batch: &ChoicesColumns<LANES>,
        open: LaneSet,
    ) -> usize {
        let mut len = 0usize;
        for first in vectors::<L, LANES>(open.end()) {
            let (chosen, to) = (open.load(board.lanes, first), len.min(LANES));
            let choices = batch.load(board, Chosen { first, chosen });
            self.choices.states.store(to, &choices.before);
            self.choices.store(to, &choices);
            self.lanes.store(to, chosen.pack(Num::counting_from(board.lanes, first)));
            len += chosen.to_bits().count_ones() as usize;
        }
        len
    }
}

pub(super) struct TakeEach<'a> {
    pub(super) batch: &'a ChoicesColumns<LANES>,
    pub(super) open: LaneSet,
    pub(super) packed: &'a mut Packed,
    pub(super) children: &'a mut Level,
}

impl Kernel for TakeEach<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let len = self.packed.fill(board, self.batch, self.open);
        let Packed { choices: columns, lanes } = &*self.packed;
        for at in vectors::<L, LANES>(len) {
            let (choices, listed) = (columns.load(board, at), self.children.len);
            let is_decision = Num::counting_from(board.lanes, at).is_below(len as u32);
            let (mut options, note) = (is_decision.then(choices.all()), Note::of(&choices));
            let mut origin = lanes.load(board.lanes, at);
            while (!options.is_empty()).any() {
                let first = self.children.len;
                let active = self.children.list_first(note, options);
                self.children.origins.store(first, active.pack(origin));
                (options, origin) = (options.without_first(), origin + (1 << PARENT_BITS));
            }
            self.children.take_listed(board, listed, (&columns.states, at));
        }
    }
}

pub(super) struct Expand<'a> {
    pub(super) parents: &'a Level,
    pub(super) range: Range<usize>,
    pub(super) plan: &'a Plan,
    pub(super) children: &'a mut Level,
}

impl Kernel for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let Self { parents, range, plan, children } = self;
        for at in vectors::<L, PARENTS>(range.len()) {
            let state = parents.states.load(board, range.start + at);
            let is_parent = Num::counting_from(board.lanes, at).is_below(range.len() as u32);
            let active = is_parent & !state.is_won();
            children.movers.store(at, state.seat);
            let listed = children.len;
            let mut blank_options = [board.bits(0); NO_BLANK + 1];
            let mut standstills = Standstills::none(board);
            for planned in &plan.pops {
                let PlannedPop { pop, index, same_number, second_number, .. } = *planned;
                let choices = Choices::find(state, Roll::of(board, pop));
                let mut options = choices.all();
                if on!(board, PowerDie) && pop.face == Face::Blank {
                    blank_options[same_number] = options.plain;
                } else if on!(board, PowerDie) {
                    let repeats = choices.repeats(
                        pop.face,
                        blank_options[same_number],
                        blank_options[second_number],
                    );
                    let [same, second] =
                        [plan.first_blank + same_number, plan.first_blank + second_number];
                    options = repeats.fresh;
                    children.share(index, at, active & repeats.same_number, same);
                    children.share(index, at, active & repeats.second_number, second);
                }
                let repeats = standstills.replace(&choices, planned.is_like_the_last, options);
                children.share(index, at, active & repeats, index.wrapping_sub(1));
                let (mut options, note) = ((active & !repeats).then(options), Note::of(&choices));
                while (!options.is_empty()).any() {
                    let results = Source::Results(children.len as u16);
                    let parents = children.list_first(note, options);
                    children.push_run(index, at, parents, results);
                    options = options.without_first();
                }
            }
            children.take_listed(board, listed, (&parents.states, range.start + at));
        }
    }
}
