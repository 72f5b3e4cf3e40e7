//! The best options of many decisions, found with no branch that depends on their values.

use std::hint::select_unpredictable;

use trouble_engine::{Batch, MAX_OPTIONS, Origin, Seat};

use super::Level;

/// An option with its value for one player. The best is the greatest, and among equals the first.
#[derive(Clone, Copy, Default)]
struct Ranked(u32);

impl Ranked {
    const OPTIONS: u32 = MAX_OPTIONS as u32;

    fn new(value: u32, index: usize) -> Self {
        Self(value * Self::OPTIONS + (Self::OPTIONS - 1 - index as u32))
    }

    /// The worse and the better. The compiler would make a branch of `min` and `max`.
    fn sorted(self, other: Self) -> (Self, Self) {
        let better = select_unpredictable(self.0 > other.0, self.0, other.0);
        (Self(self.0 ^ other.0 ^ better), Self(better))
    }

    fn value(self) -> u32 {
        self.0 / Self::OPTIONS
    }

    fn index(self) -> usize {
        (Self::OPTIONS - 1 - self.0 % Self::OPTIONS) as usize
    }
}

#[derive(Clone, Copy, Default)]
struct Standing {
    mover: Seat,
    best: Ranked,
    second: Ranked,
}

/// The standing of up to a batch of decisions, each known by its lane.
pub(super) struct Ranking {
    decisions: Box<[Standing; Batch::LANES]>,
    /// Each option with its decision.
    options: Vec<(u8, Ranked)>,
}

impl Ranking {
    pub(super) fn new() -> Self {
        Self { decisions: Box::new([Standing::default(); Batch::LANES]), options: Vec::new() }
    }

    /// Begins a decision for `mover` to make.
    #[inline]
    pub(super) fn open(&mut self, decision: usize, mover: Seat) {
        self.decisions[decision] = Standing { mover, ..Standing::default() };
    }

    #[inline]
    pub(super) fn mover(&self, decision: usize) -> Seat {
        self.decisions[decision].mover
    }

    /// The index of the best option.
    #[inline]
    pub(super) fn best(&self, decision: usize) -> usize {
        self.decisions[decision].best.index()
    }

    /// Ranks the `options` of the open decisions by their values.
    pub(super) fn rank(&mut self, Level { positions, values, .. }: &Level) {
        self.options.resize(positions.len(), Default::default());
        let (decisions, values) = (&mut *self.decisions, values.all());
        for (index, (entry, origin)) in self.options.iter_mut().zip(positions.origins()).enumerate()
        {
            let decision = origin.parent as u8;
            let Standing { mover, best, second } = &mut decisions[usize::from(decision)];
            let option = Ranked::new(values[mover.index() % values.len()][index], origin.branch);
            let (worse, better) = option.sorted(*best);
            (*best, *second, *entry) = (better, worse.sorted(*second).1, (decision, option));
        }
    }

    /// Lists the `places` of the options that are within `margin` of the best, where several are.
    /// Their decisions are then left to [`rerank`](Self::rerank).
    pub(super) fn find_close(&mut self, margin: u32, places: &mut Vec<usize>) {
        places.resize(self.options.len(), 0);
        let (decisions, list, mut count) = (&mut *self.decisions, &mut places[..], 0);
        for (place, &(decision, option)) in self.options.iter().enumerate() {
            let Standing { best, second, .. } = decisions[usize::from(decision)];
            list[count] = place;
            count += usize::from(best.value() - option.sorted(second).0.value() <= margin);
        }
        places.truncate(count);
        for &place in &*places {
            decisions[usize::from(self.options[place].0)].best = Ranked::default();
        }
    }

    /// Gives one of those options its final `value`.
    #[inline]
    pub(super) fn rerank(&mut self, option: Origin, value: u32) {
        let best = &mut self.decisions[option.parent].best;
        (_, *best) = best.sorted(Ranked::new(value, option.branch));
    }
}
