//! The board's geometry in one player's count: where a peg lands, and from where.
//!
//! A peg that leaves the track *aims* some steps past its end. A set of aims is a small number
//! with bit 0 for `f1`, bit 3 for `f4`, and up to eight more bits for overshooting.

use super::{Masks, Table, Tables, on};
use crate::lanes::{Bits, Flag, Lanes, Num, Pair, WIDEST, shape};
use crate::{Finish, MAX_NUMBER};

const SLOTS: u32 = 0b1111;
pub(super) const EVERY_AIM: u32 = (1 << MAX_NUMBER) - 1;

/// Where to land.
#[derive(Clone, Copy)]
pub(crate) struct Targets<L: Lanes> {
    /// Spaces of the track.
    pub(crate) spaces: Bits<L>,
    /// Aims past it, unless there never are any, which saves some of the work.
    pub(crate) aims: Option<Num<L>>,
}

/// A rule set, on some lanes.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a, L: Lanes> {
    pub(crate) lanes: L,
    pub(crate) masks: Masks,
    pub(crate) tables: &'a Tables,
    /// The number 1, for [`count`](Self::count).
    pub(crate) one: u32,
}

impl<'a, L: Lanes> Board<'a, L> {
    #[inline(always)]
    pub(crate) fn new(lanes: L, tables: &'a Tables) -> Self {
        let one = if L::COUNT == WIDEST { std::hint::black_box(1) } else { 1 };
        Self { lanes, masks: tables.masks.known_for(L::SHAPE, L::PLAYERS), tables, one }
    }

