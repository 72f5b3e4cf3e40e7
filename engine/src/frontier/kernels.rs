//! The vector passes that fill and read a frontier.

use std::ops::Range;

use super::{CAPACITY, Level, PARENT_BITS, PARENTS, Run, Source, Visitor};
use crate::batch::Columns;
use crate::kernel::Kernel;
use crate::lanes::{Choices, Flag, LANES, LaneSet, Lanes, Num, OptionSet, vectors};
use crate::mechanics::{Board, Roll};
use crate::{Face, Pop};

impl Level {
    /// Adds the result of the first of `options`, and gives the lanes that had one.
    #[inline(always)]
    fn push_first<L: Lanes>(&mut self, choices: &Choices<L>, options: OptionSet<L>) -> Flag<L> {
        let (active, step) = (!options.is_empty(), choices.take(options));
        let kept = active.to_bits();
        self.states.store_packed(self.len, &step.after, active);
        for lane in (active & step.wins).set_lanes() {
            self.finished.push(self.len + (kept % (1 << lane)).count_ones() as usize);
        }
        self.len += kept.count_ones() as usize;
        active
    }

    /// Notes an option of `pop` for the `parents` of the vector that begins at lane `at`.
    #[inline(always)]
    fn push_run<L: Lanes>(&mut self, pop: usize, at: usize, parents: Flag<L>, source: Source) {
        self.runs.push(Run { pop: pop as u8, parents: (parents.to_bits() << at) as u16, source });
    }
}

pub(super) struct Look<'a, S> {
    pub(super) level: &'a Level,
    pub(super) visitor: &'a mut S,
}

impl<S: Visitor> Kernel for Look<'_, S> {
    type Output = ();
    const SPECIALISED: bool = false;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        for at in vectors::<L, CAPACITY>(self.level.len) {
            self.visitor.look(at, &self.level.states.load(board, at));
        }
    }
}

pub(super) struct TakeEach<'a> {
    pub(super) columns: &'a Columns,
    pub(super) open: LaneSet,
    pub(super) children: &'a mut Level,
}

impl Kernel for TakeEach<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        for at in vectors::<L, LANES>(self.open.end()) {
            let choices = self.columns.choices.load(board, at);
            let mut options = self.open.load(board.lanes, at).then(choices.all());
            let mut origin = Num::counting_from(board.lanes, at);
            while (!options.is_empty()).any() {
                let first = self.children.len;
                let active = self.children.push_first(&choices, options);
                self.children.origins.store(first, active.pack(origin));
                (options, origin) = (options.without_first(), origin + (1 << PARENT_BITS));
            }
        }
    }
}

pub(super) struct Expand<'a> {
    pub(super) parents: &'a Level,
    pub(super) range: Range<usize>,
    pub(super) pops: &'a [(Pop, u32)],
    pub(super) children: &'a mut Level,
}

impl Kernel for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let Self { parents, range, pops, children } = self;
        // The blank pops are listed last, and go first so that the others can refer to them.
        let first_blank = pops.partition_point(|(pop, _)| pop.face != Face::Blank);
        for at in vectors::<L, PARENTS>(range.len()) {
            let state = parents.states.load(board, range.start + at);
            let is_parent = Num::counting_from(board.lanes, at).is_below(range.len() as u32);
            let active = is_parent & !state.is_won();
            children.movers.store(at, state.seat);
            let mut blank_options = [board.bits(0); 7];
            for index in (first_blank..pops.len()).chain(0..first_blank) {
                let (pop, _) = pops[index];
                let choices = Choices::find(state, Roll::of(board, pop));
                let (mut options, digit) = (choices.all(), usize::from(pop.number - 1));
                if board.on().power_die && pop.face == Face::Blank {
                    blank_options[digit] = options.plain;
                } else if board.on().power_die {
                    let repeats = choices.repeats(blank_options[digit], blank_options[digit + 1]);
                    options = repeats.fresh;
                    for (digit, parents) in
                        (digit..).zip([repeats.same_number, repeats.next_number])
                    {
                        if (active & parents).any() {
                            let blank = Source::Pop((first_blank + digit) as u8);
                            children.push_run(index, at, active & parents, blank);
                        }
                    }
                }
                options = active.then(options);
                while (!options.is_empty()).any() {
                    let results = Source::Results(children.len as u16);
                    let parents = children.push_first(&choices, options);
                    children.push_run(index, at, parents, results);
                    options = options.without_first();
                }
            }
        }
    }
}