    /// This board on two vectors at a time.
    #[inline(always)]
    pub(crate) fn paired(&self) -> Board<'a, Pair<L>> {
        Board {
            lanes: Pair(self.lanes, self.lanes),
            masks: self.masks,
            tables: self.tables,
            one: self.one,
        }
    }

    /// Whether the players sit at uneven distances. Only two players have a choice of seats, and in
    /// the editions they have none. A test at run time there would cost `classic` an eighth of its
    /// speed, since the optimiser stops interleaving vectors at a branch, even one that it drops.
    #[inline(always)]
    pub(crate) fn is_lopsided(&self) -> bool {
        if const { L::PLAYERS == 2 && !shape::is_edition(L::SHAPE) } {
            self.masks.gap > 0
        } else {
            L::PLAYERS == 3
        }
    }

    #[inline(always)]
    pub(crate) fn look_up(&self, table: &Table, index: Num<L>) -> Num<L> {
        index.with(self.lanes.look_up(&table.0, index.word))
    }

    /// Where the player in `seat` finishes in this `way`, for rules that give a seat its own.
    #[inline(always)]
    pub(crate) fn finishes_by(&self, way: Finish, seat: Num<L>) -> Flag<L> {
        self.look_up(&self.tables.finish, seat).equals(way as u32)
    }

    #[inline(always)]
    pub(crate) fn num(&self, value: u32) -> Num<L> {
        Num::splat(self.lanes, value)
    }

    /// [`Flag::count`], but with a 1 that the compiler cannot see on AVX-512. A known 1 costs two
    /// instructions there, while a masked use of a register merges into the next instruction.
    #[inline(always)]
    pub(crate) fn count(&self, flag: Flag<L>) -> Num<L> {
        flag.then(self.num(self.one))
    }

    #[inline(always)]
    pub(crate) fn flag(&self, value: bool) -> Flag<L> {
        Flag::splat(self.lanes, value)
    }

    #[inline(always)]
    pub(crate) fn bits(&self, steps: u64) -> Bits<L> {
        Bits::splat(self.lanes, steps)
    }

    #[inline(always)]
    pub(crate) fn track(&self) -> Bits<L> {
        // A long track fills the low word, and saying so saves masking it.
        self.bits(self.masks.track_steps | if L::WIDE { u32::MAX.into() } else { 0 })
    }

    #[inline(always)]
    pub(crate) fn finish(&self) -> Bits<L> {
        self.past_track(self.num(SLOTS))
    }

    /// The finish slots among `steps`. A long track fills the low word, so they are in the high.
    #[inline(always)]
    pub(crate) fn slots(&self, steps: Bits<L>) -> Num<L> {
        (if L::WIDE { steps.high } else { steps.low }) >> self.masks.track
    }

    /// The steps of some `aims`.
    #[inline(always)]
    fn past_track(&self, aims: Num<L>) -> Bits<L> {
        let word = aims << self.masks.track;
        if L::WIDE { Bits { low: self.num(0), high: word } } else { Bits::from_low(word) }
    }

    /// The track spaces among `steps`, with the last in the top bit: what lies behind the start.
    #[inline(always)]
    fn end_of_lap(&self, steps: Bits<L>) -> Num<L> {
        let track = self.masks.track;
        if L::WIDE { steps.low.shr_from(steps.high, track) } else { steps.low << (32 - track) }
    }

    /// Undoes [`end_of_lap`](Self::end_of_lap).
    #[inline(always)]
    fn steps_of_end(&self, end: Num<L>) -> Bits<L> {
        let track = self.masks.track;
        if L::WIDE { Bits::from_low(end) << track } else { Bits::from_low(end >> (32 - track)) }
    }

    /// The track spaces of `steps`, carried round the ring by a `distance` below 32.
    #[inline(always)]
    pub(crate) fn rotated(&self, steps: Bits<L>, distance: Num<L>) -> Bits<L> {
        steps.shl_from(self.end_of_lap(steps), distance) & self.track()
    }

    /// The track spaces of `steps`, carried back round the ring by a `distance` of less than a lap.
    #[inline(always)]
    pub(crate) fn rotated_back(&self, steps: Bits<L>, distance: Num<L>) -> Bits<L> {
        steps >> distance | self.steps_of_end(self.past_start(steps, distance))
    }

    /// Where pegs land that aim at `steps`: there, or at the end of a slide that begins there.
    #[inline(always)]
    pub(crate) fn after_slides(&self, steps: Bits<L>) -> Bits<L> {
        if !on!(self, Slides) {
            return steps;
        }
        let mut landings = steps & self.bits(!self.tables.slide_starts);
        for slide in &self.tables.slides {
            landings = landings | (steps & self.bits(slide.starts)) << slide.on >> slide.back;
        }
        landings
    }

    /// The spaces at which a peg must aim to land on `spaces`. This undoes the slides.
    #[inline(always)]
    pub(crate) fn before_slides(&self, spaces: Bits<L>) -> Bits<L> {
        if !on!(self, Slides) {
            return spaces;
        }
        let mut aims = spaces & self.bits(!self.tables.slide_starts);
        for slide in &self.tables.slides {
            aims = aims | (spaces >> slide.on << slide.back) & self.bits(slide.starts);
        }
        aims
    }

    /// The other end of each warp among `steps`, half a lap away.
    #[inline(always)]
    pub(crate) fn far_ends(&self, steps: Bits<L>) -> Bits<L> {
        let (warps, half_lap) = (self.bits(self.masks.warp_steps), self.masks.track / 2);
        ((steps & warps) << half_lap | (steps & warps) >> half_lap) & warps
    }

    /// The aims that lie past one of the finish pegs among `own`.
    #[inline(always)]
    pub(crate) fn aims_past(&self, own: Bits<L>) -> Num<L> {
        let taken = self.slots(own);
        !(taken ^ (taken - 1)) & EVERY_AIM
    }

    /// The finish slots from which `number` forward passes one of `own`.
    #[inline(always)]
    pub(crate) fn slots_behind(&self, own: Bits<L>, number: Num<L>) -> Bits<L> {
        let taken = self.slots(own);
        self.past_track(number.is_above(1).then(taken >> 1) | number.is_above(2).then(taken >> 2))
    }

    /// The steps from which `number` forward is one of `targets`.
    #[inline(always)]
    pub(crate) fn forward_sources(&self, targets: Targets<L>, number: Num<L>) -> Bits<L> {
        let Some(aims) = targets.aims else { return targets.spaces >> number };
        let steps = targets.spaces | self.past_track(aims);
        if L::WIDE && (on!(self, OtherDie) || on!(self, OtherFaces)) {
            // A large number can aim past bit 63 of the longest track.
            let beyond = aims >> 1 >> (63 - self.masks.track);
            return Bits { high: steps.high.shr_from(beyond, number), ..steps >> number };
        }
        if L::WIDE {
            return steps >> number;
        }
        Bits::from_low(steps.low.shr_from(aims >> (32 - self.masks.track), number))
    }

    /// The steps from which `number` backward is one of `targets`.
    #[inline(always)]
    pub(crate) fn backward_sources(&self, targets: Targets<L>, number: Num<L>) -> Bits<L> {
        let mut behind = self.end_of_lap(targets.spaces) & self.masks.behind_start;
        if !on!(self, NoBackingIntoFinish)
            && let Some(aims) = targets.aims
        {
            behind = behind | aims.mirrored(31);
        }
        targets.spaces.shl_from(behind, number)
    }

    /// The steps from which a peg may go `number` forward, if there is room where it aims.
    #[inline(always)]
    pub(crate) fn may_advance(&self, seat: Num<L>, number: Num<L>) -> Bits<L> {
        if on!(self, ScopedFinish) {
            let slots = (!self.finishes_by(Finish::Any, seat)).then(self.num(SLOTS) >> number);
            self.track() | self.past_track(slots)
        } else if on!(self, Bounce) {
            self.track() | self.past_track(self.num(SLOTS) >> number)
        } else if on!(self, AnyCount) {
            self.track()
        } else {
            self.bits(u64::MAX)
        }
    }

    /// The track spaces on which pegs land that move `number` backward from `sources`.
    #[inline(always)]
    pub(crate) fn backward_on_track(&self, sources: Bits<L>, number: Num<L>) -> Bits<L> {
        let past_start = self.past_start(sources, number) & self.masks.behind_start;
        sources >> number | self.steps_of_end(past_start)
    }

    /// The pegs that `number` backward carries past their start, with one past it in the top bit.
    #[inline(always)]
    fn past_start(&self, sources: Bits<L>, number: Num<L>) -> Num<L> {
        self.num(0).shr_from(sources.low, number)
    }

    /// Where the peg on `source` comes to by its count, which it must be able to. That is before
    /// any slide or warp. `own` is the pegs of its owner, who sits in `seat`.
    #[inline(always)]
    pub(crate) fn counted_to(
        &self,
        source: Bits<L>,
        number: Num<L>,
        backward: Flag<L>,
        (seat, own): (Num<L>, Bits<L>),
    ) -> Bits<L> {
        let ahead = source << number;
        if !on!(self, PowerDie) && !on!(self, Bounce) && !on!(self, AnyCount) {
            return ahead;
        }
        let mut space = ahead & self.track();
        if on!(self, PowerDie) {
            space = backward.select(self.backward_on_track(source, number), space);
        }
        let slot = if on!(self, ScopedFinish) {
            let counted = self.slot_by_count(source, number, backward);
            self.finishes_by(Finish::Any, seat).select(self.farthest_free_slot(own), counted)
        } else if on!(self, AnyCount) {
            self.farthest_free_slot(own)
        } else {
            self.slot_by_count(source, number, backward)
        };
        space | (space.is_empty() & !source.is_empty()).then(slot)
    }

    #[inline(always)]
    fn farthest_free_slot(&self, own: Bits<L>) -> Bits<L> {
        (self.finish() & !own).highest()
    }

    /// The slot of a peg whose count takes it off the track, or on within the finish.
    #[inline(always)]
    fn slot_by_count(&self, source: Bits<L>, number: Num<L>, backward: Flag<L>) -> Bits<L> {
        let mut aim = match L::WIDE {
            true => self.slots(source << number),
            false => source.low >> (self.num(self.masks.track) - number),
        };
        if on!(self, PowerDie) {
            aim = backward.select(self.past_start(source, number).mirrored(32) >> 1, aim);
        }
        if on!(self, Bounce) {
            aim = (aim & SLOTS) | (aim >> 4).mirrored(3);
        }
        self.past_track(aim)
    }

    /// The aims that end on one of the finish slots among `steps`, of which there is at least one,
    /// for the player in `seat`.
    #[inline(always)]
    pub(crate) fn aims_at(&self, seat: Num<L>, steps: Bits<L>) -> Num<L> {
        let slots = self.slots(steps);
        if on!(self, ScopedFinish) {
            let bouncing = self.finishes_by(Finish::Bounce, seat).then(slots.mirrored(3) << 4);
            self.finishes_by(Finish::Any, seat).select(self.num(EVERY_AIM), slots | bouncing)
        } else if on!(self, Bounce) {
            slots | slots.mirrored(3) << 4
        } else if on!(self, AnyCount) {
            self.num(EVERY_AIM)
        } else {
            slots
        }
    }
}
